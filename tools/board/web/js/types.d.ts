/** The server's messages. `src/game.rs`, `src/thinking.rs` and `src/online/room.rs` write them. */

type Side = "x" | "o";
type Result = Side | "draw";
type Proven = "win" | "draw" | "loss";

interface Game {
  start: string | null;
  moves: string[];
  rules: string;
}

interface View {
  fen: string;
  ply: number;
  side: Side;
  cells: string;
  boards: string;
  /** For each legal move, the boards where the opponent may answer. */
  legal: Record<string, number[]>;
  last: string | null;
  result: Result | null;
  line: number[] | null;
}

interface Hello {
  engines: { name: string; levels: boolean }[];
  online: boolean;
}

interface Standing {
  chance: number;
  proven: Proven | null;
}

interface Line extends Standing {
  depth: number;
  pv: string[];
}

interface MoveReview {
  side: Side;
  move: string;
  before: Standing;
  after: Standing;
  better: string | null;
  mark: "inaccuracy" | "mistake" | "blunder" | null;
  facts: string[];
}

interface Room {
  id: string;
  rules: string;
  clock: { seconds: number; increment: number } | null;
  names: (string | null)[];
  present: boolean[];
  moves: string[];
  view: View;
  millis: number[];
  ticking: Side | null;
  result: Result | null;
  reason: "board" | "resignation" | "time" | "agreement" | null;
  offer: Side | null;
  next: string | null;
}

interface Ticket {
  room: string;
  token: string;
}
