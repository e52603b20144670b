// A game on this screen: played by people and engines, or analysed.

import { cellNotes, showAnalysis } from "./analysis.js";
import { Disconnected, report } from "./connection.js";
import { byId, control, make, notify, SIDES, say, tabStore } from "./dom.js";
import { showMoves } from "./moves.js";
import { showReview } from "./review.js";
import { board, describe, showClocks, showPlayers, showStatus } from "./stage.js";
import { Step } from "./tree.js";

const PERSON = "person";
const FULL_STRENGTH = 10;
const THINKING_MILLIS = 500;
/** An engine's move waits this long, so that the eye can follow. */
const SHORTEST_TURN_MILLIS = 250;

export class Study {
  /** @type {"play" | "analyse" | null} */
  #mode = null;
  /** @type {string | null} */
  #start = null;
  #root = new Step();
  #current = this.#root;
  #isPaused = false;
  /** The players of a game that was loaded and not played here. @type {string[] | null} */
  #names = null;
  /** Counts refreshes, so that an answer to an earlier one can be told and dropped. */
  #epoch = 0;
  #connection;

  /** @param {import("./connection.js").Connection} connection @param {() => void} showAnalysisTab */
  constructor(connection, showAnalysisTab) {
    this.#connection = connection;
    const actions = {
      "new-game": () => this.load({ start: null, moves: [] }),
      hint: () => this.#hint().catch(report),
      undo: () => this.#undo(),
      pause: () => this.#setPaused(!this.#isPaused),
      first: () => this.#goTo(this.#root),
      back: () => this.#goTo(this.#current.parent),
      forward: () => this.#goTo(this.#current.children[0]),
      last: () => this.#goTo(this.#current.end()),
      review: () => {
        showAnalysisTab();
        this.review();
      },
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
    for (const id of ["seat-x", "seat-o", "analyst", "rules"]) byId(id).onchange = () => this.#setPaused(false);
  }

  /** Lists the server's engines, and takes up this tab's earlier game. @param {Hello["engines"]} engines */
  offer(engines) {
    const saved = JSON.parse(tabStore.get("study") ?? "null");
    const choices = engines.flatMap(({ name, levels }, engine) =>
      levels && engine === 0
        ? Array.from({ length: FULL_STRENGTH }, (_, index) => [`0:${index + 1}`, `Ninefold level ${index + 1}`])
        : [[`${engine}:${FULL_STRENGTH}`, name]],
    );
    SIDES.forEach((side, index) => {
      const select = control(`seat-${side}`);
      select.replaceChildren(
        ...[[PERSON, "Person"], ...choices].map(([value, label]) => make("option", { value }, label)),
      );
      select.value = saved?.seats[index] ?? [PERSON, "0:3"][index];
      select.value ||= PERSON;
    });
    byId("analyst").replaceChildren(
      ...engines.map(({ name }, engine) => make("option", { value: String(engine) }, name)),
    );
    if (saved && this.#root.children.length === 0) this.load(saved.game, saved.names);
  }

  /** @param {"play" | "analyse" | null} mode */
  setMode(mode) {
    this.#mode = mode;
    if (mode === "play") this.#names = null;
    this.#refresh();
  }

  /** @param {{start: string | null, moves: string[], rules?: string | null}} game @param {string[] | null} names */
  load({ start, moves, rules }, names = null) {
    if (rules) control("rules").value = rules;
    this.#start = start;
    this.#names = names;
    this.#root = Step.line(moves);
    this.#current = this.#root.end();
    this.#setPaused(false);
  }

  /** The game up to `step`, which is by default the end of the line being shown. @returns {Game} */
  game(step = this.#current.end()) {
    return { start: this.#start, moves: step.path().map(({ move }) => move), rules: control("rules").value };
  }

  fen() {
    return this.#current.view?.fen ?? "";
  }

  names() {
    const hasOnePerson = SIDES.filter((side) => this.#isPerson(side)).length === 1;
    const name = (/** @type {Side} */ side) =>
      this.#isPerson(side)
        ? hasOnePerson
          ? "You"
          : `Player ${side.toUpperCase()}`
        : (byId(`seat-${side}`).querySelector(":checked")?.textContent ?? "");
    return this.#names ?? SIDES.map(name);
  }

  /** @param {string} square */
  play(square) {
    this.#goTo(this.#current.play(square, this.#mode === "play"));
  }

  review() {
    this.#refresh(true);
  }

  /** @param {Step | null | undefined} step */
  #goTo(step) {
    if (!step) return;
    this.#current = step;
    this.#refresh();
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.#isPaused = isPaused;
    this.#refresh();
  }

  /** @param {Side} side */
  #isPerson(side) {
    return control(`seat-${side}`).value === PERSON;
  }

  /** Goes back to a person's turn, and forgets what came after it. */
  #undo() {
    const { view, parent } = this.#current;
    if (!view || !parent) return;
    const skipsEngine = this.#isPerson(view.side) && !this.#isPerson(view.side === "x" ? "o" : "x");
    this.#current = (skipsEngine && parent.parent) || parent;
    this.#current.children = [];
    this.#setPaused(!SIDES.some((side) => this.#isPerson(side)));
  }

  async #hint() {
    const [epoch, view] = [this.#epoch, this.#current.view];
    /** @type {string} */
    const square = await this.#think(0, { kind: "move", level: FULL_STRENGTH, millis: THINKING_MILLIS });
    if (epoch !== this.#epoch || !view || !square) return;
    board.draw(view, true, new Map([[square, { text: "", spoken: "hint", classes: ["hinted"] }]]));
    showStatus(`Try ${square}.`);
  }

  /**
   * @template Reply
   * @param {number} engine
   * @param {object} task
   * @param {(progress: Reply) => void} [onProgress]
   * @returns {Promise<Reply>}
   */
  #think(engine, task, onProgress, step = this.#current) {
    return this.#connection.ask({ type: "think", game: this.game(step), engine, task }, onProgress);
  }

  /** Draws the current position, and sets the engine to whatever it calls for. */
  async #refresh(withReview = false) {
    const epoch = ++this.#epoch;
    const isStale = () => epoch !== this.#epoch;
    this.#connection.ask({ type: "stop" }).catch(report);
    if (!this.#mode) return;
    try {
      /** @type {View} */
      const view = await this.#connection.ask({ type: "view", game: this.game(this.#current) });
      if (isStale()) return;
      this.#current.view = view;
      this.#draw(view);
      if (withReview) await this.#review(isStale);
      else if (view.result) return;
      else if (this.#mode === "analyse") await this.#analyse(view, isStale);
      else if (!this.#isPerson(view.side) && !this.#isPaused && this.#current.children.length === 0)
        await this.#letEngineMove(view, isStale);
    } catch (error) {
      if (isStale() || error instanceof Disconnected) return;
      report(error);
      this.#isPaused = this.#mode === "play";
      if (this.#current.view) this.#draw(this.#current.view);
    }
  }

  /** @param {View} view */
  #draw(view) {
    const [current, isPlaying] = [this.#current, this.#mode === "play"];
    const canMove = !view.result && (!isPlaying || this.#isPerson(view.side));
    const goTo = (/** @type {Step} */ step) => this.#goTo(step);
    board.draw(view, canMove);
    showPlayers(this.names(), view.result ? null : view.side);
    showClocks(null);
    showStatus(describe(view));
    showMoves(this.#root, current, view.ply - current.path().length, goTo);
    showAnalysis(view, [], () => {});
    showReview(current, goTo);
    control("hint").disabled = !canMove;
    control("review").disabled = this.#root.children.length === 0;
    byId("review").classList.toggle("primary", view.result !== null && !current.review);
    for (const id of ["undo", "first", "back"]) control(id).disabled = !current.parent;
    for (const id of ["forward", "last"]) control(id).disabled = current.children.length === 0;
    byId("pause").hidden = !this.#isPaused && SIDES.some((side) => this.#isPerson(side));
    say(byId("pause"), this.#isPaused ? "Resume" : "Pause");
    tabStore.set(
      "study",
      JSON.stringify({
        game: this.game(),
        names: this.#names,
        seats: SIDES.map((side) => control(`seat-${side}`).value),
      }),
    );
  }

  /** @param {View} view @param {() => boolean} isStale */
  async #letEngineMove(view, isStale) {
    const [engine, level] = control(`seat-${view.side}`).value.split(":").map(Number);
    const pause = new Promise((resolve) => setTimeout(resolve, SHORTEST_TURN_MILLIS));
    /** @type {string} */
    const square = await this.#think(engine, { kind: "move", level, millis: THINKING_MILLIS });
    await pause;
    if (!isStale()) this.play(square);
  }

  /** @param {View} view @param {() => boolean} isStale */
  async #analyse(view, isStale) {
    const show = (/** @type {Line[]} */ lines) => {
      if (isStale()) return;
      board.draw(view, true, cellNotes(lines));
      showAnalysis(view, lines, (move) => this.play(move));
    };
    show(await this.#think(Number(control("analyst").value), { kind: "analyse" }, show));
  }

  /** @param {() => boolean} isStale */
  async #review(isStale) {
    const end = this.#current.end();
    showStatus("Reviewing the game…");
    /** @type {MoveReview[]} */
    const reviews = await this.#think(0, { kind: "review" }, undefined, end);
    if (isStale()) return notify("The review was interrupted.");
    end.path().forEach((step, index) => {
      step.review = reviews[index] ?? null;
    });
    this.#refresh();
  }
}
