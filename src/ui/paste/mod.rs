//! The Paste dialog: what was found, what is still needed, and the way to apply it.

mod cards;
mod needs;
mod pasted;

use std::rc::Rc;

use threadgrid_runner::{Answer, Order, RunnerFailure};
use yew::prelude::*;

pub use pasted::Pasted;

use self::cards::Cards;
use super::browser::ask::{self, ask};
use super::browser::job::use_job;
use super::page::Page;
use super::widgets::{Dialog, input_problem};
use crate::kernel::host::{Answers, Found, Refusal};
use crate::model::Yielder;
use crate::paste::PastedFiles;
use crate::text::{paste as text, run};
use crate::typed::{self, tidy};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub pasted: Pasted,
    pub on_edit: Callback<Pasted>,
    pub on_close: Callback<()>,
}

type Search = Result<Result<Found, Refusal>, RunnerFailure>;

async fn search(files: PastedFiles, answers: Answers, yielder: &dyn Yielder) -> Search {
    if files.is_blank() {
        return Ok(Ok(Found::default()));
    }
    match ask(Order::Find { code: tidy(&files.code()), answers }, yielder).await? {
        Answer::Found(found) => Ok(found),
        _ => Err(RunnerFailure::Crashed),
    }
}

#[component]
pub fn PasteDialog(Props { page, pasted, on_edit, on_close }: &Props) -> Html {
    use_effect_with((), |()| ask::prepare());
    let attempt = use_state(|| 0_u32);
    let read =
        |(name, text): (&String, &String)| Some((name.clone(), typed::sizes(text).ok()?.values));
    let answers: Answers = pasted.values.iter().filter_map(read).collect();
    let files = PastedFiles { shown: 0, ..pasted.files.clone() };
    let job = use_job(Some((files, answers, *attempt)), |(files, answers, _), yielder| {
        Box::pin(search(files, answers, yielder))
    });
    // The last list stays up during the next reading, so that a field being typed in stays too.
    let last = use_mut_ref(|| None::<Rc<Search>>);
    if let Some(found) = job.done() {
        last.replace(Some(found.clone()));
    }
    let found = last.borrow().clone();
    let is_current = job.done().is_some();
    let list = match found.as_deref() {
        Some(Err(failure)) => {
            let (title, detail) = run::failure(*failure);
            let retry = Callback::from(move |_| attempt.set(*attempt + 1));
            html! { <>{ page.heading(title) }{ input_problem(page.locale, &detail) }{ page.button("", run::TRY_AGAIN, retry) }</> }
        }
        Some(Ok(Err(refusal))) => input_problem(page.locale, &text::refusal(*refusal)),
        Some(Ok(Ok(found))) if *found != Found::default() => html! {
            <>
                { needs::fields(page, found, pasted, on_edit) }
                <fieldset class="stack" disabled={!is_current}>{ Cards { page, pasted, found, on_edit, on_close }.html() }</fieldset>
            </>
        },
        _ if pasted.files.is_blank() => Html::default(),
        _ => page.paragraph("muted", if is_current { text::NOTHING_FOUND } else { text::READING }),
    };
    html! {
        <Dialog locale={page.locale} title={text::TITLE} {on_close}>
            { page.paragraph("muted", text::INTRO) }
            { pasted::input(page, pasted, on_edit) }
            <div class="stack" data-testid="paste-result" aria-busy={(!is_current).to_string()}>{ list }</div>
        </Dialog>
    }
}
