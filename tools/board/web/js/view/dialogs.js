// The dialogs: a question, a new game, sharing, loading and tags.

import { MOST_ADDED } from "../control/loader.js";
import { studyOf } from "../model/game.js";
import { linkTo, linkToLine } from "../model/links.js";
import { RESULT_MARKERS, writePgn } from "../model/pgn.js";
import { endOf, writeFen } from "../model/rules.js";
import { resultOf } from "../model/study.js";
import { counted } from "../model/words.js";
import { button, copyable, fault, field, input, muted, primary, row, select } from "./controls.js";
import { h } from "./dom.js";
import { titleOf } from "./games.js";
import { newGameForm } from "./play.js";

/** @typedef {import("../control/app.js").App} App */

const FAULTS_SHOWN = 100;
const NOTATIONS = [
  ["moves", "Squares: e5 d6 b8"],
  ["index", "index: [40, 36, 4]"],
  ["rowcol", "rowcol: 4 4 3 3 1 1"],
  ["openspiel", "openspiel: 4, 4, 0, 4"],
  ["letters", "letters: ee ea ae"],
  ["boardcell", "boardcell: 5-5 5-1 1-5"],
];
const USUAL_TAGS = ["White", "Black", "Event", "Site", "Date"];
/** @type {Record<string, string>} */
const TAG_LABELS = { White: "X's name", Black: "O's name" };
const FORMS = {
  "new-game": { title: "New game", form: newGameForm },
  share: { title: "Share", form: shareForm },
  open: { title: "Load games", form: loadForm },
  tags: { title: "Tags", form: tagsForm },
};

/** @param {App} app */
export function dialog(app) {
  const { page } = app;
  const shown = page.dialog;
  const close = () => page.dialog === shown && Object.assign(page, { dialog: null });
  const drawn = (/** @type {HTMLElement} */ element) => {
    if (!(element instanceof HTMLDialogElement) || element.open === Boolean(shown)) return;
    if (shown) element.showModal();
    else element.close();
  };
  // The element stays, since closing it is what gives the focus back.
  const props = { drawn, oncancel: close, "aria-labelledby": shown && "dialog-title" };
  if (!shown) return h("dialog.card", props);
  const isQuestion = typeof shown === "object";
  const title = h("h2.title", { id: "dialog-title" }, isQuestion ? shown.title : FORMS[shown].title);
  const answer =
    isQuestion && shown.label && primary(shown.label, () => page.agree(shown), { disabled: !shown.isArmed });
  const body = isQuestion
    ? [title, h("p", {}, shown.text), row(button(answer ? "Cancel" : "Close", close), answer)]
    : [h("div.row.spread", {}, title, button("Close", close)), ...FORMS[shown].form(app)];
  return h(
    "dialog.card",
    props,
    h("div.form", { key: isQuestion ? "question" : shown }, body),
    h("p.muted", { role: "status" }, page.message?.text),
  );
}

/** @param {App} app */
function shareForm({ page, play, analysis }) {
  const isStudy = page.screen === "analyse";
  const study = isStudy ? analysis.study : studyOf(play.game);
  const path = isStudy ? analysis.path : play.replay.moves(play.game);
  const [fen, pgn] = [writeFen(endOf({ start: study.start, moves: path })), writePgn(study)];
  const { address } = page.platform;
  return [
    copyable(page, "Link to these moves", linkToLine(address, study, path)),
    copyable(page, "Link to the position", linkTo(address, { ...study, start: fen, moves: [] })),
    copyable(page, "FEN", fen),
    copyable(page, "PGN, with all variations and notes", pgn),
    row(primary("Save PGN", () => page.platform.download("ninefold.pgn", pgn))),
  ];
}

/** @param {App} app */
function loadForm({ loader }) {
  const pick = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    // The same file may be chosen again, with another notation.
    target.value = "";
    return file && loader.loadFile(file, file.name);
  };
  const text = h("textarea", {
    rows: 3,
    value: loader.text,
    oninput: ({ target }) => Object.assign(loader, { text: target.value }),
  });
  return [
    field("Open a file, or drop one on the page", h("input", { type: "file", onchange: pick })),
    field("Or paste moves, a position, a link, PGN, JSON or a table", text),
    h(
      "div.copyable",
      {},
      field(
        "Moves are written as",
        select(NOTATIONS, loader.notation, (notation) => Object.assign(loader, { notation })),
      ),
      primary("Load", () => loader.loadText()),
    ),
    fault(loader.error),
    loader.isBusy ? h("p", { role: "status" }, "Reading…") : gameList(loader),
  ];
}

/** @param {import("../control/loader.js").Loader} loader */
function gameList(loader) {
  const { list, matches } = loader;
  if (!list) return null;
  const entry = (/** @type {import("../control/loader.js").Listed} */ game) => {
    const { Result, Event, Date: date } = game.tags;
    const about = [`Line ${game.line}`, Result !== "*" && Result, Event, date].filter(Boolean).join(" · ");
    return h(
      "li",
      {},
      h("div", {}, h("bdi", {}, titleOf(game.tags) ?? "A game"), muted(about)),
      button("Open", () => loader.open(game)),
    );
  };
  const { faults } = list;
  const summary = h("summary", {}, `${counted(faults.length, "record")} could not be read`);
  return h(
    "div.form",
    {},
    h("p", { id: "found", role: "status" }, `${counted(list.games.length, "game")} in ${list.name}.`),
    faults.length > 0 &&
      h(
        "details.fault",
        { open: list.games.length === 0 },
        summary,
        faults.slice(0, FAULTS_SHOWN).map((text) => h("p", {}, text)),
      ),
    row(
      input(loader.filter, (filter) => Object.assign(loader, { filter }), {
        type: "search",
        placeholder: "Name, event, result",
        "aria-label": "Search",
      }),
      matches.length > 0 && matches.length <= MOST_ADDED && button("Add all to My games", () => loader.addMatches()),
    ),
    h("ul.list", { id: "loaded" }, matches.slice(0, loader.rows).map(entry)),
    matches.length > loader.rows &&
      row(
        button("Show more", () => Object.assign(loader, { rows: loader.rows * 2 })),
        muted(`${counted(matches.length, "match", "matches")}`),
      ),
  );
}

/** The tag that is being added. */
const newTag = { name: "", value: "" };

/** @param {App} app */
function tagsForm({ analysis }) {
  const { study } = analysis;
  const tag = (/** @type {string} */ name) =>
    field(
      Object.hasOwn(TAG_LABELS, name) ? TAG_LABELS[name] : name,
      h("input", { value: study.tags[name] ?? "", onchange: ({ target }) => analysis.setTag(name, target.value) }),
    );
  const results = [["", "As played"], ...Object.entries(RESULT_MARKERS)];
  const setResult = (/** @type {string} */ result) => analysis.setResult(/** @type {Result} */ (result) || null);
  const part = (/** @type {string} */ label, /** @type {"name" | "value"} */ part) =>
    field(
      label,
      input(newTag[part], (text) => Object.assign(newTag, { [part]: text })),
    );
  const add = () => {
    analysis.setTag(newTag.name.trim(), newTag.value);
    Object.assign(newTag, { name: "", value: "" });
  };
  return [
    h(
      "div.fields",
      {},
      field("Result", select(results, resultOf(study) ?? "", setResult)),
      [...new Set([...USUAL_TAGS, ...Object.keys(study.tags)])].map(tag),
    ),
    h("div.copyable", {}, part("Another tag", "name"), part("Its value", "value"), button("Add", add)),
  ];
}
