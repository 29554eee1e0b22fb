type Pair = [number, number];
type Color = "white" | "black";

/** A drawing of the board or of the graph, measured in tiles. */
interface Layout {
  places: Pair[];
  size: Pair;
  isGraph: boolean;
  hasEdges: boolean;
}

/** What `html.rs` embeds. Squares and kinds are indices; a kind of -1 is no piece. */
interface Puzzle {
  squares: {
    label: string;
    file: number;
    rank: number;
    fill: string;
    markings: string;
    wanted: number | null;
  }[];
  kinds: { name: string; color: Color | null; table: number; alike: number }[];
  /** By square: where a leaper can go. By direction and square: where a sliding piece goes next. */
  tables: { leaps: number[][]; onward: (number | null)[][] }[];
  start: number[];
  hasGoal: boolean;
  rules: {
    metric: "moves" | "plays";
    turns: "any" | "alternate";
    first?: Color;
    no_attack: boolean;
  };
  edges: Pair[];
  panels: Layout[];
  idPrefix: string;
  rounding: number;
  solution: Pair[];
  optimum: number | null;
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
  /** The square of each piece, in the order of the start. */
  whereabouts: number[];
  selected: number;
  legal: number[];
  hinted: number[];
}

/** What a panel's input asks of the game. */
interface Actions {
  /** Picks a piece up, puts it down or lets it go. */
  choose(square: number): void;
  selected(): number;
  holdsPiece(square: number): boolean;
}
