//! Text with a button that copies it.

use web_sys::Element;
use yew::prelude::*;

use crate::text::{Locale, Message, shell};
use crate::ui::browser::export;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub locale: Locale,
    pub label: Message,
    pub text: AttrValue,
    pub test_id: &'static str,
    /// Code keeps its lines, and scrolls.
    #[prop_or_default]
    pub is_code: bool,
}

#[component]
pub fn Copyable(Props { locale, label, text, test_id, is_code }: &Props) -> Html {
    let node = use_node_ref();
    let attempt = use_state(|| None::<(AttrValue, bool)>);
    let is_copied =
        attempt.as_ref().filter(|(copied, _)| copied == text).map(|(_, is_copied)| *is_copied);
    let onclick = {
        let node = node.clone();
        let text = text.clone();
        move |_| {
            let node = node.clone();
            let text = text.clone();
            let attempt = attempt.clone();
            wasm_bindgen_futures::spawn_local(async move {
                let is_copied = export::copy(&text).await;
                if !is_copied && let Some(element) = node.cast::<Element>() {
                    export::select_contents(&element);
                }
                attempt.set(Some((text, is_copied)));
            });
        }
    };
    let outcome = is_copied
        .map(|is_copied| locale.html(&if is_copied { shell::COPIED } else { shell::COPY_BLOCKED }));
    html! {
        <div class="copyable">
            <div class="row">
                <span class="name">{ locale.html(label) }</span>
                <span class="muted" role="status">{ outcome }</span>
                <button type="button" {onclick}>{ locale.html(&shell::COPY) }</button>
            </div>
            <pre ref={node} class={is_code.then_some("code")} tabindex="0" data-testid={*test_id}>{ text }</pre>
        </div>
    }
}
