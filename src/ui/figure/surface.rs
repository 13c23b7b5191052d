//! An `<svg>` that knows its size and reports gestures.

use gloo::events::EventListener;
use web_sys::{Element, Event};
use yew::prelude::*;

use super::input::{EVENTS, Gesture, Pointers};
use super::svg;
use crate::ui::browser::{Observer, listen};
use crate::ui::page::Page;

pub enum SurfaceEvent {
    Resized,
    Input(Event),
    Pressed(Gesture),
}

#[derive(Default)]
pub struct Surface {
    pub node: NodeRef,
    /// Unknown until it has been laid out, and while it is hidden.
    pub size: Option<[f64; 2]>,
    pointers: Pointers,
    listeners: Vec<EventListener>,
    observer: Option<Observer>,
}

impl Surface {
    pub fn attach(&mut self, message: Callback<SurfaceEvent>) {
        let Some(element) = self.node.cast::<Element>() else { return };
        for name in EVENTS {
            let message = message.clone();
            self.listeners.push(listen(
                &element,
                name,
                Box::new(move |event| message.emit(SurfaceEvent::Input(event.clone()))),
            ));
        }
        message.emit(SurfaceEvent::Resized);
        self.observer =
            Some(Observer::new(&element, Box::new(move || message.emit(SurfaceEvent::Resized))));
    }

    /// Returns whether the size changed.
    pub fn measure(&mut self) -> bool {
        let frame = self.node.cast::<Element>().map(|element| element.get_bounding_client_rect());
        let size = frame
            .map(|frame| [frame.width().floor(), frame.height().floor()])
            .filter(|size| size[0] > 0.0 && size[1] > 0.0);
        std::mem::replace(&mut self.size, size) != size
    }

    /// A printed page is laid out anew with no chance to redraw, so there the drawing scales.
    pub fn view_box(&self, page: &Page) -> Option<String> {
        if page.is_printing { Some(svg::view_box([0.0; 2], self.size?)) } else { None }
    }

    pub fn has_focus(&self) -> bool {
        self.node
            .cast::<Element>()
            .is_some_and(|element| element.matches(":focus").unwrap_or(false))
    }

    pub fn gesture(&mut self, event: &Event) -> Option<Gesture> {
        self.pointers.read(event, &self.node.cast()?)
    }
}
