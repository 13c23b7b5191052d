//! Check's inputs, its figure's labels, and the advice around the code.

use super::Message;
use crate::app::check::CheckExample;
use crate::model::api::StrayWrite;
use crate::model::coverage::Workload;
use crate::model::format::joined;
use crate::model::{Api, Axis, Extent, PerAxis};

pub const DATA: Message = say!("Data", "데이터");
pub const PER_THREAD: Message = say!("Elements per thread", "스레드당 원소 수");
pub const GRID_STRIDE: Message = say!(
    "The kernel loops over the grid (grid-stride loop)",
    "커널이 그리드 크기만큼 건너뛰며 반복함(grid-stride 루프)"
);
pub const NEEDED_GROUPS: Message = say!("{Group} count needed", "필요한 {group} 개수");
pub const NEEDED_THREADS: Message = say!("Threads to pass", "넘겨야 할 스레드 개수");
pub const MISSED: Message = say!("Elements missed", "빠진 원소");
pub const SPARE: Message = say!("Spare threads", "남는 스레드");
pub const SPARE_LABEL: Message = say!("spare threads", "남는 스레드");
pub const TO_FAULT: Message = say!("Zoom to the spot", "해당 위치로 확대");
pub const SUSPECTS_TITLE: Message = say!("Still seeing a bug?", "그래도 버그가 있다면");
pub const SUSPECTS: [Message; 4] = [
    say!(
        "The size changes at run time (a resized view, screen percentage), but the count does not.",
        "실행 중에 크기가 바뀌는데(뷰 크기 변경, 스크린 퍼센티지) 개수는 그대로인 경우"
    ),
    say!(
        "The host divides by a different {group} size than the kernel declares.",
        "호스트가 나누는 값과 커널의 {group} 크기가 다른 경우"
    ),
    say!(
        "The guard is missing, or reads a size that is never bound.",
        "범위 검사가 없거나, 바인딩되지 않은 크기를 읽는 경우"
    ),
    say!(
        "The index uses the wrong ID or stride. Test its formula here.",
        "인덱스에 엉뚱한 ID나 스트라이드를 쓴 경우(인덱스 식 검사로 확인하세요)"
    ),
];
pub const CODE_TITLE: Message =
    say!("Round up, then guard the edge", "올림하고, 가장자리는 범위 검사로");
pub const CODE_OVERFLOWS: Message = say!(
    "At this size the code's integers overflow. Split the data, and launch once for each part.",
    "이 크기에서는 코드의 정수가 오버플로돼요. 데이터를 나눠서 여러 번 실행하세요."
);
pub const TARGET: Message = say!("Engine or API", "엔진 또는 API");
pub const HOST_CODE: Message = say!("Host code", "호스트 코드");
pub const SHADER_CODE: Message = say!("Shader", "셰이더");
pub const STRAY_TITLE: Message =
    say!("What an unguarded spare thread does", "범위 검사가 없으면 남는 스레드는?");
pub const ROW_SPILL: Message = say!(
    "No API catches `y * width + x` with x past the width: it lands on a valid element of the next row. Guard each axis before you flatten.",
    "`y * width + x` 식에서 x가 너비를 넘으면 다음 행의 멀쩡한 원소를 덮어쓰는데, 이것은 어떤 API도 막아 주지 않아요. 인덱스로 펴기 전에 축마다 검사하세요."
);
pub const BARRIER: Message = say!(
    "Do not return early before a barrier: every thread of the {group} has to reach it. Put the `if` around the reads and writes instead.",
    "배리어 앞에서는 일찍 return하면 안 돼요. {group}의 모든 스레드가 배리어에 도달해야 하니, 읽고 쓰는 부분만 `if` 문으로 감싸세요."
);

pub fn walk(workload: &Workload) -> Message {
    let elements = if workload.per_thread == PerAxis::ONE {
        say!("One element per thread", "스레드당 원소 1개")
    } else {
        say!("{0} elements per thread", "스레드당 원소 {0}개", size(Extent(workload.per_thread)))
    };
    if workload.grid_stride { say!("{0}, in a loop", "{0}, 반복", elements) } else { elements }
}

pub fn size(extent: Extent) -> String {
    joined(&extent.leading(extent.rank()), " × ")
}

pub fn example(example: CheckExample) -> Message {
    match example {
        CheckExample::BlackStrip => say!("A black strip at 1080p", "1080p 화면 아래의 검은 띠"),
        CheckExample::RowMajor => say!("Index: row-major", "인덱스: 행 우선"),
        CheckExample::WrongStride => say!("Index: the wrong stride", "인덱스: 잘못된 스트라이드"),
        CheckExample::MissingGuard => {
            say!("Index: spilling into the next row", "인덱스: 다음 행으로 넘침")
        }
        CheckExample::Transpose => say!("Index: a transpose", "인덱스: 전치"),
    }
}

pub fn edge(workload: &Workload) -> Message {
    if workload.per_thread == PerAxis::ONE {
        say!(
            "thick line: where the data ends ({0})",
            "굵은 선: 데이터({0})의 경계",
            size(workload.data)
        )
    } else {
        say!(
            "thick line: where the data ends, with {0} elements to a cell",
            "굵은 선: 데이터의 경계(칸마다 원소 {0}개)",
            size(Extent(workload.per_thread))
        )
    }
}

pub fn unreached(axis: Axis, first: u64, last: u64) -> Message {
    say!("{0} = `{1}`–`{2}`: no thread runs", "{0} = `{1}`~`{2}`: 스레드 없음", axis, first, last)
}

pub fn spare_after_fix(spare: u128) -> Message {
    let here = match spare {
        0 => say!("This size leaves no thread spare.", "이 크기에서는 남는 스레드가 없어요."),
        _ => say!(
            "Rounded up, this size leaves {0} spare {0|thread|threads}.",
            "이 크기에서는 올림하면 스레드 {0}개가 남아요.",
            spare
        ),
    };
    here.then(say!(
        "The code takes the size as a variable, so it follows any resolution.",
        "코드는 크기를 변수로 받으므로 해상도가 바뀌어도 맞아요."
    ))
}

pub fn regrouped(size_code: String) -> Message {
    say!(
        "The data has fewer axes than your {group}, so the code uses `{0}`.",
        "데이터의 축이 {group}의 축보다 적어서, 코드에서는 {group} 크기를 바꿨어요: `{0}`",
        size_code
    )
}

pub const CODE_BREAKS_LIMIT: Message = say!(
    "With this {group} size and data, the code would break a limit of this target. Change the {group} size, or fold the {launch}.",
    "지금의 {group} 크기와 데이터로는 이 코드가 대상 API의 한도를 넘어요. {group} 크기를 바꾸거나 {launch}를 접으세요."
);

pub fn stray_write(api: Api) -> Message {
    match api.spec().stray_write {
        StrayWrite::DroppedOrUndefined => say!(
            "Direct3D 11 drops a write outside a buffer or texture, and Direct3D 12 one outside a texture. Through a root descriptor, or a static buffer descriptor (the default in root signature 1.1), it is undefined and can reset the device.",
            "Direct3D 11은 버퍼나 텍스처 밖에 쓴 값을 버리고, Direct3D 12도 텍스처에서는 버려요. 하지만 루트 디스크립터나 정적 버퍼 디스크립터(루트 시그니처 1.1의 기본값)에서는 정의되지 않은 동작이고 장치가 리셋될 수도 있어요."
        ),
        StrayWrite::MayOverwrite => say!(
            "WebGPU may drop a write outside a buffer, or land it anywhere in that buffer, overwriting valid data. A `textureStore` outside the texture is dropped.",
            "WebGPU는 버퍼 밖에 쓴 값을 버릴 수도 있고, 그 버퍼의 아무 곳에나 써서 멀쩡한 데이터를 덮어쓸 수도 있어요. 텍스처 밖의 `textureStore` 호출은 버려져요."
        ),
        StrayWrite::UndefinedWithoutRobustness => say!(
            "On Vulkan a write outside a buffer is undefined. With `robustBufferAccess` it is dropped or overwrites valid data in that buffer; only `robustBufferAccess2` promises to drop it.",
            "Vulkan에서 버퍼 밖에 쓰는 것은 정의되지 않은 동작이에요. `robustBufferAccess` 기능을 켜면 버려지거나 그 버퍼의 멀쩡한 데이터를 덮어쓰고, 반드시 버려지는 것은 `robustBufferAccess2` 기능을 켰을 때뿐이에요."
        ),
        StrayWrite::MayFault => say!(
            "CUDA leaves the guard to you. An invalid address gives `cudaErrorIllegalAddress`, and the process has to restart.",
            "CUDA에서는 범위 검사를 직접 해야 해요. 잘못된 주소에 접근하면 `cudaErrorIllegalAddress` 오류가 나고 프로세스를 다시 시작해야 해요."
        ),
        StrayWrite::ValidationError => say!(
            "Metal's Shader Validation treats the access as an error. Guard it, or use `dispatchThreads`, which shrinks the edge {groups} so that no thread is spare.",
            "Metal의 Shader Validation은 이런 접근을 오류로 봐요. 범위 검사를 하거나, 가장자리 {group}을 줄여서 남는 스레드를 없애는 `dispatchThreads` 호출을 쓰세요."
        ),
        StrayWrite::Unprotected => say!(
            "An OpenCL kernel gets a bare pointer with no size. Pass the size and guard the access yourself.",
            "OpenCL 커널은 크기 정보가 없는 포인터만 받아요. 크기를 따로 넘기고 직접 범위를 검사하세요."
        ),
    }
}
