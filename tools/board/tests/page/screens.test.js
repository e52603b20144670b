// What each screen does in the cases that random steps do not judge.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Findings } from "../../web/js/engine/in-worker.js";
import { ServerEngines } from "../../web/js/engine/on-server.js";
import { legalMoves, objection, play, readFen } from "../../web/js/model/rules.js";
import { loadData, MemoryStorage, marks, openTab, pair, Tab } from "./world.js";

test("choosing O gives the engine X, and settings leave the game under way alone", async () => {
  const { world, tab } = await openTab();
  tab.click("e5");
  await world.pass(5000);
  tab.click("New game");
  tab.app.play.changeSetup({ people: "o", rules: "codingame" });
  assert.deepEqual([tab.app.play.game.moves.length, tab.app.play.game.rules], [2, "standard"]);
  tab.click("Start");
  await world.pass(5000);
  assert.deepEqual([marks(tab), tab.app.play.game.players[1].name], [1, "You"]);
  assert.equal(tab.app.page.library.games().length, 2);
});

test("an engine's failure stays on the page until it is tried again", async () => {
  const { world, tab } = await openTab();
  world.server.failures = 100;
  tab.click("e5");
  await world.pass(60000);
  assert.match(tab.text(), /The engine failed\. Crashed/);
  world.server.failures = 0;
  tab.click("Try again");
  await world.pass(1000);
  assert.equal(marks(tab), 2);
  assert.doesNotMatch(tab.text(), /failed/);
});

test("values go with their position, and a review outlives clicks and a reload", async () => {
  const { world, tab } = await openTab("moves=e5+d6");
  await world.pass(200);
  assert.match(tab.text(), /X 50%/);
  tab.socket.isStalled = true;
  tab.click("‹");
  assert.doesNotMatch(tab.text(), /X 50%/);
  tab.click("Review this line");
  tab.click("f4");
  tab.click("My games");
  tab.reload();
  await world.pass(200);
  assert.equal(tab.app.analysis.stored.pgn.match(/%review/g).length, 2);
});

test("a move on a stalled link is drawn at once, said to be late, and played once", async () => {
  const { world, tabs } = await pair();
  tabs[0].socket.isStalled = true;
  tabs[0].click("e5");
  assert.equal(marks(tabs[0]), 1);
  await world.pass(1500);
  assert.match(tabs[0].text(), /e5 has not reached the server/);
  await world.pass(10000);
  assert.deepEqual(world.server.rooms.get("room0").moves, ["e5"]);
  assert.doesNotMatch(tabs[0].text(), /not reached/);
});

test("a match takes the screen, a double click does not resign, and leaving warns", async () => {
  const { world, tab: x } = await openTab("online");
  const o = new Tab(world, undefined, "online");
  x.click("Quick match");
  x.click("Puzzles");
  await world.pass(10);
  o.click("Quick match");
  await world.pass(10);
  x.click("e5");
  await world.pass(10);
  o.click("d6");
  await world.pass(10);
  x.click("Leave");
  assert.match(x.text(), /Your clock keeps running/);
  x.click("Cancel");
  x.click("Resign");
  x.click("Resign");
  await world.pass(1000);
  assert.equal(world.server.rooms.get("room0").reason, null);
  x.click("Resign");
  await world.pass(10);
  o.click("Review");
  assert.match(o.app.analysis.stored.pgn, /Termination "resignation".*0-1/s);
});

test("full storage is announced, and the game goes on and can be saved", async () => {
  const { world, tab } = await openTab();
  tab.storage.onWrite = () => assert.fail("full");
  tab.click("e5");
  await world.pass(1000);
  assert.equal(marks(tab), 2);
  tab.click("Save all as PGN");
  assert.match(tab.downloaded, /1\. e5 \w\d \*/);
});

test("stored data of version 1 opens, and what cannot be read is counted and left", async () => {
  const storage = new MemoryStorage();
  const sample = JSON.parse(readFileSync(new URL("../data/storage-v1.json", import.meta.url), "utf8"));
  for (const [key, value] of Object.entries(sample)) storage.setItem(key, JSON.stringify(value));
  const unreadable = { "ninefold:item:later": '{"version":2,"value":{}}', "ninefold:item:torn": '{"vers' };
  for (const [key, text] of Object.entries({ ...unreadable, "seat:old": "token" })) storage.setItem(key, text);
  const { tab } = await openTab("games", storage);
  for (const text of ["You – Ninefold level 3", "O resigned", "Reviewed", "Room old", "cannot read 2 stored items"])
    assert(tab.text().includes(text), text);
  for (const [key, text] of Object.entries(unreadable)) assert.equal(storage.getItem(key), text);
  tab.click("Resume");
  assert.equal(marks(tab), 2);
});

test("the lesson can be played to its end, and explains a wrong cell", async () => {
  const { world, tab } = await openTab("learn");
  for (const square of ["e5", null, "f6", "a1", "i8"]) {
    await world.pass(1000);
    if (!square) {
      tab.click("a1");
      assert.match(tab.text(), /the move must be in the top board/);
    }
    tab.click(square ?? "e8");
    tab.click(square === "i8" ? "Play a game" : "Next");
  }
  assert.equal(tab.app.page.dialog, "new-game");
});

test("every puzzle has one answer, and a refutation of each other move", async () => {
  const [puzzles, others] = ["standard", "codingame"].map((rules) => loadData(`puzzles-${rules}`));
  for (const set of [puzzles, others]) assert.equal(new Set(set.map(({ fen }) => fen)).size, 500);
  for (const { fen, answer, value, refutations } of [...puzzles, ...others]) {
    const position = readFen(fen);
    assert.deepEqual([answer, ...Object.keys(refutations)].sort(), legalMoves(position).sort());
    for (const [move, [worth, reply]] of Object.entries(refutations)) {
      const after = play(position, move);
      assert(worth === "loss" || (worth === "draw" && value === "win"));
      assert.equal(reply ? objection(after, reply) : legalMoves(after)[0], reply ? null : undefined);
    }
  }
  const { world, tab } = await openTab("puzzles");
  const [wrong, [, reply]] = Object.entries(puzzles[0].refutations)[0];
  tab.click(wrong);
  assert.match(tab.text(), reply ? new RegExp(`answers ${reply}`) : /The game ends/);
  tab.click("Try again");
  tab.click(puzzles[0].answer);
  assert.match(tab.text(), /Right.*solved 1 of/);
  tab.app.page.run(() => tab.app.puzzles.chooseRules("codingame"));
  await world.pass(10);
  assert.deepEqual(tab.app.puzzles.course, { rules: "codingame", start: others[0].fen, moves: [] });
});

test("a study says where it leaves known theory, and the explorer shows only this position's moves", async () => {
  for (const [moves, words] of [
    ["a9+b9+e8", "X left known theory with 2. e8, where the main line is d9."],
    ["a9+c8", "O left known theory with 1… c8, where the main line is b9."],
    ["a9+b9+d9+c9", "Known theory ends after 2. d9."],
  ]) {
    const { world, tab } = await openTab(`moves=${moves}`);
    await world.pass(1000);
    assert(tab.text().includes(words), tab.text());
  }
  const { world, tab } = await openTab("moves=a9+b9");
  await world.pass(1000);
  assert.match(tab.text(), /Opening explorerd9/);
  tab.click("‹");
  tab.click("c9");
  assert.doesNotMatch(tab.text(), /Opening explorer/);
  await world.pass(10);
  assert.match(tab.text(), /Opening explorerg9/);
});

test("the worker's lines are proven only when the engine says so", () => {
  const findings = new Findings();
  const info = (rank, score, wdl, pv) =>
    `info depth 9 seldepth 9 multipv ${rank} score ${score} wdl ${wdl} nodes 1 pv ${pv}`;
  findings.read(info(1, "cp 0 lowerbound", "1 999 0", "e5 d6"));
  findings.read(info(2, "mate -4", "0 0 1000", "a1"));
  assert.deepEqual(
    findings.lines().map(({ proven }) => proven),
    [null, "loss"],
  );
  assert.equal(findings.lines()[0].bound, "lower");
  findings.read(info(1, "cp 0", "0 1000 0", "e5 d6"));
  assert.deepEqual(findings.lines()[0], { chance: 0.5, proven: "draw", bound: null, depth: 9, pv: ["e5", "d6"] });
});

test("a proxy's own page is never shown as the cause of a refusal", async (context) => {
  for (const [status, cause] of [
    [413, "the file is too large for this server's proxy"],
    [502, "the server answered 502"],
  ]) {
    context.mock.method(globalThis, "fetch", async () => new Response("<html>nginx</html>", { status }));
    await assert.rejects(new ServerEngines(null).read(new Blob(["e5"]), "moves"), { message: cause });
  }
});
