// The entry point of the studio, the editor that `kgraph studio` serves. It holds the editor's
// state and connects the other modules.
//
// The puzzle being edited is one `Spec`. Every edit goes through `edit`, which records it for
// undo. `refresh` then cancels the server's jobs for the old spec, starts drawing and solving the
// new one, and stores it in the page's address.

import { byId, capitalised, markDisabled, readAddress, writeAddress } from "../page/dom.js";
import { Player } from "../page/player.js";
import { Refusal, runJob } from "./api.js";
import { Canvas } from "./canvas.js";
import {
  gridOf,
  isOnGraph,
  miscountedSquares,
  painted,
  usualMovement,
  withPiece,
  withUsualPieces,
  withoutUnusedPieces,
} from "./draft.js";
import { listenToDownloads, listenToSources } from "./files.js";
import { Palette } from "./palette.js";
import { listenToSettings, showSettings } from "./settings.js";
import { showExplanation, showGraph } from "./views.js";
import { answerInWords, boundsInWords, errorInWords } from "./words.js";

/** The id of each tab's button, and the id of the section that it shows. */
const TABS = { edit: "editing", try: "trying", explain: "explaining" };
/** The pieces that can be added to a grid. */
const GRID_PIECES = "king queen rook bishop knight camel zebra wazir ferz".split(" ");

/**
 * The puzzle to begin with, and the name and text of each built-in puzzle.
 * @type {{ spec: Spec, collection: [string, string][] }}
 */
const start = await (await fetch("/start")).json();
let spec = withUsualPieces(start.spec);
/**
 * The specs that undo and redo lead to. The nearest is last in each list.
 * @type {Spec[][]}
 */
const [past, future] = [[], []];
/** @type {Layer} */
let layer = "start";
let tab = "edit";
/** Whether the current stroke has changed the spec yet, and so has its step in `past`. */
let hasStrokeUndoStep = false;
/**
 * The names of the squares that are highlighted as the cause of an error.
 * @type {string[]}
 */
let mistaken = [];
/** Cancels the server's jobs for the current spec. */
let runningJobs = new AbortController();
/**
 * What the server has returned for the current spec, and whether it was asked to explain it.
 * @type {{ scene?: Puzzle, answer?: Answer, isExplained?: boolean }}
 */
let known = {};
/** @type {Player | null} */
let player = null;

const palette = new Palette();
const canvas = new Canvas(palette, (name, tool, continuesStroke) =>
  edit((spec) => painted(spec, layer, name, tool), continuesStroke),
);

/**
 * @param {string} text
 * @returns {void}
 */
function notify(text) {
  byId("notice").textContent = text;
}

/** @returns {void} */
function showCanvas() {
  canvas.show(spec, layer, mistaken, known.scene);
}

/**
 * Fills the menu of further pieces. The pieces of chess and the other leapers need a grid.
 * @returns {void}
 */
function showMorePieces() {
  const options = [
    new Option(`Numbered ${isOnGraph(spec) ? "piece" : "knight"}`, usualMovement(spec)),
    new Option("Stone that never moves", "none"),
  ];
  for (const movement of isOnGraph(spec) ? ["edge"] : GRID_PIECES) {
    const name = movement === "edge" ? "piece" : movement;
    for (const color of ["white", "black"])
      options.push(new Option(`${capitalised(color)} ${name}`, `${movement} ${color}`));
  }
  const [heading] = byId("add").children;
  byId("add").replaceChildren(heading, ...options);
  byId("add").value = "";
}

/**
 * Shows the line that says how the puzzle stands. `status` is the CSS class that styles it.
 * @param {string} text
 * @param {string} status
 * @returns {void}
 */
function showVerdict(text, status) {
  byId("verdict").textContent = text;
  byId("verdict").className = status;
}

/**
 * Changes the spec, and records the old one for undo. All the edits of one stroke of the pointer
 * make a single step of undo.
 * @param {(spec: Spec) => Spec} alter
 * @param {boolean} continuesStroke
 * @returns {void}
 */
function edit(alter, continuesStroke = false) {
  const next = alter(spec);
  if (JSON.stringify(next) === JSON.stringify(spec)) {
    if (!continuesStroke) hasStrokeUndoStep = false;
    return showSettings(spec);
  }
  if (!continuesStroke || !hasStrokeUndoStep) past.push(spec);
  hasStrokeUndoStep = true;
  future.length = 0;
  // An expected answer that was carried over belongs to the puzzle before the edit, so drop it.
  setSpec(next.expect === spec.expect ? { ...next, expect: null } : next);
}

/**
 * Undoes or redoes one step: takes a spec off `from`, and saves the current one on `to`.
 * @param {Spec[]} from
 * @param {Spec[]} to
 * @returns {void}
 */
function stepThroughHistory(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(spec);
  setSpec(next);
}

/**
 * Replaces the spec, and forgets the game that was played on the old one.
 * @param {Spec} next
 * @returns {void}
 */
function setSpec(next) {
  spec = next;
  writeAddress("moves", "");
  notify("");
  refresh();
}

/**
 * Discards all that was computed for the previous spec, and shows the current one.
 * @returns {void}
 */
function refresh() {
  runningJobs.abort();
  runningJobs = new AbortController();
  player?.close();
  player = null;
  known = {};
  mistaken = [];
  // Start the jobs first, so that the server works while the page is being updated.
  const { signal } = runningJobs;
  for (const job of [draw, solve])
    job(signal).catch((error) => signal.aborted || showFailure(error));
  writeAddress("puzzle", JSON.stringify(spec));
  document.title = `${spec.title ?? "A puzzle"} · kgraph studio`;
  markDisabled({ revert: past.length === 0, repeat: future.length === 0 });
  showSettings(spec);
  showMorePieces();
  showCanvas();
  byId("verdict").classList.add("stale");
  palette.load(spec).then(
    (isNew) => isNew && showCanvas(),
    (error) => notify(errorInWords(error)),
  );
  showTab(tab);
}

/**
 * Shows why the spec could not be drawn or solved, and highlights the squares at fault.
 * @param {unknown} error
 * @returns {void}
 */
function showFailure(error) {
  if (!(error instanceof Refusal)) return showVerdict(errorInWords(error), "mistake");
  if (Object.keys(spec.start).length === 0 && gridOf(spec).cells.some(({ isSquare }) => isSquare))
    return showVerdict("Paint some pieces to make a puzzle.", "");
  showVerdict(`${capitalised(error.message)}.`, "mistake");
  const square = error.problems[0]?.square;
  mistaken = square ? [square] : miscountedSquares(spec);
  showCanvas();
}

/**
 * Asks the server for the layout of the board and the graph, and shows the graph.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function draw(signal) {
  try {
    const { scene, zones } = await runJob("draw", withoutUnusedPieces(spec), signal);
    known.scene = scene;
    if (isOnGraph(spec)) showCanvas();
    showGraph(scene, zones ?? []);
    showTab(tab);
  } catch (error) {
    if (!signal.aborted) showGraph(null, []);
    throw error;
  }
}

/**
 * Asks the server to solve the puzzle. Shows the bounds during the search, and then the answer.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function solve(signal) {
  const answer = await runJob("solve", withoutUnusedPieces(spec), signal, (bounds) =>
    showVerdict(`Searching: ${boundsInWords(bounds, spec.rules.metric)}.`, "searching"),
  );
  known.answer = answer;
  showVerdict(answerInWords(answer), answer.status);
  if (known.scene) player?.learn(searchResult(known.scene, answer));
}

/**
 * Returns a function that converts a move from the names of its squares to their indices. `key`
 * says which names: an answer has the labels that the user sees, and a hint has those of the spec.
 * @param {Puzzle} scene
 * @param {"name" | "label"} key
 * @returns {(move: string[]) => Pair}
 */
function moveIndexer(scene, key) {
  const indices = new Map(scene.squares.map((square, index) => [square[key], index]));
  return ([from, to]) => [indices.get(from) ?? -1, indices.get(to) ?? -1];
}

/**
 * Converts the server's answer to the form that the player uses.
 * @param {Puzzle} scene
 * @param {Answer} answer
 * @returns {SearchResult}
 */
function searchResult(scene, { status, length, moves, reason }) {
  const indexed = moveIndexer(scene, "label");
  return {
    solution: moves.map(({ from, to }) => indexed([from, to])),
    optimum: status === "optimal" ? length : null,
    refutation: reason ?? null,
  };
}

/**
 * Creates a player that gets its hints from the server.
 * @param {Puzzle} scene
 * @returns {Player}
 */
function newPlayer(scene) {
  return new Player(
    { ...scene, ...(known.answer && searchResult(scene, known.answer)) },
    async (game, signal) => {
      const moves = game.movesAsText().map((move) => move.split("-"));
      const { move, ...advice } = await runJob(
        "hint",
        { spec: withoutUnusedPieces(spec), moves },
        signal,
      );
      return { ...advice, move: move && moveIndexer(scene, "name")(move) };
    },
  );
}

/**
 * Shows a tab. The player and the explanation are only made when their tab is first shown.
 * @param {string} chosen
 * @returns {void}
 */
function showTab(chosen) {
  tab = chosen;
  for (const [id, section] of Object.entries(TABS)) {
    byId(id).setAttribute("aria-pressed", String(id === tab));
    byId(section).hidden = id !== tab || (id === "try" && !known.scene);
  }
  if (tab !== "try") player?.pause();
  else if (known.scene) player ??= newPlayer(known.scene);
  if (tab === "explain" && !known.isExplained) {
    known.isExplained = true;
    showExplanation("Looking for the simplest argument…");
    const { signal } = runningJobs;
    runJob("explain", withoutUnusedPieces(spec), signal).then(
      showExplanation,
      (error) => signal.aborted || showExplanation(errorInWords(error)),
    );
  }
}

/**
 * Chooses whether the user paints the start or the goal.
 * @param {Layer} chosen
 * @returns {void}
 */
function showLayer(chosen) {
  layer = chosen;
  for (const other of ["start", "goal"])
    byId(`paint-${other}`).setAttribute("aria-pressed", String(other === layer));
  palette.show(layer);
  showCanvas();
}

/**
 * Replaces the puzzle by the hardest placement of its pieces that the server finds.
 * @returns {Promise<void>}
 */
async function findHardest() {
  const { signal } = runningJobs;
  notify("Trying the placements…");
  try {
    const { report, spec: found } = await runJob("hardest", withoutUnusedPieces(spec), signal);
    if (!found) return notify("No placement with a solution was found on this board.");
    const { board, pieces, start, goal } = found;
    const untitled = { title: null, description: null, source: null };
    edit((spec) => withUsualPieces({ ...spec, ...untitled, board, pieces, start, goal }));
    notify(
      report.exhaustive
        ? "This is the hardest placement on this board."
        : "This is the hardest placement that was found in time.",
    );
  } catch (error) {
    if (!signal.aborted) notify(errorInWords(error));
  }
}

/**
 * Opens the puzzle in the page's address, if any. If the address has moves too, shows the game.
 * @returns {Promise<void>}
 */
async function openAddress() {
  const kept = readAddress("puzzle");
  try {
    if (kept) spec = withUsualPieces(await runJob("check", JSON.parse(kept)));
  } catch {
    notify("The address does not hold a puzzle that can be read.");
  }
  tab = readAddress("moves") ? "try" : tab;
  refresh();
}

// Connect the controls, and show the first puzzle.
for (const id of Object.keys(TABS)) byId(id).addEventListener("click", () => showTab(id));
byId("paint-start").addEventListener("click", () => showLayer("start"));
byId("paint-goal").addEventListener("click", () => showLayer("goal"));
byId("revert").addEventListener("click", () => stepThroughHistory(past, future));
byId("repeat").addEventListener("click", () => stepThroughHistory(future, past));
byId("hardest").addEventListener("click", findHardest);
byId("clear").addEventListener("click", () =>
  edit((spec) => ({
    ...spec,
    title: null,
    description: null,
    source: null,
    board: typeof spec.board === "string" ? spec.board.replaceAll("#", ".") : spec.board,
    start: {},
    goal: null,
  })),
);
byId("add").addEventListener("change", () => {
  const [movement, color] = byId("add").value.split(" ");
  byId("add").value = "";
  const next = withPiece(spec, movement, color === "white" || color === "black" ? color : null);
  palette.tool = next.pieces[next.pieces.length - 1].symbol;
  edit(() => next);
});
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
  const key = event.key.toLowerCase();
  if (tab !== "edit" || isTyping || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key))
    return;
  event.preventDefault();
  if (key === "z" && !event.shiftKey) stepThroughHistory(past, future);
  else stepThroughHistory(future, past);
});
window.addEventListener("hashchange", openAddress);
listenToSettings(edit);
listenToSources(start.collection, (next) => edit(() => withUsualPieces(next)), notify);
listenToDownloads(() => withoutUnusedPieces(spec), notify);
await openAddress();
showLayer(layer);
