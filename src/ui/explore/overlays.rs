//! The switches for order and waves, the measuring, and the words under them.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use gloo::timers::callback::Timeout;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::overlay::{Measurement, Overlay, OverlayAction, Probe, REPLAY_STEPS, WAVE_SIZES};
use crate::app::{Action, Example};
use crate::gpu::{self, GpuError, Order, Waves};
use crate::model::{Launch, Yielder};
use crate::text::{Message, gpu as text, launch};
use crate::ui::browser::job::use_job;
use crate::ui::browser::webgpu;
use crate::ui::page::Page;
use crate::ui::widgets::{labelled, select, toggle};

const REPLAY_STEP_MS: u32 = 60;

async fn measure(probe: Probe) -> Result<Measurement, GpuError> {
    webgpu::prepare()?;
    match probe {
        Probe::Order(launch) => {
            let mut order = gpu::order(launch).await?;
            order.adapter = webgpu::last_adapter();
            Ok(Measurement::Order(Rc::new(order)))
        }
        Probe::Waves(launch, group) => {
            let mut waves = gpu::waves(launch, group).await?;
            if let Some((adapter, _)) = &mut waves.measured {
                *adapter = webgpu::last_adapter();
            }
            Ok(Measurement::Waves(group, Rc::new(waves)))
        }
    }
}

fn report((probe, dispatch): (Probe, Callback<Action>), _: &dyn Yielder) -> LocalBoxFuture<'_, ()> {
    Box::pin(async move {
        let measurement = measure(probe).await.unwrap_or_else(Measurement::Failed);
        dispatch.emit(Action::Overlay(OverlayAction::Measured(probe, measurement)));
    })
}

pub fn switches(page: &Page) -> Html {
    let switch = |overlay: Overlay, label: Message| {
        let onclick = page.on_click(Action::Overlay(OverlayAction::Toggle(overlay)));
        toggle(page.say(label), page.state.overlay.shown == Some(overlay), onclick)
    };
    html! {
        <div class="row end" role="group" aria-label={page.plain(text::OVERLAYS)} hidden={page.state.launch().is_empty()}>
            { switch(Overlay::Order, text::ORDER) }
            { switch(Overlay::Waves, text::WAVES) }
        </div>
    }
}

#[component]
pub fn OverlayPanel(page: &Page) -> Html {
    let state = &page.state;
    let probe = state.overlay_probe();
    use_job(probe.map(|probe| (probe, page.dispatch.clone())), report);
    let waves =
        state.selected().and_then(|thread| state.overlay.waves(&state.launch(), thread.group));
    let body = match (&state.overlay.measurement, waves) {
        _ if probe.is_some() => page.paragraph("muted", text::RUNNING),
        (_, Some(waves)) => wave_panel(page, &waves),
        (Some(Measurement::Order(order)), _) => {
            html! { <OrderPanel page={page.clone()} order={order.clone()} /> }
        }
        (Some(Measurement::Failed(error)), _) => failure(page, error),
        _ => Html::default(),
    };
    html! { <div class="stack" role="status" data-testid="overlay">{ body }</div> }
}

#[derive(PartialEq, Properties)]
struct Props {
    page: Page,
    order: Rc<Order>,
}

#[component]
fn OrderPanel(Props { page, order }: &Props) -> Html {
    let replayed = page.state.overlay.replayed;
    let is_playing = use_state(|| false);
    let go_to = page.dispatch.reform(|step| Action::Overlay(OverlayAction::Replay(step)));
    {
        let go_to = go_to.clone();
        use_effect_with((*is_playing, replayed), move |&(is_playing, replayed)| {
            let is_due = is_playing && replayed < REPLAY_STEPS;
            let tick =
                is_due.then(|| Timeout::new(REPLAY_STEP_MS, move || go_to.emit(replayed + 1)));
            move || drop(tick)
        });
    }
    let seek = Callback::from(move |(step, plays): (u64, bool)| {
        is_playing.set(plays);
        go_to.emit(step);
    });
    let scrub = seek.reform(|event: InputEvent| {
        (event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u64, false)
    });
    let [first, last] = text::FIRST_AND_LAST;
    let (larger, _) = Example::Million.setup();
    html! {
        <>
            { page.paragraph("", text::order(order)) }
            { page.paragraph("muted", text::adapter(&order.adapter)) }
            <div class="row muted">{ page.say(first) }<span class="ramp" />{ page.say(last) }</div>
            <div class="row">
                { page.button("", text::REPLAY, seek.reform(|_| (0, true))) }
                <input type="range" max={REPLAY_STEPS.to_string()} value={replayed.to_string()} aria-label={page.plain(text::REPLAY_POSITION)} oninput={scrub} />
            </div>
            if order.out_of_turn == 0 && larger.groups().total() > order.groups().into() {
                { offer(page, larger) }
            }
        </>
    }
}

fn wave_panel(page: &Page, waves: &Waves) -> Html {
    let options = WAVE_SIZES.iter().map(|lanes| ("", lanes.to_string())).collect();
    let selected = WAVE_SIZES.iter().position(|&lanes| lanes == waves.lanes);
    let choose =
        page.dispatch.reform(|at: usize| Action::Overlay(OverlayAction::Lanes(WAVE_SIZES[at])));
    html! {
        <>
            { page.paragraph("", text::waves(waves, page.state.api)) }
            if let Some(Measurement::Failed(error)) = &page.state.overlay.measurement {
                { page.paragraph("muted", text::error(error)) }
            }
            { labelled(page.say(text::LANES), select(page.plain(text::LANES), options, selected, choose)) }
        </>
    }
}

/// An offer only changes the launch. Running it takes another press.
fn offer(page: &Page, launch: Launch) -> Html {
    if page.state.is_locked {
        return Html::default();
    }
    let label = launch::use_launch(page.state.api, &page.state.launch(), &launch);
    page.button("quiet", label, page.on_click(Action::Adopt(launch)))
}

pub fn failure(page: &Page, error: &GpuError) -> Html {
    html! {
        <>
            { page.paragraph("", text::error(error)) }
            if let GpuError::Refused(refusal) = error && let Some(launch) = refusal.offer {
                { offer(page, launch) }
            }
        </>
    }
}
