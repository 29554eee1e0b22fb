// Folds the graph into the shape of the board, and untangles it again. The board does not move.

/** @import { Panel } from "./panel.js" */

const FOLD_MILLISECONDS = 1400;

/** The animation between the graph's two layouts. */
export class Folding {
  /**
   * @param {Panel} board
   * @param {Panel} graph
   */
  constructor(board, graph) {
    this.board = board;
    this.graph = graph;
    /** Whether the graph is folded, or on its way there. */
    this.isFolded = false;
    /** How far the graph is folded, from 0 to 1. */
    this.progress = 0;
    /** The pending animation frame. */
    this.frame = 0;
  }

  /**
   * Starts towards the other layout, from wherever the graph is.
   * @returns {void}
   */
  toggle() {
    this.isFolded = !this.isFolded;
    const isInstant = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const [began, from, to] = [performance.now(), this.progress, Number(this.isFolded)];
    const advance = () => {
      const way = isInstant ? 1 : (performance.now() - began) / FOLD_MILLISECONDS;
      const progress = this.isFolded ? Math.min(from + way, 1) : Math.max(from - way, 0);
      this.progress = progress;
      this.graph.svg.classList.toggle("morphing", progress !== to);
      // The polynomial is smoothstep, which starts and ends gently.
      this.graph.blend(this.board.layout, progress * progress * (3 - 2 * progress));
      if (progress !== to) this.frame = requestAnimationFrame(advance);
    };
    this.stop();
    advance();
  }

  /** @returns {void} */
  stop() {
    cancelAnimationFrame(this.frame);
  }
}
