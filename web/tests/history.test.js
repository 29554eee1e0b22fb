// Checks that the studio loses nothing: no game, no typed text, and no draft.
import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, play, says } from "./browser.js";
import {
  SETTINGS,
  STUDIOS,
  cell,
  choose,
  download,
  paste,
  verdict,
  withStudio,
} from "./studios.js";

const STEPS = 40;
const FIELDS = "#files, #ranks, #wrap, #goal, #metric, #turns, #attacks, #title, #description";

/** Returns a function that picks from a list, in a way that the seed decides. */
function chooser(seed) {
  return (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
}

/** All that the user has made, as the Draw tab and the Play tab show it. */
async function shownWork(page) {
  await page.locator("#workspace:not([inert])").waitFor();
  return page.evaluate(async (fields) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const press = (id) => document.getElementById(id).click();
    press("try");
    // The pictures of the pieces and the drawing for the player come from the solver.
    const isWaiting = () =>
      all(".stale").length > 0 || /Drawing/.test(all("#unplayable:not([hidden])")[0]?.textContent);
    while (isWaiting()) await new Promise((resume) => setTimeout(resume, 5));
    const moves = all("#player:not([hidden]) #moves")[0]?.value;
    press("edit");
    const layers = [];
    for (const layer of ["paint-goal", "paint-start"]) {
      press(layer);
      const isDrawn = (use) => use.getAttribute("href") !== "#nothing";
      while (!all("#tools use").every(isDrawn))
        await new Promise((resume) => setTimeout(resume, 5));
      layers.push(all(".cell").map(({ ariaLabel }) => ariaLabel.replace(", mistake", "")));
    }
    return { moves, layers, fields: all(fields).map(({ value }) => value) };
  }, FIELDS);
}

/** Things that a user does. Each is at most one step of the history. */
function actions(page, pick, hasTouch) {
  const press = (locator) => (hasTouch ? locator.tap() : locator.click());
  const any = async (selector) => pick(await page.locator(selector).all());
  const paint = async () => {
    await page.click(pick(["#paint-start", "#paint-start", "#paint-goal"]));
    await press(await any("#tools button"));
    await press(await any(".cell"));
  };
  const move = async () => {
    await page.click("#try");
    if (await page.isHidden("#player")) return;
    await press(await any('[aria-label="Board"] .occupied'));
    const target = await any('[aria-label="Board"] .legal');
    if (target) await press(target);
  };
  const type = async (field, text) => {
    await page.locator(field).selectText();
    await page.keyboard.type(text);
    await page.locator(field).blur();
  };
  return [
    ...[paint, paint, move, move, move, move],
    async () => (await any(".cell")).dragTo(await any(".cell")),
    () => type(pick(["#title", "#description"]), pick(["a & b", "50% #1", "é=?"])),
    () => type(pick(["#files", "#ranks"]), pick(["3", "4", "5"])),
    () => page.selectOption("#metric", pick(["moves", "plays"])),
    () => page.selectOption("#attacks", pick(["allowed", "allowed", "banned"])),
    async () => {
      const [label, title] = pick([
        ["Guarini", /Guarini/],
        ["Four knights", /Four knights/],
      ]);
      await page.fill("#title", "");
      await page.locator("#title").blur();
      const between = await shownWork(page);
      await choose(page, "#collection", label);
      while (!title.test(await page.title())) await page.waitForTimeout(10);
      return between;
    },
    async () => {
      await page.click("#try");
      if (await page.isVisible("#restart")) await page.click("#restart", { force: true });
    },
  ];
}

for (const [index, { name, url, options }] of SETTINGS.entries()) {
  test(`${name}: after random actions, Undo restores each state and a reload the last`, () =>
    withStudio(url, options, async (page) => {
      const pick = chooser(1000 + index);
      const states = [];
      const note = (state) => {
        if (state?.layers && JSON.stringify(state) !== JSON.stringify(states.at(-1)))
          states.push(state);
      };
      note(await shownWork(page));
      for (let step = 0; step < STEPS; step++) {
        note(await pick(actions(page, pick, options.hasTouch))());
        note(await shownWork(page));
      }
      assert.ok(states.length > STEPS / 3 && states.some(({ moves }) => moves));
      for (const state of states.slice(0, -1).reverse()) {
        await page.click("#revert");
        assert.deepEqual(await shownWork(page), state);
      }
      assert.equal(await page.getAttribute("#revert", "aria-disabled"), "true");
      for (let step = 1; step < states.length; step++) await page.keyboard.press("Control+y");
      assert.deepEqual(await shownWork(page), states.at(-1));
      await page.reload();
      assert.deepEqual(await shownWork(page), states.at(-1));
      await page.click("#revert");
      assert.deepEqual(await shownWork(page), states.at(-2));
    }));
}

for (const [name, url] of Object.entries(STUDIOS)) {
  test(`${name}: a title keeps the game, and a click on the board keeps what was typed`, () =>
    withStudio(url, DESKTOP, async (page) => {
      await page.click("#try");
      await play(page, "d4-c2");
      await page.click("#edit");
      await page.locator("#title").selectText();
      await page.keyboard.type("My puzzle");
      assert.equal((await shownWork(page)).moves, "1. d4-c2");
      await page.locator("#ranks").selectText();
      await page.keyboard.type("5");
      await cell(page, "a4").click();
      assert.deepEqual(
        [await page.title(), await page.locator(".cell").count()],
        ["My puzzle · kgraph studio", 20],
      );
      await page.getByText("That change has ended your game").waitFor();
      await page.click("#revert");
      assert.equal((await shownWork(page)).moves, "1. d4-c2");
    }));

  test(`${name}: a draft opens as it was downloaded, with its mistakes`, () =>
    withStudio(url, DESKTOP, async (page) => {
      const reopen = async () => {
        const [before, buffer] = [await shownWork(page), await download(page, "toml")];
        await page.click("#clear");
        await verdict(page, /Paint some pieces/);
        await page.setInputFiles("#file", { name: "draft.toml", mimeType: "text/plain", buffer });
        await verdict(page, /^(?!Paint)/);
        assert.deepEqual(await shownWork(page), before);
      };
      await page.click("#paint-goal");
      await cell(page, "a4").press("?");
      await reopen();
      await choose(page, "#add", "White rook");
      await page.click("#paint-goal");
      await cell(page, "a4").click();
      await verdict(page, /“white rook” on a4 is no piece of the start\. Paint it/);
      await reopen();
      await cell(page, "c2").press("b");
      await page.selectOption("#attacks", "banned");
      await verdict(page, /Attacks are not allowed.*set Attacks to Allowed/);
      await reopen();
    }));

  test(`${name}: a drag moves a piece, and a fast stroke skips no cell`, () =>
    withStudio(url, DESKTOP, async (page) => {
      await paste(page, "W..B/..../..../....");
      await verdict(page, /Optimal: 10 moves/);
      await cell(page, "a4").dragTo(cell(page, "b2"));
      assert.equal(await cell(page, "b2").getAttribute("aria-label"), "b2, white knight");
      await cell(page, "a1").dragTo(cell(page, "d1"), { steps: 1 });
      assert.equal(await page.locator(".hole").count(), 4);
    }));

  test(`${name}: a swipe on the board scrolls, and paints nothing`, () =>
    withStudio(url, PHONE, async (page) => {
      const before = await shownWork(page);
      const { x, y } = await cell(page, "c2").boundingBox();
      const browser = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) =>
        browser.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", { x: x + 9, y: y + 9 });
      for (let up = 20; up < 200; up += 20) await touch("touchMove", { x: x + 9, y: y - up });
      await touch("touchEnd");
      assert.ok(await page.evaluate(() => scrollY > 0));
      assert.deepEqual(await shownWork(page), before);
    }));

  test(`${name}: 300 quick edits write the address seldom, and survive a reload`, () =>
    withStudio(url, DESKTOP, async (page) => {
      const reloaded = page.waitForEvent("load");
      const writes = await page.evaluate(() => {
        const [title, write] = [document.getElementById("title"), history.replaceState];
        let writes = 0;
        history.replaceState = (...values) => (writes++, write.apply(history, values));
        for (let edit = 1; edit <= 300; edit++) {
          title.value = String(edit);
          title.dispatchEvent(new Event("input"));
        }
        location.reload();
        // A delayed write is now due, and is made while the old address is being loaded.
        for (const until = Date.now() + 450; Date.now() < until;);
        return writes;
      });
      assert.ok(writes <= 20);
      await reloaded;
      await verdict(page, /Optimal: 40/);
      assert.equal(await page.inputValue("#title"), "300");
    }));

  test(`${name}: an address of the release opens, and a broken one is left alone`, () =>
    withStudio(url, DESKTOP, async (page) => {
      const puzzle =
        '{"title":"Old","description":null,"source":null,"board":".../.../...","pieces":[{"symbol":"W","movement":"knight","color":"white"},{"symbol":"B","movement":"knight","color":"black"}],"start":{"a1":"W","c1":"W","a3":"B","c3":"B"},"goal":null,"rules":{"metric":"moves","turns":"any","no_attack":false},"expect":null}';
      await page.goto(`${url}#${new URLSearchParams({ puzzle, moves: "a1-b3.c1-a2" })}`);
      await says(page, "#count", /^2 moves; the shortest solution takes 16/);
      await page.goto(`${url}#puzzle=%7B%22tit`);
      await says(page, "#notice", /holds no puzzle/);
      await page.click("#dismiss");
      assert.ok((await page.isHidden("#notice")) && page.url().endsWith("%22tit"));
    }));

  test(`${name}: Hardest placement keeps a puzzle that it cannot beat`, () =>
    withStudio(url, DESKTOP, async (page) => {
      await choose(page, "#collection", "Guarini");
      await verdict(page, /Optimal: 16/);
      const before = await shownWork(page);
      await page.click("#hardest");
      await says(
        page,
        "#notice",
        /^Nothing harder than your placement of 16 moves.*Every placement/,
      );
      assert.deepEqual(await shownWork(page), before);
    }));
}
