//! What every part of the page is handed: the state, the locale, and a way to act.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use super::widgets::spans;
use crate::app::{Action, StageAction, State};
use crate::figure::Theme;
use crate::figure::poster::Poster;
use crate::text::{Locale, Message};

/// What the view on screen would look like as an image, and the words for it.
pub struct Export {
    pub poster: Poster,
    pub description: String,
}

type Exhibitor = Rc<dyn Fn(Locale) -> Export>;

/// Views hold results that the state does not, so each leaves its image here for Share.
pub type ExhibitSlot = Rc<RefCell<Option<Exhibitor>>>;

#[derive(Clone, Properties)]
pub struct Page {
    pub state: Rc<State>,
    pub locale: Locale,
    pub theme: Theme,
    pub dispatch: Callback<Action>,
    pub exhibit: ExhibitSlot,
    pub open_paste: Callback<()>,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
            && (self.locale, self.theme) == (other.locale, other.theme)
    }
}

impl Locale {
    pub(super) fn html(self, message: &Message) -> Html {
        spans(self.spans(message))
    }
}

impl Page {
    pub fn say(&self, message: Message) -> Html {
        self.locale.html(&message)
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

    pub fn stage(&self, action: StageAction) {
        self.dispatch.emit(Action::Stage(action));
    }

    pub fn exhibit(&self, exhibitor: impl Fn(Locale) -> Export + 'static) {
        self.exhibit.replace(Some(Rc::new(exhibitor)));
    }
}
