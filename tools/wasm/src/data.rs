//! Getting the networks and opening trees, which lie beside the module.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../js/data.js")]
extern "C" {
    #[wasm_bindgen(js_name = fetchData)]
    fn fetch_data(path: &str) -> Vec<u8>;
}

#[wasm_bindgen(start)]
fn start() {
    ninefold::unstable::hosting::set_fetch(fetch_data);
}
