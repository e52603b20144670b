/** The page's data. Squares are strings from `a1` to `i9`, and pairs are in the order X, O. */

type Side = "x" | "o";
type Result = Side | "draw";
type Rules = "standard" | "codingame";
type Proven = "win" | "draw" | "loss";
type Reason = "board" | "resignation" | "time" | "agreement" | "abandonment" | "abort";

interface Position {
  /** 81 of `x`, `o` and `.`, board by board. */
  readonly cells: string;
  /** 9 of `x`, `o`, `#` for drawn and `.` for open. */
  readonly boards: string;
  readonly side: Side;
  readonly last: string | null;
  readonly ply: number;
}

/** A start, which is a FEN or the empty board, and the moves from it. */
interface Course {
  rules: Rules;
  start: string | null;
  moves: string[];
}

interface Clock {
  seconds: number;
  increment: number;
}

/** A person, unless it names an engine. */
interface Player {
  name: string;
  engine?: string;
  level?: number;
  elo?: number;
}

interface Stored {
  id: string;
  created: number;
  updated: number;
}

interface Game extends Stored, Course {
  kind: "game";
  players: Player[];
  /** The whole list of moves before each undo. */
  takenBack: string[][];
  result: Result | null;
  /** Set once the game is over. An aborted game has a reason and no result. */
  reason: Reason | null;
  online?: {
    seat: Side | null;
    clock: Clock | null;
    /** A move that the server has not yet confirmed. */
    unsent: { ply: number; square: string } | null;
    /** Whether the player has walked away, and so is not brought back to it. */
    isLeft: boolean;
  };
}

interface StoredStudy extends Stored {
  kind: "study";
  pgn: string;
  /** The side that the user played, if it is a study of their own game. */
  side: Side | null;
  /** Moves that wait to be reviewed. */
  toReview: string[] | null;
}

type Item = Game | StoredStudy;

interface Study {
  rules: Rules;
  start: string | null;
  tags: Record<string, string>;
  /** A result that the board does not show, such as a resignation's. */
  result: Result | null;
  /** The main line, if it is the whole of a game. Moves after it are variations, and `result` holds for it alone. */
  ending: string[] | null;
  root: Step;
}

/** A move in a study. The root has an empty one. The first child continues the line. */
interface Step {
  move: string;
  comment: string;
  glyphs: number[];
  review: Verdict | null;
  children: Step[];
}

interface Standing {
  chance: number;
  proven: Proven | null;
}

interface Verdict {
  before: Standing;
  after: Standing;
  better: string | null;
  mark: "inaccuracy" | "mistake" | "blunder" | null;
  facts: string[];
  /** A mark has these four, unless an earlier version made it. The lines are as `ninefold review` gives them. */
  reason?: string | null;
  refutation?: string[] | null;
  better_line?: string[] | null;
  boards?: number[] | null;
}

/** One move's value for the mover. An engine that gives no chances has only its own `cp`. */
interface Line {
  chance: number | null;
  proven: Proven | null;
  cp?: number | null;
  bound?: "lower" | "upper" | null;
  depth: number;
  pv: string[];
}

interface Puzzle {
  fen: string;
  answer: string;
  value: Proven;
  level: number;
  /** For every other move, its value and the reply that proves it, unless the game is over. */
  refutations: Record<string, [Proven, string | null]>;
}

/** A move that opening theory knows, as `ninefold openings --json` gives it. */
interface KnownMove {
  move: string;
  mirrors: string[];
  chance: number;
  pv: string[];
  positions: number;
  only_move: boolean;
}

interface EngineInfo {
  name: string;
  /** The default, least and greatest level, if it lists that option. */
  level: number[] | null;
  hasRules: boolean;
}

type Task = { kind: "move"; level?: number; elo?: number; millis: number } | { kind: "analyse" } | { kind: "review" };

interface Thought {
  game: Course;
  engine: number;
  task: Task;
}

type Entry = { line: number; pgn: string } | { line: number; error: string };

/** The engines, wherever they run. The first is always Ninefold. */
interface Engines {
  readonly list: EngineInfo[];
  /** Replaces any earlier thought. It gives a square, `Line[]` or `Verdict[]`, by the task. */
  think(thought: Thought, onProgress: (lines: Line[]) => void): Promise<unknown>;
  stop(): void;
  /** The known moves in each position of a game, from its start. */
  theory(game: Course): Promise<KnownMove[][]>;
  /** Reads a file in any notation with the engine's own reader. */
  read(file: Blob, notation: string): Promise<Entry[]>;
}

interface Hello {
  engines: EngineInfo[];
  online: boolean;
  /** Where other computers reach the server, if they can. */
  address: string | null;
}

interface Room {
  id: string;
  rules: Rules;
  clock: Clock | null;
  names: (string | null)[];
  present: boolean[];
  /** For a player who has gone, the milliseconds until the opponent may claim the game. */
  claimIn: (number | null)[];
  moves: string[];
  millis: number[];
  ticking: Side | null;
  result: Result | null;
  reason: Reason | null;
  offer: Side | null;
  next: string | null;
}

/** All that the page's logic takes from the browser, so that tests can stand in for it. */
interface Platform {
  /** Lasts, and is shared between tabs. */
  storage: Storage;
  /** Belongs to one tab, and outlives a reload. */
  session: Storage;
  /** The page's address, without its fragment. */
  address: string;
  now(): number;
  after(millis: number, task: () => void): void;
  /** 128 random bits, in hexadecimal. */
  secret(): string;
  loadData(name: string): Promise<unknown>;
  /** Says whether the browser promises not to erase the storage by itself. */
  askToKeepStorage(): Promise<boolean>;
  download(name: string, text: string): void;
  /** Says whether it could. */
  copy(text: string): boolean;
  draw(): void;
}
