/** The library's `Spec`. Its board is rows of `.` and `#` apart by `/`, and then any wrap. */
interface Spec {
  title: string | null;
  description: string | null;
  source: string | null;
  board: string;
  pieces: Piece[];
  start: Record<string, string>;
  /** By square: a symbol, or null for an empty square. Without it the goal is a swap. */
  goal: Record<string, string | null> | null;
  rules: RuleSet;
  expect: unknown;
  /** The text of `[meta]`. */
  meta?: string | null;
}

interface Piece {
  symbol: string;
  movement: string;
  color: Color | null;
}

type Layer = "start" | "goal";

/** The library's errors, as JSON. */
interface Mistake {
  message: string;
  problems: {
    line: number | null;
    column: number | null;
    message: string;
    help: string;
    square?: string;
  }[];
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

interface Bounds {
  atLeast?: number | null;
  atMost?: number | null;
}

/** What `work.rs` answers to each task. */
interface Results {
  read: { spec: Spec; warnings: string[] };
  check: Spec;
  draw: { scene: Puzzle; zones: Zone[] | null };
  solve: Answer;
  hint: { move: [string, string] | null; left: number | null; isExact: boolean };
  explain: {
    report: Answer & { covered: number | null };
    argument: string[];
    conclusion: string;
    svg: string;
  };
  hardest: { report: { exhaustive: boolean }; spec: Spec | null };
  download: string | number[];
}
