use threadgrid::share::{Address, Format, Snippet};

fn snippet(format: Format, description: &str) -> String {
    let (page, image) = (
        Address::typed("example.org/tg/index.html#old").unwrap(),
        Address::typed("![](https://cdn.example.org/a b(1).png)"),
    );
    Snippet {
        page: &page,
        fragment: "view=quiz&lang=ko",
        description,
        height: 640,
        image: image.as_ref(),
        has_resize_script: true,
    }
    .text(format)
}

#[test]
fn each_format_as_an_author_gets_it() {
    assert_eq!(
        snippet(Format::Markdown, "A grid"),
        "[![A grid](https://cdn.example.org/a%20b%281%29.png)](https://example.org/tg/index.html#view=quiz&lang=ko)"
    );
    assert_eq!(
        snippet(Format::Iframe, "A grid"),
        "<iframe src=\"https://example.org/tg/index.html#view=quiz&amp;lang=ko\" title=\"A grid\" width=\"100%\" height=\"640\" loading=\"lazy\" frameborder=\"0\" data-threadgrid></iframe>\n<script async src=\"https://example.org/tg/embed.js\"></script>"
    );
    assert!(snippet(Format::Jsx, "").ends_with("frameBorder=\"0\" data-threadgrid></iframe>"));
}

#[test]
fn text_stays_text() {
    let hostile = "\"><script>](x){{a}}";
    assert!(
        snippet(Format::HtmlImage, hostile)
            .contains("alt=\"&quot;&gt;&lt;script&gt;](x)&#123;&#123;a}}\"")
    );
    assert!(
        snippet(Format::Markdown, hostile)
            .starts_with("[![&quot;&gt;&lt;script&gt;\\](x)&#123;&#123;a}}](")
    );
    for address in [
        "javascript:alert(1)",
        "javascript://example.org/%0Aalert(1)",
        "data:text/html,x.y",
        "not an address",
        "",
    ] {
        assert_eq!(Address::typed(address), None, "{address}");
    }
}

#[test]
fn only_an_address_that_readers_can_reach_is_public() {
    for address in [
        "http://localhost:8080/",
        "http://127.0.0.1/",
        "http://[::1]:80/",
        "file:///a/threadgrid.html",
        "http://192.168.0.7/",
        "http://box.local/",
    ] {
        assert!(!Address::of_page(address).is_public(), "{address}");
    }
    assert!(Address::of_page("https://someone.github.io/threadgrid/").is_public());
}
