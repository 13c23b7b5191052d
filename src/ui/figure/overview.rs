//! The small 3D views, which the reader can turn.

use yew::prelude::*;

use super::input::Gesture;
use super::surface::{Surface, SurfaceEvent};
use super::svg;
use crate::figure::Theme;
use crate::figure::overview::{Rotation, of_group, of_launch};
use crate::model::{Axis, Launch, Thread};
use crate::text::{Locale, explore as text};

const RADIANS_PER_PIXEL: f64 = 0.012;
const RADIANS_PER_KEY: f64 = 0.15;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub locale: Locale,
    pub theme: Theme,
    pub launch: Launch,
    pub thread: Thread,
    pub is_of_group: bool,
}

#[derive(Default)]
pub struct Overview {
    surface: Surface,
    rotation: Rotation,
}

impl Component for Overview {
    type Message = SurfaceEvent;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first {
            self.surface.attach(context.link().callback(|message| message));
        }
    }

    fn update(&mut self, _: &Context<Self>, message: SurfaceEvent) -> bool {
        let SurfaceEvent::Input(event) = message else { return self.surface.measure() };
        let by = match self.surface.gesture(&event) {
            Some(Gesture::Drag([x, y])) => [-x * RADIANS_PER_PIXEL, y * RADIANS_PER_PIXEL],
            Some(Gesture::Step { axis: Axis::X, steps, .. }) => {
                [-steps as f64 * RADIANS_PER_KEY, 0.0]
            }
            Some(Gesture::Step { axis: Axis::Y, steps, .. }) => {
                [0.0, steps as f64 * RADIANS_PER_KEY]
            }
            _ => return false,
        };
        event.prevent_default();
        self.rotation = self.rotation.by(by);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { locale, theme, launch, thread, is_of_group } = context.props();
        let draw = if *is_of_group { of_group } else { of_launch };
        let title = if *is_of_group { text::group_in_3d(thread) } else { text::LAUNCH_IN_3D };
        html! {
            <figure>
                <figcaption>{ locale.html(&title) }</figcaption>
                <div class="canvas">
                    <svg ref={self.surface.node.clone()} data-testid="overview" tabindex="0" role="application" aria-label={locale.plain(&title.then(text::TURN))}>
                        if let Some(size) = self.surface.size {
                            { svg::scene(&draw(launch, thread, self.rotation, size), *theme) }
                        }
                    </svg>
                </div>
            </figure>
        }
    }
}
