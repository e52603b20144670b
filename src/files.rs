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
    // Windows refuses while anything, such as a virus scanner, has the old file open.
    #[cfg(windows)]
    for _ in 0..100 {
        match file.persist(path) {
            Ok(_) => return Ok(()),
            Err(refusal) => file = refusal.file,
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    file.persist(path)?;
    Ok(())
}
