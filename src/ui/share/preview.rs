//! The preview, which is the very SVG that gets downloaded, or the very page that gets framed.

use web_sys::Element;
use yew::prelude::*;

use crate::figure::Theme;
use crate::text::{Locale, share as text};
use crate::ui::browser::export::{self, ImageFormat};
use crate::ui::figure::{captions, svg};
use crate::ui::page::{Export, Page};

/// `frame` is the address and height of an embed. The image is still there then, to be downloaded.
pub fn preview(
    page: &Page,
    exhibit: &Export,
    locale: Locale,
    theme: Theme,
    frame: Option<(String, u32)>,
    node: NodeRef,
) -> Html {
    let scene = exhibit.poster.draw(&captions(locale));
    let [width, height] = scene.size.map(svg::pixels);
    html! {
        <div class="preview">
            <div hidden={frame.is_some()}>
                <svg ref={node} {width} {height} viewBox={svg::view_box([0.0; 2], scene.size)} role="img" aria-label={exhibit.description.clone()} data-testid="poster">
                    { svg::scene(&scene, theme) }
                </svg>
            </div>
            <div>
                // A new frame for each address, since navigating one would add to the Back button.
                for (address, height) in frame {
                    <iframe key={address.clone()} src={address} height={height.to_string()} title={page.plain(text::PREVIEW)} />
                }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub locale: Locale,
    pub poster: NodeRef,
}

#[component]
pub fn Downloads(Props { locale, poster }: &Props) -> Html {
    let has_failed = use_state(|| false);
    let download = |format: ImageFormat| {
        let poster = poster.clone();
        let has_failed = has_failed.clone();
        move |_| {
            let (Some(svg), has_failed) = (poster.cast::<Element>(), has_failed.clone()) else {
                return;
            };
            wasm_bindgen_futures::spawn_local(async move {
                has_failed.set(export::download(&svg, format).await.is_err())
            });
        }
    };
    html! {
        <div class="row">
            <span>{ locale.html(&text::DOWNLOAD) }</span>
            <button type="button" data-testid="download-png" onclick={download(ImageFormat::Png)}>{ "PNG" }</button>
            <button type="button" data-testid="download-svg" onclick={download(ImageFormat::Svg)}>{ "SVG" }</button>
            <span class="problem" role="alert">{ has_failed.then(|| locale.html(&text::EXPORT_FAILED)) }</span>
        </div>
    }
}
