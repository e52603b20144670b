// Loading games from pasted text or a file, and choosing among them.

import { readPgn, splitPgn } from "../model/pgn.js";
import { causeOf, counted, sentence } from "../model/words.js";

/** The server's `limits::FILE_BYTES`. */
const FILE_BYTES = 16 * 1024 * 1024;
export const MOST_ADDED = 500;

/** @typedef {{line: number, pgn: string, tags: Record<string, string>, words: string}} Listed */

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

  loadText() {
    // In a file each line is a game, but one pasted game may be wrapped onto several.
    const study = this.notation === "moves" && !this.text.includes("[") && attempt(this.text);
    if (study && study.root.children.length > 0) return this.#analysis.open(this.#analysis.add(study));
    return this.loadFile(new Blob([this.text]), "the pasted text");
  }

  /** @param {Blob} file @param {string} name */
  async loadFile(file, name) {
    [this.#file, this.isBusy, this.error, this.#page.dialog] = [file, true, null, "open"];
    try {
      if (file.size > FILE_BYTES) throw new Error(`a file may have at most ${FILE_BYTES >> 20} MiB`);
      const entries = await this.#page.engines.read(file, this.notation);
      if (file === this.#file) this.#list(entries, name);
    } catch (error) {
      if (file === this.#file) this.error = sentence(causeOf(error));
    }
    this.isBusy &&= file !== this.#file;
  }

  /** @param {Listed} game */
  open({ line, pgn }) {
    try {
      this.#analysis.open(this.#analysis.add(readPgn(pgn)));
      this.error = null;
    } catch (error) {
      this.error = sentence(`line ${line}, in a variation: ${causeOf(error)}`);
    }
  }

  addMatches() {
    const games = this.matches.slice(0, MOST_ADDED);
    const studies = games.map(({ pgn }) => attempt(pgn));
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

/** @param {string} pgn */
function attempt(pgn) {
  try {
    return readPgn(pgn);
  } catch {
    return null;
  }
}
