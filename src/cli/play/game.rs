//! A person's game against the engine, and the commands that steer it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::view;
use crate::cli::flags::EngineFlags;
use crate::engine::{Options, Setting};
use crate::files::write_whole;
use crate::game::{Outcome, Player, Position, Square, facts};
use crate::notation::{MoveFormat, Record, diagram, quote};
use crate::notation::{Notation, RecordedMove, Records};
use crate::protocol::ugi::reply::spaced;
use crate::search::{Limits, Searcher};

const DEFAULT_LEVEL: u8 = 3;
const THINKING_TIME: Duration = Duration::from_millis(500);
/// Stands for the person in a saved game's tags.
const PERSON: &str = "You";
/// A saved game has one of these, for the strength of the engine.
const LEVEL_TAG: &str = "Level";
const ELO_TAG: &str = "Elo";

pub(super) struct Game {
    searcher: Searcher,
    options: Options,
    record: Record,
    person: Player,
    /// The one existing file that `save` may replace: the one that holds this game.
    file: Option<PathBuf>,
    /// The notation of the moves that `load` reads.
    from: Option<MoveFormat>,
}

impl Game {
    pub fn new(flags: &EngineFlags, person: Player, from: Option<MoveFormat>) -> Result<Game> {
        let (searcher, options) = flags.searcher()?;
        let mut game =
            Game { searcher, options, record: Record::default(), person, file: None, from };
        if flags.level.is_none() {
            game.set(Setting::Level(DEFAULT_LEVEL))?;
        }
        Ok(game)
    }

    /// The reply to a line, or `None` to leave.
    pub fn obey(&mut self, line: &str) -> Result<Option<String>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument = rest.trim().trim_matches('"');
        Ok(Some(match (word.to_ascii_lowercase().as_str(), argument) {
            ("quit" | "exit" | "q", "") => return Ok(None),
            ("help" | "?", _) => include_str!("help.txt").trim_end().to_owned(),
            ("board" | "", "") => self.go_on(),
            ("moves", "") => spaced(self.record.end().legal_moves()),
            ("hint", "") => self.hint()?,
            ("undo", "") => self.undo()?,
            ("level", level) => {
                self.set(Setting::parse("Level", level)?)?;
                self.set(Setting::LimitStrength(false))?;
                format!("The level is now {}.", self.options.level)
            }
            ("new", side) => {
                let person = if side.is_empty() { self.person } else { side.parse()? };
                self.begin(Record::default(), person, None)
            }
            (command @ ("save" | "load"), "") => {
                bail!("'{command}' needs a file name, such as game.pgn")
            }
            ("save", path) => self
                .save(Path::new(path))
                .with_context(|| format!("cannot save to {}", quote(path)))?,
            ("load", path) => self
                .load(Path::new(path))
                .with_context(|| format!("cannot load {}", quote(path)))?,
            _ => self.play(line)?,
        }))
    }

    /// Lets the engine move if it is its turn, and shows where the game stands.
    pub fn go_on(&mut self) -> String {
        let mut text = String::new();
        let position = self.record.end();
        if position.side_to_move() != self.person
            && let Some(square) = best_move(&mut self.searcher, &position)
        {
            self.record.moves.push(RecordedMove::new(square));
            text = format!("Ninefold plays {}.\n", describe(&position, square));
        }
        let position = self.record.end();
        let (person, style, rules) = (self.person, view::style_of(self.person), self.options.rules);
        let status = diagram::status(&position, rules);
        let standing = match position.outcome(rules) {
            None => {
                format!("You are {style}{person}{style:#}, against {}. {status}.", self.strength())
            }
            Some(Outcome::Win(winner)) if winner == person => {
                format!("{status}. Well played! Type 'new' for another game.")
            }
            Some(_) => format!("{status}. Type 'new' for another game, or 'undo'."),
        };
        format!("{text}\n{}\n{standing}", view::draw(&position))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let Ok(square) = text.parse() else {
            bail!("{} is not a square or a command; try 'help'", quote(text))
        };
        self.record.end().play(square).with_context(|| format!("you cannot play {square}"))?;
        self.record.moves.push(RecordedMove::new(square));
        Ok(self.go_on())
    }

    fn hint(&mut self) -> Result<String> {
        let position = self.record.end();
        let best = self.searcher.as_analyst(self.options.rules, |it| best_move(it, &position));
        Ok(format!("Try {}.", describe(&position, best.context("the game is over")?)))
    }

    fn strength(&self) -> String {
        let Options { level, limit_strength, elo, .. } = self.options;
        if limit_strength { format!("Elo {elo}") } else { format!("level {level}") }
    }

    fn undo(&mut self) -> Result<String> {
        let is_own = |index: &usize| (self.record.start.ply() + index) % 2 == self.person.index();
        let last_own =
            (0..self.record.moves.len()).rfind(is_own).context("you have no move to take back")?;
        self.record.moves.truncate(last_own);
        Ok(self.go_on())
    }

    fn save(&mut self, path: &Path) -> Result<String> {
        ensure!(
            self.file.as_deref() == Some(path) || !path.exists(),
            "it holds something else; choose another name"
        );
        let mut record = self.record.clone();
        let mut names = [PERSON.to_owned(), format!("Ninefold {}", self.strength())];
        names.rotate_left(self.person.index());
        for (tag, name) in ["White", "Black"].into_iter().zip(names) {
            record.set_tag(tag, name);
        }
        record.set_tag("Rules", self.options.rules.to_string());
        let Options { level, limit_strength, elo, .. } = self.options;
        record.tags.retain(|(tag, _)| tag != LEVEL_TAG && tag != ELO_TAG);
        let (tag, value) = if limit_strength { (ELO_TAG, elo) } else { (LEVEL_TAG, level.into()) };
        record.set_tag(tag, value.to_string());
        record.result = record.end().outcome(self.options.rules);
        write_whole(path, record.to_string().as_bytes())?;
        self.file = Some(path.to_owned());
        Ok(format!("Saved. 'ninefold review {}' shows where the game turned.", path.display()))
    }

    /// In a game that `save` did not write, the person takes the side to move.
    fn load(&mut self, path: &Path) -> Result<String> {
        let mut games = Records::with_notation(
            File::open(path)?,
            self.from.map_or(Notation::Moves, Into::into),
        );
        let record = games.next().context("it holds no game")??;
        let tagged = |name: &str| Some(Setting::parse(name, record.tag(name)?));
        let settings = ["Rules", LEVEL_TAG, ELO_TAG].into_iter().filter_map(tagged);
        for setting in settings.collect::<Result<Vec<Setting>, _>>()? {
            if let Setting::Level(_) | Setting::Elo(_) = setting {
                self.set(Setting::LimitStrength(matches!(setting, Setting::Elo(_))))?;
            }
            self.set(setting)?;
        }
        let own_side =
            ["White", "Black"].into_iter().position(|tag| record.tag(tag) == Some(PERSON));
        let is_alone = games.next().is_none();
        let person = own_side.map_or(record.end().side_to_move(), |side| Player::BOTH[side]);
        let note = if is_alone { "" } else { "The file holds several games. This is the first.\n" };
        Ok(note.to_owned()
            + &self.begin(
                record,
                person,
                (is_alone && own_side.is_some()).then(|| path.to_owned()),
            ))
    }

    fn begin(&mut self, record: Record, person: Player, file: Option<PathBuf>) -> String {
        (self.record, self.person, self.file) = (record, person, file);
        self.searcher.new_game();
        self.go_on()
    }

    fn set(&mut self, setting: Setting) -> Result<()> {
        Ok(self.options.apply(setting, &mut self.searcher)?)
    }
}

fn best_move(searcher: &mut Searcher, position: &Position) -> Option<Square> {
    searcher.search(position, &Limits::move_time(THINKING_TIME)).best_move()
}

/// Such as "e5, which wins a board and gives a free move".
fn describe(position: &Position, square: Square) -> String {
    let phrases: Vec<&str> =
        facts(position, square).into_iter().map(|fact| fact.phrase()).collect();
    if phrases.is_empty() {
        square.to_string()
    } else {
        format!("{square}, which {}", phrases.join(" and "))
    }
}
