// What every screen's controller may use: storage, the engine, messages, dialogs and the choice of screen.

import { Thinker } from "../engine/thinker.js";
import { Library } from "../model/library.js";
import { causeOf, sentence } from "../model/words.js";

export const SCREENS = /** @type {const} */ (["play", "analyse", "online", "puzzles", "learn", "games"]);
const MESSAGE_MILLIS = 6000;
/** A question cannot be answered sooner than this, so the second half of a double click does nothing. */
const ARMING_MILLIS = 500;

/** @typedef {(typeof SCREENS)[number]} Screen */
/** @typedef {{title: string, text: string, label: string, act(): void, isArmed: boolean}} Question */

export class Page {
  /** @type {Screen} */
  screen = "play";
  /** @type {"new-game" | "share" | "open" | "tags" | Question | null} */
  dialog = null;
  /** A remark that goes away by itself. @type {{text: string} | null} */
  message = null;
  /** The square that the arrow keys have reached, and the position that it was in. */
  focus = { square: "e5", ply: -1 };

  /** @param {Platform} platform @param {Engines} engines @param {() => void} changed Called after every change of state. */
  constructor(platform, engines, changed) {
    this.platform = platform;
    this.engines = engines;
    this.changed = changed;
    this.library = new Library(platform);
    this.thinker = new Thinker(engines, platform, changed);
  }

  newId() {
    return this.platform.secret().slice(0, 12);
  }

  /** @param {Screen} screen */
  show(screen) {
    [this.screen, this.dialog] = [screen, null];
  }

  /** @param {unknown} news Text, or an error. */
  say(news) {
    const message = { text: sentence(causeOf(news)) };
    this.message = message;
    this.later(MESSAGE_MILLIS, () => {
      if (this.message === message) this.message = null;
    });
  }

  /** @param {string} title @param {string} text @param {string} label @param {() => void} act */
  confirm(title, text, label, act) {
    const question = { title, text, label, act, isArmed: false };
    this.dialog = question;
    this.later(ARMING_MILLIS, () => {
      question.isArmed = true;
    });
  }

  /** @param {Question} question */
  agree(question) {
    if (this.dialog !== question || !question.isArmed) return;
    this.dialog = null;
    question.act();
  }

  /** @param {number} millis @param {() => void} task */
  later(millis, task) {
    this.platform.after(millis, () => this.run(task));
  }

  /** Makes a change, now or over time. A failure is shown, and the page is drawn again. @param {() => unknown} change */
  run(change) {
    try {
      const result = change();
      if (result instanceof Promise) result.catch((error) => this.say(error)).finally(this.changed);
    } catch (error) {
      this.say(error);
    }
    this.changed();
  }
}
