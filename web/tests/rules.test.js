// Holds the page's rules to the library's graph of positions, on seeded random puzzles.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { Rules } from "../page/rules.js";

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (items) => items[below(items.length)];
const kgraph = (args, input) =>
  spawnSync(process.env.KGRAPH, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });

function randomPuzzle() {
  const [files, ranks] = [3 + below(2), 3 + below(2)];
  const cells = Array.from({ length: files * ranks }, () => pick([..."......#"]));
  const free = [...cells.keys()];
  for (const symbol of pick(["WB", "WBX", "WBZ"]))
    cells[free.splice(below(free.length), 1)[0]] = symbol;
  const movement = () => pick(["knight", "king", "rook", "bishop", "queen", "1,2+0,2", "ferz"]);
  return `start = "${cells
    .join("")
    .match(new RegExp(`.{${files}}`, "g"))
    .join("/")}"
    goal = { W = ["${"abcd"[cells.indexOf("B") % files]}${ranks - Math.floor(cells.indexOf("B") / files)}"] }
    board.wrap = "${pick(["none", "none", "files", "ranks", "both"])}"
    pieces.W = { moves = "${movement()}", color = "white" }
    pieces.B = { moves = "${movement()}", color = "black" }
    pieces.Z = { moves = "${movement()}", color = "white" }
    pieces.X = { moves = "none"${pick(["", ', color = "black"'])} }
    rules.metric = "${pick(["moves", "plays"])}"
    rules.no_attack = ${below(2) === 0}
    ${pick(["", "", 'rules.turns = "alternate"\nrules.first = "white"', 'rules.turns = "alternate"\nrules.first = "black"'])}`;
}

test("the page allows just the library's moves, and gives a reason for each other", () => {
  let compared = 0;
  for (let cases = 0; cases < 120; cases++) {
    const text = randomPuzzle();
    // Under `plays` an edge would be a run of moves.
    const inMoves = text.replace("plays", "moves");
    const exported = kgraph(["export", "-", "--graph", "states", "--format", "json"], inMoves);
    // The start may break the ban on attacks.
    if (/attacks are not allowed/.test(exported.stderr)) continue;
    const graph = JSON.parse(exported.stdout);
    const page = kgraph(["render", "-", "-o", "-", "--format", "html"], text).stdout;
    const puzzle = JSON.parse(page.match(/id="puzzle">(.*?)<\/script>/s)[1]);
    const rules = new Rules(puzzle);
    const expected = new Map(graph.nodes.map(({ id }) => [id, []]));
    for (const { source, target, move } of graph.edges) {
      expected.get(source).push(move);
      if (!graph.directed) expected.get(target).push(move.split("-").reverse().join("-"));
    }
    for (const { id, position, turn, goal } of graph.nodes) {
      const symbols = [...position.replace(/[#/]/g, "")];
      const cells = symbols.map((symbol) =>
        puzzle.kinds.findIndex((kind) => kind.symbol === symbol),
      );
      const state = { cells, turn: turn ?? null, last: -1, length: 0 };
      const moves = [];
      for (const from of [...cells.keys()].filter((from) => cells[from] >= 0)) {
        const allowed = rules.destinations(state, from);
        moves.push(
          ...allowed.map((to) => `${puzzle.squares[from].name}-${puzzle.squares[to].name}`),
        );
        for (const to of cells.keys())
          assert.equal(rules.refusal(state, [from, to]) === "", allowed.includes(to));
      }
      assert.deepEqual(
        [moves.sort(), rules.isSolved(state)],
        [expected.get(id).sort(), goal],
        `${text}\n${id}`,
      );
    }
    const end = rules.replay(rules.start(), puzzle.solution);
    if (!puzzle.refutation)
      assert.deepEqual([rules.isSolved(end), end.length], [true, puzzle.optimum], text);
    compared++;
  }
  assert.ok(compared > 60, String(compared));
});
