/** The words of `go`. Times are in milliseconds. With none, a search runs until `stop`. */
export type Limits = Partial<
  Record<"depth" | "nodes" | "movetime" | "p1time" | "p2time" | "p1inc" | "p2inc" | "movestogo" | "mate", number>
>;

/** An `info` line. Its values are for the side to move. */
export interface Line {
  /** From 1. There are as many as the option `MultiPV` says. */
  rank: number;
  depth: number;
  score: { cp: number } | { mate: number };
  bound: "lower" | "upper" | null;
  /** The chances of a win, a draw and a loss, in thousandths. Only a proof gives 1000. */
  wdl: [number, number, number];
  nodes: number;
  pv: string[];
}

export interface SearchResult {
  /** It is `null` if the game is over. */
  bestMove: string | null;
  lines: Line[];
}

/** The engine on a thread of its own. Calls take effect in order, and bad input rejects with its cause. */
export class Engine {
  setOption(name: string, value: string | number | boolean): Promise<void>;
  newGame(): Promise<void>;
  /** `position` is a list of moves, a FEN or a `Position`. */
  search(position: { toString(): string }, limits?: Limits, onLine?: (line: Line) => void): Promise<SearchResult>;
  /** Ends every search asked for so far. Each still gives its result. */
  stop(): void;
  /** Ends the thread, which until then keeps a Node process alive. */
  close(): void;
}
