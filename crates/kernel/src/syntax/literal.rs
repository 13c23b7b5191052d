//! Reads a number as the C family and WGSL write it: `011`, `0xFFu`, `1'000`, `1e-3f`, `0x1p-8`.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Integer { value: u64, is_unsigned: bool, is_long: bool, is_decimal: bool, has_suffix: bool },
    Float { value: f64, suffix: FloatSuffix },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    Half,
    Single,
    Double,
}

pub fn read(text: &str) -> Option<Literal> {
    if text == "1.#INF" {
        return Some(Literal::Float { value: f64::INFINITY, suffix: FloatSuffix::Single });
    }
    let text = text.replace('\'', "").to_ascii_lowercase();
    if let Some(digits) = text.strip_prefix("0x") {
        return match digits.split_once('p') {
            Some((mantissa, exponent)) => hexadecimal_float(mantissa, exponent),
            None => integer(digits, 16),
        };
    }
    if let Some(digits) = text.strip_prefix("0b") {
        return integer(digits, 2);
    }
    if text.contains(['.', 'e', 'f', 'h']) {
        let (digits, suffix) = float_suffix(&text)?;
        return Some(Literal::Float { value: digits.parse().ok()?, suffix });
    }
    let is_octal = text.starts_with('0') && text[1..].starts_with(|c: char| c.is_ascii_digit());
    integer(&text, if is_octal { 8 } else { 10 })
}

fn integer(text: &str, radix: u32) -> Option<Literal> {
    let digits = text.trim_end_matches(['u', 'l', 'i']);
    let suffix = &text[digits.len()..];
    if !["", "i", "u", "l", "ll", "ul", "lu", "ull", "llu"].contains(&suffix) {
        return None;
    }
    Some(Literal::Integer {
        value: u64::from_str_radix(digits, radix).ok()?,
        is_unsigned: suffix.contains('u'),
        is_long: suffix.contains('l'),
        is_decimal: radix == 10,
        has_suffix: !suffix.is_empty(),
    })
}

fn float_suffix(text: &str) -> Option<(&str, FloatSuffix)> {
    let digits = text.trim_end_matches(['f', 'h', 'l']);
    let suffix = match &text[digits.len()..] {
        "" => FloatSuffix::None,
        "h" | "hf" => FloatSuffix::Half,
        "f" => FloatSuffix::Single,
        "l" | "lf" => FloatSuffix::Double,
        _ => return None,
    };
    Some((digits, suffix))
}

fn hexadecimal_float(mantissa: &str, exponent: &str) -> Option<Literal> {
    let (exponent, suffix) = float_suffix(exponent)?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - 4 * fraction.len() as i32;
    Some(Literal::Float { value: digits as f64 * 2f64.powi(exponent), suffix })
}

/// The code of `'a'` or `'\n'`, with its quotes.
pub fn character_code(quoted: &str) -> u32 {
    let inner = &quoted[1..quoted.len() - 1];
    let Some(escape) = inner.strip_prefix('\\') else {
        return inner.chars().next().map_or(0, u32::from);
    };
    let code = match escape.strip_prefix('x') {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => u32::from_str_radix(escape, 8),
    };
    code.unwrap_or_else(|_| match escape {
        "n" => 10,
        "r" => 13,
        "t" => 9,
        _ => escape.chars().next().map_or(0, u32::from),
    })
}
