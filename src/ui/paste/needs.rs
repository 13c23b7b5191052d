//! A field for each name that the pasted text leaves open.

use yew::prelude::*;

use crate::paste::{Answers, Finding, Need};
use crate::syntax::typed;
use crate::text::{Message, launch, paste as text};
use crate::ui::page::Page;
use crate::ui::widgets::{TextInput, input_problem, labelled};

pub fn fields(page: &Page, findings: &[Finding], answers: &UseStateHandle<Answers>) -> Html {
    let mut needs: Vec<&Need> = Vec::new();
    for need in findings.iter().flat_map(|finding| &finding.needs) {
        match needs.iter_mut().find(|known| known.name == need.name) {
            Some(known) if !need.is_default => *known = need,
            Some(_) => {}
            None => needs.push(need),
        }
    }
    needs.into_iter().map(|need| field(page, need, answers)).collect()
}

fn field(page: &Page, need: &Need, answers: &UseStateHandle<Answers>) -> Html {
    let typed = answers.iter().find(|(name, _)| *name == need.name).map(|(_, text)| text.clone());
    let answer = {
        let answers = answers.clone();
        let name = need.name.clone();
        Callback::from(move |text: String| {
            let others = answers.iter().filter(|(other, _)| *other != name).cloned();
            answers.set(others.chain([(name.clone(), text)]).collect());
        })
    };
    let given = typed.as_deref().filter(|text| !text.trim().is_empty()).map(typed::sizes);
    let is_default = need.is_default && given.is_none();
    let default = if is_default { need.choices.first().cloned() } else { None };
    let error = given.clone().and_then(Result::err);
    let input = TextInput {
        value: typed.or(default.clone()).unwrap_or_default(),
        placeholder: default,
        is_invalid: error.is_some(),
        ..TextInput::default()
    };
    let choices = need.choices.iter().filter(|choice| !is_default && typed::sizes(choice).is_ok());
    html! {
        <div class="row need" key={need.name.clone()} data-testid={if is_default { "paste-default" } else { "paste-needs" }} data-name={need.name.clone()}>
            { labelled(html! { <code>{ &need.name }</code> }, input.bound(answer.clone())) }
            for choice in choices.cloned() {
                { page.button("", Message::verbatim(choice.as_str()), answer.reform(move |_| choice.clone())) }
            }
            <span class="muted">{ page.say(text::need(need, given.is_some())) }</span>
            if let Some(error) = error {
                { input_problem(page.locale, &launch::typed_error(&error)) }
            }
        </div>
    }
}
