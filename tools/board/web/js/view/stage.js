// What the screens with a board have in common: the players, the status, the step buttons and the layout.

import { endOf, SIDES } from "../model/rules.js";
import { newStudy } from "../model/study.js";
import { describeEnding } from "../model/words.js";
import { board } from "./board.js";
import { button, card } from "./controls.js";
import { h } from "./dom.js";
import { moveList, scrollToCurrent } from "./moves.js";

/** @typedef {import("./dom.js").Child} Child */
const LOW_MILLIS = 10000;

/**
 * @param {import("../control/page.js").Page} page
 * @param {import("./board.js").Scene} scene
 * @param {Child} above The players, or a title.
 * @param {Child[]} below What must stay in sight with the board.
 * @param {Child[]} panels
 */
export function stage(page, scene, above, below, panels) {
  return h(
    "main.stage",
    { key: page.screen },
    h("div.above", {}, above),
    h("div.table", {}, board(page, scene)),
    h("div.desk", {}, h("div.below", {}, below), h("div.panels", {}, panels)),
  );
}

/** @param {string[]} labels @param {Side | null} active @param {number[] | null} millis */
export function players(labels, active, millis = null) {
  const player = (/** @type {Side} */ side, /** @type {number} */ index) =>
    h(
      "div.player",
      { class: side === active && "active", id: `player-${side}` },
      h("i.mark", { class: side, role: "img", "aria-label": side.toUpperCase() }),
      h("bdi", {}, labels[index]),
      millis && h("time", { class: millis[index] < LOW_MILLIS && "low" }, clockFace(millis[index])),
    );
  return h("div.players", {}, SIDES.map(player));
}

/** @param {number} millis */
function clockFace(millis) {
  const seconds = Math.ceil(Math.max(0, millis) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** One element on every screen, so that a screen reader announces each change. @param {string} text @param {string} [headline] */
export function status(text, headline) {
  const props = { id: "status", role: "status", class: headline && "ending" };
  return h("p", props, headline && h("strong", {}, `${headline}. `), text);
}

/** @param {Game} game */
export function ending(game) {
  const names = game.players.map(({ name }) => name);
  const { headline, cause } = describeEnding(game.result, game.reason, endOf(game), names);
  return status(cause, headline);
}

/** @param {Course} course @param {number} at @param {(at: number) => void} goTo */
export function stepper(course, at, goTo) {
  const { length } = course.moves;
  const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ to, key = "") => {
    const isStuck = to === at || to < 0 || to > length;
    // A disabled button would lose the focus at either end of the game.
    const props = {
      "aria-label": `${label} move`,
      "aria-disabled": isStuck,
      "aria-keyshortcuts": key || null,
      "data-repeats": true,
    };
    return button(sign, () => isStuck || goTo(to), props);
  };
  const steps = [step("«", "First", 0), step("‹", "Previous", at - 1, "ArrowLeft")];
  return h(
    "div.stepper",
    {},
    steps,
    strip(course, at, goTo),
    step("›", "Next", at + 1, "ArrowRight"),
    step("»", "Last", length),
  );
}

/** The moves in one row, for a phone, where the whole list is out of sight of the board. @param {Course} course @param {number} at @param {(at: number) => void} goTo */
function strip({ start, moves }, at, goTo) {
  const firstPly = endOf({ start, moves: [] }).ply;
  const item = (/** @type {string} */ move, /** @type {number} */ index) => {
    const [ply, isCurrent] = [firstPly + index, index + 1 === at];
    const props = { type: "button", "aria-current": isCurrent, tabindex: -1, onclick: () => goTo(index + 1) };
    return h("button.move", props, ply % 2 ? move : `${ply / 2 + 1}. ${move}`);
  };
  const props = { id: "strip", tabindex: 0, role: "group", "aria-label": "Recent moves" };
  return h("div", { ...props, "data-place": `${at} ${moves.length}`, drawn: scrollToCurrent }, moves.map(item));
}

/** The step buttons and the moves of a game that is only being looked at. @param {Game} game @param {import("../control/replay.js").Replay} replay */
export function history(game, replay) {
  const shown = replay.moves(game);
  return {
    position: endOf({ start: game.start, moves: shown }),
    steps: stepper(game, shown.length, (length) => replay.goTo(game, length)),
    moves: card(
      "Moves",
      moveList(newStudy(game), shown, (path) => replay.goTo(game, path.length)),
    ),
  };
}
