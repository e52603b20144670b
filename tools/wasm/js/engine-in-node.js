// `Engine`, for Node.

import { Worker } from "node:worker_threads";
import { Client } from "./client.js";

export class Engine extends Client {
  constructor() {
    const file = new URL("./node-worker.js", import.meta.url);
    // The process's own flags, such as `--input-type`, may not suit a file.
    super((onLine, onError) => new Worker(file, { execArgv: [] }).on("message", onLine).on("error", onError));
  }
}
