//! Numbers as the page writes them.

pub fn joined<T: ToString>(values: &[T], separator: &str) -> String {
    let mut text = String::new();
    for (position, value) in values.iter().enumerate() {
        if position > 0 {
            text.push_str(separator);
        }
        text.push_str(&value.to_string());
    }
    text
}

/// `(9, 7, 0)`, or a lone number as it is.
pub fn tuple<T: ToString>(values: &[T]) -> String {
    match values {
        [only] => only.to_string(),
        _ => format!("({})", joined(values, ", ")),
    }
}

/// `1,048,576`. English and Korean group digits alike.
pub fn grouped(count: u128) -> String {
    let mut text = count.to_string();
    let mut comma = text.len();
    while comma > 3 {
        comma -= 3;
        text.insert(comma, ',');
    }
    text
}

/// Four significant digits at most, but every digit of a whole number.
pub fn brief(number: f64) -> String {
    let size = number.abs();
    if !number.is_finite() || (number.fract() == 0.0 && size < 1e10) {
        return number.to_string();
    }
    if !(1e-3..1e6).contains(&size) {
        return format!("{number:.2e}");
    }
    let decimals = [1000.0, 100.0, 10.0].into_iter().filter(|&step| size < step).count();
    let text = format!("{number:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}
