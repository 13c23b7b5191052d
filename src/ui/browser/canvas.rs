//! Pixels onto a `<canvas>`, and from there into an image's address.

use gloo::utils::document;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

/// Resizing clears a canvas.
pub fn context(
    canvas: &HtmlCanvasElement,
    [width, height]: [u32; 2],
) -> Result<CanvasRenderingContext2d, JsValue> {
    canvas.set_width(width);
    canvas.set_height(height);
    Ok(canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into())
}

pub fn create() -> Result<HtmlCanvasElement, JsValue> {
    Ok(document().create_element("canvas")?.unchecked_into())
}

pub fn paint(canvas: &HtmlCanvasElement, size: [u32; 2], pixels: &[u8]) -> Result<(), JsValue> {
    let image = ImageData::new_with_u8_clamped_array(Clamped(pixels), size[0])?;
    context(canvas, size)?.put_image_data(&image, 0.0, 0.0)
}

/// A PNG in which each pixel has become a square of `scale`, since many viewers blur what they enlarge.
pub fn png_address(size: [u32; 2], pixels: &[u8], scale: u32) -> Result<String, JsValue> {
    let small = create()?;
    paint(&small, size, pixels)?;
    let large = create()?;
    let [width, height] = size.map(|side| side * scale);
    let context = context(&large, [width, height])?;
    context.set_image_smoothing_enabled(false);
    context.draw_image_with_html_canvas_element_and_dw_and_dh(
        &small,
        0.0,
        0.0,
        width.into(),
        height.into(),
    )?;
    large.to_data_url()
}
