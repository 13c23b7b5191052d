//! "Try other sizes".

use super::{comma_list, finding};
use crate::kernel::report::RunState;
use crate::kernel::request::Input;
use crate::kernel::sizes::{Awkwardness, Sweep, Trial};
use crate::text::Message;

pub const TRY: Message = say!("Try other sizes", "다른 크기로 테스트");
pub const TRYING: Message = say!("Trying other sizes…", "다른 크기로 테스트하는 중…");

pub fn title(sweep: &Sweep) -> Message {
    let tried = sweep.trials.len();
    let count = |state: RunState| sweep.trials.iter().filter(|trial| trial.state == state).count();
    match sweep.state() {
        RunState::Fault => say!(
            "✕ A fault at {0} of {1} sizes",
            "✕ 크기 {1}가지 중 {0}가지에서 오류를 찾았어요",
            count(RunState::Fault),
            tried
        ),
        RunState::Caution => say!(
            "△ A caution at {0} of {1} sizes",
            "△ 크기 {1}가지 중 {0}가지에 주의할 점이 있어요",
            count(RunState::Caution),
            tried
        ),
        RunState::Stopped => say!(
            "The run was stopped at {0} of {1} sizes",
            "크기 {1}가지 중 {0}가지에서 실행을 중단했어요",
            count(RunState::Stopped),
            tried
        ),
        RunState::Clean => say!(
            "✓ No bugs found at these {0} sizes",
            "✓ 크기 {0}가지를 테스트했고, 발견된 버그는 없어요",
            tried
        ),
        RunState::Partial => say!(
            "○ No certain bug at these {0} sizes, but not everything could be checked",
            "○ 크기 {0}가지에서 확실한 버그는 없지만, 전부 검사하지는 못했어요",
            tried
        ),
        RunState::Needs | RunState::Unreadable => {
            say!("There is no size to vary", "바꿔 볼 크기가 없어요")
        }
    }
}

pub const HOW_TO: Message = say!(
    "Once the kernel runs, give a buffer or a texture its size, and try again.",
    "커널이 실행되는 상태에서 버퍼나 텍스처의 크기를 입력하고 다시 시도해 보세요."
);

fn input(input: &Input) -> Message {
    match input {
        Input::Size(name) => say!("the size of `{0}`", "`{0}` 크기", name.as_str()),
        _ => say!("the {launch}", "{launch} 크기"),
    }
}

/// What the trials took for granted.
pub fn assumptions(sweep: &Sweep) -> Vec<Message> {
    let mut sentences = Vec::new();
    if !sweep.proposed.is_empty() {
        let each = sweep
            .proposed
            .iter()
            .map(|(own, text)| say!("{0} is `{1}`", "{0} = `{1}`", input(own), text.as_str()));
        sentences.push(say!(
            "This assumes that {0}. If your host does otherwise, type its expressions.",
            "다음과 같이 가정했어요: {0}. 호스트 코드와 다르면 식을 직접 입력해 주세요.",
            comma_list(each)
        ));
    }
    if !sweep.kept.is_empty() {
        sentences.push(say!(
            "Kept as typed: {0}.",
            "입력한 그대로 두었어요: {0}.",
            comma_list(sweep.kept.iter().map(input))
        ));
    }
    if !sweep.unchecked.is_empty() {
        sentences.push(say!(
            "Not checked at other sizes, since no plain expression fits: {0}.",
            "맞는 식을 찾지 못해 다른 크기에서는 검사하지 않았어요: {0}.",
            comma_list(sweep.unchecked.iter().map(input))
        ));
    }
    sentences
}

pub fn awkwardness(awkwardness: Awkwardness) -> Message {
    match awkwardness {
        Awkwardness::Own => say!("yours", "원래 크기"),
        Awkwardness::One => say!("smallest", "최소"),
        Awkwardness::OneUnder => say!("one under", "배수 − 1"),
        Awkwardness::OneOver => say!("one over", "배수 + 1"),
        Awkwardness::Prime => say!("prime", "소수(prime)"),
        Awkwardness::Wide | Awkwardness::Tall => say!("not square", "직사각형"),
    }
}

pub fn outcome(trial: &Trial) -> Message {
    match (&trial.finding, trial.state) {
        (Some(found), _) => finding::marked_title(found),
        (None, RunState::Clean) => say!("✓ No bugs found", "✓ 버그를 찾지 못했어요"),
        (None, RunState::Partial) => {
            say!("○ Nothing found, not all checked", "○ 찾은 버그 없음(일부 미검사)")
        }
        (None, RunState::Stopped) => say!("Stopped", "실행 중단"),
        (None, _) => say!("Cannot be run at this size", "이 크기로는 실행할 수 없어요"),
    }
}
