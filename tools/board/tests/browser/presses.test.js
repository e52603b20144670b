// Every control is pressed twice, as a hasty finger does. Only the first press may reach the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, play, press, see, startGame, startServer, X_WINS } from "./harness.js";

const GAP_MILLIS = 120;
const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

const inGame = (moves) => async (page) => {
  await startGame(page, "both");
  for (const square of moves) await play(page, square);
};
const opening = (name) => (page) => press(page, name);

/** Each place's address, what to do there once, and what to do after each reload. */
const PLACES = [
  ["play", inGame(["e5", "d6"])],
  ["play", null, opening("New game")],
  ["play", null, opening("Share")],
  ["play", inGame(X_WINS)],
  ["analyse", (page) => press(page, "Play").then(() => press(page, "Review").then(() => see(page, "#verdict")))],
  ["analyse", null, opening("Load")],
  ["analyse", null, opening("Tags")],
  ["puzzles", null, (page) => see(page, "#status", "Only one move")],
  ["learn"],
  ["online"],
  ["online", opening("Invite a friend")],
  ["games"],
];

/** Runs in the page. It notes each click that gets past the guard. */
function listen() {
  globalThis.heard = [];
  addEventListener("click", ({ isTrusted, target, timeStamp }) => isTrusted && heard.push({ target, timeStamp }));
}

/** Runs in the page. Of many alike, such as cells or moves, one will do. */
function findControls() {
  const root = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const nameOf = (control) =>
    control.closest(".big")
      ? "cell"
      : (control.closest("#moves, #strip, #lines, #explorer")?.id ?? control.textContent);
  const usable = [...root.querySelectorAll("button:enabled:not([aria-disabled=true])")].filter((it) => it.offsetParent);
  const tabs = location.hash === "#learn" ? document.querySelectorAll("nav button") : [];
  globalThis.controls = new Map([...usable, ...tabs].map((control) => [nameOf(control), control]));
  return [...controls.keys()];
}

/** Runs in the page. */
function centreOf(name) {
  controls.get(name)?.scrollIntoView({ block: "center" });
  heard.length = 0;
  const box = controls.get(name)?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}

/** Runs in the page. A second click is fine on a control that means the same each time. */
function judge() {
  const [first, second] = heard;
  if (!first) return "the first press was lost";
  const isFine = !second || (second.target === first.target && first.target.closest("[data-repeats]"));
  return isFine ? null : `the second press reached ${second.target.outerHTML.slice(0, 60)}`;
}

for (const [device, options] of Object.entries(DEVICES)) {
  test(`every control takes a double press as one, on a ${device}`, async (test) => {
    const server = await startServer(test, "--listen", "127.0.0.1", "--per-address", "100");
    const page = await openPage(test, server.url, { ...options, reducedMotion: "reduce" });
    await page.addInitScript(listen);
    const input = await page.context().newCDPSession(page);
    // The presses carry their own times, so a busy machine cannot part them.
    const pressAt = async ([x, y], timestamp) => {
      for (const type of ["mousePressed", "mouseReleased"])
        await input.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1, timestamp });
    };
    const [surprises, pressed] = [[], []];
    for (const [screen, once, again] of PLACES) {
      await page.evaluate((screen) => location.assign(`#${screen}`), screen);
      await once?.(page);
      const saved = await page.evaluate(() => [{ ...localStorage }, { ...sessionStorage }, location.hash]);
      const restore = async () => {
        await page.evaluate(([local, session, hash]) => {
          for (const [storage, items] of [
            [localStorage, local],
            [sessionStorage, session],
          ]) {
            storage.clear();
            Object.assign(storage, items);
          }
          history.replaceState(null, "", hash);
        }, saved);
        await page.reload();
        await again?.(page);
        return page.evaluate(findControls);
      };
      for (const name of await restore()) {
        const [centre, now] = [await page.evaluate(centreOf, name), Date.now() / 1000];
        if (centre) {
          await pressAt(centre, now);
          await page.waitForTimeout(GAP_MILLIS);
          await pressAt(centre, now + GAP_MILLIS / 1000);
          const surprise = await page.evaluate(judge);
          if (surprise) surprises.push(`${screen}, ${name}: ${surprise}`);
          pressed.push(name);
        }
        await restore();
      }
      await page.keyboard.press("Escape");
    }
    assert.deepEqual(surprises, []);
    for (const name of ["Undo", "Hint", "Start", "Quick match", "Next", "Delete", "cell"])
      assert(pressed.includes(name), name);
  });
}
