//! Code and inputs that cannot be used, and the limits of a run.

use crate::kernel::error::{CodeProblem, InputProblem, Wanted};
use crate::kernel::limits::Limit;
use crate::text::Message;

fn wanted(wanted: &Wanted) -> Message {
    match wanted {
        Wanted::Token(token) => say!("`{0}`", "`{0}`", token.as_str()),
        Wanted::Expression => say!("an expression", "식"),
        Wanted::Name => say!("a name", "이름"),
        Wanted::Type => say!("a type", "타입"),
    }
}

pub fn code(problem: &CodeProblem) -> Message {
    match problem {
        CodeProblem::Expected { wanted: what, found: Some(found) } => say!(
            "Expected {0}, but found `{1}`.",
            "여기에 와야 할 것은 {0}인데, `{1}` 토큰이 나왔어요.",
            wanted(what),
            found.as_str()
        ),
        CodeProblem::Expected { wanted: what, found: None } => say!(
            "Expected {0}, but the code ends.",
            "다음에 와야 할 것은 {0}인데, 코드가 끝났어요.",
            wanted(what)
        ),
        CodeProblem::Unclosed(opening) => {
            say!(
                "This `{0}` is never closed.",
                "열기만 하고 닫지 않았어요: `{0}`",
                opening.as_str()
            )
        }
        CodeProblem::Misplaced(word) => {
            say!("Unexpected `{0}`.", "여기에는 올 수 없어요: `{0}`", word.as_str())
        }
        CodeProblem::BadNumber(text) => {
            say!("`{0}` is not a number.", "숫자로 읽을 수 없어요: `{0}`", text.as_str())
        }
        CodeProblem::ErrorDirective(text) => {
            say!("The code reaches `#error {0}`.", "`#error {0}` 지시문을 만났어요.", text.as_str())
        }
        CodeProblem::NoEntryPoint(start) => say!(
            "In this language a kernel has `{0}`. If yours is in another, switch the API.",
            "이 언어의 커널에는 `{0}` 표시가 있어야 해요. 다른 언어로 쓴 코드라면 API를 바꿔 주세요.",
            start.as_str()
        ),
        CodeProblem::OtherLanguage(_) => say!(
            "Code is read in the language of the API that is chosen.",
            "코드는 지금 선택된 API의 언어로 해석해요."
        ),
        CodeProblem::WrongArguments(name) => say!(
            "`{0}` does not take these arguments.",
            "`{0}` 호출의 인자가 맞지 않아요.",
            name.as_str()
        ),
        CodeProblem::NoMember { owner, member } => say!(
            "`{0}` has no member `{1}`.",
            "`{0}`에는 `{1}` 멤버가 없어요.",
            owner.as_str(),
            member.as_str()
        ),
        CodeProblem::CannotConvert { from, to } => say!(
            "`{0}` cannot be converted to `{1}`.",
            "`{0}` 타입을 `{1}` 타입으로 변환할 수 없어요.",
            from.as_str(),
            to.as_str()
        ),
        CodeProblem::BadOperand { operator, operand } => say!(
            "`{0}` does not apply to `{1}`.",
            "`{1}` 타입에는 `{0}` 연산을 쓸 수 없어요.",
            operator.as_str(),
            operand.as_str()
        ),
        CodeProblem::NotAssignable(target) => {
            say!("`{0}` cannot be assigned to.", "`{0}`에는 대입할 수 없어요.", target.as_str())
        }
        CodeProblem::NotConstant => say!(
            "This has to be a constant, and a length or a size has to be positive.",
            "여기에는 상수가 와야 하고, 길이나 크기라면 양수여야 해요."
        ),
        CodeProblem::Recursion(name) => say!(
            "`{0}` calls itself, and Threadgrid does not support recursion.",
            "`{0}` 함수가 자신을 호출해요. Threadgrid는 재귀를 실행하지 않아요.",
            name.as_str()
        ),
        CodeProblem::Unsupported(what) => say!(
            "Threadgrid does not run `{0}`, though your compiler may.",
            "올바른 코드일 수 있지만 Threadgrid는 실행하지 못해요: `{0}`",
            what.as_str()
        ),
        CodeProblem::NoConditional => say!(
            "WGSL has no `?:`. Use an `if`, or `select(ifFalse, ifTrue, condition)`.",
            "WGSL에는 `?:` 연산자가 없어요. `if`나 `select(ifFalse, ifTrue, condition)` 함수를 쓰세요."
        ),
        CodeProblem::NeedsAtomicType => say!(
            "An atomic function needs memory of an atomic type: `atomic<u32>` in WGSL, `atomic_uint` in Metal.",
            "원자적 함수는 원자적 타입으로 선언한 메모리에만 쓸 수 있어요. WGSL은 `atomic<u32>`, Metal은 `atomic_uint`예요."
        ),
        CodeProblem::NeedsAddress => say!(
            "This function takes an address, and not a value. Put `&` before the element.",
            "이 함수에는 값이 아니라 주소를 넘겨야 해요. 원소 앞에 `&`를 붙이세요."
        ),
        CodeProblem::Undecided(names) => undecided(names),
        CodeProblem::TooLarge(most) => limit(*most),
    }
}

pub fn undecided(names: &[String]) -> Message {
    say!(
        "The code does not define `{0}`. Give a value, and the run starts.",
        "코드에 `{0}` 정의가 없어요. 값을 입력하면 바로 실행해요.",
        names.join(", ")
    )
}

pub fn input(problem: &InputProblem) -> Message {
    match problem {
        InputProblem::Unreadable => say!(
            "It has to be numbers or expressions, with commas between them.",
            "숫자나 식을 쉼표로 구분해서 입력해 주세요."
        ),
        InputProblem::UnknownName(name) => say!(
            "`{0}` is not one of the kernel's values.",
            "커널에 `{0}` 값이 없어요.",
            name.as_str()
        ),
        InputProblem::TooMany(most) => say!(
            "It takes at most {0} {0|number|numbers}.",
            "숫자는 {0}개까지 쓸 수 있어요.",
            *most
        ),
        InputProblem::TooFew(least) => {
            say!("It takes {0} {0|number|numbers}.", "숫자가 {0}개 필요해요.", *least)
        }
        InputProblem::NotWhole => say!("It has to be a whole number.", "정수여야 해요."),
        InputProblem::NotPositive => say!("It has to be positive.", "양수여야 해요."),
        InputProblem::OutOfRange(type_name) => say!(
            "The number does not fit `{0}`.",
            "`{0}` 타입의 범위를 벗어나요.",
            type_name.as_str()
        ),
        InputProblem::ZeroDivisor => say!("It divides by zero.", "0으로 나누고 있어요."),
    }
}

pub fn limit(limit: Limit) -> Message {
    const MEGABYTE: u64 = 1 << 20;
    let sentence = match limit {
        Limit::CodeSize => {
            say!("Threadgrid reads up to {0} MB of code.", "코드는 {0}MB까지 읽을 수 있어요.")
        }
        Limit::Expansion => say!(
            "Its macros expand to more than {0} tokens.",
            "매크로를 펼치면 토큰이 {0}개를 넘어요."
        ),
        Limit::Nesting => {
            say!("It nests more than {0} levels deep.", "중첩이 {0}단계를 넘어요.")
        }
        Limit::Operations => say!(
            "With every call written out, it has more than {0} operations.",
            "함수 호출을 모두 펼치면 연산이 {0}개를 넘어요."
        ),
        Limit::GroupThreads => say!(
            "Threadgrid runs up to {0} threads in a {group}.",
            "{group}당 스레드는 {0}개까지 실행할 수 있어요."
        ),
        Limit::Threads => {
            say!("Threadgrid runs up to {0} threads.", "스레드는 {0}개까지 실행할 수 있어요.")
        }
        Limit::Memory => say!(
            "The data and its checks would take more than {0} MB.",
            "데이터와 검사에 필요한 메모리가 {0}MB를 넘어요."
        ),
        Limit::Work => say!(
            "Its threads would do more than {0} operations in all.",
            "모든 스레드의 연산을 합치면 {0}회를 넘어요."
        ),
        Limit::GroupWork => say!(
            "One {group} would do more than {0} operations.",
            "{group} 하나의 연산이 {0}회를 넘어요."
        ),
    };
    let is_bytes = matches!(limit, Limit::CodeSize | Limit::Memory);
    sentence.with(if is_bytes { limit.most() / MEGABYTE } else { limit.most() }.into())
}
