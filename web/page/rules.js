/** Play in the browser. Where a piece can go comes from the library's table of moves. */
export class Rules {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    const indices = new Map(
      puzzle.squares.map(({ file, rank }, index) => [`${file},${rank}`, index]),
    );

    /** @type {(file: number, rank: number) => number | undefined} */
    this.squareAt = (file, rank) => indices.get(`${file},${rank}`);
  }

  /** @returns {State} */
  start() {
    return { cells: this.puzzle.start, turn: this.puzzle.rules.first ?? null, last: -1, length: 0 };
  }

  /** The squares that a piece moves to or attacks. @param {number[]} cells @param {number} from @returns {number[]} */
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

  /** @param {number[]} cells @returns {boolean} */
  hasAttack(cells) {
    /** @type {(square: number) => Color | null} */
    const color = (square) => (cells[square] < 0 ? null : this.puzzle.kinds[cells[square]].color);
    return cells.some(
      (_, from) =>
        color(from) && this.reach(cells, from).some((to) => color(to) && color(to) !== color(from)),
    );
  }

  /** Where the piece on `from` may go. @param {State} state @param {number} from @returns {number[]} */
  destinations(state, from) {
    const kind = state.cells[from];
    if (kind < 0 || (state.turn && this.puzzle.kinds[kind].color !== state.turn)) return [];
    const free = this.reach(state.cells, from).filter((to) => state.cells[to] < 0);
    return this.puzzle.rules.no_attack
      ? free.filter((to) => !this.hasAttack(this.after(state, [from, to]).cells))
      : free;
  }

  /** @param {State} state @param {Pair} move @returns {State} */
  after(state, [from, to]) {
    const { metric, turns } = this.puzzle.rules;
    const cells = state.cells.slice();
    [cells[from], cells[to]] = [-1, cells[from]];
    const other = this.puzzle.kinds[cells[to]].color === "white" ? "black" : "white";
    const isFree = metric === "plays" && state.last === from;
    return {
      cells,
      turn: turns === "alternate" ? other : null,
      last: to,
      length: state.length + (isFree ? 0 : 1),
    };
  }

  /** @param {State} state @returns {boolean} */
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
