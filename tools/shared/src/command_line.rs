//! How to start a program.

use std::fmt;
use std::path::Path;
use std::process::Command;
use std::str::FromStr;

/// A program and its arguments, split as a shell would split them. No shell runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    words: Vec<String>,
    /// An environment variable to set for it.
    variable: Option<&'static str>,
}

impl CommandLine {
    /// The program's file name, without folder or extension.
    pub fn name(&self) -> String {
        Path::new(&self.words[0]).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A program with no arguments.
    pub fn program(path: impl AsRef<Path>) -> CommandLine {
        CommandLine { words: vec![path.as_ref().to_string_lossy().into_owned()], variable: None }
    }

    /// The same command, run with the environment variable `name` set.
    pub fn with_variable(self, name: &'static str) -> CommandLine {
        CommandLine { variable: Some(name), ..self }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.variable.map(|name| (name, "1")));
        command
    }
}

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<CommandLine, Self::Err> {
        if Path::new(text).is_file() {
            return Ok(CommandLine::program(text));
        }
        let text = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() };
        let words = shlex::split(&text).ok_or("a quote in the command has no partner")?;
        if words.is_empty() {
            Err("the command is empty")
        } else {
            Ok(CommandLine { words, variable: None })
        }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words.join(" ").fmt(f)
    }
}
