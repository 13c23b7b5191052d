//! Turns a launch, a camera and a few neutral layers into shapes in screen coordinates.
//!
//! Only what is visible is drawn, so the cost follows the viewport and not the thread count.
//! The figure knows no feature: quizzes, checks and GPU results arrive as marks, regions and tints.

mod camera;
mod cells;
mod grid;
mod layers;
mod layout;
pub mod overview;
mod palette;
mod picture;
pub mod poster;
mod rulers;
mod scene;
mod view;

pub use camera::{Camera, Position};
pub use layout::{Layout, Patch};
pub use palette::{Ink, Theme};
pub use picture::{Caption, Mark, Picture, Region, RegionStyle, Reveal, SharedTint, Tint, Wording};
pub use scene::{Anchor, Label, Layer, Path, Rect, Scene, TextStyle};
pub use view::{Hit, View};

pub fn draw(picture: &Picture, view: &View, wording: Wording) -> Scene {
    let mut margins = Layer::default();
    if view.layout.is_empty() {
        margins.label(TextStyle::new(Ink::Muted, 14), view.plot.centre(), wording(Caption::Empty));
        return Scene { size: view.size, layers: vec![margins] };
    }
    let mut inside = Layer::clipped_to(view.plot);
    grid::fill(picture, view, &mut inside);
    layers::tint(picture, view, &mut inside);
    let square = grid::lines(picture, view, &mut inside);
    cells::selection(picture, view, &mut inside);
    cells::labels(picture, view, &mut inside);

    let mut above = Layer::clipped_to(view.plot);
    layers::regions(picture, view, &mut above);
    layers::marks(picture, view, &mut above);

    rulers::draw(picture, view, square, wording, &mut margins);
    Scene { size: view.size, layers: vec![inside, above, margins] }
}
