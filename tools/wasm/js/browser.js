// The plain calls, for a page.

import init from "../dist/ninefold.js";

await init();

export { convert, readAsPgn, readGames, reviewGame } from "../dist/ninefold.js";
export { Position } from "./position.js";
