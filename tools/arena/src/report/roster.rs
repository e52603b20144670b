//! Telling from its tags which engines really played a game. One name may hide several.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use ninefold::unstable::quote;
use ninefold::{Player, Record};

use crate::records::tags::{self, COMMANDS, IDS, NAMES};

/// The record with its players in `White` and `Black`.
///
/// cutegames lets its users name those two tags, even as Black and White, but they follow `Round`.
pub fn with_standard_names(mut record: Record) -> Record {
    if record.tag("Site") == Some("CuteGames") {
        let after_round = record.tags.iter_mut().skip_while(|(tag, _)| tag != "Round").skip(1);
        after_round.zip(NAMES).for_each(|((tag, _), standard)| standard.clone_into(tag));
    }
    record
}

/// The names of X and O.
pub fn names(record: &Record) -> Result<[&str; 2]> {
    let [x, o] = Player::BOTH.map(|side| record.name_of(side));
    x.zip(o).map(Into::into).context("the game has no White and Black tags")
}

/// A name, and what tells apart the engines that bear it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    name: String,
    id: String,
}

impl Key {
    fn new(name: &str, id: &str) -> Key {
        Key { name: name.to_owned(), id: id.to_owned() }
    }

    /// With no fingerprint the name must serve, but `engine#1` is another engine in each match.
    fn by_name(name: &str, match_id: Option<&str>) -> Key {
        Key::new(name, tags::unnumbered(name).and(match_id).unwrap_or_default())
    }
}

struct Engine {
    key: Key,
    command: Option<String>,
}

#[derive(Default)]
pub struct Roster {
    engines: Vec<Engine>,
    numbers: HashMap<Key, usize>,
    matches_of_name: BTreeMap<String, HashSet<String>>,
}

impl Roster {
    /// The numbers of the engines that played X and O.
    pub fn players(&mut self, record: &Record) -> Result<[usize; 2]> {
        let names = names(record)?;
        ensure!(names[0] != names[1], "both players are called {}", quote(names[0]));
        // In an even round, the engine that the match named first plays O.
        let is_even = tags::match_and_round(record).is_some_and(|(_, round)| round % 2 == 0);
        let mut players = [0; 2];
        for side in if is_even { [1, 0] } else { [0, 1] } {
            players[side] = self.number(record, names[side], side);
        }
        ensure!(players[0] != players[1], "both players are the engine {}", quote(names[0]));
        Ok(players)
    }

    /// Each engine's name, with its command or else its id if another has that name too.
    pub fn labels(&self) -> Vec<String> {
        let mut namesakes: HashMap<&str, Vec<Option<&str>>> = HashMap::new();
        for Engine { key, command } in &self.engines {
            namesakes.entry(&key.name).or_default().push(command.as_deref());
        }
        let label = |Engine { key: Key { name, id }, command }: &Engine| {
            let commands = &namesakes[name.as_str()];
            let is_telling =
                |&own: &&str| commands.iter().filter(|&&it| it == Some(own)).count() == 1;
            match command.as_deref().filter(is_telling).unwrap_or(id) {
                detail if commands.len() == 1 || detail.is_empty() => name.clone(),
                detail => format!("{name} ({detail})"),
            }
        };
        self.engines.iter().map(label).collect()
    }

    /// The names that stood in several matches with no fingerprint, and so may hide several engines.
    pub fn doubtful_names(&self) -> Vec<&str> {
        let doubtful = self.matches_of_name.iter().filter(|(_, matches)| matches.len() > 1);
        doubtful.map(|(name, _)| name.as_str()).collect()
    }

    fn number(&mut self, record: &Record, name: &str, side: usize) -> usize {
        let command = record.tag(COMMANDS[side]).map(str::to_owned);
        let Some(id) = record.tag(IDS[side]) else {
            let key = Key::by_name(name, record.tag(tags::MATCH));
            if let Some(match_id) = record.tag(tags::MATCH).filter(|_| key.id.is_empty()) {
                self.matches_of_name
                    .entry(name.to_owned())
                    .or_default()
                    .insert(match_id.to_owned());
            }
            return self.find_or_add(Engine { key, command }, &[]);
        };
        // A match that goes on may have gained fingerprints, or an engine with the same name.
        let before_fingerprints =
            record.tag(tags::CONTINUES).map(|id| Key::by_name(name, Some(id)));
        let before_numbering = tags::unnumbered(name).map(|name| Key::new(name, id));
        let former_keys: Vec<Key> =
            before_fingerprints.into_iter().chain(before_numbering).collect();
        self.find_or_add(Engine { key: Key::new(name, id), command }, &former_keys)
    }

    /// A new key takes over the engine that still goes by one of `former_keys`, if there is one.
    fn find_or_add(&mut self, engine: Engine, former_keys: &[Key]) -> usize {
        if let Some(&number) = self.numbers.get(&engine.key) {
            return number;
        }
        let goes_by =
            |key: &Key| self.numbers.get(key).copied().filter(|&it| self.engines[it].key == *key);
        let number = former_keys.iter().find_map(goes_by).unwrap_or(self.engines.len());
        // The older games may come later, from another file.
        for key in former_keys.iter().chain([&engine.key]) {
            self.numbers.entry(key.clone()).or_insert(number);
        }
        match self.engines.get_mut(number) {
            Some(known) => *known = engine,
            None => self.engines.push(engine),
        }
        number
    }
}
