//! What the parser has to know about a language.

use super::infix::Infix;

/// What a word before a declaration means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Const,
    Static,
    /// One copy for each group.
    Shared,
    /// The host sets it, and the kernel only reads it.
    Uniform,
    /// It lies in a buffer.
    Buffer,
    /// A constant that the host may replace.
    Override,
    Coherent,
    Out,
    InOut,
    /// The function is a kernel.
    Entry,
    Ignored,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Qualifiers(u16);

impl Qualifiers {
    pub fn has(self, qualifier: Qualifier) -> bool {
        self.0 & (1 << qualifier as u16) != 0
    }

    pub fn with(self, qualifier: Qualifier) -> Self {
        Self(self.0 | (1 << qualifier as u16))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy)]
pub struct Grammar {
    /// Otherwise the language is of the C family.
    pub is_wgsl: bool,
    /// Each meaning with its words, between spaces.
    pub qualifiers: &'static [(Qualifier, &'static str)],
    pub is_type: fn(&str) -> bool,
    /// A word that only a kernel's declaration has.
    pub entry_word: &'static str,
    /// Whether `(float4)(a, b, c, d)` builds a vector.
    pub has_vector_literals: bool,
    /// An operator's, from that which it has in C.
    pub precedence: fn(Infix, u8) -> u8,
}

const C_QUALIFIERS: &[(Qualifier, &str)] = &[
    (Qualifier::Const, "const constexpr"),
    (Qualifier::Static, "static"),
    (Qualifier::Ignored, "inline extern volatile register restrict __restrict __restrict__"),
    (Qualifier::Ignored, "typename explicit friend mutable"),
];

impl Grammar {
    /// For `#if` and for typed fields, which have expressions and no types.
    pub const PLAIN: Self = Self {
        is_wgsl: false,
        qualifiers: &[],
        is_type: |_| false,
        entry_word: "",
        has_vector_literals: false,
        precedence: |_, in_c| in_c,
    };

    pub fn qualifier(&self, word: &str) -> Option<Qualifier> {
        let mut rows = self.qualifiers.iter().chain(C_QUALIFIERS);
        let row = rows.find(|(_, words)| words.split(' ').any(|listed| listed == word))?;
        Some(row.0)
    }
}

/// The words that start a statement or a declaration, and so can name nothing.
pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: &[&str] = &[
        "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue",
        "return", "struct", "typedef", "template", "goto",
    ];
    KEYWORDS.contains(&word)
}
