//! The interactive figure. Hover and a moving camera stay here; the page hears of the camera once
//! it has come to rest.

mod input;
mod overview;
mod raster;
mod surface;
pub mod svg;

use gloo::timers::callback::Timeout;
use strum::VariantArray;
use yew::prelude::*;

use self::input::{Gesture, ZOOM_STEP};
use self::overview::Overview;
use self::raster::RasterCanvas;
use self::surface::{Surface, SurfaceEvent};
use super::markup::id_class;
use super::page::Page;
use super::widgets::icon_button;
use crate::app::Framing;
use crate::figure::{self, Camera, Detail, Hit, Picture, Viewport};
use crate::model::format::tuple;
use crate::model::{Axis, GlobalId, IdKind, PerAxis};
use crate::pictures::captions;
use crate::text::{Message, explore as text};

const REST_MS: u32 = 120;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub picture: Picture,
    pub description: Message,
    #[prop_or(Framing::Automatic)]
    pub framing: Framing,
    /// The camera while the framing is automatic.
    #[prop_or_default]
    pub automatic: Option<Camera>,
    #[prop_or_default]
    pub on_camera: Callback<Option<Camera>>,
    #[prop_or_default]
    pub on_pick: Callback<PerAxis>,
    #[prop_or_default]
    pub on_confirm: Callback<()>,
    /// Goes at the start of the toolbar.
    #[prop_or_default]
    pub children: Html,
}

impl Props {
    fn camera(&self) -> Option<Camera> {
        self.framing.camera(self.automatic)
    }

    /// Whether the reader zoomed in before. In an embed that was the author, and swipes stay the article's.
    fn was_zoomed(&self) -> bool {
        matches!(self.framing, Framing::Chosen(_)) && !self.page.state.is_embedded
    }
}

#[derive(Default)]
pub struct Figure {
    surface: Surface,
    camera: Option<Camera>,
    /// The slice on show where there is no focus to say.
    slice: Option<u64>,
    hover: Option<PerAxis>,
    /// Until the reader zooms in, a vertical swipe belongs to the page.
    has_zoomed: bool,
    report: Option<Timeout>,
}

impl Figure {
    fn view_of(&self, picture: &Picture) -> Option<Viewport> {
        Some(Viewport::new(picture, self.camera, self.slice, self.surface.size?))
    }

    fn look(&mut self, props: &Props, view: &Viewport) {
        if view.camera() != self.camera {
            self.camera = view.camera();
            let on_camera = props.on_camera.clone();
            let camera = self.camera;
            self.report = Some(Timeout::new(REST_MS, move || on_camera.emit(camera)));
        }
        self.hover = None;
    }

    /// Returns whether the gesture was for the figure, and not for the page around it.
    fn respond(&mut self, props: &Props, view: &Viewport, gesture: Gesture) -> bool {
        let picture = &props.picture;
        let bounds = picture.bounds.0;
        let zoomed = match gesture {
            Gesture::Hover(point) => {
                let hover = match point.and_then(|point| view.hit(point)) {
                    Some(Hit::Place(place)) if picture.detail == Detail::Working => Some(place),
                    _ => None,
                };
                return std::mem::replace(&mut self.hover, hover) != hover;
            }
            Gesture::Tap(point) => {
                match view.hit(point) {
                    Some(Hit::Place(place)) => props.on_pick.emit(place),
                    Some(Hit::Slice(slice)) => {
                        self.go_to(props, view.cursor(picture).with(Axis::Z, slice))
                    }
                    None => {}
                }
                return true;
            }
            Gesture::Step { axis, steps, by_group } => {
                let stride = if by_group {
                    picture.launch.size()[if view.layout.is_wrapped { Axis::X } else { axis }]
                } else {
                    1
                };
                let steps = if picture.focus.is_none() && axis != Axis::Z { 0 } else { steps };
                self.go_to(props, view.layout.step(view.cursor(picture), axis, steps, stride));
                return axis != Axis::Z || bounds.z > 1;
            }
            Gesture::Jump { to_end } => {
                self.go_to(props, bounds.map(|count| if to_end { count - 1 } else { 0 }));
                return true;
            }
            Gesture::Confirm => {
                props.on_confirm.emit(());
                return true;
            }
            Gesture::Drag(by) => {
                self.look(props, &view.panned(by));
                return true;
            }
            // The plain wheel is the article's in an embed, and the page's once there is no more to zoom out.
            // Small pictures lie in the way of whoever scrolls the page, so they wait for a zoom or a click.
            Gesture::Wheel { is_modified: false, factor, .. }
                if props.page.state.is_embedded
                    || (picture.is_compact && !view.is_zoomed() && !self.surface.has_focus())
                    || (factor <= 1.0 && !view.is_zoomed()) =>
            {
                return false;
            }
            Gesture::Wheel { factor, at, .. } => view.zoomed(factor, at),
            Gesture::Pinch { factor, at, by } => view.zoomed(factor, at).panned(by),
            Gesture::Zoom(factor) => view.zoomed_towards(factor, picture.focus),
            Gesture::Fit => view.zoomed_towards(0.0, None),
            Gesture::ToSelection => {
                view.close_to(picture.landmark().unwrap_or(view.cursor(picture)))
            }
        };
        self.has_zoomed = zoomed.is_zoomed();
        self.look(props, &zoomed);
        true
    }

    fn go_to(&mut self, props: &Props, place: PerAxis) {
        self.slice = Some(place.z);
        props.on_pick.emit(place);
    }

    fn preview(&self, props: &Props, view: &Viewport) -> Option<Html> {
        let thread = props.picture.launch.thread(GlobalId(self.hover?))?;
        let cell = view.cell_rect(thread.global.0).at_least(4.0);
        let [left, top, width, height] =
            [cell.min[0], cell.min[1], cell.size()[0], cell.size()[1]].map(svg::pixels);
        let corner = ["upper-left", "upper-right", "lower-left", "lower-right"];
        let [is_right, is_lower] =
            [0, 1].map(|axis| usize::from(cell.centre()[axis] > view.size[axis] / 2.0));
        Some(html! {
            <div class={classes!("hover", corner[is_lower * 2 + is_right])} style={format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px")} aria-hidden="true">
                <div class="tip" data-testid="hover">
                    for &kind in IdKind::VARIANTS {
                        <code class={id_class(kind)}>{ props.page.state.api.id(kind).name }</code>
                        <code>{ tuple(&thread.id(kind)) }</code>
                    }
                </div>
            </div>
        })
    }
}

impl Component for Figure {
    type Message = SurfaceEvent;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self {
            camera: context.props().camera(),
            has_zoomed: context.props().was_zoomed(),
            ..Self::default()
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first {
            self.surface.attach(context.link().callback(|message| message));
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let props = context.props();
        let picture = &context.props().picture;
        let is_new_launch = (picture.bounds, picture.launch.size(), props.page.state.revision)
            != (old.picture.bounds, old.picture.launch.size(), old.page.state.revision);
        if is_new_launch {
            self.camera = props.camera();
            self.report = None;
            self.hover = None;
            self.slice = None;
            self.has_zoomed = props.was_zoomed();
            return true;
        }
        if props.camera() != old.camera() {
            self.camera = props.camera();
            self.report = None;
        }
        // Several stand side by side, and most changes to the page leave most of them as they were.
        let looks = |props: &Props| {
            (props.page.locale, props.page.theme, props.page.is_printing, props.camera())
        };
        if picture.is_compact && *picture == old.picture && looks(props) == looks(old) {
            return false;
        }
        if picture.marks != old.picture.marks || picture.areas != old.picture.areas {
            self.slice = None;
        }
        if picture.focus != old.picture.focus
            && let Some(focus) = picture.focus
            && let Some(view) = self.view_of(picture)
        {
            self.look(props, &view.showing(focus));
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: SurfaceEvent) -> bool {
        let (gesture, event) = match message {
            SurfaceEvent::Resized => return self.surface.measure(),
            SurfaceEvent::Pressed(gesture) => (Some(gesture), None),
            SurfaceEvent::Input(event) => (self.surface.gesture(&event), Some(event)),
        };
        let view = self.view_of(&context.props().picture).filter(|view| !view.layout.is_empty());
        let is_taken = gesture
            .zip(view)
            .is_some_and(|(gesture, view)| self.respond(context.props(), &view, gesture));
        if is_taken && let Some(event) = event {
            event.prevent_default();
        }
        is_taken
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props @ Props { page, picture, description, children, .. } = context.props();
        let view = self.view_of(picture);
        let mut scene =
            view.as_ref().map(|view| figure::draw(picture, view, &captions(page.locale)));
        // On paper the drawing scales, so there the raster has to be a part of it.
        let on_screen = scene.as_mut().filter(|_| !page.is_printing);
        let raster = on_screen.and_then(|scene| scene.layers.first_mut()?.raster.take());
        let scene = scene.map(|scene| svg::scene(&scene, page.theme));
        let holds = |test: &dyn Fn(&Viewport) -> bool| view.as_ref().is_some_and(test);
        let press =
            |gesture: Gesture| context.link().callback(move |_| SurfaceEvent::Pressed(gesture));
        let tool = |label: Message, icon: &'static str, is_enabled: bool, gesture: Gesture| {
            icon_button(page.plain(label), icon, is_enabled, press(gesture))
        };
        let through = |steps: i64| Gesture::Step { axis: Axis::Z, steps, by_group: false };
        let [columns, rows] = picture.layout().cells;
        let depth = picture.bounds.z;
        let thread = if picture.detail == Detail::Working { picture.selected() } else { None };
        let announcement = thread
            .map(|thread| text::thread(&thread))
            .or(picture.focus.map(|focus| text::cell(&focus.to_array())));
        html! {
            <section class={classes!(if picture.is_compact { "compact" } else { "card figure" }, view.as_ref().is_some_and(Viewport::is_zoomed).then_some("zoomed"), (depth > 1).then_some("deep"), (columns / 3 >= rows).then_some("low"))}>
                <div class="scenes">
                    <div class="canvas main">
                        if let Some(patch) = raster {
                            <RasterCanvas {patch} theme={page.theme} />
                        }
                        <svg ref={self.surface.node.clone()} class={self.has_zoomed.then_some("held")} viewBox={self.surface.view_box(page)} data-testid="grid" tabindex="0" role="application"
                            aria-label={page.plain(description.clone().then(text::KEYS))}>
                            { scene }
                        </svg>
                        { view.as_ref().and_then(|view| self.preview(props, view)).unwrap_or_default() }
                    </div>
                    if let Some(thread) = thread && depth > 1 {
                        <div class="overviews">
                            for is_of_group in [false, true] {
                                <Overview page={page.clone()} launch={picture.launch} {thread} {is_of_group} />
                            }
                        </div>
                    }
                </div>
                // The view around compact pictures says more about what is picked in them.
                if !picture.is_compact {
                    <p class="unseen" role="status">{ announcement.map(|message| page.plain(message)) }</p>
                }
                <div class="toolbar">
                    { children.clone() }
                    <div class="row end">
                        if depth > 1 {
                            { tool(text::NEARER_SLICE, "z−", holds(&|view| view.slice > 0), through(-1)) }
                            { tool(text::FARTHER_SLICE, "z+", holds(&|view| view.slice + 1 < depth), through(1)) }
                        }
                        { tool(text::ZOOM_OUT, "−", holds(&Viewport::is_zoomed), Gesture::Zoom(1.0 / ZOOM_STEP)) }
                        { tool(text::ZOOM_IN, "+", holds(&Viewport::can_zoom_in), Gesture::Zoom(ZOOM_STEP)) }
                        if picture.landmark().is_some() {
                            { tool(text::TO_SELECTION, "◎", true, Gesture::ToSelection) }
                        }
                        { page.button("fit", text::FIT, press(Gesture::Fit)) }
                    </div>
                </div>
            </section>
        }
    }
}
