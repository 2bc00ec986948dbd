// Reads a solution's `prefix` into trees whose terms know their quantity or their step.

/**
 * @typedef {{id: string, text: string, unit: ?string}} Quantity
 * @typedef {object} Step
 * @property {number} node
 * @property {string} operator
 * @property {[string, string]} operands
 * @property {string} result
 * @property {?string} unit
 * @property {{id: string, text: string}} formula
 * @property {string} text
 *
 * @typedef {object} Term
 * @property {number} node Its index in `prefix`.
 * @property {string} token
 * @property {Term[]} children None or two.
 * @property {Quantity} [quantity]
 * @property {Step} [step]
 * @property {?string} [unit]
 */

const OPERATORS = ["+", "-", "*", "/", "^", "div", "mod", "gcd", "lcm", "min", "max", "<", "<=", ">", ">=", "=", ";"];
export const COMPARISONS = ["<", "<=", ">", ">="];

/**
 * @param {{prefix: string[], quantities: Quantity[], steps: Step[]}} solution
 * @returns {Term[]} One for each equation or question.
 */
export function readPrefix({ prefix, quantities, steps }) {
  let next = 0;
  const read = () => {
    const node = next++;
    const token = prefix[node];
    const children = OPERATORS.includes(token) ? [read(), read()] : [];
    const quantity = quantities.find(({ id }) => id === token);
    const step = steps.find((candidate) => candidate.node === node);
    return { node, token, children, quantity, step, unit: (quantity ?? step)?.unit };
  };
  const split = (term) => (term.token === ";" ? term.children.flatMap(split) : [term]);
  return prefix.length > 0 ? split(read()) : [];
}

/**
 * @param {Term} term
 * @returns {Term[]} Those in it that have a step.
 */
export function operations(term) {
  return [...term.children.flatMap(operations), ...(term.step ? [term] : [])];
}
