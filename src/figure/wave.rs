//! One wave's threads in a row, with a line from each to the sector or the bank that it touches.

use super::{Anchor, Colour, Layer, Path, Rect, Scene, TextStyle};
use crate::kernel::cost::{BANK_BYTES, BANKS, SECTOR_BYTES};

const HEIGHT: f64 = 136.0;
const LANES: [f64; 2] = [4.0, 24.0];
const SECTORS: [f64; 2] = [92.0, 116.0];
const BANK_ROWS: [f64; 2] = [68.0, 116.0];
const TICKS: f64 = 127.0;
const WIDEST_LANE: f64 = 30.0;
const WIDEST_SECTOR: f64 = 150.0;
/// With less room, the two rows go without their names.
const LEAST_NAMED: f64 = 480.0;
const NAME: TextStyle = TextStyle::new(Colour::Muted, 11);
const NUMBER: TextStyle = TextStyle::new(Colour::Local, 10);

#[derive(Clone, Debug, PartialEq)]
pub struct WavePicture {
    /// For each thread, the byte at which it starts. None for one that takes no part.
    pub addresses: Vec<Option<u32>>,
    pub width: u32,
    pub target: WaveTarget,
    /// Of the upper row, and of the lower.
    pub names: [String; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaveTarget {
    /// Each is labelled with its first element.
    Sectors {
        element_bytes: u32,
    },
    Banks,
}

/// Boxes of one width, side by side.
struct Row {
    left: f64,
    step: f64,
}

impl Row {
    fn across([left, right]: [f64; 2], count: usize, widest: f64) -> Self {
        let step = ((right - left) / count.max(1) as f64).min(widest);
        Self { left: left.midpoint(right) - step * count as f64 / 2.0, step }
    }

    fn at(&self, position: f64) -> f64 {
        self.left + self.step * position
    }

    fn rect(&self, from: f64, to: f64, [top, bottom]: [f64; 2]) -> Rect {
        Rect { min: [self.at(from), top], max: [self.at(to), bottom] }
    }

    /// Every how many boxes a label of this length fits.
    fn label_step(&self, longest: &str) -> usize {
        (((NAME.width(longest) + 6.0) / self.step).ceil() as usize).next_power_of_two()
    }
}

impl WavePicture {
    pub fn draw(&self, width: f64) -> Scene {
        let mut layer = Layer::default();
        let mut room = [2.0, width - 2.0];
        if width >= LEAST_NAMED {
            room[0] = (self.names.iter().map(|name| NAME.width(name)).fold(0.0, f64::max) + 12.0)
                .min(width / 5.0);
            let most = ((room[0] - 8.0) / NAME.width("x")) as usize;
            for (name, y) in self.names.iter().zip([14.0, 104.0]) {
                layer.label(
                    NAME.anchored(Anchor::Start),
                    [0.0, y],
                    name.chars().take(most).collect(),
                );
            }
        }
        let (ends, bottom) = match self.target {
            WaveTarget::Sectors { element_bytes } => {
                (self.sectors(room, element_bytes, &mut layer), SECTORS[0])
            }
            WaveTarget::Banks => (self.banks(room, &mut layer), BANK_ROWS[0]),
        };
        self.lanes(room, &ends, bottom, &mut layer);
        Scene { size: [width, HEIGHT], layers: vec![layer] }
    }

    fn lanes(&self, room: [f64; 2], ends: &[Option<f64>], bottom: f64, layer: &mut Layer) {
        let row = Row::across(room, ends.len(), WIDEST_LANE);
        let gap = (1.0 / row.step).min(0.15);
        let mut lines = Path { opacity: 60, ..Path::stroked(Colour::Local, 1).smooth() };
        let mut active = Path::washed(Colour::Local, 1);
        let mut idle = Path { fill: Some(Colour::Cell), ..Path::stroked(Colour::Border, 1) };
        for (lane, end) in ends.iter().enumerate() {
            let rect = row.rect(lane as f64 + gap, lane as f64 + 1.0 - gap, LANES);
            if end.is_some() { &mut active } else { &mut idle }.rect(rect);
            if let Some(end) = *end {
                lines.curve([rect.centre()[0], LANES[1]], [end, bottom]);
            }
            let text = lane.to_string();
            if NUMBER.width(&(ends.len() - 1).to_string()) + 3.0 <= row.step {
                let colour = if end.is_some() { Colour::Local } else { Colour::Muted };
                layer.label(TextStyle { colour, ..NUMBER }, rect.centre(), text);
            }
        }
        [lines, idle, active].into_iter().for_each(|path| layer.path(path));
    }

    /// Only those that are touched, with a gap where others lie between. Returns where each thread's line ends.
    fn sectors(&self, room: [f64; 2], element_bytes: u32, layer: &mut Layer) -> Vec<Option<f64>> {
        let mut sectors: Vec<u32> =
            self.addresses.iter().flatten().map(|address| address / SECTOR_BYTES).collect();
        sectors.sort_unstable();
        sectors.dedup();
        let row = Row::across(room, sectors.len(), WIDEST_SECTOR);
        let has_gaps = sectors.array_windows().any(|[first, second]| first + 1 != *second);
        let filled = if has_gaps { 1.0 - (5.0 / row.step).min(0.25) } else { 1.0 };
        let position = |sector: usize, byte: u32| {
            sector as f64 + filled * f64::from(byte.min(SECTOR_BYTES)) / f64::from(SECTOR_BYTES)
        };
        let label =
            |sector: u32| (u64::from(sector * SECTOR_BYTES) / u64::from(element_bytes)).to_string();
        let label_step = row.label_step(&sectors.last().map_or_default(|&last| label(last)));

        let mut fetched = Path::filled(Colour::Cell);
        let mut used = Path::filled(Colour::Local);
        let mut words = Path::stroked(Colour::Panel, 1);
        let mut edges = Path::stroked(Colour::Muted, 1);
        for (at, &sector) in sectors.iter().enumerate() {
            let rect = row.rect(position(at, 0), position(at, SECTOR_BYTES), SECTORS);
            fetched.rect(rect);
            edges.rect(rect);
            let word_bytes = self.width.max(BANK_BYTES);
            for byte in
                (word_bytes..SECTOR_BYTES).step_by(word_bytes as usize).filter(|_| row.step >= 28.0)
            {
                words.line(&SECTORS.map(|y| [row.at(position(at, byte)), y]));
            }
            if at % label_step == 0 && rect.min[0] + NAME.width(&label(sector)) <= room[1] {
                layer.label(NAME.anchored(Anchor::Start), [rect.min[0], TICKS], label(sector));
            }
        }
        let end = |address: &Option<u32>| {
            let at = sectors.binary_search(&((*address)? / SECTOR_BYTES)).ok()?;
            let byte = (*address)? % SECTOR_BYTES;
            let rect = row.rect(position(at, byte), position(at, byte + self.width), SECTORS);
            used.rect(Rect::around(rect.centre(), [rect.size()[0].max(2.0), rect.size()[1]]));
            Some(rect.centre()[0])
        };
        let ends = self.addresses.iter().map(end).collect();
        [fetched, used, words, edges].into_iter().for_each(|path| layer.path(path));
        ends
    }

    /// A column for each bank and a row for each pass, so a conflict is a pile.
    fn banks(&self, room: [f64; 2], layer: &mut Layer) -> Vec<Option<f64>> {
        let row = Row::across(room, BANKS as usize, WIDEST_LANE);
        let slot_bytes = self.width.max(BANK_BYTES);
        let slots = BANKS * BANK_BYTES / slot_bytes;
        let banks_of = |slot: u32| {
            let first = slot % slots * slot_bytes / BANK_BYTES;
            [first, first + slot_bytes / BANK_BYTES].map(f64::from)
        };
        let mut piled: Vec<(u32, usize)> = Vec::new();
        let mut passes = 0;
        for part in self.addresses.chunks(slots as usize) {
            let mut wanted: Vec<u32> = part.iter().flatten().map(|at| at / slot_bytes).collect();
            wanted.sort_unstable_by_key(|&slot| (slot % slots, slot));
            wanted.dedup();
            let first_pass = passes;
            for pile in wanted.chunk_by(|first, second| first % slots == second % slots) {
                piled.extend(pile.iter().copied().zip(first_pass..));
                passes = passes.max(first_pass + pile.len());
            }
        }
        let height = ((BANK_ROWS[1] - BANK_ROWS[0]) / passes.max(1) as f64).min(16.0);
        let down = |pass: usize| BANK_ROWS[0] + height * pass as f64;

        let mut columns = Path { fill: Some(Colour::Cell), ..Path::stroked(Colour::Panel, 1) };
        let label_step = row.label_step("31");
        for bank in 0..BANKS as usize {
            let rect = row.rect(bank as f64, bank as f64 + 1.0, BANK_ROWS);
            columns.rect(rect);
            if bank % label_step == 0 {
                layer.label(NAME, [rect.centre()[0], TICKS], bank.to_string());
            }
        }
        let edge = (height >= 3.0).then_some((Colour::Panel, 1));
        let mut words = Path { stroke: edge, ..Path::filled(Colour::Local) };
        for (slot, pass) in piled {
            let [from, to] = banks_of(slot);
            words.rect(row.rect(from, to, [down(pass), down(pass + 1)]));
        }
        [columns, words].into_iter().for_each(|path| layer.path(path));
        let end = |address: u32| {
            let [from, to] = banks_of(address / slot_bytes);
            row.at(from.midpoint(to))
        };
        self.addresses.iter().map(|address| address.map(end)).collect()
    }
}
