// The engine as WebAssembly in a Web Worker, for the static site. It does in the page what `src/thinking.rs` does.

import { endOf, legalMoves } from "../model/rules.js";
import { BUILT_IN, FULL_STRENGTH } from "./built-in.js";

const ANALYSIS_MILLIS = 30000;
const UPDATE_MILLIS = 150;
const PROOF_NODES = 500000;
const INFO = /^info depth (\d+) .*?score (cp|mate) (-?\d+) (?:(lower|upper)bound )?wdl (\d+) (\d+) \d+ .*pv (.+)$/;
const PROVEN_CHANCES = { win: 1, draw: 0.5, loss: 0 };

/** @implements {Engines} */
export class WorkerEngines {
  list = [BUILT_IN];
  #folder;
  /** @type {Worker | null} */
  #worker = null;
  /** The last thought. The next one starts when it has ended. @type {Promise<unknown>} */
  #latest = Promise.resolve();
  #current = { isStopped: false };

  /** @param {URL} folder Where the engine's package is. */
  constructor(folder) {
    this.#folder = folder;
  }

  /** @param {Thought} thought @param {(lines: Line[]) => void} onProgress */
  think(thought, onProgress) {
    this.stop();
    const turn = { isStopped: false };
    this.#current = turn;
    const run = () => (turn.isStopped ? null : this.#run(thought, turn, onProgress));
    this.#latest = this.#latest.then(run, run);
    return this.#latest;
  }

  stop() {
    this.#current.isStopped = true;
    this.#worker?.postMessage("stop");
  }

  /** @param {Course} game @returns {Promise<KnownMove[][]>} */
  theory(game) {
    return this.#call("theory", game);
  }

  /** @param {Blob} file @param {string} notation @returns {Promise<Entry[]>} */
  read(file, notation) {
    return this.#call("read", { file, notation });
  }

  /** Each call has a worker of its own, so that it waits for no other. @template Answer @param {string} name @param {object} request @returns {Promise<Answer>} */
  #call(name, request) {
    const worker = new Worker(new URL("calls.js", import.meta.url), { type: "module" });
    worker.postMessage({ module: new URL("js/browser.js", this.#folder).href, name, request });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.answer));
      worker.onerror = () => reject(new Error(`${BUILT_IN.name} could not be loaded`));
    }).finally(() => worker.terminate());
  }

  /** @param {Thought} thought @param {{isStopped: boolean}} turn @param {(lines: Line[]) => void} onProgress */
  async #run({ game, task }, turn, onProgress) {
    const moves = legalMoves(endOf(game));
    const options = {
      Rules: game.rules,
      ShowWDL: true,
      DistinctMoves: true,
      MultiPV: task.kind === "analyse" ? moves.length : 1,
      Level: (task.kind === "move" && task.level) || FULL_STRENGTH,
      UCI_LimitStrength: Boolean(task.kind === "move" && task.elo),
      ...(task.kind === "move" && task.elo && { UCI_Elo: task.elo }),
    };
    const preparation = [
      ...Object.entries(options).map(([name, value]) => `setoption name ${name} value ${value}`),
      "uginewgame",
      `position ${game.start ? `fen ${game.start}` : "startpos"} moves ${game.moves.join(" ")}`,
      "isready",
    ];
    await this.#exchange(preparation.join("\n"), "readyok");
    if (turn.isStopped) return null;
    if (task.kind === "analyse") return this.#analyse(moves, turn, onProgress);
    if (task.kind === "move") return (await this.#exchange(`go movetime ${task.millis}`, "bestmove")).split(" ")[1];
    /** @type {Verdict[]} */
    const verdicts = [];
    await this.#exchange("review", "reviewok", (line) => {
      if (line.startsWith("review ")) verdicts.push(JSON.parse(line.slice("review ".length)));
    });
    return verdicts;
  }

  /** @param {string[]} moves @param {{isStopped: boolean}} turn @param {(lines: Line[]) => void} onProgress */
  async #analyse(moves, turn, onProgress) {
    const findings = new Findings();
    for (const move of moves) {
      await this.#exchange(`go solve nodes ${PROOF_NODES} searchmoves ${move}`, "bestmove", (line) => {
        const value = /^info string value (win|draw|loss)/.exec(line)?.[1];
        if (value) findings.proofs.set(move, /** @type {Proven} */ (value));
      });
      if (turn.isStopped) return null;
      // If one move is too hard, the rest would most likely only keep the user waiting.
      if (!findings.proofs.has(move)) break;
    }
    const timer = setInterval(() => findings.hasNews && onProgress(findings.lines()), UPDATE_MILLIS);
    await this.#exchange(`go movetime ${ANALYSIS_MILLIS}`, "bestmove", (line) => findings.read(line)).finally(() =>
      clearInterval(timer),
    );
    return findings.lines();
  }

  /** Sends commands, and gives the reply that starts with `last`. @param {string} commands @param {string} last @param {(line: string) => void} onLine @returns {Promise<string>} */
  #exchange(commands, last, onLine = () => {}) {
    this.#worker ??= new Worker(new URL("js/worker.js", this.#folder), { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.startsWith(last) ? resolve(data) : onLine(data));
      worker.onerror = (event) => {
        worker.terminate();
        this.#worker = null;
        reject(new Error(`${BUILT_IN.name}: ${event.message ?? "it could not be loaded"}`));
      };
      worker.postMessage(commands);
    });
  }
}

/** What is known of each move so far. */
export class Findings {
  /** @type {Map<string, Proven>} */
  proofs = new Map();
  hasNews = false;
  /** @type {Map<string, {depth: number, mate: number, bound: Line["bound"], wins: number, draws: number, pv: string[]}>} */
  #infos = new Map();

  /** @param {string} line */
  read(line) {
    const fields = INFO.exec(line);
    if (!fields) return;
    const [depth, score, wins, draws] = [1, 3, 5, 6].map((index) => Number(fields[index]));
    const [pv, bound] = [fields[7].split(" "), /** @type {Line["bound"]} */ (fields[4] ?? null)];
    this.#infos.set(pv[0], { depth, mate: fields[2] === "mate" ? score : 0, bound, wins, draws, pv });
    this.hasNews = true;
  }

  /** Best first. @returns {Line[]} */
  lines() {
    this.hasNews = false;
    const lines = [...this.#infos.values()].map(({ depth, mate, bound, wins, draws, pv }) => {
      const searched = mate ? (mate > 0 ? "win" : "loss") : draws === 1000 ? "draw" : null;
      const proven = this.proofs.get(pv[0]) ?? searched;
      const chance = proven ? PROVEN_CHANCES[proven] : (wins + draws / 2) / 1000;
      return { chance, proven, bound: proven ? null : bound, depth, pv };
    });
    return lines.sort((left, right) => right.chance - left.chance);
  }
}
