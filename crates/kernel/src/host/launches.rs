//! Finds the calls of the table in one file, and reads their numbers.

use std::ops::Range;

use threadgrid_model::launch::Unit;
use threadgrid_model::{Api, PerAxis};

use super::calls::{CALLS, Call, Form, may_be_call};
use super::choice::kernel_choice;
use super::evaluate::{Term, Terms};
use super::found::*;
use super::language::HostLanguage;
use super::reader::Reader;
use super::rounding::division;
use super::text::HostText;

type Arguments = Vec<Range<usize>>;

/// A call's name in the code. Without arguments, it is one that could not be taken apart.
struct Site {
    at: usize,
    call: &'static Call,
    arguments: Option<Arguments>,
}

/// It stops soon after [`MOST_FOUND`].
pub fn find(host: &HostText, answers: &Answers) -> Vec<FoundLaunch> {
    let positions = (host.own..host.tokens.len()).filter(|&at| may_be_call(host.text(at)));
    let sites = positions.filter_map(|at| site_at(host, at)).take(2 * MOST_FOUND + 1);
    let mut used_by_passes = Vec::new();
    let mut found = Vec::new();
    for site in sites {
        let is_swift = host.before(site.at, 1) == "." && host.text(site.at + 1) == "(";
        let language = match site.call.language {
            HostLanguage::Swift if !is_swift => HostLanguage::C,
            language => language,
        };
        let mut reader = Reader::new(host, language, answers, site.at);
        found.push((launch(&mut reader, &site), site.call.form, site.at));
        if site.call.form != Form::Helper {
            used_by_passes.append(&mut reader.visited);
            used_by_passes.extend(site.arguments.into_iter().flatten());
        }
    }
    found.retain(|(_, form, at)| {
        *form != Form::Helper || used_by_passes.iter().all(|range| !range.contains(at))
    });
    found.into_iter().map(|(launch, ..)| launch).collect()
}

fn site_at(host: &HostText, at: usize) -> Option<Site> {
    let name = host.text(at);
    let qualifier = if host.before(at, 1) == "::" { host.before(at, 2) } else { "" };
    let mut named = CALLS.iter().filter(|call| call.is_named(name, qualifier)).peekable();
    let first = *named.peek()?;
    // A project's own `ComputeHelper.Dispatch` looks like Unity's, but often counts threads.
    let is_wrapper = host.before(at, 1) == "."
        && ["Helper", "Util"].iter().any(|part| host.before(at, 2).contains(part));
    let has_body = host.closer(at + 1).is_some_and(|closer| host.text(closer + 1) == "{");
    let arguments = match host.text(at + 1) {
        "(" if name != "<<<" && (has_body || host.type_before(at).is_some()) => return None,
        "(" if is_wrapper => None,
        "(" => host.items(at + 1),
        ":" if first.api == Api::Metal => message_arguments(host, at),
        _ => return None,
    };
    let Some(count) = arguments.as_ref().map(Vec::len) else {
        return Some(Site { at, call: first, arguments });
    };
    match named.find(|call| (call.arguments[0]..=call.arguments[1]).contains(&count)) {
        Some(call) => Some(Site { at, call, arguments }),
        // Plenty of other code has a `dispatch` of its own.
        None => (!name.eq_ignore_ascii_case("dispatch")).then_some(Site {
            at,
            call: first,
            arguments: None,
        }),
    }
}

/// Objective-C parts its arguments with the next label.
fn message_arguments(host: &HostText, at: usize) -> Option<Arguments> {
    let end = host.closer(host.opener(at)?)?;
    let label = (at + 2..end).take(400).find(|&word| host.text(word) == "threadsPerThreadgroup")?;
    Some(vec![at + 2..label, (label + 2).min(end)..end])
}

fn launch(reader: &mut Reader, site: &Site) -> FoundLaunch {
    let host = reader.host;
    let arguments = site.arguments.as_deref().unwrap_or_default();
    let read = match &site.arguments {
        Some(arguments) => numbers(reader, site, arguments),
        None => Err(Trouble::Unreadable(host.text(site.at).to_owned())),
    };
    let (grid, size) = read.clone().map_or((None, None), |(grid, size)| (Some(grid), size));
    let divisions = grid.iter().flat_map(|grid| grid.divisions.to_array()).flatten();
    let rounds_down = divisions
        .into_iter()
        .any(|division| division.rounding == Some(Rounding::Down) && division.divisor > 1);
    // With stand-ins about, neither the numbers nor their faults mean anything.
    let is_open = reader.is_missing_names();
    let span = host.tokens[site.at].span;
    let end = arguments
        .last()
        .and_then(|last| host.tokens.get(last.end))
        .map_or(span.end, |last| last.span.end);
    FoundLaunch {
        kernel: kernel_choice(reader, site.at, site.call, arguments),
        grid: grid.filter(|_| !is_open),
        offset: site
            .call
            .offset
            .and_then(|[first, last]| offset(host, arguments.get(first..=last)?)),
        arguments: kernel_arguments(reader, site.at),
        rounds_down,
        spot: Spot {
            line: span.line,
            source: source_lines(host.code, span.start, end),
            api: site.call.api,
            size: size.filter(|_| !is_open),
            needs: std::mem::take(&mut reader.needs),
            trouble: read.err().filter(|trouble| {
                !is_open || matches!(trouble, Trouble::TooComplex | Trouble::Indirect)
            }),
        },
    }
}

/// The grid, and the group size if the call has one.
fn numbers(
    reader: &mut Reader,
    site: &Site,
    arguments: &[Range<usize>],
) -> Result<(Grid, Option<PerAxis>), Trouble> {
    let host = reader.host;
    let span = |first: usize, last: usize| arguments[first].start..arguments[last].end;
    let last = arguments.len() - 1;
    let mut unit = Unit::Groups;
    let (grid, size): (Terms, Option<Terms>) = match site.call.form {
        Form::Counts(first) => (reader.read_list(span(first, last)), None),
        Form::Last if is_indirect(host, arguments) => return Err(Trouble::Indirect),
        Form::Last => (reader.read(span(last, last)), None),
        Form::Helper => (reader.read(site.at..arguments[last].end + 1), None),
        Form::SixNumbers(first) => (
            reader.read_list(span(first, first + 2)),
            Some(reader.read_list(span(first + 3, first + 5))),
        ),
        Form::GridAndSize(first, counted) => {
            unit = counted;
            // OpenCL takes a null size, for the runtime to pick one.
            let size = arguments
                .get(first + 1)
                .filter(|size| site.call.api != Api::OpenCl || !is_null(host, size));
            let unlabelled = |range: &Range<usize>| {
                range.start + if host.text(range.start + 1) == ":" { 2 } else { 0 }..range.end
            };
            (
                reader.read(unlabelled(&arguments[first])),
                size.map(|size| reader.read(unlabelled(size))),
            )
        }
        Form::Indirect => return Err(Trouble::Indirect),
    };
    let (mut grid, mut size) = (grid?, size.transpose()?);
    if host.text(site.at) == "clEnqueueNDRangeKernel" {
        let rank = reader.read(span(2, 2))?[0].integer().clamp(1, 3) as usize;
        size.iter_mut().chain([&mut grid]).for_each(|terms| terms.truncate(rank));
    }
    // A count of threads is not meant to be divided, so a division says nothing there.
    let divisions = PerAxis::from_fn(|axis| {
        grid.get(axis as usize).filter(|_| unit == Unit::Groups).and_then(division)
    });
    Ok((Grid { unit, counts: axes(&grid)?, divisions }, size.as_deref().map(axes).transpose()?))
}

/// A call cuts a fraction off.
pub fn axes(terms: &[Term]) -> Result<PerAxis, Trouble> {
    let whole =
        |term: &Term| u64::try_from(term.integer()).ok().filter(|_| term.value.float() >= 0.0);
    Ok(PerAxis::padded(
        &terms.iter().map(whole).collect::<Option<Vec<_>>>().ok_or(Trouble::NotASize)?,
        1,
    ))
}

/// Unreal's indirect passes end in a buffer and an offset, or in a callback after those.
fn is_indirect(host: &HostText, arguments: &[Range<usize>]) -> bool {
    let [.., buffer, last] = arguments else { return false };
    let has = |range: &Range<usize>, part: &str| {
        host.source(range.clone()).to_ascii_lowercase().contains(part)
    };
    let is_number = host.text(last.start).starts_with(|first: char| first.is_ascii_digit());
    is_number
        || arguments.len() == 8
        || has(last, "offset")
        || has(last, "sizeof")
        || (has(buffer, "indirect") && !has(buffer, "param"))
}

fn is_null(host: &HostText, argument: &Range<usize>) -> bool {
    let word = host.before(argument.end, 1);
    matches!(word, "NULL" | "nullptr" | "NullRange") || (word == "0" && argument.len() == 1)
}

fn offset(host: &HostText, arguments: &[Range<usize>]) -> Option<String> {
    let is_none = arguments.iter().all(|argument| is_null(host, argument));
    (!is_none).then(|| host.source(arguments[0].start..arguments[arguments.len() - 1].end))
}

/// Those after `>>>`.
fn kernel_arguments(reader: &mut Reader, at: usize) -> Vec<Option<String>> {
    let host = reader.host;
    let list = host.closer(at + 1).filter(|&closer| host.text(closer + 1) == ">>>");
    let arguments = list.and_then(|closer| host.items(closer + 2)).unwrap_or_default();
    let value = |range: Range<usize>| match &reader.certain(|reader| reader.read(range))?[..] {
        [term] => Some(term.value.text()),
        _ => None,
    };
    arguments.into_iter().take(32).map(value).collect()
}
