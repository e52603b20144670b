import assert from "node:assert/strict";
import { test } from "node:test";
import { Position } from "ninefold";
import { batch, NATIVE, RULES, records } from "./harness.js";

const OUTCOMES = { p1win: "x", p2win: "o", draw: "draw" };

test("the reference games replay", () => {
  for (const game of records("games.jsonl")) {
    const position = new Position();
    for (const [ply, move] of game.moves.split(" ").entries()) {
      assert.equal(position.legalMoves().length, game.legal_counts[ply]);
      assert.equal(position.outcome(), undefined);
      if (ply === game.sample.ply) {
        assert.equal(`${position}`, game.sample.fen);
        for (const notation of ["fen", "ultimattt", "utttai"]) {
          assert.deepEqual(new Position(game.sample[notation]).legalMoves(), position.legalMoves());
        }
      }
      position.play(move);
    }
    assert.equal(`${position}`, game.final_fen);
    for (const rules of RULES) assert.equal(position.outcome(rules), OUTCOMES[game[rules]]);
  }
});

test("a position says what a board must show", () => {
  const before = new Position("d6 b8 e6 e8");
  const position = before.clone();
  position.play("f6");
  assert.deepEqual([position.sideToMove, position.lastMove, position.ply, position.forcedBoard], ["o", "f6", 5, 2]);
  assert.deepEqual([position.markAt("f6"), position.markAt("b8"), before.markAt("f6")], ["x", "o", undefined]);
  assert.equal(position.boards().join(" "), "open open open open x open open open open");
});

test("bad input throws its cause, and changes nothing", () => {
  const position = new Position("e5");
  assert.throws(() => position.play("a1"), /'a1': the move must be in the centre board/);
  assert.throws(() => position.play("z9"), /'z9' is not a square/);
  assert.throws(() => position.play(40), /expected a string/);
  assert.throws(() => position.outcome("house"), /'house' is not a rule set/);
  assert.throws(() => new Position("9/9 x 1 0000"), /'9\/9'/);
  assert.equal(`${position}`, "9/9/9/9/4x4/9/9/9/9 o 1 e5");
});

test("moves can be taken back, and a copy has a past of its own", () => {
  const position = new Position("e5 d6");
  const copy = position.clone();
  copy.play("b8");
  assert.deepEqual([position.undo(), position.undo(), position.undo(), position.ply], ["d6", "e5", undefined, 0]);
  assert.deepEqual([copy.undo(), `${copy}`], ["b8", `${new Position("e5 d6")}`]);
});

test("copies that are dropped hold none of the module's memory", () => {
  const position = new Position("e5");
  const before = process.memoryUsage().external;
  for (let count = 0; count < 1e6; count++) position.clone();
  assert(process.memoryUsage().external - before < 1e6);
});

test("the known moves are the binary's", () => {
  for (const rules of RULES) {
    const [line] = batch(NATIVE, ["e5 f4"], "openings", "--json", "--rules", rules);
    assert.deepEqual(new Position("e5 f4").openings(rules), JSON.parse(line).moves);
    assert.equal(JSON.parse(line).moves.length, 6);
  }
});
