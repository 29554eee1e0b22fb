import { searchHint } from "./hint.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { Panel } from "./panel.js";
import { Rules } from "./rules.js";

const MOVE_MILLISECONDS = 550;
const MORPH_MILLISECONDS = 1400;

/** @param {string} id @returns {HTMLInputElement} */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @type {Puzzle} */
const puzzle = JSON.parse(byId("puzzle").textContent ?? "");
const rules = new Rules(puzzle);
const panels = puzzle.panels.map((layout) => new Panel(byId("panels"), puzzle, layout));

/** The moves made so far, by the player or from the solution. @type {Pair[]} */
let moves = [];
let state = rules.start();
let selected = -1;
/** The timer that plays the solution, or 0. */
let timer = 0;

/** @type {(length: number) => string} */
const counted = (length) =>
  `${length} ${length === 1 ? puzzle.rules.metric.slice(0, -1) : puzzle.rules.metric}`;
/** @type {(move: Pair) => string} */
const named = ([from, to]) => `${puzzle.squares[from].label} to ${puzzle.squares[to].label}`;

/** How many of the moves made follow the solution. @returns {number} */
function followed() {
  const parting = moves.findIndex((move, index) => String(move) !== String(puzzle.solution[index]));
  return parting < 0 ? moves.length : parting;
}

/** @param {string} message @param {number[]} hinted @returns {void} */
function draw(message, hinted = []) {
  const start = puzzle.start.flatMap((kind, square) => (kind < 0 ? [] : [square]));
  const whereabouts = start.map((home) =>
    moves.reduce((square, [from, to]) => (square === from ? to : square), home),
  );
  const legal = selected < 0 ? [] : rules.destinations(state, selected);
  panels.forEach((panel) =>
    panel.show({ cells: state.cells, whereabouts, selected, legal, hinted }),
  );
  const optimum = puzzle.optimum === null ? "" : `; the shortest solution takes ${puzzle.optimum}`;
  const turn = state.turn && !rules.isSolved(state) ? ` It is ${state.turn}'s turn.` : "";
  byId("count").textContent =
    `${rules.isSolved(state) ? "Solved in " : ""}${counted(state.length)}${optimum}.${turn}`;
  byId("message").textContent = message;
  byId("scrub").value = String(followed());
  byId("play").textContent = timer ? "Pause" : "Play";
  // A button that is really disabled would drop the keyboard's focus.
  const idle = {
    undo: moves.length === 0,
    restart: moves.length === 0,
    back: moves.length === 0,
    forward: followed() === puzzle.solution.length,
  };
  for (const [id, isIdle] of Object.entries(idle))
    byId(id).setAttribute("aria-disabled", String(isIdle));
}

/** @param {Pair[]} line @returns {void} */
function goTo(line) {
  moves = line;
  state = line.reduce((before, move) => rules.after(before, move), rules.start());
  selected = -1;
  const last = line.at(-1);
  const ending = rules.isSolved(state)
    ? ` Solved${state.length === puzzle.optimum ? ", and no solution is shorter" : ""}.`
    : "";
  draw(last ? `Move ${line.length}: ${named(last)}.${ending}` : "At the start.");
}

/** @returns {void} */
function pause() {
  clearInterval(timer);
  timer = 0;
}

/** @param {number} count @returns {void} */
function watch(count) {
  if (count >= puzzle.solution.length) pause();
  goTo(puzzle.solution.slice(0, Math.max(count, 0)));
}

/** @param {number} square @returns {void} */
function choose(square) {
  pause();
  if (selected >= 0 && rules.destinations(state, selected).includes(square))
    return goTo([...moves, [selected, square]]);
  const refusal =
    selected >= 0 && state.cells[square] < 0
      ? `${named([selected, square])} is not a legal move.`
      : "";
  selected = square !== selected && state.cells[square] >= 0 ? square : -1;
  if (selected < 0) return draw(refusal);
  const options = rules.destinations(state, selected).map((to) => puzzle.squares[to].label);
  const piece = `The ${puzzle.kinds[state.cells[selected]].name} on ${puzzle.squares[selected].label}`;
  draw(
    options.length > 0 ? `${piece} can go to ${options.join(", ")}.` : `${piece} cannot move now.`,
  );
}

/** @returns {void} */
function hint() {
  if (rules.isSolved(state)) return draw("It is solved.");
  const next = followed() === moves.length ? puzzle.solution[moves.length] : undefined;
  const whole = puzzle.solution.reduce(
    (before, move) => rules.after(before, move),
    rules.start(),
  ).length;
  const known = next && { move: next, left: whole - state.length };
  const searched = known && whole === puzzle.optimum ? known : searchHint(rules, state);
  const found = searched === "too far" && known ? known : searched;
  if (found === "impossible") draw("The goal cannot be reached from here.");
  else if (found === "too far")
    draw("There are too many positions from here for a hint. Undo to get back to the solution.");
  else draw(`Try ${named(found.move)}: ${counted(found.left)} to go.`, found.move);
}

let untangled = 0;
let morphTarget = 0;

/** @returns {void} */
function morph() {
  const [from, target, began] = [untangled, 1 - morphTarget, performance.now()];
  const isInstant = matchMedia("(prefers-reduced-motion: reduce)").matches;
  morphTarget = target;
  byId("morph").textContent = target ? "Back to the board" : "Untangle the board";
  const frame = () => {
    if (morphTarget !== target) return;
    const time = isInstant ? 1 : Math.min((performance.now() - began) / MORPH_MILLISECONDS, 1);
    untangled = from + (target - from) * time * time * (3 - 2 * time);
    panels[0].svg.classList.toggle("morphing", time < 1);
    panels[0].blend(puzzle.panels[1], untangled);
    if (time < 1) requestAnimationFrame(frame);
  };
  frame();
}

/** @returns {void} */
function play() {
  timer = window.setInterval(() => watch(followed() + 1), MOVE_MILLISECONDS);
  watch(followed() === puzzle.solution.length ? 0 : followed() + 1);
}

const buttons = {
  undo: () => goTo(moves.slice(0, -1)),
  restart: () => goTo([]),
  back: () => watch(Math.min(followed(), moves.length - 1)),
  forward: () => watch(followed() + 1),
  hint,
};
for (const [id, action] of Object.entries(buttons)) {
  byId(id).addEventListener("click", () => {
    pause();
    action();
  });
}
byId("play").addEventListener("click", () => {
  if (!timer) return play();
  pause();
  draw("Paused.");
});
byId("scrub").max = String(puzzle.solution.length);
byId("scrub").addEventListener("input", () => {
  pause();
  watch(Number(byId("scrub").value));
});
byId("morph").addEventListener("click", morph);

/** @type {Actions} */
const actions = {
  choose,
  selected: () => selected,
  holdsPiece: (square) => state.cells[square] >= 0,
};
for (const panel of panels) {
  listenToKeys(panel, actions);
  listenToPointer(panel, actions);
}
byId("watching").hidden = puzzle.solution.length === 0;
byId("morphing").hidden = panels.length < 2;
byId("hint").hidden = byId("help").hidden = !puzzle.hasGoal;
byId("playing").hidden = byId("count").hidden = puzzle.kinds.length === 0;
draw("");
