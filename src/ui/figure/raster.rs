//! A raster on screen: a `<canvas>` under the figure's `<svg>`. An `<image>` in it would be decoded
//! later than the lines over it are drawn, and so flicker during a pan.

use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use super::svg::edges;
use crate::figure::{RasterPatch, Rect, Theme};
use crate::ui::browser::canvas;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub patch: RasterPatch,
    pub theme: Theme,
}

fn placed(rect: &Rect) -> String {
    let [left, top, width, height] = edges(rect);
    format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px")
}

#[component]
pub fn RasterCanvas(Props { patch, theme }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with((patch.clone(), *theme, node.clone()), |(patch, theme, node)| {
        if let Some(element) = node.cast::<HtmlCanvasElement>() {
            // Without a context the lines and numbers still show.
            let _ = canvas::paint(&element, patch.size(), &patch.pixels(*theme));
        }
    });
    let within =
        |corner: [f64; 2]| [0, 1].map(|axis| corner[axis].round() - patch.clip.min[axis].round());
    let inner = Rect { min: within(patch.rect.min), max: within(patch.rect.max) };
    html! {
        <div class="raster" style={placed(&patch.clip)}><canvas ref={node} style={placed(&inner)} data-testid="raster" /></div>
    }
}
