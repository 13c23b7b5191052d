//! What features lay over the grid: tints, regions and marks.

use super::cells::highlight;
use super::scene::TRANSLUCENT;
use super::{Colour, Layer, Patch, Path, Picture, Rect, RegionStyle, TextStyle, Viewport};
use crate::model::PerAxis;

/// In pixels. One odd cell among millions colours a patch at least this large.
const SMALLEST_PATCH: f64 = 7.0;
const HATCH_PITCH: f64 = 12.0;

pub fn tint(picture: &Picture, view: &Viewport, layer: &mut Layer) {
    let Some(tint) = picture.tint.as_ref().map(|shared| &shared.0) else { return };
    let (from, to) = tint.area().unwrap_or((PerAxis::ZERO, view.layout.bounds.0));
    let [x, y] = &view.tracks;
    let [across, down] =
        [0, 1].map(|axis| view.tracks[axis].step(tint.grain()[axis], SMALLEST_PATCH));
    let mut paths: Vec<Path> = Vec::new();
    let mut paint = |colour: Colour, patch: &Patch| {
        let rect = view.rect(patch).at_least(3.0).within(&view.plot).unwrap_or_default();
        match paths.iter_mut().find(|path| path.fill == Some(colour)) {
            Some(path) => path.rect(rect),
            None => paths.push(Path::filled(colour).with_rects(&[rect])),
        }
    };
    for area in view.layout.patches(from, to, view.slice) {
        for top in y.multiples(down) {
            let rows = top.max(area.rows.start)..top.saturating_add(down).min(area.rows.end);
            // Neighbours of one colour merge into a run.
            let mut run: Option<(Colour, Patch)> = None;
            for left in x.multiples(across) {
                let columns =
                    left.max(area.columns.start)..left.saturating_add(across).min(area.columns.end);
                if columns.is_empty() || rows.is_empty() {
                    continue;
                }
                let first = view.layout.place([columns.start, rows.start], view.slice);
                let patch = Patch { columns, rows: rows.clone(), slice: view.slice };
                match (&mut run, tint.colour(&patch, first)) {
                    (Some((colour, run)), Some(next)) if *colour == next => {
                        run.columns.end = patch.columns.end
                    }
                    (_, next) => {
                        if let Some((colour, ended)) =
                            std::mem::replace(&mut run, next.map(|colour| (colour, patch)))
                        {
                            paint(colour, &ended);
                        }
                    }
                }
            }
            if let Some((colour, ended)) = run {
                paint(colour, &ended);
            }
        }
    }
    // Trouble is painted last, so that a sliver of it is never covered.
    for is_trouble in [false, true] {
        let is_due = |path: &mut Path| {
            matches!(path.fill, Some(Colour::Never | Colour::Twice)) == is_trouble
        };
        layer.paths.extend(paths.extract_if(.., is_due));
    }
}

pub fn regions(picture: &Picture, view: &Viewport, layer: &mut Layer) {
    for region in &picture.regions {
        let rects = view.rects(region.from, region.to);
        let colour = match region.style {
            RegionStyle::Hatched(colour) => colour,
            RegionStyle::Outline(colour) => {
                layer.path(Path::stroked(colour, 2).with_rects(&rects));
                continue;
            }
        };
        // Eight missed rows of a thousand must not vanish in the whole view.
        let rects: Vec<Rect> = rects.iter().map(|rect| rect.at_least(4.0)).collect();
        if colour == Colour::Problem {
            layer.path(Path::washed(colour, 1).with_rects(&rects));
        }
        let mut hatch = Path {
            opacity: TRANSLUCENT,
            ..Path::stroked(colour, if colour == Colour::Problem { 2 } else { 1 })
        }
        .smooth();
        for rect in &rects {
            diagonals(rect, &mut hatch);
        }
        layer.path(hatch);
    }
    for region in &picture.regions {
        let (Some(text), RegionStyle::Hatched(colour)) = (&region.label, region.style) else {
            continue;
        };
        let style =
            TextStyle::new(if colour == Colour::Problem { colour } else { Colour::Muted }, 13)
                .bold();
        let plate = [style.width(text) + 20.0, 26.0];
        let fits = |rect: &Rect| rect.size()[0] > plate[0] + 8.0 && rect.size()[1] > plate[1] + 6.0;
        if let Some(rect) = view.rects(region.from, region.to).into_iter().find(fits) {
            layer.path(
                Path::filled(Colour::Panel).with_rects(&[Rect::around(rect.centre(), plate)]),
            );
            layer.label(style, rect.centre(), text.clone());
        }
    }
}

/// Lines on which x + y is constant, cut to the rectangle.
fn diagonals(&Rect { min, max }: &Rect, path: &mut Path) {
    let [first, last] = [min, max].map(|[x, y]| ((x + y) / HATCH_PITCH) as i32);
    for sum in (first + 1..=last).map(|index| f64::from(index) * HATCH_PITCH) {
        let left = (sum - max[1]).max(min[0]);
        let right = (sum - min[1]).min(max[0]);
        path.line(&[[left, sum - left], [right, sum - right]]);
    }
}

pub fn marks(picture: &Picture, view: &Viewport, layer: &mut Layer) {
    let is_here = |place| view.layout.bounds.contains(place) && place.z == view.slice;
    for mark in picture.marks.iter().filter(|mark| is_here(mark.place)) {
        let outline =
            Path { is_dashed: mark.colour == Colour::Problem, ..Path::washed(mark.colour, 2) };
        highlight(view, mark.place, outline, layer);
        let rect = view.cell_rect(mark.place);
        let side = rect.size()[0].min(rect.size()[1]);
        let [x, y] = rect.centre();
        if view.plot.contains([x, y]) {
            let (size, y) =
                if side >= 10.0 { ((side * 0.7).min(18.0), y) } else { (14.0, y - 20.0) };
            layer.label(
                TextStyle::new(mark.colour, size as u8).bold(),
                [x, y],
                mark.glyph.to_string(),
            );
        }
    }
}
