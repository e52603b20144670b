// Games between two browsers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { countMarks, exportedPgn, openPage, play, press, see, slowLink, startServer, X_WINS } from "./harness.js";

const HOSTING = ["--listen", "127.0.0.1"];

/** Clicks a square, and gives the milliseconds until a frame with its mark has been painted. */
async function timeMove(page, square) {
  const cell = page.locator(`.cell[aria-disabled=false][data-square=${square}]`);
  return cell.evaluate(async (cell) => {
    const start = performance.now();
    cell.click();
    await new Promise(requestAnimationFrame);
    if (!cell.querySelector(".mark:not(.ghost)")) throw new Error("the move is not in the next frame");
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - start;
  });
}

test("a game with 300 ms of delay outlives a reload, a stall and a restart", async (test) => {
  const server = await startServer(test, ...HOSTING);
  const link = await slowLink(test, server, 300);
  const x = await openPage(test, `${link.url}#online`, { permissions: ["clipboard-read"] });
  await x.getByLabel("Your name").fill("<img src=x>");
  await x.getByLabel("Your side").selectOption("x");
  await press(x, "Invite a friend");
  await press(x, "Copy");
  const o = await openPage(test, await x.evaluate(() => navigator.clipboard.readText()));
  await press(x, "Puzzles");
  await see(o, "#terms", "Standard rules. 5 min + 3 s");
  await press(o, "Take the seat");
  await see(o, "#player-x", "<img src=x>");
  await see(x, "#player-x", "(you)");

  const times = [];
  for (const [ply, square] of X_WINS.entries()) {
    if (ply === 4) await x.reload();
    if (ply === 9) {
      await see(o, "#status", "O to move");
      await server.kill();
      await see(o, "#notices", "no connection");
      await server.start();
    }
    if (ply === 6) await see(x, "#status", "X to move");
    link.isStalled = ply === 6;
    times.push(await timeMove([x, o][ply % 2], square));
    if (link.isStalled) await see(x, "#status", "has not reached the server");
    link.isStalled = false;
  }
  times.sort((left, right) => left - right);
  test.diagnostic(`a move is drawn in ${times[8].toFixed(0)} ms (median), and ${times[16].toFixed(0)} at most`);

  for (const page of [x, o]) {
    await see(page, "#status", "X wins");
    assert.equal(await countMarks(page), X_WINS.length);
    await press(page, "Rematch");
  }
  await see(x, "#player-o", "(you)");
  await play(o, "e5");
  await play(x, "d6");
  await x.getByText("Resign").dblclick();
  await press(x, "Resign");
  await see(o, "#status", "O resigned");
  await press(o, "Review");
  assert.match(await exportedPgn(o), /Result "1-0".*Termination "resignation"/s);
});

test("one browser's tabs are not paired, a game is claimed, and a full server says so", async (test) => {
  const server = await startServer(test, ...HOSTING, "--claim-after", "1", "--max-rooms", "1");
  const first = await openPage(test, `${server.url}#online`);
  await press(first, "Quick match");
  const second = await first.context().newPage();
  await second.goto(`${server.url}#online`);
  await press(second, "Quick match");
  await see(first, ".fault", "another tab");

  const other = await openPage(test, `${server.url}#online`);
  await other.getByLabel("Clock").selectOption("No clock");
  await press(other, "Quick match");
  await second.getByLabel("Clock").selectOption("No clock");
  await see(other, ".players", "(you)");
  const isX = await other.locator("#player-x", { hasText: "(you)" }).isVisible();
  const [x, o] = isX ? [other, second] : [second, other];
  await play(x, "e5");
  await play(o, "d6");
  await press(first, "Invite a friend");
  await see(first, ".fault", "The server is full");

  await second.close();
  await press(other, "Claim the win");
  await see(other, "#status", "left the game");
});
