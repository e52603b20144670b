// Looking back through a game without changing it. A new move brings the view back to the present.

import { stampOf } from "../model/game.js";

export class Replay {
  #stamp = "";
  #length = 0;

  /** The moves that are on the board. @param {Game} game */
  moves(game) {
    return this.#stamp === stampOf(game) ? game.moves.slice(0, this.#length) : game.moves;
  }

  /** @param {Game} game */
  isAtEnd(game) {
    return this.moves(game).length === game.moves.length;
  }

  /** @param {Game} game @param {number} length */
  goTo(game, length) {
    [this.#stamp, this.#length] = [stampOf(game), Math.max(0, length)];
  }
}
