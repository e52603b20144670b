// What opening theory says of the line that is on the screen.

import { Setback } from "../connection.js";
import { endOf } from "../model/rules.js";
import { startsWith } from "../model/study.js";

/** After a failure that passes, such as a connection that is not yet open, and after any other. */
const [SETBACK_MILLIS, FAILURE_MILLIS] = [300, 10000];

export class Theory {
  /** @type {{course: Course, known: KnownMove[][]} | null} */
  #answer = null;
  #isBusy = false;
  #page;

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    this.#page = page;
  }

  /** Asks about `course`, unless the last answer covers it. @param {Course} course */
  want({ rules, start, moves }) {
    const course = { rules, start, moves };
    if (this.#isBusy || this.movesAfter(course)) return;
    this.#isBusy = true;
    const finish = (/** @type {KnownMove[][] | null} */ known) => {
      [this.#isBusy, this.#answer] = [false, known ? { course, known } : this.#answer];
    };
    this.#page.engines.theory(course).then(
      (known) => this.#page.run(() => finish(known)),
      (error) => this.#page.later(error instanceof Setback ? SETBACK_MILLIS : FAILURE_MILLIS, () => finish(null)),
    );
  }

  /** The known moves at the end of `course`, once they have come. @param {Course} course */
  movesAfter({ rules, start, moves }) {
    const asked = this.#answer?.course;
    const isCovered = asked?.rules === rules && asked.start === start && startsWith(asked.moves, moves);
    return (isCovered && this.#answer?.known[moves.length]) || null;
  }

  /** Where `course` leaves theory, in words, if it starts in it and does. @param {Course} course */
  describeDeparture(course) {
    const knownAt = (/** @type {number} */ index) =>
      this.movesAfter({ ...course, moves: course.moves.slice(0, index) });
    const index = course.moves.findIndex(
      (played, index) => !knownAt(index)?.some(({ move, mirrors }) => [move, ...mirrors].includes(played)),
    );
    if (index < 0 || !knownAt(index) || !knownAt(0)?.length) return null;
    const first = endOf({ start: course.start, moves: [] }).ply;
    const numbered = (/** @type {number} */ index) =>
      `${Math.floor((first + index) / 2) + 1}${(first + index) % 2 ? "…" : "."} ${course.moves[index]}`;
    const best = knownAt(index)?.[0]?.move;
    return best
      ? `${(first + index) % 2 ? "O" : "X"} left known theory with ${numbered(index)}, where the main line is ${best}.`
      : `Known theory ends after ${numbered(index - 1)}.`;
  }
}
