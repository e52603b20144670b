//! The engine's answers as the classes of `ninefold.results`.

use ninefold::{
    Evaluation, Explanation, Line, MoveReview, OpeningMove, Report, Rules, ScoreBound, Solution,
    Square, Value, Wdl,
};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::position::Position;

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Object<'py> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("ninefold.results").map(Bound::unbind))?;
    module.bind(py).call_method1(class, fields)
}

fn name(square: Option<Square>) -> Option<String> {
    square.map(|square| square.to_string())
}

fn names<'py>(py: Python<'py>, squares: &[Square]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, squares.iter().map(Square::to_string))
}

pub fn value(value: Option<Value>) -> String {
    value.map_or("unknown".to_owned(), |value| value.to_string())
}

fn chances(py: Python<'_>, wdl: Wdl) -> Object<'_> {
    make(py, "Chances", (wdl.win, wdl.draw, wdl.loss))
}

pub fn evaluation(py: Python<'_>, (evaluation, wdl): (Evaluation, Wdl)) -> Object<'_> {
    let (centipawns, mate) = match evaluation {
        Evaluation::Centipawns(centipawns) => (Some(centipawns), None),
        Evaluation::Win(plies) => (None, Some(i64::from(plies))),
        Evaluation::Loss(plies) => (None, Some(-i64::from(plies))),
    };
    make(py, "Evaluation", (chances(py, wdl)?, centipawns, mate))
}

/// The evaluation of the best line. A finished game has no line, and is worth `at_root`.
pub fn worth(report: &Report, at_root: (Evaluation, Wdl)) -> (Evaluation, Wdl) {
    report.lines.first().map_or(at_root, |line| (line.evaluation, line.wdl))
}

pub fn search<'py>(py: Python<'py>, report: &Report, at_root: (Evaluation, Wdl)) -> Object<'py> {
    let line = |line: &Line| {
        let moves = names(py, &line.moves)?;
        make(
            py,
            "Line",
            (
                moves,
                evaluation(py, (line.evaluation, line.wdl))?,
                line.depth,
                line.bound.map(ScoreBound::name),
            ),
        )
    };
    let fields = (
        name(report.best_move()),
        evaluation(py, worth(report, at_root))?,
        PyTuple::new(py, report.lines.iter().map(line).collect::<PyResult<Vec<_>>>()?)?,
        report.nodes,
        report.time.as_secs_f64(),
    );
    make(py, "SearchResult", fields)
}

pub fn solution<'py>(py: Python<'py>, solution: &Solution) -> Object<'py> {
    let seconds = solution.time.as_secs_f64();
    make(py, "Solution", (value(solution.value), name(solution.best_move), solution.nodes, seconds))
}

pub fn review<'py>(py: Python<'py>, review: &MoveReview, rules: Option<Rules>) -> Object<'py> {
    let explain = |why: &Explanation| {
        let boards = PyTuple::new(py, &why.boards)?;
        make(
            py,
            "Explanation",
            (&why.reason, names(py, &why.refutation)?, names(py, &why.better_line)?, boards),
        )
    };
    let fields = (
        Position(review.position, rules),
        review.square.to_string(),
        chances(py, review.before.wdl)?,
        chances(py, review.after.wdl)?,
        value(review.before.proven),
        value(review.after.proven),
        review.loss(),
        review.mark.map(|mark| mark.name()),
        name(review.better),
        PyTuple::new(py, review.facts.iter().map(|fact| fact.name()))?,
        review.is_only_move,
        review.explanation.as_ref().map(explain).transpose()?,
    );
    make(py, "MoveReview", fields)
}

pub fn opening_move<'py>(py: Python<'py>, known: &OpeningMove) -> Object<'py> {
    let fields = (
        known.square.to_string(),
        names(py, &known.mirrors)?,
        chances(py, known.wdl)?,
        names(py, &known.line)?,
        known.positions,
        known.is_only_move,
    );
    make(py, "OpeningMove", fields)
}
