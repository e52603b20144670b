// What is known of Ninefold itself, which is the first engine at either end.

export const FULL_STRENGTH = 10;
export const THINKING_MILLIS = 500;

/** @type {EngineInfo} */
export const BUILT_IN = { name: "Ninefold", level: [FULL_STRENGTH, 1, FULL_STRENGTH], hasRules: true };

/** Asks it for its best move. @param {Course} game @returns {Thought} */
export function bestMove({ rules, start, moves }) {
  const task = /** @type {const} */ ({ kind: "move", level: FULL_STRENGTH, millis: THINKING_MILLIS });
  return { game: { rules, start, moves }, engine: 0, task };
}
