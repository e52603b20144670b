//! CodinGame's replays: its runner's, with each bot's `outputs`, and its site's, with `frames`.

use std::cmp::Ordering;

use serde_json::Value;

use crate::game::{Outcome, Player, Rules, Square};
use crate::notation::fields::number;
use crate::notation::{Entry, Fields, ParseError, Record, quote};

/// The site's answers hold the replay under one of these.
const WRAPPERS: [&str; 2] = ["success", "gameResult"];
/// What the viewer draws and the bots log on each turn. It is too bulky to pass through.
const LOGS: [&str; 4] = ["views", "errors", "summaries", "tooltips"];

/// The score of a bot that was late, or whose answer was malformed.
const FORFEIT: f64 = -1.0;

/// What a bot printed on one turn. The bots are numbered 0 and 1.
pub(super) struct Answer {
    bot: usize,
    text: String,
}

/// Takes the bots' answers out of `object`, in the order of play, if it is a replay.
pub(super) fn take(object: &mut Fields) -> Option<Vec<Answer>> {
    for name in WRAPPERS {
        if let Some(Value::Object(inner)) = object.get_mut(name)
            && let Some(answers) = take(inner)
        {
            let inner = std::mem::take(inner);
            object.shift_remove(name);
            object.extend(inner);
            return Some(answers);
        }
    }
    let (name, answers) = match (object.get("outputs"), object.get("frames")) {
        (Some(outputs), _) if outputs["0"].is_array() => ("outputs", from_outputs(outputs)),
        (_, Some(Value::Array(frames)))
            if frames.iter().any(|frame| number(&frame["agentId"]).is_some()) =>
        {
            ("frames", frames.iter().filter_map(from_frame).collect())
        }
        _ => return None,
    };
    object.retain(|key, _| key != name && !LOGS.contains(&key.as_str()));
    Some(answers)
}

fn from_outputs(outputs: &Value) -> Vec<Answer> {
    let bots = [&outputs["0"], &outputs["1"]];
    let turns = bots.iter().filter_map(|bot| bot.as_array()).map(Vec::len).max().unwrap_or(0);
    let printed = (0..turns).flat_map(|turn| [0, 1].map(|bot| answer(bot, &bots[bot][turn])));
    printed.flatten().collect()
}

fn from_frame(frame: &Value) -> Option<Answer> {
    let bot = number(&frame["agentId"]).filter(|&bot| bot >= 0.0)?;
    answer(usize::from(bot > 0.0), &frame["stdout"])
}

fn answer(bot: usize, printed: &Value) -> Option<Answer> {
    let text = match printed {
        Value::Null => return None,
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    };
    (!text.is_empty()).then_some(Answer { bot, text })
}

/// `rest` is what `take` left of the object.
pub(super) fn parse(answers: Vec<Answer>, mut rest: Fields) -> Result<Entry, ParseError> {
    let first = answers.first().map_or(0, |answer| answer.bot);
    let bots = [first, 1 - first];
    let mut record = Record { result: result(&rest, bots), ..Record::default() };
    for (ply, Answer { bot, text }) in answers.iter().enumerate() {
        let side = Player::BOTH[ply % 2];
        if *bot != bots[side.index()] {
            return Err(ParseError::new(format!("move {}, by {side}, is missing", ply + 1)));
        }
        match parse_move(text).and_then(|square| record.play_given(square)) {
            Ok(()) => {}
            // A bad answer ends the game, and is no fault of the replay.
            Err(cause)
                if ply + 1 == answers.len() && record.result == Some(Outcome::Win(!side)) =>
            {
                record.set_tag("Termination", "rules infraction".to_owned());
                record.set_tag("Reason", format!("{side} answered {}: {cause}", quote(text)));
            }
            Err(cause) => return Err(cause.within(format_args!("move {}", ply + 1))),
        }
    }
    let (end, is_explained) = (record.end(), record.tag("Termination").is_some());
    let side = end.side_to_move();
    if !end.is_over() && !is_explained && score(&rest, bots[side.index()]) == Some(FORFEIT) {
        record.set_tag("Termination", "time forfeit".to_owned());
        record.set_tag("Reason", format!("{side} gave no answer in time"));
    }
    for side in Player::BOTH {
        if let Some(name) = name(&rest, bots[side.index()]) {
            rest.entry(side.letter()).or_insert(name);
        }
    }
    rest.entry("rules").or_insert(Rules::CodinGame.to_string().into());
    let mut entry = Entry::from(record);
    entry.add_fields(rest);
    Ok(entry)
}

/// The referee ignores what follows the row and the column.
fn parse_move(text: &str) -> Result<Square, ParseError> {
    let mut numbers = text.split_whitespace().map(|word| word.parse().ok());
    let mut square = || Square::from_row_column(numbers.next()??, numbers.next()??);
    square().ok_or_else(|| ParseError::expected("a row and a column from 0 to 8", text))
}

/// The runner lists the scores by name, and the site by place.
fn score(replay: &Fields, bot: usize) -> Option<f64> {
    let scores = replay.get("scores")?;
    number(scores.get(bot).or(scores.get(bot.to_string()))?)
}

/// The higher score wins.
fn result(replay: &Fields, bots: [usize; 2]) -> Option<Outcome> {
    let [x, o] = bots.map(|bot| score(replay, bot));
    Some(match x?.total_cmp(&o?) {
        Ordering::Greater => Outcome::Win(Player::X),
        Ordering::Less => Outcome::Win(Player::O),
        Ordering::Equal => Outcome::Draw,
    })
}

fn name(replay: &Fields, bot: usize) -> Option<Value> {
    let agents = replay.get("agents")?.as_array()?;
    let agent = agents.iter().find(|agent| number(&agent["index"]) == Some(bot as f64))?;
    let places = ["/name", "/codingamer/pseudo", "/arenaboss/nickname"];
    places
        .into_iter()
        .find_map(|place| agent.pointer(place).filter(|name| name.is_string()))
        .cloned()
}
