// The whole page's state: a controller for each screen, the address, and which job the engine should be on.

import { writeBackup } from "../model/backup.js";
import { studyOf } from "../model/game.js";
import { studyInLink } from "../model/links.js";
import { writePgn } from "../model/pgn.js";
import { causeOf } from "../model/words.js";
import { Analysis } from "./analysis.js";
import { Lesson } from "./lesson.js";
import { Loader } from "./loader.js";
import { Online } from "./online.js";
import { Page, SCREENS } from "./page.js";
import { Play } from "./play.js";
import { Puzzles } from "./puzzles.js";
import { Theory } from "./theory.js";

export class App {
  /** What My games is searched for, and how many rows it shows. */
  listing = { filter: "", rows: 50 };
  /** Whether the browser promises to keep the storage, once it has said. @type {boolean | null} */
  isStorageKept = null;
  #hasAskedFor = new Set();

  /** @param {Platform} platform @param {Engines} engines @param {import("../connection.js").Connection | null} connection */
  constructor(platform, engines, connection) {
    this.page = new Page(platform, engines, () => this.#changed());
    this.play = new Play(this.page);
    this.analysis = new Analysis(this.page);
    this.loader = new Loader(this.page, this.analysis);
    this.online = new Online(this.page, connection);
    this.puzzles = new Puzzles(this.page);
    this.theory = new Theory(this.page);
    this.lesson = new Lesson(this.page);
    if (!connection) return;
    connection.onRoom = (room) => this.page.run(() => this.online.hear(room));
    connection.onClose = this.page.changed;
    connection.onOpen = () =>
      this.page.run(() => {
        if (this.page.thinker.setback || this.page.thinker.failure) this.page.thinker.retry();
        this.online.resume();
      });
  }

  /** The fragment of the address that stands for this state. */
  get fragment() {
    return this.page.screen === "online" && this.online.roomId ? `room=${this.online.roomId}` : this.page.screen;
  }

  /** Goes where the fragment of an address leads. @param {string} fragment */
  follow(fragment) {
    const fields = new URLSearchParams(fragment);
    const room = fields.get("room");
    this.page.show(room ? "online" : (SCREENS.find((screen) => fields.has(screen)) ?? "play"));
    if (room) this.online.visit(room);
    try {
      const linked = studyInLink(fields);
      if (linked) this.analysis.open(this.analysis.add(linked.study), linked.path);
    } catch (error) {
      this.page.confirm("That link cannot be opened", `The cause: ${causeOf(error)}.`, "", () => {});
    }
  }

  /** A finished online game needs no server. @param {Item} item */
  open(item) {
    if (item.kind === "study") this.analysis.open(item);
    else if (!item.online || item.reason) this.play.open(item);
    else this.online.visit(item.id);
  }

  /** @param {Game} game */
  review(game) {
    this.analysis.openGame(game);
    this.analysis.review();
  }

  /** @param {Item} item */
  askToDelete({ id, kind }) {
    this.page.confirm(`Delete this ${kind}?`, "It cannot be brought back.", "Delete", () => {
      if (id === this.online.roomId) this.online.leave();
      this.page.library.remove(id);
      this.online.seats.setToken(id, null);
      this.play.forget(id);
      this.analysis.forget(id);
    });
  }

  saveAll() {
    const games = this.page.library.all().map((item) => (item.kind === "study" ? item.pgn : writePgn(studyOf(item))));
    this.page.platform.download("ninefold-games.pgn", games.join("\n"));
  }

  backUp() {
    this.page.platform.download("ninefold-backup.json", writeBackup(this.page.library));
  }

  #changed() {
    const { screen, thinker, platform } = this.page;
    const finished = screen === "play" && this.play.game.reason ? this.play.game : null;
    const onScreen = screen === "analyse" ? this.analysis.wholeCourse : finished;
    if (onScreen) this.theory.want(onScreen);
    if (screen === "puzzles") this.#loadOnce(`puzzles ${this.puzzles.rules}`, () => this.puzzles.load());
    if (screen === "learn") this.lesson.remember();
    if (screen === "online") this.online.hasUnseenEnding = false;
    if (screen === "games")
      this.#loadOnce("storage", async () => {
        this.isStorageKept = await platform.askToKeepStorage();
      });
    // A review goes on behind any screen, and gives way only to someone who is waiting for a move.
    const urgent = screen === "play" ? this.play.job() : screen === "puzzles" ? this.puzzles.job() : null;
    thinker.want(urgent ?? this.analysis.reviewJob() ?? (screen === "analyse" ? this.analysis.job() : null));
    platform.draw();
  }

  /** @param {string} name @param {() => Promise<void>} load */
  #loadOnce(name, load) {
    if (this.#hasAskedFor.has(name)) return;
    this.#hasAskedFor.add(name);
    this.page.run(load);
  }
}
