//! Small 3D views: the slices of the whole launch, and those of one group, as stacked sheets.

use super::scene::{OPAQUE, Point, TRANSLUCENT};
use super::{Anchor, Colour, Layer, Path, Rect, Scene, TextStyle};
use crate::model::{Launch, PerAxis, Thread, xyz};

const MOST_SHEETS: u64 = 8;
const MOST_LINES: u64 = 12;

/// How the stack is turned, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    pub yaw: f64,
    pub pitch: f64,
}

impl Rotation {
    pub const INITIAL: Self = Self { yaw: 40.0, pitch: 32.0 };
    /// Short of the side view, past which x would run left.
    pub const MOST: f64 = 81.0;

    pub fn by(self, [yaw, pitch]: Point) -> Self {
        let limited = |angle: f64| angle.clamp(-Self::MOST, Self::MOST);
        Self { yaw: limited(self.yaw + yaw), pitch: limited(self.pitch + pitch) }
    }

    fn project(self, [x, y, z]: [f64; 3]) -> Point {
        let (yaw_sin, yaw_cos) = self.yaw.to_radians().sin_cos();
        let (pitch_sin, pitch_cos) = self.pitch.to_radians().sin_cos();
        let depth = z * yaw_cos - x * yaw_sin;
        [x * yaw_cos + z * yaw_sin, y * pitch_cos - depth * pitch_sin]
    }
}

/// Sheets of cells, some of which belong to the selection.
struct Stack {
    /// Columns, rows and sheets.
    cells: PerAxis,
    /// Sheets to a bundle, with a gap between bundles.
    bundle: u64,
    /// The selected column and row, and the sheet on show.
    selected: PerAxis,
    /// Width over height of a sheet.
    aspect: f64,
    colour: Colour,
    number_colour: Colour,
}

/// Every slice is a sheet of groups. The selected group runs through a bundle of them.
pub fn of_launch(launch: &Launch, thread: &Thread, rotation: Rotation, size: Point) -> Scene {
    let PerAxis { x: columns, y: rows, .. } = launch.groups().0;
    let PerAxis { x: width, y: height, z: depth } = launch.extent().0;
    let stack = Stack {
        cells: xyz(columns, rows, depth),
        bundle: launch.size().z,
        selected: xyz(thread.group.x, thread.group.y, thread.global.z),
        aspect: width as f64 / height as f64,
        colour: Colour::Group,
        number_colour: Colour::Global,
    };
    stack.draw(rotation, size)
}

pub fn of_group(launch: &Launch, thread: &Thread, rotation: Rotation, size: Point) -> Scene {
    let cells = launch.size_of(thread.group);
    let aspect = cells.x as f64 / cells.y as f64;
    Stack {
        cells,
        bundle: 1,
        selected: thread.local.0,
        aspect,
        colour: Colour::Local,
        number_colour: Colour::Local,
    }
    .draw(rotation, size)
}

impl Stack {
    fn draw(&self, rotation: Rotation, size: Point) -> Scene {
        let PerAxis { x: columns, y: rows, z: sheets } = self.cells;
        let shown = sheets.min(MOST_SHEETS);
        let first = self.selected.z.saturating_sub(shown / 2).min(sheets - shown);
        let gaps = |sheet: u64| {
            if self.bundle > 1 { sheet / self.bundle - first / self.bundle } else { 0 }
        };
        let pitch = (1.9 / shown as f64).min(0.75);
        let depth = |sheet: u64| ((sheet - first) as f64 + 1.3 * gaps(sheet) as f64) * pitch;
        let width = self.aspect.clamp(0.4, 2.2).sqrt();
        let in_space =
            |u: f64, v: f64, sheet: u64| rotation.project([u * width, v / width, depth(sheet)]);

        let mut bounds = Rect { min: [f64::MAX; 2], max: [f64::MIN; 2] };
        for corner in 0..8 {
            let point = in_space(
                f64::from(corner & 1),
                f64::from(corner >> 1 & 1),
                if corner < 4 { first } else { first + shown - 1 },
            );
            bounds.min = [0, 1].map(|axis| bounds.min[axis].min(point[axis]));
            bounds.max = [0, 1].map(|axis| bounds.max[axis].max(point[axis]));
        }
        let number_room = TextStyle::new(Colour::Text, 12).width(&format!("z={}", first + shown));
        let scale = ((size[0] - number_room - 16.0) / bounds.size()[0])
            .min((size[1] - 24.0) / bounds.size()[1]);
        let middle = [(size[0] - number_room) / 2.0, size[1] / 2.0];
        let at = |u: f64, v: f64, sheet: u64| {
            let point = in_space(u, v, sheet);
            [0, 1].map(|axis| middle[axis] + (point[axis] - bounds.centre()[axis]) * scale)
        };
        let quad = |Rect { min, max }: Rect, sheet: u64, mut path: Path| {
            path.polygon(&[
                at(min[0], min[1], sheet),
                at(max[0], min[1], sheet),
                at(max[0], max[1], sheet),
                at(min[0], max[1], sheet),
            ]);
            path.smooth()
        };
        let whole = Rect { min: [0.0; 2], max: [1.0; 2] };
        let cell_size = [columns, rows].map(|count| 1.0 / count as f64);
        let cell = Rect::around(
            [
                (self.selected.x as f64 + 0.5) * cell_size[0],
                (self.selected.y as f64 + 0.5) * cell_size[1],
            ],
            cell_size,
        )
        .at_least(0.06);

        let mut layer = Layer::default();
        let mut numbered = vec![at(1.0, 1.0, self.selected.z)];
        for sheet in (first..first + shown).rev() {
            let is_current = sheet == self.selected.z;
            layer.path(quad(
                whole,
                sheet,
                Path {
                    opacity: if is_current { OPAQUE } else { TRANSLUCENT },
                    ..Path::filled(Colour::Cell)
                },
            ));
            let mut lines = Path {
                opacity: if is_current { OPAQUE } else { TRANSLUCENT },
                ..Path::stroked(Colour::Line, 1)
            }
            .smooth();
            for (axis, count) in [columns, rows].into_iter().enumerate() {
                let parts = count.min(MOST_LINES);
                for along in (0..=parts).map(|line| line as f64 / parts as f64) {
                    lines.line(&[0.0, 1.0].map(|across| {
                        if axis == 0 { at(along, across, sheet) } else { at(across, along, sheet) }
                    }));
                }
            }
            layer.path(lines);
            if sheet / self.bundle == self.selected.z / self.bundle {
                layer.path(quad(cell, sheet, Path::washed(self.colour, 1)));
            }
            let style = if is_current {
                TextStyle::new(self.number_colour, 12).bold()
            } else {
                TextStyle::new(Colour::Muted, 10)
            };
            let [x, y] = at(1.0, 1.0, sheet);
            let text = if is_current { format!("z={sheet}") } else { sheet.to_string() };
            let is_clear = |[other_x, other_y]: &Point| {
                (y - other_y).abs() >= 10.0 || (x - other_x).abs() >= number_room
            };
            if is_current || numbered.iter().all(is_clear) {
                numbered.push([x, y]);
                layer.label(style.anchored(Anchor::Start), [x + 5.0, y + 4.0], text);
            }
        }
        // Drawn again on top, so that nearer sheets cannot hide the selection.
        layer.path(quad(whole, self.selected.z, Path::stroked(self.number_colour, 2)));
        layer.path(quad(
            cell,
            self.selected.z,
            Path { fill: Some(self.colour), ..Path::stroked(self.colour, 1) },
        ));
        Scene { size, layers: vec![layer] }
    }
}
