//! The Share dialog.

use super::Message;

pub const TITLE: Message = say!("Share or embed", "공유하거나 글에 넣기");
pub const WHERE: Message = say!("Where are you posting?", "어디에 올리나요?");
pub const LANGUAGE: Message = say!("Language", "언어");
pub const THEME: Message = say!("Theme", "테마");
pub const LOCK: Message = say!("Lock the launch", "크기와 개수 고정");
pub const RESIZE: Message =
    say!("Add a script that sizes the frame", "높이를 맞추는 스크립트 포함");
pub const WHAT: Message = say!("What to share", "공유할 것");
pub const EXACT_OR_SET: [Message; 2] = [
    say!("The questions on these exact numbers", "지금 이 숫자로 낸 문제 그대로"),
    say!("A random set, with a score", "점수가 나오는 무작위 문제 세트"),
];
pub const LENGTH: Message = say!("Number of questions", "문제 수");
pub const NOT_PUBLIC: Message = say!(
    "This page is running on your own machine or network, where readers cannot reach it. Give the address at which Threadgrid is published.",
    "이 페이지는 내 컴퓨터나 내부망에서 실행 중이라 독자가 접속할 수 없어요. Threadgrid를 공개해 둔 주소를 입력해 주세요."
);
pub const PUBLIC_ADDRESS: Message = say!("Public address", "공개 주소");
pub const BAD_ADDRESS: Message =
    say!("This is not an http or https address.", "http나 https 주소가 아니에요.");
pub const DOWNLOAD: Message = say!("Download the image", "이미지 내려받기");
pub const EXPORT_FAILED: Message =
    say!("The browser could not make the image.", "브라우저가 이미지를 만들지 못했어요.");
pub const BAD_IMAGE_ADDRESS: Message = say!(
    "This is neither an http or https address nor a path such as `images/a.png`.",
    "http나 https 주소도, `images/a.png` 같은 경로도 아니에요."
);
pub const FRAMED_DOWNLOAD: Message = say!(
    "A page inside a frame may be barred from downloading. If no file came, right-click or long-press this image to save it.",
    "프레임 안의 페이지는 다운로드가 막혀 있을 수 있어요. 파일이 저장되지 않았다면 이 이미지를 우클릭하거나 길게 눌러 저장하세요."
);
pub const UPLOAD: Message = say!("Upload it to your post.", "글에 이미지를 올리세요.");
pub const IMAGE_ADDRESS: Message =
    say!("Paste the uploaded image's address", "올린 이미지의 주소를 붙여넣으세요");
pub const COPY_RESULT: Message = say!("Copy this into your post", "이것을 복사해서 글에 넣으세요");
pub const COPY_LINK: Message = say!("Copy the link", "링크를 복사하세요");
pub const ALT_TEXT: Message = say!("Alt text for the image", "이미지 대체 텍스트");
pub const PREVIEW: Message = say!("Preview", "미리 보기");

pub const MESSAGE: Message = say!("A message, or just a link", "메시지나 링크만");
pub const WEBSITE: Message = say!("My own site (HTML)", "내 사이트(HTML)");
pub const TISTORY: Message = say!("Tistory", "티스토리");
pub const NAVER: Message = say!("Naver Blog", "네이버 블로그");
pub const WORDPRESS: Message = say!("Self-hosted WordPress", "설치형 WordPress");

pub const LINK_NOTE: Message = say!(
    "The link opens this view. Order and waves measured on a GPU appear in the image, but not in the link.",
    "링크를 열면 지금 보는 화면이 나와요. GPU에서 측정한 순서와 웨이브는 이미지에만 들어가고 링크에는 들어가지 않아요."
);
pub const NO_IMAGE_YET: Message = say!(
    "There is no image until the kernel has run.",
    "커널이 실행되어야 이미지를 만들 수 있어요."
);
pub const HOLDS_CODE: Message = say!(
    "**This link contains your code.** Anyone who gets the link can read it.",
    "**이 링크에는 코드가 들어 있어요.** 링크를 받은 사람은 누구나 코드를 볼 수 있어요."
);
pub const LOCK_CODE: Message = say!("Lock the code and its inputs", "코드와 입력값 고정");
pub const FRAME_NOTE: Message = say!("Paste it as raw HTML.", "HTML 그대로 붙여넣으세요.");
pub const NO_FRAME_NOTE: Message = say!(
    "This platform does not show our frame, so post an image that links to the live figure.",
    "이 플랫폼에서는 Threadgrid의 iframe을 쓸 수 없어요. 누르면 실제 화면이 열리는 이미지를 올리세요."
);
pub const UNSURE_FRAME_NOTE: Message = say!(
    "Frames are unlikely to work here, so post the image with a link to the live figure.",
    "여기서는 iframe이 안 될 가능성이 높아요. 이미지와 함께 실제 화면으로 가는 링크를 올리세요."
);
pub const TISTORY_NOTE: Message = say!(
    "Switch the editor to HTML mode, and check the published post.",
    "에디터를 HTML 모드로 바꿔서 붙여넣고, 발행한 글에서 확인하세요."
);
pub const HUGO_NOTE: Message = say!(
    "Hugo drops raw HTML unless `renderer.unsafe` is on. A shortcode works too.",
    "Hugo는 `renderer.unsafe` 설정을 켜야 HTML을 그대로 내보내요. 숏코드에 넣어도 돼요."
);
pub const JSX_NOTE: Message =
    say!("This is JSX, for an MDX page.", "MDX 페이지에 넣을 JSX 코드예요.");
pub const NOTION_NOTE: Message = say!(
    "Add an Embed block and give it this address.",
    "임베드 블록을 만들고 이 주소를 넣으세요."
);
pub const WORDPRESS_NOTE: Message = say!(
    "Use a Custom HTML block, from an account that has `unfiltered_html`.",
    "`unfiltered_html` 권한이 있는 계정으로 사용자 정의 HTML 블록에 넣으세요."
);

pub fn code_too_long(kilobytes: usize, most: usize) -> Message {
    say!(
        "This code is {0} KB, and a link holds up to {1} KB. Cut it down to the kernel to share it.",
        "코드가 {0}KB인데 링크에는 {1}KB까지만 담을 수 있어요. 커널에 필요한 부분만 남기면 공유할 수 있어요.",
        kilobytes,
        most
    )
}

pub fn quiz_question(number: usize, prompt: Message) -> Message {
    say!("{0}. {1}", "{0}. {1}", number, prompt)
}

pub fn more_questions(count: usize) -> Message {
    say!(
        "And {0} more {0|question|questions} in the live quiz.",
        "나머지 {0}문제는 퀴즈 페이지에서 풀 수 있어요.",
        count
    )
}

pub fn random_set(length: usize, level: Message) -> Message {
    say!(
        "A quiz of {0} random {0|question|questions} on thread IDs ({1})",
        "스레드 ID에 관한 무작위 퀴즈 {0}문제({1})",
        length,
        level
    )
}
