import { byId, capitalised, counted, markIdle, readAddress, writeAddress } from "./dom.js";
import { Game } from "./game.js";
import { Guide } from "./hint.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { Panel } from "./panel.js";
import { Rules } from "./rules.js";

const MOVE_MILLISECONDS = 550;
/** The graph is shown as a board for a moment, and then untangled. */
const HOLD_MILLISECONDS = 700;
const MORPH_MILLISECONDS = 1400;
/** A hint that takes longer to find comes after one that is at hand. */
const HINT_MILLISECONDS = 150;

/** Brings `player.html` to life: the player's own game, and apart from it the solution to watch. */
export class Player {
  /** @param {Puzzle} puzzle @param {(game: Game, signal: AbortSignal) => Promise<Advice>} search */
  constructor(puzzle, search) {
    this.puzzle = puzzle;
    this.search = search;
    this.rules = new Rules(puzzle);
    this.guide = new Guide(this.rules);
    this.game = new Game(this.rules);
    /** How many of the solution's moves are shown, or null while the game is. @type {number | null} */
    this.watched = null;
    this.selected = -1;
    /** The timer that plays the solution, or 0. */
    this.timer = 0;
    this.morphFrame = 0;
    this.hinting = new AbortController();
    this.life = new AbortController();
    byId("definitions").innerHTML = puzzle.definitions;
    byId("panels").replaceChildren();
    this.panels = puzzle.panels.map((layout) => new Panel(byId("panels"), puzzle, layout));
    this.listen();
    byId("morph").hidden = this.panels.length < 2;
    byId("hint").hidden = !puzzle.hasGoal;
    for (const id of ["undo", "redo", "restart", "count", "record"])
      byId(id).hidden = puzzle.kinds.length === 0;
    const isWhole = this.game.resume(readAddress("moves").split(".").filter(Boolean));
    this.draw(
      isWhole
        ? ""
        : `Move ${this.game.moves.length + 1} of the address is not legal, so the game stops before it.`,
    );
  }

  /** @returns {void} */
  listen() {
    const { signal } = this.life;
    const buttons = {
      undo: () => this.change(() => this.game.undo(1)),
      redo: () => this.change(() => this.game.redo()),
      restart: () => this.change(() => this.game.undo(Infinity)),
      mine: () => this.change(() => {}),
      hint: () => this.hint(),
      morph: () => this.morph(),
      copy: () => this.copy(),
      back: () => this.stepTo((this.watched ?? 0) - 1),
      forward: () => this.stepTo((this.watched ?? 0) + 1),
      play: () => this.playOrPause(),
    };
    for (const [id, action] of Object.entries(buttons))
      byId(id).addEventListener("click", action, { signal });
    byId("scrub").addEventListener("input", () => this.stepTo(Number(byId("scrub").value)), {
      signal,
    });
    /** @type {Actions} */
    const actions = {
      choose: (square) => this.choose(square),
      drop: (square) => this.drop(square),
      selected: () => this.selected,
      canDrag: (square) => this.watched === null && this.game.state.cells[square] >= 0,
    };
    for (const panel of this.panels) {
      listenToKeys(panel, actions);
      listenToPointer(panel, actions, signal);
    }
  }

  /** @returns {void} */
  close() {
    this.pause();
    this.hinting.abort();
    this.life.abort();
    cancelAnimationFrame(this.morphFrame);
  }

  /** Takes an answer that was found after it began. @param {Knowledge} knowledge @returns {void} */
  learn(knowledge) {
    Object.assign(this.puzzle, knowledge);
    this.guide = new Guide(this.rules);
    this.draw(byId("message").textContent ?? "");
  }

  /** @param {Pair} move @returns {string} */
  named([from, to]) {
    return `${this.puzzle.squares[from].label} to ${this.puzzle.squares[to].label}`;
  }

  /** @param {string} message @param {number[]} hinted @returns {void} */
  draw(message, hinted = []) {
    const { game, puzzle, rules, selected, watched } = this;
    const moves = watched === null ? game.moves : puzzle.solution.slice(0, watched);
    const state = watched === null ? game.state : rules.replay(rules.start(), moves);
    const legal = selected < 0 ? [] : rules.destinations(state, selected);
    for (const panel of this.panels)
      panel.show({ cells: state.cells, moves, selected, legal, hinted });
    const isSolved = rules.isSolved(state);
    const answer = puzzle.refutation
      ? "; this puzzle is impossible"
      : puzzle.optimum === null
        ? ""
        : `; the shortest solution takes ${puzzle.optimum}`;
    const turn = state.turn && !isSolved ? ` It is ${capitalised(state.turn)}'s turn.` : "";
    byId("count").textContent =
      `${isSolved ? "Solved in " : ""}${counted(state.length, puzzle.rules.metric)}${answer}.${turn}`;
    byId("message").textContent = message;
    byId("watching").hidden = puzzle.solution.length === 0;
    byId("panels").classList.toggle("watched", watched !== null);
    byId("scrub").max = String(puzzle.solution.length);
    byId("scrub").value = String(watched ?? 0);
    byId("play").textContent = this.timer ? "Pause" : "Watch";
    byId("moves").value = game
      .written()
      .map((move, index) => `${index + 1}. ${move}`)
      .join("  ");
    writeAddress("moves", game.written().join("."));
    markIdle({
      undo: game.moves.length === 0,
      redo: game.undone.length === 0,
      restart: game.moves.length === 0,
      copy: game.moves.length === 0,
      mine: watched === null,
      back: !watched,
      forward: watched === puzzle.solution.length,
    });
  }

  /** @returns {void} */
  pause() {
    clearInterval(this.timer);
    this.timer = 0;
  }

  /** @returns {void} */
  returnToGame() {
    this.pause();
    this.hinting.abort();
    this.watched = null;
    this.selected = -1;
  }

  /** @param {() => void} alter @returns {void} */
  change(alter) {
    this.returnToGame();
    alter();
    const { moves, state } = this.game;
    const last = moves.at(-1);
    const isBest = state.length === this.puzzle.optimum;
    const ending = this.rules.isSolved(state)
      ? ` Solved${isBest ? ", and no solution is shorter" : ""}.`
      : "";
    this.draw(
      last ? `Move ${moves.length}: ${this.named(last)}.${ending}` : "Your game is at the start.",
    );
  }

  /** @param {number} count @returns {void} */
  watch(count) {
    const { solution } = this.puzzle;
    this.hinting.abort();
    this.selected = -1;
    this.watched = Math.min(Math.max(count, 0), solution.length);
    if (this.watched === solution.length) this.pause();
    const last = solution[this.watched - 1];
    this.draw(
      `Watching the solution${last ? `, move ${this.watched}: ${this.named(last)}` : ""}. Your game is kept.`,
    );
  }

  /** @param {number} count @returns {void} */
  stepTo(count) {
    this.pause();
    this.watch(count);
  }

  /** @returns {void} */
  playOrPause() {
    if (this.timer) return this.stepTo(this.watched ?? 0);
    this.timer = window.setInterval(() => this.watch((this.watched ?? 0) + 1), MOVE_MILLISECONDS);
    this.watch(
      this.watched === null || this.watched === this.puzzle.solution.length ? 0 : this.watched + 1,
    );
  }

  /** Picks a piece up, puts it down or lets it go. @param {number} square @returns {void} */
  choose(square) {
    if (this.watched !== null) return this.change(() => {});
    const { state } = this.game;
    if (!(state.cells[square] >= 0) || square === this.selected) return this.drop(square);
    this.hinting.abort();
    this.selected = square;
    const { kinds, squares } = this.puzzle;
    const options = this.rules.destinations(state, square).map((to) => squares[to].label);
    const piece = `The ${kinds[state.cells[square]].name} on ${squares[square].label}`;
    const why = this.rules.standstill(state, square) || "it has no legal move";
    this.draw(
      options.length > 0
        ? `${piece} can go to ${options.join(", ")}.`
        : `${piece} cannot move: ${why}.`,
    );
  }

  /** @param {number} to @returns {void} */
  drop(to) {
    const from = this.selected;
    this.selected = -1;
    if (from < 0 || to < 0 || to === from) return this.draw("");
    const refusal = this.rules.refusal(this.game.state, [from, to]);
    if (refusal) this.draw(`Not ${this.named([from, to])}: ${refusal}.`);
    else this.change(() => this.game.play([from, to]));
  }

  /** @returns {Promise<void>} */
  async hint() {
    this.returnToGame();
    const { game, puzzle } = this;
    if (this.rules.isSolved(game.state)) return this.draw("It is solved.");
    if (puzzle.refutation) return this.draw(`This puzzle is impossible: ${puzzle.refutation}.`);
    const known = this.guide.onward(game.state);
    if (known?.isExact) return this.advise(known);
    this.hinting = new AbortController();
    const { signal } = this.hinting;
    const nothing = { move: null, left: null, isExact: false };
    const meanwhile = () =>
      puzzle.solution.length > 0 ? this.advise(known ?? nothing) : this.draw("Looking for a move…");
    const waiting = setTimeout(() => signal.aborted || meanwhile(), HINT_MILLISECONDS);
    const found = await this.search(game, signal).catch(() => nothing);
    clearTimeout(waiting);
    if (!signal.aborted) this.advise(found.isExact ? found : (known ?? found));
  }

  /** @param {Advice} advice @returns {void} */
  advise({ move, left, isExact }) {
    const { states, moves } = this.game;
    if (move) {
      const rest = counted(left ?? 0, this.puzzle.rules.metric);
      return this.draw(`Try ${this.named(move)}: ${isExact ? "" : "at most "}${rest} to go.`, move);
    }
    const verdict = isExact ? "The goal cannot be reached from here. " : "";
    let back = 1;
    while (back <= moves.length && !this.guide.onward(states[moves.length - back])) back++;
    if (back <= moves.length) {
      this.draw(
        `${verdict}Take back ${counted(back, "moves")} to rejoin the solution.`,
        moves.at(-1),
      );
    } else if (isExact) {
      this.draw(
        `${verdict}${moves.length > 0 ? "Take back 1 move, and ask again." : "This puzzle is impossible."}`,
      );
    } else {
      this.draw("No solution is known here, and there are too many positions to search.");
    }
  }

  /** Untangles the graph from the shape of the board, which stays where it is. @returns {void} */
  morph() {
    const [board, graph] = this.panels;
    const began = performance.now();
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches
      ? 1
      : MORPH_MILLISECONDS;
    const frame = () => {
      const time = Math.min(
        Math.max(performance.now() - began - HOLD_MILLISECONDS, 0) / duration,
        1,
      );
      graph.svg.classList.toggle("morphing", time < 1);
      graph.blend(board.layout, 1 - time * time * (3 - 2 * time));
      if (time < 1) this.morphFrame = requestAnimationFrame(frame);
    };
    cancelAnimationFrame(this.morphFrame);
    frame();
  }

  /** @returns {Promise<void>} */
  async copy() {
    byId("moves").select();
    try {
      await navigator.clipboard.writeText(`${byId("moves").value}\n`);
      this.draw("Your moves are copied, as `kgraph verify` reads them.");
    } catch {
      this.draw("Your moves are selected, ready to copy.");
    }
  }
}
