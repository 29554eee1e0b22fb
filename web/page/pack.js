// A page with several levels. It shows either the list of levels or one of them, as the address
// says. The browser's storage remembers each level's game, and its shortest solution so far.

import { readAddress, withStorage, writeAddress } from "./address.js";
import { byId, counted, markDisabled, onPress } from "./dom.js";
import { Session } from "./session.js";

/** The list of levels, and the one that is being played. */
export class PackView {
  /** @param {Pack} pack */
  constructor(pack) {
    this.pack = pack;
    /** The number of the level that is shown, counted from 1, or 0 for the list. */
    this.number = 0;
    /** @type {Session | null} */
    this.session = null;
    /**
     * The progress that was made on this visit, for a browser that allows no storage.
     * @type {Map<string, Progress>}
     */
    this.progressByKey = new Map();
    onPress({ all: () => this.goTo(0), next: () => this.goTo(this.number + 1) });
    window.addEventListener("hashchange", () => this.show());
    this.show();
  }

  /**
   * Goes to a level or to the list, in a way that the browser's Back button undoes.
   * @param {number} number
   * @returns {void}
   */
  goTo(number) {
    location.hash = `level=${number}`;
  }

  /**
   * @param {Level} level
   * @returns {Progress}
   */
  progressOf({ key }) {
    const stored = withStorage("localStorage", (storage) =>
      JSON.parse(storage.getItem(`kgraph level ${key}`) ?? "null"),
    );
    return stored ?? this.progressByKey.get(key) ?? { moves: "", best: null };
  }

  /**
   * @param {Level} level
   * @param {Progress} progress
   * @returns {void}
   */
  remember({ key }, progress) {
    this.progressByKey.set(key, progress);
    const text = JSON.stringify(progress);
    withStorage("localStorage", (storage) => storage.setItem(`kgraph level ${key}`, text));
  }

  /** @returns {void} */
  show() {
    this.session?.player.close();
    const level = this.pack.levels[Number(readAddress("level")) - 1];
    this.number = this.pack.levels.indexOf(level) + 1;
    for (const id of ["level", "all", "next", "notes", "source"]) byId(id).hidden = !level;
    byId("contents").hidden = Boolean(level);
    byId("heading").textContent = level?.title ?? this.pack.title;
    if (level) this.showLevel(level);
    else this.showList();
    scrollTo(0, 0);
  }

  /**
   * @param {Level} level
   * @returns {void}
   */
  showLevel(level) {
    const { puzzle, description, source, target } = level;
    byId("notes").textContent =
      description && !puzzle.task.includes(description) ? description : "";
    byId("source").textContent = source && `Source: ${source}`;
    markDisabled({ next: this.number === this.pack.levels.length });
    const task = target ? [...puzzle.task, target] : puzzle.task;
    const moves = readAddress("moves") || this.progressOf(level).moves;
    const definitions = level.definitions.map((line) => this.pack.definitions[line]).join("\n");
    this.session = new Session(
      { ...puzzle, task, definitions },
      moves,
      (moves, { rules, game }) => {
        const isSolved = rules.isSolved(game.state);
        let { best } = this.progressOf(level);
        if (isSolved) best = Math.min(best ?? Infinity, game.state.length);
        this.remember(level, { moves, best });
        writeAddress({ level: String(this.number), moves });
        byId("next").classList.toggle(
          "suggested",
          isSolved && this.number < this.pack.levels.length,
        );
      },
    );
  }

  /** @returns {void} */
  showList() {
    const { levels } = this.pack;
    const solved = levels.filter((level) => this.progressOf(level).best !== null);
    byId("progress").textContent = `You have solved ${solved.length} of ${levels.length}.`;
    byId("levels").replaceChildren(...levels.map((level, index) => this.entry(level, index + 1)));
  }

  /**
   * The button of a level in the list.
   * @param {Level} level
   * @param {number} number
   * @returns {HTMLElement}
   */
  entry(level, number) {
    const { moves, best } = this.progressOf(level);
    let state = moves ? "Begun." : "Not begun.";
    if (best !== null) state = `✓ Solved in ${counted(best, level.puzzle.rules.metric)}.`;
    const button = document.createElement("button");
    button.classList.toggle("solved", best !== null);
    button.append(
      Object.assign(document.createElement("strong"), { textContent: level.title }),
      ...[level.target, state]
        .filter(Boolean)
        .map((textContent) =>
          Object.assign(document.createElement("span"), { className: "small", textContent }),
        ),
    );
    button.addEventListener("click", () => this.goTo(number));
    return button;
  }
}
