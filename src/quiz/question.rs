//! What can be asked, and its right answer with the working.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::model::coverage::Workload;
use crate::model::launch::Unit;
use crate::model::working::{self, Working};
use crate::model::{
    Api, Extent, GlobalId, GroupId, IdKind, Launch, PerAxis, Thread, sizing, unflatten, xyz,
};

/// The names are stored in links and in saved progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum QuestionKind {
    GroupCount,
    ThreadsPerGroup,
    DispatchThreadId,
    GroupIndex,
    TotalThreads,
    LastGroupId,
    LastGroupThreadId,
    LastDispatchThreadId,
    FindThread,
    GroupId,
    GroupThreadId,
    PlaceFromIndex,
    DispatchForData,
    SpareThreads,
}

/// Questions of a family start from the same givens, so none gives away another's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Family {
    /// The launch, a group and a place in it.
    Forward,
    /// The launch and a global ID.
    Reverse,
    /// The group size and an index.
    Flat,
    /// The group size and a data size.
    Sizing,
}

impl QuestionKind {
    pub const CLASSIC: [Self; 4] =
        [Self::GroupCount, Self::ThreadsPerGroup, Self::DispatchThreadId, Self::GroupIndex];

    pub fn family(self) -> Family {
        match self {
            Self::GroupId | Self::GroupThreadId => Family::Reverse,
            Self::PlaceFromIndex => Family::Flat,
            Self::DispatchForData | Self::SpareThreads => Family::Sizing,
            _ => Family::Forward,
        }
    }

    /// The ID that the answer is, where it is one.
    pub fn id(self) -> Option<IdKind> {
        match self {
            Self::LastGroupId | Self::GroupId => Some(IdKind::Group),
            Self::LastGroupThreadId | Self::GroupThreadId | Self::PlaceFromIndex => {
                Some(IdKind::Local)
            }
            Self::DispatchThreadId | Self::LastDispatchThreadId | Self::FindThread => {
                Some(IdKind::Global)
            }
            Self::GroupIndex => Some(IdKind::Index),
            _ => None,
        }
    }

    /// Whether the question starts from a group and a place in it.
    pub fn gives_place(self) -> bool {
        matches!(self, Self::DispatchThreadId | Self::GroupIndex | Self::FindThread)
    }

    pub fn is_range(self) -> bool {
        matches!(self, Self::LastGroupId | Self::LastGroupThreadId | Self::LastDispatchThreadId)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub launch: Launch,
    pub thread: Thread,
    pub data: Extent,
}

impl Scenario {
    /// With the launch as `api` would state it.
    pub fn for_api(self, api: Api) -> Self {
        let launch = api.adopt(self.launch);
        Self { launch, thread: launch.thread(self.thread.global).unwrap_or(self.thread), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Count(u128),
    Axes(PerAxis),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub kind: QuestionKind,
    pub scenario: Scenario,
}

impl Question {
    /// The launch that the question is about, which depends on nothing but its givens.
    pub fn launch(&self) -> Launch {
        let size = self.scenario.launch.size();
        match self.kind.family() {
            Family::Forward | Family::Reverse => self.scenario.launch,
            Family::Flat => Launch::of_groups(size, PerAxis::ONE),
            Family::Sizing => {
                Launch::of_groups(size, sizing::groups_for(self.scenario.data, size).0)
            }
        }
    }

    /// The thread that the question is about, in that launch.
    pub fn thread(&self) -> Thread {
        let thread = self.scenario.thread;
        if self.kind.family() != Family::Flat {
            return thread;
        }
        let place = unflatten(thread.index, self.scenario.launch.size().axes());
        self.launch().thread(GlobalId(place)).unwrap_or(thread)
    }

    pub fn rank(&self) -> usize {
        self.launch().rank()
    }

    /// How many axes to write out: a 1D question has plain numbers.
    pub fn axes(&self) -> usize {
        if self.rank() == 1 { 1 } else { 3 }
    }

    /// How many things the asked ID counts, per axis.
    pub fn range(&self) -> PerAxis {
        match self.kind.id() {
            Some(IdKind::Group) => self.launch().groups().0,
            Some(IdKind::Local) => self.launch().size_of(GroupId(PerAxis::ZERO)),
            _ => self.launch().extent().0,
        }
    }

    pub fn answer(&self) -> Answer {
        let launch = self.launch();
        let thread = self.thread();
        match self.kind {
            QuestionKind::GroupCount => Answer::Count(launch.groups().total()),
            QuestionKind::ThreadsPerGroup => Answer::Count(launch.size().total().into()),
            QuestionKind::TotalThreads => Answer::Count(launch.extent().total()),
            QuestionKind::GroupIndex => Answer::Count(thread.index.into()),
            QuestionKind::SpareThreads => {
                Answer::Count(Workload::plain(self.scenario.data).coverage(&launch).spare)
            }
            QuestionKind::DispatchThreadId | QuestionKind::FindThread => {
                Answer::Axes(thread.global.0)
            }
            QuestionKind::GroupId => Answer::Axes(thread.group.0),
            QuestionKind::GroupThreadId | QuestionKind::PlaceFromIndex => {
                Answer::Axes(thread.local.0)
            }
            QuestionKind::DispatchForData => Answer::Axes(launch.groups().0),
            QuestionKind::LastGroupId
            | QuestionKind::LastGroupThreadId
            | QuestionKind::LastDispatchThreadId => {
                Answer::Axes(self.range().map(|count| count - 1))
            }
        }
    }

    pub fn working(&self) -> Working {
        let launch = self.launch();
        let thread = self.thread();
        let data = self.scenario.data;
        let axes = self.axes();
        let id = self.kind.id().unwrap_or(IdKind::Global);
        let conclusion = || working::answer(Some(id), &thread.id(id)[..axes]);
        let last = || working::last_id(id, &self.range().leading(axes));
        let rounded_up = || working::round_up(data, launch.size(), self.rank());
        match self.kind {
            QuestionKind::GroupCount if launch.unit() == Unit::Threads => {
                working::round_up(launch.extent(), launch.size(), self.rank())
                    .then(working::total(launch.groups().0))
            }
            QuestionKind::GroupCount => working::total(launch.groups().0),
            QuestionKind::ThreadsPerGroup => working::total(launch.size().axes()),
            QuestionKind::TotalThreads => working::total_threads(&launch),
            QuestionKind::DispatchThreadId | QuestionKind::FindThread => {
                working::global_id(&launch, &thread, axes)
            }
            QuestionKind::GroupIndex => working::index(&launch, &thread),
            QuestionKind::LastGroupId | QuestionKind::LastGroupThreadId => last(),
            QuestionKind::LastDispatchThreadId => working::extent(&launch, axes).then(last()),
            QuestionKind::GroupId | QuestionKind::GroupThreadId => {
                working::split(&launch, &thread, self.rank()).then(conclusion())
            }
            QuestionKind::PlaceFromIndex => working::place(&launch, &thread).then(conclusion()),
            QuestionKind::DispatchForData => {
                rounded_up().then(working::answer(None, &launch.groups().leading(axes)))
            }
            QuestionKind::SpareThreads => rounded_up().then(working::spare(&launch, data, axes)),
        }
    }

    /// The first line of the working, where that sets the sum up without settling it.
    pub fn opening_step(&self) -> Option<Working> {
        self.kind.gives_place().then(|| Working { lines: self.working().lines[..1].to_vec() })
    }

    /// The idea, the formula and, for some kinds, the opening step.
    pub fn hints(&self) -> usize {
        2 + usize::from(self.opening_step().is_some())
    }

    /// The thread that an answer points at, where it points at one.
    pub fn thread_of(&self, answer: Answer) -> Option<Thread> {
        let launch = self.launch();
        let value = match answer {
            Answer::Axes(axes) => axes,
            Answer::Count(count) => xyz(u64::try_from(count).ok()?, 0, 0),
        };
        let from = if self.kind.is_range() {
            launch.thread(GlobalId(PerAxis::ZERO))?
        } else {
            self.thread()
        };
        launch.move_thread(&from, self.kind.id()?, value).ok()
    }
}
