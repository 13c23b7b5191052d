//! The page's header, and the footer that takes its place in an embed.

use strum::VariantArray;
use yew::prelude::*;

use super::browser::history;
use super::page::Page;
use super::widgets::{icon_button, select};
use crate::app::{Action, Language, State, View, link};
use crate::figure::Theme;
use crate::model::Api;
use crate::text::shell as text;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub on_share: Callback<MouseEvent>,
}

fn logo() -> Html {
    html! {
        <svg class="logo" viewBox="0 0 20 20" aria-hidden="true">
            <path d="M1 1h18v18H1zM7 1v18M13 1v18M1 7h18M1 13h18" />
            <path class="lit" d="M13 7h6v6h-6z" />
        </svg>
    }
}

#[component]
pub fn Header(Props { page, on_share }: &Props) -> Html {
    // Only a narrow screen folds the tools away.
    let is_unfolded = use_state(|| false);
    let toggle = {
        let is_unfolded = is_unfolded.clone();
        move |_| is_unfolded.set(!*is_unfolded)
    };
    let language =
        if page.locale.language == Language::Korean { Language::English } else { Language::Korean };
    let theme = if page.theme == Theme::Dark { Theme::Light } else { Theme::Dark };
    let apis = Api::VARIANTS.iter().map(|api| (api.into(), api.spec().title.to_owned())).collect();
    let choose_api = page.dispatch.reform(|at: usize| Action::Api(Api::VARIANTS[at]));
    html! {
        <header>
            <span class="brand">{ logo() }<span>{ "Threadgrid" }</span></span>
            <nav aria-label={page.plain(text::VIEWS)}>
                for &view in View::VARIANTS {
                    <button type="button" aria-current={(view == page.state.view).then_some("page")} onclick={page.on_click(Action::Show(view))}>
                        { page.say(text::view(view)) }
                    </button>
                }
            </nav>
            <button type="button" class="more" aria-label={page.plain(text::MORE)} aria-expanded={is_unfolded.to_string()} onclick={toggle}>{ "⋯" }</button>
            <div class="tools">
                { select(page.plain(text::API), apis, Some(page.state.api as usize), choose_api) }
                <button type="button" lang={<&str>::from(language)} onclick={page.on_click(Action::Language(language))}>{ page.say(text::language(language)) }</button>
                { icon_button(page.plain(text::theme(theme)), "◐", true, page.on_click(Action::Theme(theme))) }
                { page.button("primary", text::SHARE, on_share.clone()) }
            </div>
        </header>
    }
}

/// The address is spelled out because a sandbox may block the link, and we cannot tell if it will.
pub fn footer(page: &Page) -> Html {
    let mut full = State::clone(&page.state);
    full.is_embedded = false;
    full.is_locked = false;
    // What a reader typed enters no link, so the full page opens the author's code or example.
    full.run.draft.own_code.clone_from(&page.state.run.linked_code);
    let address =
        history::page().with_fragment(&link::with_code(&full, full.run.linked_code.as_deref()));
    html! {
        <footer>
            <a href={address.clone()} target="_blank" rel="noopener">{ logo() }{ page.say(text::FULL_PAGE) }</a>
            <span class="address">{ address }</span>
        </footer>
    }
}
