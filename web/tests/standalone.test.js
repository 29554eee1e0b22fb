// Checks what is particular to the one-file studio, whose solver is WebAssembly on 32 bits.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { DESKTOP, folder, kgraph, says, visit } from "./browser.js";
import { HARD_PUZZLE, STUDIOS, paste, verdict, withStudio } from "./studios.js";

const file = process.env.KGRAPH_STUDIO_FILE;

test("the file is under 4 MB", () => assert.ok(statSync(file).size < 4_000_000));

test("the collection has the same answers as in the command line", () =>
  withStudio(STUDIOS.file, DESKTOP, async (page) => {
    const names = readdirSync("../puzzles").filter((name) => name.endsWith(".toml"));
    assert.ok(names.length > 20);
    for (const name of names) {
      const path = `../puzzles/${name}`;
      const answer = await page.evaluate(
        async (bytes) => {
          const { runJob } = await import("studio/api.js");
          const { spec } = await runJob("read", { bytes, empty: "", hole: "", name: null });
          return runJob("solve", spec);
        },
        [...readFileSync(path)],
      );
      const [native] = JSON.parse(kgraph(["check", path, "--json"])).files;
      assert.deepEqual([answer.status, answer.length], [native.status, native.length], name);
    }
  }));

test("when the browser refuses more memory, the verdict gives bounds", () => {
  // The solver's allocator grows its memory itself, so the browser's own limit must be lowered.
  const options = { ...DESKTOP, browserFlags: ["--js-flags=--wasm-max-mem-pages=300"] };
  return withStudio(STUDIOS.file, options, async (page) => {
    await paste(page, HARD_PUZZLE);
    await says(page, "#verdict", /^Not proved: between \d+ and \d+ moves.*out of memory/, 70_000);
    await page.click("#revert");
    await verdict(page, /Optimal: 40/);
  });
});

test("it works in a frame that has no address", () => {
  const escaped = readFileSync(file, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const outer = join(folder, "outer.html");
  writeFileSync(outer, `<iframe width="1200" height="700" srcdoc="${escaped}"></iframe>`);
  return visit(pathToFileURL(outer).href, DESKTOP, async (page) => {
    const [frame] = page.mainFrame().childFrames();
    await verdict(frame, /Optimal: 40/);
    await frame.selectOption("#metric", "plays");
    await verdict(frame, /Optimal: \d+ plays/);
  });
});
