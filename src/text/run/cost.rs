//! What accesses and branches cost, and what other wave sizes give.

use super::finding::{self, Ids};
use crate::kernel::cost::{
    AccessCost, BranchCost, CostCause, Costs, Measure, SECTOR_BYTES, Traffic, Uncounted,
    WaveRequest,
};
use crate::kernel::finding::AccessKind;
use crate::kernel::report::RunState;
use crate::kernel::{WaveOutcome, WaveTrial};
use crate::model::{IdKind, Launch, Thread};
use crate::text::{Message, Param};

pub const COST: Message = say!("Cost", "비용");
pub const COUNTING: Message = say!("Counting…", "세는 중…");
pub const RULES: Message = say!(
    "By NVIDIA's rules: 32-byte sectors, and 32 banks. They count traffic, and predict no time.",
    "NVIDIA 기준(32바이트 섹터, 뱅크 32개)이에요. 트래픽만 세고, 실행 시간은 예측하지 않아요."
);
pub const IN_DOUBT: Message = say!(
    "Some counts rest on sample data or on inputs that were assumed.",
    "일부 수치는 샘플 데이터나 가정한 입력에 따른 값이에요."
);
pub const COLUMNS: [Message; 4] = [
    say!("Access", "접근"),
    say!("Requests", "요청"),
    say!("In all", "합계"),
    say!("Each request", "요청당"),
];
pub const BANKS: Message = say!("banks", "뱅크");
pub const MARKED: Message = say!("the {wave}, and what it touches", "{wave} 및 접근한 원소");
pub const EARLIER_WAVE: Message = say!("Previous {wave}", "이전 {wave}");
pub const LATER_WAVE: Message = say!("Next {wave}", "다음 {wave}");
pub const EARLIER_TURN: Message = say!("Previous turn", "이전 반복");
pub const LATER_TURN: Message = say!("Next turn", "다음 반복");
pub const TRY_WAVES: Message = say!("Try other {wave} sizes", "다른 {wave} 크기로 테스트");

/// With one decimal, unless it is whole.
fn per_request(count: u64, traffic: &Traffic) -> Param {
    let tenths = (10 * count + traffic.requests / 2) / traffic.requests.max(1);
    if tenths.is_multiple_of(10) {
        (tenths / 10).into()
    } else {
        format!("{}.{}", tenths / 10, tenths % 10).into()
    }
}

/// Rounded down, so that 100% means that nothing is wasted.
fn percent_used(traffic: &Traffic) -> u64 {
    100 * traffic.used_bytes / (traffic.units * u64::from(SECTOR_BYTES)).max(1)
}

pub fn units(measure: Measure, count: impl Into<Param>) -> Message {
    match measure {
        Measure::Sectors => say!("{0} {0|sector|sectors}", "섹터 {0}개", count.into()),
        Measure::Passes => say!("{0} {0|pass|passes}", "패스 {0}회", count.into()),
    }
}

pub fn place(access: &AccessCost) -> Message {
    let sentence = match access.kind {
        AccessKind::Read => say!("Line {0} reads `{1}`", "{0}번 줄 `{1}` 읽기"),
        AccessKind::Write => say!("Line {0} writes `{1}`", "{0}번 줄 `{1}` 쓰기"),
        AccessKind::Atomic => say!("Line {0} updates `{1}`", "{0}번 줄 `{1}` 원자적 연산"),
    };
    let index = access.index.as_ref().map_or_default(|index| format!("[{index}]"));
    sentence.with(Param::Line(access.line)).with(format!("{}{index}", access.name).into())
}

pub fn each_request(measure: Measure, traffic: &Traffic) -> Message {
    let units = units(measure, per_request(traffic.units, traffic));
    match measure {
        Measure::Sectors => say!("{0}, {1}% used", "{0}, {1}% 사용", units, percent_used(traffic)),
        Measure::Passes => units,
    }
}

/// "Line 6 reads `image`: 16 sectors a request, where 4 would do"
pub fn waste(access: &AccessCost) -> Option<Message> {
    let traffic = &access.traffic;
    let measure = access.measure.ok().filter(|_| traffic.waste() > 0)?;
    Some(say!(
        "{0}: {1} a request, where {2} would do",
        "{0}: 요청당 {1}(최소 {2})",
        place(access),
        units(measure, per_request(traffic.units, traffic)),
        per_request(traffic.fewest, traffic)
    ))
}

pub fn uncounted(reason: Uncounted) -> Message {
    match reason {
        Uncounted::Texture => say!(
            "No number: a texture's layout is the driver's own, so coordinates do not tell the sectors.",
            "텍스처의 메모리 배치는 드라이버가 정해서, 좌표만으로는 섹터 수를 알 수 없어요."
        ),
        Uncounted::Constant => say!(
            "No number: constant memory has its own cache, and these rules are not about it.",
            "상수 메모리는 전용 캐시를 써서 이 규칙이 적용되지 않아요."
        ),
        Uncounted::SharedAtomic => say!(
            "No number: these rules do not cover atomics in shared memory.",
            "공유 메모리의 원자적 연산에는 이 규칙이 적용되지 않아요."
        ),
        Uncounted::Unused => say!(
            "No number: nothing uses the value, so a compiler drops the read.",
            "읽은 값을 사용하는 곳이 없어서 컴파일러가 이 읽기를 없애요."
        ),
    }
}

/// The worst access and its likely cause, or else that there is none.
pub fn headline(costs: &Costs) -> (Message, Option<Message>) {
    let worst = costs.ranking().first().map(|&place| &costs.accesses[place]);
    match worst.map(|access| (access, access.measure, access.worst)) {
        Some((access, Ok(measure), Some(request)))
            if let (Some(title), Some(reason)) = (waste(access), request.cause) =>
        {
            (title, Some(cause(reason, measure)))
        }
        Some((_, _, Some(_))) => (
            say!("Every counted request takes the fewest it can", "집계한 요청에는 낭비가 없어요"),
            None,
        ),
        _ => (say!("No access here has a number", "집계할 수 있는 접근이 없어요"), None),
    }
}

pub fn cause(cause: CostCause, measure: Measure) -> Message {
    match (cause, measure) {
        (CostCause::Swapped(apart), _) => say!(
            "It looks as if x and y are swapped. A {wave} runs along x, and its neighbours are {0} elements apart, while neighbours in y are side by side. Let x pick the column or, if another line needs this order, go through a shared tile.",
            "x와 y가 뒤바뀐 것 같아요. 한 {wave}의 스레드는 x 방향으로 늘어서는데, x 방향 이웃은 원소 {0}개만큼 떨어져 있고 y 방향 이웃이 붙어 있어요. x로 열을 정하세요. 다른 줄에서 지금 순서가 필요하면 공유 메모리 타일을 거치면 돼요.",
            apart
        ),
        (CostCause::TileWidth { width, padded }, _) => say!(
            "The tile is {0} wide, so the elements of a column fall into the same banks, and take turns. With rows padded to {1}, this request would have no conflict.",
            "타일 너비({0}) 때문에 한 열의 원소가 같은 뱅크에 몰려 차례로 처리돼요. 한 행을 {1}칸으로 패딩하면 이 요청의 충돌은 없어져요.",
            width,
            padded
        ),
        (CostCause::Stride(apart), Measure::Sectors) => say!(
            "Neighbouring threads have a stride of {0} elements. A sector comes whole, and this request uses only a part of each.",
            "이웃 스레드 간 스트라이드가 원소 {0}개예요. 섹터는 통째로 오가는데 이 요청은 그 일부만 사용해요.",
            apart
        ),
        (CostCause::Stride(apart), Measure::Passes) => say!(
            "Neighbouring threads have a stride of {0} elements, so they crowd into some of the banks. Give them neighbouring elements.",
            "이웃 스레드 간 스트라이드가 원소 {0}개라서 일부 뱅크에만 몰려요. 이웃 스레드가 이웃 원소에 접근하게 해 보세요.",
            apart
        ),
        (CostCause::IdleThreads(every), _) => say!(
            "Only one thread in {0} takes part, and the elements of the others lie unused between theirs.",
            "스레드 {0}개 중 하나만 참여해서, 그 사이에 있는 나머지 스레드의 원소는 사용하지 않아요.",
            every
        ),
        (CostCause::ArrayOfStructs { element_bytes, request_bytes }, _) => say!(
            "This is an array of structs: each request takes {1} of an element's {0} bytes. With an array for each member, neighbouring threads would get neighbouring bytes.",
            "구조체 배열(AoS)이라서 요청 하나가 원소의 {0}바이트 중 {1}바이트만 사용해요. 멤버마다 배열을 따로 두면(SoA) 이웃 스레드가 이웃 바이트에 접근해요.",
            u64::from(element_bytes),
            u64::from(request_bytes)
        ),
        (CostCause::Misaligned(bytes), _) => say!(
            "The start is misaligned. The addresses are side by side, but begin {0} {0|byte|bytes} into a sector, and so reach into one more.",
            "시작 주소가 정렬되지 않았어요. 주소는 연속이지만 섹터의 {0}바이트 지점에서 시작해서 섹터가 하나 더 필요해요.",
            u64::from(bytes)
        ),
        (CostCause::ShortRows(threads), Measure::Sectors) => say!(
            "A {wave} spans several rows of {0} {0|thread|threads}, and each row uses only a part of its sectors.",
            "{wave} 하나가 스레드 {0}개짜리 행 여러 개에 걸쳐 있고, 각 행은 섹터의 일부만 사용해요.",
            threads
        ),
        (CostCause::ShortRows(threads), Measure::Passes) => say!(
            "A {wave} spans several rows of {0} {0|thread|threads}, and the rows fall into the same banks.",
            "{wave} 하나가 스레드 {0}개짜리 행 여러 개에 걸쳐 있고, 그 행들이 같은 뱅크에 겹쳐요.",
            threads
        ),
        (CostCause::Scattered, _) => say!(
            "The addresses within a {wave} are scattered, with no steady step between them.",
            "한 {wave} 안의 주소가 일정한 간격 없이 흩어져 있어요."
        ),
    }
}

fn splits(branch: &BranchCost) -> Message {
    say!(
        "splits its {wave} in {0} of {1} {1|visit|visits}",
        "{1}회 중 {0}회 {wave} 다이버전스",
        branch.splits,
        branch.waves
    )
}

pub fn branch(branch: &BranchCost) -> Message {
    say!("Line {0} {1}", "{0}번 줄: {1}", Param::Line(branch.line), splits(branch))
}

/// The line's most wasteful access, or else its branch.
pub fn beside_line(costs: &Costs, line: u32) -> Option<Message> {
    let own = costs.accesses.iter().filter(|access| access.line == line && access.worst.is_some());
    let Some(access) = own.max_by_key(|access| access.traffic.waste()) else {
        let own = costs.branches.iter().filter(|branch| branch.line == line && branch.splits > 0);
        return own.max_by_key(|branch| branch.splits).map(splits);
    };
    let count = per_request(access.traffic.units, &access.traffic);
    Some(say!("{0} a request", "요청당 {0}", units(access.measure.ok()?, count)))
}

pub fn wave(request: &WaveRequest) -> Message {
    say!("{wave} {0}", "{wave} {0}", u64::from(request.wave))
}

pub fn wave_of_group(request: &WaveRequest, thread: &Thread, launch: &Launch) -> Message {
    let group = Ids { rank: launch.rank() }.of(thread, IdKind::Group);
    say!("{0} of {group} {1}", "{1}번 {group}의 {0}", wave(request), group)
}

pub fn turn(request: &WaveRequest) -> Message {
    say!("turn {0} of {1}", "반복 {0}/{1}", u64::from(request.turn + 1), u64::from(request.turns))
}

/// What the request on show came to.
pub fn request(request: &WaveRequest, measure: Measure) -> Message {
    let traffic = &request.traffic;
    let units = units(measure, traffic.units);
    let own = match measure {
        _ if request.turns == 0 => {
            return say!("this {wave} makes no request here", "이 {wave}의 요청은 없어요");
        }
        Measure::Sectors => say!(
            "{0}, {1}% of the bytes used",
            "{0}, 바이트의 {1}% 사용",
            units,
            percent_used(traffic)
        ),
        Measure::Passes if traffic.waste() == 0 => {
            say!("{0}, no bank conflict", "{0}, 뱅크 충돌 없음", units)
        }
        Measure::Passes => {
            say!("{0}, where {1} would do", "{0}(최소 {1})", units, traffic.fewest)
        }
    };
    match u64::from(request.pieces) {
        1 => own,
        pieces => {
            say!("{0} (the first of {1} requests)", "{0}(요청 {1}개 중 첫 번째)", own, pieces)
        }
    }
}

pub fn waves_title(trials: &[WaveTrial]) -> Message {
    match WaveTrial::worst(trials) {
        RunState::Fault => {
            say!("✕ A fault at another {wave} size", "✕ 다른 {wave} 크기에서 오류를 찾았어요")
        }
        RunState::Caution => {
            say!(
                "△ The result changes with the {wave} size",
                "△ {wave} 크기에 따라 결과가 달라져요"
            )
        }
        RunState::Clean => say!(
            "✓ The same result at each {wave} size, on this data",
            "✓ 이 데이터에서는 {wave} 크기가 달라도 결과가 같아요"
        ),
        _ => say!("○ Not every {wave} size could be run", "○ 실행하지 못한 {wave} 크기가 있어요"),
    }
}

pub fn wave_outcome(trial: &WaveTrial) -> Message {
    match &trial.outcome {
        _ if trial.is_own => say!("yours", "원래 크기"),
        WaveOutcome::Same => say!("✓ The same", "✓ 같아요"),
        WaveOutcome::Differs { element, own, here } => say!(
            "△ `{0}` is {1}, and not {2}",
            "△ `{0}` = {1}(원래 {2})",
            element.as_str(),
            here.as_str(),
            own.as_str()
        ),
        WaveOutcome::Fault(found) => finding::marked_title(found),
        WaveOutcome::Stopped => say!("Stopped", "실행 중단"),
    }
}
