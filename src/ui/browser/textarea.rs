//! What the page does to a `<textarea>` on the user's behalf.

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlTextAreaElement};

use super::focus;
use crate::run::lines::{byte_range, difference, utf16_length};

/// The style sheet's, for when the browser gives none.
pub const USUAL_LINE_HEIGHT: f64 = 20.0;
pub const USUAL_FONT_SIZE: f64 = 13.0;

fn style_pixels(area: &HtmlTextAreaElement, property: &str, usual: f64) -> f64 {
    let style = window().get_computed_style(area).ok().flatten();
    let text = style.and_then(|style| style.get_property_value(property).ok());
    let pixels = js_sys::parse_float(&text.unwrap_or_default());
    if pixels > 0.0 { pixels } else { usual }
}

/// In pixels. Zooming only the text changes it.
pub fn line_height(area: &HtmlTextAreaElement) -> f64 {
    style_pixels(area, "line-height", USUAL_LINE_HEIGHT)
}

pub fn font_size(area: &HtmlTextAreaElement) -> f64 {
    style_pixels(area, "font-size", USUAL_FONT_SIZE)
}

/// Changes the text as typing would, so that undo takes it back. Setting `value` empties the undo
/// history, and `execCommand` is the only way that does not.
pub fn edit(area: &HtmlTextAreaElement, text: &str) {
    let old = area.value();
    let (removed, inserted) = difference(&old, text);
    focus::focus(area);
    let _ = area.set_selection_range(
        utf16_length(&old[..removed.start]),
        utf16_length(&old[..removed.end]),
    );
    // If the browser refuses, the editor still gets the text, as it does from any other change.
    let _ = document().unchecked_into::<HtmlDocument>().exec_command_with_show_ui_and_value(
        "insertText",
        false,
        inserted,
    );
    scroll_to_line(area, old[..removed.start].matches('\n').count());
}

/// `line` counts from 1.
pub fn select_line(area: &HtmlTextAreaElement, line: usize) {
    let text = area.value();
    let range = byte_range(&text, line.saturating_sub(1), 1);
    let start = utf16_length(&text[..range.start]);
    focus::focus(area);
    let _ = area.set_selection_range(start, start + utf16_length(text[range].trim_end()));
    scroll_to_line(area, line.saturating_sub(1));
    focus::reveal(area, area, [0.0, 0.0]);
}

/// Scrolls the text, if it has to, and leaves the focus and the page alone.
pub fn show_line(area: &HtmlTextAreaElement, line: usize) {
    let bottom = ((line + 1) as f64 * line_height(area)) as i32 - area.scroll_top();
    if !(2 * line_height(area) as i32..area.client_height()).contains(&bottom) {
        scroll_to_line(area, line.saturating_sub(1));
    }
}

fn scroll_to_line(area: &HtmlTextAreaElement, lines_above: usize) {
    let top = (lines_above as f64 * line_height(area)) as i32;
    area.set_scroll_top(top - area.client_height() / 2);
    area.set_scroll_left(0);
}
