#!/usr/bin/env node
// The engine on standard input and output.

import { startEngine } from "./dialogue.js";
import "./load-in-node.js";

/** The engine refuses a line long before this, so no more of one is kept. */
const LONGEST_LINE = 1 << 17;

if (process.argv.length > 2) {
  console.error("ninefold-wasm takes no arguments. It reads UGI or UCI on standard input; try 'help' there.");
  process.exit(2);
}

process.stdout.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  // Whoever was reading has gone, and wants nothing more.
  if (error.code === "EPIPE") process.exit(0);
  throw error;
});

const engine = await startEngine({
  write: (lines) => process.stdout.write(lines),
  defer: setImmediate,
  exit: () => process.stdin.destroy(),
});

// Input stays bytes, so that the engine can refuse what is not UTF-8.
let unfinished = Buffer.alloc(0);
process.stdin.on("data", (/** @type {Buffer} */ chunk) => {
  const bytes = Buffer.concat([unfinished, chunk]);
  const end = Math.max(bytes.lastIndexOf("\n"), bytes.lastIndexOf("\r")) + 1;
  unfinished = bytes.subarray(end, end + LONGEST_LINE);
  engine.send(bytes.subarray(0, end));
});
process.stdin.on("end", () => {
  engine.send(unfinished);
  engine.endInput();
});
