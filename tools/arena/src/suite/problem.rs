//! Reading positions with their answers.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ninefold::unstable::{Entries, Entry, Fields, MoveFormat, quote, read_text};
use ninefold::{Position, Record, Rules, Square, Value};
use serde_json::Value as Json;

const MOST_PROBLEMS: usize = 1_000_000;

pub struct Problem {
    /// Where it starts in its file.
    pub line: usize,
    /// It ends in the position.
    pub record: Record,
    pub best: Vec<Square>,
}

pub fn built_in(rules: Rules) -> Result<Vec<Problem>> {
    let text = match rules {
        Rules::CodinGame => include_str!("codingame.jsonl"),
        _ => include_str!("standard.jsonl"),
    };
    Ok(read(text.as_bytes(), None, Some(rules), rules)?.1)
}

/// The rules are those that the user `chose`, or else the file's, or else the `default`.
pub fn read_file(
    path: &Path,
    from: Option<MoveFormat>,
    chose: Option<Rules>,
    default: Rules,
) -> Result<(Rules, Vec<Problem>)> {
    let read =
        File::open(path).map_err(Into::into).and_then(|file| read(file, from, chose, default));
    read.with_context(|| format!("cannot read the positions in {}", path.display()))
}

fn read(
    file: impl Read,
    from: Option<MoveFormat>,
    mut rules: Option<Rules>,
    default: Rules,
) -> Result<(Rules, Vec<Problem>)> {
    let mut problems = Vec::new();
    for item in Entries::new(read_text(file), from) {
        let (line, entry) = item?;
        ensure!(problems.len() < MOST_PROBLEMS, "there are more than {MOST_PROBLEMS}");
        let problem = || -> Result<Problem> {
            let Entry { record, other_fields, .. } = entry?;
            let own = record.tag("Rules").map(|_| record.rules()).transpose()?;
            let in_force = *rules.get_or_insert(own.unwrap_or(default));
            if let Some(own) = own.filter(|&own| own != in_force) {
                bail!("its rules are {own}, but the suite is run under {in_force}");
            }
            Ok(Problem { line, best: best_moves(&record.end(), &other_fields, in_force)?, record })
        };
        problems.push(problem().with_context(|| format!("line {line}"))?);
    }
    Ok((rules.context("there are none")?, problems))
}

fn best_moves(position: &Position, fields: &Fields, rules: Rules) -> Result<Vec<Square>> {
    ensure!(!position.is_over(), "the game is over already");
    let field = |name: &str| {
        let found = fields.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name));
        found.map(|(_, value)| value).filter(|value| !value.is_null() && *value != "")
    };
    let values = ["values", "moves", &rules.to_string()];
    if let Some(values) = values.into_iter().find_map(|name| field(name)?.as_object()) {
        return best_by_value(position, values);
    }
    let [best, avoided] =
        ["bm", "am"].map(|name| field(name).map(|list| move_list(position, list)).transpose());
    let (best, avoided) = (best?, avoided?);
    ensure!(
        best.is_some() || avoided.is_some(),
        "it has no answer: give `bm` or `am`, or the values from `ninefold solve --all-moves`"
    );
    let mut moves = best.unwrap_or_else(|| position.legal_moves().collect());
    moves.retain(|square| !avoided.iter().flatten().any(|avoided| avoided == square));
    ensure!(!moves.is_empty(), "its answer leaves no move to play");
    Ok(moves)
}

fn best_by_value(position: &Position, values: &Fields) -> Result<Vec<Square>> {
    let mut known = Vec::new();
    for (name, value) in values {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
        let mut all = [Value::Win, Value::Draw, Value::Loss].into_iter();
        let value = all.find(|value| value.to_string().eq_ignore_ascii_case(&text));
        let wrong =
            || format!("the value of {} is {}, not win, draw or loss", quote(name), quote(&text));
        known.push((legal_move(position, name)?, value.with_context(wrong)?));
    }
    if let Some(square) =
        position.legal_moves().find(|it| known.iter().all(|(known, _)| known != it))
    {
        bail!("the move {square} has no value");
    }
    let best = known.iter().map(|&(_, value)| value).max();
    Ok(known.iter().filter(|&&(_, value)| Some(value) == best).map(|&(square, _)| square).collect())
}

fn move_list(position: &Position, list: &Json) -> Result<Vec<Square>> {
    match list {
        Json::String(text) => (text
            .split(|char: char| char.is_whitespace() || ",;".contains(char)))
        .filter(|name| !name.is_empty())
        .map(|name| legal_move(position, name.trim_end_matches(['!', '?'])))
        .collect(),
        Json::Array(items) => {
            let lists: Result<Vec<_>> = items.iter().map(|it| move_list(position, it)).collect();
            Ok(lists?.concat())
        }
        other => bail!("{} is not a list of moves", quote(&other.to_string())),
    }
}

fn legal_move(position: &Position, name: &str) -> Result<Square> {
    let (square, mut next) = (name.trim().parse()?, *position);
    next.play(square).map_err(|cause| anyhow!("its answer {square} is illegal: {cause}"))?;
    Ok(square)
}
