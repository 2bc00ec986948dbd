// Reveals the steps one by one, and the answer last.

import { showAnswers } from "./answers.js";
import { barModel } from "./bar-model.js";
import { drawBars } from "./bars.js";
import { $, make } from "./dom.js";
import { operations, readPrefix } from "./expression.js";
import { excerpt, markProblem } from "./problem.js";
import { state } from "./state.js";
import { showTrees } from "./tree.js";
import { fill, words } from "./words.js";

/**
 * @typedef {object} Line An entry of the solution's `steps` or `solving`.
 * @property {string} text
 * @property {number} [node]
 * @property {{text: string}} [formula]
 * @property {string[]} [equations]
 * @property {number} [start]
 * @property {number} [end]
 * @property {number} [question] The number of the question that it begins.
 */

const SUM = /([^\s：，；。？（]+(?: [-+×÷=<>≤≥] [^\s：，；。？]+)+)/;

/** @returns {Line[]} What a pupil reads, in order. */
function lines() {
  const { steps, solving = [], parts = [] } = state.solution;
  // `solving` does not say which question it belongs to, so a heading above it could be wrong.
  const headed = solving.length === 0 ? parts : [];
  const firsts = headed.map((part) => part.steps.find((index) => !steps[index].aside));
  const numbered = steps.map((step, index) => ({ ...step, question: firsts.indexOf(index) + 1 }));
  return [...numbered.filter((step) => !step.aside), ...solving];
}

/**
 * Keeps each calculation on one line, where it fits.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function withSumsWhole(text) {
  return text.split(SUM).map((piece, index) => (index % 2 ? make("span", "sum", piece) : piece));
}

/**
 * @param {Line} line
 * @returns {(Node | string)[]}
 */
function withFormulaStressed({ text, formula }) {
  // A formula that begins a sentence has a capital.
  const rest = formula?.text.slice(1);
  const at = rest ? text.indexOf(rest) - 1 : -1;
  if (at < 0) return withSumsWhole(text);
  const end = at + formula.text.length;
  return [text.slice(0, at), make("em", "", text.slice(at, end)), ...withSumsWhole(text.slice(end))];
}

/**
 * @param {Line} line
 * @param {import("./expression.js").Term} [operation]
 * @returns {HTMLElement}
 */
function item(line, operation) {
  const { text, question, equations = [] } = line;
  // The sentence usually quotes its passage and its equations itself.
  const passage = line.end && excerpt(line).trim().replace(/\s+/g, " ");
  const unsaid = equations.some((equation) => text.includes(equation)) ? [] : equations;
  const model = operation && barModel(operation);
  const content = [
    question && make("b", "", fill(words().question, { number: question })),
    passage && !text.includes(passage) && make("blockquote", "", passage),
    make("p", "", ...withFormulaStressed(line)),
    ...unsaid.map((equation) => make("p", "equation", equation)),
    model && drawBars(model),
  ];
  return make("li", "", make("div", "", ...content));
}

/** Shows as much as has been asked for. The rest is not in the page at all. */
export function reveal() {
  const all = lines();
  const shown = state.answerShown ? all.length : Math.min(state.stepsShown, all.length);
  const roots = readPrefix(state.solution);
  const byNode = new Map(roots.flatMap(operations).map((term) => [term.node, term]));
  // Only new steps are added, so that a screen reader does not repeat the old ones.
  for (const line of all.slice($("steps").children.length, shown)) $("steps").append(item(line, byNode.get(line.node)));
  const latest = all[shown - 1];
  markProblem(latest?.end ? latest : undefined);

  $("next-step").textContent = fill(words().nextStep, { number: shown + 1, count: all.length });
  $("next-step").hidden = shown === all.length;
  $("reveal").hidden = state.answerShown;
  $("conclusion").hidden = !state.answerShown;
  if (state.answerShown) {
    showAnswers();
    showTrees(roots);
  }
}
