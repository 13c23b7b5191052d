//! What every part of the page is handed: the state, the locale, and a way to act.

use std::rc::Rc;

use yew::prelude::*;

use super::markup;
use crate::app::check::CheckAction;
use crate::app::run::RunAction;
use crate::app::{Action, State};
use crate::figure::Theme;
use crate::run::ShowAction;
use crate::text::{Locale, Message, Style, StyledText};

#[derive(Clone, Properties)]
pub struct Page {
    pub state: Rc<State>,
    pub locale: Locale,
    pub theme: Theme,
    pub is_printing: bool,
    pub is_sharing: bool,
    pub dispatch: Callback<Action>,
    pub open_paste: Callback<()>,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
            && self.locale == other.locale
            && self.theme == other.theme
            && self.is_printing == other.is_printing
            && self.is_sharing == other.is_sharing
    }
}

impl Page {
    pub fn say(&self, message: Message) -> Html {
        markup::spans(self.spans(&message))
    }

    /// For a button, which cannot have a line's link inside it.
    pub fn label(&self, message: Message) -> Html {
        let unlinked = |span: StyledText| match span.style {
            Style::Line(_) => StyledText { style: Style::Plain, ..span },
            _ => span,
        };
        markup::spans(self.spans(&message).into_iter().map(unlinked).collect())
    }

    fn spans(&self, message: &Message) -> Vec<StyledText> {
        self.locale.spans_in(message, self.state.run.draft.own_code.as_deref().unwrap_or_default())
    }

    pub fn plain(&self, message: Message) -> String {
        self.locale.plain(&message)
    }

    pub fn paragraph(&self, class: &'static str, message: Message) -> Html {
        html! { <p {class}>{ self.say(message) }</p> }
    }

    pub fn heading(&self, message: Message) -> Html {
        html! { <h2>{ self.say(message) }</h2> }
    }

    pub fn on_click(&self, action: Action) -> Callback<MouseEvent> {
        self.dispatch.reform(move |_| action.clone())
    }

    /// For Check's controls.
    pub fn on_check<T: 'static>(&self, action: impl Fn(T) -> CheckAction + 'static) -> Callback<T> {
        self.dispatch.reform(move |input| Action::Check(action(input)))
    }

    /// For Run's controls.
    pub fn on_run<T: 'static>(&self, action: impl Fn(T) -> RunAction + 'static) -> Callback<T> {
        self.dispatch.reform(move |input| Action::Run(action(input)))
    }

    /// For the controls of Run's pictures.
    pub fn on_show<T: 'static>(&self, action: impl Fn(T) -> ShowAction + 'static) -> Callback<T> {
        self.on_run(move |input| RunAction::Show(action(input)))
    }

    pub fn button(
        &self,
        class: &'static str,
        label: Message,
        onclick: Callback<MouseEvent>,
    ) -> Html {
        self.tested_button(class, None, label, onclick)
    }

    pub fn tested_button(
        &self,
        class: &'static str,
        test_id: Option<&'static str>,
        label: Message,
        onclick: Callback<MouseEvent>,
    ) -> Html {
        html! { <button type="button" {class} data-testid={test_id} {onclick}>{ self.say(label) }</button> }
    }

    pub fn details(&self, class: &'static str, summary: Message, body: Html) -> Html {
        html! { <details {class}><summary>{ self.say(summary) }</summary>{ body }</details> }
    }
}
