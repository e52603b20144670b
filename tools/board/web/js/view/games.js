// My games.

import { ownSide } from "../model/game.js";
import { splitPgn } from "../model/pgn.js";
import { endOf } from "../model/rules.js";
import { counted, describeEnding } from "../model/words.js";
import { button, fault, input, muted, primary, row } from "./controls.js";
import { h } from "./dom.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @typedef {{title: string, kind: string, state: string, when: string}} Summary */
/** An item never changes; a new one takes its place. @type {WeakMap<Item, Summary>} */
const summaries = new WeakMap();

/** @param {Record<string, string>} tags */
export function titleOf({ White, Black, Event }) {
  return White || Black ? `${White ?? "X"} – ${Black ?? "O"}` : Event;
}

/** A game has the date on which it began, and a study that of its last change. @param {Item} item */
function dateOf(item) {
  return item.kind === "game" ? item.created : item.updated;
}

/** @param {Item} item @returns {Summary} */
function summarise(item) {
  const when = WHEN.format(dateOf(item));
  if (item.kind === "study") {
    const { tags, movetext } = splitPgn(item.pgn);
    const opening = movetext
      .replace(/\{[^}]*\}/g, "")
      .match(/[a-i][1-9]/g)
      ?.slice(0, 6)
      .join(" ");
    const state = [tags.Result !== "*" && tags.Result, movetext.includes("[%review") && "Reviewed"]
      .filter(Boolean)
      .join(", ");
    return { title: titleOf(tags) ?? opening ?? "A position", kind: "Study", state, when };
  }
  const side = ownSide(item);
  const { headline, cause } = describeEnding(item.result, item.reason, endOf(item), []);
  const isDecided = item.result && item.result !== "draw";
  const winner = side && isDecided ? `You ${item.result === side ? "won" : "lost"}` : headline;
  const outcome = `${item.reason ? winner : "In progress"}${side ? `, as ${side.toUpperCase()}` : ""}.${item.reason ? ` ${cause}` : ""}`;
  const title = item.players.map(({ name }) => name).join(" – ");
  return {
    title,
    kind: item.online ? "Online" : "Game",
    state: `${outcome} ${counted(item.moves.length, "move")}`,
    when,
  };
}

/** @param {import("../control/app.js").App} app */
export function gamesScreen(app) {
  const { page, listing, online } = app;
  const isLive = (/** @type {Item} */ item) => item.kind === "game" && !item.reason;
  const isUrgent = (/** @type {Item} */ item) => Number(isLive(item) && "online" in item);
  const all = page.library
    .all()
    .sort((left, right) => isUrgent(right) - isUrgent(left) || dateOf(right) - dateOf(left));
  const summaryOf = (/** @type {Item} */ item) => {
    const summary = summaries.get(item) ?? summarise(item);
    summaries.set(item, summary);
    return summary;
  };
  const words = listing.filter.toLowerCase().split(" ");
  const matches = all.filter((item) =>
    words.every((word) => Object.values(summaryOf(item)).join(" ").toLowerCase().includes(word)),
  );
  const entry = (/** @type {Item} */ item) => {
    const { title, kind, state, when } = summaryOf(item);
    const about = h("div", {}, h("bdi", {}, title), muted([kind, state, when].filter(Boolean).join(" · ")));
    const open = (isLive(item) ? primary : button)(isLive(item) ? "Resume" : "Open", () => app.open(item));
    const isFollowed = isLive(item) && item.id === online.roomId;
    return h(
      "li",
      { key: item.id },
      about,
      row(
        open,
        button("Delete", () => app.askToDelete(item), { disabled: isFollowed }),
      ),
    );
  };
  const seat = (/** @type {string} */ room) =>
    h(
      "li",
      { key: room },
      h("div", {}, h("bdi", {}, `Room ${room}`), muted("Online · Not fetched yet")),
      row(button("Open", () => online.visit(room))),
    );
  const unreadable = page.library.countUnreadable();
  const search = input(listing.filter, (filter) => Object.assign(listing, { filter }), {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search",
  });
  return h(
    "main.card.listing",
    { key: "games" },
    h(
      "div.row.spread",
      {},
      h("h2.title", {}, "My games"),
      row(
        search,
        button("Load", () => Object.assign(page, { dialog: "open" })),
        button("Save all as PGN", () => app.saveAll(), { disabled: all.length === 0 }),
        button("Back up", () => app.backUp(), { disabled: all.length === 0 }),
      ),
    ),
    fault(
      unreadable > 0
        ? `This version cannot read ${counted(unreadable, "stored item")}, and has left them as they are.`
        : null,
    ),
    h("ul.list", { id: "items" }, matches.slice(0, listing.rows).map(entry), online.seats.unfetched().map(seat)),
    matches.length > listing.rows && row(button("Show more", () => Object.assign(listing, { rows: listing.rows * 2 }))),
    muted(
      all.length === 0
        ? "Every game that you play and every study that you make will be here."
        : "These are kept in this browser, for this address. Load restores a backup of them.",
    ),
    app.isStorageKept === false &&
      muted("This browser has not promised to keep them. Safari erases them after seven days with no visit."),
  );
}
