// A benchmark of the studio, with the server and in the one file: the time until its first verdict,
// the time from an edit to its graph and verdict, and the time that a search takes.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const EDITED = ["Guarini", "Four knights", "Six knights 3x4", "Hardest twelve squares"];
const SEARCHED = process.argv.slice(2);
const median = (times) => Math.round(times.sort((one, other) => one - other)[times.length >> 1]);

/** Takes each free square away and puts it back, and the reverse for each hole. Runs in the page. */
async function timeEdits() {
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  const graph = () => document.querySelector("#graph svg");
  const free = [...document.querySelectorAll(".cell")].filter((cell) =>
    /empty|hole/.test(cell.ariaLabel),
  );
  const times = [];
  for (const cell of free.flatMap((cell) => [cell, cell])) {
    const [old, began] = [graph(), performance.now()];
    const key = /hole/.test(cell.ariaLabel) ? "." : "#";
    cell.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    while (graph() === old || document.querySelector(".stale, .searching")) await pause(1);
    times.push(performance.now() - began);
    await pause(100);
  }
  return times;
}

/** Solves a built-in puzzle three times. Runs in the page. */
async function timeSearches({ api, text }) {
  const { runJob } = await import(api);
  const bytes = [...new TextEncoder().encode(text)];
  const { spec } = await runJob("read", { bytes, empty: "", hole: "", name: null });
  const times = [];
  while (times.length < 3) {
    const began = performance.now();
    await runJob("solve", spec);
    times.push(performance.now() - began);
  }
  return times;
}

/** Returns the median of each measurement in milliseconds, by its name. */
async function measure(url, api) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector("#verdict.optimal"));
  const medians = { "first verdict": Math.round(await page.evaluate(() => performance.now())) };
  for (const label of EDITED) {
    await page.click("#collection");
    await page.getByRole("button", { name: label, exact: true }).click();
    await page.waitForTimeout(1000);
    medians[`an edit of ${label}`] = median(await page.evaluate(timeEdits));
  }
  for (const name of SEARCHED) {
    const text = execFileSync(process.env.KGRAPH, ["puzzles", name], { encoding: "utf8" });
    medians[`solving ${name}`] = median(await page.evaluate(timeSearches, { api, text }));
  }
  await browser.close();
  return medians;
}

const server = spawn(process.env.KGRAPH, ["studio", "--port", "0", "--no-open", "--threads", "1"]);
const url = String((await once(server.stdout, "data"))[0]).trim();
const served = await measure(url, "/studio/api.js");
server.kill();
const alone = await measure(pathToFileURL(process.env.KGRAPH_STUDIO_FILE).href, "studio/api.js");
console.log("| | Server, one thread | One file |\n|---|---|---|");
for (const name in served) console.log(`| ${name} | ${served[name]} ms | ${alone[name]} ms |`);
