//! The tags that tie a game to its match, and recognising them again.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};
use ninefold::Record;

use super::schedule::{Pairings, Schedule, Slot};
use crate::engines::{Assignment, Entrant, Fingerprint, number_equal_names};
use crate::records::tags;

/// The engines of a match and its terms. The number of games, the concurrency and the time-outs
/// are not among them, since a resumed run or a shard may change those.
pub struct Field {
    pub entrants: Vec<Entrant>,
    match_id: String,
    terms_id: String,
    /// The matches of format 1 that this one could continue: its first two engines, three, and so on.
    forerunners: Vec<(String, Pairings)>,
    /// The one of them that it does continue.
    continues: Option<String>,
}

impl Field {
    pub fn new(entrants: Vec<Entrant>, schedule: &Schedule, adjudicate: bool) -> Field {
        let openings = schedule.hashed_openings();
        let forerunner = |count: usize| {
            let mut entrants = entrants[..count].to_vec();
            number_equal_names(&mut entrants);
            let pairings = Pairings::new(count, schedule.gauntlet);
            (checksum(&[&describe(&entrants, &pairings), &openings]), pairings)
        };
        // Format 1 had neither.
        let is_plain = |entrant: &&Entrant| !adjudicate && entrant.command.folder().is_none();
        let forerunners =
            (2..=entrants.iter().take_while(is_plain).count()).map(forerunner).collect();
        let terms_id = checksum(&[&format!("{} {adjudicate}\n", entrants[0].rules), &openings]);
        let ids: String = entrants.iter().map(|entrant| entrant.fingerprint.to_string()).collect();
        let match_id = checksum(&[&describe(&entrants, &schedule.pairings), &ids, &terms_id]);
        Field { entrants, match_id, terms_id, forerunners, continues: None }
    }

    /// Tags the record of the game numbered `game`, from 0.
    pub fn stamp(&self, record: &mut Record, game: u64, slot: Slot) {
        record.set_tag("Round", (game + 1).to_string());
        record.set_tag(tags::PAIR, (slot.pair + 1).to_string());
        record.set_tag(tags::MATCH, self.match_id.clone());
        record.set_tag(tags::TERMS, self.terms_id.clone());
        record.tags.extend(self.continues.clone().map(|id| (tags::CONTINUES.to_owned(), id)));
    }

    /// The slot of a recorded game, if it is one of this match. Fails if an engine has changed.
    pub fn recognise(&mut self, record: &Record) -> Result<Option<Slot>> {
        let Some(terms_id) = record.tag(tags::TERMS) else {
            return Ok(self.recognise_format_1(record));
        };
        let players = self.player(record, 0).zip(self.player(record, 1));
        let pair = tags::number(record, tags::PAIR).and_then(|pair| pair.checked_sub(1));
        let Some(((x, o), pair)) = players.zip(pair) else { return Ok(None) };
        if terms_id != self.terms_id || x.0 == o.0 {
            return Ok(None);
        }
        for (index, recorded) in [x, o] {
            let entrant = &mut self.entrants[index];
            ensure!(
                entrant.fingerprint == recorded || entrant.watch.is_none(),
                "{} has changed since it played this game: its program, or a file that its command or options name, differs. To measure it as it is now, name a new --pgn file. To count both as one engine, add --ignore-changes",
                entrant.name
            );
            entrant.fingerprint = recorded;
        }
        Ok(Some(Slot { players: [x.0, o.0], pair }))
    }

    /// The entrant with the name and settings of one side, and the fingerprint that it had then.
    fn player(&self, record: &Record, side: usize) -> Option<(usize, Fingerprint)> {
        let name = record.tag(tags::NAMES[side])?;
        let recorded = Fingerprint::parse(record.tag(tags::IDS[side])?)?;
        let find = |is_named: &dyn Fn(&Entrant) -> bool| {
            let has_settings =
                |entrant: &Entrant| entrant.fingerprint.settings == recorded.settings;
            self.entrants.iter().position(|entrant| has_settings(entrant) && is_named(entrant))
        };
        // Adding an engine may have changed the numbers after equal names.
        let given_name = tags::unnumbered(name).unwrap_or(name);
        let index = find(&|it| it.name == name).or_else(|| find(&|it| it.given_name == given_name));
        Some((index?, recorded))
    }

    fn recognise_format_1(&mut self, record: &Record) -> Option<Slot> {
        let (id, round) = tags::match_and_round(record)?;
        let (_, pairings) = self.forerunners.iter().find(|(known, _)| known == id)?;
        let slot = pairings.slot(round.checked_sub(1)?);
        self.continues = Some(id.to_owned());
        // Such a match gave CodinGame bots no openings, and goes on as it began.
        for entrant in slot.players.map(|player| &self.entrants[player]) {
            entrant.conduct.ignores_list.store(!entrant.dialect.takes_positions(), Relaxed);
        }
        Some(slot)
    }
}

/// With the openings after it, this text is what format 1 hashed.
fn describe(entrants: &[Entrant], pairings: &Pairings) -> String {
    let mut text = format!("{} pairings\n", pairings.count());
    for Entrant { name, command, dialect, limits, rules, options, .. } in entrants {
        text += &format!("{name}\n{command}\n{}\n{limits}\n{rules}\n", *dialect as u8);
        text.extend(options.iter().map(Assignment::hashed_line));
    }
    text
}

fn checksum(parts: &[&str]) -> String {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part.as_bytes()));
    format!("{:08x}", hasher.finalize())
}
