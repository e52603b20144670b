//! The engine's options: their names, ranges and values.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use crate::eval::{Network, NetworkError, SimdPath};
use crate::game::Rules;
use crate::memory::OutOfMemory;
use crate::notation::{ParseError, quote};
use crate::search::{DEFAULT_CONTEMPT, FULL_STRENGTH, Searcher};

/// The value of `EvalFile` that stands for the built-in network.
const EMBEDDED: &str = "<embedded>";

/// A change to one option.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Hash(usize),
    Threads(usize),
    MultiPv(usize),
    Ponder(bool),
    MoveOverhead(usize),
    Rules(Rules),
    ShowWdl(bool),
    EvalFile(Option<PathBuf>),
    ClearHash,
    Contempt(u8),
    Level(u8),
    /// 0 leaves the seed to chance.
    Seed(usize),
    Simd(SimdPath),
    #[cfg(feature = "tune")]
    Tunable(&'static crate::search::tunables::Tunable, i32),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingError {
    #[error("Hash: {1} for {0} MB")]
    Hash(usize, OutOfMemory),
    #[error("Threads: {1} for {0} threads")]
    Threads(usize, OutOfMemory),
    #[error("EvalFile: cannot use {}: {}", quote(&.0.to_string_lossy()), .1)]
    EvalFile(PathBuf, NetworkError),
}

/// An option as the handshake lists it.
pub(crate) struct Description {
    pub name: &'static str,
    pub kind: Kind,
}

pub(crate) enum Kind {
    Spin { value: i64, range: RangeInclusive<i64>, set: Box<dyn Fn(i64) -> Setting> },
    Check { value: bool, set: fn(bool) -> Setting },
    Rules { value: Rules },
    File { value: String },
    Button(Setting),
}

/// The options in force.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub hash: usize,
    pub threads: usize,
    pub multi_pv: usize,
    pub ponder: bool,
    pub move_overhead: Duration,
    pub rules: Rules,
    pub show_wdl: bool,
    pub eval_file: Option<PathBuf>,
    pub contempt: u8,
    pub level: u8,
    pub seed: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            hash: 16,
            threads: 1,
            multi_pv: 1,
            ponder: false,
            move_overhead: Duration::from_millis(10),
            rules: Rules::default(),
            show_wdl: false,
            eval_file: None,
            contempt: DEFAULT_CONTEMPT,
            level: FULL_STRENGTH,
            seed: 0,
        }
    }
}

impl Options {
    /// Makes one change, here and in `searcher`. A refused change leaves both as they were.
    pub fn apply(&mut self, setting: Setting, searcher: &mut Searcher) -> Result<(), SettingError> {
        match setting {
            Setting::Hash(megabytes) => {
                searcher
                    .set_hash(megabytes)
                    .map_err(|cause| SettingError::Hash(megabytes, cause))?;
                self.hash = megabytes;
            }
            Setting::Threads(threads) => {
                searcher
                    .set_threads(threads)
                    .map_err(|cause| SettingError::Threads(threads, cause))?;
                self.threads = threads;
            }
            Setting::MultiPv(lines) => {
                searcher.set_multi_pv(lines);
                self.multi_pv = lines;
            }
            Setting::Rules(rules) => {
                searcher.set_rules(rules);
                self.rules = rules;
            }
            Setting::EvalFile(file) => {
                let load = |path: &PathBuf| {
                    Network::load(path).map_err(|cause| SettingError::EvalFile(path.clone(), cause))
                };
                searcher.set_network(file.as_ref().map(load).transpose()?.unwrap_or_default());
                self.eval_file = file;
            }
            Setting::Contempt(percent) => {
                searcher.set_contempt(percent);
                self.contempt = percent;
            }
            Setting::Level(level) => {
                searcher.set_level(level);
                self.level = level;
            }
            Setting::Seed(seed) => {
                searcher.set_seed((seed != 0).then_some(seed as u64));
                self.seed = seed;
            }
            Setting::Ponder(on) => self.ponder = on,
            Setting::ShowWdl(on) => self.show_wdl = on,
            Setting::MoveOverhead(millis) => {
                self.move_overhead = Duration::from_millis(millis as u64)
            }
            Setting::ClearHash => searcher.new_game(),
            Setting::Simd(path) => searcher.set_simd(path),
            #[cfg(feature = "tune")]
            Setting::Tunable(tunable, value) => tunable.set(value),
        }
        Ok(())
    }
}

/// Every option that the protocol can set, with its value in `options`.
pub(crate) fn catalogue(options: &Options) -> Vec<Description> {
    let spin = |value: usize, range: RangeInclusive<i64>, set: fn(usize) -> Setting| Kind::Spin {
        value: value as i64,
        range,
        set: Box::new(move |value| set(value as usize)),
    };
    let file = options.eval_file.as_ref().map_or(EMBEDDED.into(), |path| path.to_string_lossy());
    let all = [
        ("Hash", spin(options.hash, 1..=1_048_576, Setting::Hash)),
        ("Threads", spin(options.threads, 1..=Searcher::MAX_THREADS as i64, Setting::Threads)),
        ("MultiPV", spin(options.multi_pv, 1..=81, Setting::MultiPv)),
        ("Ponder", Kind::Check { value: options.ponder, set: Setting::Ponder }),
        (
            "MoveOverhead",
            spin(options.move_overhead.as_millis() as usize, 0..=10_000, Setting::MoveOverhead),
        ),
        ("Rules", Kind::Rules { value: options.rules }),
        ("ShowWDL", Kind::Check { value: options.show_wdl, set: Setting::ShowWdl }),
        ("EvalFile", Kind::File { value: file.replace(char::is_control, "?") }),
        ("Clear Hash", Kind::Button(Setting::ClearHash)),
        (
            "Contempt",
            spin(options.contempt.into(), 0..=200, |percent| Setting::Contempt(percent as u8)),
        ),
        (
            "Level",
            spin(options.level.into(), 1..=FULL_STRENGTH.into(), |level| {
                Setting::Level(level as u8)
            }),
        ),
        ("Seed", spin(options.seed, 0..=i32::MAX.into(), Setting::Seed)),
    ];
    #[cfg(feature = "tune")]
    let all = all.into_iter().chain(crate::search::tunables::ALL.iter().map(|tunable| {
        let set = Box::new(move |value: i64| Setting::Tunable(tunable, value as i32));
        (
            tunable.name,
            Kind::Spin {
                value: tunable.default.into(),
                range: tunable.min.into()..=tunable.max.into(),
                set,
            },
        )
    }));
    all.into_iter().map(|(name, kind)| Description { name, kind }).collect()
}

impl Setting {
    /// Names match in any letter case, with or without spaces and the prefix `UCI_`.
    pub fn parse(name: &str, value: &str) -> Result<Setting, ParseError> {
        let plain = |name: &str| {
            name.to_ascii_lowercase().replace(char::is_whitespace, "").replace("uci_", "")
        };
        let mut all = catalogue(&Options::default()).into_iter();
        let option = all
            .find(|option| plain(option.name) == plain(name))
            .ok_or_else(|| ParseError::expected("an option name", name))?;
        option
            .kind
            .parse(value)
            .map_err(|cause| ParseError::new(format!("{}: {cause}", option.name)))
    }
}

impl Kind {
    fn parse(self, text: &str) -> Result<Setting, ParseError> {
        match self {
            Kind::Spin { range, set, .. } => {
                let wanted = format!("a whole number from {} to {}", range.start(), range.end());
                let value = text.parse().ok().filter(|value| range.contains(value));
                value.map(set).ok_or_else(|| ParseError::expected(&wanted, text))
            }
            Kind::Check { set, .. } => {
                let value = text.to_ascii_lowercase().parse();
                value.map(set).map_err(|_| ParseError::expected("true or false", text))
            }
            Kind::Rules { .. } => text.parse().map(Setting::Rules),
            Kind::File { .. } if matches!(text, "" | "<empty>" | EMBEDDED) => {
                Ok(Setting::EvalFile(None))
            }
            Kind::File { .. } => Ok(Setting::EvalFile(Some(text.trim_matches('"').into()))),
            Kind::Button(setting) => Ok(setting),
        }
    }
}
