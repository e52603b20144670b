// The list of moves.

import { byId, make, refill } from "./dom.js";

/** @typedef {import("./tree.js").Step} Step */

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {Step} root
 * @param {Step} current
 * @param {number} firstPly
 * @param {((step: Step) => void) | null} onPick
 */
export function showMoves(root, current, firstPly, onPick) {
  /** @param {Step} step @param {number} ply @param {boolean} startsLine */
  const item = (step, ply, startsLine) => {
    const mark = step.review?.mark;
    const button = make(
      "button",
      { type: "button", onclick: () => onPick?.(step) },
      step.move + (mark ? SIGNS[mark] : ""),
    );
    button.ariaCurrent = String(step === current);
    button.tabIndex = onPick && step === current ? 0 : -1;
    if (mark) button.ariaLabel = `${step.move}, ${mark}`;
    const number = `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."}`;
    return make("span", { className: "turn" }, ply % 2 === 0 || startsLine ? number : "", button);
  };
  /** @param {Step | undefined} first @param {number} firstAt @returns {(Node | string)[]} */
  const line = (first, firstAt) => {
    /** @type {(Node | string)[]} */
    const items = [];
    let startsLine = true;
    for (let step = first, ply = firstAt; step; step = step.children[0], ply++) {
      const [main, ...others] = step.parent?.children ?? [];
      items.push(item(step, ply, startsLine), " ");
      startsLine = step === main && others.length > 0;
      if (startsLine)
        items.push(...others.map((other) => make("span", { className: "variation" }, ...line(other, ply))));
    }
    return items;
  };
  const list = byId("moves");
  refill(list, line(root.children[0], firstPly));
  const shown = list.querySelector('[aria-current="true"]');
  if (shown instanceof HTMLElement) list.scrollTop = shown.offsetTop - list.clientHeight / 2;
}
