//! The Paste dialog: what was found, what is still needed, and the way to apply it.

mod needs;
mod pasted;

use std::rc::Rc;

use yew::prelude::*;

pub use pasted::Pasted;

use super::browser::job::{Job, use_job};
use super::page::Page;
use super::widgets::{Dialog, input_problem, labelled, progress, select};
use crate::app::Action;
use crate::check::code::Target;
use crate::model::format::joined;
use crate::model::{Api, Launch};
use crate::paste::{self, Answers, Finding, Refusal};
use crate::text::{Message, launch, paste as text};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub pasted: Pasted,
    pub on_edit: Callback<Pasted>,
    pub on_close: Callback<()>,
}

type Found = Result<Vec<Finding>, Refusal>;

#[component]
pub fn PasteDialog(props @ Props { page, pasted, on_edit, on_close }: &Props) -> Html {
    let typed = use_state(Answers::new);
    let chosen = use_state(|| [0_usize; 2]);
    let answers: Answers =
        typed.iter().filter(|(_, text)| !text.trim().is_empty()).cloned().collect();
    let job = use_job(
        Some((pasted.clone(), answers)),
        |(pasted, answers): (Pasted, Answers), yielder| {
            Box::pin(async move { paste::find(&pasted.text(), &answers, yielder).await })
        },
    );
    // The last list stays up during the next reading, so that a field being typed in stays too.
    let last = use_mut_ref(|| None::<Rc<Found>>);
    if let Some(found) = job.done() {
        last.replace(Some(found.clone()));
    }
    let found = last.borrow().clone();
    let is_current = job.done().is_some();
    let list = match found.as_deref() {
        Some(Err(refusal)) => input_problem(page.locale, &text::refusal(*refusal)),
        Some(Ok(findings)) if !findings.is_empty() => html! {
            <>
                { needs::fields(page, findings, &typed) }
                <fieldset class="stack" disabled={!is_current}>
                    { pairing(props, findings, &chosen) }
                    for each in findings {
                        { finding(props, each) }
                    }
                </fieldset>
            </>
        },
        _ if is_current && !pasted.is_blank() => page.paragraph("muted", text::NOTHING_FOUND),
        _ => Html::default(),
    };
    html! {
        <Dialog locale={page.locale} title={text::TITLE} {on_close}>
            { page.paragraph("muted", text::INTRO) }
            { pasted::input(page, pasted, on_edit) }
            if let Job::Running(percent @ 1..) = job {
                { progress(page, percent) }
            }
            <div class="stack" data-testid="paste-result" aria-busy={(!is_current).to_string()}>{ list }</div>
        </Dialog>
    }
}

fn finding(props: &Props, finding: &Finding) -> Html {
    let page = &props.page;
    let listed = |axes: Option<[u64; 3]>| {
        if finding.is_resolved() { Some(joined(&axes?, ",")) } else { None }
    };
    let sides = if finding.is_launch { (None, Some(finding)) } else { (Some(finding), None) };
    let has_no_size =
        finding.grid.is_some() && finding.groups().is_none() && finding.size.is_none();
    html! {
        <div class="card pad" data-testid="paste-finding" data-numthreads={listed(finding.size)} data-dispatch={listed(finding.groups())} data-kernel={finding.kernel.clone()}>
            <p class="muted">{ page.say(text::place(finding.line, finding.kernel.as_deref())) }{ " · " }{ finding.api.spec().title }</p>
            <pre>{ &finding.source }</pre>
            if let Some(condition) = finding.condition.as_deref() {
                { page.paragraph("muted", text::under(condition)) }
            }
            if let Some(trouble) = finding.trouble.as_ref() {
                { page.paragraph("problem", text::trouble(trouble)) }
            }
            if has_no_size {
                { page.paragraph("muted", text::RUNTIME_SIZE) }
            }
            if finding.rounds_down && !finding.is_resolved() {
                { page.paragraph("limit", text::ROUNDS_DOWN) }
            }
            if finding.is_resolved() {
                { offer(props, sides.0, sides.1) }
            }
        </div>
    }
}

/// What a shader, a host call or both come to, and the buttons that apply it.
fn offer(
    Props { page, pasted, on_close, .. }: &Props,
    shader: Option<&Finding>,
    host: Option<&Finding>,
) -> Option<Html> {
    let pairing = match paste::pair(&page.state.launch(), shader, host)? {
        Ok(pairing) => pairing,
        Err(error) => return Some(page.paragraph("problem", launch::size_error(error))),
    };
    let apply = |opens_check: bool| {
        let dispatch = page.dispatch.clone();
        let on_close = on_close.clone();
        let pasted = pasted.clone();
        Callback::from(move |_| {
            let target = Target::recognise(pairing.api, &pasted.text());
            dispatch.emit(Action::Paste { pairing, target, opens_check });
            on_close.emit(());
        })
    };
    let is_pair = shader.is_some() && host.is_some();
    let states = |has_it: bool, code: fn(Api, &Launch) -> String| {
        has_it.then(|| html! { <code>{ code(pairing.api, &pairing.launch) }</code> })
    };
    Some(html! {
        <>
            <p class="row found">
                { states(shader.or(host).is_some_and(|finding| finding.size.is_some()), Api::size_code) }
                { states(host.is_some(), Api::call_code) }
            </p>
            for warning in host.map(|host| host.warnings(shader.and_then(|shader| shader.size))).unwrap_or_default() {
                <p class="limit" data-testid="paste-warning">{ page.say(text::warning(warning)) }</p>
            }
            <div class="row">
                if let Some(data) = pairing.data {
                    { page.tested_button(if is_pair { "primary" } else { "" }, Some("paste-check"), text::check_against(data), apply(true)) }
                }
                { page.tested_button(if is_pair && pairing.data.is_none() { "primary" } else { "" }, Some("paste-apply"), if is_pair { text::USE_PAIR } else { text::USE }, apply(false)) }
            </div>
        </>
    })
}

fn pairing(
    props: &Props,
    findings: &[Finding],
    chosen: &UseStateHandle<[usize; 2]>,
) -> Option<Html> {
    let page = &props.page;
    let side = |at: usize, title: Message| {
        let is_candidate = |finding: &&Finding| {
            finding.is_resolved()
                && finding.is_launch == (at == 1)
                && finding.size.is_some() == (at == 0)
        };
        let candidates: Vec<&Finding> = findings.iter().filter(is_candidate).collect();
        let selected = chosen[at].min(candidates.len().checked_sub(1)?);
        let options = candidates
            .iter()
            .map(|finding| ("", page.plain(text::place(finding.line, finding.kernel.as_deref()))))
            .collect();
        let chosen = chosen.clone();
        let choose = Callback::from(move |position| {
            chosen.set(if at == 0 { [position, chosen[1]] } else { [chosen[0], position] })
        });
        let menu = (candidates.len() > 1).then(|| {
            labelled(
                page.say(title.clone()),
                select(page.plain(title), options, Some(selected), choose),
            )
        });
        Some((candidates[selected], menu))
    };
    let (shader, shader_menu) = side(0, text::SHADER)?;
    let (host, host_menu) = side(1, text::HOST)?;
    Some(html! {
        <div class="card pad pair" data-testid="paste-pair">
            <h3>{ page.say(text::PAIR_TITLE) }</h3>
            { shader_menu.unwrap_or_default() }
            { host_menu.unwrap_or_default() }
            { offer(props, Some(shader), Some(host)).unwrap_or_default() }
        </div>
    })
}
