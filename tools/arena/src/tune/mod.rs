//! `tune`: SPSA on an engine's whole-number options.
//!
//! Each pair of games is between two copies of the engine whose options are all nudged at random,
//! in opposite directions. The options then move toward the copy that scored more.

mod old_names;

use std::fs::File;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use ninefold::unstable::{printable, read_text};
use ninefold::{Outcome, Player, Record};
use ninefold_shared::{CommandLine, Progress, note, print, write_whole};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use crate::engines::{Assignment, EntrantFlags, Seat};
use crate::game::Referee;
use crate::openings::{BuiltIn, OpeningFlags};
use crate::records::tags;
use crate::{pool, signals};

const STATE_VERSION: u32 = 1;
const PAIRS_BETWEEN_SAVES: u32 = 50;

/// Tunes an engine's whole-number options by SPSA. Run it again to go on after a kill.
#[derive(clap::Args)]
pub struct Tune {
    /// The engine's command line, in quotes
    command: CommandLine,
    /// The options to tune. A name that ends in * stands for all that start so
    #[arg(long, required = true, value_name = "NAME,...", value_delimiter = ',')]
    params: Vec<String>,
    /// Keeps the values so far in this JSON file, and resumes from it
    #[arg(long, value_name = "FILE")]
    state: PathBuf,
    /// How many game pairs to play in all
    #[arg(long, value_name = "N", default_value = "5000")]
    pairs: NonZeroU32,
    /// The size of a nudge, as a share of the option's range
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    nudge: f64,
    /// How far a game's lead moves an option at first, as a share of its nudge
    #[arg(long, value_name = "SHARE", default_value_t = 0.02)]
    rate: f64,
    /// How many pairs to play at once
    #[arg(long, short = 'j', value_name = "N", default_value = "1")]
    concurrency: NonZeroU16,
    #[command(flatten)]
    referee: Referee,
    #[command(flatten)]
    openings: OpeningFlags,
    #[command(flatten)]
    entrants: EntrantFlags,
}

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    pairs_played: u32,
    params: Vec<Param>,
}

#[derive(Serialize, Deserialize)]
struct Param {
    name: String,
    /// The name that the engine has for it today, unless it has dropped it.
    #[serde(skip)]
    option: Option<String>,
    value: f64,
    min: f64,
    max: f64,
}

impl Tune {
    pub fn run(self) -> Result<()> {
        for (flag, share) in [("--nudge", self.nudge), ("--rate", self.rate)] {
            ensure!(share > 0.0 && share <= 1.0, "{flag} must be above 0 and at most 1");
        }
        let entrant = self.entrants.entrants(std::slice::from_ref(&self.command))?.remove(0);
        let openings = self
            .openings
            .load(std::slice::from_ref(&entrant), BuiltIn::for_pairs(entrant.rules))?;
        let mut seat = Seat::new(entrant.clone());
        seat.begin_game(Player::X)?;
        let state = self.start(&seat)?;
        drop(seat);
        let progress = Progress::new("pairs", state.pairs_played.into(), self.pairs.get().into());
        let run = Mutex::new((state.pairs_played..self.pairs.get(), state));
        let shared = || run.lock().expect("no worker panics");

        let seats = || [(); 2].map(|()| Seat::new(entrant.clone()));
        let step = |seats: &mut [Seat; 2]| {
            let Some(pair) = shared().0.next() else { return Ok(false) };
            let nudges = self.nudge(&shared().1, pair, seats);
            let lead = play_pair(&self.referee, seats, &openings[pair as usize % openings.len()])?;
            let state = &mut shared().1;
            // The steps shrink to a tenth, so that the values settle.
            let rate = self.rate * (1.0 - 0.9 * f64::from(pair) / f64::from(self.pairs.get()));
            for (param, nudge) in state.params.iter_mut().zip(nudges) {
                param.value = (param.value + rate * lead * nudge).min(param.max).max(param.min);
            }
            state.pairs_played += 1;
            progress.advance(1, String::new());
            if state.pairs_played % PAIRS_BETWEEN_SAVES == 0 {
                state.save(&self.state)?;
            }
            Ok(true)
        };
        let conclude = |(_, state): &(_, State)| {
            progress.clear();
            state.save(&self.state)?;
            let mut kept =
                state.params.iter().filter_map(|it| it.option.as_ref().zip(Some(it.value)));
            kept.try_for_each(|(name, value)| print(format_args!("{}={value:.0}", printable(name))))
        };
        signals::on_interrupt(&run, conclude, || pool::repeat(self.concurrency, seats, step))?;
        conclude(&shared())
    }

    fn start(&self, seat: &Seat) -> Result<State> {
        if !self.state.exists() {
            let params = self.listed_params(seat)?;
            let state = State { version: STATE_VERSION, pairs_played: 0, params };
            return state.save(&self.state).map(|()| state);
        }
        let read = || {
            let lines = read_text(File::open(&self.state)?).map(|line| Ok(line?? + "\n"));
            let mut state: State = serde_json::from_str(&lines.collect::<Result<String>>()?)?;
            ensure!(
                state.version == STATE_VERSION,
                "it has version {}, and this release reads {STATE_VERSION}",
                state.version
            );
            let (stored, wanted) =
                (Vec::from_iter(state.params.iter().map(|it| &it.name)), &self.params);
            ensure!(
                stored.iter().all(|name| wanted.iter().any(|pattern| matches(pattern, name)))
                    && wanted
                        .iter()
                        .all(|pattern| stored.iter().any(|name| matches(pattern, name))),
                "it tunes other options: {stored:?}, not {wanted:?}"
            );
            for param in &mut state.params {
                param.option = old_names::today(&param.name, seat.identity());
                let name = printable(&param.name);
                match &param.option {
                    None => note(format_args!("dropping {name}, which the engine no longer has")),
                    Some(new) if *new != param.name => note(format_args!("{name} is now {new}")),
                    Some(_) => {}
                }
            }
            Ok(state)
        };
        read().with_context(|| format!("cannot resume from {}", self.state.display()))
    }

    fn listed_params(&self, seat: &Seat) -> Result<Vec<Param>> {
        let mut params: Vec<Param> = Vec::new();
        for wanted in &self.params {
            let found = seat.identity().options.iter().filter(|it| matches(wanted, &it.name));
            let before = params.len();
            params.extend(found.filter_map(|option| {
                let [value, min, max] = option.spin?.map(|number| number as f64);
                let name = option.name.clone();
                Some(Param { option: Some(name.clone()), name, value, min, max })
            }));
            ensure!(
                params.len() > before,
                "{} has no whole-number option '{wanted}'",
                seat.entrant.name
            );
        }
        Ok(params)
    }

    /// Gives the seats their opposite settings, and returns the first seat's nudges.
    fn nudge(&self, state: &State, pair: u32, seats: &mut [Seat; 2]) -> Vec<f64> {
        let mut rng = Pcg64::seed_from_u64(pair.into());
        let size = |param: &Param| match param.option {
            Some(_) => (self.nudge * (param.max - param.min)).max(0.5),
            None => 0.0,
        };
        let nudges: Vec<f64> = state
            .params
            .iter()
            .map(|param| if rng.random() { size(param) } else { -size(param) })
            .collect();
        for (seat, sign) in seats.iter_mut().zip([1.0, -1.0]) {
            seat.entrant.options.retain(|option| !option.each_game);
            seat.entrant.options.extend(state.params.iter().zip(&nudges).filter_map(
                |(param, nudge)| {
                    let value =
                        (param.value + sign * nudge).min(param.max).max(param.min).round() as i64;
                    Some(Assignment::for_one_game(param.option.as_ref()?, value))
                },
            ));
        }
        nudges
    }
}

impl State {
    fn save(&self, path: &Path) -> Result<()> {
        write_whole(path, serde_json::to_string_pretty(self)?.as_bytes())
    }
}

/// Whether one of `--params` stands for the option `name`.
fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.to_lowercase(), name.to_lowercase());
    pattern.strip_suffix('*').map_or(name == pattern, |start| name.starts_with(start))
}

/// The first seat's wins less its losses.
fn play_pair(referee: &Referee, seats: &mut [Seat; 2], opening: &Record) -> Result<f64> {
    let mut lead = 0.0;
    for side in Player::BOTH {
        let mut seats = seats.each_mut();
        seats.rotate_left(side.index());
        let record = referee.play(seats, opening, 0)?;
        match (record.result, record.tag(tags::REASON)) {
            (_, Some(reason)) if record.moves().len() == opening.moves().len() => {
                bail!("{reason} before it had moved")
            }
            (Some(Outcome::Win(winner)), _) => lead += if winner == side { 1.0 } else { -1.0 },
            _ => {}
        }
    }
    Ok(lead)
}
