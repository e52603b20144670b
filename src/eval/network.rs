//! A network, ready to evaluate.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::calibration::Wdl;
use super::error::NetworkError;
use super::file::NetworkFile;
use super::layers::Tables;
use super::quantise;
use super::weights::{SCORE_PER_LOGIT, Weights};
use crate::game::Rules;
use crate::memory::Pages;

/// A network for both rule sets, ready to evaluate. Clones share their memory.
///
/// The default is the one built into the library.
#[derive(Clone)]
pub struct Network(Arc<Pages<Tables>>);

impl Default for Network {
    fn default() -> Network {
        static EMBEDDED: LazyLock<Network> =
            LazyLock::new(|| Network::embedded(include_bytes!("nets/default.nnue")));
        EMBEDDED.clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

impl Network {
    /// Reads a network file, as `ninefold-train` writes it.
    pub fn load(path: impl AsRef<Path>) -> Result<Network, NetworkError> {
        Network::from_weights(&*NetworkFile::load(path.as_ref())?.player()?)
    }

    /// Reads the contents of a network file.
    ///
    /// ```
    /// use ninefold::{Network, NetworkError};
    ///
    /// assert!(matches!(Network::from_bytes(b"e5 d6"), Err(NetworkError::NotANetwork)));
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        Network::from_weights(&*NetworkFile::from_bytes(bytes)?.player()?)
    }

    pub(crate) fn embedded(file: &[u8]) -> Network {
        NetworkFile::from_bytes(file)
            .and_then(|file| Network::from_weights(&file.weights))
            .expect("the embedded network loads")
    }

    pub(crate) fn from_weights(weights: &Weights) -> Result<Network, NetworkError> {
        let mut tables = Pages::zeroed(1)?;
        quantise::fill(&mut tables[0], weights)?;
        Ok(Network(Arc::new(tables)))
    }

    pub(super) fn tables(&self) -> &Tables {
        &self.0[0]
    }

    /// The chances that go with a search score at `ply` of the game.
    pub(crate) fn chances(&self, rules: Rules, ply: usize, score: i32) -> Wdl {
        self.tables().heads[rules as usize].calibration.chances(ply, score as f32 / SCORE_PER_LOGIT)
    }
}
