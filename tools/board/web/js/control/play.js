// A game on this screen, between people and engines.

import { BUILT_IN, bestMove, THINKING_MILLIS } from "../engine/built-in.js";
import { movesAfterRedo, movesAfterUndo, newGame, ownSide, playerOf, stampOf, withMove } from "../model/game.js";
import { endOf, opponent, SIDES, writeFen } from "../model/rules.js";
import { Replay } from "./replay.js";

/** An engine waits this long before it thinks, so that the eye can follow. */
const PAUSE_MILLIS = 300;

/** What the next game will be. `people` says which sides they take. @typedef {{people: Side | "both" | "none", engines: Player[], rules: Rules}} Setup */

/** @param {EngineInfo} engine @param {number} [level] @returns {Player} */
export function enginePlayer({ name }, level) {
  return level === undefined ? { name, engine: name } : { name: `${name} level ${level}`, engine: name, level };
}

/** @param {number} elo @returns {Player} */
export function ratedPlayer(elo) {
  return { name: `${BUILT_IN.name} rated ${elo}`, engine: BUILT_IN.name, elo };
}

/** @type {Setup} */
const FIRST_SETUP = { people: "x", engines: [enginePlayer(BUILT_IN, 3), enginePlayer(BUILT_IN, 3)], rules: "standard" };

export class Play {
  replay = new Replay();
  /** Where the next game starts, if not on the empty board. @type {Course | null} */
  nextStart = null;
  /** Choices that count only once the game is started. @type {Partial<Setup>} */
  #draft = {};
  #isPaused;
  /** @type {{stamp: string, square: string | null, verdict: Verdict | null} | null} */
  #hint = null;
  /** The game as it began. It is stored at its first move. @type {Game} */
  #opening;
  #page;

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    this.#page = page;
    const unfinished = page.library.games().find((game) => !game.online && !game.reason);
    this.#opening = page.library.settleOn("game", unfinished ?? this.#makeGame());
    this.#isPaused = page.library.recall("paused", false);
  }

  get isPaused() {
    return this.#isPaused;
  }

  set isPaused(isPaused) {
    this.#isPaused = isPaused;
    this.#page.library.remember("paused", isPaused);
  }

  get game() {
    return this.#page.library.game(this.#opening.id) ?? this.#opening;
  }

  get setup() {
    return {
      ...this.#page.library.setting("setup", FIRST_SETUP),
      ...(this.#page.dialog === "new-game" && this.#draft),
    };
  }

  /** @param {Partial<Setup>} change */
  changeSetup(change) {
    Object.assign(this.#draft, change);
  }

  /** @param {Course | null} start */
  askForNewGame(start) {
    [this.nextStart, this.#draft, this.#page.dialog] = [start, {}, "new-game"];
  }

  startNewGame() {
    this.#page.library.setSetting("setup", this.setup);
    this.open(this.#makeGame(this.nextStart));
  }

  /** @param {Game} game */
  open(game) {
    [this.#opening, this.isPaused, this.nextStart] = [game, false, null];
    this.#page.library.remember("game", game);
    this.#page.show("play");
  }

  /** Called when a game is deleted. @param {string} id */
  forget(id) {
    if (id !== this.#opening.id) return;
    this.#opening = this.#makeGame();
    this.#page.library.remember("game", this.#opening);
  }

  get canMove() {
    const { game } = this;
    return !game.reason && !playerOf(game, endOf(game).side).engine && this.replay.isAtEnd(game);
  }

  /** @param {string} stamp The state of the game that the person saw. @param {string} square */
  move(stamp, square) {
    const next = this.canMove && stamp === stampOf(this.game) && withMove(this.game, square);
    if (next) this.#page.library.save(next);
  }

  /** @param {string} stamp */
  undo(stamp) {
    const { game } = this;
    const moves = movesAfterUndo(game);
    if (!moves || stamp !== stampOf(game)) return;
    if (game.reason) {
      this.open(newGame(this.#page.newId(), this.#page.platform.now(), game.players, { ...game, moves }));
      this.#page.say("This is a new game from that position. The finished one is in My games.");
    } else this.#page.library.save({ ...game, moves, takenBack: [...game.takenBack, game.moves] });
    this.isPaused = game.players.every((player) => player.engine);
  }

  /** @param {string} stamp */
  redo(stamp) {
    const moves = movesAfterRedo(this.game);
    if (moves && stamp === stampOf(this.game)) this.#page.library.save({ ...this.game, moves });
  }

  resign() {
    const { id } = this.game;
    this.#page.confirm("Resign?", "The game ends, and you lose it.", "Resign", () => {
      const [game, side] = [this.game, ownSide(this.game)];
      if (game.id === id && side && !game.reason)
        this.#page.library.save({ ...game, result: opponent(side), reason: "resignation" });
    });
  }

  askForHint() {
    this.#hint = this.hint ?? { stamp: stampOf(this.game), square: null, verdict: null };
  }

  get hint() {
    return this.#hint?.stamp === stampOf(this.game) && this.canMove ? this.#hint : null;
  }

  /** @returns {import("../engine/thinker.js").Job | null} */
  job() {
    const { game, hint } = this;
    const stamp = stampOf(game);
    if (hint && !hint.square) {
      const onAnswer = (/** @type {unknown} */ square) => Object.assign(hint, { square });
      return { key: `hint ${stamp}`, thought: bestMove(game), onAnswer };
    }
    if (hint?.square && !hint.verdict) {
      const course = { rules: game.rules, start: writeFen(endOf(game)), moves: [hint.square] };
      const onAnswer = (/** @type {unknown} */ verdicts) =>
        Object.assign(hint, { verdict: /** @type {Verdict[]} */ (verdicts)[0] });
      return { key: `why ${stamp}`, thought: { game: course, engine: 0, task: { kind: "review" } }, onAnswer };
    }
    const player = playerOf(game, endOf(game).side);
    if (game.reason || !player.engine || this.isPaused) return null;
    const engine = this.#page.engines.list.findIndex(({ name }) => name === player.engine);
    const task = /** @type {const} */ ({ kind: "move", level: player.level, elo: player.elo, millis: THINKING_MILLIS });
    return {
      key: `move ${stamp} ${engine}`,
      thought: engine < 0 ? new Error(`${player.engine} is not on this server`) : { ...bestMove(game), engine, task },
      delay: PAUSE_MILLIS,
      onAnswer: (square) => {
        // Another tab may have moved, and this one may not have heard yet.
        if (stamp !== stampOf(this.game)) return;
        const next = withMove(this.game, String(square));
        if (!next) throw new Error(`${player.name}: answered '${square}', which is not a legal move`);
        this.#page.library.save(next);
      },
    };
  }

  /** @param {Course | null} start */
  #makeGame(start = null) {
    const { people, engines, rules } = this.setup;
    const player = (/** @type {Side} */ side, /** @type {number} */ index) => {
      if (people === "both") return { name: `Player ${side.toUpperCase()}` };
      return people === side ? { name: "You" } : engines[people === "none" ? index : 0];
    };
    const course = start ?? { rules, start: null, moves: [] };
    return newGame(this.#page.newId(), this.#page.platform.now(), SIDES.map(player), course);
  }
}
