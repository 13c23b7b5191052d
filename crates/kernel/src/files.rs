//! Several files in one text, so that a link, a reload and a repair treat them as they do one.
//!
//! ```text
//! #pragma threadgrid file Blur.usf
//! #include "Tile.ush"
//! #pragma threadgrid file Tile.ush
//! #define TILE 8
//! ```
//!
//! Each file counts its own lines. A report gives line 3 of the second file as 10,000,003.

use std::ops::Range;

pub const MOST_FILES: usize = 64;
const HEADING: &str = "#pragma threadgrid file ";
/// More than any file has.
const LINES_PER_FILE: u32 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceFile<'a> {
    /// Empty for text that was typed or pasted.
    pub name: &'a str,
    pub text: &'a str,
    /// Where `text` starts in the whole.
    pub start: usize,
}

impl<'a> SourceFile<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text, start: 0 }
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether an `#include` of `path` means this file. A dropped file has no folder to compare.
    pub fn answers_to(&self, path: &str) -> bool {
        !self.name.is_empty() && base_name(path).eq_ignore_ascii_case(base_name(self.name))
    }

    /// The paths in its `#include` lines, whichever `#if` they are under.
    pub fn includes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split(['\n', '\r']).filter_map(|line| {
            let directive = line.trim_prefix('\u{feff}').trim_start().strip_prefix('#')?;
            let path = directive.trim_start().strip_prefix("include")?.trim_start();
            path.strip_prefix(['"', '<'])?.split(['"', '>']).next()
        })
    }
}

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// There is at least one.
pub fn split(code: &str) -> Vec<SourceFile<'_>> {
    let mut files = Vec::new();
    let mut current = SourceFile::new("", code);
    for (heading, _) in code.match_indices(HEADING) {
        if heading > 0 && (heading <= current.start || !code[..heading].ends_with('\n')) {
            continue;
        }
        if files.len() + 1 == MOST_FILES {
            break;
        }
        if heading > 0 {
            files.push(SourceFile { text: &code[current.start..heading - 1], ..current });
        }
        let rest = &code[heading + HEADING.len()..];
        let (name, text) = rest.split_once('\n').unwrap_or((rest, ""));
        current = SourceFile { name: name.trim(), text, start: code.len() - text.len() };
    }
    files.push(current);
    files
}

pub fn join(files: &[SourceFile]) -> String {
    let section = |(position, file): (usize, &SourceFile)| match file.name {
        "" if position == 0 => file.text.to_owned(),
        name => format!("{HEADING}{}\n{}", name.replace(['\n', '\r'], " "), file.text),
    };
    files.iter().enumerate().map(section).collect::<Vec<_>>().join("\n")
}

/// What a report adds to the lines of a file.
pub fn lines_before(file: usize) -> u32 {
    file as u32 * LINES_PER_FILE
}

/// The file of a report's line, and the line in that file.
pub fn place_of(line: u32) -> (usize, u32) {
    ((line / LINES_PER_FILE) as usize, line % LINES_PER_FILE)
}
