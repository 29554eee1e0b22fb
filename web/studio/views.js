// The studio's two read-only views: the move graph beside the editor, and the explanation.
//
// The graph shows the zones. A zone holds pieces that can only ever change places with one another.

import { addSvg, byId } from "../page/dom.js";
import { Panel } from "../page/panel.js";
import { withPlainQuotes } from "./words.js";

/** One colour for each zone that is shown. Any further zones are only counted. */
const ZONE_COLORS = ["#4dabf7", "#69db7c", "#da77f2", "#ffa94d", "#3bc9db", "#f783ac"];
const MOST_WALKS_SHOWN = 500;

/**
 * Creates an HTML element that holds a text.
 * @param {string} tag
 * @param {string} text
 * @returns {HTMLElement}
 */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/**
 * Shows the untangled graph, with its zones shaded and listed. A `scene` of null clears the view.
 * If the board is a graph, the canvas shows it already, so its zones are only listed.
 * @param {Puzzle | null} scene
 * @param {Zone[]} zones
 * @returns {void}
 */
export function showGraph(scene, zones) {
  const layout = scene?.panels.find(({ isGraph }) => isGraph);
  byId("graph").replaceChildren();
  const shown = zones.slice(0, ZONE_COLORS.length);
  const items = shown.map((zone, index) => {
    const item = element("li", zone.text);
    if (!scene?.isOnGraph) item.style.setProperty("--zone", ZONE_COLORS[index]);
    return item;
  });
  if (zones.length > shown.length)
    items.push(element("li", `And ${zones.length - shown.length} more.`));
  byId("zones").replaceChildren(...items);
  byId("editing").classList.toggle("on-graph", scene?.isOnGraph ?? false);
  if (!scene || scene.isOnGraph) return;
  if (!layout) return byId("graph").append(element("p", "The graph has too many edges to draw."));
  const panel = new Panel(byId("graph"), scene, layout);
  addSvg(panel.svg, "g", {}).innerHTML = scene.definitions;
  panel.show({ cells: scene.start, moves: [], selected: -1, legal: [], hinted: [] });
  panel.svg.setAttribute("role", "img");
  panel.squares[0].setAttribute("tabindex", "-1");
  shown.forEach(({ squares }, index) => {
    const members = new Set(squares);
    // Zones may share squares, so each has a rim of its own width.
    const reach = 0.7 - 0.06 * (index % 3);
    layout.places.forEach(([x, y], square) => {
      const box = { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach, rx: 0.34 };
      if (members.has(scene.squares[square].name))
        addSvg(panel.underlay, "rect", { ...box, class: "zone", fill: ZONE_COLORS[index] });
    });
  });
}

/**
 * The name of a square or vertex, in quotes unless it has only letters, digits and `_`.
 * @param {string} name
 * @returns {string}
 */
function written(name) {
  return /^[\p{L}\p{N}_]+$/u.test(name) ? name : JSON.stringify(name);
}

/**
 * Fills the Explain tab with the argument, its picture and a solution. A string, such as an error
 * message, is shown in their place.
 * @param {Results["explain"] | string} explanation
 * @returns {void}
 */
export function showExplanation(explanation) {
  if (typeof explanation === "string")
    return byId("explaining").replaceChildren(element("p", explanation));
  const { report, sections, svg } = explanation;
  const text = sections.flatMap(({ heading, paragraphs }) => [
    element("h2", heading),
    ...paragraphs.map((line) => element(line.startsWith(" ") ? "pre" : "p", withPlainQuotes(line))),
  ]);
  const picture = new Image();
  picture.alt = "The argument, drawn on the graph";
  picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const walks = document.createElement("ol");
  walks.append(
    ...report.walks
      .slice(0, MOST_WALKS_SHOWN)
      .map(({ piece, squares }) => element("li", `${piece} ${squares.map(written).join("-")}`)),
  );
  byId("explaining").replaceChildren(
    text[0],
    picture,
    ...text.slice(1),
    ...(report.walks.length > 0
      ? [
          element(
            "h2",
            report.walks.length > MOST_WALKS_SHOWN ? "How a solution begins" : "A solution",
          ),
          walks,
        ]
      : []),
  );
}
