//! The selected thread's IDs, each editable, with the working under it.

use yew::prelude::*;

use crate::app::{Action, StageAction};
use crate::model::format::{joined, tuple};
use crate::model::{IdKind, Launch, Thread, working, xyz};
use crate::text::{Message, explore as text, launch};
use crate::typed::{Readings, TypedError};
use crate::ui::markup::{self, id_class};
use crate::ui::page::Page;
use crate::ui::widgets::{Edit, TextInput, input_problem};

pub fn panel(page: &Page, kinds: &[IdKind]) -> Html {
    let launch = page.state.launch();
    let typed = page.state.shown_stage().typed;
    let api = page.state.api;
    let Some(thread) = page.state.selected() else {
        return page.paragraph("card pad", text::NO_THREADS);
    };
    let is_unconfirmed =
        !api.spec().defines_edge_index && launch.size_of(thread.group) != launch.size().axes();
    html! {
        <section class="card ids" aria-label={page.plain(text::SELECTED)}>
            for &kind in kinds {
                <div key={kind as usize}>
                    <IdField page={page.clone()} {kind} {thread} />
                    { page.paragraph("muted meaning", text::id_meaning(kind)) }
                    if let Some(note) = text::computed(api, kind) {
                        { page.paragraph("muted", note) }
                    }
                    if let Some(steps) = working::of_id(&launch, &thread, kind, typed) {
                        { markup::working(page.locale, &steps) }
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
    if kinds.is_empty() {
        return None;
    }
    let thread = page.state.selected()?;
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
    /// The selection before the first key. Each keystroke moves on from here.
    origin: Thread,
    /// It is shown only while the launch and the selection are these.
    belongs_to: (Launch, Thread),
}

enum Outcome {
    Moved(Thread),
    /// The text may yet become readable.
    Unfinished,
    Refused(Message),
}

fn read_id(launch: &Launch, from: &Thread, kind: IdKind, text: &str, is_finished: bool) -> Outcome {
    let value = Readings::of(text).and_then(|readings| match kind {
        IdKind::Index => readings.count().map(|index| xyz(index.min(u64::MAX.into()) as u64, 0, 0)),
        _ => readings.axes(launch.rank(), 0),
    });
    match value {
        Ok(value) => match launch.move_thread(from, kind, value) {
            Ok(thread) => Outcome::Moved(thread),
            Err(range) => Outcome::Refused(text::out_of_range(&range)),
        },
        Err(TypedError::Unfinished) if !is_finished => Outcome::Unfinished,
        Err(error) => Outcome::Refused(launch::typed_error(&error)),
    }
}

#[component]
fn IdField(&Props { ref page, kind, thread }: &Props) -> Html {
    let launch = page.state.launch();
    let stored = use_state(|| None::<Draft>);
    let draft = stored.as_ref().filter(|draft| draft.belongs_to == (launch, thread));
    // A draft that the selection has left behind must not come back with it. An effect would come
    // too late, as a quick second key can get in before it.
    let stale = (stored.is_some() && draft.is_none()).then(|| stored.clone());
    use_memo((launch, thread), move |_| {
        if let Some(stored) = stale {
            stored.set(None);
        }
    });
    let problem = draft.and_then(|draft| draft.problem.as_ref());
    let input = TextInput {
        value: draft.map_or_else(|| joined(&thread.id(kind), ", "), |draft| draft.text.clone()),
        test_id: Some(<&str>::from(kind).to_owned()),
        is_invalid: problem.is_some(),
        is_snug: true,
        ..TextInput::default()
    };
    let on_edit = {
        let dispatch = page.dispatch.clone();
        let stored = stored.clone();
        let has_draft = draft.is_some();
        let origin = draft.map_or(thread, |draft| draft.origin);
        Callback::from(move |(edit, text): (Edit, String)| {
            let is_finished = matches!(edit, Edit::Entered | Edit::Left);
            if is_finished && !has_draft {
                return;
            }
            let outcome = read_id(&launch, &origin, kind, &text, is_finished);
            let mut draft = Draft { text, problem: None, origin, belongs_to: (launch, origin) };
            let mut preview = None;
            match outcome {
                Outcome::Moved(_) if is_finished => {
                    dispatch.emit(Action::FinishPreview);
                    stored.set(None);
                    return;
                }
                Outcome::Moved(to) => {
                    preview = Some(Box::new(Action::Stage(StageAction::Type(kind, to.global))));
                    draft.belongs_to = (launch, to);
                }
                Outcome::Unfinished => {}
                Outcome::Refused(problem) => draft.problem = Some(problem),
            }
            dispatch.emit(Action::Preview(preview));
            stored.set(Some(draft));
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
