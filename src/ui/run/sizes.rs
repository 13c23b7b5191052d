//! What came of trying other sizes, or other wave sizes.

use yew::prelude::*;

use crate::app::run::RunAction;
use crate::kernel::WaveTrial;
use crate::kernel::request::Change;
use crate::kernel::sizes::{Sweep, Trial};
use crate::run::SweepState;
use crate::text::run::{cost, sizes as text};
use crate::text::shell;
use crate::ui::page::Page;
use crate::ui::widgets::icon_button;

pub fn card(
    page: &Page,
    state: &SweepState,
    on_take: &Callback<Change>,
    on_close: Callback<MouseEvent>,
) -> Html {
    let (name, title, body) = match state {
        SweepState::Closed => return html! { <div role="status" class="stack" /> },
        SweepState::Wanted(_) => ("running", text::TRYING, Html::default()),
        SweepState::Waves(trials) => {
            (WaveTrial::worst(trials).into(), cost::waves_title(trials), waves(page, trials))
        }
        SweepState::Sizes(sweep) => {
            (sweep.state().into(), text::title(sweep), trials(page, sweep, on_take))
        }
    };
    html! {
        <div role="status" class="stack">
            <div class={classes!("card", "pad", "verdict-card", "sweep", name)} data-testid="sizes-result" data-state={name}>
                <div class="row">
                    { page.heading(title) }
                    <span class="end">{ icon_button(page.plain(shell::CLOSE), "✕", true, on_close) }</span>
                </div>
                { body }
            </div>
        </div>
    }
}

fn trials(page: &Page, sweep: &Sweep, on_take: &Callback<Change>) -> Html {
    if sweep.trials.is_empty() {
        return page.paragraph("", text::HOW_TO);
    }
    let row = |trial: &Trial| {
        let change = trial.change.clone();
        let sizes: Vec<String> = sweep
            .names
            .iter()
            .zip(&trial.sizes)
            .map(|(name, size)| format!("{name} = {size}"))
            .collect();
        html! {
            <li data-testid="trial" data-state={<&str>::from(trial.state)}>
                <button type="button" class="quiet" onclick={on_take.reform(move |_| change.clone())}><code>{ sizes.join(", ") }</code></button>
                <span class="muted">{ page.say(text::awkwardness(trial.awkwardness)) }</span>
                <span>{ page.say(text::outcome(trial)) }</span>
            </li>
        }
    };
    html! {
        <>
            <ul>{ for sweep.trials.iter().map(row) }</ul>
            { for text::assumptions(sweep).into_iter().map(|sentence| page.paragraph("explanation", sentence)) }
        </>
    }
}

fn waves(page: &Page, trials: &[WaveTrial]) -> Html {
    let row = |trial: &WaveTrial| {
        let lanes = trial.lanes;
        html! {
            <li data-testid="trial" data-state={<&str>::from(trial.state())}>
                <button type="button" class="quiet" onclick={page.on_run(move |_| RunAction::Wave(lanes))}><code>{ lanes }</code></button>
                <span>{ page.say(cost::wave_outcome(trial)) }</span>
            </li>
        }
    };
    html! { <ul class="waves">{ for trials.iter().map(row) }</ul> }
}
