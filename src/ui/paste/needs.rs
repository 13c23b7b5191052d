//! A field for each thing that the pasted text leaves open.

use yew::prelude::*;

use super::pasted::Pasted;
use crate::kernel::host::{Found, Need};
use crate::text::{Message, launch, paste as text};
use crate::typed;
use crate::ui::page::Page;
use crate::ui::widgets::{TextInput, input_problem, labelled};

pub fn fields(page: &Page, found: &Found, pasted: &Pasted, on_edit: &Callback<Pasted>) -> Html {
    let spots = found
        .kernels
        .iter()
        .map(|kernel| &kernel.spot)
        .chain(found.launches.iter().map(|launch| &launch.spot));
    let mut needs: Vec<&Need> = Vec::new();
    for need in spots.flat_map(|spot| &spot.needs) {
        match needs.iter_mut().find(|known| known.name == need.name) {
            Some(known) if need.value.is_none() => *known = need,
            Some(_) => {}
            None => needs.push(need),
        }
    }
    let one = |need: &Need| {
        let name = need.name.clone();
        let field = NeedField {
            label: html! { <code>{ &need.name }</code> },
            test_ids: ["paste-needs", "paste-default"],
            remarks: [text::open_name(need), text::DEFAULT],
            typed: pasted.values.get(&need.name),
            on_text: pasted
                .on(on_edit, move |pasted, text| drop(pasted.values.insert(name.clone(), text))),
        };
        field.html(page, need)
    };
    needs.into_iter().map(one).collect()
}

pub struct NeedField<'a> {
    pub label: Html,
    /// Each pair is for a question, and for a value that we have put in.
    pub test_ids: [&'static str; 2],
    pub remarks: [Message; 2],
    pub typed: Option<&'a String>,
    pub on_text: Callback<String>,
}

impl NeedField<'_> {
    pub fn html(self, page: &Page, need: &Need) -> Html {
        let given =
            self.typed.filter(|text| !text.trim().is_empty()).map(|text| typed::sizes(text));
        let ours = need.value.clone().filter(|_| !matches!(given, Some(Ok(_))));
        let is_ours = ours.is_some() && given.is_none();
        let remark =
            if given.is_some() { text::YOURS } else { self.remarks[usize::from(is_ours)].clone() };
        let error = given.and_then(Result::err);
        let input = TextInput {
            value: self.typed.cloned().or(ours.clone()).unwrap_or_default(),
            placeholder: ours,
            is_invalid: error.is_some(),
            ..TextInput::default()
        };
        let is_offered =
            |choice: &&String| typed::sizes(choice).is_ok() && need.value.as_ref() != Some(choice);
        html! {
            <div class={classes!("row", "need", is_ours.then_some("assumed"))} key={need.name.clone()} data-testid={self.test_ids[usize::from(is_ours)]} data-name={need.name.clone()}>
                { labelled(self.label, input.bound(self.on_text.clone())) }
                for choice in need.choices.iter().filter(is_offered).cloned() {
                    { page.button("", Message::verbatim(choice.as_str()), self.on_text.reform(move |_| choice.clone())) }
                }
                <span class="muted">{ page.say(remark) }</span>
                if let Some(error) = error {
                    { input_problem(page.locale, &launch::typed_error(&error)) }
                }
            </div>
        }
    }
}
