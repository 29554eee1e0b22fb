/** @import { Panel } from "./panel.js" */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {EventTarget | null} target @returns {number} */
function squareOf(target) {
  return Number(
    (target instanceof Element && target.closest(".square")?.getAttribute("data-square")) || -1,
  );
}

/**
 * Left and right pass every square: a board's in reading order, and a graph's from side to side.
 * Up and down go to the nearest, preferring those straight ahead.
 * @param {Panel} panel
 * @param {number} from
 * @param {Pair} direction
 * @returns {number}
 */
function towards({ places, layout }, from, [dx, dy]) {
  if (dx !== 0) {
    const order = [...places.keys()];
    if (layout.isGraph) order.sort((a, b) => places[a][0] - places[b][0]);
    return order[order.indexOf(from) + dx] ?? from;
  }
  const costs = places.map(([x, y]) => {
    const [across, down] = [x - places[from][0], y - places[from][1]];
    const ahead = across * dx + down * dy;
    return ahead > 0.01 ? ahead + 2 * Math.abs(across * dy - down * dx) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : from;
}

/** Lets a panel be played by keyboard. @param {Panel} panel @param {Actions} actions @returns {void} */
export function listenToKeys(panel, actions) {
  panel.svg.addEventListener("keydown", (event) => {
    const square = squareOf(event.target);
    if (square < 0) return;
    if (event.key in ARROWS) {
      const next = towards(panel, square, ARROWS[event.key]);
      panel.squares.forEach((element, index) =>
        element.setAttribute("tabindex", index === next ? "0" : "-1"),
      );
      panel.squares[next].focus();
    } else if (event.key === "Enter" || event.key === " ") actions.choose(square);
    else if (event.key === "Escape") actions.choose(-1);
    else return;
    event.preventDefault();
  });
}

/** Lets a panel be played by clicking and dragging. @param {Panel} panel @param {Actions} actions @param {AbortSignal} signal @returns {void} */
export function listenToPointer(panel, actions, signal) {
  /** @type {{ from: number, isDragging: boolean } | null} */
  let press = null;
  // A screen reader sends a click with no press, so clicks do the choosing; the one that ends a drag must not.
  let dropTime = -Infinity;
  panel.svg.addEventListener(
    "click",
    (event) => event.timeStamp - dropTime > 50 && actions.choose(squareOf(event.target)),
  );
  panel.svg.addEventListener("pointerdown", (event) => {
    const from = squareOf(event.target);
    press = event.button === 0 && actions.canDrag(from) ? { from, isDragging: false } : null;
  });
  // A finger on a piece drags it, and anywhere else scrolls the page.
  panel.svg.addEventListener("touchmove", (event) => press && event.preventDefault(), {
    passive: false,
  });
  /** @type {(event: PointerEvent) => void} */
  const drag = (event) => {
    // The keyboard may have changed the position since the press.
    if (!press || !actions.canDrag(press.from)) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      panel.svg.getScreenCTM()?.inverse(),
    );
    const [homeX, homeY] = panel.places[press.from];
    press.isDragging ||= Math.max(Math.abs(x - homeX), Math.abs(y - homeY)) > 0.5;
    if (!press.isDragging) return;
    if (actions.selected() !== press.from) actions.choose(press.from);
    panel.put(panel.whereabouts.indexOf(press.from), [x, y], true);
  };
  /** @type {(event: PointerEvent) => void} */
  const release = (event) => {
    if (press?.isDragging) {
      dropTime = event.timeStamp;
      const under = document.elementFromPoint(event.clientX, event.clientY);
      actions.drop(event.type === "pointerup" ? squareOf(under) : -1);
    }
    press = null;
  };
  window.addEventListener("pointermove", drag, { signal });
  window.addEventListener("pointerup", release, { signal });
  window.addEventListener("pointercancel", release, { signal });
}
