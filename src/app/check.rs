//! What Check holds a launch against.

use strum::VariantArray;

use super::{Framing, Stage, StageAction};
use crate::check::code::Target;
use crate::check::{FOLDED_GUARD, FOLDED_INDEX};
use crate::model::coverage::Workload;
use crate::model::limits::LaunchFix;
use crate::model::{Api, Extent, GlobalId, Launch, PerAxis, xyz};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckState {
    /// Until it is given, the data is taken to be the size of the launch.
    pub data: Option<Extent>,
    pub per_thread: PerAxis,
    pub grid_stride: bool,
    pub index: String,
    pub guard: String,
    pub target: Option<Target>,
    /// The cell picked on the figure, unless that is showing threads.
    pub picked: Option<PerAxis>,
    /// With a formula, the figure shows the threads in place of the data.
    pub shows_threads: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CheckAction {
    Data(Extent),
    PerThread(PerAxis),
    GridStride(bool),
    Index(String),
    Guard(String),
    Target(Target),
    Pick(PerAxis),
    ShowThreads(bool),
    /// Shows the threads, with this one selected.
    Follow(GlobalId),
    Fix(LaunchFix),
    Load(Launch, Extent),
    Example(CheckExample),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum CheckExample {
    BlackStrip,
    RowMajor,
    WrongStride,
    MissingGuard,
    Transpose,
}

impl Default for CheckState {
    fn default() -> Self {
        Self {
            data: None,
            per_thread: PerAxis::ONE,
            grid_stride: false,
            index: String::new(),
            guard: String::new(),
            target: None,
            picked: None,
            shows_threads: false,
        }
    }
}

impl CheckState {
    pub fn workload(&self, launch: &Launch) -> Workload {
        let data = self.data.unwrap_or(Extent(launch.extent().0.map(|threads| threads.max(1))));
        Workload { data, per_thread: self.per_thread, grid_stride: self.grid_stride }
    }

    pub fn has_formula(&self) -> bool {
        !self.index.trim().is_empty()
    }

    pub fn is_folded(&self) -> bool {
        self.index == FOLDED_INDEX
    }

    pub fn target(&self, api: Api) -> Target {
        self.target.unwrap_or(Target::for_api(api))
    }

    /// Stops the data from following the launch, which is about to change.
    pub fn pin_data(&mut self, launch: &Launch) {
        self.data = Some(self.workload(launch).data);
    }

    pub fn apply(&mut self, action: CheckAction, stage: &mut Stage) {
        match action {
            CheckAction::Target(target) => return self.target = Some(target),
            CheckAction::Pick(place) => return self.picked = Some(place),
            CheckAction::Data(data) => self.data = Some(data),
            CheckAction::PerThread(per_thread) => self.per_thread = per_thread,
            CheckAction::GridStride(grid_stride) => self.grid_stride = grid_stride,
            CheckAction::Index(index) => self.index = index,
            CheckAction::Guard(guard) => self.guard = guard,
            CheckAction::ShowThreads(shows_threads) => {
                self.shows_threads = shows_threads;
                stage.framing = Framing::Automatic;
                return;
            }
            CheckAction::Follow(thread) => {
                stage.apply(StageAction::Select(thread));
                return self.apply(CheckAction::ShowThreads(true), stage);
            }
            CheckAction::Fix(fix) => {
                if !matches!(fix, LaunchFix::SwapWithX(..)) {
                    self.pin_data(&stage.launch);
                }
                if let LaunchFix::Fold(_) = fix {
                    self.index = FOLDED_INDEX.to_owned();
                    self.guard = FOLDED_GUARD.to_owned();
                }
                stage.apply(StageAction::Launch(fix.launch()));
            }
            CheckAction::Load(launch, data) => {
                self.data = Some(data);
                stage.apply(StageAction::Launch(launch));
            }
            CheckAction::Example(example) => {
                let (launch, data, index, guard) = example.setup();
                *self = Self {
                    data: Some(data),
                    index: index.to_owned(),
                    guard: guard.to_owned(),
                    target: self.target,
                    ..Self::default()
                };
                stage.apply(StageAction::Launch(launch));
            }
        }
        // The trouble may have moved, so the figure goes looking for it again.
        self.picked = None;
        stage.framing = Framing::Automatic;
    }
}

impl CheckExample {
    fn setup(self) -> (Launch, Extent, &'static str, &'static str) {
        const GUARD: &str = "id.x < width && id.y < height";
        let small = |index: &'static str, guard: &'static str| {
            (Launch::HOME, Extent(xyz(10, 7, 1)), index, guard)
        };
        match self {
            Self::BlackStrip => {
                (Launch::literal([16, 16, 1], [120, 67, 1]), Extent(xyz(1920, 1080, 1)), "", "")
            }
            Self::RowMajor => small("id.y * width + id.x", GUARD),
            Self::WrongStride => small("id.y * height + id.x", GUARD),
            Self::MissingGuard => small("id.y * width + id.x", "index < count"),
            Self::Transpose => small("id.x * height + id.y", GUARD),
        }
    }
}
