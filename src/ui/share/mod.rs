//! The Share dialog: it asks where the author is posting, and gives what works there.

mod preview;

use strum::VariantArray;
use yew::prelude::*;

use super::browser::history;
use super::page::Page;
use super::questions::settings_form;
use super::widgets::{Copyable, Dialog, TextInput, checkbox, input_problem, labelled, select};
use crate::app::link::MOST_CODE_BYTES;
use crate::app::{Action, Language, View};
use crate::figure::Theme;

use crate::quiz::{MAX_LENGTH, Settings};
use crate::share::{
    Address, Format, ShareOptions, Snippet, export, frame_height, pinned_link, platforms,
    shared_code_bytes,
};
use crate::text::{Locale, Message, share as text, shell};

const USUAL_SET_LENGTH: usize = 10;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    /// Outlives the dialog, so that an author of several figures says it once.
    pub platform: usize,
    pub on_platform: Callback<usize>,
    pub on_close: Callback<()>,
}

struct Form<'a> {
    page: &'a Page,
    options: UseStateHandle<ShareOptions>,
}

impl Form<'_> {
    fn change<T: 'static>(&self, change: fn(&mut ShareOptions, T)) -> Callback<T> {
        let options = self.options.clone();
        Callback::from(move |input| {
            let mut changed = (*options).clone();
            change(&mut changed, input);

            options.set(changed);
        })
    }

    fn menu(
        &self,
        label: Message,
        items: Vec<Message>,
        selected: usize,
        change: fn(&mut ShareOptions, usize),
    ) -> Html {
        let items = items.into_iter().map(|option| ("", self.page.plain(option))).collect();
        labelled(
            self.page.say(label.clone()),
            select(self.page.plain(label), items, Some(selected), self.change(change)),
        )
    }

    fn quiz(&self) -> Html {
        let page = self.page;
        let set = &self.options.set;
        let settings =
            Settings { length: Some(USUAL_SET_LENGTH), ..page.state.quiz.settings.clone() };
        let on_set = self.change(|options, set| options.set = set);
        let items = text::EXACT_OR_SET.map(|option| ("", page.plain(option))).into();
        let which = select(
            page.plain(text::WHAT),
            items,
            Some(set.is_some().into()),
            on_set.reform(move |at| (at == 1).then(|| settings.clone())),
        );
        let lengths = (1..=MAX_LENGTH).map(Message::verbatim).collect();
        html! {
            <>
                { labelled(page.say(text::WHAT), which) }
                if let Some(set) = set {
                    { settings_form(page, set, &on_set.reform(Some)) }
                    { self.menu(text::LENGTH, lengths, set.length.unwrap_or(1) - 1, |options, at| {
                        if let Some(set) = &mut options.set {
                            set.length = Some(at + 1);
                        }
                    }) }
                }
            </>
        }
    }
}

fn address_field(
    page: &Page,
    label: Message,
    test_id: &str,
    typed: &str,
    problem: Option<Message>,
    on_text: Callback<String>,
) -> Html {
    let problem = if typed.trim().is_empty() { None } else { problem };
    let input = TextInput {
        value: typed.to_owned(),
        placeholder: Some("https://…".to_owned()),
        test_id: Some(test_id.to_owned()),
        is_invalid: problem.is_some(),
        ..TextInput::default()
    };
    html! {
        <div class="address-field">
            { labelled(page.say(label), input.bound(on_text)) }
            if let Some(problem) = problem {
                { input_problem(page.locale, &problem) }
            }
        </div>
    }
}

#[component]
pub fn ShareDialog(Props { page, platform, on_platform, on_close }: &Props) -> Html {
    let quiz = &page.state.quiz;
    let is_set = page.state.view == View::Quiz && quiz.is_random_set();
    let options = use_state(|| ShareOptions {
        language: page.locale.language,
        theme: page.theme,
        is_locked: false,
        has_resize_script: false,
        image_address: String::new(),
        set: is_set.then(|| quiz.settings.clone()),
    });
    let node = use_node_ref();
    let form = Form { page, options: options.clone() };
    let platforms = platforms();
    let format = platforms[*platform].format;
    let locale = Locale { language: options.language, ..page.locale };
    let state = options.reader_state(&page.state, format);
    let fragment = pinned_link(&state);
    let export = export(&state, locale);

    let here = history::page();
    let typed_public = &page.state.preferences.public_address;
    let public = if here.is_public() { None } else { Address::typed(typed_public) };
    let image = Address::of_image(&options.image_address);
    let snippet = Snippet {
        page: public.as_ref().unwrap_or(&here),
        fragment: &fragment,
        description: &export.description,
        height: frame_height(&state),
        image: image.as_ref(),
        has_resize_script: options.has_resize_script,
    };
    let is_image = format.needs_image_address() || format == Format::ImageAndLink;
    let is_link = matches!(format, Format::Link | Format::EmbedLink | Format::ImageAndLink);
    let needs_edit = state.view == View::Learn && state.lesson.step.setup().goal.needs_edit();
    let can_lock = state.session().is_none() && state.exercise().is_none() && !needs_edit;
    let lock = if state.view == View::Run { text::LOCK_CODE } else { text::LOCK };
    let code_bytes = shared_code_bytes(&state);
    if let Some(bytes) = code_bytes.filter(|&bytes| bytes > MOST_CODE_BYTES) {
        let refusal = text::code_too_long(bytes.div_ceil(1024), MOST_CODE_BYTES / 1024);
        return html! {
            <Dialog locale={page.locale} title={text::TITLE} {on_close}>{ page.paragraph("limit fatal", refusal) }</Dialog>
        };
    }
    let reload_key = preview::ReloadKey {
        language: options.language,
        theme: options.theme,
        is_locked: options.is_locked,
        quiz_link: state.session().map(|_| fragment.clone()),
    };

    let names = platforms.iter().map(|platform| ("", page.plain(platform.name.clone()))).collect();
    let downloads = html! { <preview::Downloads locale={page.locale} poster={node.clone()} /> };
    html! {
        <Dialog locale={page.locale} title={text::TITLE} {on_close}>
            <div class="share">
                <div class="stack">
                    { labelled(page.say(text::WHERE), select(page.plain(text::WHERE), names, Some(*platform), on_platform.clone())) }
                    { page.paragraph("muted", platforms[*platform].note.clone()) }
                    if page.state.view == View::Quiz {
                        { form.quiz() }
                    }
                    <div class="row">
                        { form.menu(text::LANGUAGE, Language::VARIANTS.iter().copied().map(shell::language).collect(), options.language as usize, |options, at| options.language = Language::VARIANTS[at]) }
                        { form.menu(text::THEME, Theme::VARIANTS.iter().copied().map(shell::theme).collect(), options.theme as usize, |options, at| options.theme = Theme::VARIANTS[at]) }
                    </div>
                    if format.is_embed() && can_lock {
                        { checkbox(page.say(lock), options.is_locked, form.change(|options, is_locked| options.is_locked = is_locked)) }
                    }
                    if format == Format::Iframe {
                        { checkbox(page.say(text::RESIZE), options.has_resize_script, form.change(|options, has| options.has_resize_script = has)) }
                    }
                    if !here.is_public() {
                        if !snippet.page.is_public() {
                            { page.paragraph("limit", text::NOT_PUBLIC) }
                        }
                        { address_field(page, text::PUBLIC_ADDRESS, "public-address", typed_public, public.is_none().then_some(text::BAD_ADDRESS), page.dispatch.reform(Action::PublicAddress)) }
                    }
                    if code_bytes.is_some() {
                        <p class="limit" data-testid="holds-code">{ page.say(text::HOLDS_CODE) }</p>
                    }
                    <ol class={if is_image { "to-do" } else { "to-do single" }}>
                        if is_image {
                            <li>{ if export.has_image() { downloads.clone() } else { page.say(text::NO_IMAGE_YET) } }</li>
                            <li>{ page.say(text::UPLOAD) }</li>
                        }
                        if format.needs_image_address() {
                            <li>{ address_field(page, text::IMAGE_ADDRESS, "image-address", &options.image_address, image.is_none().then_some(text::BAD_IMAGE_ADDRESS), form.change(|options, typed| options.image_address = typed)) }</li>
                        }
                        if format == Format::ImageAndLink {
                            <li><Copyable locale={page.locale} label={text::ALT_TEXT} text={export.description.clone()} test_id="alt-text" /></li>
                        }
                        <li><Copyable locale={page.locale} label={if is_link { text::COPY_LINK } else { text::COPY_RESULT }} text={snippet.text(format)} test_id="snippet" /></li>
                    </ol>
                    if !is_image && export.has_image() {
                        { downloads }
                    }
                </div>
                <div class="preview">
                    // Beside a frame the image is still there, to be downloaded.
                    if export.has_image() {
                        <div hidden={format.is_embed()}>{ preview::poster(&export, locale, options.theme, node) }</div>
                    }
                    if format.is_embed() {
                        <preview::LiveFrame page={page.clone()} fragment={fragment.clone()} {reload_key} height={snippet.height} />
                    }
                </div>
            </div>
        </Dialog>
    }
}
