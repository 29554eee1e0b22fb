// Turns keys, clicks and drags on a panel into `Actions` on the game.

/** @import { Panel } from "./panel.js" */

/** A click that comes this soon after a drop is the browser's report of the same gesture. */
const DROP_CLICK_MILLISECONDS = 50;

/**
 * The direction of each arrow key, as `[x, y]` with y pointing down.
 * @type {Record<string, Pair>}
 */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The index of the square that an event happened on, or -1.
 * @param {EventTarget | null} target
 * @returns {number}
 */
function squareOf(target) {
  return Number(
    (target instanceof Element && target.closest(".square")?.getAttribute("data-square")) || -1,
  );
}

/**
 * The square that an arrow key moves the focus to, or `from` if there is none.
 *
 * Left and right step through all squares: in reading order on a board, and from side to side on a
 * graph. Up and down go to the nearest square in that direction, preferring one straight ahead.
 * @param {Panel} panel
 * @param {number} from
 * @param {Pair} direction
 * @returns {number}
 */
function squareTowards({ places, layout }, from, [dx, dy]) {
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

/**
 * Lets the user play on a panel with the keyboard.
 * @param {Panel} panel
 * @param {Actions} actions
 * @returns {void}
 */
export function listenToKeys(panel, actions) {
  panel.svg.addEventListener("keydown", (event) => {
    const square = squareOf(event.target);
    if (square < 0) return;
    if (event.key in ARROWS) {
      const next = squareTowards(panel, square, ARROWS[event.key]);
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

/**
 * Lets the user play on a panel by clicking and dragging, until `signal` is aborted.
 * @param {Panel} panel
 * @param {Actions} actions
 * @param {AbortSignal} signal
 * @returns {void}
 */
export function listenToPointer(panel, actions, signal) {
  /**
   * The piece that the pointer is pressed on, if any.
   * @type {{ from: number, isDragging: boolean } | null}
   */
  let press = null;
  // Squares are chosen on `click`, because a screen reader sends a click with no `pointerdown`. A
  // drag also ends with a click, which must be ignored.
  let dropTime = -Infinity;
  panel.svg.addEventListener(
    "click",
    (event) =>
      event.timeStamp - dropTime > DROP_CLICK_MILLISECONDS &&
      actions.choose(squareOf(event.target)),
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
    // A press becomes a drag once the pointer has left the piece's square.
    press.isDragging ||= Math.max(Math.abs(x - homeX), Math.abs(y - homeY)) > 0.5;
    if (!press.isDragging) return;
    if (actions.selected() !== press.from) actions.choose(press.from);
    panel.placePiece(panel.squareOfPiece.indexOf(press.from), [x, y], true);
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
