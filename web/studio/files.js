// Gets puzzles into and out of the studio: opening a file, pasting, choosing a built-in puzzle, and
// downloading.

import { byId, capitalised, dialogById, onPress } from "../page/dom.js";
import { Refusal, runJob } from "./api.js";
import { withoutUnusedPieces } from "./draft.js";
import { showMenu } from "./menu.js";
import { notify } from "./notices.js";
import { errorInWords, withPlainQuotes } from "./words.js";

/** A file is sent as a JSON list of bytes, and one of this size still fits in a request. */
const MOST_BYTES = 250_000;
/** The words in the Download menu, by the extension of the file. */
const DOWNLOADS = {
  toml: "Puzzle file (TOML)",
  dot: "Graph (DOT)",
  svg: "Picture (SVG)",
  gif: "Animation (GIF)",
  html: "Offline page (HTML)",
};

/**
 * Asks the solver to read a file. `empty` and `hole` are more symbols for empty squares and holes.
 * @param {Blob} file
 * @param {string} empty
 * @param {string} hole
 * @returns {Promise<Results["read"]>}
 */
async function read(file, empty = "", hole = "") {
  if (file.size > MOST_BYTES)
    throw new Refusal({ message: "the studio opens files of up to 250 kB", problems: [] });
  const bytes = [...new Uint8Array(await file.arrayBuffer())];
  return runJob("read", { bytes, empty, hole, name: file instanceof File ? file.name : null });
}

/**
 * Connects the controls that open, paste or choose a puzzle. `collection` has the name and the text
 * of each built-in puzzle, and `replace` is called with the puzzle that was read.
 * @param {[string, string][]} collection
 * @param {(spec: Spec) => void} replace
 * @returns {void}
 */
export function listenToSources(collection, replace) {
  /** @type {(result: Results["read"]) => void} */
  const take = ({ spec, warnings }) => {
    replace(spec);
    // On a small screen the buttons that open a puzzle are far below the board.
    scrollTo(0, 0);
    notify(warnings.map((warning) => `Warning: ${withPlainQuotes(warning)}.`).join("\n"));
  };
  /** @type {(file: Blob) => void} */
  const open = (file) => void read(file).then(take, (error) => notify(errorInWords(error)));
  /** @type {[string, () => void][]} */
  const builtIn = collection.map(([name, text]) => [
    capitalised(name.replaceAll("_", " ")),
    () => open(new Blob([text])),
  ]);
  onPress({
    collection: () => showMenu("Open a built-in puzzle", builtIn),
    open: () => byId("file").click(),
  });
  byId("file").addEventListener("change", () => {
    for (const file of byId("file").files ?? []) open(file);
    byId("file").value = "";
  });

  const dialog = dialogById("pasting");
  const submit = async () => {
    // A teacher may have sent the address of a puzzle in another copy of the studio.
    const [fragment] =
      byId("grid")
        .value.trim()
        .match(/#puzzle=%7B\S*$/) ?? [];
    if (fragment) {
      location.hash = fragment;
      return dialog.close();
    }
    try {
      take(await read(new Blob([byId("grid").value]), byId("empty").value, byId("hole").value));
      dialog.close();
    } catch (error) {
      byId("misread").textContent = errorInWords(error);
      dialog.showModal();
    }
  };
  byId("paste").addEventListener("click", () => {
    byId("misread").textContent = "";
    dialog.showModal();
  });
  onPress({ read: submit, cancel: () => dialog.close() });
  document.addEventListener("paste", (event) => {
    if (byId("workspace").inert) return;
    if (event.target instanceof Element && event.target.closest("input, textarea")) return;
    byId("grid").value = event.clipboardData?.getData("text") ?? "";
    if (byId("grid").value) void submit();
  });
}

/**
 * Has the solver make a file, and saves it under a name that comes from the puzzle's title.
 * @param {Spec} spec
 * @param {string} format
 * @returns {Promise<void>}
 */
async function download(spec, format) {
  notify(`Making the ${format.toUpperCase()}…`);
  try {
    const content = await runJob("download", { spec: withoutUnusedPieces(spec), format });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
      new Blob([typeof content === "string" ? content : new Uint8Array(content)]),
    );
    const words = spec.title?.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["puzzle"];
    link.download = `${words.slice(0, 8).join("_")}.${format}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    notify("");
  } catch (error) {
    notify(errorInWords(error));
  }
}

/**
 * Connects the Download menu. `current` returns the spec to download.
 * @param {() => Spec} current
 * @returns {void}
 */
export function listenToDownloads(current) {
  /** @type {[string, () => void][]} */
  const entries = Object.entries(DOWNLOADS).map(([format, label]) => [
    label,
    () => download(current(), format),
  ]);
  onPress({ download: () => showMenu("Download", entries) });
}
