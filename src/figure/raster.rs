//! Cells that each have their own colour, drawn as an image with a pixel for each block on show.

use std::ops::Range;
use std::rc::Rc;

use super::{Colour, Rect, Theme, Viewport};
use crate::model::PerAxis;
use crate::model::shading::{BLANK, ColourMap, Pyramid, Shading};

#[derive(Clone, Debug)]
pub struct Raster {
    pub shading: Rc<Shading>,
    /// 255 where a cell is to be marked.
    pub faults: Option<Rc<Pyramid>>,
}

/// A shading may be megabytes, and is never changed.
impl PartialEq for Raster {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.shading, &other.shading)
    }
}

/// The blocks of one level that are on show.
#[derive(Clone, Debug, PartialEq)]
pub struct Blocks {
    pub level: u32,
    pub columns: Range<u64>,
    pub rows: Range<u64>,
}

impl Blocks {
    /// At the finest level whose blocks are at least `pixels` wide and high.
    pub(super) fn new(pyramid: &Pyramid, view: &Viewport, pixels: f64) -> Self {
        let step = view.tracks.map(|track| track.step(1, pixels));
        let level = pyramid.nearest_level(step[0].max(step[1]).ilog2());
        let [columns, rows] = view.tracks.map(|track| {
            let cells = track.visible();
            cells.start >> level..cells.end.div_ceil(1 << level)
        });
        Self { level, columns, rows }
    }

    pub(super) fn row<'a>(&self, pyramid: &'a Pyramid, row: u64, slice: u64) -> &'a [u8] {
        &pyramid.row(self.level, row, slice)[self.columns.start as usize..self.columns.end as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RasterPatch {
    raster: Raster,
    blocks: Blocks,
    slice: u64,
    /// Where the image goes, and the part of that which may be seen.
    pub rect: Rect,
    pub clip: Rect,
}

impl RasterPatch {
    pub(super) fn new(raster: &Raster, view: &Viewport) -> Option<Self> {
        let blocks = Blocks::new(raster.shading.shades.first()?, view, 0.75);
        let [x, y] = &view.tracks;
        let rect = Rect {
            min: [
                x.pixel(blocks.columns.start << blocks.level),
                y.pixel(blocks.rows.start << blocks.level),
            ],
            max: [
                x.pixel(blocks.columns.end << blocks.level),
                y.pixel(blocks.rows.end << blocks.level),
            ],
        };
        let plane: PerAxis<i128> = view.layout.plane().map(Into::into);
        let clip = view.signed_rect(0..plane.x, 0..plane.y).within(&view.plot)?;
        Some(Self { raster: raster.clone(), blocks, slice: view.slice, rect, clip })
    }

    /// Of the image.
    pub fn size(&self) -> [u32; 2] {
        [&self.blocks.columns, &self.blocks.rows].map(|blocks| (blocks.end - blocks.start) as u32)
    }

    /// Red, green, blue and alpha, row by row.
    pub fn pixels(&self, theme: Theme) -> Vec<u8> {
        let Shading { map, shades, blank, .. } = &*self.raster.shading;
        let palette = palette(*map, theme);
        let background = Colour::Cell.rgb(theme);
        let [width, height] = self.size().map(|blocks| blocks as usize);
        let mut pixels = vec![[0, 0, 0, u8::MAX]; width * height];
        for (row, line) in self.blocks.rows.clone().zip(pixels.chunks_mut(width)) {
            let bytes = |pyramid| self.blocks.row(pyramid, row, self.slice);
            if *map == ColourMap::Image {
                for (channel, pyramid) in shades.iter().enumerate() {
                    for (pixel, &shade) in line.iter_mut().zip(bytes(pyramid)) {
                        pixel[channel] = shade;
                    }
                }
                continue;
            }
            let blanks = blank.as_ref().map_or(&[][..], bytes);
            for (column, (pixel, &shade)) in line.iter_mut().zip(bytes(&shades[0])).enumerate() {
                let [red, green, blue] = match blanks.get(column) {
                    None | Some(0) => palette[usize::from(shade)],
                    Some(&BLANK) => background,
                    Some(&blankness) => {
                        let whole = usize::from(shade) * 255 / usize::from(u8::MAX - blankness);
                        mix(palette[whole.min(255)], background, blankness)
                    }
                };
                *pixel = [red, green, blue, u8::MAX];
            }
        }
        pixels.into_flattened()
    }
}

fn mix(from: [u8; 3], to: [u8; 3], share: u8) -> [u8; 3] {
    let share = u16::from(share);
    [0, 1, 2].map(|channel| {
        ((u16::from(from[channel]) * (255 - share) + u16::from(to[channel]) * share) / 255) as u8
    })
}

/// A colour for each shade.
fn palette(map: ColourMap, theme: Theme) -> Vec<[u8; 3]> {
    let stops =
        if map == ColourMap::Grey { &[Colour::Black, Colour::White][..] } else { &Colour::RAMP };
    let stops: Vec<[u8; 3]> = stops.iter().map(|stop| stop.rgb(theme)).collect();
    let colour = |shade: usize| {
        let along = shade * (stops.len() - 1);
        mix(stops[along / 255], stops[along.div_ceil(255)], (along % 255) as u8)
    };
    (0..=255).map(colour).collect()
}
