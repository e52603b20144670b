// The Puzzles and Learn screens.

import { STAGES } from "../control/lesson.js";
import { endOf, opponent, readRules, START } from "../model/rules.js";
import { newStudy } from "../model/study.js";
import { describeValue, RULES_NAMES } from "../model/words.js";
import { button, card, field, muted, primary, row, select } from "./controls.js";
import { h } from "./dom.js";
import { stage, status } from "./stage.js";

/** @typedef {import("../control/app.js").App} App */

/** @param {App} app */
export function puzzleScreen({ page, puzzles, analysis }) {
  const { current, attempt, course, mistakes } = puzzles;
  if (!current)
    return stage(page, { position: START, onPick: null, isIdle: true }, null, [status("Loading the puzzles…")], []);
  const { side } = endOf({ start: current.fen, moves: [] });
  const isOver = attempt?.state === "right" || attempt?.state === "shown";
  const scene = {
    position: endOf(course),
    onPick: attempt ? null : (/** @type {string} */ square) => puzzles.try(current.fen, square),
    notes: new Map(attempt?.state === "wrong" ? [[attempt.square, { spoken: "your try", classes: "tried" }]] : []),
    isIdle: attempt !== null,
  };
  const goal =
    "value" in current
      ? `to move and ${current.value}`
      : `to move: mistake ${puzzles.mistakeIndex + 1} of ${mistakes.length}`;
  const title = h("h2.title", {}, h("i.mark", { class: side }), `${side.toUpperCase()} ${goal}`);
  const isLast = puzzles.mistakeIndex + 1 === mistakes.length;
  const actions = row(
    attempt?.state === "wrong"
      ? primary("Try again", () => Object.assign(puzzles, { attempt: null }))
      : button("Try again", () => {}, { disabled: true }),
    button("Show the answer", () => puzzles.showAnswer(), { disabled: isOver }),
    (isOver ? primary : button)(
      isLast ? "Back to the review" : "Next",
      () => puzzles.current === current && puzzles.next(),
    ),
    button("Analyse", () => analysis.open(analysis.add(newStudy(course))), { disabled: !attempt }),
  );
  const panel =
    "level" in current
      ? levelCard(puzzles, current)
      : !isLast && row(button("Back to the review", () => puzzles.stopPractice()));
  return stage(page, scene, title, [puzzleStatus(current, attempt, side), actions], [panel]);
}

/** @param {Puzzle | import("../control/puzzles.js").Mistake} puzzle @param {import("../control/puzzles.js").Attempt | null} attempt @param {Side} side */
function puzzleStatus(puzzle, attempt, side) {
  const isProven = "value" in puzzle;
  if (!attempt)
    return status(
      isProven ? `Only one move ${puzzle.value}s. Find it.` : `${puzzle.played} was played. Find a better move.`,
    );
  const { square, state, after, reply } = attempt;
  if (state === "pending") return status(`Checking ${square}…`);
  if (state === "wrong") {
    const other = opponent(side).toUpperCase();
    const fate =
      after?.proven === "loss"
        ? `${other} wins`
        : after?.proven === "draw"
          ? "it is a draw"
          : `you have ${after && describeValue(after)}`;
    return status(
      `Not ${square}. ${reply ? `${other} answers ${reply}, and with best play` : "The game ends, and"} ${fate}.`,
    );
  }
  const merit = isProven
    ? `is the only move that ${puzzle.value}s`
    : square === puzzle.answer
      ? "is the engine's move"
      : `is about as good as the engine's ${puzzle.answer}`;
  return status(`${square} ${merit}.`, state === "right" ? "Right" : undefined);
}

/** @param {import("../control/puzzles.js").Puzzles} puzzles @param {Puzzle} current */
function levelCard(puzzles, current) {
  const [all, solved] = [puzzles.all ?? [], new Set(puzzles.solved)];
  const choices = [...new Set(all.map(({ level }) => level))].map((level) => {
    const ofLevel = all.filter((puzzle) => puzzle.level === level);
    return [`${level}`, `${level}: solved ${ofLevel.filter(({ fen }) => solved.has(fen)).length} of ${ofLevel.length}`];
  });
  return card(
    "Puzzles",
    row(
      field(
        "Rules",
        select(Object.entries(RULES_NAMES), puzzles.rules, (name) => puzzles.chooseRules(readRules(name))),
      ),
      field(
        "Grade",
        select(choices, `${current.level}`, (level) => puzzles.chooseLevel(Number(level))),
      ),
    ),
    muted(
      `Puzzle ${all.indexOf(current) + 1} of ${all.length}. Its grade is the weakest level of Ninefold that found the answer. Every answer is proven.`,
    ),
  );
}

/** @param {App} app */
export function lessonScreen({ page, lesson, play }) {
  const { index, isDone } = lesson;
  const { title, task } = STAGES[index];
  const isLast = index === STAGES.length - 1;
  const scene = {
    position: lesson.position,
    onPick: lesson.canMove ? (/** @type {string} */ square) => lesson.try(square) : null,
  };
  const next = isLast
    ? primary("Play a game", () => play.askForNewGame(null))
    : primary("Next", () => isDone && lesson.goTo(index + 1), { "aria-disabled": !isDone });
  const keys =
    "On the board, the arrow keys move between cells and Enter plays one. Elsewhere, left and right step through the game.";
  return stage(
    page,
    scene,
    h("h2.title", {}, `${index + 1} of ${STAGES.length}: ${title}`),
    [
      status(isDone ? (lesson.remark ?? "") : [lesson.remark, task].join(" ")),
      row((isDone || !isLast) && next, index > 0 && button("Start again", () => lesson.goTo(0))),
    ],
    [card("Tips", muted("Point at a cell to see where it would send your opponent."), muted(keys))],
  );
}
