// The controller behind `player.html`, which the exported page and the studio both use. It connects
// the buttons and the panels to the game, and writes the messages.
//
// The panels show one of two things: the user's own game, or the solution, which the user can watch
// without losing that game.
//
// A state's `length` is the length of the game so far, in moves or in plays as the puzzle counts.
// Its `cells` give the kind of piece on each square, or -1 for an empty square.

import { byId, capitalised, counted, markDisabled, readAddress, writeAddress } from "./dom.js";
import { Game } from "./game.js";
import { KnownSolution } from "./hint.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { Panel } from "./panel.js";
import { Rules } from "./rules.js";

/** The time from one move to the next while the solution plays. */
const MOVE_MILLISECONDS = 550;
/** "Untangle" first shows the graph in the shape of the board for this long. */
const HOLD_MILLISECONDS = 700;
/** The time that the graph then takes to reach its own layout. */
const UNTANGLE_MILLISECONDS = 1400;
/** If the search for a hint takes longer than this, a provisional hint is shown meanwhile. */
const INTERIM_HINT_MILLISECONDS = 150;

/** The interface for playing one puzzle. */
export class Player {
  /**
   * Draws the puzzle, and resumes the game that is stored in the address. `search` finds a hint:
   * the exported page searches in the browser, and the studio asks its server.
   * @param {Puzzle} puzzle
   * @param {(game: Game, signal: AbortSignal) => Promise<Advice>} search
   */
  constructor(puzzle, search) {
    this.puzzle = puzzle;
    this.search = search;
    this.rules = new Rules(puzzle);
    this.knownSolution = new KnownSolution(this.rules);
    this.game = new Game(this.rules);
    /**
     * How many moves of the solution are shown, or null while the user's game is shown.
     * @type {number | null}
     */
    this.solutionStep = null;
    /** The square of the piece that the user has picked up, or -1. */
    this.selected = -1;
    /** The timer that plays the solution, or 0. */
    this.timer = 0;
    /** The pending animation frame of "Untangle". */
    this.untangleFrame = 0;
    /** Cancels the search for a hint. */
    this.hintSearch = new AbortController();
    /** Removes the event listeners when the player is closed. */
    this.lifetime = new AbortController();
    // These are SVG definitions: the shapes of the pieces and letters that the panels use.
    byId("definitions").innerHTML = puzzle.definitions;
    byId("panels").replaceChildren();
    this.panels = puzzle.panels.map((layout) => new Panel(byId("panels"), puzzle, layout));
    this.listen();
    byId("morph").hidden = this.panels.length < 2;
    byId("hint").hidden = !puzzle.hasGoal;
    for (const id of ["undo", "redo", "restart", "count", "record"])
      byId(id).hidden = puzzle.kinds.length === 0;
    const areAllLegal = this.game.resume(readAddress("moves").split(".").filter(Boolean));
    this.draw(
      areAllLegal
        ? ""
        : `Move ${this.game.moves.length + 1} of the address is not legal, so the game stops before it.`,
    );
  }

  /**
   * Whether the panels show the solution, and not the user's game.
   * @returns {boolean}
   */
  get isWatching() {
    return this.solutionStep !== null;
  }

  /**
   * Connects the buttons, the slider and the panels.
   * @returns {void}
   */
  listen() {
    const { signal } = this.lifetime;
    // The keys are the buttons' ids. `mine` returns to the user's game, and `morph` is "Untangle".
    const buttons = {
      undo: () => this.changeGame(() => this.game.undo(1)),
      redo: () => this.changeGame(() => this.game.redo()),
      restart: () => this.changeGame(() => this.game.undo(Infinity)),
      mine: () => this.showGame(),
      hint: () => this.hint(),
      morph: () => this.untangle(),
      copy: () => this.copy(),
      back: () => this.stepTo((this.solutionStep ?? 0) - 1),
      forward: () => this.stepTo((this.solutionStep ?? 0) + 1),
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
      canDrag: (square) => !this.isWatching && this.game.state.cells[square] >= 0,
    };
    for (const panel of this.panels) {
      listenToKeys(panel, actions);
      listenToPointer(panel, actions, signal);
    }
  }

  /**
   * Stops all activity, so that another player can take over the same elements.
   * @returns {void}
   */
  close() {
    this.pause();
    this.hintSearch.abort();
    this.lifetime.abort();
    cancelAnimationFrame(this.untangleFrame);
  }

  /**
   * Takes in the result of a search that ended after the player was created.
   * @param {SearchResult} result
   * @returns {void}
   */
  learn(result) {
    Object.assign(this.puzzle, result);
    this.knownSolution = new KnownSolution(this.rules);
    this.draw(byId("message").textContent ?? "");
  }

  /**
   * @param {Pair} move
   * @returns {string}
   */
  moveInWords([from, to]) {
    return `${this.puzzle.squares[from].label} to ${this.puzzle.squares[to].label}`;
  }

  /**
   * Updates the panels, the texts, the buttons and the address. The `hinted` squares are
   * highlighted.
   * @param {string} message
   * @param {number[]} hinted
   * @returns {void}
   */
  draw(message, hinted = []) {
    const { game, isWatching, puzzle, rules, selected } = this;
    const step = this.solutionStep ?? 0;
    const moves = isWatching ? puzzle.solution.slice(0, step) : game.moves;
    const state = isWatching ? rules.replay(rules.start(), moves) : game.state;
    const legal = selected < 0 ? [] : rules.destinations(state, selected);
    for (const panel of this.panels)
      panel.show({ cells: state.cells, moves, selected, legal, hinted });
    const isSolved = rules.isSolved(state);
    let answer = "";
    if (puzzle.refutation) answer = "; this puzzle is impossible";
    else if (puzzle.optimum !== null) answer = `; the shortest solution takes ${puzzle.optimum}`;
    const turn = state.turn && !isSolved ? ` It is ${capitalised(state.turn)}'s turn.` : "";
    byId("count").textContent =
      `${isSolved ? "Solved in " : ""}${counted(state.length, puzzle.rules.metric)}${answer}.${turn}`;
    byId("message").textContent = message;
    byId("watching").hidden = puzzle.solution.length === 0;
    byId("panels").classList.toggle("watched", isWatching);
    byId("scrub").max = String(puzzle.solution.length);
    byId("scrub").value = String(step);
    byId("play").textContent = this.timer ? "Pause" : "Watch";
    byId("moves").value = game
      .movesAsText("written")
      .map((move, index) => `${index + 1}. ${move}`)
      .join("  ");
    writeAddress("moves", game.movesAsText().join("."));
    markDisabled({
      undo: game.moves.length === 0,
      redo: game.undone.length === 0,
      restart: game.moves.length === 0,
      copy: game.moves.length === 0,
      mine: !isWatching,
      back: step === 0,
      forward: isWatching && step === puzzle.solution.length,
    });
  }

  /**
   * Stops playing the solution.
   * @returns {void}
   */
  pause() {
    clearInterval(this.timer);
    this.timer = 0;
  }

  /**
   * Stops watching, cancels any hint and lets go of the selected piece, without drawing.
   * @returns {void}
   */
  returnToGame() {
    this.pause();
    this.hintSearch.abort();
    this.solutionStep = null;
    this.selected = -1;
  }

  /**
   * Shows the user's game again, unchanged.
   * @returns {void}
   */
  showGame() {
    this.changeGame(() => {});
  }

  /**
   * Returns to the user's game, calls `alter` to change it, and shows the result.
   * @param {() => void} alter
   * @returns {void}
   */
  changeGame(alter) {
    this.returnToGame();
    alter();
    const { moves, state } = this.game;
    const last = moves.at(-1);
    const isBest = state.length === this.puzzle.optimum;
    const ending = this.rules.isSolved(state)
      ? ` Solved${isBest ? ", and no solution is shorter" : ""}.`
      : "";
    this.draw(
      last
        ? `Move ${moves.length}: ${this.moveInWords(last)}.${ending}`
        : "Your game is at the start.",
    );
  }

  /**
   * Shows the position after `count` moves of the solution.
   * @param {number} count
   * @returns {void}
   */
  watch(count) {
    const { solution } = this.puzzle;
    this.hintSearch.abort();
    this.selected = -1;
    this.solutionStep = Math.min(Math.max(count, 0), solution.length);
    if (this.solutionStep === solution.length) this.pause();
    const last = solution[this.solutionStep - 1];
    this.draw(
      `Watching the solution${last ? `, move ${this.solutionStep}: ${this.moveInWords(last)}` : ""}. Your game is kept.`,
    );
  }

  /**
   * Pauses the solution, and shows the position after `count` of its moves.
   * @param {number} count
   * @returns {void}
   */
  stepTo(count) {
    this.pause();
    this.watch(count);
  }

  /** @returns {void} */
  playOrPause() {
    if (this.timer) return this.stepTo(this.solutionStep ?? 0);
    this.timer = window.setInterval(
      () => this.watch((this.solutionStep ?? 0) + 1),
      MOVE_MILLISECONDS,
    );
    const step = this.solutionStep;
    const startsAgain = step === null || step === this.puzzle.solution.length;
    this.watch(startsAgain ? 0 : step + 1);
  }

  /**
   * Handles a click on a square, which picks a piece up, moves the selected piece there, or lets
   * the piece go. While the solution is shown, a click only returns to the user's game.
   * @param {number} square
   * @returns {void}
   */
  choose(square) {
    if (this.isWatching) return this.showGame();
    const { state } = this.game;
    const hasPiece = state.cells[square] >= 0;
    if (!hasPiece || square === this.selected) return this.drop(square);
    this.hintSearch.abort();
    this.selected = square;
    const { kinds, squares } = this.puzzle;
    const options = this.rules.destinations(state, square).map((to) => squares[to].label);
    const piece = `The ${kinds[state.cells[square]].name} on ${squares[square].label}`;
    const why = this.rules.whyImmobile(state, square) || "it has no legal move";
    this.draw(
      options.length > 0
        ? `${piece} can go to ${options.join(", ")}.`
        : `${piece} cannot move: ${why}.`,
    );
  }

  /**
   * Moves the selected piece to `to`, or says why that is illegal. If `to` is -1 or the piece's own
   * square, the piece is only let go.
   * @param {number} to
   * @returns {void}
   */
  drop(to) {
    const from = this.selected;
    this.selected = -1;
    if (from < 0 || to < 0 || to === from) return this.draw("");
    const refusal = this.rules.refusal(this.game.state, [from, to]);
    if (refusal) this.draw(`Not ${this.moveInWords([from, to])}: ${refusal}.`);
    else this.changeGame(() => this.game.play([from, to]));
  }

  /**
   * Shows a hint: from the known solution if its move is sure to be best, or else from a search.
   * @returns {Promise<void>}
   */
  async hint() {
    this.returnToGame();
    const { game, puzzle } = this;
    if (this.rules.isSolved(game.state)) return this.draw("It is solved.");
    if (puzzle.refutation) return this.draw(`This puzzle is impossible: ${puzzle.refutation}.`);
    const known = this.knownSolution.adviceAt(game.state);
    if (known?.isExact) return this.showAdvice(known);
    this.hintSearch = new AbortController();
    const { signal } = this.hintSearch;
    const noAdvice = { move: null, left: null, isExact: false };
    // Even advice with no move is worth showing: it says how to get back to the known solution.
    const showInterimHint = () =>
      puzzle.solution.length > 0
        ? this.showAdvice(known ?? noAdvice)
        : this.draw("Looking for a move…");
    const interimTimer = setTimeout(() => {
      if (!signal.aborted) showInterimHint();
    }, INTERIM_HINT_MILLISECONDS);
    const found = await this.search(game, signal).catch(() => noAdvice);
    clearTimeout(interimTimer);
    if (signal.aborted) return;
    // A proved answer is best. Failing that, the known solution is better than the search's guess.
    if (known && !found.isExact) this.showAdvice(known);
    else this.showAdvice(found);
  }

  /**
   * Suggests the advice's move. If it has none, says how to get back to the known solution, or why
   * there is no hint.
   *
   * With a move, `isExact` means that `left` is the least length that remains, and not only an
   * upper bound. Without a move, it means that the goal is proved to be out of reach, and not only
   * that the search gave up.
   * @param {Advice} advice
   * @returns {void}
   */
  showAdvice({ move, left, isExact }) {
    const { states, moves } = this.game;
    if (move) {
      const rest = counted(left ?? 0, this.puzzle.rules.metric);
      return this.draw(
        `Try ${this.moveInWords(move)}: ${isExact ? "" : "at most "}${rest} to go.`,
        move,
      );
    }
    const verdict = isExact ? "The goal cannot be reached from here. " : "";
    // Find how many moves ago the game was last on the known solution.
    let back = 1;
    while (back <= moves.length && !this.knownSolution.adviceAt(states[moves.length - back]))
      back++;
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

  /**
   * Animates the graph from the shape of the board to its own layout. The board does not move.
   * @returns {void}
   */
  untangle() {
    const [board, graph] = this.panels;
    const began = performance.now();
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches
      ? 1
      : UNTANGLE_MILLISECONDS;
    const frame = () => {
      const time = Math.min(
        Math.max(performance.now() - began - HOLD_MILLISECONDS, 0) / duration,
        1,
      );
      graph.svg.classList.toggle("morphing", time < 1);
      // The polynomial is smoothstep, which starts and ends gently.
      graph.blend(board.layout, 1 - time * time * (3 - 2 * time));
      if (time < 1) this.untangleFrame = requestAnimationFrame(frame);
    };
    cancelAnimationFrame(this.untangleFrame);
    frame();
  }

  /**
   * Copies the user's moves to the clipboard. If the browser refuses, they are left selected.
   * @returns {Promise<void>}
   */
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
