// A reviewed game's graph, and the verdict on the current move.

import { mistakesIn } from "../control/puzzles.js";
import { endOf, opponent } from "../model/rules.js";
import { lineThrough, stepsAlong } from "../model/study.js";
import { counted, describeFacts, describeValue } from "../model/words.js";
import { button, card, row } from "./controls.js";
import { h } from "./dom.js";

const [WIDTH, HEIGHT, INSET] = [320, 76, 7];
const RADII = { inaccuracy: 2, mistake: 3.2, blunder: 4.6 };

/** @param {import("../control/app.js").App} app */
export function reviewCard({ page, analysis, puzzles, theory }) {
  const { study, path, place, stored } = analysis;
  const line = lineThrough(study, path);
  const steps = stepsAlong(study, line).slice(1);
  if (steps.length === 0) return null;
  const end = steps.findIndex((step) => !step.review);
  const verdicts = steps.slice(0, end < 0 ? undefined : end).flatMap((step) => step.review ?? []);
  const first = endOf({ start: study.start, moves: [] }).side;
  const sideAt = (/** @type {number} */ index) => (index % 2 ? opponent(first) : first);
  const [step, mistakes] = [steps[path.length - 1], mistakesIn(study, path, stored.side)];
  const practice = `Retry ${stored.side ? "your " : ""}${counted(mistakes.length, "mistake")}`;
  const departure = theory.describeDeparture(analysis.wholeCourse);
  return card(
    "Review",
    verdicts.length > 0 && graph(verdicts, sideAt, path.length, (length) => analysis.goTo(line.slice(0, length))),
    verdicts.length > 0 &&
      h(
        "p",
        { id: "verdict" },
        step?.review
          ? verdict(step.move, sideAt(path.length - 1), step.review)
          : "Pick a move of the game to see what it changed.",
      ),
    step?.review?.reason && h("p", { id: "reason" }, step.review.reason),
    step?.review?.reason &&
      row(
        button("Refutation", () => analysis.showLine(place, "refutation")),
        button("Better line", () => analysis.showLine(place, "better_line")),
        button("Back", () => analysis.goTo(path), { "aria-disabled": !analysis.shownLine }),
      ),
    row(
      stored.toReview && h("span", { role: "status" }, page.thinker.failure ? "The review has failed." : "Reviewing…"),
      stored.toReview
        ? button("Stop", () => analysis.stopReview())
        : end >= 0 && button("Review this line", () => analysis.review()),
      mistakes.length > 0 && button(practice, () => puzzles.practise(mistakes)),
      step?.review?.mark &&
        step.review.better &&
        button(`Play ${step.review.better}`, () => analysis.playBetter(place)),
    ),
    departure && h("p.muted", { id: "departure" }, departure),
  );
}

/** @param {Verdict[]} verdicts @param {(index: number) => Side} sideAt @param {number} at @param {(length: number) => void} goTo */
function graph(verdicts, sideAt, at, goTo) {
  const stride = (WIDTH - 2 * INSET) / verdicts.length;
  const x = (/** @type {number} */ length) => INSET + stride * length;
  const y = (/** @type {Standing} */ { chance }, /** @type {number} */ index) =>
    INSET + (HEIGHT - 2 * INSET) * (sideAt(index) === "x" ? 1 - chance : chance);
  const heights = [y(verdicts[0].before, 0), ...verdicts.map(({ after }, index) => y(after, index))];
  const points = heights.map((height, length) => `${x(length)},${height}`).join(" ");
  const target = (/** @type {number} */ length) =>
    h("rect", { x: x(length - 0.5), width: stride, height: HEIGHT, onclick: () => goTo(length) });
  return h(
    "svg",
    { id: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "X's chances after each move" },
    h("polygon", { points: `${x(0)},${HEIGHT / 2} ${points} ${x(verdicts.length)},${HEIGHT / 2}` }),
    h("line", { x1: 0, x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2, "stroke-dasharray": 3 }),
    h("line", { x1: x(at), x2: x(at), y1: 0, y2: HEIGHT }),
    h("polyline", { points }),
    h("text", { x: 5, y: 13 }, "X ahead"),
    h("text", { x: 5, y: HEIGHT - 5 }, "O ahead"),
    verdicts.map(
      ({ mark }, index) =>
        mark && h("circle", { class: sideAt(index), cx: x(index + 1), cy: heights[index + 1], r: RADII[mark] }),
    ),
    heights.map((_, length) => target(length)),
  );
}

/** @param {string} move @param {Side} side @param {Verdict} verdict */
function verdict(move, side, { before, after, better, mark, facts }) {
  const change = `${move} takes ${side.toUpperCase()} from ${describeValue(before)} to ${describeValue(after)}.`;
  const judgement = mark ? ` ${mark === "inaccuracy" ? "An" : "A"} ${mark}: ${better} was better.` : "";
  return change + describeFacts(facts) + judgement;
}
