// Does the studio's main jobs in a real browser, and tries its guards with plain requests.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { after, test } from "node:test";

import { DESKTOP, PHONE, collected, kgraph, play, says, visit } from "./browser.js";

const server = spawn(process.env.KGRAPH, ["studio", "--port", "0", "--no-open"]);
after(() => server.kill());
const url = String((await once(server.stdout, "data"))[0]).split("\n")[0];
const { host, port } = new URL(url);

const cell = (page, name) => page.locator(`#canvas [data-name="${name}"]`);
const verdict = (page, pattern) => says(page, "#verdict:not(.stale)", pattern);

function withStudio(options, use) {
  return visit(url, options, async (page) => {
    await verdict(page, /Optimal: 40 moves/);
    await use(page);
  });
}

async function paste(page, text) {
  await page.click("#paste");
  await page.fill("#grid", text);
  await page.click("#read");
}

async function download(page, format) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.selectOption("#download", format),
  ]);
  return readFileSync(await file.path());
}

for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`${size}: Guarini's puzzle is drawn, mended, ruled, undone and kept`, () =>
    withStudio(options, async (page) => {
      const press = (locator) => (options.hasTouch ? locator.tap() : locator.click());
      await page.click("#clear");
      await verdict(page, /Paint some pieces/);
      for (const side of ["#files", "#ranks"]) {
        await page.fill(side, "3");
        await page.press(side, "Enter");
      }
      await press(page.getByRole("button", { name: "White knight", exact: true }));
      for (const name of ["a1", "c1"]) await press(cell(page, name));
      await verdict(page, /equal armies/);
      assert.equal(await page.locator(".mistaken").count(), 2);
      await cell(page, "a3").focus();
      for (const key of ["b", "ArrowRight", "ArrowRight", "B"]) await page.keyboard.press(key);
      await verdict(page, /Optimal: 16 moves/);
      await says(page, "#zones", /keep their order round a cycle/);
      assert.equal(await page.locator("#graph .square").count(), 9);
      await page.selectOption("#metric", "plays");
      await verdict(page, /Optimal: 7 plays/);
      await page.click("#revert");
      await verdict(page, /Optimal: 16 moves/);
      await page.click("#repeat");
      await page.reload();
      await verdict(page, /Optimal: 7 plays/);
      assert.ok(await page.locator("html").evaluate((root) => root.scrollWidth <= innerWidth));
    }));

  test(`${size}: a game gets exact hints, survives a reload, and is explained`, () =>
    withStudio(options, async (page) => {
      await page.selectOption("#collection", { label: "seventh guest" });
      await verdict(page, /Optimal: 36 moves/);
      await page.click("#try");
      await play(page, "b5-c3");
      await page.reload();
      await verdict(page, /Optimal: 36 moves/);
      await page.click("#hint");
      await says(page, "#message", /^Try .*: 3[57] moves to go/);
      await page.setInputFiles("#file", "../puzzles/four_knights.toml");
      await verdict(page, /Optimal: 40 moves/);
      await page.click("#explain");
      await says(page, "#explaining", /Why it takes at least 40 moves/);
    }));
}

test("a graph is opened, given pieces, played with hints, explained and kept", () =>
  withStudio(DESKTOP, async (page) => {
    const buffer = Buffer.from("hub,<b>east</b>\nhub,New York\nhub,a-1\n");
    await page.setInputFiles("#file", { name: "star.edges", mimeType: "text/plain", buffer });
    await verdict(page, /Paint some pieces/);
    assert.ok(await page.locator("#files").isHidden());
    const vertex = (name) => page.locator(`#canvas [aria-label^="${name},"]`);
    for (const [piece, name] of [
      ["White piece", "<b>east</b>"],
      ["Black piece", "New York"],
    ]) {
      await page.getByRole("button", { name: piece, exact: true }).click();
      await vertex(name).click();
    }
    await verdict(page, /Optimal: 6 moves/);
    await page.click("#try");
    for (const square of [1, 0]) await page.click(`#panels [data-square="${square}"]`);
    await page.click("#hint");
    await says(page, "#message", /Try hub to a-1: 5 moves to go/);
    await page.reload();
    await says(page, "#count", /1 move; the shortest solution takes 6/);
    assert.equal(await page.inputValue("#moves"), '1. "<b>east</b>"-hub');
    await page.click("#explain");
    await says(page, "#explaining", /Why it takes at least 6 moves/);
    assert.equal(await page.locator("b").count(), 0);
    assert.match(String(await download(page, "toml")), /\[graph\]/);
    await paste(page, "B.B/.../W.W");
    await verdict(page, /Optimal: 16 moves/);
  }));

test("a stroke is one step of undo, and a goal can be painted", () =>
  withStudio(DESKTOP, async (page) => {
    await paste(page, "W . . B\n. . . .\n. . . .\n. . . .");
    await verdict(page, /Optimal/);
    await page.getByRole("button", { name: "Hole" }).click();
    await cell(page, "a1").dragTo(cell(page, "d1"), { steps: 12 });
    assert.equal(await page.locator(".hole").count(), 4);
    await page.keyboard.press("Control+z");
    assert.equal(await page.locator(".hole").count(), 0);
    await page.click("#paint-goal");
    for (const [name, key] of [
      ["a4", "?"],
      ["d4", "?"],
      ["b2", "W"],
    ])
      await cell(page, name).press(key);
    await verdict(page, /Optimal: 1 move\b/);
  }));

test("a pasted grid's symbols are asked for, its hardest swap found, and that downloaded", () =>
  withStudio(DESKTOP, async (page) => {
    await paste(page, "o o o o\no o o X\nX o o X\nX X o X");
    await says(page, "#misread", /line 1, column 1: unknown symbol `o`/i);
    await page.fill("#empty", "o");
    await page.fill("#hole", "X");
    await page.click("#read");
    await verdict(page, /Paint some pieces/);
    await page.click("#hardest");
    const length = (await verdict(page, /Optimal/)).match(/\d+/)[0];
    const designs = kgraph([
      "design",
      "..../...#/#..#/##.#",
      "--white",
      "2",
      "--black",
      "2",
      "--json",
    ]);
    assert.equal(Number(length), JSON.parse(designs).puzzles[0].length);
    assert.match(
      kgraph(["solve", "-"], await download(page, "toml")),
      new RegExp(`Optimal: ${length} `),
    );
    for (const [format, beginning] of Object.entries({
      dot: /^graph/,
      svg: /^<svg/,
      gif: /^GIF89a/,
      html: /^<!doctype/,
    }))
      assert.match(String(await download(page, format)), beginning);
  }));

test("a long search shows its bounds, and each edit ends the one before", () =>
  withStudio(DESKTOP, async (page) => {
    await paste(page, `${"BBBBBBB/".repeat(3)}BBB.WWW${"/WWWWWWW".repeat(3)}`);
    // Searches that went on would take all of the server's places.
    for (let times = 0; times < 5; times++) {
      await verdict(page, /Searching: between \d+ and \d+ moves/);
      await page.fill("#title", String(times));
      await page.press("#title", "Enter");
    }
    await paste(page, collected("guarini"));
    await verdict(page, /Optimal: 16 moves/);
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
