// What the tests of the studio share. They need the one-file studio too, as `KGRAPH_STUDIO_FILE`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { DESKTOP, PHONE, says, visit } from "./browser.js";

const servers = [];
after(() => servers.forEach((server) => server.kill()));

export async function startServer(port = "0") {
  const server = spawn(process.env.KGRAPH, ["studio", "--port", port, "--no-open"]);
  servers.push(server);
  return { server, url: String((await once(server.stdout, "data"))[0]).split("\n")[0] };
}

export const STUDIOS = {
  server: (await startServer()).url,
  file: pathToFileURL(process.env.KGRAPH_STUDIO_FILE).href,
};
/** Each studio at each size. */
export const SETTINGS = Object.entries(STUDIOS).flatMap(([studio, url]) => [
  { name: `${studio}, desktop`, url, options: DESKTOP },
  { name: `${studio}, phone`, url, options: PHONE },
]);
/** No search proves this within a test. */
export const HARD_PUZZLE = `${"BBBBBBB/".repeat(3)}BBB.WWW${"/WWWWWWW".repeat(3)}`;

export const cell = (page, name) => page.locator(`#canvas [data-name="${name}"]`);
export const verdict = (page, pattern) => says(page, "#verdict:not(.stale)", pattern);

export function withStudio(url, options, use) {
  return visit(url, options, async (page) => {
    await verdict(page, /Optimal: 40 moves/);
    await use(page);
  });
}

/** Opens a menu, and presses the entry with this label. */
export async function choose(page, menu, label) {
  await page.click(menu);
  await page.locator("#entries").getByText(label, { exact: true }).click();
}

export async function paste(page, text) {
  await page.click("#paste");
  await page.fill("#grid", text);
  await page.click("#read");
}

export async function download(page, format) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    choose(page, "#download", new RegExp(`\\(${format.toUpperCase()}\\)`)),
  ]);
  return readFileSync(await file.path());
}
