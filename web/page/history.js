// The history that Undo and Redo walk through. It holds whole documents, which are never changed.
// On the exported page a document is the moves of the game. In the studio it is the puzzle together
// with those moves.

/** @template Doc */
export class UndoHistory {
  /**
   * @param {Doc[]} documents The current document comes last, after those that Undo leads to.
   * @param {() => void} onChange
   */
  constructor(documents, onChange) {
    /** The nearest document is the last, both here and in `future`. */
    this.past = documents.slice(0, -1);
    this.present = documents[documents.length - 1];
    /** @type {Doc[]} */
    this.future = [];
    this.onChange = onChange;
    /**
     * The gesture that made the present document, if there was one.
     * @type {symbol | undefined}
     */
    this.gesture = undefined;
  }

  /**
   * Makes `next` the present document. Changes that come with the same `gesture`, such as the
   * letters of a title or the cells of one stroke, are undone together.
   * @param {Doc} next
   * @param {symbol} [gesture]
   * @returns {void}
   */
  record(next, gesture) {
    const text = JSON.stringify(next);
    if (text === JSON.stringify(this.present)) return;
    if (!gesture || gesture !== this.gesture) this.past.push(this.present);
    else if (text === JSON.stringify(this.past.at(-1))) {
      // The gesture is back where it began, so it leaves nothing to undo.
      this.past.pop();
      return this.moveTo(next);
    }
    // What was undone can still be redone if this change repeats the first step of it.
    if (text !== JSON.stringify(this.future.pop())) this.future = [];
    this.moveTo(next, gesture);
  }

  /**
   * Records several documents, so that Undo goes back through each of them.
   * @param {Doc[]} documents
   * @returns {void}
   */
  recordAll(documents) {
    this.startFrom([...this.past, this.present, ...documents]);
  }

  /**
   * Forgets the whole history, and begins another as the constructor does.
   * @param {Doc[]} documents
   * @returns {void}
   */
  startFrom(documents) {
    this.past = documents.slice(0, -1);
    this.future = [];
    this.moveTo(documents[documents.length - 1]);
  }

  /** @returns {void} */
  undo() {
    this.step(this.past, this.future);
  }

  /** @returns {void} */
  redo() {
    this.step(this.future, this.past);
  }

  /**
   * Takes a document off `from`, and saves the present one on `to`.
   * @param {Doc[]} from
   * @param {Doc[]} to
   * @returns {void}
   */
  step(from, to) {
    const next = from.pop();
    if (next === undefined) return;
    to.push(this.present);
    this.moveTo(next);
  }

  /**
   * @param {Doc} next
   * @param {symbol} [gesture]
   * @returns {void}
   */
  moveTo(next, gesture) {
    this.present = next;
    this.gesture = gesture;
    this.onChange();
  }
}

/**
 * Lets Ctrl+Z undo, and Ctrl+Y or Ctrl+Shift+Z redo. A text field keeps those keys for itself.
 * @param {() => void} undo
 * @param {() => void} redo
 * @param {AbortSignal} [signal] Ends the listening.
 * @returns {void}
 */
export function listenToUndoKeys(undo, redo, signal) {
  /** @type {(event: KeyboardEvent) => void} */
  const press = (event) => {
    const key = event.key.toLowerCase();
    const isElsewhere = event.target instanceof Element && event.target.closest("input, dialog");
    if (isElsewhere || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) undo();
    else redo();
  };
  document.addEventListener("keydown", press, { signal });
}
