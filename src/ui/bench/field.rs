//! One of Run's text fields, and the mark on one that is only assumed.

use yew::prelude::*;

use crate::run::typed::{Expecting, normalise, split_list};
use crate::text::{Message, run as text};
use crate::ui::page::Page;
use crate::ui::widgets::{Edit, TextInput};

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub label: Message,
    pub test_id: AttrValue,
    #[prop_or_default]
    pub name: Option<String>,
    pub text: String,
    #[prop_or_default]
    pub placeholder: Option<String>,
    pub expecting: Expecting,
    pub is_invalid: bool,
    /// Gets the text in the form that a request takes.
    pub on_text: Callback<String>,
}

/// Shows the text as it is typed, and how it was read once it is finished.
#[component]
pub fn Field(props: &Props) -> Html {
    let Props { page, label, test_id, name, text, placeholder, expecting, is_invalid, on_text } =
        props.clone();
    let revision = page.state.revision;
    let draft = use_state(|| None::<(u32, String)>);
    let typed = draft.as_ref().filter(|(made_in, _)| *made_in == revision);
    let has_draft = typed.is_some();
    let input = TextInput {
        value: typed.map_or(text, |(_, typed)| typed.clone()),
        label: Some(page.plain(label)),
        placeholder,
        test_id: Some(test_id.to_string()),
        name,
        is_invalid,
        is_read_only: page.state.is_locked,
        is_snug: true,
    };
    input.html(Callback::from(move |(edit, typed): (Edit, String)| {
        let text = normalise(&typed, expecting);
        // `1,0` on the way to `1,024` must not spill into the next axis.
        let spills = expecting == Expecting::Count && split_list(&text).len() > 1;
        let takes_effect = match edit {
            Edit::Typed => !spills,
            Edit::Pasted => true,
            Edit::Entered | Edit::Left => spills && has_draft,
        };
        if takes_effect {
            on_text.emit(text);
        }
        let goes_on = edit == Edit::Typed || (edit == Edit::Pasted && !spills);
        draft.set(goes_on.then_some((revision, typed)));
    }))
}

/// `field` names what `on_confirm` takes as the user's own.
pub fn assumed(page: &Page, field: Message, on_confirm: Callback<MouseEvent>) -> Html {
    html! {
        <span class="assumption" data-testid="assumed">
            { page.say(text::ASSUMED) }
            if !page.state.is_locked {
                <button type="button" class="link" data-testid="confirm" aria-label={page.plain(text::confirm(field))} onclick={on_confirm}>{ page.say(text::CONFIRM) }</button>
            }
        </span>
    }
}
