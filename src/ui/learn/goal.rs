//! An exercise's goal, what of it the code on screen meets, and why it fails.

use yew::prelude::*;

use crate::course::lesson::Lesson;
use crate::course::verdict::{ComparedElement, Failure, Mark, Problem, WrongOutput};
use crate::course::{Size, Spec};
use crate::kernel::finding::FindingKind;
use crate::kernel::report::RunOutcome;
use crate::run::{Phase, RunResults};
use crate::text::run::{self, outcome};
use crate::text::{Message, course as text, lesson};
use crate::ui::page::Page;

pub struct GoalCard<'a> {
    pub page: &'a Page,
    pub lesson: &'a Lesson,
    pub spec: Spec,
    pub chapter: usize,
    pub results: &'a RunResults,
    pub is_untouched: bool,
    pub drawn_size: Size,
    pub on_draw: Callback<Size>,
    pub on_run_again: Callback<MouseEvent>,
}

impl GoalCard<'_> {
    pub fn html(&self) -> Html {
        let Self { page, lesson, results, .. } = self;
        let state = if results.is_running() || results.awaits_mark() {
            "running"
        } else if results.has_passed() {
            "reached"
        } else {
            "open"
        };
        let obstacle = self.obstacle();
        // The last mark stays up during a run, so that typing does not flicker.
        let mark = results.mark.as_deref().filter(|_| obstacle.is_none());
        let done =
            mark.filter(|mark| mark.passes()).map(|_| lesson::done(Message::worded(&lesson.done)));
        let check = |(holds, words): (Option<bool>, Message)| {
            let (class, sign) = match holds {
                Some(true) => ("met", "✓"),
                Some(false) => ("missed", "✕"),
                None => ("muted", "○"),
            };
            html! { <li {class} data-testid="check"><b>{ sign }</b><span>{ page.say(words) }</span></li> }
        };
        html! {
            <div class={classes!("card", "pad", "goal", done.is_some().then_some("passed"))} data-testid="goal" data-state={state}>
                { page.paragraph("", lesson::try_it(Message::worded(&lesson.goal))) }
                <ul class="checks" aria-live="polite">{ for text::checks(&self.spec, mark).into_iter().map(check) }</ul>
                <p role="status" class="verdict">{ done.map(|done| page.say(done)) }</p>
                { obstacle.or(mark.map(|mark| self.reasons(mark))).unwrap_or_default() }
                if self.drawn_size != self.spec.shown {
                    <p>{ self.draw_button(text::DRAW_OWN_SIZE, self.spec.shown) }</p>
                }
            </div>
        }
    }

    /// What kept the kernel from running to its end.
    fn obstacle(&self) -> Option<Html> {
        let page = self.page;
        let (title, detail) = match (&self.results.phase, self.results.shown_outcome()) {
            (Phase::Failed(failure), _) => run::failure(*failure),
            (_, None | Some(RunOutcome::Ran { .. })) => return None,
            (_, Some(shown)) => outcome::headline(shown)?,
        };
        Some(html! {
            <div class="reasons" data-testid="run-problem">
                <p><b>{ page.say(title) }</b></p>
                { page.paragraph("", detail) }
                if matches!(self.results.phase, Phase::Failed(_)) {
                    <p>{ page.tested_button("", Some("run-again"), run::TRY_AGAIN, self.on_run_again.clone()) }</p>
                }
            </div>
        })
    }

    /// They stay folded until the first edit, so that the learner looks at the pictures first.
    fn reasons(&self, mark: &Mark) -> Html {
        let page = self.page;
        let mistake = mark.mistake.as_ref().and_then(|name| self.lesson.mistakes.get(name));
        let mistake = mistake.map(Message::worded).or_else(|| text::general_mistake(mark));
        if mistake.is_none() && mark.failure.is_none() {
            return Html::default();
        }
        html! {
            <details class="reasons" open={!self.is_untouched} data-testid="reasons">
                <summary>{ page.say(text::WHY_NOT) }</summary>
                if let Some(mistake) = mistake {
                    <p data-testid="mistake" data-name={mark.mistake.clone()}>{ page.say(mistake) }</p>
                }
                { mark.failure.as_ref().map_or_default(|failure| self.failure(failure, mark.mistake.is_some())) }
            </details>
        }
    }

    fn failure(&self, failure: &Failure, is_named: bool) -> Html {
        let page = self.page;
        let problem = failure
            .problem
            .as_ref()
            .filter(|problem| failure.wrong.is_none() || self.adds(problem))
            .map(|problem| text::problem(problem, &self.spec, page.locale.api, is_named));
        html! {
            <>
                <p data-testid="failing-size">
                    { page.say(text::smallest_failure(&self.spec, failure)) }{ " " }
                    if ![self.drawn_size, self.spec.shown].contains(&failure.size) {
                        { self.draw_button(text::DRAW_SIZE, failure.size) }
                    }
                </p>
                { problem.map_or_default(|problem| page.paragraph("", problem)) }
                if let Some(wrong) = &failure.wrong {
                    <p data-testid="first-wrong">{ page.say(text::first_wrong(&self.spec, wrong)) }</p>
                    { comparison(page, wrong) }
                }
            </>
        }
    }

    /// Whether it tells the learner more than the wrong output does. Races are taught in chapter 3.
    fn adds(&self, problem: &Problem) -> bool {
        let Problem::Finding(finding, _) = problem else { return true };
        match finding.kind {
            FindingKind::Unwritten => false,
            FindingKind::Race => self.chapter >= 3,
            _ => true,
        }
    }

    fn draw_button(&self, label: Message, size: Size) -> Html {
        self.page.tested_button(
            "link",
            Some("draw-size"),
            label,
            self.on_draw.reform(move |_| size),
        )
    }
}

fn comparison(page: &Page, wrong: &WrongOutput) -> Html {
    let row = |label: Message, cell: fn(&ComparedElement) -> Html| {
        html! { <tr><th scope="row">{ page.say(label) }</th>{ for wrong.around.iter().map(cell) }</tr> }
    };
    html! {
        <div class="comparison" data-testid="comparison" tabindex="0">
            <table>
                { row(text::index_row(wrong), |element| html! { <th scope="col">{ element.x }</th> }) }
                { row(text::EXPECTED, |element| html! { <td>{ text::number(Some(element.expected)) }</td> }) }
                { row(text::YOURS, |element| html! { <td class={(!element.is_right).then_some("wrong")}>{ text::number(element.found) }</td> }) }
            </table>
        </div>
    }
}
