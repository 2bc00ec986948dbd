// Writes the API's exact numbers ("5/2") as a step's own sentence does ("2.5"), so that a figure agrees with its step.

/**
 * @param {string} exact
 * @returns {number} NaN for an expression over an unknown.
 */
export function valueOf(exact) {
  const [numerator, denominator = 1] = exact.split("/").map(Number);
  return numerator / denominator;
}

/**
 * @param {string} exact
 * @returns {string[]}
 */
function spellings(exact) {
  const [numerator, denominator] = exact.split("/").map(Number);
  const value = valueOf(exact);
  const tidy = (number) => String(Number(number.toPrecision(12)));
  const all = [exact, `${tidy(value * 100)}%`, tidy(value)];
  if (Number(value.toFixed(2)) === value) all.push(value.toFixed(2));
  if (denominator && value > 1) {
    all.push(...[" ", "又"].map((joint) => `${Math.floor(value)}${joint}${numerator % denominator}/${denominator}`));
  }
  return all;
}

/**
 * @param {string} exact
 * @param {string} sentence
 * @returns {?string} Null if the sentence shows it as something else, such as a time of day.
 */
export function asWrittenIn(exact, sentence) {
  const ungrouped = sentence.replace(/(?<=\d),(?=\d{3})/g, "");
  const standsAlone = (spelling) =>
    new RegExp(`(?<!\\d[.:/]?)${spelling.replace(/[.+]/g, "\\$&")}(?![.:/]?\\d|%)`).test(ungrouped);
  return Number.isFinite(valueOf(exact)) ? (spellings(exact).find(standsAlone) ?? null) : null;
}

/**
 * @param {string} number
 * @param {?string} [unit]
 * @returns {string}
 */
export function withUnit(number, unit) {
  if (!unit || number.includes(unit)) return number;
  if (/^[$£€¥￥₹]$/u.test(unit)) return unit + number;
  return /^[a-z]/i.test(unit) ? `${number} ${unit}` : number + unit;
}
