//! What each view puts on its exported image.

use crate::app::State;
use crate::check::formula::MAX_LENGTH;
use crate::figure::poster::{Line, Poster};
use crate::figure::{Camera, Colour, Picture};
use crate::model::format::tuple;
use crate::model::{IdKind, Launch};
use crate::quiz::Round;
use crate::syntax::token::tidy;
use crate::text::{Locale, Message, Style, StyledText, check, explore, launch, quiz, share};
use crate::ui::explore::ids::working_of;
use crate::ui::page::{Export, Page};

fn coloured(spans: Vec<StyledText>) -> Line {
    let colour =
        |style: Style| if let Style::Id(kind) = style { Colour::of(kind) } else { Colour::Text };
    spans.into_iter().map(|span| (span.text, colour(span.style))).collect()
}

fn plain(text: String) -> Line {
    vec![(text, Colour::Text)]
}

fn lines(locale: Locale, messages: &[Message]) -> Vec<Line> {
    messages.iter().map(|message| coloured(locale.spans(message))).collect()
}

fn code(locale: Locale, launch: &Launch) -> String {
    format!("{}  {}", locale.api.size_code(launch), locale.api.call_code(launch))
}

fn heading(locale: Locale, launch: &Launch) -> Vec<Line> {
    let totals = [
        launch::threads_per_group(launch.size().total()),
        launch::group_count(launch.groups().total()),
        launch::total_threads(launch.extent().total()),
    ];
    vec![
        plain(code(locale, launch)),
        vec![(totals.map(|total| locale.plain(&total)).join(" · "), Colour::Muted)],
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
    let picture = picture.clone();
    let stage = *page.state.stage();
    page.exhibit(move |locale| {
        let thread = stage.selected().filter(|_| !kinds.is_empty());
        let block = |kind: IdKind| {
            let thread = thread?;
            let name = locale.api.id(kind);
            let steps = working_of(&stage.launch, &thread, kind, stage.typed).unwrap_or_default();
            let mut block = vec![vec![(
                format!("{} = {}", name.name, tuple(&thread.id(kind))),
                Colour::of(kind),
            )]];
            block.extend(
                explore::computed(locale.api, kind)
                    .map(|note| vec![(locale.plain(&note), Colour::Muted)]),
            );
            block.extend(
                steps
                    .lines
                    .iter()
                    .map(|line| coloured(line.iter().map(|term| locale.term(term)).collect())),
            );
            Some(block)
        };
        let described = [
            Some(explore::figure(&stage.launch)),
            thread.map(|thread| explore::thread(&thread)),
            note.clone(),
        ];
        let picture =
            Picture { note: note.as_ref().map(|note| locale.plain(note)), ..picture.clone() };
        Export {
            poster: Poster {
                heading: heading(locale, &stage.launch),
                figure: Some((picture, stage.framing.camera(None))),
                blocks: kinds.iter().copied().filter_map(block).collect(),
            },
            description: sentences(
                [code(locale, &stage.launch)]
                    .into_iter()
                    .chain(described.iter().flatten().map(|message| locale.plain(message))),
            ),
        }
    });
}

pub fn of_check(
    locale: Locale,
    state: &State,
    figure: (Picture, Option<Camera>),
    verdict: Vec<Message>,
) -> Export {
    let launch = &state.stage.launch;
    let check = &state.check;
    let mut givens = vec![format!(
        "{} {}",
        locale.plain(&check::DATA),
        check::size(check.workload(launch).data)
    )];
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
    let mut heading = heading(locale, launch);
    heading.extend(givens.iter().cloned().map(plain));
    let words = verdict
        .iter()
        .map(|message| locale.plain(message).trim_start_matches(['✓', '✕', ' ']).to_owned());
    Export {
        description: sentences([code(locale, launch)].into_iter().chain(givens).chain(words)),
        poster: Poster { heading, figure: Some(figure), blocks: vec![lines(locale, &verdict)] },
    }
}

/// Only the givens and the questions: no figure, no totals and no answers.
pub fn of_quiz(page: &Page, round: Option<Round>) {
    page.exhibit(move |locale| {
        let (mut givens, mut prompts): (Vec<Message>, Vec<Message>) = (Vec::new(), Vec::new());
        for (round, question) in
            round.iter().flat_map(|round| round.questions().map(move |question| (round, question)))
        {
            // Each ID given for one question may be the answer to another, so only the first's are shown.
            let own = quiz::givens(&question, round, locale.api);
            if givens.is_empty() || own == givens {
                givens = own;
                prompts.push(share::quiz_question(
                    prompts.len() + 1,
                    quiz::prompt(question.kind, locale.api),
                ));
            }
        }
        Export {
            description: sentences(
                givens.iter().chain(&prompts).map(|message| locale.plain(message)),
            ),
            poster: Poster {
                heading: lines(locale, &givens),
                figure: None,
                blocks: vec![lines(locale, &prompts)],
            },
        }
    });
}
