//! The Share dialog: it asks where the author is posting, and gives what works there.

pub mod exhibits;
mod preview;

use std::cell::RefCell;

use strum::VariantArray;
use yew::prelude::*;

use super::browser::address;
use super::page::Page;
use super::quiz::settings_form;
use super::widgets::{Copyable, Dialog, TextInput, checkbox, input_problem, labelled, select};
use crate::app::{Language, State, View, link};
use crate::figure::Theme;
use crate::model::Api;
use crate::quiz::{MAX_LENGTH, Settings};
use crate::share::{Address, Format, Snippet, frame_height, platforms};
use crate::text::{Locale, Message, share as text, shell};

const USUAL_SET_LENGTH: usize = 10;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub on_close: Callback<()>,
}

/// Outlives the dialog, so that an author of several figures says it once.
#[derive(Clone, Default)]
struct Destination {
    platform: usize,
    public_address: String,
}

thread_local! {
    static DESTINATION: RefCell<Destination> = RefCell::default();
}

#[derive(Clone)]
struct Choices {
    destination: Destination,
    language: Language,
    theme: Theme,
    is_locked: bool,
    has_resize_script: bool,
    image_address: String,
    /// A set to share in place of the exact questions.
    set: Option<Settings>,
}

struct Form<'a> {
    page: &'a Page,
    choices: UseStateHandle<Choices>,
}

impl Form<'_> {
    fn change<T: 'static>(&self, change: fn(&mut Choices, T)) -> Callback<T> {
        let choices = self.choices.clone();
        Callback::from(move |input| {
            let mut changed = (*choices).clone();
            change(&mut changed, input);
            DESTINATION.set(changed.destination.clone());
            choices.set(changed);
        })
    }

    fn menu(
        &self,
        label: Message,
        options: Vec<Message>,
        selected: usize,
        change: fn(&mut Choices, usize),
    ) -> Html {
        let options = options.into_iter().map(|option| ("", self.page.plain(option))).collect();
        labelled(
            self.page.say(label.clone()),
            select(self.page.plain(label), options, Some(selected), self.change(change)),
        )
    }

    fn address(
        &self,
        label: Message,
        test_id: &str,
        typed: &str,
        change: fn(&mut Choices, String),
    ) -> Html {
        let is_invalid = !typed.trim().is_empty() && Address::typed(typed).is_none();
        let input = TextInput {
            value: typed.to_owned(),
            placeholder: Some("https://…".to_owned()),
            test_id: Some(test_id.to_owned()),
            is_invalid,
            ..TextInput::default()
        };
        html! {
            <div class="address-field">
                { labelled(self.page.say(label), input.bound(self.change(change))) }
                if is_invalid {
                    { input_problem(self.page.locale, &text::BAD_ADDRESS) }
                }
            </div>
        }
    }

    fn quiz(&self) -> Html {
        let page = self.page;
        let set = &self.choices.set;
        let settings =
            Settings { length: Some(USUAL_SET_LENGTH), ..page.state.quiz.settings.clone() };
        let on_set = self.change(|choices, set| choices.set = set);
        let options = text::EXACT_OR_SET.map(|option| ("", page.plain(option))).into();
        let which = select(
            page.plain(text::WHAT),
            options,
            Some(set.is_some().into()),
            on_set.reform(move |at| (at == 1).then(|| settings.clone())),
        );
        let lengths = (1..=MAX_LENGTH).map(Message::verbatim).collect();
        html! {
            <>
                { labelled(page.say(text::WHAT), which) }
                if let Some(set) = set {
                    { settings_form(page, set, &on_set.reform(Some)) }
                    { self.menu(text::LENGTH, lengths, set.length.unwrap_or(1) - 1, |choices, at| {
                        choices.set.iter_mut().for_each(|set| set.length = Some(at + 1));
                    }) }
                }
            </>
        }
    }
}

/// The state that a reader is to open, and its fragment.
fn shared(state: &State, choices: &Choices, format: Format) -> (State, String) {
    let mut shared = State {
        language: Some(choices.language),
        theme: Some(choices.theme),
        is_embedded: format.is_embed(),
        is_locked: format.is_embed() && choices.is_locked,
        ..state.clone()
    };
    let mut fragment = match &choices.set {
        Some(set) => {
            shared.quiz.settings = set.clone();
            link::write(&shared)
        }
        None => link::exact_quiz(&shared),
    };
    // A post pins even the default, which is left out of the page's own address.
    if shared.api == Api::default() {
        fragment += &format!("&api={}", <&str>::from(shared.api));
    }
    (shared, fragment)
}

#[component]
pub fn ShareDialog(Props { page, on_close }: &Props) -> Html {
    let choices = use_state(|| Choices {
        destination: DESTINATION.with_borrow(Clone::clone),
        language: page.locale.language,
        theme: page.theme,
        is_locked: false,
        has_resize_script: false,
        image_address: String::new(),
        set: Some(page.state.quiz.settings.clone())
            .filter(|settings| settings.length.is_some() && page.state.view == View::Quiz),
    });
    let node = use_node_ref();
    let form = Form { page, choices: choices.clone() };
    let platforms = platforms();
    let destination = &choices.destination;
    let format = platforms[destination.platform].format;
    let locale = Locale { language: choices.language, ..page.locale };
    let Some(exhibit) = page.exhibit.borrow().as_ref().map(|exhibitor| exhibitor(locale)) else {
        return Html::default();
    };

    let here = address::page();
    let (state, fragment) = shared(&page.state, &choices, format);
    let public = Address::typed(&destination.public_address)
        .filter(|_| !here.is_public())
        .unwrap_or(here.clone());
    let image = Address::typed(&choices.image_address);
    let height = frame_height(&state);
    let snippet = Snippet {
        page: &public,
        fragment: &fragment,
        description: &exhibit.description,
        height,
        image: image.as_ref(),
        has_resize_script: choices.has_resize_script,
    };
    let is_image = format.needs_image_address() || format == Format::ImageAndLink;
    let result = if matches!(format, Format::Link | Format::EmbedLink | Format::ImageAndLink) {
        text::COPY_LINK
    } else {
        text::COPY_RESULT
    };
    let needs_edit = state.view == View::Learn && state.lesson.step.setup().goal.needs_edit();
    let can_lock = state.session().is_none() && !needs_edit;
    let frame = format.is_embed().then(|| (here.preview(&fragment), height));

    let downloads = html! { <preview::Downloads locale={page.locale} poster={node.clone()} /> };
    html! {
        <Dialog locale={page.locale} title={text::TITLE} {on_close}>
            <div class="share">
                <div class="stack">
                    { form.menu(text::WHERE, platforms.iter().map(|platform| platform.name.clone()).collect(), destination.platform, |choices, at| choices.destination.platform = at) }
                    { page.paragraph("muted", platforms[destination.platform].note.clone()) }
                    if page.state.view == View::Quiz {
                        { form.quiz() }
                    }
                    <div class="row">
                        { form.menu(text::LANGUAGE, Language::VARIANTS.iter().copied().map(shell::language).collect(), choices.language as usize, |choices, at| choices.language = Language::VARIANTS[at]) }
                        { form.menu(text::THEME, Theme::VARIANTS.iter().copied().map(shell::theme).collect(), choices.theme as usize, |choices, at| choices.theme = Theme::VARIANTS[at]) }
                    </div>
                    if format.is_embed() && can_lock {
                        { checkbox(page.say(text::LOCK), choices.is_locked, form.change(|choices, is_locked| choices.is_locked = is_locked)) }
                    }
                    if format == Format::Iframe {
                        { checkbox(page.say(text::RESIZE), choices.has_resize_script, form.change(|choices, has| choices.has_resize_script = has)) }
                    }
                    if !here.is_public() {
                        if !public.is_public() {
                            { page.paragraph("limit", text::NOT_PUBLIC) }
                        }
                        { form.address(text::PUBLIC_ADDRESS, "public-address", &destination.public_address, |choices, typed| choices.destination.public_address = typed) }
                    }
                    <ol class={if is_image { "to-do" } else { "to-do single" }}>
                        if is_image {
                            <li>{ downloads.clone() }</li>
                            <li>{ page.say(text::UPLOAD) }</li>
                        }
                        if format.needs_image_address() {
                            <li>{ form.address(text::IMAGE_ADDRESS, "image-address", &choices.image_address, |choices, typed| choices.image_address = typed) }</li>
                        }
                        if format == Format::ImageAndLink {
                            <li><Copyable locale={page.locale} label={text::ALT_TEXT} text={exhibit.description.clone()} test_id="alt-text" /></li>
                        }
                        <li><Copyable locale={page.locale} label={result} text={snippet.text(format)} test_id="snippet" /></li>
                    </ol>
                    if !is_image {
                        { downloads }
                    }
                </div>
                { preview::preview(page, &exhibit, locale, choices.theme, frame, node) }
            </div>
        </Dialog>
    }
}
