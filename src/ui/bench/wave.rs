//! One wave's request, with steps to the other waves and turns.

use web_sys::Element;
use yew::prelude::*;

use crate::figure::WavePicture;
use crate::kernel::cost::WaveRequest;
use crate::model::GlobalId;
use crate::pictures::cost::{ShownRequest, shown_request};
use crate::run::{Drawing, ShowAction};
use crate::text::Message;
use crate::text::run::cost as text;
use crate::ui::browser::Observer;
use crate::ui::figure::svg;
use crate::ui::page::Page;
use crate::ui::widgets::icon_button;

pub fn request(page: &Page, drawing: &Drawing) -> Html {
    let Some(ShownRequest { request, picture, title, count, wave }) =
        shown_request(drawing, page.locale)
    else {
        return Html::default();
    };
    let &WaveRequest { access, turn, turns, neighbours: [before, after], .. } = request;
    let own = drawing.trace.thread.global;
    let step = |label: Message, icon: &'static str, to: Option<(GlobalId, u32)>| {
        let (thread, turn) = to.unwrap_or((own, turn));
        let onclick = page.on_show(move |_| ShowAction::Request { access, thread, turn });
        icon_button(page.plain(label), icon, to.is_some(), onclick)
    };
    let description = page.plain(title.clone().then(count.clone()));
    html! {
        <div class="wave" data-testid="wave" data-wave={request.wave.to_string()} data-turn={(turn + 1).to_string()}>
            <div class="row">
                <div class="row title" role="status">
                    <h2>{ page.say(title) }</h2>
                    <span class="muted" data-testid="wave-count">{ page.say(count) }</span>
                </div>
                <div class="row end">
                    <div class="row stepper">
                        { step(text::EARLIER_WAVE, "◀\u{fe0e}", before.map(|thread| (thread, turn))) }
                        <span role="status">{ page.say(wave) }</span>
                        { step(text::LATER_WAVE, "▶\u{fe0e}", after.map(|thread| (thread, turn))) }
                    </div>
                    if turns > 1 {
                        <div class="row stepper">
                            { step(text::EARLIER_TURN, "◀\u{fe0e}", turn.checked_sub(1).map(|turn| (own, turn))) }
                            <span role="status">{ page.say(text::turn(request)) }</span>
                            { step(text::LATER_TURN, "▶\u{fe0e}", (turn + 1 < turns).then_some((own, turn + 1))) }
                        </div>
                    }
                </div>
            </div>
            <WaveFigure page={page.clone()} {picture} {description} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    page: Page,
    picture: WavePicture,
    description: String,
}

#[component]
fn WaveFigure(Props { page, picture, description }: &Props) -> Html {
    let node = use_node_ref();
    let width = use_state_eq(|| 640);
    let setter = width.setter();
    use_effect_with(node.clone(), move |node| {
        let observer = node.cast::<Element>().map(|element| {
            let measured = element.clone();
            Observer::new(&element, Box::new(move || setter.set(measured.client_width().max(200))))
        });
        move || drop(observer)
    });
    let scene = picture.draw((*width).into());
    html! {
        <div ref={node}>
            <svg role="img" aria-label={description.clone()} viewBox={svg::view_box([0.0; 2], scene.size)} height={svg::pixels(scene.size[1])}>
                { svg::scene(&scene, page.theme) }
            </svg>
        </div>
    }
}
