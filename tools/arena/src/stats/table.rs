//! The result of a match, as text.

use std::fmt;

use ninefold_shared::print;

use super::sprt::Sprt;
use super::summary::{MOST_RATED, Row, Setup, Summary, Test};

/// More columns than this would fit no screen.
const MOST_IN_CROSSTABLE: usize = 24;

/// A name that stays text when the table is pasted into a spreadsheet.
pub fn as_text(name: &str) -> String {
    let is_formula = name.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}

impl Row {
    /// A line for each kind of forfeit, and one for late moves.
    pub fn faults(&self) -> Vec<String> {
        let name = as_text(&self.name);
        let forfeit = |(termination, count)| format!("{name} forfeited {count}: {termination}");
        let late = (self.late_moves > 0).then(|| {
            format!("{name} made {} late moves, in time only by --margin", self.late_moves)
        });
        self.forfeits.iter().map(forfeit).chain(late).collect()
    }

    fn elo_text(&self) -> String {
        self.pairs.elo().map_or("-".to_owned(), |elo| format!("{elo:+.1}"))
    }
}

impl Summary {
    pub fn print(&self, as_json: bool) -> anyhow::Result<()> {
        if as_json { print(serde_json::to_string(self)?) } else { print(self) }
    }

    fn name_width(&self) -> usize {
        let widths = self.engines.iter().map(|row| as_text(&row.name).chars().count());
        widths.fold("Engine".len(), usize::max)
    }

    fn write_engines(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.name_width();
        let heads = "  Games    Wins   Draws  Losses   Score  ms/move  Elo (95% interval)";
        writeln!(f, "{:width$} {heads}", "Engine")?;
        for row @ Row { games, wins, draws, losses, .. } in &self.engines {
            let time = row.ms_per_move.map_or("-".to_owned(), |millis| format!("{millis:.2}"));
            let (name, percent, elo) = (as_text(&row.name), 100.0 * row.score, row.elo_text());
            writeln!(
                f,
                "{name:width$} {games:7} {wins:7} {draws:7} {losses:7} {percent:6.1}% {time:>8}  {elo}"
            )?;
        }
        Ok(())
    }

    /// The engines from the highest rating down, each with its score against each other.
    fn write_crosstable(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranked: Vec<_> =
            self.engines.iter().filter_map(|row| Some((row, row.rating?.0))).collect();
        if ranked.is_empty() {
            return writeln!(f, "\nRatings need finished pairs, and at most {MOST_RATED} engines");
        }
        ranked.sort_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate));
        let columns = if ranked.len() <= MOST_IN_CROSSTABLE { &ranked[..] } else { &[] };
        let width = self.name_width();
        write!(f, "\nRank {:width$}  {:24}", "Engine", "Rating (95% interval)")?;
        (1..=columns.len()).try_for_each(|rank| write!(f, " {rank:6}"))?;
        for (rank, (row, rating)) in (1..).zip(&ranked) {
            write!(f, "\n{rank:4} {:width$}  {:24}", as_text(&row.name), format!("{rating:+.0}"))?;
            for (opponent, _) in columns {
                let score = self.score(&row.name, &opponent.name);
                let text = score.map_or(".".to_owned(), |score| format!("{:.1}%", 100.0 * score));
                write!(f, " {text:>6}")?;
            }
        }
        writeln!(f)
    }

    fn score(&self, engine: &str, opponent: &str) -> Option<f64> {
        self.pairings.iter().find_map(|row| match (row.name.as_str(), row.opponent.as_deref()?) {
            names if names == (engine, opponent) => Some(row.score),
            names if names == (opponent, engine) => Some(1.0 - row.score),
            _ => None,
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_engines(f)?;
        if self.engines.len() > 2 {
            self.write_crosstable(f)?;
        }
        for row in &self.engines {
            if let Some(Setup { command, limit }) = &row.setup {
                write!(f, "\n{} is {command}, with the limit {limit}", as_text(&row.name))?;
            }
        }
        for row in &self.pairings {
            let [name, opponent] = [&row.name, row.opponent.as_deref().unwrap_or("")].map(as_text);
            write!(f, "\n{name} v {opponent}: Elo {}, pairs {:?}", row.elo_text(), row.pairs.0)?;
        }
        self.engines.iter().flat_map(Row::faults).try_for_each(|line| write!(f, "\n{line}"))?;
        let Summary { games, distinct_games, unpaired_games, .. } = self;
        if distinct_games < games {
            write!(
                f,
                "\n{distinct_games} of the {games} games are distinct; repeats do not count"
            )?;
        }
        if *unpaired_games > 0 {
            write!(
                f,
                "\nGames left out of Elo, for want of a twin with swapped colours: {unpaired_games}"
            )?;
        }
        if let Some(Test { hypotheses: Sprt { elo0, elo1 }, llr, bound, verdict }) = &self.sprt {
            let verdict = verdict
                .map_or("no verdict yet".to_owned(), |verdict| format!("{verdict:?} accepted"));
            write!(
                f,
                "\nSPRT of {elo0} against {elo1} Elo: LLR {llr:.2} (bounds ±{bound:.2}), {verdict}"
            )?;
        }
        self.stopped.map_or(Ok(()), |cause| write!(f, "\nStopped early: {cause}"))
    }
}
