//! What the page asks of the worker, and what it gets. Both directions are bytes.
//!
//! The page never calls [`Desk`], so the machine stays out of its download.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use threadgrid_course::verdict::Mark;
use threadgrid_course::{Exercise, mark};
use threadgrid_kernel::host::{self, Answers, Found, Refusal};
use threadgrid_kernel::report::{Repair, RunReport};
use threadgrid_kernel::request::Request;
use threadgrid_kernel::sizes::{Sweep, try_sizes};
use threadgrid_kernel::trace::{Look, Painting, Selection, Trace};
use threadgrid_kernel::writes::WriteReport;
use threadgrid_kernel::{Replay, WaveTrial, WriteQuery, count_writes, judge, repairs, try_waves};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Run(Box<Request>, Task),
    CountWrites(WriteQuery),
    /// Looks for kernels and launches in pasted code.
    Find {
        code: String,
        answers: Answers,
    },
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunnerFailure {
    Download,
    NoSimd,
    /// The browser or the host's policy allows no worker.
    Refused,
    /// A panic, or no more memory.
    Crashed,
}

/// Each takes one run or several, so they are asked for apart and the verdict waits for none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Judge,
    Draw {
        look: Look,
        selection: Selection,
        needs_painting: bool,
    },
    Repair,
    TrySizes,
    TryWaves,
    /// Of the request, only the code and its language count.
    Mark {
        exercise: Exercise,
        seed: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Report(Box<RunReport>),
    Drawing(Option<Painting>, Option<Box<Trace>>),
    Repairs(Vec<Repair>),
    Sweep(Sweep),
    Waves(Vec<WaveTrial>),
    Mark(Box<Mark>),
    Writes(Option<Box<WriteReport>>),
    Found(Result<Found, Refusal>),
}

/// An order gets any number of `Progress`, and then one `Done`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// In percent. It may start again from 0.
    Progress(u64),
    Done {
        answer: Answer,
        /// The size of the worker's memory, which never shrinks.
        memory_bytes: f64,
    },
}

/// Keeps the last judged run, which most tasks build on. A new worker judges it again.
#[derive(Default)]
pub struct Desk {
    last: Option<(Request, RunReport, Option<Replay>)>,
}

impl Desk {
    pub fn fill(&mut self, order: &Order, progress: &mut dyn FnMut(f32)) -> Answer {
        match order {
            Order::Run(request, task) => self.answer(request, task, progress),
            Order::CountWrites(query) => {
                Answer::Writes(count_writes(query, progress).map(Box::new))
            }
            Order::Find { code, answers } => Answer::Found(host::find(code, answers)),
        }
    }

    pub fn answer(
        &mut self,
        request: &Request,
        task: &Task,
        progress: &mut dyn FnMut(f32),
    ) -> Answer {
        self.last.take_if(|(last, ..)| last != request || *task == Task::Judge);
        let (_, report, replay) = self.last.get_or_insert_with(|| {
            let (report, replay) = judge(request, progress);
            (request.clone(), report, replay)
        });
        match task {
            Task::Judge => Answer::Report(Box::new(report.clone())),
            Task::Draw { look, selection, needs_painting } => {
                let Some(replay) = replay else { return Answer::Drawing(None, None) };
                let painting = if *needs_painting { replay.paint(*look) } else { None };
                Answer::Drawing(painting, replay.follow(*look, selection).map(Box::new))
            }
            Task::Repair => Answer::Repairs(repairs(request, report)),
            Task::TrySizes => Answer::Sweep(try_sizes(request)),
            Task::TryWaves => Answer::Waves(try_waves(request)),
            Task::Mark { exercise, seed } => {
                Answer::Mark(Box::new(mark(*exercise, request.api, &request.code, *seed)))
            }
        }
    }
}

/// The page and its runner are always of one build, so the format needs no names and no version.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(message).expect("a message is plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
