//! Simulated matches, whose truth is known. `docs/arena-reference.md` gives what they print.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::elo::{Elo, expected_score};
use super::ratings::performance;
use super::sprt::{Sprt, Verdict};
use super::standings::Standings;
use super::summary::Summary;
use crate::records::{Played, hash};

const MATCHES: u64 = 1_000;
/// An opening favours one side by up to this much Elo.
const LARGEST_BIAS: f64 = 150.0;
/// An engine must be ahead by this much Elo to win half its games, since the others may be drawn.
const DRAW_MARGIN: f64 = 100.0;

/// Engines that always play the same game from the same opening, as with a node limit.
struct Match {
    seed: u64,
    standings: Standings,
}

impl Match {
    fn new(seed: u64, sprt: Option<Sprt>) -> Match {
        Match { seed, standings: Standings::new(sprt) }
    }

    /// Plays a pair between equals.
    fn play_pair(&mut self, [a, b]: [usize; 2], opening: u64) {
        let random = |key: u64| Pcg64::seed_from_u64(hash((self.seed, key))).random::<f64>();
        let bias = LARGEST_BIAS * (2.0 * random(opening) - 1.0);
        for players in [[a, b], [b, a]] {
            let luck = random(hash((opening, players)));
            let beats = |margin: f64| u8::from(luck < expected_score(bias - margin));
            let points = beats(DRAW_MARGIN) + beats(-DRAW_MARGIN);
            let (half_points, ending) = ([points, 2 - points], Some(opening));
            self.standings
                .add(players, &Played { half_points, opening, ending, ..Played::default() });
        }
    }
}

/// Checks that about `expected` of the matches have some trait. Chance alone moves it by 0.007.
fn assert_share(what: &str, expected: f64, has_trait: impl Fn(u64) -> bool) {
    let share = (0..MATCHES).filter(|&seed| has_trait(seed)).count() as f64 / MATCHES as f64;
    println!("{what}: {:.1}%", 100.0 * share);
    assert!((share - expected).abs() <= 0.025, "{what}: {share}");
}

fn holds_zero(elo: Elo) -> bool {
    elo.low <= 0.0 && 0.0 <= elo.high
}

#[test]
fn the_interval_holds_the_truth_19_times_in_20() {
    for openings in [200, 50, 10] {
        assert_share(&format!("200 pairs from {openings} openings"), 0.95, |seed| {
            let mut game = Match::new(seed, None);
            (0..200).for_each(|pair| game.play_pair([0, 1], pair % openings));
            holds_zero(game.standings.pairs(0, 1).elo().unwrap())
        });
    }
}

#[test]
fn so_do_the_intervals_of_ratings() {
    let round_robin = |seed: u64| {
        let mut game = Match::new(seed, None);
        for players in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]] {
            (0..15).for_each(|opening| game.play_pair(players, opening));
        }
        game.standings
    };
    assert_share("fitted rating", 0.95, |seed| {
        let summary = Summary::new(&round_robin(seed), &[const { String::new() }; 4]);
        holds_zero(summary.engines[0].rating.unwrap().0)
    });
    assert_share("rating against known opponents", 0.95, |seed| {
        let standings = round_robin(seed);
        holds_zero(performance(&[1, 2, 3].map(|other| (0.0, standings.pairs(0, other)))).unwrap())
    });
}

#[test]
fn the_sprt_errs_1_time_in_20() {
    for listings in [1, 5] {
        for (elo0, elo1, wrong) in [(0.0, 30.0, Verdict::H1), (-30.0, 0.0, Verdict::H0)] {
            let what = format!("SPRT {elo0},{elo1} with each opening {listings} times");
            assert_share(&what, 0.05, |seed| {
                // Other seeds for each case, or the repeats would only replay the first.
                let mut game = Match::new(hash((seed, listings)), Some(Sprt { elo0, elo1 }));
                let verdict = (0..).find_map(|pair: u64| {
                    game.play_pair([0, 1], pair / listings);
                    game.standings.verdict
                });
                verdict == Some(wrong)
            });
        }
    }
}
