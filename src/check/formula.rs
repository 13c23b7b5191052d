//! Compiles an index formula and its guard, and points at what is wrong with them.

use strum::VariantArray;

use super::program::{Program, Register, Step};
use crate::model::{Api, Axis, Extent, GlobalId, IdKind, Launch, PerAxis};
use crate::syntax::constant::{Dialect, Number};
use crate::syntax::expr::{Binary, Expr, Node, Unary, axis_named, scalar_type};
use crate::syntax::parser::{SyntaxError, parse};
use crate::syntax::token::{Kind, Span, Token, tidy, tokenize};

pub const MAX_LENGTH: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Unexpected,
    UnexpectedEnd,
    TooLong,
    TooDeep,
    UnknownName,
    NeedsAxis,
    /// Anything but unsigned 32-bit integers.
    Unsupported,
    /// A guard written as an early return, which states the opposite.
    EarlyReturn,
    /// With the first thread that does it, unless all do.
    DivisionByZero(Option<GlobalId>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaError {
    pub in_guard: bool,
    /// In the text as [`tidy`] leaves it.
    pub span: Span,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub(super) program: Program,
    pub(super) index: Register,
    pub(super) guard: Register,
    pub launch: Launch,
    pub data: Extent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantity {
    Id(IdKind),
    GroupSize,
    /// Smaller than `GroupSize` in an edge group.
    OwnSize,
    GroupCount,
    Threads,
    GroupNumber,
    ThreadNumber,
    Data(usize),
    Elements,
    Index,
}

/// Besides the names in the API table.
const NAMES: [(&str, Quantity); 21] = [
    ("id", Quantity::Id(IdKind::Global)),
    ("localId", Quantity::Id(IdKind::Local)),
    ("groupId", Quantity::Id(IdKind::Group)),
    ("localIndex", Quantity::Id(IdKind::Index)),
    ("groupSize", Quantity::GroupSize),
    ("groupCount", Quantity::GroupCount),
    ("width", Quantity::Data(0)),
    ("height", Quantity::Data(1)),
    ("depth", Quantity::Data(2)),
    ("count", Quantity::Elements),
    ("N", Quantity::Elements),
    ("index", Quantity::Index),
    ("i", Quantity::Index),
    ("dispatch_threads_per_threadgroup", Quantity::GroupSize),
    ("threads_per_threadgroup", Quantity::OwnSize),
    ("get_local_size", Quantity::OwnSize),
    ("get_global_size", Quantity::Threads),
    ("threads_per_grid", Quantity::Threads),
    ("workgroup_index", Quantity::GroupNumber),
    ("global_invocation_index", Quantity::ThreadNumber),
    ("get_global_linear_id", Quantity::ThreadNumber),
];

fn quantity(name: &str) -> Option<Quantity> {
    let builtin = |api: &Api| {
        let id = IdKind::VARIANTS.iter().find(|&&kind| api.id(kind).name == name);
        let size = (api.spec().size_builtin == Some(name)).then_some(Quantity::GroupSize);
        let count = (api.spec().count_builtin == Some(name)).then_some(Quantity::GroupCount);
        id.map(|&kind| Quantity::Id(kind)).or(size).or(count)
    };
    NAMES
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, quantity)| *quantity)
        .or_else(|| Api::VARIANTS.iter().find_map(builtin))
}

pub fn compile(
    index: &str,
    guard: &str,
    launch: Launch,
    data: Extent,
) -> Result<Formula, FormulaError> {
    let (index_text, guard_text) = (tidy(index), tidy(guard));
    let index = read(&index_text, false)?;
    let guard = if guard_text.trim().is_empty() { None } else { Some(read(&guard_text, true)?) };
    let mut compiler =
        Compiler { program: Program::default(), launch, data, in_guard: true, index: &index };
    let always = compiler.constant(1);
    let guard = guard.map_or(Ok(always), |guard| compiler.lower(&guard, always))?;
    compiler.in_guard = false;
    let index = compiler.lower(&index, guard)?;
    Ok(Formula { program: compiler.program, index, guard, launch, data })
}

/// Takes a line copied from a shader as well: `uint index = …;` or `if (…) {`.
fn read(text: &str, in_guard: bool) -> Result<Expr<'_>, FormulaError> {
    let error = |fault: Fault, span: Span| FormulaError { in_guard, span, fault };
    if text.chars().count() > MAX_LENGTH {
        return Err(error(Fault::TooLong, 0..0));
    }
    let all = tokenize(text);
    if let Some(token) = all.iter().find(|token| token.text == "return") {
        return Err(error(Fault::EarlyReturn, token.span()));
    }
    let words = all.iter().take_while(|token| token.kind == Kind::Name).count();
    let start = match all.get(words).map(|token| token.text) {
        Some("=") if !in_guard && words > 0 => words + 1,
        _ => usize::from(in_guard && all.first().is_some_and(|token| token.text == "if")),
    };
    let end =
        all.iter().rposition(|token| !matches!(token.text, ";" | "{")).map_or(0, |last| last + 1);
    let tokens: Vec<Token> = all[start..end.max(start)]
        .iter()
        .map(|token| Token { begins_line: false, ..*token })
        .collect();
    parse(&tokens).map_err(|problem| match problem {
        SyntaxError::Unexpected(span) => error(Fault::Unexpected, span),
        SyntaxError::UnexpectedEnd => error(Fault::UnexpectedEnd, text.len()..text.len()),
        SyntaxError::TooLong => error(Fault::TooLong, 0..0),
        SyntaxError::TooDeep => error(Fault::TooDeep, 0..0),
    })
}

struct Compiler<'a> {
    program: Program,
    launch: Launch,
    data: Extent,
    in_guard: bool,
    index: &'a Expr<'a>,
}

type Lowered = Result<Register, FormulaError>;

impl Compiler<'_> {
    fn fail(&self, fault: Fault, expr: &Expr) -> FormulaError {
        FormulaError { in_guard: self.in_guard, span: expr.span.clone(), fault }
    }

    fn constant(&mut self, value: u64) -> Register {
        self.program.push(Step::Constant(value as u32))
    }

    fn binary(&mut self, operator: Binary, left: Register, right: Register) -> Register {
        self.program.push(Step::Binary(operator, left, right))
    }

    fn with_constant(&mut self, operator: Binary, left: Register, value: u64) -> Register {
        let right = self.constant(value);
        self.binary(operator, left, right)
    }

    /// The threads that are `live` and on which `condition` is `wanted`. Only divisions ask.
    fn narrowed(
        &mut self,
        live: Register,
        condition: Register,
        wanted: bool,
        inside: &Expr,
    ) -> Register {
        if !may_trap(inside) {
            return live;
        }
        let holds =
            if wanted { condition } else { self.with_constant(Binary::Equal, condition, 0) };
        self.binary(Binary::And, live, holds)
    }

    /// `live` is nonzero for the threads that C would take through this expression.
    fn lower(&mut self, expr: &Expr, live: Register) -> Lowered {
        match &expr.node {
            Node::Number(text) => {
                let number =
                    Number::parse(text, Dialect::C, &expr.span).ok().filter(Number::is_integer);
                let value = number.and_then(|number| u32::try_from(number.whole()).ok());
                Ok(self.constant(value.ok_or_else(|| self.fail(Fault::Unsupported, expr))?.into()))
            }
            Node::Name(_) => self.named(expr, None, live),
            Node::Member(base, name) => match axis_named(name).filter(|_| name.len() == 1) {
                Some(axis) => self.named(base, Some(axis), live),
                None => Err(self.fail(Fault::UnknownName, expr)),
            },
            Node::Index(parts) => self.component(&parts[0], &parts[1], live),
            Node::Unary(operator, operand) => {
                let operand = self.lower(operand, live)?;
                Ok(match operator {
                    Unary::Negate => self.with_constant(Binary::Multiply, operand, u32::MAX.into()),
                    Unary::Not => self.with_constant(Binary::Equal, operand, 0),
                    Unary::Invert => self.with_constant(Binary::BitXor, operand, u32::MAX.into()),
                })
            }
            Node::Binary(operator, sides) => {
                let left = self.lower(&sides[0], live)?;
                let right_live = match operator {
                    Binary::And | Binary::Or => {
                        self.narrowed(live, left, *operator == Binary::And, &sides[1])
                    }
                    _ => live,
                };
                let right = self.lower(&sides[1], right_live)?;
                if matches!(operator, Binary::Divide | Binary::Remainder) {
                    self.guard_division(right, live, &sides[1])?;
                }
                Ok(self.binary(*operator, left, right))
            }
            Node::Choice(parts) => {
                let condition = self.lower(&parts[0], live)?;
                let mut arm = |expr: &Expr, wanted: bool| {
                    let live = self.narrowed(live, condition, wanted, expr);
                    self.lower(expr, live)
                };
                let (yes, no) = (arm(&parts[1], true)?, arm(&parts[2], false)?);
                Ok(self.program.push(Step::Select(condition, yes, no)))
            }
            Node::Call(callee, arguments) => match (callee.last_name(), arguments.as_slice()) {
                (Some("uint" | "u32" | "uint32" | "uint32_t" | "unsigned"), [only]) => {
                    self.lower(&only.value, live)
                }
                (Some(name @ ("min" | "max")), [a, b]) => {
                    let (a, b) = (self.lower(&a.value, live)?, self.lower(&b.value, live)?);
                    Ok(if name == "min" {
                        self.lesser(a, b, a, b)
                    } else {
                        self.lesser(a, b, b, a)
                    })
                }
                (Some(name), _) if scalar_type(name).is_some() => {
                    Err(self.fail(Fault::Unsupported, callee))
                }
                (_, [axis]) => self.component(callee, &axis.value, live),
                (_, []) => self.named(callee, None, live),
                _ => Err(self.fail(Fault::UnknownName, callee)),
            },
            Node::Scoped(..) | Node::List(_) | Node::Interpolated(_) => {
                Err(self.fail(Fault::Unsupported, expr))
            }
        }
    }

    /// `a < b ? yes : no`
    fn lesser(&mut self, a: Register, b: Register, yes: Register, no: Register) -> Register {
        let is_less = self.binary(Binary::Less, a, b);
        self.program.push(Step::Select(is_less, yes, no))
    }

    fn guard_division(
        &mut self,
        divisor: Register,
        live: Register,
        expr: &Expr,
    ) -> Result<(), FormulaError> {
        match (self.program.constant(divisor), self.program.constant(live)) {
            (Some(0), Some(1..)) => return Err(self.fail(Fault::DivisionByZero(None), expr)),
            (Some(1..), _) => {}
            _ => {
                self.program.sites.push((self.in_guard, expr.span.clone()));
                self.program.push(Step::Trap { divisor, live, site: self.program.sites.len() - 1 });
            }
        }
        Ok(())
    }

    /// `id[0]` or `get_global_id(0)`
    fn component(&mut self, base: &Expr, axis: &Expr, live: Register) -> Lowered {
        match axis.node {
            Node::Number(text @ ("0" | "1" | "2")) => self.named(base, text.parse().ok(), live),
            _ => self.named(base, Some(0), live).and(Err(self.fail(Fault::NeedsAxis, base))),
        }
    }

    fn named(&mut self, expr: &Expr, axis: Option<usize>, live: Register) -> Lowered {
        let found = if let Node::Name(name) = expr.node { quantity(name) } else { None };
        let found = found.ok_or_else(|| self.fail(Fault::UnknownName, expr))?;
        let (groups, threads) = (self.launch.groups().0, self.launch.extent().0);
        Ok(match (found, axis) {
            (Quantity::Data(axis), None) => self.constant(self.data[Axis::ALL[axis]]),
            (Quantity::Elements, None) => self.constant(self.data.total() as u64),
            (Quantity::Id(IdKind::Index), None) => self.flattened(IdKind::Local, None),
            (Quantity::GroupNumber, None) => self.flattened(IdKind::Group, Some(groups)),
            (Quantity::ThreadNumber, None) => self.flattened(IdKind::Global, Some(threads)),
            (Quantity::Index, None) if self.in_guard => {
                self.in_guard = false;
                let index = self.lower(self.index, live)?;
                self.in_guard = true;
                index
            }
            (
                Quantity::Data(_)
                | Quantity::Elements
                | Quantity::Id(IdKind::Index)
                | Quantity::GroupNumber
                | Quantity::ThreadNumber
                | Quantity::Index,
                _,
            ) => {
                return Err(self.fail(Fault::UnknownName, expr));
            }
            // A 1D kernel may declare its IDs as plain numbers.
            (_, None) if self.launch.rank() > 1 => return Err(self.fail(Fault::NeedsAxis, expr)),
            (vector, axis) => self.axis_of(vector, axis.unwrap_or(0)),
        })
    }

    fn axis_of(&mut self, vector: Quantity, axis: usize) -> Register {
        let (size, threads) =
            (self.launch.size()[Axis::ALL[axis]], self.launch.extent()[Axis::ALL[axis]]);
        let global = |compiler: &mut Self| compiler.program.push(Step::GlobalId(axis));
        match vector {
            Quantity::Id(_) if threads == 1 => self.constant(0),
            Quantity::Id(IdKind::Global) => global(self),
            Quantity::Id(kind) => {
                let (global, is_group) = (global(self), kind == IdKind::Group);
                // Dividing is by far the slowest step, and group sizes are mostly powers of two.
                match (size.is_power_of_two(), is_group) {
                    (true, true) => {
                        self.with_constant(Binary::ShiftRight, global, size.ilog2().into())
                    }
                    (true, false) => self.with_constant(Binary::BitAnd, global, size - 1),
                    (false, true) => self.with_constant(Binary::Divide, global, size),
                    (false, false) => self.with_constant(Binary::Remainder, global, size),
                }
            }
            Quantity::OwnSize if !threads.is_multiple_of(size) => {
                let group = self.axis_of(Quantity::Id(IdKind::Group), axis);
                let [whole_groups, full, rest] =
                    [threads / size, size, threads % size].map(|value| self.constant(value));
                self.lesser(group, whole_groups, full, rest)
            }
            Quantity::GroupCount => self.constant(self.launch.groups()[Axis::ALL[axis]]),
            Quantity::Threads => self.constant(threads),
            _ => self.constant(size),
        }
    }

    /// Numbers an ID row by row, within `sizes` or else within the thread's own group.
    fn flattened(&mut self, kind: IdKind, sizes: Option<PerAxis>) -> Register {
        let mut number = self.axis_of(Quantity::Id(kind), 2);
        for axis in [1, 0] {
            let size = match sizes {
                Some(sizes) => self.constant(sizes[Axis::ALL[axis]]),
                None => self.axis_of(Quantity::OwnSize, axis),
            };
            let (rows, along) = (
                self.binary(Binary::Multiply, number, size),
                self.axis_of(Quantity::Id(kind), axis),
            );
            number = self.binary(Binary::Add, rows, along);
        }
        number
    }
}

/// Whether an expression divides, or names the index, which might.
fn may_trap(expr: &Expr) -> bool {
    match &expr.node {
        Node::Name(name) => quantity(name) == Some(Quantity::Index),
        Node::Binary(operator, sides) => {
            matches!(operator, Binary::Divide | Binary::Remainder) || sides.iter().any(may_trap)
        }
        Node::Unary(_, operand) => may_trap(operand),
        Node::Choice(parts) => parts.iter().any(may_trap),
        Node::Call(_, arguments) => arguments.iter().any(|argument| may_trap(&argument.value)),
        _ => false,
    }
}
