//! One run through a list of questions, from the first to the score.

use fastrand::Rng;
use strum::VariantArray;

use super::{Family, Level, Marked, Question, QuestionKind, Scenario, Unreadable, generate, mark};
use crate::model::format::joined;
use crate::model::{Api, GlobalId, Launch, PerAxis};

/// The most questions that a link may ask for.
pub const MAX_LENGTH: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    pub kinds: Vec<QuestionKind>,
    /// Makes it a teacher's set: this many questions, with saved progress left out of it.
    pub length: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { level: Level::default(), kinds: QuestionKind::CLASSIC.to_vec(), length: None }
    }
}

/// Questions on one scenario: what an exact link names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub scenario: Scenario,
    pub kinds: Vec<QuestionKind>,
}

impl Round {
    /// `None` unless the launch has that thread.
    pub fn classic(launch: Launch, thread: GlobalId) -> Option<Self> {
        let scenario = Scenario { launch, thread: launch.thread(thread)?, data: launch.extent() };
        Some(Self { scenario, kinds: QuestionKind::CLASSIC.to_vec() })
    }

    pub fn questions(&self) -> impl Iterator<Item = Question> {
        self.kinds.iter().map(|&kind| Question { kind, scenario: self.scenario })
    }

    pub fn asks(&self, family: Family) -> bool {
        self.kinds.iter().any(|kind| kind.family() == family)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionAction {
    Type(String),
    /// Points at a cell, for a question that is answered on the grid.
    Point(PerAxis),
    Submit,
    Hint,
    Next,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    rounds: Vec<Round>,
    /// Whether each question so far was answered right. There is one try at each.
    pub results: Vec<bool>,
    pub position: usize,
    pub draft: String,
    pub pointer: Option<PerAxis>,
    pub hints: usize,
    pub feedback: Option<Result<Marked, Unreadable>>,
}

impl Session {
    pub fn of(rounds: Vec<Round>) -> Self {
        Self {
            rounds,
            results: Vec::new(),
            position: 0,
            draft: String::new(),
            pointer: None,
            hints: 0,
            feedback: None,
        }
    }

    /// Outside a set, the `due` kinds are asked as well as the chosen ones.
    pub fn random(settings: &Settings, due: &[QuestionKind], seed: u32) -> Self {
        let mut rng = Rng::with_seed(seed.into());
        let mut kinds = settings.kinds.clone();
        if settings.length.is_none() {
            kinds.extend(due.iter().filter(|kind| !settings.kinds.contains(kind)));
        }
        let mut left = settings.length.unwrap_or(kinds.len());
        let mut rounds = Vec::new();
        // These get a scenario of their own, since another kind's working would answer them.
        let is_apart = |kind: QuestionKind| {
            matches!(kind, QuestionKind::FindThread | QuestionKind::GroupThreadId)
        };
        let sorts = Family::VARIANTS.iter().flat_map(|&family| [(family, false), (family, true)]);
        for (family, apart) in sorts.cycle() {
            if left == 0 {
                break;
            }
            let belongs =
                |kind: &&QuestionKind| kind.family() == family && is_apart(**kind) == apart;
            let kinds: Vec<QuestionKind> =
                kinds.iter().filter(belongs).take(left).copied().collect();
            // In this order, no working holds the answer to a later question.
            let kinds: Vec<QuestionKind> = QuestionKind::VARIANTS
                .iter()
                .copied()
                .filter(|kind| kinds.contains(kind))
                .collect();
            if !kinds.is_empty() {
                left -= kinds.len();
                rounds.push(Round { scenario: generate(&mut rng, settings.level, &kinds), kinds });
            }
        }
        Self::of(rounds)
    }

    /// States every launch the way `api` would.
    pub fn adopt(&mut self, api: Api) {
        for scenario in self.rounds.iter_mut().map(|round| &mut round.scenario) {
            scenario.launch = api.adopt(scenario.launch);
            scenario.thread =
                scenario.launch.thread(scenario.thread.global).unwrap_or(scenario.thread);
        }
    }

    pub fn questions(&self) -> impl Iterator<Item = Question> {
        self.rounds.iter().flat_map(Round::questions)
    }

    /// `None` once the score is due.
    pub fn question(&self) -> Option<Question> {
        self.questions().nth(self.position)
    }

    /// The round of the current question, or the last one.
    pub fn round(&self) -> Option<&Round> {
        let mut passed = 0;
        let is_current = |round: &&Round| {
            passed += round.kinds.len();
            passed > self.position
        };
        self.rounds.iter().find(is_current).or(self.rounds.last())
    }

    pub fn marked(&self) -> Option<&Marked> {
        self.feedback.as_ref()?.as_ref().ok()
    }

    pub fn score(&self) -> usize {
        self.results.iter().filter(|&&is_right| is_right).count()
    }

    /// Returns the kind and the verdict when the action settles a question.
    pub fn apply(&mut self, action: SessionAction) -> Option<(QuestionKind, bool)> {
        let question = self.question()?;
        match (action, self.marked().is_some()) {
            (SessionAction::Type(text), false) => self.draft = text,
            (SessionAction::Point(place), false) => {
                self.pointer = Some(place);
                self.draft = joined(&place.leading(question.axes()), ", ");
            }
            (SessionAction::Hint, false) => self.hints = question.hints().min(self.hints + 1),
            (SessionAction::Submit, false) => {
                self.feedback = Some(mark(&question, &self.draft));
                let is_right = self.marked()?.is_right;
                self.results.push(is_right);
                return Some((question.kind, is_right));
            }
            (SessionAction::Next, true) => {
                let results = std::mem::take(&mut self.results);
                *self = Self {
                    position: self.position + 1,
                    results,
                    ..Self::of(std::mem::take(&mut self.rounds))
                };
            }
            _ => {}
        }
        None
    }
}
