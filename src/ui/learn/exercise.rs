//! One exercise in one language: its text, the editor, the pictures and the goal.

use std::rc::Rc;

use threadgrid_runner::Task;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::goal::GoalCard;
use crate::app::run::{RunAction, RunWork};
use crate::app::{Action, State};
use crate::course::lesson::Lesson;
use crate::course::{Exercise, Size};
use crate::kernel::request::Request;
use crate::lesson::LessonStep;
use crate::run::Draft;
use crate::text::{Message, course as text, lesson};
use crate::ui::bench::{Editor, Workbench, linked_line, pictures, working};
use crate::ui::browser::runner::RunnerEvent;
use crate::ui::browser::{self, textarea};
use crate::ui::page::Page;
use crate::ui::widgets::ResetButton;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub exercise: Exercise,
    pub lesson: Rc<Lesson>,
}

pub enum ExerciseEvent {
    Runner(RunnerEvent),
    RunAgain,
    /// A pick or a zoom in the pictures.
    Look(RunAction),
    Draw(Size),
    GoTo(u32),
    Hint,
    Solution,
    Reset,
}

pub struct OpenExercise {
    bench: Workbench,
    /// What is picked and framed. Run's own is left alone.
    looked_at: RunWork,
    drawn_size: Size,
    seed: u64,
    hints: usize,
    editor: NodeRef,
}

impl Props {
    fn own_code(&self) -> Option<&Rc<str>> {
        self.page.state.lesson.work.get(self.exercise, self.page.state.api)
    }

    fn request(&self, size: Size, seed: u64) -> Request {
        let code = self.own_code().map_or(&*self.lesson.starter, |code| code);
        self.exercise.spec().request(self.page.state.api, code, size, seed)
    }

    fn on_edit(&self) -> Callback<Rc<str>> {
        let (exercise, api, lesson) = (self.exercise, self.page.state.api, self.lesson.clone());
        self.page.dispatch.reform(move |code: Rc<str>| Action::Work {
            exercise,
            api,
            code: Some(code).filter(|code| **code != lesson.starter),
        })
    }
}

impl OpenExercise {
    /// The mark comes after the pictures, which show the learner more.
    fn go_on(&mut self, props: &Props) {
        let request = props.request(self.drawn_size, self.seed);
        if request != self.bench.request {
            self.bench.request = request;
            self.bench.submit();
        }
        let results = &self.bench.results;
        let draw = results.next_drawing(&self.looked_at.draft.stated.shown);
        let mark = Task::Mark { exercise: props.exercise, seed: self.seed };
        self.bench.go_on(draw.or(results.awaits_mark().then_some(mark)));
    }

    /// As if it were typed, so that undo takes it back.
    fn put_in_editor(&self, props: &Props, code: &str) {
        if let Some(area) = self.editor.cast::<HtmlTextAreaElement>() {
            textarea::edit(&area, code);
        }
        props.on_edit().emit(code.into());
    }

    /// The pictures are Run's, and read the kernel and what is picked from the page that they are given.
    fn picture_page(&self, context: &Context<Self>) -> Page {
        let page = &context.props().page;
        let mut run = self.looked_at.clone();
        let shown = run.draft.stated.shown;
        run.draft = Draft::of_request(&self.bench.request);
        run.draft.stated.shown = shown;
        let dispatch = context.link().batch_callback(|action: Action| match action {
            Action::Run(action) => Some(ExerciseEvent::Look(action)),
            _ => None,
        });
        let mut state = State::clone(&page.state);
        state.run = run;
        state.is_locked = true;
        Page { state: Rc::new(state), dispatch, ..page.clone() }
    }

    fn source(&self, props: &Props) -> Html {
        let Props { page, exercise, lesson } = props;
        let results = &self.bench.results;
        let code = Rc::<str>::from(self.bench.request.code.as_str());
        let lines = lesson.solution.lines().count().max(code.lines().count());
        let launch = results.setup.as_ref().map(|setup| page.state.api.adopt(setup.launch));
        let call = launch.map(|launch| text::launch(page.state.api, &launch));
        html! {
            <section class="card source" tabindex="-1" style={format!("--lines:{lines}")}>
                <Editor node={self.editor.clone()} locale={page.locale} {code} lines_before={0} marks={results.marked_lines()}
                    drawing={results.drawing.clone().filter(|_| results.shows_notes())} is_read_only={false} on_edit={props.on_edit()} />
                <div class="toolbar">
                    <span class="muted">{ call.map(|call| page.say(call)) }</span>
                    <span class="muted">{ page.say(text::size(&exercise.spec(), self.drawn_size)) }</span>
                    if !page.state.is_embedded {
                        { page.tested_button("link end", Some("open-in-run"), text::OPEN_IN_RUN, open_in_run(props)) }
                    }
                </div>
            </section>
        }
    }

    fn hints(&self, Props { page, lesson, .. }: &Props) -> Html {
        let hint =
            |hint| html! { <li data-testid="hint-text">{ page.say(Message::worded(hint)) }</li> };
        html! { <div class="hints" role="status"><ol>{ for lesson.hints[..self.hints].iter().map(hint) }</ol></div> }
    }

    fn onward(&self, context: &Context<Self>, is_reached: bool) -> Html {
        let props @ Props { page, exercise, lesson } = context.props();
        let link = context.link();
        let back = exercise.previous().map_or(Action::Lesson(LessonStep::Quiz), Action::Exercise);
        let (label, next) = match exercise.next() {
            Some(next) => (lesson::NEXT, page.on_click(Action::Exercise(next))),
            None => (text::ON_TO_RUN, open_in_run(props)),
        };
        let on_solution = link.batch_callback(|event: MouseEvent| {
            (!browser::mouse::is_repeat(&event)).then_some(ExerciseEvent::Solution)
        });
        html! {
            <div class="row onward">
                if !page.state.is_embedded {
                    { page.button("", lesson::BACK, page.on_click(back)) }
                    { page.tested_button(if is_reached { "primary" } else { "" }, Some("next-step"), label, next) }
                }
                if self.hints < lesson.hints.len() {
                    { page.tested_button("end", Some("hint"), text::HINT, link.callback(|_| ExerciseEvent::Hint)) }
                } else {
                    { page.tested_button("end", Some("solution"), text::SOLUTION, on_solution) }
                }
                <ResetButton page={page.clone()} label={text::RESET} question={text::RESET_TITLE} detail={text::RESET_DETAIL} on_confirm={link.callback(|()| ExerciseEvent::Reset)} />
            </div>
        }
    }
}

fn open_in_run(props: &Props) -> Callback<MouseEvent> {
    let spec = props.exercise.spec();
    let request = Box::new(props.request(spec.shown, 0));
    props.page.on_click(Action::OpenInRun { request, has_cost: spec.is_about_cost() })
}

impl Component for OpenExercise {
    type Message = ExerciseEvent;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let spec = context.props().exercise.spec();
        let seed = browser::seed().into();
        let mut looked_at = RunWork::default();
        looked_at.draft.stated.shown.has_cost = spec.is_about_cost();
        let request = context.props().request(spec.shown, seed);
        Self {
            bench: Workbench::start(request, context.link().callback(ExerciseEvent::Runner)),
            looked_at,
            drawn_size: spec.shown,
            seed,
            hints: 0,
            editor: NodeRef::default(),
        }
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.go_on(context.props());
        true
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let &Props { ref page, exercise, ref lesson } = context.props();
        let api = page.state.api;
        self.bench.hand_over(page);
        if self.bench.results.has_passed() && !page.state.lesson.has_passed(exercise, api) {
            page.dispatch.emit(Action::Passed(exercise, api));
        }
        if is_first && let Some(area) = self.editor.cast::<HtmlTextAreaElement>() {
            textarea::show_line(&area, lesson.line_to_change());
        }
    }

    fn update(&mut self, context: &Context<Self>, event: ExerciseEvent) -> bool {
        let props = context.props();
        match event {
            ExerciseEvent::Runner(event) => match self.bench.runner.handle(event) {
                Some(reply) => self.bench.receive(reply),
                None => return false,
            },
            ExerciseEvent::RunAgain => self.bench.submit(),
            ExerciseEvent::Look(action) => {
                self.looked_at.apply(action, &mut { props.page.state.api })
            }
            ExerciseEvent::Draw(size) => {
                self.drawn_size = size;
                self.looked_at.cameras.clear();
            }
            ExerciseEvent::GoTo(line) => {
                if let Some(area) = self.editor.cast::<HtmlTextAreaElement>() {
                    textarea::select_line(&area, line as usize);
                }
            }
            ExerciseEvent::Hint => self.hints = props.lesson.hints.len().min(self.hints + 1),
            ExerciseEvent::Solution => self.put_in_editor(props, &props.lesson.solution),
            ExerciseEvent::Reset => {
                self.hints = 0;
                self.drawn_size = props.exercise.spec().shown;
                props.on_edit().emit(props.lesson.starter.as_str().into());
            }
        }
        self.go_on(props);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props @ Props { page, exercise, lesson } = context.props();
        let link = context.link();
        let results = &self.bench.results;
        let goal = GoalCard {
            page,
            lesson,
            spec: exercise.spec(),
            chapter: exercise.chapter(),
            results,
            is_untouched: props.own_code().is_none(),
            drawn_size: self.drawn_size,
            on_draw: link.callback(ExerciseEvent::Draw),
            on_run_again: link.callback(|_| ExerciseEvent::RunAgain),
        };
        // Each gets the width at which its cells show their numbers.
        let shape = match goal.spec.shown {
            [..=32, 1] => "one-line",
            [_, 1] => "wrapped-lines",
            _ => "images",
        };
        let picture_page = self.picture_page(context);
        let noted = results.drawing.clone().filter(|_| results.shows_notes());
        let on_line = link.batch_callback(|click| linked_line(&click).map(ExerciseEvent::GoTo));
        html! {
            <div class="parts" onclick={on_line}>
                <article class="prose">
                    { page.heading(text::title(*exercise)) }
                    { for lesson.text.iter().map(|paragraph| page.paragraph("", Message::worded(paragraph))) }
                </article>
                <div class={classes!("work", shape)}>
                    { self.source(props) }
                    { pictures::card(&picture_page, &picture_page.state.run.draft.stated, results, pictures::Controls::Few) }
                    <working::AllNotes page={picture_page.clone()} drawing={noted} />
                </div>
                <div class="task">
                    { goal.html() }
                    { self.hints(props) }
                    { self.onward(context, results.has_passed()) }
                </div>
            </div>
        }
    }
}
