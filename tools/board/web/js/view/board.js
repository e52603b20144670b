// A position, and picking a cell in it by pointer or keyboard.

import * as rules from "../model/rules.js";
import { describeBoards } from "../model/words.js";
import { h, names } from "./dom.js";

/** @type {Record<string, number[]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-8, 0],
  PageDown: [8, 0],
  Home: [0, -8],
  End: [0, 8],
};
/** @type {Record<string, string[]>} */
const CLOSED = { x: ["won-x", "won by X"], o: ["won-o", "won by O"], "#": ["drawn", "drawn"] };

/** What is written on a cell, and said of it. @typedef {{text?: string, spoken: string, classes: string}} Note */

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {((square: string) => void) | null} onPick Gets a legal square, while a move may be made.
 * @property {Map<string, Note>} [notes]
 * @property {number[]} [atStake] The boards that a mark's reason names.
 * @property {boolean} [isIdle] No board is lit.
 */

/** @param {import("../control/page.js").Page} page @param {Scene} scene */
export function board(page, { position, onPick, notes, atStake, isIdle }) {
  const playable = isIdle ? [] : rules.playableBoards(position);
  const legal = isIdle ? [] : rules.legalMoves(position);
  // The board is one stop for the Tab key. In a new position, that stop is among the legal moves.
  const isNew = page.focus.ply !== position.ply && legal.length > 0;
  const stop = isNew ? legal[Math.floor(legal.length / 2)] : page.focus.square;

  const cell = (/** @type {number} */ index) => {
    const [square, owner, note] = [rules.SQUARES[index], position.cells[index], notes?.get(rules.SQUARES[index])];
    const [isLegal, isLast] = [legal.includes(square), square === position.last];
    const sendsTo = onPick && isLegal ? rules.playableBoards(rules.play(position, square)) : null;
    const effect = sendsTo && (sendsTo.length > 0 ? `sends to ${describeBoards(sendsTo)}` : "ends the game");
    const label = [square, owner === "." ? "empty" : owner.toUpperCase(), isLast && "last move", effect, note?.spoken];
    const props = {
      type: "button",
      class: names(isLegal && "legal", isLast && "last", note?.classes),
      tabindex: square === stop ? 0 : -1,
      "data-square": square,
      "data-sends": sendsTo?.join(" "),
      "aria-disabled": !sendsTo,
      "aria-label": label.filter(Boolean).join(", "),
      onclick: () =>
        onPick && (isLegal ? onPick(square) : page.say(`not ${square}: ${rules.objection(position, square)}`)),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
        event.preventDefault();
        page.focus = { square: stepFrom(square, STEPS[event.key]), ply: position.ply };
      },
    };
    const mark = owner !== "." ? owner : sendsTo && `ghost ${position.side}`;
    return h("button.cell", props, mark && h("i.mark", { class: mark }), note?.text);
  };

  const small = (/** @type {number} */ index) => {
    const state = position.boards[index];
    const [style, spoken] = CLOSED[state] ?? (playable.includes(index) ? ["playable", "playable"] : ["", "open"]);
    const props = {
      role: "group",
      class: names(style, state !== "." && "closed", atStake?.includes(index) && "at-stake"),
      "aria-label": `${rules.BOARD_NAMES[index]} board, ${spoken}`,
    };
    const cells = rules.NINE.map((offset) => cell(index * 9 + offset));
    return h("div.small", props, cells, "xo".includes(state) && h("i.mark", { class: state }));
  };

  const labels = (/** @type {string} */ kind, /** @type {string} */ text) =>
    h(`div.${kind}`, { "aria-hidden": true }, ...[...text].map((label) => h("span", {}, label)));
  return h(
    "div.big",
    { role: "group", "aria-label": "Board", drawn: followKeyboard },
    h("div.boards", {}, rules.NINE.map(small)),
    winningLine(position),
    labels("files", "abcdefghi"),
    labels("ranks", "987654321"),
  );
}

/** It stops at the edges. @param {string} square @param {number[]} step */
function stepFrom(square, step) {
  const [row, column] = rules.rowAndColumn(square).map((at, axis) => Math.min(Math.max(at + step[axis], 0), 8));
  return rules.squareAt(row, column);
}

/** Keeps the keyboard's focus on the Tab stop. A pointer's is left where it is. @param {HTMLElement} element */
function followKeyboard(element) {
  const stop = element.querySelector('[tabindex="0"]');
  if (element.querySelector(":focus-visible") && stop instanceof HTMLElement) stop.focus({ preventScroll: true });
}

/** @param {Position} position */
function winningLine({ boards, side }) {
  const line = rules.lineOf(boards, rules.opponent(side));
  if (!line) return null;
  const [x1, y1, x2, y2] = [line[0], line[2]].flatMap((board) => [(board % 3) + 0.5, Math.floor(board / 3) + 0.5]);
  const stroke = (/** @type {string} */ style) => h(`line.${style}`, { x1, y1, x2, y2 });
  return h("svg.line", { viewBox: "0 0 3 3", "aria-hidden": true }, stroke("halo"), stroke("stroke"));
}
