//! The menu of chapters, and the steps of the one on show.

use strum::VariantArray;
use yew::prelude::*;

use crate::app::{Action, State};
use crate::course::Exercise;
use crate::lesson::LessonStep;
use crate::text::{Message, course, lesson as text};
use crate::ui::page::Page;
use crate::ui::widgets::select;

struct StepButton {
    title: Message,
    has_tick: bool,
    is_current: bool,
    open: Action,
}

fn steps_of(state: &State, chapter: usize) -> Vec<StepButton> {
    let lesson = &state.lesson;
    let of_ids = |&step: &LessonStep| StepButton {
        title: text::title(step),
        has_tick: lesson.has_tick(step),
        is_current: lesson.exercise.is_none() && step == lesson.step,
        open: Action::Lesson(step),
    };
    let of_exercise = |exercise: Exercise| StepButton {
        title: course::title(exercise),
        has_tick: lesson.has_passed(exercise, state.api),
        is_current: lesson.exercise == Some(exercise),
        open: Action::Exercise(exercise),
    };
    match chapter {
        1 => LessonStep::VARIANTS.iter().map(of_ids).collect(),
        _ => Exercise::in_chapter(chapter).map(of_exercise).collect(),
    }
}

pub fn navigation(page: &Page) -> Html {
    let current = page.state.lesson.exercise.map_or(1, Exercise::chapter);
    let name = |(name, chapter): (Message, usize)| {
        let is_done = steps_of(&page.state, chapter).iter().all(|step| step.has_tick);
        ("", page.plain(text::numbered(chapter, name)) + if is_done { " ✓" } else { "" })
    };
    let names = course::CHAPTERS.into_iter().zip(1..).map(name).collect();
    let state = page.state.clone();
    // A chapter opens at its first step without a tick.
    let on_chapter = page.dispatch.reform(move |at: usize| {
        let mut steps = steps_of(&state, at + 1);
        steps.swap_remove(steps.iter().position(|step| !step.has_tick).unwrap_or(0)).open
    });
    html! {
        <nav class="chapters" aria-label={page.plain(text::STEPS)}>
            { select(page.plain(course::CHAPTER), names, Some(current - 1), on_chapter) }
            <div class="steps">
                for (step, number) in steps_of(&page.state, current).into_iter().zip(1..) {
                    <button type="button" class={step.has_tick.then_some("reached")} aria-current={step.is_current.then_some("step")}
                        aria-label={page.plain(text::numbered(number, step.title.clone()))} title={page.plain(step.title)} onclick={page.on_click(step.open)}>
                        { number }
                    </button>
                }
            </div>
        </nav>
    }
}
