//! One run of a learner's kernel, held against the right output.

use threadgrid_kernel::finding::{AccessKind, KernelFinding, Touch};
use threadgrid_kernel::report::{ResourceInfo, RunOutcome, RunReport, Setup, Source, Unjudged};
use threadgrid_kernel::request::Request;
use threadgrid_kernel::trace::{RecordedAccess, Recording};
use threadgrid_kernel::{Replay, judge};
use threadgrid_model::{Api, xyz};

use crate::data::{Data, Size};
use crate::spec::Spec;
use crate::verdict::{ComparedElement, Failure, Problem, WrongOutput};

/// Floats may be added in any order. Whole numbers here are too small for this to hide a difference.
const TOLERANCE: f64 = 1e-5;
const MOST_SHOWN: u64 = 7;

pub struct Trial<'a> {
    pub spec: &'a Spec,
    pub size: Size,
    pub wave: u32,
    pub data: Data,
    report: RunReport,
    pub replay: Option<Replay>,
    pub recording: Recording,
    pub expected: Vec<f64>,
    /// None where no thread wrote. Then the last access that did.
    pub found: Vec<Option<f64>>,
    writers: Vec<Option<RecordedAccess>>,
}

pub fn is_close(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= TOLERANCE * expected.abs().max(1.0)
}

impl<'a> Trial<'a> {
    pub fn run(spec: &'a Spec, api: Api, code: &str, size: Size, wave: u32, seed: u64) -> Self {
        let data = spec.data(size, seed);
        let mut request = spec.request_with(api, code, &data);
        request.wave = wave;
        let (report, replay) = judge(&request, &mut |_| {});
        let recording = replay.as_ref().and_then(Replay::record).unwrap_or_default();
        let expected = (spec.answer)(&data);
        // What threads add to is right at zero, if there is nothing to add.
        let found = vec![spec.accumulates.then_some(0.0); expected.len()];
        let writers = vec![None; expected.len()];
        let mut trial =
            Self { spec, size, wave, data, report, replay, recording, expected, found, writers };
        trial.take_output();
        trial
    }

    fn take_output(&mut self) {
        let Some(output) = self.resource(self.spec.output).map(|resource| resource.id) else {
            return;
        };
        let Recording { accesses, contents, .. } = &self.recording;
        let is_write = |access: &&RecordedAccess| access.kind != AccessKind::Read;
        for access in accesses.iter().filter(is_write).filter(|access| access.resource == output) {
            let element = access.element as usize;
            if element < self.found.len() {
                self.found[element] = contents[output].get(element).copied();
                self.writers[element] = Some(*access);
            }
        }
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.report.setup.as_ref()
    }

    pub fn is_usual_wave(&self) -> bool {
        self.wave == Request::DEFAULT_WAVE
    }

    pub fn resource(&self, name: &str) -> Option<&ResourceInfo> {
        self.setup()?.resources.iter().find(|resource| resource.name == name)
    }

    pub fn findings(&self) -> &[KernelFinding] {
        self.report.findings()
    }

    pub fn failure(&self) -> Option<Failure> {
        let problem = self.problem();
        let has_output =
            matches!(problem, None | Some(Problem::Finding(..) | Problem::Unjudged(_)));
        let wrong = self.wrong_output().filter(|_| has_output);
        (problem.is_some() || wrong.is_some()).then_some(Failure {
            size: self.size,
            wave: self.wave,
            problem,
            wrong,
        })
    }

    pub fn unknown_name(&self) -> Option<&String> {
        let RunOutcome::Ran { unjudged, .. } = &self.report.outcome else { return None };
        let undefined = unjudged.iter().find_map(|unjudged| match unjudged {
            Unjudged::Bounds { resource: name, .. }
            | Unjudged::Undeclared { name }
            | Unjudged::UndefinedFunction { name, .. } => Some(name),
            _ => None,
        });
        let assumed = self.setup()?.values.iter().find(|value| value.source == Source::Assumed);
        undefined.or(assumed.map(|value| &value.name))
    }

    fn problem(&self) -> Option<Problem> {
        let (RunOutcome::Ran { findings, unjudged }, Some(setup)) =
            (&self.report.outcome, self.setup())
        else {
            return Some(Problem::NotRun(self.report.outcome.clone()));
        };
        if let Some(name) = self.unknown_name() {
            return Some(Problem::UnknownName(name.clone()));
        }
        let [x, y] = self.spec.group;
        if setup.launch.size().axes() != xyz(x, y, 1) {
            return Some(Problem::GroupSize);
        }
        if self.recording.threads.is_empty() {
            return Some(Problem::TooLong);
        }
        let finding =
            findings.first().map(|first| Problem::Finding(first.clone().into(), setup.launch));
        finding.or(unjudged.first().cloned().map(Problem::Unjudged))
    }

    fn wrong_output(&self) -> Option<WrongOutput> {
        let is_right =
            |at: usize| self.found[at].is_some_and(|found| is_close(found, self.expected[at]));
        let mut wrong = (0..self.expected.len()).filter(|&at| !is_right(at));
        let first = wrong.next()?;
        let of = self.expected.len() as u64;
        let size = self.resource(self.spec.output).and_then(|output| output.size.as_ref());
        let width = size.map_or(of, |(size, _)| size[0]).clamp(1, of);
        let (x, y) = (first as u64 % width, first as u64 / width);
        let start = x.saturating_sub(2).min(width.saturating_sub(MOST_SHOWN));
        let compared = |x: u64| {
            let at = (y * width + x) as usize;
            let expected = *self.expected.get(at)?;
            Some(ComparedElement { x, expected, found: self.found[at], is_right: is_right(at) })
        };
        Some(WrongOutput {
            place: [x, y],
            is_in_rows: size.is_some_and(|(size, _)| size.len() > 1),
            writer: self.writers[first].map(|access| Touch {
                thread: self.recording.threads[access.thread as usize],
                line: access.line,
                kind: access.kind,
            }),
            count: 1 + wrong.count() as u64,
            of,
            around: (start..width.min(start + MOST_SHOWN)).filter_map(compared).collect(),
        })
    }
}
