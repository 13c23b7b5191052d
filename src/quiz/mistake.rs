//! Each known mistake as a function, so that a wrong answer can be traced to its likely cause.

use strum::IntoStaticStr;

use super::{Answer, Question, QuestionKind};
use crate::model::sizing::SizingMistake;
use crate::model::{Axis, PerAxis, unflatten, xyz};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    CountForSize,
    NoMultiplication,
    NoLocalId,
    LocalForGlobal,
    SwappedAxes,
    OtherAxisSize,
    StridesFromDispatch,
    FlattenedGlobal,
    NumberedGroup,
    DroppedZ,
    CountedFromOne,
    AddedAxes,
    GaveGroups,
    GaveThreadsPerGroup,
    GaveTotalThreads,
    RangeOfOtherId,
    SwappedQuotient,
    DividedByCount,
    RoundedDown,
    AlwaysPlusOne,
    ThreadsAsGroups,
}

/// What a scenario needs before a mistake can change the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shows {
    /// At least this many dimensions.
    From(usize),
    /// A data size that leaves a remainder on some axis.
    WithRemainder,
    /// A data size that divides evenly on some axis.
    WithoutRemainder,
}

/// A mistake, the kinds of question on which it can be made, and when it shows.
#[derive(Clone, Copy, Debug)]
pub struct Trap {
    pub mistake: Mistake,
    pub kinds: &'static [QuestionKind],
    pub shows: Shows,
}

const GLOBAL: &[QuestionKind] = &[QuestionKind::DispatchThreadId, QuestionKind::FindThread];
const INDEX: &[QuestionKind] = &[QuestionKind::GroupIndex];
const COUNTS: &[QuestionKind] =
    &[QuestionKind::GroupCount, QuestionKind::ThreadsPerGroup, QuestionKind::TotalThreads];
const RANGES: &[QuestionKind] = &[
    QuestionKind::LastGroupId,
    QuestionKind::LastGroupThreadId,
    QuestionKind::LastDispatchThreadId,
];
const SPLIT: &[QuestionKind] = &[QuestionKind::GroupId, QuestionKind::GroupThreadId];
const PLACE: &[QuestionKind] = &[QuestionKind::PlaceFromIndex];
const DISPATCH: &[QuestionKind] = &[QuestionKind::DispatchForData];

const fn trap(mistake: Mistake, kinds: &'static [QuestionKind], rank: usize) -> Trap {
    Trap { mistake, kinds, shows: Shows::From(rank) }
}

pub const TRAPS: &[Trap] = &[
    trap(Mistake::CountForSize, GLOBAL, 1),
    trap(Mistake::NoMultiplication, GLOBAL, 1),
    trap(Mistake::NoLocalId, GLOBAL, 1),
    trap(Mistake::LocalForGlobal, GLOBAL, 1),
    trap(Mistake::CountedFromOne, GLOBAL, 1),
    trap(Mistake::SwappedAxes, GLOBAL, 2),
    trap(Mistake::OtherAxisSize, GLOBAL, 2),
    trap(Mistake::DroppedZ, GLOBAL, 3),
    trap(Mistake::FlattenedGlobal, INDEX, 1),
    trap(Mistake::NumberedGroup, INDEX, 1),
    trap(Mistake::CountedFromOne, INDEX, 1),
    trap(Mistake::SwappedAxes, INDEX, 2),
    trap(Mistake::OtherAxisSize, INDEX, 2),
    trap(Mistake::StridesFromDispatch, INDEX, 2),
    trap(Mistake::AddedAxes, INDEX, 2),
    trap(Mistake::DroppedZ, INDEX, 3),
    trap(Mistake::GaveGroups, &[QuestionKind::ThreadsPerGroup, QuestionKind::TotalThreads], 1),
    trap(Mistake::GaveThreadsPerGroup, &[QuestionKind::GroupCount, QuestionKind::TotalThreads], 1),
    trap(Mistake::GaveTotalThreads, &[QuestionKind::GroupCount, QuestionKind::ThreadsPerGroup], 1),
    trap(Mistake::AddedAxes, COUNTS, 2),
    trap(Mistake::DroppedZ, COUNTS, 3),
    trap(Mistake::CountedFromOne, RANGES, 1),
    trap(Mistake::RangeOfOtherId, RANGES, 1),
    trap(Mistake::SwappedAxes, RANGES, 2),
    trap(Mistake::DroppedZ, RANGES, 3),
    trap(Mistake::SwappedQuotient, SPLIT, 1),
    trap(Mistake::DividedByCount, SPLIT, 1),
    trap(Mistake::CountedFromOne, SPLIT, 1),
    trap(Mistake::SwappedAxes, SPLIT, 2),
    trap(Mistake::OtherAxisSize, SPLIT, 2),
    trap(Mistake::DroppedZ, SPLIT, 3),
    trap(Mistake::CountedFromOne, PLACE, 1),
    trap(Mistake::SwappedQuotient, PLACE, 2),
    trap(Mistake::OtherAxisSize, PLACE, 2),
    trap(Mistake::DroppedZ, PLACE, 3),
    Trap { mistake: Mistake::RoundedDown, kinds: DISPATCH, shows: Shows::WithRemainder },
    Trap { mistake: Mistake::AlwaysPlusOne, kinds: DISPATCH, shows: Shows::WithoutRemainder },
    trap(Mistake::ThreadsAsGroups, DISPATCH, 1),
    trap(Mistake::SwappedAxes, DISPATCH, 2),
    trap(Mistake::DroppedZ, DISPATCH, 3),
    Trap {
        mistake: Mistake::RoundedDown,
        kinds: &[QuestionKind::SpareThreads],
        shows: Shows::WithRemainder,
    },
    Trap {
        mistake: Mistake::AlwaysPlusOne,
        kinds: &[QuestionKind::SpareThreads],
        shows: Shows::WithoutRemainder,
    },
    trap(Mistake::GaveTotalThreads, &[QuestionKind::SpareThreads], 1),
];

impl Question {
    /// The mistakes that this question ought to be able to expose.
    pub fn traps(&self) -> impl Iterator<Item = Mistake> {
        let data = self.scenario.data.0;
        let size = self.launch().size().axes();
        let rank = self.rank();
        let has_axis = move |divides: bool| {
            Axis::first(rank).any(|axis| data[axis].is_multiple_of(size[axis]) == divides)
        };
        let shows = move |trap: &&Trap| match trap.shows {
            Shows::From(least) => rank >= least,
            Shows::WithRemainder => has_axis(false),
            Shows::WithoutRemainder => has_axis(true),
        };
        TRAPS
            .iter()
            .filter(|trap| trap.kinds.contains(&self.kind))
            .filter(shows)
            .map(|trap| trap.mistake)
    }
}

fn swapped(values: PerAxis) -> PerAxis {
    values.swapped(Axis::X, Axis::Y)
}

/// As `model::flatten`, but with room for a global ID and for strides from anywhere.
fn number(PerAxis { x, y, z }: PerAxis, sizes: PerAxis) -> Answer {
    Answer::Count(xyz(z, sizes.y, sizes.x).product() + xyz(y, sizes.x, 1).product() + u128::from(x))
}

impl Mistake {
    /// The answers that someone making this mistake would give. Some can be made in two ways.
    pub fn answers(self, question: &Question) -> Vec<Answer> {
        let launch = question.launch();
        let thread = question.thread();
        let kind = question.kind;
        let size = launch.size().axes();
        let groups = launch.groups().0;
        let extent = launch.extent().0;
        let group = thread.group.0;
        let local = thread.local.0;
        let global = thread.global.0;
        let data = question.scenario.data;
        let rank = question.rank();
        let factors = match kind {
            QuestionKind::GroupCount => groups,
            QuestionKind::ThreadsPerGroup => size,
            _ => extent,
        };
        let scaled_by = |sizes: PerAxis| {
            Answer::Axes(PerAxis::from_fn(|axis| {
                group[axis].saturating_mul(sizes[axis]).saturating_add(local[axis])
            }))
        };
        let split_by = |sizes: PerAxis| {
            Answer::Axes(PerAxis::from_fn(|axis| {
                if kind == QuestionKind::GroupId {
                    global[axis] / sizes[axis]
                } else {
                    global[axis] % sizes[axis]
                }
            }))
        };
        let sized = |mistake: SizingMistake| {
            let groups = mistake.groups(data, launch.size());
            let threads =
                PerAxis::from_fn(|axis| groups[axis].saturating_mul(size[axis])).product();
            // With too few threads, the difference is taken the other way round.
            if kind == QuestionKind::SpareThreads {
                Answer::Count(threads.abs_diff(data.total()))
            } else {
                Answer::Axes(groups)
            }
        };
        let sum =
            |values: &[u64]| Answer::Count(values.iter().map(|&value| u128::from(value)).sum());
        let answer = match (self, question.answer()) {
            (Self::CountForSize, _) => scaled_by(groups),
            (Self::NoMultiplication, _) => scaled_by(PerAxis::ONE),
            (Self::NoLocalId, _) => {
                Answer::Axes(PerAxis::from_fn(|axis| global[axis] - local[axis]))
            }
            (Self::LocalForGlobal, _) => Answer::Axes(local),
            (Self::SwappedAxes, Answer::Axes(right)) => Answer::Axes(swapped(right)),
            (Self::SwappedAxes, Answer::Count(_)) => {
                return vec![number(swapped(local), size), number(swapped(local), swapped(size))];
            }
            (Self::OtherAxisSize, _) => match kind {
                QuestionKind::GroupIndex => number(local, swapped(size)),
                QuestionKind::PlaceFromIndex => {
                    Answer::Axes(unflatten(thread.index, swapped(size)))
                }
                QuestionKind::GroupId | QuestionKind::GroupThreadId => split_by(swapped(size)),
                _ => scaled_by(swapped(size)),
            },
            (Self::StridesFromDispatch, _) => number(local, groups),
            (Self::FlattenedGlobal, _) => {
                return vec![number(global, extent), number(global, size)];
            }
            (Self::NumberedGroup, _) => number(group, groups),
            (Self::DroppedZ, Answer::Axes(right)) => {
                Answer::Axes(right.with(Axis::Z, u64::from(kind == QuestionKind::DispatchForData)))
            }
            (Self::DroppedZ, _) if kind == QuestionKind::GroupIndex => {
                number(local.with(Axis::Z, 0), size)
            }
            (Self::DroppedZ, _) => Answer::Count(xyz(factors.x, factors.y, 1).product()),
            (Self::CountedFromOne, Answer::Count(right)) => Answer::Count(right + 1),
            (Self::CountedFromOne, Answer::Axes(right)) => {
                let from_one = |axes: usize| {
                    Answer::Axes(PerAxis::from_fn(|axis| {
                        right[axis] + u64::from((axis as usize) < axes)
                    }))
                };
                return vec![from_one(rank), from_one(3)];
            }
            (Self::AddedAxes, _) if kind == QuestionKind::GroupIndex => sum(&local.to_array()),
            (Self::AddedAxes, _) => {
                return vec![sum(&factors.to_array()), sum(&factors.leading(rank))];
            }
            (Self::GaveGroups, _) => Answer::Count(groups.product()),
            (Self::GaveThreadsPerGroup, _) => Answer::Count(size.product()),
            (Self::GaveTotalThreads, _) => Answer::Count(extent.product()),
            (Self::RangeOfOtherId, _) => {
                let ranges = [
                    (QuestionKind::LastGroupId, groups),
                    (QuestionKind::LastGroupThreadId, size),
                    (QuestionKind::LastDispatchThreadId, extent),
                ];
                let others = ranges.into_iter().filter(|(other, _)| *other != kind);
                return others
                    .map(|(_, counts)| Answer::Axes(counts.map(|count| count - 1)))
                    .collect();
            }
            (Self::SwappedQuotient, _) => Answer::Axes(match kind {
                QuestionKind::GroupId => local,
                QuestionKind::GroupThreadId => group,
                _ => swapped(local),
            }),
            (Self::DividedByCount, _) => split_by(groups),
            (Self::RoundedDown, _) => sized(SizingMistake::RoundedDown),
            (Self::AlwaysPlusOne, _) => sized(SizingMistake::AlwaysPlusOne),
            (Self::ThreadsAsGroups, _) => sized(SizingMistake::ThreadsAsGroups),
        };
        vec![answer]
    }
}
