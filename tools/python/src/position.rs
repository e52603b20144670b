//! `ninefold.Position`

use ninefold::{BoardState, Record, Rules, Square};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};

use crate::symmetry::Symmetry;
use crate::text::{self, parse};

/// A position, from a list of moves, a FEN, a link, PGN or any other notation.
///
/// With no text it is the empty board. Other programs' moves need their `notation`, such as
/// "rowcol". A move is the name of its square, from "a1" to "i9", or its index in SQUARES.
///
/// A position from a game that names its rules keeps them, and an Engine with others refuses it.
#[pyclass(module = "ninefold", eq)]
#[derive(Clone, Copy)]
pub struct Position(pub ninefold::Position, pub Option<Rules>);

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.0 == other.0
    }
}

impl Position {
    /// One of the positions of `record`.
    pub fn of(record: &Record, position: ninefold::Position) -> PyResult<Position> {
        let rules = record.tag("Rules").map(parse).transpose()?;
        Ok(Position(position, rules))
    }

    /// The position, unless its game has other rules.
    pub fn under(self, rules: Rules) -> PyResult<ninefold::Position> {
        match self.1 {
            Some(own) if own != rules => Err(text::value_error(format_args!(
                "the game's rules are {own}, and the engine's are {rules}"
            ))),
            _ => Ok(self.0),
        }
    }
}

/// Reads an argument that is a `Position`, or the text of one.
pub fn argument(object: &Bound<'_, PyAny>) -> PyResult<Position> {
    if let Ok(position) = object.cast::<Position>() {
        Ok(*position.try_borrow()?)
    } else if let Ok(text) = object.cast::<PyString>() {
        Position::new(text.to_str()?, None)
    } else {
        let kind = object.get_type().name()?;
        Err(PyTypeError::new_err(format!("a position must be a Position or a str, not {kind}")))
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = "", notation = None))]
    fn new(text: &str, notation: Option<&str>) -> PyResult<Position> {
        let record = text::record(text, notation)?;
        Position::of(&record, record.end())
    }

    /// The rule set that its game names, if any.
    #[getter]
    fn rules(&self) -> Option<String> {
        self.1.map(|rules| rules.to_string())
    }

    /// "x" or "o".
    #[getter]
    fn side_to_move(&self) -> &'static str {
        text::side(self.0.side_to_move())
    }

    /// How many moves have been played.
    #[getter]
    fn ply(&self) -> usize {
        self.0.ply()
    }

    /// The move that led here, if it is known.
    #[getter]
    fn last_move(&self) -> Option<String> {
        self.0.last_move().map(|square| square.to_string())
    }

    /// The board to play in, from 0 at the top left to 8, unless the move is free or the game over.
    #[getter]
    fn forced_board(&self) -> Option<usize> {
        self.0.forced_board()
    }

    /// The legal moves, board by board. A finished game has none.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let mut names = Vec::with_capacity(81);
        self.0.legal_moves().for_each(|square| names.push(text::name(py, square)));
        PyList::new(py, names)
    }

    /// Whether the move may be played.
    fn is_legal(&self, #[pyo3(from_py_with = text::square)] r#move: Square) -> bool {
        self.0.is_legal(r#move)
    }

    /// Plays a move. An illegal one raises ValueError, and changes nothing.
    fn play(&mut self, #[pyo3(from_py_with = text::square)] r#move: Square) -> PyResult<()> {
        self.0.play(r#move).map_err(|cause| text::illegal(r#move, cause))
    }

    /// A new position, with the move played.
    fn after(&self, #[pyo3(from_py_with = text::square)] r#move: Square) -> PyResult<Position> {
        let mut next = *self;
        next.play(r#move)?;
        Ok(next)
    }

    /// Whether the game has ended. That is the same under every rule set.
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The winner, "x" or "o", or "draw", or None if the game goes on.
    ///
    /// The rules are its game's, or else "standard", unless they are given.
    #[pyo3(signature = (rules = None))]
    fn result(&self, rules: Option<&str>) -> PyResult<Option<&'static str>> {
        let rules = rules.map(parse).transpose()?.or(self.1).unwrap_or_default();
        Ok(self.0.outcome(rules).map(text::result))
    }

    /// The mark on a square: "x", "o" or None.
    fn mark_at(&self, #[pyo3(from_py_with = text::square)] square: Square) -> Option<&'static str> {
        self.0.mark_at(square).map(text::side)
    }

    /// The result of each small board in reading order: "x", "o", "draw", or None if it is open.
    fn boards(&self) -> [Option<&'static str>; 9] {
        self.0.boards().map(|state| match state {
            BoardState::Open => None,
            BoardState::Won(winner) => Some(text::side(winner)),
            BoardState::Drawn => Some("draw"),
        })
    }

    /// One image for all eight rotations and reflections, and the symmetry that gives it.
    fn canonical(&self) -> (Position, Symmetry) {
        let (image, symmetry) = self.0.canonical();
        (Position(image, self.1), Symmetry(symmetry))
    }

    /// The image of this position under a symmetry.
    fn transformed(&self, symmetry: &Symmetry) -> Position {
        Position(symmetry.0.position(&self.0), self.1)
    }

    /// The FEN. Equal positions have equal FENs, so it serves as a key.
    fn fen(&self) -> String {
        self.0.to_string()
    }

    /// The position in a notation, such as "ultimattt", "utttai" or "link".
    fn write(&self, notation: &str) -> PyResult<String> {
        Record::from(self.0).write(parse(notation)?).map_err(text::value_error)
    }

    /// A drawing as an SVG document.
    fn svg(&self) -> String {
        self.0.to_svg()
    }

    /// A position that later moves in this one do not change.
    fn copy(&self) -> Position {
        *self
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.0.to_diagram()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,), Option<String>) {
        (py.get_type::<Position>(), (self.fen(),), self.rules())
    }

    fn __setstate__(&mut self, rules: &str) -> PyResult<()> {
        self.1 = Some(parse(rules)?);
        Ok(())
    }
}
