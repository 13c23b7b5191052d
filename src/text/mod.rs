//! Every sentence, English beside Korean.
//!
//! A [`Message`] is a pair of templates and the parameters that go into them. A template may hold:
//!
//! | Markup | Gives |
//! |---|---|
//! | `{0}` | a parameter |
//! | `{0\|row\|rows}` | one of two words or nouns, by whether the parameter is 1 |
//! | `{group}` `{groups}` `{Group}` `{launch}` | the API's own nouns |
//! | `{wave}` `{Wave}` | its word for a wave, which counts as a name |
//! | `{GroupId}` `{LocalId}` `{GlobalId}` `{Index}` | the API's names for the four IDs |
//! | `{size}` | its name for the group size |
//! | `` `code` `` and `**bold**` | what they do in Markdown |
//!
//! Parameters are never parsed as markup. In Korean no particle may follow a parameter or a name,
//! since its form would depend on them. The nouns are safe: every word for a group ends in a
//! consonant, and every word for a launch in a vowel.

/// `say!("English", "Korean", parameters…)`
macro_rules! say {
    ($english:literal, $korean:literal $(, $param:expr)* $(,)?) => {
        $crate::text::Message::new(&[$english, $korean])$(.with($crate::text::Param::from($param)))*
    };
}

pub mod check;
pub mod course;
pub mod explore;
pub mod files;
pub mod formula;
pub mod gpu;
pub mod launch;
pub mod lesson;
mod message;
pub mod mistakes;
pub mod paste;
pub mod quiz;
pub mod run;
pub mod share;
pub mod shell;
pub mod verdict;

pub use message::{Locale, Message, Param, Style, StyledText};
