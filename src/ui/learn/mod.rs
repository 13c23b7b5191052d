//! Learn: one step of the lesson, with its live figure and its goal.

use strum::VariantArray;
use yew::prelude::*;

use super::explore::{self, ids};
use super::launch_bar::launch_bar;
use super::page::Page;
use super::quiz;
use super::share::exhibits;
use crate::app::{Action, View};
use crate::figure::Detail;
use crate::lesson::{Goal, LessonStep};
use crate::model::IdKind;
use crate::model::coverage::Workload;
use crate::text::{check, lesson as text};

pub fn view(page: &Page) -> Html {
    let lesson = &page.state.lesson;
    let setup = page.state.lesson.step.setup();
    let work = if setup.goal == Goal::FinishQuiz {
        quiz::session(page, &lesson.quiz)
    } else {
        let detail =
            if setup.ids.contains(&IdKind::Global) { Detail::Working } else { Detail::Group };
        let mut picture = explore::picture(&lesson.stage, detail);
        let mut note = None;
        if let Goal::Cover(data) = setup.goal {
            let workload = Workload::plain(data);
            picture = picture.over_data(data, workload.coverage(&lesson.stage.launch).reached);
            picture.focus = None;
            note = Some(check::edge(&workload));
        }
        picture.note = note.clone().map(|note| page.plain(note));
        exhibits::of_thread(page, &picture, setup.ids, note);
        html! {
            <>
                { launch_bar(page, None, None) }
                { explore::figure(page, picture, setup.ids, None) }
                if !setup.ids.is_empty() {
                    { ids::panel(page, setup.ids) }
                }
            </>
        }
    };
    let is_reached = lesson.has_reached(lesson.step);
    html! {
        <div class="lesson">
            <article class="prose">
                if !page.state.is_embedded {
                    { steps(page) }
                }
                { page.heading(if page.state.is_embedded { text::title(lesson.step) } else { text::numbered(lesson.step) }) }
                for paragraph in text::body(lesson.step, page.state.api) {
                    { page.paragraph(if paragraph.is_formula() { "formula" } else { "" }, paragraph) }
                }
            </article>
            <div class="card pad goal" data-testid="goal" data-state={if is_reached { "reached" } else { "open" }}>
                { page.paragraph("", text::goal(setup.goal)) }
                <p role="status" class="verdict">{ is_reached.then(|| page.say(text::reached(lesson.step))) }</p>
            </div>
            <div class="work" key={lesson.step.number()}>{ work }</div>
            if !page.state.is_embedded {
                { onward(page, is_reached) }
            }
        </div>
    }
}

fn steps(page: &Page) -> Html {
    let lesson = &page.state.lesson;
    html! {
        <nav class="steps" aria-label={page.plain(text::STEPS)}>
            for &step in LessonStep::VARIANTS {
                <button type="button" class={lesson.has_reached(step).then_some("reached")} aria-current={(step == lesson.step).then_some("step")}
                    aria-label={page.plain(text::numbered(step))} title={page.plain(text::title(step))} onclick={page.on_click(Action::Lesson(step))}>
                    { step.number() }
                </button>
            }
        </nav>
    }
}

fn onward(page: &Page, is_reached: bool) -> Html {
    let step = page.state.lesson.step;
    let (label, next) = match LessonStep::numbered(step.number() + 1) {
        Some(next) => (text::NEXT, Action::Lesson(next)),
        None => (text::PRACTISE, Action::Show(View::Quiz)),
    };
    html! {
        <div class="row onward">
            if let Some(back) = LessonStep::numbered(step.number() - 1) {
                { page.button("", text::BACK, page.on_click(Action::Lesson(back))) }
            }
            { page.button(if is_reached { "primary" } else { "" }, label, page.on_click(next)) }
            { page.button("link end", text::RESET, page.on_click(Action::Lesson(step))) }
        </div>
    }
}
