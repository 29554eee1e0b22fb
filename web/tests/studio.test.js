// Does the studio's main jobs in a real browser, both with the server and in the one file.
import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, collected, kgraph, play, says } from "./browser.js";
import {
  HARD_PUZZLE,
  SETTINGS,
  STUDIOS,
  cell,
  choose,
  download,
  paste,
  verdict,
  withStudio,
} from "./studios.js";

for (const { name, url, options } of SETTINGS) {
  test(`${name}: Guarini's puzzle is drawn, mended, ruled, undone and kept`, () =>
    withStudio(url, options, async (page) => {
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
      await says(page, "#zones", /keep their order round a ring/);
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

  test(`${name}: a game gets exact hints, survives a reload, and is explained`, () =>
    withStudio(url, options, async (page) => {
      await choose(page, "#collection", "Seventh guest");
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

for (const [name, url] of Object.entries(STUDIOS)) {
  test(`${name}: a graph is opened, given pieces, played with hints, explained and kept`, () =>
    withStudio(url, DESKTOP, async (page) => {
      const buffer = Buffer.from("hub,<b>east</b>\nhub,New York\nhub,a-1\n");
      await page.setInputFiles("#file", { name: "star.edges", mimeType: "text/plain", buffer });
      await verdict(page, /Paint some pieces/);
      assert.ok(await page.locator("#files").isHidden());
      const vertex = (label) => page.locator(`#canvas [aria-label^="${label},"]`);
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

  test(`${name}: a stroke is one step of undo, and a goal can be painted`, () =>
    withStudio(url, DESKTOP, async (page) => {
      await paste(page, "W . . B\n. . . .\n. . . .\n. . . .");
      await verdict(page, /Optimal: 10 moves/);
      await page.getByRole("button", { name: "Hole", exact: true }).click();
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

  test(`${name}: a pasted grid's symbols are asked for, its hardest swap found, and that downloaded`, () =>
    withStudio(url, DESKTOP, async (page) => {
      await paste(page, "o o o o\no o o X\nX o o X\nX X o X");
      await says(page, "#misread", /line 1, column 1: unknown symbol “o”/i);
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

  test(`${name}: a long search shows its bounds, and each edit ends the one before`, () =>
    withStudio(url, DESKTOP, async (page) => {
      await paste(page, HARD_PUZZLE);
      // Searches that went on would take all of the server's places.
      for (let times = 0; times < 5; times++) {
        await verdict(page, /Searching: between \d+ and \d+ moves/);
        await page.selectOption("#wrap", times % 2 ? "none" : "files");
      }
      await paste(page, collected("guarini"));
      await verdict(page, /Optimal: 16 moves/);
    }));
}
