import { add, byId, capitalised } from "../page/dom.js";
import { work } from "./api.js";
import { fileName } from "./draft.js";

/** @type {Record<string, string>} */
const PLAIN_TOOLS = { ".": "Square", "#": "Hole", "?": "Anything" };
const ROW = 20;

/** What can be painted, and the pictures of the pieces. */
export class Palette {
  constructor() {
    /** `.`, `#`, `?` or a piece's symbol. */
    this.tool = "#";
    /** @type {Piece[]} */
    this.pieces = [];
    /** A drawing that has each of them. @type {Puzzle | null} */
    this.scene = null;
    /** @type {Layer} */
    this.layer = "start";
  }

  /** Has the library draw these pieces. False if it had them already, or has been given others since. @param {Piece[]} pieces @returns {Promise<boolean>} */
  async load(pieces) {
    if (JSON.stringify(pieces) === JSON.stringify(this.pieces)) return false;
    this.pieces = pieces;
    const start = pieces.map(({ symbol }, index) => [
      fileName((index % ROW) + 1) + (Math.floor(index / ROW) + 1),
      symbol,
    ]);
    const board = `${Math.min(pieces.length, ROW)}x${Math.ceil(pieces.length / ROW)}`;
    const { scene } = await work("draw", { board, pieces, start: Object.fromEntries(start) });
    if (pieces !== this.pieces) return false;
    this.scene = scene;
    byId("art").innerHTML = scene.definitions;
    this.show(this.layer);
    return true;
  }

  /** @param {string | null | undefined} symbol @returns {string} */
  picture(symbol) {
    const index = this.scene?.kinds.findIndex((kind) => kind.symbol === symbol) ?? -1;
    return index < 0 ? "#nothing" : `#${this.scene?.idPrefix}p${index}`;
  }

  /** @param {string} symbol @returns {string} */
  name(symbol) {
    return this.scene?.kinds.find((kind) => kind.symbol === symbol)?.name ?? symbol;
  }

  /** The tool that a key stands for. @param {string} key @returns {string | undefined} */
  typed(key) {
    const tools = [...Object.keys(PLAIN_TOOLS), ...this.pieces.map(({ symbol }) => symbol)];
    return tools.find((tool) => tool === key) ?? tools.find((tool) => tool.toLowerCase() === key);
  }

  /** @param {string} tool @returns {void} */
  choose(tool) {
    this.tool = tool;
    for (const button of byId("tools").children)
      button.setAttribute("aria-pressed", String(button.getAttribute("data-tool") === tool));
  }

  /** @param {Layer} layer @returns {void} */
  show(layer) {
    this.layer = layer;
    const tools = [
      ...(layer === "goal" ? ".#?" : ".#"),
      ...this.pieces.map(({ symbol }) => symbol),
    ];
    const buttons = tools.map((tool) => {
      const button = document.createElement("button");
      const word =
        tool === "." && layer === "goal"
          ? "Empty"
          : Object.hasOwn(PLAIN_TOOLS, tool) && PLAIN_TOOLS[tool];
      if (word) button.textContent = word;
      else
        add(add(button, "svg", { viewBox: "-.45 -.5 .8 .8" }), "use", { href: this.picture(tool) });
      button.setAttribute("data-tool", tool);
      button.setAttribute("aria-label", word || capitalised(this.name(tool)));
      button.title = `${button.getAttribute("aria-label")} (key ${tool})`;
      button.addEventListener("click", () => this.choose(tool));
      return button;
    });
    byId("tools").replaceChildren(...buttons);
    this.choose(tools.includes(this.tool) ? this.tool : ".");
  }
}
