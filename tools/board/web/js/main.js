// Joins the page's logic to the browser.

import { Connection } from "./connection.js";
import { App } from "./control/app.js";
import { WorkerEngines } from "./engine/in-worker.js";
import { ServerEngines } from "./engine/on-server.js";
import { ignoreRepeatedPresses } from "./presses.js";
import { draw } from "./view/dom.js";
import { pageTitle, THEMES, wholePage } from "./view/page.js";

const CLOCK_MILLIS = 200;

/** Storage may be switched off. It then acts as if it were full. @param {"localStorage" | "sessionStorage"} area @returns {Storage} */
function storage(area) {
  try {
    return window[area];
  } catch (error) {
    const [nothing, refuse] = [
      () => null,
      () => {
        throw error;
      },
    ];
    return { length: 0, key: nothing, getItem: nothing, removeItem: nothing, clear: nothing, setItem: refuse };
  }
}

let isDrawDue = false;

/** @type {Platform} */
const platform = {
  storage: storage("localStorage"),
  session: storage("sessionStorage"),
  address: location.origin + location.pathname,
  now: () => Date.now(),
  after: (millis, task) => setTimeout(task, millis),
  secret: () =>
    [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join(""),
  loadData: async (name) => (await fetch(`data/${name}.json`)).json(),
  askToKeepStorage: async () => (await navigator.storage?.persist?.()) ?? false,
  download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },
  // The newer clipboard API is missing over plain HTTP, which is how a board on a home network is reached.
  copy(text) {
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  },
  draw() {
    if (!isDrawDue) queueMicrotask(drawPage);
    isDrawDue = true;
  },
};

// The static site's copy of the page says where its engine is.
const engineFolder = document.documentElement.dataset.engine;
const socketAddress = new URL("socket", location.href).href.replace(/^http/, "ws");
const connection = engineFolder ? null : new Connection(platform, () => new WebSocket(socketAddress));
const engines = connection
  ? new ServerEngines(connection)
  : new WorkerEngines(new URL(`${engineFolder}`, location.href));
const app = new App(platform, engines, connection);
const { page } = app;
let isFollowing = true;

function drawPage() {
  isDrawDue = false;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = THEMES.find(([name]) => name === page.library.readText("theme"))?.[0] ?? usual;
  if (document.documentElement.dataset.theme !== theme) document.documentElement.dataset.theme = theme;
  if (document.title !== pageTitle(app)) document.title = pageTitle(app);
  if (location.hash !== `#${app.fragment}`)
    history[isFollowing ? "replaceState" : "pushState"](null, "", `#${app.fragment}`);
  isFollowing = false;
  draw(document.body, wholePage(app, theme), (handler) => page.run(handler));
}

function followAddress() {
  isFollowing = true;
  page.run(() => app.follow(location.hash.slice(1)));
}

ignoreRepeatedPresses(document);
window.onhashchange = followAddress;
window.onresize = platform.draw;
window.onstorage = page.changed;
window.onbeforeunload = (event) => {
  if (page.library.hasUnsaved) event.preventDefault();
};
document.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  const files = event.dataTransfer?.files ?? [];
  if (files.length === 0) return;
  event.preventDefault();
  page.run(() =>
    files.length > 1 ? page.say("drop one file at a time") : app.loader.loadFile(files[0], files[0].name),
  );
};
// A cell that was clicked keeps no focus, so the arrow keys go on stepping through the game.
document.onmousedown = ({ target }) => {
  if (target instanceof HTMLElement && target.matches(".cell")) setTimeout(() => target.blur());
};
document.onkeydown = (event) => {
  const isTaken =
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey ||
    document.activeElement?.closest("input, select, textarea, dialog");
  const shortcut = !isTaken && /^\w+$/.test(event.key) && document.querySelector(`[aria-keyshortcuts="${event.key}"]`);
  if (shortcut instanceof HTMLElement) shortcut.click();
};
setInterval(() => {
  if (page.screen === "online" && (app.online.room?.ticking || app.online.claimIn !== null)) platform.draw();
}, CLOCK_MILLIS);

followAddress();
if (engineFolder) navigator.serviceWorker?.register("offline.js");
