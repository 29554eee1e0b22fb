// The rules of a move, for playing in the browser. They must agree with `src/puzzle/legal.rs`.
//
// The geometry is not repeated here: where a piece can go comes from the library's move tables,
// which are part of the `Puzzle`. This file adds blocking, turns, the ban on attacks, and the goal.

/** The rules of one puzzle. No method changes the `State` that it is given. */
export class Rules {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  /** @returns {State} */
  start() {
    return { cells: this.puzzle.start, turn: this.puzzle.rules.first ?? null, last: -1, length: 0 };
  }

  /**
   * @param {Pair} move
   * @returns {string}
   */
  moveInWords([from, to]) {
    return `${this.puzzle.squares[from].label} to ${this.puzzle.squares[to].label}`;
  }

  /**
   * The squares that the piece on `from` moves to or attacks, whether they are occupied or not. A
   * sliding piece's ray ends on the first occupied square.
   * @param {number[]} cells
   * @param {number} from
   * @returns {number[]}
   */
  reach(cells, from) {
    const { leaps, onward } = this.puzzle.tables[this.puzzle.kinds[cells[from]].table];
    const squares = [...(leaps[from] ?? [])];
    for (const next of onward) {
      // On a wrapped board a ray can come round to its start, or meet another ray.
      for (let square = next[from]; square !== null && square !== from; square = next[square]) {
        squares.push(square);
        if (cells[square] >= 0) break;
      }
    }
    return [...new Set(squares)];
  }

  /**
   * Finds a piece that attacks one of the other colour. Returns the squares of the attacker and its
   * target, or null.
   * @param {number[]} cells
   * @returns {Pair | null}
   */
  findAttack(cells) {
    /** @type {(square: number) => Color | null} */
    const color = (square) => (cells[square] < 0 ? null : this.puzzle.kinds[cells[square]].color);
    for (let from = 0; from < cells.length; from++) {
      if (!color(from)) continue;
      const to = this.reach(cells, from).find((to) => color(to) && color(to) !== color(from));
      if (to !== undefined) return [from, to];
    }
    return null;
  }

  /**
   * Why the piece on `from` may not move at all, or "" if it may move.
   * @param {State} state
   * @param {number} from
   * @returns {string}
   */
  whyImmobile(state, from) {
    const { color, sort } = this.puzzle.kinds[state.cells[from]];
    if (!sort) return "it never moves";
    return state.turn && color !== state.turn
      ? `it is ${state.turn === "white" ? "White" : "Black"}'s turn`
      : "";
  }

  /**
   * Why a move is illegal, or "" if it is legal. The move must start on a piece.
   * @param {State} state
   * @param {Pair} move
   * @returns {string}
   */
  refusal(state, [from, to]) {
    const { kinds, squares, rules } = this.puzzle;
    /** @type {(cells: number[], square: number) => string} */
    const piece = (cells, square) => `the ${kinds[cells[square]].name} on ${squares[square].label}`;
    const reason = this.whyImmobile(state, from);
    if (reason) return reason;
    if (!this.reach(state.cells, from).includes(to)) {
      if (this.puzzle.isOnGraph) return "no edge joins them";
      // If the piece could make the move when alone on the board, another piece must block it.
      const alone = state.cells.map((kind, square) => (square === from ? kind : -1));
      return this.reach(alone, from).includes(to)
        ? "another piece blocks the way"
        : `a ${kinds[alone[from]].sort} does not move like that`;
    }
    if (state.cells[to] >= 0)
      return `${piece(state.cells, to)} is in the way, and nothing is captured`;
    const { cells } = this.after(state, [from, to]);
    const attack = rules.no_attack && this.findAttack(cells);
    if (!attack) return "";
    // If the moved piece is part of the attack, prefer to name a piece that attacks it.
    const attacker = cells.findIndex(
      (kind, square) =>
        kind >= 0 &&
        kinds[kind].color &&
        kinds[kind].color !== kinds[cells[to]].color &&
        attack.includes(to) &&
        this.reach(cells, square).includes(to),
    );
    if (attacker >= 0) return `${piece(cells, attacker)} would attack it`;
    return `${attack[0] === to ? "it" : piece(cells, attack[0])} would attack ${piece(cells, attack[1])}`;
  }

  /**
   * The squares that the piece on `from` may legally move to.
   * @param {State} state
   * @param {number} from
   * @returns {number[]}
   */
  destinations(state, from) {
    const kind = state.cells[from];
    if (kind < 0 || (state.turn && this.puzzle.kinds[kind].color !== state.turn)) return [];
    const free = this.reach(state.cells, from).filter((to) => state.cells[to] < 0);
    return this.puzzle.rules.no_attack
      ? free.filter((to) => !this.findAttack(this.after(state, [from, to]).cells))
      : free;
  }

  /**
   * The state after one move, which is not checked.
   * @param {State} state
   * @param {Pair} move
   * @returns {State}
   */
  after(state, move) {
    return this.replay(state, [move]);
  }

  /**
   * The state after several moves, which are not checked.
   * @param {State} state
   * @param {Pair[]} moves
   * @returns {State}
   */
  replay(state, moves) {
    const { metric, turns } = this.puzzle.rules;
    const next = { ...state, cells: state.cells.slice() };
    for (const [from, to] of moves) {
      const kind = next.cells[from];
      next.cells[from] = -1;
      next.cells[to] = kind;
      if (turns === "alternate")
        next.turn = this.puzzle.kinds[kind].color === "white" ? "black" : "white";
      if (metric !== "plays" || next.last !== from) next.length++;
      next.last = to;
    }
    return next;
  }

  /**
   * @param {State} state
   * @returns {boolean}
   */
  isSolved({ cells }) {
    /** @type {(kind: number) => number} */
    const alike = (kind) => (kind < 0 ? kind : this.puzzle.kinds[kind].alike);
    const { hasGoal, squares } = this.puzzle;
    return (
      hasGoal &&
      squares.every(
        ({ wanted }, square) => wanted === null || alike(wanted) === alike(cells[square]),
      )
    );
  }
}
