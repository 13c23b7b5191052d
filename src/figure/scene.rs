//! Shapes in screen pixels, ready for any SVG writer.

use super::{Colour, RasterPatch};

pub type Point = [f64; 2];

pub const OPAQUE: u8 = 100;
pub const TRANSLUCENT: u8 = 60;
pub const FAINT: u8 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn around(centre: Point, size: Point) -> Self {
        let corner = |sign: f64| [0, 1].map(|axis| centre[axis] + sign * size[axis] / 2.0);
        Self { min: corner(-1.0), max: corner(1.0) }
    }

    pub fn size(&self) -> Point {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    pub fn centre(&self) -> Point {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    pub fn contains(&self, point: Point) -> bool {
        (0..2).all(|axis| (self.min[axis]..=self.max[axis]).contains(&point[axis]))
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min.map(|at| at - margin), max: self.max.map(|at| at + margin) }
    }

    pub fn at_least(&self, least: f64) -> Self {
        Self::around(self.centre(), self.size().map(|length| length.max(least)))
    }

    pub fn within(&self, other: &Self) -> Option<Self> {
        let min = [0, 1].map(|axis| self.min[axis].max(other.min[axis]));
        let max = [0, 1].map(|axis| self.max[axis].min(other.max[axis]));
        (min[0] <= max[0] && min[1] <= max[1]).then_some(Self { min, max })
    }
}

/// One colour's worth of outline or fill, however many pieces that has.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub data: String,
    pub fill: Option<Colour>,
    pub stroke: Option<(Colour, u8)>,
    pub is_dashed: bool,
    /// In percent.
    pub opacity: u8,
    /// Slanted edges need smoothing. Upright ones are sharper, and quicker to paint, without it.
    pub is_smooth: bool,
}

impl Path {
    pub fn filled(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None, ..Self::stroked(colour, 0) }
    }

    pub fn stroked(colour: Colour, width: u8) -> Self {
        let stroke = Some((colour, width));
        Self {
            data: String::new(),
            fill: None,
            stroke,
            is_dashed: false,
            opacity: OPAQUE,
            is_smooth: false,
        }
    }

    /// An outline with its own pale colour inside.
    pub fn washed(colour: Colour, width: u8) -> Self {
        Self { fill: Some(colour.wash()), ..Self::stroked(colour, width) }
    }

    pub fn smooth(self) -> Self {
        Self { is_smooth: true, ..self }
    }

    /// Whole pixels keep lines sharp and paths short.
    fn command(&mut self, letter: char, numbers: &[f64]) {
        self.data.push(letter);
        let mut digits = itoa::Buffer::new();
        for (position, number) in numbers.iter().enumerate() {
            if position > 0 {
                self.data.push(' ');
            }
            self.data.push_str(digits.format(number.round() as i32));
        }
    }

    pub fn line(&mut self, points: &[Point]) {
        for (position, point) in points.iter().enumerate() {
            self.command(if position == 0 { 'M' } else { 'L' }, point);
        }
    }

    /// It leaves and arrives upright.
    pub fn curve(&mut self, from: Point, to: Point) {
        let middle = from[1].midpoint(to[1]);
        self.command('M', &from);
        self.command('C', &[from[0], middle, to[0], middle, to[0], to[1]]);
    }

    pub fn polygon(&mut self, points: &[Point]) {
        self.line(points);
        self.data.push('Z');
    }

    pub fn rect(&mut self, Rect { min, max }: Rect) {
        self.command('M', &min);
        self.command('H', &max[..1]);
        self.command('V', &max[1..]);
        self.command('H', &min[..1]);
        self.data.push('Z');
    }

    pub fn circle(&mut self, [x, y]: Point, radius: f64) {
        self.command('M', &[x - radius, y]);
        for width in [2.0 * radius, -2.0 * radius] {
            self.command('a', &[radius, radius, 0.0, 1.0, 0.0, width, 0.0]);
        }
    }

    pub fn with_rects(mut self, rects: &[Rect]) -> Self {
        for rect in rects {
            self.rect(*rect);
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    pub colour: Colour,
    pub size: u8,
    pub is_bold: bool,
    pub anchor: Anchor,
    /// Reads from bottom to top.
    pub is_turned: bool,
}

/// The advance of a monospace glyph, in em.
pub const GLYPH_WIDTH: f64 = 0.61;

impl TextStyle {
    pub const fn new(colour: Colour, size: u8) -> Self {
        Self { colour, size, is_bold: false, anchor: Anchor::Middle, is_turned: false }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Close enough for a monospace font, without asking the browser.
    pub fn width(&self, text: &str) -> f64 {
        let ems: f64 = text.chars().map(|c| if c < '\u{3000}' { GLYPH_WIDTH } else { 1.0 }).sum();
        ems * f64::from(self.size)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// On the baseline.
    pub at: [i32; 2],
    pub text: String,
    /// What follows on the same line, in other colours.
    pub rest: Vec<(String, Colour)>,
}

/// Paths in painting order, with labels on top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    pub clip: Option<Rect>,
    pub offset: Point,
    /// Under all else.
    pub raster: Option<RasterPatch>,
    pub paths: Vec<Path>,
    pub labels: Vec<(TextStyle, Vec<Label>)>,
}

impl Layer {
    pub fn clipped_to(clip: Rect) -> Self {
        Self { clip: Some(clip), ..Self::default() }
    }

    pub fn path(&mut self, path: Path) {
        if !path.data.is_empty() {
            self.paths.push(path);
        }
    }

    /// `at` is halfway up the text.
    pub fn label(&mut self, style: TextStyle, at: Point, text: String) {
        self.runs(style, at, text, Vec::new());
    }

    pub fn runs(
        &mut self,
        style: TextStyle,
        mut at: Point,
        text: String,
        rest: Vec<(String, Colour)>,
    ) {
        at[usize::from(!style.is_turned)] += f64::from(style.size) * 0.35;
        let label = Label { at: at.map(|pixels| pixels.round() as i32), text, rest };
        match self.labels.iter_mut().find(|(known, _)| *known == style) {
            Some((_, labels)) => labels.push(label),
            None => self.labels.push((style, vec![label])),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub size: Point,
    pub layers: Vec<Layer>,
}
