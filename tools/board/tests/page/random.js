// Seeded chance, so that a failure can be run again.

import { legalMoves, play } from "../../web/js/model/rules.js";

const WORDS = [
  "a",
  "Zoë",
  '"',
  "\\",
  "{x}",
  "[%review 0 0 - -]",
  "[Event",
  "1-0",
  "(",
  ";",
  "#",
  "%",
  "\n",
  "<b>",
  "棋",
  "$1",
];

export class Random {
  #state;

  constructor(seed) {
    this.#state = seed;
  }

  /** From 0 to below `limit`. */
  below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  chance(percent) {
    return this.below(1000) < percent * 10;
  }

  pick(list) {
    return list[this.below(list.length)];
  }

  /** Text that is awkward for PGN. */
  text() {
    return Array.from({ length: this.below(6) }, () => this.pick(WORDS)).join(this.pick([" ", ""]));
  }

  /** Up to `length` legal moves. */
  line(position, length) {
    const move = length > 0 && this.pick(legalMoves(position));
    return move ? [move, ...this.line(play(position, move), length - 1)] : [];
  }

  verdict(position) {
    const standing = () =>
      this.pick([
        { chance: this.below(1001) / 1000, proven: null },
        { chance: 0.5, proven: "draw" },
        { chance: 0, proven: "loss" },
      ]);
    const mark = this.pick([null, null, "inaccuracy", "mistake", "blunder"]);
    const better = mark && this.pick(legalMoves(position));
    return {
      before: standing(),
      after: standing(),
      better,
      mark,
      ...(mark && { reason: "X takes a board.", refutation: [], better_line: [better], boards: [0, 4] }),
      facts: ["wins-board", "takes-centre"].slice(this.below(3)),
    };
  }
}
