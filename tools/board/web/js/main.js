// Wiring the page together: theme, tabs, links and keys.

import { Connection, report } from "./connection.js";
import { browserStore, byId, control, tabStore } from "./dom.js";
import { setUpGuide } from "./guide.js";
import { Online } from "./online.js";
import { gameInLink, setUpSharing } from "./share.js";
import { board } from "./stage.js";
import { Study } from "./study.js";

/** @typedef {"play" | "analyse" | "online"} Tab */
/** @type {Tab[]} */
const TABS = ["play", "analyse", "online"];
/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "forward" };

let tab = TABS.find((name) => name === tabStore.get("tab")) ?? "play";
let hasStarted = false;
const connection = new Connection();
const study = new Study(connection, () => show("analyse"));
const online = new Online(connection, (game, names) => {
  show("analyse");
  study.load(game, names);
  study.review();
});

/** @param {Tab} next */
function show(next) {
  tab = next;
  tabStore.set("tab", tab);
  for (const name of TABS) {
    byId(`tab-${name}`).ariaCurrent = String(name === tab);
    byId(`panel-${name}`).hidden = name !== tab;
  }
  byId("gauge").hidden = tab !== "analyse";
  byId("navigation").hidden = tab === "online";
  byId("panel-moves").hidden = false;
  byId("panel-review").hidden = true;
  history.replaceState(null, "", location.pathname);
  study.setMode(tab === "online" ? null : tab);
  online.setShown(tab === "online");
}

async function followLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [room, game] = [fields.get("room"), gameInLink(fields)];
  if (room && room !== online.roomId) online.join(room);
  show(room || fields.has("online") ? "online" : game ? "analyse" : tab);
  if (!game) return;
  // A bad link is refused here, before it can replace the game on the board.
  await connection.ask({ type: "view", game });
  study.load(game, ["Player X", "Player O"]);
}

function setUpTheme() {
  const select = control("theme");
  select.value = browserStore.get("theme") ?? "";
  select.value ||= matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.theme = select.value;
  select.onchange = () => {
    document.documentElement.dataset.theme = select.value;
    browserStore.set("theme", select.value);
  };
}

setUpTheme();
setUpGuide(connection);
setUpSharing(connection, study, () => show("analyse"));
for (const name of TABS) byId(`tab-${name}`).onclick = () => show(name);
board.onPick = (square) => (tab === "online" ? online : study).play(square);
window.onhashchange = () => followLink().catch(report);
document.onkeydown = (event) => {
  const isTaken =
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey ||
    document.activeElement?.closest("input, select, textarea, dialog");
  if (!isTaken && tab !== "online" && KEYS[event.key]) byId(KEYS[event.key]).click();
};
connection.onOpen = (/** @type {Hello} */ hello) => {
  study.offer(hello.engines);
  online.reconnect(hello.online);
  if (hasStarted) show(tab);
  else followLink().catch(report);
  hasStarted = true;
};
connection.start();
