// The Analyse screen.

import { TERMINATIONS } from "../model/game.js";
import { mirrorsIn } from "../model/mirrors.js";
import { endOf, outcome, readRules } from "../model/rules.js";
import { lineThrough, SIGNS, stepAt } from "../model/study.js";
import * as words from "../model/words.js";
import { button, card, muted, row, select } from "./controls.js";
import { h, names } from "./dom.js";
import { explorerCard } from "./explorer.js";
import { moveList } from "./moves.js";
import { reviewCard } from "./review.js";
import { players, stage, status, stepper } from "./stage.js";

/** @typedef {import("../control/app.js").App} App */

const LINES_SHOWN = 3;
const SIGN_NAMES = ["", "Good move", "Mistake", "Brilliant move", "Blunder", "Interesting move", "Dubious move"];

/** The move of the line that the pointer went down on. The lines may change before it comes up. @type {string | null} */
let pressed = null;

/** @param {App} app */
export function analysisScreen(app) {
  const { page, analysis } = app;
  const { study, path, place, course, lines, steps } = analysis;
  const { shownLine } = analysis;
  const position = endOf({ ...course, moves: shownLine ?? path });
  const result = outcome(position, study.rules);
  const line = lineThrough(study, path);
  const pick = (/** @type {string} */ square) => analysis.move(place, square);
  const nextVerdict = stepAt(study, line.slice(0, path.length + 1))?.review;
  const scene = {
    position,
    onPick: shownLine ? null : pick,
    notes: shownLine ? undefined : cellNotes(position, lines, (path.length < line.length && nextVerdict) || null),
    atStake: steps[steps.length - 1].review?.boards ?? [],
  };
  const labels = [study.tags.White ?? "X", study.tags.Black ?? "O"];
  const below = [
    gauge(position, result, shownLine ? undefined : lines[0]),
    shownLine
      ? status(`The engine's line. ${result ? "" : words.describeTurn(position)}`)
      : studyStatus(study, path, position),
    stepper(analysis.wholeCourse, path.length, (length) => analysis.goTo(line.slice(0, length))),
  ];
  const moves = card(
    "Moves",
    moveList(study, path, (path) => analysis.goTo(path)),
    editor(app),
  );
  const isOver = outcome(endOf(course), study.rules) !== null;
  const panels = [
    studyBar(app),
    reviewCard(app),
    engineCard(app, isOver),
    moves,
    explorerCard(app),
    studyCard(app, isOver),
  ];
  return stage(page, scene, players(labels, result ? null : position.side), below, panels);
}

/** @param {Position} position @param {Line[]} lines @param {Verdict | null} verdict On the move that was played from here. */
function cellNotes(position, lines, verdict) {
  /** @type {Map<string, import("./board.js").Note>} */
  const notes = new Map();
  const imagesOf = mirrorsIn(position);
  for (const [rank, line] of lines.entries()) {
    const spoken = names(rank === 0 && "best,", words.describeValue(line));
    const note = {
      text: words.shortValue(line),
      spoken,
      classes: names(rank === 0 && "best", line.proven && "proven"),
    };
    for (const square of imagesOf(line.pv[0])) if (!notes.has(square)) notes.set(square, note);
  }
  if (verdict?.mark && verdict.better) {
    const note = notes.get(verdict.better);
    notes.set(verdict.better, {
      ...note,
      spoken: names(note?.spoken, "was the better move"),
      classes: names(note?.classes, "better"),
    });
  }
  return notes;
}

/** @param {Study} study @param {string[]} path @param {Position} position */
function studyStatus(study, path, position) {
  const onBoard = outcome(position, study.rules);
  const stated = path.join() === lineThrough(study).join() ? study.result : null;
  if (!onBoard && !stated) return status(words.describeTurn(position));
  const reasons = /** @type {Reason[]} */ (Object.keys(TERMINATIONS));
  const reason = reasons.find((reason) => TERMINATIONS[reason] === study.tags.Termination) ?? null;
  const { headline, cause } = words.describeEnding(onBoard ?? stated, onBoard ? "board" : reason, position, []);
  return status(cause, headline);
}

/** It is empty unless there is a chance for this very position. @param {Position} position @param {Result | null} result @param {Line | undefined} best */
function gauge({ side }, result, best) {
  const chance = best?.chance ?? null;
  const forX = result ? { x: 1, draw: 0.5, o: 0 }[result] : chance !== null && side === "o" ? 1 - chance : chance;
  const sign = (/** @type {Side} */ of) =>
    best?.bound ? ((best.bound === "lower") === (of === side) ? "≥" : "≤") : "";
  const label = (/** @type {Side} */ of, /** @type {number} */ share, /** @type {number} */ percent) =>
    result || best?.proven ? ["loses", "draws", "wins"][share * 2] : `${sign(of)}${percent}%`;
  const percent = words.percentOf(forX ?? 0);
  return h(
    "div",
    { id: "gauge", class: forX === null && "unknown" },
    h("b", {}, forX === null ? "X" : `X ${label("x", forX, percent)}`),
    h("span.bar", {}, h("span", { style: { width: `${(forX ?? 0.5) * 100}%` } })),
    h("b", {}, forX === null ? "O" : `O ${label("o", 1 - forX, 100 - percent)}`),
  );
}

/** @param {App} app @param {boolean} isOver */
function engineCard({ page, analysis }, isOver) {
  const { lines, place } = analysis;
  const engine = page.engines.list.find(({ name }) => name === analysis.engine);
  const choices = [...page.engines.list.map(({ name }) => [name, name]), ["", "No engine"]];
  const item = (/** @type {number} */ rank) => {
    const line = lines[rank];
    const props = {
      type: "button",
      disabled: !line,
      "aria-label": line ? null : "No line",
      onpointerdown: () => {
        pressed = line?.pv[0];
      },
      onclick: (/** @type {MouseEvent} */ { detail }) => analysis.move(place, (detail > 0 && pressed) || line?.pv[0]),
    };
    return h("li", {}, h("button", props, h("b", {}, line && words.describeValue(line)), line?.pv.join(" ")));
  };
  const wait = analysis.stored.toReview ? "Reviewing" : page.thinker.setback ? "Waiting" : "";
  const progress = wait || (lines.length > 0 && `Depth ${lines[0].depth}`);
  const isForeign = lines.some((line) => line.chance === null);
  return card(
    "Engine",
    h(
      "div.row.spread",
      {},
      select(choices, engine?.name ?? "", (name) => analysis.chooseEngine(name), { "aria-label": "Engine" }),
      h("span.muted", { id: "depth" }, progress),
    ),
    engine &&
      !isOver &&
      h(
        "ol",
        { id: "lines", "aria-label": "Best lines" },
        Array.from({ length: LINES_SHOWN }, (_, rank) => item(rank)),
      ),
    page.thinker.setback && muted(words.sentence(page.thinker.setback)),
    engine && !engine.hasRules && muted("This engine has no Rules option, so it cannot be told which rules apply."),
    engine &&
      muted(
        isForeign
          ? "Scores are on this engine's own scale."
          : "The mover's chance, with a draw as half. W, D and L are proven.",
      ),
  );
}

/** The comment, the sign and the place of the current move. @param {App} app */
function editor({ analysis }) {
  const { study, steps, path, place } = analysis;
  const step = steps[steps.length - 1];
  const isMain = lineThrough(study).join().startsWith(path.join());
  const sign = (/** @type {number} */ glyph) =>
    button(SIGNS[glyph], () => analysis.toggleSign(place, glyph), {
      "aria-pressed": step.glyphs.includes(glyph),
      "aria-label": SIGN_NAMES[glyph],
      title: SIGN_NAMES[glyph],
      disabled: !step.move,
    });
  const comment = h("textarea", {
    key: place,
    rows: 1,
    dir: "auto",
    value: step.comment,
    "aria-label": "Comment",
    placeholder: step.move ? `Comment on ${step.move}` : "Comment on the start",
    oninput: ({ target }) => analysis.setComment(place, target.value),
  });
  return h(
    "div.editor",
    {},
    comment,
    h("div.signs", {}, [3, 1, 5, 6, 2, 4].map(sign)),
    row(
      button("Make main line", () => analysis.promote(place), { disabled: isMain }),
      button("Delete from here", () => analysis.askToCut(place), { disabled: !step.move }),
    ),
  );
}

/** @param {App} app */
function studyBar({ page, analysis }) {
  const choose = (/** @type {string} */ name) => analysis.changeRules(readRules(name));
  return h(
    "div.row",
    { id: "study-bar" },
    select(Object.entries(words.RULES_NAMES), analysis.study.rules, choose, { "aria-label": "Rules" }),
    button("Load", () => Object.assign(page, { dialog: "open" })),
    button("Share", () => Object.assign(page, { dialog: "share" })),
  );
}

/** @param {App} app @param {boolean} isOver */
function studyCard({ page, analysis, play }, isOver) {
  const { study, course } = analysis;
  return card(
    "Study",
    row(
      button("Tags", () => Object.assign(page, { dialog: "tags" })),
      button("New study", () => analysis.openEmpty(study.rules)),
      button("Play from here", () => play.askForNewGame(course), { disabled: isOver }),
    ),
  );
}
