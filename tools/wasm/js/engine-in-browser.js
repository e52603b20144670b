// `Engine`, for a page.

import { Client } from "./client.js";

export class Engine extends Client {
  constructor() {
    super((onLine, onError) => {
      // Bundlers look for just this form.
      const worker = new Worker(new URL("./module-worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => onLine(data);
      worker.onerror = ({ message }) => onError(new Error(message ?? "the engine could not be loaded"));
      return worker;
    });
  }
}
