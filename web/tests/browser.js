// What the tests share: the binary, and a browser whose pages may log nothing and ask no other site.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "kgraph-"));
const launch = (flags) =>
  chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      ...flags,
    ],
  });
const browser = await launch([]);
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, colorScheme: "dark" };

export const kgraph = (args, input) =>
  execFileSync(process.env.KGRAPH, args, { input, encoding: "utf8" });
export const collected = (name) => readFileSync(`../puzzles/${name}.toml`, "utf8");
export const square = (page, name, view = "Board") =>
  page.locator(`#panels [aria-label="${view}"] [aria-label^="${name},"]`);

export async function play(page, ...moves) {
  for (const name of moves.flatMap((move) => move.split("-"))) await square(page, name).click();
}

/** Waits for an element's text to match, and returns that text. */
export async function says(page, selector, pattern, timeout = 20_000) {
  const element = page.locator(selector);
  await element
    .filter({ hasText: pattern })
    .waitFor({ timeout })
    .catch(() => {});
  const text = await element.textContent();
  assert.match(text, pattern);
  return text;
}

/** Opens a page for `use`. The page may log only what matches `expectedTrouble`. */
export async function visit(url, { browserFlags, expectedTrouble, ...options }, use) {
  const own = browserFlags && (await launch(browserFlags));
  const page = await (own || browser).newPage(options);
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => {
    if (![url, "data:", "blob:"].some((own) => request.url().startsWith(own)))
      trouble.push(request.url());
  });
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await (own || page).close();
  }
  assert.deepEqual(
    trouble.filter((text) => !expectedTrouble?.test(text)),
    [],
  );
}
