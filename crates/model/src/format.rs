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
