// The plain calls, for Node.

import "./load-in-node.js";

export { convert, Position, readAsPgn, readGames, reviewGame } from "../dist/ninefold.js";
