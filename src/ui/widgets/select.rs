//! A native menu.

use wasm_bindgen::JsCast;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::ui::browser::property;

/// Each option's value, and its text.
type Options = Vec<(&'static str, String)>;

#[derive(PartialEq, Properties)]
struct Props {
    label: String,
    options: Options,
    selected: Option<usize>,
    on_choose: Callback<usize>,
}

/// With nothing `selected` it is a menu of commands, which always shows its label.
pub fn select(
    label: String,
    options: Options,
    selected: Option<usize>,
    on_choose: Callback<usize>,
) -> Html {
    html! { <Select {label} {options} {selected} {on_choose} /> }
}

#[component]
fn Select(Props { label, options, selected, on_choose }: &Props) -> Html {
    let node = use_node_ref();
    let shown = selected.unwrap_or(0) as i32;
    let skipped = usize::from(selected.is_none());
    // Once a person has chosen, the `selected` attribute no longer moves the choice.
    let reset = {
        let node = node.clone();
        move || {
            if let Some(select) = node.cast::<HtmlSelectElement>()
                && select.selected_index() != shown
            {
                select.set_selected_index(shown);
            }
        }
    };
    use_effect(reset);
    let on_choose = on_choose.clone();
    let onchange = move |event: Event| {
        let chosen =
            usize::try_from(event.target_unchecked_into::<HtmlSelectElement>().selected_index());
        if let Some(position) = chosen.ok().and_then(|chosen| chosen.checked_sub(skipped)) {
            on_choose.emit(position);
        }
    };
    html! {
        <select ref={node} class={selected.is_none().then_some("menu")} aria-label={label.clone()} {onchange} onkeydown={selected.is_none().then(|| Callback::from(open_to_browse))}>
            if selected.is_none() {
                <option hidden=true>{ label }</option>
            }
            for (value, text) in options {
                <option value={Some(*value).filter(|value| !value.is_empty())}>{ text }</option>
            }
        </select>
    }
}

/// On a closed menu, an arrow or a letter would choose at once, and so run a command unseen.
fn open_to_browse(event: KeyboardEvent) {
    let key = event.key();
    let is_modified = event.ctrl_key() || event.meta_key() || event.alt_key();
    let is_letter = key.chars().count() == 1 && key != " ";
    let is_move = ["Arrow", "Page", "Home", "End"].iter().any(|start| key.starts_with(start));
    let select = event.target_unchecked_into::<HtmlSelectElement>();
    // Browsers that lack `showPicker` open the menu on these keys by themselves.
    let show_picker = property(&select, "showPicker").dyn_into::<js_sys::Function>();
    if !is_modified
        && (is_letter || is_move)
        && show_picker.is_ok_and(|show| show.call0(&select).is_ok())
    {
        event.prevent_default();
    }
}
