//! What an API does about a finding, its likely cause, and why it may not be certain.

use crate::kernel::finding::{Cause, Doubt, Effect, FindingKind, KernelFinding};
use crate::model::Api;
use crate::text::{Message, Param};

fn undefined(kind: FindingKind, api: Api) -> Message {
    let sentence = match kind {
        FindingKind::Race if api == Api::Wgsl => say!(
            "In {0} a race is a dynamic error, so it may work on one GPU and fail on another.",
            "{0}에서 경쟁 상태는 동적 오류라서, 어떤 GPU에서는 멀쩡하다가 다른 GPU에서는 틀린 값이 나올 수 있어요."
        ),
        FindingKind::BadArithmetic if api == Api::Hlsl => say!(
            "Direct3D 11 gives 0xFFFFFFFF for unsigned numbers. Beyond that, count on no result in {0}.",
            "Direct3D 11에서는 부호 없는 정수라면 0xFFFFFFFF가 나와요. 그 밖에는 {0}에서 결과를 기대할 수 없어요."
        ),
        FindingKind::Race => say!(
            "In {0} the result is undefined, so it may work on one GPU and fail on another.",
            "{0}에서는 결과가 정의되지 않아서, 어떤 GPU에서는 멀쩡하다가 다른 GPU에서는 틀린 값이 나올 수 있어요."
        ),
        FindingKind::DivergentBarrier => say!(
            "In {0} the result is undefined, and the {group} may hang.",
            "{0}에서는 정의되지 않은 동작이고, {group}이 멈춰 버릴 수도 있어요."
        ),
        _ => say!("In {0} the result is undefined.", "{0}에서는 결과가 정의되지 않아요."),
    };
    sentence.with(api.spec().title.into())
}

pub fn effect(finding: &KernelFinding, api: Api) -> Message {
    let title = api.spec().title;
    let is_read = finding.kind == FindingKind::OutOfBoundsRead;
    match finding.effect {
        Effect::Undefined => undefined(finding.kind, api),
        Effect::UndefinedInDirect3d12 if is_read => say!(
            "Direct3D 11 reads zero, but in Direct3D 12 it is undefined by default.",
            "Direct3D 11에서는 0이 읽히지만, Direct3D 12의 기본 설정에서는 정의되지 않은 동작이에요."
        ),
        Effect::UndefinedInDirect3d12 => say!(
            "Direct3D 11 drops the write, but in Direct3D 12 it is undefined by default.",
            "Direct3D 11은 이 쓰기를 버리지만, Direct3D 12의 기본 설정에서는 정의되지 않은 동작이에요."
        ),
        Effect::UndefinedInVulkan if is_read => say!(
            "OpenGL reads zero, but in Vulkan it is undefined without a robustness feature.",
            "OpenGL에서는 0이 읽히지만, Vulkan에서는 robustness 기능을 켜지 않으면 정의되지 않은 동작이에요."
        ),
        Effect::UndefinedInVulkan => say!(
            "OpenGL drops the write, but in Vulkan it is undefined without a robustness feature.",
            "OpenGL은 이 쓰기를 버리지만, Vulkan에서는 robustness 기능을 켜지 않으면 정의되지 않은 동작이에요."
        ),
        Effect::SpoilsSharedMemory => say!(
            "In Direct3D, all of the {group}'s shared memory then becomes undefined.",
            "Direct3D에서는 이때 그 {group}의 공유 메모리 전체가 정의되지 않은 값이 돼요."
        ),
        Effect::ReadsZero if api == Api::Metal => {
            say!("In Metal it reads the default colour.", "Metal에서는 기본 색이 읽혀요.")
        }
        Effect::ReadsZero => say!("In {0} it reads zero.", "{0}에서는 0이 읽혀요.", title),
        Effect::Dropped => {
            say!("In {0} the write is dropped.", "{0}에서는 이 쓰기가 버려져요.", title)
        }
        Effect::ReadsAnyElement => say!(
            "In WGSL it reads zero or any other element.",
            "WGSL에서는 0이나 엉뚱한 원소의 값이 읽혀요."
        ),
        Effect::WritesAnyElement => say!(
            "In WGSL the write may be dropped, or may land anywhere in the same buffer or array.",
            "WGSL에서는 이 쓰기가 버려질 수도 있고, 같은 버퍼나 배열의 아무 곳이나 덮어쓸 수도 있어요."
        ),
        Effect::Traps => say!(
            "In CUDA, by default, this stops the kernel with an error.",
            "CUDA의 기본 설정에서는 커널이 오류로 중단돼요."
        ),
        Effect::EqualValues => say!(
            "Both write the same value, which is often intended, though technically still a race.",
            "같은 값을 쓰니 의도한 것일 수 있지만, 명세상으로는 여전히 경쟁 상태예요."
        ),
        Effect::AnyValue => say!(
            "Count on no starting value in {0}: it may read anything.",
            "{0}에서는 초깃값을 기대할 수 없어서 쓰레기 값이 읽힐 수 있어요.",
            title
        ),
        Effect::CompileError => {
            say!("WGSL refuses to compile this.", "WGSL에서는 컴파일 오류예요.")
        }
        Effect::CompileErrorOrUndefined => say!(
            "FXC refuses to compile this, and with DXC the result is undefined.",
            "FXC에서는 컴파일 오류이고, DXC에서는 정의되지 않은 동작이에요."
        ),
        Effect::Excused if api == Api::Metal => say!(
            "On Apple silicon this is legal: a barrier does not wait for threads that have returned. Older editions of Metal state no such rule.",
            "Apple 실리콘에서는 이미 리턴한 스레드를 배리어가 기다리지 않아서 허용돼요. 예전 Metal 명세에는 이런 규정이 없어요."
        ),
        Effect::Excused => say!(
            "In {0} this is legal: a barrier does not wait for threads that have returned.",
            "{0}에서는 이미 리턴한 스레드를 배리어가 기다리지 않아서 허용돼요.",
            title
        ),
        Effect::KeepsOldContents => {
            say!(
                "Those elements keep their old contents.",
                "그 자리에는 이전 내용이 그대로 남아요."
            )
        }
        Effect::Wraps => {
            say!(
                "In {0} the result wraps around.",
                "{0}에서는 값이 한 바퀴 돌아요(wraparound).",
                title
            )
        }
        Effect::DefinedQuotient => say!(
            "In WGSL `x / 0` is `x`, and `x % 0` is 0.",
            "WGSL에서 `x / 0` 결과는 `x` 그대로이고, `x % 0` 결과는 0이에요."
        ),
    }
}

pub fn cause(cause: Cause) -> Message {
    say!("**Likely cause:** {0}", "**추정 원인:** {0}", reason(cause))
}

fn reason(cause: Cause) -> Message {
    match cause {
        Cause::SpareThreads => say!(
            "the {launch} has more threads than there is data, and no guard stops the spare ones.",
            "데이터보다 스레드가 많은데, 남는 스레드를 막는 범위 검사가 없어요."
        ),
        Cause::OnePastTheEnd => say!(
            "the index is one past the end, as with `<=` instead of `<`, or a neighbour at the edge.",
            "인덱스가 범위를 딱 1만큼 벗어나요. `<` 대신 `<=` 비교를 했거나 가장자리에서 이웃에 접근한 것 같아요."
        ),
        Cause::BelowZero => say!(
            "the index goes below zero, as a neighbour's does at the edge.",
            "인덱스가 음수가 돼요. 가장자리에서 이웃에 접근할 때 흔해요."
        ),
        Cause::UnsignedWrap => say!(
            "an unsigned index went below zero, and wrapped around to a huge one.",
            "부호 없는 인덱스가 0 아래로 내려가서 아주 큰 값이 됐어요."
        ),
        Cause::SwappedAxes => say!(
            "x and y are swapped. The indices would fit the other way round.",
            "x와 y가 뒤바뀌었어요. 둘을 바꾸면 범위 안에 들어와요."
        ),
        Cause::IndexFromData => say!(
            "the index comes from the data, and nothing limits it.",
            "데이터에서 읽은 값을 범위 제한 없이 인덱스로 써요."
        ),
        Cause::IndexTooLarge => say!(
            "the index exceeds the size, so one of them is wrong.",
            "인덱스가 크기를 넘어요. 인덱스 식과 크기 중 하나가 틀렸어요."
        ),
        Cause::MissingBarrier => {
            say!("a barrier is missing between the two.", "두 접근 사이에 배리어가 빠졌어요.")
        }
        Cause::FenceDoesNotWait(line) => say!(
            "the call on line {0} orders memory, but makes no thread wait.",
            "{0}번 줄의 호출은 메모리 순서만 맞출 뿐, 스레드를 기다리게 하지 않아요.",
            Param::Line(line)
        ),
        Cause::BarrierForOtherMemory(line) => say!(
            "the barrier on line {0} waits, but does not order this kind of memory.",
            "{0}번 줄의 배리어는 스레드를 기다리지만, 이 종류의 메모리는 동기화하지 않아요.",
            Param::Line(line)
        ),
        Cause::NotCoherent => say!(
            "a barrier orders a buffer or image only if that is declared `coherent`, and a memory barrier comes first.",
            "버퍼나 이미지는 `coherent` 선언이 있고 메모리 배리어를 먼저 호출해야 배리어로 동기화돼요."
        ),
        Cause::NeedsAtomic => say!(
            "several threads read, change and write back one element, which needs an atomic.",
            "여러 스레드가 한 원소를 읽고 고쳐서 다시 써요. 원자적 연산이 필요해요."
        ),
        Cause::SameIndex => say!(
            "the index gives several threads the same element.",
            "여러 스레드에서 인덱스가 같은 값으로 계산돼요."
        ),
        Cause::AcrossGroups => say!(
            "one {group} uses what another writes, and no barrier reaches across {groups}. Write to a second buffer, or split the work into two launches.",
            "다른 {group}이 기록하는 값에 접근하는데, 배리어는 {group} 사이를 동기화하지 못해요. 버퍼를 따로 두거나 두 번에 나눠 실행하세요."
        ),
        Cause::VectorComponents => say!(
            "in WGSL, a write to one component of a vector may touch them all.",
            "WGSL에서는 벡터의 한 성분에만 써도 모든 성분을 건드릴 수 있어요."
        ),
        Cause::NeverFilled => {
            say!("nothing fills the array before this.", "그 전에 배열을 채우는 코드가 없어요.")
        }
        Cause::PartlyFilled => say!(
            "the writes fill only part of the array, as when a guard or a halo leaves some out.",
            "배열의 일부만 채워요. 범위 검사에 걸린 스레드의 몫이나 헤일로가 빠졌을 때 흔해요."
        ),
        Cause::EarlyReturn => say!(
            "some threads return before it. Guard their accesses instead.",
            "일부 스레드가 그 전에 리턴해요. 리턴하지 말고 메모리 접근만 조건으로 감싸세요."
        ),
        Cause::InsideBranch => say!(
            "it is inside a branch or loop that only some threads take.",
            "일부 스레드만 들어가는 분기나 반복문 안에 배리어가 있어요."
        ),
        Cause::LaunchTooSmall => say!(
            "the {launch} has too few threads, as when the {group} count is rounded down.",
            "스레드가 모자라요. {group} 개수를 올림하지 않고 내림했을 때 흔해요."
        ),
        Cause::Border => say!(
            "only the border is left out, which is often intended.",
            "테두리만 빠져요. 의도한 것일 수도 있어요."
        ),
        Cause::Skipped => say!(
            "the index or a guard skips that part.",
            "인덱스 식이나 조건문이 그 부분을 건너뛰어요."
        ),
        Cause::CastOffStride => say!(
            "the pointer is cast to a wider type, and a row's length or an offset is not a multiple of its size.",
            "포인터를 더 큰 타입으로 캐스팅했는데, 행의 길이나 오프셋이 그 크기의 배수가 아니에요."
        ),
        Cause::ZeroDivisor => say!("the divisor is zero.", "0으로 나누고 있어요."),
        Cause::SignedOverflow => say!(
            "the result is too large for a signed integer of this width.",
            "결과가 이 크기의 부호 있는 정수에 들어가지 않아서 오버플로가 나요."
        ),
    }
}

/// What something depends on. Each Korean phrase is followed by `에`.
pub fn uncertainty(doubt: Doubt) -> Message {
    match doubt {
        Doubt::Undefined => say!(
            "a function or type that the code does not define",
            "코드에 정의가 없는 함수나 타입"
        ),
        Doubt::SampleData => {
            say!("the data, which is only a sample here", "임의로 채운 샘플 데이터")
        }
        Doubt::AtomicOrder => {
            say!("the order in which threads reach an atomic", "원자적 연산이 실행되는 순서")
        }
        Doubt::UnsetVariable => {
            say!("a variable that may have no value yet", "초기화되지 않았을 수 있는 변수")
        }
        Doubt::AssumedValue => say!("an assumed value", "가정한 값"),
        Doubt::AssumedSize => say!("an assumed size", "가정한 크기"),
        Doubt::AssumedLaunch => say!("the assumed {launch}", "가정한 {launch}"),
        Doubt::HandOver => say!(
            "whether a fence and an atomic order the accesses",
            "펜스와 원자적 연산이 접근 순서를 보장하는지"
        ),
    }
}

pub fn doubt(doubt: Doubt) -> Message {
    say!(
        "It happened in this run, but may not in yours: it depends on {0}.",
        "이번 실행에서는 일어났지만, {0}에 따라 달라지므로 실제로는 생기지 않을 수도 있어요.",
        uncertainty(doubt)
    )
}
