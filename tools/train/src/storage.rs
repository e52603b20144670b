//! Reading and writing the trainer's files, which show any damage.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ninefold::unstable::training::{Container, Damage, Kind, NetworkFile, Weights};
use ninefold_shared::write_whole;

use crate::parameters;

/// A network that plays.
pub fn load_player(path: &Path) -> Result<NetworkFile> {
    NetworkFile::load(path).and_then(NetworkFile::player).with_context(|| cannot_use(path))
}

/// The weights to start training from: those at `path`, of either kind, or else random ones.
pub fn first_weights(path: Option<&Path>, seed: u64) -> Result<Box<Weights>> {
    let Some(path) = path else { return Ok(parameters::random(seed)) };
    let mut weights = NetworkFile::load(path).with_context(|| cannot_use(path))?.weights;
    parameters::revive(&mut weights, seed);
    Ok(weights)
}

fn cannot_use(path: &Path) -> String {
    format!("cannot use the network {}", path.display())
}

pub fn save_network(path: &Path, kind: Kind, weights: Box<Weights>) -> Result<()> {
    write_whole(path, &NetworkFile { kind, weights }.to_bytes())
}

/// One of the trainer's own files.
pub struct Format {
    pub name: &'static str,
    pub container: Container,
}

impl Format {
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        self.container.seal(body)
    }

    /// The file's version, and its body.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8])> {
        let file = self.container.open(bytes).map_err(|damage| match damage {
            Damage::Magic => anyhow!("it is not a {}", self.name),
            Damage::Version(version) => anyhow!(
                "it has format version {version}, and this release reads up to version {}",
                self.container.version
            ),
            Damage::CutShort => anyhow!("it is cut short"),
        })?;
        ensure!(file.is_intact, "its checksum is wrong, so it is damaged or cut short");
        Ok((file.version, file.body))
    }
}
