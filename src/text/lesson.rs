//! The lesson.

use super::{Message, Param, explore, quiz};
use crate::lesson::{Goal, LessonStep};
use crate::model::format::joined;
use crate::model::launch::Unit;
use crate::model::{Api, IdKind};

pub const STEPS: Message = say!("Lesson steps", "배우기 단계");
pub const BACK: Message = say!("Back", "이전");
pub const NEXT: Message = say!("Next", "다음");
pub const RESET: Message = say!("Reset this step", "이 단계 처음으로");
pub const PRACTISE: Message = say!("Practise with random questions", "무작위 문제로 연습하기");

pub fn title(step: LessonStep) -> Message {
    match step {
        LessonStep::Launch => say!("Why a thread needs an ID", "스레드에 ID가 필요한 이유"),
        LessonStep::GroupId => say!("Which {group} am I in?", "나는 어느 {group}에 있을까"),
        LessonStep::LocalId => {
            say!("Where am I in my {group}?", "{group} 안에서 내 자리는 어디일까")
        }
        LessonStep::GlobalId => {
            say!("Where am I in the whole {launch}?", "{launch} 전체에서 내 위치는 어디일까")
        }
        LessonStep::Index => say!("One number in place of three", "좌표 세 개를 번호 하나로"),
        LessonStep::Depth => say!("The z axis", "z축"),
        LessonStep::Rounding => {
            say!("When the data does not divide evenly", "데이터가 나누어떨어지지 않을 때")
        }
        LessonStep::Quiz => say!("Your turn", "직접 풀어 보기"),
    }
}

pub fn numbered(number: usize, title: Message) -> Message {
    say!("{0}. {1}", "{0}. {1}", number, title)
}

/// Paragraphs, with each formula as one of its own. The numbers are those the step starts with.
pub fn body(step: LessonStep, api: Api) -> Vec<Message> {
    let launch = api.adopt(step.setup().launch);
    let size = api.size_code(&launch);
    let call = api.call_code(&launch);
    let counts_threads = launch.unit() == Unit::Threads;
    let mut paragraphs = match step {
        LessonStep::Launch => vec![
            say!(
                "A compute shader is one function that the GPU runs many times. Each run is a **thread**. They all have the same code, so a thread needs an ID to know which pixel or buffer element is its own.",
                "컴퓨트 셰이더는 GPU가 같은 함수를 여러 번 실행하는 프로그램이고, 그 실행 하나하나가 **스레드**예요. 코드가 모두 같으니, 자기가 맡은 픽셀이나 버퍼 원소를 찾으려면 ID가 있어야 해요.",
            ),
            say!("Threads come in **{groups}**. `{0}` makes each {group} 16×16 threads.", "스레드는 **{group}** 단위로 묶여요. `{0}` 코드는 {group} 하나를 스레드 16×16개로 정해요.", size)
                .then(if counts_threads {
                    say!("The CPU's `{0}` counts threads, which makes 64×64 {groups}.", "CPU 쪽의 `{0}` 값은 스레드 개수라서, {group}은 64×64개가 돼요.", call)
                } else {
                    say!("The CPU's `{0}` counts {groups}, not threads: 64×64 of them.", "CPU 쪽의 `{0}` 호출에는 스레드가 아니라 {group}의 개수를 넘겨요. 여기서는 64×64개예요.", call)
                }),
            say!(
                "That launches 1024×1024 threads, about a million. They do **not** all run at once: the GPU works through the {groups} as it has room, in an order that you cannot rely on.",
                "그러면 스레드는 1024×1024개, 약 100만 개가 돼요. 다만 **전부 동시에 도는 것은 아니에요.** GPU는 자리가 나는 대로 {group}을 처리하고, 그 순서에 기대면 안 돼요.",
            ),
        ],
        LessonStep::GroupId => vec![
            say!("Four IDs tell a thread where it is. The first, {GroupId}, says which {group} it belongs to. Every thread of a {group} gets the same value.", "스레드의 위치는 ID 네 개로 알 수 있어요. 첫 번째인 {GroupId} 값은 자신이 속한 {group}을 가리켜요. 같은 {group}의 스레드는 모두 같은 값을 받아요."),
            say!("`{0}` makes 4×4 {groups} here. IDs count from 0, with x to the right and y downward, so {GroupId} runs from `(0, 0, 0)` to `(3, 3, 0)`.", "여기서는 `{0}` 설정으로 {group}이 4×4개 생겨요. ID는 0부터 세고 x는 오른쪽, y는 아래쪽으로 커지므로, {GroupId} 범위는 `(0, 0, 0)`부터 `(3, 3, 0)`까지예요.", call),
        ],
        LessonStep::LocalId => vec![
            say!("{LocalId} is a thread's place inside its own {group}. It starts again at `(0, 0, 0)` in every {group}, like seat numbers in each carriage of a train.", "{LocalId} 값은 자기 {group} 안에서의 자리예요. 기차의 좌석 번호가 칸마다 새로 시작하듯, {group}마다 `(0, 0, 0)`부터 다시 시작해요."),
            say!("`{0}` gives a {group} 8 × 8 × 1 = 64 threads, so it runs from `(0, 0, 0)` to `(7, 7, 0)`. The number of {groups} has no effect on it.", "`{0}` 설정에서는 {group}마다 스레드가 8 × 8 × 1 = 64개이고, 범위는 `(0, 0, 0)`부터 `(7, 7, 0)`까지예요. {group}이 몇 개인지와는 상관없어요.", size),
        ],
        LessonStep::GlobalId => vec![
            say!("To pick its pixel, a thread needs its place among all the threads: {GlobalId}. Here 4×2 {groups} of 8×8 make 32×16 threads, from `(0, 0, 0)` to `(31, 15, 0)`.", "담당 픽셀을 고르려면 전체 스레드 가운데 자기 위치, 곧 {GlobalId} 값이 필요해요. 8×8 크기 {group}이 4×2개면 스레드는 32×16개이고, 범위는 `(0, 0, 0)`부터 `(31, 15, 0)`까지예요."),
            say!("On each axis, first skip the whole {groups} before yours (the first brace), then walk to your place in your own (the second):", "축마다 앞에 있는 {group}들을 통째로 건너뛰고(첫 번째 구간), 자기 {group} 안에서 자리만큼 더 가면 돼요(두 번째 구간)."),
            quiz::GLOBAL_FORMULA,
            say!("To go back, divide by the {group} size. The quotient is the {group} and the remainder is the place: 19 ÷ 8 is 2, remainder 3.", "거꾸로 구할 때는 {group} 크기로 나눠요. 몫이 {group}, 나머지가 자리예요. 19 ÷ 8은 몫 2, 나머지 3이에요."),
        ],
        LessonStep::Index => vec![
            say!("The threads of a {group} can share a small, fast array (`{0}`). An array wants one index, not three, so {Index} numbers the threads of a {group} row by row, from 0.", "한 {group}의 스레드들은 작고 빠른 배열(`{0}`)을 함께 쓸 수 있어요. 배열에는 좌표 세 개보다 번호 하나가 편하니까, {Index} 값은 {group} 안의 스레드에 0부터 행 순서대로 번호를 붙여요.", api.spec().shared_memory),
            say!("Take x, y and z from {LocalId}, and the sizes from {size}. A **slice** is all the threads with one z. Skip z whole slices, then y whole rows, then x threads:", "x, y, z는 {LocalId} 값에서, 크기는 {size} 값에서 가져와요. z가 같은 스레드 한 장을 **슬라이스**라고 해요. 슬라이스 z장, 행 y줄, 스레드 x개를 차례로 건너뛰는 셈이에요."),
            quiz::INDEX_FORMULA,
            say!("To go back, divide by sizeX: 19 ÷ 8 is 2, remainder 3, so y is 2 and x is 3. Note that it numbers threads, not {groups}.", "거꾸로 구할 때는 sizeX로 나눠요. 19 ÷ 8은 몫 2, 나머지 3이니 y는 2, x는 3이에요. {group}이 아니라 스레드의 번호라는 점에 주의하세요."),
        ],
        LessonStep::Depth => vec![
            say!("z runs into the page. The grid shows one slice, and the strip under it shows them all. These {groups} are 2 slices deep and stand 2 behind one another, which makes 4 slices.", "z축은 화면 안쪽을 향해요. 격자는 슬라이스 한 장을, 그 아래 띠는 슬라이스 전체를 보여 줘요. 여기서는 두께가 2인 {group}이 앞뒤로 2개라서 모두 4장이에요."),
            say!("{GlobalId} treats z just like x and y. In {Index}, each step in z skips a whole slice of the {group}, here 4 × 3 = 12 threads. To go back, divide by that first: 17 ÷ 12 is z = 1, and the 5 left over gives y = 1 and x = 1.", "{GlobalId} 계산에서 z는 x, y와 똑같아요. {Index} 계산에서는 z가 1 늘 때마다 {group}의 슬라이스 한 장, 여기서는 4 × 3 = 12개를 건너뛰어요. 거꾸로 구할 때도 이 값으로 먼저 나눠요. 17 ÷ 12의 몫이 z = 1이고, 나머지 5에서 y = 1, x = 1이 나와요."),
        ],
        LessonStep::Rounding => vec![
            say!("A 20×10 image does not split into {groups} of 8×8. Integer division gives 2×1 {groups}, and the hatched pixels never get a thread. So **round up**:", "20×10 이미지는 8×8 크기 {group}으로 딱 나뉘지 않아요. 정수 나눗셈을 하면 {group}이 2×1개뿐이라 빗금 친 픽셀에는 스레드가 가지 않아요. 그래서 **올림**을 해요."),
            quiz::ROUND_UP_FORMULA,
            say!("Now some threads lie outside the image. They run all the same, so **guard** the write:", "그러면 이미지 밖에 놓이는 스레드가 생겨요. 이 스레드도 똑같이 실행되므로 쓰기 전에 **범위 검사**를 해요."),
            say!("`if (x < width && y < height) …`", "`if (x < width && y < height) …`"),
        ],
        LessonStep::Quiz => vec![say!("Four questions on one thread. A wrong answer gets its likely cause and the working.", "스레드 하나를 두고 네 문제를 풀어 봐요. 틀리면 짐작되는 원인과 풀이를 보여 드려요.")],
    };
    let introduces = match step {
        LessonStep::GlobalId => Some(IdKind::Global),
        LessonStep::Index => Some(IdKind::Index),
        _ => None,
    };
    paragraphs.extend(introduces.and_then(|kind| explore::computed(api, kind)));
    if step == LessonStep::Rounding && counts_threads {
        paragraphs.push(say!(
            "This call counts threads, so pass the number of {groups} times their size.",
            "이 호출에는 스레드 개수를 넘기므로 {group} 개수에 {group} 크기를 곱해서 넣어요."
        ));
    }
    paragraphs
}

pub fn goal(goal: Goal) -> Message {
    let task = match goal {
        Goal::Launch(extent) => say!(
            "Change the numbers in the code so that {0} threads are launched.",
            "코드의 숫자를 바꿔서 스레드가 {0}개 실행되게 해 보세요.",
            joined(&extent.leading(2), "×")
        ),
        Goal::Select(kind, value) => {
            let value = Param::id(kind, &value.leading(if kind == IdKind::Index { 1 } else { 3 }));
            say!(
                "Select a thread with {0} = {1}.",
                "{0} 값이 {1}인 스레드를 골라 보세요.",
                kind,
                value
            )
        }
        Goal::SelectInGroup { group, local } => say!(
            "Select the thread with {GroupId} = {0} and {LocalId} = {1}.",
            "{GroupId} = {0}, {LocalId} = {1}인 스레드를 골라 보세요.",
            Param::id(IdKind::Group, &group.to_array()),
            Param::id(IdKind::Local, &local.to_array())
        ),
        Goal::Cover(_) => say!(
            "Keep the {group} size, and change the call to cover the image with as few whole {groups} as it takes.",
            "{group} 크기는 그대로 두고 호출의 숫자를 바꿔서, 꼭 필요한 만큼의 온전한 {group}으로 이미지 전체를 덮어 보세요."
        ),
        Goal::FinishQuiz => say!("Get all four questions right.", "네 문제를 모두 맞혀 보세요."),
    };
    try_it(task)
}

pub fn try_it(task: Message) -> Message {
    say!("**Try it.** {0}", "**해 보기:** {0}", task)
}

pub const PRESS_ENTER: Message = say!(
    "That would do it. Press Enter to finish.",
    "이 값이면 돼요. Enter 키를 눌러 마무리하세요."
);

pub const DONE_EARLIER: Message = say!("**✓ Done earlier.**", "**✓ 앞에서 성공했어요.**");

/// `is_all_done` says that every step now has its tick.
pub fn reached(step: LessonStep, is_all_done: bool) -> Message {
    let remark = match step {
        LessonStep::Launch => say!(
            "On each axis, threads = {groups} × {group} size.",
            "축마다 스레드 개수 = {group} 개수 × {group} 크기예요."
        ),
        LessonStep::GroupId => say!(
            "That is the last column: with 4 {groups}, the largest ID is 3.",
            "맨 오른쪽 열이에요. {group}이 4개면 가장 큰 ID는 3이에요."
        ),
        LessonStep::LocalId => say!(
            "The other {group} has a (7, 7, 0) too, so this ID alone does not name a thread.",
            "옆 {group}에도 (7, 7, 0) 자리가 있으니, 이 ID만으로는 스레드를 구별할 수 없어요."
        ),
        LessonStep::GlobalId => say!(
            "3 × 8 + 2 = 26 across, and 1 × 8 + 5 = 13 down.",
            "가로로 3 × 8 + 2 = 26, 세로로 1 × 8 + 5 = 13이에요."
        ),
        LessonStep::Index => {
            say!("2 rows of 8, and 5 more.", "8개짜리 행 2줄에 5개를 더한 자리예요.")
        }
        LessonStep::Depth => say!(
            "z is 1 × 2 + 1 = 3, and the index grew by one slice of 12.",
            "z는 1 × 2 + 1 = 3이고, 인덱스는 슬라이스 한 장인 12만큼 커졌어요."
        ),
        LessonStep::Rounding => say!(
            "Every pixel has a thread. The guard stops the spare ones.",
            "모든 픽셀에 스레드가 생겼어요. 남는 스레드는 범위 검사로 막아요."
        ),
        LessonStep::Quiz if !is_all_done => say!(
            "All four are right. The steps without a tick are still open.",
            "네 문제를 모두 맞혔어요. 체크 표시가 없는 단계는 아직 남아 있어요."
        ),
        LessonStep::Quiz => say!(
            "That is the whole of chapter 1. Next, you put these IDs to work in a kernel.",
            "1장을 모두 마쳤어요. 이제 이 ID로 커널을 직접 써 봐요."
        ),
    };
    done(remark)
}

pub fn done(remark: Message) -> Message {
    say!("**✓ Done.** {0}", "**✓ 성공!** {0}", remark)
}
