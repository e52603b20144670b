// Every screen fits every size, and axe finds no serious fault in it.
//
// The themes take turns. With `SCREENSHOTS` set to a folder, every screen is checked and saved in every theme.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { THEMES } from "../../web/js/view/page.js";
import { loadFile, openPage, play, press, see, startGame, startServer, X_WINS } from "./harness.js";

const FOLDER = process.env.SCREENSHOTS;
const SIZES = {
  desktop: { width: 1280, height: 800 },
  upright: { width: 390, height: 664 },
  narrow: { width: 320, height: 640 },
  sideways: { width: 667, height: 375 },
};

/** Runs in the page. What does not fit: the board, the status and the step buttons must need no scrolling. */
function misfits() {
  scrollTo(0, 0);
  const isOut = (element) => element.getBoundingClientRect().bottom > innerHeight + 1;
  const isCut = (element) => element.scrollWidth > element.clientWidth + 1;
  const out = [...document.querySelectorAll(".big, #status, .stepper, #study-bar")].filter(isOut);
  const cut = [...document.querySelectorAll("html, .player bdi, nav button, dialog")].filter(isCut);
  return [...out, ...cut].map((element) => element.outerHTML.slice(0, 60));
}

async function seriousFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"], preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 80)} ${nodes[0].any[0]?.message ?? ""}`);
}

test("every screen fits, and has no serious fault", async (test) => {
  const server = await startServer(test, "--listen", "127.0.0.1");
  const page = await openPage(test, server.url, { reducedMotion: "reduce" });
  const faults = [];
  let turn = 0;
  const inspect = async (screen) => {
    turn++;
    for (const [theme] of FOLDER ? THEMES : [THEMES[turn % THEMES.length]]) {
      await page.locator("#theme").selectOption(theme, { force: true });
      for (const [index, [size, viewport]] of Object.entries(SIZES).entries()) {
        await page.setViewportSize(viewport);
        const found = [...(await page.evaluate(misfits)), ...(index === turn % 4 ? await seriousFaults(page) : [])];
        faults.push(...found.map((fault) => `${screen}, ${theme}, ${size}: ${fault}`));
        if (FOLDER) await page.screenshot({ path: `${FOLDER}/${screen}-${size}-${theme}.png` });
      }
    }
  };

  await play(page, "e5");
  await see(page, "#status", "O played");
  await inspect("play");
  await press(page, "New game");
  await inspect("new-game");
  await press(page, "Close");
  await startGame(page, "both");
  for (const square of X_WINS) await play(page, square);
  await inspect("ending");
  await press(page, "Review");
  await page.locator("#graph circle.o").first().click({ force: true });
  await page.locator(".cell.best").waitFor();
  await inspect("review");
  await press(page, "Share");
  await inspect("share");
  await press(page, "Close");
  await loadFile(page, '[White "first"]\n\n1. e5 {The centre.} d6 (1... f4 2. i1) *\n\ne5 a1\ne5 f6\n');
  await see(page, "#found", "2 games");
  await inspect("load");
  await press(page, "Open");
  await page.locator(".cell.best").waitFor();
  await inspect("analyse");
  await press(page, "Tags");
  await inspect("tags");
  await press(page, "Close");
  await press(page, "Puzzles");
  await see(page, "#status", "Only one move");
  await inspect("puzzles");
  await press(page, "Learn");
  await inspect("learn");
  await press(page, "Online");
  await inspect("lobby");
  await page.getByLabel("Your side").selectOption("o");
  await press(page, "Invite a friend");
  await see(page, "#status", "Send the link");
  const friend = await openPage(test, page.url());
  await press(friend, "Take the seat");
  await play(friend, "e5");
  await play(page, "d6");
  await press(friend, "Offer a draw");
  await see(page, ".news", "offers a draw");
  await inspect("room");
  await press(page, "My games");
  await inspect("games");
  assert.deepEqual(faults, []);
});
