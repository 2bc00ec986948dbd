// What the page knows, and how it outlives a reload. Only the tab keeps it, since pupils share computers.

import { $ } from "./dom.js";

/**
 * @typedef {object} Lesson A problem as it was sent: the boxes may have been edited since.
 * @property {string} problem
 * @property {string} [expression] The solution, in place of the server's.
 * @property {string} [key] The right answer.
 * @property {Lesson} [origin] For a practice problem, the lesson that it varies.
 */

const STORE = "showwork";
const BOXES = ["problem", "expression", "right-answer", "working", "pupil-answer", "api-key"];

export const state = {
  /** @type {"en" | "zh"} */
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  /** @type {?Lesson} */
  lesson: null,
  stepsShown: 0,
  answerShown: false,
  /** The reply of /v1/solve or /v1/explain. */
  solution: null,
};

export function save() {
  const { solution, ...kept } = state;
  const boxes = Object.fromEntries(BOXES.map((id) => [id, $(id).value]));
  try {
    sessionStorage.setItem(STORE, JSON.stringify({ kept, boxes }));
  } catch {
    // A browser that blocks storage forgets on a reload, and loses nothing else.
  }
}

export function restore() {
  try {
    const { kept, boxes } = JSON.parse(sessionStorage.getItem(STORE));
    for (const id of BOXES) $(id).value = boxes[id] ?? "";
    Object.assign(state, kept);
  } catch {
    // Nothing was saved, or storage is blocked.
  }
}
