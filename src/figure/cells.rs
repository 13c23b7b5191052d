//! The selection, and the labels inside cells.

use super::grid::selected_group;
use super::scene::GLYPH_WIDTH;
use super::{Colour, Detail, Layer, Path, Picture, Rect, TextStyle, Viewport};
use crate::model::format::joined;
use crate::model::{GlobalId, IdKind, PerAxis};

/// Browsers lay out SVG text slowly, and this many labels still fit in a frame.
pub const MOST_LABELS: f64 = 420.0;
const SMALLEST_FONT: f64 = 9.0;

pub fn selection(picture: &Picture, view: &Viewport, layer: &mut Layer) {
    let group: Vec<Rect> =
        selected_group(picture, view).iter().map(|rect| rect.at_least(4.0)).collect();
    layer.path(Path::stroked(Colour::Group, 2).with_rects(&group));
    if let Some(focus) = picture.focus {
        let outline = match (picture.detail, &picture.tint) {
            _ if picture.is_compact => {
                // A pale edge keeps it visible over an image.
                highlight(view, focus, Path::stroked(Colour::Panel, 4), layer);
                let is_thread = picture.detail != Detail::Elements;
                if is_thread {
                    Path::washed(Colour::Local, 2)
                } else {
                    Path::stroked(Colour::Global, 2)
                }
            }
            (Detail::Working, None) => Path::washed(Colour::Local, 2),
            (Detail::Working, Some(_)) => Path::stroked(Colour::Local, 2),
            _ => Path::stroked(Colour::Text, 2),
        };
        highlight(view, focus, outline, layer);
    }
}

/// Makes a cell findable at any zoom: a ring when it is tiny, and an arrow when it is out of view.
pub fn highlight(view: &Viewport, place: PerAxis, outline: Path, layer: &mut Layer) {
    let rect = view.cell_rect(place);
    let colour = outline.stroke.map_or(Colour::Text, |(colour, _)| colour);
    if rect.within(&view.plot).is_none() {
        let inner = view.plot.grown(-6.0);
        let tip = [0, 1].map(|axis| rect.centre()[axis].max(inner.min[axis]).min(inner.max[axis]));
        let [dx, dy] = [0, 1].map(|axis| rect.centre()[axis] - tip[axis]);
        let length = (dx * dx + dy * dy).sqrt().max(1e-9);
        let [dx, dy] = [dx / length * 8.0, dy / length * 8.0];
        let mut arrow = Path { fill: Some(colour), ..Path::stroked(Colour::Panel, 1) }.smooth();
        let wing = |side: f64| [tip[0] - 2.0 * dx - side * dy, tip[1] - 2.0 * dy + side * dx];
        arrow.polygon(&[tip, wing(1.0), wing(-1.0)]);
        return layer.path(arrow);
    }
    layer.path(outline.with_rects(&[rect.at_least(3.0)]));
    if rect.size()[0].min(rect.size()[1]) < if view.is_compact { 4.0 } else { 7.0 } {
        let mut ring = Path::stroked(colour, 2).smooth();
        ring.circle(rect.centre(), 11.0);
        layer.path(ring);
    }
}

pub fn labels(picture: &Picture, view: &Viewport, layer: &mut Layer) {
    let [width, height] = view.cell_size();
    // Counted from the scale, not the position, so that labels do not flicker during a pan.
    let [across, down] = view
        .tracks
        .map(|track| ((track.end - track.start) / track.scale + 1.0).min(track.count as f64));
    if across * down > MOST_LABELS || width.min(height) < 14.0 {
        return;
    }
    let mut texts: Vec<(PerAxis, String, bool)> = Vec::new();
    for row in view.tracks[1].visible() {
        for column in view.tracks[0].visible() {
            let place = view.layout.place([column, row], view.slice);
            let is_free = picture.marks.iter().all(|mark| mark.place != place);
            if is_free && view.layout.bounds.contains(place) {
                let tinted = picture.tint.as_ref().and_then(|tint| tint.0.label(place));
                let is_tinted = tinted.is_some();
                texts.extend(
                    tinted.or_else(|| id_text(picture, place)).map(|text| (place, text, is_tinted)),
                );
            }
        }
    }
    let font_for = |characters: usize| {
        ((width - 5.0) / (characters as f64 * GLYPH_WIDTH)).min(height / 1.5).min(12.0)
    };
    let longest = texts.iter().map(|(_, text, _)| text.chars().count()).max().unwrap_or(1);
    let mut font = font_for(longest);
    // Long IDs get a line for each axis.
    let is_stacked = font < SMALLEST_FONT;
    if is_stacked {
        let longest =
            texts.iter().flat_map(|(_, text, _)| text.split(',')).map(str::len).max().unwrap_or(1);
        let lines = texts.first().map_or(1, |(_, text, _)| text.split(',').count()) as f64;
        font = font_for(longest).min((height - 8.0) / (lines * 1.2));
        if font < SMALLEST_FONT || across * down * lines > MOST_LABELS {
            return;
        }
    }
    for (place, text, is_tinted) in texts {
        let style = match picture.labels {
            Some(kind) if picture.focus == Some(place) && !is_tinted => TextStyle::new(
                Colour::of(kind),
                (font * 1.25).min((width - 4.0) / (longest as f64 * GLYPH_WIDTH)).max(font) as u8,
            )
            .bold(),
            _ => TextStyle::new(if is_tinted { Colour::Text } else { Colour::Muted }, font as u8),
        };
        let [x, y] = view.cell_rect(place).centre();
        if is_stacked {
            let top = y - text.matches(',').count() as f64 * font * 0.6;
            for (line, part) in text.split(',').enumerate() {
                layer.label(style, [x, top + line as f64 * font * 1.2], part.to_owned());
            }
        } else {
            layer.label(style, [x, y], text);
        }
    }
}

fn id_text(picture: &Picture, place: PerAxis) -> Option<String> {
    let kind = picture.labels?;
    let thread = picture.launch.thread(GlobalId(place))?;
    let axes = if kind == IdKind::Index { 1 } else { picture.launch.rank() };
    Some(joined(&thread.id(kind)[..axes], ","))
}
