import { add, byId } from "../page/dom.js";
import { drawnGoal, fileName, frame } from "./draft.js";

/** @import { Palette } from "./palette.js" */

/** The board that is painted on, by mouse, touch or keyboard. */
export class Canvas {
  /**
   * @param {Palette} palette
   * @param {(name: string, tool: string, continues: boolean) => void} paint `continues` is set within a stroke.
   */
  constructor(palette, paint) {
    this.palette = palette;
    this.svg = byId("canvas");
    /** @type {SVGGElement[]} */
    this.cells = [];
    this.files = 0;
    /** The cells of the stroke being made. @type {Set<string> | null} */
    let stroke = null;
    /** @type {(event: PointerEvent) => void} */
    const extend = (event) => {
      const name = nameOf(document.elementFromPoint(event.clientX, event.clientY));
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
    // A screen reader sends a click with no press.
    this.svg.addEventListener("click", (event) => {
      const name = nameOf(event.target);
      if (name && event.detail === 0) paint(name, palette.tool, false);
    });
    this.svg.addEventListener("keydown", (event) => {
      const name = nameOf(event.target);
      if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.files, ArrowDown: this.files }[
        event.key
      ];
      const tool =
        { Enter: palette.tool, " ": palette.tool, Delete: ".", Backspace: "." }[event.key] ??
        palette.typed(event.key);
      if (step) this.focus(this.cells.findIndex((cell) => cell === event.target) + step);
      else if (tool) paint(name, tool, false);
      else return;
      event.preventDefault();
    });
  }

  /** @param {number} index @returns {void} */
  focus(index) {
    if (!this.cells[index]) return;
    this.cells.forEach((cell, other) =>
      cell.setAttribute("tabindex", other === index ? "0" : "-1"),
    );
    this.cells[index].focus();
  }

  /** @param {number} files @param {number} ranks @returns {void} */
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
      add(this.svg, "text", {
        x,
        y,
        "font-size": Math.min(0.6 * margin, 0.6),
        "aria-hidden": "true",
      }).textContent = text;
    };
    for (let file = 0; file < files; file++)
      label(fileName(file + 1), file + 0.5, ranks + margin / 2);
    for (let row = 0; row < ranks; row++) label(String(ranks - row), -margin / 2, row + 0.5);
    this.cells = Array.from({ length: files * ranks }, (_, index) => {
      const [file, row] = [index % files, Math.floor(index / files)];
      const cell = add(this.svg, "g", {
        class: (file + ranks - row) % 2 ? "cell dark" : "cell",
        role: "button",
        tabindex: index === 0 ? 0 : -1,
        transform: `translate(${file + 0.5} ${row + 0.5})`,
      });
      add(cell, "rect", { class: "tile", x: -0.49, y: -0.49, width: 0.98, height: 0.98 });
      add(cell, "use", { y: 0.1 });
      add(cell, "use", { transform: "translate(.33 -.28) scale(.38)" });
      add(cell, "text", { "font-size": 0.4 });
      add(cell, "rect", { class: "ring", x: -0.45, y: -0.45, width: 0.9, height: 0.9 });
      return cell;
    });
  }

  /** @param {Spec} spec @param {Layer} layer @param {string[]} mistaken @returns {void} */
  show(spec, layer, mistaken) {
    const { files, ranks, cells } = frame(spec);
    if (files !== this.files || cells.length !== this.cells.length) this.resize(files, ranks);
    const goal = drawnGoal(spec);
    cells.forEach(({ name, isSquare }, index) => {
      const cell = this.cells[index];
      const symbol = layer === "start" ? spec.start[name] : goal[name];
      const isOpen = isSquare && layer === "goal" && symbol === undefined;
      const [large, small] = cell.querySelectorAll("use");
      point(large, this.palette.picture(symbol));
      point(small, this.palette.picture(layer === "start" ? goal[name] : null));
      cell.querySelectorAll("text").forEach((text) => (text.textContent = isOpen ? "?" : ""));
      cell.classList.toggle("hole", !isSquare);
      cell.classList.toggle("mistaken", mistaken.includes(name));
      const content = symbol
        ? this.palette.name(symbol)
        : !isSquare
          ? "hole"
          : isOpen
            ? "anything"
            : "empty";
      cell.setAttribute("data-name", name);
      cell.setAttribute(
        "aria-label",
        `${name}, ${content}${mistaken.includes(name) ? ", mistake" : ""}`,
      );
    });
  }
}

/** @param {EventTarget | null} target @returns {string | null | undefined} */
function nameOf(target) {
  return target instanceof Element ? target.closest(".cell")?.getAttribute("data-name") : null;
}

/** Setting it again would have the browser copy the picture again. @param {SVGUseElement} use @param {string} href @returns {void} */
function point(use, href) {
  if (use.getAttribute("href") !== href) use.setAttribute("href", href);
}
