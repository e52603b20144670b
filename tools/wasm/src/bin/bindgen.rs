//! Writes the JavaScript bindings of a module into `dist`.
//!
//! The `wasm-bindgen` program must have the exact version of the library. Built here, it always has.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let module = std::env::args_os().nth(1).ok_or("usage: bindgen MODULE.wasm")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("ninefold").web(true)?;
    // This checks the type of each argument. Without it, a number for a string corrupts the heap.
    bindgen.debug(true);
    Ok(bindgen.typescript(true).omit_default_module_path(false).generate("dist")?)
}
