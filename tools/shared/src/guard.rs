//! Making sure that a child process, and all that it starts, dies with us.

use std::io;
use std::process::{Child, Command};
#[cfg(unix)]
use std::{io::Write, process::Stdio};

/// A shell that kills a process group when its input closes, as it does however we die.
#[cfg(unix)]
pub struct Guard(Child);

#[cfg(unix)]
impl Guard {
    pub fn start() -> io::Result<Guard> {
        use std::os::unix::process::CommandExt;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read group && { read end; kill -s KILL -- -$group; }"]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Guard)
    }

    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        use std::os::unix::process::CommandExt;
        let child = command.process_group(0).spawn()?;
        writeln!(self.0.stdin.as_mut().expect("it is piped"), "{}", child.id())?;
        Ok(child)
    }
}

#[cfg(unix)]
impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its input first.
        drop(self.0.wait());
    }
}

#[cfg(not(unix))]
pub struct Guard;

#[cfg(not(unix))]
impl Guard {
    pub fn start() -> io::Result<Guard> {
        Ok(Guard)
    }

    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }
}
