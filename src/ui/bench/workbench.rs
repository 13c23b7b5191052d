//! A request, the worker that runs it, and what has come back.

use threadgrid_runner::{Order, Reply, Task};
use web_sys::Element;
use yew::prelude::*;

use crate::app::Action;
use crate::kernel::request::Request;
use crate::run::{Phase, RunResults, RunnerFailure};
use crate::ui::browser::runner::{Runner, RunnerEvent};
use crate::ui::page::Page;

/// Dropping it ends the worker.
pub struct Workbench {
    pub runner: Runner,
    pub request: Request,
    /// The one that the runner was given last.
    pub task: Task,
    pub results: RunResults,
}

impl Workbench {
    pub fn start(request: Request, notify: Callback<RunnerEvent>) -> Self {
        let runner = Runner::new(notify);
        let mut bench = Self { runner, request, task: Task::Judge, results: RunResults::default() };
        bench.submit();
        bench
    }

    pub fn submit(&mut self) {
        self.results.begin(if self.runner.is_loaded() {
            Phase::Running(0)
        } else {
            Phase::Loading
        });
        self.task = Task::Judge;
        self.runner.submit(&Order::Run(Box::new(self.request.clone()), Task::Judge));
    }

    /// A busy runner takes no task, so the caller offers it again after the next reply.
    pub fn go_on(&mut self, task: Option<Task>) {
        if let Some(task) = task.filter(|_| self.runner.is_idle()) {
            self.runner.go_on(&Order::Run(Box::new(self.request.clone()), task.clone()));
            self.task = task;
        }
    }

    pub fn receive(&mut self, reply: Result<Reply, RunnerFailure>) {
        match reply {
            Ok(reply) => self.results.receive(&self.task, reply, self.request.api),
            Err(failure) => self.results.fail(&self.task, failure),
        }
    }

    /// Share is no part of a view, so it gets the pictures through the state.
    pub fn hand_over(&self, page: &Page) {
        let is_current = page.is_sharing && self.results.shows_notes();
        let drawing = self.results.drawing.clone().filter(|_| is_current);
        if drawing != page.state.run_drawing {
            page.dispatch.emit(Action::RunDrawn(drawing));
        }
    }
}

/// A line's number is a link to it, wherever in the view it stands.
pub fn linked_line(click: &MouseEvent) -> Option<u32> {
    click.target_unchecked_into::<Element>().get_attribute("data-goto")?.parse().ok()
}
