//! The GPU check's panel.

use std::cell::Cell;

use futures::future::LocalBoxFuture;
use yew::prelude::*;

use super::overlays::{self, OverlayPanel, failure};
use crate::app::{Action, StageAction};
use crate::figure::{Colour, Mark};
use crate::gpu::{self, Difference, GpuError, Report};
use crate::model::{GroupId, Launch, Yielder};
use crate::text::{gpu as text, shell};
use crate::ui::browser::job::{Job, use_job};
use crate::ui::browser::{mouse, webgpu};
use crate::ui::page::Page;
use crate::ui::widgets::progress;

/// The panel, and the threads that differed.
pub struct GpuCheck {
    pub panel: Html,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq)]
struct Request {
    launch: Launch,
    selected: GroupId,
    /// Tells one press of the button from the next.
    attempt: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Asked {
    Nothing,
    Run(Request),
    Cancel,
}

fn verify(request: Request, yielder: &dyn Yielder) -> LocalBoxFuture<'_, Result<Report, GpuError>> {
    Box::pin(async move {
        webgpu::prepare()?;
        let mut report = gpu::verify(request.launch, request.selected, yielder).await?;
        report.adapter = webgpu::last_adapter();
        Ok(report)
    })
}

fn mark(difference: &Difference) -> Mark {
    Mark { place: difference.expected.global.0, colour: Colour::Problem, glyph: '✕' }
}

#[hook]
pub fn use_gpu_check(page: &Page) -> GpuCheck {
    let launch = page.state.launch();
    let thread = page.state.selected();
    // A new launch gets a new cell, so an edit forgets the request and cancels its job.
    let asked = use_memo(launch, |_| Cell::new(Asked::Nothing));
    let redraw = use_force_update();
    let request = if let Asked::Run(request) = asked.get() { Some(request) } else { None };
    let job = use_job(request, verify);

    let is_running = matches!(job, Job::Running(_));
    let is_cancelled = asked.get() == Asked::Cancel;
    let press = Callback::from(move |event: MouseEvent| {
        let Some(thread) = thread else { return };
        if !is_running {
            let attempt = request.map_or(0, |last| last.attempt + 1);
            asked.set(Asked::Run(Request { launch, selected: thread.group, attempt }));
        } else if !mouse::is_repeat(&event) {
            asked.set(Asked::Cancel);
        }
        redraw.force_update();
    });
    let label = match job {
        Job::Idle => text::RUN,
        Job::Running(_) => shell::CANCEL,
        Job::Done(_) => text::RUN_AGAIN,
    };
    let marks = match job.done().map(|outcome| &**outcome) {
        Some(Ok(report)) => report.first_differences.iter().map(mark).collect(),
        _ => Vec::new(),
    };
    let panel = html! {
        <section class="card pad gpu" tabindex="-1">
            { page.heading(text::TITLE) }
            <div role="status">{ if is_cancelled { page.paragraph("muted", text::CANCELLED) } else { result(page, &job) } }</div>
            <div class="row">
                <button type="button" class="primary" data-testid="verify-run" disabled={thread.is_none()} onclick={press}>{ page.say(label) }</button>
                { overlays::switches(page) }
            </div>
            <OverlayPanel ..page.clone() />
        </section>
    };
    GpuCheck { panel, marks }
}

fn result(page: &Page, job: &Job<Result<Report, GpuError>>) -> Html {
    let (state, checked, body) = match job {
        Job::Idle if page.state.launch().is_empty() => {
            return page.paragraph("muted", text::NOTHING_TO_RUN);
        }
        Job::Idle => return page.paragraph("muted intro", text::INTRO),
        Job::Running(percent) => (
            "running",
            0,
            html! { <>{ page.paragraph("muted", text::RUNNING) }{ progress(page, *percent) }</> },
        ),
        Job::Done(outcome) => match &**outcome {
            Ok(report) => (
                if report.is_match() { "match" } else { "mismatch" },
                report.compared,
                evidence(page, report),
            ),
            Err(error) => (
                if error.is_unavailable() { "unavailable" } else { "error" },
                0,
                failure(page, error),
            ),
        },
    };
    html! { <div class="stack" data-testid="verify-result" data-state={state} data-checked={checked.to_string()}>{ body }</div> }
}

fn evidence(page: &Page, report: &Report) -> Html {
    let reported = page
        .state
        .selected()
        .and_then(|thread| report.reported(thread.global))
        .map_or(text::NOT_KEPT, |thread| text::reported(&thread));
    let shader =
        html! { <pre class="code" tabindex="0">{ gpu::verification_shader(&report.launch) }</pre> };
    html! {
        <>
            { page.paragraph("verdict", text::verdict(report)) }
            for difference in &report.first_differences {
                { page.button("link", text::difference(difference), page.on_click(Action::Stage(StageAction::Select(difference.expected.global)))) }
            }
            { page.paragraph("muted", text::adapter(&report.adapter).then(reported)) }
            { page.details("", text::SHADER, shader) }
        </>
    }
}
