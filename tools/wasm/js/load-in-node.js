// Loads the module in Node, whose `fetch` cannot read a file.

import { readFileSync } from "node:fs";
import { initSync } from "../dist/ninefold.js";

initSync({ module: readFileSync(new URL("../dist/ninefold_bg.wasm", import.meta.url)) });
