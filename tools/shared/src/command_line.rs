//! How to start a program.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::{env, fmt, io};

/// A program and its arguments, split as a shell would split them. No shell runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    words: Vec<String>,
    /// An environment variable to set for it.
    variable: Option<&'static str>,
    /// Its working folder, if that is not ours.
    folder: Option<PathBuf>,
}

impl CommandLine {
    fn new(words: Vec<String>) -> CommandLine {
        CommandLine { words, variable: None, folder: None }
    }

    /// The program's file name, without folder or extension.
    pub fn name(&self) -> String {
        Path::new(&self.words[0]).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A program with no arguments.
    pub fn program(path: impl AsRef<Path>) -> CommandLine {
        CommandLine::new(vec![path.as_ref().to_string_lossy().into_owned()])
    }

    /// The same command, run with the environment variable `name` set.
    pub fn with_variable(self, name: &'static str) -> CommandLine {
        CommandLine { variable: Some(name), ..self }
    }

    /// The same command, with one more argument.
    pub fn with_argument(mut self, argument: &str) -> CommandLine {
        self.words.push(argument.to_owned());
        self
    }

    /// The same command, run as if it had been typed in `folder`.
    pub fn in_folder(self, folder: Option<PathBuf>) -> CommandLine {
        CommandLine { folder, ..self }
    }

    /// Its working folder, if that is not ours.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The words after the program.
    pub fn arguments(&self) -> &[String] {
        &self.words[1..]
    }

    /// What `path` names for the program.
    pub fn resolve(&self, path: &str) -> PathBuf {
        self.folder().unwrap_or(Path::new(".")).join(path)
    }

    /// The program's file, looked up as a shell would.
    pub fn locate(&self) -> io::Result<PathBuf> {
        let folder = std::path::absolute(self.resolve("."))?;
        let program = &self.words[0];
        // The shell of Windows looks in the current folder first.
        let beside = cfg!(windows).then(|| which::which_in(program, Some(&folder), &folder).ok());
        (beside.flatten())
            .or_else(|| which::which_in(program, env::var_os("PATH"), &folder).ok())
            .ok_or_else(|| io::Error::other("there is no such program, or it is not executable"))
    }

    pub(crate) fn command(&self) -> io::Result<Command> {
        // Systems differ on which folder a relative program is in, and Windows would not find a `.cmd` file.
        let must_locate = self.folder.is_some() || cfg!(windows);
        let mut command =
            Command::new(if must_locate { self.locate()? } else { (&self.words[0]).into() });
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.args(self.arguments()).envs(self.variable.map(|name| (name, "1")));
        Ok(command)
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
        if words.is_empty() { Err("the command is empty") } else { Ok(CommandLine::new(words)) }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words.join(" ").fmt(f)
    }
}
