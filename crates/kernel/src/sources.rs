//! Which parts of a text hold kernels, and in which language.

use std::cell::OnceCell;

use strum::VariantArray;
use threadgrid_model::Api;

use crate::dialect::Dialect;
use crate::error::{CodeError, CodeProblem};
use crate::files::{self, SourceFile};
use crate::syntax::embedded::{self, Excerpt};
use crate::syntax::token::{Token, TokenKind, scan, tidy};

/// Files, strings or fences with kernels, each of which is read on its own.
const MOST_SHADERS: usize = 64;

pub type Tokens = Result<Vec<Token>, CodeError>;

/// A file that no other includes, or a string or a fence in one.
pub struct Shader {
    pub file: usize,
    pub excerpt: Excerpt,
    /// Whether it stands inside other text.
    pub is_embedded: bool,
    /// Those that it has a mark of, each with that mark's line. The earliest comes first.
    pub languages: Vec<(Api, u32)>,
    lines_before: u32,
}

impl Shader {
    pub fn tokens(&self, api: Api) -> Tokens {
        self.excerpt.tokens(self.lines_before, Dialect::of(api).grammar.is_wgsl)
    }
}

pub struct Sources<'a> {
    pub code: &'a str,
    pub files: Vec<SourceFile<'a>>,
    pub shaders: Vec<Shader>,
    /// For each file, those that it names.
    included: Vec<Vec<usize>>,
    /// By file, once something includes it.
    headers: Vec<OnceCell<Tokens>>,
}

impl<'a> Sources<'a> {
    pub fn new(code: &'a str) -> Self {
        let files = files::split(code);
        let included: Vec<Vec<usize>> = files.iter().map(|file| included(file, &files)).collect();
        let by_file: Vec<Vec<Shader>> = files.iter().enumerate().map(shaders_of).collect();
        let languages: Vec<_> =
            by_file.iter().map(|shaders| whole(shaders).map(|own| own.languages.clone())).collect();
        let mut shaders = Vec::new();
        for (file, mut own) in by_file.into_iter().enumerate() {
            let reached = reachable(file, &included);
            let is_header = (0..files.len()).any(|other| {
                included[other].contains(&file) && (!reached.contains(&other) || other < file)
            });
            if let [shader] = &mut own[..]
                && !shader.is_embedded
            {
                if is_header {
                    continue;
                }
                let of_headers = reached.iter().filter_map(|&other| languages[other].as_ref());
                shader.languages.extend(of_headers.flatten());
            }
            shaders.append(&mut own);
        }
        Self {
            headers: files.iter().map(|_| OnceCell::new()).collect(),
            code,
            files,
            shaders,
            included,
        }
    }

    /// The files that one includes, directly or not.
    pub fn included_by(&self, file: usize) -> Vec<usize> {
        reachable(file, &self.included)
    }

    /// Those in one language. Where no language can be told, all are tried.
    pub fn shaders_for(&self, api: Api) -> Result<Vec<&Shader>, CodeError> {
        let is_own = |shader: &&Shader| shader.languages.iter().any(|&(own, _)| own == api);
        let own: Vec<&Shader> = self.shaders.iter().filter(is_own).take(MOST_SHADERS).collect();
        match self.shaders.iter().find_map(|shader| shader.languages.first()) {
            _ if !own.is_empty() => Ok(own),
            Some(&(other, line)) => {
                Err(CodeError { line, problem: CodeProblem::OtherLanguage(other) })
            }
            None => Ok(self.shaders.iter().collect()),
        }
    }

    /// The file that an `#include` names, if it is open.
    pub fn header(&self, path: &str) -> Option<&Tokens> {
        let file = self.files.iter().position(|file| file.answers_to(path))?;
        let SourceFile { text, start, .. } = self.files[file];
        let read = || Excerpt { start, text: text.into() }.tokens(files::lines_before(file), false);
        Some(self.headers[file].get_or_init(read))
    }
}

/// A namesake of an earlier entry point is `main (2)`.
pub fn numbered(name: &str, earlier: &[String]) -> String {
    match earlier.iter().filter(|other| other.split(" (").next() == Some(name)).count() {
        0 => name.to_owned(),
        namesakes => format!("{name} ({})", namesakes + 1),
    }
}

fn whole(shaders: &[Shader]) -> Option<&Shader> {
    shaders.first().filter(|shader| !shader.is_embedded)
}

fn included(file: &SourceFile, files: &[SourceFile]) -> Vec<usize> {
    let paths = file.includes();
    let mut found: Vec<usize> =
        paths.filter_map(|path| files.iter().position(|other| other.answers_to(path))).collect();
    found.sort_unstable();
    found.dedup();
    found
}

fn reachable(file: usize, included: &[Vec<usize>]) -> Vec<usize> {
    let mut reached = included[file].clone();
    let mut followed = 0;
    while let Some(&next) = reached.get(followed) {
        let new: Vec<usize> =
            included[next].iter().copied().filter(|other| !reached.contains(other)).collect();
        reached.extend(new);
        followed += 1;
    }
    reached
}

/// The shaders in an article's fences or a host program's strings, or else the whole file.
fn shaders_of((position, file): (usize, &SourceFile)) -> Vec<Shader> {
    let mut excerpts: Vec<Excerpt> =
        embedded::fences(file.text).into_iter().flat_map(shaders_in).collect();
    excerpts.retain(|excerpt| !languages(&excerpt.text).is_empty());
    if excerpts.is_empty() {
        excerpts = shaders_in(Excerpt { start: 0, text: file.text.to_owned() });
    }
    let tidied = tidy(file.text);
    let mut counted = 0;
    let mut lines_before = files::lines_before(position);
    let mut shaders = Vec::new();
    for mut excerpt in excerpts {
        lines_before += tidied[counted..excerpt.start].matches('\n').count() as u32;
        counted = excerpt.start;
        excerpt.start += file.start;
        let mut languages = languages(&excerpt.text);
        languages.iter_mut().for_each(|(_, line)| *line += lines_before);
        let is_embedded = excerpt.text.len() < file.text.len();
        shaders.push(Shader { file: position, excerpt, is_embedded, languages, lines_before });
    }
    shaders
}

/// Its strings that have a kernel, or else itself.
fn shaders_in(program: Excerpt) -> Vec<Excerpt> {
    let mut strings = embedded::strings(&program.text);
    let is_shader = |string: &Excerpt| has_kernel(&string.text);
    if !strings.iter().any(is_shader) || has_kernel_outside(&program.text, &strings) {
        return vec![Excerpt { text: embedded::as_template(&program.text), ..program }];
    }
    strings.retain(is_shader);
    strings.iter_mut().for_each(|string| string.start += program.start);
    strings
}

fn has_kernel_outside(code: &str, excerpts: &[Excerpt]) -> bool {
    let outside = embedded::without(code, excerpts.iter().map(Excerpt::range));
    // Python's comments may well speak of the kernel.
    let lines = outside.lines().map(|line| line.split("# ").next().unwrap_or(line));
    has_kernel(&lines.collect::<Vec<_>>().join("\n"))
}

pub fn has_kernel(text: &str) -> bool {
    text.contains('{') && !languages(text).is_empty()
}

/// Each language that has a mark in the text, with the line of its first, in the order of those.
fn languages(text: &str) -> Vec<(Api, u32)> {
    let text = tidy(text);
    let tokens = scan(&text, false).filter(|(kind, ..)| *kind != TokenKind::Comment);
    let words: Vec<(&str, u32)> = tokens
        .map(|(_, span, _)| (text.get(span.range()).unwrap_or_default(), span.line))
        .collect();
    let mut found: Vec<(Api, u32)> = Vec::new();
    for (position, &(word, line)) in words.iter().enumerate() {
        // Every mark ends in a long word, which spares most tokens the comparing.
        if word.len() < "kernel".len() {
            continue;
        }
        let ends_here = |mark: &&[&str]| {
            let pairs = words[..=position].iter().rev().zip(mark.iter().rev());
            pairs.take_while(|((word, _), wanted)| word.eq_ignore_ascii_case(wanted)).count()
                == mark.len()
        };
        for &api in Api::VARIANTS {
            if Dialect::of(api).marks.iter().any(ends_here) && found.iter().all(|f| f.0 != api) {
                found.push((api, line));
            }
        }
    }
    found
}
