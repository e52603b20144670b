//! Moves, games and results between Python's strings and the library's types.

use std::fmt::Display;
use std::str::FromStr;

use ninefold::{Notation, Outcome, Player, ReadError, Record, Records, Square};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyString};

use crate::arrays;

pub fn value_error(cause: impl Display) -> PyErr {
    // The readers' advice names a flag of the command line, which is an argument here.
    let message = cause.to_string().replace("without --from", "with no notation");
    PyValueError::new_err(message.replace("--from ", "the notation "))
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.trim().parse().map_err(value_error)
}

/// Reads an argument that is a square's name, or its index in `SQUARES`.
pub fn square(object: &Bound<'_, PyAny>) -> PyResult<Square> {
    if let Ok(name) = object.cast::<PyString>() {
        return parse(name.to_str()?);
    }
    if object.is_instance_of::<PyBool>() || !object.hasattr("__index__")? {
        let kind = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!("a move must be a str or an int, not {kind}")));
    }
    let found = object.extract().ok().and_then(|index| arrays::grid().nth(index));
    found.ok_or_else(|| {
        value_error(format_args!("{object} is not an index into SQUARES, from 0 to 80"))
    })
}

pub fn illegal(square: Square, cause: impl Display) -> PyErr {
    value_error(format_args!("illegal move '{square}': {cause}"))
}

pub fn notation_or_default(name: Option<&str>) -> PyResult<Notation> {
    name.map_or(Ok(Notation::Moves), parse)
}

/// The one game or position in `text`. No text at all is the empty board.
pub fn record(text: &str, notation: Option<&str>) -> PyResult<Record> {
    let is_one_line = !text.trim().contains(['\n', '\r']);
    // This spares a FEN or a list of squares the buffers of the reader of files.
    if is_one_line
        && notation.is_none()
        && let Ok(record) = text.parse()
    {
        return Ok(record);
    }
    let mut records = Records::with_notation(text.as_bytes(), notation_or_default(notation)?);
    let mut next = || {
        records.next().transpose().map_err(|error| match error {
            ReadError::Parse { cause, .. } if is_one_line => value_error(cause),
            error => value_error(error),
        })
    };
    match (next()?, next()?) {
        (Some(record), None) => Ok(record),
        (Some(_), Some(_)) => Err(value_error("the text holds more than one game; try read_games")),
        (None, _) if text.trim().is_empty() => Ok(Record::default()),
        (None, _) => Err(value_error("the text holds no game or position")),
    }
}

/// The name of a square. Each is made once, since playouts ask for millions.
pub fn name(py: Python<'_>, square: Square) -> &Bound<'_, PyString> {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let intern = |square: Square| PyString::intern(py, &square.to_string()).unbind();
    let names = NAMES.get_or_init(py, || Square::all().map(intern).collect());
    names[9 * square.board() + square.cell()].bind(py)
}

pub fn side(player: Player) -> &'static str {
    ["x", "o"][player.index()]
}

pub fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(winner) => side(winner),
        Outcome::Draw => "draw",
    }
}

pub fn outcome(name: &str) -> PyResult<Outcome> {
    let outcomes = [Outcome::Win(Player::X), Outcome::Win(Player::O), Outcome::Draw];
    let found = outcomes.into_iter().find(|&outcome| result(outcome).eq_ignore_ascii_case(name));
    found.ok_or_else(|| value_error(format_args!("{name:?} is not a result (x, o or draw)")))
}
