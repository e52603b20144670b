// A stand-in for `ninefold-board`, with engines that play at random. The real one has tests of its own.

import assert from "node:assert/strict";
import { endOf, legalMoves, objection, opponent, outcome, play, SIDES } from "../../web/js/model/rules.js";

function refuse(cause) {
  throw new RangeError(cause);
}

export class MockServer {
  rooms = new Map();
  /** Each move that an engine has given, after the moves that it was asked about. */
  engineMoves = new Set();
  /** How often the engines fail, in percent. */
  failures = 0;
  onMove = () => {};
  #clients = new Set();
  #waiter = null;
  #random;

  constructor(random) {
    this.#random = random;
  }

  connect(send) {
    const client = { send, room: null, seat: null };
    this.#clients.add(client);
    return client;
  }

  disconnect(client) {
    this.#clients.delete(client);
    this.#leave(client);
  }

  receive(client, { id, type, ...request }) {
    try {
      const ok = type === "online" ? this.#act(client, id, request.action) : this.#answer(client, id, type, request);
      if (ok !== undefined) client.send({ id, ok });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      client.send({ id, error: error.message, retry: error.message === "busy" });
    }
  }

  #answer(client, id, type, { game, task }) {
    const random = this.#random;
    if (type === "hello") return { engines: [{}], online: true, address: null };
    if (type === "stop") return null;
    if (type === "theory") return [...game.moves, null].map((_, ply) => this.#knownMoves(game, ply));
    if (random.chance(this.failures)) refuse(random.pick(["busy", "crashed"]));
    if (task.kind === "review")
      return game.moves.map((_, ply) => random.verdict(endOf({ ...game, moves: game.moves.slice(0, ply) })));
    const moves = legalMoves(endOf(game));
    assert(moves.length > 0, "an engine was asked about a finished game");
    if (task.kind === "analyse") {
      const lines = moves.map((move) => ({ chance: 0.5, proven: null, depth: 1, pv: [move] }));
      client.send({ id, progress: lines });
      return lines;
    }
    const move = random.chance(this.failures) ? "a1" : random.pick(moves);
    this.engineMoves.add([...game.moves, move].join());
    return move;
  }

  /** Its theory is the first two legal moves, for three plies. */
  #knownMoves(game, ply) {
    const moves = ply < 3 ? legalMoves(endOf({ ...game, moves: game.moves.slice(0, ply) })).slice(0, 2) : [];
    return moves.map((move) => ({ move, mirrors: [], chance: 0.5, pv: [move], positions: 1, only_move: false }));
  }

  #act(client, id, { kind, token, name, ...action }) {
    const held = [...this.rooms.values()].find(({ tokens }) => token && tokens.includes(token));
    if (kind === "find" || (held && (kind === "invite" || kind === "queue"))) return held ? { room: held.id } : null;
    if (kind === "peek") return { ...this.rooms.get(action.room), tokens: undefined };
    if (kind === "invite") return this.#open(action.terms, [name, null], [token, null]);
    if (kind === "queue") return this.#enqueue({ client, id, token, name, ...action });
    if (kind === "leave" || kind === "watch") this.#leave(client);
    if (kind === "leave") return null;
    if (kind === "watch") {
      client.room = this.rooms.get(action.room) ?? refuse("there is no such game");
      client.seat = (token && SIDES[client.room.tokens.indexOf(token)]) || null;
    }
    const room = client.room ?? refuse("you are not in a game");
    if (kind === "sit" && !room.tokens.includes(token)) {
      if (room.reason) refuse("the game is over");
      if (room.tokens[1]) refuse("both seats are taken");
      [room.names[1], room.tokens[1]] = [name, token];
    } else if (kind !== "watch" && kind !== "sit")
      this.#play(room, client.seat ?? refuse("not a player"), kind, action);
    this.#announce(room);
    return kind === "watch" ? { seat: client.seat } : null;
  }

  #play(room, seat, kind, { ply, square }) {
    if (Boolean(room.reason) !== (kind === "rematch") || room.next) refuse("not now");
    const finish = (result, reason) => Object.assign(room, { result, reason, offer: null });
    const isAgreed = room.offer === opponent(seat);
    if (kind === "move") {
      const position = endOf({ start: null, moves: room.moves });
      if (ply !== room.moves.length || position.side !== seat || !room.tokens[1]) refuse("it is not your turn");
      assert.equal(objection(position, square), null);
      this.onMove(position, square);
      room.moves.push(square);
      const result = outcome(play(position, square), room.rules);
      if (result) finish(result, "board");
    } else if (kind === "abort") finish(null, "abort");
    else if (kind === "resign") finish(opponent(seat), "resignation");
    else if (kind === "claim") finish(seat, "abandonment");
    else if (kind === "decline-draw" || !isAgreed) room.offer = kind === "decline-draw" ? null : seat;
    else if (kind === "draw") finish("draw", "agreement");
    else room.next = this.#open(room, room.names.toReversed(), room.tokens.toReversed()).room;
  }

  #enqueue(waiter) {
    this.#leave(waiter.client);
    const first = this.#waiter;
    if (!first || first.visitor === waiter.visitor) {
      first?.client.send({ id: first.id, error: "you are waiting in another tab" });
      this.#waiter = waiter;
      return undefined;
    }
    const ticket = this.#open(waiter.terms, [first.name, waiter.name], [first.token, waiter.token]);
    first.client.send({ id: first.id, ok: ticket });
    this.#waiter = null;
    return ticket;
  }

  #open({ rules, clock }, names, tokens) {
    const id = `room${this.rooms.size}`;
    const fresh = {
      moves: [],
      millis: [9000, 9000],
      ticking: null,
      result: null,
      reason: null,
      offer: null,
      next: null,
    };
    this.rooms.set(id, { id, rules, clock, names, tokens, ...fresh });
    return { room: id };
  }

  #leave(client) {
    const { room } = client;
    if (this.#waiter?.client === client) this.#waiter = null;
    [client.room, client.seat] = [null, null];
    if (room) this.#announce(room);
  }

  #announce(room) {
    const audience = [...this.#clients].filter((client) => client.room === room);
    const present = SIDES.map((side) => audience.some(({ seat }) => seat === side));
    const claimIn = present.map((isPresent) => (isPresent ? null : 60000));
    for (const client of audience) client.send({ room: { ...room, tokens: undefined, present, claimIn } });
  }
}
