//! Turns a template and its parameters into typed spans, so that no HTML is ever assembled.

use crate::app::Language;
use crate::course::lesson::Wording;
use crate::kernel::files::{self, place_of};
use crate::model::api::{GroupNoun, LaunchNoun};
use crate::model::format::{grouped, tuple};
use crate::model::working::{REMAINDER, Term};
use crate::model::{Api, Axis, IdKind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// In the order of [`Language`].
    templates: &'static [&'static str; 2],
    params: Vec<Param>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Param {
    /// Shown with its digits grouped.
    Count(u128),
    Text(String),
    /// A value in the colour of its ID.
    Id(IdKind, String),
    /// The API's name for an ID.
    Name(IdKind),
    /// The number of a line in the editor, which the page links to it.
    Line(u32),
    Message(Message),
    /// Templates of ours that were downloaded, with no parameters of their own.
    Wording(Wording),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Code,
    Id(IdKind),
    Line(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StyledText {
    pub text: String,
    pub style: Style,
    pub is_bold: bool,
}

impl Message {
    pub const fn new(templates: &'static [&'static str; 2]) -> Self {
        Self { templates, params: Vec::new() }
    }

    pub fn with(mut self, param: Param) -> Self {
        self.params.push(param);
        self
    }

    /// Text that is the same in every language.
    pub fn verbatim(text: impl Into<Param>) -> Self {
        say!("{0}", "{0}", text.into())
    }

    pub fn worded(wording: &Wording) -> Self {
        Self::verbatim(Param::Wording(wording.clone()))
    }

    /// Whether it needs no translation, being all code and names.
    pub fn is_formula(&self) -> bool {
        self.templates[0] == self.templates[1] && self.params.is_empty()
    }

    pub fn then(self, next: Self) -> Self {
        say!("{0} {1}", "{0} {1}", self, next)
    }
}

impl Param {
    pub fn id(kind: IdKind, values: &[u64]) -> Self {
        Self::Id(kind, tuple(values))
    }
}

macro_rules! params {
    ($($source:ty => |$value:ident| $param:expr,)*) => {
        $(impl From<$source> for Param {
            fn from($value: $source) -> Self {
                $param
            }
        })*
    };
}

params! {
    u128 => |count| Self::Count(count),
    u64 => |count| Self::Count(count.into()),
    usize => |count| Self::Count(count as u128),
    String => |text| Self::Text(text),
    &str => |text| Self::Text(text.to_owned()),
    Axis => |axis| axis.name().into(),
    IdKind => |kind| Self::Name(kind),
    Message => |message| Self::Message(message),
}

/// Who is being spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locale {
    pub language: Language,
    pub api: Api,
}

impl Locale {
    pub fn plain(self, message: &Message) -> String {
        self.spans(message).into_iter().map(|span| span.text).collect()
    }

    pub fn spans(self, message: &Message) -> Vec<StyledText> {
        let mut spans = Vec::new();
        self.write(message, Style::Plain, false, &mut spans);
        spans
    }

    /// Where Run's `code` has several files, a line is named with its own: `Blur.usf:12`.
    pub fn spans_in(self, message: &Message, code: &str) -> Vec<StyledText> {
        let mut spans = self.spans(message);
        for span in &mut spans {
            if let Style::Line(line) = span.style
                && let all @ [_, _, ..] = &files::split(code)[..]
                && let Some(file) = all.get(place_of(line).0).filter(|file| !file.name.is_empty())
            {
                span.text = format!("{}:{}", file.name, span.text);
            }
        }
        spans
    }

    pub fn term(self, term: &Term) -> StyledText {
        let text = if term.text == REMAINDER {
            self.plain(&say!(" remainder ", " 나머지 "))
        } else {
            term.text.clone()
        };
        StyledText { text, style: term.id.map_or(Style::Plain, Style::Id), is_bold: term.is_result }
    }

    fn write(self, message: &Message, style: Style, is_bold: bool, spans: &mut Vec<StyledText>) {
        let template = message.templates[self.language as usize];
        self.write_template(template, &message.params, style, is_bold, spans);
    }

    fn write_template(
        self,
        mut rest: &str,
        params: &[Param],
        mut style: Style,
        mut is_bold: bool,
        spans: &mut Vec<StyledText>,
    ) {
        while !rest.is_empty() {
            if let Some(after) = rest.strip_prefix("**") {
                rest = after;
                is_bold = !is_bold;
            } else if let Some(after) = rest.strip_prefix('`') {
                rest = after;
                style = if style == Style::Code { Style::Plain } else { Style::Code };
            } else if let Some((slot, after)) =
                rest.strip_prefix('{').and_then(|after| after.split_once('}'))
            {
                self.fill(slot, params, style, is_bold, spans);
                rest = after;
            } else {
                let next = rest.bytes().skip(1).position(|byte| b"*`{".contains(&byte));
                let (text, after) = rest.split_at(next.map_or(rest.len(), |at| at + 1));
                push(spans, text, style, is_bold);
                rest = after;
            }
        }
    }

    fn fill(
        self,
        slot: &str,
        params: &[Param],
        style: Style,
        is_bold: bool,
        spans: &mut Vec<StyledText>,
    ) {
        let mut parts = slot.split('|');
        let param = parts.next().and_then(|number| params.get(number.parse::<usize>().ok()?));
        let word = parts.nth(usize::from(param != Some(&Param::Count(1))));
        let name = |kind: IdKind| (self.api.id(kind).name.to_owned(), Style::Id(kind));
        let spec = self.api.spec();
        let shown = if word.is_some() { None } else { param };
        let (text, style) = match (shown, word.unwrap_or(slot)) {
            (Some(Param::Message(inner)), _) => return self.write(inner, style, is_bold, spans),
            (Some(Param::Wording(wording)), _) => {
                let template = &wording[self.language as usize];
                return self.write_template(template, &[], style, is_bold, spans);
            }
            // Code has no grouped digits.
            (Some(Param::Count(count)), _) => {
                (if style == Style::Code { count.to_string() } else { grouped(*count) }, style)
            }
            (Some(Param::Text(text)), _) => (text.clone(), style),
            (Some(Param::Id(kind, text)), _) => (text.clone(), Style::Id(*kind)),
            (Some(Param::Line(line)), _) => (place_of(*line).1.to_string(), Style::Line(*line)),
            (Some(Param::Name(kind)), _) => name(*kind),
            (None, "GroupId") => name(IdKind::Group),
            (None, "LocalId") => name(IdKind::Local),
            (None, "GlobalId") => name(IdKind::Global),
            (None, "Index") => name(IdKind::Index),
            (None, "size") => (spec.size_syntax.name.to_owned(), Style::Code),
            (None, "group") => (self.group_noun()[0].to_owned(), style),
            (None, "groups") => (self.group_noun()[1].to_owned(), style),
            (None, "Group") => (self.group_noun()[2].to_owned(), style),
            (None, "launch") => (self.launch_noun().to_owned(), style),
            (None, "wave") => (self.wave_noun().to_owned(), style),
            (None, "Wave") => {
                let mut noun = self.wave_noun().to_owned();
                if let Some(first) = noun.get_mut(..1) {
                    first.make_ascii_uppercase();
                }
                (noun, style)
            }
            (None, word) => (word.to_owned(), style),
        };
        push(spans, &text, style, is_bold);
    }

    /// Singular, plural and capitalized.
    fn group_noun(self) -> [&'static str; 3] {
        let (english, korean) = match self.api.spec().group_noun {
            GroupNoun::Group => (["group", "groups", "Group"], "그룹"),
            GroupNoun::Workgroup => (["workgroup", "workgroups", "Workgroup"], "워크그룹"),
            GroupNoun::Threadgroup => {
                (["threadgroup", "threadgroups", "Threadgroup"], "스레드그룹")
            }
            GroupNoun::Block => (["block", "blocks", "Block"], "블록"),
            GroupNoun::WorkGroup => (["work-group", "work-groups", "Work-group"], "워크그룹"),
        };
        [english, [korean; 3]][self.language as usize]
    }

    fn wave_noun(self) -> &'static str {
        let nouns = match self.api {
            Api::Hlsl => ["wave", "웨이브"],
            Api::Wgsl | Api::Glsl => ["subgroup", "서브그룹"],
            Api::Metal => ["SIMD-group", "SIMD 그룹"],
            Api::Cuda => ["warp", "워프"],
            Api::OpenCl => ["sub-group", "서브그룹"],
        };
        nouns[self.language as usize]
    }

    fn launch_noun(self) -> &'static str {
        let nouns = match self.api.spec().launch_noun {
            LaunchNoun::Dispatch => ["dispatch", "디스패치"],
            LaunchNoun::Grid => ["grid", "그리드"],
            LaunchNoun::NdRange => ["NDRange", "NDRange"],
        };
        nouns[self.language as usize]
    }
}

fn push(spans: &mut Vec<StyledText>, text: &str, style: Style, is_bold: bool) {
    match spans.last_mut() {
        Some(last) if (last.style, last.is_bold) == (style, is_bold) => last.text.push_str(text),
        _ => spans.push(StyledText { text: text.to_owned(), style, is_bold }),
    }
}
