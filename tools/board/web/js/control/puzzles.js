// Puzzles: the built-in ones, whose answers are proven, and the mistakes that a review found.

import { bestMove } from "../engine/built-in.js";
import { endOf, objection, outcome, play, writeFen } from "../model/rules.js";
import { lineThrough, stepsAlong } from "../model/study.js";

/** @typedef {{rules: Rules, fen: string, answer: string, played: string}} Mistake */
/**
 * A move that was tried. The engine judges tries at a mistake, so those are `pending` for a moment.
 * @typedef {{square: string, state: "pending" | "right" | "wrong" | "shown", after: Standing | null, reply: string | null}} Attempt
 */

/** The mistakes and blunders in a line, by one side or both. @param {Study} study @param {string[]} path @param {Side | null} side @returns {Mistake[]} */
export function mistakesIn(study, path, side) {
  let position = endOf({ start: study.start, moves: [] });
  return stepsAlong(study, lineThrough(study, path))
    .slice(1)
    .flatMap(({ move, review }) => {
      const before = position;
      position = play(before, move);
      const isMistake = review?.mark && review.mark !== "inaccuracy" && (side ?? before.side) === before.side;
      if (!isMistake || !review.better || objection(before, review.better)) return [];
      return { rules: study.rules, fen: writeFen(before), answer: review.better, played: move };
    });
}

export class Puzzles {
  /** The rule set of the built-in puzzles. @type {Rules} */
  rules;
  /** While there are any, these are set in place of the built-in puzzles. @type {Mistake[]} */
  mistakes = [];
  mistakeIndex = 0;
  /** @type {Attempt | null} */
  attempt = null;
  /** @type {Map<Rules, Puzzle[]>} */
  #loaded = new Map();
  #index = 0;
  #page;

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    this.#page = page;
    this.rules = page.library.setting("puzzle-rules", /** @type {Rules} */ ("standard"));
  }

  get all() {
    return this.#loaded.get(this.rules) ?? null;
  }

  async load() {
    const { rules } = this;
    this.#loaded.set(rules, /** @type {Puzzle[]} */ (await this.#page.platform.loadData(`puzzles-${rules}`)));
    if (rules === this.rules) this.chooseRules(rules);
  }

  /** @param {Rules} rules */
  chooseRules(rules) {
    if (rules !== this.rules) this.#page.library.setSetting("puzzle-rules", rules);
    this.rules = rules;
    if (this.all) this.chooseLevel(this.#page.library.setting("puzzle-level", 1));
    else this.attempt = null;
  }

  /** @returns {Puzzle | Mistake | undefined} */
  get current() {
    return this.mistakes[this.mistakeIndex] ?? this.all?.[this.#index];
  }

  /** The puzzle's position, with the move tried and the reply to it. @returns {Course} */
  get course() {
    const { current, attempt } = this;
    const moves = [attempt?.square, attempt?.reply].filter((move) => typeof move === "string");
    return { rules: current && "rules" in current ? current.rules : this.rules, start: current?.fen ?? null, moves };
  }

  /** The positions that have been solved. */
  get solved() {
    return this.#page.library.setting("solved", /** @type {string[]} */ ([]));
  }

  /** Goes to the first puzzle from that level on that is not solved. @param {number} level */
  chooseLevel(level) {
    const first = this.all?.findIndex((puzzle) => puzzle.level >= level) ?? 0;
    this.#goTo(Math.max(first, 0), true);
  }

  next() {
    if (this.mistakeIndex + 1 < this.mistakes.length) [this.mistakeIndex, this.attempt] = [this.mistakeIndex + 1, null];
    else if (this.mistakes.length > 0) this.stopPractice();
    else this.#goTo(this.#index + 1, false);
  }

  /** @param {Mistake[]} mistakes */
  practise(mistakes) {
    [this.mistakes, this.mistakeIndex, this.attempt] = [mistakes, 0, null];
    this.#page.show("puzzles");
  }

  stopPractice() {
    this.practise([]);
    this.#page.show("analyse");
  }

  /** @param {string} fen The puzzle that the person saw. @param {string} square */
  try(fen, square) {
    const { current } = this;
    if (current?.fen !== fen || this.attempt || objection(endOf(this.course), square)) return;
    this.attempt = { square, state: square === current.answer ? "right" : "pending", after: null, reply: null };
    if (!("refutations" in current)) return;
    if (square === current.answer) return this.#page.library.setSetting("solved", [...new Set([...this.solved, fen])]);
    const [proven, reply] = current.refutations[square];
    this.attempt = { square, state: "wrong", after: { proven, chance: proven === "draw" ? 0.5 : 0 }, reply };
  }

  showAnswer() {
    if (this.current) this.attempt = { square: this.current.answer, state: "shown", after: null, reply: null };
  }

  /** Another move may be as good as the review's, so the engine judges the try, and then refutes it. @returns {import("../engine/thinker.js").Job | null} */
  job() {
    const { attempt, course: game } = this;
    if (attempt?.state !== "pending") return null;
    const key = `${game.start} ${attempt.square}`;
    if (attempt.after) {
      const onAnswer = (/** @type {unknown} */ reply) => {
        play(endOf(game), String(reply));
        Object.assign(attempt, { state: "wrong", reply });
      };
      return { key: `refute ${key}`, thought: bestMove(game), onAnswer };
    }
    return {
      key: `judge ${key}`,
      thought: { game, engine: 0, task: { kind: "review" } },
      onAnswer: (answer) => {
        const [{ mark, after }] = /** @type {Verdict[]} */ (answer);
        const isSame = this.current && "played" in this.current && this.current.played === attempt.square;
        const isOver = outcome(endOf(game), game.rules);
        Object.assign(attempt, { after, state: !mark && !isSame ? "right" : isOver ? "wrong" : "pending" });
      },
    };
  }

  /** @param {number} from @param {boolean} keepsLevel */
  #goTo(from, keepsLevel) {
    const [all, solved] = [this.all ?? [], new Set(this.solved)];
    const isNew = (/** @type {Puzzle} */ puzzle, /** @type {number} */ index) =>
      index >= from && !solved.has(puzzle.fen) && (!keepsLevel || puzzle.level === all[from].level);
    const unsolved = all.findIndex(isNew);
    this.#index = unsolved < 0 ? from % all.length : unsolved;
    if (this.mistakes.length === 0) this.attempt = null;
    this.#page.library.setSetting("puzzle-level", all[this.#index]?.level ?? 1);
  }
}
