//! Reads a request's text, and picks its entry point.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::fields;
use crate::dialect::Dialect;
use crate::error::{CodeError, CodeProblem, InputProblem};
use crate::limits::Limit;
use crate::lower::Unit;
use crate::request::Request;
use crate::syntax::ast::Function;
use crate::syntax::constant::Number;
use crate::syntax::parser::Parser;
use crate::syntax::preprocess::{Preprocessed, preprocess};
use crate::syntax::token::tokenize;

pub type TypedValues = BTreeMap<String, Result<Vec<Number>, InputProblem>>;

pub struct ReadKernel {
    pub unit: Unit,
    /// Its tokens have gone to the parser.
    pub macros: Preprocessed,
    pub entries: Vec<Rc<Function>>,
    pub entry: Rc<Function>,
}

pub fn typed_values(request: &Request) -> TypedValues {
    let stated =
        request.values.iter().filter_map(|(name, text)| Some((name, fields::stated(Some(text))?)));
    stated.map(|(name, text)| (name.clone(), fields::numbers(text, &|_| None))).collect()
}

pub fn read(request: &Request, values: &TypedValues) -> Result<ReadKernel, CodeError> {
    if request.code.len() as u64 > Limit::CodeSize.most() {
        return Err(CodeError { line: 1, problem: CodeProblem::TooLarge(Limit::CodeSize) });
    }
    let dialect = Dialect::of(request.api);
    let tokens = tokenize(&request.code, dialect.grammar.is_wgsl)?;
    let given = |name: &str| values.get(name)?.as_ref().ok()?.first().copied();
    let mut macros = preprocess(tokens, dialect.predefined, &given, request.entry.as_deref())?;
    let unit = Unit::new(
        request.api,
        Parser::new(std::mem::take(&mut macros.tokens), dialect.grammar).file(),
    );

    let entries = unit.entries();
    let named = |name: &str| entries.iter().find(|entry| &*entry.name == name);
    let asked = request.entry.as_deref().and_then(named);
    let entry =
        asked.or_else(|| macros.kernels.first().and_then(|name| named(name))).or(entries.first());
    // Another kernel must not run in the place of one that cannot be read.
    let skipped = &unit.file.skipped;
    let broken =
        skipped.iter().filter(|skipped| skipped.is_kernel && asked.is_none()).find(|skipped| {
            let is_asked = request
                .entry
                .as_deref()
                .is_some_and(|name| skipped.names.iter().any(|own| &**own == name));
            is_asked || entry.is_none_or(|entry| skipped.error.line <= entry.span.line)
        });
    match (broken, entry.cloned()) {
        (Some(broken), _) => Err(broken.error.clone()),
        (None, Some(entry)) => Ok(ReadKernel { unit, macros, entries, entry }),
        (None, None) => Err(CodeError {
            line: 1,
            problem: CodeProblem::NoEntryPoint(dialect.entry_example.into()),
        }),
    }
}
