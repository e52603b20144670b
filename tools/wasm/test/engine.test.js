import assert from "node:assert/strict";
import { test } from "node:test";
import { Position } from "ninefold";
import { Engine } from "ninefold/engine";
import { batch, NATIVE } from "./harness.js";

function start(test) {
  const engine = new Engine();
  test.after(() => engine.close());
  return engine;
}

test("a search gives the binary's move and nodes, from moves or a position", async (test) => {
  const [engine, native] = [start(test), batch(NATIVE, ["position startpos moves e5 d6", "go nodes 20000"])];
  for (const position of ["e5\nd6", new Position("e5 d6")]) {
    engine.newGame();
    const { bestMove, lines } = await engine.search(position, { nodes: 20000 });
    assert.equal(`bestmove ${bestMove}`, native.at(-1));
    assert.match(native.at(-2), new RegExp(`cp ${lines[0].score.cp} .*nodes ${lines[0].nodes} `));
  }
});

test("calls keep their order, and stop ends a search with no limit", async (test) => {
  const engine = start(test);
  const first = engine.search("", {}, (line) => line.nodes > 5000 && engine.stop());
  const option = engine.setOption("MultiPV", 3);
  assert.equal((await first).lines.length, 1);
  await option;
  assert.equal((await engine.search("", { depth: 3 })).lines.length, 3);
});

test("bad input rejects with its cause, and the engine goes on", async (test) => {
  const engine = start(test);
  await assert.rejects(engine.search("e5 a1", { depth: 1 }), /illegal move 'a1'/);
  await assert.rejects(engine.search("e5\nquit", { depth: 1 }), /quit/);
  await assert.rejects(engine.search("e5", { time: 1 }), /'time' is not a limit/);
  await assert.rejects(engine.setOption("Level", 99), /Level/);
  assert.match((await engine.search("e5", { depth: 1 })).bestMove, /^[def][456]$/);
  const endless = engine.search("e5");
  engine.close();
  await assert.rejects(endless, /closed/);
});
