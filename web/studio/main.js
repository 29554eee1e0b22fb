import { byId, capitalised, markIdle, readAddress, writeAddress } from "../page/dom.js";
import { Player } from "../page/player.js";
import { Refusal, work } from "./api.js";
import { Canvas } from "./canvas.js";
import { painted, surplus, trimmed, withKnights, withPiece } from "./draft.js";
import { listenToDownloads, listenToSources } from "./files.js";
import { Palette } from "./palette.js";
import { listenToSettings, showSettings } from "./settings.js";
import { showExplanation, showGraph } from "./views.js";
import { range, trouble, verdict } from "./words.js";

/** Each with the ID of its section. */
const TABS = { edit: "editing", try: "trying", explain: "explaining" };

/** @type {{ spec: Spec, collection: [string, string][] }} */
const start = await (await fetch("/start")).json();
let spec = withKnights(start.spec);
/** The specs to go back to, and to go forward to again. @type {Spec[][]} */
const [past, future] = [[], []];
/** @type {Layer} */
let layer = "start";
let tab = "edit";
/** Whether the stroke being made has changed anything yet. */
let isStepOpen = false;
/** @type {string[]} */
let mistaken = [];
/** Stops all work on the spec when that changes. */
let working = new AbortController();
/** @type {{ scene?: Puzzle, answer?: Answer, isExplained?: boolean }} */
let known = {};
/** @type {Player | null} */
let player = null;

const palette = new Palette();
const canvas = new Canvas(palette, (name, tool, continues) =>
  edit((spec) => painted(spec, layer, name, tool), continues),
);

/** @param {string} text @returns {void} */
function notify(text) {
  byId("notice").textContent = text;
}

/** @param {string} text @param {string} status @returns {void} */
function judge(text, status) {
  byId("verdict").textContent = text;
  byId("verdict").className = status;
}

/** @param {(spec: Spec) => Spec} alter @param {boolean} continues Whether it is one step of undo with the last. @returns {void} */
function edit(alter, continues = false) {
  const next = alter(spec);
  if (JSON.stringify(next) === JSON.stringify(spec)) {
    if (!continues) isStepOpen = false;
    return showSettings(spec);
  }
  if (!continues || !isStepOpen) past.push(spec);
  isStepOpen = true;
  future.length = 0;
  // A known answer is that of the puzzle as it was.
  become(next.expect === spec.expect ? { ...next, expect: null } : next);
}

/** @param {Spec[]} from @param {Spec[]} to @returns {void} */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(spec);
  become(next);
}

/** @param {Spec} next @returns {void} */
function become(next) {
  spec = next;
  writeAddress("moves", "");
  notify("");
  refresh();
}

/** @returns {void} */
function refresh() {
  working.abort();
  working = new AbortController();
  player?.close();
  player = null;
  known = {};
  mistaken = [];
  // The server works while the page is brought up to date.
  const { signal } = working;
  for (const task of [draw, solve]) task(signal).catch((error) => signal.aborted || fail(error));
  writeAddress("puzzle", JSON.stringify(spec));
  document.title = `${spec.title ?? "A puzzle"} · kgraph studio`;
  markIdle({ revert: past.length === 0, repeat: future.length === 0 });
  showSettings(spec);
  canvas.show(spec, layer, mistaken);
  byId("verdict").classList.add("stale");
  palette.load(spec.pieces).then(
    (isNew) => isNew && canvas.show(spec, layer, mistaken),
    (error) => notify(trouble(error)),
  );
  showTab(tab);
}

/** @param {unknown} error @returns {void} */
function fail(error) {
  if (!(error instanceof Refusal)) return judge(trouble(error), "mistake");
  if (Object.keys(spec.start).length === 0 && spec.board.includes("."))
    return judge("Paint some pieces to make a puzzle of this board.", "");
  judge(`${capitalised(error.message)}.`, "mistake");
  const square = error.problems[0]?.square;
  mistaken = square ? [square] : surplus(spec);
  canvas.show(spec, layer, mistaken);
}

/** @param {AbortSignal} signal @returns {Promise<void>} */
async function draw(signal) {
  try {
    const { scene, zones } = await work("draw", trimmed(spec), signal);
    known.scene = scene;
    showGraph(scene, zones ?? []);
    showTab(tab);
  } catch (error) {
    if (!signal.aborted) showGraph(null, []);
    throw error;
  }
}

/** @param {AbortSignal} signal @returns {Promise<void>} */
async function solve(signal) {
  const answer = await work("solve", trimmed(spec), signal, (bounds) =>
    judge(`Searching: ${range(bounds, spec.rules.metric)}.`, "searching"),
  );
  known.answer = answer;
  judge(verdict(answer), answer.status);
  if (known.scene) player?.learn(knowledge(known.scene, answer));
}

/** @param {Puzzle} scene @returns {(move: string[]) => Pair} */
function indexer(scene) {
  const indices = new Map(scene.squares.map(({ name }, index) => [name, index]));
  return ([from, to]) => [indices.get(from) ?? -1, indices.get(to) ?? -1];
}

/** @param {Puzzle} scene @param {Answer} answer @returns {Knowledge} */
function knowledge(scene, { status, length, moves, reason }) {
  const indexed = indexer(scene);
  return {
    solution: moves.map(({ from, to }) => indexed([from, to])),
    optimum: status === "optimal" ? length : null,
    refutation: reason ?? null,
  };
}

/** @param {Puzzle} scene @returns {Player} */
function newPlayer(scene) {
  return new Player(
    { ...scene, ...(known.answer && knowledge(scene, known.answer)) },
    async (game, signal) => {
      const moves = game.written().map((move) => move.split("-"));
      const { move, ...advice } = await work("hint", { spec: trimmed(spec), moves }, signal);
      return { ...advice, move: move && indexer(scene)(move) };
    },
  );
}

/** @param {string} chosen @returns {void} */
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
    const { signal } = working;
    work("explain", trimmed(spec), signal).then(
      showExplanation,
      (error) => signal.aborted || showExplanation(trouble(error)),
    );
  }
}

/** @param {Layer} chosen @returns {void} */
function showLayer(chosen) {
  layer = chosen;
  for (const other of ["start", "goal"])
    byId(`paint-${other}`).setAttribute("aria-pressed", String(other === layer));
  palette.show(layer);
  canvas.show(spec, layer, mistaken);
}

/** @returns {Promise<void>} */
async function findHardest() {
  const { signal } = working;
  notify("Trying the placements…");
  try {
    const { report, spec: found } = await work("hardest", trimmed(spec), signal);
    if (!found) return notify("No placement with a solution was found on this board.");
    const { board, pieces, start, goal } = found;
    const untitled = { title: null, description: null, source: null };
    edit((spec) => withKnights({ ...spec, ...untitled, board, pieces, start, goal }));
    notify(
      report.exhaustive
        ? "This is the hardest placement on this board."
        : "This is the hardest placement that was found in time.",
    );
  } catch (error) {
    if (!signal.aborted) notify(trouble(error));
  }
}

/** @returns {Promise<void>} */
async function openAddress() {
  const kept = readAddress("puzzle");
  try {
    if (kept) spec = withKnights(await work("check", JSON.parse(kept)));
  } catch {
    notify("The address does not hold a puzzle that can be read.");
  }
  tab = readAddress("moves") ? "try" : tab;
  refresh();
}

for (const id of Object.keys(TABS)) byId(id).addEventListener("click", () => showTab(id));
byId("paint-start").addEventListener("click", () => showLayer("start"));
byId("paint-goal").addEventListener("click", () => showLayer("goal"));
byId("revert").addEventListener("click", () => travel(past, future));
byId("repeat").addEventListener("click", () => travel(future, past));
byId("hardest").addEventListener("click", findHardest);
byId("clear").addEventListener("click", () =>
  edit((spec) => ({
    ...spec,
    title: null,
    description: null,
    source: null,
    board: spec.board.replaceAll("#", "."),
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
for (const movement of [
  "king",
  "queen",
  "rook",
  "bishop",
  "knight",
  "camel",
  "zebra",
  "wazir",
  "ferz",
]) {
  byId("add").append(
    ...["white", "black"].map(
      (color) => new Option(`${capitalised(color)} ${movement}`, `${movement} ${color}`),
    ),
  );
}
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
  const key = event.key.toLowerCase();
  if (tab !== "edit" || isTyping || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key))
    return;
  event.preventDefault();
  if (key === "z" && !event.shiftKey) travel(past, future);
  else travel(future, past);
});
window.addEventListener("hashchange", openAddress);
listenToSettings(edit);
listenToSources(start.collection, (next) => edit(() => withKnights(next)), notify);
listenToDownloads(() => trimmed(spec), notify);
await openAddress();
showLayer(layer);
