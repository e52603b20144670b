// A game between people. The server is its judge; this shows it, and passes on what the player does.

import { Lost, Setback } from "../connection.js";
import { withMove } from "../model/game.js";
import { endOf, opponent, SIDES } from "../model/rules.js";
import { causeOf, sentence } from "../model/words.js";
import { Lobby } from "./lobby.js";
import { Replay } from "./replay.js";
import { gameInRoom, Seats } from "./seats.js";

/** A move that is not confirmed in this time is said to be on its way. */
const SLOW_MILLIS = 1000;
/** After this long it is sent again, since it may be lost on a link that is still up. */
const RESEND_MILLIS = 3000;
/** How often the server is asked about the unfinished games that are not followed. */
const REFRESH_MILLIS = 10000;
/** The clocks start, and the game can no longer be aborted, after this many moves. */
export const FREE_MOVES = 2;

export class Online {
  replay = new Replay();
  /** The room that is followed. @type {string | null} */
  roomId = null;
  /** Its state, as last heard. @type {Room | null} */
  room = null;
  /** Why the last action failed. It stays until the next. @type {string | null} */
  refusal = null;
  /** Whether the game ended while another screen was shown. */
  hasUnseenEnding = false;
  /** Whether this player's offer of a draw was turned down, since their last move. */
  isDrawDeclined = false;
  /** A room that is asked for, until it is known whether the followed game is still under way. @type {string | null} */
  #wanted = null;
  /** Unknown until the server has answered. @type {Side | null | undefined} */
  #seat;
  #heardAt = 0;
  #movedAt = 0;
  #page;

  /** @param {import("./page.js").Page} page @param {import("../connection.js").Connection | null} connection */
  constructor(page, connection) {
    this.#page = page;
    this.connection = connection;
    this.seats = new Seats(page);
    this.lobby = new Lobby(
      page,
      this.seats,
      (action) => this.#ask(action),
      (room) => this.open(room),
    );
    const live = page.library.games().find((game) => game.online && !game.reason && !game.online.isLeft);
    this.roomId = page.library.settleOn("room", live?.id ?? null);
    if (connection) this.#keepRefreshing();
  }

  get seat() {
    return this.#seat === undefined ? (this.#stored?.online?.seat ?? null) : this.#seat;
  }

  get #stored() {
    return this.roomId ? this.#page.library.game(this.roomId) : null;
  }

  /** The game as the server has confirmed it. */
  get confirmed() {
    return this.room ? gameInRoom(this.room, this.seat, this.#stored?.created ?? this.#heardAt) : this.#stored;
  }

  get #unsent() {
    const [unsent, game] = [this.#stored?.online?.unsent, this.confirmed];
    return unsent && game && !game.reason && unsent.ply === game.moves.length ? unsent : null;
  }

  /** The game as it is drawn: with the player's own move at once, but never with a result that is not confirmed. */
  get game() {
    const [game, unsent] = [this.confirmed, this.#unsent];
    return game && unsent ? { ...game, moves: withMove(game, unsent.square)?.moves ?? game.moves } : game;
  }

  get isSlow() {
    return this.#unsent !== null && this.#page.platform.now() - this.#movedAt >= SLOW_MILLIS;
  }

  get isWaiting() {
    return Boolean(this.room && !this.room.reason && this.room.names.includes(null));
  }

  /** Whether this player has a game under way. */
  get isPlaying() {
    return Boolean(this.seat && this.confirmed && !this.confirmed.reason && !this.isWaiting);
  }

  get isOwnTurn() {
    const { game } = this;
    return Boolean(game && this.room && this.isPlaying && !this.#unsent && endOf(game).side === this.seat);
  }

  /** What the opponent offers, if anything. */
  get offer() {
    const { room, seat } = this;
    if (!seat || room?.offer !== opponent(seat) || room.next) return null;
    return room.reason ? "a rematch" : "a draw";
  }

  /** Each side's time now, or null without a clock. */
  get millis() {
    const { room } = this;
    const spent = this.#page.platform.now() - this.#heardAt;
    return room?.clock
      ? room.millis.map((millis, index) => millis - (SIDES[index] === room.ticking ? spent : 0))
      : null;
  }

  /** If the opponent has gone, the milliseconds until the game may be claimed. */
  get claimIn() {
    const wait = this.isPlaying && this.seat ? this.room?.claimIn[SIDES.indexOf(opponent(this.seat))] : null;
    return typeof wait === "number" ? Math.max(0, wait - (this.#page.platform.now() - this.#heardAt)) : null;
  }

  /** The link for others. One that names this computer alone would be of no use to them. */
  get link() {
    const own = this.#page.platform.address;
    const isLocal = /^\w+:\/\/(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])[:/]/.test(own);
    const address = isLocal ? this.connection?.hello?.address : own;
    return { url: `${address ?? own}#room=${this.roomId}`, isPrivate: !address };
  }

  /** Follows a room, and shows it. @param {string} id */
  open(id) {
    if (id !== this.roomId) this.#enter(id);
    this.lobby.search = null;
    this.seats.note(id, { isLeft: false });
    this.#page.show("online");
    this.#page.run(() => this.#watch());
  }

  /** Like `open`, but it asks before it leaves a game under way. @param {string} id */
  visit(id) {
    if (id === this.roomId) this.#page.show("online");
    else if (this.isPlaying && !this.room) {
      this.#wanted = id;
      this.#page.show("online");
    } else this.#afterWarning(() => this.open(id));
  }

  #visitWanted() {
    const id = this.#wanted;
    this.#wanted = null;
    if (id) this.visit(id);
  }

  leave() {
    const id = this.roomId;
    this.#afterWarning(() => {
      if (id !== this.roomId) return;
      this.#enter(null);
      this.lobby.stopWaiting();
    });
  }

  sit() {
    const id = this.roomId;
    if (!id || this.seat) return;
    this.seats.setToken(id, this.seats.token(id) ?? this.#page.platform.secret());
    this.act({ kind: "sit", name: this.lobby.wishes.name, token: this.seats.token(id) });
    this.#page.run(() => this.#watch());
  }

  /** @param {string} id @param {number} ply The room, and the number of moves in it, that the player saw. @param {string} square */
  move(id, ply, square) {
    const { game } = this;
    if (!game || id !== game.id || ply !== game.moves.length || !this.isOwnTurn || !withMove(game, square)) return;
    this.seats.note(id, { unsent: { ply, square } });
    [this.#movedAt, this.refusal, this.isDrawDeclined] = [this.#page.platform.now(), null, false];
    this.#page.later(SLOW_MILLIS, () => {});
    this.#page.run(() => this.#sendMove());
    this.#insist(id, ply);
  }

  /** @param {string} id @param {number} ply */
  #insist(id, ply) {
    this.#page.later(RESEND_MILLIS, () => {
      if (id !== this.roomId || this.#unsent?.ply !== ply) return;
      this.#page.run(() => this.#watch());
      this.#insist(id, ply);
    });
  }

  /** @param {string} title @param {string} text @param {string} label @param {string} kind */
  confirmAction(title, text, label, kind) {
    const id = this.roomId;
    this.#page.confirm(title, text, label, () => id === this.roomId && this.act({ kind }));
  }

  /** @param {object} action */
  act(action) {
    [this.refusal, this.isDrawDeclined] = [null, false];
    this.#page.run(() => this.#ask(action).catch((error) => this.#refuse(error)));
  }

  /** @param {() => void} leave */
  #afterWarning(leave) {
    const go = () => {
      if (this.roomId) this.seats.note(this.roomId, { isLeft: true });
      // Otherwise the friend would join a game that nobody is at.
      if (this.isWaiting && this.seat) this.#ask({ kind: "abort" }).catch(() => {});
      leave();
      this.#refresh();
    };
    const text = "Your clock keeps running, and your opponent can soon claim the win. My games has a way back.";
    if (this.isPlaying) this.#page.confirm("Leave the game?", text, "Leave", go);
    else go();
  }

  /** @param {string | null} id */
  #enter(id) {
    [this.roomId, this.room, this.#seat, this.refusal] = [id, null, undefined, null];
    [this.hasUnseenEnding, this.isDrawDeclined] = [false, false];
    this.#page.library.remember("room", id);
  }

  /** @template Reply @param {object} action @returns {Promise<Reply>} */
  #ask(action) {
    return this.connection?.ask({ type: "online", action }) ?? Promise.reject(new Lost("there is no server"));
  }

  /** @param {unknown} error */
  #refuse(error) {
    this.refusal = error instanceof Lost ? "That may not have reached the server." : sentence(causeOf(error));
  }

  /** The server forgets a connection that drops, so this takes up its place again. */
  resume() {
    if (!this.connection?.hello?.online) return;
    this.#page.run(() => this.#watch());
    this.lobby.resume();
    this.#refresh();
  }

  #keepRefreshing() {
    this.#page.platform.after(REFRESH_MILLIS, () => {
      this.#refresh();
      this.#keepRefreshing();
    });
  }

  /** Brings the copies of the other unfinished games up to date. A failure waits for the next time. */
  #refresh() {
    for (const { id, online, reason } of this.#page.library.games()) {
      const seat = online?.seat;
      if (!seat || reason || id === this.roomId) continue;
      const record = (/** @type {Room} */ room) => this.#page.library.game(id) && this.seats.record(room, seat);
      this.#ask({ kind: "peek", room: id }).then(
        (room) => this.#page.run(() => record(room)),
        () => {},
      );
    }
  }

  /** @returns {Promise<void>} */
  async #watch() {
    const id = this.roomId;
    if (!id) return;
    try {
      /** @type {{seat: Side | null}} */
      const { seat } = await this.#ask({ kind: "watch", room: id, token: this.seats.token(id) });
      if (id !== this.roomId) return;
      this.#seat = seat;
      this.#settle();
      await this.#sendMove();
    } catch (error) {
      if (error instanceof Lost || id !== this.roomId) return;
      if (error instanceof Setback) return this.#page.later(SLOW_MILLIS, () => this.resume());
      this.seats.note(id, { isLeft: true });
      this.#enter(null);
      this.lobby.refusal = sentence(causeOf(error));
      this.#visitWanted();
    }
  }

  /** A move that is lost on the way is sent again with the next connection. The server plays it once. */
  async #sendMove() {
    const [id, unsent] = [this.roomId, this.#unsent];
    if (!id || !unsent) return;
    await this.#ask({ kind: "move", ...unsent }).catch((error) => {
      if (error instanceof Lost || id !== this.roomId || this.#unsent?.ply !== unsent.ply) return;
      this.seats.note(id, { unsent: null });
      this.#refuse(`your move ${unsent.square} was not played: ${causeOf(error)}`);
    });
  }

  /** @param {Room} room */
  hear(room) {
    if (room.id !== this.roomId) return;
    const begins = this.isWaiting && !room.names.includes(null);
    const wasOffering = Boolean(this.isPlaying && this.room && this.room.offer === this.seat);
    this.isDrawDeclined = !room.reason && !room.offer && (this.isDrawDeclined || wasOffering);
    this.hasUnseenEnding ||= this.isPlaying && room.reason !== null;
    [this.room, this.#heardAt] = [room, this.#page.platform.now()];
    if (begins && this.seat) this.#page.show("online");
    this.#settle();
    this.#visitWanted();
  }

  /** Brings the stored game, the move on its way and any rematch into line with the room. */
  #settle() {
    const [room, seat] = [this.room, this.#seat];
    if (!room || !seat) return;
    this.seats.record(room, seat);
    const unsent = this.#stored?.online?.unsent;
    if (unsent && (room.reason || room.moves.length > unsent.ply)) {
      if (room.moves[unsent.ply] !== unsent.square) this.#refuse(`your move ${unsent.square} came too late`);
      this.seats.note(room.id, { unsent: null });
    }
    if (!room.next) return;
    // A seat's token carries over to the rematch.
    this.seats.setToken(room.next, this.seats.token(room.id));
    const next = this.#page.library.game(room.next);
    if (!next?.reason && !next?.online?.isLeft) this.open(room.next);
  }
}
