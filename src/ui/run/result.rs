//! The verdict: the findings and their repairs, or why there are none to show.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::app::Action;
use crate::app::run::RunAction;
use crate::kernel::files::place_of;
use crate::kernel::finding::KernelFinding;
use crate::kernel::report::{RunOutcome, RunReport, Unjudged};
use crate::kernel::request::Change;
use crate::model::Launch;
use crate::model::format::joined;
use crate::pictures::run as pictures;
use crate::run::{Phase, RunResults, RunnerFailure, ShowAction, files};
use crate::text::run::{self as text, finding, outcome};
use crate::text::{Locale, Message, shell};
use crate::ui::browser::{focus, mouse, textarea};
use crate::ui::page::Page;
use crate::ui::widgets::progress;

pub struct ResultCard<'a> {
    pub page: &'a Page,
    pub results: &'a RunResults,
    pub editor: &'a NodeRef,
    pub on_cancel: Callback<MouseEvent>,
    pub on_run_again: Callback<MouseEvent>,
}

impl ResultCard<'_> {
    pub fn html(&self) -> Html {
        let Self { page, results, .. } = self;
        let obstacle = self.obstacle();
        let is_marked_old = obstacle.is_some();
        let announcement = outcome::announcement(results).map(|title| page.plain(title));
        html! {
            <section class="result" tabindex="-1" aria-label={page.plain(text::RESULT)} data-testid="run-result" data-state={results.state_name()}>
                <p class="unseen" role="status">{ announcement }</p>
                if results.is_running() {
                    { self.progress() }
                }
                { obstacle.unwrap_or_default() }
                if let Some(report) = &results.last_good {
                    <div class={classes!("card", "verdict-card", <&str>::from(report.outcome.state()), is_marked_old.then_some("old"))} data-old={results.is_old().to_string()}>
                        if is_marked_old {
                            <p class="old-note" data-testid="old-result">{ page.say(text::OLD) }</p>
                        }
                        { self.verdict(report) }
                    </div>
                }
            </section>
        }
    }

    /// The style sheet shows it only once the run has taken a moment.
    fn progress(&self) -> Html {
        let page = self.page;
        let (label, percent) = match self.results.phase {
            Phase::Running(percent) if self.results.last_good.is_some() => {
                (text::RUNNING_ANEW, percent)
            }
            Phase::Running(percent) => (text::RUNNING, percent),
            _ => (text::LOADING, 0),
        };
        html! {
            <div class="card working-on">
                <span>{ page.say(label) }</span>
                { progress(page, percent) }
                { page.tested_button("quiet", Some("cancel"), shell::CANCEL, self.on_cancel.clone()) }
            </div>
        }
    }

    /// What kept the kernel from running to its end.
    fn obstacle(&self) -> Option<Html> {
        let page = self.page;
        let again =
            |label| page.tested_button("", Some("run-again"), label, self.on_run_again.clone());
        let (title, detail, button) = match self.results.phase {
            Phase::Cancelled => (text::CANCELLED, None, Some(again(text::RUN_AGAIN))),
            Phase::Failed(failure) => {
                let (title, detail) = text::failure(failure);
                let can_retry = failure != RunnerFailure::NoSimd;
                (title, Some(detail), can_retry.then(|| again(text::TRY_AGAIN)))
            }
            _ => {
                let shown = self.results.shown_outcome()?;
                let button = match shown {
                    RunOutcome::Ran { .. } => return None,
                    RunOutcome::Refused { smaller: Some(change), .. } if !page.state.is_locked => {
                        let is_current = self.results.current().is_some();
                        Some(self.change_button(
                            "primary",
                            "scale-down",
                            text::SMALLER_RUN,
                            change,
                            is_current,
                        ))
                    }
                    _ => shown.other_language().filter(|_| !page.state.is_locked).map(|api| {
                        let switch = page.dispatch.reform(move |_| Action::Api(api));
                        page.tested_button(
                            "primary",
                            Some("read-as"),
                            outcome::read_as(api),
                            switch,
                        )
                    }),
                };
                let (title, detail) = outcome::headline(shown)?;
                (title, Some(detail), button)
            }
        };
        Some(html! {
            <div class="card pad obstacle" data-testid="run-problem">
                { page.heading(title) }
                if let Some(detail) = detail {
                    { page.paragraph("", detail) }
                }
                { button.unwrap_or_default() }
            </div>
        })
    }

    fn verdict(&self, report: &RunReport) -> Html {
        let page = self.page;
        let (RunOutcome::Ran { findings, unjudged }, Some(setup)) =
            (&report.outcome, &report.setup)
        else {
            return Html::default();
        };
        html! {
            <>
                if let Some((title, detail)) = outcome::headline(&report.outcome) {
                    <div class="pad headline">{ page.heading(title) }{ page.paragraph("", detail) }</div>
                }
                for (position, each) in findings.iter().enumerate() {
                    { self.finding(position, each, &findings[..position], &setup.launch) }
                }
                if !unjudged.is_empty() {
                    { self.unjudged(unjudged) }
                }
            </>
        }
    }

    fn finding(
        &self,
        position: usize,
        found: &KernelFinding,
        above: &[KernelFinding],
        launch: &Launch,
    ) -> Html {
        let Self { page, results, .. } = self;
        let api = results.last_good_api;
        let words = finding::describe(found, api, launch);
        // The words are those of the API that it was found in, even once it is old.
        let worded = Page { locale: Locale { api, ..page.locale }, ..(*page).clone() };
        let lines: Vec<u32> = found.lines.iter().map(|&line| place_of(line).1).collect();
        let repairs: Vec<_> =
            results.repairs_for(position).filter(|_| !page.state.is_locked).collect();
        let is_explained = above
            .last()
            .is_some_and(|last| (last.effect, last.cause) == (found.effect, found.cause));
        let is_current = results.are_repairs_current;
        html! {
            <div class="pad finding" data-testid="finding" data-kind={<&str>::from(found.kind)} data-resource={found.resource.clone().unwrap_or_default()}
                data-level={<&str>::from(found.level)} data-count={found.count.to_string()} data-lines={joined(&lines, ",")}>
                <div class="row">
                    <h2>{ worded.say(words.title) }</h2>
                    { page.tested_button("quiet", Some("show-finding"), text::pictures::SHOW_FINDING, self.on_show(found)) }
                </div>
                <p>{ worded.say(words.evidence) }{ " " }<span class="muted extent">{ worded.say(words.extent) }</span></p>
                if !is_explained {
                    <p class="explanation">{ worded.say(words.explanation) }</p>
                }
                if let Some(doubt) = words.doubt {
                    <p class="explanation">{ worded.say(doubt) }</p>
                }
                for repair in repairs {
                    { self.change_button("primary", "fix", finding::repair(&repair.steps, api, launch), &repair.change, is_current) }
                }
            </div>
        }
    }

    /// Takes the pictures and the code to a finding.
    fn on_show(&self, finding: &KernelFinding) -> Callback<MouseEvent> {
        let cameras = self
            .results
            .drawing
            .as_ref()
            .map_or_default(|drawing| pictures::cameras_on(drawing, finding));
        let line =
            finding.evidence.culprit().map(|(_, line)| line).or(finding.lines.first().copied());
        let finding = Box::new(finding.clone());
        let act = self.page.on_run(|action| action);
        let editor = self.editor.clone();
        Callback::from(move |_| {
            act.emit(RunAction::Show(ShowAction::Finding(finding.clone())));
            for (picture, camera) in cameras.clone() {
                act.emit(RunAction::Frame(picture, camera));
            }
            if let (Some(area), Some((file, line))) =
                (editor.cast::<HtmlTextAreaElement>(), line.map(place_of))
            {
                act.emit(RunAction::ShowFile(file));
                textarea::show_line(&area, line as usize);
            }
            if let Some(card) = focus::find(".pictures") {
                focus::reveal(&card, &card, [8.0, 8.0]);
            }
        })
    }

    fn unjudged(&self, unjudged: &[Unjudged]) -> Html {
        let page = self.page;
        let unit = page.state.run.draft.request(page.state.api).unit;
        let confirmation = self.results.confirmation(unit).filter(|_| !page.state.is_locked);
        html! {
            <div class="pad unjudged" data-testid="unjudged">
                <h3>{ page.say(text::NOT_JUDGED) }</h3>
                <ul>
                    for each in unjudged {
                        <li>{ page.say(outcome::unjudged(each)) }</li>
                    }
                </ul>
                if let Some(change) = confirmation {
                    { self.change_button("quiet", "confirm-all", text::CONFIRM_ALL, &change, !self.results.is_old()) }
                }
            </div>
        }
    }

    /// A change that was made for earlier inputs would undo the edits since, so it is disabled.
    fn change_button(
        &self,
        look: &'static str,
        test_id: &'static str,
        label: Message,
        change: &Change,
        is_current: bool,
    ) -> Html {
        let editor = self.editor.clone();
        let change = change.clone();
        let shown_file = self.page.state.run.shown_file;
        let apply = self.page.on_run(RunAction::Apply);
        let onclick = move |event: MouseEvent| {
            if mouse::is_repeat(&event) {
                return;
            }
            if let Some(code) = &change.code
                && let Some(area) = editor.cast::<HtmlTextAreaElement>()
            {
                textarea::edit(&area, files::shown(code, shown_file).1.text);
            }
            apply.emit(change.clone());
        };
        html! {
            <button type="button" class={classes!("change", look)} data-testid={test_id} disabled={!is_current} {onclick}>{ self.page.label(label) }</button>
        }
    }
}
