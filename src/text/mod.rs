//! Every sentence, English beside Korean.
//!
//! A [`Message`] is a pair of templates and the facts that go into them. A template may hold:
//!
//! | Markup | Gives |
//! |---|---|
//! | `{0}` | a fact |
//! | `{0\|row\|rows}` | one of two words or nouns, by whether the fact is 1 |
//! | `{group}` `{groups}` `{Group}` `{launch}` | the API's own nouns |
//! | `{GroupId}` `{LocalId}` `{GlobalId}` `{Index}` | the API's names for the four IDs |
//! | `{size}` | its name for the group size |
//! | `` `code` `` and `**bold**` | what they do in Markdown |
//!
//! Facts are never parsed as markup. In Korean no particle may follow a fact or a name, since its
//! form would depend on them. The nouns are safe: every word for a group ends in a consonant, and
//! every word for a launch in a vowel.

/// `say!("English", "Korean", facts…)`
macro_rules! say {
    ($english:literal, $korean:literal $(, $fact:expr)* $(,)?) => {
        $crate::text::Message::new(&[$english, $korean])$(.with($crate::text::Fact::from($fact)))*
    };
}

pub mod check;
pub mod explore;
pub mod formula;
pub mod gpu;
pub mod launch;
pub mod lesson;
mod message;
pub mod mistakes;
pub mod paste;
pub mod quiz;
pub mod share;
pub mod shell;

pub use message::{Fact, Message, Span, Style, Voice};
