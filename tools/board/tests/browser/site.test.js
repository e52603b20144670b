// The static site, from a plain file server and then from none.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { exportedPgn, loadFile, openPage, play, playToTheEnd, press, see, startGame } from "./harness.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

test("it plays, reviews, analyses and loads files with no server", async (test) => {
  assert(process.env.SITE, "SITE must name a folder that tools/board/site has built");
  const server = createServer((request, response) => {
    // Static hosts do both.
    if (request.url.endsWith("/index.html")) return response.writeHead(308, { location: "./" }).end();
    response.setHeader("vary", "Origin");
    const path = request.url.replace("/folder", "").replace(/\/$/, "/index.html");
    readFile(join(process.env.SITE, path)).then(
      (body) =>
        response
          .writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain", "cache-control": "no-store" })
          .end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  test.after(stop);
  const page = await openPage(test, `http://127.0.0.1:${server.address().port}/folder/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  stop();
  await page.reload();

  await startGame(page, "x", "Ninefold level 9");
  await playToTheEnd(page);
  await see(page, "#status", "O wins");
  await see(page, "#departure", "theory");
  await press(page, "Review");
  await page.locator("#graph circle").first().waitFor();
  await press(page, "‹");
  await see(page, ".cell.proven.best", "W");
  await press(page, "New study");
  await play(page, "e5");
  await page.locator(".legal", { hasText: /^\d+$/ }).nth(7).waitFor();
  await see(page, "#explorer", "d6");

  await loadFile(page, Buffer.from('\ufeff[White "Zoë"]\r\n\r\n1. e5 d6 (1... f4 {too}) *\r\n', "utf16le"));
  await see(page, "#player-x", "Zoë");
  assert.match(await exportedPgn(page), /1\. e5 d6 \(1\.\.\. f4 \{too\}\) \*/);
  await press(page, "Puzzles");
  await see(page, "#status", "Only one move");
});
