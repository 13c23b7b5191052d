//! Finds group sizes and launches in pasted code. It is a finder, not a compiler, and it never
//! guesses: what the text does not settle becomes a question, or is reported with its line.

mod bindings;
mod finding;
mod preprocess;
mod reader;
mod resolve;
mod shapes;

pub use finding::{Axes, Finding, Grid, Need, Pairing, Trouble, Warning, pair};

use crate::model::Yielder;
use crate::syntax::token::{self, Options, Token, tidy};

pub const MAX_BYTES: usize = 1_000_000;
pub const MAX_FINDINGS: usize = 200;
pub const MAX_MACRO_DEPTH: usize = 32;
pub const MAX_BRANCH_DEPTH: usize = 64;
/// Tokens read in all, counting macro bodies and each variant of a Unity kernel.
pub const MAX_TOKENS: usize = 1_500_000;
const TOKENS_PER_STEP: usize = 1 << 13;

/// Why a text was not read at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooLarge,
    MacrosTooDeep,
    BranchesTooDeep,
    TooMuchExpansion,
    TooManyFindings,
}

/// What the user has filled in: a name, and the text typed for it.
pub type Answers = Vec<(String, String)>;

pub async fn find(
    text: &str,
    answers: &Answers,
    yielder: &dyn Yielder,
) -> Result<Vec<Finding>, Refusal> {
    if text.len() > MAX_BYTES {
        return Err(Refusal::TooLarge);
    }
    let text = tidy(text);
    yielder.checkpoint(0, 1).await;
    // C would end a nested comment early, so only the languages that nest them get that reading.
    let nests = ["@workgroup_size", "dispatch_workgroups", "threadsPerThreadgroup: "]
        .iter()
        .any(|mark| text.contains(mark));
    let is_balanced = || text.matches("/*").count() == text.matches("*/").count();
    let mut source: Vec<Token> = Vec::new();
    for token in token::tokens(&text, Options { nested_comments: nests && is_balanced() }) {
        source.push(token);
        if source.len().is_multiple_of(TOKENS_PER_STEP) {
            yielder.checkpoint(0, 1).await;
        }
    }

    let mut budget = MAX_TOKENS;
    let mut findings: Vec<Finding> = Vec::new();
    let variants = preprocess::variants(&source)?;
    for variant in &variants {
        let code =
            preprocess::run(&text, &source, variant, &variants, answers, &mut budget, yielder)
                .await?;
        for finding in reader::read(&text, &code, answers, yielder).await? {
            let is_of = |variant: &preprocess::Variant| {
                finding.kernel.as_deref().is_some_and(|kernel| variant.kernels.contains(&kernel))
            };
            let is_unclaimed = !variants.iter().any(is_of) && std::ptr::eq(variant, &variants[0]);
            if is_of(variant) || is_unclaimed {
                findings.push(finding);
            }
        }
        if findings.len() > MAX_FINDINGS {
            return Err(Refusal::TooManyFindings);
        }
    }
    Ok(findings)
}
