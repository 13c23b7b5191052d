//! A figure with its launch and its working around it, so that an image explains itself.

use super::overview::{self, Rotation};
use super::{
    Anchor, Camera, Captions, Colour, Layer, Path, Picture, Rect, Scene, TextStyle, Viewport,
    WavePicture,
};
use crate::model::{Launch, Thread};

/// One line of text, in runs of one colour.
pub type Line = Vec<(String, Colour)>;

const WIDTH: f64 = 880.0;
const FIGURE_HEIGHT: f64 = 500.0;
const PANEL_HEIGHT: f64 = 330.0;
const OVERVIEW_HEIGHT: f64 = 190.0;
const PADDING: f64 = 24.0;
const COLUMNS: [f64; 2] = [PADDING, WIDTH / 2.0];
const HEADING: TextStyle = TextStyle::new(Colour::Text, 17);
const BODY: TextStyle = TextStyle::new(Colour::Text, 14);

pub enum Section {
    Heading(Vec<Line>),
    Figure(Box<Picture>, Option<Camera>),
    /// Compact pictures under their titles, two to a row unless one needs the width.
    Panels(Vec<Panel>),
    Wave(WavePicture),
    /// The launch and the thread's group in 3D, side by side.
    Overviews {
        launch: Launch,
        thread: Thread,
        rotation: Rotation,
        titles: [Line; 2],
    },
    /// Side by side where they fit, and else one under the other.
    Blocks(Vec<Vec<Line>>),
}

pub struct Panel {
    pub title: Line,
    pub picture: Picture,
    pub camera: Option<Camera>,
}

/// From top to bottom.
pub struct Poster(pub Vec<Section>);

struct PosterWriter {
    layers: Vec<Layer>,
    words: Layer,
    top: f64,
}

impl Poster {
    pub fn draw(&self, captions: Captions) -> Scene {
        let mut writer = PosterWriter { layers: Vec::new(), words: Layer::default(), top: PADDING };
        for section in &self.0 {
            match section {
                Section::Heading(lines) => writer.top = writer.text(lines, HEADING, PADDING) + 8.0,
                Section::Figure(picture, camera) => {
                    let size = [WIDTH - 2.0 * PADDING, FIGURE_HEIGHT];
                    writer.top += writer.figure(picture, *camera, PADDING, size, captions) + 4.0;
                }
                Section::Panels(panels) => writer.panels(panels, captions),
                Section::Wave(picture) => {
                    let scene = picture.draw(WIDTH - 2.0 * PADDING);
                    let height = scene.size[1];
                    writer.place(scene, PADDING);
                    writer.top += height + 12.0;
                }
                Section::Overviews { launch, thread, rotation, titles } => {
                    writer.blocks(&titles.clone().map(|title| vec![title]));
                    let size = [WIDTH / 2.0 - 2.0 * PADDING, OVERVIEW_HEIGHT];
                    for (draw, left) in
                        [overview::of_launch, overview::of_group].into_iter().zip(COLUMNS)
                    {
                        writer.place(draw(launch, thread, *rotation, size), left);
                    }
                    writer.top += OVERVIEW_HEIGHT + 12.0;
                }
                Section::Blocks(blocks) => writer.blocks(blocks),
            }
        }
        let size = [WIDTH, (writer.top + PADDING - 12.0).round()];
        let mut background = Layer::default();
        background
            .path(Path::filled(Colour::Panel).with_rects(&[Rect { min: [0.0; 2], max: size }]));
        let layers = [background].into_iter().chain(writer.layers).chain([writer.words]).collect();
        Scene { size, layers }
    }
}

impl PosterWriter {
    fn place(&mut self, scene: Scene, left: f64) {
        for layer in scene.layers {
            self.layers.push(Layer { offset: [left, self.top], ..layer });
        }
    }

    /// Returns its height, which is less than `size` allows if the picture is wide.
    fn figure(
        &mut self,
        picture: &Picture,
        camera: Option<Camera>,
        left: f64,
        mut size: [f64; 2],
        captions: Captions,
    ) -> f64 {
        let roomy = Viewport::new(picture, camera, None, size);
        size[1] -= (roomy.plot.size()[1] - roomy.content().size()[1] - 8.0).max(0.0);
        self.place(
            super::draw(picture, &Viewport::new(picture, camera, None, size), captions),
            left,
        );
        size[1]
    }

    fn panels(&mut self, mut panels: &[Panel], captions: Captions) {
        let is_alone = panels.len() == 1;
        let is_wide = |panel: &Panel| {
            let layout = panel.picture.layout();
            is_alone
                || layout.is_ladder
                || (layout.cells[0] > 24 && layout.cells[0] >= 3 * layout.cells[1])
        };
        while let Some(first) = panels.first() {
            let is_pair = !is_wide(first) && panels.get(1).is_some_and(|second| !is_wide(second));
            let (row, rest) = panels.split_at(if is_pair { 2 } else { 1 });
            let size = if is_wide(first) {
                [WIDTH - 2.0 * PADDING, if is_alone { FIGURE_HEIGHT } else { PANEL_HEIGHT }]
            } else {
                [WIDTH / 2.0 - 1.5 * PADDING, PANEL_HEIGHT]
            };
            let mut bottom = self.top;
            for (panel, left) in row.iter().zip(COLUMNS) {
                bottom = bottom.max(self.text(std::slice::from_ref(&panel.title), BODY, left));
            }
            self.top = bottom;
            let mut height: f64 = 0.0;
            for (panel, left) in row.iter().zip(COLUMNS) {
                height =
                    height.max(self.figure(&panel.picture, panel.camera, left, size, captions));
            }
            self.top += height + 12.0;
            panels = rest;
        }
    }

    fn blocks(&mut self, blocks: &[Vec<Line>]) {
        let width_of = |line: &Line| line.iter().map(|(text, _)| BODY.width(text)).sum::<f64>();
        let are_narrow =
            blocks.iter().flatten().all(|line| width_of(line) < WIDTH / 2.0 - PADDING * 1.5);
        for row in blocks.chunks(if are_narrow { 2 } else { 1 }) {
            let mut bottom = self.top;
            for (block, left) in row.iter().zip(COLUMNS) {
                bottom = bottom.max(self.text(block, BODY, left));
            }
            self.top = bottom + 12.0;
        }
    }

    /// Returns the y under the last line.
    fn text(&mut self, lines: &[Line], style: TextStyle, left: f64) -> f64 {
        let height = f64::from(style.size) * 1.55;
        let mut top = self.top;
        for line in lines.iter().flat_map(|line| wrap(line, style, WIDTH - PADDING - left)) {
            self.words.runs(
                style.anchored(Anchor::Start),
                [left, top + height / 2.0],
                String::new(),
                line,
            );
            top += height;
        }
        top
    }
}

/// Breaks at spaces, and inside a word that is longer than a whole line.
fn wrap(line: &Line, style: TextStyle, room: f64) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut current = Line::new();
    let mut width = 0.0;
    for (text, colour) in line {
        for word in text.split_inclusive(' ') {
            let is_too_long = style.width(word) > room;
            for piece in word.split_inclusive(|_| is_too_long) {
                if width + style.width(piece.trim_end()) > room && !current.is_empty() {
                    lines.push(std::mem::take(&mut current));
                    width = 0.0;
                }
                width += style.width(piece);
                match current.last_mut() {
                    Some((run, last)) if last == colour => run.push_str(piece),
                    _ => current.push((piece.to_owned(), *colour)),
                }
            }
        }
    }
    lines.push(current);
    lines
}
