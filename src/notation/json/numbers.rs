//! Keeping numbers that a `serde_json::Value` would round, such as a long id, as they were written.
//!
//! Its `arbitrary_precision` feature would do that, but would change how every program that links
//! this library reads numbers. So such a number travels as an object with one private key.

use std::borrow::Cow;

use serde_json::Number;

use super::framing::outside_strings;

const START: &str = "{\"$ninefold::number\":\"";
const END: &str = "\"}";
/// An `f64` keeps any number with so many digits.
const SAFE_DIGITS: usize = 15;

/// JSON `text`, with each such number wrapped.
pub(super) fn protect(text: &str) -> Cow<'_, str> {
    let (mut protected, mut copied, mut seen) = (String::new(), 0, 0);
    for (start, byte) in outside_strings(text.as_bytes()) {
        if start >= seen && (byte.is_ascii_digit() || byte == b'-') {
            let length = text[start..].find(|char| !is_part_of_number(char));
            seen = start + length.unwrap_or(text.len() - start);
            if would_change(&text[start..seen]) {
                protected.extend([&text[copied..start], START, &text[start..seen], END]);
                copied = seen;
            }
        }
    }
    if copied == 0 { text.into() } else { (protected + &text[copied..]).into() }
}

/// Compact JSON `text`, with each wrapped number as it was.
pub(super) fn restore(text: &str) -> String {
    let mut parts = text.split(START);
    let mut restored = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(END).filter(|&(number, _)| would_change(number)) {
            Some((number, rest)) => restored.extend([number, rest]),
            None => restored.extend([START, part]),
        }
    }
    restored
}

/// The value of a wrapped number, as nearly as it can be had.
pub(in crate::notation) fn approximate(value: &serde_json::Value) -> Option<f64> {
    value.as_object()?.get(START.trim_matches(['{', '"', ':']))?.as_str()?.parse().ok()
}

fn is_part_of_number(char: char) -> bool {
    char.is_ascii_digit() || "+-.eE".contains(char)
}

fn would_change(text: &str) -> bool {
    text.len() > SAFE_DIGITS && text.parse::<Number>().is_ok_and(|read| read.to_string() != text)
}
