import { add } from "./dom.js";

/** Room around a drawing for what hangs over its edge, in tiles. */
const PADDING = 0.25;

/** One drawing of the puzzle: the board, the graph, or something between the two. */
export class Panel {
  /** @param {Element} parent @param {Puzzle} puzzle @param {Layout} layout */
  constructor(parent, puzzle, layout) {
    this.puzzle = puzzle;
    this.layout = layout;
    /** @type {Pair[]} */
    this.places = layout.places;
    /** @type {number[]} */
    this.whereabouts = [];
    this.scale = 1;
    this.svg = add(parent, "svg", {
      class: layout.isGraph ? "panel graph" : "panel",
      role: "group",
      "aria-label": layout.isGraph ? "Graph" : "Board",
    });
    this.svg.style.setProperty("--wide", String(layout.size[0] * (layout.isGraph ? 1 : 1.3)));
    this.svg.style.setProperty("--tall", String(layout.size[1] * (layout.isGraph ? 1 : 1.3)));
    this.underlay = add(this.svg, "g", {});
    const lines = add(this.svg, "g", { class: "edges" });
    this.lines = layout.lines.map(({ ink, dashes }) =>
      add(lines, "path", { stroke: ink, "stroke-dasharray": dashes }),
    );
    this.tiles = puzzle.squares.map(({ fill, isTarget }) =>
      add(this.svg, "rect", {
        class: isTarget ? "target" : "",
        x: -0.5,
        y: -0.5,
        width: 1,
        height: 1,
        fill,
      }),
    );
    if (!layout.isGraph) this.svg.append(lines);
    add(this.svg, "g", { class: "seams" }).innerHTML = layout.seams ?? "";
    this.squares = layout.markings.map((markings, index) => {
      const square = add(this.svg, "g", {
        class: "square",
        role: "button",
        tabindex: index === 0 ? 0 : -1,
        "data-square": index,
      });
      add(square, "g", { "aria-hidden": "true" }).innerHTML = markings;
      add(square, "rect", { class: "ring", x: -0.465, y: -0.465, width: 0.93, height: 0.93 });
      add(square, "circle", { class: "dot", r: 0.14, cy: -0.04 });
      return square;
    });
    const layer = add(this.svg, "g", { class: "pieces", "aria-hidden": "true" });
    this.pieces = puzzle.start
      .filter((kind) => kind >= 0)
      .map((kind) => add(layer, "use", { class: "piece", href: `#${puzzle.idPrefix}p${kind}` }));
    this.blend(layout, 0);
  }

  /** Moves `share` of the way from its own layout to another. @param {Layout} other @param {number} share @returns {void} */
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
    // Squares that shrink show the edges that run between them.
    const scale = own.isGraph && !other.isGraph ? mix(1, 0.62) : 1;
    this.scale = scale;
    this.squares.forEach((square, index) => {
      for (const part of [square, this.tiles[index]])
        part.setAttribute("transform", `translate(${this.places[index]}) scale(${scale})`);
      for (const part of [square.querySelector(".ring"), this.tiles[index]])
        part?.setAttribute("rx", rounding);
    });
    this.settle();
  }

  /** Puts each piece on its square. @returns {void} */
  settle() {
    this.whereabouts.forEach((square, piece) => this.put(piece, this.places[square], false));
  }

  /** @param {number} piece @param {Pair} place @param {boolean} isHeld @returns {void} */
  put(piece, [x, y], isHeld) {
    this.pieces[piece].classList.toggle("held", isHeld);
    this.pieces[piece].style.transform = `translate(${x}px, ${y}px) scale(${this.scale})`;
  }

  /** @param {Display} display @returns {void} */
  show({ cells, moves, selected, legal, hinted }) {
    const { kinds, squares, start } = this.puzzle;
    this.whereabouts = start.flatMap((kind, square) => (kind < 0 ? [] : [square]));
    for (const [from, to] of moves) this.whereabouts[this.whereabouts.indexOf(from)] = to;
    this.settle();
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
