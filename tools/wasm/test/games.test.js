import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, readAsPgn, readGames, reviewGame } from "ninefold";
import { batch, NATIVE, records } from "./harness.js";

const PGN = '\ufeff[White "Zoë"]\r\n[Rules "codingame"]\r\n\r\n1. e5 {best} d6 2. b8 *\r\n';

test("a file reads as `convert --to json` prints it, with a bad record in its place", () => {
  const [game] = batch(NATIVE, [PGN], "convert", "--to", "json").map(JSON.parse);
  const unreadable = { line: 1, error: "illegal move 'e5': the square is taken" };
  assert.equal(game.x, "Zoë");
  assert.deepEqual(readGames(`e5 e5\n${PGN}`), [unreadable, game]);
  assert.deepEqual(readGames("4 4 3 3", "rowcol"), readGames("e5 d6"));
});

test("one game converts, from text or from its object", () => {
  assert.equal(convert(PGN, "index"), "[40, 36, 4]");
  assert.equal(convert("[40, 36, 4]", "moves", "index"), "e5 d6 b8");
  assert.equal(convert(JSON.stringify(readGames(PGN)[0]), "pgn"), convert(PGN, "pgn"));
  assert.throws(() => convert("e5\nd6", "fen"), /a second game starts on line 2/);
  assert.throws(() => convert("", "fen"), /no game/);
  assert.throws(() => convert("e5", "morse"), /'morse' is not a notation/);
});

test("a review is the binary's", () => {
  const game = `[Rules "codingame"]\n\n${records("games.jsonl")[0].moves} *`;
  const [expected] = batch(NATIVE, [game], "review", "--format", "json", "--nodes", "2000").map(JSON.parse);
  assert.ok(expected.moves.some((verdict) => verdict.mark));
  assert.deepEqual(reviewGame(game, 2000), expected);
  assert.throws(() => reviewGame(game, -1), /'-1' is not a number of nodes/);
});

test("a file's bytes read as PGN, with its variations", () => {
  const file = Buffer.from('\ufeffe5 e5\r\n[White "Zoë"]\r\n\r\n1. e5 d6 (1... f4) *\r\n', "utf16le");
  const [bad, game] = readAsPgn(file);
  assert.deepEqual(bad, { line: 1, error: "illegal move 'e5': the square is taken" });
  assert.match(game.pgn, /White "Zoë".*d6 \(1\.\.\. f4\) \*/s);
});
