//! Changes to the user's text and launch.

use std::ops::Range;

use threadgrid_model::Launch;

use crate::ir::{Program, Site, Statement};
use crate::report::RepairStep;
use crate::request::{Change, Input, Request};
use crate::syntax::token::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub step: RepairStep,
    /// Each range of the text with what replaces it. A `\n` there starts a line with the same
    /// indentation.
    replacements: Vec<(Range<usize>, String)>,
    dispatch: Option<String>,
}

impl Edit {
    /// A statement before the one at `span`.
    pub fn insert(code: &str, span: Span) -> Self {
        let start = span.start as usize;
        let step = RepairStep::Insert { code: code.to_owned(), before_line: span.line };
        Self { step, replacements: vec![(start..start, format!("{code}\n"))], dispatch: None }
    }

    pub fn guard(condition: &str, span: Span) -> Self {
        let Range { start, end } = span.range();
        let replacements =
            vec![(start..start, format!("if ({condition}) {{ ")), (end..end, " }".into())];
        Self {
            step: RepairStep::Guard { condition: condition.to_owned(), line: span.line },
            replacements,
            dispatch: None,
        }
    }

    pub fn replace(code: &str, span: Span, new: String) -> Self {
        let step = RepairStep::Replace {
            old: code[span.range()].to_owned(),
            new: new.clone(),
            line: span.line,
        };
        Self { step, replacements: vec![(span.range(), new)], dispatch: None }
    }

    pub fn launch(launch: Launch, dispatch: String) -> Self {
        Self {
            step: RepairStep::Launch(launch),
            replacements: Vec::new(),
            dispatch: Some(dispatch),
        }
    }

    /// With lines that have to come first.
    pub fn after(mut self, prelude: &str) -> Self {
        self.replacements[0].1.insert_str(0, prelude);
        self
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        let overlaps = |range: &Range<usize>| {
            other.replacements.iter().any(|(own, _)| own.start < range.end && range.start < own.end)
        };
        self == other || self.replacements.iter().any(|(range, _)| overlaps(range))
    }
}

/// Without `adds_lines`, what is inserted shares the line of what follows it.
pub fn change(request: &Request, edits: &[Edit], adds_lines: bool) -> Change {
    let mut replacements: Vec<_> = edits.iter().flat_map(|edit| &edit.replacements).collect();
    replacements.sort_by_key(|(range, _)| (range.start, range.end));
    let mut code = request.code.clone();
    for (range, text) in replacements.iter().rev() {
        let before = &request.code[..range.start];
        let indentation = before.rsplit('\n').next().unwrap_or_default();
        let line_end = if request.code.contains("\r\n") { "\r\n" } else { "\n" };
        let is_first_on_line = indentation.trim().is_empty();
        let separator = if adds_lines && is_first_on_line {
            format!("{line_end}{indentation}")
        } else {
            " ".into()
        };
        let text = if range.is_empty() { text.replace('\n', &separator) } else { text.clone() };
        // `#pragma unroll` has to stay with its loop.
        let line_before = before[..before.len() - indentation.len()]
            .trim_end_matches(['\r', '\n'])
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        if text.ends_with(&separator)
            && adds_lines
            && is_first_on_line
            && line_before.trim_start().starts_with("#pragma")
        {
            let start = before.rfind(line_before).unwrap_or(range.start);
            code.insert_str(start, &format!("{indentation}{}{line_end}", text.trim_end()));
            continue;
        }
        code.replace_range(range.clone(), &text);
    }
    Change {
        code: (!replacements.is_empty()).then_some(code),
        inputs: edits
            .iter()
            .filter_map(|edit| Some((Input::Dispatch, edit.dispatch.clone()?)))
            .collect(),
    }
}

/// The sites on a line that touch the resource of this name.
pub fn sites_at<'a>(
    program: &'a Program,
    resource: Option<&'a str>,
    line: u32,
) -> impl Iterator<Item = &'a Site> {
    let is_named = move |site: &&Site| Some(&*program.resources[site.resource].name) == resource;
    program.sites.iter().filter(move |site| site.span.line == line).filter(is_named)
}

/// A statement and those around it, innermost first.
pub fn ancestors(program: &Program, statement: Option<usize>) -> Vec<(usize, &Statement)> {
    let statements = &program.outline.statements;
    std::iter::successors(statement, |&inner| statements[inner].parent)
        .map(|id| (id, &statements[id]))
        .collect()
}
