//! The steps of the lesson, and the one thing to try in each.

mod ticks;
mod work;

use strum::VariantArray;
pub use ticks::Ticks;
pub use work::{CourseWork, saved_name};

use crate::model::limits::blocking_problems;
use crate::model::{Api, Extent, GlobalId, IdKind, Launch, PerAxis, sizing, xyz};
use crate::quiz::QuestionKind;

/// Links name a step by its number, from 1, so the order is fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum LessonStep {
    #[default]
    Launch,
    GroupId,
    LocalId,
    GlobalId,
    Index,
    Depth,
    Rounding,
    Quiz,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Make the launch this many threads.
    Launch(Extent),
    /// Select a thread with this ID. An index is the first number.
    Select(IdKind, PerAxis),
    /// Select this place in this group.
    SelectInGroup { group: PerAxis, local: PerAxis },
    /// Cover this data with as few whole groups of the step's size as it takes.
    Cover(Extent),
    /// Get every question right.
    FinishQuiz,
}

pub struct Setup {
    pub launch: Launch,
    pub thread: GlobalId,
    /// Never the ID that the goal asks for, or it could be read off the cells.
    pub labels: Option<IdKind>,
    /// The IDs that the step shows for the selected thread.
    pub ids: &'static [IdKind],
    pub goal: Goal,
}

impl LessonStep {
    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// What links and saved ticks call it.
    pub fn name(self) -> String {
        self.number().to_string()
    }

    pub fn numbered(number: usize) -> Option<Self> {
        Self::VARIANTS.get(number.checked_sub(1)?).copied()
    }

    /// Where to go back to after missing a kind of question.
    pub fn teaching(kind: QuestionKind) -> Self {
        match kind {
            QuestionKind::GroupCount
            | QuestionKind::ThreadsPerGroup
            | QuestionKind::TotalThreads => Self::Launch,
            QuestionKind::LastGroupId => Self::GroupId,
            QuestionKind::LastGroupThreadId => Self::LocalId,
            QuestionKind::DispatchThreadId
            | QuestionKind::LastDispatchThreadId
            | QuestionKind::FindThread
            | QuestionKind::GroupId
            | QuestionKind::GroupThreadId => Self::GlobalId,
            QuestionKind::GroupIndex | QuestionKind::PlaceFromIndex => Self::Index,
            QuestionKind::DispatchForData | QuestionKind::SpareThreads => Self::Rounding,
        }
    }

    pub fn setup(self) -> Setup {
        use IdKind::{Global, Group, Index, Local};
        let setup = |size: [u64; 3],
                     groups: [u64; 3],
                     thread: [u64; 3],
                     labels: Option<IdKind>,
                     ids: &'static [IdKind],
                     goal: Goal| Setup {
            launch: Launch::literal(size, groups),
            thread: GlobalId(thread.into()),
            labels,
            ids,
            goal,
        };
        match self {
            Self::Launch => setup(
                [16, 16, 1],
                [64, 64, 1],
                [300, 200, 0],
                Some(Global),
                &[],
                Goal::Launch(Extent(xyz(2048, 1024, 1))),
            ),
            Self::GroupId => setup(
                [3, 2, 1],
                [4, 4, 1],
                [4, 2, 0],
                Some(Group),
                &[Group],
                Goal::Select(Group, xyz(3, 1, 0)),
            ),
            Self::LocalId => setup(
                [8, 8, 1],
                [2, 1, 1],
                [2, 1, 0],
                Some(Local),
                &[Group, Local],
                Goal::SelectInGroup { group: xyz(1, 0, 0), local: xyz(7, 7, 0) },
            ),
            Self::GlobalId => setup(
                [8, 8, 1],
                [4, 2, 1],
                [19, 10, 0],
                None,
                &[Group, Local, Global],
                Goal::SelectInGroup { group: xyz(3, 1, 0), local: xyz(2, 5, 0) },
            ),
            Self::Index => setup(
                [8, 4, 1],
                [2, 2, 1],
                [11, 2, 0],
                Some(Local),
                &[Local, Index],
                Goal::Select(Index, xyz(21, 0, 0)),
            ),
            Self::Depth => setup(
                [4, 3, 2],
                [3, 2, 2],
                [5, 4, 0],
                Some(Local),
                &[Group, Local, Global, Index],
                Goal::SelectInGroup { group: xyz(1, 1, 1), local: xyz(1, 1, 1) },
            ),
            Self::Rounding => setup(
                [8, 8, 1],
                [2, 1, 1],
                [0, 0, 0],
                None,
                &[],
                Goal::Cover(Extent(xyz(20, 10, 1))),
            ),
            Self::Quiz => Setup {
                launch: Launch::HOME,
                thread: Launch::HOME_THREAD,
                labels: None,
                ids: &[],
                goal: Goal::FinishQuiz,
            },
        }
    }
}

impl Goal {
    pub fn needs_edit(self) -> bool {
        matches!(self, Self::Launch(_) | Self::Cover(_))
    }

    /// Finishing the quiz is not a matter of the figure, so it is never met here. Nor is any goal
    /// on a launch that would not run, or by a thread that was only clamped into place.
    pub fn is_met(self, api: Api, launch: &Launch, selected: GlobalId) -> bool {
        if !blocking_problems(api, launch).is_empty() {
            return false;
        }
        let thread = launch.thread(selected);
        match self {
            Self::Launch(extent) => launch.extent() == extent,
            Self::Select(kind, value) => {
                thread.is_some_and(|thread| value.to_array().starts_with(&thread.id(kind)))
            }
            Self::SelectInGroup { group, local } => {
                thread.is_some_and(|thread| thread.group.0 == group && thread.local.0 == local)
            }
            Self::Cover(data) => {
                let size = LessonStep::Rounding.setup().launch.size();
                let needed = sizing::groups_for(data, size);
                launch.size() == size && launch.groups() == needed && !launch.has_partial_groups()
            }
            Self::FinishQuiz => false,
        }
    }
}
