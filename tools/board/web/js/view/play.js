// The Play screen, and the dialog that sets up the next game.

import { enginePlayer, ratedPlayer } from "../control/play.js";
import { movesAfterRedo, movesAfterUndo, ownSide, stampOf } from "../model/game.js";
import { RATINGS, suggestedRating } from "../model/rating.js";
import { endOf, readRules } from "../model/rules.js";
import { describeFacts, describeTurn, describeValue, RULES_CHOICES, RULES_NAMES, sentence } from "../model/words.js";
import { button, card, field, muted, primary, row, select } from "./controls.js";
import { h } from "./dom.js";
import { ending, history, players, stage, status } from "./stage.js";

/** @typedef {import("../control/app.js").App} App */

const PEOPLE = [
  ["x", "X, and move first"],
  ["o", "O, and move second"],
  ["both", "Both sides, with a friend"],
  ["none", "Neither: watch two engines"],
];

/** @param {App} app */
export function playScreen(app) {
  const { page, play, analysis, theory } = app;
  const { game, hint } = play;
  const stamp = stampOf(game);
  const { position, steps, moves } = history(game, play.replay);
  const scene = {
    position,
    onPick: play.canMove ? (/** @type {string} */ square) => play.move(stamp, square) : null,
    notes: new Map(hint?.square ? [[hint.square, { spoken: "hint", classes: "hinted" }]] : []),
    isIdle: Boolean(game.reason) && play.replay.isAtEnd(game),
  };
  const hasPerson = game.players.some((player) => !player.engine);
  const pause = () => Object.assign(play, { isPaused: !play.isPaused });
  const actions = row(
    (game.reason ? primary : button)("New game", () => play.askForNewGame(null)),
    game.reason ? button("Review", () => app.review(game), { disabled: game.moves.length === 0 }) : null,
    !game.reason && hasPerson && button("Hint", () => play.askForHint(), { "aria-disabled": !play.canMove }),
    !game.reason && !hasPerson && button(play.isPaused ? "Resume" : "Pause", pause, { key: "pause" }),
    button("Undo", () => play.undo(stamp), { "aria-disabled": !movesAfterUndo(game), "data-repeats": true }),
    button("Redo", () => play.redo(stamp), { "aria-disabled": !movesAfterRedo(game), "data-repeats": true }),
  );
  const departure = game.reason && theory.describeDeparture(game);
  const more = card(
    "Game",
    row(
      button("Analyse", () => analysis.openGame(game, play.replay.moves(game))),
      button("Share", () => Object.assign(page, { dialog: "share" })),
      !game.reason && ownSide(game) && game.moves.length > 0 && button("Resign", () => play.resign()),
    ),
    muted(`${RULES_NAMES[game.rules]}. Every game is kept in My games.`),
  );
  const isNewcomer = game.moves.length === 0 && !page.library.setting("has-learnt", false);
  const welcome = card(
    "Welcome",
    row(
      "New to the game?",
      button("Learn it in two minutes", () => page.show("learn")),
    ),
  );
  const names = game.players.map(({ name }) => name);
  const active = game.reason ? null : endOf(game).side;
  return stage(
    page,
    scene,
    players(names, active),
    [playStatus(app, position), actions, steps],
    [isNewcomer && welcome, departure && card("Theory", h("p", { id: "departure" }, departure)), moves, more],
  );
}

/** @param {App} app @param {Position} position */
function playStatus({ page, play }, position) {
  const { game, hint } = play;
  if (game.reason) return ending(game);
  if (!play.replay.isAtEnd(game)) return status("This is an earlier position. Go to the last move to play on.");
  if (page.thinker.setback) return status(sentence(`waiting for the engine: ${page.thinker.setback}`));
  if (page.thinker.failure && !hint?.square) return status("The engine has not answered.");
  if (hint?.square) {
    const why = hint.verdict && ` (${describeValue(hint.verdict.after)} for you).${describeFacts(hint.verdict.facts)}`;
    return status(`Try ${hint.square}${why ?? "."}`);
  }
  if (hint) return status("Looking for a hint…");
  return status(describeTurn(position) + (play.isPaused ? " Paused." : ""));
}

/** @param {App} app */
export function newGameForm({ page, play }) {
  const { people, engines, rules } = play.setup;
  const choices = page.engines.list.flatMap((engine) => {
    if (!engine.level) return enginePlayer(engine);
    const [own, least, greatest] = engine.level;
    const levels = Array.from({ length: Math.min(greatest - least + 1, 30) }, (_, index) => least + index);
    // An added engine plays at the level that its command gave it.
    if (engine !== page.engines.list[0]) return enginePlayer(engine, own);
    return [...levels.map((level) => enginePlayer(engine, level)), ...RATINGS.map(ratedPlayer)];
  });
  const engineField = (/** @type {string} */ label, /** @type {number} */ index) => {
    const listed = choices.some(({ name }) => name === engines[index].name) ? choices : [...choices, engines[index]];
    const choose = (/** @type {string} */ chosen) =>
      play.changeSetup({ engines: engines.with(index, listed.find(({ name }) => name === chosen) ?? engines[index]) });
    return field(
      label,
      select(
        listed.map(({ name }) => [name, name]),
        engines[index].name,
        choose,
      ),
    );
  };
  const playing = engines.slice(0, { both: 0, x: 1, o: 1, none: 2 }[people]);
  const ignorant = page.engines.list.find(
    ({ name, hasRules }) => !hasRules && playing.some(({ engine }) => engine === name),
  );
  const suggestion = playing.length === 1 ? suggestedRating(page.library.games(), rules) : null;
  const choosePeople = (/** @type {string} */ value) => play.changeSetup({ people: /** @type {Side} */ (value) });
  return [
    field("You play", select(PEOPLE, people, choosePeople)),
    people !== "both" && engineField(people === "none" ? "X" : "Opponent", 0),
    suggestion !== null &&
      row(
        muted(`Your last rated games suggest an opponent of ${suggestion}.`),
        button("Choose it", () => play.changeSetup({ engines: engines.with(0, ratedPlayer(suggestion)) })),
      ),
    people === "none" && engineField("O", 1),
    play.nextStart
      ? muted(`From the position on the analysis board. ${RULES_NAMES[play.nextStart.rules]}.`)
      : field(
          "Rules",
          select(RULES_CHOICES, rules, (name) => play.changeSetup({ rules: readRules(name) })),
        ),
    ignorant && h("p.muted", {}, `${ignorant.name} has no Rules option, so it cannot be told which rules apply.`),
    row(primary("Start", () => page.dialog === "new-game" && play.startNewGame())),
  ];
}
