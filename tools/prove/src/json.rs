//! The JSON files, each of which names its format's version.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    body: T,
}

pub fn to_line(body: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&Versioned { version: VERSION, body })? + "\n")
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let Versioned::<serde_json::Value> { version, body } =
        serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    ensure!(
        version == VERSION,
        "it has format version {version}, and this release reads {VERSION}"
    );
    Ok(serde_json::from_value(body)?)
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || parse(&fs::read_to_string(path)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ninefold::Value", rename_all = "lowercase")]
pub enum ValueName {
    Loss,
    Draw,
    Win,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ninefold::Player", rename_all = "lowercase")]
pub enum PlayerName {
    X,
    O,
}

/// A field that is stored as it prints.
pub mod text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'a, D: Deserializer<'a>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
