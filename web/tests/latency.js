// A benchmark: the time from an edit in the studio to its graph and its verdict.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";

import { chromium } from "playwright-core";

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
    times.push(Math.round(performance.now() - began));
    await pause(100);
  }
  return times.sort((one, other) => one - other);
}

const server = spawn(process.env.KGRAPH, ["studio", "--port", "0", "--no-open"]);
const url = String((await once(server.stdout, "data"))[0]).trim();
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(url);
console.log("| Puzzle | Edits | Median | Slowest |\n|---|---|---|---|");
for (const label of ["guarini", "four knights", "six knights 3x4", "hardest twelve squares"]) {
  await page.selectOption("#collection", { label });
  await page.waitForTimeout(1000);
  const times = await page.evaluate(timeEdits);
  console.log(
    `| ${label} | ${times.length} | ${times[times.length >> 1]} ms | ${times.at(-1)} ms |`,
  );
}
await browser.close();
server.kill();
