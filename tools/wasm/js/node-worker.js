// The engine as a thread of a Node process.

import { parentPort } from "node:worker_threads";
import { startEngine } from "./dialogue.js";
import "./load-in-node.js";

const engine = await startEngine({
  write(lines) {
    for (const line of lines.split("\n").slice(0, -1)) parentPort?.postMessage(line);
  },
  defer: setImmediate,
  exit: () => parentPort?.close(),
});

parentPort?.on("message", (commands) => engine.send(new TextEncoder().encode(commands)));
