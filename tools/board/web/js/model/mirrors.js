// Rotations and reflections of the board.

import { boardOf, playableBoards, rowAndColumn, SQUARES, squareAt } from "./rules.js";

const SYMMETRIES = [0, 1, 2, 3, 4, 5, 6, 7];

/** @param {string} square @param {number} symmetry From 0 to 7. */
export function mirror(square, symmetry) {
  const [row, column] = rowAndColumn(square).map((at, axis) => (symmetry & (1 << axis) ? 8 - at : at));
  return symmetry & 4 ? squareAt(column, row) : squareAt(row, column);
}

/** Gives a move's mirror images in `position`, the move among them. Marks in closed boards do not count. @param {Position} position */
export function mirrorsIn(position) {
  const playable = playableBoards(position);
  const look = (/** @type {string} */ square) => {
    const board = boardOf(square);
    if (position.boards[board] !== ".") return `closed ${position.boards[board]}`;
    return `${position.cells[SQUARES.indexOf(square)]} ${playable.includes(board)}`;
  };
  const kept = SYMMETRIES.filter((turn) => SQUARES.every((square) => look(square) === look(mirror(square, turn))));
  return (/** @type {string} */ move) => [...new Set(kept.map((turn) => mirror(move, turn)))];
}
