import type { Rules } from "../dist/ninefold.js";

export type {
  Game,
  GameResult,
  MoveReview,
  Notation,
  Review,
  Rules,
  Standing,
  Unreadable,
} from "../dist/ninefold.js";
export { convert, readAsPgn, readGames, reviewGame } from "../dist/ninefold.js";

/** A move that opening theory knows, as `ninefold openings --json` prints it. */
export interface OpeningMove {
  move: string;
  /** The other moves that are its mirror images. */
  mirrors: string[];
  /** The mover's expected score, from 0 to 1. */
  chance: number;
  /** The chances of a win, a draw and a loss, in thousandths. */
  wdl: [number, number, number];
  /** The main line, which starts with the move. */
  pv: string[];
  /** How many searched positions lie behind it. */
  positions: number;
  /** Whether it is the only move that holds. */
  only_move: boolean;
}

/** A position, and the moves that led to it. Moves are squares from `a1` (bottom left) to `i9`. */
export class Position {
  /**
   * Reads a position in any notation, such as `e5 d6` or a FEN. With no text, it is the start.
   * @throws If the text cannot be read. The message names the cause.
   */
  constructor(text?: string | null);
  /**
   * Makes a move.
   * @throws If the move is not legal. The position is then as it was.
   */
  play(square: string): void;
  /** Takes back the last move and gives it, unless no earlier position is known. */
  undo(): string | undefined;
  /** The legal moves. A finished game has none. */
  legalMoves(): string[];
  /** The winner, or `draw`, once the game is over. The rules are the text's own unless given. */
  outcome(rules?: Rules): "x" | "o" | "draw" | undefined;
  /** The moves that opening theory knows here, best first. The rules are the text's own unless given. */
  openings(rules?: Rules): OpeningMove[];
  /** Whose mark is on a square. */
  markAt(square: string): "x" | "o" | undefined;
  /** The nine small boards in reading order: who won each, or `draw`, or `open`. */
  boards(): ("x" | "o" | "draw" | "open")[];
  /** Whose turn it is. */
  readonly sideToMove: "x" | "o";
  /** The board where the move must be played, from 0 in reading order, unless the move is free. */
  readonly forcedBoard: number | undefined;
  /** The last move, if it is known. */
  readonly lastMove: string | undefined;
  /** How many moves have been played. */
  readonly ply: number;
  /** A copy, which can be played on without changing this one. */
  clone(): Position;
  /** The FEN, as the engine's `position fen` takes it. */
  toString(): string;
}
