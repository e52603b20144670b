// Positions, results and values in words.

import { BOARD_NAMES, count, lineOf, opponent, playableBoards, SIDES } from "./rules.js";

export const RULES_NAMES = { standard: "Standard rules", codingame: "CodinGame rules" };
export const RULES_CHOICES = [
  ["standard", "Standard: no line is a draw"],
  ["codingame", "CodinGame: more boards wins"],
];
/** @type {Record<string, string>} */
const FACTS = {
  "wins-board": "wins a board",
  "draws-board": "draws a board",
  "takes-centre": "takes the centre",
  "makes-threat": "threatens a line of boards",
  "blocks-threat": "blocks a line of boards",
  "sends-to-winnable": "sends the opponent to a board that they can win",
  "forces-block": "forces a block",
  "gives-free-move": "gives a free move",
};

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?…]$/.test(text) ? "" : ".");
}

/** @param {number} number @param {string} noun */
export function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

/** @param {number[]} boards */
export function describeBoards(boards) {
  return boards.length === 1 ? `the ${BOARD_NAMES[boards[0]]} board` : "any open board";
}

/** @param {Position} position */
export function describeTurn(position) {
  const last = position.last ? `${opponent(position.side).toUpperCase()} played ${position.last}. ` : "";
  return `${last}${position.side.toUpperCase()} to move in ${describeBoards(playableBoards(position))}.`;
}

/** A sentence to follow one about a move, or nothing. @param {string[]} facts */
export function describeFacts(facts) {
  const effects = facts.map((fact) => (Object.hasOwn(FACTS, fact) ? FACTS[fact] : fact)).join(" and ");
  return effects && ` It ${effects}.`;
}

/** Who won, and why. @param {Result | null} result @param {Reason | null} reason @param {Position} end @param {string[]} names */
export function describeEnding(result, reason, end, names) {
  if (!result) return { headline: "Game aborted", cause: "It does not count." };
  if (result === "draw") {
    const cause = { board: "No move is left, and nobody has three boards in a line.", agreement: "By agreement." };
    return { headline: "Draw", cause: reason === "board" || reason === "agreement" ? cause[reason] : "As recorded." };
  }
  const [winner, loser] = [result, opponent(result)].map((side) => side.toUpperCase());
  const [won, lost] = [result, opponent(result)].map((side) => count(end.boards, side));
  /** @type {Partial<Record<Reason, string>>} */
  const causes = {
    board: lineOf(end.boards, result) ? "Three boards in a line." : `More boards: ${won} to ${lost}.`,
    resignation: `${loser} resigned.`,
    time: `${loser} ran out of time.`,
    abandonment: `${loser} left the game.`,
  };
  const name = names[SIDES.indexOf(result)];
  return { headline: `${winner} wins${name ? `: ${name}` : ""}`, cause: (reason && causes[reason]) ?? "As recorded." };
}

/** @param {Clock | null} clock */
export function describeClock(clock) {
  if (!clock) return "No clock";
  const time = clock.seconds % 60 === 0 ? `${clock.seconds / 60} min` : `${clock.seconds} s`;
  return `${time} + ${clock.increment} s`;
}

/** An estimate is never shown as certain. @param {number} chance */
export function percentOf(chance) {
  return Math.min(99, Math.max(1, Math.round(chance * 100)));
}

/** A value in a few characters. @param {Omit<Line, "depth" | "pv">} line */
export function shortValue({ chance, proven, cp, bound }) {
  if (proven) return proven[0].toUpperCase();
  const sign = bound ? { lower: "≥", upper: "≤" }[bound] : "";
  return sign + (chance === null ? `${(cp ?? 0) < 0 ? "" : "+"}${cp}` : percentOf(chance));
}

/** @param {Omit<Line, "depth" | "pv">} line */
export function describeValue(line) {
  return line.proven ? `proven ${line.proven}` : shortValue(line) + (line.chance === null ? " cp" : "%");
}
