//! Walks the code, matches the table of shapes, and reads each match's numbers.

use std::ops::Range;

use super::bindings::{Bindings, is_declared};
use super::preprocess::{Code, lines_at, spelled};
use super::resolve::Resolver;
use super::shapes::{Form, SHAPES, Shape, may_name_a_shape};
use super::{Answers, Axes, Finding, Grid, MAX_FINDINGS, Refusal, TOKENS_PER_STEP, Trouble};
use crate::model::launch::Unit;
use crate::model::{Api, Yielder};
use crate::syntax::constant::{EvalError, Number, Rounding, Value};
use crate::syntax::expr::axis_named;
use crate::syntax::token::{Kind, Token, text_at};

/// In tokens. It keeps an unclosed bracket from costing the rest of the text.
pub const LONGEST_CALL: usize = 1000;

/// The arguments from `start` up to `closer`, and the position after that.
pub fn split_arguments(
    tokens: &[Token],
    start: usize,
    closer: &str,
) -> Option<(Vec<Range<usize>>, usize)> {
    let (mut arguments, mut first, mut depth) = (Vec::new(), start, 0_usize);
    for (at, token) in tokens.iter().enumerate().skip(start).take(LONGEST_CALL) {
        // Objective-C parts its arguments with the next label.
        let is_label = closer == "]"
            && token.kind == Kind::Name
            && tokens.get(at + 1).is_some_and(|next| next.text == ":");
        match token.text {
            text if depth == 0 && (text == closer || text == "," || is_label) => {
                if first < at {
                    arguments.push(first..at);
                }
                if text == closer {
                    return Some((arguments, at + 1));
                }
                first = at + usize::from(!is_label);
            }
            "(" | "[" | "{" | "${" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            ";" if depth == 0 => return None,
            _ => {}
        }
    }
    None
}

/// A shape's name in the code. Without arguments, it is one that could not be taken apart.
struct Site {
    at: usize,
    shape: &'static Shape,
    arguments: Option<(Vec<Range<usize>>, usize)>,
}

fn site_at(tokens: &[Token], at: usize) -> Option<Site> {
    let text = |position: usize| text_at(tokens, position);
    let (name, before) = (text(at), text(at.wrapping_sub(1)));
    let qualifier = (before == "::").then(|| text(at.wrapping_sub(2)));
    let mut named = SHAPES.iter().filter(|shape| shape.is_named(name, qualifier)).peekable();
    let first = *named.peek()?;
    // A project's own `ComputeHelper.Dispatch` looks like Unity's, but often counts threads.
    let is_wrapper = before == "."
        && ["Helper", "Util"].iter().any(|part| text(at.wrapping_sub(2)).contains(part));
    let arguments = match text(at + 1) {
        "(" if is_wrapper => None,
        _ if name == "<<<" => split_arguments(tokens, at + 1, ">>>"),
        ":" if first.api == Api::Metal => split_arguments(tokens, at + 2, "]"),
        // `void Dispatch(int x, …)` declares a function.
        "(" if first.is_shader() || !is_declared(tokens, at) => {
            split_arguments(tokens, at + 2, ")")
        }
        _ => return None,
    };
    let Some((ranges, end)) = &arguments else {
        return (first.form != Form::Layout).then_some(Site { at, shape: first, arguments });
    };
    let is_definition = text(*end) == "{" && !first.is_shader();
    let has_size = || tokens[at..*end].iter().any(|token| token.text.starts_with("local_size_"));
    if is_definition || (first.form == Form::Layout && !has_size()) {
        return None;
    }
    match named.find(|shape| (shape.arguments[0]..=shape.arguments[1]).contains(&ranges.len())) {
        Some(shape) => Some(Site { at, shape, arguments }),
        // Plenty of other code has a `dispatch` of its own.
        None => (!name.eq_ignore_ascii_case("dispatch")).then_some(Site {
            at,
            shape: first,
            arguments: None,
        }),
    }
}

pub async fn read(
    text: &str,
    code: &Code<'_>,
    answers: &Answers,
    yielder: &dyn Yielder,
) -> Result<Vec<Finding>, Refusal> {
    let tokens = &code.tokens;
    let bindings = Bindings::collect(text, tokens, yielder).await;
    let mut found: Vec<(usize, Form, Finding)> = Vec::new();
    let mut used_by_passes: Vec<Range<usize>> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let site = may_name_a_shape(token.text).then(|| site_at(tokens, at)).flatten();
        if site.is_some() || at % TOKENS_PER_STEP == 0 {
            yielder.checkpoint(at as u64, tokens.len() as u64).await;
        }
        let Some(site) = site else { continue };
        if found.len() >= MAX_FINDINGS {
            return Err(Refusal::TooManyFindings);
        }
        let mut reader =
            Reader { text, shape: site.shape, resolver: Resolver::new(code, &bindings, answers) };
        found.push((at, site.shape.form, reader.finding(&site)));
        if site.shape.form != Form::Helper {
            used_by_passes.append(&mut reader.resolver.visited);
        }
    }
    found.retain(|(at, form, _)| {
        *form != Form::Helper || used_by_passes.iter().all(|range| !range.contains(at))
    });
    Ok(found.into_iter().map(|(_, _, finding)| finding).collect())
}

struct Reader<'a> {
    text: &'a str,
    shape: &'static Shape,
    resolver: Resolver<'a>,
}

type Read<T> = Result<T, Trouble>;

impl<'a> Reader<'a> {
    fn tokens(&self) -> &'a [Token<'a>] {
        &self.resolver.code.tokens
    }

    fn finding(&mut self, site: &Site) -> Finding {
        let offset = self.tokens()[site.at].span().start;
        let last = site.arguments.as_ref().map_or(site.at, |(_, end)| end - 1);
        let read = match &site.arguments {
            Some((arguments, end)) => self.numbers(site.at, arguments, *end),
            None => Err(Trouble::Unreadable(self.tokens()[site.at].text.to_owned())),
        };
        let (size, grid) = read.clone().unwrap_or_default();
        let mut divisions = grid.iter().flat_map(|grid| grid.axes.divisions).flatten();
        let rounds_down = divisions.any(|division| {
            matches!(division.rounding, Rounding::Down | Rounding::Pending) && division.divisor > 1
        });
        // With stand-ins about, neither the numbers nor their faults mean anything.
        let is_open = self.resolver.is_missing_names();
        let conditions = &self.resolver.code.conditions;
        let condition = conditions[..conditions.partition_point(|(from, _)| *from <= site.at)]
            .last()
            .and_then(|(_, line)| *line);
        Finding {
            line: 1 + self.text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count(),
            source: lines_at(self.text, offset, self.tokens()[last].span().start).to_owned(),
            api: self.shape.api,
            kernel: site.arguments.as_ref().and_then(|(_, end)| self.kernel_after(site.at, *end)),
            is_launch: !self.shape.is_shader(),
            size: size.filter(|_| !is_open).map(|axes| axes.values),
            grid: grid.filter(|_| !is_open),
            condition: condition.map(str::to_owned),
            needs: std::mem::take(&mut self.resolver.needs),
            trouble: read.err().filter(|trouble| !is_open || *trouble == Trouble::TooComplex),
            rounds_down,
        }
    }

    fn kernel_after(&self, at: usize, end: usize) -> Option<String> {
        if self.shape.form != Form::Size {
            return (self.shape.form == Form::Layout).then(|| "main".to_owned());
        }
        // OpenCL also lets the attribute stand between `void` and the name.
        let follows_void =
            self.tokens()[at.saturating_sub(4)..at].iter().any(|token| token.text == "void");
        let mut ahead = self.tokens()[end..]
            .iter()
            .take(64)
            .skip_while(|token| !follows_void && !matches!(token.text, "void" | "fn"));
        ahead
            .find(|token| token.kind == Kind::Name && !matches!(token.text, "void" | "fn"))
            .map(|token| token.text.to_owned())
    }

    fn numbers(
        &mut self,
        at: usize,
        arguments: &[Range<usize>],
        end: usize,
    ) -> Read<(Option<Axes>, Option<Grid>)> {
        let groups = |axes: Axes| Some(Grid { unit: Unit::Groups, axes });
        Ok(match self.shape.form {
            Form::Size => (Some(self.listed(arguments)?), None),
            Form::Layout => (Some(self.layout(arguments)?), None),
            Form::Counts { skip } => (None, groups(self.listed(&arguments[skip..])?)),
            Form::Vector { at } => (None, groups(self.vector(&arguments[at])?)),
            Form::Helper => (None, groups(self.vector(&(at..end))?)),
            Form::SixNumbers { skip } => {
                let (grid, size) = (
                    self.listed(&arguments[skip..skip + 3]),
                    self.listed(&arguments[skip + 3..skip + 6]),
                );
                (Some(size?), groups(grid?))
            }
            Form::GridAndSize { at: first, unit } => {
                // OpenCL takes NULL for a size that the runtime is to pick.
                let size = arguments.get(first + 1).filter(|size| {
                    !matches!(self.tokens()[size.end - 1].text, "NULL" | "nullptr" | "NullRange")
                });
                let (grid, size) = (
                    self.vector(&arguments[first]),
                    size.map(|size| self.vector(size)).transpose(),
                );
                let (mut grid, mut size) = (grid?, size?);
                if self.tokens()[at].text == "clEnqueueNDRangeKernel" {
                    let used = self.listed(&arguments[2..3])?.values[0].min(3) as usize;
                    size.iter_mut().chain([&mut grid]).for_each(|axes| axes.values[used..].fill(1));
                }
                // A count of threads is not meant to be divided, so a division says nothing there.
                if unit == Unit::Threads {
                    grid.divisions = [None; 3];
                }
                (size, Some(Grid { unit, axes: grid }))
            }
            Form::Indirect => return Err(Trouble::Indirect),
        })
    }

    /// Splits off the label of `xGroups: 7` or `local_size_x = 8`.
    fn labelled(&self, range: &Range<usize>) -> (Option<&'a str>, Range<usize>) {
        match &self.tokens()[range.clone()] {
            [label, sign, _, ..] if label.kind == Kind::Name && matches!(sign.text, ":" | "=") => {
                (Some(label.text), range.start + 2..range.end)
            }
            _ => (None, range.clone()),
        }
    }

    fn value(&mut self, range: Range<usize>) -> Read<Value> {
        let value = self.resolver.range(range.clone(), self.shape.dialect);
        value.map_err(|error| match error {
            _ if self.resolver.is_exhausted => Trouble::TooComplex,
            EvalError::DivisionByZero(_) => Trouble::DivisionByZero,
            EvalError::TooLarge => Trouble::NotASize,
            EvalError::UnknownName(_) | EvalError::Unsupported(_) => self.unreadable(range),
        })
    }

    fn unreadable(&self, range: Range<usize>) -> Trouble {
        Trouble::Unreadable(spelled(&self.tokens()[range]))
    }

    fn vector(&mut self, range: &Range<usize>) -> Read<Axes> {
        let value = self.value(self.labelled(range).1)?;
        self.axes(value.numbers().iter().cloned().enumerate().collect())
    }

    /// One argument for each axis. Every one is read before any fault counts, so all names are asked.
    fn listed(&mut self, arguments: &[Range<usize>]) -> Read<Axes> {
        // JavaScript hands on a whole array: `...counts`, or `${size}` in a template.
        if let [only] = arguments {
            let dots =
                self.tokens()[only.clone()].iter().take_while(|token| token.text == ".").count();
            if dots == 3 || self.tokens()[only.start].text == "${" {
                return self.vector(&(only.start + dots..only.end));
            }
        }
        let mut numbers = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let (label, range) = self.labelled(argument);
            let axis = label.map_or(Some(position), axis_named);
            numbers.push(match (self.value(range), axis) {
                (Ok(Value::Scalar(number)), Some(axis)) => Ok((axis, number)),
                (Ok(_), _) => Err(self.unreadable(argument.clone())),
                (Err(trouble), _) => Err(trouble),
            });
        }
        self.axes(numbers.into_iter().collect::<Read<_>>()?)
    }

    fn layout(&mut self, arguments: &[Range<usize>]) -> Read<Axes> {
        let label = |argument: &Range<usize>| self.labelled(argument).0.unwrap_or_default();
        let sizes: Vec<Range<usize>> = arguments
            .iter()
            .filter(|argument| axis_named(label(argument)).is_some())
            .cloned()
            .collect();
        let constants: Vec<&str> = arguments
            .iter()
            .map(label)
            .filter(|label| label.starts_with("local_size_") && label.ends_with("_id"))
            .collect();
        let mut axes = self.listed(&sizes)?;
        // The number after `local_size_x_id` names a constant that the host sets.
        for name in constants {
            let axis = axis_named(name.trim_end_matches("_id"))
                .ok_or_else(|| Trouble::Unreadable(name.to_owned()))?;
            let answer = self.resolver.ask(name, vec![axes.values[axis].to_string()]);
            axes.values[axis] = self.axes(vec![(axis, answer.numbers()[0].clone())])?.values[axis];
        }
        Ok(axes)
    }

    fn axes(&self, numbers: Vec<(usize, Number)>) -> Read<Axes> {
        let mut axes = Axes { values: [1; 3], divisions: [None; 3] };
        for (axis, number) in numbers {
            // A host call cuts a fraction off. A shader does not compile with one.
            let is_whole = !number.has_fraction() || !self.shape.is_shader();
            let value =
                u64::try_from(number.whole()).ok().filter(|_| is_whole && !number.is_negative());
            (axes.values[axis], axes.divisions[axis]) =
                (value.ok_or(Trouble::NotASize)?, number.division());
        }
        Ok(axes)
    }
}
