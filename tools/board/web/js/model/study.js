// A study: a tree of moves with comments, marks and tags. A place in it is the path of moves from the root.

import { endOf, outcome } from "./rules.js";

/** PGN's glyphs 1 to 6. */
export const SIGNS = ["", "!", "?", "!!", "??", "!?", "?!"];
export const GLYPHS = { inaccuracy: 6, mistake: 2, blunder: 4 };
/** Tags that are written from a study's fields, or that readers take for another. */
const RESERVED_TAGS = ["result", "rules", "fen", "setup", "position", "x", "o", "startcomment"];

/** @param {string[]} whole @param {string[]} part */
export function startsWith(whole, part) {
  return part.every((move, index) => whole[index] === move);
}

/** @param {string} move @returns {Step} */
export function newStep(move) {
  return { move, comment: "", glyphs: [], review: null, children: [] };
}

/** Throws if a move is illegal. @param {Course} course @returns {Study} */
export function newStudy({ rules, start, moves }) {
  endOf({ start, moves });
  const root = newStep("");
  addLine(root, moves);
  return { rules, start, tags: {}, result: null, ending: null, root };
}

/** Adds those of the moves that are not there yet, and gives the last step. @param {Step} from @param {string[]} moves */
export function addLine(from, moves) {
  return moves.reduce((step, move) => {
    const child = step.children.find((child) => child.move === move) ?? newStep(move);
    if (!step.children.includes(child)) step.children.push(child);
    return child;
  }, from);
}

/** The root and then each step of `path`, as far as the tree has it. @param {Study} study @param {string[]} path */
export function stepsAlong({ root }, path) {
  const steps = [root];
  for (const move of path) {
    const child = steps[steps.length - 1].children.find((child) => child.move === move);
    if (!child) break;
    steps.push(child);
  }
  return steps;
}

/** @param {Study} study @param {string[]} path @returns {Step | undefined} */
export function stepAt(study, path) {
  return stepsAlong(study, path)[path.length];
}

/** `path`, continued to the end of its line. With no path it is the main line. @param {Study} study @param {string[]} path */
export function lineThrough(study, path = []) {
  if (study.ending && startsWith(study.ending, path)) return study.ending;
  const line = [...path];
  for (let step = stepAt(study, path)?.children[0]; step; step = step.children[0]) line.push(step.move);
  return line;
}

/** Makes `path` the main line. @param {Study} study @param {string[]} path */
export function promote(study, path) {
  stepsAlong(study, path).reduce((parent, step) => {
    parent.children = [step, ...parent.children.filter((child) => child !== step)];
    return step;
  });
  if (study.ending && !startsWith(study.ending, path)) setResult(study, null);
}

/** Deletes the last move of `path`, and all that follows it. @param {Study} study @param {string[]} path */
export function cut(study, path) {
  const parent = stepAt(study, path.slice(0, -1));
  if (parent) parent.children = parent.children.filter((child) => child.move !== path.at(-1));
  if (study.ending && startsWith(study.ending, path)) setResult(study, null);
}

/** Adds moves from the start. PGN has no variation after a game of no moves, so such a game goes on. @param {Study} study @param {string[]} path */
export function extend(study, path) {
  addLine(study.root, path);
  if (study.ending?.length === 0) setResult(study, null);
}

/** Records how the main line ended, or with `null` that only the board says. @param {Study} study @param {Result | null} result */
export function setResult(study, result) {
  study.ending = result && lineThrough(study);
  study.result = result;
  if (!result) delete study.tags.Termination;
}

/** How the main line ends on the board. @param {Study} study */
export function boardResult(study) {
  return outcome(endOf({ start: study.start, moves: lineThrough(study) }), study.rules);
}

/** @param {Study} study */
export function resultOf(study) {
  return study.result ?? boardResult(study);
}

/** @param {string} text */
function oneLine(text) {
  return text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
}

/** Text as a PGN comment can hold it, so that what is shown is what gets saved. @param {string} text */
export function cleanComment(text) {
  return oneLine(text)
    .replaceAll("{", "(")
    .replaceAll("}", ")")
    .replace(/\[%(review|why)/g, "[$1");
}

/** Sets a tag. An empty or unknown value removes it. @param {Study} study @param {string} name @param {string} text */
export function setTag(study, name, text) {
  if (!/^\p{L}[\p{L}\p{N}_]*$/u.test(name)) throw new Error("a tag's name is a letter, then letters, digits or _");
  if (RESERVED_TAGS.includes(name.toLowerCase())) throw new Error(`the tag ${name} is set by the study itself`);
  const value = oneLine(text);
  const same = Object.keys(study.tags).find((other) => other.toLowerCase() === name.toLowerCase()) ?? name;
  if (/^[?.]*$/.test(value)) delete study.tags[same];
  else study.tags[same] = value;
}

/** Puts a review on those of its moves that are still there, and have none. @param {Study} study @param {string[]} moves @param {Verdict[]} verdicts */
export function addReview(study, moves, verdicts) {
  const round = (/** @type {Standing} */ { chance, proven }) => ({ chance: Number(chance.toFixed(3)), proven });
  stepsAlong(study, moves)
    .slice(1)
    .forEach((step, index) => {
      const { before, after, better, mark, facts, reason, refutation, better_line, boards } = verdicts[index];
      if (step.review) return;
      if (mark && step.glyphs.length === 0) step.glyphs = [GLYPHS[mark]];
      step.review = { before: round(before), after: round(after), better, mark, facts };
      if (reason) Object.assign(step.review, { reason, refutation, better_line, boards });
    });
}

/** The sign that the review gave goes with it. @param {Step} step */
function removeReview(step) {
  const mark = step.review?.mark;
  if (mark) step.glyphs = step.glyphs.filter((glyph) => glyph !== GLYPHS[mark]);
  step.review = null;
}

/** From a step and all that follow it. @param {Step} step */
export function removeReviews(step) {
  removeReview(step);
  step.children.forEach(removeReviews);
}
