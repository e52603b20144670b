// Links that hold a game, as `#rules=standard&fen=...&moves=e5+d6`.

import { readFen, readRules, writeFen } from "./rules.js";

/** @param {string} address @param {Course} course */
export function linkTo(address, { start, moves, rules }) {
  const fields = new URLSearchParams({ rules });
  if (start) fields.set("fen", start);
  if (moves.length > 0) fields.set("moves", moves.join(" "));
  return `${address}#${fields}`;
}

/** The game in a link's fields, if there is one. Throws if it is wrong. @param {URLSearchParams} fields @returns {Course | null} */
export function courseInLink(fields) {
  if (!["fen", "moves", "rules"].some((name) => fields.has(name))) return null;
  const fen = fields.get("fen");
  return {
    start: fen ? writeFen(readFen(fen)) : null,
    moves: fields.get("moves")?.toLowerCase().match(/\S+/g) ?? [],
    rules: readRules(fields.get("rules") ?? "standard"),
  };
}
