// Shows the problem as it was read: how sure the solution is, its numbers, and its questions.

import { $, make, notice } from "./dom.js";
import { state } from "./state.js";
import { TAGS, fill, words } from "./words.js";

/** @typedef {{start: number, end: number}} Span Counts Unicode scalar values, which a string's own indices do not. */

const TONES = { solved: "good", uncertain: "wary", declined: "bad" };

/**
 * @param {Span} span
 * @returns {string}
 */
export function excerpt({ start, end }) {
  return [...state.lesson.problem].slice(start, end).join("");
}

/**
 * @param {Span} within
 * @returns {(Node | string)[]}
 */
function markQuantities(within) {
  const pieces = [];
  let done = within.start;
  for (const { start, end, used } of state.solution.quantities) {
    if (start < done || start === end || end > within.end) continue;
    const mark = make("mark", used ? "" : "unused", excerpt({ start, end }));
    mark.title = used ? words().used : words().unused;
    pieces.push(excerpt({ start: done, end: start }), mark);
    done = end;
  }
  return [...pieces, excerpt({ start: done, end: within.end })];
}

/** @param {Span} [passage] What the step on show comes from. */
export function markProblem({ start, end } = { start: 0, end: 0 }) {
  $("marked").replaceChildren(
    ...markQuantities({ start: 0, end: start }),
    start < end ? make("u", "", ...markQuantities({ start, end })) : "",
    ...markQuantities({ start: end, end: Infinity }),
  );
}

/** @returns {string} Where the solution comes from, or else how sure the model is. */
function source() {
  const { status, reason, engine, confidence } = state.solution;
  if (status === "declined" || reason === "differs_from_key") return "";
  if (state.lesson.origin) return words().sources.practice;
  if (state.lesson.expression) return words().sources.teacher;
  if (status === "solved" && engine in words().sources) return words().sources[engine];
  // Rounded down, so that it never claims certainty.
  return fill(words().confidence, { percent: Math.min(99, Math.floor(confidence * 100)) });
}

function showStatus() {
  const { status, reason, doubts, concerns = [] } = state.solution;
  // The API may add codes, and a bare code is better than silence.
  const named = (table, codes) => codes.filter(Boolean).map((code) => table[code] ?? code);
  const title = words().statuses[status] ?? status;
  const causes = [...named(words().reasons, [reason]), ...named(words().doubts, doubts)];
  const banner = notice(TONES[status] ?? "wary", title, ...causes);
  banner.firstChild.after(" ", make("small", "", source()));
  $("status").replaceChildren(banner);

  const queries = state.lesson.origin ? [] : named(words().concerns, concerns);
  if (queries.length > 0) $("status").append(notice("wary", words().concernsHeading, ...queries));
  $("announcement").textContent = [title, ...causes, ...queries].join(" — ");
}

/**
 * @param {Span & {status: string, reason: ?string}} part
 * @param {number} index
 * @returns {HTMLElement}
 */
function partItem(part, index) {
  const verdict = part.status === "declined" && words().reasons[part.reason];
  const note = part.status !== "solved" && make("small", part.status, verdict || words().statuses[part.status]);
  return make("li", "", make("b", "", fill(words().question, { number: index + 1 })), " ", excerpt(part).trim(), " ", note);
}

export function showProblem() {
  const { quantities, parts = [], problem_language: language } = state.solution;
  showStatus();
  $("marked").lang = TAGS[language] ?? "";
  $("legend").hidden = quantities.every(({ used }) => used);
  $("parts").replaceChildren(...parts.map(partItem));
}
