// The whole page: its header, its notices and the current screen.

import { SCREENS } from "../control/page.js";
import { endOf } from "../model/rules.js";
import { describeEnding, sentence } from "../model/words.js";
import { analysisScreen } from "./analysis.js";
import { button, select } from "./controls.js";
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { gamesScreen } from "./games.js";
import { lessonScreen, puzzleScreen } from "./learning.js";
import { onlineScreen } from "./online.js";
import { playScreen } from "./play.js";

/** @typedef {import("../control/app.js").App} App */

export const THEMES = [
  ["light", "Light"],
  ["dark", "Dark"],
  ["neon", "Neon city"],
  ["alien", "Alien planet"],
  ["crystal", "Crystal cavern"],
  ["palace", "Celestial palace"],
];
const TABS = {
  play: { label: "Play", view: playScreen },
  analyse: { label: "Analyse", view: analysisScreen },
  online: { label: "Online", view: onlineScreen },
  puzzles: { label: "Puzzles", view: puzzleScreen },
  learn: { label: "Learn", view: lessonScreen },
  games: { label: "My games", view: gamesScreen },
};

/** @param {App} app @param {string} theme */
export function wholePage(app, theme) {
  const { page } = app;
  const tab = (/** @type {import("../control/page.js").Screen} */ screen) =>
    button(TABS[screen].label, () => page.show(screen), { "aria-current": screen === page.screen });
  const screens = SCREENS.filter((screen) => screen !== "online" || app.online.connection);
  const header = h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), h("span", {}, "Ninefold")),
    h("nav", { "aria-label": "Screens" }, screens.map(tab)),
    select(THEMES, theme, (name) => page.library.writeText("theme", name), { id: "theme", "aria-label": "Theme" }),
  );
  const message = h("div", { id: "message", role: "status" }, !page.dialog && page.message?.text);
  return [
    header,
    h("div", { id: "notices", role: "alert" }, notices(app)),
    TABS[page.screen].view(app),
    dialog(app),
    message,
  ];
}

/** @param {App} app */
export function pageTitle({ page, online }) {
  return `${online.isOwnTurn ? "● Your move" : TABS[page.screen].label} · Ninefold`;
}

/** Each lasts as long as its cause. @param {App} app */
export function notices(app) {
  const { page, online } = app;
  const { thinker } = page;
  /** @param {string} text @param {import("./dom.js").View[]} buttons */
  const notice = (text, ...buttons) => h("div.notice", {}, h("span", {}, text), buttons);
  const trouble = online.connection?.trouble;
  const news = page.screen !== "online" && onlineNews(online);
  return [
    trouble && notice(`${sentence(trouble)} Trying again…`),
    thinker.failure &&
      notice(
        sentence(`the engine failed. ${sentence(thinker.failure)}`),
        button("Try again", () => thinker.retry()),
      ),
    page.library.hasUnsaved &&
      notice(
        "This browser's storage is full or off, so changes last only until the page closes.",
        button("Save all as PGN", () => app.saveAll()),
      ),
    news &&
      notice(
        news,
        button("Go there", () => page.show("online")),
      ),
  ];
}

/** What someone on another screen should know of their online game. @param {App["online"]} online */
function onlineNews(online) {
  const { confirmed: game, offer } = online;
  const end = online.hasUnseenEnding && game && describeEnding(game.result, game.reason, endOf(game), []);
  return [
    end && `Your online game is over. ${end.headline}. ${end.cause}`,
    online.isPlaying && (online.isOwnTurn ? "It is your move online." : "Your online game is under way."),
    online.lobby.search && "You are waiting for an online game.",
    offer && `Your opponent offers ${offer}.`,
    online.isDrawDeclined && "Your opponent declined the draw.",
  ]
    .filter(Boolean)
    .join(" ");
}
