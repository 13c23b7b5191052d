//! Run: the user's own kernel, run for every thread as they type.

mod cost;
mod files;
mod inputs;
mod result;
mod sizes;

use std::rc::Rc;

use threadgrid_runner::{Answer, Reply, Task};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use self::inputs::InputBar;
use super::bench::{Editor, Workbench, linked_line, pictures, working};
use super::browser::runner::RunnerEvent;
use super::browser::textarea;
use super::page::Page;
use super::stage::limit_problem;
use crate::app::Action;
use crate::app::run::RunAction;
use crate::kernel::files::{lines_before, place_of, split};
use crate::kernel::report::RunOutcome;
use crate::kernel::request::{Change, Request};
use crate::model::{Api, limits};
use crate::run::{Phase, SweepState};
use crate::text::run as text;

pub enum RunEvent {
    Runner(RunnerEvent),
    Cancel,
    RunAgain,
    /// Other sizes, or other wave sizes.
    Try(Task),
    CloseSizes,
    /// Goes to one of the sizes that were tried.
    TakeSize(Change),
    GoTo(u32),
}

/// Leaving the view drops the runner, and with it the worker.
pub struct Run {
    bench: Workbench,
    /// Whether the next change of the request comes from the list of sizes, which then stays.
    keeps_sweep: bool,
    /// Whether the user has changed the code since the API last changed.
    is_code_newer: bool,
    /// The line to select, once its file is in the editor.
    wanted_line: Option<u32>,
    entry: Option<String>,
    editor: NodeRef,
}

fn request_of(page: &Page) -> Request {
    page.state.run.draft.request(page.state.api)
}

impl Run {
    fn submit(&mut self) {
        if !std::mem::take(&mut self.keeps_sweep) {
            self.bench.results.sweep = SweepState::Closed;
        }
        self.bench.submit();
    }

    fn go_on(&mut self, page: &Page) {
        self.bench.go_on(self.bench.results.next_task(&page.state.run.draft.inputs().shown));
    }

    /// The API follows pasted code. One that the user chose against the code's language stays.
    fn language_to_follow(&self, reply: &Reply) -> Option<Api> {
        let Reply::Done { answer: Answer::Report(report), .. } = reply else { return None };
        let known = self.bench.results.shown_outcome().and_then(RunOutcome::other_language);
        report.outcome.other_language().filter(|&api| self.is_code_newer && Some(api) != known)
    }

    /// The editor goes to the file of an entry point that has just been picked.
    fn follow_entry(&mut self, page: &Page) {
        let Some(setup) = self.bench.results.current().and_then(|report| report.setup.as_ref())
        else {
            return;
        };
        if self.entry != self.bench.request.entry {
            self.entry.clone_from(&self.bench.request.entry);
            page.dispatch.emit(Action::Run(RunAction::ShowFile(place_of(setup.entry_line).0)));
        }
    }

    fn select_wanted_line(&mut self, page: &Page) {
        if let Some(line) =
            self.wanted_line.take_if(|line| place_of(*line).0 == page.state.run.shown_file)
            && let Some(area) = self.editor.cast::<HtmlTextAreaElement>()
        {
            textarea::select_line(&area, place_of(line).1 as usize);
        }
    }
}

impl Component for Run {
    type Message = RunEvent;
    type Properties = Page;

    fn create(context: &Context<Self>) -> Self {
        let notify = context.link().callback(RunEvent::Runner);
        Self {
            bench: Workbench::start(request_of(context.props()), notify),
            keeps_sweep: false,
            is_code_newer: false,
            wanted_line: None,
            entry: None,
            editor: NodeRef::default(),
        }
    }

    /// This comes before the new inputs are drawn, so no result is ever current beside them.
    fn changed(&mut self, context: &Context<Self>, _: &Page) -> bool {
        let request = request_of(context.props());
        if request != self.bench.request {
            self.is_code_newer = request.api == self.bench.request.api
                && context.props().state.run.is_edited
                && (self.is_code_newer || request.code != self.bench.request.code);
            self.bench.request = request;
            self.submit();
        }
        self.go_on(context.props());
        true
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        self.bench.hand_over(context.props());
        self.follow_entry(context.props());
        self.select_wanted_line(context.props());
    }

    fn update(&mut self, context: &Context<Self>, event: RunEvent) -> bool {
        match event {
            RunEvent::Runner(event) => match self.bench.runner.handle(event) {
                Some(Ok(reply)) if let Some(api) = self.language_to_follow(&reply) => {
                    context.props().dispatch.emit(Action::Api(api));
                    return false;
                }
                Some(reply) => self.bench.receive(reply),
                None => return false,
            },
            RunEvent::Cancel => {
                self.bench.runner.cancel();
                self.bench.results.begin(Phase::Cancelled);
                self.bench.results.sweep = SweepState::Closed;
            }
            RunEvent::GoTo(line) => {
                self.wanted_line = Some(line);
                context.props().dispatch.emit(Action::Run(RunAction::ShowFile(place_of(line).0)));
            }
            RunEvent::RunAgain => self.submit(),
            RunEvent::Try(task) => {
                if self.bench.results.current().is_none() && !self.bench.results.is_running() {
                    self.submit();
                }
                self.bench.results.sweep = SweepState::Wanted(task);
            }
            RunEvent::CloseSizes => {
                if matches!(self.bench.task, Task::TrySizes | Task::TryWaves)
                    && !self.bench.runner.is_idle()
                {
                    self.bench.runner.cancel();
                }
                self.bench.results.sweep = SweepState::Closed;
            }
            RunEvent::TakeSize(change) => {
                let mut changed = self.bench.request.clone();
                changed.apply(&change);
                self.keeps_sweep = changed != self.bench.request;
                context.props().dispatch.emit(Action::Run(RunAction::Apply(change)));
            }
        }
        self.go_on(context.props());
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let page = context.props();
        let state = &page.state;
        let results = &self.bench.results;
        let inputs = state.run.draft.inputs();
        let launch = results.setup.as_ref().map(|setup| state.api.adopt(setup.launch));
        let problems = launch.map_or_default(|launch| limits::problems(state.api, &launch));
        let card = result::ResultCard {
            page,
            results,
            editor: &self.editor,
            on_cancel: context.link().callback(|_| RunEvent::Cancel),
            on_run_again: context.link().callback(|_| RunEvent::RunAgain),
        };
        let on_try = context.link().callback(RunEvent::Try);
        let on_take_size = context.link().callback(RunEvent::TakeSize);
        let on_close_sizes = context.link().callback(|_| RunEvent::CloseSizes);
        let noted = results.drawing.clone().filter(|_| results.shows_notes());
        let on_line_link =
            context.link().batch_callback(|click| linked_line(&click).map(RunEvent::GoTo));
        let open = split(&self.bench.request.code);
        let shown = state.run.shown_file.min(open.len() - 1);
        html! {
            <>
                <InputBar page={page.clone()} inputs={inputs.clone()} results={results.clone()} {on_try} />
                <div class="limits" role="status">
                    for problem in &problems {
                        { limit_problem(page, problem, None) }
                    }
                </div>
                <div class="bench" onclick={on_line_link}>
                    <section class="card source" tabindex="-1">
                        { files::tabs(page, &open, shown) }
                        // Each file has an editor of its own, so that undo cannot bring in another's text.
                        <>
                            <Editor key={shown} node={self.editor.clone()} locale={page.locale} code={Rc::<str>::from(open[shown].text)} lines_before={lines_before(shown)}
                                marks={results.marked_lines()} drawing={noted.clone()} is_read_only={state.is_locked} on_edit={page.on_run(RunAction::Code)} />
                        </>
                        { files::missing(page, results) }
                        <div class="toolbar">
                            { working::thread_field(page, results.drawing.as_ref()) }
                            if !state.run.put_aside.is_empty() && !state.is_locked {
                                { page.tested_button("quiet", Some("take-back"), text::TAKE_BACK, page.on_run(|_| RunAction::TakeBack)) }
                            }
                            <span class="muted end stays">{ page.say(text::STAYS_HERE) }</span>
                        </div>
                    </section>
                    <div class="outcomes">
                        { sizes::card(page, &results.sweep, &on_take_size, on_close_sizes) }
                        { card.html() }
                        { cost::card(page, &inputs.shown, results) }
                    </div>
                    { pictures::card(page, &inputs, results, pictures::Controls::All) }
                    <working::AllNotes page={page.clone()} drawing={noted} />
                </div>
            </>
        }
    }
}
