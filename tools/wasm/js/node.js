// The plain calls, for Node.

import "./load-in-node.js";

export { convert, readAsPgn, readGames, reviewGame } from "../dist/ninefold.js";
export { Position } from "./position.js";
