// Stops and overloads the studio's server, and tries its guards with plain requests.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";

import { DESKTOP, play, says } from "./browser.js";
import {
  HARD_PUZZLE,
  STUDIOS,
  choose,
  paste,
  startServer,
  verdict,
  withStudio,
} from "./studios.js";

const url = STUDIOS.server;
const { host, port } = new URL(url);

test("the page says that the server has stopped, and carries on when it is back", async () => {
  let own = await startServer();
  const whileStopped = async (page, act) => {
    own.server.kill();
    await once(own.server, "exit");
    await act();
    await says(page, "#delay", /server has stopped/);
    own = await startServer(new URL(own.url).port);
    await page.locator("#delay").waitFor({ state: "hidden" });
  };
  await withStudio(own.url, { ...DESKTOP, expectedTrouble: /net::ERR/ }, async (page) => {
    await whileStopped(page, () => page.click("#explain"));
    await says(page, "#explaining", /at least 40 moves/);
    await choose(page, "#collection", "Seventh guest");
    await verdict(page, /Optimal: 36/);
    await page.click("#try");
    await play(page, "b5-c3");
    await whileStopped(page, () => page.click("#hint"));
    await says(page, "#message", /^Try .*: 3[57] moves to go/);
    const saved = page.url();
    await page.evaluate(() => (location.hash = "elsewhere"));
    await verdict(page, /Optimal: 40/);
    await whileStopped(page, () => page.goBack());
    await says(page, "#count", /^1 move; the shortest solution takes 36/);
    assert.equal(page.url(), saved);
  });
});

test("a job that waits for a free slot says so", () =>
  withStudio(url, DESKTOP, async (page) => {
    await paste(page, HARD_PUZZLE);
    await verdict(page, /Searching/);
    const solve = JSON.parse(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("puzzle"));
    await page.click("#revert");
    await verdict(page, /Optimal: 40/);
    const others = new AbortController();
    const request = { method: "POST", body: JSON.stringify({ solve }), signal: others.signal };
    const replies = await Promise.all([1, 2, 3, 4].map(() => fetch(`${url}work`, request)));
    // A job has its slot once it reports bounds.
    for (const { body } of replies) {
      const reader = body.getReader();
      while (!Buffer.from((await reader.read()).value).includes("atLeast"));
    }
    await page.click("#explain");
    await says(page, "#delay", /Waiting for other searches/);
    others.abort();
    assert.ok(replies.every(({ ok }) => ok));
    await says(page, "#explaining", /at least 40 moves/);
  }));

async function status(head) {
  const socket = connect(port, "127.0.0.1");
  socket.write(`${head}\r\n\r\n`);
  const [reply] = await once(socket, "data");
  socket.destroy();
  return Number(String(reply).split(" ")[1]);
}

test("the server keeps to its own page, its own files and its caps", async () => {
  for (const [head, expected] of [
    [`GET / HTTP/1.1\r\nHost: ${host}`, 200],
    [`GET / HTTP/1.1\r\nHost: other.test:${port}`, 403],
    ["GET / HTTP/1.0", 403],
    [`POST /work HTTP/1.1\r\nHost: ${host}\r\nOrigin: http://other.test`, 403],
    [`POST /work HTTP/1.1\r\nHost: ${host}\r\nOrigin: null`, 403],
    [`GET /page/../package.json HTTP/1.1\r\nHost: ${host}`, 404],
    [`POST /work HTTP/1.1\r\nHost: ${host}\r\nContent-Length: 999999999999`, 413],
    [`GET / HTTP/1.1\r\nHost: ${host}\r\nCookie: ${"x".repeat(20_000)}`, 431],
    [`POST /work HTTP/1.1\r\nHost: ${host}\r\nContent-Length: 5`, 408],
    ["not a request", 400],
  ])
    assert.equal(await status(head), expected, head.slice(0, 80));
  const body = JSON.stringify({ solve: { board: "4096x4096", pieces: [], start: {} } });
  assert.match(
    await (await fetch(`${url}work`, { method: "POST", body })).text(),
    /too large for the studio/,
  );
  const second = spawnSync(process.env.KGRAPH, ["studio", "--port", port, "--no-open"], {
    encoding: "utf8",
  });
  assert.deepEqual([second.status, /in use[^]*--port 0/.test(second.stderr)], [2, true]);
});
