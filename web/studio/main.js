// The entry point of the studio, which is the editor. It connects the other modules.
//
// Every change goes into `history`, which then calls `showWork`. That function makes the address
// and all that is on the screen follow the present work.

import { readAddress, writeAddress } from "../page/address.js";
import { byId, markDisabled, onPress } from "../page/dom.js";
import { UndoHistory, listenToUndoKeys } from "../page/history.js";
import { Analysis } from "./analysis.js";
import { runJob } from "./api.js";
import { Canvas } from "./canvas.js";
import { cleared, moved, painted, withPiece, withUsualPieces } from "./draft.js";
import { listenToDownloads, listenToSources } from "./files.js";
import { notify, showVerdict } from "./notices.js";
import { Palette, showMorePieces } from "./palette.js";
import { PlayTab } from "./play.js";
import { listenToSettings, showSettings } from "./settings.js";
import { Strokes } from "./strokes.js";
import { fetchStart } from "./transport.js";
import { errorInWords } from "./words.js";
import * as work from "./work.js";

/** The id of each tab's button, and the id of the section that it shows. */
const TABS = { edit: "editing", try: "trying", explain: "explaining" };

const start = await fetchStart().catch((error) => {
  showVerdict(`The studio could not start. ${errorInWords(error)}`, "mistake");
  throw error;
});
/** @type {UndoHistory<Work>} */
const history = new UndoHistory([{ spec: withUsualPieces(start.spec), moves: "" }], showWork);
/** @type {Layer} */
let layer = "start";
let tab = "edit";
/**
 * The analysis of the present puzzle. It is null until the address has been read.
 * @type {Analysis | null}
 */
let analysis = null;
/** Cancels the reading of an address. */
let addressReading = new AbortController();

const palette = new Palette();
const canvas = new Canvas(palette);
const strokes = new Strokes(canvas, palette, {
  paint: (name, tool, stroke) => edit((spec) => painted(spec, layer, name, tool), stroke),
  move: (from, to) => edit((spec) => moved(spec, layer, from, to)),
  end: () => {
    if (analysis?.hasBegunSolving === false) notify("");
    void analysis?.solve();
  },
});
const playTab = new PlayTab({
  save: (moves) => history.record({ ...history.present, moves }),
  earlierGames: () => work.earlierGames(history),
});

/**
 * Changes the spec. The edits of one `gesture` are undone together.
 * @param {(spec: Spec) => Spec} alter
 * @param {symbol} [gesture]
 * @returns {void}
 */
function edit(alter, gesture) {
  history.record(work.withSpec(history.present, alter(history.present.spec)), gesture);
}

/** @returns {void} */
function showWork() {
  const { spec, moves } = history.present;
  writeAddress({ puzzle: JSON.stringify(spec), moves });
  showWorkOnScreen();
}

/** @returns {void} */
function showWorkOnScreen() {
  const { spec } = history.present;
  if (!analysis || !work.isSamePuzzle(analysis.spec, spec)) {
    analysis?.cancel();
    analysis = new Analysis(work.essentials(spec), showTab);
    // A notice is about the puzzle before. Hiding it would move the board under a stroke.
    if (!strokes.isPainting) notify("");
    markDisabled({ hardest: false });
  }
  if (!strokes.isPainting) void analysis.solve();
  document.title = `${spec.title ?? "A puzzle"} · kgraph studio`;
  const [cannotUndo, cannotRedo] = [history.past.length === 0, history.future.length === 0];
  markDisabled({ revert: cannotUndo, undo: cannotUndo, repeat: cannotRedo, redo: cannotRedo });
  byId("game-ended").hidden = !work.hasEndedGame(history);
  byId("about").textContent = [spec.title, spec.description].filter(Boolean).join(": ");
  showSettings(spec);
  palette.load(spec).then(
    (isNew) => isNew && showTab(),
    (error) => notify(errorInWords(error)),
  );
  showTab();
}

/**
 * Brings the chosen tab up to date. The other tabs wait until they are chosen.
 * @returns {void}
 */
function showTab() {
  if (!analysis) return;
  for (const [id, section] of Object.entries(TABS)) {
    byId(id).setAttribute("aria-pressed", String(id === tab));
    byId(section).hidden = id !== tab;
  }
  const { spec, moves } = history.present;
  if (tab === "edit") canvas.show(spec, layer, analysis.mistaken, analysis.scene);
  if (tab === "explain") analysis.explain();
  if (tab === "try") playTab.show(analysis, moves);
  else playTab.leave();
}

/**
 * @param {string} chosen
 * @returns {void}
 */
function chooseTab(chosen) {
  tab = chosen;
  showTab();
}

/**
 * Chooses whether the user paints the start or the goal.
 * @param {Layer} chosen
 * @returns {void}
 */
function chooseLayer(chosen) {
  layer = chosen;
  for (const other of ["start", "goal"])
    byId(`paint-${other}`).setAttribute("aria-pressed", String(other === layer));
  palette.show(layer);
  showTab();
}

/**
 * Undoes or redoes a step, and goes to the tab on which its effect can be seen.
 * @param {"undo" | "redo"} direction
 * @returns {void}
 */
function stepThroughHistory(direction) {
  if (byId("workspace").inert) return;
  const before = history.present;
  history[direction]();
  const { spec, moves } = history.present;
  if (spec === before.spec && moves !== before.moves) chooseTab("try");
  else if (tab !== "edit" && direction === "undo" && !work.isSamePuzzle(spec, before.spec))
    notify("Undo has gone back to an earlier puzzle.", { label: "Redo", action: redo });
}

/**
 * Looks for a harder placement of the pieces. It replaces the puzzle only if it is sure to be
 * harder, and the user has done nothing else meanwhile. Otherwise it is offered.
 * @returns {Promise<void>}
 */
async function findHardest() {
  if (!analysis) return;
  const [asked, { signal }] = [history.present, analysis.jobs];
  notify("Trying the placements…");
  markDisabled({ hardest: true });
  try {
    const { spec: found, comparison, text } = await runJob("hardest", analysis.spec, signal);
    const take = () => {
      if (found) edit(({ meta }) => withUsualPieces({ ...work.essentials(found), meta }));
      notify(`${text} Undo brings back your own puzzle, with its title.`);
      scrollTo(0, 0);
    };
    const hasMovedOn = history.present !== asked || tab !== "edit" || strokes.isPainting;
    if (comparison === "no harder") notify(text);
    else if (comparison === "harder" && !hasMovedOn) take();
    else notify(text, { label: "Use it", action: take });
  } catch (error) {
    if (!signal.aborted) notify(errorInWords(error));
  }
  if (!signal.aborted) markDisabled({ hardest: false });
}

/**
 * Adds a kind of piece to the palette, and chooses it.
 * @param {string} movement
 * @param {Color | null} color
 * @returns {void}
 */
function addPiece(movement, color) {
  const next = withPiece(history.present.spec, movement, color);
  palette.tool = next.pieces[next.pieces.length - 1].symbol;
  edit(() => next);
}

/**
 * Opens the puzzle and the game in the page's address. Nothing can be edited meanwhile, so an
 * address is never overwritten before it has been read.
 * @returns {Promise<void>}
 */
async function openAddress() {
  addressReading.abort();
  addressReading = new AbortController();
  const { signal } = addressReading;
  const [puzzle, moves] = [readAddress("puzzle"), readAddress("moves")];
  byId("workspace").inert = true;
  try {
    const spec = puzzle ? await runJob("check", JSON.parse(puzzle), signal) : start.spec;
    if (moves) tab = "try";
    const opened = work.workAfterEachMove(withUsualPieces(spec), moves);
    if (analysis) history.recordAll(opened);
    else history.startFrom(work.keptHistory(opened));
  } catch {
    if (signal.aborted) return;
    showWorkOnScreen();
    notify("The address holds no puzzle that can be read. Perhaps only a part of it was copied.");
  }
  byId("workspace").inert = false;
}

const [undo, redo] = [() => stepThroughHistory("undo"), () => stepThroughHistory("redo")];
for (const id of Object.keys(TABS)) onPress({ [id]: () => chooseTab(id) });
onPress({
  "paint-start": () => chooseLayer("start"),
  "paint-goal": () => chooseLayer("goal"),
  // The Draw tab and the Play tab each have a pair of buttons for the one history.
  revert: undo,
  repeat: redo,
  undo,
  redo,
  add: () => showMorePieces(history.present.spec, addPiece),
  clear: () => edit(cleared),
  hardest: findHardest,
});
listenToUndoKeys(undo, redo);
listenToSettings(edit, () => history.present.spec);
listenToSources(start.collection, (next) => edit(() => withUsualPieces(next)));
listenToDownloads(() => history.present.spec);
window.addEventListener("hashchange", openAddress);
window.addEventListener("pagehide", () => work.keepHistory(history));
chooseLayer(layer);
await openAddress();
