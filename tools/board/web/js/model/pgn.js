// A study as PGN and back, with nothing lost. Files in other shapes go through the engine's reader first.

import { endOf, play, readFen, readRules, writeFen } from "./rules.js";
import { addLine, boardResult, cleanComment, newStep, newStudy, resultOf, SIGNS, stepAt } from "./study.js";

const LINE_WIDTH = 79;
const ROSTER = { Event: "?", Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?" };
export const RESULT_MARKERS = { x: "1-0", o: "0-1", draw: "1/2-1/2" };
const TAG = /\s*\[(\S+) "((?:[^"\\]|\\.)*)"\]/gy;
const TOKEN = /\{[^}]*\}|[()]|\$\d+|\d+\s*[.…]+|[.…]+|[!?]+|[^\s(){$!?]+|\S/g;
const STANDING = "(win|draw|loss|0|1|0\\.\\d+)";
/** A review goes in a comment as a command, which other programs pass over. */
const REVIEW = new RegExp(
  `\\[%review ${STANDING} ${STANDING} ([a-i][1-9]|-) (inaccuracy|mistake|blunder|-)((?: [a-z-]+)*)\\]`,
);
/** Its reason, refutation, better line and boards. */
const WHY = /\[%why ([^|\]]+)\|([a-i1-9 ]*)\|([a-i1-9 ]*)\|([0-8]*)\]/;
/** @type {Record<string, number>} */
const PROVEN_CHANCES = { win: 1, draw: 0.5, loss: 0 };

/** @param {Study} study */
export function writePgn(study) {
  const [{ rules, start }, root] = [study, treeToWrite(study)];
  const result = resultOf(study);
  const marker = result ? RESULT_MARKERS[result] : "*";
  const isEmpty = root.children.length === 0;
  const others = Object.entries({
    ...study.tags,
    Rules: rules,
    ...(start && { SetUp: "1", FEN: start }),
    // Readers drop a comment that no move follows.
    ...(isEmpty && root.comment && { StartComment: root.comment }),
  }).filter(([name]) => !Object.hasOwn(ROSTER, name));
  const tags = [
    ...Object.entries(ROSTER).map(([name, unknown]) => [name, study.tags[name] ?? unknown]),
    ["Result", marker],
    ...others.sort(([left], [right]) => (left < right ? -1 : 1)),
  ].map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]`);
  const moves = isEmpty ? [] : [...notes(root), ...writeLine(root.children, endOf({ start, moves: [] }).ply)];
  return `${tags.join("\n")}\n\n${wrap([...moves, marker])}\n`;
}

/** Moves after a game's end become a variation that repeats its last move. @param {Study} study */
function treeToWrite(study) {
  const { ending, root } = study;
  if (!ending || !stepAt(study, ending)?.children.length) return root;
  const copy = { ...study, root: structuredClone(root) };
  const choices = stepAt(copy, ending.slice(0, -1))?.children ?? [];
  choices.splice(1, 0, { ...newStep(choices[0].move), children: choices[0].children.splice(0) });
  return copy.root;
}

/** The first of `choices` and its line, with the others as variations. @param {Step[]} choices @param {number} ply @returns {string[]} */
function writeLine(choices, ply, needsNumber = true) {
  const [step, ...others] = choices;
  if (!step) return [];
  const number = `${Math.floor(ply / 2) + 1}${ply % 2 ? "..." : "."} `;
  const variations = others.flatMap((other) => {
    const items = writeLine([other], ply);
    return items.map((item, index) => (index === 0 ? "(" : "") + item + (index === items.length - 1 ? ")" : ""));
  });
  const extras = [...notes(step), ...variations];
  const move = (needsNumber || ply % 2 === 0 ? number : "") + step.move;
  return [move, ...extras, ...writeLine(step.children, ply + 1, extras.length > 0)];
}

/** @param {Step} step */
function notes({ glyphs, comment, review }) {
  const text = [review && writeReview(review), comment].filter(Boolean).join(" ");
  return [...glyphs.map((glyph) => `$${glyph}`), ...(text ? [`{${text}}`] : [])];
}

/** @param {Verdict} verdict */
function writeReview({ before, after, better, mark, facts, reason, refutation, better_line, boards }) {
  const standings = [before, after].map(({ chance, proven }) => proven ?? chance);
  const why = reason ? ` [%why ${reason}|${refutation?.join(" ")}|${better_line?.join(" ")}|${boards?.join("")}]` : "";
  return `[%review ${[...standings, better ?? "-", mark ?? "-", ...facts].join(" ")}]${why}`;
}

/** @param {string[]} items */
function wrap(items) {
  const lines = [items[0]];
  for (const item of items.slice(1)) {
    if (lines[lines.length - 1].length + item.length < LINE_WIDTH) lines[lines.length - 1] += ` ${item}`;
    else lines.push(item);
  }
  return lines.join("\n");
}

/** A game's tags, and the text after them. It is quick enough for a long list of games. @param {string} pgn */
export function splitPgn(pgn) {
  const pairs = [...pgn.matchAll(TAG)];
  const known = pairs.filter(([, , value]) => !/^[?.]*$/.test(value));
  return {
    tags: Object.fromEntries(known.map(([, name, value]) => [name, value.replace(/\\(.)/g, "$1")])),
    movetext: pgn.slice(pairs.reduce((length, [text]) => length + text.length, 0)),
  };
}

/** Reads one game, and throws if any move or variation is wrong. @param {string} pgn @param {Rules} usualRules For a game that names none. @returns {Study} */
export function readPgn(pgn, usualRules = "standard") {
  const { tags, movetext } = splitPgn(pgn);
  const take = (/** @type {string} */ wanted) => {
    const name = Object.keys(tags).find((name) => name.toLowerCase() === wanted) ?? "";
    const value = tags[name];
    delete tags[name];
    return value;
  };
  const [fen, rules, comment, marker] = ["fen", "rules", "startcomment", "result", "setup"].map(take);
  const study = newStudy({
    rules: readRules(rules ?? usualRules),
    start: fen ? writeFen(readFen(fen)) : null,
    moves: [],
  });
  const tokens = movetext.match(TOKEN) ?? [];
  const line = readLine(tokens.values(), false);
  study.root.comment = cleanComment([comment, ...line.preface].join(" "));
  graft(study.root, endOf({ start: study.start, moves: [] }), line.moves);
  const results = /** @type {Result[]} */ (Object.keys(RESULT_MARKERS));
  const result = results.find((result) => RESULT_MARKERS[result] === (marker ?? tokens.at(-1))) ?? null;
  const played = line.moves.map(({ move }) => move);
  // A result that the board shows is not kept apart, so that it follows the main line when that changes.
  const stated = result === boardResult({ ...study, ending: played }) && !tags.Termination ? null : result;
  const ending = stated || stepAt(study, played)?.children.length ? played : null;
  return { ...study, tags, result: stated, ending };
}

/** @typedef {{move: string, comments: string[], glyphs: number[], variations: Written[][]}} Written */

/** @param {IterableIterator<string>} tokens @param {boolean} isVariation */
function readLine(tokens, isVariation) {
  const line = { preface: /** @type {string[]} */ ([]), moves: /** @type {Written[]} */ ([]) };
  for (const token of tokens) {
    const last = line.moves.at(-1);
    if (token === ")" && isVariation) return line;
    if (/^(\d*\s*[.…]+|\d+|\*|1-0|0-1|1\/2-1\/2)$/.test(token)) continue;
    if (/^\{.*\}$/s.test(token)) (last?.comments ?? line.preface).push(token.slice(1, -1));
    else if (last && /^\$\d+$/.test(token)) last.glyphs.push(Number(token.slice(1)));
    else if (last && SIGNS.includes(token)) last.glyphs.push(SIGNS.indexOf(token));
    else if (last && token === "(") {
      const { preface, moves } = readLine(tokens, true);
      (moves[0] ?? last).comments.unshift(...preface);
      last.variations.push(moves);
    } else
      line.moves.push({ move: token.toLowerCase().replace(/[+#]$/, ""), comments: [], glyphs: [], variations: [] });
  }
  if (isVariation) throw new Error("a '(' has no ')'");
  return line;
}

/** The line goes in before its variations, so that it stays the main one. @param {Step} parent @param {Position} position @param {Written[]} line */
function graft(parent, position, [written, ...rest]) {
  if (!written) return;
  const next = play(position, written.move);
  const step = addLine(parent, [written.move]);
  const text = [step.comment, ...written.comments].join(" ").replace(/\s+/g, " ");
  step.comment = cleanComment(text.replace(REVIEW, "").replace(WHY, ""));
  step.review ??= readReview(text);
  step.glyphs.push(...written.glyphs);
  graft(step, next, rest);
  for (const variation of written.variations) graft(parent, position, variation);
}

/** @param {string} comment @returns {Verdict | null} */
function readReview(comment) {
  const fields = REVIEW.exec(comment);
  if (!fields) return null;
  const [before, after] = [fields[1], fields[2]].map((text) =>
    text in PROVEN_CHANCES ? { chance: PROVEN_CHANCES[text], proven: text } : { chance: Number(text), proven: null },
  );
  const [better, mark] = [fields[3], fields[4]].map((text) => (text === "-" ? null : text));
  const [, reason, ...lists] = WHY.exec(comment) ?? [];
  const [refutation, better_line] = lists.map((list) => list.match(/[a-i][1-9]/g) ?? []);
  const why = reason && { reason, refutation, better_line, boards: [...lists[2]].map(Number) };
  return /** @type {Verdict} */ ({ before, after, better, mark, facts: fields[5].split(" ").slice(1), ...why });
}
