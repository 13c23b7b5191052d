//! What each view puts on its exported image.

use crate::app::State;
use crate::check::formula::MAX_LENGTH;
use crate::figure::poster::{Line, Poster};
use crate::figure::{Camera, Ink, Picture};
use crate::model::ids::tuple;
use crate::model::{IdKind, Launch};
use crate::quiz::Round;
use crate::syntax::token::tidy;
use crate::text::{Message, Span, Style, Voice, check, explore, launch, quiz, share};
use crate::ui::explore::ids::working_of;
use crate::ui::page::{Exhibit, Page};

fn coloured(spans: Vec<Span>) -> Line {
    let ink = |style: Style| if let Style::Id(kind) = style { Ink::of(kind) } else { Ink::Text };
    spans.into_iter().map(|span| (span.text, ink(span.style))).collect()
}

fn plain(text: String) -> Line {
    vec![(text, Ink::Text)]
}

fn lines(voice: Voice, messages: &[Message]) -> Vec<Line> {
    messages.iter().map(|message| coloured(voice.spans(message))).collect()
}

fn code(voice: Voice, launch: &Launch) -> String {
    format!("{}  {}", voice.api.size_code(launch), voice.api.call_code(launch))
}

fn heading(voice: Voice, launch: &Launch) -> Vec<Line> {
    let totals = [
        launch::threads_per_group(launch.size().total()),
        launch::group_count(launch.groups().total()),
        launch::total_threads(launch.extent().total()),
    ];
    vec![
        plain(code(voice, launch)),
        vec![(totals.map(|total| voice.plain(&total)).join(" · "), Ink::Muted)],
    ]
}

fn sentences(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .map(|part| part.trim_end_matches('.').replace("  ", " "))
        .collect::<Vec<_>>()
        .join(". ")
        .replace("?.", "?")
}

pub fn of_thread(page: &Page, picture: &Picture, kinds: &'static [IdKind], note: Option<Message>) {
    let (picture, stage) = (picture.clone(), *page.state.stage());
    page.exhibit(move |voice| {
        let thread = stage.selected().filter(|_| !kinds.is_empty());
        let block = |kind: IdKind| {
            let (thread, name) = (thread?, voice.api.id(kind));
            let steps = working_of(&stage.launch, &thread, kind, stage.typed).unwrap_or_default();
            let mut block =
                vec![vec![(format!("{} = {}", name.name, tuple(thread.id(kind))), Ink::of(kind))]];
            block.extend(
                explore::computed(voice.api, kind)
                    .map(|note| vec![(voice.plain(&note), Ink::Muted)]),
            );
            block.extend(
                steps
                    .lines
                    .iter()
                    .map(|line| coloured(line.iter().map(|term| voice.term(term)).collect())),
            );
            Some(block)
        };
        let described = [
            Some(explore::figure(&stage.launch)),
            thread.map(|thread| explore::thread(&thread)),
            note.clone(),
        ];
        let picture =
            Picture { note: note.as_ref().map(|note| voice.plain(note)), ..picture.clone() };
        Exhibit {
            poster: Poster {
                heading: heading(voice, &stage.launch),
                figure: Some((picture, stage.framing.camera(None))),
                blocks: kinds.iter().copied().filter_map(block).collect(),
            },
            description: sentences(
                [code(voice, &stage.launch)]
                    .into_iter()
                    .chain(described.iter().flatten().map(|message| voice.plain(message))),
            ),
        }
    });
}

pub fn of_check(
    voice: Voice,
    state: &State,
    figure: (Picture, Option<Camera>),
    verdict: Vec<Message>,
) -> Exhibit {
    let (launch, check) = (&state.stage.launch, &state.check);
    let mut givens =
        vec![format!("{} {}", voice.plain(&check::DATA), check::size(check.workload(launch).data))];
    if check.has_formula() {
        let guard = if check.guard.trim().is_empty() {
            String::new()
        } else {
            format!("if ({}) ", check.guard)
        };
        // A link can carry control characters, which XML forbids.
        let formula = tidy(&format!("{guard}data[{}] = …", check.index));
        givens.push(
            formula
                .chars()
                .filter(|c| !matches!(c, '\n' | '\u{fffe}' | '\u{ffff}'))
                .take(2 * MAX_LENGTH)
                .collect(),
        );
    }
    let mut heading = heading(voice, launch);
    heading.extend(givens.iter().cloned().map(plain));
    let words = verdict
        .iter()
        .map(|message| voice.plain(message).trim_start_matches(['✓', '✕', ' ']).to_owned());
    Exhibit {
        description: sentences([code(voice, launch)].into_iter().chain(givens).chain(words)),
        poster: Poster { heading, figure: Some(figure), blocks: vec![lines(voice, &verdict)] },
    }
}

/// Only the givens and the questions: no figure, no totals and no answers.
pub fn of_quiz(page: &Page, round: Option<Round>) {
    page.exhibit(move |voice| {
        let (mut givens, mut prompts): (Vec<Message>, Vec<Message>) = (Vec::new(), Vec::new());
        for (round, question) in
            round.iter().flat_map(|round| round.questions().map(move |question| (round, question)))
        {
            // Each ID given for one question may be the answer to another, so only the first's are shown.
            let own = quiz::givens(&question, round, voice.api);
            if givens.is_empty() || own == givens {
                givens = own;
                prompts.push(share::quiz_question(
                    prompts.len() + 1,
                    quiz::prompt(question.kind, voice.api),
                ));
            }
        }
        Exhibit {
            description: sentences(
                givens.iter().chain(&prompts).map(|message| voice.plain(message)),
            ),
            poster: Poster {
                heading: lines(voice, &givens),
                figure: None,
                blocks: vec![lines(voice, &prompts)],
            },
        }
    });
}
