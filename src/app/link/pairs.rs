//! The `key=value` pairs of a fragment, and the notation of their values.

use std::str::FromStr;

use crate::app::notice::Notice;
use crate::app::stage::Framing;
use crate::figure::overview::Rotation;
use crate::figure::{Camera, Position};
use crate::model::PerAxis;

const LONGEST_QUOTE: usize = 40;
/// The camera's numbers have two decimals.
const HUNDREDTHS: f64 = 100.0;

/// What follows the keys of a quiz's later rounds: `ask`, then `ask.2`.
pub fn round_suffix(position: usize) -> String {
    if position == 0 { String::new() } else { format!(".{}", position + 1) }
}

pub struct LinkReader {
    pairs: Vec<(String, String)>,
    pub notices: Vec<Notice>,
    /// Goes after every key that is looked up.
    pub suffix: String,
}

fn quoted(text: &str) -> String {
    text.chars().take(LONGEST_QUOTE).collect()
}

/// Case does not matter, except in a name from a kernel, such as the `Result` of `size.Result`.
fn read_key(key: &str) -> Option<String> {
    if let Some((prefix, name)) = key.split_once('.')
        && ["value", "size", "contents", "element", "camera"]
            .iter()
            .any(|known| prefix.eq_ignore_ascii_case(known))
    {
        return Some(format!("{}.{name}", prefix.to_ascii_lowercase()));
    }
    let is_name =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    is_name.then(|| key.to_ascii_lowercase())
}

impl LinkReader {
    pub fn new(fragment: &str) -> Self {
        let mut reader = Self { pairs: Vec::new(), notices: Vec::new(), suffix: String::new() };
        for pair in fragment.trim_start_matches('#').split('&') {
            // A link copied out of HTML has `&amp;` between its pairs.
            let pair = pair.trim_prefix("amp;");
            for (key, value) in form_urlencoded::parse(pair.as_bytes()) {
                match read_key(&key) {
                    Some(key) if pair.contains('=') => reader.pairs.push((key, value.into_owned())),
                    _ => reader.notices.push(Notice::MalformedKey(quoted(pair))),
                }
            }
        }
        reader
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty() && self.notices.is_empty()
    }

    pub fn keys(&self) -> Vec<String> {
        self.pairs.iter().map(|(key, _)| key.clone()).collect()
    }

    pub fn full_key(&self, key: &str) -> String {
        format!("{key}{}", self.suffix)
    }

    /// The last of several wins, so a key can be appended to a link.
    pub fn text(&self, key: &str) -> Option<&str> {
        let key = self.full_key(key);
        self.pairs.iter().rev().find(|(known, _)| *known == key).map(|(_, value)| value.as_str())
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.text(key).is_some())
    }

    pub fn reject(&mut self, key: &str) {
        let value = quoted(self.text(key).unwrap_or_default());
        self.notices.push(Notice::Unreadable { key: self.full_key(key), value });
    }

    /// `None` if the key is missing, and with a notice if `read` refuses its value.
    pub fn value<T>(&mut self, key: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = read(&self.text(key)?.trim().to_ascii_lowercase());
        if value.is_none() {
            self.reject(key);
        }
        value
    }

    pub fn parsed<T: FromStr>(&mut self, key: &str) -> Option<T> {
        self.value(key, |text| text.parse().ok())
    }

    pub fn flag(&mut self, key: &str) -> bool {
        self.value(key, |text| matches!(text, "0" | "1").then(|| text == "1")).unwrap_or(false)
    }

    pub fn id(&mut self, key: &str) -> Option<PerAxis> {
        self.value(key, |text| read_axes(text, 0))
    }

    pub fn framing(&mut self, key: &str) -> Option<Framing> {
        self.value(key, read_framing)
    }

    pub fn rotation(&mut self) -> Option<Rotation> {
        let angle = |text: &str| {
            Some(f64::from(text.parse::<i8>().ok()?)).filter(|angle| angle.abs() <= Rotation::MOST)
        };
        self.value("rotation", |text| {
            let (yaw, pitch) = text.split_once(',')?;
            Some(Rotation { yaw: angle(yaw)?, pitch: angle(pitch)? })
        })
    }
}

/// One to three numbers. `1,024` is refused, since it could be one number or two.
pub fn read_axes(text: &str, missing: u64) -> Option<PerAxis> {
    let mut numbers = Vec::new();
    for part in text.split(',').map(str::trim) {
        if numbers.len() == 3 || (part != "0" && part.starts_with('0')) {
            return None;
        }
        numbers.push(part.parse().ok()?);
    }
    Some(PerAxis::padded(&numbers, missing))
}

fn read_position(text: &str) -> Option<Position> {
    let (cells, hundredths) = text.split_once('.').unwrap_or((text, "00"));
    if hundredths.len() != 2 {
        return None;
    }
    let fraction = f64::from(hundredths.parse::<u8>().ok()?) / HUNDREDTHS;
    Some(Position::edge_of(cells.parse().ok()?).moved(fraction))
}

fn read_framing(text: &str) -> Option<Framing> {
    if text == "whole" {
        return Some(Framing::Whole);
    }
    let positions: Vec<Position> =
        text.split(',').take(4).map(read_position).collect::<Option<_>>()?;
    let [column, row, span] = positions[..] else { return None };
    let span = span.cells_from(Position::edge_of(0));
    (span > 0.0).then_some(Framing::Chosen(Camera { centre: [column, row], span }))
}

#[derive(Default)]
pub struct LinkWriter {
    pub text: String,
    /// Goes after every key that is written.
    pub suffix: String,
}

fn write_position(position: Position) -> String {
    let rounded = position.moved(0.5 / HUNDREDTHS);
    format!("{}.{:02}", rounded.cell.max(0) as u64, (rounded.fraction * HUNDREDTHS) as u64)
}

fn encode(text: &str) -> String {
    let encoded: String = form_urlencoded::byte_serialize(text.as_bytes()).collect();
    // Commas stay readable. A `*` would start emphasis where a link is pasted into Markdown.
    encoded.replace("%2C", ",").replace('*', "%2A")
}

impl LinkWriter {
    /// An empty value is left out.
    pub fn pair(&mut self, key: &str, value: &str) {
        if !value.is_empty() {
            self.any_pair(key, value);
        }
    }

    pub fn any_pair(&mut self, key: &str, value: &str) {
        let separator = if self.text.is_empty() { "" } else { "&" };
        self.text += &format!("{separator}{}{}={}", encode(key), self.suffix, encode(value));
    }

    pub fn name(&mut self, key: &str, value: Option<impl Into<&'static str>>) {
        self.pair(key, value.map_or("", Into::into));
    }

    pub fn flag(&mut self, key: &str, is_set: bool) {
        self.pair(key, if is_set { "1" } else { "" });
    }

    pub fn axes(&mut self, key: &str, values: PerAxis) {
        self.pair(key, &values.join(","));
    }

    pub fn framing(&mut self, key: &str, framing: Framing) {
        match framing {
            Framing::Automatic => {}
            Framing::Whole => self.pair(key, "whole"),
            Framing::Chosen(Camera { centre: [column, row], span }) => {
                let span = Position::edge_of(0).moved(span);
                self.pair(key, &[column, row, span].map(write_position).join(","));
            }
        }
    }

    pub fn rotation(&mut self, rotation: Rotation) {
        if rotation != Rotation::INITIAL {
            self.pair(
                "rotation",
                &format!("{},{}", rotation.yaw.round() as i8, rotation.pitch.round() as i8),
            );
        }
    }
}
