//! Holds the state, keeps it in step with the browser, and lays out the page.

use std::rc::Rc;

use yew::prelude::*;

use super::browser::{self, address, files, frame, preferences, storage};
use super::check::Check;
use super::explore::Explore;
use super::header::{Header, footer};
use super::page::Page;
use super::paste::{PasteDialog, Pasted};
use super::share::ShareDialog;
use super::{learn, quiz};
use crate::app::quiz::QuizAction;
use crate::app::{Action, Language, State, View, link};
use crate::figure::Theme;
use crate::model::Api;
use crate::paste::Refusal;
use crate::text::{self, Locale};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Paste,
    Share,
}

pub enum Event {
    Act(Action),
    Open(Option<Dialog>),
    Paste(Pasted),
    Drop(Result<String, files::DropError>),
    PreferencesChanged,
}

pub struct Shell {
    page: Page,
    dialog: Option<Dialog>,
    pasted: Pasted,
    /// Dropping it cancels the write.
    link_write: Option<gloo::timers::callback::Timeout>,
    _listeners: Vec<gloo::events::EventListener>,
    _frame: Option<browser::Observer>,
}

impl Component for Shell {
    type Message = Event;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let scope = context.link();
        let dispatch = context.link().callback(Event::Act);
        let state = link::read(&address::fragment(), storage::load(), browser::seed());
        let mut listeners = vec![
            address::on_change(
                dispatch.reform(|fragment| Action::Open { fragment, seed: browser::seed() }),
            ),
            storage::on_change(
                dispatch.reform(|progress| Action::Quiz(QuizAction::Restore(progress))),
            ),
        ];
        listeners.extend(preferences::on_change(scope.callback(|()| Event::PreferencesChanged)));
        if !state.is_embedded {
            listeners.extend(files::on_drop(scope.callback(Event::Drop)));
        }
        let (sizing, frame) = state.is_embedded.then(frame::report_height).unzip();
        listeners.extend(sizing);
        let page = Page {
            state: Rc::new(state),
            locale: Locale { language: Language::default(), api: Api::default() },
            theme: Theme::default(),
            dispatch,
            exhibit: Rc::default(),
            open_paste: scope.callback(|()| Event::Open(Some(Dialog::Paste))),
        };
        let mut shell = Self {
            page,
            dialog: None,
            pasted: Pasted::default(),
            link_write: None,
            _listeners: listeners,
            _frame: frame,
        };
        shell.follow_preferences(true);
        shell
    }

    fn update(&mut self, _: &Context<Self>, event: Event) -> bool {
        match event {
            Event::Act(action) => self.act(action),
            Event::Open(dialog) => self.dialog = dialog,
            Event::Paste(pasted) => self.pasted = pasted,
            Event::Drop(dropped) => {
                self.dialog = Some(Dialog::Paste);
                self.pasted = match dropped {
                    Ok(text) => Pasted::of_file(text),
                    Err(files::DropError::TooLarge) => {
                        self.pasted.refusing(text::paste::refusal(Refusal::TooLarge))
                    }
                    Err(files::DropError::Unreadable) => {
                        self.pasted.refusing(text::paste::UNREADABLE_FILE)
                    }
                };
            }
            Event::PreferencesChanged => {}
        }
        self.follow_preferences(false);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let page = &self.page;
        let scope = context.link();
        let state: &State = &page.state;
        let on_close = scope.callback(|()| Event::Open(None));
        let view = match state.view {
            View::Learn => learn::view(page),
            View::Explore => html! { <Explore ..page.clone() /> },
            View::Quiz => quiz::view(page),
            View::Check => html! { <Check ..page.clone() /> },
        };
        let dialog = self.dialog.map(|dialog| match dialog {
            Dialog::Paste => html! { <PasteDialog page={page.clone()} pasted={self.pasted.clone()} on_edit={scope.callback(Event::Paste)} {on_close} /> },
            Dialog::Share => html! { <ShareDialog page={page.clone()} {on_close} /> },
        });
        let on_share = scope.callback(|_| Event::Open(Some(Dialog::Share)));
        html! {
            <div class={if state.is_embedded { "page embedded" } else { "page" }}>
                if !state.is_embedded {
                    <Header page={page.clone()} {on_share} />
                }
                <main class={<&str>::from(state.view)}>
                    <h1 class="unseen">{ page.say(text::shell::view(state.view)) }</h1>
                    { notices(page).unwrap_or_default() }
                    { view }
                </main>
                if state.is_embedded {
                    { footer(page) }
                }
                { dialog.unwrap_or_default() }
            </div>
        }
    }
}

impl Shell {
    fn act(&mut self, action: Action) {
        let is_from_browser =
            matches!(action, Action::Open { .. } | Action::Quiz(QuizAction::Restore(_)));
        if matches!(action, Action::Open { .. }) {
            self.link_write = None;
            self.dialog = None;
        }
        let before = self.page.state.clone();
        Rc::make_mut(&mut self.page.state).apply(action);
        if !is_from_browser {
            if self.page.state.view != before.view {
                address::add_entry();
            }
            self.link_write = Some(address::write_soon(link::write(&self.page.state)));
            if self.page.state.quiz.progress != before.quiz.progress {
                storage::save(&self.page.state.quiz.progress);
            }
        }
    }

    fn follow_preferences(&mut self, is_first: bool) {
        let state = &self.page.state;
        let locale = Locale {
            language: state.language.unwrap_or_else(preferences::language),
            api: state.api,
        };
        let theme = state.theme.unwrap_or_else(preferences::theme);
        if is_first || (locale.language, theme) != (self.page.locale.language, self.page.theme) {
            preferences::apply(locale.language, theme, &locale.plain(&text::shell::TITLE));
        }
        self.page.locale = locale;
        self.page.theme = theme;
    }
}

fn notices(page: &Page) -> Option<Html> {
    let notices = &page.state.notices;
    (!notices.is_empty()).then(|| {
        html! {
            <div class="notices card" role="alert">
                <div>
                    for notice in notices {
                        <p data-testid="input-problem">{ page.say(text::shell::notice(notice)) }</p>
                    }
                </div>
                { page.button("", text::shell::CLOSE, page.on_click(Action::DismissNotices)) }
            </div>
        }
    })
}
