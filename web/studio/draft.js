/** The puzzle being drawn. Each change gives a new spec, so that old ones can be gone back to. */

export const LONGEST_SIDE = 40;

/** @param {number} file @returns {string} */
export function fileName(file) {
  const last = String.fromCharCode(97 + ((file - 1) % 26));
  return file > 26 ? fileName(Math.floor((file - 1) / 26)) + last : last;
}

/** @param {Spec} spec @returns {{ files: number, ranks: number, wrap: string, cells: { name: string, isSquare: boolean }[] }} */
export function frame(spec) {
  const [diagram, wrap = "none"] = spec.board.split(" ");
  const rows = diagram.split("/");
  const cells = rows.flatMap((row, index) =>
    [...row].map((cell, file) => ({
      name: fileName(file + 1) + (rows.length - index),
      isSquare: cell === ".",
    })),
  );
  return { files: rows[0].length, ranks: rows.length, wrap, cells };
}

/**
 * The spec on another board, less whatever has lost its square. Squares keep their names.
 * @param {Spec} spec
 * @param {{ files?: number, ranks?: number, wrap?: string }} changes
 * @param {Record<string, boolean>} toggled
 * @returns {Spec}
 */
export function reshaped(spec, changes, toggled = {}) {
  const { files, ranks, wrap, cells } = { ...frame(spec), ...changes };
  const isSquare = {
    ...Object.fromEntries(cells.map((cell) => [cell.name, cell.isSquare])),
    ...toggled,
  };
  const names = Array.from({ length: ranks }, (_, row) =>
    Array.from({ length: files }, (_, file) => fileName(file + 1) + (ranks - row)),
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

/** @param {Spec} spec @param {string} symbol @returns {Piece | undefined} */
function pieceOf(spec, symbol) {
  return spec.pieces.find((piece) => piece.symbol === symbol);
}

/** The squares of the pieces that move like this one, of its colour or of the other. @param {Spec} spec @param {string} symbol @param {boolean} isOpposite @returns {string[]} */
function army(spec, symbol, isOpposite) {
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

/** The goal square by square, even if it is a swap. @param {Spec} spec @returns {Record<string, string | null>} */
export function drawnGoal(spec) {
  if (spec.goal) return spec.goal;
  const wanted = Object.entries(spec.start).flatMap(([name, symbol]) => {
    const partner = army(spec, symbol, true)[army(spec, symbol, false).indexOf(name)];
    return partner ? [[name, spec.start[partner]]] : [];
  });
  return Object.fromEntries(wanted);
}

/** Paints `#`, `.`, `?` or a piece's symbol on a cell. @param {Spec} spec @param {Layer} layer @param {string} name @param {string} tool @returns {Spec} */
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

/** The squares behind a mistake in the counts, which the library gives no place. @param {Spec} spec @returns {string[]} */
export function surplus(spec) {
  const { start, goal } = spec;
  if (!goal)
    return Object.keys(start).filter(
      (name) => army(spec, start[name], false).length > army(spec, start[name], true).length,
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

/** Without the pieces that are only in the palette. @param {Spec} spec @returns {Spec} */
export function trimmed(spec) {
  const used = [...Object.values(spec.start), ...Object.values(spec.goal ?? {})];
  return { ...spec, pieces: spec.pieces.filter(({ symbol }) => used.includes(symbol)) };
}

/** @type {Record<string, string>} */
const SYMBOLS = {
  knight: "WB",
  king: "Kk",
  queen: "Qq",
  rook: "Rr",
  bishop: "♗♝",
  camel: "Cc",
  zebra: "Zz",
  none: "XX",
};

/** With one more kind of piece, which is the last. Those of no colour are numbered. @param {Spec} spec @param {string} movement @param {Color | null} color @returns {Spec} */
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

/** With a knight of each colour to paint with. @param {Spec} spec @returns {Spec} */
export function withKnights(spec) {
  for (const color of /** @type {Color[]} */ (["white", "black"])) {
    if (!spec.pieces.some((piece) => piece.movement === "knight" && piece.color === color))
      spec = withPiece(spec, "knight", color);
  }
  return spec;
}
