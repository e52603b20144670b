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

  /** @param {Course} game @returns {Promise<KnownMove[][]>} */
  theory(game) {
    return this.#connection.ask({ type: "theory", game });
  }

  /** @param {Blob} file @param {string} notation @returns {Promise<Entry[]>} */
  async read(file, notation) {
    const response = await fetch(`read/${notation}`, { method: "POST", body: file }).catch(() => {
      throw new Error("the file did not reach the server");
    });
    // A proxy's own refusal is a whole web page.
    if (response.status === 413) throw new Error("the file is too large for this server's proxy");
    if (!response.ok)
      throw new Error(response.status === 422 ? await response.text() : `the server answered ${response.status}`);
    return response.json();
  }
}
