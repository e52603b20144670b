// Getting games in and out: links, FEN and PGN.

import { report } from "./connection.js";
import { byId, control, dialog, make, say, sentence } from "./dom.js";

/** @param {Game} game */
function linkTo({ start, moves, rules }) {
  const fields = new URLSearchParams({ rules });
  if (start) fields.set("fen", start);
  if (moves.length > 0) fields.set("moves", moves.join(" "));
  return new URL(`#${fields}`, location.href).href;
}

/** The game in a link's fields, if there is one. @param {URLSearchParams} fields @returns {Game | null} */
export function gameInLink(fields) {
  if (!["fen", "moves", "rules"].some((name) => fields.has(name))) return null;
  return {
    start: fields.get("fen"),
    moves: fields.get("moves")?.split(" ").filter(Boolean) ?? [],
    rules: fields.get("rules") ?? "standard",
  };
}

/**
 * @param {import("./connection.js").Connection} connection
 * @param {import("./study.js").Study} study
 * @param {() => void} onLoad
 */
export function setUpSharing(connection, study, onLoad) {
  const open = async () => {
    const game = study.game();
    control("game-link").value = linkTo(game);
    control("position-link").value = linkTo({ ...game, start: study.fen(), moves: [] });
    control("fen").value = study.fen();
    control("pgn").value = await connection.ask({ type: "export", game, names: study.names() });
    say(byId("share-note"), "");
    dialog("share").showModal();
  };
  const load = async () => {
    /** @type {Game & {names: (string | null)[]}} */
    const game = await connection.ask({ type: "import", text: control("pasted").value });
    onLoad();
    study.load(game, [game.names[0] ?? "Player X", game.names[1] ?? "Player O"]);
    dialog("share").close();
  };
  byId("open-share").onclick = () => open().catch(report);
  byId("load").onclick = () => load().catch((error) => say(byId("share-note"), sentence(error)));
  byId("download").onclick = () =>
    make("a", {
      href: `data:application/x-chess-pgn,${encodeURIComponent(control("pgn").value)}`,
      download: "ninefold.pgn",
    }).click();
  for (const id of ["game-link", "position-link", "fen", "pgn", "room-link"])
    byId(id).onfocus = () => control(id).select();
}
