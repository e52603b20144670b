//! The `#` comments of lines and tables.

/// What a spreadsheet saves in place of a value that it could not work out.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// Whether `text` starts with a comment. A spreadsheet's error is none: it stands for lost data.
pub(super) fn starts(text: &str) -> bool {
    text.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}
