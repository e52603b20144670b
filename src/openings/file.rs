//! The file of an opening tree. `docs/openings.md` gives its layout.

use arrayvec::ArrayVec;
use nom::bytes::complete::take;
use nom::combinator::{map_opt, verify};
use nom::multi::{fold_many_m_n, length_count};
use nom::number::complete::{le_i16, le_u24, le_u32, le_u64, u8 as byte};
use nom::{IResult, Parser};

use super::error::OpeningTreeError;
use super::key::KEY_BYTES;
use crate::container::Container;
use crate::eval::weights::Calibration;
use crate::game::{Rules, Square};

pub(super) const CONTAINER: Container = Container { magic: b"ninefold-tree", version: 1 };
/// Scores are estimates, and stay well short of those that stand for proofs.
pub const LARGEST_SCORE: i16 = 4_000;

/// What a file says of its tree as a whole.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "unstable"), allow(dead_code, reason = "only the tools read all of it"))]
pub struct Header {
    /// The rule set.
    pub rules: Rules,
    /// No position was searched for fewer nodes, unless it was proven sooner.
    pub nodes: u64,
    /// How many games have tested its lines.
    pub playouts: u32,
    /// The start's score at several sizes of the tree: the positions, and the score.
    pub history: Vec<(u32, i16)>,
    /// How its scores become chances.
    pub calibration: Calibration,
}

/// A position that was searched.
#[derive(Clone, Debug)]
pub struct Node {
    /// What [`locate`](super::key::locate) gives for it.
    pub key: u64,
    /// The positions that can be reached from it, itself included.
    pub positions: u32,
    /// Its known moves, in the order in which they were found.
    pub edges: ArrayVec<Edge, 81>,
}

/// A known move.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// It stands for its mirror images too.
    pub square: Square,
    /// For the mover: backed up from the tree, or else from the search that found the move.
    pub score: i16,
}

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// Each node's key, and where it starts in the file.
pub(super) type Index = Vec<(u64, usize)>;

/// Checks a whole file.
pub(super) fn open(bytes: &[u8]) -> Result<(Header, Index), OpeningTreeError> {
    let file = CONTAINER.open(bytes).map_err(OpeningTreeError::of)?;
    let end = bytes.len() - size_of::<u32>();
    let read = || {
        let (mut rest, header) = header(file.body).ok()?;
        let mut index = Index::new();
        while !rest.is_empty() {
            let (after, node) = node(rest).ok()?;
            index.push((node.key, end - rest.len()));
            rest = after;
        }
        index.is_sorted_by(|before, after| before.0 < after.0).then_some((header, index))
    };
    file.is_intact.then(read).flatten().ok_or(OpeningTreeError::Damaged)
}

fn header(input: &[u8]) -> Parsed<'_, Header> {
    let rules = map_opt(byte, |number| Rules::ALL.get(usize::from(number)).copied());
    let calibration = take(size_of::<Calibration>()).map_opt(|bytes: &[u8]| {
        let values = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
        values.iter().all(|value| value.abs() <= 1e4).then(|| bytemuck::cast_slice(&values)[0])
    });
    (rules, le_u64, le_u32, length_count(byte, (le_u32, score)), calibration)
        .map(|(rules, nodes, playouts, history, calibration)| Header {
            rules,
            nodes,
            playouts,
            history,
            calibration,
        })
        .parse(input)
}

pub(super) fn node(input: &[u8]) -> Parsed<'_, Node> {
    let key = (le_u24, le_u24).map(|(low, high)| u64::from(low) | u64::from(high) << 24);
    const { assert!(KEY_BYTES == 6) };
    let count = verify(byte.map(usize::from), |count| (1..=81).contains(count));
    let (input, (key, positions, count)) = (key, le_u24, count).parse(input)?;
    let square = verify(byte.map(usize::from), |&code| code < 81);
    let push = |mut edges: ArrayVec<Edge, 81>, (code, score): (usize, i16)| {
        edges.push(Edge { square: Square::at(code / 9, code % 9), score });
        edges
    };
    let (input, edges) =
        fold_many_m_n(count, count, (square, score), ArrayVec::new, push).parse(input)?;
    Ok((input, Node { key, positions, edges }))
}

fn score(input: &[u8]) -> Parsed<'_, i16> {
    verify(le_i16, |score| (-LARGEST_SCORE..=LARGEST_SCORE).contains(score)).parse(input)
}

/// The file of a tree whose `nodes` are in the order of their keys.
#[cfg(feature = "unstable")]
pub fn write(header: &Header, nodes: impl Iterator<Item = Node>) -> Vec<u8> {
    let mut body = vec![header.rules as u8];
    body.extend(header.nodes.to_le_bytes());
    body.extend(header.playouts.to_le_bytes());
    body.push(header.history.len() as u8);
    for (positions, score) in &header.history {
        body.extend(positions.to_le_bytes());
        body.extend(score.to_le_bytes());
    }
    let calibration: &[f32] = bytemuck::cast_slice(&header.calibration.0);
    body.extend(calibration.iter().flat_map(|value| value.to_le_bytes()));
    for Node { key, positions, edges } in nodes {
        body.extend(&key.to_le_bytes()[..KEY_BYTES]);
        body.extend(&positions.to_le_bytes()[..3]);
        body.push(edges.len() as u8);
        for Edge { square, score } in edges {
            body.push((9 * square.board() + square.cell()) as u8);
            body.extend(score.to_le_bytes());
        }
    }
    CONTAINER.seal(&body)
}
