//! Holds the state, keeps it in step with the browser, and lays out the page.

use std::rc::Rc;

use yew::prelude::*;

use super::browser::focus::{self, FocusKeeper};
use super::browser::history::{self, Arrival, History};
use super::browser::{self, files, frame, mouse, preferences, preview, storage};
use super::check::Check;
use super::explore::Explore;
use super::header::{Header, footer};
use super::page::Page;
use super::paste::{PasteDialog, Pasted};
use super::run::Run;
use super::share::ShareDialog;
use super::{learn, quiz};
use crate::app::run::RunAction;
use crate::app::{Action, Language, State, View, link, snapshot};
use crate::figure::Theme;
use crate::model::Api;
use crate::paste::PastedFile;
use crate::run::files::DroppedFile;
use crate::text::{self, Locale};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OpenDialog {
    Paste,
    Share,
}

pub enum ShellEvent {
    Act(Box<Action>),
    Navigated,
    HistoryDue,
    Open(Option<OpenDialog>),
    Platform(usize),
    Paste(Pasted),
    Drop(Result<Vec<DroppedFile>, files::DropError>),
    PreferencesChanged,
    Printing(bool),
}

pub struct Shell {
    page: Page,
    history: History,
    dialog: Option<OpenDialog>,
    /// Where Share was last asked to post.
    platform: usize,
    pasted: Pasted,
    /// What to do once the next render is on the page.
    focus: Option<FocusKeeper>,
    scrolls_to_top: bool,
    listeners: Vec<gloo::events::EventListener>,
    frame: Option<(gloo::events::EventListener, browser::Observer)>,
}

impl Component for Shell {
    type Message = ShellEvent;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let scope = context.link();
        let dispatch = scope.callback(|action| ShellEvent::Act(Box::new(action)));
        let mut listeners = mouse::watch();
        listeners.push(storage::on_change(dispatch.reform(Action::Remember)));
        listeners.extend(history::on_navigation(&scope.callback(|()| ShellEvent::Navigated)));
        listeners
            .push(history::finish_typing_on_unload(scope.callback(|()| ShellEvent::HistoryDue)));
        listeners
            .extend(preferences::on_change(scope.callback(|()| ShellEvent::PreferencesChanged)));
        listeners.extend(preferences::on_print(&scope.callback(ShellEvent::Printing)));
        listeners.extend(preview::is_preview().then(preview::report_escape));
        let (history, arrival) = History::start(scope.callback(|()| ShellEvent::HistoryDue));
        let page = Page {
            state: Rc::new(State::new(storage::load(), browser::seed())),
            locale: Locale { language: Language::default(), api: Api::default() },
            theme: Theme::default(),
            is_printing: false,
            is_sharing: false,
            dispatch,
            open_paste: scope.callback(|()| ShellEvent::Open(Some(OpenDialog::Paste))),
        };
        let mut shell = Self {
            page,
            history,
            dialog: None,
            platform: 0,
            pasted: Pasted::default(),
            focus: None,
            scrolls_to_top: false,
            listeners,
            frame: None,
        };
        shell.arrive(arrival);
        if shell.page.state.is_embedded {
            shell.frame = Some(frame::report_height());
        } else {
            shell.listeners.extend(files::on_drop(scope.callback(ShellEvent::Drop)));
        }
        shell.follow_preferences(true);
        shell
    }

    fn update(&mut self, _: &Context<Self>, event: ShellEvent) -> bool {
        match event {
            ShellEvent::Act(action) => self.act(*action),
            ShellEvent::Navigated => match self.history.arrival() {
                Some(arrival) => self.arrive(arrival),
                None => return false,
            },
            ShellEvent::HistoryDue => {
                self.history.flush();
                return false;
            }
            ShellEvent::Open(dialog) => self.dialog = dialog,
            ShellEvent::Platform(platform) => self.platform = platform,
            ShellEvent::Paste(pasted) => self.pasted = pasted,
            ShellEvent::Drop(Ok(dropped)) if self.page.state.view == View::Run => {
                if !self.page.state.is_locked {
                    self.act(Action::Run(RunAction::OpenFiles(dropped)));
                }
            }
            ShellEvent::Drop(dropped) => {
                self.dialog = Some(OpenDialog::Paste);
                self.pasted = match dropped {
                    Ok(dropped) => self.pasted.with(
                        dropped.iter().map(|(name, text)| PastedFile::new(name, text)).collect(),
                    ),
                    Err(files::DropError::TooLarge) => {
                        self.pasted.refusing(text::files::too_large())
                    }
                    Err(files::DropError::Unreadable) => {
                        self.pasted.refusing(text::files::UNREADABLE)
                    }
                };
            }
            ShellEvent::PreferencesChanged => {}
            ShellEvent::Printing(is_printing) => self.page.is_printing = is_printing,
        }
        self.page.is_sharing = self.dialog == Some(OpenDialog::Share);
        self.follow_preferences(false);
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _is_first: bool) {
        if let Some(keeper) = self.focus.take() {
            keeper.restore();
        }
        if std::mem::take(&mut self.scrolls_to_top) {
            focus::scroll_to_top();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let page = &self.page;
        let scope = context.link();
        let state: &State = &page.state;
        let on_close = scope.callback(|()| ShellEvent::Open(None));
        let view = match state.view {
            View::Learn => learn::view(page),
            View::Explore => html! { <Explore ..page.clone() /> },
            View::Quiz => quiz::view(page),
            View::Check => html! { <Check ..page.clone() /> },
            View::Run => html! { <Run ..page.clone() /> },
        };
        let dialog = self.dialog.map(|dialog| match dialog {
            OpenDialog::Paste => html! { <PasteDialog page={page.clone()} pasted={self.pasted.clone()} on_edit={scope.callback(ShellEvent::Paste)} {on_close} /> },
            OpenDialog::Share => html! { <ShareDialog page={page.clone()} platform={self.platform} on_platform={scope.callback(ShellEvent::Platform)} {on_close} /> },
        });
        let on_share = scope.callback(|_| ShellEvent::Open(Some(OpenDialog::Share)));
        html! {
            <div class={if state.is_embedded { "page embedded" } else { "page" }}>
                if !state.is_embedded {
                    <Header page={page.clone()} {on_share} />
                }
                <main class={<&str>::from(state.view)} tabindex="-1">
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
    fn apply(&mut self, action: Action) {
        Rc::make_mut(&mut self.page.state).apply(action);
    }

    fn act(&mut self, action: Action) {
        let before = self.page.state.clone();
        let is_from_storage = matches!(action, Action::Remember(_));
        let is_pick = matches!(action, Action::Run(RunAction::Show(_)));
        self.focus.get_or_insert_with(FocusKeeper::new);
        self.apply(action);
        let state = &self.page.state;
        // An author trying out the preview is no learner.
        if !is_from_storage && !preview::is_preview() {
            storage::save(&before.memory(), &state.memory());
        }
        let is_new_view = state.view != before.view;
        let step_of = |state: &State| (state.lesson.step, state.lesson.exercise);
        self.scrolls_to_top |= is_new_view || step_of(state) != step_of(&before);
        self.record(match (is_new_view, is_pick) {
            (true, _) => History::push,
            (false, true) => History::replace_soon,
            (false, false) => History::replace,
        });
    }

    fn arrive(&mut self, arrival: Arrival) {
        self.dialog = None;
        match arrival {
            Arrival::Link(fragment) => {
                self.apply(Action::OpenLink { fragment, seed: browser::seed() });
                self.history.adopt(snapshot::write(&self.page.state));
                return;
            }
            Arrival::View(view) => self.apply(Action::Show(view)),
            Arrival::Visit { snapshot, view } => {
                self.apply(Action::Restore(snapshot));
                self.apply(Action::Show(view));
            }
        }
        let state = &self.page.state;
        self.history.replace(link::write(state), snapshot::write(state));
    }

    fn record(&mut self, write: fn(&mut History, String, String)) {
        let state = &self.page.state;
        let snapshot = snapshot::write(state);
        if self.history.has(&snapshot) {
            return;
        }
        let link = link::write(state);
        if preview::is_preview() {
            preview::report_link(&link::with_code(state, state.run.draft.own_code.as_deref()));
        }
        write(&mut self.history, link, snapshot);
    }

    fn follow_preferences(&mut self, is_first: bool) {
        let state = &self.page.state;
        let chosen = state.preferences.choices;
        let language = state.language.or(chosen.language).unwrap_or_else(preferences::language);
        let locale = Locale { language, api: state.api };
        // Paper is white.
        let theme = if self.page.is_printing {
            Theme::Light
        } else {
            state.theme.or(chosen.theme).unwrap_or_else(preferences::theme)
        };
        if is_first || language != self.page.locale.language || theme != self.page.theme {
            preferences::apply(language, theme, &locale.plain(&text::shell::TITLE));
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
