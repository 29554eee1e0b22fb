import { byId } from "../page/dom.js";
import { LONGEST_SIDE, drawnGoal, frame, reshaped } from "./draft.js";

/** @typedef {{ read(spec: Spec): string, write(spec: Spec, value: string): Spec }} Setting */

/** @param {"files" | "ranks"} side @returns {Setting} */
function length(side) {
  return {
    read: (spec) => String(frame(spec)[side]),
    write: (spec, value) =>
      reshaped(spec, {
        [side]: Math.min(Math.max(Math.round(Number(value)) || frame(spec)[side], 1), LONGEST_SIDE),
      }),
  };
}

/** @param {"title" | "description" | "source"} key @returns {Setting} */
function text(key) {
  return {
    read: (spec) => spec[key] ?? "",
    write: (spec, value) => ({ ...spec, [key]: value.trim() || null }),
  };
}

/** @param {Spec} spec @param {Partial<RuleSet>} rules @returns {Spec} */
function ruled(spec, rules) {
  return { ...spec, rules: { ...spec.rules, ...rules } };
}

/** By the ID of its control. @type {Record<string, Setting>} */
const SETTINGS = {
  files: length("files"),
  ranks: length("ranks"),
  wrap: { read: (spec) => frame(spec).wrap, write: (spec, wrap) => reshaped(spec, { wrap }) },
  goal: {
    read: (spec) => (spec.goal ? "drawn" : "swap"),
    write: (spec, value) => ({ ...spec, goal: value === "swap" ? null : drawnGoal(spec) }),
  },
  metric: {
    read: (spec) => spec.rules.metric,
    write: (spec, value) => ruled(spec, { metric: value === "plays" ? "plays" : "moves" }),
  },
  turns: {
    read: ({ rules }) => (rules.turns === "alternate" && rules.first) || rules.turns,
    write: (spec, value) =>
      ruled(spec, {
        turns: value === "any" ? "any" : "alternate",
        first: value === "white" || value === "black" ? value : undefined,
      }),
  },
  attacks: {
    read: (spec) => (spec.rules.no_attack ? "banned" : "allowed"),
    write: (spec, value) => ruled(spec, { no_attack: value === "banned" }),
  },
  title: text("title"),
  description: text("description"),
  source: text("source"),
};

/** @param {Spec} spec @returns {void} */
export function showSettings(spec) {
  for (const [id, { read }] of Object.entries(SETTINGS)) byId(id).value = read(spec);
}

/** @param {(alter: (spec: Spec) => Spec) => void} edit @returns {void} */
export function listenToSettings(edit) {
  for (const [id, { write }] of Object.entries(SETTINGS))
    byId(id).addEventListener("change", () => edit((spec) => write(spec, byId(id).value)));
}
