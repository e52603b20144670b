//! A training run's whole state, so that it can go on after a kill.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ninefold::unstable::training::{Container, NetworkFile, Weights};

use crate::optimiser::Optimiser;
use crate::storage::Format;

/// The body is the run's fingerprint, the steps taken, and then the weights and the optimiser's
/// state as little-endian `f32`.
pub const FORMAT: Format = Format {
    name: "Ninefold training checkpoint",
    container: Container { magic: b"ninefold-checkpoint", version: 3 },
};
/// For each earlier version: the header of a network file whose body its weights are, and their size.
const EARLIER: [(&[u32], usize); 2] =
    [(&[], 325_232), (&[0, 512, 128, 64, 16, 32, 9, 4], 1_865_696)];

pub struct Checkpoint {
    /// Tells this run's settings and data from another's.
    pub fingerprint: u32,
    pub weights: Box<Weights>,
    pub optimiser: Optimiser,
}

impl Checkpoint {
    pub fn new(fingerprint: u32, weights: Box<Weights>) -> Checkpoint {
        Checkpoint { fingerprint, weights, optimiser: Optimiser::new() }
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        ninefold_shared::write_whole(path, &self.encode())
    }

    pub fn encode(&mut self) -> Vec<u8> {
        let mut body = self.fingerprint.to_le_bytes().to_vec();
        body.extend(self.optimiser.steps_taken.to_le_bytes());
        body.extend(self.numbers().flat_map(|number| number.to_le_bytes()));
        FORMAT.seal(&body)
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.values_mut().iter_mut().chain(self.optimiser.state())
    }

    /// The state that the run with `fingerprint` left at `path`, if any.
    pub fn load(path: &Path, fingerprint: u32) -> Result<Option<Checkpoint>> {
        let read = || match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => {
                let checkpoint = Checkpoint::decode(&bytes?)?;
                ensure!(
                    checkpoint.fingerprint == fingerprint,
                    "it is from a run with other settings or games"
                );
                Ok(Some(checkpoint))
            }
        };
        read().with_context(|| {
            format!("cannot resume from {} (remove it to start again)", path.display())
        })
    }

    pub fn decode(bytes: &[u8]) -> Result<Checkpoint> {
        let (version, body) = FORMAT.open(bytes)?;
        let (fingerprint, rest) = body.split_first_chunk().context("it is cut short")?;
        let (steps, rest) = rest.split_first_chunk().context("it is cut short")?;
        let mut checkpoint =
            Checkpoint::new(u32::from_le_bytes(*fingerprint), bytemuck::zeroed_box());
        checkpoint.optimiser.steps_taken = u64::from_le_bytes(*steps);
        if let Some(&(header, size)) = EARLIER.get(version as usize - 1) {
            // Its optimiser's state has other shapes, and takes few steps to learn again.
            let mut body = Vec::from_iter(header.iter().flat_map(|word| word.to_le_bytes()));
            body.extend(rest.get(..size).context("it is cut short")?);
            let network = Container { magic: b"ninefold-net", version }.seal(&body);
            checkpoint.weights = NetworkFile::from_bytes(&network)?.weights;
            return Ok(checkpoint);
        }
        ensure!(rest.len() == 4 * checkpoint.numbers().count(), "its size is wrong");
        for (number, bytes) in checkpoint.numbers().zip(rest.as_chunks().0) {
            *number = f32::from_le_bytes(*bytes);
        }
        Ok(checkpoint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_version_keeps_its_weights_and_its_place_in_the_run() {
        let first = include_bytes!("../../../tests/data/trained-v1.nnue");
        let second = crate::parameters::random(1);
        let lines = std::mem::offset_of!(Weights, lines)..std::mem::offset_of!(Weights, heads);
        let bytes = bytemuck::bytes_of(&*second);
        let stored = [
            first[16..first.len() - 4].to_vec(),
            [&bytes[..lines.start], &bytes[lines.end..]].concat(),
        ];
        let expected = [NetworkFile::from_bytes(first).unwrap().weights, second];
        for (version, (weights, expected)) in (1..).zip(stored.iter().zip(expected)) {
            let body =
                [&7u32.to_le_bytes()[..], &250u64.to_le_bytes(), weights, &[0; 4_000]].concat();
            let file = Container { version, ..FORMAT.container }.seal(&body);
            let checkpoint = Checkpoint::decode(&file).unwrap();
            assert_eq!((checkpoint.fingerprint, checkpoint.optimiser.steps_taken), (7, 250));
            assert!(checkpoint.weights.values() == expected.values(), "version {version}");
        }
    }
}
