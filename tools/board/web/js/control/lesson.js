// The first lesson, played on the board.

import { BOARD_NAMES, boardOf, endOf, legalMoves, objection, play, playableBoards } from "../model/rules.js";

const REPLY_MILLIS = 600;

/**
 * @typedef {object} Stage
 * @property {string} title
 * @property {string} task
 * @property {string} [moves] Its position. Without one it goes on from the last stage, after a reply by O.
 * @property {string} [answer] The one right move, if not every legal move is.
 * @property {(position: Position) => string} praise
 */

/** @param {Position} position */
const sentTo = (position) => BOARD_NAMES[playableBoards(position)[0]];

/** @type {Stage[]} */
export const STAGES = [
  {
    title: "Nine boards",
    task: "There are nine small boards, and you are X. Play in any cell.",
    moves: "",
    praise: (position) => `You took a ${sentTo(position)} cell, so O must play in the ${sentTo(position)} board.`,
  },
  {
    title: "The forced board",
    task: "It works both ways: the cell that O takes names your board. Play in the board that is lit.",
    praise: (position) => `Right. Now O must play in the ${sentTo(position)} board. Think where each move sends them.`,
  },
  {
    title: "Winning a board",
    task: "Three in a line wins a small board. You have two in the centre board. Win it.",
    moves: "d6 b8 e6 e8",
    answer: "f6",
    praise: () => "The board is yours, and it is closed. A full board is closed too.",
  },
  {
    title: "The free move",
    task: "O took a centre cell, but the centre board is closed. So you may play in any open board.",
    moves: "d6 b8 e6 e8 f6 h8",
    praise: () => "That was a free move. They are strong, so take care not to give your opponent one.",
  },
  {
    title: "Winning the game",
    task: "Three boards in a line win the game. You have two along the top. Win the third.",
    moves: "a8 a6 b8 d6 c8 h6 d8 b6 e8 e6 f8 i6 g8 c6 h8 f6",
    answer: "i8",
    praise: () =>
      "You won. If no move is left and nobody has a line, it is a draw; under CodinGame rules, more boards wins.",
  },
];

export class Lesson {
  index = 0;
  /** @type {string[]} */
  moves = [];
  /** What is said of the last try. @type {string | null} */
  remark = null;
  isDone = false;
  #page;

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    this.#page = page;
    Object.assign(this, page.library.recall("lesson", {}));
    if (!this.isDone && !this.canMove) this.#replySoon();
  }

  /** So that a reload goes on from here. */
  remember() {
    const { index, moves, remark, isDone } = this;
    this.#page.library.remember("lesson", { index, moves, remark, isDone });
  }

  get position() {
    return endOf({ start: null, moves: this.moves });
  }

  get canMove() {
    return !this.isDone && this.position.side === "x";
  }

  /** @param {number} index */
  goTo(index) {
    const given = STAGES[index].moves;
    if (given === undefined && (this.index !== index - 1 || !this.isDone)) return;
    [this.index, this.remark, this.isDone] = [index, null, false];
    if (given !== undefined) this.moves = given.match(/\S+/g) ?? [];
    else this.#replySoon();
  }

  /** @param {string} square */
  try(square) {
    if (!this.canMove || objection(this.position, square)) return;
    const stage = STAGES[this.index];
    if (stage.answer && square !== stage.answer) this.remark = "That is allowed, but look for your two in a row.";
    else {
      [this.remark, this.isDone] = [stage.praise(play(this.position, square)), true];
      this.moves = [...this.moves, square];
      if (this.index === STAGES.length - 1) this.#page.library.setSetting("has-learnt", true);
    }
  }

  /** O's reply sends X to another board, so that the jump can be seen. */
  #replySoon() {
    const { moves, position } = this;
    const movesOn = (/** @type {string} */ square) => playableBoards(play(position, square))[0] !== boardOf(square);
    this.#page.later(REPLY_MILLIS, () => {
      if (this.moves === moves) this.moves = [...moves, ...legalMoves(position).filter(movesOn).slice(1, 2)];
    });
  }
}
