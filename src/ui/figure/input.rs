//! Turns pointer, wheel and key events into what the reader means by them.

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use crate::model::Axis;
use crate::ui::browser::property;

type Point = [f64; 2];

pub const EVENTS: [&str; 7] = [
    "pointerdown",
    "pointermove",
    "pointerup",
    "pointercancel",
    "pointerleave",
    "wheel",
    "keydown",
];
pub const ZOOM_STEP: f64 = 2.0;
/// In pixels: a press that moves less than this is a click.
const CLICK_SLOP: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Point),
    Hover(Option<Point>),
    Drag(Point),
    Pinch { factor: f64, at: Point, by: Point },
    Wheel { factor: f64, at: Point, is_modified: bool },
    Zoom(f64),
    Fit,
    ToSelection,
    Step { axis: Axis, steps: i64, by_group: bool },
    Jump { to_end: bool },
    Confirm,
}

/// The pointers that are down.
#[derive(Default)]
pub struct Pointers {
    held: Vec<(i32, Point)>,
    is_dragging: bool,
}

fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

fn point(event: &MouseEvent, element: &Element) -> Point {
    let frame = element.get_bounding_client_rect();
    // web-sys would round these to whole pixels.
    let coordinate = |name: &str| property(event, name).as_f64().unwrap_or(0.0);
    [coordinate("clientX") - frame.left(), coordinate("clientY") - frame.top()]
}

impl Pointers {
    pub fn read(&mut self, event: &Event, element: &Element) -> Option<Gesture> {
        let name = event.type_();
        if name == "keydown" {
            return key(event.unchecked_ref());
        }
        let at = point(event.unchecked_ref(), element);
        if name == "wheel" {
            return Some(wheel(event.unchecked_ref(), at));
        }
        let event: &PointerEvent = event.unchecked_ref();
        let position = self.held.iter().position(|(id, _)| *id == event.pointer_id());
        match (name.as_str(), position) {
            ("pointerdown", None) if event.button() == 0 => {
                // It fails for a pointer that is already up, whose drag needs no following.
                let _ = element.set_pointer_capture(event.pointer_id());
                self.is_dragging = !self.held.is_empty();
                self.held.push((event.pointer_id(), at));
                None
            }
            ("pointermove", Some(position)) => self.moved(position, at),
            ("pointermove", None) => {
                (event.pointer_type() == "mouse").then_some(Gesture::Hover(Some(at)))
            }
            ("pointerup" | "pointercancel", Some(position)) => {
                self.held.remove(position);
                (name == "pointerup" && !self.is_dragging).then_some(Gesture::Tap(at))
            }
            ("pointerleave", _) => Some(Gesture::Hover(None)),
            _ => None,
        }
    }

    fn moved(&mut self, position: usize, to: Point) -> Option<Gesture> {
        let from = self.held[position].1;
        self.is_dragging |= distance(from, to) >= CLICK_SLOP;
        if !self.is_dragging {
            return None;
        }
        self.held[position].1 = to;
        let by = [to[0] - from[0], to[1] - from[1]];
        Some(match self.held.get(usize::from(position == 0)) {
            Some(&(_, other)) => Gesture::Pinch {
                factor: distance(to, other).max(1.0) / distance(from, other).max(1.0),
                at: [0, 1].map(|axis| from[axis].midpoint(other[axis])),
                by: by.map(|pixels| pixels / 2.0),
            },
            None => Gesture::Drag(by),
        })
    }
}

fn wheel(event: &WheelEvent, at: Point) -> Gesture {
    let pixels = event.delta_y()
        * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 33.0 };
    // A trackpad's pinch arrives as small steps of the wheel with Ctrl held.
    let is_modified = event.ctrl_key() || event.meta_key();
    let growth = 1.0 + (pixels.abs() * if is_modified { 0.01 } else { 0.004 }).min(1.0);
    Gesture::Wheel { factor: if pixels < 0.0 { growth } else { 1.0 / growth }, at, is_modified }
}

fn key(event: &KeyboardEvent) -> Option<Gesture> {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return None;
    }
    let step = |axis: Axis, steps: i64| Gesture::Step { axis, steps, by_group: event.shift_key() };
    Some(match event.key().as_str() {
        "ArrowLeft" => step(Axis::X, -1),
        "ArrowRight" => step(Axis::X, 1),
        "ArrowUp" => step(Axis::Y, -1),
        "ArrowDown" => step(Axis::Y, 1),
        "PageUp" => step(Axis::Z, -1),
        "PageDown" => step(Axis::Z, 1),
        "Home" => Gesture::Jump { to_end: false },
        "End" => Gesture::Jump { to_end: true },
        "+" | "=" => Gesture::Zoom(ZOOM_STEP),
        "-" | "_" => Gesture::Zoom(1.0 / ZOOM_STEP),
        "0" => Gesture::Fit,
        "Enter" => Gesture::Confirm,
        // By position, so that it also works while a Korean layout is on.
        _ if event.code() == "KeyS" => Gesture::ToSelection,
        _ => return None,
    })
}
