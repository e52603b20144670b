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
export { convert, Position, readAsPgn, readGames, reviewGame } from "../dist/ninefold.js";
