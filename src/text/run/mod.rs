//! Run: its controls here, and what it has to say about a kernel in the files beside.

pub mod cost;
mod explanation;
pub mod finding;
pub mod outcome;
pub mod pictures;
pub mod problem;
pub mod sizes;
pub mod working;

use super::{Message, Param};
use crate::kernel::report::ResourceInfo;
use crate::kernel::request::Contents;
use crate::run::{KernelExample, RunnerFailure};

pub const CODE: Message = say!("Kernel code", "커널 코드");
pub const CODE_PLACEHOLDER: Message =
    say!("Type or paste a kernel", "커널을 입력하거나 붙여넣으세요");
pub const STAYS_HERE: Message =
    say!("Your code stays in this browser", "코드는 브라우저 밖으로 나가지 않아요");
pub const TAKE_BACK: Message = say!("Back to my earlier code", "이전 코드로 돌아가기");
pub const ENTRY: Message = say!("Entry point", "진입점");
pub const WAVE_SIZE: Message = say!("Threads in a {wave}", "{wave}당 스레드 수");
pub const ASSUMED: Message = say!("assumed", "가정한 값");
pub const CONFIRM: Message = say!("Confirm", "확정");
pub const FROM_CODE: Message = say!("default in the code", "코드의 기본값");
pub const NEEDED: Message = say!("needs a value", "값이 필요해요");
pub const FEWER_VALUES: Message = say!("Fewer values", "값 접기");
pub const SIZE: Message = say!("size", "크기");
pub const NO_SIZE: Message = say!("size?", "크기?");
pub const LIKELY_SIZES: Message = say!("Likely sizes", "크기 후보");
pub const FIRST_ELEMENTS: Message = say!("First elements", "처음 몇 개의 값");
pub const CONTENTS: Message = say!("Contents", "초기 내용");
pub const RESULT: Message = say!("Result", "결과");
pub const LOADING: Message = say!("Loading the runner…", "실행기를 불러오는 중…");
pub const RUNNING_ANEW: Message =
    say!("Running… The result below is the old one.", "실행 중… 아래는 이전 결과예요.");
pub const CONFIRM_ALL: Message = say!("Confirm all assumed inputs", "가정한 값 모두 확정");
pub const RUNNING: Message = say!("Running…", "실행 중…");
pub const CANCELLED: Message = say!("The run was cancelled", "실행을 취소했어요");
pub const RUN_AGAIN: Message = say!("Run again", "다시 실행");
pub const TRY_AGAIN: Message = say!("Try again", "다시 시도");
pub const SMALLER_RUN: Message =
    say!("Run a smaller version with the same remainders", "자투리는 그대로 두고 크기를 줄여 실행");
pub const OLD: Message = say!(
    "Old result, from before your last edit",
    "이전 결과예요. 방금 고친 내용은 반영되지 않았어요"
);
pub const NOT_JUDGED: Message = say!("Not checked", "검사하지 못한 것");

pub fn example(example: KernelExample) -> Message {
    let name = match example {
        KernelExample::Gradient => say!("Gradient", "그라데이션"),
        KernelExample::BlackStrip => say!("Gradient, with a black strip", "그라데이션: 검은 띠"),
        KernelExample::Particles => say!("Particles", "파티클"),
        KernelExample::MissingGuard => say!("Particles, with no guard", "파티클: 범위 검사 누락"),
        KernelExample::Blur => say!("Blur with a halo", "헤일로를 쓰는 블러"),
        KernelExample::Halo => say!("Blur, with no barrier", "블러: 배리어 누락"),
        KernelExample::Mip => say!("Mip level", "밉 레벨"),
        KernelExample::MipEdge => {
            say!("Mip level, reading past an odd edge", "밉 레벨: 홀수 크기에서 범위 밖 읽기")
        }
        KernelExample::Reduction => say!("Reduction", "리덕션"),
        KernelExample::ReductionRace => {
            say!("Reduction, with no barrier in its loop", "리덕션: 반복문 안의 배리어 누락")
        }
        KernelExample::Scan => say!("Scan", "스캔(누적 합)"),
        KernelExample::ScanRace => {
            say!("Scan, racing in place", "스캔: 같은 배열을 덮어써서 생기는 경쟁 상태")
        }
        KernelExample::Histogram => say!("Histogram", "히스토그램"),
        KernelExample::HistogramRace => {
            say!("Histogram, with no atomics", "히스토그램: 원자적 연산 누락")
        }
        KernelExample::Transpose => say!("Transpose", "전치"),
        KernelExample::TransposeRace => say!("Transpose, with no barrier", "전치: 배리어 누락"),
        KernelExample::Matmul => say!("Tiled matrix product", "타일 행렬 곱"),
        KernelExample::MatmulRace => {
            say!("Matrix product, with no second barrier", "행렬 곱: 두 번째 배리어 누락")
        }
        KernelExample::Swizzle => say!("Swizzled {groups}", "{group} 순서 스위즐"),
        KernelExample::SwizzleGap => {
            say!("Swizzle, with a gap in its last strip", "스위즐: 마지막 띠의 빈틈")
        }
    };
    if example.has_bug() { say!("✕ {0}", "✕ {0}", name) } else { name }
}

/// A frame's title.
pub fn description(language: &str) -> Message {
    say!(
        "A compute kernel in {0}, run for every thread and checked for bugs",
        "모든 스레드를 실행해서 버그를 찾는 {0} 컴퓨트 커널",
        language
    )
}

pub fn more_values(count: usize) -> Message {
    say!("{0} more {0|value|values}", "값 {0}개 더 보기", count)
}

pub fn confirm(field: Message) -> Message {
    say!("Confirm: {0}", "확정: {0}", field)
}

pub fn of_resource(field: Message, name: &str) -> Message {
    say!("{0} of {1}", "{1} {0}", field, name)
}

pub fn contents(contents: Contents) -> Message {
    match contents {
        Contents::Sample => say!("Sample data", "샘플 데이터"),
        Contents::Zeros => say!("Zeros", "모두 0"),
        Contents::Ramp => say!("0, 1, 2…", "0, 1, 2…"),
    }
}

fn usage(resource: &ResourceInfo) -> Message {
    match (resource.is_read, resource.is_written) {
        (true, true) => say!("read and written", "읽기·쓰기"),
        (true, false) => say!("read", "읽기"),
        (false, true) => say!("written", "쓰기"),
        (false, false) => say!("not touched", "접근 없음"),
    }
}

/// The lowest and the highest index on each axis.
pub fn touched(ranges: &[(u64, u64)]) -> Message {
    let ranges: Vec<String> = ranges.iter().map(|(low, high)| format!("{low}…{high}")).collect();
    say!(
        "Indices `{0}` were touched. Without a size, bounds are not checked.",
        "접근한 인덱스는 `{0}` 범위예요. 크기가 없어서 범위 검사는 하지 않았어요.",
        ranges.join(", ")
    )
}

pub fn failure(failure: RunnerFailure) -> (Message, Message) {
    match failure {
        RunnerFailure::Download => (
            say!("The runner could not be downloaded", "실행기를 내려받지 못했어요"),
            say!(
                "Check your connection and try again. If that does not help, reload the page: your code is kept.",
                "인터넷 연결을 확인하고 다시 시도해 보세요. 그래도 안 되면 새로고침하세요. 코드는 그대로 남아요."
            ),
        ),
        RunnerFailure::NoSimd => (
            say!("This browser cannot run kernels", "이 브라우저에서는 커널을 실행할 수 없어요"),
            say!(
                "Run, index formulas and pasted code need WebAssembly SIMD, which is missing or turned off here. A newer browser has it, and the rest works without it.",
                "커널 실행, 인덱스 식, 코드 붙여넣기에는 WebAssembly SIMD가 필요한데, 지원하지 않거나 꺼져 있어요. 최신 브라우저를 써 주세요. 다른 기능은 그대로 쓸 수 있어요."
            ),
        ),
        RunnerFailure::Refused => (
            say!("The runner was not allowed to start", "실행기를 시작할 수 없어요"),
            say!(
                "Kernels run in a web worker, which this browser or host forbids. A host's Content-Security-Policy has to allow `worker-src blob:`.",
                "커널은 웹 워커에서 실행되는데, 브라우저나 호스트가 워커를 막고 있어요. 호스트의 Content-Security-Policy에 `worker-src blob:` 설정이 필요해요."
            ),
        ),
        RunnerFailure::Crashed => (
            say!("The runner stopped unexpectedly", "실행기가 예기치 않게 멈췄어요"),
            say!(
                "It ran out of memory, or hit a bug in Threadgrid. Your code is safe, and a smaller size may get through.",
                "메모리가 부족했거나 Threadgrid의 버그예요. 코드는 그대로 있고, 크기를 줄이면 실행될 수도 있어요."
            ),
        ),
    }
}

/// `line 3`, or `lines 3, 5, 8`.
fn lines(lines: &[u32]) -> Message {
    const MOST_LISTED: usize = 6;
    let listed = lines.iter().take(MOST_LISTED).map(|&line| Message::verbatim(Param::Line(line)));
    let mut list = comma_list(listed);
    if lines.len() > MOST_LISTED {
        list = say!("{0}…", "{0}…", list);
    }
    if lines.len() == 1 {
        say!("line {0}", "{0}번 줄", list)
    } else {
        say!("lines {0}", "{0}번 줄", list)
    }
}

pub fn comma_list(items: impl Iterator<Item = Message>) -> Message {
    items.reduce(|list, next| say!("{0}, {1}", "{0}, {1}", list, next)).unwrap_or(say!("", ""))
}
