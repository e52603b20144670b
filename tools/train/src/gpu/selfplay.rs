//! Games on the GPU, and the window of their latest positions. `kernels/selfplay.cu` has the same structs.

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use ninefold::Record;

use super::device::Device;
use super::memory::{Grid, Memory};
use crate::descent::fraction;
use crate::games;
use crate::selfplay::{TRUE_STARTS, read_openings};

const LONGEST_GAME: usize = 81;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    pub patterns: [u16; 9],
    pub searched: i16,
    pub expected: f32,
    pub options: u16,
    pub eval: i16,
    pub square: u8,
    pub bucket: u8,
    pub ply: u8,
    pub is_exploring: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Game {
    pub moves: [Sample; LONGEST_GAME],
    pub length: u64,
    padding: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Opening {
    length: u8,
    squares: [u8; LONGEST_GAME],
}

#[derive(clap::Args)]
pub struct Play {
    /// Games in each round
    #[arg(long, value_name = "N", default_value = "131072")]
    pub games: NonZeroU32,
    /// The search finishes the iteration during which it passes this many nodes
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub nodes: u64,
    /// The share of games that have no random opening, as real games have none
    #[arg(long, value_name = "SHARE", value_parser = fraction, default_value_t = TRUE_STARTS)]
    pub true_starts: f32,
    /// Move lists, which begin two in three of the games that have no random opening
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// How much of each target comes from the rest of the game and not from its own search
    #[arg(long, value_parser = fraction, default_value_t = 0.72)]
    pub lambda: f32,
    /// How many of the latest positions it learns from. Each takes 32 bytes
    #[arg(long, value_name = "N", default_value = "300000000")]
    pub window: NonZeroU32,
}

impl Play {
    /// There is always one. Those with no moves stand for the true start.
    pub fn openings(&self) -> Result<Vec<Opening>> {
        let opening = |record: &Record| {
            let mut opening = Opening { length: record.moves().len() as u8, ..Opening::zeroed() };
            for (code, played) in opening.squares.iter_mut().zip(record.moves()) {
                *code = games::code(played.square);
            }
            opening
        };
        let mut openings =
            Vec::from_iter(read_openings(self.openings.as_deref())?.iter().map(opening));
        openings.extend_from_within(..);
        openings.resize((openings.len() * 3 / 2).max(1), Opening::zeroed());
        Ok(openings)
    }
}

pub struct Window<'a> {
    device: &'a Device,
    play: &'a Play,
    openings: Memory,
    pub games: Memory,
    samples: Memory,
    positions: usize,
}

impl<'a> Window<'a> {
    pub fn new(device: &'a Device, play: &'a Play, openings: &[Opening]) -> Result<Window<'a>> {
        Ok(Window {
            device,
            play,
            openings: device.upload(openings)?,
            games: device.allocate(play.games.get() as usize * size_of::<Game>())?,
            samples: device.allocate(play.window.get() as usize * size_of::<Sample>())?,
            positions: 0,
        })
    }

    /// Returns how many positions all the rounds have given.
    pub fn play_round(&mut self, seed: u64) -> Result<usize> {
        let Window { device, play, openings, games, samples, .. } = &*self;
        let (count, opening_count) =
            (play.games.get() as usize, openings.bytes / size_of::<Opening>());
        device.launch(
            "play",
            Grid::warps(count),
            &[games, &seed, &play.nodes, &play.true_starts, openings, &opening_count],
        )?;
        let size = samples.bytes / size_of::<Sample>();
        device.launch(
            "label",
            Grid::each(count),
            &[&count, games, &play.lambda, samples, &size],
        )?;
        self.positions = device.read(device.global("positions")?)?[0];
        ensure!(self.positions > 0, "the games hold no scored position");
        Ok(self.positions)
    }

    pub fn samples(&self) -> Memory {
        Memory {
            bytes: self.samples.bytes.min(self.positions * size_of::<Sample>()),
            ..self.samples
        }
    }
}
