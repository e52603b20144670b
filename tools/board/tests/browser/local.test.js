// Playing and studying, with the server's engines.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readPgn, writePgn } from "../../web/js/model/pgn.js";
import { Random } from "../page/random.js";
import { randomStudy } from "../page/studies.js";
import {
  countMarks,
  ENGINE,
  exportedPgn,
  loadFile,
  openPage,
  play,
  playToTheEnd,
  press,
  see,
  startGame,
  startServer,
  X_WINS,
} from "./harness.js";

test("a whole game is played by keyboard alone, reviewed, and found again in a new tab", async (test) => {
  const server = await startServer(test);
  const page = await openPage(test, server.url);
  await startGame(page, "o", "Ninefold level 9");
  await see(page, "#status", "O to move");
  const focused = () => page.evaluate(() => document.activeElement.dataset.square);
  while (!(await focused())) await page.keyboard.press("Shift+Tab");
  for (const [keys, corner] of [
    [["ArrowUp", "ArrowLeft"], "a9"],
    [["ArrowDown", "ArrowRight"], "i1"],
  ]) {
    for (const key of Array(9).fill(keys).flat()) await page.keyboard.press(key);
    assert.equal(await focused(), corner);
  }
  const [target, stop] = [await page.locator(".legal").first().getAttribute("data-square"), "i1"];
  for (let file = stop.charCodeAt(0); file > target.charCodeAt(0); file--) await page.keyboard.press("ArrowLeft");
  for (let rank = 1; rank < Number(target[1]); rank++) await page.keyboard.press("ArrowUp");
  // After each move the focus goes to a legal cell.
  await playToTheEnd(page, () => page.keyboard.press("Enter"));
  await see(page, "#status", /X wins: Ninefold level 9\. Three boards in a line/);
  await page.locator("svg.line").waitFor();
  const marks = await countMarks(page);

  await press(page, "Review");
  await page.keyboard.press("ArrowLeft");
  await page.locator("#graph circle.o").first().click({ force: true });
  await see(page, "#verdict", "was better");
  await see(page, "#reason", /\./);
  await press(page, "Better line");
  await see(page, "#status", "The engine's line");
  await press(page, "‹");
  await page.locator(".cell.better").waitFor();
  await press(page, /^Retry your/);
  await press(page, "Show the answer");
  await see(page, "#status", "is the engine's move");

  const later = await page.context().newPage();
  await page.close();
  await later.goto(`${server.url}#games`);
  await later.locator("#items li", { hasText: "Game · You lost, as O" }).getByText("Open").click();
  assert.equal(await countMarks(later), marks);
});

test("the second half of a double press does nothing, on a phone or by keyboard", async (test) => {
  const server = await startServer(test);
  const page = await openPage(test, server.url, { viewport: { width: 390, height: 800 } });
  const pressTwice = (name) => page.getByRole("button", { name, exact: true }).dblclick({ delay: 60 });
  await pressTwice("New game");
  await page.getByLabel("You play").selectOption("both");
  await pressTwice("Start");
  assert.equal(await countMarks(page), 0);
  await page.locator("[data-square=e5]").focus();
  await page.keyboard.press("ArrowUp");
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await countMarks(page), 1);
  await pressTwice("Undo");
  assert.equal(await countMarks(page), 0);
});

test("a rated opponent plays", async (test) => {
  const server = await startServer(test);
  const page = await openPage(test, server.url);
  await startGame(page, "o", "Ninefold rated 1200");
  await see(page, "#status", "O to move");
});

test("analysis values every cell, and a study keeps its variations", async (test) => {
  const server = await startServer(test);
  const page = await openPage(test, `${server.url}#moves=e5+d6&rules=codingame`);
  await page.locator(".legal", { hasText: /^\d+$/ }).nth(8).waitFor();
  await page.keyboard.press("ArrowLeft");
  const printed = execFileSync(ENGINE, ["openings", "-p", "e5", "--rules", "codingame"], { encoding: "utf8" });
  const [, best, chance] = /^([a-i]\d)!? +([\d.]+%)/m.exec(printed);
  await see(page, "#explorer button", new RegExp(`^${best}.*${chance}$`));
  await play(page, "f4");
  await page.getByLabel("Comment").pressSequentially("two  words");
  await press(page, "!?");
  await page.reload();
  assert.match(await exportedPgn(page), /Rules "codingame".*1\. e5 d6 \(1\.\.\. f4 \$5 \{two words\}\) \*/s);
  await page.locator("#lines button").first().click({ delay: 400 });
  assert.equal(await countMarks(page), 3);
  await press(page, "Make main line");
  assert.match(await exportedPgn(page), /1\. e5 f4 \$5 \{two words\} \(1\.\.\. d6\) 2\. \w\d \*/);

  await press(page, "Load");
  await page.getByLabel("Or paste").fill("e5 a1");
  await press(page, "Load");
  await see(page, ".fault", "centre board");
  await page.getByLabel("Or paste").fill(X_WINS.slice(0, -1).join("\n"));
  await press(page, "Load");
  await see(page, "[data-square=i8].proven.best", "W");
  await see(page, "#gauge", "X wins");
});

test("a file of 10 MB gives a list of games, and a count of those that are wrong", async (test) => {
  const server = await startServer(test);
  const page = await openPage(test, `${server.url}#games`);
  const games = readFileSync("../../tests/data/games.jsonl", "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).moves);
  const game = (index) =>
    `[Event "${"long ".repeat(160)}"]\n[White "player${index}"]\n\n${games[index % games.length]} *\n\n`;
  const text = `${Array.from({ length: 11000 }, (_, index) => game(index)).join("")}[White "wrong"]\n\ne5 a1 *\n`;
  assert(text.length > 10e6);
  await loadFile(page, text);
  await see(page, "#found", "11,000 games");
  await see(page, "summary", "1 record could not be read");
  await page.locator("dialog [type=search]").fill("player10999");
  await press(page, "Open");
  await see(page, "#player-x", "player10999");
});

test("export and load is the identity through the server's reader too", async (test) => {
  const server = await startServer(test);
  const random = new Random(2);
  const studies = Array.from({ length: 300 }, () => randomStudy(random));
  const response = await fetch(`${server.url}read/moves`, { method: "POST", body: studies.map(writePgn).join("\n") });
  const entries = await response.json();
  for (const [index, study] of studies.entries()) {
    assert.equal(entries[index].error, undefined, writePgn(study));
    assert.deepEqual(readPgn(entries[index].pgn), study);
  }
});
