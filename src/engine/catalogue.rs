//! The options' names and ranges, and reading their values.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use super::options::{Options, Setting};
use crate::eval::SimdPath;
use crate::game::Rules;
use crate::notation::ParseError;
use crate::platform;
use crate::search::{ELO_RANGE, FULL_STRENGTH, Searcher};

/// The value of a file option that stands for what is built in.
const EMBEDDED: &str = "<embedded>";

/// An option as the handshake lists it.
pub(crate) struct Description {
    pub name: &'static str,
    pub kind: Kind,
}

pub(crate) enum Kind {
    Spin { value: i64, range: RangeInclusive<i64>, set: Box<dyn Fn(i64) -> Setting> },
    Check { value: bool, set: fn(bool) -> Setting },
    Rules { value: Rules },
    File { value: String, set: fn(Option<PathBuf>) -> Setting },
    Button(Setting),
}

/// Every option that the protocol can set, with its value in `options`.
pub(crate) fn catalogue(options: &Options) -> Vec<Description> {
    let spin = |value: usize, range: RangeInclusive<i64>, set: fn(usize) -> Setting| Kind::Spin {
        value: value as i64,
        range,
        set: Box::new(move |value| set(value as usize)),
    };
    let most_threads = if platform::HAS_THREADS { Searcher::MAX_THREADS as i64 } else { 1 };
    let file = |path: Option<&PathBuf>, set: fn(Option<PathBuf>) -> Setting| {
        let name = path.map_or(EMBEDDED.into(), |path| path.to_string_lossy());
        Kind::File { value: name.replace(char::is_control, "?"), set }
    };
    let ratings = i64::from(*ELO_RANGE.start())..=i64::from(*ELO_RANGE.end());
    let all = [
        ("Hash", spin(options.hash, 1..=1_048_576, Setting::Hash)),
        ("Threads", spin(options.threads, 1..=most_threads, Setting::Threads)),
        ("MultiPV", spin(options.multi_pv, 1..=81, Setting::MultiPv)),
        ("Ponder", Kind::Check { value: options.ponder, set: Setting::Ponder }),
        (
            "MoveOverhead",
            spin(options.move_overhead.as_millis() as usize, 0..=10_000, Setting::MoveOverhead),
        ),
        ("Rules", Kind::Rules { value: options.rules }),
        ("ShowWDL", Kind::Check { value: options.show_wdl, set: Setting::ShowWdl }),
        ("EvalFile", file(options.eval_file.as_ref(), Setting::EvalFile)),
        ("ClearHash", Kind::Button(Setting::ClearHash)),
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
        ("OwnBook", Kind::Check { value: options.own_book, set: Setting::OwnBook }),
        ("BookFile", file(options.book_file.as_ref().map(|(path, _)| path), Setting::BookFile)),
        (
            "DistinctMoves",
            Kind::Check { value: options.distinct_moves, set: Setting::DistinctMoves },
        ),
        (
            "UCI_LimitStrength",
            Kind::Check { value: options.limit_strength, set: Setting::LimitStrength },
        ),
        ("UCI_Elo", spin(options.elo.into(), ratings, |rating| Setting::Elo(rating as u16))),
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
            Kind::File { set, .. } if matches!(text, "" | "<empty>" | EMBEDDED) => Ok(set(None)),
            Kind::File { set, .. } => Ok(set(Some(text.trim_matches('"').into()))),
            Kind::Button(setting) => Ok(setting),
        }
    }
}

impl FromStr for SimdPath {
    type Err = ParseError;

    /// Refuses a path that this processor cannot run.
    fn from_str(text: &str) -> Result<SimdPath, ParseError> {
        match SimdPath::ALL.into_iter().find(|path| path.to_string().eq_ignore_ascii_case(text)) {
            Some(path) if path.is_supported() => Ok(path),
            Some(path) => Err(ParseError::new(format!("this processor cannot run '{path}'"))),
            None => Err(ParseError::expected("a SIMD path (avx512, avx2, neon or portable)", text)),
        }
    }
}
