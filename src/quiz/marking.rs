//! Reads a typed answer and marks it.

use super::{Answer, Mistake, Question, QuestionKind};
use crate::model::{Axis, PerAxis};
use crate::syntax::typed::{self, TypedError};

/// An answer that could not be marked. It costs the learner nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unreadable(pub TypedError);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marked {
    pub given: Answer,
    pub is_right: bool,
    /// Every mistake that leads to this answer. With more than one, none is certain.
    pub causes: Vec<Mistake>,
    pub axes_off: Vec<Axis>,
}

pub fn mark(question: &Question, text: &str) -> Result<Marked, Unreadable> {
    let right = question.answer();
    let given = read(question, text).map_err(Unreadable)?;
    let is_right = given == right;
    let causes = question
        .traps()
        .filter(|mistake| !is_right && mistake.answers(question).contains(&given))
        .collect();
    let axes_off = match (right, given) {
        (Answer::Axes(right), Answer::Axes(given)) => {
            Axis::ALL.into_iter().filter(|&axis| right[axis] != given[axis]).collect()
        }
        _ => Vec::new(),
    };
    Ok(Marked { given, is_right, causes, axes_off })
}

fn read(question: &Question, text: &str) -> Result<Answer, TypedError> {
    if let Answer::Count(_) = question.answer() {
        return typed::count(text).map(Answer::Count);
    }
    let values = typed::id(text, question.rank())?;
    if values.len() < question.rank().min(2) {
        return Err(TypedError::Unfinished);
    }
    let unused = u64::from(question.kind == QuestionKind::DispatchForData);
    Ok(Answer::Axes(PerAxis::padded(&values, unused)))
}
