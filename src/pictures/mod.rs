//! What each view asks the figure to show. The screen and the exported image both draw these.

pub mod check;
pub mod cost;
mod overlay;
pub mod quiz;
pub mod run;

use crate::app::State;
use crate::figure::{Caption, Detail, Picture};
use crate::lesson::Goal;
use crate::model::IdKind;
use crate::model::coverage::Workload;
use crate::text::{self, Locale, Message};

/// The words that the figure needs.
pub fn captions(locale: Locale) -> impl Fn(Caption) -> String {
    move |caption| locale.plain(&text::explore::caption(caption))
}

pub fn explore(state: &State) -> Picture {
    Picture { tint: overlay::tint(state), ..stage(state, Detail::Working) }
}

/// What the colours of Explore's overlay mean.
pub use overlay::legend as overlay_legend;

pub fn lesson(state: &State, locale: Locale) -> Picture {
    let setup = state.lesson.step.setup();
    let detail = if setup.ids.contains(&IdKind::Global) { Detail::Working } else { Detail::Group };
    let mut picture = stage(state, detail);
    if let Goal::Cover(data) = setup.goal {
        let reached = Workload::plain(data).coverage(&picture.launch).reached;
        picture = picture.over_data(data, reached);
        picture.focus = None;
    }
    picture.note = lesson_note(state).map(|note| locale.plain(&note));
    picture
}

pub fn lesson_note(state: &State) -> Option<Message> {
    match state.lesson.step.setup().goal {
        Goal::Cover(data) => Some(text::check::edge(&Workload::plain(data))),
        _ => None,
    }
}

fn stage(state: &State, detail: Detail) -> Picture {
    Picture {
        focus: state.selected().map(|thread| thread.global.0),
        labels: state.shown_stage().labels,
        ..Picture::of(state.launch(), detail)
    }
}
