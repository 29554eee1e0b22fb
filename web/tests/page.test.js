// Drives the page that `kgraph render` writes, in a real browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "kgraph-"));
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const kgraph = (args, input) => execFileSync(process.env.KGRAPH, args, { input, encoding: "utf8" });
const collected = (name) => readFileSync(`../puzzles/${name}.toml`, "utf8");
const square = (page, name, view = "Board") =>
  page.locator(`[aria-label="${view}"] [aria-label^="${name},"]`);
const count = (page) => page.textContent("#count");

/** Runs `use` on a puzzle's page, which must log no error and ask the network for nothing. */
async function withPage(puzzle, options, use) {
  const file = join(folder, "page.html");
  kgraph(["render", "-", "-o", file], puzzle);
  const page = await browser.newPage(options);
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on(
    "request",
    (request) =>
      request.url() !== pathToFileURL(file).href &&
      !request.url().startsWith("data:") &&
      trouble.push(request.url()),
  );
  await page.goto(pathToFileURL(file).href);
  await use(page);
  assert.deepEqual(trouble, []);
  await page.close();
}

for (const name of [
  "four_knights",
  "guarini_plays",
  "royal_passage",
  "six_knights_no_attack",
  "knight_to_the_corner",
]) {
  test(`${name} is played to the end by clicks, on both views`, () =>
    withPage(collected(name), {}, async (page) => {
      const { moves, length } = JSON.parse(kgraph(["solve", "-", "--json"], collected(name)));
      for (const [index, { from, to }] of moves.entries()) {
        assert.doesNotMatch(await count(page), /Solved/);
        await square(page, from, index % 2 ? "Graph" : "Board").click();
        await square(page, to, index % 3 ? "Board" : "Graph").click();
      }
      assert.match(await count(page), new RegExp(`^Solved in ${length} `));
    }));
}

test("dragging, the keyboard, undo and illegal moves", () =>
  withPage(collected("four_knights"), {}, async (page) => {
    await square(page, "d4").dragTo(square(page, "a4"));
    assert.match(await count(page), /^0 moves/);
    await square(page, "d4").dragTo(square(page, "c2"));
    assert.match(await square(page, "c2").getAttribute("aria-label"), /white knight/);
    await square(page, "c2").focus();
    await page.keyboard.press("Enter");
    assert.equal(await page.locator('[aria-label="Board"] .legal').count(), 2);
    for (const key of ["ArrowUp", "ArrowLeft", "ArrowLeft", "Enter"])
      await page.keyboard.press(key);
    assert.match(await square(page, "a3").getAttribute("aria-label"), /white knight/);
    await page.click("#undo");
    assert.match(await count(page), /^1 move; the shortest solution takes 40/);
  }));

test("hints lead to the goal by a shortest way from off the solution", () =>
  withPage(collected("guarini_plays"), {}, async (page) => {
    for (const name of ["a1", "b3", "c1", "a2"]) await square(page, name).click();
    await page.click("#hint");
    const left = Number((await page.textContent("#message")).match(/(\d+) plays to go/)[1]);
    for (let moves = 0; moves < 40 && !(await count(page)).startsWith("Solved"); moves++) {
      await page.click("#hint");
      for (const name of (await page.textContent("#message")).match(/[a-c]\d/g))
        await square(page, name).click();
    }
    assert.match(await count(page), new RegExp(`^Solved in ${2 + left} plays`));
  }));

test("on a dark phone with reduced motion: steps, scrubs, plays and morphs", () => {
  const phone = {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    colorScheme: "dark",
    reducedMotion: "reduce",
  };
  const puzzle = collected("four_knights").replace('"Four knights"', '"</script><b>R&D</b>"');
  return withPage(puzzle, phone, async (page) => {
    assert.equal(await page.textContent("h1"), "</script><b>R&D</b>");
    assert.ok(await page.locator("html").evaluate((root) => root.scrollWidth <= 360));
    await page.tap("#forward");
    assert.match(await count(page), /^1 move/);
    await page.fill("#scrub", "38");
    await page.tap("#play");
    await page.getByText("Solved in 40").waitFor();
    const places = () =>
      Promise.all(
        ["Board", "Graph"].map((view) => square(page, "c1", view).getAttribute("transform")),
      );
    assert.notEqual(...(await places()));
    await page.tap("#morph");
    assert.equal(...(await places()));
  });
});
