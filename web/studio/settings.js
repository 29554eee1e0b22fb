// The form under the board: its size and wrap, the goal, the rules and the texts.
//
// Each control has a `Setting`. Its `read` gives the control's value for a spec, and its `write`
// gives the spec after the user has changed that value.

import { byId } from "../page/dom.js";
import { LONGEST_SIDE, drawnGoal, gridOf, isOnGraph, reshaped } from "./draft.js";
import { notify } from "./notices.js";

/** @typedef {{ read(spec: Spec): string, write(spec: Spec, value: string): Spec }} Setting */

/**
 * The setting for the number of files or ranks. A number out of range is clamped.
 * @param {"files" | "ranks"} side
 * @returns {Setting}
 */
function sideSetting(side) {
  return {
    read: (spec) => String(gridOf(spec)[side]),
    write: (spec, value) =>
      reshaped(spec, {
        [side]: Math.min(
          Math.max(Math.round(Number(value)) || gridOf(spec)[side], 1),
          LONGEST_SIDE,
        ),
      }),
  };
}

/**
 * The setting for a text, where a blank means that there is none.
 * @param {"title" | "description" | "source"} key
 * @returns {Setting}
 */
function textSetting(key) {
  return {
    read: (spec) => spec[key] ?? "",
    write: (spec, value) => ({ ...spec, [key]: value.trim() || null }),
  };
}

/**
 * @param {Spec} spec
 * @param {Partial<RuleSet>} rules
 * @returns {Spec}
 */
function withRules(spec, rules) {
  return { ...spec, rules: { ...spec.rules, ...rules } };
}

/**
 * The settings, by the id of their control.
 * @type {Record<string, Setting>}
 */
const SETTINGS = {
  files: sideSetting("files"),
  ranks: sideSetting("ranks"),
  wrap: { read: (spec) => gridOf(spec).wrap, write: (spec, wrap) => reshaped(spec, { wrap }) },
  goal: {
    read: (spec) => (spec.goal ? "drawn" : "swap"),
    write: (spec, value) => ({ ...spec, goal: value === "swap" ? null : drawnGoal(spec) }),
  },
  metric: {
    read: (spec) => spec.rules.metric,
    write: (spec, value) => withRules(spec, { metric: value === "plays" ? "plays" : "moves" }),
  },
  turns: {
    read: ({ rules }) => (rules.turns === "alternate" && rules.first) || rules.turns,
    write: (spec, value) =>
      withRules(spec, {
        turns: value === "any" ? "any" : "alternate",
        first: value === "white" || value === "black" ? value : undefined,
      }),
  },
  attacks: {
    read: (spec) => (spec.rules.no_attack ? "banned" : "allowed"),
    write: (spec, value) => withRules(spec, { no_attack: value === "banned" }),
  },
  title: textSetting("title"),
  description: textSetting("description"),
  source: textSetting("source"),
};

/**
 * Sets every control to its value in `spec`, except for a field that the user is typing in.
 * @param {Spec} spec
 * @returns {void}
 */
export function showSettings(spec) {
  for (const [id, { read }] of Object.entries(SETTINGS))
    if (!byId(id).matches("input:focus")) byId(id).value = read(spec);
  for (const id of ["files", "ranks", "wrap"])
    byId(id).closest("label")?.toggleAttribute("hidden", isOnGraph(spec));
}

/**
 * Calls `edit` whenever the user changes a control. `current` returns the present spec.
 * @param {(alter: (spec: Spec) => Spec, gesture?: symbol) => void} edit
 * @param {() => Spec} current
 * @returns {void}
 */
export function listenToSettings(edit, current) {
  for (const [id, { read, write }] of Object.entries(SETTINGS)) {
    const control = byId(id);
    let typing = Symbol(id);
    const enter = () => edit((spec) => write(spec, control.value), typing);
    // A text is entered letter by letter. A number is not, because on the way to 12 files the
    // board would shrink to 1, and lose its pieces.
    if (control.type === "text") control.addEventListener("input", enter);
    control.addEventListener("change", () => {
      const pieceCount = () => Object.keys(current().start).length;
      const before = pieceCount();
      enter();
      if (pieceCount() < before)
        notify("Some pieces stood outside the smaller board, and are gone. Undo brings them back.");
      typing = Symbol(id);
      control.value = read(current());
    });
    // A paste or a late result may have replaced the puzzle while the field had the focus.
    control.addEventListener("blur", () => (control.value = read(current())));
  }
}
