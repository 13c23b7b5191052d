//! What Check holds a launch against.

use strum::VariantArray;

use super::stage::{Framing, Stage, StageAction};
use crate::check::CheckInputs;
use crate::check::code::Target;
use crate::model::{Api, Extent, GlobalId, Launch, PerAxis, xyz};

#[derive(Clone, Debug, PartialEq)]
pub struct CheckState {
    pub data: Option<Extent>,
    pub per_thread: PerAxis,
    pub grid_stride: bool,
    pub index: String,
    pub guard: String,
    /// The launch came with a pasted kernel.
    pub has_kernel: bool,
    pub target: Option<Target>,
    /// The cell picked on the figure, unless that is showing threads.
    pub picked: Option<PerAxis>,
    /// With a formula, the figure shows the threads in place of the data.
    pub shows_threads: bool,
    /// Check lays the launch out differently from Explore, so it has a camera of its own.
    pub framing: Framing,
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
    /// Takes the launch, the data and the formula of a fix or an offer.
    Load(CheckInputs),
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
            has_kernel: false,
            target: None,
            picked: None,
            shows_threads: false,
            framing: Framing::Automatic,
        }
    }
}

impl CheckState {
    pub fn inputs(&self, api: Api, launch: Launch) -> CheckInputs {
        CheckInputs {
            api,
            launch,
            data: self.data,
            per_thread: self.per_thread,
            grid_stride: self.grid_stride,
            index: self.index.clone(),
            guard: self.guard.clone(),
            has_kernel: self.has_kernel,
        }
    }

    pub fn target(&self, api: Api) -> Target {
        self.target.unwrap_or(Target::for_api(api))
    }

    /// After an edit the fault may have moved, so the figure goes looking for it again.
    pub fn reset_figure(&mut self) {
        self.picked = None;
        self.framing = Framing::Automatic;
    }

    pub fn apply(&mut self, action: CheckAction, stage: &mut Stage) {
        match action {
            CheckAction::Target(_) | CheckAction::Pick(_) => {}
            CheckAction::ShowThreads(_) | CheckAction::Follow(_) => {
                self.framing = Framing::Automatic
            }
            _ => self.reset_figure(),
        }
        match action {
            CheckAction::Data(data) => self.data = Some(data),
            CheckAction::PerThread(per_thread) => self.per_thread = per_thread,
            CheckAction::GridStride(grid_stride) => self.grid_stride = grid_stride,
            CheckAction::Index(index) => self.index = index,
            CheckAction::Guard(guard) => self.guard = guard,
            CheckAction::Target(target) => self.target = Some(target),
            CheckAction::Pick(place) => self.picked = Some(place),
            CheckAction::ShowThreads(shows_threads) => self.shows_threads = shows_threads,
            CheckAction::Follow(thread) => {
                self.shows_threads = true;
                stage.apply(StageAction::Select(thread));
            }
            CheckAction::Load(inputs) => {
                self.data = inputs.data;
                self.index = inputs.index;
                self.guard = inputs.guard;
                stage.apply(StageAction::Launch(inputs.launch));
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
