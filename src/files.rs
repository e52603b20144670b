//! Writing files that a kill or a full disk cannot leave half written.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Replaces `path` in one step, so that readers see the old contents or the new.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    let write = || {
        let mut file = fs::File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&partial, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&partial)))
}
