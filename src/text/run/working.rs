//! The followed thread's notes: short beside the code, and as sentences for a list or a screen reader.

use super::cost;
use super::finding::Ids;
use crate::kernel::finding::AccessKind;
use crate::kernel::trace::{LineNote, NotePart, Series, Trace};
use crate::model::{IdKind, Launch};
use crate::text::{Message, Param};

pub const FOLLOWED: Message = say!("Notes follow thread", "추적할 스레드");
pub const ALL_NOTES: Message = say!("This thread, line by line", "이 스레드의 줄별 실행 내용");

const MOST_SPOKEN: usize = 6;

/// How much of a note is written out, from the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wordiness {
    /// With every name, to be read without its line.
    Alone,
    /// Without the names that only one thing on the line could have.
    Beside,
    /// Accesses without their resources, lists by their ends, and no values beside accesses.
    Short,
    /// Reads only by their number.
    Shorter,
    /// Writes too.
    Shortest,
}

impl Wordiness {
    fn counts(self, kind: AccessKind) -> bool {
        self >= if kind == AccessKind::Read { Self::Shorter } else { Self::Shortest }
    }
}

fn is_abridged(series: &Series<String>, wordiness: Wordiness) -> bool {
    !series.is_whole() || (wordiness >= Wordiness::Short && series.count > 2)
}

/// `25, 89`, or `0 … 8`.
fn list(series: &Series<String>, strip: &str, wordiness: Wordiness) -> String {
    let items: Vec<&str> = series.kept.iter().map(|item| item.trim_prefix(strip)).collect();
    match items[..] {
        [first, .., last] if is_abridged(series, wordiness) => format!("{first} … {last}"),
        _ => items.join(", "),
    }
}

fn access(
    kind: AccessKind,
    elements: &Series<String>,
    strip: &str,
    wordiness: Wordiness,
) -> Message {
    let clause = match kind {
        AccessKind::Read => say!("reads `{0}`", "`{0}` 읽기"),
        AccessKind::Write => say!("writes `{0}`", "`{0}` 쓰기"),
        AccessKind::Atomic => say!("atomic on `{0}`", "`{0}` 원자적 연산"),
    };
    let clause = clause.with(list(elements, strip, wordiness).into());
    if is_abridged(elements, wordiness) {
        say!("{0} ({1})", "{0} {1}회", clause, elements.count)
    } else {
        clause
    }
}

fn access_count(kind: AccessKind, count: u64) -> Message {
    match kind {
        AccessKind::Read => say!("{0} {0|read|reads}", "읽기 {0}회", count),
        AccessKind::Write => say!("{0} {0|write|writes}", "쓰기 {0}회", count),
        AccessKind::Atomic => say!("{0} {0|atomic|atomics}", "원자적 연산 {0}회", count),
    }
}

fn part(part: &NotePart, wordiness: Wordiness, has_names: bool) -> Message {
    match part {
        NotePart::Value { name, id, values } => {
            let text = list(values, "", wordiness);
            let value = Message::verbatim(
                id.map_or(Param::Text(text.clone()), |kind| Param::Id(kind, text)),
            );
            if has_names { say!("`{0}` = {1}", "`{0}` = {1}", name.as_str(), value) } else { value }
        }
        NotePart::Condition { held: 0, .. } => say!("false", "거짓"),
        NotePart::Condition { held, of } if held == of => say!("true", "참"),
        NotePart::Condition { held, of } => {
            say!("true {0} of {1} times", "{1}회 중 {0}회 참", *held, *of)
        }
        NotePart::Turns(turns) => say!("{0} {0|turn|turns}", "{0}회 반복", *turns),
        NotePart::Access { kind, resource, elements, is_outside } => {
            let is_array = elements.kept.iter().all(|element| element != resource);
            let strip = if has_names || !is_array { "" } else { resource };
            let clause = if wordiness.counts(*kind) {
                access_count(*kind, elements.count)
            } else {
                access(*kind, elements, strip, wordiness)
            };
            if *is_outside { say!("{0}, out of bounds", "{0}(범위 밖)", clause) } else { clause }
        }
    }
}

fn joined(messages: impl Iterator<Item = Message>) -> Option<Message> {
    messages.reduce(|all, next| say!("{0} · {1}", "{0} · {1}", all, next))
}

fn parts<'a>(parts: impl Iterator<Item = &'a NotePart>) -> Option<Message> {
    joined(parts.map(|each| part(each, Wordiness::Alone, true)))
}

/// Accesses that are only counted are added up, so that two resources give "2 reads".
fn summed<'a>(parts: impl Iterator<Item = &'a NotePart>, wordiness: Wordiness) -> Vec<NotePart> {
    let mut summed: Vec<NotePart> = Vec::new();
    for part in parts {
        if let NotePart::Access { kind, elements, is_outside, .. } = part
            && wordiness.counts(*kind)
            && let Some(NotePart::Access {
                kind: last, elements: sum, is_outside: was_outside, ..
            }) = summed.last_mut()
            && (*last, *was_outside) == (*kind, *is_outside)
        {
            sum.count += elements.count;
        } else {
            summed.push(part.clone());
        }
    }
    summed
}

/// A note's forms, from the longest. The editor takes the first that fits. Cost outranks the thread.
pub fn on_code_line(trace: &Trace, line: u32) -> Vec<Message> {
    if let Some(cost) = trace.costs.as_ref().and_then(|costs| cost::beside_line(costs, line)) {
        return vec![cost];
    }
    let notes = &trace.working.notes;
    let position = notes.binary_search_by_key(&line, |note| note.line);
    position.map_or_default(|position| beside_line(&notes[position]).collect())
}

pub fn beside_line(note: &LineNote) -> impl Iterator<Item = Message> {
    let mut resources = note.parts.iter().filter_map(|part| match part {
        NotePart::Access { resource, .. } => Some(resource),
        _ => None,
    });
    let first = resources.next();
    let values =
        note.parts.iter().filter(|part| matches!(part, NotePart::Value { id: None, .. })).count();
    let is_ambiguous = values > 1 || resources.any(|other| Some(other) != first);
    let forms = [Wordiness::Beside, Wordiness::Short, Wordiness::Shorter, Wordiness::Shortest];
    forms.into_iter().filter_map(move |wordiness| {
        let is_full = wordiness == Wordiness::Beside;
        let is_kept = |each: &&NotePart| {
            is_full || first.is_none() || matches!(each, NotePart::Access { .. })
        };
        let kept = summed(note.parts.iter().filter(is_kept), wordiness);
        joined(kept.iter().map(|each| part(each, wordiness, is_full && is_ambiguous)))
    })
}

fn on_line(line: u32, parts: Message) -> Message {
    say!("Line {0}: {1}.", "{0}번 줄: {1}.", Param::Line(line), parts)
}

pub fn sentence(note: &LineNote) -> Option<Message> {
    Some(on_line(note.line, parts(note.parts.iter())?))
}

pub fn who(trace: &Trace, launch: &Launch) -> Message {
    let id = |kind: IdKind| Ids { rank: launch.rank() }.of(&trace.thread, kind);
    say!(
        "Thread {0} is thread {1} of {group} {2}.",
        "{0}번 스레드는 {2}번 {group}의 {1}번 스레드예요.",
        id(IdKind::Global),
        id(IdKind::Local),
        id(IdKind::Group)
    )
}

/// A sentence for each of the first lines on which the thread touches memory.
pub fn accesses(trace: &Trace) -> Vec<Message> {
    let on_own_line = |note: &LineNote| {
        let accesses = note.parts.iter().filter(|part| matches!(part, NotePart::Access { .. }));
        Some(on_line(note.line, parts(accesses)?))
    };
    let sentences: Vec<Message> =
        trace.working.notes.iter().filter_map(on_own_line).take(MOST_SPOKEN).collect();
    if sentences.is_empty() {
        vec![say!("It touches no memory here.", "여기서는 메모리에 접근하지 않아요.")]
    } else {
        sentences
    }
}
