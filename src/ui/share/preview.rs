//! The preview, which is the very SVG that gets downloaded, or the very page that gets framed.

use web_sys::Element;
use yew::prelude::*;

use crate::app::{Action, Language};
use crate::figure::Theme;
use crate::pictures::captions;
use crate::share::Export;
use crate::text::{Locale, share as text};
use crate::ui::browser::export::{self, ImageFormat};
use crate::ui::browser::preview::{self, PreviewEvent};
use crate::ui::browser::{self, focus, history};
use crate::ui::figure::svg;
use crate::ui::page::Page;

pub fn poster(export: &Export, locale: Locale, theme: Theme, node: NodeRef) -> Html {
    let scene = export.poster.draw(&captions(locale));
    let [width, height] = scene.size.map(svg::pixels);
    html! {
        <svg ref={node} {width} {height} viewBox={svg::view_box([0.0; 2], scene.size)} role="img" aria-label={export.description.clone()} data-testid="poster">
            { svg::scene(&scene, theme) }
        </svg>
    }
}

/// What the dialog's own controls have chosen. The frame loads again when it changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReloadKey {
    pub language: Language,
    pub theme: Theme,
    pub is_locked: bool,
    pub quiz_link: Option<String>,
}

#[derive(PartialEq, Properties)]
pub struct FrameProps {
    pub page: Page,
    pub fragment: String,
    pub reload_key: ReloadKey,
    pub height: u32,
}

/// Edits made in the frame go to the page, and so reach the snippet and the image.
#[component]
pub fn LiveFrame(FrameProps { page, fragment, reload_key, height }: &FrameProps) -> Html {
    let node = use_node_ref();
    let address = use_memo(reload_key.clone(), |_| history::page().preview(fragment));
    let dispatch = page.dispatch.clone();
    use_effect_with(node.clone(), move |node| {
        let on_event = Callback::from(move |event| match event {
            PreviewEvent::Edited(link) => dispatch.emit(Action::Mirror(link)),
            PreviewEvent::Escape => close_dialog(),
        });
        let listener = preview::on_event(node.clone(), on_event);
        move || drop(listener)
    });
    html! {
        // A new frame each time, since navigating one would add to the Back button.
        <div key={address.as_str()}>
            <iframe ref={node} src={(*address).clone()} height={height.to_string()} title={page.plain(text::PREVIEW)} allow="clipboard-write" />
        </div>
    }
}

fn close_dialog() {
    if let Some(dialog) = focus::find("dialog") {
        wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlDialogElement>(dialog).close();
    }
}

#[derive(PartialEq, Properties)]
pub struct DownloadProps {
    pub locale: Locale,
    pub poster: NodeRef,
}

#[derive(PartialEq)]
enum LastImage {
    None,
    At(String),
    Failed,
}

#[component]
pub fn Downloads(DownloadProps { locale, poster }: &DownloadProps) -> Html {
    let made = use_state(|| LastImage::None);
    let download = |format: ImageFormat| {
        let poster = poster.clone();
        let made = made.clone();
        move |_| {
            let Some(svg) = poster.cast::<Element>() else { return };
            let made = made.clone();
            wasm_bindgen_futures::spawn_local(async move {
                made.set(match export::download(&svg, format).await {
                    Ok(address) => LastImage::At(address),
                    Err(_) => LastImage::Failed,
                });
            });
        }
    };
    html! {
        <div class="stack">
            <div class="row">
                <span>{ locale.html(&text::DOWNLOAD) }</span>
                <button type="button" data-testid="download-png" onclick={download(ImageFormat::Png)}>{ "PNG" }</button>
                <button type="button" data-testid="download-svg" onclick={download(ImageFormat::Svg)}>{ "SVG" }</button>
                <span class="problem" role="alert">{ (*made == LastImage::Failed).then(|| locale.html(&text::EXPORT_FAILED)) }</span>
            </div>
            // A sandbox blocks a download in silence.
            if let LastImage::At(address) = &*made && browser::is_framed() {
                <p class="muted" role="status">{ locale.html(&text::FRAMED_DOWNLOAD) }</p>
                <img class="made" src={address.clone()} alt={locale.plain(&text::PREVIEW)} />
            }
        </div>
    }
}
