// A reviewed game's graph, and the verdict on the current move.

import { describeStanding } from "./analysis.js";
import { byId, say, shape } from "./dom.js";

/** @typedef {import("./tree.js").Step} Step */

const [WIDTH, HEIGHT, INSET] = [320, 90, 7];
const RADII = { inaccuracy: 2, mistake: 3.2, blunder: 4.6 };
/** @type {Record<string, string>} */
const FACTS = {
  "wins-board": "wins a board",
  "draws-board": "draws a board",
  "takes-centre": "takes the centre",
  "makes-threat": "threatens a line of boards",
  "blocks-threat": "blocks a line of boards",
  "sends-to-winnable": "sends the opponent to a board that they can win",
  "forces-block": "forces a block",
  "gives-free-move": "gives a free move",
};

/** @param {Step} current @param {(step: Step) => void} onPick */
export function showReview(current, onPick) {
  const steps = current
    .end()
    .path()
    .filter((step) => step.review);
  const reviews = steps.flatMap((step) => step.review ?? []);
  byId("panel-review").hidden = steps.length === 0;
  if (steps.length === 0) return;

  const x = (/** @type {number} */ count) => INSET + ((WIDTH - 2 * INSET) * count) / steps.length;
  const y = (/** @type {MoveReview} */ { side }, /** @type {Standing} */ { chance }) =>
    INSET + (HEIGHT - 2 * INSET) * (side === "x" ? 1 - chance : chance);
  const heights = [y(reviews[0], reviews[0].before), ...reviews.map((review) => y(review, review.after))];
  const points = heights.map((height, count) => `${x(count)},${height}`).join(" ");
  const now = x(steps.indexOf(current) + 1);
  const graph = byId("graph");
  graph.replaceChildren(
    shape("polygon", { points: `${x(0)},${HEIGHT / 2} ${points} ${x(steps.length)},${HEIGHT / 2}` }),
    shape("line", { x1: 0, x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2, "stroke-dasharray": 3 }),
    shape("line", { x1: now, x2: now, y1: 0, y2: HEIGHT }),
    shape("polyline", { points }),
    ...reviews.flatMap(({ mark }, index) =>
      mark ? shape("circle", { cx: x(index + 1), cy: heights[index + 1], r: RADII[mark] }) : [],
    ),
    shape("text", { x: 5, y: 13 }, "X ahead"),
    shape("text", { x: 5, y: HEIGHT - 5 }, "O ahead"),
  );
  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * WIDTH;
    const index = Math.round((across - x(0)) / (x(1) - x(0))) - 1;
    onPick(steps[Math.min(Math.max(index, 0), steps.length - 1)]);
  };
  say(byId("verdict"), current.review ? verdict(current.review) : "Pick a move to see how it changed the game.");
}

/** @param {MoveReview} review */
function verdict({ side, move, before, after, better, mark, facts }) {
  const change = `${move} takes ${side.toUpperCase()} from ${describeStanding(before)} to ${describeStanding(after)}.`;
  const judgement = mark ? ` ${mark === "inaccuracy" ? "An" : "A"} ${mark}: ${better} was better.` : "";
  return (
    change + judgement + (facts.length > 0 ? ` It ${facts.map((fact) => FACTS[fact] ?? fact).join(" and ")}.` : "")
  );
}
