// The engines as the server's processes.

import { BUILT_IN } from "./built-in.js";

/** @implements {Engines} */
export class ServerEngines {
  #connection;

  /** @param {import("../connection.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  get list() {
    return [BUILT_IN, ...(this.#connection.hello?.engines.slice(1) ?? [])];
  }

  /** @param {Thought} thought @param {(lines: Line[]) => void} onProgress */
  think(thought, onProgress) {
    return this.#connection.ask({ type: "think", ...thought }, onProgress);
  }

  stop() {
    // A lost connection stops the engine too.
    this.#connection.ask({ type: "stop" }).catch(() => {});
  }

  /** @param {Blob} file @param {string} notation @returns {Promise<Entry[]>} */
  async read(file, notation) {
    const response = await fetch(`read/${notation}`, { method: "POST", body: file }).catch(() => {
      throw new Error("there is no connection to the server");
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
}
