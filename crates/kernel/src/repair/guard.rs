//! Guards that might keep an access in bounds.

use threadgrid_model::{Axis, Launch};

use super::edit::{Edit, ancestors, sites_at};
use crate::finding::{Cause, Evidence, KernelFinding};
use crate::ir::{GlobalIdName, Program, Shape, Site};
use crate::report::Space;
use crate::run::{Prepared, named_numbers};
use crate::scalar::Scalar;
use crate::syntax::token::{Span, TokenKind, scan};
use crate::types::Numeric;

pub fn candidates(
    code: &str,
    prepared: &Prepared,
    launch: Launch,
    stray: &KernelFinding,
) -> Vec<Edit> {
    let program = &prepared.program;
    let Evidence::OutOfBounds { touch, .. } = &stray.evidence else { return Vec::new() };
    let Some(site) = sites_at(program, stray.resource.as_deref(), touch.line).next() else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    if matches!(stray.cause, Cause::OnePastTheEnd | Cause::SpareThreads) {
        edits.extend(tighter_comparisons(code, program, site));
    }
    let limits: Vec<_> =
        Axis::ALL.into_iter().filter_map(|axis| limit(prepared, launch, site, axis)).collect();
    if limits.is_empty() {
        return edits;
    }
    let compared = |sign: &str, joiner: &str| {
        let comparisons: Vec<String> =
            limits.iter().map(|(id, limit)| format!("{} {sign} {limit}", id.text)).collect();
        comparisons.join(joiner)
    };
    // A thread that returns would miss any barrier, and take no part in a wave's work.
    let declared = limits.iter().filter_map(|(id, _)| id.statement).max();
    let statements = &program.outline.statements;
    let is_after_ids = |&(id, statement): &(usize, &crate::ir::Statement)| {
        statement.parent.is_none() && Some(id) > declared
    };
    if !program.cooperates()
        && let Some((_, first)) = statements.iter().enumerate().find(is_after_ids)
    {
        let leave =
            if prepared.kernel.unit.dialect.grammar.is_wgsl { "{ return; }" } else { "return;" };
        edits.push(Edit::insert(&format!("if ({}) {leave}", compared(">=", " || ")), first.span));
    }
    // Skipping a store into shared memory would leave a hole there, which needs a value.
    let around = ancestors(program, site.statement);
    if let Some((_, statement)) = around.iter().find(|(_, statement)| statement.is_in_kernel)
        && !statement.is_declaration
        && statement.is_in_block
    {
        edits.push(Edit::guard(&compared("<", " && "), statement.span));
    }
    edits
}

/// `i <= n` as `i < n`, and `i > n` as `i >= n`, in the conditions around an access or before it.
fn tighter_comparisons(code: &str, program: &Program, site: &Site) -> Vec<Edit> {
    let around = ancestors(program, site.statement);
    let enclosing = around.iter().map(|(_, statement)| (*statement, "<=", "<"));
    let is_before = |(id, statement): &(usize, &crate::ir::Statement)| {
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

/// The global ID on an axis, and the code for where the data ends. None if no thread is past that.
fn limit<'a>(
    prepared: &'a Prepared,
    launch: Launch,
    site: &Site,
    axis: Axis,
) -> Option<(&'a GlobalIdName, String)> {
    let program = &prepared.program;
    let dialect = prepared.kernel.unit.dialect;
    let id = program.outline.global_ids.iter().find(|id| id.axis == axis)?;
    let resource = &program.resources[site.resource];
    let launched = launch.extent()[axis];
    let size = match (&resource.shape, prepared.given.size(&resource.name)) {
        (Shape::Fixed(lengths), _) => {
            (lengths.len() == 1 && axis == Axis::X).then(|| u64::from(lengths[0]))
        }
        (_, Some((size, _))) if launch.rank() == 1 => {
            (axis == Axis::X).then_some(size.product() as u64)
        }
        (_, Some((size, _))) => (size.rank() > 1).then_some(size[axis]),
        (_, None) => None,
    };
    let named = named_numbers(program);
    let fits = |number: u64| {
        size.map_or(launched.abs_diff(number) < launch.size()[axis], |size| size == number)
    };
    let mut fitting = named
        .iter()
        .filter(|value| value.number < launched && fits(value.number) && !value.scalar.is_float());
    // On a square image, the width must not stand in for the height.
    let is_own = |name: &str| {
        [["x", "w"], ["y", "h"], ["z", "d"]][axis as usize].iter().any(|letter| {
            let last = name.rsplit('.').next().unwrap_or(name).to_ascii_lowercase();
            last.starts_with(letter) || last.ends_with(axis.name())
        })
    };
    let query = if resource.space == Space::Texture {
        dialect.size_queries[1 + axis as usize]
    } else {
        dialect.size_queries[0]
    };
    let (text, scalar) =
        match fitting.clone().find(|value| is_own(&value.name)).or_else(|| fitting.next()) {
            Some(value) => (value.name.clone(), value.scalar),
            None if size? >= launched => return None,
            None if query.is_empty()
                || !matches!(resource.shape, Shape::Open(_))
                || (launch.rank() > 1 && resource.space != Space::Texture) =>
            {
                (size?.to_string(), id.scalar)
            }
            None => (query.replace("{}", &resource.name), Scalar::U32),
        };
    // WGSL compares no `i32` with a `u32`.
    if dialect.grammar.is_wgsl && scalar != id.scalar {
        return Some((id, format!("{}({text})", dialect.spell(Numeric::single(id.scalar)))));
    }
    Some((id, text))
}
