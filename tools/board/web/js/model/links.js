// Links that hold a game, as `#rules=standard&fen=...&moves=e5+d6`. They may also have the players as `x` and `o`,
// a `result` with its `termination`, and the number of moves to show as `at`.

import { readFen, readRules, writeFen } from "./rules.js";
import { lineThrough, newStudy, setResult, setTag } from "./study.js";

const TAGS = { x: "White", o: "Black" };

/** @param {string} address @param {Course} course @param {Record<string, string | null | undefined>} extras */
export function linkTo(address, { start, moves, rules }, extras = {}) {
  const fields = new URLSearchParams({ rules });
  for (const [name, value] of Object.entries({ fen: start, moves: moves.join(" "), ...extras }))
    if (value) fields.set(name, value);
  return `${address}#${fields}`;
}

/** A link to the line through `path`, which opens at its end. @param {string} address @param {Study} study @param {string[]} path */
export function linkToLine(address, study, path) {
  const [moves, { tags }] = [lineThrough(study, path), study];
  const result = moves === study.ending ? study.result : null;
  const at = path.length < moves.length ? `${path.length}` : null;
  const extras = { x: tags[TAGS.x], o: tags[TAGS.o], result, termination: result && tags.Termination, at };
  return linkTo(address, { ...study, moves }, extras);
}

/** The game in a link's fields, if there is one. Throws if it is wrong. @param {URLSearchParams} fields */
export function studyInLink(fields) {
  if (!["fen", "moves", "rules"].some((name) => fields.has(name))) return null;
  const [fen, result, at] = [fields.get("fen"), fields.get("result"), fields.get("at")];
  const moves = fields.get("moves")?.toLowerCase().match(/\S+/g) ?? [];
  const rules = readRules(fields.get("rules") ?? "standard");
  const study = newStudy({ start: fen ? writeFen(readFen(fen)) : null, moves, rules });
  for (const [name, tag] of Object.entries({ ...TAGS, termination: "Termination" }))
    setTag(study, tag, fields.get(name) ?? "");
  if (result !== null && result !== "x" && result !== "o" && result !== "draw")
    throw new Error("its result is not x, o or draw");
  if (at !== null && !/^\d+$/.test(at)) throw new Error("its 'at' is not a number of moves");
  setResult(study, result);
  return { study, path: moves.slice(0, at === null ? undefined : Number(at)) };
}
