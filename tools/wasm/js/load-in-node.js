// Loads the module in Node, whose `fetch` cannot read a file.

import { readFileSync } from "node:fs";
import { initSync } from "../dist/ninefold.js";
import { readWith } from "./data.js";

readWith(readFileSync);
initSync({ module: readFileSync(new URL("../dist/ninefold_bg.wasm", import.meta.url)) });
