//! Getting things off the page: files and the clipboard.

use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlAnchorElement, HtmlImageElement, XmlSerializer};

use super::{canvas, property};

/// Pixels to one of the SVG's, for dense screens.
const PNG_SCALE: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Svg,
}

/// Returns the image as a `data:` address.
pub async fn download(svg: &Element, format: ImageFormat) -> Result<String, JsValue> {
    // Some viewers would trim the spaces between two colours, no-break ones too.
    svg.set_attribute_ns(Some("http://www.w3.org/XML/1998/namespace"), "xml:space", "preserve")?;
    let markup = XmlSerializer::new()?.serialize_to_string(svg)?;
    let address = format!(
        "data:image/svg+xml;charset=utf-8,{}",
        String::from(js_sys::encode_uri_component(&markup))
    );
    let (address, name) = match format {
        ImageFormat::Svg => (address, "threadgrid.svg"),
        ImageFormat::Png => (rasterize(&address).await?, "threadgrid.png"),
    };
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(&address);
    anchor.set_download(name);
    anchor.click();
    Ok(address)
}

async fn rasterize(address: &str) -> Result<String, JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(address);
    JsFuture::from(image.decode()).await?;
    let canvas = canvas::create()?;
    let [width, height] =
        [image.natural_width(), image.natural_height()].map(|pixels| pixels * PNG_SCALE);
    let context = canvas::context(&canvas, [width, height])?;
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        width.into(),
        height.into(),
    )?;
    // Unlike `toDataURL`, this encodes without holding up the page.
    let blob = JsFuture::from(js_sys::Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            let _ = reject.call1(&JsValue::NULL, &error);
        }
    }));
    gloo::file::futures::read_as_data_url(&blob.await?.dyn_into::<web_sys::Blob>()?.into())
        .await
        .map_err(|_| JsValue::NULL)
}

/// An insecure page has no clipboard at all, and a frame may be refused it.
pub async fn copy(text: &str) -> bool {
    let navigator = window().navigator();
    !property(&navigator, "clipboard").is_undefined()
        && JsFuture::from(navigator.clipboard().write_text(text)).await.is_ok()
}

pub fn select_contents(element: &Element) {
    if let Ok(Some(selection)) = window().get_selection() {
        // It fails only for a doctype.
        let _ = selection.select_all_children(element);
    }
}
