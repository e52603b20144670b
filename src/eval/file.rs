//! The network file. `docs/network.md` gives its layout.
//!
//! A file may have narrower layers than the engine. The missing units get weights of zero, which
//! changes no evaluation. With fewer phases, its last one stands for the rest.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::NetworkError;
use super::features::{FEATURES, FREE_MOVE, PHASES};
use super::weights::{
    EMBEDDING, ENCODER, L1, L2, LOGIT_KNOTS, OUTPUTS, PLY_KNOTS, POLICY, WIDTH, Weights,
};
use crate::container::Container;

const CONTAINER: Container = Container { magic: b"ninefold-net", version: 2 };
/// Reading stops here. No network that the engine can run comes near it.
const MOST_BYTES: u64 = 16 << 20;

/// The width of each of `LAYERS`.
type Widths = [usize; 7];
const LAYERS: [&str; 7] = ["encoder", "embedding", "accumulator", "L1", "L2", "policy", "head"];
const ENGINE_WIDTHS: Widths = [ENCODER, EMBEDDING, WIDTH, L1, L2, POLICY, PHASES];
const VERSION_1_WIDTHS: Widths = [128, 32, 64, 16, 32, 0, 1];

/// What a network is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It evaluates positions for the search.
    Player = 0,
    /// It predicts the work of proofs for the solver.
    Guide = 1,
}

/// What a network file holds.
pub struct NetworkFile {
    /// Version 1 does not say, and is taken to be a player.
    pub kind: Kind,
    /// The weights, at the engine's widths.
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
            _ => read_header(file.body)?,
        };
        let stored = tensors(widths);
        if values.len() != 4 * stored.iter().map(|axes| volume(axes)).sum::<usize>() {
            return Err(NetworkError::Size);
        }
        if !file.is_intact {
            return Err(NetworkError::Checksum);
        }
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        let mut rest = weights.values_mut();
        for (stored, wanted) in stored.iter().zip(tensors(ENGINE_WIDTHS)) {
            let tensor;
            (tensor, rest) = rest.split_at_mut(volume(&wanted));
            read_tensor(&mut values, stored, tensor, &wanted);
        }
        let [.., phases] = widths;
        for head in &mut weights.heads {
            let last = head.stacks[phases - 1];
            head.stacks[phases..].fill(last);
        }
        Ok(NetworkFile { kind, weights })
    }

    /// The weights, unless they are a guide's.
    pub fn player(self) -> Result<Box<Weights>, NetworkError> {
        (self.kind == Kind::Player).then_some(self.weights).ok_or(NetworkError::Guide)
    }

    /// The contents of the file.
    #[cfg(feature = "unstable")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [self.kind as u32].into_iter().chain(ENGINE_WIDTHS.map(|width| width as u32));
        let words = header.chain(self.weights.values().iter().map(|value| value.to_bits()));
        CONTAINER.seal(&Vec::from_iter(words.flat_map(u32::to_le_bytes)))
    }
}

fn read_header(body: &[u8]) -> Result<(Kind, Widths, &[u8]), NetworkError> {
    let (&header, values) = body.split_first_chunk::<32>().ok_or(NetworkError::Size)?;
    let words: [[u8; 4]; 8] = bytemuck::cast(header);
    let [kind, widths @ ..] = words.map(|word| u32::from_le_bytes(word) as usize);
    let kind = *[Kind::Player, Kind::Guide].get(kind).ok_or(NetworkError::NotANetwork)?;
    for ((layer, width), most) in LAYERS.into_iter().zip(widths).zip(ENGINE_WIDTHS) {
        if width > most {
            return Err(NetworkError::TooWide { layer, width, most });
        }
    }
    let [.., phases] = widths;
    (phases > 0).then_some((kind, widths, values)).ok_or(NetworkError::NotANetwork)
}

/// The axes of every tensor, in the order of the file and of the fields of [`Weights`].
fn tensors([encoder, embedding, width, l1, l2, policy, phases]: Widths) -> Vec<Vec<usize>> {
    let mut all = vec![
        vec![FEATURES, encoder],
        vec![encoder],
        vec![encoder, embedding],
        vec![9, embedding, width],
        vec![embedding, 2, width],
    ];
    for _head in 0..2 {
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
    if let [length, inner @ ..] = stored {
        for part in tensor.chunks_mut(volume(&wanted[1..])).take(*length) {
            read_tensor(bytes, inner, part, &wanted[1..]);
        }
    } else if let Some((&value, rest)) = bytes.split_first_chunk() {
        (tensor[0], *bytes) = (f32::from_le_bytes(value), rest);
    }
}
