//! Writing files that a kill or a full disk cannot leave half written.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Replaces `path` in one step, so that readers see the old contents or the new.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // `tempfile` would make the file private to its owner, where this obeys the umask.
    let create = |partial: &Path| File::create_new(partial);
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().suffix(".partial").make_in(folder, create)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
