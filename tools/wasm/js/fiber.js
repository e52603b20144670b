// Runs a search in slices, so that its thread can read `stop` in between.
//
// A browser lets threads share memory only on pages with special headers. So the build applies Binaryen's Asyncify,
// which can save the module's call stack, return from it, and later carry on where it was.

const SLICE_MS = 8;
/** Room for the locals of the deepest search. */
const SAVED_STACK_BYTES = 1 << 20;
const UNWINDING = 1;
const REWINDING = 2;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(bytes: number) => number} reserve
 * @property {() => number} asyncify_get_state
 * @property {(savedStack: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(savedStack: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

/** @type {Exports} */
let wasm;
let savedStack = 0;
let sliceEnd = Infinity;
let suspended = false;

/**
 * Gives the module its one fiber.
 * @param {Exports} exports
 */
export function attach(exports) {
  wasm = exports;
  savedStack = wasm.reserve(SAVED_STACK_BYTES);
  // Asyncify reads the bounds of the free space from the first two words.
  new Uint32Array(wasm.memory.buffer, savedStack, 2).set([savedStack + 8, savedStack + SAVED_STACK_BYTES]);
}

/**
 * Runs `work` for one slice, from where it was suspended if it was.
 * @param {() => void} work Calls one export, and does nothing else.
 */
export function runSlice(work) {
  if (suspended) wasm.asyncify_start_rewind(savedStack);
  sliceEnd = performance.now() + SLICE_MS;
  work();
  sliceEnd = Infinity;
  suspended = wasm.asyncify_get_state() === UNWINDING;
  if (suspended) wasm.asyncify_stop_unwind();
}

/** @returns {boolean} */
export function isSuspended() {
  return suspended;
}

/** The module calls this often as it works, and again as the last step of a rewind. */
export function pause() {
  if (wasm.asyncify_get_state() === REWINDING) wasm.asyncify_stop_rewind();
  else if (performance.now() >= sliceEnd) wasm.asyncify_start_unwind(savedStack);
}
