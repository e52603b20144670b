// The README's example, and the package's other entries, under each bundler with its default settings.
// `../check NATIVE-BINARY --bundlers` installs them, and runs this.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { PATIENCE, withPage } from "./harness.js";

const [, example] = /```js\n(.*?)```/s.exec(readFileSync("README.md", "utf8"));
const others = `
import { Position } from "ninefold";
const worker = new Worker(new URL("./own-worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => data.startsWith("bestmove") && console.log("worker", data);
worker.postMessage("position fen " + new Position(new Position().openings()[0].move) + "\\ngo depth 1");
`;
const PORT = "4173";
const VITE = ["--port", PORT, "--strictPort", "--host", "127.0.0.1"];
const WEBPACK = ["node_modules/webpack/bin/webpack.js"];
const RUNS = {
  "Vite 7, dev": [null, ["node_modules/vite7/bin/vite.js", ...VITE]],
  "Vite 7, build": [
    ["node_modules/vite7/bin/vite.js", "build"],
    ["node_modules/vite7/bin/vite.js", "preview", ...VITE],
  ],
  "Vite 8, dev": [null, ["node_modules/vite8/bin/vite.js", "--force", ...VITE]],
  "Vite 8, build": [
    ["node_modules/vite8/bin/vite.js", "build"],
    ["node_modules/vite8/bin/vite.js", "preview", ...VITE],
  ],
  "webpack 5, dev": [null, [...WEBPACK, "serve", "--mode", "development", "--port", PORT, "--host", "127.0.0.1"]],
  "webpack 5, build": [
    [...WEBPACK, "--mode", "production"],
    ["node_modules/vite7/bin/vite.js", "preview", ...VITE],
  ],
};

for (const folder of ["src", "public"]) mkdirSync(folder);
writeFileSync("src/index.js", example + others);
writeFileSync("src/own-worker.js", 'import "ninefold/worker";');
writeFileSync("index.html", '<script type="module" src="/src/index.js"></script>');

for (const [name, [build, serve]] of Object.entries(RUNS)) {
  test(name, { timeout: PATIENCE }, async (test) => {
    if (build) execFileSync(process.execPath, build, { timeout: PATIENCE });
    if (name.startsWith("webpack"))
      writeFileSync(`${build ? "dist" : "public"}/index.html`, '<script src="main.js"></script>');
    const server = spawn(process.execPath, serve, { stdio: ["ignore", "ignore", "inherit"], timeout: PATIENCE });
    const ended = once(server, "exit");
    test.after(() => server.kill("SIGKILL") && ended);
    const url = `http://127.0.0.1:${PORT}/`;
    while (!(await fetch(url).catch(() => null))) {
      assert.equal(server.exitCode ?? server.signalCode, null, "the server has ended");
      await new Promise((later) => setTimeout(later, 200));
    }
    await withPage(async (page) => {
      const logged = (pattern) =>
        page.waitForEvent("console", { predicate: (it) => pattern.test(it.text()), timeout: 30_000 });
      await Promise.all([logged(/^[a-i][1-9]$/), logged(/^worker bestmove/), page.goto(url)]);
    });
  });
}
