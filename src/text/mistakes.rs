//! What each mistake is, and how to think instead.

use super::Message;
use crate::quiz::{Mistake, QuestionKind};

pub fn verdict(mistake: Mistake) -> Message {
    say!("✕ It looks like you {0}", "✕ {0} 것 같아요", deed(mistake))
}

/// One of several mistakes that all fit.
pub fn possibility(mistake: Mistake, kind: QuestionKind) -> Message {
    say!("**Perhaps you {0}.** {1}", "**{0} 경우:** {1}", deed(mistake), advice(mistake, kind))
}

/// In English a past tense, and in Korean the form that goes before a noun.
fn deed(mistake: Mistake) -> Message {
    match mistake {
        Mistake::CountForSize => say!(
            "multiplied by the number of {groups}, not their size",
            "{group} 크기 대신 {group} 개수를 곱한"
        ),
        Mistake::NoMultiplication => say!("left out the multiplication", "곱셈을 빠뜨린"),
        Mistake::NoLocalId => {
            say!("left out the place in the {group}", "{group} 안에서의 자리를 더하지 않은")
        }
        Mistake::LocalForGlobal => {
            say!("gave the place in the {group}", "{group} 안에서의 자리를 그대로 답한")
        }
        Mistake::SwappedAxes => say!("swapped x and y", "x와 y를 바꿔 쓴"),
        Mistake::OtherAxisSize => say!("used the other axis's size", "다른 축의 크기를 쓴"),
        Mistake::StridesFromDispatch => say!(
            "took the row length from the number of {groups}",
            "행의 길이를 {group} 개수에서 가져온"
        ),
        Mistake::FlattenedGlobal => say!("flattened the global ID", "전역 ID를 번호로 편"),
        Mistake::NumberedGroup => {
            say!("numbered the {group}, not the thread", "스레드가 아니라 {group}에 번호를 매긴")
        }
        Mistake::DroppedZ => say!("dropped z", "z를 빠뜨린"),
        Mistake::CountedFromOne => say!("counted from 1", "1부터 센"),
        Mistake::AddedAxes => say!("added the axes", "축의 값을 그냥 더한"),
        Mistake::GaveGroups => say!("counted the {groups}", "{group} 개수를 답한"),
        Mistake::GaveThreadsPerGroup => {
            say!("counted the threads of one {group}", "{group} 하나의 스레드 개수를 답한")
        }
        Mistake::GaveTotalThreads => say!("counted all the threads", "전체 스레드 개수를 답한"),
        Mistake::RangeOfOtherId => say!("gave the range of another ID", "다른 ID의 범위를 답한"),
        Mistake::SwappedQuotient => say!("swapped quotient and remainder", "몫과 나머지를 바꿔 쓴"),
        Mistake::DividedByCount => say!("divided by the number of {groups}", "{group} 개수로 나눈"),
        Mistake::RoundedDown => say!("rounded down", "내림을 한"),
        Mistake::AlwaysPlusOne => say!("added one regardless", "무조건 1을 더한"),
        Mistake::ThreadsAsGroups => {
            say!("gave threads in place of {groups}", "{group} 개수 대신 스레드 개수를 답한")
        }
    }
}

pub fn advice(mistake: Mistake, kind: QuestionKind) -> Message {
    match mistake {
        Mistake::CountForSize | Mistake::NoMultiplication => say!(
            "Each {group} before this one is {size} threads long, so that is what {GroupId} is multiplied by.",
            "앞에 있는 {group}은 저마다 {size} 값만큼 길어요. 그래서 {GroupId} 값에 {group} 크기를 곱해야 해요."
        ),
        Mistake::NoLocalId => say!(
            "That is the {group}'s first thread. Add {LocalId} to reach this one.",
            "그 값은 {group}의 첫 스레드예요. {LocalId} 값을 더해야 이 스레드가 나와요."
        ),
        Mistake::LocalForGlobal => say!(
            "{LocalId} starts again in every {group}. Add the threads of the {groups} before it.",
            "{LocalId} 값은 {group}마다 다시 시작해요. 앞에 있는 {group}들의 스레드 수를 더해야 해요."
        ),
        Mistake::SwappedAxes => say!(
            "x comes first and runs across. y comes second and runs down, so it counts rows.",
            "먼저 나오는 x가 가로, 다음에 나오는 y가 세로예요. 행을 세는 쪽은 y예요."
        ),
        Mistake::OtherAxisSize
            if matches!(kind, QuestionKind::GroupIndex | QuestionKind::PlaceFromIndex) =>
        {
            say!(
                "y counts rows, and a row is sizeX threads long, not sizeY.",
                "y는 행을 세고, 한 행의 길이는 sizeY가 아니라 sizeX예요."
            )
        }
        Mistake::OtherAxisSize => say!(
            "Each axis keeps to its own size: x with sizeX, and y with sizeY.",
            "축마다 자기 크기를 써요. x에는 sizeX, y에는 sizeY예요."
        ),
        Mistake::StridesFromDispatch => say!(
            "The index stays inside one {group}, so its rows and slices come from {size}.",
            "인덱스는 {group} 하나 안에서만 세므로, 행과 슬라이스의 길이는 {size} 값에서 가져와요."
        ),
        Mistake::FlattenedGlobal | Mistake::NumberedGroup => say!(
            "The index starts again at 0 in every {group}. Flatten {LocalId}, and leave {GroupId} out.",
            "인덱스는 {group}마다 0부터 다시 시작해요. {GroupId} 값은 빼고 {LocalId} 값만으로 계산하세요."
        ),
        Mistake::DroppedZ => say!(
            "This {launch} has depth. z counts just as x and y do.",
            "이 {launch}에는 깊이가 있어요. z도 x, y와 똑같이 계산에 넣어야 해요."
        ),
        Mistake::CountedFromOne => say!(
            "IDs count from 0, so the last of n is n − 1.",
            "ID는 0부터 시작해요. n개 중 마지막은 n − 1이에요."
        ),
        Mistake::AddedAxes if kind == QuestionKind::GroupIndex => say!(
            "A step in y skips a whole row, and a step in z a whole slice.",
            "y가 1 늘면 행 하나를, z가 1 늘면 슬라이스 하나를 통째로 건너뛰어요."
        ),
        Mistake::AddedAxes => say!(
            "The three numbers are the sides of a box, so multiply them.",
            "세 숫자는 상자의 가로, 세로, 깊이라서 곱해야 해요."
        ),
        Mistake::GaveTotalThreads if kind == QuestionKind::SpareThreads => say!(
            "Only the threads with no element are spare, so take the elements away.",
            "맡을 원소가 없는 스레드만 남는 스레드예요. 원소 개수를 빼세요."
        ),
        Mistake::GaveGroups | Mistake::GaveThreadsPerGroup | Mistake::GaveTotalThreads => say!(
            "There are three counts: the {groups}, the threads in one {group} ({size}), and all the threads, which is their product.",
            "개수는 세 가지예요. {group} 개수, {group} 하나의 스레드 개수({size}), 그리고 둘을 곱한 전체 스레드 개수예요."
        ),
        Mistake::RangeOfOtherId => say!(
            "{GroupId} counts {groups}, {LocalId} the threads of one {group}, and the global ID all the threads.",
            "{GroupId} 값은 {group}을, {LocalId} 값은 {group} 하나의 스레드를, 전역 ID는 전체 스레드를 세는 번호예요."
        ),
        Mistake::SwappedQuotient if kind == QuestionKind::PlaceFromIndex => say!(
            "The quotient counts whole rows, so it is y. The remainder is x.",
            "몫은 온전한 행의 수이니 y이고, 나머지가 x예요."
        ),
        Mistake::SwappedQuotient | Mistake::DividedByCount => say!(
            "Divide by {size}. The quotient is the {group}, and the remainder is the place in it.",
            "{size} 값으로 나누세요. 몫이 {group}이고, 나머지가 그 안에서의 자리예요."
        ),
        Mistake::RoundedDown => say!(
            "The elements left over need a {group} too, or they never run.",
            "나누고 남은 원소에도 {group}이 있어야 해요. 없으면 처리되지 않아요."
        ),
        Mistake::AlwaysPlusOne => say!(
            "Add a {group} only where there is a remainder. Otherwise it has nothing to do.",
            "나머지가 있을 때만 {group}을 하나 더해요. 나누어떨어지면 그 {group}은 할 일이 없어요."
        ),
        Mistake::ThreadsAsGroups => say!(
            "Each {group} already brings {size} threads, so divide the data size by that.",
            "{group} 하나가 이미 {size} 값만큼의 스레드를 실행해요. 데이터 크기를 그 값으로 나누세요."
        ),
    }
}
