import assert from "node:assert/strict";
import { test } from "node:test";
import { batch, NATIVE, PATIENCE, timeless, withExample } from "./harness.js";

test("in Chromium", { timeout: PATIENCE }, (t) =>
  withExample(async (page) => {
    await t.test("the example page plays a game, and beats whoever takes the first legal square", async () => {
      const [result, playable] = [page.getByText("Result"), page.locator("button:enabled").first()];
      for (;;) {
        await result.or(playable).waitFor();
        if (await result.isVisible()) break;
        await playable.click();
      }
      assert.equal(await result.textContent(), "Result: o");
    });

    await t.test("an infinite search streams, answers and stops, with no shared memory", async () => {
      const { isolated, streamed, ready, stopped } = await page.evaluate(async () => {
        const ask = connect();
        return {
          isolated: crossOriginIsolated,
          streamed: await ask("go infinite", "info depth 2"),
          ready: await ask("isready", "readyok"),
          stopped: await ask("stop", "bestmove"),
        };
      });
      assert.equal(isolated, false);
      assert.ok([...streamed, ...ready.slice(0, -1)].every((line) => line.startsWith("info ")));
      assert.match(stopped.at(-1), /^bestmove [a-i][1-9]$/);
    });

    await t.test("a module worker gives the binary's search", async () => {
      const commands = "position startpos moves e5 d6\ngo nodes 200000";
      const lines = await page.evaluate((commands) => connect({ type: "module" })(commands, "bestmove"), commands);
      assert.deepEqual(timeless(lines), timeless(batch(NATIVE, [commands])));
    });
  }),
);
