//! `ninefold-board` serves a browser board for any UGI engine. `docs/board.md` is its manual.

mod connection;
mod engines;
mod findings;
mod game;
mod limits;
mod online;
mod origin;
mod outbox;
mod puzzles;
mod requests;
mod server;
mod thinking;
mod visitors;

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use ninefold_shared::CommandLine;

use crate::connection::Services;
use crate::engines::Engines;
use crate::origin::Hosts;
use crate::visitors::Visitors;

const DEFAULT_PORT: u16 = 9099;

/// Serves an Ultimate Tic-Tac-Toe board, and opens it in your browser.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The port to serve on, or 0 for any [default: 9099, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Does not open the browser
    #[arg(long)]
    no_open: bool,
    /// Adds a UGI engine: its command line, in quotes
    #[arg(long, value_name = "COMMAND")]
    engine: Vec<CommandLine>,
    /// Hosts games between people on this address, such as 0.0.0.0:9099
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<String>,
    /// A host name by which people reach the server. IP addresses need none
    #[arg(long, value_name = "NAME", requires = "listen")]
    host: Vec<String>,
    /// Where online games are kept
    #[arg(long, value_name = "FILE", default_value = "ninefold-board.sqlite", requires = "listen")]
    database: PathBuf,
    /// The most online games in progress
    #[arg(long, value_name = "N", default_value_t = 2_000, requires = "listen")]
    max_rooms: usize,
    /// The most online games in the database, finished or not
    #[arg(long, value_name = "N", default_value_t = 1_000_000, requires = "listen")]
    max_games: usize,
    /// The most unfinished games from one address. It also sets that address's other limits
    #[arg(long, value_name = "N", default_value = "20", requires = "listen")]
    per_address: NonZeroUsize,
    /// Takes each visitor's address from X-Forwarded-For. Only for a server behind a proxy
    #[arg(long, requires = "listen")]
    trust_proxy: bool,
    /// How long a player may be gone before the opponent can claim the game
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "listen")]
    claim_after: u32,
    /// The most engine processes
    #[arg(long, value_name = "N", default_value_t = 4)]
    max_engines: usize,
}

#[derive(clap::Subcommand)]
enum Command {
    Puzzles(puzzles::Puzzles),
}

fn main() -> ExitCode {
    if std::env::var_os(engines::ACT_AS_ENGINE).is_some() {
        return ninefold::run();
    }
    ninefold_shared::exit_code(Arguments::parse().run())
}

impl Arguments {
    fn run(self) -> Result<()> {
        if let Some(Command::Puzzles(puzzles)) = self.command {
            return puzzles.run();
        }
        let listener = self.bind()?;
        let per_address = self.per_address.get();
        let caps = online::Caps { rooms: self.max_rooms, per_address, stored: self.max_games };
        let grace = Duration::from_secs(self.claim_after.into());
        let lobby =
            self.listen.as_ref().map(|_| online::start(&self.database, caps, grace)).transpose()?;
        let public = origin::public_address(listener.local_addr()?, &self.host);
        let engines = Engines::new(self.engine, self.max_engines)?;
        let hosts = Hosts::new(self.listen.as_deref(), self.host);

        let mut address = listener.local_addr()?;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let url = format!("http://{address}/");
        ninefold_shared::print(format_args!("The board is at {url}"))?;
        if let Some(public) = &public {
            ninefold_shared::note(format_args!("Others reach it at {public}"));
        }
        if !self.no_open && self.listen.is_none() {
            open::that_detached(&url).unwrap_or_else(|error| {
                ninefold_shared::note(format_args!("cannot open a browser: {error}"))
            });
        }
        let visitors = Visitors::new(self.trust_proxy, per_address);
        server::serve(listener, hosts, visitors, Services { engines, lobby, address: public })
    }

    fn bind(&self) -> Result<std::net::TcpListener> {
        let port = self.port.unwrap_or(DEFAULT_PORT);
        let address = match self.listen.as_deref() {
            None => SocketAddr::from((Ipv4Addr::LOCALHOST, port)),
            Some(text) => (text.to_socket_addrs().or_else(|_| (text, port).to_socket_addrs()).ok())
                .and_then(|mut addresses| addresses.next())
                .with_context(|| {
                    format!("'{text}' is not an address such as 0.0.0.0:{DEFAULT_PORT}")
                })?,
        };
        let any_port_will_do = self.port.is_none() && self.listen.is_none();
        std::net::TcpListener::bind(address)
            .or_else(|error| {
                if any_port_will_do {
                    std::net::TcpListener::bind((address.ip(), 0))
                } else {
                    Err(error)
                }
            })
            .with_context(|| format!("cannot serve on {address}"))
    }
}
