//! The engine, as `js/dialogue.js` drives it.

use std::cell::RefCell;
use std::io::{self, Write};

use ninefold::unstable::hosting::{Dialogue, Worker, set_pause};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../js/fiber.js")]
extern "C" {
    fn pause();
}

#[wasm_bindgen]
extern "C" {
    /// Takes the engine's replies.
    #[wasm_bindgen(typescript_type = "{ write(lines: string): void }")]
    pub type Sink;

    #[wasm_bindgen(method, js_name = write)]
    fn write_text(this: &Sink, lines: &str);
}

impl Write for Sink {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        self.write_text(&String::from_utf8_lossy(lines));
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// No method takes `&mut self`, since the others are called while `work` is suspended.
#[wasm_bindgen]
pub struct Engine {
    dialogue: RefCell<Dialogue>,
    worker: Worker,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(sink: Sink) -> Result<Engine, JsError> {
        set_pause(pause);
        let (dialogue, worker) = Dialogue::new(sink)?;
        Ok(Engine { dialogue: RefCell::new(dialogue), worker })
    }

    /// Adds whole lines to the input.
    pub fn send(&self, lines: &[u8]) {
        self.dialogue.borrow_mut().send(lines);
    }

    #[wasm_bindgen(js_name = endInput)]
    pub fn end_input(&self) {
        self.dialogue.borrow_mut().end_input();
    }

    /// Runs the command loop as far as it can go, and says whether the dialogue goes on.
    pub fn advance(&self) -> Result<bool, JsError> {
        Ok(self.dialogue.borrow_mut().advance()?.is_continue())
    }

    #[wasm_bindgen(js_name = hasJob)]
    pub fn has_job(&self) -> bool {
        self.worker.has_job()
    }

    /// Runs the waiting job. It calls `pause`, so it must be run in the fiber.
    pub fn work(&self) {
        self.worker.run_waiting();
    }
}

/// The address of memory that is the caller's for good.
#[wasm_bindgen]
pub fn reserve(bytes: usize) -> *mut u32 {
    vec![0; bytes.div_ceil(size_of::<u32>())].leak().as_mut_ptr()
}
