//! The open files, over the box that shows one of them.

use yew::prelude::*;

use crate::text::files as text;
use crate::ui::page::Page;

/// Each file comes with its position and its name.
pub fn file_tabs(
    page: &Page,
    files: Vec<(usize, &str)>,
    shown: usize,
    on_show: Callback<usize>,
    on_close: Option<Callback<usize>>,
) -> Html {
    html! {
        <div class="file-tabs" role="group" aria-label={page.plain(text::FILES)}>
            for (position, name) in files {
                <span class={(position == shown).then_some("shown")}>
                    <button type="button" data-testid="file" aria-pressed={(position == shown).to_string()} onclick={on_show.reform(move |_| position)}>
                        { page.say(text::name(position, name)) }
                    </button>
                    if let Some(on_close) = &on_close {
                        <button type="button" data-testid="close-file" aria-label={page.plain(text::close(position, name))} onclick={on_close.reform(move |_| position)}>{ "×" }</button>
                    }
                </span>
            }
        </div>
    }
}
