// The analysis board. It works on a study, and never on a game.

import { ownSide, stampOf, studyOf } from "../model/game.js";
import { readPgn, writePgn } from "../model/pgn.js";
import { endOf, objection, outcome } from "../model/rules.js";
import * as tree from "../model/study.js";

/** The engine waits this long, so that stepping quickly through a game starts no searches. */
const SETTLING_MILLIS = 80;
/** The time between the moves of a line that is played out. */
const SHOWING_MILLIS = 900;

export class Analysis {
  /** The name of the engine, or nothing for none. */
  engine;
  /** The study as it was opened. A copy of a game, or an empty board, is stored at its first change. @type {StoredStudy} */
  #opened;
  /** @type {string[]} */
  #path;
  /** @type {{pgn: string, study: Study} | null} */
  #parsed = null;
  /** @type {{key: string, lines: Line[]} | null} */
  #findings = null;
  /** @type {{place: string, moves: string[]} | null} */
  #showing = null;
  #page;

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    this.#page = page;
    const latest = page.library.all().find((item) => item.kind === "study");
    this.#opened = page.library.settleOn("study", latest ?? this.#wrap(emptyStudy("standard")));
    this.#path = page.library.settleOn("path", tree.lineThrough(this.study));
    this.engine = page.library.recall("analyst", page.engines.list[0].name);
  }

  get stored() {
    return this.#page.library.study(this.#opened.id) ?? this.#opened;
  }

  get study() {
    const { pgn } = this.stored;
    if (this.#parsed?.pgn !== pgn) this.#parsed = { pgn, study: readPgn(pgn) };
    return this.#parsed.study;
  }

  /** The root and each step to the position on the board. Another tab may have cut the path short. */
  get steps() {
    return tree.stepsAlong(this.study, this.#path);
  }

  get path() {
    return this.#path.slice(0, this.steps.length - 1);
  }

  /** @returns {Course} */
  get course() {
    return { rules: this.study.rules, start: this.study.start, moves: this.path };
  }

  /** The line through the position on the board, to its end. @returns {Course} */
  get wholeCourse() {
    return { ...this.course, moves: tree.lineThrough(this.study, this.path) };
  }

  /** Names the position on the board, so that input meant for another can be told. */
  get place() {
    return `${this.#opened.id} ${this.path.join(" ")}`;
  }

  /** What the engine has found here. Nothing is ever shown for another position. */
  get lines() {
    return this.#findings?.key === this.#searchKey() ? this.#findings.lines : [];
  }

  /** @param {StoredStudy} stored @param {string[]} [path] */
  open(stored, path) {
    this.#opened = stored;
    this.#page.library.remember("study", stored);
    this.goTo(path ?? tree.lineThrough(this.study));
    this.#page.show("analyse");
  }

  /** @param {Rules} rules */
  openEmpty(rules) {
    this.open(this.#wrap(emptyStudy(rules)));
  }

  /** Stores a study from outside, unless it is there already. @param {Study} study */
  add(study) {
    const stored = this.#wrap(study);
    const same = this.#page.library.all().find((item) => item.kind === "study" && item.pgn === stored.pgn);
    if (!same) this.#page.library.save(stored);
    return same?.kind === "study" ? same : stored;
  }

  /** Opens the study of a game as it stands now. @param {Game} game */
  openGame(game, moves = game.moves) {
    this.open({ ...this.#wrap(studyOf(game)), id: stampOf(game), side: ownSide(game) }, moves);
  }

  /** Called when a study is deleted. @param {string} id */
  forget(id) {
    if (id !== this.#opened.id) return;
    this.#opened = this.#wrap(emptyStudy("standard"));
    this.#page.library.remember("study", this.#opened);
  }

  /** @param {string[]} path */
  goTo(path) {
    [this.#path, this.#showing] = [path, null];
    this.#page.library.remember("path", path);
  }

  /** @param {string} place @param {string} square */
  move(place, square) {
    if (place !== this.place || objection(endOf(this.course), square)) return;
    const path = [...this.path, square];
    this.#edit((study) => tree.extend(study, path));
    this.goTo(path);
  }

  /** The moves on the board while one of a mark's lines is played out. The study is not changed. */
  get shownLine() {
    return this.#showing?.place === this.place ? this.#showing.moves : null;
  }

  /** @param {string} place @param {"refutation" | "better_line"} which */
  showLine(place, which) {
    const line = this.steps.at(-1)?.review?.[which];
    if (place !== this.place || !line) return;
    const showing = { place, moves: which === "refutation" ? this.path : this.path.slice(0, -1) };
    // A line from a file may be wrong, and then this throws.
    endOf({ ...this.course, moves: [...showing.moves, ...line] });
    this.#showing = showing;
    for (const [index, move] of line.entries())
      this.#page.later(SHOWING_MILLIS * (index + 1), () => showing.moves.push(move));
  }

  /** Plays the review's better move in place of the last one. @param {string} place */
  playBetter(place) {
    const better = this.steps.at(-1)?.review?.better;
    if (place !== this.place || !better) return;
    this.goTo(this.path.slice(0, -1));
    this.move(this.place, better);
  }

  /** @param {string} place */
  promote(place) {
    if (place === this.place) this.#edit((study) => tree.promote(study, this.path));
  }

  /** @param {string} place */
  askToCut(place) {
    const { path } = this;
    this.#page.confirm(`Delete ${path.at(-1)}?`, "The moves after it in this study go too.", "Delete", () => {
      if (place !== this.place) return;
      this.#edit((study) => tree.cut(study, path));
      this.goTo(path.slice(0, -1));
    });
  }

  /** @param {string} place @param {string} text */
  setComment(place, text) {
    this.#editStep(place, (step) => Object.assign(step, { comment: tree.cleanComment(text) }));
  }

  /** A move has one of the six signs, or none. Its other glyphs stay. @param {string} place @param {number} glyph */
  toggleSign(place, glyph) {
    this.#editStep(place, (step) => {
      const others = step.glyphs.filter((other) => !tree.SIGNS[other]);
      step.glyphs = step.glyphs.includes(glyph) ? others : [glyph, ...others];
    });
  }

  /** @param {string} name @param {string} value */
  setTag(name, value) {
    this.#edit((study) => tree.setTag(study, name, value));
  }

  /** @param {Result | null} result */
  setResult(result) {
    this.#edit((study) => tree.setResult(study, result));
  }

  /** Results and reviews depend on the rules, so this opens a copy without them. @param {Rules} rules */
  changeRules(rules) {
    const { pgn, id } = this.stored;
    const study = { ...readPgn(pgn), rules };
    tree.removeReviews(study.root);
    if (study.result) tree.setResult(study, null);
    if (this.#page.library.study(id)) this.#page.say("This is a copy under those rules. The original is in My games.");
    this.open(this.#wrap(study), this.path);
  }

  /** @param {string} engine */
  chooseEngine(engine) {
    this.engine = engine;
    this.#page.library.remember("analyst", engine);
  }

  /** Asks for a review of the line being shown. The request is stored, so no click or reload loses it. */
  review() {
    const line = tree.lineThrough(this.study, this.path);
    const isDone = tree.stepsAlong(this.study, line).every((step) => step.review || !step.move);
    if (!isDone) this.#page.library.save({ ...this.stored, toReview: line });
  }

  stopReview() {
    if (this.stored.toReview) this.#page.library.save({ ...this.stored, toReview: null });
  }

  /** @returns {import("../engine/thinker.js").Job | null} */
  reviewJob() {
    const { id, toReview: moves } = this.stored;
    if (!moves) return null;
    return {
      key: `review ${id} ${moves}`,
      thought: { game: { ...this.course, moves }, engine: 0, task: { kind: "review" } },
      onAnswer: (answer) => {
        const verdicts = /** @type {Verdict[]} */ (answer);
        if (verdicts.length !== moves.length) throw new Error("the review ran out of time");
        this.#edit((study) => tree.addReview(study, moves, verdicts));
        this.stopReview();
      },
    };
  }

  /** @returns {import("../engine/thinker.js").Job | null} */
  job() {
    const [key, game] = [this.#searchKey(), this.course];
    const engine = this.#page.engines.list.findIndex(({ name }) => name === this.engine);
    if (engine < 0 || outcome(endOf(game), game.rules)) return null;
    const show = (/** @type {unknown} */ lines) => {
      this.#findings = { key, lines: /** @type {Line[]} */ (lines) };
    };
    const thought = { game, engine, task: /** @type {const} */ ({ kind: "analyse" }) };
    return { key, thought, delay: SETTLING_MILLIS, onProgress: show, onAnswer: show };
  }

  #searchKey() {
    return `analyse ${this.engine} ${this.place}`;
  }

  /** @param {(study: Study) => void} change */
  #edit(change) {
    const { stored } = this;
    const study = readPgn(stored.pgn);
    change(study);
    const pgn = writePgn(study);
    if (pgn === stored.pgn) return;
    if (this.study.result && !study.result) this.#page.say("the recorded result no longer applies to this study");
    this.#page.library.save({ ...stored, pgn });
  }

  /** @param {string} place @param {(step: Step) => void} change */
  #editStep(place, change) {
    if (place === this.place) this.#edit((study) => change(tree.addLine(study.root, this.path)));
  }

  /** @param {Study} study @returns {StoredStudy} */
  #wrap(study) {
    const [id, now] = [this.#page.newId(), this.#page.platform.now()];
    return { kind: "study", id, created: now, updated: now, pgn: writePgn(study), side: null, toReview: null };
  }
}

/** @param {Rules} rules */
function emptyStudy(rules) {
  return tree.newStudy({ rules, start: null, moves: [] });
}
