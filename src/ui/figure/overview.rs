//! The small 3D views, which the reader can turn.

use yew::prelude::*;

use super::input::Gesture;
use super::surface::{Surface, SurfaceEvent};
use super::svg;
use crate::app::{Action, StageAction};
use crate::figure::overview::{of_group, of_launch};
use crate::model::{Axis, Launch, Thread};
use crate::text::explore as text;
use crate::ui::page::Page;

const DEGREES_PER_PIXEL: f64 = 0.7;
const DEGREES_PER_KEY: f64 = 9.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub launch: Launch,
    pub thread: Thread,
    pub is_of_group: bool,
}

#[derive(Default)]
pub struct Overview {
    surface: Surface,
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

    fn update(&mut self, context: &Context<Self>, message: SurfaceEvent) -> bool {
        let SurfaceEvent::Input(event) = message else { return self.surface.measure() };
        let by = match self.surface.gesture(&event) {
            Some(Gesture::Drag([x, y])) => [-x * DEGREES_PER_PIXEL, y * DEGREES_PER_PIXEL],
            Some(Gesture::Step { axis: Axis::X, steps, .. }) => {
                [-steps as f64 * DEGREES_PER_KEY, 0.0]
            }
            Some(Gesture::Step { axis: Axis::Y, steps, .. }) => {
                [0.0, steps as f64 * DEGREES_PER_KEY]
            }
            _ => return false,
        };
        event.prevent_default();
        let page = &context.props().page;
        let rotation = page.state.shown_stage().rotation.by(by);
        page.dispatch.emit(Action::Stage(StageAction::Rotate(rotation)));
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { page, launch, thread, is_of_group } = context.props();
        let locale = page.locale;
        let draw = if *is_of_group { of_group } else { of_launch };
        let title = if *is_of_group { text::group_in_3d(thread) } else { text::LAUNCH_IN_3D };
        html! {
            <figure>
                <figcaption>{ locale.html(&title) }</figcaption>
                <div class="canvas">
                    <svg ref={self.surface.node.clone()} viewBox={self.surface.view_box(page)} data-testid="overview" tabindex="0" role="application" aria-label={locale.plain(&title.then(text::TURN))}>
                        if let Some(size) = self.surface.size {
                            { svg::scene(&draw(launch, thread, page.state.shown_stage().rotation, size), page.theme) }
                        }
                    </svg>
                </div>
            </figure>
        }
    }
}
