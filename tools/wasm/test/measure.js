// Prints the figures of docs/performance.md.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { batch, NATIVE, WASM, withExample } from "./harness.js";

const RUNS = 5;
const STOPS = 50;

function summarise(name, figures) {
  const sorted = figures.toSorted((a, b) => a - b).map((figure) => figure.toPrecision(3));
  console.log(`${name}: median ${sorted[sorted.length >> 1]}, from ${sorted[0]} to ${sorted.at(-1)}`);
}

const speed = (lines) => Number(lines.at(-1).split(" ")[2]);

const files = ["dist", "js"]
  .flatMap((folder) => readdirSync(`node_modules/ninefold/${folder}`).map((file) => `${folder}/${file}`))
  .filter((path) => /\.(js|wasm|nnue|tree)$/.test(path));
const gzipped = (paths) =>
  paths.reduce((sum, path) => sum + gzipSync(readFileSync(`node_modules/ninefold/${path}`)).length, 0);
const needed = files.filter((path) => /\.(js|wasm)$|standard\.nnue/.test(path));
console.log(`Bytes, gzipped: ${gzipped(needed)} for a first search, and ${gzipped(files)} in all`);

await withExample(async (page) => {
  const [inNode, inChromium, loads] = [[], [], []];
  for (let run = 0; run < RUNS; run++) {
    const native = speed(batch(NATIVE, ["bench portable"]));
    inNode.push(speed(batch(WASM, ["bench"])) / native);
    const { load, bench } = await page.evaluate(async () => {
      const [start, ask] = [performance.now(), connect()];
      await ask("go depth 1", "bestmove");
      return { load: performance.now() - start, bench: await ask("bench\nwait\nisready", "readyok") };
    });
    inChromium.push(speed(bench.slice(0, -1)) / native);
    loads.push(load);
  }
  summarise("Share of the portable path's speed, in Node", inNode);
  summarise("Share of the portable path's speed, in Chromium", inChromium);
  summarise("Milliseconds from `new Worker` to a first move", loads);

  for (const go of ["go infinite", "go solve"]) {
    const delays = await page.evaluate(
      async ([go, stops]) => {
        const [ask, delays] = [connect(), []];
        while (delays.length < stops) {
          await ask(`isready\n${go}`, "readyok");
          await new Promise((later) => setTimeout(later, 7 * delays.length));
          const start = performance.now();
          await ask("stop", "bestmove");
          delays.push(performance.now() - start);
        }
        return delays;
      },
      [go, STOPS],
    );
    summarise(`Milliseconds from \`stop\` to \`bestmove\`, in \`${go}\``, delays);
  }
});
