// The controller behind `player.html`, which the exported page and the studio both use. It connects
// the buttons and the panels to the game, and writes the messages. Its host keeps the history, and
// looks after Undo and Redo.
//
// The panels show one of two things: the user's own game, or the solution, which the user can watch
// without losing that game.
//
// A state's `length` is the length of the game so far, in moves or in plays as the puzzle counts.
// Its `cells` give the kind of piece on each square, or -1 for an empty square.

import { Adviser } from "./adviser.js";
import { byId, capitalised, counted, markDisabled, onPress } from "./dom.js";
import { Folding } from "./folding.js";
import { Game } from "./game.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { Panel } from "./panel.js";
import { Rules } from "./rules.js";

/** The time from one move to the next while the solution plays. */
const MOVE_MILLISECONDS = 550;

/** The interface for playing one puzzle. */
export class Player {
  /**
   * Creates the panels. Call `load` next, to show a game on them.
   * @param {Puzzle} puzzle
   * @param {Host} host
   */
  constructor(puzzle, host) {
    this.puzzle = puzzle;
    this.host = host;
    this.rules = new Rules(puzzle);
    this.game = new Game(this.rules);
    this.adviser = new Adviser(this.game, host);
    /**
     * What the user was last told.
     * @type {Remark}
     */
    this.remark = { text: "" };
    /**
     * How many moves of the solution are shown, or null while the user's game is shown.
     * @type {number | null}
     */
    this.solutionStep = null;
    /** The square of the piece that the user has picked up, or -1. */
    this.selected = -1;
    /** The timer that plays the solution, or 0. */
    this.timer = 0;
    /** Removes the event listeners when the player is closed. */
    this.lifetime = new AbortController();
    // These are SVG definitions: the shapes of the pieces and letters that the panels use.
    byId("definitions").innerHTML = puzzle.definitions;
    byId("panels").replaceChildren();
    this.panels = puzzle.panels.map((layout) => new Panel(byId("panels"), puzzle, layout));
    this.folding = new Folding(this.panels[0], this.panels[1]);
    this.listen();
    byId("task").textContent = puzzle.task.join(" ");
    byId("morph").textContent = "Fold graph";
    this.showGraphAlone(false);
    for (const id of ["morph", "flip"]) byId(id).hidden = this.panels.length < 2;
    byId("hint").hidden = !puzzle.hasHints;
    for (const id of ["undo", "redo", "restart", "count", "record"])
      byId(id).hidden = puzzle.kinds.length === 0;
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
    // The keys are the buttons' ids. `mine` returns to the user's game, `morph` folds or untangles
    // the graph, and `flip` changes the panel on a screen that has room for only one.
    const buttons = {
      restart: () => this.restart(),
      mine: () => this.showGame(),
      hint: () => this.hint(),
      morph: () => this.foldOrUntangle(),
      flip: () => this.showGraphAlone(!byId("stage").classList.contains("flipped")),
      copy: () => this.copy(),
      back: () => this.stepTo((this.solutionStep ?? 0) - 1),
      forward: () => this.stepTo((this.solutionStep ?? 0) + 1),
      play: () => this.playOrPause(),
    };
    onPress(buttons, signal);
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
    this.adviser.cancel();
    this.lifetime.abort();
    this.folding.stop();
  }

  /**
   * Takes in the result of a search that ended after the player was created.
   * @param {SearchResult} result
   * @returns {void}
   */
  learn(result) {
    Object.assign(this.puzzle, result);
    this.draw(this.remark);
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  say(text) {
    this.draw({ text });
  }

  /**
   * Updates the panels, the texts and the buttons.
   * @param {Remark} remark
   * @returns {void}
   */
  draw(remark) {
    this.remark = remark;
    const { game, isWatching, puzzle, rules, selected } = this;
    const step = this.solutionStep ?? 0;
    const moves = isWatching ? puzzle.solution.slice(0, step) : game.moves;
    const state = isWatching ? rules.replay(rules.start(), moves) : game.state;
    const legal = selected < 0 ? [] : rules.destinations(state, selected);
    for (const panel of this.panels)
      panel.show({ cells: state.cells, moves, selected, legal, hinted: remark.squares ?? [] });
    const isSolved = rules.isSolved(state);
    let answer = "";
    if (puzzle.refutation) answer = "; this puzzle is impossible";
    else if (puzzle.optimum !== null) answer = `; the shortest solution takes ${puzzle.optimum}`;
    const turn = state.turn && !isSolved ? ` It is ${capitalised(state.turn)}'s turn.` : "";
    byId("count").textContent =
      `${isSolved ? "Solved in " : ""}${counted(state.length, puzzle.rules.metric)}${answer}.${turn}`;
    byId("message").textContent = remark.text;
    for (const id of ["undo", "restart"])
      byId(id).classList.toggle("suggested", id === remark.button);
    byId("watching").hidden = puzzle.solution.length === 0;
    byId("panels").classList.toggle("watched", isWatching);
    byId("scrub").max = String(puzzle.solution.length);
    byId("scrub").value = String(step);
    byId("play").textContent = this.timer ? "Pause" : "Watch";
    byId("moves").value = game
      .written(game.moves, "written")
      .map((move, index) => `${index + 1}. ${move}`)
      .join("  ");
    markDisabled({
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
    this.adviser.cancel();
    this.solutionStep = null;
    this.selected = -1;
  }

  /**
   * Shows the game that `text` holds, such as "a1-b3.b3-c1".
   * @param {string} text
   * @returns {void}
   */
  load(text) {
    const areAllLegal = this.game.load(text);
    this.showGame();
    const next = this.game.moves.length + 1;
    if (!areAllLegal)
      this.say(`Move ${next} of the address is not legal, so the game stops before it.`);
  }

  /** @returns {void} */
  restart() {
    this.host.save("");
    this.say("Your game is at the start. Undo brings your moves back.");
  }

  /**
   * Shows the user's game, and says what its last move was.
   * @returns {void}
   */
  showGame() {
    this.returnToGame();
    const { moves, state } = this.game;
    const last = moves.at(-1);
    const isBest = state.length === this.puzzle.optimum;
    const ending = this.rules.isSolved(state)
      ? ` Solved${isBest ? ", and no solution is shorter" : ""}.`
      : "";
    if (last) this.say(`Move ${moves.length}: ${this.rules.moveInWords(last)}.${ending}`);
    else this.say(this.puzzle.kinds.length > 0 ? "Choose a piece, and then where it goes." : "");
  }

  /**
   * Shows the position after `count` moves of the solution.
   * @param {number} count
   * @returns {void}
   */
  watch(count) {
    const { solution } = this.puzzle;
    this.adviser.cancel();
    this.selected = -1;
    this.solutionStep = Math.min(Math.max(count, 0), solution.length);
    if (this.solutionStep === solution.length) this.pause();
    const last = solution[this.solutionStep - 1];
    const move = last ? `, move ${this.solutionStep}: ${this.rules.moveInWords(last)}` : "";
    this.say(`Watching the solution${move}. Your game is kept.`);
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
    this.adviser.cancel();
    this.selected = square;
    const { kinds, squares } = this.puzzle;
    const options = this.rules.destinations(state, square).map((to) => squares[to].label);
    const piece = `The ${kinds[state.cells[square]].name} on ${squares[square].label}`;
    const why = this.rules.whyImmobile(state, square) || "it has no legal move";
    this.say(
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
    if (from < 0 || to < 0 || to === from) return this.say("");
    const { game, rules } = this;
    const refusal = rules.refusal(game.state, [from, to]);
    if (refusal) this.say(`You cannot move ${rules.moveInWords([from, to])}: ${refusal}.`);
    else this.host.save(game.textOf([...game.moves, [from, to]]));
  }

  /** @returns {Promise<void>} */
  hint() {
    this.returnToGame();
    return this.adviser.advise((hint) => this.draw(hint));
  }

  /** @returns {void} */
  foldOrUntangle() {
    this.folding.toggle();
    byId("morph").textContent = this.folding.isFolded ? "Untangle" : "Fold graph";
  }

  /**
   * Chooses between the board and the graph, for a screen that has room for only one.
   * @param {boolean} isGraph
   * @returns {void}
   */
  showGraphAlone(isGraph) {
    byId("stage").classList.toggle("flipped", isGraph);
    byId("flip").textContent = isGraph ? "Board" : "Graph";
  }

  /**
   * Copies the user's moves to the clipboard. If the browser refuses, they are left selected.
   * @returns {Promise<void>}
   */
  async copy() {
    byId("moves").select();
    try {
      await navigator.clipboard.writeText(`${byId("moves").value}\n`);
      this.say("Your moves are copied.");
    } catch {
      this.say("Your moves are selected, ready to copy.");
    }
  }
}
