//! Rewrites the marks that people use in more than one way.
//!
//! `1,920` is one number or two, and `3x2` is a product or two axes. Each function here writes the
//! text out for one of those meanings, in the form that the parser takes.

/// At most this many commas are tried both ways. Three numbers of a real size have no more.
const MOST_DOUBTFUL_COMMAS: usize = 6;

/// Whether `run` is digits in groups of three, such as `1,048,576`.
fn is_grouped(run: &str, separator: char) -> bool {
    let mut groups = run.split(separator);
    let leads = groups.next().is_some_and(|first| first.len() <= 3 && !first.starts_with('0'));
    leads && groups.all(|group| group.len() == 3)
}

/// Joins `1,920` into `1920`, wherever a whole run of digits and separators has that form.
pub fn join_digits(text: &str, separator: char) -> String {
    let mut joined = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let length = rest[start..].find(|c: char| !c.is_ascii_digit() && c != separator);
        let run = rest[start..][..length.unwrap_or(rest.len() - start)].trim_end_matches(separator);
        joined += &rest[..start];
        if is_grouped(run, separator) {
            joined += &run.replace(separator, "");
        } else {
            joined += run;
        }
        rest = &rest[start + run.len()..];
    }
    joined + rest
}

/// Whether the comma at `at` may be one that groups digits.
pub fn groups_digits(text: &str, at: usize) -> bool {
    let digits_after = text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
    digits_after == 3 && text[..at].ends_with(|c: char| c.is_ascii_digit())
}

/// Every way to take some commas as digit grouping and the others as separators:
/// `1,279,719` could be `1279,719`.
pub fn comma_mixes(text: &str) -> Vec<String> {
    let is_doubtful = |&at: &usize| groups_digits(text, at);
    let commas = text.match_indices(',').map(|(at, _)| at);
    let doubtful: Vec<usize> = commas.filter(is_doubtful).take(MOST_DOUBTFUL_COMMAS).collect();
    let mut mixes = vec![text.to_owned()];
    for &at in doubtful.iter().rev() {
        let mut joined = mixes.clone();
        for mix in &mut joined {
            mix.remove(at);
        }
        mixes.extend(joined);
    }
    mixes
}

/// Whether a number such as the `024` of `1,024` would have a leading zero.
pub fn has_padded_number(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    numbers
        .skip(1)
        .any(|number| number.len() == 3 && number.starts_with('0') && number.parse::<u16>().is_ok())
}

/// Rewrites `×`, and an `x` after a number, as `sign`. With `keeps_hex`, `0x40` stays as it is.
pub fn spell_times(text: &str, sign: char, keeps_hex: bool) -> String {
    let mut spelled = String::new();
    for (at, character) in text.char_indices() {
        let before = &text[..at];
        let after_number = before.trim_end().ends_with(|c: char| c.is_ascii_digit() || c == ')');
        let word = before.rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or("");
        let is_hex = keeps_hex && word == "0";
        let in_name = word.starts_with(|c: char| c.is_ascii_alphabetic() && !"xX".contains(c));
        let is_x = "xX".contains(character) && after_number && !is_hex && !in_name;
        spelled.push(if is_x || character == '×' { sign } else { character });
    }
    spelled
}

/// `8 × 8` can be two axes. In `2 × 5 + 3` and `(2 × 5, 3)` the sign can only multiply.
pub fn times_may_separate(text: &str) -> bool {
    let mut depth = 0;
    for character in text.chars() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            ',' => return false,
            '+' | '-' if depth == 0 => return false,
            _ => {}
        }
    }
    true
}
