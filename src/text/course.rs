//! What all exercises say. Each one's own text is in course/, and is downloaded with it.

use super::run::{comma_list, cost, finding, outcome};
use super::{Message, Param};
use crate::course::verdict::{Excess, Failure, Mark, Problem, Rule, Shortfall, WrongOutput};
use crate::course::{Exercise, Size, Spec};
use crate::kernel::request::Request;
use crate::model::format::tuple;
use crate::model::{Api, IdKind, Launch, Thread};

pub const CHAPTER: Message = say!("Chapter", "장");
pub const CHAPTERS: [Message; 4] = [
    say!("Thread IDs", "스레드 ID"),
    say!("From IDs to data", "ID에서 데이터로"),
    say!("Threads together", "스레드의 협력"),
    say!("Fast memory", "빠른 메모리 접근"),
];
pub const LOADING: Message = say!("Loading this step…", "이 단계를 불러오는 중…");
pub const NOT_LOADED: Message = say!(
    "This step could not be downloaded. Check your connection. If the site has just been updated, reload the page: your work is kept.",
    "이 단계를 내려받지 못했어요. 인터넷 연결을 확인해 주세요. 사이트가 방금 업데이트됐다면 새로고침하세요. 작성한 코드는 그대로 남아요."
);
pub const HINT: Message = say!("Hint", "힌트");
pub const SOLUTION: Message = say!("Solution", "정답 보기");
pub const RESET: Message = say!("Reset", "초기화");
pub const RESET_TITLE: Message = say!("Start this step again?", "이 단계를 처음부터 다시 할까요?");
pub const RESET_DETAIL: Message = say!(
    "Your code for this step, in this language, is replaced with the starting kernel. A tick stays.",
    "이 단계에서 이 언어로 작성한 코드가 시작 코드로 돌아가요. 체크 표시는 그대로 남아요."
);
pub const OPEN_IN_RUN: Message = say!("Open in Run", "실행 화면에서 열기");
pub const ON_TO_RUN: Message = say!("On to Run", "실행 화면으로");
pub const WHY_NOT: Message = say!("Why it does not pass yet", "아직 통과하지 못한 이유");
pub const DRAW_SIZE: Message = say!("Draw this size", "이 크기로 그리기");
pub const DRAW_OWN_SIZE: Message =
    say!("Draw the step's own size again", "원래 크기로 다시 그리기");
pub const EXPECTED: Message = say!("expected", "정답");
pub const YOURS: Message = say!("yours", "내 결과");

pub fn title(exercise: Exercise) -> Message {
    match exercise {
        Exercise::FirstKernel => say!("Your first kernel", "첫 번째 커널"),
        Exercise::Guard => say!("Stop the spare threads", "남는 스레드 막기"),
        Exercise::Rows => say!("An image in a buffer", "버퍼에 담긴 이미지"),
        Exercise::Downsample => say!("Halve an image", "이미지 절반으로 줄이기"),
        Exercise::Neighbours => say!("Left of element 0", "0번 원소의 왼쪽"),
        Exercise::StrideLoop => say!("More data than threads", "스레드보다 많은 데이터"),
        Exercise::Barrier => say!("Write, wait, read", "쓰고, 기다리고, 읽기"),
        Exercise::Halo => say!("A tile and its border", "타일과 테두리"),
        Exercise::Reduce => say!("Many values into one", "여러 값을 하나로"),
        Exercise::Scan => say!("Running totals", "누적 합"),
        Exercise::Histogram => say!("Counting together", "함께 세기"),
        Exercise::Matmul => say!("A product by tiles", "타일 행렬 곱"),
        Exercise::Waves => say!("One {wave} at a time", "{wave} 단위로 계산하기"),
        Exercise::Coalesce => {
            say!("Neighbours should read neighbours", "이웃 스레드는 이웃 주소로")
        }
        Exercise::Transpose => say!("Rows in, rows out", "행으로 읽고 행으로 쓰기"),
        Exercise::Banks => say!("Bank conflicts", "뱅크 충돌"),
    }
}

/// HLSL, WGSL and GLSL have the group size in the code.
pub fn launch(api: Api, launch: &Launch) -> Message {
    let call = api.call_code(launch);
    match api {
        Api::Hlsl | Api::Wgsl | Api::Glsl => say!("`{0}`", "`{0}`", call),
        _ => say!("`{0}`; `{1}`", "`{0}`; `{1}`", api.size_code(launch), call),
    }
}

pub fn size(spec: &Spec, size: Size) -> Message {
    let named = spec.named(size).into_iter();
    comma_list(named.map(|(name, number)| say!("`{0} = {1}`", "`{0} = {1}`", name, number)))
}

/// Each thing that is asked, and whether it holds. None for what was not judged.
pub fn checks(spec: &Spec, mark: Option<&Mark>) -> Vec<(Option<bool>, Message)> {
    let elsewhere = mark.and_then(|mark| match &mark.failure {
        Some(failure) if !mark.is_right_as_shown && failure.size == spec.shown => None,
        failure => Some(failure.is_none()),
    });
    let mut checks = vec![
        (
            mark.map(|mark| mark.is_right_as_shown),
            say!(
                "Right at {0}, with no bug found",
                "{0}에서 결과가 맞고 버그 없음",
                size(spec, spec.shown)
            ),
        ),
        (
            elsewhere,
            say!(
                "The same at {0} other sizes, on fresh data",
                "다른 크기 {0}가지와 새 데이터에서도 통과",
                spec.others.len()
            ),
        ),
    ];
    let broken = mark.and_then(|mark| mark.shortfall.as_ref());
    let is_judged = mark.is_some_and(|mark| mark.is_right_as_shown);
    for &own in spec.rules.iter().take_while(|&&own| broken.is_none_or(|broken| broken.rule != own))
    {
        checks.push((is_judged.then_some(true), rule(own)));
    }
    checks.extend(broken.map(|broken| (Some(false), shortfall(spec, broken))));
    checks
}

fn rule(rule: Rule) -> Message {
    match rule {
        Rule::ShareOfReads | Rule::ShareOfWrites => {
            say!("The threads share the work", "스레드가 일을 나눠 맡기")
        }
        Rule::OwnElement => {
            say!(
                "Each thread touches only its own element of the buffers",
                "스레드마다 버퍼에서 자기 원소에만 접근"
            )
        }
        Rule::TileReads => {
            say!("A {group} reads at most 100 pixels", "{group}당 픽셀 읽기 100회 이하")
        }
        Rule::FewAccesses => {
            say!("No thread reads and writes more than 30 times", "스레드당 읽기와 쓰기 30회 이하")
        }
        Rule::FewerBufferReads => {
            say!("A {group} reads each number only once", "{group}마다 같은 숫자는 한 번만 읽기")
        }
        Rule::OnePerWave => say!("One atomic for each {wave}", "{wave}당 원자적 연산 한 번"),
        Rule::FullSectors => {
            say!("Every byte of every sector is used", "가져온 섹터의 바이트를 모두 사용")
        }
        Rule::NoConflicts => say!("No bank conflict", "뱅크 충돌 없음"),
    }
}

fn id(spec: &Spec, thread: &Thread, kind: IdKind) -> Param {
    finding::Ids { rank: if spec.group[1] > 1 { 2 } else { 1 } }.of(thread, kind)
}

fn shortfall(spec: &Spec, shortfall: &Shortfall) -> Message {
    let (thread, found, allowed) = match &shortfall.excess {
        Excess::Count { thread, found, allowed } => (thread, *found, *allowed),
        Excess::Cost(access) => return cost::waste(access).unwrap_or(rule(shortfall.rule)),
    };
    let (own, group) = (id(spec, thread, IdKind::Global), id(spec, thread, IdKind::Group));
    let sentence = match shortfall.rule {
        Rule::OwnElement => {
            say!(
                "Thread {0} touches another's element of a buffer",
                "{0}번 스레드가 버퍼에서 다른 스레드의 원소에 접근해요",
                own
            )
        }
        Rule::ShareOfWrites => say!(
            "Thread {0} writes {1} elements by itself. Share the work: at most {2} each",
            "{0}번 스레드 혼자 원소 {1}개를 써요. 스레드당 {2}개 이하로 나눠 주세요",
            own,
            found,
            allowed
        ),
        Rule::ShareOfReads => say!(
            "Thread {0} reads {1} elements by itself. Share the work: at most {2} each",
            "{0}번 스레드 혼자 원소 {1}개를 읽어요. 스레드당 {2}개 이하로 나눠 주세요",
            own,
            found,
            allowed
        ),
        Rule::FewAccesses => say!(
            "Thread {0} reads and writes {1} times, and may do so {2} times",
            "{0}번 스레드의 읽기와 쓰기가 {1}회예요(목표 {2}회 이하)",
            own,
            found,
            allowed
        ),
        Rule::OnePerWave => say!(
            "{Group} {0} makes {1} atomics or writes, where one for each {wave} would do",
            "{0}번 {group}의 원자적 연산과 쓰기가 {1}회예요(목표는 {wave}당 한 번)",
            group,
            found
        ),
        _ => say!(
            "{Group} {0} makes {1} reads, where {2} would do",
            "{0}번 {group}의 읽기가 {1}회예요(목표 {2}회 이하)",
            group,
            found,
            allowed
        ),
    };
    if shortfall.size == spec.shown {
        return sentence;
    }
    say!("At {0}: {1}", "{0}: {1}", size(spec, shortfall.size), sentence)
}

/// For a failure that is none of the exercise's own mistakes.
pub fn general_mistake(mark: &Mark) -> Option<Message> {
    let failure = mark.failure.as_ref().filter(|_| mark.is_right_as_shown)?;
    if failure.wave != Request::DEFAULT_WAVE {
        return Some(say!(
            "It is right only where a {wave} has 32 threads, and GPUs differ in that.",
            "{wave} 크기가 32일 때만 맞아요. 이 크기는 GPU마다 달라요."
        ));
    }
    Some(say!(
        "It is right at the size on show, but not at every size. Does the code have a number that should come from the size, or count on the size dividing evenly?",
        "지금 보이는 크기에서는 맞지만 모든 크기에서 맞지는 않아요. 크기를 하드코딩했거나, 크기가 나누어떨어진다고 가정하지 않았나요?"
    ))
}

pub fn smallest_failure(spec: &Spec, failure: &Failure) -> Message {
    let size = size(spec, failure.size);
    if failure.wave == Request::DEFAULT_WAVE {
        return say!(
            "Of the sizes tried, the smallest that fails is {0}.",
            "테스트한 크기 중 실패하는 가장 작은 크기: {0}.",
            size
        );
    }
    say!(
        "With {1} threads in a {wave}, it fails at {0}.",
        "{wave}당 스레드가 {1}개일 때 실패하는 크기: {0}.",
        size,
        u64::from(failure.wave)
    )
}

/// Where the mistake has been named, a finding needs no explanation of its own.
pub fn problem(problem: &Problem, spec: &Spec, api: Api, is_named: bool) -> Message {
    let titled =
        |title: Message, detail: Message| say!("**{0}**. {1}", "**{0}**. {1}", title, detail);
    match problem {
        Problem::NotRun(stopped) => {
            outcome::headline(stopped).map_or(WHY_NOT, |(title, detail)| titled(title, detail))
        }
        Problem::GroupSize => say!(
            "This step's {launch} is for {groups} of {0}×{1} threads, so that size has to stay.",
            "이 단계의 {launch} 크기는 스레드 {0}×{1}개짜리 {group}에 맞춰져 있으니 {group} 크기를 바꾸면 안 돼요.",
            spec.group[0],
            spec.group[1]
        ),
        Problem::UnknownName(name) => say!(
            "`{0}` is not defined, or has no value here. Check its spelling and, for a function, its brackets.",
            "정의되지 않았거나 값이 없는 이름이에요: `{0}`. 철자를 확인하고, 함수라면 괄호도 확인해 보세요.",
            name.as_str()
        ),
        Problem::TooLong => say!(
            "The kernel touches memory over a million times, which is far more than this task needs.",
            "메모리 접근이 100만 번을 넘어요. 이 문제에 필요한 것보다 훨씬 많아요."
        ),
        Problem::Finding(found, launch) => {
            let words = finding::describe(found, api, launch);
            titled(
                words.title,
                if is_named { words.evidence } else { words.evidence.then(words.explanation) },
            )
        }
        Problem::Unjudged(unjudged) => titled(
            say!("Not everything could be checked", "전부 검사하지는 못했어요"),
            outcome::unjudged(unjudged),
        ),
    }
}

pub fn first_wrong(spec: &Spec, wrong: &WrongOutput) -> Message {
    let place = if wrong.is_in_rows { tuple(&wrong.place) } else { wrong.place[0].to_string() };
    let count = say!(
        "`{0}` is wrong in {1} of {2} {2|element|elements}, first at {3}.",
        "`{0}`의 원소 {2}개 중 {1}개가 틀렸고, 첫 번째는 {3}번이에요.",
        spec.output,
        wrong.count,
        wrong.of,
        place
    );
    count.then(match &wrong.writer {
        Some(touch) => say!(
            "Thread {0} wrote that one last, on line {1}.",
            "이 원소는 {0}번 스레드가 {1}번 줄에서 마지막으로 기록했어요.",
            id(spec, &touch.thread, IdKind::Global),
            Param::Line(touch.line)
        ),
        None => say!("No thread wrote that one.", "이 원소에는 아무 스레드도 쓰지 않았어요."),
    })
}

pub fn index_row(wrong: &WrongOutput) -> Message {
    if wrong.is_in_rows {
        say!("row {0}", "{0}번 행", wrong.place[1])
    } else {
        say!("element", "원소")
    }
}

/// A dash for an element that nobody wrote.
pub fn number(number: Option<f64>) -> String {
    let Some(number) = number else { return "–".to_owned() };
    let thousandths = (number.abs() * 1000.0).round() as u64;
    let digits = format!("{}.{:03}", thousandths / 1000, thousandths % 1000);
    match digits.trim_end_matches('0').trim_suffix('.') {
        _ if number.is_nan() => "NaN".to_owned(),
        digits if number < 0.0 => format!("−{digits}"),
        digits => digits.to_owned(),
    }
}
