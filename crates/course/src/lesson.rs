//! Reads an exercise's file, which has its words and its kernel in each language.
//!
//! ```text
//! === text
//! en: A paragraph, in which {barrier} is replaced.
//! ko: Its Korean.
//!
//! only: wgsl metal
//! en: …
//! === words
//! barrier: one | for | each | of | the | APIs
//! === hlsl
//! uint i = 0; // starter
//! uint i = id.x; // solution
//! ```
//!
//! The other sections are `goal`, `hints`, `done` and `mistake NAME`. A kernel's line that ends in
//! ` // starter` or ` // solution` belongs to that form alone.

use std::collections::BTreeMap;

use threadgrid_model::Api;

const STARTER: &str = " // starter";
const SOLUTION: &str = " // solution";

/// English and Korean, in the page's markup.
pub type Wording = [String; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub text: Vec<Wording>,
    pub goal: Wording,
    pub hints: Vec<Wording>,
    pub done: Wording,
    pub mistakes: BTreeMap<String, Wording>,
    pub starter: String,
    pub solution: String,
}

impl Lesson {
    /// None if a part is missing, as when a host sends some other page in its place.
    pub fn read(file: &str, api: Api) -> Option<Self> {
        let file = format!("\n{}", file.replace("\r\n", "\n"));
        let sections: BTreeMap<&str, &str> =
            file.split("\n=== ").filter_map(|section| section.split_once('\n')).collect();
        let words = sections.get("words").map_or_default(|words| words_for(words, api));
        let wordings = |name: &str| Some(paragraphs(sections.get(name)?, api, &words));
        let mistake = |&section: &&str| {
            Some((section.strip_prefix("mistake ")?.to_owned(), wordings(section)?.pop()?))
        };
        let kernel = sections.get(<&str>::from(api))?;
        Some(Self {
            text: wordings("text")?,
            goal: wordings("goal")?.pop()?,
            hints: wordings("hints")?,
            done: wordings("done")?.pop()?,
            mistakes: sections.keys().filter_map(mistake).collect(),
            starter: form(kernel, STARTER, SOLUTION),
            solution: form(kernel, SOLUTION, STARTER),
        })
    }

    /// The first in which the starter differs from the solution, from 1.
    pub fn line_to_change(&self) -> usize {
        let pairs = self.starter.lines().zip(self.solution.lines());
        1 + pairs.take_while(|(starter, solution)| starter == solution).count()
    }
}

fn words_for(section: &str, api: Api) -> Vec<(String, &str)> {
    let rows = section.lines().filter_map(|line| line.split_once(": "));
    rows.filter_map(|(name, all)| {
        Some((format!("{{{name}}}"), all.split(" | ").nth(api as usize)?))
    })
    .collect()
}

fn paragraphs(section: &str, api: Api, words: &[(String, &str)]) -> Vec<Wording> {
    let read = |paragraph: &str| {
        let field = |key: &str| paragraph.lines().find_map(|line| line.strip_prefix(key));
        let filled = |text: &str| {
            words.iter().fold(text.to_owned(), |text, (slot, word)| text.replace(slot, word))
        };
        let is_for_api = field("only: ").is_none_or(|apis| apis.contains(<&str>::from(api)));
        is_for_api.then_some([filled(field("en: ")?), filled(field("ko: ")?)])
    };
    section.split("\n\n").filter_map(read).collect()
}

fn form(kernel: &str, own: &str, other: &str) -> String {
    let lines = kernel.trim_end().lines().filter(|line| !line.ends_with(other));
    lines.flat_map(|line| [line.trim_suffix(own), "\n"]).collect()
}
