//! Which parts of a text hold kernels, and in which language.

use strum::VariantArray;
use threadgrid_model::Api;

use crate::dialect::Dialect;
use crate::error::{CodeError, CodeProblem};
use crate::syntax::embedded::{self, Excerpt};
use crate::syntax::token::{Token, tidy, tokenize};

/// Strings or fences with kernels, each of which is read on its own.
const MOST_SOURCES: usize = 64;

pub type Tokens = Result<Vec<Token>, CodeError>;

/// The shaders in an article's fences or a host program's strings, or else the whole text.
pub fn sources(code: &str, api: Api) -> Result<Vec<Tokens>, CodeError> {
    let is_wgsl = Dialect::of(api).grammar.is_wgsl;
    let mut shaders: Vec<Excerpt> =
        embedded::fences(code).into_iter().flat_map(shaders_in).collect();
    shaders.retain(|shader| has_kernel(&shader.text));
    if shaders.is_empty() {
        shaders = shaders_in(Excerpt { start: 0, text: code.to_owned() });
    }
    let sources = tokens_of(code, &shaders, is_wgsl);
    let is_own = |source: &Tokens| {
        source.as_ref().ok().is_none_or(|tokens| first_mark(tokens, api).is_some())
    };
    if sources.iter().any(is_own) {
        return Ok(sources.into_iter().filter(is_own).take(MOST_SOURCES).collect());
    }
    match sources.iter().flatten().find_map(|tokens| language(tokens)) {
        Some((other, mark)) => Err(CodeError::at(mark.span, CodeProblem::OtherLanguage(other))),
        None => Ok(sources),
    }
}

/// Its strings that have a kernel, or else itself.
fn shaders_in(program: Excerpt) -> Vec<Excerpt> {
    let mut strings = embedded::strings(&program.text);
    let is_shader = |string: &Excerpt| has_kernel(&string.text);
    if !strings.iter().any(is_shader) || has_kernel_outside(&program.text, &strings) {
        return vec![program];
    }
    strings.retain(is_shader);
    strings.iter_mut().for_each(|string| string.start += program.start);
    strings
}

fn tokens_of(code: &str, shaders: &[Excerpt], is_wgsl: bool) -> Vec<Tokens> {
    let tidied = tidy(code);
    let mut counted = 0;
    let mut lines_before = 0;
    let mut sources = Vec::new();
    for shader in shaders {
        lines_before += tidied[counted..shader.start].matches('\n').count() as u32;
        counted = shader.start;
        sources.push(shader.tokens(lines_before, is_wgsl));
    }
    sources
}

fn has_kernel_outside(code: &str, excerpts: &[Excerpt]) -> bool {
    let mut outside = code.to_owned();
    for excerpt in excerpts {
        outside.replace_range(excerpt.range(), &embedded::blank(&code[excerpt.range()]));
    }
    // Python's comments may well speak of the kernel.
    let lines = outside.lines().map(|line| line.split("# ").next().unwrap_or(line));
    has_kernel(&lines.collect::<Vec<_>>().join("\n"))
}

fn has_kernel(text: &str) -> bool {
    // A comment is closed, in case the user is still typing it.
    text.contains('{')
        && tokenize(&format!("{text} */"), false).is_ok_and(|tokens| language(&tokens).is_some())
}

/// That of the first thing which only one language has.
fn language(tokens: &[Token]) -> Option<(Api, &Token)> {
    let marks = Api::VARIANTS.iter().filter_map(|&api| Some((api, first_mark(tokens, api)?)));
    marks.min_by_key(|(_, mark)| mark.span.start)
}

fn first_mark(tokens: &[Token], api: Api) -> Option<&Token> {
    let marks = Dialect::of(api).marks;
    let starts = |rest: &[Token], mark: &[&str]| {
        rest.len() >= mark.len()
            && rest.iter().zip(mark).all(|(token, word)| token.text.eq_ignore_ascii_case(word))
    };
    let position =
        (0..tokens.len()).find(|&at| marks.iter().any(|mark| starts(&tokens[at..], mark)))?;
    Some(&tokens[position])
}
