//! A network, ready to evaluate.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::calibration::Wdl;
use super::error::NetworkError;
use super::file::{Kind, NetworkFile};
use super::layers::Tables;
use super::quantise;
use super::weights::{Calibration, SCORE_PER_LOGIT, Weights};
use crate::assets::{Asset, asset};
use crate::game::Rules;
use crate::memory::Pages;

/// A network for each rule set, ready to evaluate. Clones share their memory.
///
/// The default has those that are built into the library, which are loaded when they are first
/// needed. They also stand in under any rule set that a file was not trained for.
#[derive(Clone, Default)]
pub struct Network([Option<Arc<Pages<Tables>>>; 2]);

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

impl Network {
    /// Reads a network file, as `ninefold-train` writes it.
    pub fn load(path: impl AsRef<Path>) -> Result<Network, NetworkError> {
        Network::from_file(&NetworkFile::load(path.as_ref())?.player()?)
    }

    /// Reads the contents of a network file.
    ///
    /// ```
    /// use ninefold::{Network, NetworkError};
    ///
    /// assert!(matches!(Network::from_bytes(b"e5 d6"), Err(NetworkError::NotANetwork)));
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        Network::from_file(&NetworkFile::from_bytes(bytes)?.player()?)
    }

    pub(crate) fn embedded(file: Cow<'_, [u8]>) -> Network {
        NetworkFile::from_bytes(&file)
            .and_then(|file| Network::from_file(&file))
            .expect("the embedded network loads")
    }

    fn from_file(file: &NetworkFile) -> Result<Network, NetworkError> {
        Network::from_weights(&file.weights, file.kind)
    }

    pub(crate) fn from_weights(weights: &Weights, kind: Kind) -> Result<Network, NetworkError> {
        let mut tables = Pages::zeroed(1)?;
        quantise::fill(&mut tables[0], weights, kind.heads())?;
        let tables = Arc::new(tables);
        Ok(Network([0, 1].map(|head| kind.heads().contains(&head).then(|| Arc::clone(&tables)))))
    }

    /// Loads what `rules` need, so that no clock runs meanwhile.
    pub(crate) fn prepare(&self, rules: Rules) {
        self.tables(rules);
    }

    pub(super) fn tables(&self, rules: Rules) -> &Tables {
        static BUILT_IN: [Asset<Network>; 2] =
            [asset!("eval/nets/standard.nnue"), asset!("eval/nets/codingame.nnue")];
        let index = rules as usize;
        let built_in = || BUILT_IN[index].get(Network::embedded).0[index].as_ref();
        &(self.0[index].as_ref().or_else(built_in))
            .expect("each built-in network is for its own rule set")[0]
    }

    /// The chances that go with a search score at `ply` of the game.
    pub(crate) fn chances(&self, rules: Rules, ply: usize, score: i32) -> Wdl {
        self.calibration(rules).chances(ply, score as f32 / SCORE_PER_LOGIT)
    }

    pub(crate) fn calibration(&self, rules: Rules) -> &Calibration {
        &self.tables(rules).heads[rules as usize].calibration
    }
}
