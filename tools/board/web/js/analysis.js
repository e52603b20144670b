// Showing what the engine thinks: the gauge, the best lines, and a value for each cell.

import { byId, make, refill, say } from "./dom.js";

const LINES_SHOWN = 3;

/** @param {Standing} standing */
export function describeStanding({ chance, proven }) {
  return proven ? `proven ${proven}` : `${Math.round(chance * 100)}%`;
}

/** @param {Line[]} lines @returns {Map<string, import("./board.js").Note>} */
export function cellNotes(lines) {
  return new Map(
    lines.map((line, rank) => {
      const text = line.proven ? line.proven[0].toUpperCase() : String(Math.round(line.chance * 100));
      const classes = [rank === 0 ? "best" : "", line.proven ? "proven" : ""];
      return [line.pv[0], { text, spoken: `${rank === 0 ? "best, " : ""}${describeStanding(line)}`, classes }];
    }),
  );
}

/** @param {View} view @param {Line[]} lines @param {(move: string) => void} onPick */
export function showAnalysis(view, lines, onPick) {
  const row = (/** @type {Line} */ line) =>
    make(
      "li",
      {},
      make(
        "button",
        { type: "button", onclick: () => onPick(line.pv[0]) },
        make("b", {}, describeStanding(line)),
        line.pv.join(" "),
      ),
    );
  refill(byId("lines"), lines.slice(0, LINES_SHOWN).map(row));
  say(byId("depth"), lines.length > 0 ? `Depth ${lines[0].depth}` : "");
  if (view.result) showGauge({ x: 1, draw: 0.5, o: 0 }[view.result], true);
  else if (lines.length > 0)
    showGauge(view.side === "x" ? lines[0].chance : 1 - lines[0].chance, lines[0].proven !== null);
}

/** @param {number} forX @param {boolean} isProven */
function showGauge(forX, isProven) {
  const label = (/** @type {number} */ chance) =>
    isProven ? ["loses", "draws", "wins"][chance * 2] : `${Math.round(chance * 100)}%`;
  byId("gauge-bar").setAttribute("value", String(forX));
  say(byId("gauge-x"), `X ${label(forX)}`);
  say(byId("gauge-o"), `O ${label(1 - forX)}`);
}
