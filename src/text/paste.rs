//! The Paste dialog.

use super::run::problem;
use super::{Message, check};
use crate::kernel::files::place_of;
use crate::kernel::host::{MOST_FOUND, Need, Refusal, Trouble};
use crate::model::Extent;
use crate::paste::{OfferQuestion, Warning};

pub const OPEN: Message = say!("Paste code…", "코드 붙여넣기…");
pub const TITLE: Message = say!("Paste the code you have", "가지고 있는 코드 붙여넣기");
pub const INTRO: Message = say!(
    "A shader, its host code, or both. You can also drop files on the page. Nothing leaves your browser or enters the link.",
    "셰이더나 호스트 코드, 또는 둘 다 붙여넣으세요. 파일을 페이지에 끌어다 놓아도 돼요. 코드는 브라우저 밖으로 나가지 않고 링크에도 들어가지 않아요."
);
pub const NOTHING_FOUND: Message = say!(
    "No kernel or launch was found. We look for the likes of `numthreads`, `local_size_x`, `@workgroup_size`, `Dispatch` and `<<<…>>>`.",
    "커널이나 실행 호출을 찾지 못했어요. `numthreads`, `local_size_x`, `@workgroup_size`, `Dispatch`, `<<<…>>>` 같은 코드를 찾아요."
);
pub const READING: Message = say!("Reading…", "읽는 중…");
pub const REMOVE: Message = say!("Remove", "제거");
pub const ANOTHER_FILE: Message = say!("+ Another file", "+ 파일 추가");
pub const USE_SIZE: Message = say!("Explore this size", "이 크기로 살펴보기");
pub const USE_LAUNCH: Message = say!("Explore this launch", "이 실행 크기로 살펴보기");
pub const KERNEL: Message = say!("Kernel", "커널");
pub const HOST: Message = say!("Host call", "호스트 호출");
pub const WHY_RUN: Message = say!(
    "Shows what it really covers, and its races and stray accesses.",
    "실제 처리 영역과 경쟁 상태, 범위 밖 접근을 보여 줘요."
);
pub const WHICH_KERNEL: Message = say!(
    "The code does not say which of these kernels this call launches. Choose one.",
    "이 호출이 어느 커널을 실행하는지 코드만으로는 알 수 없어요. 하나를 골라 주세요."
);
pub const ONLY_KERNEL: Message = say!(
    "The call names no kernel, so it is assumed to launch the only one here.",
    "호출에 커널 이름이 없어서, 하나뿐인 이 커널을 실행한다고 가정했어요."
);
pub const CONDITIONAL: Message = say!(
    "This depends on an `#if` that the text does not decide.",
    "붙여넣은 코드만으로는 알 수 없는 `#if` 조건에 따라 달라져요."
);
pub const YOURS: Message = say!("your value", "직접 입력한 값");
pub const DEFAULT: Message = say!(
    "from the code, and may be set elsewhere",
    "코드에서 읽은 값이에요. 다른 곳에서 바뀔 수 있어요"
);
pub const ROUNDS_DOWN: Message = say!(
    "This division rounds down, so any size that it does not divide evenly loses its edge.",
    "이 나눗셈은 내림이라서, 나누어떨어지지 않는 크기에서는 가장자리가 처리되지 않아요."
);

pub fn run(kernel: &str) -> Message {
    say!("Run `{0}`", "`{0}` 실행하기", kernel)
}

pub fn place(line: u32, kernel: Option<&str>) -> Message {
    match kernel {
        Some(kernel) => say!("Line {0}: `{1}`", "{0}번 줄: `{1}`", u64::from(line), kernel),
        None => say!("Line {0}", "{0}번 줄", u64::from(line)),
    }
}

pub fn in_file(file: Message, place: Message) -> Message {
    say!("{0} · {1}", "{0} · {1}", file, place)
}

pub fn offset(code: &str) -> Message {
    say!(
        "The offset `{0}` shifts the IDs. It is not applied here, where they start at 0.",
        "오프셋(`{0}`)만큼 ID가 밀려요. 여기서는 반영하지 않고 0부터 시작해요.",
        code
    )
}

pub fn open_name(need: &Need) -> Message {
    if need.choices.is_empty() {
        say!(
            "not certain from the text: fill it in",
            "코드만으로는 알 수 없어요. 값을 입력해 주세요"
        )
    } else {
        say!(
            "not certain from the text: pick or type a value",
            "코드만으로는 알 수 없어요. 값을 고르거나 입력해 주세요"
        )
    }
}

/// Its `data-name`, its label, and what to say of it as a question and as a proposal.
pub fn question(question: OfferQuestion) -> (&'static str, Message, [Message; 2]) {
    let proposed = say!(
        "proposed from the division: change it if it is wrong",
        "나눗셈을 보고 제안한 값이에요. 다르면 고쳐 주세요"
    );
    match question {
        OfferQuestion::GroupSize => (
            "numthreads",
            say!("{Group} size", "{Group} 크기"),
            [say!("the call does not state it", "호출에는 나와 있지 않아요"), proposed],
        ),
        OfferQuestion::Data => (
            "data",
            say!("Data size", "데이터 크기"),
            [
                say!("give it to check the coverage", "입력하면 커버리지를 진단할 수 있어요"),
                proposed,
            ],
        ),
        OfferQuestion::PerThread => (
            "per-thread",
            say!("Elements per thread", "스레드당 원소 수"),
            [
                say!(
                    "the divisor is larger than the {group}: which is meant?",
                    "나누는 값이 {group} 크기보다 커요. 어느 쪽인가요?"
                ),
                say!("assumed: change it if it is wrong", "가정한 값이에요. 다르면 고쳐 주세요"),
            ],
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
        Trouble::Kernel(error) => place(place_of(error.line).1, None)
            .then(Message::verbatim("·"))
            .then(problem::code(&error.problem)),
        Trouble::Wrapped => say!(
            "Past the device's limit on x, `GetGroupCountWrapped` folds the groups into rows of 128. That limit is not in the code.",
            "x축의 기기 한도를 넘으면 `GetGroupCountWrapped`가 그룹을 한 행에 128개씩 나눠 배치해요. 그 한도는 코드에 나와 있지 않아요."
        ),
        Trouble::NotASize | Trouble::TooLarge => say!(
            "This comes out negative, fractional or too large.",
            "값이 음수이거나 정수가 아니거나 너무 커요."
        ),
        Trouble::TooComplex => say!(
            "This is too long or too deeply nested to read.",
            "너무 길거나 중첩이 너무 깊어서 읽을 수 없어요."
        ),
        Trouble::Indirect => say!(
            "An indirect launch takes its counts from a buffer at run time.",
            "간접(indirect) 디스패치는 런타임에 버퍼에서 그룹 수를 읽어요."
        ),
    }
}

pub fn held(name: Message, lines: usize) -> Message {
    say!(
        "{0} is long, so it is read but not shown. Lines: {1}.",
        "{0}: 길어서 화면에 표시하지 않고 읽기만 해요({1}줄).",
        name,
        lines
    )
}

pub fn warning(warning: Warning) -> Message {
    match warning {
        Warning::RoundsDown { axis, data, divisor }
        | Warning::AlwaysPlusOne { axis, data, divisor } => {
            let template = match (warning, data % divisor) {
                (Warning::AlwaysPlusOne { .. }, _) => say!(
                    "On {0}, `{1} / {2} + 1` launches an idle group whenever the size divides evenly.",
                    "{0}축의 `{1} / {2} + 1` 계산은 나누어떨어지는 크기에서 할 일 없는 그룹을 하나 더 실행해요."
                ),
                (_, 0) => say!(
                    "On {0}, `{1} / {2}` rounds down. It happens to be exact here, but other sizes will lose their edge.",
                    "{0}축의 `{1} / {2}` 계산은 내림이에요. 지금은 마침 나누어떨어지지만 다른 크기에서는 가장자리가 처리되지 않아요."
                ),
                _ => say!(
                    "On {0}, `{1} / {2}` rounds down, and the remainder never runs.",
                    "{0}축의 `{1} / {2}` 계산은 내림이라서 나머지가 처리되지 않아요."
                ),
            };
            template
                .with(axis.into())
                .with(data.to_string().into())
                .with(divisor.to_string().into())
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
        Refusal::Limit(limit) => problem::limit(limit),
        Refusal::TooMany => say!(
            "There are more than {0} kernels and launches. Paste only the ones you need.",
            "커널과 실행 호출이 {0}개를 넘어요. 필요한 부분만 붙여넣어 주세요.",
            MOST_FOUND
        ),
    }
}
