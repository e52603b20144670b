//! `ninefold.Symmetry`

use ninefold::Square;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::text::{self, value_error};

/// One of the eight rotations and reflections, numbered from 0, which changes nothing, to 7.
#[pyclass(module = "ninefold", frozen, eq)]
#[derive(Clone, Copy, PartialEq)]
pub struct Symmetry(pub ninefold::Symmetry);

#[pymethods]
impl Symmetry {
    #[new]
    fn new(number: &Bound<'_, PyAny>) -> PyResult<Symmetry> {
        let found = number.extract().ok().and_then(|number| ninefold::Symmetry::all().nth(number));
        found
            .map(Symmetry)
            .ok_or_else(|| value_error(format_args!("{number:?} is not a symmetry from 0 to 7")))
    }

    /// All eight.
    #[staticmethod]
    fn all() -> Vec<Symmetry> {
        ninefold::Symmetry::all().map(Symmetry).collect()
    }

    /// The symmetry that undoes this one.
    fn inverse(&self) -> Symmetry {
        Symmetry(self.0.inverse())
    }

    /// Where a square, or a move, goes.
    fn square(&self, #[pyo3(from_py_with = text::square)] square: Square) -> String {
        self.0.square(square).to_string()
    }

    fn __hash__(&self) -> usize {
        self.number()
    }

    fn __repr__(&self) -> String {
        format!("Symmetry({})", self.number())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize,)) {
        (py.get_type::<Symmetry>(), (self.number(),))
    }
}

impl Symmetry {
    fn number(self) -> usize {
        ninefold::Symmetry::all().take_while(|&other| other != self.0).count()
    }
}
