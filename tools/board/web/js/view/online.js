// The Online screen: the lobby, or a room.

import { FREE_MOVES } from "../control/online.js";
import { endOf, readRules, SIDES, START } from "../model/rules.js";
import { describeClock, describeTurn, RULES_CHOICES, RULES_NAMES } from "../model/words.js";
import { button, card, copyable, fault, field, input, muted, primary, row, select } from "./controls.js";
import { h } from "./dom.js";
import { ending, history, players, stage, status } from "./stage.js";

/** @typedef {import("../control/app.js").App} App */
/** @typedef {import("../control/online.js").Online} Online */

const CLOCKS = [
  { seconds: 60, increment: 1 },
  { seconds: 180, increment: 2 },
  { seconds: 300, increment: 3 },
  { seconds: 600, increment: 5 },
  null,
];
const SIDE_CHOICES = [
  ["", "Either"],
  ["x", "X"],
  ["o", "O"],
];

/** @param {App} app */
export function onlineScreen(app) {
  const { page, online } = app;
  const { game, room, seat } = online;
  if (!game) return lobbyScreen(app);
  const { position, steps, moves } = history(game, online.replay);
  const canMove = online.isOwnTurn && online.replay.isAtEnd(game);
  const isLive = !game.reason && !online.isWaiting;
  const scene = {
    position,
    onPick: canMove ? (/** @type {string} */ square) => online.move(game.id, game.moves.length, square) : null,
    isIdle: !isLive && online.replay.isAtEnd(game),
  };
  const label = (/** @type {Player} */ { name }, /** @type {number} */ index) =>
    name + (SIDES[index] === seat ? " (you)" : room?.names[index] && !room.present[index] ? " (away)" : "");
  const { url, isPrivate } = online.link;
  const details = card(
    "Room",
    h("p", { id: "terms" }, `${RULES_NAMES[game.rules]}. ${describeClock(game.online?.clock ?? null)}.`),
    copyable(page, online.isWaiting ? "Link for your friend" : "Link to this game", url),
    isPrivate && muted("The server listens on this computer alone, so the link opens only here."),
    row(
      // No engine helps a player during the game.
      !online.isPlaying && game.moves.length > 0 && button("Analyse", () => app.analysis.openGame(game)),
      button("Leave", () => online.leave()),
    ),
  );
  const above = players(game.players.map(label), isLive ? endOf(game).side : null, online.millis);
  const below = [
    roomStatus(online, game),
    fault(online.refusal),
    room && actions(app, room, game),
    !online.isWaiting && steps,
  ];
  return stage(page, scene, above, below, [!online.isWaiting && moves, details]);
}

/** @param {Online} online @param {Game} game */
function roomStatus(online, game) {
  if (game.reason) return ending(game);
  if (online.isSlow) return status(`Your move ${game.moves.at(-1)} has not reached the server yet. Still trying…`);
  if (!online.room) return status("Joining the game…");
  if (online.isWaiting)
    return status(online.seat ? "Send the link to your friend. The game starts when they join." : "A seat is free.");
  if (!online.replay.isAtEnd(game)) return status("This is an earlier position. Go to the last move to play on.");
  const isFree = game.online?.clock && game.moves.length < FREE_MOVES;
  return status(describeTurn(endOf(game)) + (isFree ? " The clocks start when both have moved." : ""));
}

/** @param {App} app @param {Room} room @param {Game} game */
function actions(app, room, game) {
  const { online } = app;
  const { seat, claimIn } = online;
  const send = (/** @type {string} */ kind) => () => room.id === online.roomId && online.act({ kind });
  const ask = (/** @type {string} */ label, /** @type {string} */ text, /** @type {string} */ kind) =>
    button(label, () => room.id === online.roomId && online.confirmAction(`${label}?`, text, label, kind));
  const [isOffering, isOffered] = [seat && room.offer === seat, seat && room.offer && room.offer !== seat];
  const news = (/** @type {unknown} */ text) => typeof text === "string" && h("span.news", { role: "status" }, text);
  if (room.reason) {
    const { next } = room;
    return row(
      news(!next && (isOffering ? "You offered a rematch." : isOffered && "Your opponent offers a rematch.")),
      next
        ? primary("Go to the rematch", () => online.open(next))
        : seat && !isOffering && !room.names.includes(null) && primary("Rematch", send("rematch")),
      room.moves.length > 0 && button("Review", () => app.review(game)),
      button("New opponent", () => online.leave()),
    );
  }
  if (!seat)
    return (
      online.isWaiting &&
      h(
        "div.copyable",
        {},
        nameField(online),
        primary("Take the seat", () => online.sit()),
      )
    );
  if (room.moves.length < FREE_MOVES) return row(ask("Abort", "The game ends, and does not count.", "abort"));
  return row(
    news(isOffering ? "You offered a draw." : isOffered && "Your opponent offers a draw."),
    news(online.isDrawDeclined && "Your opponent declined the draw."),
    news(
      claimIn !== null &&
        claimIn > 0 &&
        `Your opponent has gone. You can claim the win in ${Math.ceil(claimIn / 1000)} s.`,
    ),
    claimIn === 0 && primary("Claim the win", send("claim")),
    isOffered ? primary("Accept the draw", send("draw")) : !isOffering && button("Offer a draw", send("draw")),
    isOffered && button("Decline", send("decline-draw")),
    ask("Resign", "The game ends, and you lose it.", "resign"),
  );
}

/** @param {Online} online */
function nameField({ lobby }) {
  const props = { maxlength: 24, autocomplete: "nickname", placeholder: "Guest" };
  return field(
    "Your name",
    input(lobby.wishes.name, (name) => lobby.changeWishes({ name }), props),
  );
}

/** @param {App} app */
function lobbyScreen({ page, online }) {
  const { lobby, connection } = online;
  const { rules, clock, side } = lobby.wishes;
  const scene = { position: START, onPick: null, isIdle: true };
  const title = h("h2.title", {}, "Play a person");
  if (connection?.hello?.online === false) {
    const command = h("code", {}, "--listen 0.0.0.0:9099");
    const advice = h("p", {}, "Start it with ", command, " to host games between people.");
    return stage(page, scene, title, [status("This server is for your computer alone.")], [card("Lobby", advice)]);
  }
  if (!connection)
    return stage(page, scene, title, [status("Online play needs a server, and this site has none.")], []);
  const clocks = CLOCKS.map((clock) => [describeClock(clock), describeClock(clock)]);
  const chooseClock = (/** @type {string} */ text) =>
    lobby.changeWishes({ clock: CLOCKS.find((clock) => describeClock(clock) === text) });
  const chooseSide = (/** @type {string} */ value) =>
    lobby.changeWishes({ side: SIDES.find((side) => side === value) ?? null });
  const form = card(
    "Lobby",
    row(
      primary("Invite a friend", () => lobby.seek("invite"), { disabled: Boolean(lobby.search) }),
      lobby.search
        ? button("Stop waiting", () => lobby.stopWaiting())
        : button("Quick match", () => lobby.seek("queue")),
    ),
    nameField(online),
    field(
      "Rules",
      select(RULES_CHOICES, rules, (name) => lobby.changeWishes({ rules: readRules(name) })),
    ),
    h(
      "div.fields",
      {},
      field("Clock", select(clocks, describeClock(clock), chooseClock)),
      field("Your side, if you invite", select(SIDE_CHOICES, side ?? "", chooseSide)),
    ),
  );
  const waiting = {
    queue: `Waiting for someone who wants: ${RULES_NAMES[rules]}, ${describeClock(clock)}.`,
    invite: "Opening a room…",
  };
  const text = lobby.search ? waiting[lobby.search.kind] : "Invite a friend, or wait for a quick match.";
  return stage(
    page,
    scene,
    title,
    [status(online.roomId ? "Joining the game…" : text), fault(lobby.refusal)],
    [!online.roomId && form],
  );
}
