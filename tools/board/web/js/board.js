// Drawing a position, and picking a cell by pointer or keyboard.

import { make, shape } from "./dom.js";

export const BOARD_NAMES = [
  "top left",
  "top",
  "top right",
  "left",
  "centre",
  "right",
  "bottom left",
  "bottom",
  "bottom right",
];
const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const FILES = "abcdefghi";
/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** What is written on a cell, and said of it. @typedef {{text: string, spoken: string, classes: string[]}} Note */

/** @param {number} row @param {number} column */
function squareAt(row, column) {
  return `${FILES[column]}${9 - row}`;
}

/** @param {number[]} boards */
export function describeBoards(boards) {
  return boards.length === 1 ? `the ${BOARD_NAMES[boards[0]]} board` : "any open board";
}

export class Board {
  /** @type {Map<string, {button: HTMLButtonElement, mark: HTMLElement, note: HTMLElement, board: number, index: number}>} */
  #cells = new Map();
  /** @type {{element: HTMLElement, mark: HTMLElement}[]} */
  #boards = [];
  #line = shape("svg", { class: "line", viewBox: "0 0 3 3", "aria-hidden": "true" });
  /** @type {View | null} */
  #view = null;
  #canMove = false;
  /** @type {(square: string) => void} */
  onPick = () => {};

  /** @param {HTMLElement} parent */
  constructor(parent) {
    const boards = make("div", { className: "boards" }, ...NINE.map((board) => this.#makeBoard(board)));
    const labels = (/** @type {string} */ className, /** @type {string} */ text) =>
      make("div", { className, ariaHidden: "true" }, ...[...text].map((label) => make("span", {}, label)));
    parent.append(
      make("div", { className: "big" }, boards, this.#line, labels("files", FILES), labels("ranks", "987654321")),
    );
  }

  /** @param {View} view @param {boolean} canMove @param {Map<string, Note>} notes */
  draw(view, canMove, notes = new Map()) {
    const hasChanged = view.fen !== this.#view?.fen;
    this.#view = view;
    this.#canMove = canMove;
    const legal = Object.keys(view.legal);
    const playable = new Set(legal.map((square) => this.#cells.get(square)?.board));
    for (const board of NINE) this.#drawBoard(board, view.boards[board], playable.has(board));
    for (const square of this.#cells.keys()) this.#drawCell(square, view, notes.get(square));
    this.#line.replaceChildren();
    if (view.line) {
      const [x1, y1, x2, y2] = [view.line[0], view.line[2]].flatMap((board) => [
        (board % 3) + 0.5,
        Math.floor(board / 3) + 0.5,
      ]);
      this.#line.append(shape("line", { x1, y1, x2, y2 }));
    }
    if (!hasChanged) return;
    const hadFocus = [...this.#cells.values()].some(({ button }) => button.matches(":focus-visible"));
    this.#pointAt(null);
    this.#setTabStop(legal[Math.floor(legal.length / 2)] ?? "e5", hadFocus);
  }

  /** @param {number} board */
  #makeBoard(board) {
    const buttons = NINE.map((cell) => {
      const row = Math.floor(board / 3) * 3 + Math.floor(cell / 3);
      const column = (board % 3) * 3 + (cell % 3);
      const square = squareAt(row, column);
      const [mark, note] = [make("i"), make("span")];
      const button = make("button", { type: "button", tabIndex: -1 }, mark, note);
      button.dataset.square = square;
      button.onclick = () => this.#canMove && this.#view?.legal[square] && this.onPick(square);
      button.onpointerenter = button.onfocus = () => this.#pointAt(square);
      button.onpointerleave = button.onblur = () => this.#pointAt(null);
      button.onkeydown = (event) => {
        const step = STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        this.#setTabStop(squareAt((row + step[0] + 9) % 9, (column + step[1] + 9) % 9), true);
      };
      this.#cells.set(square, { button, mark, note, board, index: board * 9 + cell });
      return button;
    });
    const mark = make("i");
    const element = make("div", { role: "group" }, ...buttons, mark);
    this.#boards.push({ element, mark });
    return element;
  }

  /** @param {number} board @param {string} state @param {boolean} isPlayable */
  #drawBoard(board, state, isPlayable) {
    const { element, mark } = this.#boards[board];
    const [classes, spoken] =
      {
        x: ["closed won-x", "won by X"],
        o: ["closed won-o", "won by O"],
        "#": ["closed drawn", "drawn"],
      }[state] ?? (isPlayable ? ["playable", "playable"] : ["", "open"]);
    element.className = `small ${classes}${element.classList.contains("target") ? " target" : ""}`;
    element.ariaLabel = `${BOARD_NAMES[board]} board, ${spoken}`;
    mark.className = "xo".includes(state) ? `mark ${state}` : "mark";
  }

  /** @param {string} square @param {View} view @param {Note | undefined} note */
  #drawCell(square, view, note) {
    const cell = this.#cells.get(square);
    if (!cell) return;
    const owner = view.cells[cell.index];
    const sendsTo = this.#canMove ? view.legal[square] : undefined;
    const isLast = square === view.last;
    cell.button.className = ["cell", view.legal[square] && "legal", isLast && "last", ...(note?.classes ?? [])]
      .filter(Boolean)
      .join(" ");
    cell.mark.className = owner !== "." ? `mark ${owner}` : sendsTo ? `mark ghost ${view.side}` : "mark";
    cell.note.textContent = note?.text ?? "";
    cell.button.ariaDisabled = String(!sendsTo);
    const effect = sendsTo && (sendsTo.length > 0 ? `sends to ${describeBoards(sendsTo)}` : "ends the game");
    const state = owner === "." ? "empty" : owner.toUpperCase();
    cell.button.ariaLabel = [square, state, isLast && "last move", effect, note?.spoken].filter(Boolean).join(", ");
  }

  /** Outlines where a move would send the opponent. @param {string | null} square */
  #pointAt(square) {
    const targets = (square && this.#canMove && this.#view?.legal[square]) || [];
    for (const board of NINE) this.#boards[board].element.classList.toggle("target", targets.includes(board));
  }

  /** The board is one stop for the Tab key. @param {string} square @param {boolean} takeFocus */
  #setTabStop(square, takeFocus) {
    for (const [name, { button }] of this.#cells) button.tabIndex = name === square ? 0 : -1;
    if (takeFocus) this.#cells.get(square)?.button.focus();
  }
}
