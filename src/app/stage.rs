//! A launch on show: its selection, its labels and its camera.

use crate::figure::Camera;
use crate::model::{GlobalId, IdKind, Launch, Thread};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// The view's own choice: the whole launch, or in Check the trouble.
    Automatic,
    Whole,
    Chosen(Camera),
}

impl Framing {
    pub fn camera(self, automatic: Option<Camera>) -> Option<Camera> {
        match self {
            Self::Automatic => automatic,
            Self::Whole => None,
            Self::Chosen(camera) => Some(camera),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    pub launch: Launch,
    /// Kept while the launch is empty, so that typing a 0 on the way loses nothing.
    pub thread: GlobalId,
    pub labels: Option<IdKind>,
    pub framing: Framing,
    /// The ID that the selection was last typed as, so that the way back from it can be shown.
    pub typed: Option<IdKind>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageAction {
    Launch(Launch),
    Select(GlobalId),
    Type(IdKind, GlobalId),
    Label(Option<IdKind>),
    Frame(Option<Camera>),
}

impl Stage {
    pub const HOME: Self = Self::new(Launch::HOME, Launch::HOME_THREAD);

    pub const fn new(launch: Launch, thread: GlobalId) -> Self {
        Self {
            launch,
            thread,
            labels: Some(IdKind::Local),
            framing: Framing::Automatic,
            typed: None,
        }
    }

    pub fn selected(&self) -> Option<Thread> {
        self.launch.thread(self.thread)
    }

    pub fn apply(&mut self, action: StageAction) {
        match action {
            StageAction::Launch(launch) => {
                if (launch.size(), launch.extent()) != (self.launch.size(), self.launch.extent()) {
                    self.framing = Framing::Automatic;
                }
                self.launch = launch;
            }
            StageAction::Select(thread) => (self.thread, self.typed) = (thread, None),
            StageAction::Type(kind, thread) => (self.thread, self.typed) = (thread, Some(kind)),
            StageAction::Label(labels) => self.labels = labels,
            StageAction::Frame(camera) => {
                self.framing = camera.map_or(Framing::Whole, Framing::Chosen)
            }
        }
        self.thread =
            self.launch.nearest_thread(self.thread).map_or(self.thread, |nearest| nearest.global);
    }
}
