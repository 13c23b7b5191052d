mod support;

use proptest::prelude::*;
use support::*;
use threadgrid::figure::{self, Detail, Hit, Layout, Picture, Scene, Viewport};
use threadgrid::model::{Extent, IdKind, Launch, PerAxis, xyz};

const SIZE: [f64; 2] = [890.0, 560.0];

fn picture(launch: Launch, focus: PerAxis) -> Picture {
    Picture {
        focus: Some(focus),
        labels: Some(IdKind::Global),
        ..Picture::of(launch, Detail::Working)
    }
}

fn draw(picture: &Picture, view: &Viewport) -> Scene {
    figure::draw(picture, view, &|caption| format!("{caption:?}"))
}

fn labels(scene: &Scene) -> Vec<&str> {
    scene
        .layers
        .iter()
        .flat_map(|layer| &layer.labels)
        .flat_map(|(_, labels)| labels)
        .map(|label| label.text.as_str())
        .collect()
}

#[test]
fn the_far_corner_has_exact_labels() {
    let corner = xyz(65_535 * u64::from(u32::MAX) - 1, u64::from(u32::MAX) - 1, 0);
    let picture =
        picture(Launch::literal([65_535, 1, 1], [u32::MAX.into(), u32::MAX.into(), 1]), corner);
    let scene = draw(&picture, &Viewport::new(&picture, None, None, SIZE).close_to(corner));
    for x in corner.x - 3..=corner.x {
        assert!(labels(&scene).contains(&x.to_string().as_str()));
    }
}

#[test]
fn thin_launches_are_not_hairlines() {
    for (size, groups) in [
        ([256, 1, 1], [4096, 1, 1]),
        ([1021, 1, 1], [1, 1, 1]),
        ([1024, 1, 1], [65_535; 3]),
        ([16, 16, 1], [16_384, 1, 1]),
    ] {
        let picture = picture(Launch::literal(size, groups), PerAxis::ZERO);
        let view = Viewport::new(&picture, None, None, SIZE);
        let last = view.layout.place(view.layout.cells.map(|count| count - 1), 0);
        let (first, last) = (view.cell_rect(PerAxis::ZERO), view.cell_rect(last));
        assert!(
            last.max[0] - first.min[0] > 400.0 && last.max[1] - first.min[1] > 150.0,
            "{size:?}"
        );
    }
}

/// A link's `camera` names a column and a row, so these widths are part of the link format.
#[test]
fn wrapped_rows_keep_their_length() {
    for (length, group, columns) in [
        (32, 8, 32),
        (64, 8, 16),
        (1024, 256, 64),
        (1021, 1021, 48),
        (5000, 100, 100),
        (1 << 20, 256, 1536),
        (1_000_000, 1, 1536),
    ] {
        assert_eq!(
            Layout::new(Extent(xyz(length, 1, 1)), group).cells[0],
            columns,
            "{length} in groups of {group}"
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn picking_inverts_drawing(launch in any_launch(), place in axes(any::<[u64; 3]>())) {
        let place = PerAxis::from_fn(|axis| place[axis] % launch.extent()[axis]);
        let view = Viewport::new(&picture(launch, place), None, None, SIZE).close_to(place);
        prop_assert_eq!(view.hit(view.cell_rect(place).centre()), Some(Hit::Place(place)));
    }

    #[test]
    fn cost_follows_the_viewport_at_every_zoom(launch in any_launch(), place in axes(any::<[u64; 3]>())) {
        let place = PerAxis::from_fn(|axis| place[axis] % launch.extent()[axis]);
        let picture = picture(launch, place);
        let mut view = Viewport::new(&picture, None, None, SIZE);
        while view.can_zoom_in() {
            let scene = draw(&picture, &view);
            let paths: Vec<_> = scene.layers.iter().flat_map(|layer| &layer.paths).collect();
            prop_assert!(paths.len() + labels(&scene).len() < 700);
            prop_assert!(paths.iter().map(|path| path.data.len()).sum::<usize>() < 40_000);
            prop_assert!(view.plot.grown(1.0).contains(view.cell_rect(place).centre()), "zooming lost the selection");
            view = view.zoomed_towards(3.0, Some(place));
        }
    }
}
