//! `ninefold.Game`, and reading files of them.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use ninefold::{Notation, ReadError, Record, Records, Rules, Square};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::position::Position;
use crate::text::{self, parse, value_error};

/// A start, the moves played from it, their comments, PGN tags and a result.
///
/// It reads the same text as Position, and prints as PGN.
#[pyclass(module = "ninefold", eq)]
#[derive(Clone, PartialEq)]
pub struct Game(pub Record);

/// The tags and comments exactly as they are, since PGN adds to the one and tidies the other.
type State = (Vec<(String, String)>, Vec<String>);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (text = "", notation = None))]
    fn new(text: &str, notation: Option<&str>) -> PyResult<Game> {
        text::record(text, notation).map(Game)
    }

    /// The position before the first move.
    fn start(&self) -> PyResult<Position> {
        Position::of(&self.0, self.0.start())
    }

    /// The position after the last move.
    fn end(&self) -> PyResult<Position> {
        Position::of(&self.0, self.0.end())
    }

    /// The start, and the position after each move.
    fn positions(&self) -> PyResult<Vec<Position>> {
        self.0.positions().into_iter().map(|position| Position::of(&self.0, position)).collect()
    }

    /// The moves.
    fn moves(&self) -> Vec<String> {
        self.0.squares().map(|square| square.to_string()).collect()
    }

    /// The comment after each move, which may be empty.
    fn comments(&self) -> Vec<String> {
        self.0.moves().iter().map(|played| played.comment.clone()).collect()
    }

    /// A copy of the PGN tags. "White" names X, and "Black" O.
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags.clone().into_py_dict(py)
    }

    /// Gives a tag a value, in place of any that it had.
    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        if name.eq_ignore_ascii_case("Rules") {
            parse::<Rules>(value)?;
        } else if !survives_in_pgn(name) {
            return Err(value_error(format_args!(
                "{name:?} cannot be set: a tag's name is letters, digits and _, \
                 and FEN, SetUp and Result follow from the game"
            )));
        }
        self.0.set_tag(name, value);
        Ok(())
    }

    /// The rule set that the "Rules" tag names, or else "standard".
    #[getter]
    fn rules(&self) -> PyResult<String> {
        Ok(self.0.rules().map_err(value_error)?.to_string())
    }

    /// "x", "o", "draw" or None: the result as it was stated or set, or else the board's.
    #[getter]
    fn result(&self) -> PyResult<Option<&'static str>> {
        Ok(self.0.outcome().map_err(value_error)?.map(text::result))
    }

    #[setter]
    fn set_result(&mut self, result: Option<&str>) -> PyResult<()> {
        self.0.result = result.map(text::outcome).transpose()?;
        Ok(())
    }

    /// Adds a move. An illegal one raises ValueError, and changes nothing.
    #[pyo3(signature = (r#move, comment = ""))]
    fn play(
        &mut self,
        #[pyo3(from_py_with = text::square)] r#move: Square,
        comment: &str,
    ) -> PyResult<()> {
        self.0.play(r#move).map_err(|cause| text::illegal(r#move, cause))?;
        self.0.set_comment(self.0.moves().len() - 1, comment);
        Ok(())
    }

    /// Takes back the last move, with any stated result, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let square = self.0.undo().ok_or_else(|| value_error("there is no move to take back"))?;
        Ok(square.to_string())
    }

    /// The game in a notation, such as "moves", "pgn", "json", "rowcol", "openspiel" or "link".
    fn write(&self, notation: &str) -> PyResult<String> {
        self.0.write(parse(notation)?).map_err(value_error)
    }

    /// A game that later changes to this one do not reach.
    fn copy(&self) -> Game {
        self.clone()
    }

    fn _repr_svg_(&self) -> String {
        self.0.end().to_svg()
    }

    fn __str__(&self) -> PyResult<String> {
        self.0.write(Notation::Pgn).map_err(value_error)
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("Game('{}')", self.write("moves")?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,), State) {
        let mut untagged = self.0.clone();
        let tags = std::mem::take(&mut untagged.tags);
        (py.get_type::<Game>(), (untagged.to_string(),), (tags, self.comments()))
    }

    fn __setstate__(&mut self, state: State) {
        let (tags, comments) = state;
        self.0.tags = tags;
        for (index, comment) in (0..self.0.moves().len()).zip(comments) {
            self.0.set_comment(index, comment);
        }
    }
}

fn survives_in_pgn(tag: &str) -> bool {
    let mut record = Record::default();
    record.set_tag(tag, "value");
    record.to_string().contains(" \"value\"]")
}

/// The games and positions of a file in any format, one at a time.
///
/// Other programs' moves need their `notation`. A bad record raises ValueError with its line, and
/// the iterator can then go on with the next.
#[pyfunction]
#[pyo3(signature = (path, notation = None))]
pub fn read_games(py: Python<'_>, path: PathBuf, notation: Option<&str>) -> PyResult<Games> {
    let notation = text::notation_or_default(notation)?;
    let file = py.detach(|| File::open(&path)).map_err(|error| file_error(&path, &error))?;
    Ok(Games { records: Some(Records::with_notation(file, notation)), path })
}

/// An `OSError` of the usual kind, which names the file.
pub fn file_error(path: &Path, error: &io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display())).into()
}

#[pyclass(module = "ninefold._native")]
pub struct Games {
    /// `None` once the file has ended or failed.
    records: Option<Records<File>>,
    path: PathBuf,
}

#[pymethods]
impl Games {
    fn __iter__(this: PyRef<'_, Games>) -> PyRef<'_, Games> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Game>> {
        // `list` runs no Python code between items, so nothing else would notice Ctrl-C.
        py.check_signals()?;
        let Some(mut records) = self.records.take() else { return Ok(None) };
        let game = match py.detach(|| records.next()) {
            None => return Ok(None),
            Some(Err(ReadError::Io(error))) => return Err(file_error(&self.path, &error)),
            Some(Err(error)) => Err(value_error(format_args!("{}, {error}", self.path.display()))),
            Some(Ok(record)) => Ok(Some(Game(record))),
        };
        self.records = Some(records);
        game
    }
}
