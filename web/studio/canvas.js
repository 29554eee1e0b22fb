// Draws the board on which the user paints a puzzle. `strokes.js` listens to it.
//
// A cell is any place in the board's rectangle, whether it is a square or a hole. On a graph, it is
// a vertex.

import { addSvg, byId } from "../page/dom.js";
import { drawnGoal, fileLetters, gridOf, isOnGraph } from "./draft.js";

/** @import { Palette } from "./palette.js" */

/** A drawing of the start or the goal of a spec. */
export class Canvas {
  /** @param {Palette} palette */
  constructor(palette) {
    this.palette = palette;
    this.svg = byId("canvas");
    /** @type {SVGGElement[]} */
    this.cells = [];
    /** The number of cells that the up and down keys move by. */
    this.files = 0;
    /** Tells the boards apart that need other cells: a grid's size, or a whole graph. */
    this.shape = "";
    /**
     * The names of a graph's cells, each with the name that its author gave it.
     * @type {Map<string, string>}
     */
    this.vertexNames = new Map();
    /**
     * The symbol of the piece that is shown on each cell.
     * @type {Record<string, string | null>}
     */
    this.symbols = {};
  }

  /**
   * Shows the piece of the named cell under the pointer, which is at a point of the window.
   * @param {string} name
   * @param {Pair} pointer
   * @returns {void}
   */
  hold(name, pointer) {
    const svg = /** @type {SVGSVGElement} */ (document.querySelector("svg#canvas"));
    const { x, y } = new DOMPoint(...pointer).matrixTransform(svg.getScreenCTM()?.inverse());
    this.letGo();
    addSvg(svg, "use", { class: "held", href: this.palette.picture(this.symbols[name]), x, y });
  }

  /** @returns {void} */
  letGo() {
    this.svg.querySelector(".held")?.remove();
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
    this.vertexNames.clear();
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
      const cell = this.addCell(index, [file + 0.5, row + 0.5]);
      cell.classList.toggle("dark", (file + ranks - row) % 2 === 1);
      return cell;
    });
    addSvg(this.svg, "path", { class: "outline" });
  }

  /**
   * Rebuilds the edges and the cells for a graph, as the solver has laid it out.
   * @param {Puzzle} scene
   * @returns {void}
   */
  layOutGraph({ squares, panels: [{ places, size, lines }] }) {
    this.files = 1;
    this.vertexNames = new Map(squares.map(({ name, label }) => [name, label]));
    this.svg.replaceChildren();
    this.svg.setAttribute("viewBox", `-0.1 -0.1 ${size[0] + 0.2} ${size[1] + 0.2}`);
    const edges = lines.flatMap(({ edges }) => edges);
    const path = edges.map(([from, to]) => `M${places[from]}L${places[to]}`).join("");
    addSvg(this.svg, "path", { class: "edge", d: path });
    this.cells = squares.map(({ label }, index) => {
      const cell = this.addCell(index, places[index]);
      cell.classList.add("vertex");
      const size = Math.min(0.22, 1.5 / label.length);
      addSvg(cell, "text", { y: 0.37, "font-size": size }).textContent = label;
      return cell;
    });
  }

  /**
   * Adds an empty cell with its centre at `place`.
   * @param {number} index
   * @param {Pair} place
   * @returns {SVGGElement}
   */
  addCell(index, place) {
    const cell = addSvg(this.svg, "g", {
      class: "cell",
      role: "button",
      tabindex: index === 0 ? 0 : -1,
      transform: `translate(${place.join(" ")})`,
    });
    addSvg(cell, "rect", { class: "tile", x: -0.49, y: -0.49, width: 0.98, height: 0.98 });
    // The piece on the cell, and in the corner a small picture of the piece that the goal wants.
    // On a graph the piece stands higher, above the name of its vertex.
    addSvg(cell, "use", { y: this.vertexNames.size > 0 ? 0 : 0.1 });
    addSvg(cell, "use", { transform: "translate(.33 -.28) scale(.38)" });
    addSvg(cell, "text", { class: "open", "font-size": 0.4 });
    addSvg(cell, "rect", { class: "ring", x: -0.45, y: -0.45, width: 0.9, height: 0.9 });
    return cell;
  }

  /**
   * Draws the start or the goal of a spec, and highlights the `mistaken` squares. A new graph is
   * drawn only once the solver's `scene` of it has come, and until then the canvas is empty.
   * @param {Spec} spec
   * @param {Layer} layer
   * @param {string[]} mistaken
   * @param {Puzzle | null | undefined} scene
   * @returns {void}
   */
  show(spec, layer, mistaken, scene) {
    const grid = gridOf(spec);
    const shape = JSON.stringify(isOnGraph(spec) ? spec.board : [grid.files, grid.ranks]);
    if (shape !== this.shape) {
      this.shape = "";
      if (!isOnGraph(spec)) this.resize(grid.files, grid.ranks);
      else if (scene) this.layOutGraph(scene);
      else return this.svg.replaceChildren();
      this.shape = shape;
    }
    const cells = grid.cells.filter(({ isSquare }) => isSquare || !isOnGraph(spec));
    const goal = drawnGoal(spec);
    this.symbols = layer === "start" ? spec.start : goal;
    this.svg.querySelector(".outline")?.setAttribute("d", outlineOf(grid));
    cells.forEach(({ name, isSquare }, index) => {
      const cell = this.cells[index];
      const symbol = this.symbols[name];
      const isOpen = isSquare && layer === "goal" && symbol === undefined;
      const [large, small] = cell.querySelectorAll("use");
      setPicture(large, this.palette.picture(symbol));
      setPicture(small, this.palette.picture(layer === "start" ? goal[name] : null));
      cell.querySelectorAll(".open").forEach((text) => (text.textContent = isOpen ? "?" : ""));
      cell.classList.toggle("hole", !isSquare);
      cell.classList.toggle("mistaken", mistaken.includes(name));
      let content = "empty";
      if (symbol) content = this.palette.name(symbol);
      else if (!isSquare) content = "hole";
      else if (isOpen) content = "anything";
      cell.setAttribute("data-name", name);
      cell.setAttribute(
        "aria-label",
        `${this.vertexNames.get(name) ?? name}, ${content}${mistaken.includes(name) ? ", mistake" : ""}`,
      );
    });
  }
}

/**
 * The line round a grid's squares, as the commands of an SVG path.
 * @param {Grid} grid
 * @returns {string}
 */
function outlineOf({ files, ranks, cells }) {
  /** @type {(x: number, y: number) => boolean} */
  const isSquare = (x, y) => x >= 0 && x < files && Boolean(cells[y * files + x]?.isSquare);
  let path = "";
  for (let y = 0; y <= ranks; y++) {
    for (let x = 0; x <= files; x++) {
      if (isSquare(x, y) !== isSquare(x, y - 1)) path += `M${x} ${y}h1`;
      if (isSquare(x, y) !== isSquare(x - 1, y)) path += `M${x} ${y}v1`;
    }
  }
  return path;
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
