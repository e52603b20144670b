// The board with the players above it and the status below.

import { Board, describeBoards } from "./board.js";
import { byId, SIDES, say } from "./dom.js";

export const board = new Board(byId("board"));

/** @param {string[]} names @param {Side | null} active */
export function showPlayers(names, active) {
  SIDES.forEach((side, index) => {
    byId(`player-${side}`).classList.toggle("active", side === active);
    say(byId(`player-${side}`).children[1], names[index]);
  });
}

/** @param {number[] | null} millis */
export function showClocks(millis) {
  SIDES.forEach((side, index) => {
    const seconds = Math.ceil(Math.max(0, millis?.[index] ?? 0) / 1000);
    say(
      byId(`player-${side}`).children[2],
      millis ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "",
    );
  });
}

/** @param {string} text */
export function showStatus(text) {
  say(byId("status"), text);
}

/** The last move, and then whose turn it is or how the game ended. @param {View} view */
export function describe(view) {
  const side = view.side.toUpperCase();
  const last = view.last ? `${side === "X" ? "O" : "X"} played ${view.last}. ` : "";
  if (view.result === "draw") return `${last}The game is drawn.`;
  if (view.result) return `${last}${view.result.toUpperCase()} wins${view.line ? "" : " with more boards"}.`;
  const boardOf = (/** @type {string} */ square) =>
    Math.floor((9 - Number(square[1])) / 3) * 3 + Math.floor((square.charCodeAt(0) - 97) / 3);
  return `${last}${side} to move in ${describeBoards([...new Set(Object.keys(view.legal).map(boardOf))])}.`;
}
