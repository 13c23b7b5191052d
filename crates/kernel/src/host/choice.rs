//! Which kernel a call launches, where the text leaves no doubt.

use std::ops::Range;

use threadgrid_model::Api;

use super::calls::Call;
use super::found::KernelChoice;
use super::language::HostLanguage;
use super::names::Binding;
use super::reader::Reader;
use super::text::{HostText, LONGEST};

pub fn kernel_choice(
    reader: &mut Reader,
    at: usize,
    call: &Call,
    arguments: &[Range<usize>],
) -> Option<KernelChoice> {
    let host = reader.host;
    let named = |name: &str| KernelChoice::Named(name.to_owned());
    if host.text(at) == "<<<" {
        return name_before(host, at).map(named);
    }
    let argument = arguments.get(call.kernel?)?.clone();
    if matches!(host.text(at), "hipLaunchKernelGGL" | "cudaLaunchKernel") {
        return name_before(host, argument.end).map(named);
    }
    let value = handle_value(host, &argument).unwrap_or(argument.clone());
    if let Some(name) = looked_up(host, value) {
        return Some(named(name));
    }
    let number =
        reader.certain(|reader| reader.read(argument)).filter(|_| call.api == Api::Hlsl)?;
    Some(KernelChoice::Numbered(number[0].integer().try_into().ok()?))
}

/// `sum` in `sum` or `sum<Vec<float>>`.
fn name_before<'a>(host: &'a HostText, end: usize) -> Option<&'a str> {
    let mut depth = 0;
    for at in (0..end).rev().take(LONGEST) {
        match host.text(at) {
            ">" => depth += 1,
            ">>" => depth += 2,
            "<" => depth -= 1,
            word if depth == 0 => return host.is_name(at).then_some(word),
            _ => {}
        }
    }
    None
}

/// What a variable is set to. One function usually finds the kernel, and another launches it.
fn handle_value(host: &HostText, argument: &Range<usize>) -> Option<Range<usize>> {
    let owner = match argument.len() {
        1 => None,
        3 if matches!(host.text(argument.start + 1), "." | "->") => Some(host.text(argument.start)),
        _ => return None,
    };
    // Even C passes a handle by value.
    match host.binding(host.before(argument.end, 1), owner, argument.start, HostLanguage::Modern) {
        Binding::Certain { declaration, .. } => Some(host.expression(declaration.value?)),
        Binding::Open { mut choices, is_exposed: false, .. } if choices.len() == 1 => choices.pop(),
        _ => None,
    }
}

/// The name in `shader.FindKernel("Blur")` or `clCreateKernel(program, "Blur", &error)`.
fn looked_up<'a>(host: &'a HostText, value: Range<usize>) -> Option<&'a str> {
    let is_computed = value.clone().any(|at| matches!(host.text(at), "?" | "+" | "-"));
    let mut strings = value.filter_map(|at| host.text(at).strip_prefix('"'));
    let name = strings.next()?;
    (!is_computed && strings.next().is_none()).then(|| name.trim_suffix('"'))
}
