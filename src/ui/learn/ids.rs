//! One step of chapter 1, with its live figure and its goal.

use strum::VariantArray;
use yew::prelude::*;

use super::steps::navigation;
use crate::app::Action;
use crate::course::Exercise;
use crate::lesson::{Goal, LessonStep};
use crate::model::limits::blocking_problems;
use crate::pictures;
use crate::text::lesson as text;
use crate::ui::browser;
use crate::ui::page::Page;
use crate::ui::questions::Questions;
use crate::ui::stage::{figure, ids, launch_bar, limit_problems};

pub fn view(page: &Page) -> Html {
    let lesson = &page.state.lesson;
    let setup = lesson.step.setup();
    let work = if setup.goal == Goal::FinishQuiz {
        html! { <Questions ..page.clone() /> }
    } else {
        html! {
            <>
                { launch_bar(page, None, None) }
                { blocking_limits(page) }
                { figure(page, pictures::lesson(&page.state, page.locale), setup.ids, None) }
                if !setup.ids.is_empty() {
                    { ids::panel(page, setup.ids) }
                }
            </>
        }
    };
    let is_reached = lesson.current().is_reached;
    let status = if !is_reached {
        page.state.would_reach_goal().then_some(text::PRESS_ENTER)
    } else if lesson.is_goal_met(page.state.api) {
        let is_all_done = LessonStep::VARIANTS.iter().all(|&step| lesson.has_tick(step));
        Some(text::reached(lesson.step, is_all_done))
    } else {
        // The remark describes the figure that met the goal, and this is another.
        Some(text::DONE_EARLIER)
    };
    html! {
        <div class="lesson">
            if !page.state.is_embedded {
                { navigation(page) }
            }
            <article class="prose">
                { page.heading(if page.state.is_embedded { text::title(lesson.step) } else { text::numbered(lesson.step.number(), text::title(lesson.step)) }) }
                for paragraph in text::body(lesson.step, page.state.api) {
                    { page.paragraph(if paragraph.is_formula() { "formula" } else { "" }, paragraph) }
                }
            </article>
            <div class="card pad goal" data-testid="goal" data-state={if is_reached { "reached" } else { "open" }}>
                { page.paragraph("", text::goal(setup.goal)) }
                <p role="status" class="verdict">{ status.map(|status| page.say(status)) }</p>
            </div>
            <div class="work" key={lesson.step.number()}>{ work }</div>
            if !page.state.is_embedded {
                { onward(page, is_reached) }
            }
        </div>
    }
}

/// A launch that would not run reaches no goal, so the learner has to hear why.
fn blocking_limits(page: &Page) -> Html {
    if blocking_problems(page.state.api, &page.state.launch()).is_empty() {
        Html::default()
    } else {
        limit_problems(page, true)
    }
}

fn onward(page: &Page, is_reached: bool) -> Html {
    let step = page.state.lesson.step;
    let next = LessonStep::numbered(step.number() + 1)
        .map_or(Action::Exercise(Exercise::FirstKernel), Action::Lesson);
    let practise = page.dispatch.reform(|_| Action::Practise { seed: browser::seed() });
    html! {
        <div class="row onward">
            if let Some(back) = LessonStep::numbered(step.number() - 1) {
                { page.button("", text::BACK, page.on_click(Action::Lesson(back))) }
            }
            { page.button(if is_reached { "primary" } else { "" }, text::NEXT, page.on_click(next)) }
            if step == LessonStep::Quiz {
                { page.button("", text::PRACTISE, practise) }
            }
            { page.button("link end", text::RESET, page.on_click(Action::ResetStep)) }
        </div>
    }
}
