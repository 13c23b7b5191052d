//! Turns a launch, a camera and a few neutral layers into shapes in screen coordinates.
//!
//! Only what is visible is drawn, so the cost follows the viewport and not the thread count.
//! The figure knows no feature: quizzes, checks and GPU results arrive as marks, regions and tints,
//! and a kernel's memory as a raster with areas over it.

mod areas;
mod camera;
mod cells;
mod grid;
mod layers;
pub mod overview;
mod palette;
mod picture;
pub mod poster;
mod raster;
mod raster_marks;
mod rulers;
mod scene;
mod viewport;
mod wave;

pub use areas::{Area, AreaStyle, Flow};
pub use camera::{Camera, Position};
pub use palette::{Colour, Theme};
pub use picture::{
    Caption, Captions, Detail, Mark, Picture, Region, RegionStyle, SharedTint, Tint,
};
pub use raster::{Raster, RasterPatch};
pub use scene::{Anchor, Label, Layer, OPAQUE, Path, Rect, Scene, TextStyle};
pub use viewport::{Hit, Viewport};
pub use wave::{WavePicture, WaveTarget};

pub use crate::model::layout::{Layout, Patch};

pub fn draw(picture: &Picture, view: &Viewport, captions: Captions) -> Scene {
    let mut margins = Layer::default();
    if view.layout.is_empty() {
        margins.label(
            TextStyle::new(Colour::Muted, 14),
            view.plot.centre(),
            captions(Caption::Empty),
        );
        return Scene { size: view.size, layers: vec![margins] };
    }
    let mut inside = Layer::clipped_to(view.plot);
    grid::fill(picture, view, &mut inside);
    layers::tint(picture, view, &mut inside);
    let square = grid::lines(picture, view, &mut inside);
    raster_marks::faults(picture, view, &mut inside);
    raster_marks::owners(picture, view, &mut inside);
    areas::draw(picture, view, &mut inside);
    cells::selection(picture, view, &mut inside);
    match &picture.raster {
        Some(raster) => raster_marks::numbers(raster, view, &mut inside),
        None => cells::labels(picture, view, &mut inside),
    }

    let mut above = Layer::clipped_to(view.plot);
    layers::regions(picture, view, &mut above);
    layers::marks(picture, view, &mut above);

    rulers::draw(picture, view, square, captions, &mut margins);
    Scene { size: view.size, layers: vec![inside, above, margins] }
}
