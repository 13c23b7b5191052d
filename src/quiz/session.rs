//! One run through a list of questions, from the first to the score.

use fastrand::Rng;
use strum::VariantArray;

use super::generate::{Level, generate};
use super::marking::{Marked, Unreadable, mark};
use super::question::{Family, Question, QuestionKind, Scenario};
use crate::model::{Api, GlobalId, Launch};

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
    Submit,
    Hint,
    Next,
    /// Starts over with the same questions.
    Retry,
}

/// How far the learner has got.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    /// Whether each question so far was answered right. There is one try at each.
    pub results: Vec<bool>,
    pub position: usize,
    pub draft: String,
    /// The draft has been handed in, though it may have been unreadable.
    pub is_submitted: bool,
    pub hints: usize,
    /// The answers have been shown once, so this attempt earns no credit.
    pub is_retry: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    /// With their launches as they were stated.
    pub rounds: Vec<Round>,
    pub attempt: Attempt,
}

impl Session {
    pub fn of(rounds: Vec<Round>) -> Self {
        Self { rounds, attempt: Attempt::default() }
    }

    /// Outside a set, the `due` kinds are asked as well as the chosen ones.
    pub fn random(settings: &Settings, due: &[QuestionKind], seed: u32) -> Self {
        let mut rng = Rng::with_seed(seed.into());
        let is_chosen = |kind: &QuestionKind| {
            settings.kinds.contains(kind) || (settings.length.is_none() && due.contains(kind))
        };
        let mut kinds: Vec<QuestionKind> =
            QuestionKind::VARIANTS.iter().copied().filter(is_chosen).collect();
        let mut left = settings.length.unwrap_or(kinds.len());
        let mut rounds = Vec::new();
        // Each pass asks every kind once, and the last pass as many as are left.
        while left > 0 && !kinds.is_empty() {
            shuffle(&mut kinds, &mut rng);
            let drawn = &kinds[..left.min(kinds.len())];
            left -= drawn.len();
            let mut pass = grouped_by_scenario(drawn);
            if settings.length.is_some() {
                shuffle(&mut pass, &mut rng);
            }
            for kinds in pass {
                rounds.push(Round { scenario: generate(&mut rng, settings.level, &kinds), kinds });
            }
        }
        Self::of(rounds)
    }

    pub fn rounds_for(&self, api: Api) -> impl Iterator<Item = Round> {
        let restate = move |round: &Round| Round {
            scenario: round.scenario.for_api(api),
            kinds: round.kinds.clone(),
        };
        self.rounds.iter().map(restate)
    }

    pub fn questions(&self, api: Api) -> Vec<Question> {
        self.rounds_for(api).flat_map(|round| round.questions().collect::<Vec<_>>()).collect()
    }

    pub fn length(&self) -> usize {
        self.rounds.iter().map(|round| round.kinds.len()).sum()
    }

    /// The question in hand and its round, until the score is due.
    pub fn current(&self, api: Api) -> Option<(Question, Round)> {
        let mut position = self.attempt.position;
        for round in self.rounds_for(api) {
            if let Some(&kind) = round.kinds.get(position) {
                return Some((Question { kind, scenario: round.scenario }, round));
            }
            position -= round.kinds.len();
        }
        None
    }

    pub fn is_marked(&self) -> bool {
        self.attempt.results.len() > self.attempt.position
    }

    pub fn feedback(&self, question: &Question) -> Option<Result<Marked, Unreadable>> {
        self.attempt.is_submitted.then(|| mark(question, &self.attempt.draft))
    }

    pub fn score(&self) -> usize {
        self.attempt.results.iter().filter(|&&is_right| is_right).count()
    }

    /// Returns the kind and the verdict when the action settles a question for the first time.
    pub fn apply(&mut self, action: SessionAction, api: Api) -> Option<(QuestionKind, bool)> {
        if action == SessionAction::Retry {
            self.attempt = Attempt { is_retry: true, ..Attempt::default() };
            return None;
        }
        let (question, _) = self.current(api)?;
        let is_marked = self.is_marked();
        let attempt = &mut self.attempt;
        match action {
            SessionAction::Next if is_marked => {
                attempt.position += 1;
                attempt.draft.clear();
                attempt.is_submitted = false;
                attempt.hints = 0;
            }
            _ if is_marked => {}
            SessionAction::Type(text) => {
                attempt.draft = text;
                attempt.is_submitted = false;
            }
            SessionAction::Hint => attempt.hints = question.hints().min(attempt.hints + 1),
            SessionAction::Submit => {
                attempt.is_submitted = true;
                let is_right = mark(&question, &attempt.draft).ok()?.is_right;
                attempt.results.push(is_right);
                return (!attempt.is_retry).then_some((question.kind, is_right));
            }
            SessionAction::Next | SessionAction::Retry => {}
        }
        None
    }
}

/// Draws `u32`s only, which fastrand gives alike on wasm and natively.
fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, rng.u32(..=last as u32) as usize);
    }
}

/// The kinds that can share a scenario, in an order in which no working answers a later question.
fn grouped_by_scenario(kinds: &[QuestionKind]) -> Vec<Vec<QuestionKind>> {
    // These get a scenario of their own, since another kind's working would answer them.
    let is_apart = |kind| matches!(kind, QuestionKind::FindThread | QuestionKind::GroupThreadId);
    let mut groups = Vec::new();
    for &family in Family::VARIANTS {
        for apart in [false, true] {
            let belongs = |kind: &QuestionKind| {
                kinds.contains(kind) && kind.family() == family && is_apart(*kind) == apart
            };
            groups.push(QuestionKind::VARIANTS.iter().copied().filter(belongs).collect::<Vec<_>>());
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}
