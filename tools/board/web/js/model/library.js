// My games: every game and study, each under a key of its own in the browser's storage.
//
// Storage is the only copy. Every change is made to what it holds at that moment, so tabs cannot undo each other.

import { readPgn } from "./pgn.js";
import { endOf } from "./rules.js";

const VERSION = 1;
const ITEM = "ninefold:item:";

/** @param {Storage} storage @param {string} prefix */
export function keysUnder(storage, prefix) {
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** @param {unknown} value */
function pack(value) {
  return JSON.stringify({ version: VERSION, value });
}

/** @param {string | null} text */
function unpack(text) {
  try {
    const { version, value } = JSON.parse(text ?? "");
    return version === VERSION ? value : null;
  } catch {
    return null;
  }
}

/** @param {string} text @returns {Item | null} */
function unpackItem(text) {
  const item = unpack(text);
  try {
    const isWhole = item.kind === "game" ? endOf(item) && item.players[1] && item.takenBack : readPgn(item.pgn);
    return isWhole ? item : null;
  } catch {
    return null;
  }
}

export class Library {
  #platform;
  /** What storage refused. It lasts as long as the page. @type {Map<string, string>} */
  #unsaved = new Map();
  /** @type {Map<string, {text: string, item: Item | null}>} */
  #parsed = new Map();

  /** @param {Platform} platform */
  constructor(platform) {
    this.#platform = platform;
  }

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** @param {string} key */
  readText(key) {
    return this.#unsaved.get(key) ?? this.#platform.storage.getItem(key);
  }

  /** @param {string} key @param {string | null} text */
  writeText(key, text) {
    this.#unsaved.delete(key);
    if (text === null) this.#platform.storage.removeItem(key);
    else this.#unsaved.set(key, text);
    for (const [key, text] of this.#unsaved) {
      try {
        this.#platform.storage.setItem(key, text);
        this.#unsaved.delete(key);
      } catch {
        // It is tried again at the next write, and the page says meanwhile that storage is full.
      }
    }
  }

  /** A setting that all tabs share. @template T @param {string} name @param {T} fallback @returns {T} */
  setting(name, fallback) {
    return unpack(this.readText(`ninefold:${name}`)) ?? fallback;
  }

  /** @param {string} name @param {unknown} value */
  setSetting(name, value) {
    this.writeText(`ninefold:${name}`, value === null ? null : pack(value));
  }

  /** Something that this tab had before a reload. @template T @param {string} name @param {T} fallback @returns {T} */
  recall(name, fallback) {
    return unpack(this.#platform.session.getItem(`ninefold:${name}`)) ?? fallback;
  }

  /** Like `recall`, but the fallback too will be there after a reload. @template T @param {string} name @param {T} fallback @returns {T} */
  settleOn(name, fallback) {
    const value = this.recall(name, fallback);
    this.remember(name, value);
    return value;
  }

  /** @param {string} name @param {unknown} value */
  remember(name, value) {
    try {
      this.#platform.session.setItem(`ninefold:${name}`, pack(value));
    } catch {
      // Only the tab's place is forgotten.
    }
  }

  /** @param {string} id @returns {Item | null} */
  #get(id) {
    const text = this.readText(ITEM + id);
    if (text === null) return null;
    if (this.#parsed.get(id)?.text !== text) this.#parsed.set(id, { text, item: unpackItem(text) });
    return this.#parsed.get(id)?.item ?? null;
  }

  /** @param {string} id */
  game(id) {
    const item = this.#get(id);
    return item?.kind === "game" ? item : null;
  }

  /** @param {string} id */
  study(id) {
    const item = this.#get(id);
    return item?.kind === "study" ? item : null;
  }

  #ids() {
    const unsaved = [...this.#unsaved.keys()].filter((key) => key.startsWith(ITEM));
    return [...new Set([...keysUnder(this.#platform.storage, ITEM), ...unsaved.map((key) => key.slice(ITEM.length))])];
  }

  /** The last changed comes first. */
  all() {
    return this.#ids()
      .flatMap((id) => this.#get(id) ?? [])
      .sort((left, right) => right.updated - left.updated);
  }

  games() {
    return this.all().filter((item) => item.kind === "game");
  }

  /** How many items are damaged, or from a later version. They are left as they are. */
  countUnreadable() {
    return this.#ids().filter((id) => !this.#get(id)).length;
  }

  /** Whether an item from outside is whole. @param {Item} item */
  canHold(item) {
    const isDated = [item?.created, item?.updated].every((time) => time > 0 && time < 1e14);
    const isNamed = item?.kind !== "game" || item.players?.every?.((player) => typeof player?.name === "string");
    return Boolean(isDated && isNamed && typeof item.id === "string" && unpackItem(pack(item)));
  }

  /** @param {Item} item */
  save(item, updated = this.#platform.now()) {
    if (this.readText(ITEM + item.id) !== null && !this.#get(item.id)) return;
    const text = pack({ ...item, updated });
    const saved = unpackItem(text);
    if (!saved) throw new Error("that change would damage the game, so it was not made");
    this.#parsed.set(item.id, { text, item: saved });
    this.writeText(ITEM + item.id, text);
  }

  /** @param {string} id */
  remove(id) {
    this.writeText(ITEM + id, null);
  }
}
