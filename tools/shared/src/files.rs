//! Writing the tools' results.

use std::path::Path;

use anyhow::{Context, Result};

/// Replaces `path` in one step, making its folder if need be.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = folder.and_then(|()| ninefold::unstable::write_whole(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
