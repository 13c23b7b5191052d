//! A transparent `<textarea>` over a coloured copy of the lines that are in view.
//!
//! The browser owns the text while it is typed. It is written to only when the code changes some
//! other way, so undo and input methods are left alone.

use std::ops::Range;
use std::rc::Rc;

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::figure::{Colour, TextStyle};
use crate::kernel::files::place_of;
use crate::kernel::finding::Severity;
use crate::kernel::highlight::{TokenClass, highlight};
use crate::model::Api;
use crate::run::Drawing;
use crate::run::lines::byte_range;
use crate::text::{Locale, Message, run as text};
use crate::ui::browser::{Observer, focus, textarea};
use crate::ui::markup::id_class;

/// Lines drawn beyond each edge of the view.
const SPARE_LINES: usize = 4;
/// The text above the view that is read too, for a comment or a parameter that began there.
const CONTEXT_BYTES: usize = 8 << 10;
/// With more than this in view, as in minified code, the `<textarea>` shows its own plain text.
const MOST_COLOURED_BYTES: usize = 16 << 10;
/// As run.css sets a note, and the pixels around it.
const NOTE: TextStyle = TextStyle::new(Colour::Muted, 11);
const NOTE_MARGINS: f64 = 24.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub node: NodeRef,
    pub locale: Locale,
    pub code: Rc<str>,
    /// What a report adds to the lines of this file.
    pub lines_before: u32,
    pub marks: Vec<(u32, Severity)>,
    /// For the followed thread's notes.
    pub drawing: Option<Drawing>,
    pub is_read_only: bool,
    pub on_edit: Callback<Rc<str>>,
}

/// In pixels.
#[derive(Clone, Copy, PartialEq)]
struct Scroll {
    top: f64,
    left: f64,
    width: f64,
    height: f64,
    line_height: f64,
    font_size: f64,
}

impl Scroll {
    const UNMEASURED: Self = Self {
        top: 0.0,
        left: 0.0,
        width: 600.0,
        height: 800.0,
        line_height: textarea::USUAL_LINE_HEIGHT,
        font_size: textarea::USUAL_FONT_SIZE,
    };

    fn of(area: &HtmlTextAreaElement) -> Self {
        Self {
            top: area.scroll_top().into(),
            left: area.scroll_left().into(),
            height: area.client_height().into(),
            width: area.client_width().into(),
            line_height: textarea::line_height(area),
            font_size: textarea::font_size(area),
        }
    }

    /// The longest form of a note that fits beside its line, or else the shortest.
    fn fitting(&self, forms: &[Message], line: &str, locale: Locale) -> Option<Message> {
        let code =
            TextStyle::new(Colour::Text, self.font_size as u8).width(&line.replace('\t', "    "));
        let fits =
            |form: &Message| code + NOTE.width(&locale.plain(form)) + NOTE_MARGINS <= self.width;
        forms.iter().find(|form| fits(form)).or(forms.last()).cloned()
    }

    /// Counted from 0.
    fn lines(&self, total: usize) -> Range<usize> {
        let first = (self.top / self.line_height) as usize;
        let end = ((self.top + self.height) / self.line_height) as usize + SPARE_LINES;
        first.saturating_sub(SPARE_LINES).min(total)..end.min(total)
    }
}

#[component]
pub fn Editor(
    Props { node, locale, code, lines_before, marks, drawing, is_read_only, on_edit }: &Props,
) -> Html {
    let scroll = use_state_eq(|| Scroll::UNMEASURED);
    // Typed texts that have yet to come back as `code`. Yew may let another key in before it runs
    // the effect for the last one, and writing that text back would lose the key and the caret.
    let echoes = use_mut_ref(Vec::<Rc<str>>::new);
    // Effects come a moment after the first drawing, and the editor must not be empty until then.
    let first_code = use_memo((), |()| AttrValue::from(code.clone()));
    let measure = {
        let node = node.clone();
        let scroll = scroll.setter();
        Callback::from(move |()| {
            if let Some(area) = node.cast::<HtmlTextAreaElement>() {
                scroll.set(Scroll::of(&area));
            }
        })
    };
    let on_resize = measure.clone();
    use_effect_with(node.clone(), move |node| {
        let observer = node
            .cast::<HtmlTextAreaElement>()
            .map(|area| Observer::new(&area, Box::new(move || on_resize.emit(()))));
        move || drop(observer)
    });
    {
        let node = node.clone();
        let echoes = echoes.clone();
        use_effect_with(code.clone(), move |code| {
            let mut echoes = echoes.borrow_mut();
            if let Some(position) = echoes.iter().rposition(|typed| typed == code) {
                echoes.drain(..=position);
            } else if let Some(area) = node.cast::<HtmlTextAreaElement>()
                && area.value() != **code
            {
                echoes.clear();
                area.set_value(code);
                let _ = area.set_selection_range(0, 0);
                area.set_scroll_top(0);
            }
        });
    }
    // In a short editor, the line at fault would else be out of sight when a link opens.
    let own_marks = marks
        .iter()
        .map(|(line, _)| place_of(*line))
        .filter(|(file, _)| *file == place_of(*lines_before).0);
    use_effect_with((node.clone(), own_marks.map(|(_, line)| line).next_back()), |(node, line)| {
        if let (Some(area), Some(line)) = (node.cast::<HtmlTextAreaElement>(), *line)
            && area.scroll_top() == 0
            && focus::find(":is(input, textarea):focus").is_none()
        {
            textarea::show_line(&area, line as usize);
        }
    });
    let oninput = on_edit.reform(move |event: InputEvent| {
        let typed: Rc<str> = event.target_unchecked_into::<HtmlTextAreaElement>().value().into();
        echoes.borrow_mut().push(typed.clone());
        typed
    });

    let total = code.bytes().filter(|&byte| byte == b'\n').count() + 1;
    let lines = scroll.lines(total);
    let coloured = use_memo((code.clone(), locale.api, lines.clone()), |(code, api, lines)| {
        coloured_lines(code, *api, lines.clone())
    });
    let texts: Vec<&str> = code[byte_range(code, lines.start, lines.len())].lines().collect();
    let trace = drawing.as_ref().filter(|_| coloured.is_some()).map(|drawing| &drawing.trace);
    let working = trace.map(|trace| &trace.working);
    let row = |line: usize| {
        let number = lines_before + line as u32 + 1;
        let level = marks.iter().find(|(marked, _)| *marked == number).map(|(_, level)| level);
        let text = coloured.as_ref().as_ref().and_then(|rows| rows.get(line - lines.start));
        let is_skipped =
            working.is_some_and(|working| working.skipped_lines.binary_search(&number).is_ok());
        let forms = trace.map_or_default(|trace| text::working::on_code_line(trace, number));
        let note = scroll.fitting(&forms, texts.get(line - lines.start).unwrap_or(&""), *locale);
        html! {
            <div key={line} class={classes!(level.map(<&str>::from), is_skipped.then_some("skipped"))}>
                <span class="number">{ line + 1 }</span><span class="text">{ text.cloned() }</span>
                if let Some(note) = note {
                    <span class="note" data-testid="line-note" data-line={(line + 1).to_string()}>{ locale.html(&note) }</span>
                }
            </div>
        }
    };
    let above = lines.start as f64 * scroll.line_height - scroll.top;
    let offsets = format!("--down:{}px;--across:{}px", above as i32, -scroll.left as i32);
    html! {
        <div class={classes!("editor", coloured.is_none().then_some("plain"))} style={format!("--digits:{}", total.ilog10() + 1)}>
            <div class="copy" aria-hidden="true" style={offsets}>{ for lines.clone().map(row) }</div>
            <textarea ref={node} defaultvalue={(*first_code).clone()} data-testid="code" aria-label={locale.plain(&text::CODE)} placeholder={locale.plain(&text::CODE_PLACEHOLDER)}
                readonly={*is_read_only} wrap="off" autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"
                {oninput} onscroll={measure.reform(drop)} />
        </div>
    }
}

fn class_name(class: TokenClass) -> &'static str {
    match class {
        TokenClass::Comment => "comment",
        TokenClass::Directive => "directive",
        TokenClass::Keyword => "keyword",
        TokenClass::Type => "type",
        TokenClass::Number => "literal",
        TokenClass::Id(kind) => id_class(kind),
    }
}

/// `None` if they are too long to colour.
fn coloured_lines(code: &str, api: Api, lines: Range<usize>) -> Option<Vec<Html>> {
    let shown = byte_range(code, lines.start, lines.len());
    if shown.len() > MOST_COLOURED_BYTES {
        return None;
    }
    let earliest = code.ceil_char_boundary(shown.start.saturating_sub(CONTEXT_BYTES));
    let start = match code[earliest..shown.start].find('\n') {
        Some(line_end) if earliest > 0 => earliest + line_end + 1,
        _ => earliest,
    };
    let text = &code[start..shown.end];
    let tokens = highlight(api, text);

    let mut rows = Vec::new();
    let mut line_start = shown.start - start;
    for line in text[line_start..].split('\n') {
        rows.push(coloured_line(text, line_start..line_start + line.len(), &tokens));
        line_start += line.len() + 1;
    }
    Some(rows)
}

/// A token may begin on an earlier line, and end on a later one.
fn coloured_line(text: &str, line: Range<usize>, tokens: &[(Range<usize>, TokenClass)]) -> Html {
    let first = tokens.partition_point(|(token, _)| token.end <= line.start);
    let mut pieces = Vec::new();
    let mut done = line.start;
    for (token, class) in tokens[first..].iter().take_while(|(token, _)| token.start < line.end) {
        let start = token.start.max(done);
        let end = token.end.clamp(start, line.end);
        pieces.push(Html::from(&text[done..start]));
        pieces.push(html! { <span class={class_name(*class)}>{ &text[start..end] }</span> });
        done = end;
    }
    pieces.push(Html::from(&text[done..line.end]));
    pieces.into_iter().collect()
}
