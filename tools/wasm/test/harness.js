// The tests run in a project that has the package installed. `../check` makes one.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

export const NATIVE = process.env.NINEFOLD;
export const WASM = "node_modules/.bin/ninefold-wasm";
export const RULES = ["standard", "codingame"];
/** It only turns a hang into a failure. */
export const PATIENCE = 240_000;

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

export function records(name) {
  return readFileSync(`data/${name}`, "utf8").trim().split("\n").map(JSON.parse);
}

export function batch(program, commands, ...flags) {
  const input = commands.join("\n");
  return execFileSync(program, flags, { input, encoding: "utf8", timeout: PATIENCE }).trim().split("\n");
}

/** The lines without what depends on the clock. */
export function timeless(lines) {
  const kept = lines.filter((line) => !line.startsWith("info nodes"));
  return kept.map((line) => line.replace(/ (nps|time) \d+/g, ""));
}

/** Gives `use` the example page in Chromium, from a server that sends no special headers. */
export async function withExample(use) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    readFile(`node_modules/ninefold${path}`).then(
      (body) => response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return withPage(async (page) => {
    await page.addInitScript(addConnect);
    await page.goto(`http://127.0.0.1:${server.address().port}/example/index.html`);
    return use(page);
  }).finally(() => server.close());
}

/** Gives `use` an empty page in Chromium. */
export async function withPage(use) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    return await use(page);
  } finally {
    await browser.close();
  }
}

/** Runs in the page. `connect()` starts a worker, and gives `ask(commands, startOfLastReply)`. */
function addConnect() {
  globalThis.connect = (options) => {
    const worker = new Worker("../js/worker.js", options);
    return (commands, last) =>
      new Promise((resolve, reject) => {
        const lines = [];
        worker.onerror = (event) => reject(new Error(event.message));
        worker.onmessage = ({ data }) => {
          lines.push(data);
          if (data.startsWith(last)) resolve([...lines]);
        };
        worker.postMessage(commands);
      });
  };
}
