//! Finds the kernels and the launches in pasted code.
//!
//! Kernels and their group sizes come from the front end. Host code is in too many languages to
//! parse whole, so it is searched for a table of calls, whose arguments are then read. A name counts
//! only where its value is certain, and is otherwise a question.

mod calls;
mod choice;
mod evaluate;
mod found;
mod kernels;
mod language;
mod launches;
mod mention;
mod names;
mod reader;
mod rounding;
mod settings;
mod survey;
mod text;

pub use evaluate::{Term, axis_named, evaluate};
pub use found::*;
pub use language::{HostLanguage, is_vector_type, scalar_type};
pub use rounding::division;

use text::HostText;

use crate::limits::Limit;
use crate::sources::Sources;

pub fn find(code: &str, answers: &Answers) -> Result<Found, Refusal> {
    if code.len() as u64 > Limit::CodeSize.most() {
        return Err(Refusal::Limit(Limit::CodeSize));
    }
    let code = language::without_script_comments(code);
    let sources = Sources::new(&code);
    let hosts = HostText::of_each_file(&sources);
    let mut found =
        Found { kernels: kernels::find(&sources, &hosts, answers)?, launches: Vec::new() };
    for host in &hosts {
        found.launches.extend(launches::find(host, answers));
        if found.kernels.len() + found.launches.len() > MOST_FOUND {
            return Err(Refusal::TooMany);
        }
    }
    Ok(found)
}
