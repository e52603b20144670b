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

/// A job object, whose processes die when its last handle closes, as it does however we die.
#[cfg(windows)]
pub struct Guard(win32job::Job);

#[cfg(windows)]
impl Guard {
    pub fn start() -> io::Result<Guard> {
        let mut limits = win32job::ExtendedLimitInfo::new();
        Ok(Guard(win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?))
    }

    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};
        /// It keeps the console's Ctrl-C from the child.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // That fails for a child that has ended already, which its caller will find.
        drop(self.0.assign_process(child.as_raw_handle() as isize));
        Ok(child)
    }
}
