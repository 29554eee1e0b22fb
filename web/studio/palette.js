// The row of tools that the user paints with. It also holds the pictures of the pieces, which the
// canvas uses too.

import { addSvg, byId, capitalised } from "../page/dom.js";
import { runJob } from "./api.js";
import { fileLetters, isOnGraph, usualMovement } from "./draft.js";
import { showMenu } from "./menu.js";

/**
 * The tools that are not pieces, with the words on their buttons.
 * @type {Record<string, string>}
 */
const PLAIN_TOOLS = { ".": "Square", "#": "Hole", "?": "Anything" };
/** The width of the board on which `load` has the pieces drawn. */
const PIECES_PER_RANK = 20;
/** The pieces that can be added to a grid. */
const GRID_PIECES = "king queen rook bishop knight camel zebra wazir ferz".split(" ");

/**
 * Opens the menu of further pieces. The pieces of chess and the other leapers need a grid.
 * @param {Spec} spec
 * @param {(movement: string, color: Color | null) => void} add
 * @returns {void}
 */
export function showMorePieces(spec, add) {
  /** @type {[string, () => void][]} */
  const entries = [
    [`Numbered ${isOnGraph(spec) ? "piece" : "knight"}`, () => add(usualMovement(spec), null)],
    ["Stone that never moves", () => add("none", null)],
  ];
  for (const movement of isOnGraph(spec) ? ["edge"] : GRID_PIECES) {
    const name = movement === "edge" ? "piece" : movement;
    for (const color of /** @type {Color[]} */ (["white", "black"]))
      entries.push([`${capitalised(color)} ${name}`, () => add(movement, color)]);
  }
  showMenu("Add a kind of piece", entries);
}

/** The tools, and which of them is chosen. */
export class Palette {
  constructor() {
    /** The chosen tool: `.`, `#`, `?` or the symbol of a piece. */
    this.tool = "#";
    /** @type {Piece[]} */
    this.pieces = [];
    /**
     * The solver's drawing of a board with one piece of each kind.
     * @type {Puzzle | null}
     */
    this.scene = null;
    /** @type {Layer} */
    this.layer = "start";
    /** Whether the board is a graph, which cannot be given holes. */
    this.isOnGraph = false;
  }

  /**
   * Gets the pictures of a spec's pieces, by asking the solver to draw a board with one of each.
   * Returns whether the pictures changed. They do not if the pieces were already loaded, or if a
   * later call has overtaken this one.
   * @param {Spec} spec
   * @returns {Promise<boolean>}
   */
  async load(spec) {
    const { pieces } = spec;
    if (JSON.stringify(pieces) === JSON.stringify(this.pieces)) return false;
    this.pieces = pieces;
    this.isOnGraph = isOnGraph(spec);
    const files = this.isOnGraph ? pieces.length : Math.min(pieces.length, PIECES_PER_RANK);
    const start = pieces.map(({ symbol }, index) => [
      fileLetters((index % files) + 1) + (Math.floor(index / files) + 1),
      symbol,
    ]);
    const board = this.isOnGraph
      ? { vertices: pieces.map(({ symbol }) => symbol), edges: [] }
      : `${files}x${Math.ceil(pieces.length / files)}`;
    const { scene } = await runJob("draw", { board, pieces, start: Object.fromEntries(start) });
    if (pieces !== this.pieces) return false;
    this.scene = scene;
    byId("art").innerHTML = scene.definitions;
    this.show(this.layer);
    return true;
  }

  /**
   * The `href` of a piece's picture. For an unknown symbol it refers to no element.
   * @param {string | null | undefined} symbol
   * @returns {string}
   */
  picture(symbol) {
    const index = this.scene?.kinds.findIndex((kind) => kind.symbol === symbol) ?? -1;
    return index < 0 ? "#nothing" : `#${this.scene?.idPrefix}p${index}`;
  }

  /**
   * The name of a piece, or its symbol until the pictures are loaded.
   * @param {string} symbol
   * @returns {string}
   */
  name(symbol) {
    return this.scene?.kinds.find((kind) => kind.symbol === symbol)?.name ?? symbol;
  }

  /**
   * The tool that a key stands for. A lower-case letter also stands for its capital.
   * @param {string} key
   * @returns {string | undefined}
   */
  toolForKey(key) {
    const tools = [...Object.keys(PLAIN_TOOLS), ...this.pieces.map(({ symbol }) => symbol)];
    return tools.find((tool) => tool === key) ?? tools.find((tool) => tool.toLowerCase() === key);
  }

  /**
   * @param {string} tool
   * @returns {void}
   */
  choose(tool) {
    this.tool = tool;
    for (const button of byId("tools").children)
      button.setAttribute("aria-pressed", String(button.getAttribute("data-tool") === tool));
  }

  /**
   * Rebuilds the buttons for painting the start or the goal. Only the goal has the tool `?`.
   * @param {Layer} layer
   * @returns {void}
   */
  show(layer) {
    this.layer = layer;
    const tools = [
      ...(this.isOnGraph ? "." : ".#"),
      ...(layer === "goal" ? "?" : ""),
      ...this.pieces.map(({ symbol }) => symbol),
    ];
    const buttons = tools.map((tool) => {
      const button = document.createElement("button");
      const word =
        tool === "." && (layer === "goal" || this.isOnGraph)
          ? "Empty"
          : Object.hasOwn(PLAIN_TOOLS, tool) && PLAIN_TOOLS[tool];
      if (word) button.textContent = word;
      else
        addSvg(addSvg(button, "svg", { viewBox: "-.45 -.5 .8 .8" }), "use", {
          href: this.picture(tool),
        });
      button.setAttribute("data-tool", tool);
      button.setAttribute("aria-label", word || capitalised(this.name(tool)));
      button.title = `${button.getAttribute("aria-label")} (key ${tool})`;
      button.addEventListener("click", () => this.choose(tool));
      return button;
    });
    byId("tools").replaceChildren(...buttons);
    if (this.pieces.length > 0) this.choose(tools.includes(this.tool) ? this.tool : ".");
  }
}
