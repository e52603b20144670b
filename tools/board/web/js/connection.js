// The socket to the server. It notices when it has stalled, and reconnects by itself.

const PULSE_MILLIS = 1000;
/** How long the server may be quiet before it is asked for a word: with a request open, and without. */
const [EAGER_MILLIS, IDLE_MILLIS] = [2000, 15000];
/** How long it then has to answer. */
const PATIENCE_MILLIS = 5000;
const LONGEST_RETRY_MILLIS = 3000;

/** A failure that passes, such as a busy server. The request may be made again. */
export class Setback extends Error {}
/** A request that was cut off. The server may or may not have had it. */
export class Lost extends Setback {}

/** @typedef {{resolve(value: unknown): void, reject(error: Error): void, onProgress?(lines: Line[]): void}} Pending */

export class Connection {
  /** What the server last said of itself. @type {Hello | null} */
  hello = null;
  isOpen = false;
  /** Why there is no connection, once an attempt has failed. @type {string | null} */
  trouble = null;
  onOpen = () => {};
  onClose = () => {};
  /** @type {(room: Room) => void} */
  onRoom = () => {};
  #platform;
  #openSocket;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #nextId = 1;
  #failures = 0;
  #heardAt = 0;
  /** When the server was asked for a word that has not come. @type {number | null} */
  #askedAt = null;

  /** @param {Platform} platform @param {() => WebSocket} openSocket */
  constructor(platform, openSocket) {
    this.#platform = platform;
    this.#openSocket = openSocket;
    this.#connect();
    this.#checkPulse();
  }

  /** @template Reply @param {object} request @param {(lines: Line[]) => void} [onProgress] @returns {Promise<Reply>} */
  ask(request, onProgress) {
    return this.isOpen ? this.#send(request, onProgress) : Promise.reject(new Lost("there is no connection"));
  }

  /** @template Reply @param {object} request @param {(lines: Line[]) => void} [onProgress] @returns {Promise<Reply>} */
  #send(request, onProgress) {
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject, onProgress });
      this.#socket?.send(JSON.stringify({ id, ...request }));
    });
  }

  #connect() {
    const socket = this.#openSocket();
    [this.#socket, this.#askedAt] = [socket, this.#platform.now()];
    socket.onopen = () =>
      this.#send({ type: "hello" }).then(
        (/** @type {Hello} */ hello) => {
          if (socket !== this.#socket) return;
          [this.hello, this.isOpen, this.trouble, this.#failures] = [hello, true, null, 0];
          this.#askedAt = null;
          this.onOpen();
        },
        () => {},
      );
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
  }

  /** @param {{id?: number, room?: Room, progress?: Line[], ok?: unknown, error?: string, retry?: boolean}} message */
  #receive({ id, room, progress, ok, error, retry }) {
    this.#heardAt = this.#platform.now();
    if (this.isOpen) this.#askedAt = null;
    if (room) return this.onRoom(room);
    if (id === undefined) return this.#drop(error);
    const pending = this.#pending.get(id);
    if (progress) return pending?.onProgress?.(progress);
    this.#pending.delete(id);
    if (error === undefined) pending?.resolve(ok);
    else pending?.reject(retry ? new Setback(error) : new Error(error));
  }

  /** A link can die without closing, so silence after a question counts as a loss. */
  #checkPulse() {
    const now = this.#platform.now();
    if (this.#askedAt !== null) {
      if (now - this.#askedAt > PATIENCE_MILLIS) this.#drop();
    } else if (this.isOpen && now - this.#heardAt > (this.#pending.size > 0 ? EAGER_MILLIS : IDLE_MILLIS)) {
      this.#askedAt = now;
      this.#send({ type: "hello" }).catch(() => {});
    }
    this.#platform.after(PULSE_MILLIS, () => this.#checkPulse());
  }

  #drop(cause = "there is no connection to the server") {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    [this.#socket, this.#askedAt, this.isOpen, this.trouble] = [null, null, false, cause];
    for (const pending of this.#pending.values()) pending.reject(new Lost("the connection was lost"));
    this.#pending.clear();
    this.#platform.after(Math.min(200 * 2 ** this.#failures++, LONGEST_RETRY_MILLIS), () => this.#connect());
    this.onClose();
  }
}
