//! A button for something that cannot be taken back, which asks first.

use yew::prelude::*;

use super::dialog::Dialog;
use crate::text::{Message, shell};
use crate::ui::page::Page;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub label: Message,
    pub question: Message,
    pub detail: Message,
    pub on_confirm: Callback<()>,
}

#[component]
pub fn ResetButton(Props { page, label, question, detail, on_confirm }: &Props) -> Html {
    let is_asking = use_state(|| false);
    let ask = |is_open: bool| {
        let is_asking = is_asking.setter();
        Callback::from(move |()| is_asking.set(is_open))
    };
    let (close, on_confirm) = (ask(false), on_confirm.clone());
    let confirm = close.reform(move |_| on_confirm.emit(()));
    html! {
        <>
            { page.tested_button("link", Some("reset"), label.clone(), ask(true).reform(drop)) }
            if *is_asking {
                <Dialog locale={page.locale} title={question.clone()} on_close={close.clone()}>
                    { page.paragraph("", detail.clone()) }
                    <div class="row choice">
                        { page.button("", shell::CANCEL, close.reform(drop)) }
                        { page.tested_button("primary", Some("confirm-reset"), label.clone(), confirm) }
                    </div>
                </Dialog>
            }
        </>
    }
}
