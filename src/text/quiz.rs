//! Questions, hints and the summary.

use super::{Message, Param, explore, launch};
use crate::model::format::{joined, tuple};
use crate::model::launch::Unit;
use crate::model::{Api, Axis, IdKind};
use crate::quiz::{Answer, Family, Level, Question, QuestionKind, Round, Unreadable};
use crate::typed::TypedError;

pub const GLOBAL_FORMULA: Message =
    say!("{GroupId}` × `{size}` + `{LocalId}", "{GroupId}` × `{size}` + `{LocalId}");
pub const INDEX_FORMULA: Message =
    say!("`z × sizeX × sizeY + y × sizeX + x`", "`z × sizeX × sizeY + y × sizeX + x`");
pub const ROUND_UP_FORMULA: Message =
    say!("`(data + size - 1) / size`", "`(data + size - 1) / size`");

pub const ANSWER: Message = say!("Your answer", "내 답");
pub const AWAITING: Message = say!(
    "Answer to see the working and the picture here.",
    "답을 입력하면 여기에 풀이와 그림이 나와요."
);
pub const SUBMIT: Message = say!("Submit", "확인");
pub const HINT: Message = say!("Hint", "힌트");
pub const NEXT: Message = say!("Next question", "다음 문제");
pub const SEE_SCORE: Message = say!("See the score", "결과 보기");
pub const NEW_QUIZ: Message = say!("New questions", "새 문제");
pub const RETRY: Message = say!("Try again", "다시 풀기");
pub const LEAVE_SET: Message = say!(
    "Leave this set, and practise with random questions",
    "이 문제 세트를 그만두고 무작위 문제로 연습하기"
);
pub const USE_RULERS: Message = say!(
    "Work out its global ID, and find that on the rulers. You can also type it.",
    "전역 ID를 계산한 다음 눈금에서 찾으세요. 직접 입력해도 돼요."
);
pub const RIGHT: Message = say!("✓ Right", "✓ 정답이에요");
pub const WRONG: Message = say!("✕ Not quite", "✕ 정답이 아니에요");
pub const SEVERAL_CAUSES: Message = say!(
    "More than one slip gives this answer. It could be any of these:",
    "여러 실수가 같은 답을 내서 하나로 단정할 수 없어요. 다음 중 하나일 수 있어요."
);
pub const LEGEND_WRONG: Message = say!("✕ Your answer", "✕ 내 답");
pub const LEGEND_OUTSIDE: Message =
    say!("✕ Your answer is outside the range", "✕ 내 답은 범위 밖이에요");
pub const LEGEND_RIGHT: Message = say!("✓ Right answer", "✓ 정답");
pub const LEGEND_NEEDED: Message =
    say!("The {groups} needed, over the data", "필요한 {group}과 데이터");
pub const LEGEND_TRIED: Message =
    say!("Your {groups}, over the data", "내가 답한 {group}과 데이터");
pub const BLANK_GRID: Message = say!("The grid of threads to pick from.", "스레드를 고를 격자.");
pub const OPTIONS: Message = say!("Level and questions", "난이도와 문제 종류");
pub const LEVEL: Message = say!("Level", "난이도");
pub const KINDS: Message = say!("Questions", "문제 종류");
pub const SOLID: Message = say!("Solid", "잘 아는 것");
pub const REVISIT: Message = say!("To revisit", "다시 볼 것");
pub const COMES_BACK: Message =
    say!("These come back until you get them right.", "맞힐 때까지 다음 퀴즈에 다시 나와요.");
pub const TO_LESSON: Message = say!("Lesson", "배우기");
pub const TO_EXPLORE: Message = say!("See it in Explore", "탐색에서 보기");
pub const RESET: Message = say!("Reset progress", "기록 지우기");
pub const RESET_TITLE: Message = say!("Forget your quiz progress?", "퀴즈 기록을 지울까요?");
pub const RESET_DETAIL: Message = say!(
    "The right and wrong answers that this browser has counted are deleted.",
    "이 브라우저에 저장된 정답과 오답 기록이 모두 지워져요."
);
pub const NOT_SAVED: Message = say!(
    "Progress lasts only until you leave: storage is blocked or full, or a newer Threadgrid has saved its own.",
    "기록은 페이지를 닫으면 사라져요. 저장소가 막혔거나 가득 찼거나, 더 새로운 버전의 기록이 들어 있어요."
);
pub const NO_QUESTIONS: Message = say!(
    "This link has zero {groups}, so there is no thread to ask about.",
    "이 링크는 {group}이 0개라서 문제로 낼 스레드가 없어요."
);

pub fn position(number: usize, total: usize) -> Message {
    say!("Question {0} of {1}", "문제 {0} / {1}", number, total)
}

pub fn score(right: usize, total: usize, is_retry: bool) -> Message {
    if is_retry {
        return say!(
            "{0} of {1} right on another try",
            "다시 풀어서 {1}문제 중 {0}문제를 맞혔어요",
            right,
            total
        );
    }
    say!("{0} of {1} right on the first try", "{1}문제 중 {0}문제를 한 번에 맞혔어요", right, total)
}

pub fn score_to_copy(score: Message, level: Level, link: String) -> Message {
    say!("Threadgrid, {1}: {0}. {2}", "Threadgrid, {1}: {0}. {2}", score, self::level(level), link)
}

pub fn level(level: Level) -> Message {
    match level {
        Level::Line => say!("1D", "1D"),
        Level::Plane => say!("2D", "2D"),
        Level::Volume => say!("3D", "3D"),
        Level::Real => say!("Real sizes", "실전 크기"),
    }
}

pub fn kind(kind: QuestionKind) -> Message {
    let id = kind.id().unwrap_or(IdKind::Global);
    match kind {
        QuestionKind::GroupCount => say!("Number of {groups}", "{group} 개수"),
        QuestionKind::ThreadsPerGroup => say!("Threads in a {group}", "{group}당 스레드 개수"),
        QuestionKind::TotalThreads => say!("Threads in all", "전체 스레드 개수"),
        QuestionKind::DispatchThreadId | QuestionKind::GroupIndex => explore::id_title(id),
        QuestionKind::LastGroupId
        | QuestionKind::LastGroupThreadId
        | QuestionKind::LastDispatchThreadId => {
            say!("Range of {0}", "{0} 범위", id)
        }
        QuestionKind::FindThread => say!("Click the thread", "스레드 찾아 누르기"),
        QuestionKind::GroupId => say!("{Group} from a global ID", "전역 ID로 {group} 구하기"),
        QuestionKind::GroupThreadId => say!("Place from a global ID", "전역 ID로 자리 구하기"),
        QuestionKind::PlaceFromIndex => say!("Place from an index", "인덱스로 자리 구하기"),
        QuestionKind::DispatchForData => {
            say!("{Group} count for some data", "데이터에 필요한 {group} 개수")
        }
        QuestionKind::SpareThreads => say!("Spare threads", "남는 스레드 개수"),
    }
}

/// The lines of code that a question starts from, and no others.
pub fn givens(question: &Question, round: &Round, api: Api) -> Vec<Message> {
    let scenario = &question.scenario;
    let axes = question.axes();
    let id = |kind: IdKind| {
        let values = scenario.thread.id(kind);
        let line = Message::verbatim(Param::Id(
            kind,
            format!("{} = {}", api.id(kind).name, tuple(&values[..axes.min(values.len())])),
        ));
        if api.id(kind).expression.is_some() {
            say!("{0}  // computed", "{0}  // 직접 계산한 값", line)
        } else {
            line
        }
    };
    let mut lines = vec![Message::verbatim(api.size_code(&scenario.launch))];
    let call = Message::verbatim(api.call_code(&scenario.launch));
    match question.kind.family() {
        Family::Forward => lines.push(call),
        Family::Reverse => lines.extend([call, id(IdKind::Global)]),
        Family::Flat => lines.push(id(IdKind::Index)),
        Family::Sizing => lines.push(say!(
            "// data: {0}",
            "// 데이터: {0}",
            joined(&scenario.data.leading(question.rank()), " × ")
        )),
    }
    // The classic four share one card, unless a question of the round asks for that very place.
    let is_shared = round.kinds.iter().all(|kind| kind.family() == Family::Forward)
        && round.kinds.iter().any(|kind| kind.gives_place());
    if is_shared || question.kind.gives_place() {
        lines.extend([id(IdKind::Group), id(IdKind::Local)]);
    }
    lines
}

pub fn prompt(kind: QuestionKind, api: Api) -> Message {
    let id = kind.id().unwrap_or(IdKind::Global);
    let name = match api.id(id).expression {
        None => Message::verbatim(id),
        Some(_) if id == IdKind::Global => say!("computed global ID", "직접 계산한 전역 ID"),
        Some(_) => say!("computed flat index in its {group}", "직접 계산한 {group} 내 인덱스"),
    };
    match kind {
        QuestionKind::GroupCount => {
            say!("How many {groups} are launched?", "{group}은 모두 몇 개일까요?")
        }
        QuestionKind::ThreadsPerGroup => {
            say!("How many threads are in one {group}?", "{group} 하나에 스레드는 몇 개일까요?")
        }
        QuestionKind::TotalThreads => say!(
            "How many threads are in the whole {launch}?",
            "{launch} 전체의 스레드는 몇 개일까요?"
        ),
        QuestionKind::LastGroupId
        | QuestionKind::LastGroupThreadId
        | QuestionKind::LastDispatchThreadId => say!(
            "Counting from 0, what is the largest {0}?",
            "0부터 셀 때, 가장 큰 {0} 값은?",
            name
        ),
        QuestionKind::FindThread => {
            say!("Click this thread on the grid.", "이 스레드를 격자에서 찾아 누르세요.")
        }
        QuestionKind::DispatchForData => say!(
            "With one thread for each element, how many {groups} does it take on each axis?",
            "원소마다 스레드를 하나씩 두려면 축마다 {group}이 몇 개 필요할까요?"
        ),
        QuestionKind::SpareThreads => say!(
            "With just enough whole {groups} to cover the data, how many threads are spare?",
            "데이터를 덮는 데 꼭 필요한 만큼만 {group}을 실행하면, 남는 스레드는 몇 개일까요?"
        ),
        _ => say!("What is this thread's {0}?", "이 스레드의 {0} 값은?", name),
    }
}

/// The idea, and then the formula.
pub fn hints(question: &Question) -> [Message; 2] {
    match question.kind {
        QuestionKind::GroupCount => [
            say!(
                "Picture the {groups} as a box, with a count on each axis.",
                "{group}들이 축마다 몇 개씩 쌓인 상자를 떠올려 보세요."
            ),
            match question.launch().unit() {
                Unit::Groups => say!(
                    "Multiply the number of {groups} on x, y and z.",
                    "x, y, z축의 {group} 개수를 곱하세요."
                ),
                Unit::Threads => say!(
                    "This call counts threads, so divide each axis by {size}, then multiply.",
                    "이 호출은 스레드 개수를 받으니, 축마다 {size} 값으로 나눈 다음 곱하세요."
                ),
            },
        ],
        QuestionKind::ThreadsPerGroup => [
            say!("Only {size} matters here.", "여기서는 {size} 값만 보면 돼요."),
            say!("`sizeX × sizeY × sizeZ`", "`sizeX × sizeY × sizeZ`"),
        ],
        QuestionKind::TotalThreads => [
            say!("Every {group} has its own threads.", "{group}마다 자기 스레드가 따로 있어요."),
            say!(
                "Number of {groups} × threads in one {group}",
                "{group} 개수 × {group}당 스레드 개수"
            ),
        ],
        QuestionKind::DispatchThreadId | QuestionKind::FindThread => [
            say!(
                "On each axis, skip the whole {groups} before this one, then add the place inside it.",
                "축마다 앞에 있는 {group}들을 건너뛴 다음, {group} 안에서의 자리를 더하세요."
            ),
            GLOBAL_FORMULA,
        ],
        QuestionKind::GroupIndex => [
            say!(
                "Count the threads of one {group}, row by row. Only {LocalId} and {size} matter.",
                "{group} 하나 안에서 스레드를 행 순서대로 세어 보세요. {LocalId}, {size} 값만 있으면 돼요."
            ),
            INDEX_FORMULA,
        ],
        QuestionKind::LastGroupId
        | QuestionKind::LastGroupThreadId
        | QuestionKind::LastDispatchThreadId => {
            let counted = match question.kind {
                QuestionKind::LastGroupId => {
                    say!("It counts {groups}.", "이 ID는 {group}을 세는 번호예요.")
                }
                QuestionKind::LastGroupThreadId => say!(
                    "It counts the threads of one {group}.",
                    "이 ID는 {group} 하나 안의 스레드를 세는 번호예요."
                ),
                _ => say!(
                    "It counts the threads of the whole {launch}.",
                    "이 ID는 {launch} 전체의 스레드를 세는 번호예요."
                ),
            };
            [
                counted,
                say!(
                    "On each axis, the last ID is one less than the count.",
                    "축마다 마지막 ID는 개수보다 하나 작아요."
                ),
            ]
        }
        QuestionKind::GroupId => [
            say!(
                "How many whole {groups} fit before this thread?",
                "이 스레드 앞에 온전한 {group}이 몇 개 들어가나요?"
            ),
            say!(
                "On each axis, the quotient of {GlobalId} ÷ {size}",
                "축마다 {GlobalId} ÷ {size} 계산의 몫"
            ),
        ],
        QuestionKind::GroupThreadId => [
            say!(
                "What is left after the whole {groups} before this thread?",
                "앞에 있는 온전한 {group}들을 빼면 얼마가 남나요?"
            ),
            say!(
                "On each axis, the remainder of {GlobalId} ÷ {size}",
                "축마다 {GlobalId} ÷ {size} 계산의 나머지"
            ),
        ],
        QuestionKind::PlaceFromIndex => [
            say!(
                "Take away whole slices, then whole rows. What is left is x.",
                "온전한 슬라이스를 빼고, 온전한 행을 빼고 남은 것이 x예요."
            ),
            say!(
                "`z = i / (sizeX × sizeY)`, `y = i / sizeX % sizeY`, `x = i % sizeX`",
                "`z = i / (sizeX × sizeY)`, `y = i / sizeX % sizeY`, `x = i % sizeX`"
            ),
        ],
        QuestionKind::DispatchForData => [
            say!(
                "A part-filled {group} still has to be launched.",
                "일부만 채워지는 {group}도 실행해야 해요."
            ),
            ROUND_UP_FORMULA,
        ],
        QuestionKind::SpareThreads => [
            say!(
                "First round each axis up to whole {groups}.",
                "먼저 축마다 {group} 단위로 올림하세요."
            ),
            say!("Threads launched − elements", "실행되는 스레드 개수 − 원소 개수"),
        ],
    }
}

/// The shape of an answer, with no numbers that could be it.
pub fn form(question: &Question) -> Message {
    match (question.answer(), question.rank()) {
        (Answer::Count(_), _) | (_, 1) => say!("a number", "숫자 하나"),
        _ => say!("x, y, z", "x, y, z"),
    }
}

pub fn unreadable(question: &Question, Unreadable(error): &Unreadable) -> Message {
    let advice = say!(
        "Answer in this form: `{0}`. This try does not count.",
        "답의 형식: `{0}`. 이번 입력은 채점하지 않았어요.",
        form(question)
    );
    match error {
        TypedError::Empty | TypedError::Unfinished => advice,
        TypedError::Ambiguous(..) => launch::typed_error(error)
            .then(say!("This try does not count.", "이번 입력은 채점하지 않았어요.")),
        _ => launch::typed_error(error).then(advice),
    }
}

/// For a wrong answer that no known mistake explains.
pub fn off(question: &Question, axes: &[Axis]) -> Message {
    let names: Vec<&str> = axes.iter().map(|axis| axis.name()).collect();
    if names.is_empty() || question.rank() == 1 {
        say!("Compare your answer with the working.", "내 답을 풀이와 비교해 보세요.")
    } else {
        say!(
            "Your answer is off on {0}. Compare it with the working.",
            "{0}축 값이 달라요. 풀이와 비교해 보세요.",
            names.join(", ")
        )
    }
}
