//! The text to paste, with everything from the page escaped.

use super::{Address, Format};

pub struct Snippet<'a> {
    pub page: &'a Address,
    pub fragment: &'a str,
    /// The frame's title, or the image's alt text.
    pub description: &'a str,
    pub height: u32,
    pub image: Option<&'a Address>,
    pub has_resize_script: bool,
}

/// Stands in a snippet until the author has uploaded the image.
const IMAGE_PLACEHOLDER: &str = "IMAGE_URL";

impl Snippet<'_> {
    pub fn text(&self, format: Format) -> String {
        let link = self.page.with_fragment(self.fragment);
        let image = self.image.map_or(IMAGE_PLACEHOLDER, Address::as_str);
        let address = in_html(&link);
        let description = in_html(self.description);
        let height = self.height;
        match format {
            Format::Link | Format::EmbedLink | Format::ImageAndLink => link,
            Format::Iframe | Format::Jsx => {
                // A `style` string would break in JSX, and some editors strip it.
                let border = if format == Format::Jsx { "frameBorder" } else { "frameborder" };
                let frame = format!(
                    r#"<iframe src="{address}" title="{description}" width="100%" height="{height}" loading="lazy" allow="clipboard-write" {border}="0" data-threadgrid></iframe>"#
                );
                let script = format!(
                    "\n<script async src=\"{}\"></script>",
                    in_html(&self.page.beside("embed.js"))
                );
                if self.has_resize_script && format == Format::Iframe {
                    frame + &script
                } else {
                    frame
                }
            }
            Format::Markdown => format!("[![{}]({image})]({link})", in_markdown(self.description)),
            Format::HtmlImage => format!(
                r#"<a href="{address}"><img src="{}" alt="{description}"></a>"#,
                in_html(image)
            ),
        }
    }
}

/// Braces too, which Liquid, Hugo and MDX would read as their own.
fn in_html(text: &str) -> String {
    let escapes = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
        ('{', "&#123;"),
        ('\n', " "),
    ];
    escapes
        .iter()
        .fold(text.to_owned(), |text, (character, escape)| text.replace(*character, escape))
}

fn in_markdown(text: &str) -> String {
    "\\[]*_`$!"
        .chars()
        .fold(in_html(text), |text, character| text.replace(character, &format!("\\{character}")))
}
