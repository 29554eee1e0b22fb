// Draws the puzzle as SVG. A panel is one drawing: either the board or the move graph. The library
// has already computed the layout. Lengths are in tiles, where a tile is the side of one square.

import { addSvg } from "./dom.js";

/** The margin around a drawing, for the parts that stick out of it. */
const PADDING = 0.25;

/** One drawing of the puzzle. It can also be blended with another layout, for an animation. */
export class Panel {
  /**
   * Creates the elements, from the bottom layer to the top. `show` then puts the pieces in place.
   * @param {Element} parent
   * @param {Puzzle} puzzle
   * @param {Layout} layout
   */
  constructor(parent, puzzle, layout) {
    this.puzzle = puzzle;
    this.layout = layout;
    /**
     * The centre of each square as it is drawn now.
     * @type {Pair[]}
     */
    this.places = layout.places;
    /**
     * The square of each piece. Pieces are numbered in the order of their start squares.
     * @type {number[]}
     */
    this.squareOfPiece = [];
    this.scale = 1;
    this.svg = addSvg(parent, "svg", {
      class: layout.isGraph ? "panel graph" : "panel",
      role: "group",
      "aria-label": layout.isGraph ? "Graph" : "Board",
    });
    this.svg.style.setProperty("--wide", String(layout.size[0] * (layout.isGraph ? 1 : 1.3)));
    this.svg.style.setProperty("--tall", String(layout.size[1] * (layout.isGraph ? 1 : 1.3)));
    /** An empty bottom layer, in which the studio shades its zones. */
    this.underlay = addSvg(this.svg, "g", {});
    const lines = addSvg(this.svg, "g", { class: "edges" });
    this.lines = layout.lines.map(({ ink, dashes }) =>
      addSvg(lines, "path", { stroke: ink, "stroke-dasharray": dashes }),
    );
    this.tiles = puzzle.squares.map(({ fill, isTarget }) =>
      addSvg(this.svg, "rect", {
        class: isTarget ? "target" : "",
        x: -0.5,
        y: -0.5,
        width: 1,
        height: 1,
        fill,
      }),
    );
    addSvg(this.svg, "path", { class: "outline", d: layout.outline });
    if (!layout.isGraph) this.svg.append(lines);
    addSvg(this.svg, "g", { class: "seams" }).innerHTML = layout.seams ?? "";
    this.squares = layout.markings.map((markings, index) => {
      const square = addSvg(this.svg, "g", {
        class: "square",
        role: "button",
        tabindex: index === 0 ? 0 : -1,
        "data-square": index,
      });
      addSvg(square, "g", { "aria-hidden": "true" }).innerHTML = markings;
      addSvg(square, "rect", { class: "ring", x: -0.465, y: -0.465, width: 0.93, height: 0.93 });
      addSvg(square, "circle", { class: "dot", r: 0.14, cy: -0.04 });
      return square;
    });
    const layer = addSvg(this.svg, "g", { class: "pieces", "aria-hidden": "true" });
    this.pieces = puzzle.start
      .filter((kind) => kind >= 0)
      .map((kind) => addSvg(layer, "use", { class: "piece", href: `#${puzzle.idPrefix}p${kind}` }));
    this.blend(layout, 0);
  }

  /**
   * Draws the panel between two layouts: its own when `share` is 0, and `other` when it is 1.
   * @param {Layout} other
   * @param {number} share
   * @returns {void}
   */
  blend(other, share) {
    const own = this.layout;
    /** @type {(a: number | boolean, b: number | boolean) => number} */
    const mix = (a, b) => Number(a) * (1 - share) + Number(b) * share;
    const [width, height] = [0, 1].map(
      (axis) => mix(own.size[axis], other.size[axis]) + 2 * PADDING,
    );
    this.places = own.places.map(
      ([x, y], index) =>
        /** @type {Pair} */ ([mix(x, other.places[index][0]), mix(y, other.places[index][1])]),
    );
    this.svg.setAttribute("viewBox", `${-PADDING} ${-PADDING} ${width} ${height}`);
    own.lines.forEach(({ edges, strokes }, index) => {
      const ends = [...strokes, ...edges.map(([a, b]) => [this.places[a], this.places[b]])];
      this.lines[index].setAttribute("d", ends.map(([a, b]) => `M${a}L${b}`).join(""));
    });
    const rounding = String(this.puzzle.rounding * mix(own.isGraph, other.isGraph));
    // On a board the squares touch, so they shrink to leave the graph's edges visible.
    const scale = own.isGraph && !other.isGraph ? mix(1, 0.62) : 1;
    this.scale = scale;
    this.squares.forEach((square, index) => {
      for (const part of [square, this.tiles[index]])
        part.setAttribute("transform", `translate(${this.places[index]}) scale(${scale})`);
      for (const part of [square.querySelector(".ring"), this.tiles[index]])
        part?.setAttribute("rx", rounding);
    });
    this.placePieces();
  }

  /**
   * Draws each piece on its square.
   * @returns {void}
   */
  placePieces() {
    this.squareOfPiece.forEach((square, piece) =>
      this.placePiece(piece, this.places[square], false),
    );
  }

  /**
   * Draws one piece at a point. `isHeld` is true while the user drags it.
   * @param {number} piece
   * @param {Pair} place
   * @param {boolean} isHeld
   * @returns {void}
   */
  placePiece(piece, [x, y], isHeld) {
    this.pieces[piece].classList.toggle("held", isHeld);
    this.pieces[piece].style.transform = `translate(${x}px, ${y}px) scale(${this.scale})`;
  }

  /**
   * Shows a position with its highlights, and describes each square for screen readers.
   * @param {Display} display
   * @returns {void}
   */
  show({ cells, moves, selected, legal, hinted }) {
    const { kinds, squares, start } = this.puzzle;
    this.squareOfPiece = start.flatMap((kind, square) => (kind < 0 ? [] : [square]));
    for (const [from, to] of moves) this.squareOfPiece[this.squareOfPiece.indexOf(from)] = to;
    this.placePieces();
    this.squares.forEach((element, square) => {
      const { label, wanted } = squares[square];
      const marks = {
        occupied: cells[square] >= 0,
        selected: square === selected,
        legal: legal.includes(square),
        hinted: hinted.includes(square),
      };
      for (const [name, isOn] of Object.entries(marks)) element.classList.toggle(name, isOn);
      const goal = wanted !== null && wanted >= 0 && `goal: ${kinds[wanted].name}`;
      const words = [
        label,
        kinds[cells[square]]?.name ?? "empty",
        goal,
        marks.legal && "legal move",
      ];
      element.setAttribute("aria-label", words.filter(Boolean).join(", "));
      element.setAttribute("aria-pressed", String(marks.selected));
    });
  }
}
