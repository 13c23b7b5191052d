//! The header, the embed's footer, and notices about the link.

use super::{Message, Param};
use crate::app::{Language, Notice, View};
use crate::figure::Theme;
use crate::model::IdKind;

pub const TITLE: Message =
    say!("Threadgrid: GPU compute thread IDs", "Threadgrid: GPU 컴퓨트 스레드 ID");
pub const VIEWS: Message = say!("Views", "화면");
pub const API: Message = say!("API", "API");
pub const MORE: Message = say!("API, language, theme and sharing", "API, 언어, 테마, 공유");
pub const SHARE: Message = say!("Share", "공유");
pub const CLOSE: Message = say!("Close", "닫기");
pub const CANCEL: Message = say!("Cancel", "취소");
pub const COPY: Message = say!("Copy", "복사");
pub const COPIED: Message = say!("Copied", "복사했어요");
pub const COPY_BLOCKED: Message = say!(
    "The clipboard is blocked. The text is selected: copy it yourself.",
    "클립보드가 막혀 있어요. 텍스트를 선택해 두었으니 직접 복사해 주세요."
);
pub const FULL_PAGE: Message = say!("Open in Threadgrid", "Threadgrid에서 열기");
pub const PROGRESS: Message = say!("Progress", "진행률");

pub fn view(view: View) -> Message {
    match view {
        View::Learn => say!("Learn", "배우기"),
        View::Explore => say!("Explore", "탐색"),
        View::Quiz => say!("Quiz", "퀴즈"),
        View::Check => say!("Check", "진단"),
        View::Run => say!("Run", "실행"),
    }
}

/// Each language under its own name.
pub fn language(language: Language) -> Message {
    Message::verbatim(["English", "한국어"][language as usize])
}

pub fn theme(theme: Theme) -> Message {
    match theme {
        Theme::Light => say!("Light theme", "밝은 테마"),
        Theme::Dark => say!("Dark theme", "어두운 테마"),
    }
}

pub fn notice(notice: &Notice) -> Message {
    match notice {
        Notice::MalformedKey(text) => say!(
            "The link has a part that is not `key=value`, and it was skipped: `{0}`",
            "링크에서 `키=값` 형식이 아닌 부분을 건너뛰었어요: `{0}`",
            text.as_str()
        ),
        Notice::Unreadable { key, value } => say!(
            "The link's `{0}={1}` is unreadable or out of range, so the default is used.",
            "링크의 `{0}={1}` 값은 읽을 수 없거나 범위를 벗어나서 기본값을 썼어요.",
            key.as_str(),
            value.as_str()
        ),
        Notice::Clamped { key, to } => say!(
            "The link's `{0}` is outside the {launch}. The nearest thread is selected: {1}.",
            "링크의 `{0}` 값이 {launch} 범위를 벗어나서 가장 가까운 스레드를 골랐어요: {1}",
            key.as_str(),
            Param::id(IdKind::Global, &to.to_array())
        ),
        Notice::RoundedUp(groups) => say!(
            "This API launches whole {groups}, so the link's `threads` was rounded up to {0} {groups}.",
            "이 API는 {group} 단위로만 실행하므로 링크의 `threads` 값을 올림했어요. {group} 개수: {0}",
            groups.to_string()
        ),
    }
}
