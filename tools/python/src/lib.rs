//! `ninefold._native`. The `Engine` and the batch calls that users see wrap it, in `python/`.
#![cfg(feature = "extension")]

mod arrays;
mod batch;
mod game;
mod interrupt;
mod position;
mod results;
mod searcher;
mod settings;
mod symmetry;
mod text;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::{
            fill_evaluations, fill_legal_masks, fill_move_values, fill_planes, fill_searches,
            fill_values,
        },
        batch::Batch,
        game::{Game, read_games},
        position::Position,
        searcher::Searcher,
        settings::Settings,
        symmetry::Symmetry,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let names = crate::arrays::grid().map(|square| square.to_string());
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("SQUARES", pyo3::types::PyTuple::new(module.py(), names)?)
    }
}
