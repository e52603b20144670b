//! A tree that is ready to be asked about positions.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::error::OpeningTreeError;
use super::file::{self, CONTAINER, Header, Index, Node};
use super::key::locate;
use crate::assets::{Asset, asset};
use crate::game::{Position, Rules};

/// The opening theory of one rule set. Clones share their memory.
///
/// ```
/// use ninefold::{OpeningTree, Position, Rules};
///
/// let moves = OpeningTree::built_in(Rules::Standard).moves(&Position::start());
/// assert_eq!((moves[0].square, moves.len()), ("e5".parse()?, 15));
/// # Ok::<(), ninefold::ParseError>(())
/// ```
#[derive(Clone)]
pub struct OpeningTree(Arc<Contents>);

struct Contents {
    header: Header,
    index: Index,
    bytes: Cow<'static, [u8]>,
}

impl fmt::Debug for OpeningTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpeningTree").field("rules", &self.rules()).finish_non_exhaustive()
    }
}

impl OpeningTree {
    /// The one that the engine plays from by default.
    pub fn built_in(rules: Rules) -> OpeningTree {
        static BUILT_IN: [Asset<OpeningTree>; 2] =
            [asset!("openings/trees/standard.tree"), asset!("openings/trees/codingame.tree")];
        let open = |bytes| OpeningTree::open(bytes).expect("the built-in tree is whole");
        BUILT_IN[rules as usize].get(open).clone()
    }

    /// `own` if that is a tree for `rules`, or else the built-in one.
    pub(crate) fn for_rules(own: Option<&OpeningTree>, rules: Rules) -> OpeningTree {
        let own = own.filter(|tree| tree.rules() == rules);
        own.cloned().unwrap_or_else(|| OpeningTree::built_in(rules))
    }

    /// Reads a file that `ninefold-train book` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<OpeningTree, OpeningTreeError> {
        let mut bytes = Vec::new();
        let mut read = |path: &Path| {
            // Opening a pipe or a terminal could block for ever.
            if path.metadata()?.is_file() {
                let mut file = File::open(path)?;
                file.by_ref().take(CONTAINER.magic.len() as u64).read_to_end(&mut bytes)?;
                if bytes == CONTAINER.magic {
                    file.read_to_end(&mut bytes)?;
                }
            }
            Ok(())
        };
        read(path.as_ref()).map_err(OpeningTreeError::Io)?;
        OpeningTree::from_bytes(bytes)
    }

    /// Reads the contents of such a file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<OpeningTree, OpeningTreeError> {
        OpeningTree::open(bytes.into())
    }

    fn open(bytes: Cow<'static, [u8]>) -> Result<OpeningTree, OpeningTreeError> {
        let (header, index) = file::open(&bytes)?;
        Ok(OpeningTree(Arc::new(Contents { header, index, bytes })))
    }

    /// The rule set that it is for.
    pub fn rules(&self) -> Rules {
        self.0.header.rules
    }

    /// How many of its positions can be reached from `position`, itself included.
    pub fn positions(&self, position: &Position) -> u32 {
        self.node(locate(position).0).map_or(0, |node| node.positions)
    }

    pub(crate) fn header(&self) -> &Header {
        &self.0.header
    }

    pub(crate) fn node(&self, key: u64) -> Option<Node> {
        let Contents { index, bytes, .. } = &*self.0;
        let (_, start) = index[index.binary_search_by_key(&key, |&(key, _)| key).ok()?];
        file::node(&bytes[start..]).ok().map(|(_, node)| node)
    }

    /// The node of `position`, with its moves turned to fit it and the best first.
    pub(super) fn ranked(&self, position: &Position) -> Option<Node> {
        let (key, symmetry) = locate(position);
        let mut node = self.node(key)?;
        node.edges.retain(|edge| {
            edge.square = symmetry.inverse().square(edge.square);
            position.is_legal(edge.square)
        });
        node.edges.sort_by_key(|edge| Reverse(edge.score));
        (!node.edges.is_empty()).then_some(node)
    }
}
