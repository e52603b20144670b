//! The network file. `docs/network.md` gives its layout.
//!
//! A file may have narrower layers than the engine. The missing units get weights of zero, which
//! changes no evaluation. With fewer phases, its last one stands for the rest.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::error::NetworkError;
use super::features::{FEATURES, FREE_MOVE, PHASES};
use super::lines::LINE_FEATURES;
use super::weights::{
    EMBEDDING, ENCODER, L1, L2, LOGIT_KNOTS, OUTPUTS, PLY_KNOTS, POLICY, WIDTH, Weights,
};
use crate::container::Container;
use crate::game::Rules;

const CONTAINER: Container = Container { magic: b"ninefold-net", version: 3 };
/// Reading stops here. No network that the engine can run comes near it.
const MOST_BYTES: u64 = 16 << 20;

/// The width of each of `LAYERS`.
type Widths = [usize; 8];
const LAYERS: [&str; 8] =
    ["encoder", "embedding", "accumulator", "L1", "L2", "policy", "head", "line"];
const ENGINE_WIDTHS: Widths = [ENCODER, EMBEDDING, WIDTH, L1, L2, POLICY, PHASES, LINE_FEATURES];
const VERSION_1_WIDTHS: Widths = [128, 32, 64, 16, 32, 0, 1, 0];

/// What a network is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It evaluates positions for the search, under either rule set.
    Player,
    /// It predicts the work of proofs for the solver.
    Guide,
    /// It is a player for one rule set, so its file has one head.
    Specialist(Rules),
}

impl Kind {
    /// In the order of their numbers in the file.
    const ALL: [Kind; 4] = [
        Kind::Player,
        Kind::Guide,
        Kind::Specialist(Rules::Standard),
        Kind::Specialist(Rules::CodinGame),
    ];

    /// The places in [`Weights::heads`] of the heads that it has.
    pub fn heads(self) -> Range<usize> {
        match self {
            Kind::Player | Kind::Guide => 0..2,
            Kind::Specialist(rules) => rules as usize..rules as usize + 1,
        }
    }
}

/// What a network file holds.
pub struct NetworkFile {
    /// Version 1 does not say, and is taken to be a player.
    pub kind: Kind,
    /// The weights, at the engine's widths. A specialist's head fills both places.
    pub weights: Box<Weights>,
}

impl NetworkFile {
    /// Reads a network file.
    pub fn load(path: &Path) -> Result<NetworkFile, NetworkError> {
        // Opening a pipe or a terminal could block for ever.
        if !path.metadata().map_err(NetworkError::Io)?.is_file() {
            return Err(NetworkError::NotANetwork);
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
            .map_err(NetworkError::Io)?;
        NetworkFile::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<NetworkFile, NetworkError> {
        let file = CONTAINER.open(bytes).map_err(NetworkError::of)?;
        let (kind, widths, mut values) = match file.version {
            1 => (Kind::Player, VERSION_1_WIDTHS, file.body),
            2 => read_header(file.body, LAYERS.len() - 1)?,
            _ => read_header(file.body, LAYERS.len())?,
        };
        let stored = tensors(widths, kind.heads().len());
        if values.len() != 4 * stored.iter().map(|axes| volume(axes)).sum::<usize>() {
            return Err(NetworkError::Size);
        }
        if !file.is_intact {
            return Err(NetworkError::Checksum);
        }
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        let mut rest = weights.values_mut();
        for (stored, wanted) in stored.iter().zip(tensors(ENGINE_WIDTHS, 2)) {
            let tensor;
            (tensor, rest) = rest.split_at_mut(volume(&wanted));
            read_tensor(&mut values, stored, tensor, &wanted);
        }
        if let Kind::Specialist(_) = kind {
            weights.heads[1] = weights.heads[0];
        }
        let [.., phases, _] = widths;
        for head in &mut weights.heads {
            let last = head.stacks[phases - 1];
            head.stacks[phases..].fill(last);
        }
        Ok(NetworkFile { kind, weights })
    }

    /// The same file, unless it is a guide's.
    pub fn player(self) -> Result<NetworkFile, NetworkError> {
        (self.kind != Kind::Guide).then_some(self).ok_or(NetworkError::Guide)
    }

    /// The contents of the file.
    #[cfg(feature = "unstable")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let kind = Kind::ALL.iter().take_while(|&&kind| kind != self.kind).count();
        let header = [kind].into_iter().chain(ENGINE_WIDTHS).map(|number| number as u32);
        let shared = &self.weights.values()[..std::mem::offset_of!(Weights, heads) / 4];
        let heads: &[f32] = bytemuck::cast_slice(&self.weights.heads[self.kind.heads()]);
        let words = header.chain(shared.iter().chain(heads).map(|value| value.to_bits()));
        CONTAINER.seal(&Vec::from_iter(words.flat_map(u32::to_le_bytes)))
    }
}

/// The header has the kind, and the widths of the first so many `layers`.
fn read_header(body: &[u8], layers: usize) -> Result<(Kind, Widths, &[u8]), NetworkError> {
    let (header, values) = body.split_at_checked(4 + 4 * layers).ok_or(NetworkError::Size)?;
    let mut words = header.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word) as usize);
    let kind = *words.next().and_then(|it| Kind::ALL.get(it)).ok_or(NetworkError::NotANetwork)?;
    let widths: Widths = std::array::from_fn(|_| words.next().unwrap_or(0));
    for ((layer, width), most) in LAYERS.into_iter().zip(widths).zip(ENGINE_WIDTHS) {
        if width > most {
            return Err(NetworkError::TooWide { layer, width, most });
        }
    }
    let [.., phases, _] = widths;
    (phases > 0).then_some((kind, widths, values)).ok_or(NetworkError::NotANetwork)
}

/// The axes of every tensor, in the order of the file and of the fields of [`Weights`].
fn tensors(
    [encoder, embedding, width, l1, l2, policy, phases, lines]: Widths,
    heads: usize,
) -> Vec<Vec<usize>> {
    let mut all = vec![
        vec![FEATURES, encoder],
        vec![encoder],
        vec![encoder, embedding],
        vec![9, embedding, width],
        vec![embedding, 2, width],
        vec![lines, 2, width],
    ];
    for _head in 0..heads {
        for phase in 0..PHASES {
            // A phase that the file lacks has tensors of no size.
            let stored = |axes: Vec<usize>| [vec![usize::from(phase < phases)], axes].concat();
            for _bucket in 0..=FREE_MOVE {
                all.extend([vec![2, width], vec![2, width, l1], vec![l1]].map(stored));
                all.extend([vec![policy, 2, width], vec![policy]].map(stored));
            }
            all.extend([vec![2, l1, l2], vec![l2], vec![OUTPUTS, l2], vec![OUTPUTS]].map(stored));
        }
        all.push(vec![PLY_KNOTS.len(), LOGIT_KNOTS.len(), 2]);
    }
    all
}

fn volume(axes: &[usize]) -> usize {
    axes.iter().product()
}

/// Takes a tensor with the axes `stored` off `bytes`, into the corner of one with `wanted`.
fn read_tensor(bytes: &mut &[u8], stored: &[usize], tensor: &mut [f32], wanted: &[usize]) {
    if stored == wanted {
        let values;
        (values, *bytes) = bytes.split_at(4 * tensor.len());
        tensor
            .iter_mut()
            .zip(values.as_chunks().0)
            .for_each(|(to, &from)| *to = f32::from_le_bytes(from));
    } else {
        for part in tensor.chunks_mut(volume(&wanted[1..])).take(stored[0]) {
            read_tensor(bytes, &stored[1..], part, &wanted[1..]);
        }
    }
}
