// Asks the solver about one puzzle, and shows what comes back: the graph, the verdict and the
// explanation. An edit that changes the puzzle cancels its analysis, and begins another.

import { byId } from "../page/dom.js";
import { Refusal, runJob } from "./api.js";
import { gridOf, miscountedSquares } from "./draft.js";
import { showVerdict } from "./notices.js";
import { showExplanation, showGraph } from "./views.js";
import {
  answerInWords,
  boundsInWords,
  errorInWords,
  unprovedInWords,
  withPieceNames,
} from "./words.js";

/** All that is known about one puzzle, and the jobs that are finding out more. */
export class Analysis {
  /**
   * Begins by drawing the puzzle. `onNews` is called when `scene`, `answer` or `mistaken` changes.
   * @param {Spec} spec
   * @param {() => void} onNews
   */
  constructor(spec, onNews) {
    this.spec = spec;
    this.onNews = onNews;
    this.jobs = new AbortController();
    /**
     * The layout of the board and the graph. It is null if the puzzle cannot be drawn.
     * @type {Puzzle | null | undefined}
     */
    this.scene = undefined;
    /** @type {Answer | undefined} */
    this.answer = undefined;
    /**
     * The names of the squares that are highlighted as the cause of an error.
     * @type {string[]}
     */
    this.mistaken = [];
    this.hasBegunSolving = false;
    this.hasBegunExplaining = false;
    byId("verdict").classList.add("stale");
    void this.draw();
  }

  /** @returns {void} */
  cancel() {
    this.jobs.abort();
  }

  /** @returns {Promise<void>} */
  async draw() {
    // If the puzzle cannot be drawn it cannot be solved either, and the verdict says why.
    const drawn = await runJob("draw", this.spec, this.jobs.signal).catch(() => null);
    if (this.jobs.signal.aborted) return;
    this.scene = drawn?.scene ?? null;
    showGraph(this.scene, drawn?.zones ?? []);
    this.onNews();
  }

  /**
   * Solves the puzzle, unless that has begun. Shows the bounds meanwhile, and then the answer.
   * @returns {Promise<void>}
   */
  async solve() {
    if (this.hasBegunSolving) return;
    this.hasBegunSolving = true;
    const { metric } = this.spec.rules;
    /** @type {Bounds} */
    let lastBounds = {};
    try {
      this.answer = await runJob("solve", this.spec, this.jobs.signal, (bounds) => {
        lastBounds = bounds;
        const known = bounds.atLeast || bounds.atMost ? `: ${boundsInWords(bounds, metric)}.` : "…";
        showVerdict(`Searching${known}`, "searching");
      });
      showVerdict(answerInWords(this.answer), this.answer.status);
    } catch (error) {
      if (this.jobs.signal.aborted) return;
      if (error instanceof Refusal && error.isOutOfMemory)
        showVerdict(unprovedInWords(lastBounds, metric, "memory"), "bounded");
      else this.showMistake(error);
    }
    this.onNews();
  }

  /**
   * Says why the spec is not a puzzle yet, and finds the squares at fault.
   * @param {unknown} error
   * @returns {void}
   */
  showMistake(error) {
    const { spec } = this;
    if (!gridOf(spec).cells.some(({ isSquare }) => isSquare))
      return showVerdict("Paint some squares to make a board.", "");
    if (Object.keys(spec.start).length === 0)
      return showVerdict("Paint some pieces to make a puzzle.", "");
    showVerdict(withPieceNames(errorInWords(error), spec.pieces), "mistake");
    const square = error instanceof Refusal && error.problems[0]?.square;
    this.mistaken = square ? [square] : miscountedSquares(spec);
  }

  /**
   * Fills the Explain tab, unless that has begun.
   * @returns {void}
   */
  explain() {
    if (this.hasBegunExplaining) return;
    this.hasBegunExplaining = true;
    showExplanation("Looking for the simplest argument…");
    const { signal } = this.jobs;
    runJob("explain", this.spec, signal).then(showExplanation, (error) => {
      // The verdict says what is wrong with a puzzle that is not finished.
      const advice = this.scene?.hasGoal
        ? errorInWords(error)
        : "Finish the puzzle on the Draw tab first.";
      if (!signal.aborted) showExplanation(advice);
    });
  }
}
