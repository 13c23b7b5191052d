//! Check's verdict, one topic at a time, and its fixes.

use super::{Message, formula, launch};
use crate::check::{
    Cause, CheckInputs, CoverageCheck, Fit, Fix, FormulaCheck, NoFix, Overflow, Status, Topic,
    Verdict,
};
use crate::model::Axis;
use crate::model::launch::Unit;
use crate::model::limits::{LaunchFix, Problem};
use crate::model::sizing::SizingMistake;

/// What the verdict says on one topic.
pub struct Statement {
    pub topic: Topic,
    pub status: Status,
    pub title: Message,
    pub detail: Option<Message>,
}

impl Statement {
    /// The title, after the sign of its status.
    pub fn marked_title(&self) -> Message {
        let sign = match self.status {
            Status::Right => "✓",
            Status::Wrong => "✕",
            Status::Unchecked | Status::Running => "○",
        };
        Message::verbatim(sign).then(self.title.clone())
    }
}

/// One for each topic, the deciding one first.
pub fn statements(verdict: &Verdict) -> Vec<Statement> {
    let first = verdict.deciding_topic();
    let others = [Topic::Legality, Topic::Coverage, Topic::Formula]
        .into_iter()
        .filter(|&topic| topic != first);
    let statement = |topic: Topic| {
        let (title, detail) = match topic {
            Topic::Legality => legality(verdict),
            Topic::Coverage => coverage(verdict),
            Topic::Formula => index_formula(verdict),
        };
        Statement { topic, status: verdict.status_of(topic), title, detail }
    };
    [first].into_iter().chain(others).map(statement).collect()
}

fn legality(verdict: &Verdict) -> (Message, Option<Message>) {
    let gravest =
        verdict.limits.iter().find(|problem| problem.is_illegal()).or(verdict.limits.first());
    match (gravest, verdict.inputs.api.spec().limits.first()) {
        (None, Some(limits)) if limits.is_stated() => {
            (say!("Within the limits of {0}", "{0} 한도 안이에요", limits.source), None)
        }
        (None, Some(_)) => (say!("Within the usual limits", "일반적인 한도 안이에요"), None),
        (None, None) => (
            say!(
                "Limits not checked: each device sets its own",
                "한도는 장치마다 달라서 검사하지 않았어요"
            ),
            None,
        ),
        (Some(Problem::EmptyLaunch), _) => (
            say!(
                "Zero {groups} is an error on this API: nothing runs",
                "이 API에서 {group} 0개는 오류라서 아무것도 실행되지 않아요"
            ),
            None,
        ),
        (Some(Problem::PartialGroups), _) => (
            say!(
                "The global size is not a multiple of the local size",
                "전역 크기가 로컬 크기의 배수가 아니에요"
            ),
            Some(say!(
                "Round it up to a multiple, and guard the threads that this adds.",
                "배수가 되도록 올림하고, 그만큼 늘어난 스레드는 범위 검사로 막으세요."
            )),
        ),
        (Some(problem @ Problem::Violation(violation)), _) => (
            if problem.is_illegal() {
                say!("The launch breaks a limit, and is illegal", "한도를 넘어서 실행할 수 없어요")
            } else {
                say!(
                    "The launch breaks a limit, and does not run on every device",
                    "한도를 넘어서 일부 장치에서는 실행되지 않아요"
                )
            },
            Some(say!(
                "{0} is over the limit of {1}.",
                "한도({1})를 넘은 값: {0}.",
                launch::quantity(violation),
                violation.limit
            )),
        ),
    }
}

fn coverage(verdict: &Verdict) -> (Message, Option<Message>) {
    let coverage = &verdict.coverage;
    if coverage.overflows() && coverage.fit.is_right() {
        return (
            say!(
                "It covers the data, but not with 32-bit indices",
                "스레드는 충분하지만 32비트 인덱스로는 모자라요"
            ),
            None,
        );
    }
    if verdict.formula_outranks_coverage() {
        return (
            say!(
                "Threads and elements do not line up one to one, so the formula decides",
                "스레드와 원소가 일대일로 대응하지 않아서 인덱스 식의 결과로 판단해요"
            ),
            None,
        );
    }
    if verdict.status_of(Topic::Coverage) == Status::Unchecked {
        return (
            say!(
                "Coverage not checked: the data has no size yet",
                "데이터 크기를 입력하지 않아서 커버리지는 검사하지 않았어요"
            ),
            Some(say!(
                "Type your data's size above. Until then it is taken to match the {launch}.",
                "위에 데이터 크기를 입력하세요. 그때까지는 {launch} 크기와 같다고 가정해요."
            )),
        );
    }
    let mut detail = counts(coverage);
    if let Some(likely) = coverage.cause {
        detail = detail.then(cause(likely, coverage));
    } else if coverage.fit == Fit::Exact && coverage.launch.has_partial_groups() {
        detail = detail.then(say!(
            "This call shrinks the {groups} on the edge, so it needs no guard. The device has to support that.",
            "이 호출은 가장자리 {group}을 작게 줄이므로 범위 검사가 필요 없어요. 단, 장치가 이 기능을 지원해야 해요."
        ));
    }
    (fit(coverage), Some(detail))
}

fn index_formula(verdict: &Verdict) -> (Message, Option<Message>) {
    match &verdict.formula {
        FormulaCheck::Absent if verdict.inputs.has_kernel => (
            say!("Your kernel is not checked", "커널은 검사하지 않았어요"),
            Some(say!(
                "Only its launch was read. Races and stray accesses in its code go unseen. Run finds those, or you can test its index as a formula.",
                "실행 크기만 읽었어요. 코드 안의 경쟁 상태나 범위 밖 접근은 찾지 못해요. 실행 화면에서 돌려 보거나, 인덱스를 식으로 넣어 검사할 수 있어요."
            )),
        ),
        FormulaCheck::Absent => {
            (say!("The kernel's index is not checked", "커널의 인덱스는 검사하지 않았어요"), None)
        }
        FormulaCheck::Invalid(_) => (formula::UNREADABLE, None),
        FormulaCheck::TooLarge => (
            say!(
                "The formula is not checked: it is too large to run",
                "크기가 너무 커서 식은 검사하지 않았어요"
            ),
            None,
        ),
        FormulaCheck::Failed(failure) => {
            let (title, detail) = super::run::failure(*failure);
            (title, Some(detail))
        }
        FormulaCheck::Folded => (formula::FOLDED, None),
        FormulaCheck::Pending(_) => (formula::WORKING, None),
        FormulaCheck::Counted { analysis, fault: Some(pattern), .. } => {
            let mut counts = analysis.counts;
            // A thread's other writes may fill the gaps.
            if !verdict.inputs.is_one_write() {
                counts.never = 0;
            }
            (formula::headline(&counts), Some(formula::advice(*pattern)))
        }
        FormulaCheck::Counted { analysis, .. } if verdict.inputs.is_one_write() => {
            (formula::headline(&analysis.counts), None)
        }
        FormulaCheck::Counted { .. } => (
            say!(
                "Each thread's other writes are not checked",
                "스레드의 나머지 쓰기는 검사하지 않았어요"
            ),
            Some(say!(
                "This write stays in bounds and collides with none, so the kernel may still be right. A formula shows only one of each thread's writes.",
                "이 쓰기는 범위 안이고 겹치지도 않아서 커널이 맞을 수도 있어요. 식은 스레드마다 한 번 쓰는 것만 계산해요."
            )),
        ),
    }
}

fn fit(coverage: &CoverageCheck) -> Message {
    let workload = &coverage.workload;
    let short = |axis: Axis| workload.data[axis] - coverage.counts.reached[axis];
    match coverage.fit {
        Fit::NothingRuns => {
            say!("Zero {groups}: nothing runs", "{group}이 0개라서 아무것도 실행되지 않아요")
        }
        Fit::Missed => match [short(Axis::X), short(Axis::Y), short(Axis::Z)] {
            [count, 0, 0] if workload.data.rank() == 1 => say!(
                "The last {0} {0|element never runs|elements never run}",
                "마지막 원소 {0}개가 처리되지 않아요",
                count
            ),
            [count, 0, 0] => say!(
                "The last {0} {0|column never runs|columns never run}",
                "마지막 {0}개 열이 처리되지 않아요",
                count
            ),
            [0, count, 0] => say!(
                "The last {0} {0|row never runs|rows never run}",
                "마지막 {0}개 행이 처리되지 않아요",
                count
            ),
            [0, 0, count] => say!(
                "The last {0} {0|slice never runs|slices never run}",
                "마지막 슬라이스 {0}장이 처리되지 않아요",
                count
            ),
            _ => {
                say!("The far edges of the data never run", "데이터의 끝부분이 처리되지 않아요")
            }
        },
        Fit::Wasteful => {
            say!("Whole {groups} have nothing to do", "할 일이 전혀 없는 {group}이 있어요")
        }
        Fit::Looping => say!("The loop reaches every element", "루프가 모든 원소를 처리해요"),
        Fit::NeedsGuard => say!(
            "Every element has a thread. Guard the edge",
            "모든 원소에 스레드가 있어요. 범위 검사만 잊지 마세요"
        ),
        Fit::Exact => say!(
            "Every element has a thread, with none to spare",
            "모든 원소에 스레드가 있고, 남는 스레드도 없어요"
        ),
    }
}

fn counts(coverage: &CoverageCheck) -> Message {
    match (coverage.counts.missed, coverage.counts.spare) {
        (0, 0) => say!(
            "No element is missed, and no thread is spare.",
            "빠진 원소도, 남는 스레드도 없어요."
        ),
        (0, spare) => say!(
            "No element is missed, and {0} {0|thread is|threads are} spare.",
            "빠진 원소는 없고, 남는 스레드는 {0}개예요.",
            spare
        ),
        (missed, 0) => say!(
            "{0} {0|element gets|elements get} no thread.",
            "원소 {0}개에 스레드가 가지 않아요.",
            missed
        ),
        (missed, spare) => say!(
            "{0} {0|element gets|elements get} no thread, and {1} {1|thread is|threads are} spare.",
            "스레드가 가지 않는 원소는 {0}개, 남는 스레드는 {1}개예요.",
            missed,
            spare
        ),
    }
}

fn cause(cause: Cause, coverage: &CoverageCheck) -> Message {
    let CoverageCheck { launch, workload, counts, .. } = coverage;

    match cause {
        Cause::Sizing(SizingMistake::RoundedDown, axis) => say!(
            "Likely cause: `{0} / {1}` rounds down to {2} {2|group|groups}; it takes {3}.",
            "`{0} / {1}` 계산을 내림해서 {group}이 {2}개가 된 것 같아요. {3}개가 필요해요.",
            workload.items()[axis],
            launch.size()[axis],
            launch.groups()[axis],
            counts.needed[axis]
        ),
        Cause::Sizing(SizingMistake::AlwaysPlusOne, axis) => say!(
            "Likely cause: `{0} / {1} + 1` adds a {group} even when the size divides evenly, giving {2}; it takes {3}.",
            "`{0} / {1} + 1` 계산은 나누어떨어져도 1을 더해서 {group}이 {2}개가 된 것 같아요. {3}개면 충분해요.",
            workload.items()[axis],
            launch.size()[axis],
            launch.groups()[axis],
            counts.needed[axis]
        ),
        Cause::Sizing(SizingMistake::ThreadsAsGroups, _) if launch.unit() == Unit::Threads => say!(
            "Likely cause: the data size was multiplied by the {group} size, as if it counted {groups}.",
            "데이터 크기를 {group} 개수로 보고 {group} 크기를 곱한 것 같아요."
        ),
        Cause::Sizing(SizingMistake::ThreadsAsGroups, _) => say!(
            "Likely cause: threads were passed as {groups}. The call counts {groups}, so divide by the {group} size.",
            "{group} 개수 자리에 스레드 개수를 넘긴 것 같아요. {group} 크기로 나눈 값을 넘겨야 해요."
        ),
        Cause::Sizing(SizingMistake::SwappedAxes, _) => say!(
            "Likely cause: x and y are swapped in the call.",
            "호출에서 x와 y가 뒤바뀐 것 같아요."
        ),
        Cause::GroupsAsThreads => say!(
            "Likely cause: {groups} were passed as threads. This call counts threads, so do not divide.",
            "스레드 개수 자리에 {group} 개수를 넘긴 것 같아요. 이 호출에는 나누지 않은 값을 넘겨야 해요."
        ),
        Cause::IgnoredPerThread => say!(
            "Likely cause: the count assumes one element per thread.",
            "스레드당 원소가 1개라고 보고 개수를 계산한 것 같아요."
        ),
        Cause::OtherDivisor(axis, divisor) => say!(
            "Likely cause: the host divides {0} by {1}, but the {group} size there is {2}.",
            "호스트가 {0}축을 나눈 값({1})이 실제 {group} 크기({2})와 다른 것 같아요.",
            axis,
            divisor,
            launch.size()[axis]
        ),
        Cause::OtherShape => say!(
            "That holds if the kernel takes its ID as the element's position. There are enough threads in all, so if it works with a flat index, test that formula below.",
            "커널이 ID를 그대로 원소의 위치로 쓸 때의 이야기예요. 전체 스레드 수는 충분하니, 1차원 인덱스로 계산한다면 아래에서 그 식을 검사해 보세요."
        ),
    }
}

pub fn overflow(overflow: Overflow) -> Message {
    let fact = match overflow {
        Overflow::Id(axis, last) => say!(
            "The global ID on {0} reaches {1}.",
            "{0}축 전역 ID가 {1}까지 올라가요.",
            axis,
            last
        ),
        Overflow::Elements(count) => say!("There are {0} elements.", "원소가 {0}개예요.", count),
        Overflow::Threads(count) => {
            say!("There are {0} threads to number.", "번호를 매길 스레드가 {0}개예요.", count)
        }
    };
    say!(
        "**Past 32 bits.** {0} A 32-bit index wraps around: widen it before you multiply, or split the work.",
        "**32비트를 넘어요.** {0} 32비트 인덱스는 넘치면 0으로 되돌아가니, 곱하기 전에 더 넓은 타입으로 바꾸거나 작업을 나누세요.",
        fact
    )
}

pub fn fix(before: &CheckInputs, fix: &Fix) -> Message {
    let change = launch::fix(before.api, &before.launch, fix.change);
    let guard = fix.inputs.guard.as_str();
    if guard == before.guard || matches!(fix.change, LaunchFix::Fold(_)) {
        change
    } else if fix.inputs.launch == before.launch {
        say!("Write only if `{0}`", "쓰는 조건 적용: `{0}`", guard)
    } else {
        say!("{0}, and write only if `{1}`", "{0}, 쓰는 조건: `{1}`", change, guard)
    }
}

pub fn no_fix(reason: NoFix) -> Message {
    match reason {
        NoFix::Past32Bits => say!(
            "There is no one-click fix: no launch makes this fit 32-bit indices. Use 64-bit ones, or split the work over several calls.",
            "바로 적용할 해결책은 없어요. 어떻게 실행해도 32비트 인덱스로는 모자라요. 64비트 인덱스를 쓰거나 작업을 여러 번의 호출로 나누세요."
        ),
        NoFix::MayFlatten => say!(
            "There is no one-click fix: another count would break a kernel that flattens its IDs.",
            "바로 적용할 해결책은 없어요. ID를 1차원 인덱스로 바꿔 쓰는 커널이라면 개수를 바꿨을 때 오히려 틀려요."
        ),
        NoFix::NoLaunchFits => say!(
            "There is no one-click fix: we found no single launch that is both right and within the limits. Split the work over several calls, or loop in the kernel.",
            "바로 적용할 해결책은 없어요. 한도 안에서 한 번의 호출로 맞게 처리하는 방법을 찾지 못했어요. 작업을 여러 번의 호출로 나누거나 커널 안에서 반복하세요."
        ),
        NoFix::Untried => say!(
            "There is no one-click fix: the formula cannot be run on all of the kernel's writes, so none could be tried.",
            "바로 적용할 해결책은 없어요. 이 식으로는 커널의 쓰기를 전부 확인할 수 없어서 해결책을 시험해 보지 못했어요."
        ),
        NoFix::TrialTooLarge => say!(
            "There is no one-click fix: the launch that covers the data is too large to run the formula on.",
            "바로 적용할 해결책은 없어요. 데이터를 다 덮는 크기는 식을 실행하기에 너무 커서 시험해 보지 못했어요."
        ),
        NoFix::TiedToLaunch => say!(
            "There is no one-click fix: we found no launch within the limits that keeps this formula right. If it has a size written as a number, use `groupSize` or `groupCount` there.",
            "바로 적용할 해결책은 없어요. 한도 안에서 이 식이 맞게 되는 크기를 찾지 못했어요. 식에 크기를 숫자로 적었다면 `groupSize`나 `groupCount`로 바꿔 보세요."
        ),
        NoFix::IndexIsWrong => say!(
            "There is no one-click fix: neither rounding up nor a bounds check mends this, so look at the index.",
            "바로 적용할 해결책은 없어요. 올림이나 범위 검사로는 고쳐지지 않으니 인덱스를 살펴보세요."
        ),
    }
}
