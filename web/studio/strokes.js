// Turns the mouse, touch and keyboard on the canvas into edits.
//
// A stroke is one drag of the mouse, which paints each cell that it crosses. A drag that begins on
// a piece moves the piece instead. A finger paints only by tapping, so that a swipe scrolls.

/** @import { Canvas } from "./canvas.js" */
/** @import { Palette } from "./palette.js" */

/** Between two reports of the pointer, a cell is looked for every so many pixels. */
const STEP_PIXELS = 4;

/**
 * The name of the cell that an element belongs to, if any.
 * @param {EventTarget | null} target
 * @returns {string | null | undefined}
 */
function cellNameOf(target) {
  return target instanceof Element ? target.closest(".cell")?.getAttribute("data-name") : null;
}

/** Listens to the canvas, and reports what the user does to it. */
export class Strokes {
  /**
   * @param {Canvas} canvas
   * @param {Palette} palette
   * @param {CanvasEdits} edits
   */
  constructor(canvas, palette, edits) {
    this.canvas = canvas;
    this.palette = palette;
    this.edits = edits;
    /**
     * The stroke in progress, with the cells that it has painted and where the pointer last was.
     * @type {{ id: symbol, painted: Set<string>, at: Pair } | null}
     */
    this.stroke = null;
    /**
     * The cell whose piece is being dragged.
     * @type {string | null}
     */
    this.dragged = null;
    this.isTouched = false;
    canvas.svg.addEventListener("pointerdown", (event) => this.press(event));
    canvas.svg.addEventListener("click", (event) => this.tap(event));
    canvas.svg.addEventListener("keydown", (event) => this.type(event));
    window.addEventListener("pointermove", (event) => this.drag(event));
    window.addEventListener("pointerup", (event) => this.release(event));
    window.addEventListener("pointercancel", (event) => this.release(event));
  }

  /** @returns {boolean} */
  get isPainting() {
    return this.stroke !== null;
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  press(event) {
    this.isTouched = event.pointerType === "touch";
    // Leaving a field enters what was typed there. If that resizes the board, the cell that was
    // pressed is gone, and nothing is painted.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const isGone = event.target instanceof Element && !event.target.isConnected;
    if (isGone) this.isTouched = false;
    if (isGone || this.isTouched || event.button !== 0) return;
    const name = cellNameOf(event.target);
    if (name && this.canvas.symbols[name]) this.dragged = name;
    else this.stroke = { id: Symbol(), painted: new Set(), at: [event.clientX, event.clientY] };
    this.drag(event);
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  drag({ clientX, clientY }) {
    if (this.dragged) this.canvas.hold(this.dragged, [clientX, clientY]);
    if (!this.stroke) return;
    const { id, painted, at } = this.stroke;
    const [across, down] = [clientX - at[0], clientY - at[1]];
    const steps = Math.ceil(Math.hypot(across, down) / STEP_PIXELS) || 1;
    const crossed = Array.from({ length: steps + 1 }, (_, step) =>
      cellNameOf(
        document.elementFromPoint(at[0] + (across * step) / steps, at[1] + (down * step) / steps),
      ),
    );
    this.stroke.at = [clientX, clientY];
    for (const name of crossed) {
      if (!name || painted.has(name)) continue;
      painted.add(name);
      this.edits.paint(name, this.palette.tool, id);
    }
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  release({ type, clientX, clientY }) {
    const { stroke, dragged } = this;
    this.stroke = this.dragged = null;
    if (stroke) this.edits.end();
    if (!dragged) return;
    this.canvas.letGo();
    const name = type === "pointerup" && cellNameOf(document.elementFromPoint(clientX, clientY));
    if (name === dragged) this.edits.paint(name, this.palette.tool);
    else if (name) this.edits.move(dragged, name);
  }

  /**
   * Paints for a finger, and for a screen reader, whose click has a `detail` of 0.
   * @param {MouseEvent} event
   * @returns {void}
   */
  tap(event) {
    const name = cellNameOf(event.target);
    if (name && (this.isTouched || event.detail === 0)) this.edits.paint(name, this.palette.tool);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  type(event) {
    const { canvas, palette } = this;
    const name = cellNameOf(event.target);
    if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -canvas.files, ArrowDown: canvas.files };
    const tools = { Enter: palette.tool, " ": palette.tool, Delete: ".", Backspace: "." };
    const step = new Map(Object.entries(steps)).get(event.key);
    const tool = new Map(Object.entries(tools)).get(event.key) ?? palette.toolForKey(event.key);
    if (step) canvas.focus(canvas.cells.findIndex((cell) => cell === event.target) + step);
    else if (tool) this.edits.paint(name, tool);
    else return;
    event.preventDefault();
  }
}
