// The socket to the server. It reconnects by itself.

import { notify, sentence } from "./dom.js";

const LONGEST_MESSAGE = 32 * 1024;
const HEARTBEAT_MILLIS = 15000;

/** A request that was cut off. The page has said so already, and redoes its work on reconnecting. */
export class Disconnected extends Error {}

/** Shows why a request failed. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Disconnected)) notify(sentence(error));
}

/** @typedef {{resolve(value: unknown): void, reject(error: Error): void, onProgress?(value: unknown): void}} Pending */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #nextId = 1;
  #failures = 0;
  #isAlive = true;
  /** @type {(hello: Hello) => void} */
  onOpen = () => {};
  /** @type {(room: Room) => void} */
  onRoom = () => {};

  start() {
    this.#connect();
    setInterval(() => this.#checkPulse(), HEARTBEAT_MILLIS);
  }

  /**
   * @template Reply
   * @param {object} request
   * @param {(progress: Reply) => void} [onProgress]
   * @returns {Promise<Reply>}
   */
  ask(request, onProgress) {
    const id = this.#nextId++;
    const message = JSON.stringify({ id, ...request });
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Disconnected("the server is not there");
      if (new Blob([message]).size > LONGEST_MESSAGE)
        throw new Error("that is longer than the 32 KiB that the server takes");
      this.#pending.set(id, { resolve, reject, onProgress });
      this.#socket.send(message);
    });
  }

  #connect() {
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#isAlive = true;
    socket.onopen = () => {
      if (this.#failures > 0) notify("Connected again.");
      this.#failures = 0;
      this.ask({ type: "hello" }).then((hello) => this.onOpen(hello), report);
    };
    socket.onmessage = (event) => this.#receive(event.data);
    socket.onclose = () => this.#reconnect();
  }

  /** @param {string} text */
  #receive(text) {
    this.#isAlive = true;
    const message = JSON.parse(text);
    const pending = this.#pending.get(message.id);
    if (message.room) return this.onRoom(message.room);
    if ("progress" in message) return pending?.onProgress?.(message.progress);
    this.#pending.delete(message.id);
    if ("error" in message) (pending?.reject ?? report)(new Error(message.error));
    else pending?.resolve(message.ok);
  }

  /** A link can die without closing, so silence after a question counts as a loss. */
  #checkPulse() {
    if (!this.#socket) return;
    if (!this.#isAlive) return this.#reconnect();
    this.#isAlive = false;
    this.ask({ type: "hello" }).catch(report);
  }

  #reconnect() {
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = null;
    for (const pending of this.#pending.values()) pending.reject(new Disconnected("the connection was lost"));
    this.#pending.clear();
    notify("The connection was lost. Trying again…", true);
    setTimeout(() => this.#connect(), Math.min(200 * 2 ** this.#failures++, 3000));
  }
}
