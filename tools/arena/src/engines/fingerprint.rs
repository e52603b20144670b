//! What makes an engine the same engine: its settings, and the contents of its files.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use ninefold_shared::CommandLine;

/// Two CRC-32 values, written `settings-contents`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint {
    pub settings: u32,
    pub contents: u32,
}

impl Fingerprint {
    /// The files are the program, and any that an argument or one of `option_values` names.
    pub fn new<'a>(
        command: &'a CommandLine,
        other_settings: &str,
        option_values: impl Iterator<Item = &'a str>,
    ) -> Result<Fingerprint> {
        let words = command.arguments().iter().map(String::as_str).chain(option_values);
        // In `--net=FILE`, the file follows the sign.
        let names = words.flat_map(|word| [Some(word), word.split_once('=').map(|(_, file)| file)]);
        let files = names.flatten().map(|name| command.resolve(name)).filter(|path| path.is_file());
        let mut contents = crc32fast::Hasher::new();
        for path in [program(command)?].into_iter().chain(files) {
            contents.update(&checksum(&path)?.to_le_bytes());
        }
        let folder = command.folder().unwrap_or(Path::new("")).display();
        let settings = crc32fast::hash(format!("{command}\n{folder}\n{other_settings}").as_bytes());
        Ok(Fingerprint { settings, contents: contents.finalize() })
    }

    pub fn parse(text: &str) -> Option<Fingerprint> {
        let (settings, contents) = text.split_once('-')?;
        let [settings, contents] =
            [settings, contents].map(|hex| u32::from_str_radix(hex, 16).ok());
        Some(Fingerprint { settings: settings?, contents: contents? })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}-{:08x}", self.settings, self.contents)
    }
}

/// Notices a rebuild during a match, after which a new process would be another engine.
///
/// It covers the program and a script that follows it. A later argument may be the engine's log.
#[derive(Clone)]
pub struct Watch(Vec<(PathBuf, Option<SystemTime>, u32)>);

impl Watch {
    pub fn new(command: &CommandLine) -> Result<Watch> {
        let script = command.arguments().first().map(|name| command.resolve(name));
        let files = [program(command)?].into_iter().chain(script.filter(|path| path.is_file()));
        let snapshot = |path: PathBuf| Ok((path.clone(), modified(&path), checksum(&path)?));
        files.map(snapshot).collect::<Result<_>>().map(Watch)
    }

    pub fn check(&self) -> Result<()> {
        for (path, time, contents) in &self.0 {
            ensure!(
                modified(path) == *time || checksum(path)? == *contents,
                "{} changed during the match. Play a copy of it, or allow it with --ignore-changes",
                path.display()
            );
        }
        Ok(())
    }
}

fn program(command: &CommandLine) -> Result<PathBuf> {
    command.locate().with_context(|| format!("cannot start '{command}'"))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

fn checksum(path: &Path) -> Result<u32> {
    let read = || -> io::Result<u32> {
        let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
        while let chunk @ [_, ..] = file.fill_buf()? {
            hasher.update(chunk);
            let length = chunk.len();
            file.consume(length);
        }
        Ok(hasher.finalize())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
