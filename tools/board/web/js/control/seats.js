// This browser's seats in online games, and its copies of those games.
//
// The page makes a seat's token itself and stores it before asking for the seat, so no lost reply can lose one.

import { newGame } from "../model/game.js";
import { keysUnder } from "../model/library.js";
import { startsWith } from "../model/study.js";

const FREE_SEAT = "Free seat";
/** A request for a game that has come to nothing in this time is forgotten. */
const TICKET_MILLIS = 24 * 60 * 60 * 1000;

/** A room as a game. @param {Room} room @param {Side | null} seat @param {number} now @returns {Game} */
export function gameInRoom({ id, names, rules, moves, result, reason, clock }, seat, now) {
  const players = names.map((name) => ({ name: name ?? FREE_SEAT }));
  const online = { seat, clock, unsent: null, isLeft: false };
  return { ...newGame(id, now, players, { rules, start: null, moves }), result, reason, online };
}

export class Seats {
  #library;
  #platform;

  /** @param {import("./page.js").Page} page */
  constructor({ library, platform }) {
    this.#library = library;
    this.#platform = platform;
  }

  /** @param {string} room */
  token(room) {
    return this.#library.readText(`seat:${room}`);
  }

  /** @param {string} room @param {string | null} token */
  setToken(room, token) {
    this.#library.writeText(`seat:${room}`, token);
  }

  /** Rooms where there is a seat but no copy of the game, as the first release left them. */
  unfetched() {
    return keysUnder(this.#platform.storage, "seat:").filter((room) => !this.#library.game(room));
  }

  /** The same for all of this browser's tabs, so that the queue does not pair them. */
  visitor() {
    const visitor = this.#library.setting("visitor", this.#platform.secret());
    this.#library.setSetting("visitor", visitor);
    return visitor;
  }

  /** A token for a game that has no room yet. */
  newTicket() {
    const token = this.#platform.secret();
    this.#library.setSetting(`ticket:${token}`, this.#platform.now());
    return token;
  }

  tickets() {
    return keysUnder(this.#platform.storage, "ninefold:ticket:");
  }

  /** @param {string} token @param {string | null} room Where it turned out to have a seat. */
  settleTicket(token, room) {
    if (room) this.setToken(room, token);
    const age = this.#platform.now() - this.#library.setting(`ticket:${token}`, 0);
    if (room || age > TICKET_MILLIS) this.#library.setSetting(`ticket:${token}`, null);
  }

  /** Keeps a copy of the game, unless another tab has stored a later one. @param {Room} room @param {Side} seat */
  record(room, seat) {
    const old = this.#library.game(room.id);
    const game = gameInRoom(room, seat, old?.created ?? this.#platform.now());
    const isBehind = old && !room.reason && old.moves.length > room.moves.length && startsWith(old.moves, room.moves);
    const isSame = (/** @type {"moves" | "players" | "reason"} */ field) =>
      JSON.stringify(old?.[field]) === JSON.stringify(game[field]);
    if (old?.reason || isBehind || (isSame("moves") && isSame("players") && isSame("reason"))) return;
    this.#library.save({ ...game, online: old?.online ?? game.online });
  }

  /** @param {string} room @param {Partial<NonNullable<Game["online"]>>} change */
  note(room, change) {
    const game = this.#library.game(room);
    const online = game?.online && { ...game.online, ...change };
    if (game && JSON.stringify(online) !== JSON.stringify(game.online)) this.#library.save({ ...game, online });
  }
}
