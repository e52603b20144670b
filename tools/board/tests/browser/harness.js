// The real program and Chromium. `BOARD` names the program, and `SITE` a folder that `site` has built.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const BOARD = resolve(process.env.BOARD ?? "../../target/debug/ninefold-board");
export const ENGINE = join(BOARD, "../ninefold");
export const X_WINS = "a8 a6 b8 d6 c8 h6 d8 b6 e8 e6 f8 i6 g8 c6 h8 f6 i8".split(" ");
export const OPEN_CELL = ".cell[aria-disabled=false]";
/** It only turns a hang into a failure. */
const PATIENCE = 90_000;

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** Starts the board for one test. */
export async function startServer(test, ...flags) {
  const cwd = mkdtempSync(join(tmpdir(), "board-"));
  const server = { port: 0 };
  let child;
  server.start = async () => {
    child = spawn(BOARD, ["--no-open", "--port", server.port, ...flags], { cwd, stdio: ["ignore", "pipe", "inherit"] });
    server.url = /http\S+/.exec(await once(child.stdout, "data"))[0];
    server.port = new URL(server.url).port;
    return server;
  };
  server.kill = () => child.kill("SIGKILL") && once(child, "exit");
  test.after(async () => {
    await server.kill();
    rmSync(cwd, { recursive: true });
  });
  return server.start();
}

/** A way to the server whose round trip takes `millis`. Setting `isStalled` makes it swallow all that is sent. */
export async function slowLink(test, server, millis) {
  const [link, sockets] = [{ isStalled: false }, []];
  const proxy = createServer((near) => {
    const ends = [near, connect(server.port, "127.0.0.1")];
    sockets.push(...ends);
    for (const [from, to] of [ends, ends.toReversed()]) {
      from.setNoDelay().on("data", (data) => link.isStalled || setTimeout(() => to.write(data), millis / 2));
      from.on("error", () => {}).on("close", () => setTimeout(() => to.destroy(), millis));
    }
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  test.after(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(link, { url: `http://127.0.0.1:${proxy.address().port}/` });
}

/** A page in a browser profile of its own. An error in its code fails the test. */
export async function openPage(test, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const errors = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (error) => errors.push(error.error()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** A script's next click may come so soon, at the same place, that the page would take it for half of a double one. */
async function click(page, locator) {
  await locator.click();
  await page.keyboard.press("Shift");
}

export function press(page, name) {
  const buttons = page.locator(":is(body:not(:has(dialog[open])), dialog[open]) button");
  return click(page, buttons.getByText(name, { exact: true }).first());
}

export function see(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

export function play(page, square) {
  return click(page, page.locator(`${OPEN_CELL}[data-square=${square}]`));
}

export function countMarks(page) {
  return page.locator(".cell .mark:not(.ghost)").count();
}

/** Calls `move` at each of the person's turns, until the game is over. */
export async function playToTheEnd(page, move = () => page.locator(OPEN_CELL).first().click()) {
  for (;;) {
    await page.locator(`${OPEN_CELL}, #status.ending`).first().waitFor();
    if (await page.locator("#status.ending").isVisible()) return;
    await move();
  }
}

export async function startGame(page, people, opponent) {
  await press(page, "New game");
  await page.getByLabel("You play").selectOption(people);
  if (opponent) await page.getByLabel("Opponent").selectOption(opponent);
  await press(page, "Start");
}

export async function exportedPgn(page) {
  await press(page, "Share");
  const pgn = await page.locator("dialog textarea").inputValue();
  await page.keyboard.press("Escape");
  return pgn;
}

export async function loadFile(page, text) {
  await press(page, "Load");
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "games.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
}
