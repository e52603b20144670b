//! What the batch calls write. Python makes the arrays, and documents their layout.

use ninefold::{BoardState, Position, Searcher, Signals, Square, Value, Wdl};
use numpy::PyReadwriteArrayDyn as Array;
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::results;
use crate::settings::{Limits, Settings};

const PLANES: usize = 6;
/// How many positions a thread takes at once, where each costs no more than microseconds.
const QUICK_SHARE: usize = 1_024;

/// The squares row by row from the top left, which is the order of every array.
pub fn grid() -> impl ExactSizeIterator<Item = Square> {
    (0..81).map(|place| Square::from_row_column(place / 9, place % 9).expect("it is on the grid"))
}

fn place(square: Square) -> usize {
    9 * square.row() + square.column()
}

fn chances(wdl: Wdl) -> [f32; 3] {
    [wdl.win, wdl.draw, wdl.loss].map(|chance| chance as f32)
}

fn number(value: Option<Value>) -> f32 {
    value.map_or(f32::NAN, |value| match value {
        Value::Win => 1.0,
        Value::Draw => 0.0,
        Value::Loss => -1.0,
    })
}

#[pyfunction]
pub fn fill_planes(batch: &Batch, mut planes: Array<'_, u8>) -> PyResult<()> {
    let (py, rows) = (planes.py(), planes.as_slice_mut()?.chunks_exact_mut(PLANES * 81));
    let fill = |(): &mut (), position: &Position, row: &mut [u8], _: &Signals| {
        let (mover, boards) = (position.side_to_move(), position.boards());
        for square in Square::all() {
            let (mark, board) = (position.mark_at(square), boards[square.board()]);
            let features: [bool; PLANES] = [
                mark == Some(mover),
                mark == Some(!mover),
                position.is_legal(square),
                board == BoardState::Won(mover),
                board == BoardState::Won(!mover),
                board == BoardState::Drawn,
            ];
            for (plane, feature) in features.into_iter().enumerate() {
                row[81 * plane + place(square)] = feature.into();
            }
        }
    };
    batch.fill(py, rows, QUICK_SHARE, || Ok(()), fill)
}

#[pyfunction]
pub fn fill_legal_masks(batch: &Batch, mut masks: Array<'_, bool>) -> PyResult<()> {
    let (py, rows) = (masks.py(), masks.as_slice_mut()?.chunks_exact_mut(81));
    let fill = |(): &mut (), position: &Position, row: &mut [bool], _: &Signals| {
        position.legal_moves().for_each(|square| row[place(square)] = true);
    };
    batch.fill(py, rows, QUICK_SHARE, || Ok(()), fill)
}

#[pyfunction]
pub fn fill_evaluations(
    batch: &Batch,
    settings: &Settings,
    mut wdl: Array<'_, f32>,
) -> PyResult<()> {
    let (py, rows) = (wdl.py(), wdl.as_slice_mut()?.chunks_exact_mut(3));
    batch.check_rules(py, settings.rules)?;
    let begin = || settings.searcher(1, 1);
    batch.fill(py, rows, QUICK_SHARE, begin, |searcher, position, row, _| {
        row.copy_from_slice(&chances(searcher.evaluate(position).1));
    })
}

#[pyfunction]
pub fn fill_searches(
    batch: &Batch,
    settings: &Settings,
    limits: Limits,
    mut moves: Array<'_, i64>,
    mut wdl: Array<'_, f32>,
    mut scores: Option<Array<'_, f32>>,
) -> PyResult<()> {
    let (py, limits) = (wdl.py(), limits.for_search());
    let scores = scores.as_mut().map(Array::as_slice_mut).transpose()?.unwrap_or_default();
    let scores = scores.chunks_exact_mut(81).map(Some).chain(std::iter::repeat_with(|| None));
    let rows = moves.as_slice_mut()?.iter_mut().zip(wdl.as_slice_mut()?.chunks_exact_mut(3));
    each_afresh(py, batch, settings, rows.zip(scores), |searcher, position, row, signals| {
        let ((best, wdl), scores) = row;
        searcher.set_multi_pv(if scores.is_some() { 81 } else { 1 });
        let report = searcher.search_with(position, &limits, signals, |_| {});
        *best = report.best_move().map_or(-1, |square| place(square) as i64);
        wdl.copy_from_slice(&chances(results::worth(&report, searcher.evaluate(position)).1));
        if let Some(scores) = scores {
            scores.fill(f32::NAN);
            for line in &report.lines {
                scores[place(line.moves[0])] = line.wdl.expected_score() as f32;
            }
        }
    })
}

#[pyfunction]
pub fn fill_values(
    batch: &Batch,
    settings: &Settings,
    limits: Limits,
    mut values: Array<'_, f32>,
) -> PyResult<()> {
    let (py, limits, rows) = (values.py(), limits.get(), values.as_slice_mut()?.iter_mut());
    each_afresh(py, batch, settings, rows, |searcher, position, value, signals| {
        *value = number(searcher.solve_with(position, &limits, signals, |_, _| {}).value);
    })
}

#[pyfunction]
pub fn fill_move_values(
    batch: &Batch,
    settings: &Settings,
    limits: Limits,
    mut values: Array<'_, f32>,
) -> PyResult<()> {
    let (py, limits) = (values.py(), limits.get());
    let rows = values.as_slice_mut()?.chunks_exact_mut(81);
    each_afresh(py, batch, settings, rows, |searcher, position, row, signals| {
        row.fill(f32::NAN);
        for (square, solution) in searcher.solve_moves_with(position, &limits, signals, |_, _| {}) {
            row[place(square)] = number(solution.value);
        }
    })
}

/// Gives each position a new game, so that no row depends on which thread took it, or when.
fn each_afresh<Row: Send>(
    py: Python<'_>,
    batch: &Batch,
    settings: &Settings,
    rows: impl Iterator<Item = Row> + Send,
    fill: impl Fn(&mut Searcher, &Position, Row, &Signals) + Sync,
) -> PyResult<()> {
    batch.check_rules(py, settings.rules)?;
    let begin = || {
        let mut searcher = settings.searcher(settings.hash, 1)?;
        searcher.set_contempt(0);
        searcher.set_own_book(false);
        Ok(searcher)
    };
    batch.fill(py, rows, 1, begin, |searcher, position, row, signals| {
        searcher.new_game();
        fill(searcher, position, row, signals);
    })
}
