//! Keeping users' text from acting on a terminal.

/// Whether a terminal may obey `char` and not show it: a control character, a line separator, or
/// a mark that turns the direction of writing.
pub(super) fn is_command(char: char) -> bool {
    char.is_control() || matches!(char, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with a space for each character that a terminal may obey.
pub fn printable(text: &str) -> String {
    text.replace(is_command, " ")
}

/// A user's token, made fit to stand in a one-line message.
pub fn quote(token: &str) -> String {
    const MOST_CHARS: usize = 120;
    let mut quoted = String::from("'");
    for char in token.chars().take(MOST_CHARS) {
        if is_command(char) || (char.is_whitespace() && char != ' ') {
            quoted.extend(char.escape_default());
        } else {
            quoted.push(char);
        }
    }
    let cut = token.chars().nth(MOST_CHARS).is_some();
    quoted + if cut { "...'" } else { "'" }
}
