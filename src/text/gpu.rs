//! The GPU check, and the two overlays that only a GPU can fill in.

use super::{Message, Param, launch};
use crate::gpu::plan::RefusalReason;
use crate::gpu::{Adapter, Difference, GpuError, Order, Report, Waves};
use crate::model::{Api, IdKind, Thread};

pub const TITLE: Message = say!("Does a real GPU agree?", "실제 GPU도 같은 값을 줄까요?");
pub const INTRO: Message = say!(
    "Runs this {launch} with WebGPU and compares every thread's four IDs with the formulas.",
    "이 {launch}를 WebGPU로 실행해서 모든 스레드의 ID 네 개를 공식과 비교해요."
);
pub const NOTHING_TO_RUN: Message =
    say!("With zero {groups} there is nothing to run.", "{group}이 0개라서 실행할 것이 없어요.");
pub const RUN: Message = say!("Run on my GPU", "내 GPU에서 실행");
pub const RUN_AGAIN: Message = say!("Run again", "다시 실행");
pub const RUNNING: Message = say!("Running…", "실행 중…");
pub const CANCELLED: Message =
    say!("Cancelled. Nothing was compared.", "취소했어요. 아무것도 비교하지 않았어요.");
pub const SHADER: Message = say!("The WGSL that ran", "실행한 WGSL 코드");
pub const NOT_KEPT: Message = say!(
    "Run again to see what the GPU reports for this thread.",
    "이 스레드에 대해 GPU가 보고하는 값을 보려면 다시 실행하세요."
);
pub const ORDER: Message = say!("Order", "실행 순서");
pub const WAVES: Message = say!("Waves", "웨이브");
pub const OVERLAYS: Message = say!("Show on the grid", "격자에 표시");
pub const REPLAY: Message = say!("Replay", "다시 재생");
pub const REPLAY_POSITION: Message = say!("Position in the replay", "재생 위치");
pub const FIRST_AND_LAST: [Message; 2] = [say!("first", "먼저"), say!("last", "나중")];
pub const LANES: Message = say!("Lanes in a wave", "웨이브당 레인 수");

pub fn adapter(adapter: &Adapter) -> Message {
    let name = if adapter.name.is_empty() {
        say!("unnamed", "이름 없음")
    } else {
        Message::verbatim(adapter.name.as_str())
    };
    if adapter.is_software {
        say!(
            "Adapter: {0}. It is a software one, running on the CPU.",
            "어댑터: {0}. CPU에서 도는 소프트웨어 어댑터예요.",
            name
        )
    } else {
        say!("Adapter: {0}.", "어댑터: {0}.", name)
    }
}

pub fn verdict(report: &Report) -> Message {
    match (report.is_match(), report.is_sample()) {
        (true, false) if report.compared == 1 => say!(
            "**✓ Your GPU agrees.** The one thread ran exactly once, with the expected IDs.",
            "**✓ GPU도 같은 값을 줬어요.** 스레드 하나가 예상한 ID로 정확히 한 번 실행됐어요."
        ),
        (true, false) => say!(
            "**✓ Your GPU agrees.** All {0} threads ran exactly once, with the expected IDs.",
            "**✓ GPU도 같은 값을 줬어요.** 스레드 {0}개가 모두 예상한 ID로 정확히 한 번씩 실행됐어요.",
            report.compared
        ),
        (true, true) => say!(
            "**✓ A sample agrees.** {0} of {1} threads were compared: those around the corners and the selected {group}.",
            "**✓ 표본이 일치해요.** 스레드 {1}개 중 {0}개를 비교했어요. 모서리와 선택한 {group} 주변의 스레드예요.",
            report.compared,
            report.launch.extent().total(),
        ),
        (false, _) => say!(
            "**✕ The GPU disagrees.** {0} of the {1} threads compared differ, and {2} ran outside the {launch}.",
            "**✕ GPU의 값이 달라요.** 비교한 스레드 {1}개 중 {0}개가 다르고, {launch} 범위 밖에서 실행된 스레드는 {2}개예요.",
            report.differing,
            report.compared,
            u64::from(report.strays),
        ),
    }
}

fn ids(thread: &Thread) -> Message {
    let id = |kind: IdKind| Param::id(kind, &thread.id(kind));
    say!(
        "{0} · {1} · {2} · {3}",
        "{0} · {1} · {2} · {3}",
        id(IdKind::Group),
        id(IdKind::Local),
        id(IdKind::Global),
        id(IdKind::Index)
    )
}

pub fn reported(thread: &Thread) -> Message {
    say!(
        "For the selected thread it reported {0}.",
        "선택한 스레드에 대해 보고한 값: {0}",
        ids(thread)
    )
}

pub fn difference(difference: &Difference) -> Message {
    let thread = Param::id(IdKind::Global, &difference.expected.global.to_array());
    match difference.found.hits() {
        0 => say!("{0} never ran", "{0}: 실행되지 않음", thread),
        1 => {
            say!("{0} reported {1}", "{0}: 보고한 값 {1}", thread, ids(&difference.found.thread()))
        }
        hits => say!("{0} ran {1} times", "{0}: {1}번 실행됨", thread, u64::from(hits)),
    }
}

pub fn error(error: &GpuError) -> Message {
    match error {
        GpuError::NoWebGpu => say!(
            "This browser has no WebGPU. Everything else here works without it. For this check, try a current Chrome, Edge or Safari.",
            "이 브라우저에는 WebGPU가 없어요. 다른 기능은 모두 그대로 쓸 수 있어요. 이 검사는 최신 Chrome, Edge, Safari에서 해 보세요."
        ),
        GpuError::InsecurePage => say!(
            "WebGPU needs a secure page. Open this page, and any page that embeds it, over https or on localhost.",
            "WebGPU는 보안 연결에서만 쓸 수 있어요. 이 페이지와, 이 페이지를 삽입한 글을 모두 https나 localhost로 열어 주세요."
        ),
        GpuError::NoAdapter => say!(
            "The browser has WebGPU but offers no adapter. Hardware acceleration may be off, or the GPU blocked.",
            "브라우저에 WebGPU는 있지만 쓸 수 있는 어댑터가 없어요. 하드웨어 가속이 꺼져 있거나 GPU가 차단됐을 수 있어요."
        ),
        GpuError::NoSubgroups => say!(
            "This browser or GPU has no subgroups, so waves cannot be measured.",
            "이 브라우저나 GPU는 서브그룹을 지원하지 않아서 웨이브를 측정할 수 없어요."
        ),
        GpuError::DeviceRefused(reason) => say!(
            "The adapter refused to give us a device: `{0}`",
            "어댑터가 장치 요청을 거절했어요: `{0}`",
            reason.lines().next().unwrap_or_default()
        ),
        GpuError::DeviceLost => say!(
            "The device was lost during the run, so there is no result. Try again.",
            "실행 도중 장치 연결이 끊겨서 결과가 없어요. 다시 실행해 보세요."
        ),
        GpuError::Failed(reason) => say!(
            "The device rejected the work: `{0}`",
            "장치가 작업을 거부했어요: `{0}`",
            reason.lines().next().unwrap_or_default()
        ),
        GpuError::Garbled => say!(
            "The measurement came back damaged, so it is not shown.",
            "측정값이 손상돼서 표시하지 않았어요."
        ),
        GpuError::Refused(refusal) => match refusal.reason {
            RefusalReason::Empty => NOTHING_TO_RUN,
            RefusalReason::PartialGroups => say!(
                "WebGPU launches whole {groups} only, so it cannot run these smaller edge {groups}. Nothing was run.",
                "WebGPU는 온전한 {group} 단위로만 실행하므로 크기가 줄어든 가장자리 {group}은 재현할 수 없어요. 아무것도 실행하지 않았어요."
            ),
            RefusalReason::Ceiling { threads, groups } => say!(
                "Nothing was run. To stay clear of the GPU's watchdog, we stop at {0} threads and {1} {groups}.",
                "실행하지 않았어요. GPU 워치독에 걸리지 않도록 스레드 {0}개, {group} {1}개까지만 실행해요.",
                threads,
                groups
            ),
            RefusalReason::Device(violation) => say!(
                "Nothing was run. {0} is more than this device allows: it stops at {1}. Another API or GPU may allow it.",
                "실행하지 않았어요. 이 장치의 한도({1})를 넘어요: {0}. 다른 API나 GPU에서는 가능할 수도 있어요.",
                launch::quantity(&violation),
                violation.limit
            ),
        },
    }
}

/// A line under the figure, so that an image of it explains itself.
pub fn order_legend(order: &Order) -> Message {
    say!(
        "#n: the order in which {0} {0|group|groups} reached a counter, in one run. Yellow first, purple last",
        "#n: 한 번 실행했을 때 {group} {0}개가 카운터에 도착한 순서. 노랑이 먼저, 보라가 나중",
        order.groups()
    )
}

pub fn wave_legend(waves: &Waves) -> Message {
    if waves.measured.is_some() {
        say!(
            "w0, w1…: each {wave} has {0} lanes, as measured",
            "w0, w1…: 레인 {0}개짜리 {wave}(측정값)",
            waves.lanes
        )
    } else {
        say!(
            "w0, w1…: each {wave} has {0} lanes, in a typical layout",
            "w0, w1…: 레인 {0}개짜리 {wave}(흔한 배치)",
            waves.lanes
        )
    }
}

pub fn order(order: &Order) -> Message {
    if order.out_of_turn == 0 {
        say!(
            "This time every {group} arrived in the order of its ID. That is no promise: a larger {launch} usually shows it.",
            "이번에는 {group}이 번호 순서대로 도착했지만, 보장된 순서는 아니에요. 더 큰 {launch}에서는 대개 순서가 섞여요."
        )
    } else {
        say!(
            "{0} of {1} {groups} reached a shared counter out of turn. Never rely on their order, or on their all running at once.",
            "{group} {1}개 중 {0}개가 번호와 다른 순서로 공용 카운터에 도착했어요. 순서대로 실행된다고도, 한꺼번에 실행된다고도 가정하면 안 돼요.",
            order.out_of_turn,
            order.groups()
        )
    }
}

pub fn waves(waves: &Waves, api: Api) -> Message {
    let source = match &waves.measured {
        Some((measured_on, _)) => say!(
            "**Measured** with WebGPU. {0}",
            "WebGPU로 **측정한 배치**예요. {0}",
            adapter(measured_on)
        ),
        None if api.spec().promised_wave == Some(waves.lanes) => say!(
            "**Not measured,** but CUDA promises this layout: warps are runs of 32 consecutive indices.",
            "**측정값은 아니지만** CUDA가 보장하는 배치예요. 워프는 연속된 인덱스 32개로 이루어져요."
        ),
        None => say!(
            "**A typical layout, not a measurement.** Only CUDA promises one.",
            "**측정값이 아니라 흔한 배치예요.** 배치를 보장하는 API는 CUDA뿐이에요."
        ),
    };
    let counts = say!(
        "The selected {group} takes {0} {wave}{0||s} of {1} lanes, and leaves {2} {2|lane|lanes} empty. A {wave} is scheduled whole, which is why 64 threads beat 65.",
        "선택한 {group}은 레인 {1}개짜리 {wave} {0}개를 쓰고, 레인 {2}개가 비어요. 실행은 {wave} 단위로 이루어지기 때문에 스레드 65개보다 64개가 나아요.",
        waves.count,
        waves.lanes,
        waves.empty_lanes(),
    );
    counts.then(source)
}
