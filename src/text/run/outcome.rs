//! A run as a whole: why it did not finish, or what it checked and what it could not.

use super::explanation::uncertainty;
use super::{CANCELLED, failure, finding, lines, problem};
use crate::kernel::error::{CodeError, CodeProblem};
use crate::kernel::report::{RunOutcome, Unjudged};
use crate::kernel::request::Input;
use crate::model::Api;
use crate::run::{Phase, RunResults};
use crate::text::{Message, Param};

/// A title and a detail. `None` where there are findings, which speak for themselves.
pub fn headline(outcome: &RunOutcome) -> Option<(Message, Message)> {
    Some(match outcome {
        RunOutcome::Unreadable(error) => (unreadable(error), problem::code(&error.problem)),
        RunOutcome::BadInput(input, wrong) => (bad_input(input), problem::input(wrong)),
        RunOutcome::Needs { line, names } => (
            say!(
                "The `#if` on line {0} needs an answer",
                "{0}번 줄의 `#if` 조건을 판단할 수 없어요",
                Param::Line(*line)
            ),
            problem::undecided(names),
        ),
        RunOutcome::Refused { limit, .. } => {
            (say!("This run is too large", "실행하기에는 너무 커요"), problem::limit(*limit))
        }
        RunOutcome::EndlessLoop { line, doubt } => (
            say!(
                "The loop on line {0} does not seem to end",
                "{0}번 줄의 반복문이 끝나지 않는 것 같아요",
                Param::Line(*line)
            ),
            match doubt {
                Some(doubt) => say!(
                    "It was stopped. It may well end in your program, since it depends on {0}.",
                    "실행을 중단했어요. {0}에 달린 반복문이라 실제로는 끝날 수도 있어요.",
                    uncertainty(*doubt)
                ),
                None => say!(
                    "It was stopped. Look at its condition, and at what changes from one iteration to the next.",
                    "실행을 중단했어요. 종료 조건과, 반복할 때마다 바뀌는 값을 확인해 보세요."
                ),
            },
        ),
        RunOutcome::Ran { findings, .. } if !findings.is_empty() => return None,
        RunOutcome::Ran { unjudged, .. } if unjudged.is_empty() => (
            say!(
                "✓ No bugs found at these sizes and values",
                "✓ 이 크기와 값에서는 버그를 찾지 못했어요"
            ),
            say!(
                "Checked in every thread: bounds, races, reads of unwritten shared memory, barriers, unwritten output, and the arithmetic behind each address.",
                "모든 스레드에서 범위 밖 접근, 경쟁 상태, 초기화하지 않은 공유 메모리 읽기, 배리어, 빠진 출력, 주소 계산을 검사했어요."
            ),
        ),
        RunOutcome::Ran { .. } => (
            say!(
                "○ Nothing found, but not everything could be checked",
                "○ 찾은 버그는 없지만, 전부 검사하지는 못했어요"
            ),
            say!(
                "A bug could still hide in what is listed below.",
                "아래 항목에는 버그가 숨어 있을 수 있어요."
            ),
        ),
    })
}

/// For a screen reader: only the first title, since it is spoken whenever an edit changes it.
pub fn announcement(results: &RunResults) -> Option<Message> {
    match (&results.phase, results.shown_outcome()) {
        (Phase::Cancelled, _) => Some(CANCELLED),
        (Phase::Failed(reason), _) => Some(failure(*reason).0),
        (_, Some(RunOutcome::Ran { findings, .. })) if !findings.is_empty() => {
            Some(finding::marked_title(&findings[0]))
        }
        (_, outcome) => Some(headline(outcome?)?.0),
    }
}

fn unreadable(error: &CodeError) -> Message {
    match error.problem {
        CodeProblem::NoEntryPoint(_) => say!("No kernel was found", "커널을 찾지 못했어요"),
        CodeProblem::OtherLanguage(api) => {
            say!("This code is {0}", "{0} 코드예요", api.spec().title)
        }
        _ => say!(
            "Line {0} could not be understood",
            "{0}번 줄을 해석할 수 없어요",
            Param::Line(error.line)
        ),
    }
}

fn bad_input(input: &Input) -> Message {
    match input {
        Input::GroupSize => {
            say!("The {group} size cannot be used", "{group} 크기가 올바르지 않아요")
        }
        Input::Dispatch => say!("The {launch} cannot be used", "{launch} 크기가 올바르지 않아요"),
        Input::Value(name) => {
            say!("The value of `{0}` cannot be used", "`{0}` 값이 올바르지 않아요", name.as_str())
        }
        Input::Size(name) => {
            say!("The size of `{0}` cannot be used", "`{0}` 크기가 올바르지 않아요", name.as_str())
        }
    }
}

pub fn unjudged(unjudged: &Unjudged) -> Message {
    match unjudged {
        Unjudged::Bounds { resource, lines: at } => say!(
            "The bounds of `{0}` on {1}, since it has no size.",
            "{1}의 `{0}` 범위. 크기를 입력하면 검사해요.",
            resource.as_str(),
            lines(at)
        ),
        Unjudged::FarElements { resource } => say!(
            "Races at the far indices of `{0}`, which go too high to keep track of.",
            "`{0}`의 아주 큰 인덱스에서 생기는 경쟁 상태. 너무 커서 추적하지 못했어요.",
            resource.as_str()
        ),
        Unjudged::Uncertain { doubt, lines: at } => say!(
            "Other paths through {0}: an address or a condition there depends on {1}.",
            "{0}의 다른 실행 경로. 주소나 조건이 {1}에 달려 있어요.",
            lines(at),
            uncertainty(*doubt)
        ),
        Unjudged::UndefinedFunction { name, lines: at } => say!(
            "What `{0}` does on {1}. The code does not define it, so it gave a sample value.",
            "{1}의 `{0}` 동작. 코드에 정의가 없어서 샘플 값으로 대신했어요.",
            name.as_str(),
            lines(at)
        ),
        Unjudged::UnprovenBarrier { lines: at } => say!(
            "Whether the barrier on {0} compiles. Every thread got there, but only through a condition on its own ID, which WGSL and HLSL's FXC refuse.",
            "{0}의 배리어가 컴파일되는지 여부. 모든 스레드가 도달하긴 했지만 자기 ID에 따른 조건을 거쳤고, WGSL과 HLSL의 FXC는 이런 코드를 거부해요.",
            lines(at)
        ),
        Unjudged::Undeclared { name } => say!(
            "`{0}`, which the code does not declare. If it is no typo, give its value above.",
            "코드에 선언이 없는 `{0}` 이름. 오타가 아니라면 위에서 값을 입력해 주세요.",
            name.as_str()
        ),
        Unjudged::AssumedLaunch => say!(
            "Your real {launch}. The one above is assumed: edit or confirm it.",
            "실제 {launch}. 지금은 가정한 값이니 고치거나 확정해 주세요."
        ),
        Unjudged::NothingRan => say!(
            "Everything: the {launch} has no threads.",
            "전부. {launch}에 스레드가 하나도 없어요."
        ),
    }
}

pub fn read_as(api: Api) -> Message {
    say!("Switch to {0}", "{0} 선택", api.spec().title)
}
