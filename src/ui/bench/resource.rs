//! The fields of one buffer, texture or shared array: its size and its contents.

use strum::VariantArray;
use yew::prelude::*;

use super::field::{Field, assumed};
use crate::app::run::RunAction;
use crate::kernel::report::Source;
use crate::kernel::request::{Contents, Input};
use crate::run::typed::Expecting;
use crate::run::{ResourceField, RunResults};
use crate::text::run as text;
use crate::ui::page::Page;
use crate::ui::widgets::select;

fn on_size(page: &Page, field: &ResourceField) -> Callback<String> {
    let name = field.info.name.clone();
    page.on_run(move |text| RunAction::Size(name.clone(), text))
}

/// What goes under its title.
pub fn details(
    page: &Page,
    field: &ResourceField,
    results: &RunResults,
    shows_contents: bool,
) -> Html {
    let info = &field.info;
    let is_open = !page.state.is_locked;
    html! {
        <>
            if field.source.is_none() && !info.touched.is_empty() {
                { page.paragraph("muted", text::touched(&info.touched)) }
                if is_open && !info.likely_sizes.is_empty() {
                    { likely_sizes(page, &info.likely_sizes, &on_size(page, field)) }
                }
            }
            if shows_contents && is_open {
                { contents(page, field, results) }
            }
        </>
    }
}

pub fn size(page: &Page, field: &ResourceField, results: &RunResults) -> Html {
    let on_size = &on_size(page, field);
    let name = &field.info.name;
    if field.source == Some(Source::Code) {
        return html! { <code class="end">{ field.size.replace(", ", " × ") }</code> };
    }
    let label = text::of_resource(text::SIZE, name);
    let is_assumed = field.source == Some(Source::Assumed);
    let shown = field.size.clone();
    html! {
        <div class={classes!("input", "end", "size", is_assumed.then_some("assumed"))}>
            <Field page={page.clone()} label={label.clone()} test_id="size" name={name.clone()} text={field.size.clone()} placeholder={page.plain(text::NO_SIZE)}
                expecting={field.expecting()} is_invalid={results.refuses(&Input::Size(name.clone()))} on_text={on_size} />
            if is_assumed {
                { assumed(page, label, on_size.reform(move |_| shown.clone())) }
            }
        </div>
    }
}

fn likely_sizes(page: &Page, sizes: &[String], on_size: &Callback<String>) -> Html {
    let button = |size: &String| {
        let chosen = size.clone();
        html! { <button type="button" class="quiet" data-testid="likely-size" onclick={on_size.reform(move |_| chosen.clone())}><code>{ size }</code></button> }
    };
    html! {
        <div class="row">
            <span class="muted">{ page.say(text::LIKELY_SIZES) }</span>
            { for sizes.iter().map(button) }
        </div>
    }
}

fn contents(page: &Page, field: &ResourceField, results: &RunResults) -> Html {
    let name = &field.info.name;
    let items =
        Contents::VARIANTS.iter().map(|&each| (each.into(), page.plain(text::contents(each))));
    let own_name = name.clone();
    let choose =
        page.on_run(move |at: usize| RunAction::Contents(own_name.clone(), Contents::VARIANTS[at]));
    let own_name = name.clone();
    let on_text = page.on_run(move |text| RunAction::Value(own_name.clone(), text));
    html! {
        <div class="row contents">
            { select(page.plain(text::of_resource(text::CONTENTS, name)), items.collect(), Some(field.contents as usize), choose) }
            <Field page={page.clone()} label={text::of_resource(text::FIRST_ELEMENTS, name)} test_id="value" name={name.clone()} text={field.first_elements.clone()}
                placeholder={page.plain(text::FIRST_ELEMENTS)} expecting={Expecting::List} is_invalid={results.refuses(&Input::Value(name.clone()))} {on_text} />
        </div>
    }
}
