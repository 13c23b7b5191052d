//! Guards that might keep an access in bounds.

use threadgrid_model::{Axis, Launch};

use super::edit::{Edit, ancestors, sites_at};
use crate::finding::{Cause, Evidence, KernelFinding};
use crate::ir::{GlobalIdName, Program, Shape, Site, Statement};
use crate::report::Space;
use crate::run::{Prepared, named_numbers, sounds_like_size};
use crate::scalar::Scalar;
use crate::syntax::token::{Span, TokenKind, scan};
use crate::types::Numeric;

/// Where the data ends on one axis.
struct Edge<'a> {
    id: &'a GlobalIdName,
    /// As code.
    end: String,
    /// Whether that asks the resource for its size.
    is_query: bool,
}

pub fn candidates(
    code: &str,
    prepared: &Prepared,
    launch: Launch,
    stray: &KernelFinding,
) -> Vec<Edit> {
    let program = &prepared.program;
    let dialect = prepared.kernel.unit.dialect;
    let Evidence::OutOfBounds { touch, .. } = &stray.evidence else { return Vec::new() };
    let Some(site) = sites_at(program, stray.resource.as_deref(), touch.line).next() else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    if matches!(stray.cause, Cause::OnePastTheEnd | Cause::SpareThreads) {
        edits.extend(tighter_comparisons(code, program, site));
    }
    let edges: Vec<Edge> =
        Axis::ALL.into_iter().filter_map(|axis| edge(prepared, launch, site, axis)).collect();
    if edges.is_empty() {
        return edits;
    }
    let compared = |sign: &str, joiner: &str| {
        let comparisons: Vec<String> =
            edges.iter().map(|edge| format!("{} {sign} {}", edge.id.text, edge.end)).collect();
        comparisons.join(joiner)
    };
    let needs_call = !dialect.size_method.is_empty() && edges.iter().any(|edge| edge.is_query);
    let prelude = if needs_call { size_call(prepared, site) } else { String::new() };

    // A thread that returns would miss any barrier, and take no part in a wave's work.
    let declared = edges.iter().filter_map(|edge| edge.id.statement).max();
    let mut statements = program.outline.statements.iter().enumerate();
    if !program.cooperates()
        && let Some((_, first)) =
            statements.find(|&(id, statement)| statement.parent.is_none() && Some(id) > declared)
    {
        let leave = if dialect.grammar.is_wgsl { "{ return; }" } else { "return;" };
        edits.push(
            Edit::insert(&format!("if ({}) {leave}", compared(">=", " || ")), first.span)
                .after(&prelude),
        );
    }
    let around = ancestors(program, site.statement);
    if let Some((_, statement)) = around.iter().find(|(_, statement)| statement.is_in_kernel)
        && !statement.is_declaration
        && statement.is_in_block
    {
        edits.push(Edit::guard(&compared("<", " && "), statement.span).after(&prelude));
    }
    edits
}

/// HLSL's two lines that put a resource's size into variables.
fn size_call(prepared: &Prepared, site: &Site) -> String {
    let dialect = prepared.kernel.unit.dialect;
    let resource = &prepared.program.resources[site.resource];
    let name = &resource.name;
    let variables: Vec<String> = match (resource.space, &resource.shape) {
        (Space::Texture, &Shape::Open(rank)) => {
            dialect.size_queries[1..=rank].iter().map(|query| query.replace("{}", name)).collect()
        }
        _ => vec![dialect.size_queries[0].replace("{}", name), format!("{name}Stride")],
    };
    let list = variables.join(", ");
    format!("uint {list};\n{name}.{}({list});\n", dialect.size_method)
}

/// `i <= n` as `i < n`, and `i > n` as `i >= n`, in the conditions around an access or before it.
fn tighter_comparisons(code: &str, program: &Program, site: &Site) -> Vec<Edit> {
    let around = ancestors(program, site.statement);
    let enclosing = around.iter().map(|(_, statement)| (*statement, "<=", "<"));
    let is_before = |(id, statement): &(usize, &Statement)| {
        statement.parent.is_none() && Some(*id) < site.statement
    };
    let earlier = program
        .outline
        .statements
        .iter()
        .enumerate()
        .filter(is_before)
        .map(|(_, statement)| (statement, ">", ">="));
    let mut edits = Vec::new();
    for (statement, loose, tight) in enclosing.chain(earlier) {
        let Some(span) = statement.condition else { continue };
        let text = &code[span.range()];
        let signs = scan(text, false)
            .filter(|&(kind, sign, _)| kind == TokenKind::Sign && &text[sign.range()] == loose);
        let signs: Vec<Span> = signs.map(|(_, sign, _)| sign).collect();
        let tightened = |chosen: &[Span]| {
            let mut new = text.to_owned();
            chosen.iter().rev().for_each(|sign| new.replace_range(sign.range(), tight));
            Edit::replace(code, span, new)
        };
        // One slip is usually made on every axis.
        if signs.len() > 1 {
            edits.push(tightened(&signs));
        }
        edits.extend(signs.chunks(1).map(tightened));
    }
    edits
}

/// None if no thread is past the end on this axis, or if the code has no name for that end. A
/// number would be right at this size alone.
fn edge<'a>(prepared: &'a Prepared, launch: Launch, site: &Site, axis: Axis) -> Option<Edge<'a>> {
    let program = &prepared.program;
    let dialect = prepared.kernel.unit.dialect;
    let id = program.outline.global_ids.iter().find(|id| id.axis == axis)?;
    let resource = &program.resources[site.resource];
    let launched = launch.extent()[axis];
    let is_texture = resource.space == Space::Texture;
    let size = match (&resource.shape, prepared.given.size(&resource.name)) {
        (Shape::Fixed(lengths), _) => {
            (lengths.len() == 1 && axis == Axis::X).then(|| u64::from(lengths[0]))
        }
        (_, Some((size, _))) if is_texture || (launch.rank() > 1 && size.rank() > 1) => {
            Some(size[axis])
        }
        (_, Some((size, _))) if launch.rank() == 1 && axis == Axis::X => {
            Some(size.product() as u64)
        }
        _ => None,
    };
    let named = named_numbers(program);
    let fits = |number: u64| {
        size.map_or(launched.abs_diff(number) < launch.size()[axis], |size| size == number)
    };
    let mut fitting = named.iter().filter(|value| {
        value.number < launched
            && fits(value.number)
            && !value.scalar.is_float()
            && sounds_like_size(&value.name)
    });
    let query = dialect.size_queries[if is_texture { 1 + axis as usize } else { 0 }];
    // On a square image, the width must not stand in for the height.
    let (end, scalar, is_query) = match fitting
        .clone()
        .find(|value| names_axis(&value.name, axis))
        .or_else(|| fitting.next())
    {
        Some(value) => (value.name.clone(), value.scalar, false),
        None if size? >= launched => return None,
        None if matches!(resource.shape, Shape::Fixed(_)) => (size?.to_string(), id.scalar, false),
        None if query.is_empty() || (launch.rank() > 1 && !is_texture) => return None,
        None => (query.replace("{}", &resource.name), Scalar::U32, true),
    };
    if !dialect.mixes_signs && scalar != id.scalar {
        let end = format!("{}({end})", dialect.spell(Numeric::single(id.scalar)));
        return Some(Edge { id, end, is_query });
    }
    Some(Edge { id, end, is_query })
}

fn names_axis(name: &str, axis: Axis) -> bool {
    let name = name.to_ascii_lowercase();
    let words = [["width", "col"], ["height", "row"], ["depth", "layer"]][axis as usize];
    let letter = ["w", "h", "d"][axis as usize];
    name == letter || name.ends_with(axis.name()) || words.iter().any(|word| name.contains(word))
}
