// The types that the page's scripts share. `src/render/writers/html.rs` writes `Puzzle` and
// `Layout` as JSON.
//
// A square is an index into `Puzzle.squares`, and a kind of piece is an index into `Puzzle.kinds`.
// A kind of -1 means an empty square. A length is counted in the puzzle's metric.

/** A move or an edge as two squares, or a point as `[x, y]`. */
type Pair = [number, number];
type Color = "white" | "black";

/** A drawing of the board or of the graph, in units of the side of one square. */
interface Layout {
  /** The centre of each square. */
  places: Pair[];
  size: Pair;
  isGraph: boolean;
  /**
   * The lines that show moves, in groups of one colour and dash pattern. A graph has `edges`, which
   * are pairs of squares. A board has `strokes`, which are pairs of points.
   */
  lines: { edges: Pair[]; strokes: [Pair, Pair][]; ink: string; dashes: string }[];
  /** For each square, the SVG of its name and its goal mark. */
  markings: string[];
  /** The SVG that marks the joined sides of a wrapped board. */
  seams: string | null;
  /** The line round a board and its holes, as the commands of an SVG path. */
  outline: string;
}

/** What the library's search has found out about a puzzle. */
interface SearchResult {
  /** The moves of the best known solution. It is empty if none is known. */
  solution: Pair[];
  /** The length of a shortest solution, if that is proved. */
  optimum: number | null;
  /** Why there is no solution, if that is proved. */
  refutation: string | null;
}

/** A hint. */
interface Advice {
  move: Pair | null;
  /** The length from here to the goal, including `move`. */
  left: number | null;
  /** With a move: no solution is shorter than `left`. Without one: the goal cannot be reached. */
  isExact: boolean;
}

/** A message to the player, with the squares or the id of the button that it points to. */
interface Remark {
  text: string;
  squares?: number[];
  button?: string;
}

/** What the player needs from the page or the studio. A game is text, such as "a1-b3.b3-c1". */
interface Host {
  /** Searches for a hint. */
  search(game: import("./game.js").Game, signal: AbortSignal): Promise<Advice>;
  /** Records the game in the history. The host then has the player load it. */
  save(moves: string): void;
  /** The games on this puzzle that Undo leads to, the nearest first. */
  earlierGames(): string[];
}

/** All that the scripts know about a puzzle. */
interface Puzzle extends SearchResult {
  squares: {
    /** The name in the page's address, such as "a1". A graph's vertices have such names too. */
    name: string;
    /** The name in the moves that `kgraph verify` reads. */
    written: string;
    /** The name that is shown to the user. */
    label: string;
    fill: string;
    /** The kind that the goal wants here: -1 for an empty square, or null if anything will do. */
    wanted: number | null;
    /** Whether to highlight the square, as one of the few on which the goal places a piece. */
    isTarget: boolean;
  }[];
  /** The kinds of piece. */
  kinds: {
    symbol: string;
    name: string;
    color: Color | null;
    /** The name of the movement, such as "knight", or null for a piece that never moves. */
    sort: string | null;
    /** An index into `tables`. */
    table: number;
    /** Kinds that the goal treats as interchangeable have the same number here. */
    alike: number;
  }[];
  /**
   * One move table for each movement. For a leaper, `leaps[square]` lists where it can go. For a
   * sliding piece, `onward[direction][square]` is the next square of a ray, or null at its end.
   */
  tables: { leaps: number[][]; onward: (number | null)[][] }[];
  /** The kind on each square at the start. */
  start: number[];
  /** Whether the board is a graph, whose vertices are the `squares`. */
  isOnGraph: boolean;
  hasGoal: boolean;
  hasHints: boolean;
  /** The goal and the rules, in sentences. */
  task: string[];
  rules: RuleSet;
  panels: Layout[];
  /** The SVG definitions of the pieces and the letters. */
  definitions: string;
  /** The picture of kind 3 has the id `${idPrefix}p3`. */
  idPrefix: string;
  /** The corner radius of a graph's nodes. */
  rounding: number;
}

/** Several puzzles on one page. `src/render/pack_page.rs` writes it. */
interface Pack {
  title: string;
  levels: Level[];
  /** The lines of all the levels' `definitions`, each once. */
  definitions: string[];
}

interface Level {
  /** The name under which the browser remembers the player's progress. */
  key: string;
  title: string;
  description: string | null;
  source: string | null;
  /** A sentence with the length to aim for. */
  target: string | null;
  /** Indices into the pack's `definitions`. They take the place of the puzzle's own. */
  definitions: number[];
  puzzle: Puzzle;
}

/** The player's game on a level, and the length of their shortest solution of it. */
interface Progress {
  moves: string;
  best: number | null;
}

/** The `[rules]` of a puzzle file. */
interface RuleSet {
  /** With "plays", consecutive moves of one piece count once. */
  metric: "moves" | "plays";
  turns: "any" | "alternate";
  first?: Color;
  no_attack: boolean;
}

/** A position, with what the rules need to know about the moves that led to it. */
interface State {
  /** The kind on each square. */
  cells: number[];
  /** The colour that must move, if one must. */
  turn: Color | null;
  /** The square on which the last move ended, or -1. */
  last: number;
  /** The length so far, in the puzzle's metric. */
  length: number;
}

/** What a panel shows. */
interface Display {
  cells: number[];
  /** The moves that led from the start to this position. */
  moves: Pair[];
  /** The square of the piece that the user has picked up, or -1. */
  selected: number;
  /** The squares that the selected piece may move to. */
  legal: number[];
  /** The squares that a hint points at. */
  hinted: number[];
}

/** What the keyboard and the pointer can do to the game. A square of -1 means no square. */
interface Actions {
  /** Picks up the piece on the square, moves the selected piece there, or lets the piece go. */
  choose(square: number): void;
  selected(): number;
  /** Ends a drag by moving the selected piece to the square. */
  drop(square: number): void;
  canDrag(square: number): boolean;
}
