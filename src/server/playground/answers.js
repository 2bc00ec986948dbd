// Shows the answers: one for each thing asked, of whatever kind.

import { $, make } from "./dom.js";
import { state } from "./state.js";
import { fill, words } from "./words.js";

/**
 * @param {number} index
 * @returns {string} What tells an answer from the others.
 */
function caption(index) {
  const { answers, parts = [] } = state.solution;
  const place = parts.findIndex((part) => part.answers.includes(index));
  const siblings = place < 0 ? answers : parts[place].answers.map((sibling) => answers[sibling]);
  const question = place < 0 ? "" : fill(words().question, { number: place + 1 });
  const { label, display } = answers[index];
  // A range or a root may name its letter itself: "x > 3".
  const needsLabel = siblings.length > 1 && !display.startsWith(`${label} `);
  return [question, needsLabel && label].filter(Boolean).join(" · ");
}

export function showAnswers() {
  const { status, answers, answer_sentence: sentence } = state.solution;
  const shown = ({ display }, index) => make("div", "", make("span", "", caption(index)), make("strong", "", display));
  $("answer").replaceChildren(
    make("small", "", status === "solved" ? words().answer : words().guess),
    ...answers.map(shown),
    make("p", "", sentence),
  );
}
