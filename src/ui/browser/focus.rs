//! Moves the focus and the scroll position, and never those of a page that embeds this one.

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

pub fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

/// A plain `focus` scrolls every page around a frame.
pub fn focus(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// Scrolls as little as it takes to show from `first` to `last`, between margins that other things
/// cover. Where they do not fit, `first` wins.
pub fn reveal(first: &Element, last: &Element, [above, below]: [f64; 2]) {
    let height =
        window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
    let most = first.get_bounding_client_rect().top() - above;
    let needed = last.get_bounding_client_rect().bottom() - (height - below);
    window().scroll_by_with_x_and_y(0.0, needed.max(0.0).min(most));
}

/// The regions around the focused control, innermost first.
#[derive(Default)]
pub struct FocusKeeper(Vec<Element>);

impl FocusKeeper {
    pub fn new() -> Self {
        let mut regions = Vec::new();
        let mut inner = document().active_element();
        while let Some(region) =
            inner.and_then(|inner| inner.parent_element()?.closest("[tabindex='-1']").ok()?)
        {
            regions.push(region.clone());
            inner = Some(region);
        }
        Self(regions)
    }

    /// If that control has gone, such as a fix that was applied, the keyboard goes on from nearby.
    pub fn restore(self) {
        let is_lost = document().active_element().is_none_or(|active| active.tag_name() == "BODY");
        if let Some(region) = self.0.iter().find(|region| region.is_connected())
            && is_lost
            && document().has_focus().unwrap_or(false)
        {
            focus(region);
        }
    }
}

/// Takes the focus from a field, which then counts its text as finished.
pub fn leave_field() {
    if let Some(field) = find("input:focus") {
        let _ = field.unchecked_into::<HtmlElement>().blur();
    }
}
