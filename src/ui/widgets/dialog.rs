//! A modal dialog. The browser sees to the focus and to Escape.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::icon_button;
use crate::text::{Message, Voice, shell};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub voice: Voice,
    pub title: Message,
    pub on_close: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Dialog(Props { voice, title, on_close, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        drop(node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal()))
    });
    // Closing it this way, and not by removing it, hands the focus back.
    let close = {
        let node = node.clone();
        Callback::from(move |_| {
            node.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close)
        })
    };
    html! {
        <dialog ref={node} aria-label={voice.plain(title)} onclose={on_close.reform(drop)}>
            <h2>{ voice.html(title) }</h2>
            { children.clone() }
            { icon_button(voice.plain(&shell::CLOSE), "✕", true, close) }
        </dialog>
    }
}
