// The command loop and the search, taking turns on one thread. The workers and the command all run this.

import init, { Engine } from "../dist/ninefold.js";
import * as fiber from "./fiber.js";

/**
 * @typedef {object} Host
 * @property {(lines: string) => void} write Takes replies, each ended by a newline.
 * @property {(task: () => void) => void} defer Runs `task` soon, after any input that has arrived.
 * @property {() => void} exit Called once the dialogue is over.
 */

/**
 * Starts the module's one engine.
 * @param {Host} host
 * @returns {Promise<{ send(lines: Uint8Array): void, endInput(): void }>}
 */
export async function startEngine(host) {
  fiber.attach(/** @type {fiber.Exports} */ (/** @type {unknown} */ (await init())));
  const engine = new Engine(host);
  let isRunning = true;
  let sliceIsDue = false;

  function advance() {
    if (!isRunning) return;
    isRunning = engine.advance();
    if (!isRunning) {
      host.exit();
    } else if (!sliceIsDue && (fiber.isSuspended() || engine.hasJob())) {
      sliceIsDue = true;
      host.defer(runSlice);
    }
  }

  function runSlice() {
    sliceIsDue = false;
    fiber.runSlice(() => engine.work());
    advance();
  }

  return {
    send(lines) {
      engine.send(lines);
      advance();
    },
    endInput() {
      engine.endInput();
      advance();
    },
  };
}
