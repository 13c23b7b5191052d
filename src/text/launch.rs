//! The launch's inputs, what can be wrong with them, and each API's limits.

use super::{Message, Param};
use crate::app::Example;
use crate::model::format::{joined, tuple};
use crate::model::launch::Unit;
use crate::model::limits::{LaunchFix, Problem, Quantity, Strictness, Violation};
use crate::model::{Api, Axis, Launch, SizeError};
use crate::typed::{MAX_LENGTH, SizeNote, TypedError};

pub const EXAMPLES: Message = say!("Examples", "예제");
pub const SIZE: Message = say!("{Group} size", "{group} 크기");
pub const CALL: Message = say!("Which call", "호출 방식");

pub fn arguments(unit: Unit) -> Message {
    match unit {
        Unit::Groups => say!("{Group} count", "{group} 개수"),
        Unit::Threads => say!("Thread count", "스레드 개수"),
    }
}

pub fn on_axis(field: Message, axis: Axis) -> Message {
    say!("{0}, {1}", "{0}, {1}", field, axis)
}

// In these three the one bold span is the number, which the page gives a test id.
pub fn threads_per_group(count: u64) -> Message {
    say!("**{0}** {0|thread|threads} in each {group}", "{group}당 스레드 **{0}**개", count)
}

pub fn group_count(count: u128) -> Message {
    say!("**{0}** {0|group|groups}", "{group} **{0}**개", count)
}

pub fn total_threads(count: u128) -> Message {
    say!("**{0}** {0|thread|threads} in all", "전체 스레드 **{0}**개", count)
}

pub fn example(example: Example) -> Message {
    let name = match example {
        Example::Home => say!("Home example", "기본 예제"),
        Example::Tiles => say!("Eight tiles", "타일 여덟 개"),
        Example::Million => say!("A million threads", "스레드 100만 개"),
        Example::Microsoft => say!("Microsoft's 3D example", "Microsoft 문서의 3D 예제"),
        Example::Image => say!("1080p image", "1080p 이미지"),
        Example::Particles => say!("1D particle buffer", "1D 파티클 버퍼"),
        Example::Volume => say!("Volume", "볼륨"),
    };
    let launch = example.setup().0;
    say!(
        "{0}: {1} by {2}",
        "{0}: {1}, {group} {2}",
        name,
        launch.size().join("×"),
        launch.groups().join("×")
    )
}

pub fn typed_error(error: &TypedError) -> Message {
    match error {
        TypedError::Empty => {
            say!("This is empty. Type a whole number.", "비어 있어요. 정수를 입력해 주세요.")
        }
        TypedError::Unfinished => say!("This stops short of a number.", "입력이 중간에 끝났어요."),
        TypedError::Unreadable => say!("This is not a number.", "숫자로 읽을 수 없어요."),
        TypedError::Negative => say!("It cannot be negative.", "음수는 쓸 수 없어요."),
        TypedError::Fraction => say!(
            "It must be a whole number, not a fraction.",
            "소수는 쓸 수 없어요. 정수여야 해요."
        ),
        TypedError::TooLarge => say!("This number is too large.", "숫자가 너무 커요."),
        TypedError::TooLong => say!(
            "This is too long: the limit is {0} characters.",
            "너무 길어요. {0}자까지 쓸 수 있어요.",
            MAX_LENGTH
        ),
        TypedError::UnknownNames => say!(
            "These names do not say which number is which. Type it without them.",
            "이름만으로는 어느 숫자가 무엇인지 알 수 없어요. 이름을 빼고 입력해 주세요."
        ),
        TypedError::DivisionByZero => say!("This divides by zero.", "0으로 나누고 있어요."),
        TypedError::Ambiguous(first, second) => say!(
            "This can be read as `{0}` or as `{1}`. Type the one you mean, exactly as shown.",
            "두 가지로 읽혀요: `{0}` 또는 `{1}`. 의도한 쪽을 이 형태 그대로 입력해 주세요.",
            first.as_str(),
            second.as_str()
        ),
        TypedError::TooManyNumbers => {
            say!("There are too many numbers here.", "숫자가 너무 많아요.")
        }
    }
}

pub fn size_error(error: SizeError) -> Message {
    match error {
        SizeError::Zero(axis) => say!(
            "{0} cannot be zero. Use 1 for an axis that you do not need.",
            "{0}축은 0일 수 없어요. 쓰지 않는 축에는 1을 넣으세요.",
            axis
        ),
        SizeError::AxisTooLarge(axis, most) => say!(
            "{0} is too large. Threadgrid goes up to {1}.",
            "{0}축 값이 너무 커요. Threadgrid는 {1}까지 다뤄요.",
            axis,
            most
        ),
        SizeError::TotalTooLarge(most) => say!(
            "x × y × z is too large. Threadgrid goes up to {0}.",
            "x × y × z 값이 너무 커요. Threadgrid는 {0}까지 다뤄요.",
            most
        ),
    }
}

pub fn size_note(note: SizeNote) -> Message {
    match note {
        SizeNote::OneNumber(value) => {
            say!("Read as one number: `{0}`", "숫자 하나로 읽었어요: `{0}`", value)
        }
        SizeNote::RoundedDown(division) => {
            let [data, divisor] = [division.data, division.divisor];
            say!(
                "Integer division: `{0} / {1} = {2}`, dropping a remainder of {3}.",
                "정수 나눗셈이라 나머지({3})는 버렸어요: `{0} / {1} = {2}`",
                data,
                divisor,
                data / divisor,
                data % divisor
            )
        }
    }
}

pub fn pending_line(code: String) -> Message {
    say!("Enter sets `{0}`", "Enter 키를 누르면 적용돼요: `{0}`", code)
}

pub fn pending_axes(values: &[u64]) -> Message {
    say!(
        "Enter sets all three axes: `{0}`",
        "Enter 키를 누르면 세 축을 모두 채워요: `{0}`",
        tuple(values)
    )
}

pub fn quantity(violation: &Violation) -> Message {
    match violation.quantity {
        Quantity::ThreadsPerGroup => {
            say!("{0} threads in a {group}", "{group}당 스레드 {0}개", violation.value)
        }
        Quantity::SizeAxis(axis) => {
            say!("A {group} size of {0} on {1}", "{1}축 {group} 크기 {0}", violation.value, axis)
        }
        Quantity::GroupsAxis(axis) => {
            say!("{0} {groups} on {1}", "{1}축 {group} {0}개", violation.value, axis)
        }
    }
}

pub fn problem(problem: &Problem) -> Message {
    let Problem::Violation(violation) = problem else {
        return match problem {
            Problem::EmptyLaunch => say!(
                "**An error on this API:** a launch with zero {groups}. Skip the call when there is no work.",
                "**이 API에서는 오류예요:** {group}이 0개예요. 할 일이 없으면 호출을 건너뛰세요."
            ),
            _ => say!(
                "**Not on every device:** the global size is no multiple of the local size. Unless the device and an OpenCL C 2.0+ build allow smaller edge {groups}, the call fails with `CL_INVALID_WORK_GROUP_SIZE`.",
                "**모든 장치에서 되지는 않아요:** 전역 크기가 로컬 크기의 배수가 아니에요. 장치가 지원하고 OpenCL C 2.0 이상으로 빌드해야 가장자리 {group}을 작게 만들 수 있고, 그렇지 않으면 `CL_INVALID_WORK_GROUP_SIZE` 오류가 나요.",
            ),
        };
    };
    let template = match violation.limits.strictness {
        Strictness::Illegal => say!(
            "**Illegal:** {0}. {1} allows at most {2}.",
            "**허용되지 않아요:** {0}. {1} 한도: {2}."
        ),
        Strictness::BeyondPromise => say!(
            "**Not on every device:** {0}. {1} promises only {2}, though a device may offer more.",
            "**모든 장치에서 되지는 않아요:** {0}. {1}에서는 {2}까지만 보장하고, 그 이상은 장치마다 달라요."
        ),
        Strictness::BeyondDefault => say!(
            "**Not on every device:** {0}. {1} gives {2} unless you request more and the adapter has it.",
            "**모든 장치에서 되지는 않아요:** {0}. {1} 기본 한도는 {2}까지이고, 그 이상은 어댑터가 지원할 때 따로 요청해야 해요."
        ),
        Strictness::BeyondUsual => say!(
            "**Likely too large:** {0}. The limit is the pipeline's `{1}`, typically {2} or less.",
            "**너무 클 가능성이 높아요:** {0}. 한도는 파이프라인의 `{1}` 값이고, 보통 {2} 이하예요."
        ),
    };
    template
        .with(quantity(violation).into())
        .with(violation.limits.source.into())
        .with(violation.limit.into())
}

/// Names only what changes.
pub fn use_launch(api: Api, from: &Launch, to: &Launch) -> Message {
    let size = api.size_code(to);
    let call = api.call_code(to);
    match (from.size() != to.size(), api.call_code(from) != call) {
        (true, true) => say!("Use `{0}` with `{1}`", "`{0}`, `{1}` 적용", size, call),
        (resized, _) => say!("Use `{0}`", "`{0}` 적용", if resized { size } else { call }),
    }
}

pub fn fix(api: Api, from: &Launch, fix: LaunchFix) -> Message {
    let launch = Param::from(use_launch(api, from, &fix.launch()));
    match fix {
        LaunchFix::Regroup(_) => Message::verbatim(launch),
        LaunchFix::SwapWithX(_, axis) => say!(
            "{0}, and swap x and {1} of {GroupId} in the kernel",
            "{0} (커널에서 {GroupId} 값의 x축과 {1}축을 맞바꿔야 해요)",
            launch,
            axis
        ),
        LaunchFix::Fold(_) => say!("{0}, folded into y", "{0} (y축으로 접기)", launch),
    }
}

/// For a launch stated in threads, under an API whose call counts groups.
pub fn rounded_up(stated: &Launch) -> Message {
    say!(
        "This call launches whole {groups}, so your {0} threads are shown rounded up.",
        "이 호출은 {group} 단위로만 실행하므로, 입력한 스레드 {0}개를 올림해서 보여 줘요.",
        joined(&stated.extent().leading(stated.rank()), " × ")
    )
}

pub const NO_FIX: Message = say!(
    "Split the work over several calls, or loop in the kernel.",
    "작업을 여러 번의 호출로 나누거나 커널 안에서 반복하세요."
);
