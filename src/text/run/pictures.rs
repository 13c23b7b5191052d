//! Run's pictures: their controls, their legends, and the picked element.

use super::comma_list;
use super::finding::Ids;
use crate::kernel::finding::{AccessKind, Touch};
use crate::kernel::report::{ResourceInfo, Space};
use crate::kernel::trace::{Colouring, ElementStory, Trace};
use crate::model::format::joined;
use crate::model::{IdKind, Launch, Thread};
use crate::text::{Message, Param};

pub const PICTURES: Message = say!("Pictures", "그림");
pub const THREADS: Message = say!("Threads", "스레드");
pub const COLOUR_BY: Message = say!("Colour by", "색 기준");
pub const SHOW_FINDING: Message = say!("Show me", "위치 보기");
pub const WHOLE_RUN: Message = say!("Whole run", "전체 실행");
pub const EARLIER_PHASE: Message = say!("Back one barrier", "이전 배리어 구간");
pub const LATER_PHASE: Message = say!("On to the next barrier", "다음 배리어 구간");
pub const SHOW_ALL: Message = say!("Show all pictures", "그림 모두 보기");
pub const DAMAGE: Message = say!(
    "Racing reads get the older value, as on a GPU they may",
    "경쟁 상태에서 이전 값 읽기(GPU에서 생길 수 있는 결과)"
);
pub const DAMAGE_NOTE: Message = say!(
    "Racing reads were given the older value. That is one of the results that a GPU may give.",
    "경쟁 상태에서는 이전 값을 읽도록 했어요. GPU에서 나올 수 있는 결과 중 하나예요."
);
pub const CUT_SHORT: Message = say!(
    "Too many accesses to outline: only the first are shown.",
    "접근이 너무 많아서 앞부분만 표시했어요."
);
pub const NOT_DRAWN: Message = say!("No picture", "그림 없음");
pub const FORGET_ELEMENT: Message = say!("Deselect the element", "원소 선택 해제");

pub const IT_WRITES: Message = say!("it writes", "이 스레드가 쓴 곳");
pub const IT_READS: Message = say!("it reads", "이 스레드가 읽은 곳");
pub const GROUP_TOUCHES: Message = say!("its {group} touches", "같은 {group}이 접근한 곳");
pub const AT_WORK: Message = say!("threads at work", "메모리에 접근하는 스레드");
pub const AT_FAULT: Message = say!("has a problem", "문제가 있는 원소");
pub const AT_FAULT_SOMEWHERE: Message =
    say!("has a problem in some {group}", "어느 {group}에서든 문제가 생긴 원소");
pub const OUTSIDE: Message = say!("out of bounds", "범위 밖 접근");
pub const PICKED: Message =
    say!("the picked element, and its threads", "고른 원소와 거기에 접근한 스레드");
pub const FLOW: Message = say!("read, then written", "읽은 곳에서 쓴 곳으로");

pub fn colouring(colouring: Colouring) -> Message {
    match colouring {
        Colouring::Value => say!("Value", "값"),
        Colouring::Accesses => say!("Accesses", "접근 횟수"),
        Colouring::Group => say!("{Group}", "{group}"),
        Colouring::Wave => say!("{Wave}", "{wave}"),
    }
}

/// Stands before a picture's scale.
pub fn scale(colouring: Colouring, is_image: bool) -> Message {
    match colouring {
        Colouring::Value if is_image => say!("values as RGB", "값을 RGB 색으로 표시"),
        Colouring::Value => say!("value", "값"),
        Colouring::Accesses => say!("accesses", "접근 횟수"),
        Colouring::Group => say!("{group}", "{group}"),
        Colouring::Wave => say!("{wave}", "{wave}"),
    }
}

/// The same, where each element has several numbers.
pub fn component(position: usize, count: usize) -> Message {
    say!("component {0} of {1}:", "성분 {1}개 중 {0}번째:", position, count)
}

pub fn colouring_note(colouring: Colouring) -> Option<Message> {
    Some(match colouring {
        Colouring::Value => return None,
        Colouring::Accesses => say!(
            "Reads and writes together. Plain cells have none.",
            "읽기와 쓰기를 합한 횟수예요. 색이 없는 칸에는 접근이 없어요."
        ),
        Colouring::Group => say!(
            "The {group} that writes an element, or that first reads an input. They are numbered row by row.",
            "색은 각 원소에 값을 쓴 {group} 번호예요. 입력 데이터는 처음 읽은 쪽을 표시하고, 번호는 행 우선 순서로 매겨요."
        ),
        Colouring::Wave => say!(
            "The {wave} that writes an element, or that first reads an input. Each is taken to be consecutive threads of a {group}.",
            "색은 각 원소에 값을 쓴 {wave} 번호예요. 입력 데이터는 처음 읽은 쪽을 표시해요. {group} 안의 연속된 스레드끼리 묶인다고 가정해요."
        ),
    })
}

pub fn groups(launch: &Launch) -> Message {
    let counts = joined(&launch.groups().leading(launch.rank()), " × ");
    let threads = launch.extent().total();
    if launch.groups().total() == 1 {
        say!("{0} ran, in 1 {group}", "{0}개 실행 · {group} 1개", threads)
    } else {
        say!("{0} ran, in {1} {groups}", "{0}개 실행 · {group} {1}개", threads, counts)
    }
}

/// What a resource's picture is of.
pub fn subject(
    resource: &ResourceInfo,
    thread: Option<(&Thread, &Launch)>,
    is_ladder: bool,
) -> Message {
    let (Space::Shared, Some((thread, launch))) = (resource.space, thread) else {
        return super::usage(resource);
    };
    let group = Ids { rank: launch.rank() }.of(thread, IdKind::Group);
    if is_ladder {
        say!("in {group} {0}, phase by phase", "{0}번 {group}의 구간별 변화", group)
    } else {
        say!("shared by {group} {0}", "{0}번 {group}의 공유 메모리", group)
    }
}

pub fn picture_of(name: Message) -> Message {
    say!("Picture of {0}.", "{0} 그림.", name)
}

pub fn show_only(name: Message) -> Message {
    say!("Enlarge: {0}", "크게 보기: {0}", name)
}

pub fn phase_number(trace: &Trace) -> Message {
    match trace.phase {
        Some(phase) => say!(
            "Phase {0} of {1}",
            "구간 {0} / {1}",
            u64::from(phase) + 1,
            u64::from(trace.phases)
        ),
        None => WHOLE_RUN,
    }
}

/// Where the phase lies in the code, and how many threads work in it.
pub fn phase(trace: &Trace) -> Option<Message> {
    trace.phase?;
    let stretch = match trace.between.map(|line| line.map(Param::Line)) {
        [None, None] => return None,
        [None, Some(end)] => {
            say!("From the start to the barrier on line {0}", "시작부터 {0}번 줄의 배리어까지", end)
        }
        [Some(start), None] => {
            say!("From the barrier on line {0} to the end", "{0}번 줄의 배리어부터 끝까지", start)
        }
        [Some(start), Some(end)] => say!(
            "From the barrier on line {0} to that on line {1}",
            "{0}번 줄의 배리어부터 {1}번 줄의 배리어까지",
            start,
            end
        ),
    };
    let at_work: u64 = trace.at_work.iter().map(|run| run.length as u64).sum();
    Some(say!(
        "{0}, {1} {1|thread|threads} of the {group} {1|touches|touch} memory.",
        "{0}, {group} 안의 스레드 {1}개가 메모리에 접근해요.",
        stretch,
        at_work
    ))
}

pub fn element(story: &ElementStory) -> Message {
    let name = story.name.as_str();
    match &story.value {
        _ if story.is_outside => say!("`{0}` is out of bounds", "`{0}`: 범위 밖이에요", name),
        Some(value) => say!("`{0}` = `{1}`", "`{0}` = `{1}`", name, value.as_str()),
        None => say!("`{0}` has not been written", "`{0}`: 기록된 값이 없어요", name),
    }
}

pub const UNTOUCHED: Message =
    say!("No thread reads or writes it.", "읽거나 쓰는 스레드가 없어요.");
pub const UNTOUCHED_IN_PHASE: Message = say!(
    "No thread reads or writes it in this phase.",
    "이 구간에서는 읽거나 쓰는 스레드가 없어요."
);

/// Stands before the threads that do so.
pub fn element_line(touch: &Touch, count: u64) -> Message {
    let sentence = match touch.kind {
        AccessKind::Read => {
            say!("Line {0} reads it {1} {1|time|times}:", "{0}번 줄에서 {1}회 읽어요:")
        }
        AccessKind::Write => {
            say!("Line {0} writes it {1} {1|time|times}:", "{0}번 줄에서 {1}회 써요:")
        }
        AccessKind::Atomic => say!(
            "Line {0} updates it atomically {1} {1|time|times}:",
            "{0}번 줄에서 원자적 연산을 {1}회 수행해요:"
        ),
    };
    sentence.with(Param::Line(touch.line)).with(count.into())
}

pub fn thread(thread: &Thread, launch: &Launch) -> Message {
    say!("thread {0}", "{0}번 스레드", Ids { rank: launch.rank() }.of(thread, IdKind::Global))
}

pub fn threads(touches: &[Touch], launch: &Launch) -> Message {
    comma_list(touches.iter().map(|touch| thread(&touch.thread, launch)))
}
