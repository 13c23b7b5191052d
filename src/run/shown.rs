//! What the user has picked in the pictures, and the link's keys for it.

use crate::kernel::finding::KernelFinding;
use crate::kernel::report::RunReport;
use crate::kernel::trace::{Colouring, CostPick, Look, Selection};
use crate::model::format::joined;
use crate::model::{GlobalId, PerAxis};

/// No resource can have this name.
pub const THREADS_PICTURE: &str = "thread-grid";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shown {
    /// May lie outside the launch.
    pub thread: Option<GlobalId>,
    pub colouring: Option<Colouring>,
    pub element: Option<(String, PerAxis<i64>)>,
    /// From 0, though links and the page count from 1.
    pub phase: Option<u32>,
    /// The one picture on show, by its name.
    pub picture: Option<String>,
    pub hides_damage: bool,
    pub has_cost: bool,
    /// The request on show, while cost is on. From 0, though links count from 1.
    pub access: Option<usize>,
    pub turn: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShowAction {
    Thread(GlobalId),
    Colouring(Colouring),
    Element(Option<(String, PerAxis<i64>)>),
    Phase(Option<u32>),
    Picture(Option<String>),
    Damage(bool),
    Finding(Box<KernelFinding>),
    /// Both go to the worst request: of the kernel, or of that access.
    Cost(bool),
    Access(usize),
    Request {
        access: usize,
        thread: GlobalId,
        turn: u32,
    },
}

impl Shown {
    pub fn apply(&mut self, action: ShowAction) {
        match action {
            ShowAction::Thread(thread) => self.thread = Some(thread),
            ShowAction::Colouring(colouring) => self.colouring = Some(colouring),
            ShowAction::Element(element) => self.element = element,
            ShowAction::Phase(phase) => self.phase = phase,
            ShowAction::Picture(picture) => self.picture = picture,
            ShowAction::Damage(is_shown) => self.hides_damage = !is_shown,
            ShowAction::Finding(finding) => self.go_to(*finding),
            ShowAction::Cost(is_on) => {
                self.has_cost = is_on;
                self.pick_request(None, self.thread.filter(|_| !is_on), None);
            }
            ShowAction::Access(access) => self.pick_request(Some(access), None, None),
            ShowAction::Request { access, thread, turn } => {
                self.pick_request(Some(access), Some(thread), Some(turn))
            }
        }
    }

    fn pick_request(&mut self, access: Option<usize>, thread: Option<GlobalId>, turn: Option<u32>) {
        self.access = access;
        self.thread = thread;
        self.turn = turn;
    }

    fn go_to(&mut self, finding: KernelFinding) {
        self.thread = finding.evidence.culprit().map(|(thread, _)| thread.global).or(self.thread);
        self.phase = None;
        if self.picture.is_some() {
            self.picture = Some(finding.resource.clone().unwrap_or(THREADS_PICTURE.to_owned()));
        }
        self.element = finding.resource.zip(finding.evidence.place());
    }

    /// An example suggests only a thread and a colouring.
    pub fn over(self, defaults: &Self) -> Self {
        Self {
            thread: self.thread.or(defaults.thread.filter(|_| !self.has_cost)),
            colouring: self.colouring.or(defaults.colouring),
            ..self
        }
    }

    pub fn look(&self) -> Look {
        Look { colouring: self.colouring.unwrap_or_default(), shows_damage: !self.hides_damage }
    }

    /// Until a thread is picked, it is the worst finding's, or else one in the middle.
    pub fn selection(&self, report: &RunReport) -> Selection {
        let culprit = report.findings().iter().find_map(|finding| finding.evidence.culprit());
        let middle = report
            .setup
            .as_ref()
            .map(|setup| GlobalId(setup.launch.extent().map(|count| count / 2)));
        let thread = self.thread.or(culprit.map(|(thread, _)| thread.global)).or(middle);
        Selection {
            thread: thread.unwrap_or_default(),
            phase: self.phase,
            element: self.element.clone(),
            cost: self.has_cost.then_some(CostPick {
                access: self.access,
                turn: self.turn,
                has_thread: self.thread.is_some(),
            }),
        }
    }

    /// False if the key is one of these and its value cannot be read.
    pub fn read_pair(&mut self, key: &str, value: &str) -> bool {
        let ordinal = value.parse::<u32>().ok().and_then(|number| number.checked_sub(1));
        let action = match key.split_once('.').unwrap_or((key, "")) {
            ("thread", "") => Self::read_thread(value).map(ShowAction::Thread),
            ("colour", "") => value.to_ascii_lowercase().parse().ok().map(ShowAction::Colouring),
            ("phase", "") => ordinal.map(|phase| ShowAction::Phase(Some(phase))),
            ("cost", "") => {
                self.has_cost = value == "1";
                return matches!(value, "0" | "1");
            }
            ("access", "") => {
                self.access = ordinal.map(|access| access as usize);
                return ordinal.is_some();
            }
            ("turn", "") => {
                self.turn = ordinal;
                return ordinal.is_some();
            }
            ("picture", "") => Some(ShowAction::Picture(Some(value.to_owned()))),
            ("damage", "") => matches!(value, "0" | "1").then(|| ShowAction::Damage(value == "1")),
            ("element", name) if !name.is_empty() => {
                read_place(value).map(|place| ShowAction::Element(Some((name.to_owned(), place))))
            }
            _ => return true,
        };
        action.map(|action| self.apply(action)).is_some()
    }

    /// `17, 11` or `(17, 11, 0)`.
    pub fn read_thread(text: &str) -> Option<GlobalId> {
        read_place(text)?.unsigned().map(GlobalId)
    }

    pub fn pairs(&self) -> Vec<(String, String)> {
        let own = [
            ("thread", self.thread.map(|thread| thread.join(","))),
            ("colour", self.colouring.map(|colouring| <&str>::from(colouring).to_owned())),
            ("phase", self.phase.map(|phase| (phase + 1).to_string())),
            ("picture", self.picture.clone()),
            ("damage", self.hides_damage.then(|| "0".to_owned())),
            ("cost", self.has_cost.then(|| "1".to_owned())),
            ("access", self.access.map(|access| (access + 1).to_string())),
            ("turn", self.turn.map(|turn| (turn + 1).to_string())),
        ];
        let element = self
            .element
            .as_ref()
            .map(|(name, place)| (format!("element.{name}"), joined(&place.to_array(), ",")));
        own.into_iter()
            .filter_map(|(key, value)| Some((key.to_owned(), value?)))
            .chain(element)
            .collect()
    }
}

fn read_place(text: &str) -> Option<PerAxis<i64>> {
    let parts = text.trim().trim_prefix('(').trim_suffix(')').trim_suffix(',').split(',');
    let numbers: Vec<i64> = parts.map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
    let is_fit =
        numbers.len() <= 3 && numbers.iter().all(|number| number.unsigned_abs() <= 1 << 40);
    is_fit.then(|| PerAxis::from_fn(|axis| numbers.get(axis as usize).copied().unwrap_or(0)))
}
