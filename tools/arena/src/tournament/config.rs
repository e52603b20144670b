//! A tournament's TOML file. Its keys are the flags of `match`, so it is turned into those.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ninefold::unstable::{quote, read_text};
use toml::{Table, Value};

const VERSION: &str = "1";
const LONGEST_FILE: usize = 1 << 20;

/// The arguments that the file stands for. `known` is the command that will take them.
pub fn arguments(path: &Path, known: &clap::Command) -> Result<Vec<String>> {
    let mut text = String::new();
    for line in read_text(File::open(path)?) {
        text.extend([line??.as_str(), "\n"]);
        ensure!(text.len() <= LONGEST_FILE, "it is longer than 1 MiB");
    }
    let mut arguments = Vec::new();
    for (key, value) in entries(text.parse()?) {
        match (key.as_str(), value) {
            ("version", version) => {
                let version = scalar(&version)?;
                ensure!(
                    version == VERSION,
                    "it has version {version}, and this release reads {VERSION}"
                );
            }
            ("engine", Value::Array(engines)) => {
                for (number, engine) in (1..).zip(engines) {
                    let added = engine_arguments(number, engine, known);
                    arguments.extend(added.with_context(|| format!("engine {number}"))?);
                }
            }
            ("engine", _) => bail!("each engine needs a table that starts with [[engine]]"),
            (_, value) => arguments.extend(flags(&key, value, None, known)?),
        }
    }
    Ok(arguments)
}

/// Keys match in any letter case, and with `_` for `-`.
fn entries(table: Table) -> impl Iterator<Item = (String, Value)> {
    table.into_iter().map(|(key, value)| (key.to_lowercase().replace('_', "-"), value))
}

fn engine_arguments(number: usize, engine: Value, known: &clap::Command) -> Result<Vec<String>> {
    let Value::Table(table) = engine else { bail!("it must be a table with a command") };
    let (mut commands, mut arguments) = (Vec::new(), Vec::new());
    for (key, value) in entries(table) {
        match key.as_str() {
            "command" => commands.push(scalar(&value)?),
            _ => arguments.extend(flags(&key, value, Some(number), known)?),
        }
    }
    ensure!(commands.len() == 1, "it needs one command");
    Ok([commands, arguments].concat())
}

/// One key as flags, for every engine or for the one with that number.
fn flags(
    key: &str,
    value: Value,
    engine: Option<usize>,
    known: &clap::Command,
) -> Result<Vec<String>> {
    let flag = known.get_arguments().find(|flag| flag.get_long() == Some(key) && key != "config");
    let flag = flag.with_context(|| format!("{} is not a flag of `match`", quote(key)))?;
    let is_for_each = flag.get_value_names().is_some_and(|names| names[0].starts_with("[N:]"));
    ensure!(
        engine.is_none() || is_for_each,
        "{key} is for the whole tournament, so it goes above the first [[engine]]"
    );
    let values: Result<Vec<String>> = match value {
        Value::Boolean(is_on) if !flag.get_action().takes_values() => {
            return Ok(Vec::from_iter(is_on.then(|| format!("--{key}"))));
        }
        Value::Table(options) => {
            options.iter().map(|(name, value)| Ok(format!("{name}={}", scalar(value)?))).collect()
        }
        Value::Array(values) if key == "option" => values.iter().map(scalar).collect(),
        Value::Array(values) => {
            values.iter().map(scalar).collect::<Result<Vec<_>>>().map(|all| vec![all.join(",")])
        }
        value => scalar(&value).map(|text| vec![text]),
    };
    // The space keeps an engine's clock from reading as minutes and seconds.
    let gap = if key == "tc" { " " } else { "" };
    let prefix = engine.map(|number| format!("{number}:{gap}")).unwrap_or_default();
    let values = values.with_context(|| key.to_owned())?;
    Ok(values.iter().map(|value| format!("--{key}={prefix}{value}")).collect())
}

fn scalar(value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(truth) => truth.to_string(),
        other => bail!("expected text, a number, true or false, and found: {}", other.type_str()),
    })
}
