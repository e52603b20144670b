// The page's rules, against the data that the engine's are tested with.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { endOf, legalMoves, objection, outcome, play, readFen, START, writeFen } from "../../web/js/model/rules.js";

const RESULTS = { p1win: "x", p2win: "o", draw: "draw" };

function rows(name) {
  return readFileSync(new URL(`../../../../tests/data/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n");
}

function perft(position, depth) {
  const moves = legalMoves(position);
  return depth === 1 ? moves.length : moves.reduce((sum, move) => sum + perft(play(position, move), depth - 1), 0);
}

test("every recorded game has the same legal moves, end and results", () => {
  for (const game of rows("games.jsonl").map((row) => JSON.parse(row))) {
    let position = START;
    for (const [ply, move] of game.moves.split(" ").entries()) {
      assert.equal(legalMoves(position).length, game.legal_counts[ply]);
      assert.equal(outcome(position, "codingame"), null);
      position = play(position, move);
    }
    assert.equal(writeFen(position), game.final_fen);
    assert.deepEqual(readFen(game.final_fen), position);
    for (const rules of ["standard", "codingame"]) assert.equal(outcome(position, rules), RESULTS[game[rules]]);
  }
});

test("perft counts agree to depth 4", () => {
  for (const [fen, counts] of rows("perft.tsv").map((row) => row.split("\t")))
    assert.equal(perft(readFen(fen), 4), Number(counts.split(" ")[3]), fen);
});

test("an illegal move or position is refused with its cause", () => {
  const position = endOf({ start: null, moves: ["d6", "b8", "e6", "e8", "f6"] });
  assert.match(objection(position, "a1"), /top right board/);
  assert.match(objection(position, "d6"), /taken/);
  assert.match(objection(position, "e5"), /closed/);
  assert.match(objection(position, "j1"), /not a square/);
  assert.throws(() => readFen("9/9/9/9/4x4/9/9/9/9 x 1 e5"), /do not fit/);
  assert.throws(() => readFen("9/9/9/9/4x4/9/9/9/9 o 1 a1"), /last move/);
  assert.throws(() => readFen("9/9/9/9/4x5/9/9/9/9 o 1 e5"), /9 rows of 9/);
  assert.throws(() => readFen("xxx6/ooo6/9/9/9/9/9/9/9 x 4 0000"), /two winners/);
});
