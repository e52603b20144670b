import assert from "node:assert/strict";
import { test } from "node:test";
import { newGame, studyOf } from "../../web/js/model/game.js";
import { readPgn, writePgn } from "../../web/js/model/pgn.js";
import { lineThrough, resultOf } from "../../web/js/model/study.js";
import { Random } from "./random.js";
import { randomStudy } from "./studies.js";

const movetext = (study) => writePgn(study).split("\n\n")[1].trim();

test("export and load is the identity on random studies", () => {
  const random = new Random(1);
  for (let count = 0; count < 500; count++) {
    const study = randomStudy(random);
    assert.deepEqual(readPgn(writePgn(study)), study);
  }
});

test("variations are read as other programs write them", () => {
  assert.equal(
    movetext(readPgn("1.E5!? d6 ({why not} 1... f4?? (1…d4) 2.i1) 2. b8 1-0")),
    "1. e5 $5 1... d6 (1... f4 $4 {why not} 2. i1) (1... d4) 2. b8 1-0",
  );
  assert.deepEqual(lineThrough(readPgn("e5 (e5 f4) d6")), ["e5", "d6"]);
  assert.throws(() => readPgn("e5 d6 (a1)"), /illegal move 'a1'/);
  assert.throws(() => readPgn("e5 d6 (f4"), /has no '\)'/);
});

test("a game's study has its names, its ending and what was taken back", () => {
  const course = { rules: "codingame", start: null, moves: ["e5", "d6"] };
  const takenBack = [
    ["e5", "f4"],
    ["e5", "d6", "b8"],
  ];
  const game = {
    ...newGame("id", 0, [{ name: "One" }, { name: "Two" }], course),
    takenBack,
    result: "o",
    reason: "time",
  };
  const study = readPgn(writePgn(studyOf(game)));
  assert.deepEqual(
    [study.tags.White, study.tags.Termination, study.rules, resultOf(study)],
    ["One", "time forfeit", "codingame", "o"],
  );
  assert.equal(movetext(study), "1. e5 d6 {Taken back: b8.} (1... f4) 0-1");
});
