// Decides which bar model a step has, if any. No picture is better than one that tells another story.

import { asWrittenIn, valueOf, withUnit } from "./amounts.js";
import { COMPARISONS } from "./expression.js";

/**
 * @typedef {{value: number, exact: string, number: ?string, unit?: ?string, isFound?: boolean}} Amount
 * @typedef {{kind: "parts", whole: Amount, parts: Amount[]}} Parts
 * @typedef {{kind: "groups", whole: Amount, count: Amount, size: Amount, rest?: Amount}} Groups
 * @typedef {{kind: "share", whole: Amount, share: Amount, part: Amount}} Share
 * @typedef {{kind: "comparison", sides: Amount[]}} Comparison
 * @typedef {Parts | Groups | Share | Comparison} BarModel
 */

/** The catalogue's relations that say "whole = size × count", each with the name of its count. */
const COUNTS = {
  equal_groups: "groups",
  shopping: "quantity",
  travel: "time",
  work: "time",
  average: "count",
  total_profit: "quantity",
  ratio_sharing: "parts",
};
/** Formulas of these relations are not about an amount made of parts. */
const NOT_BARS = /^(conversion|timetable|age|combinations|map_scale)\.|area|volume|squared|surface|_height|_legs|cuboid/;

const isCount = ({ value }) => Number.isInteger(value) && value >= 2;
const isShare = ({ value, number, unit }) => value < 1 && (!unit || Boolean(number?.endsWith("%")));
const sameUnit = (one, other) => Boolean(one.unit) && one.unit === other.unit;

/**
 * @param {Amount} amount
 * @returns {string}
 */
export function labelOf({ number, unit, value }) {
  // The unit is known in one form only, and "1 apples" is wrong.
  return value === 1 && /^[a-z]/i.test(unit ?? "") ? number : withUnit(number, unit);
}

/** @returns {?BarModel} */
function product(left, right, whole, formula) {
  const [relation, , swapped] = formula.split(".");
  // Metres by metres are an area, but Chinese counts both things and groups in one word.
  if (sameUnit(left, right) && !(relation in COUNTS)) return null;
  const share = [right, left].find(isShare);
  if (share) return { kind: "share", whole: share === left ? right : left, share, part: whole };

  let isSizeLeft = !isCount(left) || (isCount(right) && right.value < left.value);
  if (relation in COUNTS) isSizeLeft = !swapped;
  if (sameUnit(left, whole) !== sameUnit(right, whole)) isSizeLeft = sameUnit(left, whole);
  const [size, count] = isSizeLeft ? [left, right] : [right, left];
  return isCount(count) ? { kind: "groups", whole, count, size } : null;
}

/**
 * @param {Amount} quotient
 * @param {Amount} [rest]
 * @returns {?BarModel}
 */
function division(whole, divisor, quotient, rest, formula) {
  const [relation, role] = formula.split(".");
  if (isShare(divisor) && !sameUnit(whole, divisor) && quotient.isFound && !rest) {
    return { kind: "share", whole: quotient, share: divisor, part: whole };
  }
  let isDivisorSize = relation in COUNTS && COUNTS[relation] === role;
  if (sameUnit(whole, divisor) !== sameUnit(whole, quotient)) isDivisorSize = sameUnit(whole, divisor);
  else if (sameUnit(whole, divisor) && !(relation in COUNTS)) return null;
  const [count, size] = isDivisorSize ? [quotient, divisor] : [divisor, quotient];
  return isCount(count) ? { kind: "groups", whole, count, size, rest: rest?.value > 0 ? rest : undefined } : null;
}

/**
 * @param {import("./expression.js").Term} operation
 * @returns {?BarModel}
 */
function choose({ step, children }) {
  const { operator, text, formula } = step;
  const amount = (exact, unit, isFound) => ({ value: valueOf(exact), exact, number: asWrittenIn(exact, text), unit, isFound });
  const [left, right] = step.operands.map((exact, side) => amount(exact, children[side].unit, false));
  const result = amount(step.result, step.unit, true);
  if (!(left.value > 0 && right.value > 0) || NOT_BARS.test(formula.id)) return null;

  if ([...COMPARISONS, "min", "max"].includes(operator)) return { kind: "comparison", sides: [left, right] };
  if (operator === "+") return { kind: "parts", whole: result, parts: [left, right] };
  if (operator === "-") return result.value > 0 ? { kind: "parts", whole: left, parts: [right, result] } : null;
  if (operator === "*") return product(left, right, result, formula.id);
  if (operator === "/" && result.number) return division(left, right, result, undefined, formula.id);
  if (!["/", "div", "mod"].includes(operator) || !isCount(left) || !isCount(right)) return null;

  // The sentence tells it with a remainder: "50 ÷ 8 = 6 remainder 2".
  const isRestFound = operator === "mod";
  const quotient = amount(String(Math.floor(left.value / right.value)), isRestFound ? null : step.unit, !isRestFound);
  const rest = amount(String(left.value % right.value), left.unit, isRestFound);
  if (operator !== "/") for (const own of [quotient, rest]) own.number ??= own.exact;
  return division(left, right, quotient, rest, formula.id);
}

/**
 * @param {import("./expression.js").Term} operation One that has a step.
 * @returns {?BarModel} Only if the step's sentence shows every amount as a plain number.
 */
export function barModel(operation) {
  const model = choose(operation);
  if (!model) return null;
  const { kind, ...amounts } = model;
  return Object.values(amounts).flat().every((amount) => !amount || amount.number) ? model : null;
}
