type Pair = [number, number];
type Color = "white" | "black";

/** A drawing of the board or of the graph, measured in tiles. */
interface Layout {
  places: Pair[];
  size: Pair;
  isGraph: boolean;
  /** Each sort of piece's edges: between squares on a graph, and between places on a board. */
  lines: { edges: Pair[]; strokes: [Pair, Pair][]; ink: string; dashes: string }[];
  /** The SVG on each square, and along the sides that are joined. */
  markings: string[];
  seams: string | null;
}

/** What a search has found. */
interface Knowledge {
  solution: Pair[];
  optimum: number | null;
  /** Why there is no solution. */
  refutation: string | null;
}

/** A move and the length left. With no move, `isExact` says that the goal cannot be reached. */
interface Advice {
  move: Pair | null;
  left: number | null;
  isExact: boolean;
}

/** What `html.rs` embeds. Squares and kinds are indices; a kind of -1 is no piece. */
interface Puzzle extends Knowledge {
  squares: {
    name: string;
    label: string;
    fill: string;
    wanted: number | null;
    isTarget: boolean;
  }[];
  /** A piece that never moves has no `sort`. */
  kinds: {
    symbol: string;
    name: string;
    color: Color | null;
    sort: string | null;
    table: number;
    alike: number;
  }[];
  /** By square: where a leaper can go. By direction and square: where a sliding piece goes next. */
  tables: { leaps: number[][]; onward: (number | null)[][] }[];
  start: number[];
  hasGoal: boolean;
  rules: RuleSet;
  panels: Layout[];
  /** The SVG of the pieces and the letters. */
  definitions: string;
  idPrefix: string;
  rounding: number;
}

interface RuleSet {
  metric: "moves" | "plays";
  turns: "any" | "alternate";
  first?: Color;
  no_attack: boolean;
}

interface State {
  /** The kind on each square. */
  cells: number[];
  /** The colour that must move, if one must. */
  turn: Color | null;
  /** Where the last move ended, or -1. */
  last: number;
  /** The length so far, in the puzzle's metric. */
  length: number;
}

/** What a panel shows. */
interface Display {
  cells: number[];
  /** Those that led there from the start. */
  moves: Pair[];
  selected: number;
  legal: number[];
  hinted: number[];
}

/** What a panel's input asks of the game. */
interface Actions {
  /** Picks a piece up, puts it down or lets it go. */
  choose(square: number): void;
  selected(): number;
  /** Puts the piece that is held down. */
  drop(square: number): void;
  canDrag(square: number): boolean;
}
