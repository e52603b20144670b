// Keeps the engine on the one job that the page's state calls for. An answer to any other job is dropped.

import { Setback } from "../connection.js";
import { causeOf } from "../model/words.js";

const RETRY_MILLIS = 1000;

/**
 * @typedef {object} Job
 * @property {string} key Equal for jobs that are the same.
 * @property {Thought | Error} thought An error says why the job cannot be done.
 * @property {number} [delay] Milliseconds before it starts.
 * @property {(lines: Line[]) => void} [onProgress]
 * @property {(answer: unknown) => void} onAnswer It throws if the answer is of no use.
 */

export class Thinker {
  /** Why the job has to wait. @type {string | null} */
  setback = null;
  /** Why the job has failed. It lasts as long as that job is wanted. @type {string | null} */
  failure = null;
  /** @type {Job | null} */
  #job = null;
  #isRunning = false;
  #engines;
  #platform;
  #onChange;

  /** @param {Engines} engines @param {Platform} platform @param {() => void} onChange */
  constructor(engines, platform, onChange) {
    this.#engines = engines;
    this.#platform = platform;
    this.#onChange = onChange;
  }

  /** @param {Job | null} job */
  want(job) {
    if (job?.key === this.#job?.key) return;
    if (this.#isRunning) this.#engines.stop();
    [this.#job, this.#isRunning, this.setback, this.failure] = [job, false, null, null];
    if (job) this.#platform.after(job.delay ?? 0, () => this.#run(job));
  }

  /** Forgets the job, so that it starts again if it is still wanted. */
  retry() {
    this.want(null);
  }

  /** @param {Job} job */
  async #run(job) {
    if (job !== this.#job) return;
    try {
      if (job.thought instanceof Error) throw job.thought;
      this.#isRunning = true;
      const answer = await this.#engines.think(job.thought, (lines) => {
        if (job !== this.#job) return;
        this.setback = null;
        job.onProgress?.(lines);
        this.#onChange();
      });
      if (job !== this.#job) return;
      this.setback = null;
      job.onAnswer(answer);
    } catch (error) {
      if (job !== this.#job) return;
      this.setback = error instanceof Setback ? error.message : null;
      if (error instanceof Setback) this.#platform.after(RETRY_MILLIS, () => this.#run(job));
      else this.failure = causeOf(error);
    }
    this.#isRunning = false;
    this.#onChange();
  }
}
