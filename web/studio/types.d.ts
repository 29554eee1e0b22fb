// The types that the studio's scripts share. Most describe the JSON that is exchanged with
// `src/front_end/studio/`. Here a square is a name, such as "a1". The vertices of a graph
// are the squares "a1", "b1" and so on; only an `Answer` calls them by their own names.

/** The library's `Spec`: a puzzle as it was written, which need not be valid. */
interface Spec {
  title: string | null;
  description: string | null;
  source: string | null;
  /**
   * Rows of `.` for a square and `#` for a hole, separated by `/`. A space and the wrap may follow,
   * as in ".../.#./... files". Or a graph, which the studio never changes.
   */
  board: string | GraphBoard;
  pieces: Piece[];
  /** The symbol of the piece on each occupied square. */
  start: Record<string, string>;
  /**
   * The symbol that each square must end with, or null if it must end empty. A square that is not
   * listed accepts anything. If the whole goal is null, the colours must swap places.
   */
  goal: Record<string, string | null> | null;
  rules: RuleSet;
  /** The answer that the puzzle's file expects. The studio does not look inside it. */
  expect: unknown;
  /** The text of `[meta]`. */
  meta?: string | null;
}

/** What the history holds: a puzzle, and the game on it as text, such as "a1-b3.b3-c1". */
interface Work {
  spec: Spec;
  moves: string;
}

/** What the user can do on the canvas. */
interface CanvasEdits {
  /** Paints a cell. The cells of one stroke come with the same `stroke`. */
  paint(name: string, tool: string, stroke?: symbol): void;
  /** Moves a piece to another cell. */
  move(from: string, to: string): void;
  /** Ends a stroke. */
  end(): void;
}

/** The puzzle to begin with, and the name and text of each built-in puzzle. */
interface Start {
  spec: Spec;
  collection: [string, string][];
}

/** How a job has ended. */
interface Reply {
  result?: unknown;
  error?: ErrorReport;
}

/**
 * Carries a job, as JSON, to the solver. It calls `onBounds` often once the job has begun. It
 * returns null if the solver cannot be reached.
 */
type Send = (
  request: string,
  signal: AbortSignal,
  onBounds: (bounds: Bounds) => void,
) => Promise<Reply | null>;

/** A graph as the board. `edges` and `holes` have indices into `vertices`. */
interface GraphBoard {
  vertices: string[];
  edges: Pair[];
  holes?: number[];
}

/** A kind of piece. */
interface Piece {
  symbol: string;
  movement: string;
  color: Color | null;
}

/** The rectangle around a board. A graph has one rank, with a cell for each vertex. */
interface Grid {
  files: number;
  ranks: number;
  /** The sides that are joined: "none", "files", "ranks" or "both". */
  wrap: string;
  /** In reading order. A cell that is not a square is a hole. */
  cells: { name: string; isSquare: boolean }[];
}

/** The position that the user is painting. */
type Layer = "start" | "goal";

/** An error of the library, with the place and the fix of each problem. */
interface ErrorReport {
  message: string;
  problems: {
    line: number | null;
    column: number | null;
    message: string;
    help: string;
    square?: string;
  }[];
  /** Whether the browser refused the solver more memory. */
  isOutOfMemory?: boolean;
}

/** The JSON of `kgraph solve`. */
interface Answer {
  status: "optimal" | "impossible" | "bounded" | "unknown";
  metric: string;
  length: number | null;
  lower_bound: number | null;
  moves: { from: string; to: string }[];
  walks: { piece: string; squares: string[] }[];
  reason?: string;
  stopped?: string;
}

interface Zone {
  squares: string[];
  text: string;
}

/** The bounds on the shortest length that a running search has reached. */
interface Bounds {
  atLeast?: number | null;
  atMost?: number | null;
}

/** The result of each job. */
interface Results {
  read: { spec: Spec; warnings: string[] };
  check: Spec;
  draw: { scene: Puzzle; zones: Zone[] | null };
  solve: Answer;
  hint: { move: [string, string] | null; left: number | null; isExact: boolean };
  explain: {
    report: Answer;
    /** A paragraph that begins with a space is a row of a table. */
    sections: { heading: string; paragraphs: string[] }[];
    svg: string;
  };
  /** `comparison` says how the puzzle that was found compares with the user's own. */
  hardest: { spec: Spec | null; comparison: "harder" | "no harder" | "unknown"; text: string };
  download: string | number[];
}
