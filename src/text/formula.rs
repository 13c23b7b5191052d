//! Check's test of an index formula.

use super::{Message, Param, check};
use crate::check::Pattern;
use crate::check::analysis::{Counts, MAX_SIZE};
use crate::check::formula::{Fault, MAX_LENGTH, MAX_NESTING};
use crate::model::format::tuple;
use crate::model::{Extent, GlobalId, IdKind, Launch};

pub const TITLE: Message = say!("Test an index formula", "인덱스 식 검사");
pub const INTRO: Message = say!(
    "See which elements are written twice, never, or out of bounds.",
    "두 번 쓰는 원소, 한 번도 쓰지 않는 원소, 범위 밖 쓰기를 찾아요."
);
pub const OPEN_IN_RUN: Message = say!("Open in Run", "실행 화면에서 열기");
pub const INDEX: Message = say!("Index", "인덱스");
pub const GUARD: Message = say!("Writes if (optional)", "쓰는 조건(선택)");
pub const NAMES_TITLE: Message = say!("Names you can use", "쓸 수 있는 이름");
pub const NAMES: Message = say!(
    "`id`, `localId`, `groupId`, `groupSize` and `groupCount` with `.x`, `.y` or `.z`; `localIndex`; `width`, `height`, `depth`; `count` or `N`; `index` or `i` in the condition; and every API's own built-ins. C operators, `min` and `max`, in unsigned 32 bits that wrap. Declarations, casts and `if (…)` work too, and `int` is signed.",
    "`id`, `localId`, `groupId`, `groupSize`, `groupCount`(뒤에 `.x`, `.y`, `.z`), `localIndex`, `width`, `height`, `depth`, `count` 또는 `N`, 조건에서는 `index` 또는 `i`, 그리고 각 API의 내장 변수. C 연산자와 `min`, `max` 함수를 부호 없는 32비트로 계산해요. 변수 선언, 형 변환, `if (…)`도 쓸 수 있고 `int`에는 부호가 있어요.",
);
pub const ONE_WRITE: Message = say!(
    "A formula is one write per thread, so elements per thread and the loop are left out of it.",
    "식은 스레드마다 한 번 쓰는 것으로 계산해요. 스레드당 원소 수와 루프는 반영하지 않아요."
);
pub const WORKING: Message =
    say!("Running the formula on every thread…", "모든 스레드에서 식을 계산하는 중…");
pub const UNREADABLE: Message = say!("The formula cannot be run", "식을 실행할 수 없어요");
pub const ONCE: Message = say!("Written once", "한 번 쓴 원소");
pub const MANY: Message = say!("Written more than once", "여러 번 쓴 원소");
pub const NEVER: Message = say!("Never written", "쓰지 않은 원소");
pub const OUT_OF_BOUNDS: Message = say!("Writes out of bounds", "범위 밖 쓰기");
pub const SHOWS: Message = say!("Grid shows", "격자에 표시");
pub const VIEWS: [Message; 2] = [say!("Data", "데이터"), say!("Threads", "스레드")];
pub const PICK: Message = say!(
    "Pick an element to see which threads wrote it.",
    "원소를 고르면 어느 스레드가 썼는지 보여 드려요."
);

pub fn headline(counts: &Counts) -> Message {
    match (counts.many, counts.never, counts.out_of_bounds) {
        (0, 0, 0) => {
            say!("Every element is written exactly once", "모든 원소에 정확히 한 번씩 써요")
        }
        (0, 0, writes) => {
            say!("{0} {0|write lands|writes land} out of bounds", "범위 밖에 {0}번 써요", writes)
        }
        (many, 0, _) => say!(
            "{0} {0|element is|elements are} written more than once",
            "원소 {0}개에 여러 번 써요",
            many
        ),
        (0, never, _) => say!(
            "{0} {0|element is|elements are} never written",
            "원소 {0}개에는 한 번도 쓰지 않아요",
            never
        ),
        (many, never, _) => say!(
            "{0} {0|element is|elements are} written more than once, and {1} never",
            "원소 {0}개에는 여러 번 쓰고, {1}개에는 한 번도 쓰지 않아요",
            many,
            never
        ),
    }
}

pub fn advice(pattern: Pattern) -> Message {
    match pattern {
        Pattern::NoGuard => say!(
            "Spare threads run past the end. Add a guard, such as `index < count`.",
            "남는 스레드가 끝을 넘어가요. `index < count` 같은 조건을 넣으세요."
        ),
        Pattern::LooseGuard => say!(
            "The guard lets spare threads through. Look for `<=` where `<` is meant, or an axis that it leaves out.",
            "조건이 남는 스레드를 다 막지 못해요. `<` 자리에 `<=` 연산자를 썼거나 빠뜨린 축이 없는지 보세요."
        ),
        Pattern::InvertedGuard => say!(
            "No thread passes the guard. If it is the test of an early return, give its opposite.",
            "조건을 통과하는 스레드가 없어요. 일찍 return하는 조건이라면 그 반대를 넣으세요."
        ),
        Pattern::TightGuard => say!(
            "The guard stops too many threads. Check which ID it tests: a global ID matches once in all, a local one once in each {group}.",
            "조건이 너무 많은 스레드를 막고 있어요. 어떤 ID를 검사하는지 보세요. 전역 ID는 전체에서 한 번, 그룹 내 ID는 {group}마다 한 번 일치해요."
        ),
        Pattern::Race => say!(
            "Threads race for the same element. Either the index leaves out an axis that the {launch} uses, or an axis is unguarded and spills into the next row.",
            "여러 스레드가 같은 원소를 두고 경쟁해요. {launch}가 쓰는 축이 인덱스에서 빠졌거나, 검사하지 않은 축이 다음 행으로 넘치는 경우예요."
        ),
        Pattern::ShortLaunch => say!(
            "The {launch} does not reach all of the data. Round the number of {groups} up, and guard the spare threads that this adds.",
            "{launch}가 데이터 끝까지 닿지 않아요. {group} 개수를 올림하고, 그만큼 남는 스레드는 조건으로 막으세요."
        ),
        Pattern::OffByOne => say!(
            "The index is likely off by one. IDs count from 0.",
            "인덱스가 한 칸 밀린 것 같아요. ID는 0부터 시작해요."
        ),
        Pattern::Skips => say!(
            "The index skips ahead. The stride may be wrong: a {group}'s stride is its size, not the number of {groups}. Or a global ID is multiplied as if it were a {group} ID.",
            "인덱스가 건너뛰고 있어요. 스트라이드가 틀렸거나({group}의 스트라이드는 {group} 개수가 아니라 크기예요), 전역 ID를 {group} ID처럼 곱했을 수 있어요."
        ),
        Pattern::Overlaps => say!(
            "Ranges overlap, so an axis is left out or a stride is too small. A row's stride is the data's width, and a {group}'s is its size.",
            "범위가 겹쳐요. 빠뜨린 축이 있거나 스트라이드가 너무 작은 것 같아요. 행의 스트라이드는 데이터의 너비, {group}의 스트라이드는 {group} 크기예요."
        ),
    }
}

pub const FOLDED: Message = say!(
    "The folded index reaches every element once",
    "접어서 만든 인덱스가 모든 원소에 한 번씩 닿아요"
);

pub fn fault(fault: Fault, text: &str) -> Message {
    match fault {
        Fault::Unexpected => say!(
            "Syntax error: `{0}` is not expected here.",
            "문법 오류예요. 여기에 올 수 없는 것: `{0}`",
            text
        ),
        Fault::UnexpectedEnd => {
            say!("Syntax error: the formula ends too soon.", "문법 오류예요. 식이 중간에 끝났어요.")
        }
        Fault::TooLong => say!(
            "Too long: the limit is {0} characters.",
            "너무 길어요. {0}자까지 쓸 수 있어요.",
            MAX_LENGTH
        ),
        Fault::TooDeep => say!(
            "Nested too deeply: the limit is {0} levels.",
            "중첩이 너무 깊어요. {0}단계까지 쓸 수 있어요.",
            MAX_NESTING
        ),
        Fault::UnknownName => say!("Unknown name: `{0}`", "모르는 이름이에요: `{0}`", text),
        Fault::NeedsAxis => say!(
            "`{0}` has three axes. Pick one, as in `{0}.x`.",
            "`{0}` 값에는 축이 세 개 있어요. `{0}.x`처럼 하나를 고르세요.",
            text
        ),
        Fault::Unsupported => say!(
            "A formula has only integers of 32 or 64 bits, and Run takes the rest: `{0}`",
            "식에는 32비트와 64비트 정수만 쓸 수 있어요. 그 밖의 코드는 실행 화면에서 돌려 보세요: `{0}`",
            text
        ),
        Fault::DivisionByZero(None) => say!("Division by zero.", "0으로 나누고 있어요."),
        Fault::DivisionByZero(Some(thread)) => say!(
            "Division by zero: `{0}` is 0 for thread {1}.",
            "0으로 나눠요. {1} 스레드에서 `{0}` 값이 0이에요.",
            text,
            Param::id(IdKind::Global, &thread.to_array())
        ),
    }
}

pub fn too_large() -> Message {
    say!(
        "The formula was not run: the limit is {0} threads, and as many elements. Scaling down changes named sizes such as `width` and `count`, but not numbers typed in the formula.",
        "식은 실행하지 않았어요. 스레드와 원소 각각 {0}개까지만 검사해요. 크기를 줄이면 `width`, `count` 같은 이름의 값만 바뀌고 식에 직접 쓴 숫자는 그대로예요.",
        MAX_SIZE
    )
}

pub fn scale_down(launch: &Launch, data: Extent) -> Message {
    say!(
        "Scale down to {0} {groups} over {1}",
        "{group} {0}개, 데이터 {1} 크기로 줄이기",
        check::size(Extent(launch.groups().0)),
        check::size(data)
    )
}

pub fn writers(place: &[u64], element: u64, count: u64) -> Message {
    say!(
        "Element {0}, at index {1}, is written by {2} {2|thread|threads}.",
        "{0} 위치(인덱스 {1})의 원소에 쓰는 스레드는 {2}개예요.",
        tuple(place),
        element,
        count
    )
}

pub fn target(thread: GlobalId, target: Option<i128>, place: Option<&[u64]>) -> Message {
    let thread = Param::id(IdKind::Global, &thread.to_array());
    match (target.map(|index| index.to_string()), place) {
        (None, _) => say!(
            "Thread {0} writes nothing: the guard stops it.",
            "{0} 스레드는 조건에 걸려서 쓰지 않아요.",
            thread
        ),
        (Some(index), None) => say!(
            "Thread {0} writes index {1}, which is out of bounds.",
            "{0} 스레드는 범위 밖인 {1}번 인덱스에 써요.",
            thread,
            index
        ),
        (Some(index), Some(place)) => say!(
            "Thread {0} writes index {1}, which is element {2}.",
            "{0} 스레드는 {1}번 인덱스, 곧 {2} 위치의 원소에 써요.",
            thread,
            index,
            tuple(place)
        ),
    }
}

pub fn figure(data: Extent) -> Message {
    say!(
        "The {0} data, coloured by how often each element is written.",
        "원소마다 쓴 횟수를 색으로 나타낸 {0} 크기의 데이터.",
        check::size(data)
    )
}

pub const LEGEND: Message =
    say!("red: never written · orange: 2+ times", "빨강: 쓰지 않음 · 주황: 2번 이상 씀");
pub const COVERAGE: Message = say!("Leaving the formula aside", "식을 빼고 본 커버리지");

pub fn first_stray(thread: GlobalId) -> Message {
    say!(
        "See the first thread to write outside, {0}",
        "범위 밖에 처음 쓰는 스레드 보기: {0}",
        Param::id(IdKind::Global, &thread.to_array())
    )
}
