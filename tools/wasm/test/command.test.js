import assert from "node:assert/strict";
import { test } from "node:test";
import { batch, NATIVE, RULES, records, timeless, WASM } from "./harness.js";

test("it solves the endgames", () => {
  const endgames = records("endgames.jsonl");
  for (const rules of RULES) {
    const solves = endgames.flatMap(({ fen }) => [`position fen ${fen}`, "go solve"]);
    const lines = batch(WASM, [`setoption name Rules value ${rules}`, ...solves]);
    const after = (start) => lines.filter((line) => line.startsWith(start)).map((line) => line.slice(start.length));
    const [values, moves] = [after("info string value "), after("bestmove ")];
    for (const [index, { fen, [rules]: known }] of endgames.entries()) {
      const best = ["win", "draw", "loss"].find((value) => Object.values(known).includes(value));
      assert.deepEqual([values[index], known[moves[index]]], [best, best], fen);
    }
  }
});

test("searches that are suspended many times give the binary's lines, moves and node counts", () => {
  const commands = [
    ...["position startpos moves e5 d6", "go nodes 300000", "review nodes 20000", "go solve nodes 100000"],
    ...["setoption name Rules value codingame", "setoption name MultiPV value 3", "go nodes 300000", "go perft 7"],
  ];
  const expected = timeless(batch(NATIVE, commands));
  assert.equal(expected.filter((line) => line.startsWith("bestmove")).length, 3);
  assert.deepEqual(timeless(batch(WASM, commands)), expected);
});

test("what needs threads, files or more memory is refused, and the engine carries on", () => {
  const options = ["Threads value 2", "EvalFile value default.nnue", "Hash value 4096"];
  const lines = batch(WASM, [...options.map((option) => `setoption name ${option}`), "go depth 1"]);
  assert.match(lines[0], /error Threads: '2' is not a whole number from 1 to 1/);
  assert.match(lines[1], /error EvalFile: .*not supported/);
  assert.match(lines[2], /error Hash: there is not enough free memory/);
  assert.match(lines.at(-1), /^bestmove [a-i][1-9]$/);
});

test("a low level opens differently from one start to the next", () => {
  const opening = () => batch(WASM, ["setoption name Level value 1", ...Array(6).fill("go depth 1\nuginewgame")]);
  assert.notDeepEqual(timeless(opening()), timeless(opening()));
});
