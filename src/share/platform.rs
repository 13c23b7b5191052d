//! What each platform lets an author paste. docs/embedding.md says how sure we are of each.

use crate::text::Message;
use crate::text::share as text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Link,
    /// The bare address of an embed, for a platform that frames it by itself.
    EmbedLink,
    Iframe,
    Jsx,
    Markdown,
    HtmlImage,
    /// For an editor that takes neither Markdown nor HTML.
    ImageAndLink,
}

impl Format {
    pub fn is_embed(self) -> bool {
        matches!(self, Self::EmbedLink | Self::Iframe | Self::Jsx)
    }

    pub fn needs_image_address(self) -> bool {
        matches!(self, Self::Markdown | Self::HtmlImage)
    }
}

pub struct Platform {
    pub name: Message,
    pub format: Format,
    pub note: Message,
}

pub fn platforms() -> Vec<Platform> {
    let platform = |name: Message, format: Format, note: Message| Platform { name, format, note };
    let named =
        |name: &str, format: Format, note: Message| platform(Message::verbatim(name), format, note);
    vec![
        platform(text::MESSAGE, Format::Link, text::LINK_NOTE),
        platform(text::WEBSITE, Format::Iframe, text::FRAME_NOTE),
        named("velog", Format::Markdown, text::NO_FRAME_NOTE),
        platform(text::TISTORY, Format::Iframe, text::TISTORY_NOTE),
        platform(text::NAVER, Format::ImageAndLink, text::UNSURE_FRAME_NOTE),
        named("GitHub README", Format::Markdown, text::NO_FRAME_NOTE),
        named("GitHub Pages, Jekyll, mdBook", Format::Iframe, text::FRAME_NOTE),
        named("Hugo", Format::Iframe, text::HUGO_NOTE),
        named("Docusaurus", Format::Jsx, text::JSX_NOTE),
        named("Medium", Format::ImageAndLink, text::UNSURE_FRAME_NOTE),
        named("dev.to", Format::Markdown, text::NO_FRAME_NOTE),
        named("Notion", Format::EmbedLink, text::NOTION_NOTE),
        named("WordPress.com", Format::HtmlImage, text::UNSURE_FRAME_NOTE),
        platform(text::WORDPRESS, Format::Iframe, text::WORDPRESS_NOTE),
    ]
}
