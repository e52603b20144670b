// The list of moves: the main line in columns, with comments and variations between its rows.

import { endOf } from "../model/rules.js";
import { SIGNS } from "../model/study.js";
import { h } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {Study} study @param {string[]} current @param {(path: string[]) => void} goTo */
export function moveList({ start, root, ending }, current, goTo) {
  const firstPly = endOf({ start, moves: [] }).ply;
  const place = current.join(" ");
  const isByO = (/** @type {string[]} */ path) => (firstPly + path.length) % 2 === 0;
  const number = (/** @type {string[]} */ path) => Math.ceil((firstPly + path.length) / 2);

  /** @param {Step} step @param {string[]} path @param {string} prefix */
  const move = (step, path, prefix = "") => {
    const isCurrent = path.length === current.length && path.join(" ") === place;
    const signs = step.glyphs.map((glyph) => SIGNS[glyph] || ` $${glyph}`).join("");
    const isStop = isCurrent || (current.length === 0 && step === root.children[0]);
    const props = { type: "button", "aria-current": isCurrent, tabindex: isStop ? 0 : -1, onclick: () => goTo(path) };
    return h("button.move", props, prefix + step.move + signs);
  };

  /** A line as running text. @param {Step[]} choices @param {string[]} before @returns {Child[]} */
  const prose = ([step, ...others], before, needsNumber = true) => {
    if (!step) return [];
    const path = [...before, step.move];
    const prefix = isByO(path) ? (needsNumber ? `${number(path)}… ` : "") : `${number(path)}. `;
    const extras = notes(step, others, before);
    return [move(step, path, prefix), ...extras, ...prose(step.children, path, extras.length > 0)];
  };

  /** @param {Step} step @param {Step[]} others @param {string[]} before @returns {Child[]} */
  const notes = (step, others, before) => [
    ...(step.comment ? [h("span.comment", { dir: "auto" }, step.comment)] : []),
    ...others.map((other) => h("div.variation", {}, prose([other], before))),
  ];

  const items = notes(root, [], []);
  let [parent, before, startsRow] = [root, /** @type {string[]} */ ([]), true];
  while (parent.children.length > 0 && before.length !== ending?.length) {
    const [step, ...others] = parent.children;
    const [path, extras] = [[...before, step.move], notes(step, others, before)];
    if (!isByO(path) || startsRow) items.push(h("span.number", {}, `${number(path)}.`));
    if (isByO(path) && startsRow) items.push(h("span.gap", {}, "…"));
    items.push(move(step, path), ...extras);
    [parent, before, startsRow] = [step, path, extras.length > 0];
  }
  items.push(...parent.children.map((step) => h("div.variation", {}, prose([step], before))));
  const props = { id: "moves", "data-place": place, drawn: scrollToCurrent };
  return h("div", props, items.length > 0 ? items : h("span.comment", {}, "No moves yet."));
}

/** Only when the move or the width changes, so that the list can be scrolled while the engine thinks. @param {HTMLElement} list */
export function scrollToCurrent(list) {
  const view = `${list.dataset.place} ${innerWidth}`;
  if (list.dataset.scrolledTo === view) return;
  list.dataset.scrolledTo = view;
  const current = list.querySelector('[aria-current="true"]');
  if (!(current instanceof HTMLElement)) return list.scrollTo(0, 0);
  list.scrollTo(
    current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2,
    current.offsetTop - list.clientHeight / 2,
  );
}
