// Finding an online game: by invitation, or in the queue.

import { Lost } from "../connection.js";
import { causeOf, sentence } from "../model/words.js";

/** @typedef {{name: string, rules: Rules, clock: Clock | null, side: Side | null}} Wishes */
/** @type {Wishes} */
const FIRST_WISHES = { name: "", rules: "standard", clock: { seconds: 300, increment: 3 }, side: null };

export class Lobby {
  /** @type {{kind: "invite" | "queue", token: string} | null} */
  #search;
  /** Why the server refused the last one. @type {string | null} */
  refusal = null;
  #page;
  #seats;
  #ask;
  #onSeat;

  /**
   * @param {import("./page.js").Page} page
   * @param {import("./seats.js").Seats} seats
   * @param {<Reply>(action: object) => Promise<Reply>} ask
   * @param {(room: string) => void} onSeat
   */
  constructor(page, seats, ask, onSeat) {
    this.#page = page;
    this.#seats = seats;
    this.#ask = ask;
    this.#onSeat = onSeat;
    this.#search = page.library.recall("search", null);
  }

  /** The request under way. It outlives a reload. */
  get search() {
    return this.#search;
  }

  set search(search) {
    this.#search = search;
    this.#page.library.remember("search", search);
  }

  get wishes() {
    // The first release kept the name by itself.
    return this.#page.library.setting("wishes", { ...FIRST_WISHES, name: this.#page.library.readText("name") ?? "" });
  }

  /** One who is in the queue goes on waiting, on the new terms. @param {Partial<Wishes>} change */
  changeWishes(change) {
    this.#page.library.setSetting("wishes", { ...this.wishes, ...change });
    if (this.search?.kind === "queue") this.#send(this.search);
  }

  /** @param {"invite" | "queue"} kind */
  seek(kind) {
    if (this.search) return;
    [this.search, this.refusal] = [{ kind, token: this.#seats.newTicket() }, null];
    this.#send(this.search);
  }

  /** If a match was made just before, it still opens. */
  stopWaiting() {
    this.search = null;
    this.#ask({ kind: "leave" }).catch(() => {});
  }

  /** Picks up seats whose news was lost with a connection or a tab, and asks again for what is still wanted. */
  resume() {
    for (const token of this.#seats.tickets()) this.#expect(token, this.#ask({ kind: "find", token }));
    if (this.search) this.#send(this.search);
  }

  /** @param {{kind: "invite" | "queue", token: string}} search */
  #send({ kind, token }) {
    const { name, rules, clock, side } = this.wishes;
    const details = kind === "queue" ? { visitor: this.#seats.visitor() } : { side: side && Number(side === "o") };
    this.#expect(token, this.#ask({ kind, token, name, terms: { rules, clock }, ...details }));
  }

  /** @param {string} token @param {Promise<{room: string} | null>} reply */
  #expect(token, reply) {
    this.#page.run(async () => {
      try {
        const room = (await reply)?.room ?? null;
        this.#seats.settleTicket(token, room);
        if (room) this.#onSeat(room);
      } catch (error) {
        if (error instanceof Lost) return;
        if (this.search?.token === token) [this.search, this.refusal] = [null, sentence(causeOf(error))];
      }
    });
  }
}
