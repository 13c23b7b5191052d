//! A place in the text.

/// Bytes of the user's text. Whatever a macro produces has the span of the macro's use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    /// That of `start`, from 1.
    pub line: u32,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}
