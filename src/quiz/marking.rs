//! Reads a typed answer and marks it.

use super::{Answer, Mistake, Question, QuestionKind};
use crate::model::Axis;
use crate::typed::{Readings, TypedError, to_axes};

/// An answer that could not be marked. It costs the learner nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Text that is right in any of its readings is right.
fn read(question: &Question, text: &str) -> Result<Answer, TypedError> {
    let readings = Readings::of(text)?;
    let rank = question.rank();
    let unused = u64::from(question.kind == QuestionKind::DispatchForData);
    let right = question.answer();
    let is_right = readings.any(|numbers| match right {
        Answer::Count(count) => numbers == [count],
        Answer::Axes(axes) => to_axes(numbers, rank, unused) == Some(axes),
    });
    match right {
        _ if is_right => Ok(right),
        Answer::Count(_) => readings.count().map(Answer::Count),
        Answer::Axes(_) => readings.axes(rank, unused).map(Answer::Axes),
    }
}
