/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElementTagNameMap[Tag]}
 */
function add(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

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
    this.svg = add(parent, "svg", {
      class: "panel",
      role: "group",
      "aria-label": layout.isGraph ? "Graph" : "Board",
    });
    this.edges = add(this.svg, "path", { class: "edges" });
    this.squares = puzzle.squares.map(({ fill, markings }, index) => {
      const square = add(this.svg, "g", {
        class: "square",
        role: "button",
        tabindex: index === 0 ? 0 : -1,
        "data-square": index,
      });
      add(square, "rect", { x: -0.5, y: -0.5, width: 1, height: 1, fill });
      add(square, "g", { "aria-hidden": "true" }).innerHTML = markings;
      add(square, "rect", { class: "ring", x: -0.465, y: -0.465, width: 0.93, height: 0.93 });
      add(square, "circle", { class: "dot", r: 0.14, cy: -0.04 });
      return square;
    });
    if (layout.hasEdges && !layout.isGraph) this.svg.append(this.edges);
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
    const [width, height] = [0, 1].map((axis) => mix(own.size[axis], other.size[axis]));
    this.places = own.places.map(
      ([x, y], index) =>
        /** @type {Pair} */ ([mix(x, other.places[index][0]), mix(y, other.places[index][1])]),
    );
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.style.flex = `${width * mix(own.isGraph ? 1 : 1.3, other.isGraph ? 1 : 1.3)} 1 0`;
    this.edges.setAttribute(
      "d",
      this.puzzle.edges.map(([a, b]) => `M${this.places[a]}L${this.places[b]}`).join(""),
    );
    this.edges.style.opacity = String(mix(own.hasEdges, other.hasEdges));
    const rounding = String(this.puzzle.rounding * mix(own.isGraph, other.isGraph));
    this.squares.forEach((square, index) => {
      square.setAttribute("transform", `translate(${this.places[index]})`);
      square.querySelectorAll(":scope > rect").forEach((rect) => rect.setAttribute("rx", rounding));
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
    this.pieces[piece].style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {Display} display @returns {void} */
  show({ cells, whereabouts, selected, legal, hinted }) {
    const { kinds, squares } = this.puzzle;
    this.whereabouts = whereabouts;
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
