//! The one place where a scene becomes SVG, for the screen and for export alike.
//!
//! Colours and fonts are attributes, so that the markup needs no style sheet.

use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::figure::{
    Anchor, Label, Layer, OPAQUE, Path, RasterPatch, Rect, Scene, TextStyle, Theme,
};
use crate::ui::browser::canvas;

const FONTS: &str = "ui-monospace, 'JetBrains Mono', Menlo, Consolas, 'DejaVu Sans Mono', 'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', monospace";

/// Pixels of an embedded image to one of the figure's, and the most on a side.
const IMAGE_DENSITY: f64 = 2.0;
const LARGEST_IMAGE: u32 = 2048;

pub fn pixels(value: f64) -> String {
    (value.round() as i32).to_string()
}

pub fn view_box(min: [f64; 2], size: [f64; 2]) -> String {
    [min[0], min[1], size[0], size[1]].map(pixels).join(" ")
}

pub fn scene(scene: &Scene, theme: Theme) -> Html {
    html! { <g font-family={FONTS} aria-hidden="true">{ for scene.layers.iter().map(|each| layer(each, theme)) }</g> }
}

fn layer(layer: &Layer, theme: Theme) -> Html {
    let raster = layer.raster.as_ref().map(|patch| image(patch, theme));
    let paths: Html =
        raster.into_iter().chain(layer.paths.iter().map(|each| path(each, theme))).collect();
    let labels: Html =
        layer.labels.iter().map(|(style, labels)| label_set(*style, labels, theme)).collect();
    let (min, size) = layer.clip.map_or(([0.0; 2], None), |clip| (clip.min, Some(clip.size())));
    let [x, y] = [0, 1].map(|axis| pixels(layer.offset[axis] + min[axis]));
    match size {
        // A nested `<svg>` clips with no id, so any number of figures can share a document.
        Some(size) => {
            html! { <svg {x} {y} width={pixels(size[0])} height={pixels(size[1])} viewBox={view_box(min, size)}>{ paths }{ labels }</svg> }
        }
        None => html! { <g transform={format!("translate({x} {y})")}>{ paths }{ labels }</g> },
    }
}

fn image(patch: &RasterPatch, theme: Theme) -> Html {
    let size = patch.size();
    let scale = (IMAGE_DENSITY * patch.rect.size()[0] / f64::from(size[0])).ceil() as u32;
    let scale = scale.min(LARGEST_IMAGE / size[0].max(size[1])).max(1);
    let href = canvas::png_address(size, &patch.pixels(theme), scale).ok();
    let [left, top, width, height] = edges(&patch.rect);
    let [x, y, clip_width, clip_height] = edges(&patch.clip);
    let view_box = format!("{x} {y} {clip_width} {clip_height}");
    html! {
        <svg {x} {y} width={clip_width} height={clip_height} viewBox={view_box}>
            <image x={left} y={top} {width} {height} preserveAspectRatio="none" {href} />
        </svg>
    }
}

/// Left, top, width and height, rounded as a path's corners are.
pub fn edges(rect: &Rect) -> [String; 4] {
    let [min, max] = [rect.min, rect.max].map(|corner| corner.map(f64::round));
    [min[0], min[1], max[0] - min[0], max[1] - min[1]].map(pixels)
}

fn path(path: &Path, theme: Theme) -> Html {
    html! {
        <path d={path.data.clone()}
            fill={path.fill.map_or("none", |colour| colour.hex(theme))}
            stroke={path.stroke.map(|(colour, _)| colour.hex(theme))}
            stroke-width={path.stroke.map(|(_, width)| width.to_string())}
            stroke-dasharray={path.is_dashed.then_some("4 3")}
            opacity={(path.opacity != OPAQUE).then(|| format!("0.{:02}", path.opacity))}
            shape-rendering={(!path.is_smooth).then_some("crispEdges")} />
    }
}

fn label_set(style: TextStyle, labels: &[Label], theme: Theme) -> Html {
    let anchor = match style.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let label = |label: &Label| {
        // The whole set is turned a quarter, so its labels give their places turned back.
        let [x, y] = if style.is_turned { [-label.at[1], label.at[0]] } else { label.at };
        let mut text = VTag::new("text");
        text.add_attribute("x", x.to_string());
        text.add_attribute("y", y.to_string());
        text.add_child(Html::from(label.text.clone()));
        for (run, colour) in &label.rest {
            // Viewers differ on plain spaces, and the working lines up with them.
            text.add_child(
                html! { <tspan fill={colour.hex(theme)}>{ run.replace(' ', "\u{a0}") }</tspan> },
            );
        }
        Html::from(text)
    };
    html! {
        <g fill={style.colour.hex(theme)} font-size={style.size.to_string()} font-weight={style.is_bold.then_some("bold")}
            text-anchor={anchor} transform={style.is_turned.then_some("rotate(-90)")}>
            { for labels.iter().map(label) }
        </g>
    }
}
