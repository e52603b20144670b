//! The standings as a table and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::sprt::Verdict;
use super::standings::Tally;
use super::{Pairs, Sprt, Standings};

#[derive(Serialize)]
pub struct Summary {
    games: u64,
    /// Each engine against all its opponents.
    engines: Vec<Row>,
    /// Each two engines that met, from the side of the one named first.
    pairings: Vec<Row>,
    sprt: Option<Test>,
}

/// An Elo figure that is unknown or infinite is `null` in JSON.
#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<String>,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    score: f64,
    pairs: Pairs,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    forfeits: BTreeMap<String, u64>,
    ms_per_move: Option<f64>,
}

#[derive(Serialize)]
struct Test {
    #[serde(flatten)]
    hypotheses: Sprt,
    llr: f64,
    bound: f64,
    verdict: Option<Verdict>,
}

impl Summary {
    pub fn new(standings: &Standings) -> Summary {
        let (mut engines, mut pairings) = (Vec::new(), Vec::new());
        for (&(engine, opponent), tally) in &standings.tallies {
            let row = Row::new(
                &standings.names[engine],
                opponent.map(|other| standings.names[other].clone()),
                tally,
            );
            match opponent {
                None => engines.push(row),
                Some(opponent) if engine < opponent => pairings.push(row),
                Some(_) => {}
            }
        }
        let sprt = standings.sprt.map(|hypotheses| Test {
            hypotheses,
            llr: hypotheses.log_likelihood_ratio(standings.tested_pairs()),
            bound: Sprt::bound(),
            verdict: standings.verdict,
        });
        Summary { games: pairings.iter().map(|row| row.games).sum(), engines, pairings, sprt }
    }

    pub fn print(&self, as_json: bool) -> anyhow::Result<()> {
        if as_json {
            ninefold_shared::print(serde_json::to_string(self)?)
        } else {
            ninefold_shared::print(self)
        }
    }

    /// The first engine's standing, short enough for a progress bar.
    pub fn brief(&self) -> String {
        let Some(row) = self.engines.first() else { return String::new() };
        let ratio =
            self.sprt.as_ref().map(|test| format!(", LLR {:.2}", test.llr)).unwrap_or_default();
        format!(
            "{} +{} ={} -{}, Elo {}{ratio}",
            row.name,
            row.wins,
            row.draws,
            row.losses,
            row.elo_text()
        )
    }
}

impl Row {
    fn new(name: &str, opponent: Option<String>, tally: &Tally) -> Row {
        let [losses, draws, wins] = tally.games;
        let (games, elo) = (wins + draws + losses, tally.pairs.elo());
        Row {
            name: name.to_owned(),
            opponent,
            games,
            wins,
            draws,
            losses,
            score: (wins as f64 + draws as f64 / 2.0) / games as f64,
            pairs: tally.pairs,
            elo: elo.map(|elo| elo.estimate),
            elo_low: elo.map(|elo| elo.low),
            elo_high: elo.map(|elo| elo.high),
            forfeits: tally.forfeits.clone(),
            ms_per_move: (tally.timed_moves > 0)
                .then(|| 1_000.0 * tally.seconds / tally.timed_moves as f64),
        }
    }

    fn elo_text(&self) -> String {
        match (self.elo, self.elo_low, self.elo_high) {
            (Some(elo), Some(low), Some(high)) => format!("{elo:+.1} ({low:+.1} to {high:+.1})"),
            _ => "-".to_owned(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self
            .engines
            .iter()
            .map(|row| row.name.chars().count())
            .fold("Engine".len(), usize::max);
        writeln!(
            f,
            "{:width$}   Games    Wins   Draws  Losses   Score  ms/move  Elo (95% interval)",
            "Engine"
        )?;
        for row @ Row { name, games, wins, draws, losses, .. } in &self.engines {
            let time = row.ms_per_move.map_or("-".to_owned(), |millis| format!("{millis:.2}"));
            let percent = 100.0 * row.score;
            writeln!(
                f,
                "{name:width$} {games:7} {wins:7} {draws:7} {losses:7} {percent:6.1}% {time:>8}  {}",
                row.elo_text()
            )?;
        }
        for row in &self.pairings {
            let opponent = row.opponent.as_deref().unwrap_or_default();
            write!(
                f,
                "\n{} v {opponent}: Elo {}, pairs {:?}",
                row.name,
                row.elo_text(),
                row.pairs.0
            )?;
        }
        for row in &self.engines {
            for (termination, count) in &row.forfeits {
                write!(f, "\n{} forfeited {count}: {termination}", row.name)?;
            }
        }
        if let Some(Test { hypotheses: Sprt { elo0, elo1 }, llr, bound, verdict }) = &self.sprt {
            let verdict = verdict
                .map_or("no verdict yet".to_owned(), |verdict| format!("{verdict:?} accepted"));
            write!(
                f,
                "\nSPRT of {elo0} against {elo1} Elo: LLR {llr:.2} (bounds ±{bound:.2}), {verdict}"
            )?;
        }
        Ok(())
    }
}
