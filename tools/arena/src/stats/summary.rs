//! The result of a match, with the fields that `--json` gives.

use std::collections::BTreeMap;

use ninefold::unstable::printable;
use serde::Serialize;

use super::elo::{Elo, Pairs};
use super::ratings;
use super::sprt::{Sprt, Verdict};
use super::standings::{Standings, Tally};

/// The fit takes time as the cube of their number.
pub const MOST_RATED: usize = 500;

#[derive(Serialize)]
pub struct Summary {
    pub games: u64,
    pub distinct_games: u64,
    pub unpaired_games: u64,
    /// Each engine against all its opponents.
    pub engines: Vec<Row>,
    /// Each two engines that met, from the side of the one named first.
    pub pairings: Vec<Row>,
    pub sprt: Option<Test>,
    /// Why the match ended before its last game, if not by the test.
    pub stopped: Option<&'static str>,
}

/// An Elo figure that is unknown or infinite is `null` in JSON.
#[derive(Serialize)]
pub struct Row {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    #[serde(flatten)]
    pub setup: Option<Setup>,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: f64,
    pub pairs: Pairs,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    #[serde(flatten)]
    pub rating: Option<Rating>,
    pub forfeits: BTreeMap<&'static str, u64>,
    pub late_moves: u64,
    pub ms_per_move: Option<f64>,
}

/// How an engine was run.
#[derive(Serialize)]
pub struct Setup {
    pub command: String,
    pub limit: String,
}

/// An [`Elo`] under the names that a rating has in JSON.
#[derive(Clone, Copy, Serialize)]
#[serde(into = "BTreeMap<&'static str, f64>")]
pub struct Rating(pub Elo);

impl From<Rating> for BTreeMap<&'static str, f64> {
    fn from(Rating(Elo { estimate, low, high }): Rating) -> Self {
        [("rating", estimate), ("rating_low", low), ("rating_high", high)].into()
    }
}

#[derive(Serialize)]
pub struct Test {
    #[serde(flatten)]
    pub hypotheses: Sprt,
    pub llr: f64,
    pub bound: f64,
    pub verdict: Option<Verdict>,
}

impl Summary {
    /// `names` has each engine's name at its number.
    pub fn new(standings: &Standings, names: &[String]) -> Summary {
        let ratings = fit_ratings(standings);
        let (mut engines, mut pairings) = (Vec::new(), Vec::new());
        for (&(engine, opponent), tally) in &standings.tallies {
            let row = Row::new(&names[engine], tally);
            match opponent {
                None => engines.push(Row { rating: ratings.get(&engine).copied(), ..row }),
                Some(other) if engine < other => {
                    pairings.push(Row { opponent: Some(printable(&names[other])), ..row })
                }
                Some(_) => {}
            }
        }
        let sprt = standings.sprt.map(|hypotheses| Test {
            hypotheses,
            llr: hypotheses.log_likelihood_ratio(standings.pairs(0, 1)),
            bound: Sprt::bound(),
            verdict: standings.verdict,
        });
        Summary {
            games: standings.games,
            distinct_games: standings.games - standings.repeats,
            unpaired_games: standings.unpaired_games(),
            engines,
            pairings,
            sprt,
            stopped: None,
        }
    }
}

/// The ratings of the engines that have finished a pair.
fn fit_ratings(standings: &Standings) -> BTreeMap<usize, Rating> {
    let paired = || standings.tallies.iter().filter(|(_, tally)| tally.pairs.count() > 0);
    let rated: Vec<usize> = paired()
        .filter_map(|(&(engine, opponent), _)| opponent.is_none().then_some(engine))
        .collect();
    if rated.len() > MOST_RATED {
        return BTreeMap::new();
    }
    let place = |engine: usize| rated.partition_point(|&other| other < engine);
    let pairings: Vec<([usize; 2], Pairs)> = paired()
        .filter_map(|(&(engine, opponent), tally)| {
            Some(([engine, opponent.filter(|&other| engine < other)?].map(place), tally.pairs))
        })
        .collect();
    let ratings = ratings::fit(rated.len(), &pairings);
    rated.into_iter().zip(ratings.into_iter().map(Rating)).collect()
}

impl Row {
    /// Without the rating among these engines alone, for a caller that has a scale of its own.
    pub fn unrated(self) -> Row {
        Row { rating: None, ..self }
    }

    fn new(name: &str, tally: &Tally) -> Row {
        let [losses, draws, wins] = tally.games;
        let (games, elo) = (wins + draws + losses, tally.pairs.elo());
        Row {
            name: printable(name),
            opponent: None,
            setup: None,
            games,
            wins,
            draws,
            losses,
            score: (wins as f64 + draws as f64 / 2.0) / games as f64,
            pairs: tally.pairs,
            elo: elo.map(|elo| elo.estimate),
            elo_low: elo.map(|elo| elo.low),
            elo_high: elo.map(|elo| elo.high),
            rating: None,
            forfeits: tally.forfeits.clone(),
            late_moves: tally.late_moves,
            ms_per_move: (tally.timed_moves > 0)
                .then(|| 1_000.0 * tally.seconds / tally.timed_moves as f64),
        }
    }
}
