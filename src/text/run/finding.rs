//! A finding as a title and a few sentences, and the repairs for it.

use super::explanation::{cause, doubt, effect};
use super::{comma_list, lines};
use crate::kernel::finding::{
    AccessKind, Evidence, FindingKind, KernelFinding, RaceScope, Severity, Touch,
};
use crate::kernel::report::RepairStep;
use crate::model::format::joined;
use crate::model::{Api, IdKind, Launch, Thread};
use crate::text::{Message, Param, launch};

pub struct FindingText {
    pub title: Message,
    /// One actual case.
    pub evidence: Message,
    /// What the API does about it, and the likely cause.
    pub explanation: Message,
    /// Why it is only possible.
    pub doubt: Option<Message>,
    /// How often, and on which lines if there are more than the one case has.
    pub extent: Message,
}

pub fn describe(finding: &KernelFinding, api: Api, launch: &Launch) -> FindingText {
    FindingText {
        title: marked_title(finding),
        evidence: evidence(finding, Ids { rank: launch.rank() }),
        explanation: effect(finding, api).then(cause(finding.cause)),
        doubt: finding.doubt.map(doubt),
        extent: extent(finding),
    }
}

/// After the sign of its level.
pub fn marked_title(finding: &KernelFinding) -> Message {
    let sign = match finding.level {
        Severity::Fault => Message::verbatim("✕"),
        Severity::Caution => Message::verbatim("△"),
        Severity::Possible => say!("? Possibly:", "? 의심:"),
    };
    sign.then(title(finding))
}

/// Writes IDs with as many axes as the launch has.
#[derive(Clone, Copy)]
pub struct Ids {
    pub rank: usize,
}

impl Ids {
    pub fn of(self, thread: &Thread, kind: IdKind) -> Param {
        Param::id(kind, &thread.id(kind)[..self.rank.max(1)])
    }
}

fn title(finding: &KernelFinding) -> Message {
    let resource = finding.resource.as_deref().unwrap_or_default();
    match &finding.evidence {
        Evidence::OutOfBounds { touch, .. } if finding.kind == FindingKind::OutOfBoundsRead => {
            say!(
                "Line {0} reads outside `{1}`",
                "{0}번 줄이 `{1}` 범위 밖을 읽어요",
                Param::Line(touch.line),
                resource
            )
        }
        Evidence::OutOfBounds { touch, .. } => say!(
            "Line {0} writes outside `{1}`",
            "{0}번 줄이 `{1}` 범위 밖에 써요",
            Param::Line(touch.line),
            resource
        ),
        Evidence::Misaligned { touch, .. } => say!(
            "Line {0} uses a misaligned address in `{1}`",
            "{0}번 줄이 `{1}`의 정렬되지 않은 주소에 접근해요",
            Param::Line(touch.line),
            resource
        ),
        Evidence::Race { first, second, scope, .. } => race_title(first, second, *scope, resource),
        Evidence::UninitialisedRead { touch, .. } => say!(
            "Line {0} reads a part of `{1}` that no thread has written",
            "{0}번 줄이 `{1}`에서 초기화되지 않은 값을 읽어요",
            Param::Line(touch.line),
            resource
        ),
        Evidence::DivergentBarrier { line, .. } => say!(
            "Only some threads reach the barrier on line {0}",
            "{0}번 줄의 배리어에 일부 스레드만 도달해요",
            Param::Line(*line)
        ),
        Evidence::Unwritten { of, .. } if finding.count == *of => {
            say!("Nothing is written to `{0}`", "`{0}`에 아무것도 쓰지 않아요", resource)
        }
        Evidence::Unwritten { .. } => say!(
            "Part of `{0}` is never written",
            "`{0}`에 값이 기록되지 않는 부분이 있어요",
            resource
        ),
        Evidence::BadArithmetic { line, .. } => say!(
            "Line {0} computes a bad index into `{1}`",
            "{0}번 줄에서 `{1}` 인덱스 계산이 잘못돼요",
            Param::Line(*line),
            resource
        ),
    }
}

fn race_title(first: &Touch, second: &Touch, scope: RaceScope, resource: &str) -> Message {
    let with_lines = |title: Message| {
        title.with(Param::Line(second.line)).with(resource.into()).with(Param::Line(first.line))
    };
    match (first.kind, second.kind) {
        _ if scope == RaceScope::BetweenGroups => say!(
            "Different {groups} race on `{0}`",
            "`{0}`에서 {group} 간 경쟁 상태가 생겨요",
            resource
        ),
        (AccessKind::Read, _) | (_, AccessKind::Read) if first.line == second.line => say!(
            "Threads race to read and write `{0}` on line {1}",
            "{1}번 줄의 `{0}` 읽기와 쓰기가 경쟁 상태예요",
            resource,
            Param::Line(first.line)
        ),
        (_, AccessKind::Read) => with_lines(say!(
            "Line {0} can read `{1}` before line {2} has written it",
            "{2}번 줄이 `{1}`에 쓰기 전에 {0}번 줄이 먼저 읽을 수 있어요"
        )),
        (AccessKind::Read, _) => with_lines(say!(
            "Line {0} can overwrite `{1}` before line {2} has read it",
            "{2}번 줄이 `{1}` 값을 읽기 전에 {0}번 줄이 덮어쓸 수 있어요"
        )),
        _ => say!(
            "Several threads write the same element of `{0}`",
            "여러 스레드가 `{0}`의 같은 원소에 써요",
            resource
        ),
    }
}

/// `thread 5 reads tile[3] on line 9`. In Korean it is a whole sentence but for its full stop.
fn access(touch: &Touch, id: Param, element: &str) -> Message {
    let clause = match touch.kind {
        AccessKind::Read => {
            say!("{0} reads `{1}` on line {2}", "{0}번 스레드가 {2}번 줄에서 `{1}` 값을 읽어요")
        }
        AccessKind::Write => {
            say!("{0} writes `{1}` on line {2}", "{0}번 스레드가 {2}번 줄에서 `{1}`에 써요")
        }
        AccessKind::Atomic => say!(
            "{0} updates `{1}` atomically on line {2}",
            "{0}번 스레드가 {2}번 줄에서 `{1}`에 원자적 연산을 해요"
        ),
    };
    clause.with(id).with(element.into()).with(Param::Line(touch.line))
}

fn evidence(finding: &KernelFinding, ids: Ids) -> Message {
    let global_access = |touch: &Touch, element: &str| {
        access(touch, ids.of(&touch.thread, IdKind::Global), element)
    };
    match &finding.evidence {
        Evidence::OutOfBounds { touch, element, size, .. } if size.is_empty() => say!(
            "Thread {0}, which is out of bounds at any size.",
            "{0}. 크기가 얼마든 범위 밖이에요.",
            global_access(touch, element)
        ),
        Evidence::OutOfBounds { touch, element, size, .. } => say!(
            "Thread {0}, but the size is {1}.",
            "{0}. 하지만 크기는 {1}밖에 안 돼요.",
            global_access(touch, element),
            joined(size, " × ")
        ),
        Evidence::Misaligned { touch, element, byte, alignment, .. } => say!(
            "Thread {0}. That is byte {1}, and the pointer's type needs a multiple of {2}.",
            "{0}. {1}바이트 위치인데, 포인터의 타입은 {2}의 배수인 주소를 요구해요.",
            global_access(touch, element),
            *byte,
            *alignment
        ),
        Evidence::Race { first, second, element, scope, .. } => {
            race(first, second, element, *scope, ids)
        }
        Evidence::UninitialisedRead { touch, element, .. } => say!(
            "In {group} {0}, thread {1}, and no thread has written it.",
            "{0}번 {group}의 {1}. 그 원소에는 아직 아무 스레드도 쓰지 않았어요.",
            ids.of(&touch.thread, IdKind::Group),
            access(touch, ids.of(&touch.thread, IdKind::Local), element)
        ),
        Evidence::DivergentBarrier { present, absent, arrived, of, .. } => say!(
            "In {group} {0}, {1} of {2} threads {1|arrives|arrive}: thread {3} waits there, and thread {4} never arrives.",
            "{0}번 {group}에서 스레드 {2}개 중 {1}개만 도달해요. {3}번 스레드는 기다리는데 {4}번 스레드는 오지 않아요.",
            ids.of(present, IdKind::Group),
            u64::from(*arrived),
            u64::from(*of),
            ids.of(present, IdKind::Local),
            ids.of(absent, IdKind::Local)
        ),
        Evidence::Unwritten { element, .. } if finding.count == 1 => {
            say!("No thread writes `{0}`.", "어느 스레드도 `{0}`에 쓰지 않아요.", element.as_str())
        }
        Evidence::Unwritten { element, of, .. } => say!(
            "No thread writes {0} of its {1} elements, starting with `{2}`.",
            "원소 {1}개 중 {0}개에는 값이 기록되지 않아요. 첫 위치: `{2}`",
            finding.count,
            *of,
            element.as_str()
        ),
        Evidence::BadArithmetic { line, operation, touch } => say!(
            "Thread {0} computes `{1}` on line {2}, and the result reaches the address on line {3}.",
            "{0}번 스레드가 {2}번 줄에서 계산한 `{1}` 결과가 {3}번 줄의 주소 계산에 사용돼요.",
            ids.of(&touch.thread, IdKind::Global),
            operation.as_str(),
            Param::Line(*line),
            Param::Line(touch.line)
        ),
    }
}

fn race(first: &Touch, second: &Touch, element: &str, scope: RaceScope, ids: Ids) -> Message {
    let [first_access, second_access] =
        [first, second].map(|touch| access(touch, ids.of(&touch.thread, IdKind::Local), element));
    let sentence = match scope {
        RaceScope::Wave => say!(
            "In {group} {0}, thread {1}, and thread {2}. Being in one {wave} does not order them.",
            "{0}번 {group}의 {1}. 그리고 {2}. 같은 {wave}에 있어도 순서는 보장되지 않아요."
        ),
        RaceScope::Group => say!(
            "In {group} {0}, thread {1}, and thread {2}. Neither waits for the other.",
            "{0}번 {group}의 {1}. 그리고 {2}. 어느 쪽도 상대를 기다리지 않아요."
        ),
        RaceScope::BetweenGroups => say!(
            "In {group} {0}, thread {1}, and in {group} {3}, thread {2}. Either may come first.",
            "{0}번 {group}의 {1}. 그리고 {3}번 {group}의 {2}. 어느 쪽이 먼저일지 알 수 없어요."
        ),
    };
    sentence
        .with(ids.of(&first.thread, IdKind::Group))
        .with(first_access.into())
        .with(second_access.into())
        .with(ids.of(&second.thread, IdKind::Group))
}

fn extent(finding: &KernelFinding) -> Message {
    let count = match finding.kind {
        FindingKind::OutOfBoundsRead => say!("{0} {0|read|reads}", "읽기 {0}회"),
        FindingKind::OutOfBoundsWrite => say!("{0} {0|write|writes}", "쓰기 {0}회"),
        FindingKind::MisalignedAccess => say!("{0} {0|access|accesses}", "접근 {0}회"),
        FindingKind::DivergentBarrier => say!("{0} {0|group|groups}", "{group} {0}개"),
        FindingKind::BadArithmetic => say!("{0} {0|operation|operations}", "연산 {0}회"),
        FindingKind::Race | FindingKind::UninitialisedRead | FindingKind::Unwritten => {
            say!("{0} {0|element|elements}", "원소 {0}개")
        }
    };
    let count = count.with(finding.count.into());
    let already_named = match &finding.evidence {
        Evidence::OutOfBounds { touch, .. }
        | Evidence::Misaligned { touch, .. }
        | Evidence::UninitialisedRead { touch, .. } => {
            vec![touch.line]
        }
        Evidence::Race { first, second, .. } => vec![first.line, second.line],
        Evidence::DivergentBarrier { line, .. } => vec![*line],
        Evidence::BadArithmetic { line, touch, .. } => vec![*line, touch.line],
        Evidence::Unwritten { .. } => Vec::new(),
    };
    if finding.lines.iter().all(|line| already_named.contains(line)) {
        return count;
    }
    say!("{0} · {1}", "{0} · {1}", count, lines(&finding.lines))
}

pub fn repair(steps: &[RepairStep], api: Api, from: &Launch) -> Message {
    comma_list(steps.iter().map(|step| match step {
        RepairStep::Insert { code, before_line } => say!(
            "Add `{0}` before line {1}",
            "{1}번 줄 앞에 `{0}` 추가",
            code.trim(),
            Param::Line(*before_line)
        ),
        RepairStep::Guard { condition, line } => say!(
            "Put line {1} inside `if ({0})`",
            "{1}번 줄을 `if ({0})` 안에 넣기",
            condition.as_str(),
            Param::Line(*line)
        ),
        RepairStep::Replace { old, new, line } => say!(
            "Change `{0}` to `{1}` on line {2}",
            "{2}번 줄 수정: `{0}` → `{1}`",
            old.as_str(),
            new.as_str(),
            Param::Line(*line)
        ),
        RepairStep::Launch(to) => launch::use_launch(api, from, to),
    }))
}
