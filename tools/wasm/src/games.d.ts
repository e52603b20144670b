/** The names of `ninefold convert --to`. Only other programs' moves need naming when they are read. */
export type Notation =
  | "fen"
  | "ultimattt"
  | "utttai"
  | "moves"
  | "index"
  | "rowcol"
  | "openspiel"
  | "letters"
  | "boardcell"
  | "link"
  | "pgn"
  | "json";

export type Rules = "standard" | "codingame";
export type GameResult = "p1win" | "p2win" | "draw";

/** Ninefold's own JSON format. What is unknown is left out. */
export interface Game {
  format: "ninefold-game";
  version: 1;
  /** The start. */
  fen: string;
  rules?: string;
  x?: string;
  o?: string;
  result?: GameResult;
  tags?: Record<string, string>;
  moves: { move: string; comment?: string }[];
  /** The input's other columns or fields. */
  [field: string]: unknown;
}

/** A record that could not be read: its first line, from 1, and the cause. */
export interface Unreadable {
  line: number;
  error: string;
}

/** How a position stands for the player who moves. */
export interface Standing {
  /** The expected score, from 0 to 1. */
  chance: number;
  /** The chances of a win, a draw and a loss, in thousandths. */
  wdl: [number, number, number];
  proven: "win" | "draw" | "loss" | null;
}

export interface MoveReview {
  ply: number;
  side: "x" | "o";
  move: string;
  before: Standing;
  after: Standing;
  better: string | null;
  mark: "inaccuracy" | "mistake" | "blunder" | null;
  facts: string[];
  /** Whether every other move would be a blunder. */
  only_move: boolean;
  /** Every mark has these four. The reason says what happens in the two lines. */
  reason: string | null;
  /** The play that punishes the move, from the opponent's reply. */
  refutation: string[] | null;
  /** The play that starts with the better move. */
  better_line: string[] | null;
  /** The boards that the reason names, from 0 in reading order. */
  boards: number[] | null;
}

/** What `ninefold review --format json` prints. */
export interface Review {
  x: string | null;
  o: string | null;
  fen: string;
  rules: Rules;
  result: GameResult | null;
  moves: MoveReview[];
}
