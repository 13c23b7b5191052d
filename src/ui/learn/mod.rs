//! Learn: chapter 1 on the IDs, and then the course's exercises.

mod exercise;
mod goal;
mod ids;
mod steps;

use std::rc::Rc;

use yew::prelude::*;

use self::exercise::OpenExercise;
use super::browser::course;
use super::browser::job::use_job;
use super::page::Page;
use crate::course::Exercise;
use crate::course::lesson::Lesson;
use crate::text::{course as text, run};

pub fn view(page: &Page) -> Html {
    match page.state.lesson.exercise {
        Some(exercise) => html! { <Download page={page.clone()} {exercise} /> },
        None => ids::view(page),
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    page: Page,
    exercise: Exercise,
}

#[component]
fn Download(&Props { ref page, exercise }: &Props) -> Html {
    let retries = use_state(|| 0_u32);
    let download = use_job(Some((exercise, *retries)), |(exercise, retries), _| {
        Box::pin(course::load(exercise, retries > 0))
    });
    let file = course::known(exercise);
    let following = exercise.next().filter(|_| file.is_some() && !page.state.is_embedded);
    use_job(following, |next, _| Box::pin(course::load(next, false)));
    let api = page.state.api;
    let lesson =
        use_memo((file, api), |(file, api)| Lesson::read(file.as_ref()?, *api).map(Rc::new));

    let key = format!("{} {api:?}", exercise.name());
    let retry = Callback::from(move |_| retries.set(*retries + 1));
    html! {
        <div class="lesson exercise">
            if !page.state.is_embedded {
                { steps::navigation(page) }
            }
            if let Some(lesson) = (*lesson).clone() {
                <OpenExercise {key} page={page.clone()} {exercise} {lesson} />
            } else {
                <article class="prose" role="status">
                    { page.heading(text::title(exercise)) }
                    if download.done().is_some() {
                        <p data-testid="input-problem">{ page.say(text::NOT_LOADED) }</p>
                        <div class="row">{ page.button("", run::TRY_AGAIN, retry) }</div>
                    } else {
                        { page.paragraph("muted", text::LOADING) }
                    }
                </article>
            }
        </div>
    }
}
