//! The GPU check's panel.

mod overlays;

use std::cell::Cell;

use futures::future::LocalBoxFuture;
use yew::prelude::*;

use super::browser::job::{Job, use_job};
use super::browser::webgpu;
use super::page::Page;
use super::widgets::progress;
use crate::app::{Action, StageAction};
use crate::figure::{Colour, Mark, SharedTint};
use crate::gpu::{self, GpuError, Report};
use crate::model::{GroupId, Launch, Yielder};
use crate::text::{gpu as text, launch, shell};

/// The panel, and what it lays over the grid.
pub struct Gpu {
    pub panel: Html,
    pub tint: Option<SharedTint>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq)]
struct Request {
    launch: Launch,
    selected: GroupId,
    /// Tells one press of the button from the next.
    attempt: u32,
}

fn verify(request: Request, yielder: &dyn Yielder) -> LocalBoxFuture<'_, Result<Report, GpuError>> {
    Box::pin(async move {
        webgpu::prepare()?;
        let mut report = gpu::verify(request.launch, request.selected, yielder).await?;
        webgpu::name(&mut report.adapter);
        Ok(report)
    })
}

#[hook]
pub fn use_gpu(page: &Page) -> Gpu {
    let launch = page.state.stage.launch;
    let thread = page.state.stage.selected();
    // A new launch gets a new cell, so an edit forgets the request and cancels its job.
    let request = use_memo(launch, |_| Cell::new(None::<Request>));
    let redraw = use_force_update();
    let job = use_job(request.get(), verify);
    let (switches, overlay, tint) = overlays::use_overlays(page);

    let is_running = matches!(job, Job::Running(_));
    let press = Callback::from(move |_| {
        let attempt = request.get().map_or(0, |last| last.attempt + 1);
        request.set(thread.filter(|_| !is_running).map(|thread| Request {
            launch,
            selected: thread.group,
            attempt,
        }));
        redraw.force_update();
    });
    let label = match job {
        Job::Idle => text::RUN,
        Job::Running(_) => shell::CANCEL,
        Job::Done(_) => text::RUN_AGAIN,
    };
    let report = job.done().and_then(|outcome| outcome.as_ref().as_ref().ok());
    let marks = report.iter().flat_map(|report| &report.first_differences).map(|difference| Mark {
        place: difference.expected.global.0,
        colour: Colour::Problem,
        glyph: '✕',
    });
    let panel = html! {
        <section class="card pad gpu">
            { page.heading(text::TITLE) }
            <div role="status">{ result(page, &job) }</div>
            <div class="row">
                <button type="button" class="primary" data-testid="verify-run" disabled={thread.is_none()} onclick={press}>{ page.say(label) }</button>
                { switches }
            </div>
            { overlay }
        </section>
    };
    Gpu { panel, tint, marks: marks.collect() }
}

fn result(page: &Page, job: &Job<Result<Report, GpuError>>) -> Html {
    let (state, checked, body) = match job {
        Job::Idle if page.state.stage.launch.is_empty() => {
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
    let reported = report
        .reported(page.state.stage.thread)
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

/// An offer only changes the launch. Running it takes another press.
fn offer(page: &Page, launch: Launch) -> Option<Html> {
    let api = page.state.api;
    let current = &page.state.stage.launch;
    (!page.state.is_locked).then(|| {
        page.button(
            "quiet",
            launch::use_launch(api, current, &launch),
            page.on_click(Action::Adopt(launch)),
        )
    })
}

fn failure(page: &Page, error: &GpuError) -> Html {
    let offered = if let GpuError::Refused(refusal) = error { refusal.offer } else { None };
    html! { <>{ page.paragraph("", text::error(error)) }{ offered.and_then(|launch| offer(page, launch)) }</> }
}
