// Random clicks, tab switches, reloads and bad networks, through the real views and controllers.
// Every write to storage is checked against what the person did.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readPgn } from "../../web/js/model/pgn.js";
import { endOf, outcome, SIDES } from "../../web/js/model/rules.js";
import { lineThrough, startsWith } from "../../web/js/model/study.js";
import { notices } from "../../web/js/view/page.js";
import { MemoryStorage, Tab, textOf, World } from "./world.js";

const [WORLDS, STEPS] = [100, 1000];
const FIXED = ["id", "created", "rules", "start"];
/** Buttons that lead to long games are pressed more often than their share. */
const FAVOURITES = ["Quick match", "Take the seat", "Rematch", "Start", "Go there", "Try again", "Close", "Resume"];

/** Holds the page to its promises. A broken one goes to the world's errors, since the page would catch it. */
class Auditor {
  /** What the person is doing now. */
  deed = {};
  /** Each square clicked, after the board that it was clicked on. */
  clicks = new Set();
  /** Nobody can have a link to a room before a browser has been told of it. */
  lastRoom = "none";

  constructor(world, tally) {
    this.world = world;
    this.tally = tally;
    world.server.onMove = (position, square) => {
      assert(this.clicks.has(position.cells + square), "an online move was never clicked");
      tally.onlineMoves++;
    };
  }

  newStorage() {
    const onWrite = (key, before, after) => {
      try {
        if (key.startsWith("seat:") && !before) this.lastRoom = key.slice("seat:".length);
        if (key.startsWith("seat:") && before && after !== before) {
          assert.equal(this.deed.label, "Delete", "a seat's token was lost");
          this.world.deleted.add(before);
        }
        if (key.startsWith("ninefold:item:")) this.#check(JSON.parse(before)?.value, JSON.parse(after)?.value);
      } catch (error) {
        this.world.errors.push(error);
      }
    };
    return Object.assign(new MemoryStorage(), { onWrite });
  }

  #check(old, item) {
    if (!item) return assert.equal(this.deed.label, "Delete", "an item was lost");
    if (item.kind === "study") return old && this.#checkStudy(readPgn(old.pgn), readPgn(item.pgn));
    const onBoard = outcome(endOf(item), item.rules);
    assert.equal(item.reason === "board" ? item.result : null, onBoard);
    if (old) for (const field of FIXED) assert.equal(item[field], old[field]);
    if (old?.reason) assert.deepEqual([item.moves, item.result, item.reason], [old.moves, old.result, old.reason]);
    if (item.reason && !old?.reason) this.tally.finished++;
    if (item.online) {
      assert(
        startsWith(this.world.server.rooms.get(item.id).moves, item.moves),
        "the copy is not of the server's game",
      );
      assert(startsWith(item.moves, old?.moves ?? []), "an online game lost moves");
    } else if (old) this.#checkLocal(old, item);
  }

  #checkLocal(old, game) {
    const { label } = this.deed;
    assert.deepEqual(game.players, old.players);
    assert.deepEqual(game.takenBack, label === "Undo" ? [...old.takenBack, old.moves] : old.takenBack);
    if (label === "Undo") return assert(startsWith(old.moves, game.moves));
    if (label === "Redo") return assert(old.takenBack.some((line) => line.join() === game.moves.join()));
    if (label === "Resign") return assert.deepEqual(game.moves, old.moves);
    assert.deepEqual(game.moves.slice(0, -1), old.moves);
    const position = endOf(old);
    const isEngine = game.players[SIDES.indexOf(position.side)].engine;
    if (isEngine)
      assert(!label && this.world.server.engineMoves.has(game.moves.join()), "an engine's move was not its own");
    else assert.deepEqual([this.deed.screen, this.deed.cells, label], ["play", position.cells, game.moves.at(-1)]);
    this.tally.localMoves++;
  }

  #checkStudy(old, study) {
    assert.deepEqual([study.rules, study.start], [old.rules, old.start]);
    const keepsMainLine = lineThrough(study).join() === lineThrough(old).join();
    assert(keepsMainLine || !study.result, "a result outlived its moves");
    if (keepsMainLine && !["input", "select", "Add"].includes(this.deed.label))
      assert.deepEqual([study.tags, study.result], [old.tags, old.result]);
    if (this.deed.label !== "Delete") this.#checkKept(old.root, study.root);
    this.tally.edits++;
  }

  #checkKept(old, step) {
    assert(step, "a study lost a move");
    assert(step.review || !old.review, "a review was lost");
    if (this.deed.label !== "textarea") assert.equal(step.comment, old.comment);
    for (const child of old.children)
      this.#checkKept(
        child,
        step.children.find(({ move }) => move === child.move),
      );
  }
}

/** Uses one control, which may be one that was drawn a while ago. */
function useControl(tab, random, auditor) {
  if (!tab.seen || random.chance(85)) tab.seen = { elements: tab.look(), screen: tab.app.page.screen };
  const { elements, screen } = tab.seen;
  const controls = elements.filter(
    ({ props }) => (props.onclick ?? props.oninput ?? props.onchange) && !props.disabled,
  );
  const open = controls.filter(({ props }) => props["data-sends"] !== undefined);
  const favourites = controls.filter(({ props }) => FAVOURITES.includes(props.key));
  const others = controls.filter(({ props }) => !props["data-square"] || random.chance(5));
  const choices = [random.chance(80) && open, random.chance(50) && favourites, others].find((list) => list.length > 0);
  const view = random.pick(choices);
  const { onclick, oninput, onchange, "data-square": square } = view.props;
  const cells = square && tab.cells(elements);
  if (square) auditor.clicks.add(cells + square);
  auditor.deed = { screen, cells, label: square ?? (view.tag === "button" ? textOf(view) : view.tag) };
  const value = view.tag === "select" ? random.pick(view.children).props.value : random.text();
  const presses = random.chance(15) ? 2 : 1;
  for (let press = 0; press < presses; press++)
    tab.app.page.run(() => (onclick ?? oninput ?? onchange)({ detail: 0, target: { value } }));
  auditor.deed = {};
}

/** Each notice, and what must be so while it is shown. */
const NOTICES = [
  [/Trying again/, ({ socket, app }) => !app.online.connection.isOpen || socket.isStalled],
  [/The engine failed/, ({ app }, { server }) => server.failures > 0 && app.page.thinker.failure],
  [/Your online game is over/, ({ app }, { server }) => server.rooms.get(app.online.roomId).reason],
  [/It is your move online|Your online game is under way/, ({ app }) => !app.online.confirmed.reason],
  [/Your opponent offers/, ({ app }) => app.online.room.offer !== app.online.confirmed.online.seat],
  [/storage is full/, () => false],
];

function checkNotices(tab, world, tally) {
  const text = notices(tab.app).filter(Boolean).map(textOf).join(" ");
  for (const [words, isTrue] of NOTICES.filter(([words]) => words.test(text))) {
    assert(isTrue(tab, world), `this notice is not true: ${words}`);
    tally.notices++;
  }
}

/** Once all is well again, no notice of trouble is left, and none says that a finished game goes on. */
function checkCalm(tabs, { server }) {
  for (const { app } of tabs) {
    const text = notices(app).filter(Boolean).map(textOf).join(" ");
    assert.doesNotMatch(text, /Trying again/);
    if (/your move online|under way/.test(text)) assert.equal(server.rooms.get(app.online.roomId).reason, null);
  }
}

function takeStep(world, tab, auditor) {
  const { random } = world;
  if (random.chance(93)) return useControl(tab, random, auditor);
  const reload = (fragment) => Object.assign(tab, { seen: null }).reload(fragment);
  random.pick([
    () => reload(),
    () => Object.assign(tab, { session: new MemoryStorage() }) && reload(""),
    () => tab.follow(random.pick(["play", "online", "games", "moves=e5+d6", "moves=e5+a1"])),
    () => tab.follow(`room=${auditor.lastRoom}`),
    () => tab.app.page.run(() => {}),
    () => Object.assign(tab.socket, { isStalled: true }),
    () => tab.socket.close(),
  ])();
}

/** Once the network is sound again, each seat that the server gave out must be in the browser that asked for it. */
async function checkSeats(world, tabs) {
  for (const tab of tabs) tab.reload();
  await world.pass(10000);
  const holds = (id, token) => tabs.some(({ storage }) => storage.getItem(`seat:${id}`) === token);
  const rooms = [...world.server.rooms.values()];
  for (const { id, tokens, reason } of rooms) {
    // A rematch is reached through the game before it, and a person may delete a game.
    const isHeld = (token) => holds(id, token) || rooms.some((room) => room.next === id) || world.deleted.has(token);
    if (!reason) assert(tokens.filter(Boolean).every(isHeld), `a seat in ${id} was lost`);
  }
}

test("in 100,000 random steps no game is lost, changed or made illegal", async (context) => {
  const tally = { localMoves: 0, onlineMoves: 0, edits: 0, finished: 0, notices: 0 };
  for (let seed = 1; seed <= WORLDS; seed++) {
    const world = Object.assign(new World(seed * 7919), { deleted: new Set() });
    const { random } = world;
    world.network = { delay: random.pick([20, 300, 3000]), drops: random.pick([0, 0, 3]) };
    world.server.failures = 3;
    const auditor = new Auditor(world, tally);
    // One browser has two tabs.
    const shared = auditor.newStorage();
    const fragment = random.pick(["play", "online"]);
    const tabs = [shared, shared, auditor.newStorage()].map((storage) => new Tab(world, storage, fragment));
    for (let step = 0; step < STEPS; step++) {
      const tab = random.pick(tabs);
      takeStep(world, tab, auditor);
      checkNotices(tab, world, tally);
      await world.pass(random.pick([0, 30, 400]));
      if (world.errors.length > 0)
        throw new Error(`seed ${seed}, step ${step}: ${world.errors[0]}`, { cause: world.errors[0] });
    }
    world.network = { delay: 0, drops: 0 };
    for (const { socket } of tabs) socket.close();
    await world.pass(10000);
    checkCalm(tabs, world);
    await checkSeats(world, tabs);
  }
  context.diagnostic(JSON.stringify(tally));
  assert(
    Object.values(tally).every((count) => count > 100),
    "the steps did not reach every part of the page",
  );
});
