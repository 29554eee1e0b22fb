// Drives the page that `kgraph render` writes, in a real browser.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { DESKTOP, PHONE, collected, folder, kgraph, play, says, square, visit } from "./browser.js";

const file = join(folder, "page.html");
const count = (page) => page.textContent("#count");

function withPage(puzzle, options, use) {
  kgraph(["render", "-", "-o", file], puzzle);
  return visit(pathToFileURL(file).href, options, use);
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
    const left = Number(
      (await says(page, "#message", /: \d+ plays to go/)).match(/(\d+) plays/)[1],
    );
    for (let moves = 0; moves < 40 && !(await count(page)).startsWith("Solved"); moves++) {
      await page.click("#hint");
      for (const name of (await says(page, "#message", /^Try .*: \d/)).match(/[a-c]\d/g))
        await square(page, name).click();
    }
    assert.match(await count(page), new RegExp(`^Solved in ${2 + left} plays`));
  }));

for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`${size}: a refused move says why`, () =>
    withPage(collected("dudeney_bishops"), options, async (page) => {
      await play(page, "a1-c3");
      await says(page, "#message", /the black bishop on a5 would attack it/);
      await play(page, "a1-a2");
      await says(page, "#message", /a bishop does not move like that/);
      await play(page, "b1-c2", "c1-b2");
      await says(page, "#message", /it is Black's turn/);
    }));

  test(`${size}: watching, undoing and reloading lose nothing of the game`, () =>
    withPage(collected("guarini"), options, async (page) => {
      const { moves } = JSON.parse(kgraph(["solve", "-", "--json"], collected("guarini")));
      const own = moves.map(({ from, to }) => `${from}-${to}`);
      await play(page, ...own.slice(0, 3));
      for (const id of [
        "#forward",
        "#back",
        "#play",
        "#play",
        "#mine",
        "#undo",
        "#redo",
        "#restart",
        "#undo",
      ])
        await page.click(id);
      await page.reload();
      await says(page, "#count", /^3 moves/);
      await play(page, ...own.slice(3));
      assert.match(
        kgraph(["verify", "../puzzles/guarini.toml", "-"], await page.inputValue("#moves")),
        /^Valid: 16/,
      );
      await page.goto(`${pathToFileURL(file).href}#moves=a1-b3.b3-b2`);
      await says(page, "#message", /Move 2 of the address is not legal/);
    }));
}

test("a hint in a large puzzle is a move or the moves to take back, and never blocks", () =>
  withPage(collected("seventh_guest"), DESKTOP, async (page) => {
    const [first] = JSON.parse(kgraph(["solve", "-", "--json"], collected("seventh_guest"))).moves;
    await play(page, first.from === "b5" ? "a4-c3" : "b5-c3");
    await page.click("#hint");
    await says(page, "#message", /Still looking/);
    await says(page, "#message", /Press Undo once to rejoin/);
    assert.equal(await page.locator("#undo.suggested").count(), 1);
    assert.equal(await page.locator(".hinted").count(), 0);
    await page.click("#hint");
    // The search is still going on, and must give way.
    await page.click("#undo");
    await play(page, "d1-c3", "c3-d1");
    await page.click("#hint");
    await says(page, "#message", /^Try .*: 36 moves to go/);
  }));

test("an impossible puzzle says so", () =>
  withPage(collected("guarini_crossed"), DESKTOP, async (page) => {
    await page.click("#hint");
    await says(page, "#message", /^This puzzle is impossible: .*order/);
  }));

test("the arrow keys reach every square of both views", () =>
  withPage(collected("perplexus_2614"), DESKTOP, async (page) => {
    for (const view of ["Board", "Graph"]) {
      const squares = page.locator(`[aria-label="${view}"] .square`);
      const total = await squares.count();
      const reached = new Set();
      await squares.first().focus();
      for (const key of [...Array(total).fill("ArrowLeft"), ...Array(total).fill("ArrowRight")]) {
        await page.keyboard.press(key);
        reached.add(await page.locator(":focus").getAttribute("data-square"));
      }
      assert.equal(reached.size, total);
    }
  }));

test("dragging during playback only returns to the game, and the page is small", () =>
  withPage(collected("four_knights"), DESKTOP, async (page) => {
    assert.ok(statSync(file).size < 200_000);
    await page.click("#play");
    await square(page, "b4").hover();
    await page.mouse.down();
    await says(page, "#count", /^([3-9]|\d\d) moves/);
    await square(page, "b2").hover();
    await page.mouse.up();
    await page.click("#mine", { force: true });
    await says(page, "#count", /^0 moves/);
  }));

for (const viewport of [PHONE.viewport, { width: 720, height: 390 }, DESKTOP.viewport]) {
  test(`at ${viewport.width}x${viewport.height} all fits one screen, and the morph moves only the graph`, () => {
    const puzzle = collected("four_knights").replace('"Four knights"', '"</script><b>R&D</b>"');
    return withPage(puzzle, { ...PHONE, viewport }, async (page) => {
      assert.equal(await page.textContent("h1"), "</script><b>R&D</b>");
      const parts = page
        .locator("#task, .panel, #count, #message, .desk button, #scrub")
        .filter({ visible: true });
      const boxes = async () => Promise.all((await parts.all()).map((part) => part.boundingBox()));
      await page.fill("#scrub", "39");
      await page.tap("#forward");
      await says(page, "#count", /^Solved in 40/);
      if (await page.isVisible("#flip")) await page.tap("#flip");
      const before = await boxes();
      for (const { x, y, width, height } of before)
        assert.ok(x >= 0 && x + width <= viewport.width && y >= 0 && y + height <= viewport.height);
      const places = () =>
        Promise.all(
          ["Board", "Graph"].map((view) => square(page, "c1", view).getAttribute("transform")),
        );
      const apart = await places();
      await page.tap("#morph");
      await page.locator(".morphing").waitFor();
      assert.notDeepEqual(await places(), apart);
      assert.deepEqual(await boxes(), before);
      await page.locator(".morphing").waitFor({ state: "detached" });
      await page.getByRole("button", { name: "Untangle" }).tap();
      await page.locator(".morphing").waitFor({ state: "detached" });
      assert.deepEqual(await places(), apart);
    });
  });
}

test("a dimmed button does nothing, and the page works in a frame that has no address", () =>
  withPage(collected("guarini"), DESKTOP, async (page) => {
    await page.evaluate(
      (srcdoc) =>
        document.body.replaceChildren(
          Object.assign(document.createElement("iframe"), { srcdoc, width: 900, height: 700 }),
        ),
      readFileSync(file, "utf8"),
    );
    const frame = page.frameLocator("iframe");
    await play(frame, "a1-b3");
    await frame.locator("#back").click({ force: true });
    await says(frame, "#count", /^1 move;/);
  }));

test("a homework page has no hint, no solution and no length", () => {
  kgraph(["render", "four_knights", "--hide", "answer", "-o", file]);
  return visit(pathToFileURL(file).href, DESKTOP, async (page) => {
    assert.ok((await page.isHidden("#hint")) && (await page.isHidden("#play")));
    assert.doesNotMatch(await page.innerText("main"), /40/);
    assert.match(await page.textContent("#puzzle"), /"solution":\[\],"optimum":null/);
  });
});

test("a pack lists its levels, and remembers games and solutions", () => {
  const names = ["guarini", "railway_siding"];
  kgraph([
    "render",
    ...names,
    "--title",
    "<b>Two</b>",
    "--targets",
    "--hide",
    "answer",
    "-o",
    file,
  ]);
  return visit(pathToFileURL(file).href, PHONE, async (page) => {
    assert.equal(await page.textContent("h1"), "<b>Two</b>");
    await page.getByRole("button", { name: /Guarini.*Target: 16 moves/ }).tap();
    const { moves } = JSON.parse(kgraph(["solve", "guarini", "--json"]));
    const own = moves.map(({ from, to }) => `${from}-${to}`);
    await play(page, ...own.slice(0, 3));
    await page.tap("#next");
    await says(page, "h1", /^2\. /);
    await page.goBack();
    await says(page, "#count", /^3 moves/);
    await play(page, ...own.slice(3));
    await page.goto(pathToFileURL(file).href);
    await says(page, "#progress", /solved 1 of 2/);
    await says(page, ".solved", /Solved in 16 moves/);
  });
});

test("with scripts off, the page shows the puzzle as a picture", () =>
  withPage(collected("guarini"), { javaScriptEnabled: false }, async (page) => {
    assert.ok((await page.isVisible(".still svg")) && (await page.isHidden("#undo")));
  }));
