//! A load benchmark for a board on this machine: many games at once, one move a second in each.
//!
//! It prints how long moves took to reach the opponent, and checks that the server kept them all.

#[path = "../tests/board/client.rs"]
mod client;

use std::net::Ipv4Addr;
use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use ninefold::Position;
use serde_json::json;

use client::{Client, begin_game};

#[derive(Parser)]
struct Load {
    /// The loopback port of a board that was started with --listen and --trust-proxy
    port: u16,
    #[arg(long, default_value_t = 500)]
    games: u32,
    /// Moves in each game, unless it ends sooner
    #[arg(long, default_value_t = 30)]
    moves: u32,
}

impl Load {
    /// Each move's relay time, and how many moves the server has lost.
    fn play(&self, game: u32, ready: &Barrier) -> (Vec<Duration>, usize) {
        let offset = Duration::from_secs(1) * game / self.games;
        thread::sleep(offset * 2);
        // Each game has an address of its own, as it would in real use.
        let address = Ipv4Addr::from_bits(10 << 24 | game).to_string();
        let connect = || Client::forwarded(self.port, &address);
        let mut players = [connect(), connect()];
        let tickets = begin_game(&mut players, json!({ "seconds": 300, "increment": 3 }));
        ready.wait();
        let (start, mut relays) = (Instant::now() + offset, Vec::new());
        let mut position = Position::start();
        for ply in 0..self.moves as usize {
            let [mover, opponent] =
                players.get_disjoint_mut([ply % 2, 1 - ply % 2]).expect("they differ");
            let legal = Vec::from_iter(position.legal_moves());
            let Some(square) = legal.get((game as usize * 31 + ply * 7) % legal.len().max(1))
            else {
                break;
            };
            position.play(*square).expect("it is legal");
            let square = &square.to_string();
            thread::sleep(
                (start + Duration::from_secs(ply as u64)).saturating_duration_since(Instant::now()),
            );
            let sent = Instant::now();
            mover.play(ply, square).expect("the move is accepted");
            opponent.wait_for_room(|room| room["moves"][ply] == **square);
            relays.push(sent.elapsed());
        }
        // The server allows only so many connections.
        drop(players);
        let mut spectator = connect();
        spectator.watch(&json!({ "room": tickets[0]["room"] }));
        let kept = spectator.room["moves"].as_array().map_or(0, Vec::len);
        let lost = relays.len() - kept;
        (relays, lost)
    }
}

fn main() {
    let load = Load::parse();
    let ready = Barrier::new(load.games as usize);
    let (load, ready) = (&load, &ready);
    let results: Vec<(Vec<Duration>, usize)> = thread::scope(|scope| {
        let games: Vec<_> =
            (0..load.games).map(|game| scope.spawn(move || load.play(game, ready))).collect();
        games.into_iter().map(|game| game.join().expect("the game ends")).collect()
    });
    let lost: usize = results.iter().map(|(_, lost)| lost).sum();
    let mut relays: Vec<Duration> = results.into_iter().flat_map(|(relays, _)| relays).collect();
    relays.sort();
    let [median, p99, most] =
        [50, 99, 100].map(|percent| relays[(relays.len() - 1) * percent / 100]);
    println!(
        "{} moves, {lost} lost; relay median {median:.1?}, p99 {p99:.1?}, longest {most:.1?}",
        relays.len()
    );
}
