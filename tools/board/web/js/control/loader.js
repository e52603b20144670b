// Loading games from pasted text or a file, and choosing among them.

import { isBackup, restoreBackup } from "../model/backup.js";
import { studyInLink } from "../model/links.js";
import { readPgn, splitPgn } from "../model/pgn.js";
import { causeOf, counted, sentence } from "../model/words.js";

/** The server's `limits::FILE_BYTES`. */
const FILE_BYTES = 16 * 1024 * 1024;
export const MOST_ADDED = 500;

/** @typedef {{line: number, pgn: string, tags: Record<string, string>, words: string, studyId?: string}} Listed */

export class Loader {
  text = "";
  notation = "moves";
  filter = "";
  rows = 50;
  isBusy = false;
  /** @type {string | null} */
  error = null;
  /** The games of the last file, and the records that could not be read. @type {{name: string, games: Listed[], faults: string[]} | null} */
  list = null;
  /** @type {Blob | null} */
  #file = null;
  /** For games that name none. @type {Rules} */
  #rules = "standard";
  #page;
  #analysis;

  /** @param {import("./page.js").Page} page @param {import("./analysis.js").Analysis} analysis */
  constructor(page, analysis) {
    this.#page = page;
    this.#analysis = analysis;
  }

  get matches() {
    const words = this.filter.toLowerCase().split(" ");
    return this.list?.games.filter((game) => words.every((word) => game.words.includes(word))) ?? [];
  }

  /** What is pasted keeps the rules of the open study, unless it names its own. */
  loadText() {
    const { rules } = this.#analysis.study;
    const fragment = /^\s*https?:\S*#(\S+)\s*$/.exec(this.text)?.[1];
    try {
      const linked = fragment && studyInLink(new URLSearchParams(fragment));
      if (linked) return this.#show(linked.study, linked.path);
    } catch (error) {
      return Object.assign(this, { error: sentence(causeOf(error)) });
    }
    // In a file each line is a game, but one pasted game may be wrapped onto several.
    const study = this.notation === "moves" && !this.text.includes("[") && attempt(this.text, rules);
    if (study && study.root.children.length > 0) return this.#show(study);
    return this.loadFile(new Blob([this.text]), "the pasted text", rules);
  }

  /** @param {Blob} file @param {string} name @param {Rules} rules */
  async loadFile(file, name, rules = "standard") {
    [this.#file, this.#rules, this.isBusy, this.error, this.#page.dialog] = [file, rules, true, null, "open"];
    try {
      if (file.size > FILE_BYTES) throw new Error(`a file may have at most ${FILE_BYTES >> 20} MiB`);
      if (await isBackup(file)) this.#restore(await file.text());
      else {
        const entries = await this.#page.engines.read(file, this.notation);
        if (file === this.#file) this.#list(entries, name);
      }
    } catch (error) {
      if (file === this.#file) this.error = sentence(causeOf(error));
    }
    this.isBusy &&= file !== this.#file;
  }

  /** A game that was opened before comes back with the notes made on it. @param {Listed} game */
  open(game) {
    try {
      const stored = game.studyId && this.#page.library.study(game.studyId);
      if (stored) this.#analysis.open(stored);
      else game.studyId = this.#show(readPgn(game.pgn, this.#rules));
    } catch (error) {
      this.error = sentence(`line ${game.line}, in a variation: ${causeOf(error)}`);
    }
  }

  /** Gives the id under which it is stored. @param {Study} study @param {string[]} [path] */
  #show(study, path) {
    const stored = this.#analysis.add(study);
    this.#analysis.open(stored, path);
    this.error = null;
    // The command line writes its verdicts as words, so the graph needs them again as numbers.
    if (study.tags.Annotator?.includes("Ninefold")) this.#analysis.review();
    return stored.id;
  }

  /** @param {string} text */
  #restore(text) {
    const count = restoreBackup(this.#page.library, text, () => this.#page.newId());
    this.#page.show("games");
    this.#page.say(`the backup had ${counted(count, "item")} that My games lacked`);
  }

  addMatches() {
    const games = this.matches.slice(0, MOST_ADDED);
    const studies = games.map(({ pgn }) => attempt(pgn, this.#rules));
    for (const study of studies) if (study) this.#analysis.add(study);
    const lines = games.filter((_, index) => !studies[index]).map(({ line }) => line);
    if (lines.length > 0) this.error = `All were added but those with a wrong variation, on lines ${lines.join(", ")}.`;
    else {
      this.#page.show("games");
      this.#page.say(`added ${counted(games.length, "study", "studies")}`);
    }
  }

  /** @param {Entry[]} entries @param {string} name */
  #list(entries, name) {
    // The reader's advice is for the command line.
    const advise = (/** @type {string} */ cause) => cause.replace(/--from (\w+)/g, "the notation '$1'");
    const faults = entries.flatMap((entry) =>
      "error" in entry
        ? sentence(`line ${entry.line}: ${advise(entry.error.replace("without --from", "squares"))}`)
        : [],
    );
    const games = entries.flatMap((entry) => {
      if ("error" in entry) return [];
      const { tags } = splitPgn(entry.pgn);
      return { ...entry, tags, words: Object.values(tags).join(" ").toLowerCase() };
    });
    if (entries.length === 0) throw new Error(`there is no game or position in ${name}`);
    if (entries.length > 1) [this.list, this.filter] = [{ name, games, faults }, ""];
    else if (games.length === 0) this.error = faults[0];
    else if (this.#page.dialog === "open") this.open(games[0]);
  }
}

/** @param {string} pgn @param {Rules} rules */
function attempt(pgn, rules) {
  try {
    return readPgn(pgn, rules);
  } catch {
    return null;
  }
}
