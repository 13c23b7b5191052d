//! The selected thread's IDs, each editable, with the working under it.

use yew::prelude::*;

use crate::app::StageAction;
use crate::model::format::{joined, tuple};
use crate::model::working::{self, Working};
use crate::model::{IdKind, Launch, Thread, xyz};
use crate::syntax::typed::{Readings, TypedError};
use crate::text::{Message, explore as text, launch};
use crate::ui::page::Page;
use crate::ui::widgets::{self, Edit, TextInput, id_class, input_problem};

/// How an ID follows from the others. After `typed` was typed, also the way back from it.
pub fn working_of(
    launch: &Launch,
    thread: &Thread,
    kind: IdKind,
    typed: Option<IdKind>,
) -> Option<Working> {
    match (kind, typed) {
        (IdKind::Global, _) => Some(working::global_id(launch, thread, 3)),
        (IdKind::Index, _) => Some(working::index(launch, thread)),
        (IdKind::Local, Some(IdKind::Global)) => {
            Some(working::split(launch, thread, launch.rank()))
        }
        (IdKind::Local, Some(IdKind::Index)) => Some(working::place(launch, thread)),
        _ => None,
    }
}

pub fn panel(page: &Page, kinds: &[IdKind]) -> Html {
    let stage = page.state.stage();
    let api = page.state.api;
    let Some(thread) = stage.selected() else {
        return page.paragraph("card pad", text::NO_THREADS);
    };
    let is_unconfirmed = !api.spec().defines_edge_index
        && stage.launch.size_of(thread.group) != stage.launch.size().axes();
    html! {
        <section class="card ids" aria-label={page.plain(text::SELECTED)}>
            for &kind in kinds {
                <div key={kind as usize}>
                    <IdField page={page.clone()} {kind} {thread} />
                    { page.paragraph("muted meaning", text::id_meaning(kind)) }
                    if let Some(note) = text::computed(api, kind) {
                        { page.paragraph("muted", note) }
                    }
                    if let Some(steps) = working_of(&stage.launch, &thread, kind, stage.typed) {
                        { widgets::working(page.locale, &steps) }
                    }
                    if kind == IdKind::Index && is_unconfirmed {
                        { page.paragraph("muted", text::EDGE_INDEX) }
                    }
                </div>
            }
        </section>
    }
}

/// Repeats the panel in brief, so a screen reader skips it.
pub fn strip(page: &Page, kinds: &[IdKind]) -> Option<Html> {
    let thread = page.state.stage().selected().filter(|_| !kinds.is_empty())?;
    Some(html! {
        <div class="strip" data-testid="id-strip" aria-hidden="true">
            for &kind in kinds {
                <div class={id_class(kind)}><span>{ page.say(text::id_title(kind)) }</span><code>{ tuple(&thread.id(kind)) }</code></div>
            }
        </div>
    })
}

#[derive(PartialEq, Properties)]
struct Props {
    page: Page,
    kind: IdKind,
    thread: Thread,
}

struct Draft {
    text: String,
    problem: Option<Message>,
    /// It is shown only while the launch and the selection are these.
    belongs_to: (Launch, Thread),
}

fn moved(
    launch: &Launch,
    from: &Thread,
    kind: IdKind,
    text: &str,
    is_final: bool,
) -> Result<Thread, Option<Message>> {
    let value = Readings::of(text).and_then(|readings| match kind {
        IdKind::Index => readings.count().map(|index| xyz(index.min(u64::MAX.into()) as u64, 0, 0)),
        _ => readings.axes(launch.rank(), 0),
    });
    let value = value.map_err(|error| {
        (is_final || error != TypedError::Unfinished).then(|| launch::typed_error(&error))
    })?;
    launch.move_thread(from, kind, value).map_err(|range| Some(text::out_of_range(&range)))
}

#[component]
fn IdField(&Props { ref page, kind, thread }: &Props) -> Html {
    let launch = page.state.stage().launch;
    let stored = use_state(|| None::<Draft>);
    let draft = stored.as_ref().filter(|draft| draft.belongs_to == (launch, thread));
    let problem = draft.and_then(|draft| draft.problem.as_ref());
    let input = TextInput {
        value: draft.map_or_else(|| joined(&thread.id(kind), ", "), |draft| draft.text.clone()),
        test_id: Some(<&str>::from(kind).to_owned()),
        is_invalid: problem.is_some(),
        is_snug: true,
        ..TextInput::default()
    };
    let on_edit = {
        let page = page.clone();
        let stored = stored.clone();
        let has_draft = draft.is_some();
        Callback::from(move |(edit, text): (Edit, String)| {
            let is_final = matches!(edit, Edit::Entered | Edit::Left);
            if is_final && !has_draft {
                return;
            }
            stored.set(match moved(&launch, &thread, kind, &text, is_final) {
                Ok(to) => {
                    page.stage(StageAction::Type(kind, to.global));
                    (!is_final).then_some(Draft { text, problem: None, belongs_to: (launch, to) })
                }
                Err(problem) => Some(Draft { text, problem, belongs_to: (launch, thread) }),
            });
        })
    };
    html! {
        <>
            <label class={id_class(kind)}><code>{ page.state.api.id(kind).name }</code>{ input.html(on_edit) }</label>
            if let Some(problem) = problem {
                { input_problem(page.locale, problem) }
            }
        </>
    }
}
