// A game. Its players, rules and start never change, and once it is over nothing does.

import { endOf, objection, outcome, play, SIDES } from "./rules.js";
import { addLine, cleanComment, newStudy, setResult, setTag, startsWith } from "./study.js";

/** @type {Partial<Record<Reason, string>>} */
export const TERMINATIONS = {
  resignation: "resignation",
  time: "time forfeit",
  agreement: "agreement",
  abandonment: "abandoned",
  abort: "aborted",
};

/** @param {string} id @param {number} now @param {Player[]} players @param {Course} course @returns {Game} */
export function newGame(id, now, players, { rules, start, moves }) {
  const times = { created: now, updated: now };
  return { kind: "game", id, ...times, players, rules, start, moves, takenBack: [], result: null, reason: null };
}

/** Differs for every state that a game goes through, so that input meant for an earlier one can be told. @param {Game} game */
export function stampOf({ id, moves, takenBack, reason }) {
  return [id, moves.length, takenBack.length, reason ?? "live"].join("-");
}

/** @param {Game} game @param {Side} side */
export function playerOf(game, side) {
  return game.players[SIDES.indexOf(side)];
}

/** The side of the one person at this screen, if there is just one. @param {Game} game */
export function ownSide(game) {
  const people = SIDES.filter((side) => !playerOf(game, side).engine);
  return game.online ? game.online.seat : people.length === 1 ? people[0] : null;
}

/** The game after a move, or null if that cannot be played. @param {Game} game @param {string} square @returns {Game | null} */
export function withMove(game, square) {
  const position = endOf(game);
  if (game.reason || objection(position, square)) return null;
  const result = outcome(play(position, square), game.rules);
  return { ...game, moves: [...game.moves, square], result, reason: result && "board" };
}

/** The moves up to a person's last turn, or null if there was none. @param {Game} game */
export function movesAfterUndo(game) {
  const own = ownSide(game);
  const length = game.moves.length - (own === endOf(game).side ? 2 : 1);
  return length < 0 ? null : game.moves.slice(0, length);
}

/** The moves before the last undo, if none has been played since that differs. @param {Game} game */
export function movesAfterRedo(game) {
  const isAhead = (/** @type {string[]} */ line) => line.length > game.moves.length && startsWith(line, game.moves);
  return (!game.reason && game.takenBack.findLast(isAhead)) || null;
}

/** A copy to study, with what was taken back as variations. @param {Game} game */
export function studyOf(game) {
  const study = newStudy(game);
  const end = addLine(study.root, game.moves);
  for (const line of game.takenBack) {
    const rest = line.slice(game.moves.length);
    // As moves, these would pass for the rest of the game.
    if (!startsWith(line, game.moves)) addLine(study.root, line);
    else if (rest.length > 0) end.comment = cleanComment(`${end.comment} Taken back: ${rest.join(" ")}.`);
  }
  const clock = game.online?.clock;
  const date = new Date(game.created);
  const tags = {
    White: game.players[0].name,
    Black: game.players[1].name,
    Date: [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => `${part}`.padStart(2, "0")).join("."),
    TimeControl: clock ? `${clock.seconds}+${clock.increment}` : "",
    Termination: (game.reason && TERMINATIONS[game.reason]) ?? "",
  };
  for (const [name, value] of Object.entries(tags)) setTag(study, name, value);
  if (game.result && game.reason !== "board") setResult(study, game.result);
  return study;
}
