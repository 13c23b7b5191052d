//! The Paste dialog.

use super::{Message, check};
use crate::model::Extent;
use crate::paste::{
    MAX_BRANCH_DEPTH, MAX_BYTES, MAX_FINDINGS, MAX_MACRO_DEPTH, MAX_TOKENS, Need, Refusal, Trouble,
    Warning,
};

pub const OPEN: Message = say!("Paste code…", "코드 붙여넣기…");
pub const TITLE: Message = say!("Paste the code you have", "가지고 있는 코드 붙여넣기");
pub const INTRO: Message = say!(
    "A shader, its host code, or both. You can also drop files on the page. Nothing leaves your browser or enters the link.",
    "셰이더나 호스트 코드, 또는 둘 다 붙여넣으세요. 파일을 페이지에 끌어다 놓아도 돼요. 코드는 브라우저 밖으로 나가지 않고 링크에도 들어가지 않아요."
);
pub const NOTHING_FOUND: Message = say!(
    "No group size or launch was found. We look for the likes of `numthreads`, `local_size_x`, `@workgroup_size`, `Dispatch` and `<<<…>>>`.",
    "그룹 크기나 실행 호출을 찾지 못했어요. `numthreads`, `local_size_x`, `@workgroup_size`, `Dispatch`, `<<<…>>>` 같은 코드를 찾아요."
);
pub const UNREADABLE_FILE: Message = say!("That file could not be read.", "파일을 읽을 수 없어요.");
pub const REMOVE: Message = say!("Remove", "지우기");
pub const USE: Message = say!("Use this", "이것만 적용");
pub const PAIR_TITLE: Message =
    say!("Shader and host code together", "셰이더와 호스트 코드를 함께 적용");
pub const SHADER: Message = say!("Shader", "셰이더");
pub const HOST: Message = say!("Host call", "호스트 호출");
pub const USE_PAIR: Message = say!("Use both", "함께 적용");
pub const ROUNDS_DOWN: Message = say!(
    "This division rounds down, so any size that it does not divide evenly loses its edge.",
    "이 나눗셈은 내림이라서, 나누어떨어지지 않는 크기에서는 가장자리가 빠져요."
);
pub const RUNTIME_SIZE: Message = say!(
    "The runtime picks the group size, so the current one is kept.",
    "그룹 크기는 런타임이 정하므로 지금 값을 그대로 둬요."
);

pub fn place(line: usize, kernel: Option<&str>) -> Message {
    match kernel {
        Some(kernel) => say!("Line {0}: `{1}`", "{0}번째 줄: `{1}`", line, kernel),
        None => say!("Line {0}", "{0}번째 줄", line),
    }
}

pub fn under(condition: &str) -> Message {
    say!(
        "Only under `{0}`, which the text does not decide.",
        "`{0}` 분기에서만 쓰여요. 이 조건은 붙여넣은 코드만으로는 알 수 없어요.",
        condition
    )
}

pub fn need(need: &Need, is_answered: bool) -> Message {
    match (is_answered, need.is_default, need.choices.len()) {
        (true, ..) => say!("your value", "직접 입력한 값"),
        (_, true, _) => {
            say!("a default, which the host may override", "기본값이에요. 호스트가 바꿀 수 있어요")
        }
        (.., 0) => {
            say!("not defined in the text: fill it in", "코드에 정의가 없어요. 값을 입력해 주세요")
        }
        _ => say!(
            "the text does not settle it: pick or type a value",
            "코드만으로는 정할 수 없어요. 값을 고르거나 입력해 주세요"
        ),
    }
}

pub fn check_against(data: Extent) -> Message {
    say!("Check it against {0}", "{0} 데이터로 진단하기", check::size(data))
}

pub fn trouble(trouble: &Trouble) -> Message {
    match trouble {
        Trouble::Unreadable(code) => say!(
            "We cannot read `{0}`, and will not guess.",
            "읽을 수 없는 부분이 있어서 추측하지 않았어요: `{0}`",
            code.as_str()
        ),
        Trouble::DivisionByZero => say!("This divides by zero.", "0으로 나누고 있어요."),
        Trouble::NotASize => say!(
            "This comes out negative, fractional or too large.",
            "값이 음수이거나 소수이거나 너무 커요."
        ),
        Trouble::TooComplex => say!(
            "This is too long or too deeply nested to read.",
            "너무 길거나 중첩이 너무 깊어서 읽을 수 없어요."
        ),
        Trouble::Indirect => say!(
            "An indirect launch takes its counts from a buffer at run time.",
            "간접 실행은 실행 중에 버퍼에서 개수를 읽어요."
        ),
    }
}

pub fn held(lines: usize) -> Message {
    say!(
        "Long code is read but not shown. Lines: {0}.",
        "긴 코드는 화면에 표시하지 않고 읽기만 해요({0}줄).",
        lines
    )
}

pub fn warning(warning: Warning) -> Message {
    match warning {
        Warning::RoundsDown(axis, division) | Warning::AlwaysPlusOne(axis, division) => {
            let template = match (warning, division.data % division.divisor) {
                (Warning::AlwaysPlusOne(..), _) => say!(
                    "On {0}, `{1} / {2} + 1` launches an idle group whenever the size divides evenly.",
                    "{0}축의 `{1} / {2} + 1` 계산은 나누어떨어지는 크기에서 할 일 없는 그룹을 하나 더 실행해요."
                ),
                (_, 0) => say!(
                    "On {0}, `{1} / {2}` rounds down. It happens to be exact here, but other sizes will lose their edge.",
                    "{0}축의 `{1} / {2}` 계산은 내림이에요. 지금은 마침 나누어떨어지지만 다른 크기에서는 가장자리가 빠져요."
                ),
                _ => say!(
                    "On {0}, `{1} / {2}` rounds down, and the remainder never runs.",
                    "{0}축의 `{1} / {2}` 계산은 내림이라서 나머지가 처리되지 않아요."
                ),
            };
            template
                .with(axis.into())
                .with(division.data.to_string().into())
                .with(division.divisor.to_string().into())
        }
        Warning::Disagrees { axis, divisor, size } => say!(
            "**They disagree.** On {0} the host divides by {1}, but the group size is {2}.",
            "**서로 맞지 않아요.** {0}축에서 호스트가 나누는 값({1})과 그룹 크기({2})가 달라요.",
            axis,
            divisor,
            size
        ),
    }
}

pub fn refusal(refusal: Refusal) -> Message {
    match refusal {
        Refusal::TooLarge => say!(
            "This is over the limit of {0} MB. Paste only the kernel and its launch.",
            "한도인 {0}MB를 넘어요. 커널과 실행 부분만 붙여넣어 주세요.",
            MAX_BYTES / 1_000_000
        ),
        Refusal::MacrosTooDeep => say!(
            "Macros nest deeper than the limit of {0} levels.",
            "매크로 중첩이 한도인 {0}단계를 넘어요.",
            MAX_MACRO_DEPTH
        ),
        Refusal::BranchesTooDeep => say!(
            "`#if` nests deeper than the limit of {0} levels.",
            "`#if` 중첩이 한도인 {0}단계를 넘어요.",
            MAX_BRANCH_DEPTH
        ),
        Refusal::TooMuchExpansion => say!(
            "The macros expand past the limit of {0} tokens.",
            "매크로를 펼친 결과가 한도인 토큰 {0}개를 넘어요.",
            MAX_TOKENS
        ),
        Refusal::TooManyFindings => say!(
            "There are more than {0} kernels and launches. Paste only the ones you need.",
            "커널과 실행 호출이 {0}개를 넘어요. 필요한 부분만 붙여넣어 주세요.",
            MAX_FINDINGS
        ),
    }
}
