//! A figure with its launch and its working around it, so that an image explains itself.

use super::{
    Anchor, Camera, Captions, Colour, Layer, Path, Picture, Rect, Scene, TextStyle, Viewport,
};

/// One line of text, in runs of one colour.
pub type Line = Vec<(String, Colour)>;

const WIDTH: f64 = 880.0;
const FIGURE_HEIGHT: f64 = 500.0;
const PADDING: f64 = 24.0;
const HEADING: TextStyle = TextStyle::new(Colour::Text, 17);
const BODY: TextStyle = TextStyle::new(Colour::Text, 14);

pub struct Poster {
    pub heading: Vec<Line>,
    pub figure: Option<(Picture, Option<Camera>)>,
    /// Side by side where they fit, and else one under the other.
    pub blocks: Vec<Vec<Line>>,
}

impl Poster {
    pub fn draw(&self, captions: Captions) -> Scene {
        let mut words = Layer::default();
        let mut layers = Vec::new();
        let mut top = write(&self.heading, HEADING, [PADDING, PADDING], &mut words) + 8.0;
        if let Some((picture, camera)) = &self.figure {
            let mut size = [WIDTH - 2.0 * PADDING, FIGURE_HEIGHT];
            let view = Viewport::new(picture, *camera, None, size);
            size[1] -= (view.plot.size()[1] - view.content().size()[1] - 8.0).max(0.0);
            layers =
                super::draw(picture, &Viewport::new(picture, *camera, None, size), captions).layers;
            layers.iter_mut().for_each(|layer| layer.offset = [PADDING, top]);
            top += size[1] + 4.0;
        }
        let is_narrow = |line: &Line| {
            BODY.width(&line.iter().map(|run| run.0.as_str()).collect::<String>())
                < WIDTH / 2.0 - PADDING * 1.5
        };
        let columns = if self.blocks.iter().flatten().all(is_narrow) { 2 } else { 1 };
        for row in self.blocks.chunks(columns) {
            let bottoms = row
                .iter()
                .zip([PADDING, WIDTH / 2.0])
                .map(|(block, left)| write(block, BODY, [left, top], &mut words));
            top = bottoms.fold(top, f64::max) + 12.0;
        }
        let size = [WIDTH, (top + PADDING - 12.0).round()];
        let mut background = Layer::default();
        background
            .path(Path::filled(Colour::Panel).with_rects(&[Rect { min: [0.0; 2], max: size }]));
        layers.insert(0, background);
        layers.push(words);
        Scene { size, layers }
    }
}

/// Breaks lines at spaces to fit the poster. Returns the y under the last line.
fn write(lines: &[Line], style: TextStyle, [left, mut top]: [f64; 2], layer: &mut Layer) -> f64 {
    let height = f64::from(style.size) * 1.55;
    let mut flush = |runs: Line| {
        layer.runs(style.anchored(Anchor::Start), [left, top + height / 2.0], String::new(), runs);
        top += height;
    };
    for line in lines {
        let mut runs = Line::new();
        let mut width = 0.0;
        for (word, colour) in line
            .iter()
            .flat_map(|(text, colour)| text.split_inclusive(' ').map(move |word| (word, *colour)))
        {
            width += style.width(word);
            if width > WIDTH - PADDING - left && !runs.is_empty() {
                flush(std::mem::take(&mut runs));
                width = style.width(word);
            }
            match runs.last_mut() {
                Some((text, last)) if *last == colour => text.push_str(word),
                _ => runs.push((word.to_owned(), colour)),
            }
        }
        flush(runs);
    }
    top
}
