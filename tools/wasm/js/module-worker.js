// The engine as a Web Worker. Each message to it is one or more commands, and each message from it is one reply.
// It has no dynamic import and no top-level await, which bundlers refuse in a worker.

import { startEngine } from "./dialogue.js";

// Unlike a timer, a message is not held back by 4 ms, or for longer in a hidden tab.
const channel = new MessageChannel();

const started = startEngine({
  write(lines) {
    for (const line of lines.split("\n").slice(0, -1)) self.postMessage(line);
  },
  defer(task) {
    channel.port1.onmessage = task;
    channel.port2.postMessage(null);
  },
  exit: () => self.close(),
});

// The page's `onerror` would never hear of a rejected promise.
self.onunhandledrejection = (event) => {
  throw event.reason;
};

/** @param {MessageEvent<unknown>} event */
export async function receive({ data }) {
  (await started).send(new TextEncoder().encode(String(data)));
}

self.onmessage ??= receive;
