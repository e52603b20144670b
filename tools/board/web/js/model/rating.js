// Which rated opponent would suit the person.

import { ownSide, playerOf } from "./game.js";
import { opponent } from "./rules.js";

export const RATINGS = Array.from({ length: 17 }, (_, index) => 800 + 100 * index);
const [FEWEST_GAMES, MOST_GAMES] = [3, 8];

/** Their performance in the latest rated games that they played out with no move taken back. @param {Game[]} games The latest first. @param {Rules} rules */
export function suggestedRating(games, rules) {
  const performances = games.flatMap((game) => {
    const side = ownSide(game);
    const elo = side && playerOf(game, opponent(side)).elo;
    if (!elo || !game.result || game.rules !== rules || game.takenBack.length > 0) return [];
    return elo + (game.result === "draw" ? 0 : game.result === side ? 400 : -400);
  });
  const latest = performances.slice(0, MOST_GAMES);
  if (latest.length < FEWEST_GAMES) return null;
  const mean = latest.reduce((sum, rating) => sum + rating) / latest.length;
  return RATINGS.reduce((best, rating) => (Math.abs(rating - mean) < Math.abs(best - mean) ? rating : best));
}
