//! Run: the user's own kernel, run for every thread as they type.

mod editor;
mod field;
mod inputs;
mod resources;
mod result;

use yew::prelude::*;

use self::editor::Editor;
use self::inputs::InputBar;
use super::browser::runner::{Runner, RunnerEvent};
use super::page::Page;
use super::stage::limit_problem;
use crate::app::run::RunAction;
use crate::kernel::request::Request;
use crate::model::limits;
use crate::run::{Phase, RunResults};
use crate::text::run as text;

pub enum RunEvent {
    Runner(RunnerEvent),
    Cancel,
    RunAgain,
}

/// Leaving the view drops the runner, and with it the worker.
pub struct Run {
    runner: Runner,
    request: Request,
    results: RunResults,
    editor: NodeRef,
}

fn request_of(page: &Page) -> Request {
    page.state.run.draft.request(page.state.api)
}

impl Run {
    fn submit(&mut self) {
        self.results.begin(if self.runner.is_loaded() {
            Phase::Running(0)
        } else {
            Phase::Loading
        });
        self.runner.submit(&self.request);
    }
}

impl Component for Run {
    type Message = RunEvent;
    type Properties = Page;

    fn create(context: &Context<Self>) -> Self {
        let mut run = Self {
            runner: Runner::new(context.link().callback(RunEvent::Runner)),
            request: request_of(context.props()),
            results: RunResults::default(),
            editor: NodeRef::default(),
        };
        run.submit();
        run
    }

    /// This comes before the new inputs are drawn, so no result is ever current beside them.
    fn changed(&mut self, context: &Context<Self>, _: &Page) -> bool {
        let request = request_of(context.props());
        if request != self.request {
            self.request = request;
            self.submit();
        }
        true
    }

    fn update(&mut self, _: &Context<Self>, event: RunEvent) -> bool {
        match event {
            RunEvent::Runner(event) => match self.runner.handle(event) {
                Some(Ok(reply)) => self.results.receive(reply, self.request.api),
                Some(Err(failure)) => self.results.fail(failure),
                None => return false,
            },
            RunEvent::Cancel => {
                self.runner.cancel();
                self.results.begin(Phase::Cancelled);
            }
            RunEvent::RunAgain => self.submit(),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let page = context.props();
        let state = &page.state;
        let results = &self.results;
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
        html! {
            <>
                <InputBar page={page.clone()} inputs={inputs.clone()} results={results.clone()} />
                <div class="limits" role="status">
                    for problem in &problems {
                        { limit_problem(page, problem, None) }
                    }
                </div>
                <div class="bench">
                    <section class="card source" tabindex="-1">
                        <Editor node={self.editor.clone()} locale={page.locale} code={state.run.draft.code(state.api)} marks={results.marked_lines()}
                            is_read_only={state.is_locked} on_edit={page.on_run(RunAction::Code)} />
                        <div class="toolbar">
                            if !state.run.put_aside.is_empty() && !state.is_locked {
                                { page.tested_button("quiet", Some("take-back"), text::TAKE_BACK, page.on_run(|_| RunAction::TakeBack)) }
                            }
                            <span class="muted end">{ page.say(text::STAYS_HERE) }</span>
                        </div>
                    </section>
                    { card.html() }
                    { resources::card(page, &inputs, results) }
                </div>
            </>
        }
    }
}
