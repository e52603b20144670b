//! Whole games, as plain calls. The doc comments become those of the TypeScript declarations.

use ninefold::unstable::hosting::{self, DEFAULT_REVIEW_NODES, review_json};
use ninefold::unstable::listing::list_as_pgn;
use ninefold::unstable::{Entries, Entry};
use ninefold::{Notation, Searcher};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The binary's default, so that a review here is the binary's.
const HASH_MEGABYTES: usize = 16;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("games.d.ts");

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON, js_name = parse)]
    fn parse_json(text: &str) -> JsValue;
}

/// Reads every game or position in a file's text. A bad one gives an `Unreadable` in its place.
/// @throws If `from` is not a notation.
#[wasm_bindgen(js_name = readGames, unchecked_return_type = "(Game | Unreadable)[]")]
pub fn read_games(
    text: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "Notation")] from: Option<String>,
) -> Result<Vec<JsValue>, JsError> {
    let mut objects = Vec::new();
    for item in entries(text, from)? {
        objects.push(parse_json(&match item? {
            (_, Ok(entry)) => entry.to_json(),
            (line, Err(cause)) => json!({ "line": line, "error": cause.to_string() }).to_string(),
        }));
    }
    Ok(objects)
}

/// Like `readGames`, but from a file's bytes, and to PGN, which keeps variations.
/// @throws If `from` is not a notation, or the file has over 100,000 records.
#[wasm_bindgen(
    js_name = readAsPgn,
    unchecked_return_type = "({ line: number; pgn: string } | Unreadable)[]"
)]
pub fn read_as_pgn(
    file: &[u8],
    #[wasm_bindgen(unchecked_optional_param_type = "Notation")] from: Option<String>,
) -> Result<JsValue, JsError> {
    Ok(parse_json(&list_as_pgn(file, notation(from)?)?.to_string()))
}

/// Writes one game or position in another notation. A `Game` is read from its `JSON.stringify`.
/// @throws Unless the text is one game that the notation can hold.
#[wasm_bindgen]
pub fn convert(
    text: &str,
    #[wasm_bindgen(unchecked_param_type = "Notation")] to: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "Notation")] from: Option<String>,
) -> Result<String, JsError> {
    let entry = only_entry(text, from)?;
    Ok(match to.parse()? {
        Notation::Json => entry.to_json(),
        notation => entry.record.write(notation)?,
    })
}

/// Judges each move of one game, with 200,000 nodes each by default. It blocks for seconds.
/// @throws Unless the text is one game.
#[wasm_bindgen(js_name = reviewGame, unchecked_return_type = "Review")]
pub fn review_game(text: &str, nodes: Option<f64>) -> Result<JsValue, JsError> {
    let nodes = match nodes {
        None => DEFAULT_REVIEW_NODES,
        Some(nodes) if nodes >= 0.0 && nodes.fract() == 0.0 => nodes as u64,
        Some(nodes) => return Err(JsError::new(&format!("'{nodes}' is not a number of nodes"))),
    };
    let entry = only_entry(text, None)?;
    let (rules, mut searcher) = (entry.record.rules()?, Searcher::new(HASH_MEGABYTES)?);
    searcher.set_rules(rules);
    let verdicts = searcher.review(&entry.record, nodes);
    Ok(parse_json(&review_json(&entry, rules, &verdicts)))
}

fn entries(text: &str, from: Option<String>) -> Result<Entries<&[u8]>, JsError> {
    Ok(hosting::entries(text, notation(from)?))
}

fn notation(name: Option<String>) -> Result<Notation, JsError> {
    Ok(name.map_or(Ok(Notation::Moves), |name| name.parse())?)
}

fn only_entry(text: &str, from: Option<String>) -> Result<Entry, JsError> {
    let mut entries = entries(text, from)?;
    let (_, entry) =
        entries.next().ok_or_else(|| JsError::new("there is no game in the text"))??;
    let entry = entry?;
    match entries.next().transpose()? {
        None => Ok(entry),
        Some((line, _)) => Err(JsError::new(&format!(
            "a second game starts on line {line}; readGames reads several"
        ))),
    }
}
