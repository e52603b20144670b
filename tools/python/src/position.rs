//! `ninefold.Position`

use ninefold::{BoardState, Record};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};

use crate::symmetry::Symmetry;
use crate::text::{self, parse};

/// A position, from a list of moves, a FEN, a link, PGN or any other notation.
///
/// With no text it is the empty board. Other programs' moves need their `notation`, such as
/// "rowcol". A move is the name of its square, from "a1" to "i9".
#[pyclass(module = "ninefold", eq)]
#[derive(Clone, Copy, PartialEq)]
pub struct Position(pub ninefold::Position);

/// Reads an argument that is a `Position`, or the text of one.
pub fn argument(object: &Bound<'_, PyAny>) -> PyResult<ninefold::Position> {
    if let Ok(position) = object.cast::<Position>() {
        Ok(position.try_borrow()?.0)
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(text::record(text.to_str()?, None)?.end())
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
        Ok(Position(text::record(text, notation)?.end()))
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
    fn is_legal(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.0.is_legal(parse(r#move)?))
    }

    /// Plays a move. An illegal one raises ValueError, and changes nothing.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        let square = parse(r#move)?;
        self.0.play(square).map_err(|cause| text::illegal(square, cause))
    }

    /// A new position, with the move played.
    fn after(&self, r#move: &str) -> PyResult<Position> {
        let mut next = *self;
        next.play(r#move)?;
        Ok(next)
    }

    /// Whether the game has ended. That is the same under every rule set.
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The winner, "x" or "o", or "draw", or None if the game goes on.
    #[pyo3(signature = (rules = "standard"))]
    fn result(&self, rules: &str) -> PyResult<Option<&'static str>> {
        Ok(self.0.outcome(parse(rules)?).map(text::result))
    }

    /// The mark on a square: "x", "o" or None.
    fn mark_at(&self, square: &str) -> PyResult<Option<&'static str>> {
        Ok(self.0.mark_at(parse(square)?).map(text::side))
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
        (Position(image), Symmetry(symmetry))
    }

    /// The image of this position under a symmetry.
    fn transformed(&self, symmetry: &Symmetry) -> Position {
        Position(symmetry.0.position(&self.0))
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Position>(), (self.fen(),))
    }
}
