// The caller's side of the protocol, as promises.

/** @typedef {import("./engine.d.ts").Line} Line */
/** @typedef {{postMessage(commands: string): void, terminate(): unknown}} Thread */
/** @typedef {{commands: string[], last: string, onLine(line: string): void, resolve(line: string): void, reject(error: Error): void, error?: string}} Request */

const LIMITS = ["depth", "nodes", "movetime", "p1time", "p2time", "p1inc", "p2inc", "movestogo", "mate"];
const ERROR = "info string error ";

export class Client {
  /** Only the first has been sent, so each line belongs to it. @type {Request[]} */
  #requests = [];
  /** @type {Error | null} */
  #failure = null;
  #thread;

  /** @param {(onLine: (line: string) => void, onError: (error: Error) => void) => Thread} start */
  constructor(start) {
    this.#thread = start(
      (line) => this.#hear(line),
      (error) => this.#fail(error),
    );
    this.#thread.postMessage("setoption name ShowWDL value true");
  }

  /** @param {string} name @param {string | number | boolean} value */
  async setOption(name, value) {
    await this.#ask([`setoption name ${name} value ${value}`, "isready"], "readyok");
  }

  async newGame() {
    await this.#ask(["uginewgame", "isready"], "readyok");
  }

  /** @param {{toString(): string}} position @param {import("./engine.d.ts").Limits} limits @param {(line: Line) => void} [onLine] */
  async search(position, limits = {}, onLine = undefined) {
    const unknown = Object.keys(limits).find((name) => !LIMITS.includes(name));
    if (unknown) throw new Error(`'${unknown}' is not a limit: use ${LIMITS.join(", ")}`);
    const text = String(position);
    const given = Object.entries(limits).filter(([, value]) => value !== undefined);
    const commands = [
      `position ${text.includes("/") ? "fen" : "startpos moves"} ${text}`,
      `go ${given.flat().join(" ")}`,
    ];
    /** @type {Line[]} */
    const lines = [];
    const answer = await this.#ask(commands, "bestmove", (reply) => {
      const line = readLine(reply);
      if (!line) return;
      lines[line.rank - 1] = line;
      onLine?.(line);
    });
    const move = answer.split(" ")[1];
    return { bestMove: move === "0000" ? null : move, lines };
  }

  stop() {
    this.#thread.postMessage("stop");
    for (const request of this.#requests) request.commands.push("stop");
  }

  close() {
    this.#fail(new Error("the engine is closed"));
  }

  /** @param {string[]} commands @param {string} last @param {(line: string) => void} onLine @returns {Promise<string>} */
  #ask(commands, last, onLine = () => {}) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      if (this.#requests.push({ commands, last, onLine, resolve, reject }) === 1) this.#sendFirst();
    });
  }

  #sendFirst() {
    // A line break in someone's text must not start a command.
    const commands = this.#requests[0]?.commands.map((command) => command.replace(/\s+/g, " "));
    if (commands) this.#thread.postMessage(commands.join("\n"));
  }

  /** @param {string} line */
  #hear(line) {
    const [request] = this.#requests;
    if (!request) return;
    if (line.startsWith(ERROR)) request.error ??= line.slice(ERROR.length);
    if (!line.startsWith(request.last)) return request.onLine(line);
    this.#requests.shift();
    this.#sendFirst();
    if (request.error) request.reject(new Error(request.error));
    else request.resolve(line);
  }

  /** @param {Error} error */
  #fail(error) {
    this.#failure ??= error;
    this.#thread.terminate();
    for (const request of this.#requests.splice(0)) request.reject(error);
  }
}

/** @param {string} reply @returns {Line | null} */
function readLine(reply) {
  const words = reply.split(" ");
  if (words[1] !== "depth") return null;
  const after = (/** @type {string} */ name, offset = 1) => Number(words[words.indexOf(name) + offset]);
  return {
    rank: after("multipv"),
    depth: after("depth"),
    score: words.includes("mate") ? { mate: after("mate") } : { cp: after("cp") },
    bound: words.includes("lowerbound") ? "lower" : words.includes("upperbound") ? "upper" : null,
    wdl: [after("wdl"), after("wdl", 2), after("wdl", 3)],
    nodes: after("nodes"),
    pv: words.slice(words.indexOf("pv") + 1),
  };
}
