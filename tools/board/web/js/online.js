// Games between people. The server owns the game; this shows it and passes on what the player does.

import { report } from "./connection.js";
import { browserStore, byId, control, SIDES, say } from "./dom.js";
import { showMoves } from "./moves.js";
import { board, describe, showClocks, showPlayers, showStatus } from "./stage.js";
import { Step } from "./tree.js";

const ENDINGS = { resignation: "by resignation", time: "on time", agreement: "by agreement" };

export class Online {
  #isShown = false;
  #isHosted = false;
  #isQueueing = false;
  #isResigning = false;
  /** @type {string | null} */
  #roomId = null;
  /** @type {Room | null} */
  #room = null;
  /** @type {Side | null} */
  #seat = null;
  #heardAt = 0;
  #connection;

  /** @param {import("./connection.js").Connection} connection @param {(game: Game, names: string[]) => void} onReview */
  constructor(connection, onReview) {
    this.#connection = connection;
    connection.onRoom = (room) => this.#update(room);
    control("name").value = browserStore.get("name") ?? "";
    /** @type {Record<string, () => Promise<unknown>>} */
    const actions = {
      invite: async () => this.#accept(await this.#ask({ kind: "invite", name: this.#name(), terms: this.#terms() })),
      queue: () => (this.#isQueueing ? this.#leave() : this.#queue()),
      sit: async () => this.#accept(await this.#ask({ kind: "sit", name: this.#name() })),
      draw: () => this.#ask({ kind: "draw" }),
      decline: () => this.#ask({ kind: "decline-draw" }),
      resign: () => this.#resign(),
      rematch: () => (this.#room?.next ? this.join(this.#room.next) : this.#ask({ kind: "rematch" })),
      leave: () => this.#leave(),
      "study-room": async () =>
        this.#room &&
        onReview({ start: null, moves: this.#room.moves, rules: this.#room.rules }, this.#room.names.map(String)),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => action().catch(report);
    setInterval(() => this.#drawClocks(), 200);
  }

  get roomId() {
    return this.#roomId;
  }

  /** The server forgets a connection that drops, so this takes up its place again. @param {boolean} isHosted */
  reconnect(isHosted) {
    this.#isHosted = isHosted;
    if (this.#roomId) this.join(this.#roomId);
    else if (this.#isQueueing) this.#queue().catch(report);
  }

  /** @param {boolean} isShown */
  setShown(isShown) {
    this.#isShown = isShown;
    this.#draw();
  }

  /** @param {string} id */
  async join(id) {
    if (id !== this.#roomId) [this.#room, this.#seat] = [null, null];
    this.#roomId = id;
    this.#isQueueing = false;
    try {
      /** @type {{seat: Side | null}} */
      const { seat } = await this.#ask({ kind: "watch", room: id, token: browserStore.get(`seat:${id}`) });
      this.#seat = seat;
    } catch (error) {
      report(error);
      if (!this.#room) this.#roomId = null;
    }
    this.#draw();
  }

  /** @param {string} square */
  play(square) {
    this.#ask({ kind: "move", ply: this.#room?.moves.length, square }).catch(report);
  }

  /** @template Reply @param {object} action @returns {Promise<Reply>} */
  #ask(action) {
    return this.#connection.ask({ type: "online", action });
  }

  #name() {
    browserStore.set("name", control("name").value);
    return control("name").value;
  }

  #terms() {
    const [seconds, increment] = control("clock").value.split("+").map(Number);
    return { rules: control("online-rules").value, clock: seconds ? { seconds, increment } : null };
  }

  /** @param {Ticket} ticket */
  #accept({ room, token }) {
    browserStore.set(`seat:${room}`, token);
    return this.join(room);
  }

  async #queue() {
    this.#isQueueing = true;
    this.#draw();
    await this.#accept(await this.#ask({ kind: "queue", name: this.#name(), terms: this.#terms() }));
  }

  #leave() {
    [this.#roomId, this.#room, this.#seat, this.#isQueueing] = [null, null, null, false];
    this.#draw();
    return this.#ask({ kind: "leave" });
  }

  /** It takes two presses, so that a slip does not lose the game. */
  async #resign() {
    if (this.#isResigning) return this.#ask({ kind: "resign" });
    this.#isResigning = true;
    this.#draw();
  }

  /** @param {Room} room */
  #update(room) {
    if (room.id !== this.#roomId) return;
    const rematchBegan = room.next && this.#room && !this.#room.next;
    [this.#room, this.#heardAt, this.#isResigning] = [room, performance.now(), false];
    // A seat's token carries over to the rematch.
    const token = browserStore.get(`seat:${room.id}`);
    if (room.next && token) browserStore.set(`seat:${room.next}`, token);
    if (room.next && rematchBegan) this.join(room.next);
    this.#draw();
  }

  #draw() {
    if (!this.#isShown) return;
    const room = this.#room;
    history.replaceState(null, "", this.#roomId ? `#room=${this.#roomId}` : "#online");
    const canSit = room?.names.includes(null) && !this.#seat;
    byId("offline").hidden = this.#isHosted;
    byId("lobby").hidden = !this.#isHosted || room !== null;
    byId("naming").hidden = byId("lobby").hidden && !canSit;
    byId("room").hidden = byId("panel-moves").hidden = room === null;
    say(byId("queue"), this.#isQueueing ? "Stop waiting" : "Quick match");
    if (room) this.#drawRoom(room);
    else this.#drawLobby().catch(report);
  }

  async #drawLobby() {
    /** @type {View} */
    const view = await this.#connection.ask({ type: "view", game: { start: null, moves: [], rules: "standard" } });
    if (this.#room || !this.#isShown) return;
    board.draw({ ...view, legal: {} }, false);
    showPlayers(["Free seat", "Free seat"], null);
    showClocks(null);
    showStatus(
      this.#isQueueing
        ? "Waiting for someone who wants the same rules and clock…"
        : "Invite a friend, or wait for a quick match.",
    );
  }

  /** @param {Room} room */
  #drawRoom(room) {
    const seat = this.#seat;
    const isWaiting = room.names.includes(null);
    const isLive = !isWaiting && !room.result;
    const isOffered = seat !== null && room.offer !== null && room.offer !== seat;
    board.draw(isLive ? room.view : { ...room.view, legal: {} }, isLive && seat === room.view.side);
    const label = (/** @type {string | null} */ name, /** @type {number} */ index) =>
      name === null ? "Free seat" : name + (SIDES[index] === seat ? " (you)" : room.present[index] ? "" : " (away)");
    showPlayers(room.names.map(label), isLive ? room.view.side : null);
    showStatus(
      isWaiting
        ? seat
          ? "Send the link to your friend. The game starts when they join."
          : "A seat is free."
        : describeRoom(room),
    );
    const line = Step.line(room.moves);
    showMoves(line, line.end(), 0, null);
    control("room-link").value = location.href;
    const offer = room.result ? "a rematch" : "a draw";
    say(byId("offer"), room.offer && !room.next ? `${room.offer.toUpperCase()} offers ${offer}.` : "");
    say(byId("draw"), isOffered ? "Accept the draw" : "Offer a draw");
    say(byId("resign"), this.#isResigning ? "Really resign?" : "Resign");
    const shown = {
      sit: isWaiting && !seat,
      draw: isLive && seat && room.offer !== seat,
      decline: isLive && isOffered,
      resign: isLive && seat,
      rematch: room.result && seat && (room.next || room.offer !== seat),
      "study-room": room.result && room.moves.length > 0,
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    this.#drawClocks();
  }

  #drawClocks() {
    const room = this.#room;
    if (!room || !this.#isShown) return;
    const spent = (/** @type {number} */ index) =>
      SIDES[index] === room.ticking ? performance.now() - this.#heardAt : 0;
    showClocks(room.clock && room.millis.map((millis, index) => millis - spent(index)));
  }
}

/** @param {Room} room */
function describeRoom({ result, reason, view }) {
  if (!result || !reason || reason === "board") return describe(view);
  return `${result === "draw" ? "Drawn" : `${result.toUpperCase()} wins`} ${ENDINGS[reason]}.`;
}
