// Gets puzzles into and out of the studio: opening a file, pasting, choosing a built-in puzzle, and
// downloading.

import { byId } from "../page/dom.js";
import { Refusal, runJob } from "./api.js";
import { errorInWords } from "./words.js";

/** A file is sent as a JSON list of bytes, and one of this size still fits in a request. */
const MOST_BYTES = 250_000;

/**
 * Asks the server to read a file. `empty` and `hole` are more symbols for empty squares and holes.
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
 * @param {(text: string) => void} notify
 * @returns {void}
 */
export function listenToSources(collection, replace, notify) {
  /** @type {(result: Results["read"]) => void} */
  const take = ({ spec, warnings }) => {
    replace(spec);
    notify(warnings.map((warning) => `Warning: ${warning}.`).join("\n"));
  };
  /** @type {(file: Blob) => void} */
  const open = (file) => void read(file).then(take, (error) => notify(errorInWords(error)));
  byId("collection").append(
    ...collection.map(([name], index) => new Option(name.replaceAll("_", " "), String(index))),
  );
  byId("collection").addEventListener("change", () => {
    open(new Blob([collection[Number(byId("collection").value)][1]]));
    byId("collection").value = "";
  });
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", () => {
    for (const file of byId("file").files ?? []) open(file);
    byId("file").value = "";
  });

  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("pasting"));
  const submit = async () => {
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
  byId("read").addEventListener("click", submit);
  byId("cancel").addEventListener("click", () => dialog.close());
  document.addEventListener("paste", (event) => {
    if (event.target instanceof Element && event.target.closest("input, textarea")) return;
    byId("grid").value = event.clipboardData?.getData("text") ?? "";
    if (byId("grid").value) void submit();
  });
}

/**
 * Connects the download menu. `current` returns the spec to download.
 * @param {() => Spec} current
 * @param {(text: string) => void} notify
 * @returns {void}
 */
export function listenToDownloads(current, notify) {
  byId("download").addEventListener("change", async () => {
    const [spec, format] = [current(), byId("download").value];
    byId("download").value = "";
    notify(`Making the ${format.toUpperCase()}…`);
    try {
      const content = await runJob("download", { spec, format });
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
  });
}
