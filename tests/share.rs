mod support;

use strum::VariantArray;
use support::open;
use threadgrid::app::Language;
use threadgrid::figure::Scene;
use threadgrid::pictures::captions;
use threadgrid::quiz::QuestionKind;
use threadgrid::share::{Address, Format, Snippet, export};
use threadgrid::text::Locale;

fn snippet(format: Format, description: &str) -> String {
    let (page, image) = (
        Address::typed("example.org/tg/index.html#old").unwrap(),
        Address::of_image("![](https://cdn.example.org/a b(1).png)"),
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
        "<iframe src=\"https://example.org/tg/index.html#view=quiz&amp;lang=ko\" title=\"A grid\" width=\"100%\" height=\"640\" loading=\"lazy\" allow=\"clipboard-write\" frameborder=\"0\" data-threadgrid></iframe>\n<script async src=\"https://example.org/tg/embed.js\"></script>"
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

#[test]
fn an_image_keeps_its_path() {
    for path in [
        "./images/a.png",
        "a.png",
        "docs/a.png",
        "../v1.2/a.png",
        "v1.2/a.png",
        "/a.png",
        "//cdn.example.org/a.png",
        "그림/a.png",
        "https://example.org/a.png?v=2",
    ] {
        for typed in [
            path.to_owned(),
            format!("![]({path} \"A (small) title\")"),
            format!("[![a]({path})](https://example.org/)"),
            format!("![](<{path}>)"),
            format!("<img src='{path}'>"),
        ] {
            assert_eq!(
                Address::of_image(&typed).as_ref().map(Address::as_str),
                Some(path),
                "{typed}"
            );
        }
    }
    assert_eq!(
        Address::of_image("cdn.example.org/a.png").unwrap().as_str(),
        "https://cdn.example.org/a.png"
    );
    for typed in
        ["javascript:alert(1)//a.png", "data:image/png;base64,AA", "C:\\a.png", "some words", ""]
    {
        assert_eq!(Address::of_image(typed), None, "{typed}");
    }
}

fn image(fragment: &str) -> Scene {
    let state = open(fragment);
    let locale = Locale { language: Language::English, api: state.api };
    export(&state, locale).poster.draw(&captions(locale))
}

/// Each label with the x at which it ends, if it starts where it stands.
fn lines(scene: &Scene) -> Vec<(String, f64)> {
    let mut lines = Vec::new();
    for (style, labels) in scene.layers.iter().flat_map(|layer| &layer.labels) {
        for label in labels {
            let text = label.rest.iter().fold(label.text.clone(), |text, (run, _)| text + run);
            lines.push((text.clone(), f64::from(label.at[0]) + style.width(text.trim_end())));
        }
    }
    lines
}

fn words(fragment: &str) -> String {
    lines(&image(fragment)).into_iter().map(|(text, _)| text + "\n").collect()
}

#[test]
fn an_image_holds_what_is_on_screen() {
    let waves = words("numthreads=8,4&dispatch=2,1&overlay=waves&wave=16");
    assert!(
        waves.contains("w1\n") && waves.contains("each wave has 16 lanes, in a typical layout")
    );
    let solid = "numthreads=4,3,2&dispatch=3,2,2";
    assert!(words(solid).contains("slice by slice"));
    assert_ne!(image(solid), image(&format!("{solid}&rotation=10,10")));
    let formula = "view=check&numthreads=4,4,2&dispatch=1,1,2&data=4,4,4&index=id.x";
    assert_ne!(image(formula), image(&format!("{formula}&element=1,1,3")));
}

#[test]
fn a_quizs_image_has_every_question_and_a_grid_to_point_at() {
    let all: Vec<&str> = QuestionKind::VARIANTS.iter().map(Into::into).collect();
    assert!(words(&format!("view=quiz&kinds={}", all.join(","))).contains("14. "));
    let grids =
        |fragment: &str| image(fragment).layers.iter().filter(|layer| layer.clip.is_some()).count();
    assert!(grids("view=quiz&ask=find-thread") > 0 && grids("view=quiz&ask=group-count") == 0);
    // The second question's givens are the first one's answer.
    let mixed = words("view=quiz&ask=dispatch-thread-id,group-id");
    assert!(!mixed.contains("9, 7") && mixed.contains("1 more question"));
    assert!(words("view=quiz&length=10").contains("10 random questions"));
}

#[test]
fn a_long_formula_is_wrapped() {
    let scene = image(&format!("view=check&index=id.x{}", "%2Bid.y*0".repeat(40)));
    let formula: Vec<_> =
        lines(&scene).into_iter().filter(|(text, _)| text.contains("*0")).collect();
    assert!(formula.iter().all(|(_, end)| *end < scene.size[0]));
    assert_eq!(formula.iter().map(|(text, _)| text.matches('+').count()).sum::<usize>(), 40);
}
