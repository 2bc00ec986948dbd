// Draws each equation or question as a tree, with the formula at each operator. One too wide for its box is indented.

import { asWrittenIn, valueOf, withUnit } from "./amounts.js";
import { $, make } from "./dom.js";
import { COMPARISONS } from "./expression.js";
import { state } from "./state.js";
import { fill, words } from "./words.js";

/** @typedef {import("./expression.js").Term} Term */

const SIGNS = { "-": "−", "*": "×", "/": "÷", "<=": "≤", ">=": "≥" };

/**
 * @param {Term} term
 * @returns {string} Empty where it is not an amount that the step's sentence shows.
 */
function resultOf({ token, step }) {
  if (!step || COMPARISONS.includes(token)) return "";
  if (Number.isNaN(valueOf(step.result))) return step.result;
  const number = asWrittenIn(step.result, step.text);
  return number ? withUnit(number, step.unit) : "";
}

/**
 * @param {Term} term
 * @returns {HTMLElement}
 */
function box(term) {
  const { token, children, quantity, step } = term;
  if (quantity) return make("div", "quantity", withUnit(quantity.text, quantity.unit));
  if (children.length === 0) return make("div", "constant", token.startsWith("3.14159") ? "π" : token);
  const sign = make("span", "sign", words().operators[token] ?? SIGNS[token] ?? token);
  const formula = step && step.formula.id !== "common_sense" && make("small", "", step.formula.text);
  return make("div", "operator", make("b", "", resultOf(term)), formula, sign);
}

/**
 * @param {Term} term
 * @returns {HTMLElement}
 */
function branch(term) {
  return make("li", "", box(term), term.children.length > 0 && make("ul", "", ...term.children.map(branch)));
}

function fit() {
  for (const tree of $("trees").querySelectorAll(".tree")) {
    tree.classList.replace("indented", "spread");
    if (tree.scrollWidth > tree.clientWidth) tree.classList.replace("spread", "indented");
  }
}

/** @param {Term[]} roots */
export function showTrees(roots) {
  const written = state.solution.infix?.split("; ") ?? [];
  const figure = (root, index) => {
    const caption = written.length === roots.length && fill(words().tree, { infix: written[index] });
    return make("figure", "", make("figcaption", "", caption), make("ul", "tree spread", branch(root)));
  };
  $("trees").replaceChildren(...roots.map(figure));
  fit();
}

$("tree-box").addEventListener("toggle", fit);
addEventListener("resize", fit);
