//! The figure, the four IDs and the table of names.

use super::{Message, Param};
use crate::app::View;
use crate::figure::Caption;
use crate::model::format::tuple;
use crate::model::launch::OutOfRange;
use crate::model::{Api, IdKind, Launch, PerAxis, Thread};

pub const WHAT_THIS_IS: Message = say!(
    "See which GPU thread is which, and what each does to your data.",
    "GPU 스레드가 저마다 어디에 있고, 데이터에 무슨 일을 하는지 눈으로 확인하세요."
);
pub const WAYS_IN: [(View, Message); 4] = [
    (View::Learn, say!("Learn it", "처음부터 배우기")),
    (View::Quiz, say!("Quiz myself", "퀴즈 풀기")),
    (View::Check, say!("Check my {launch}", "내 {launch} 진단")),
    (View::Run, say!("Run my kernel", "내 커널 실행")),
];
pub const CELLS_SHOW: Message = say!("Cells show", "칸에 표시");
pub const NO_LABELS: Message = say!("Nothing", "표시 안 함");
pub const HOW_TO_SELECT: Message =
    say!("Click a thread, or use the arrow keys", "스레드를 누르거나 방향키로 움직여 보세요");
pub const KEYS: Message = say!(
    "Arrow keys move one cell, and one {group} with Shift. Page Up and Page Down step through z. Home and End go to the first and last cell. Plus and minus zoom, 0 fits, and S goes to the selection.",
    "방향키는 한 칸씩, Shift 키와 함께 누르면 {group} 단위로 움직여요. Page Up, Page Down 키는 z축 이동, Home, End 키는 처음과 끝이에요. +, - 키는 확대와 축소, 0 키는 전체 보기, S 키는 선택 위치로 이동이에요.",
);
pub const ZOOM_IN: Message = say!("Zoom in", "확대");
pub const ZOOM_OUT: Message = say!("Zoom out", "축소");
pub const FIT: Message = say!("Fit", "전체");
pub const TO_SELECTION: Message = say!("Zoom to the selection", "선택한 곳으로 확대");
pub const NEARER_SLICE: Message = say!("Previous z slice", "이전 z 슬라이스");
pub const FARTHER_SLICE: Message = say!("Next z slice", "다음 z 슬라이스");
pub const LAUNCH_IN_3D: Message = say!("The {launch}, slice by slice", "{launch} 전체의 슬라이스");
pub const TURN: Message =
    say!("Drag or use the arrow keys to turn it.", "드래그하거나 방향키로 돌릴 수 있어요.");
pub const SELECTED: Message = say!("Selected thread", "선택한 스레드");
pub const NO_THREADS: Message =
    say!("Zero {groups}: no thread runs.", "{group}이 0개라서 실행되는 스레드가 없어요.");
pub const EDGE_INDEX: Message = say!(
    "This is a smaller edge {group}. The index shown assumes that its own size is used, which we have not confirmed for this API.",
    "크기가 줄어든 가장자리 {group}이에요. 여기 보이는 인덱스는 줄어든 크기를 쓴다고 가정한 값이고, 이 API에서는 확인하지 못했어요."
);
pub const NAMES: Message = say!("The same IDs in all six APIs", "여섯 가지 API의 이름 비교");
pub const NAME_ROWS: [Message; 4] = [
    say!("Group size", "그룹 크기"),
    say!("Group count", "그룹 개수"),
    say!("The call counts", "호출에 넘기는 값"),
    say!("Its words", "용어"),
];
pub const NO_BUILTIN: Message = say!("no built-in", "내장 변수 없음");
pub const NAME_NOTES: Message = say!(
    "OpenCL's names are functions, such as `get_global_id(0)`; `get_local_linear_id` and `get_enqueued_local_size` need OpenCL C 2.0. OpenCL promises no group size above 1, so query `CL_KERNEL_WORK_GROUP_SIZE`. {Index} numbers a thread within its {group}; it does not number {groups}.",
    "OpenCL의 이름은 `get_global_id(0)`처럼 부르는 함수이고, `get_local_linear_id`, `get_enqueued_local_size` 함수는 OpenCL C 2.0부터 있어요. OpenCL은 그룹 크기를 1까지만 보장하므로 `CL_KERNEL_WORK_GROUP_SIZE` 값을 조회해야 해요. {Index} 값은 {group} 안에서 스레드에 매긴 번호이지, {group}의 번호가 아니에요.",
);

pub fn group_in_3d(thread: &Thread) -> Message {
    say!("{Group} {0}", "{group} {0}", Param::id(IdKind::Group, &thread.group.to_array()))
}

/// Uses no API's nouns, since it heads a row of them all.
pub fn id_title(kind: IdKind) -> Message {
    match kind {
        IdKind::Group => say!("Group ID", "그룹 ID"),
        IdKind::Local => say!("ID in group", "그룹 내 ID"),
        IdKind::Global => say!("Global ID", "전역 ID"),
        IdKind::Index => say!("Index in group", "그룹 내 인덱스"),
    }
}

pub fn id_meaning(kind: IdKind) -> Message {
    match kind {
        IdKind::Group => say!("Which {group} of the {launch}", "{launch}에서 어느 {group}인지"),
        IdKind::Local => say!("Where inside that {group}", "그 {group} 안에서의 위치"),
        IdKind::Global => say!("Where in the whole {launch}", "{launch} 전체에서의 위치"),
        IdKind::Index => say!(
            "Its number inside the {group}, row by row",
            "{group} 안에서 행 순서대로 매긴 번호"
        ),
    }
}

/// `None` where the API has a built-in.
pub fn computed(api: Api, kind: IdKind) -> Option<Message> {
    let expression = api.id(kind).expression?;
    Some(match kind {
        IdKind::Global => say!(
            "{0} is not built in. Compute it on each axis: `{1}`",
            "{0} 값은 내장 변수가 아니라서 축마다 직접 계산해요: `{1}`",
            kind,
            expression
        ),
        _ => say!(
            "{0} is not built in. Compute it: `{1}`",
            "{0} 값은 내장 변수가 아니라서 직접 계산해요: `{1}`",
            kind,
            expression
        ),
    })
}

pub fn call_counts(api: Api) -> Message {
    match (api.spec().groups_call, api.spec().threads_call) {
        (Some(groups), Some(threads)) => say!(
            "groups (`{0}`) or threads (`{1}`)",
            "그룹 개수(`{0}`) 또는 스레드 개수(`{1}`)",
            groups.name,
            threads.name
        ),
        (Some(_), None) => say!("groups", "그룹 개수"),
        (None, _) => say!("threads", "스레드 개수"),
    }
}

pub fn out_of_range(range: &OutOfRange) -> Message {
    say!(
        "Out of range. It runs from `{0}` to `{1}`.",
        "범위를 벗어났어요. 가능한 범위: `{0}` ~ `{1}`",
        tuple(&PerAxis::ZERO.leading(range.last.len())),
        tuple(&range.last)
    )
}

pub fn figure(launch: &Launch) -> Message {
    let [groups, size] = [launch.groups().0, launch.size().axes()].map(|axes| axes.join(" × "));
    say!(
        "A grid of {0} {groups}, each of {1} threads.",
        "스레드 {1}개짜리 {group}이 {0}개 놓인 격자.",
        groups,
        size
    )
}

pub fn thread(thread: &Thread) -> Message {
    let id = |kind: IdKind| Param::id(kind, &thread.id(kind));
    say!(
        "The selected thread has {GroupId} {0}, {LocalId} {1}, {GlobalId} {2} and {Index} {3}.",
        "선택한 스레드의 ID는 {GroupId} {0}, {LocalId} {1}, {GlobalId} {2}, {Index} {3}입니다.",
        id(IdKind::Group),
        id(IdKind::Local),
        id(IdKind::Global),
        id(IdKind::Index),
    )
}

pub fn cell(place: &[u64]) -> Message {
    say!("Cell {0}", "{0} 칸", tuple(place))
}

pub fn caption(caption: Caption) -> Message {
    match caption {
        Caption::Empty => NO_THREADS,
        Caption::Group(axis, number) => {
            say!("{group} {0} = {1}", "{group} {0} = {1}", axis, number.to_string())
        }
        Caption::WholeGroups { groups, size } => {
            say!("`{0}` {0|group|groups} × `{1}`", "{group} `{0}`개 × `{1}`", groups, size)
        }
        Caption::SquareOfGroups([1, 1]) => say!("1 square = 1 {group}", "한 칸 = {group} 1개"),
        Caption::SquareOfGroups([x, y]) => {
            say!("1 square = {0} × {1} {groups}", "한 칸 = {group} {0} × {1}개", x, y)
        }
        Caption::SquareOfThreads([x, y]) => {
            say!("1 square = {0} × {1} threads", "한 칸 = 스레드 {0} × {1}개", x, y)
        }
        Caption::SquareOfElements([x, y]) => {
            say!("1 square = {0} × {1} elements", "한 칸 = 원소 {0} × {1}개", x, y)
        }
        Caption::Wrapped { columns } => {
            say!("One line along x, wrapped every {0}", "x축 한 줄을 {0}개마다 줄바꿈", columns)
        }
        Caption::Sampled(side) => say!("1 in {0}×{0} shown", "{0}×{0}개 중 1개 표시", side),
        Caption::Stretched => say!("not to scale", "가로세로 비율 다름"),
    }
}

pub fn nouns(api: Api) -> Message {
    say!("{0}, {group}, {launch}", "{0}, {group}, {launch}", api.spec().thread_noun)
}
