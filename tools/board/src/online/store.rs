//! The database. A room is written before anyone is told of its change.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use ninefold::{Outcome, Player};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::room::{Clock, Room, Seat, Terms};
use crate::game::{letter, result_name};

const SCHEMA_VERSION: i64 = 1;
/// "9FLD", which marks the file as ours.
const APPLICATION_ID: i64 = 0x3946_4c44;

const SCHEMA: &str = "CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    clock_seconds INTEGER,
    clock_increment INTEGER,
    x_name TEXT, x_token TEXT, x_millis INTEGER NOT NULL,
    o_name TEXT, o_token TEXT, o_millis INTEGER NOT NULL,
    moves TEXT NOT NULL,
    result TEXT,
    reason TEXT,
    offer TEXT,
    next TEXT,
    updated_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID";

/// They change nothing that a reader sees, so they need no new version.
const INDEXES: &str = "CREATE INDEX IF NOT EXISTS x_tokens ON rooms (x_token);
    CREATE INDEX IF NOT EXISTS o_tokens ON rooms (o_token)";

pub struct Store(Connection);

impl Store {
    pub fn open(path: &Path) -> Result<Store> {
        Store::prepare(path).with_context(|| format!("cannot use the database {}", path.display()))
    }

    fn prepare(path: &Path) -> Result<Store> {
        let database = Connection::open(path)?;
        // A second server would keep rooms of its own in memory, and overwrite ours.
        database.execute_batch(
            "PRAGMA busy_timeout = 1000; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE",
        )?;
        let number = |query: &str| database.query_row(query, [], |row| row.get::<_, i64>(0));
        if number("SELECT count(*) FROM sqlite_schema")? == 0 {
            database.execute_batch(&format!("{SCHEMA}; PRAGMA user_version = {SCHEMA_VERSION}; PRAGMA application_id = {APPLICATION_ID}"))?;
        }
        ensure!(
            number("PRAGMA application_id")? == APPLICATION_ID,
            "it belongs to another program"
        );
        let version = number("PRAGMA user_version")?;
        ensure!(
            version == SCHEMA_VERSION,
            "it has schema version {version}, and this release reads version {SCHEMA_VERSION}"
        );
        database.execute_batch(INDEXES)?;
        // A commit reaches the system at once, so it survives our death without waiting for the disk.
        database.execute_batch("COMMIT; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        Ok(Store(database))
    }

    pub fn save(&self, room: &Room) -> Result<()> {
        let mut statement = self.0.prepare_cached(
            "REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, unixepoch())",
        )?;
        let [x, o] = room
            .seats
            .each_ref()
            .map(|seat| seat.as_ref().map(|seat| (&seat.name, &seat.token)).unzip());
        let [x_millis, o_millis] = room.time_left.map(|time| time.as_millis() as i64);
        let (seconds, increment) =
            room.terms.clock.map(|clock| (clock.seconds, clock.increment)).unzip();
        let moves: Vec<String> = room.record.squares().map(|square| square.to_string()).collect();
        let (rules, result, offer) = (
            room.terms.rules.to_string(),
            room.record.result.map(result_name),
            room.offer.map(letter),
        );
        let values = params![
            room.id,
            rules,
            seconds,
            increment,
            x.0,
            x.1,
            x_millis,
            o.0,
            o.1,
            o_millis,
            moves.join(" "),
            result,
            room.reason,
            offer,
            room.next
        ];
        statement
            .execute(values)
            .map(drop)
            .context("the game could not be saved, so nothing has changed")
    }

    pub fn count(&self) -> Result<usize> {
        Ok(self.0.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0))?)
    }

    /// A room in which `token` has a seat. Rematches lead from it to any later ones.
    pub fn room_of(&self, token: &str) -> Result<Option<String>> {
        let query = "SELECT id FROM rooms WHERE x_token = ?1 OR o_token = ?1";
        Ok(self.0.prepare_cached(query)?.query_row([token], |row| row.get(0)).optional()?)
    }

    pub fn load(&self, id: &str) -> Result<Room> {
        let mut statement = self.0.prepare_cached("SELECT * FROM rooms WHERE id = ?")?;
        let Some(room) = statement.query_row([id], |row| Ok(read(row))).optional()? else {
            bail!("there is no such game")
        };
        room.context("the stored game is damaged")
    }
}

fn read(row: &Row<'_>) -> Result<Room> {
    let text = |column: &str| row.get::<_, Option<String>>(column);
    let seat = |side: &str| {
        anyhow::Ok(
            text(&format!("{side}_name"))?
                .zip(text(&format!("{side}_token"))?)
                .map(|(name, token)| Seat { name, token }),
        )
    };
    let number = |column: &str| row.get::<_, Option<u32>>(column);
    let clock = number("clock_seconds")?
        .zip(number("clock_increment")?)
        .map(|(seconds, increment)| Clock { seconds, increment });
    let mut record: ninefold::Record = row.get::<_, String>("moves")?.parse()?;
    record.result =
        text("result")?.map(|name| name.parse::<Player>().map_or(Outcome::Draw, Outcome::Win));
    Ok(Room {
        id: row.get("id")?,
        terms: Terms { rules: row.get::<_, String>("rules")?.parse()?, clock },
        seats: [seat("x")?, seat("o")?],
        record,
        time_left: [row.get::<_, u32>("x_millis")?, row.get("o_millis")?]
            .map(|millis| Duration::from_millis(millis.into())),
        turn_started: Instant::now(),
        reason: text("reason")?,
        offer: text("offer")?.map(|side| side.parse()).transpose()?,
        next: text("next")?,
    })
}
