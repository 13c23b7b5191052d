//! Keeps one worker busy with the newest request, and passes on only the replies to that one.

use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use threadgrid_runner::{Answer, Order, Reply, decode, encode};
use yew::Callback;

use super::now;
use super::worker::{self, RunnerFiles, Worker};
use crate::run::RunnerFailure;

/// A run that an edit has overtaken may go on until it is this old, since most end sooner than a
/// new worker could start.
const GRACE_MS: f64 = 40.0;
/// Chromium lets a busy worker go on for this long after it is told to end.
const LINGER_MS: f64 = 2000.0;
/// So while one lingers, the next to be ended gets a successor only at a pause in the typing.
const PAUSE_MS: f64 = 250.0;
/// A run of no more is slow only because the page is busy too, and is drawn at once.
const FEW_THREADS: u128 = 1 << 14;
/// A worker that has grown past this is ended once it has been idle for a while.
const LARGE_BYTES: f64 = (64 << 20) as f64;
const IDLE_MS: f64 = 10_000.0;

/// To be handed back to [`Runner::handle`].
pub enum RunnerEvent {
    Loaded(Result<RunnerFiles, RunnerFailure>),
    /// With the number of the worker that sent it.
    Message(u32, Result<Vec<u8>, RunnerFailure>),
    Due,
}

pub struct Runner {
    notify: Callback<RunnerEvent>,
    files: Option<RunnerFiles>,
    is_loading: bool,
    worker: Option<Worker>,
    worker_number: u32,
    /// When the worker was given the request that it is still busy with.
    busy_since: Option<f64>,
    /// Whether that request's report came within the grace, so that its other tasks will soon end too.
    is_quick: bool,
    /// How long its next task waits. After a slow run the user may well type on, and a worker that
    /// is idle then need not be replaced.
    rest_ms: f64,
    /// The newest request and task, until a worker has them.
    waiting: Option<Vec<u8>>,
    last_interrupted: f64,
    is_pausing: bool,
    /// Whether the newest task is to judge.
    is_judging: bool,
    timer: Option<Timeout>,
}

impl Runner {
    pub fn new(notify: Callback<RunnerEvent>) -> Self {
        Self {
            notify,
            files: None,
            is_loading: false,
            worker: None,
            worker_number: 0,
            busy_since: None,
            is_quick: false,
            rest_ms: 0.0,
            waiting: None,
            last_interrupted: f64::NEG_INFINITY,
            is_pausing: false,
            is_judging: false,
            timer: None,
        }
    }

    pub fn is_loaded(&self) -> bool {
        self.files.is_some()
    }

    pub fn submit(&mut self, order: &Order) {
        self.waiting = Some(encode(order));
        self.is_judging = true;
        match self.busy_since {
            _ if self.is_pausing => self.wake_in(PAUSE_MS),
            Some(since) => self.wake_in(since + GRACE_MS - now()),
            None => self.start_waiting(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.busy_since.is_none() && self.waiting.is_none()
    }

    /// A further task on the request that was judged. The runner has to be idle.
    pub fn go_on(&mut self, order: &Order) {
        self.waiting = Some(encode(order));
        self.is_judging = false;
        match std::mem::take(&mut self.rest_ms) {
            0.0 => self.start_waiting(),
            rest => self.wake_in(rest),
        }
    }

    pub fn cancel(&mut self) {
        self.waiting = None;
        self.is_pausing = false;
        self.end_worker();
    }

    /// What the event says about the newest request, if anything.
    pub fn handle(&mut self, event: RunnerEvent) -> Option<Result<Reply, RunnerFailure>> {
        match event {
            RunnerEvent::Loaded(files) => {
                self.is_loading = false;
                match files {
                    Ok(files) => self.files = Some(files),
                    Err(failure) => return Some(Err(failure)),
                }
                let is_wanted = self.waiting.is_some();
                self.start_waiting();
                is_wanted.then_some(Ok(Reply::Progress(0)))
            }
            RunnerEvent::Message(number, _) if number != self.worker_number => None,
            RunnerEvent::Message(_, message) => self.take_message(message),
            RunnerEvent::Due => {
                self.on_due();
                None
            }
        }
    }

    fn take_message(
        &mut self,
        message: Result<Vec<u8>, RunnerFailure>,
    ) -> Option<Result<Reply, RunnerFailure>> {
        let is_overtaken = self.waiting.is_some();
        let reply = message.and_then(|bytes| decode(&bytes).ok_or(RunnerFailure::Crashed));
        match &reply {
            Ok(Reply::Progress(_)) => {}
            Ok(Reply::Done { answer, memory_bytes }) => {
                let took = self.busy_since.take().map_or(0.0, |since| now() - since);
                if self.is_judging {
                    self.is_quick = took < GRACE_MS;
                }
                if let Answer::Report(report) = answer {
                    let is_large = report
                        .setup
                        .as_ref()
                        .is_some_and(|setup| setup.launch.extent().total() > FEW_THREADS);
                    self.rest_ms =
                        if is_large && !self.is_quick { took.min(PAUSE_MS) } else { 0.0 };
                }
                self.timer = None;
                if *memory_bytes > LARGE_BYTES {
                    self.wake_in(IDLE_MS);
                }
            }
            Err(failure) => {
                self.end_worker();
                if *failure == RunnerFailure::Download {
                    self.files = None;
                    worker::forget();
                }
            }
        }
        if self.busy_since.is_none() {
            self.start_waiting();
        }
        if is_overtaken { None } else { Some(reply) }
    }

    /// The grace, the pause, the rest or the idle time is over.
    fn on_due(&mut self) {
        let is_interrupting = self.busy_since.is_some();
        // The timer may have fired just before the worker was given the newest request.
        if is_interrupting && self.waiting.is_none() {
            return;
        }
        if !is_interrupting && self.waiting.is_some() && !self.is_pausing {
            return self.start_waiting();
        }
        self.end_worker();
        let may_linger = is_interrupting && !self.is_quick;
        self.is_pausing = may_linger && now() - self.last_interrupted < LINGER_MS;
        if may_linger {
            self.last_interrupted = now();
        }
        if self.is_pausing {
            self.wake_in(PAUSE_MS);
        } else {
            self.start_waiting();
        }
    }

    fn start_waiting(&mut self) {
        if self.waiting.is_none() {
            return;
        }
        let Some(files) = self.files.clone() else { return self.load() };
        let request = self.waiting.take().unwrap_or_default();
        self.timer = None;
        self.busy_since = Some(now());
        self.is_quick &= !self.is_judging;
        if let Err(failure) = self.post(&files, &request) {
            self.notify.emit(RunnerEvent::Message(self.worker_number, Err(failure)));
        }
    }

    fn post(&mut self, files: &RunnerFiles, request: &[u8]) -> Result<(), RunnerFailure> {
        let number = self.worker_number;
        let on_message = self.notify.reform(move |message| RunnerEvent::Message(number, message));
        let worker = match self.worker.take() {
            Some(worker) => worker,
            None => Worker::start(files, on_message)?,
        };
        self.worker.insert(worker).post(&Uint8Array::from(request))
    }

    fn load(&mut self) {
        if std::mem::replace(&mut self.is_loading, true) {
            return;
        }
        let notify = self.notify.clone();
        wasm_bindgen_futures::spawn_local(async move {
            notify.emit(RunnerEvent::Loaded(worker::load().await));
        });
    }

    fn end_worker(&mut self) {
        self.worker = None;
        self.worker_number += 1;
        self.busy_since = None;
        self.timer = None;
    }

    fn wake_in(&mut self, milliseconds: f64) {
        let notify = self.notify.clone();
        let wake = move || notify.emit(RunnerEvent::Due);
        self.timer = Some(Timeout::new(milliseconds.max(0.0) as u32, wake));
    }
}
