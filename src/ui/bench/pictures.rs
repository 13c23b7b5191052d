//! The threads and each resource, side by side, under the controls that they share.

use strum::VariantArray;
use yew::prelude::*;

use super::{element, resource, wave};
use crate::app::Framing;
use crate::app::run::RunAction;
use crate::figure::Picture;
use crate::kernel::finding::FindingKind;
use crate::kernel::request::Input;
use crate::kernel::trace::Colouring;
use crate::model::{GlobalId, PerAxis};
use crate::pictures::run as pictures;
use crate::run::{
    Drawing, ResourceField, RunInputs, RunResults, ShowAction, Shown, THREADS_PICTURE,
    resource_fields,
};
use crate::text::Message;
use crate::text::run::{self as run_text, pictures as text};
use crate::ui::figure::Figure;
use crate::ui::page::Page;
use crate::ui::widgets::{checkbox, icon_button, toggle};

/// An exercise has only the steppers, and the tabs of a phone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Controls {
    All,
    Few,
}

/// The threads, or one resource.
#[derive(Clone, PartialEq, Properties)]
struct TileProps {
    page: Page,
    results: RunResults,
    name: String,
    title: Message,
    subject: Option<Message>,
    field: Option<ResourceField>,
    picture: Option<Picture>,
    /// Whether it is the one on show, where only one is.
    is_current: bool,
    is_enlarged: bool,
    controls: Controls,
}

pub fn card(page: &Page, inputs: &RunInputs, results: &RunResults, controls: Controls) -> Html {
    let shown = &inputs.shown;
    let drawing = results.drawing.as_ref();
    let mut tiles = tiles(page, inputs, results, controls);
    let stated = tiles.iter().position(|tile| Some(&tile.name) == shown.picture.as_ref());
    let current = stated.unwrap_or_else(|| most_telling(&tiles, shown, results));
    tiles[current].is_current = true;
    tiles[current].is_enlarged = stated.is_some();

    let tab = |tile: &TileProps| {
        let name = tile.name.clone();
        toggle(
            page.say(tile.title.clone()),
            tile.is_current,
            page.on_show(move |_| ShowAction::Picture(Some(name.clone()))),
        )
    };
    let on_show = tiles.iter().filter(|tile| stated.is_none() || tile.is_current);
    let legend = drawing.map_or_default(|drawing| {
        pictures::legend(drawing, on_show.filter_map(|tile| tile.picture.as_ref()))
    });
    let tile = |(position, tile): (usize, &TileProps)| {
        let namesakes = tiles[..position].iter().filter(|other| other.name == tile.name).count();
        html! { <Tile key={format!("{} {namesakes}", tile.name)} ..tile.clone() /> }
    };
    let class = classes!(
        "card",
        "pictures",
        stated.map(|_| "single"),
        (!results.shows_notes()).then_some("old")
    );
    html! {
        <section {class} tabindex="-1" aria-label={page.plain(text::PICTURES)} hidden={tiles.len() == 1 && drawing.is_none()}
            data-testid="pictures" aria-busy={results.is_drawing(shown).to_string()}>
            { toolbar(page, shown, drawing, controls) }
            { drawing.map_or_default(|drawing| wave::request(page, drawing)) }
            <div class="tabs" role="group" aria-label={page.plain(text::PICTURES)}>{ for tiles.iter().map(tab) }</div>
            <div class="tiles">{ for tiles.iter().enumerate().map(tile) }</div>
            <div class="remarks">
                <ul class="legend" data-testid="legend">
                    for key in legend {
                        <li><span aria-hidden="true" style={format!("color:var({})", <&str>::from(key.colour))}>{ key.sign }</span>{ page.say(key.meaning) }</li>
                    }
                </ul>
                { drawing.map_or_default(|drawing| remarks(page, shown, drawing, controls)) }
                { element::story(page, drawing) }
            </div>
        </section>
    }
}

fn tiles(
    page: &Page,
    inputs: &RunInputs,
    results: &RunResults,
    controls: Controls,
) -> Vec<TileProps> {
    let drawing = results.drawing.as_ref();
    let threads = TileProps {
        page: page.clone(),
        results: results.clone(),
        name: THREADS_PICTURE.to_owned(),
        title: text::THREADS,
        subject: drawing.map(|drawing| text::groups(&pictures::setup(drawing).launch)),
        field: None,
        picture: drawing.map(|drawing| pictures::threads(drawing, page.locale)),
        is_current: false,
        is_enlarged: false,
        controls,
    };
    let mut tiles = vec![threads];
    for field in resource_fields(inputs, results) {
        let name = field.info.name.clone();
        // The fields are of the newest run, and the pictures may still be of the one before.
        let namesakes = tiles.iter().filter(|tile| tile.name == name).count();
        let drawn = drawing.and_then(|drawing| {
            let own = pictures::setup(drawing)
                .resources
                .iter()
                .filter(|known| known.name == name)
                .nth(namesakes)?;
            let picture = pictures::resource(drawing, own.id, page.locale)?;
            Some((pictures::subject(drawing, own, &picture), picture))
        });
        let (subject, picture) = drawn.unzip();
        tiles.push(TileProps {
            page: page.clone(),
            results: results.clone(),
            title: Message::verbatim(name.as_str()),
            name,
            subject: subject.or_else(|| Some(text::subject(&field.info, None, false))),
            field: Some(field),
            picture,
            is_current: false,
            is_enlarged: false,
            controls,
        });
    }
    tiles
}

/// With room for one: that of the picked element, or one that wants a size, has the request on show, has a finding,
/// has a row for each phase, or is written.
fn most_telling(tiles: &[TileProps], shown: &Shown, results: &RunResults) -> usize {
    let named = |name: &String| tiles.iter().position(|tile| tile.name == *name);
    let with = |holds: &dyn Fn(&ResourceField) -> bool| {
        tiles.iter().rposition(|tile| tile.field.as_ref().is_some_and(holds))
    };
    let findings = results.last_good.as_deref().map_or_default(|report| report.findings());
    let ladders = results.drawing.as_ref().map_or_default(|drawing| &drawing.trace.ladders[..]);
    (shown.element.as_ref().and_then(|(name, _)| named(name)))
        .or_else(|| with(&|field| results.refuses(&Input::Size(field.info.name.clone()))))
        .or_else(|| named(&results.drawing.as_ref()?.trace.requested()?.name))
        .or_else(|| named(findings.first()?.resource.as_ref()?))
        .or_else(|| with(&|field| ladders.iter().any(|ladder| ladder.resource == field.info.id)))
        .or_else(|| with(&|field| field.info.is_written))
        .unwrap_or(0)
}

fn toolbar(page: &Page, shown: &Shown, drawing: Option<&Drawing>, controls: Controls) -> Html {
    let colouring = |&colouring: &Colouring| {
        let onclick = page.on_show(move |_| ShowAction::Colouring(colouring));
        toggle(page.say(text::colouring(colouring)), shown.look().colouring == colouring, onclick)
    };
    let stepped = drawing.map(|drawing| &drawing.trace).filter(|trace| trace.phases > 1);
    // The whole run lies between the last phase and the first.
    let step = |is_forward: bool| {
        let stops = stepped.map_or(1, |trace| trace.phases + 1);
        let stop = shown.phase.map_or(0, |phase| phase.saturating_add(1).min(stops - 1));
        let next = if is_forward { stop + 1 } else { stop + stops - 1 } % stops;
        page.on_show(move |_| ShowAction::Phase(next.checked_sub(1)))
    };
    html! {
        <div class="toolbar" hidden={controls == Controls::Few && stepped.is_none()}>
            if controls == Controls::All {
                <div class="row colours" role="group" aria-label={page.plain(text::COLOUR_BY)}>
                    <span class="muted" aria-hidden="true">{ page.say(text::COLOUR_BY) }</span>
                    { for Colouring::VARIANTS.iter().map(colouring) }
                </div>
            }
            if let Some(trace) = stepped {
                <div class="row end stepper">
                    { icon_button(page.plain(text::EARLIER_PHASE), "◀\u{fe0e}", true, step(false)) }
                    <span data-testid="phase" role="status">{ page.say(text::phase_number(trace)) }</span>
                    { icon_button(page.plain(text::LATER_PHASE), "▶\u{fe0e}", true, step(true)) }
                </div>
            }
        </div>
    }
}

fn remarks(page: &Page, shown: &Shown, drawing: &Drawing, controls: Controls) -> Html {
    let has_race =
        drawing.report.findings().iter().any(|finding| finding.kind == FindingKind::Race);
    let can_damage = drawing.painting.has_stale_reads || (has_race && shown.hides_damage);
    html! {
        <>
            <>{ for pictures::remarks(drawing).into_iter().map(|remark| page.paragraph("muted", remark)) }</>
            if can_damage && controls == Controls::Few {
                { page.paragraph("muted", text::DAMAGE_NOTE) }
            } else if can_damage {
                { checkbox(page.say(text::DAMAGE), !shown.hides_damage, page.on_show(ShowAction::Damage)) }
            }
        </>
    }
}

#[component]
fn Tile(props: &TileProps) -> Html {
    let TileProps { page, results, name, title, subject, field, is_current, is_enlarged, .. } =
        props;
    let shows_contents = use_state(|| false);
    let is_ladder = props.picture.as_ref().is_some_and(|picture| picture.layout().is_ladder);
    let is_refused = results.refuses(&Input::Value(name.clone()));
    let contents_label = page.plain(run_text::of_resource(run_text::CONTENTS, name));
    let toggle_contents = {
        let shows_contents = shows_contents.clone();
        move |_| shows_contents.set(!*shows_contents)
    };
    let (label, icon, next) = if *is_enlarged {
        (text::SHOW_ALL, "⊞", None)
    } else {
        (text::show_only(title.clone()), "⤢", Some(name.clone()))
    };
    html! {
        <div class={classes!("tile", is_current.then_some("current"), is_ladder.then_some("ladder"))} data-testid={if field.is_some() { "resource" } else { "threads" }} data-name={field.as_ref().map(|_| name.clone())}>
            <div class="row title">
                <h2>{ page.say(title.clone()) }</h2>
                <span class="muted subject">{ subject.clone().map(|subject| page.say(subject)) }</span>
                if let Some(field) = field && props.controls == Controls::All {
                    { resource::size(page, field, results) }
                }
                if field.as_ref().is_some_and(ResourceField::has_contents) && !page.state.is_locked {
                    <button type="button" class="icon" aria-label={contents_label.clone()} title={contents_label} aria-expanded={shows_contents.to_string()} onclick={toggle_contents}>{ "⋯" }</button>
                }
                if props.controls == Controls::All || *is_enlarged {
                    <span class="enlarge">{ icon_button(page.plain(label), icon, true, page.on_show(move |_| ShowAction::Picture(next.clone()))) }</span>
                }
            </div>
            { field.as_ref().map_or_default(|field| resource::details(page, field, results, *shows_contents || is_refused)) }
            { figure(props) }
        </div>
    }
}

fn figure(TileProps { page, results, name, title, field, picture, .. }: &TileProps) -> Html {
    let Some(picture) = picture.clone() else {
        let is_waiting =
            results.is_drawing(&page.state.run.draft.stated.shown) && results.drawing.is_none();
        return html! { <div class="undrawn muted">{ (!is_waiting).then(|| page.say(text::NOT_DRAWN)) }</div> };
    };
    let own_name = name.clone();
    let on_pick = if field.is_some() {
        let layout = picture.layout();
        page.on_show(move |place: PerAxis| {
            ShowAction::Element(Some((own_name.clone(), pictures::element_at(&layout, place))))
        })
    } else {
        page.on_show(|place| ShowAction::Thread(GlobalId(place)))
    };
    let own_name = name.clone();
    let on_camera = page.on_run(move |camera| RunAction::Frame(own_name.clone(), camera));
    let framing = Framing::of(page.state.run.cameras.get(name).copied());
    html! { <Figure page={page.clone()} {picture} description={text::picture_of(title.clone())} {framing} {on_camera} {on_pick} /> }
}
