//! A modal dialog. The browser sees to the focus and to Escape.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::controls::icon_button;
use crate::text::{Locale, Message, shell};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub locale: Locale,
    pub title: Message,
    pub on_close: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Dialog(Props { locale, title, on_close, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        if let Some(dialog) = node.cast::<HtmlDialogElement>() {
            // It fails only for a dialog that is already open.
            let _ = dialog.show_modal();
        }
    });
    // Closing it this way, and not by removing it, hands the focus back.
    let close = {
        let node = node.clone();
        Callback::from(move |_| {
            if let Some(dialog) = node.cast::<HtmlDialogElement>() {
                dialog.close();
            }
        })
    };
    html! {
        <dialog ref={node} aria-label={locale.plain(title)} onclose={on_close.reform(drop)}>
            <h2>{ locale.html(title) }</h2>
            { children.clone() }
            { icon_button(locale.plain(&shell::CLOSE), "✕", true, close) }
        </dialog>
    }
}
