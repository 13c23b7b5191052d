//! Places in the editor's text. The browser counts them in UTF-16 units, and Rust in bytes.

use std::ops::Range;

/// The bytes of `count` lines from line `first`, counted from 0, with their line breaks.
pub fn byte_range(code: &str, first: usize, count: usize) -> Range<usize> {
    let length = |text: &str, lines: usize| -> usize {
        text.split_inclusive('\n').take(lines).map(str::len).sum()
    };
    let start = length(code, first);
    start..start + length(&code[start..], count)
}

pub fn utf16_length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

/// The smallest edit that turns `old` into `new`: the bytes that go, and the text that comes.
pub fn difference<'a>(old: &str, new: &'a str) -> (Range<usize>, &'a str) {
    let start = common_length(old.chars(), new.chars());
    let tail = common_length(old[start..].chars().rev(), new[start..].chars().rev());
    (start..old.len() - tail, &new[start..new.len() - tail])
}

fn common_length(first: impl Iterator<Item = char>, second: impl Iterator<Item = char>) -> usize {
    first.zip(second).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
