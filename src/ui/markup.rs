//! Styled text as HTML.

use yew::prelude::*;

use crate::model::IdKind;
use crate::model::working::Working;
use crate::text::{Locale, Message, Style, StyledText};

/// Code this short fits a phone's line, so a tuple need not break at its commas.
const LONGEST_UNBROKEN: usize = 26;

pub fn id_class(kind: IdKind) -> &'static str {
    ["id-group", "id-local", "id-global", "id-index"][kind as usize]
}

fn span(StyledText { text, style, is_bold }: StyledText, test_id: Option<&'static str>) -> Html {
    let whole = (text.len() <= LONGEST_UNBROKEN && text.trim() == text).then_some("whole");
    let inner = match style {
        Style::Plain => Html::from(text),
        Style::Code => html! { <code class={whole}>{ text }</code> },
        Style::Id(kind) => html! { <code class={classes!(id_class(kind), whole)}>{ text }</code> },
        // Run hears the click, wherever in it the number stands.
        Style::Line(line) => html! {
            <button type="button" class="line-link" data-goto={line.to_string()}>{ text }</button>
        },
    };
    if is_bold {
        html! { <b data-testid={test_id}>{ inner }</b> }
    } else {
        inner
    }
}

pub fn spans(spans: Vec<StyledText>) -> Html {
    spans.into_iter().map(|each| span(each, None)).collect()
}

/// The bold span is a value that tests read.
pub fn spans_with_value(spans: Vec<StyledText>, test_id: &'static str) -> Html {
    spans.into_iter().map(|each| span(each, Some(test_id))).collect()
}

pub fn working(locale: Locale, working: &Working) -> Html {
    html! {
        <div class="working">
            for line in &working.lines {
                <div>{ spans(line.iter().map(|term| locale.term(term)).collect()) }</div>
            }
        </div>
    }
}

impl Locale {
    pub(super) fn html(self, message: &Message) -> Html {
        spans(self.spans(message))
    }
}
