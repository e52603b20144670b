// The opening explorer: the moves that theory knows in the position on the analysis board.

import { counted } from "../model/words.js";
import { card, muted } from "./controls.js";
import { h } from "./dom.js";

/** @param {import("../control/app.js").App} app */
export function explorerCard({ analysis, theory }) {
  const { course, place } = analysis;
  const known = theory.movesAfter(course);
  if (!known?.length) return null;
  const choice = (/** @type {KnownMove} */ { move, mirrors, chance, pv, positions, only_move }) =>
    h(
      "button",
      {
        type: "button",
        title: `${counted(positions, "position")} behind it${mirrors.length > 0 ? `. The same as ${mirrors.join(", ")}` : ""}`,
        onclick: () => analysis.move(place, move),
      },
      h("b", {}, only_move ? `${move}!` : move),
      h("span.muted", {}, pv.slice(1).join(" ")),
      h("span.muted", {}, positions.toLocaleString("en")),
      `${(chance * 100).toFixed(1)}%`,
    );
  return card(
    "Opening explorer",
    h("h2", {}, "Opening explorer"),
    h("div", { id: "explorer" }, known.map(choice)),
    muted(
      "Each move has its main line, the positions searched behind it, and the mover's chance. A ! marks the only move that holds. Mirror images share a row.",
    ),
  );
}
