//! The bar over the editor: the launch in the API's own syntax, the values, and the menus.

use strum::VariantArray;
use threadgrid_runner::Task;
use yew::prelude::*;

use crate::app::run::RunAction;
use crate::kernel::report::{Setup, Source};
use crate::kernel::request::{Input, Request};
use crate::model::Axis;
use crate::model::launch::Unit;
use crate::run::typed::Expecting;
use crate::run::{
    AxisTexts, KernelExample, LaunchFields, RunInputs, RunResults, ShowAction, ValueField,
    value_fields,
};
use crate::text::{Message, launch, run as text};
use crate::ui::bench::field::{Field, assumed};
use crate::ui::page::Page;
use crate::ui::stage::call_switch;
use crate::ui::widgets::{call_line, labelled, select};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub inputs: RunInputs,
    pub results: RunResults,
    pub on_try: Callback<Task>,
}

#[component]
pub fn InputBar(Props { page, inputs, results, on_try }: &Props) -> Html {
    let state = &page.state;
    let setup = results.setup.as_deref();
    let has_cost = inputs.shown.has_cost;
    let is_unfolded = use_state(|| false);
    let values = value_fields(&state.run.draft.code(state.api), inputs, results);
    let minor_count = values.iter().filter(|value| value.is_minor).count();
    let fold_label = if *is_unfolded { text::FEWER_VALUES } else { text::more_values(minor_count) };
    let toggle = {
        let is_unfolded = is_unfolded.clone();
        move |_| is_unfolded.set(!*is_unfolded)
    };
    html! {
        <div class="input-bar" tabindex="-1">
            <div class="launch">
                { launch_fields(page, inputs, results) }
                // One list, so that a field keeps the focus when typing in it makes it a main one.
                <>{ for values.iter().map(|value| value_field(page, value, results, *is_unfolded)) }</>
                if minor_count > 0 {
                    <button type="button" class="link" data-testid="more-values" aria-expanded={is_unfolded.to_string()} onclick={toggle}>{ page.say(fold_label) }</button>
                }
            </div>
            <div class="row end">
                if let Some(setup) = setup && !state.is_locked {
                    { kernel_menus(page, inputs, setup, on_try) }
                }
                if !state.is_locked {
                    <button type="button" data-testid="cost-switch" aria-pressed={has_cost.to_string()}
                        onclick={page.on_show(move |_| ShowAction::Cost(!has_cost))}>{ page.say(text::cost::COST) }</button>
                    { page.tested_button("", Some("try-sizes"), text::sizes::TRY, on_try.reform(|_| Task::TrySizes)) }
                }
                if !state.is_locked && !state.is_embedded {
                    { examples(page) }
                }
            </div>
        </div>
    }
}

/// A line of code with three fields in it.
struct LaunchLine {
    test_id: &'static str,
    label: Message,
    parts: [&'static str; 4],
    axes: AxisTexts,
    source: Source,
    is_invalid: bool,
    on_change: Callback<AxisTexts>,
}

impl LaunchLine {
    fn html(&self, page: &Page, extra: Option<Html>) -> Html {
        let input = |axis: Axis| {
            let test_id = format!("{}-{}", self.test_id, axis.name());
            let text = self.axes.0[axis].clone();
            if self.source == Source::Code {
                return html! { <span data-testid={test_id}>{ text }</span> };
            }
            let axes = self.axes.clone();
            let on_text = self.on_change.reform(move |text: String| axes.with(axis, &text));
            html! {
                <Field page={page.clone()} label={launch::on_axis(self.label.clone(), axis)} {test_id} {text}
                    expecting={Expecting::Count} is_invalid={self.is_invalid} {on_text} />
            }
        };
        let axes = self.axes.clone();
        let is_assumed = self.source == Source::Assumed;
        html! {
            <div class={classes!("input", is_assumed.then_some("assumed"))} role="group" aria-label={page.plain(self.label.clone())}>
                <div class="call">{ call_line(&self.parts, &input) }</div>
                { extra.unwrap_or_default() }
                if is_assumed {
                    { assumed(page, self.label.clone(), self.on_change.reform(move |_| axes.clone())) }
                }
            </div>
        }
    }
}

fn launch_fields(page: &Page, inputs: &RunInputs, results: &RunResults) -> Html {
    let api = page.state.api;
    let Some(fields) = LaunchFields::new(api, inputs, results) else { return Html::default() };
    let unit = fields.unit;
    let group_size = LaunchLine {
        test_id: "numthreads",
        label: launch::SIZE,
        parts: api.spec().size_syntax.parts,
        axes: fields.group_size,
        source: fields.group_size_source,
        is_invalid: results.refuses(&Input::GroupSize),
        on_change: page.on_run(RunAction::GroupSize),
    };
    let dispatch = LaunchLine {
        test_id: if unit == Unit::Threads { "threads" } else { "dispatch" },
        label: launch::arguments(unit),
        parts: fields.call.parts,
        axes: fields.dispatch,
        source: fields.dispatch_source,
        is_invalid: results.refuses(&Input::Dispatch),
        on_change: page.on_run(move |axes| RunAction::Dispatch(unit, axes)),
    };
    let switch = results.setup.as_ref().and_then(|setup| {
        let launch = setup.launch;
        let recount =
            move |unit| RunAction::Dispatch(unit, AxisTexts::of(launch.counting(unit).arguments()));
        call_switch(page, unit, page.on_run(recount))
    });
    html! { <>{ group_size.html(page, None) }{ dispatch.html(page, switch) }</> }
}

fn value_field(page: &Page, value: &ValueField, results: &RunResults, is_unfolded: bool) -> Html {
    let ValueField { name, text, source, expecting, is_minor } = value.clone();
    let label = Message::verbatim(name.as_str());
    let is_assumed = source == Some(Source::Assumed);
    let is_invalid = results.refuses(&Input::Value(name.clone()));
    let own_name = name.clone();
    let on_text = page.on_run(move |text| RunAction::Value(own_name.clone(), text));
    let shown = text.clone();
    let on_confirm = on_text.reform(move |_| shown.clone());
    html! {
        <div key={name.as_str()} class={classes!("input", is_assumed.then_some("assumed"))} hidden={is_minor && !is_unfolded}>
            <div class="call">
                <span>{ &name }{ " = " }</span>
                <Field page={page.clone()} label={label.clone()} test_id="value" name={name.clone()} {text} {expecting} {is_invalid} {on_text} />
            </div>
            { match source {
                Some(Source::Assumed) => assumed(page, label, on_confirm),
                Some(Source::Code) => html! { <span class="muted">{ page.say(text::FROM_CODE) }</span> },
                Some(Source::User) => Html::default(),
                None => html! { <span class="assumption">{ page.say(text::NEEDED) }</span> },
            } }
        </div>
    }
}

/// The entry point and the wave size, each only where there is a choice.
fn kernel_menus(page: &Page, inputs: &RunInputs, setup: &Setup, on_try: &Callback<Task>) -> Html {
    let menu = |label: Message, items: Vec<String>, current: &str, on_choose: Callback<usize>| {
        let selected = items.iter().position(|item| item == current).unwrap_or(0);
        let items = items.into_iter().map(|item| ("", item)).collect();
        labelled(
            page.say(label.clone()),
            select(page.plain(label), items, Some(selected), on_choose),
        )
    };
    let entries = setup.entries.clone();
    let entry = inputs.entry.as_ref().filter(|name| entries.contains(name)).unwrap_or(&setup.entry);
    let on_entry = page.on_run(move |at: usize| RunAction::Entry(entries[at].clone()));
    let sizes = Request::WAVE_SIZES.iter().map(u32::to_string).collect();
    let wave = inputs.wave.unwrap_or(Request::DEFAULT_WAVE).to_string();
    let is_wave_open = page.state.api.spec().promised_wave.is_none() && !setup.states_wave;
    let on_wave = page.on_run(|at: usize| RunAction::Wave(Request::WAVE_SIZES[at]));
    html! {
        <>
            if setup.entries.len() > 1 {
                { menu(text::ENTRY, setup.entries.clone(), entry, on_entry) }
            }
            if is_wave_open && (setup.uses_waves || inputs.shown.has_cost) {
                { menu(text::WAVE_SIZE, sizes, &wave, on_wave) }
            }
            if is_wave_open && setup.uses_waves {
                { page.tested_button("", Some("try-waves"), text::cost::TRY_WAVES, on_try.reform(|_| Task::TryWaves)) }
            }
        </>
    }
}

fn examples(page: &Page) -> Html {
    let items = KernelExample::VARIANTS
        .iter()
        .map(|&example| (example.into(), page.plain(text::example(example))))
        .collect();
    let choose = page.on_run(|at: usize| RunAction::Example(KernelExample::VARIANTS[at]));
    select(page.plain(launch::EXAMPLES), items, None, choose)
}
