//! What host code tells a shader: Unreal's `SetDefine`, and WebGPU's `constants`.

use std::collections::BTreeMap;
use std::ops::Range;

use super::found::{Answers, MOST_FOUND};
use super::language::HostLanguage;
use super::reader::Reader;
use super::text::HostText;
use crate::syntax::constant::Number;

/// For each name, every value that it is set to. None is one that is not certain.
pub type Settings = BTreeMap<String, Vec<Option<Number>>>;

pub fn find(hosts: &[HostText]) -> Settings {
    let mut settings = Settings::new();
    let no_answers = Answers::new();
    for host in hosts {
        let mentions = |name: &str| {
            host.mentions.get(name).into_iter().flatten().copied().filter(|&at| at >= host.own)
        };
        let defines = mentions("SetDefine").filter_map(|at| define(host, at));
        let defines = defines.map(|pair| (pair, HostLanguage::C));
        let constants = mentions("constants").flat_map(|at| constants(host, at));
        let constants = constants.map(|pair| (pair, HostLanguage::JavaScript));
        for ((name, range), language) in defines.chain(constants).take(5 * MOST_FOUND) {
            let mut reader = Reader::new(host, language, &no_answers, range.start);
            let value = reader.certain(|reader| reader.read(range)).map(|terms| terms[0].value);
            let values = settings.entry(name.trim_matches('"').to_owned()).or_default();
            let value = value
                .map(|value| value.integer().map_or(value, |whole| Number::whole(whole as i64)));
            if !values.contains(&value) {
                values.push(value);
            }
        }
    }
    settings
}

/// `SetDefine(TEXT("TILE"), 8)`
fn define<'a>(host: &'a HostText, at: usize) -> Option<(&'a str, Range<usize>)> {
    let [name, value] = &host.items(at + 1)?[..] else { return None };
    Some((name.clone().map(|at| host.text(at)).find(|word| word.starts_with('"'))?, value.clone()))
}

/// `constants: { size: 16, rows }`, or Rust's `constants: &[("size", 16.0)]`.
fn constants<'a>(host: &'a HostText, at: usize) -> Vec<(&'a str, Range<usize>)> {
    let list = (at + 2..at + 4).find(|&word| matches!(host.text(word), "{" | "["));
    let list = list.filter(|_| matches!(host.text(at + 1), ":" | "="));
    let pair = |item: Range<usize>| match (host.text(item.start), item.len()) {
        ("(", _) => Some((host.text(item.start + 1), host.items(item.start)?.pop()?)),
        (name, 1) => Some((name, item)),
        (name, _) => (host.text(item.start + 1) == ":").then_some((name, item.start + 2..item.end)),
    };
    list.and_then(|list| host.items(list)).into_iter().flatten().filter_map(pair).collect()
}
