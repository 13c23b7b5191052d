//! The casts, constructors and helpers that launch code is usually written with.

use super::{Dialect, EvalError, Evaluated, Number, Rounding, Scope, Value, evaluate, vector};
use crate::syntax::expr::{
    Argument, Binary, Expr, Node, Scalar, is_real_vector, is_vector_type, scalar_type,
};
use crate::syntax::token::Span;

/// In lower case and without underscores.
const DIVIDE_UP: [&str; 16] = [
    "divideandroundup",
    "divideroundup",
    "dividebymultiple",
    "divroundup",
    "roundupdiv",
    "divup",
    "idivup",
    "divideup",
    "ceildiv",
    "ceildivide",
    "divceil",
    "divideceil",
    "cdiv",
    "idivceil",
    "divisionroundup",
    "getgroupcount",
];

pub fn call(
    callee: &Expr,
    items: &[Argument],
    span: &Span,
    dialect: Dialect,
    scope: &mut dyn Scope,
) -> Evaluated {
    let unsupported = || EvalError::Unsupported(span.clone());
    let name = callee.last_name().ok_or_else(unsupported)?;
    if is_vector_type(name) {
        return construct(name, vector(items, span, dialect, scope)?, span, dialect);
    }
    let plain_name: String = name.to_ascii_lowercase().chars().filter(|&c| c != '_').collect();
    // Swift's `x.rounded(.up)`.
    if let (Node::Member(receiver, "rounded"), [rule]) = (&callee.node, items) {
        let value = evaluate(receiver, dialect, scope)?;
        let is_up = rule.value.node == Node::Name("up");
        return convert("ceil", "ceil", &value).filter(|_| is_up).ok_or_else(unsupported);
    }
    let mut values = Vec::new();
    // Rust puts the first operand before the dot: `n.div_ceil(8)`, `x.ceil()`.
    if let Node::Member(receiver, _) = &callee.node
        && matches!((name, items.len()), ("div_ceil" | "max" | "min", 1) | ("ceil" | "floor", 0))
    {
        values.push(evaluate(receiver, dialect, scope)?);
    }
    for item in items {
        values.push(evaluate(&item.value, dialect, scope)?);
    }
    if let Some(result) = scope.call(callee, &values, dialect) {
        return result;
    }
    // `math.ceil(n / 8)` rounds up in Python, and down in C#.
    let may_be_python = matches!(&callee.node, Node::Member(module, _) if matches!(module.node, Node::Name("math" | "np")));
    if let [Value::Scalar(number)] = &values[..]
        && may_be_python
        && number.is_integer()
        && number.division().is_some()
    {
        return Err(unsupported());
    }
    match values.as_slice() {
        [value] => convert(name, &plain_name, value),
        [a, b] => combine(&plain_name, a, b, span).transpose()?,
        _ => None,
    }
    .ok_or_else(|| EvalError::UnknownName(callee.span.clone()))
}

fn construct(name: &str, value: Value, span: &Span, dialect: Dialect) -> Evaluated {
    let is_wgsl = dialect != Dialect::C && matches!(name, "vec2" | "vec3");
    let convert =
        if is_real_vector(name) && !is_wgsl { Number::to_real } else { Number::to_integer };
    let mut numbers: Vec<Number> = value.numbers().iter().map(convert).collect();
    let length = if name.contains('2') || name == "FIntPoint" { 2 } else { 3 };
    match (name, numbers.len()) {
        ("NDRange", _) => {}
        ("dim3", _) => numbers.resize(3, Number::integer(1)),
        // Shader and Unreal vectors repeat a lone argument.
        (_, 1) => numbers.resize(length, numbers[0].clone()),
        (_, given) if given != length => return Err(EvalError::Unsupported(span.clone())),
        _ => {}
    }
    Ok(Value::Vector(numbers))
}

fn convert(name: &str, plain_name: &str, value: &Value) -> Option<Value> {
    match scalar_type(name) {
        Some(Scalar::Integer) => return Some(value.map(&Number::to_integer)),
        Some(Scalar::Real) => return Some(value.map(&Number::to_real)),
        None => {}
    }
    let to_integer =
        ["toint32", "toint", "i"].iter().find_map(|suffix| plain_name.strip_suffix(suffix));
    let (round, rounding): (fn(f64) -> f64, Rounding) =
        match to_integer.unwrap_or(plain_name).trim_end_matches('f') {
            "ceil" | "ceiling" => (f64::ceil, Rounding::Up),
            "floor" => (f64::floor, Rounding::Down),
            "trunc" | "truncate" => (f64::trunc, Rounding::Down),
            _ => return None,
        };
    Some(value.map(&|number| {
        // `ceil(n / 8)` is a real, so a division after it is a real one too.
        let rounded = number.to_real().rounded(round, rounding);
        if to_integer.is_some() { rounded.to_integer() } else { rounded }
    }))
}

fn combine(plain_name: &str, a: &Value, b: &Value, span: &Span) -> Option<Evaluated> {
    Some(match plain_name {
        "max" | "maxi" => a.zip(b, span, &|a, b| {
            Ok(if a.is_less(b) { b.in_place_of(a) } else { a.in_place_of(b) })
        }),
        "min" | "mini" => a.zip(b, span, &|a, b| Ok(if b.is_less(a) { b } else { a }.clone())),
        "divideandrounddown" => {
            a.zip(b, span, &|a, b| a.apply(Binary::Divide, b, Dialect::C, span))
        }
        _ if DIVIDE_UP.contains(&plain_name) => a.zip(b, span, &|a, b| a.divided_up(b, span)),
        _ => return None,
    })
}
