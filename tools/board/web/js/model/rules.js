// The rules of the game. They are the only copy outside the engine, and are tested against the same data.

/** @type {Side[]} */
export const SIDES = ["x", "o"];
/** @type {Rules[]} */
export const RULES = ["standard", "codingame"];
export const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
export const BOARD_NAMES = "top left,top,top right,left,centre,right,bottom left,bottom,bottom right".split(",");
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/** @type {Position} */
export const START = { cells: ".".repeat(81), boards: ".".repeat(9), side: "x", last: null, ply: 0 };

/** Rows and columns count from the top left. @param {number} row @param {number} column */
export function squareAt(row, column) {
  return `${"abcdefghi"[column]}${9 - row}`;
}

/** @param {string} square */
export function rowAndColumn(square) {
  return [9 - Number(square[1]), square.charCodeAt(0) - 97];
}

/** The squares, board by board. */
export const SQUARES = NINE.flatMap((board) =>
  NINE.map((cell) => squareAt(board - (board % 3) + Math.floor(cell / 3), (board % 3) * 3 + (cell % 3))),
);
const INDICES = new Map(SQUARES.map((square, index) => [square, index]));

/** @param {string} square */
function indexOf(square) {
  return INDICES.get(square) ?? -1;
}

/** @param {string} square */
export function boardOf(square) {
  return Math.floor(indexOf(square) / 9);
}

/** @param {Side} side @returns {Side} */
export function opponent(side) {
  return side === "x" ? "o" : "x";
}

/** Three in a line, among nine cells or nine boards. @param {string} grid @param {Side} side */
export function lineOf(grid, side) {
  return LINES.find((line) => grid[line[0]] === side && grid[line[1]] === side && grid[line[2]] === side);
}

/** @param {string} cells @param {number} board */
function gridOf(cells, board) {
  return cells.slice(board * 9, board * 9 + 9);
}

/** @param {string} grid */
function stateOf(grid) {
  return SIDES.find((side) => lineOf(grid, side)) ?? (grid.includes(".") ? "." : "#");
}

/** The boards where the next move may be. A finished game has none. @param {Position} position */
export function playableBoards({ boards, side, last }) {
  if (lineOf(boards, opponent(side))) return [];
  const sentTo = last ? indexOf(last) % 9 : -1;
  return boards[sentTo] === "." ? [sentTo] : NINE.filter((board) => boards[board] === ".");
}

/** @param {Position} position */
export function legalMoves(position) {
  return playableBoards(position).flatMap((board) =>
    SQUARES.slice(board * 9, board * 9 + 9).filter((_, cell) => position.cells[board * 9 + cell] === "."),
  );
}

/** Why a move cannot be played, or null if it can. @param {Position} position @param {string} square */
export function objection(position, square) {
  const playable = playableBoards(position);
  if (!INDICES.has(square)) return "it is not a square from a1 to i9";
  if (playable.length === 0) return "the game is over";
  if (position.cells[indexOf(square)] !== ".") return "the square is taken";
  if (playable.includes(boardOf(square))) return null;
  if (position.boards[boardOf(square)] !== ".") return "its board is closed";
  return `the move must be in the ${BOARD_NAMES[playable[0]]} board`;
}

/** @param {string} text @param {number} index @param {string} letter */
function withLetter(text, index, letter) {
  return text.slice(0, index) + letter + text.slice(index + 1);
}

/** Throws if the move is illegal. @param {Position} position @param {string} square @returns {Position} */
export function play(position, square) {
  const cause = objection(position, square);
  if (cause) throw new Error(`illegal move '${square.slice(0, 20)}': ${cause}`);
  const cells = withLetter(position.cells, indexOf(square), position.side);
  const boards = withLetter(position.boards, boardOf(square), stateOf(gridOf(cells, boardOf(square))));
  return { cells, boards, side: opponent(position.side), last: square, ply: position.ply + 1 };
}

/** @param {{start: string | null, moves: string[]}} course */
export function endOf({ start, moves }) {
  return moves.reduce(play, start ? readFen(start) : START);
}

/** @param {string} text @param {string} letter */
export function count(text, letter) {
  return text.split(letter).length - 1;
}

/** @param {Position} position @param {Rules} rules @returns {Result | null} */
export function outcome(position, rules) {
  if (playableBoards(position).length > 0) return null;
  const winner = SIDES.find((side) => lineOf(position.boards, side));
  const lead = rules === "codingame" ? count(position.boards, "x") - count(position.boards, "o") : 0;
  return winner ?? (lead === 0 ? "draw" : lead > 0 ? "x" : "o");
}

/** @param {Position} position */
export function writeFen({ cells, side, ply, last }) {
  const rows = NINE.map((row) => NINE.map((column) => cells[indexOf(squareAt(row, column))]).join(""));
  const marks = rows.join("/").replace(/\.+/g, (gap) => String(gap.length));
  return `${marks} ${side} ${Math.floor(ply / 2) + 1} ${last ?? "0000"}`;
}

/** Throws if the position breaks the rules on its face. @param {string} fen @returns {Position} */
export function readFen(fen) {
  const fields = /^(\S+)\s+([xo])\s+\d+\s+([a-i][1-9]|0000)$/.exec(fen.trim().toLowerCase());
  if (!fields) throw new Error("a FEN has rows, the side to move, a move number and the last move");
  const rows = fields[1].replace(/[1-9]/g, (gap) => ".".repeat(Number(gap))).split("/");
  if (rows.length !== 9 || !rows.every((row) => /^[xo.]{9}$/.test(row)))
    throw new Error("a FEN has 9 rows of 9 squares");
  const cells = SQUARES.map(rowAndColumn)
    .map(([row, column]) => rows[row][column])
    .join("");
  const grids = NINE.map((board) => gridOf(cells, board));
  const boards = grids.map(stateOf).join("");
  const side = fields[2] === "x" ? "x" : "o";
  const [x, o, last] = [count(cells, "x"), count(cells, "o"), fields[3] === "0000" ? null : fields[3]];
  if (x !== o + SIDES.indexOf(side)) throw new Error(`${x} X marks and ${o} O marks do not fit the side to move`);
  if (grids.some((grid) => lineOf(grid, "x") && lineOf(grid, "o"))) throw new Error("a board has two winners");
  if (lineOf(boards, side)) throw new Error("the side to move has already won");
  if (last && cells[indexOf(last)] !== opponent(side))
    throw new Error(`the last move '${last}' is not a mark of the player who moved last`);
  return { cells, boards, side, last, ply: x + o };
}

/** @param {string} name @returns {Rules} */
export function readRules(name) {
  const rules = RULES.find((rules) => rules === name.trim().toLowerCase());
  if (!rules) throw new Error(`the rules must be ${RULES.join(" or ")}`);
  return rules;
}
