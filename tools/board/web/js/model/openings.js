// Looking up the first moves of a game in the built-in analysis.

import { mirror } from "./mirrors.js";
import { endOf, legalMoves } from "./rules.js";

/** Of a line's eight images, the first in the alphabet. `src/make/openings.rs` picks the same. @param {string[]} moves */
function fold(moves) {
  const images = Array.from({ length: 8 }, (_, symmetry) => moves.map((move) => mirror(move, symmetry)).join(" "));
  return images.sort()[0];
}

/**
 * The moves after `line`, best first, with those that mirror each other together. Past the analysis there are none.
 * @param {Openings} openings
 * @param {string[]} line
 */
export function explore(openings, line) {
  const chances = openings[fold(line)];
  if (!chances) return [];
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const move of legalMoves(endOf({ start: null, moves: line }))) {
    const folded = fold([...line, move]).slice(-2);
    groups.set(folded, [...(groups.get(folded) ?? []), move]);
  }
  return [...groups]
    .map(([folded, moves]) => ({ moves, chance: chances[folded] / 1000 }))
    .sort((left, right) => right.chance - left.chance);
}
