//! A launch on show: its selection, its labels and its camera.

use crate::figure::Camera;
use crate::figure::overview::Rotation;
use crate::model::launch::Unit;
use crate::model::{Api, GlobalId, IdKind, Launch, Thread};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// The view's own choice: the whole launch, or in Check the trouble.
    Automatic,
    Whole,
    Chosen(Camera),
}

impl Framing {
    pub fn of(camera: Option<Camera>) -> Self {
        camera.map_or(Self::Whole, Self::Chosen)
    }

    pub fn camera(self, automatic: Option<Camera>) -> Option<Camera> {
        match self {
            Self::Automatic => automatic,
            Self::Whole => None,
            Self::Chosen(camera) => Some(camera),
        }
    }
}

/// Holds what the user stated. What an API makes of it is worked out when it is read, so that
/// going to a smaller launch or another API and back changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    pub stated_launch: Launch,
    /// May lie outside the launch.
    pub stated_thread: GlobalId,
    pub labels: Option<IdKind>,
    pub framing: Framing,
    /// The call that was picked since the launch was stated, on an API that has two.
    pub call: Option<Unit>,
    pub rotation: Rotation,
    /// The ID that the selection was last typed as, so that the way back from it can be shown.
    pub typed: Option<IdKind>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageAction {
    Launch(Launch),
    /// Picks one of an API's two calls.
    Call(Unit),
    Select(GlobalId),
    Type(IdKind, GlobalId),
    Label(Option<IdKind>),
    Frame(Option<Camera>),
    Rotate(Rotation),
}

impl Stage {
    pub const HOME: Self = Self::new(Launch::HOME, Launch::HOME_THREAD);

    pub const fn new(launch: Launch, thread: GlobalId) -> Self {
        Self {
            stated_launch: launch,
            stated_thread: thread,
            labels: Some(IdKind::Local),
            framing: Framing::Automatic,
            call: None,
            rotation: Rotation::INITIAL,
            typed: None,
        }
    }

    pub fn launch(&self, api: Api) -> Launch {
        let has_both_calls = api.call(Unit::Groups).is_some() && api.call(Unit::Threads).is_some();
        if has_both_calls { self.launch_as_called() } else { api.adopt(self.stated_launch) }
    }

    pub fn launch_as_called(&self) -> Launch {
        self.stated_launch.counting(self.call.unwrap_or(self.stated_launch.unit()))
    }

    /// The nearest thread to the stated one, unless the launch is empty.
    pub fn selected(&self, api: Api) -> Option<Thread> {
        self.launch(api).nearest_thread(self.stated_thread)
    }

    pub fn apply(&mut self, action: StageAction) {
        match action {
            StageAction::Launch(launch) => {
                if !launch.has_same_threads(&self.stated_launch) {
                    self.framing = Framing::Automatic;
                }
                self.stated_launch = launch;
                self.call = None;
            }
            StageAction::Call(unit) => self.call = Some(unit),
            StageAction::Select(thread) => {
                self.stated_thread = thread;
                self.typed = None;
            }
            StageAction::Type(kind, thread) => {
                self.stated_thread = thread;
                self.typed = matches!(kind, IdKind::Global | IdKind::Index).then_some(kind);
            }
            StageAction::Label(labels) => self.labels = labels,
            StageAction::Frame(camera) => self.framing = Framing::of(camera),
            StageAction::Rotate(rotation) => self.rotation = rotation,
        }
    }
}
