// A position as a plain object. It owns none of the module's memory, so it is collected like any other.

import { Cursor, readLine } from "../dist/ninefold.js";

/** @typedef {{fen: string, before: Step | null}} Step */

/** @type {{cursor: Cursor, fen: string} | null} */
let loaded = null;

/** @param {Step} step */
function cursorAt({ fen }) {
  loaded ??= { cursor: new Cursor(), fen: "" };
  if (loaded.fen !== fen) loaded.cursor.set(fen);
  loaded.fen = fen;
  return loaded.cursor;
}

export class Position {
  /** Steps never change, so copies share them. @type {Step} */
  #step;
  /** @type {string} */
  #rules;

  /** @param {string | Position} source */
  constructor(source = "") {
    if (source instanceof Position) {
      [this.#step, this.#rules] = [source.#step, source.#rules];
      return;
    }
    const [rules, start, ...later] = readLine(source ?? "");
    this.#rules = rules;
    this.#step = later.reduce((before, fen) => ({ fen, before }), /** @type {Step} */ ({ fen: start, before: null }));
  }

  /** @param {string} square */
  play(square) {
    const cursor = cursorAt(this.#step);
    cursor.play(square);
    this.#step = { fen: cursor.fen(), before: this.#step };
    loaded = { cursor, fen: this.#step.fen };
  }

  undo() {
    const { before } = this.#step;
    if (!before) return undefined;
    const square = this.lastMove;
    this.#step = before;
    return square;
  }

  legalMoves() {
    return cursorAt(this.#step).legalMoves();
  }

  /** @param {string} [rules] */
  outcome(rules) {
    return cursorAt(this.#step).outcome(rules ?? this.#rules);
  }

  /** @param {string} [rules] */
  openings(rules) {
    return JSON.parse(cursorAt(this.#step).openings(rules ?? this.#rules));
  }

  /** @param {string} square */
  markAt(square) {
    return cursorAt(this.#step).markAt(square);
  }

  boards() {
    return cursorAt(this.#step).boards();
  }

  get sideToMove() {
    return cursorAt(this.#step).sideToMove;
  }

  get forcedBoard() {
    return cursorAt(this.#step).forcedBoard;
  }

  get lastMove() {
    return cursorAt(this.#step).lastMove;
  }

  get ply() {
    return cursorAt(this.#step).ply;
  }

  clone() {
    return new Position(this);
  }

  toString() {
    return this.#step.fen;
  }
}
