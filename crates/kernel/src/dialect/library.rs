//! The built-in functions and variables, one to a row of a text file.
//!
//! ```text
//! mix lerp(float a, float b, float t) = a + (b - a) * t
//! .Append(buffer b, value) = b[$atomic_add($counter(b), 1)] = value
//! threadIdx = $local_id
//! ```
//!
//! A row has its names, any parameters, and a formula. The first row that takes a call's arguments
//! is used, and a language's own rows come before those of `common.txt`.
//!
//! - A name that starts with `.` is a method, and its first parameter is the object. One that
//!   starts with `@` is an attribute of a kernel's parameter. A `*` in a name is a type, called `T`
//!   in the formula, as a template argument is. A template argument that is a number is `N`.
//! - Words before a parameter convert it or choose the row: see [`Demand`]. With `&`, it is the
//!   argument itself and not its value. `...` takes further arguments and ignores them.
//! - Names that start with `$` are hidden from kernels. Those that have no row are intrinsics,
//!   and `$undefined_sync(0)` is a call to an undefined `sync`.

use std::cell::OnceCell;
use std::collections::HashMap;

use strum::EnumString;
use threadgrid_model::Api;

use super::tables::LIBRARY;
use crate::error::CodeError;
use crate::syntax::ast::Expr;
use crate::syntax::parser::Parser;
use crate::syntax::token::tokenize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Demand {
    /// An integer becomes a float.
    Float,
    /// It is converted.
    Int,
    Uint,

    Integer,
    Signed,
    Bool,
    Vector,
    Matrix,
    Pointer,
    Buffer,
    Raw,
    Texture,
    Layered,
    /// One of CUDA's cooperative groups.
    Group,
    /// The length of a vector, the vectors in a matrix, or the axes of a texture.
    One,
    Two,
    Three,
    Four,
}

pub struct RowParameter {
    pub name: &'static str,
    pub demands: Vec<Demand>,
    pub is_reference: bool,
}

pub struct Row {
    /// None for a variable or a constant.
    parameters: Option<&'static str>,
    formula: &'static str,
    parsed: OnceCell<Result<Expr, CodeError>>,
}

impl Row {
    pub fn is_function(&self) -> bool {
        self.parameters.is_some()
    }

    pub fn takes_more(&self) -> bool {
        self.parameters.is_some_and(|list| list.ends_with("..."))
    }

    pub fn assigns(&self) -> bool {
        self.formula.contains(" = ")
    }

    pub fn parameters(&self) -> Vec<RowParameter> {
        let written = self.parameters.unwrap_or_default().split(',').map(str::trim);
        written.filter(|words| !matches!(*words, "" | "...")).map(parameter).collect()
    }

    pub fn formula(&self) -> Result<&Expr, CodeError> {
        let parse = || Parser::whole_expression(tokenize(self.formula, false)?, LIBRARY.grammar);
        self.parsed.get_or_init(parse).as_ref().map_err(Clone::clone)
    }
}

fn parameter(words: &'static str) -> RowParameter {
    let (demands, name) = words.rsplit_once(' ').unwrap_or(("", words));
    let demands = demands.split_whitespace().map(|word| word.parse().expect("a known demand"));
    RowParameter {
        name: name.trim_start_matches('&'),
        demands: demands.collect(),
        is_reference: name.starts_with('&'),
    }
}

pub struct Library {
    rows: Vec<Row>,
    by_name: HashMap<&'static str, Vec<usize>>,
    /// The names that have a `*`.
    patterns: Vec<&'static str>,
}

impl Library {
    pub fn new(api: Api) -> Self {
        let own = match api {
            Api::Hlsl => include_str!("hlsl.txt"),
            Api::Wgsl => include_str!("wgsl.txt"),
            Api::Glsl => include_str!("glsl.txt"),
            Api::Metal => include_str!("metal.txt"),
            Api::Cuda => include_str!("cuda.txt"),
            Api::OpenCl => include_str!("opencl.txt"),
        };
        let mut library = Self { rows: Vec::new(), by_name: HashMap::new(), patterns: Vec::new() };
        let lines = own.lines().chain(include_str!("common.txt").lines());
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (head, formula) = line.split_once(" = ").expect("a row has a formula");
            let call = head.strip_suffix(')').and_then(|call| call.split_once('('));
            for name in call.map_or(head, |call| call.0).split(' ') {
                library.by_name.entry(name).or_default().push(library.rows.len());
                if name.contains('*') {
                    library.patterns.push(name);
                }
            }
            let parameters = call.map(|call| call.1);
            library.rows.push(Row { parameters, formula, parsed: OnceCell::new() });
        }
        library
    }

    pub fn rows<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Row> + use<'a> {
        self.by_name.get(name).into_iter().flatten().map(|&row| &self.rows[row])
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// Each name with a `*` that fits `name`, and the text that the `*` stands for.
    pub fn patterns<'a>(&self, name: &'a str) -> Vec<(&'static str, &'a str)> {
        let fitting = self.patterns.iter().filter_map(|&pattern| {
            let (before, after) = pattern.split_once('*')?;
            Some((pattern, name.strip_prefix(before)?.strip_suffix(after)?))
        });
        fitting.collect()
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_row_can_be_read() {
        for &api in Api::VARIANTS {
            for row in &Library::new(api).rows {
                assert!(row.formula().is_ok(), "{}", row.formula);
                assert!(row.parameters().iter().all(|parameter| !parameter.name.is_empty()));
            }
        }
    }
}
