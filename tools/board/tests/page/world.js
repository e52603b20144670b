// Tabs of the real page, without a browser: on a clock that the test moves, and a network that it can spoil.

import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Connection } from "../../web/js/connection.js";
import { App } from "../../web/js/control/app.js";
import { ServerEngines } from "../../web/js/engine/on-server.js";
import { wholePage } from "../../web/js/view/page.js";
import { MockServer } from "./mock-server.js";
import { Random } from "./random.js";

const DATA = new Map();

export function loadData(name) {
  const read = () => JSON.parse(readFileSync(new URL(`../../web/data/${name}.json`, import.meta.url), "utf8"));
  return DATA.get(name) ?? DATA.set(name, read()).get(name);
}

export class MemoryStorage {
  entries = new Map();
  /** Hears of each change before it is made, and may refuse it by throwing. */
  onWrite = () => {};
  #keys = null;

  get length() {
    return this.entries.size;
  }

  key(index) {
    this.#keys ??= [...this.entries.keys()];
    return this.#keys[index];
  }

  getItem(key) {
    return this.entries.get(key) ?? null;
  }

  setItem(key, text) {
    this.onWrite(key, this.getItem(key), text);
    this.entries.set(key, text);
    this.#keys = null;
  }

  removeItem(key) {
    this.onWrite(key, this.getItem(key), null);
    this.entries.delete(key);
    this.#keys = null;
  }
}

export class World {
  now = 1e12;
  /** The longest that a message takes, and how many in a hundred are dropped. */
  network = { delay: 0, drops: 0 };
  /** What went wrong in the page's code. */
  errors = [];
  #timers = [];

  constructor(seed) {
    this.random = new Random(seed);
    this.server = new MockServer(this.random);
  }

  after(millis, task) {
    const at = this.now + millis;
    this.#timers.splice(this.#timers.findLastIndex((timer) => timer.at <= at) + 1, 0, { at, task });
  }

  async pass(millis) {
    const end = this.now + millis;
    await setImmediate();
    while (this.#timers[0]?.at <= end) {
      const { at, task } = this.#timers.shift();
      this.now = at;
      task();
      await setImmediate();
    }
    this.now = end;
  }
}

class Socket {
  /** A stalled link stays open, and carries nothing. */
  isStalled = false;
  #isClosed = false;
  #arrivals = { up: 0, down: 0 };
  #world;
  #client;

  constructor(world) {
    this.#world = world;
    this.#client = world.server.connect((message) => {
      const data = JSON.stringify(message);
      if (!world.random.chance(world.network.drops)) this.#carry("down", () => this.onmessage?.({ data }));
    });
    this.#carry("down", () => this.onopen?.());
  }

  send(text) {
    this.#carry("up", () => this.#world.server.receive(this.#client, JSON.parse(text)));
  }

  close() {
    this.#isClosed = true;
    this.#world.server.disconnect(this.#client);
    this.onclose?.();
  }

  /** Messages are late by chance, but keep their order. */
  #carry(way, deliver) {
    const { now, random, network } = this.#world;
    this.#arrivals[way] = Math.max(this.#arrivals[way], now + random.below(network.delay));
    if (!this.isStalled) this.#world.after(this.#arrivals[way] - now, () => this.#isClosed || deliver());
  }
}

/** Every element of a view. */
export function elementsOf(views, found = []) {
  for (const view of views) {
    if (typeof view === "string") continue;
    found.push(view);
    elementsOf(view.children, found);
  }
  return found;
}

export function textOf(view) {
  return typeof view === "string" ? view : view.children.map(textOf).join("");
}

export class Tab {
  session = new MemoryStorage();
  #world;

  constructor(world, storage = new MemoryStorage(), fragment = "") {
    this.#world = world;
    this.storage = storage;
    this.reload(fragment);
  }

  reload(fragment = this.app.fragment) {
    const world = this.#world;
    if (this.socket) Object.assign(this.socket, { onclose: null }).close();
    const platform = {
      storage: this.storage,
      session: this.session,
      address: "http://127.0.0.1:9099/",
      now: () => world.now,
      after: (millis, task) => world.after(millis, () => this.platform === platform && task()),
      secret: () => Array.from({ length: 32 }, () => world.random.below(16).toString(16)).join(""),
      loadData: async (name) => loadData(name),
      download: (_, text) => Object.assign(this, { downloaded: text }),
      askToKeepStorage: async () => false,
      copy: () => true,
      draw() {},
    };
    this.platform = platform;
    const connection = new Connection(platform, () => Object.assign(this, { socket: new Socket(world) }).socket);
    this.app = new App(platform, new ServerEngines(connection), connection);
    const { page } = this.app;
    const say = page.say.bind(page);
    page.say = (news) => {
      if (news instanceof Error && !news.message.includes("tag")) world.errors.push(news);
      say(news);
    };
    this.follow(fragment);
  }

  follow(fragment) {
    this.app.page.run(() => this.app.follow(fragment));
  }

  /** The elements that are in reach: those of the dialog, if one is open. */
  look() {
    const views = wholePage(this.app, "light");
    return elementsOf(this.app.page.dialog ? views.filter(({ tag }) => tag === "dialog") : views);
  }

  text() {
    return wholePage(this.app, "light").map(textOf).join(" ");
  }

  /** Clicks the button with that label, or that square. */
  click(label) {
    const found = this.look().find(
      (view) => view.tag === "button" && [textOf(view), view.props["data-square"]].includes(label),
    );
    if (!found) throw new Error(`there is no button '${label}' in: ${this.text()}`);
    if (!found.props.disabled) this.app.page.run(() => found.props.onclick({ detail: 0 }));
  }

  /** The board that is drawn, as a position's cells. */
  cells(elements = this.look()) {
    const owner = ({ props }) => ({ X: "x", O: "o", e: "." })[props["aria-label"][4]];
    return elements
      .filter(({ props }) => props["data-square"])
      .map(owner)
      .join("");
  }
}

export const marks = (tab) => tab.cells().replaceAll(".", "").length;

export async function openTab(fragment = "", storage = undefined) {
  const world = new World(1);
  const tab = new Tab(world, storage, fragment);
  await world.pass(10);
  return { world, tab };
}

/** Two browsers in a new online game, X first. */
export async function pair() {
  const { world, tab } = await openTab("online");
  const tabs = [tab, new Tab(world, undefined, "online")];
  for (const tab of tabs) {
    await world.pass(10);
    tab.click("Quick match");
  }
  await world.pass(10);
  return { world, tabs };
}
