//! Order and waves, as colours on the grid.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use gloo::timers::callback::Timeout;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{failure, offer};
use crate::app::Example;
use crate::figure::{Colour, Layout, Patch, SharedTint, Tint};
use crate::gpu::{self, GpuError, Order, Waves};
use crate::model::{GlobalId, GroupId, Launch, LocalId, PerAxis, Yielder};
use crate::text::gpu as text;
use crate::ui::browser::job::{Job, use_job};
use crate::ui::browser::webgpu;
use crate::ui::page::Page;
use crate::ui::widgets::{labelled, select, toggle};

const WAVE_SIZES: [u64; 6] = [4, 8, 16, 32, 64, 128];
const REPLAY_STEPS: u64 = 60;
const REPLAY_STEP_MS: u32 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    Order,
    Waves,
}

#[derive(Clone, Copy)]
struct Controls {
    /// With the launch that it was switched on for. An edit must not start GPU work by itself.
    shown: Option<(Overlay, Launch)>,
    replayed: u64,
    is_playing: bool,
    /// Asks for a typical layout even where a measurement could be had.
    lanes: Option<u64>,
}

struct OrderTint {
    order: Rc<Result<Order, GpuError>>,
    replayed: u64,
}

impl OrderTint {
    fn turn(&self, place: PerAxis) -> Option<(u64, u64, LocalId)> {
        let order = self.order.as_ref().as_ref().ok()?;
        let thread = order.launch.thread(GlobalId(place))?;
        let turn = order.turn(thread.group);
        (turn * REPLAY_STEPS <= self.replayed * order.groups()).then_some((
            turn,
            order.groups(),
            thread.local,
        ))
    }
}

impl Tint for OrderTint {
    fn grain(&self) -> [u64; 2] {
        let launch = self.order.as_ref().as_ref().map_or(Launch::HOME, |order| order.launch);
        let PerAxis { x: width, y: height, .. } = launch.size().axes();
        let layout = Layout::new(launch.extent(), launch.size().x);
        // Groups that straddle the rows of a wrapped line do not line up in columns.
        if layout.cells[0].is_multiple_of(width) { [width, height] } else { [1, 1] }
    }

    fn colour(&self, _: &Patch, first: PerAxis) -> Option<Colour> {
        let (turn, groups, _) = self.turn(first)?;
        Some(Colour::RAMP[((turn - 1) * Colour::RAMP.len() as u64 / groups) as usize])
    }

    fn label(&self, place: PerAxis) -> Option<String> {
        Some(
            self.turn(place)
                .filter(|(.., local)| [local.x, local.y] == [0, 0])
                .map_or_else(String::new, |(turn, ..)| format!("#{turn}")),
        )
    }
}

struct WaveTint {
    waves: Waves,
    launch: Launch,
    group: GroupId,
}

impl WaveTint {
    fn wave(&self, place: PerAxis) -> Option<u64> {
        let thread =
            self.launch.thread(GlobalId(place)).filter(|thread| thread.group == self.group)?;
        Some(self.waves.wave_of(thread.index))
    }
}

impl Tint for WaveTint {
    fn colour(&self, _: &Patch, first: PerAxis) -> Option<Colour> {
        // Far apart on the ramp, so that neighbouring waves differ.
        Some(Colour::RAMP[[0, 3, 1, 4, 2, 5][self.wave(first)? as usize % 6]])
    }

    fn label(&self, place: PerAxis) -> Option<String> {
        Some(format!("w{}", self.wave(place)?))
    }

    fn area(&self) -> Option<(PerAxis, PerAxis)> {
        Some(self.launch.corners(self.group))
    }
}

fn measure_order(launch: Launch, _: &dyn Yielder) -> LocalBoxFuture<'_, Result<Order, GpuError>> {
    Box::pin(async move {
        webgpu::prepare()?;
        let mut order = gpu::order(launch).await?;
        webgpu::name(&mut order.adapter);
        Ok(order)
    })
}

fn measure_waves(
    (launch, group): (Launch, GroupId),
    _: &dyn Yielder,
) -> LocalBoxFuture<'_, Result<Waves, GpuError>> {
    Box::pin(async move {
        webgpu::prepare()?;
        let mut waves = gpu::waves(launch, group).await?;
        waves.measured.iter_mut().for_each(|(adapter, _)| webgpu::name(adapter));
        Ok(waves)
    })
}

/// The switches and the explanation, and the tint for the grid.
#[hook]
pub fn use_overlays(page: &Page) -> (Html, Html, Option<SharedTint>) {
    let launch = page.state.stage.launch;
    let group = page.state.stage.selected().map(|thread| thread.group);
    let state = use_state(|| Controls {
        shown: None,
        replayed: REPLAY_STEPS,
        is_playing: false,
        lanes: None,
    });
    let controls = *state;
    let shown = controls
        .shown
        .filter(|(_, shown_for)| *shown_for == launch && group.is_some())
        .map(|(overlay, _)| overlay);
    let order = use_job((shown == Some(Overlay::Order)).then_some(launch), measure_order);
    let watched = group.filter(|_| shown == Some(Overlay::Waves));
    let waves = use_job(
        watched.filter(|_| controls.lanes.is_none()).map(|group| (launch, group)),
        measure_waves,
    );
    let set = Callback::from(move |controls| state.set(controls));
    {
        let set = set.clone();
        use_effect(move || {
            let is_due = controls.is_playing
                && controls.replayed < REPLAY_STEPS
                && shown == Some(Overlay::Order);
            let tick = is_due.then(|| {
                Timeout::new(REPLAY_STEP_MS, move || {
                    set.emit(Controls { replayed: controls.replayed + 1, ..controls })
                })
            });
            move || drop(tick)
        });
    }

    let switch = |overlay: Overlay, label| {
        let next = Controls {
            shown: (shown != Some(overlay)).then_some((overlay, launch)),
            replayed: REPLAY_STEPS,
            is_playing: false,
            lanes: None,
        };
        toggle(page.say(label), shown == Some(overlay), set.reform(move |_| next))
    };
    let switches = html! {
        <div class="row end" role="group" aria-label={page.plain(text::OVERLAYS)} hidden={group.is_none()}>
            { switch(Overlay::Order, text::ORDER) }
            { switch(Overlay::Waves, text::WAVES) }
        </div>
    };
    let (body, tint) = match (&order, &waves, watched) {
        (Job::Running(_), ..) | (_, Job::Running(_), _) => {
            (page.paragraph("muted", text::RUNNING), None)
        }
        (Job::Done(order), ..) => {
            let tint: Rc<dyn Tint> =
                Rc::new(OrderTint { order: order.clone(), replayed: controls.replayed });
            match &**order {
                Ok(order) => (order_panel(page, order, controls, &set), Some(tint)),
                Err(error) => (failure(page, error), None),
            }
        }
        (_, measured, Some(group)) => {
            let measured = measured.done().map(|outcome| &**outcome);
            let typical = || {
                Waves::typical(launch.size_of(group).product() as u64, controls.lanes.unwrap_or(32))
            };
            let waves = measured.and_then(|outcome| outcome.clone().ok()).unwrap_or_else(typical);
            let body = wave_panel(
                page,
                &waves,
                measured.and_then(|outcome| outcome.as_ref().err()),
                controls,
                &set,
            );
            (body, Some(Rc::new(WaveTint { waves, launch, group }) as Rc<dyn Tint>))
        }
        _ => (Html::default(), None),
    };
    (
        switches,
        html! { <div class="stack" role="status" data-testid="overlay">{ body }</div> },
        tint.map(SharedTint),
    )
}

fn order_panel(page: &Page, order: &Order, controls: Controls, set: &Callback<Controls>) -> Html {
    let [first, last] = text::FIRST_AND_LAST;
    let scrub = set.reform(move |event: InputEvent| {
        let replayed = event
            .target_unchecked_into::<HtmlInputElement>()
            .value()
            .parse()
            .unwrap_or(REPLAY_STEPS);
        Controls { replayed, is_playing: false, ..controls }
    });
    let larger = Some(Example::Million.setup().0)
        .filter(|larger| order.out_of_turn == 0 && larger.groups().total() > order.groups().into());
    html! {
        <>
            { page.paragraph("", text::order(order)) }
            { page.paragraph("muted", text::adapter(&order.adapter)) }
            <div class="row muted">{ page.say(first) }<span class="ramp" />{ page.say(last) }</div>
            <div class="row">
                { page.button("", text::REPLAY, set.reform(move |_| Controls { replayed: 0, is_playing: true, ..controls })) }
                <input type="range" max={REPLAY_STEPS.to_string()} value={controls.replayed.to_string()} aria-label={page.plain(text::REPLAY_POSITION)} oninput={scrub} />
            </div>
            { larger.and_then(|launch| offer(page, launch)).unwrap_or_default() }
        </>
    }
}

fn wave_panel(
    page: &Page,
    waves: &Waves,
    error: Option<&GpuError>,
    controls: Controls,
    set: &Callback<Controls>,
) -> Html {
    let options = WAVE_SIZES.iter().map(|lanes| ("", lanes.to_string())).collect();
    let selected = WAVE_SIZES.iter().position(|&lanes| lanes == waves.lanes);
    let choose = set.reform(move |at: usize| Controls { lanes: Some(WAVE_SIZES[at]), ..controls });
    html! {
        <>
            { page.paragraph("", text::waves(waves, page.state.api)) }
            if let Some(error) = error {
                { page.paragraph("muted", text::error(error)) }
            }
            { labelled(page.say(text::LANES), select(page.plain(text::LANES), options, selected, choose)) }
        </>
    }
}
