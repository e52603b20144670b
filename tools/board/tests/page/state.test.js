// What is shown follows from the state, and a record stays a fact.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { newGame } from "../../web/js/model/game.js";
import { linkToLine } from "../../web/js/model/links.js";
import { readPgn } from "../../web/js/model/pgn.js";
import { suggestedRating } from "../../web/js/model/rating.js";
import { resultOf } from "../../web/js/model/study.js";
import { marks, openTab, pair, Tab } from "./world.js";

const RESIGNED = '[White "first"]\n[Termination "resignation"]\n\n1. e5 d6 (1... f4) 2. b8 1-0';

async function openStudy(pgn) {
  const { world, tab } = await openTab();
  tab.app.analysis.open(tab.app.analysis.add(readPgn(pgn)));
  return { world, tab, analysis: tab.app.analysis };
}

async function playOnline(world, tabs, moves) {
  for (const [ply, square] of moves.entries()) {
    tabs[ply % 2].click(square);
    await world.pass(10);
  }
}

test("a hint that is asked for twice still comes, and says why", async () => {
  const { world, tab } = await openTab();
  tab.click("Hint");
  tab.click("Hint");
  await world.pass(100);
  assert.match(tab.text(), /Try \w\d \(.* for you\)/);
});

test("choices in New game count only if it is started", async () => {
  const { tab } = await openTab();
  tab.click("New game");
  tab.app.play.changeSetup({ rules: "codingame" });
  tab.click("Close");
  tab.click("New game");
  tab.click("Start");
  assert.equal(tab.app.play.game.rules, "standard");
});

test("a failure goes when its job does, and a wrong cell is explained", async () => {
  const { world, tab } = await openTab();
  world.server.failures = 100;
  tab.click("e5");
  await world.pass(60000);
  assert.match(tab.text(), /failed/);
  world.server.failures = 0;
  tab.click("Undo");
  assert.doesNotMatch(tab.text(), /failed/);
  tab.click("Redo");
  await world.pass(1000);
  tab.click("e5");
  assert.match(tab.text(), /Not e5: the square is taken/);
});

test("a reload keeps the game, the pause, the lesson and the queue", async () => {
  const { world, tab } = await openTab();
  const other = new Tab(world, tab.storage);
  other.click("e5");
  tab.reload();
  assert.equal(marks(tab), 0);

  tab.click("New game");
  tab.app.play.changeSetup({ people: "none" });
  for (const label of ["Start", "Pause", "Learn", "e5", "Next", "Online", "Quick match"]) tab.click(label);
  tab.reload("learn");
  await world.pass(1000);
  assert.match(tab.text(), /waiting for an online game.*2 of 5/);
  assert.equal(marks(tab), 2);
  tab.click("Play");
  await world.pass(1000);
  assert.match(tab.text(), /Paused/);
});

test("a game that ends after Leave gets its result", async () => {
  const { world, tabs } = await pair();
  await playOnline(world, tabs, ["e5", "d6"]);
  tabs[0].click("Leave");
  await world.pass(1000);
  tabs[0].click("Leave");
  tabs[1].app.online.act({ kind: "claim" });
  await world.pass(11000);
  tabs[0].click("My games");
  assert.match(tabs[0].text(), /You lost, as X\. X left the game/);
});

test("a link gives no warning about a game that ended while the page was closed", async () => {
  const { world, tabs } = await pair();
  await playOnline(world, tabs, ["e5", "d6"]);
  tabs[0].socket.isStalled = true;
  tabs[1].app.online.act({ kind: "resign" });
  await world.pass(10);
  for (const label of ["New opponent", "Invite a friend"]) tabs[1].click(label);
  await world.pass(10);
  tabs[0].reload("room=room1");
  await world.pass(10);
  assert.match(tabs[0].text(), /A seat is free/);
});

test("Leave withdraws an invitation", async () => {
  const { world, tab } = await openTab("online");
  tab.click("Invite a friend");
  await world.pass(10);
  tab.click("Leave");
  await world.pass(10);
  assert.equal(world.server.rooms.get("room0").reason, "abort");
});

test("offers, a refusal and the result reach other screens", async () => {
  const { world, tabs } = await pair();
  await playOnline(world, tabs, ["e5", "d6"]);
  tabs[0].click("Offer a draw");
  tabs[0].click("Puzzles");
  for (const [kind, news] of [
    ["decline-draw", /declined the draw/],
    ["draw", /offers a draw/],
    ["resign", /is over\. X wins\. O resigned/],
    ["rematch", /offers a rematch/],
  ]) {
    await world.pass(10);
    tabs[1].app.online.act({ kind });
    await world.pass(10);
    assert.match(tabs[0].text(), news);
  }
});

test("a result belongs to the move at which the game ended", async () => {
  const { tab, analysis } = await openStudy(RESIGNED);
  tab.click("e6");
  assert.match(analysis.stored.pgn, /2\. b8 \(2\. b8 e6\) 1-0/);
  assert.doesNotMatch(tab.text(), /resigned/);
  for (const change of [
    (it) => it.goTo(["e5", "f4"]) || it.promote(it.place),
    (it) => it.move(it.place, "e6") || it.promote(it.place),
    (it) => it.changeRules("codingame"),
  ]) {
    const { analysis } = await openStudy(RESIGNED);
    change(analysis);
    assert.deepEqual([resultOf(analysis.study), analysis.study.tags.Termination], [null, undefined]);
  }
});

test("a link keeps the names, the result and the place, and Load takes it", async () => {
  const { tab } = await openTab("moves=e5&rules=codingame");
  const { loader, analysis } = tab.app;
  loader.text = "f6 h7";
  loader.loadText();
  assert.deepEqual(analysis.course, { rules: "codingame", start: null, moves: ["f6", "h7"] });
  loader.text = linkToLine(tab.platform.address, readPgn(RESIGNED), ["e5"]);
  loader.loadText();
  assert.deepEqual(analysis.path, ["e5"]);
  assert.deepEqual(analysis.study, readPgn(RESIGNED.replace("(1... f4)", "")));
});

test("a mark gives its reason, and plays its lines without changing the study", async () => {
  const notes = "[%review 0.5 0.2 f4 blunder] [%why X takes the top left board.|b8 e6|f4 i1|0]";
  const { world, tab, analysis } = await openStudy(`1. e5 d6 {${notes}} *`);
  const { pgn } = analysis.stored;
  assert.match(tab.text(), /X takes the top left board/);
  for (const [label, moves] of [
    ["Refutation", ["e5", "d6", "b8", "e6"]],
    ["Better line", ["e5", "f4", "i1"]],
  ]) {
    tab.click(label);
    await world.pass(5000);
    assert.deepEqual([analysis.shownLine, marks(tab)], [moves, moves.length]);
  }
  const ticked = () => tab.look().find(({ props }) => props.class?.includes?.("better"))?.props["data-square"];
  tab.click("Back");
  assert.deepEqual([marks(tab), analysis.stored.pgn, ticked()], [2, pgn, undefined]);
  tab.click("‹");
  assert.equal(ticked(), "f4");
});

test("a backup of version 1 is restored once, and a damaged one not at all", async () => {
  const text = readFileSync(new URL("../data/backup-v1.json", import.meta.url), "utf8");
  const { tab } = await openTab("games");
  const load = (text) => tab.app.loader.loadFile(new Blob([`\ufeff${text}`]), "backup");
  await load(text.replace('"e5"', '"z0"'));
  assert.match(tab.text(), /is damaged, so nothing was restored/);
  await load(text);
  await load(text);
  tab.click("Back up");
  const byId = (text) => JSON.parse(text).items.sort((left, right) => left.id.localeCompare(right.id));
  assert.deepEqual(byId(tab.downloaded), byId(text));
});

test("an opponent is suggested after three rated games", () => {
  const course = { rules: "standard", start: null, moves: [] };
  const game = (result) => ({
    ...newGame("id", 1, [{ name: "You" }, { engine: "Ninefold", elo: 1500 }], course),
    result,
  });
  assert.equal(suggestedRating(["x", "x"].map(game), "standard"), null);
  assert.equal(suggestedRating(["x", "x", "draw"].map(game), "standard"), 1800);
  assert.equal(suggestedRating(["x", "x", "draw"].map(game), "codingame"), null);
});
