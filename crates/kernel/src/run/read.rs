//! Reads a request's text, and picks its entry point.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use threadgrid_model::Api;

use super::fields;
use crate::dialect::Dialect;
use crate::error::{CodeError, CodeProblem, InputProblem};
use crate::limits::Limit;
use crate::lower::Unit;
use crate::request::Request;
use crate::sources::{Shader, Sources, numbered};
use crate::syntax::ast::Function;
use crate::syntax::constant::Number;
use crate::syntax::parser::Parser;
use crate::syntax::preprocess::{Environment, Preprocessed, preprocess};

pub type TypedValues = BTreeMap<String, Result<Vec<Number>, InputProblem>>;

pub struct ReadKernel {
    pub unit: Unit,
    /// Its tokens have gone to the parser.
    pub macros: Preprocessed,
    /// Those of the whole text. A namesake in a later string or fence is `main (2)`.
    pub entry_names: Vec<String>,
    pub entry_name: String,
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
    let asked = request.entry.as_deref();
    let bare = asked.and_then(|name| name.split(" (").next());
    let mut entry_names: Vec<String> = Vec::new();
    let mut chosen: Option<Result<ReadKernel, CodeError>> = None;
    let sources = Sources::new(&request.code);
    for shader in sources.shaders_for(request.api)? {
        let mut read = read_shader(request.api, &sources, shader, values, bare);
        if let Ok(kernel) = &mut read {
            let names = kernel.entry_names.iter().map(|name| numbered(name, &entry_names));
            let names: Vec<String> = names.collect();
            kernel.entry_name = numbered(&kernel.entry_name, &entry_names);
            entry_names.extend(names);
        }
        let is_asked = read.as_ref().is_ok_and(|kernel| Some(&*kernel.entry_name) == asked);
        let is_first = matches!(
            chosen,
            None | Some(Err(CodeError { problem: CodeProblem::NoEntryPoint(_), .. }))
        );
        if is_asked || is_first {
            chosen = Some(read);
        }
    }
    let kernel = chosen.unwrap_or_else(|| Err(no_entry_point(request.api)))?;
    Ok(ReadKernel { entry_names, ..kernel })
}

fn no_entry_point(api: Api) -> CodeError {
    CodeError { line: 1, problem: CodeProblem::NoEntryPoint(Dialect::of(api).entry_example.into()) }
}

fn read_shader(
    api: Api,
    sources: &Sources,
    shader: &Shader,
    values: &TypedValues,
    entry_name: Option<&str>,
) -> Result<ReadKernel, CodeError> {
    let dialect = Dialect::of(api);
    let given = |name: &str| values.get(name)?.as_ref().ok()?.first().copied();
    let environment = Environment {
        predefined: dialect.predefined,
        given: &given,
        entry: entry_name,
        header: &|path| sources.header(path),
        guess: None,
    };
    let mut macros = preprocess(&shader.tokens(api)?, environment)?;
    let unit =
        Unit::new(api, Parser::new(std::mem::take(&mut macros.tokens), dialect.grammar).file());

    let entries = unit.entries();
    let named = |name: &str| entries.iter().find(|entry| &*entry.name == name);
    let asked = entry_name.and_then(named);
    let entry =
        asked.or_else(|| macros.kernels.first().and_then(|name| named(name))).or(entries.first());
    // Another kernel must not run in the place of one that cannot be read.
    let skipped = &unit.file.skipped;
    let broken =
        skipped.iter().filter(|skipped| skipped.is_kernel && asked.is_none()).find(|skipped| {
            let is_asked =
                entry_name.is_some_and(|name| skipped.names.iter().any(|own| &**own == name));
            is_asked || entry.is_none_or(|entry| skipped.error.line <= entry.span.line)
        });
    match (broken, entry.cloned()) {
        (Some(broken), _) => Err(broken.error.clone()),
        (None, Some(entry)) => {
            let mut entry_names: Vec<String> =
                entries.iter().map(|entry| entry.name.to_string()).collect();
            // Its own macros may be what gives one of Unity's kernels its name.
            entry_names.extend(macros.kernels.iter().map(|name| name.to_string()));
            let mut seen = BTreeSet::new();
            entry_names.retain(|name| seen.insert(name.clone()));
            Ok(ReadKernel { unit, macros, entry_names, entry_name: entry.name.to_string(), entry })
        }
        (None, None) => Err(no_entry_point(api)),
    }
}
