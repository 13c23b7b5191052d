//! Open files, in Run and in the Paste dialog.

use super::Message;
use crate::kernel::files::MOST_FILES;
use crate::kernel::limits::Limit;

pub const FILES: Message = say!("Open files", "열린 파일");
pub const UNREADABLE: Message = say!("That file could not be read.", "파일을 읽을 수 없어요.");
pub const MISSING: Message = say!(
    "Included, but not open. Drop them here, or add one and paste it:",
    "include했지만 아직 열지 않은 파일이에요. 끌어다 놓거나, 추가한 뒤 붙여넣으세요:"
);

pub fn name(position: usize, name: &str) -> Message {
    match name {
        "" => say!("Text {0}", "코드 {0}", position + 1),
        name => Message::verbatim(name),
    }
}

pub fn close(position: usize, own: &str) -> Message {
    say!("Close {0}", "{0} 닫기", name(position, own))
}

pub fn add(name: &str) -> Message {
    Message::verbatim(format!("+ {name}"))
}

pub fn too_large() -> Message {
    say!(
        "That is past the limit of {0} MB, or of {1} files, in all. Give only the kernel, its headers and its launch.",
        "한도(전체 {0}MB 또는 파일 {1}개)를 넘어요. 커널과 헤더, 실행 부분만 넣어 주세요.",
        Limit::CodeSize.most() >> 20,
        MOST_FILES
    )
}
