//! Questions, the mistakes behind wrong answers, and a learner's way through them.

mod generate;
mod marking;
mod mistake;
mod progress;
mod question;
mod session;

pub use generate::{Level, generate};
pub use marking::{Marked, Unreadable, mark};
pub use mistake::{Mistake, Shows, TRAPS, Trap};
pub use progress::{Progress, Saved};
pub use question::{Answer, Family, Question, QuestionKind, Scenario};
pub use session::{Attempt, MAX_LENGTH, Round, Session, SessionAction, Settings};
