// Functions that read and edit the `Spec` of the puzzle being drawn. An edit returns a new spec and
// leaves the old one unchanged, so that undo only has to keep the old specs.

/** The most files or ranks. The solver has the same limit. */
export const LONGEST_SIDE = 40;

/**
 * The letters of a file of the board, counted from 1: "a" to "z", and then "aa", "ab" and so on.
 * @param {number} file
 * @returns {string}
 */
export function fileLetters(file) {
  const last = String.fromCharCode(97 + ((file - 1) % 26));
  return file > 26 ? fileLetters(Math.floor((file - 1) / 26)) + last : last;
}

/**
 * @param {Spec} spec
 * @returns {boolean}
 */
export function isOnGraph(spec) {
  return typeof spec.board !== "string";
}

/**
 * Parses the board of a spec.
 * @param {Spec} spec
 * @returns {Grid}
 */
export function gridOf({ board }) {
  const text =
    typeof board === "string"
      ? board
      : board.vertices.map((_, vertex) => (board.holes?.includes(vertex) ? "#" : ".")).join("");
  const [diagram, wrap = "none"] = text.split(" ");
  const rows = diagram.split("/");
  const cells = rows.flatMap((row, index) =>
    [...row].map((cell, file) => ({
      name: fileLetters(file + 1) + (rows.length - index),
      isSquare: cell === ".",
    })),
  );
  return { files: rows[0].length, ranks: rows.length, wrap, cells };
}

/**
 * The spec with another size or wrap. `toggled` turns the named cells into squares (true) or holes
 * (false), and new cells are squares. Squares keep their names. Pieces and goals whose square is
 * gone are dropped. A graph keeps its shape.
 * @param {Spec} spec
 * @param {{ files?: number, ranks?: number, wrap?: string }} changes
 * @param {Record<string, boolean>} toggled
 * @returns {Spec}
 */
export function reshaped(spec, changes, toggled = {}) {
  if (isOnGraph(spec)) return { ...spec, start: { ...spec.start } };
  const { files, ranks, wrap, cells } = { ...gridOf(spec), ...changes };
  const isSquare = {
    ...Object.fromEntries(cells.map((cell) => [cell.name, cell.isSquare])),
    ...toggled,
  };
  const names = Array.from({ length: ranks }, (_, row) =>
    Array.from({ length: files }, (_, file) => fileLetters(file + 1) + (ranks - row)),
  );
  const squares = new Set(names.flat().filter((name) => isSquare[name] ?? true));
  const diagram = names
    .map((row) => row.map((name) => (squares.has(name) ? "." : "#")).join(""))
    .join("/");
  /** @type {<T>(marks: Record<string, T>) => Record<string, T>} */
  const kept = (marks) =>
    Object.fromEntries(Object.entries(marks).filter(([name]) => squares.has(name)));
  return {
    ...spec,
    board: wrap === "none" ? diagram : `${diagram} ${wrap}`,
    start: kept(spec.start),
    goal: spec.goal && kept(spec.goal),
  };
}

/**
 * @param {Spec} spec
 * @param {string} symbol
 * @returns {Piece | undefined}
 */
function pieceOf(spec, symbol) {
  return spec.pieces.find((piece) => piece.symbol === symbol);
}

/**
 * The start squares of the pieces that move as the piece with `symbol` does, and have its colour
 * ("own") or the other colour ("opposite"). A piece with no colour has neither army.
 * @param {Spec} spec
 * @param {string} symbol
 * @param {"own" | "opposite"} side
 * @returns {string[]}
 */
function army(spec, symbol, side) {
  const isOpposite = side === "opposite";
  const own = pieceOf(spec, symbol);
  return Object.keys(spec.start).filter((name) => {
    const other = pieceOf(spec, spec.start[name]);
    return (
      own?.color &&
      other?.color &&
      other.movement === own.movement &&
      (other.color !== own.color) === isOpposite
    );
  });
}

/**
 * The goal, square by square. A swap is spelled out by pairing each piece with one of the opposite
 * army.
 * @param {Spec} spec
 * @returns {Record<string, string | null>}
 */
export function drawnGoal(spec) {
  if (spec.goal) return spec.goal;
  const wanted = Object.entries(spec.start).flatMap(([name, symbol]) => {
    const partner = army(spec, symbol, "opposite")[army(spec, symbol, "own").indexOf(name)];
    return partner ? [[name, spec.start[partner]]] : [];
  });
  return Object.fromEntries(wanted);
}

/**
 * The spec after painting one cell. The tool is `#` for a hole, `.` for an empty square, `?` for a
 * square on which the goal accepts anything, or the symbol of a piece.
 * @param {Spec} spec
 * @param {Layer} layer
 * @param {string} name
 * @param {string} tool
 * @returns {Spec}
 */
export function painted(spec, layer, name, tool) {
  const next = reshaped(spec, {}, { [name]: tool !== "#" });
  if (tool === "#") return next;
  if (layer === "start") {
    if (tool === "." || tool === "?") delete next.start[name];
    else next.start[name] = tool;
  } else {
    next.goal = { ...drawnGoal(next) };
    if (tool === "?") delete next.goal[name];
    else next.goal[name] = tool === "." ? null : tool;
  }
  return next;
}

/**
 * The spec after dragging the piece on `from` to `to`. The two cells exchange their contents, and a
 * hole at `to` becomes a square.
 * @param {Spec} spec
 * @param {Layer} layer
 * @param {string} from
 * @param {string} to
 * @returns {Spec}
 */
export function moved(spec, layer, from, to) {
  const symbols = layer === "start" ? spec.start : drawnGoal(spec);
  /** @type {(name: string) => string} */
  const toolOf = (name) => symbols[name] ?? (name in symbols ? "." : "?");
  return painted(painted(spec, layer, to, toolOf(from)), layer, from, toolOf(to));
}

/**
 * The spec with no holes, no pieces and no words.
 * @param {Spec} spec
 * @returns {Spec}
 */
export function cleared(spec) {
  const board = typeof spec.board === "string" ? spec.board.replaceAll("#", ".") : spec.board;
  return { ...spec, title: null, description: null, source: null, board, start: {}, goal: null };
}

/**
 * The squares to highlight when the numbers of pieces do not match, since the library's error names
 * no square. For a swap they are those of the larger army. Otherwise they are the goal's squares
 * for a piece that the start has too few of, or failing that, the start's squares of a piece that
 * the goal has fewer of.
 * @param {Spec} spec
 * @returns {string[]}
 */
export function miscountedSquares(spec) {
  const { start, goal } = spec;
  if (!goal)
    return Object.keys(start).filter(
      (name) => army(spec, start[name], "own").length > army(spec, start[name], "opposite").length,
    );
  /** @type {(marks: Record<string, string | null>, symbol: string | null) => number} */
  const count = (marks, symbol) => Object.values(marks).filter((other) => other === symbol).length;
  const overasked = Object.keys(goal).filter(
    (name) => goal[name] && count(goal, goal[name]) > count(start, goal[name]),
  );
  return overasked.length > 0
    ? overasked
    : Object.keys(start).filter((name) => count(start, start[name]) > count(goal, start[name]));
}

/**
 * The spec without the kinds of piece that are in the palette, but in neither start nor goal.
 * @param {Spec} spec
 * @returns {Spec}
 */
export function withoutUnusedPieces(spec) {
  const used = [...Object.values(spec.start), ...Object.values(spec.goal ?? {})];
  return { ...spec, pieces: spec.pieces.filter(({ symbol }) => used.includes(symbol)) };
}

/**
 * The usual symbols for each movement: white's, and then black's.
 * @type {Record<string, string>}
 */
const SYMBOLS = {
  knight: "WB",
  edge: "WB",
  king: "Kk",
  queen: "Qq",
  rook: "Rr",
  bishop: "♗♝",
  camel: "Cc",
  zebra: "Zz",
  none: "XX",
};

/**
 * The spec with one more kind of piece, at the end of its list. The piece gets its usual symbol, or
 * else a free letter or number. A piece that moves and has no colour always gets a number.
 * @param {Spec} spec
 * @param {string} movement
 * @param {Color | null} color
 * @returns {Spec}
 */
export function withPiece(spec, movement, color) {
  const isNumbered = !color && movement !== "none";
  const usual = isNumbered
    ? []
    : [
        SYMBOLS[movement]?.[color === "black" ? 1 : 0],
        ...(color === "black" ? "adefghjm" : "ADEFGHJM"),
      ];
  const numbers = Array.from({ length: spec.pieces.length + 1 }, (_, index) => String(index + 1));
  const symbol = [...usual, ...numbers].find((symbol) => symbol && !pieceOf(spec, symbol)) ?? "";
  return { ...spec, pieces: [...spec.pieces, { symbol, movement, color }] };
}

/**
 * The movement of the usual piece: a knight's on a grid, and along an edge on a graph.
 * @param {Spec} spec
 * @returns {string}
 */
export function usualMovement(spec) {
  return isOnGraph(spec) ? "edge" : "knight";
}

/**
 * The spec with the usual piece of each colour among its kinds, so that the palette offers both.
 * @param {Spec} spec
 * @returns {Spec}
 */
export function withUsualPieces(spec) {
  const movement = usualMovement(spec);
  for (const color of /** @type {Color[]} */ (["white", "black"])) {
    if (!spec.pieces.some((piece) => piece.movement === movement && piece.color === color))
      spec = withPiece(spec, movement, color);
  }
  return spec;
}
