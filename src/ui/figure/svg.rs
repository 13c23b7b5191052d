//! The one place where a scene becomes SVG, for the screen and for export alike.
//!
//! Colours and fonts are attributes, so that the markup needs no style sheet.

use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::figure::{Anchor, Label, Layer, Path, Scene, TextStyle, Theme};

const FONTS: &str = "ui-monospace, 'JetBrains Mono', Menlo, Consolas, 'DejaVu Sans Mono', 'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', monospace";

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
    let paths: Html = layer.paths.iter().map(|each| path(each, theme)).collect();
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

fn path(path: &Path, theme: Theme) -> Html {
    html! {
        <path d={path.data.clone()}
            fill={path.fill.map_or("none", |colour| colour.hex(theme))}
            stroke={path.stroke.map(|(colour, _)| colour.hex(theme))}
            stroke-width={path.stroke.map(|(_, width)| width.to_string())}
            stroke-dasharray={path.is_dashed.then_some("4 3")}
            opacity={path.is_translucent.then_some("0.6")}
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
