//! What is drawn over a raster and under it: faults, owners, numbers and the scale.

use super::cells::MOST_LABELS;
use super::raster::Blocks;
use super::scene::{GLYPH_WIDTH, TRANSLUCENT};
use super::{
    Anchor, Caption, Captions, Colour, Layer, Path, Picture, Raster, Rect, TextStyle, Viewport,
};
use crate::model::format::brief;
use crate::model::shading::{BLANK, ColourMap};

/// In pixels.
const SMALLEST_MARKED_CELL: f64 = 6.0;
const SMALLEST_BLOCK: f64 = 10.0;
const SMALLEST_DOT: f64 = 3.0;
const SMALLEST_FONT: f64 = 8.0;
const EASY_FONT: f64 = 11.0;
/// From this size a cell may have a number, so its mark keeps to a corner.
const ROOMY_CELL: f64 = 14.0;
const MOST_BORDERS: usize = 3000;
/// A padded 16 × 16 tile. More would not be drawn within a frame.
const MOST_NUMBERS: u64 = 16 * 17;
const SWATCH: [f64; 2] = [9.0, 9.0];

/// From afar, a mark's area is the share of its block that is at fault, but never too small to see.
pub fn faults(picture: &Picture, view: &Viewport, layer: &mut Layer) {
    let Some(faults) = picture.raster.as_ref().and_then(|raster| raster.faults.as_ref()) else {
        return;
    };
    let cell = view.cell_size()[0].min(view.cell_size()[1]);
    let blocks =
        Blocks::new(faults, view, if cell >= SMALLEST_MARKED_CELL { 1.0 } else { SMALLEST_BLOCK });
    let [columns, rows] = view.layout.cells;
    let cells = |block: u64, count: u64| {
        i128::from(block << blocks.level)..((block + 1) << blocks.level).min(count).into()
    };
    let mut marks = Path::filled(Colour::Never);
    for row in blocks.rows.clone() {
        let shares = blocks.columns.clone().zip(blocks.row(faults, row, view.slice));
        for (column, &share) in shares.filter(|&(_, &share)| share > 0) {
            let rect = view.signed_rect(cells(column, columns), cells(row, rows));
            let [left, top] = rect.min;
            if blocks.level > 0 {
                let scale = (f64::from(share) / 255.0).sqrt() * 0.85;
                marks.rect(
                    Rect::around(rect.centre(), rect.size().map(|side| side * scale))
                        .at_least(SMALLEST_DOT),
                );
            } else if cell >= ROOMY_CELL {
                let side = (cell * 0.3).min(10.0);
                marks.rect(Rect { min: [left + 1.0, top + 1.0], max: [left + side, top + side] });
            } else {
                marks.rect(Rect::around(rect.centre(), [cell * 0.35; 2]).at_least(SMALLEST_DOT));
            }
        }
    }
    layer.path(marks);
}

/// NaN where a cell is blank, or there is none.
fn number_at(raster: &Raster, view: &Viewport, column: u64, row: u64) -> f64 {
    let [columns, rows] = view.layout.cells;
    let slot = (view.slice * rows + row) * columns + column;
    raster.shading.numbers.get(slot as usize).copied().unwrap_or(f64::NAN)
}

/// A border around each owner's cells, and its number in their middle.
pub fn owners(picture: &Picture, view: &Viewport, layer: &mut Layer) {
    let Some(raster) = &picture.raster else { return };
    if raster.shading.map != ColourMap::Owners || raster.shading.numbers.is_empty() {
        return;
    }
    let [columns, rows] = view.tracks.map(|track| track.visible());
    let owner = |column: u64, row: u64| number_at(raster, view, column, row).to_bits();
    let has_gaps = view.layout.has_row_gaps();
    let mut borders = Vec::new();
    let mut labels = Vec::new();
    for row in rows.clone() {
        for column in columns.clone() {
            let own = owner(column, row);
            let starts_across = column == columns.start || owner(column - 1, row) != own;
            let starts_down = row == rows.start || owner(column, row - 1) != own;
            if !starts_across && !starts_down {
                continue;
            }
            let [left, top] = [column, row].map(i128::from);
            let Rect { min, max } = view.signed_rect(left..left + 1, top..top + 1);
            if starts_across && column > columns.start {
                borders.push([min, [min[0], max[1]]]);
            }
            if starts_down && row > rows.start && !has_gaps {
                borders.push([min, [max[0], min[1]]]);
            }
            if starts_across && starts_down && !f64::from_bits(own).is_nan() {
                let width = (column..columns.end)
                    .take_while(|&next| owner(next, row) == own)
                    .count() as i128;
                let height =
                    (row..rows.end).take_while(|&next| owner(column, next) == own).count() as i128;
                let rect = view.signed_rect(left..left + width, top..top + height);
                labels.extend(
                    rect.within(&view.plot).map(|rect| (rect, f64::from_bits(own).to_string())),
                );
            }
        }
        if borders.len() > MOST_BORDERS {
            return;
        }
    }
    let mut path = Path { opacity: TRANSLUCENT, ..Path::stroked(Colour::Text, 1) };
    borders.iter().for_each(|border| path.line(border));
    layer.path(path);
    for (rect, text) in labels.into_iter().take(MOST_LABELS as usize) {
        let font = fitting_font(rect.size(), text.len());
        if font >= SMALLEST_FONT {
            layer.label(TextStyle::new(Colour::Text, font as u8).bold(), rect.centre(), text);
        }
    }
}

fn fitting_font([width, height]: [f64; 2], characters: usize) -> f64 {
    ((width - 2.0) / (characters as f64 * GLYPH_WIDTH)).min(height / 1.2).min(14.0)
}

/// Each cell's number, with as many decimals as fit.
pub fn numbers(raster: &Raster, view: &Viewport, layer: &mut Layer) {
    let shading = &raster.shading;
    let [columns, rows] = view.tracks.map(|track| track.visible());
    let count = (columns.end - columns.start) * (rows.end - rows.start);
    if shading.map == ColourMap::Owners || shading.numbers.is_empty() || count > MOST_NUMBERS {
        return;
    }
    let cells = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
    let cells = cells.map(|(column, row)| (column, row, number_at(raster, view, column, row)));
    let blankness = |column: u64, row: u64| {
        shading.blank.as_ref().map_or(0, |blank| blank.row(0, row, view.slice)[column as usize])
    };
    let cells: Vec<_> = cells.filter(|&(column, row, _)| blankness(column, row) != BLANK).collect();
    let (low, high) = shading.range;
    // One decimal would make most fractions look alike.
    let scales =
        [None, Some(100.0), Some(10.0)].into_iter().take(if high - low > 4.0 { 3 } else { 2 });
    let mut fitting = None;
    for scale in scales {
        let rounded =
            |number: f64| scale.map_or(number, |scale| (number * scale).round() / scale + 0.0);
        let font_of = |text: &String| fitting_font(view.cell_size(), text.len().max(2));
        // Writing numbers is slow, so this stops at the first that does not fit.
        let texts = cells.iter().map(|&(.., number)| brief(rounded(number)));
        let texts: Option<Vec<String>> =
            texts.map(|text| (font_of(&text) >= SMALLEST_FONT).then_some(text)).collect();
        let font =
            texts.as_ref().map_or(0.0, |texts| texts.iter().map(font_of).fold(13.0, f64::min));
        if let Some(texts) = texts {
            fitting = Some((texts, font));
        }
        // Numbers that are all tiny would be rounded to nothing.
        if font >= EASY_FONT || high - low < 0.5 {
            break;
        }
    }
    let Some((texts, font)) = fitting else { return };
    for (&(column, row, number), text) in cells.iter().zip(texts) {
        let colour = match shading.map {
            _ if number.is_nan() => Colour::Problem,
            ColourMap::Grey if number < low.midpoint(high) => Colour::White,
            ColourMap::Grey => Colour::Black,
            _ if blankness(column, row) > 0 => Colour::Line,
            _ => Colour::Text,
        };
        let [left, top] = [column, row].map(i128::from);
        let centre = view.signed_rect(left..left + 1, top..top + 1).centre();
        layer.label(TextStyle::new(colour, font as u8), centre, text);
    }
}

/// The legend under the picture: what the numbers are, the lowest, the colours, and the highest.
pub fn scale(
    raster: &Raster,
    view: &Viewport,
    name: Option<&str>,
    captions: Captions,
    layer: &mut Layer,
) {
    let shading = &raster.shading;
    let style = TextStyle::new(Colour::Muted, 11).anchored(Anchor::Start);
    let finest = shading.shades[0].nearest_level(0);
    let sampled = (finest > 0).then(|| captions(Caption::Sampled(1 << finest)));
    let name = name.map(str::to_owned).into_iter().chain(sampled).collect::<Vec<_>>().join(" · ");
    let (low, high) = shading.range;
    let (before, swatches, after) = match shading.map {
        ColourMap::Image => (name, 0, String::new()),
        _ if low == high => (format!("{name} {}", brief(low)), 1, String::new()),
        _ => (format!("{name} {}", brief(low)), Colour::RAMP.len(), brief(high)),
    };
    let bar = swatches as f64 * SWATCH[0];
    let middle = view.size[1] - 10.0;
    let left = (view.content().centre()[0]
        - (style.width(&before) + bar + style.width(&after) + 10.0) / 2.0)
        .max(2.0);
    let start = left + style.width(&before) + 5.0;
    layer.label(style.anchored(Anchor::End), [start - 5.0, middle], before);
    layer.label(style, [start + bar + 5.0, middle], after);
    for step in 0..swatches {
        let swatch = [Rect::around([start + (step as f64 + 0.5) * SWATCH[0], middle], SWATCH)];
        if shading.map == ColourMap::Grey {
            layer.path(Path::filled(Colour::Black).with_rects(&swatch));
            layer.path(
                Path { opacity: 20 * step as u8, ..Path::filled(Colour::White) }
                    .with_rects(&swatch),
            );
        } else {
            layer.path(Path::filled(Colour::RAMP[step]).with_rects(&swatch));
        }
    }
    if swatches > 0 {
        let frame = Rect::around([start + bar / 2.0, middle], [bar, SWATCH[1]]);
        layer.path(Path::stroked(Colour::Line, 1).with_rects(&[frame]));
    }
}
