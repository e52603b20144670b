// The illustrated guide to the rules.

import { Board } from "./board.js";
import { report } from "./connection.js";
import { byId, dialog } from "./dom.js";

const FIGURES = {
  "figure-send": "f6",
  "figure-free": "d6 b8 e6 e8 f6 h8",
  "figure-win": "a8 a6 b8 d6 c8 h6 d8 b6 e8 e6 f8 i6 g8 c6 h8 f6 i8",
};

/** @param {import("./connection.js").Connection} connection */
export function setUpGuide(connection) {
  byId("open-guide").onclick = () => {
    dialog("guide").showModal();
    for (const [id, moves] of Object.entries(FIGURES)) {
      const figure = byId(id);
      // The caption says all that the picture shows.
      figure.inert = true;
      connection
        .ask({ type: "view", game: { start: null, moves: moves.split(" "), rules: "standard" } })
        .then((view) => {
          figure.replaceChildren();
          new Board(figure).draw(view, false);
        }, report);
    }
  };
}
