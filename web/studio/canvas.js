// The board on which the user paints a puzzle, by mouse, touch or keyboard.
//
// A cell is any place in the board's rectangle, whether it is a square or a hole. A stroke is one
// drag of the pointer, which paints each cell that it crosses once.

import { addSvg, byId } from "../page/dom.js";
import { drawnGoal, fileLetters, gridOf } from "./draft.js";

/** @import { Palette } from "./palette.js" */

/** Draws a spec, and reports what the user paints. It never changes the spec itself. */
export class Canvas {
  /**
   * `paint` is called for each painted cell. Its `continuesStroke` is false for the first cell of a
   * stroke, and true for the others.
   * @param {Palette} palette
   * @param {(name: string, tool: string, continuesStroke: boolean) => void} paint
   */
  constructor(palette, paint) {
    this.palette = palette;
    this.svg = byId("canvas");
    /** @type {SVGGElement[]} */
    this.cells = [];
    this.files = 0;
    /**
     * The names of the cells that the current stroke has painted, or null between strokes.
     * @type {Set<string> | null}
     */
    let stroke = null;
    /** @type {(event: PointerEvent) => void} */
    const extend = (event) => {
      const name = cellNameOf(document.elementFromPoint(event.clientX, event.clientY));
      if (!stroke || !name || stroke.has(name)) return;
      paint(name, palette.tool, stroke.size > 0);
      stroke.add(name);
    };
    this.svg.addEventListener("pointerdown", (event) => {
      stroke = event.button === 0 ? new Set() : null;
      extend(event);
    });
    window.addEventListener("pointermove", extend);
    for (const type of ["pointerup", "pointercancel"])
      window.addEventListener(type, () => (stroke = null));
    // A screen reader sends a click with no `pointerdown`. Such a click has a `detail` of 0.
    this.svg.addEventListener("click", (event) => {
      const name = cellNameOf(event.target);
      if (name && event.detail === 0) paint(name, palette.tool, false);
    });
    this.svg.addEventListener("keydown", (event) => {
      const name = cellNameOf(event.target);
      if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.files, ArrowDown: this.files }[
        event.key
      ];
      const tool =
        { Enter: palette.tool, " ": palette.tool, Delete: ".", Backspace: "." }[event.key] ??
        palette.toolForKey(event.key);
      if (step) this.focus(this.cells.findIndex((cell) => cell === event.target) + step);
      else if (tool) paint(name, tool, false);
      else return;
      event.preventDefault();
    });
  }

  /**
   * Moves the keyboard's focus to a cell, if there is one with this index.
   * @param {number} index
   * @returns {void}
   */
  focus(index) {
    if (!this.cells[index]) return;
    this.cells.forEach((cell, other) =>
      cell.setAttribute("tabindex", other === index ? "0" : "-1"),
    );
    this.cells[index].focus();
  }

  /**
   * Rebuilds the coordinates and the cells for a board of another size.
   * @param {number} files
   * @param {number} ranks
   * @returns {void}
   */
  resize(files, ranks) {
    this.files = files;
    this.svg.replaceChildren();
    const margin = 0.06 * Math.max(files, ranks, 6);
    this.svg.setAttribute(
      "viewBox",
      `${-margin} -0.1 ${files + margin + 0.1} ${ranks + margin + 0.1}`,
    );
    /** @type {(text: string, x: number, y: number) => void} */
    const label = (text, x, y) => {
      addSvg(this.svg, "text", {
        x,
        y,
        "font-size": Math.min(0.6 * margin, 0.6),
        "aria-hidden": "true",
      }).textContent = text;
    };
    for (let file = 0; file < files; file++)
      label(fileLetters(file + 1), file + 0.5, ranks + margin / 2);
    for (let row = 0; row < ranks; row++) label(String(ranks - row), -margin / 2, row + 0.5);
    this.cells = Array.from({ length: files * ranks }, (_, index) => {
      const [file, row] = [index % files, Math.floor(index / files)];
      const cell = addSvg(this.svg, "g", {
        class: (file + ranks - row) % 2 ? "cell dark" : "cell",
        role: "button",
        tabindex: index === 0 ? 0 : -1,
        transform: `translate(${file + 0.5} ${row + 0.5})`,
      });
      addSvg(cell, "rect", { class: "tile", x: -0.49, y: -0.49, width: 0.98, height: 0.98 });
      // The piece on the cell, and in the corner a small picture of the piece that the goal wants.
      addSvg(cell, "use", { y: 0.1 });
      addSvg(cell, "use", { transform: "translate(.33 -.28) scale(.38)" });
      addSvg(cell, "text", { "font-size": 0.4 });
      addSvg(cell, "rect", { class: "ring", x: -0.45, y: -0.45, width: 0.9, height: 0.9 });
      return cell;
    });
  }

  /**
   * Draws the start or the goal of a spec, and highlights the `mistaken` squares.
   * @param {Spec} spec
   * @param {Layer} layer
   * @param {string[]} mistaken
   * @returns {void}
   */
  show(spec, layer, mistaken) {
    const { files, ranks, cells } = gridOf(spec);
    if (files !== this.files || cells.length !== this.cells.length) this.resize(files, ranks);
    const goal = drawnGoal(spec);
    cells.forEach(({ name, isSquare }, index) => {
      const cell = this.cells[index];
      const symbol = layer === "start" ? spec.start[name] : goal[name];
      const isOpen = isSquare && layer === "goal" && symbol === undefined;
      const [large, small] = cell.querySelectorAll("use");
      setPicture(large, this.palette.picture(symbol));
      setPicture(small, this.palette.picture(layer === "start" ? goal[name] : null));
      cell.querySelectorAll("text").forEach((text) => (text.textContent = isOpen ? "?" : ""));
      cell.classList.toggle("hole", !isSquare);
      cell.classList.toggle("mistaken", mistaken.includes(name));
      let content = "empty";
      if (symbol) content = this.palette.name(symbol);
      else if (!isSquare) content = "hole";
      else if (isOpen) content = "anything";
      cell.setAttribute("data-name", name);
      cell.setAttribute(
        "aria-label",
        `${name}, ${content}${mistaken.includes(name) ? ", mistake" : ""}`,
      );
    });
  }
}

/**
 * The name of the cell that an event happened on, if any.
 * @param {EventTarget | null} target
 * @returns {string | null | undefined}
 */
function cellNameOf(target) {
  return target instanceof Element ? target.closest(".cell")?.getAttribute("data-name") : null;
}

/**
 * Sets the picture of a `use` element. Setting the same picture again is skipped, because the
 * browser would copy it again.
 * @param {SVGUseElement} use
 * @param {string} href
 * @returns {void}
 */
function setPicture(use, href) {
  if (use.getAttribute("href") !== href) use.setAttribute("href", href);
}
