// Plays one puzzle on the exported page. It gives the player a history, and hints from a search in
// the browser.

import { markDisabled, onPress } from "./dom.js";
import { gameAfterEachMove } from "./game.js";
import { searchHint } from "./hint.js";
import { UndoHistory, listenToUndoKeys } from "./history.js";
import { Player } from "./player.js";

/** A player with its history of games. */
export class Session {
  /**
   * Shows the game in `moves`. `onChange` is called with each game that is shown, from that one on.
   * @param {Puzzle} puzzle
   * @param {string} moves
   * @param {(moves: string, player: Player) => void} onChange
   */
  constructor(puzzle, moves, onChange) {
    this.onChange = onChange;
    /** @type {UndoHistory<string>} */
    this.games = new UndoHistory(gameAfterEachMove(moves), () => this.show());
    this.player = new Player(puzzle, {
      search: (game, signal) => searchHint(game.rules, game.state, signal),
      save: (moves) => this.games.record(moves),
      earlierGames: () => [...this.games.past].reverse(),
    });
    const [undo, redo] = [() => this.games.undo(), () => this.games.redo()];
    onPress({ undo, redo }, this.player.lifetime.signal);
    listenToUndoKeys(undo, redo, this.player.lifetime.signal);
    this.show();
  }

  /** @returns {void} */
  show() {
    const { past, present, future } = this.games;
    this.player.load(present);
    markDisabled({ undo: past.length === 0, redo: future.length === 0 });
    this.onChange(present, this.player);
  }
}
