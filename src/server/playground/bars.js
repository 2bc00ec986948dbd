// Draws a bar model: the whole above, and what it is made of below. The amount that the step finds stands out.

import { labelOf } from "./bar-model.js";
import { make } from "./dom.js";
import { fill, words } from "./words.js";

/** @typedef {import("./bar-model.js").Amount} Amount */

/** More groups than fit on a phone are drawn with a gap. */
const MOST_GROUPS = 10;
const ROW_CHARACTERS = 27;
const GAP_GROUPS = 3;
const MOST_TICKS = 20;

/**
 * @param {string} className
 * @param {number} share Of the bar's width.
 * @param {string} [text]
 * @returns {HTMLElement}
 */
function cell(className, share, text) {
  const element = make("span", className, text);
  // Flex items fill their row only if their factors add up to at least 1.
  element.style.flexGrow = String(share * 1000);
  return element;
}

const bar = (...cells) => make("div", "bar", ...cells);
const block = (amount, share, text = labelOf(amount)) => cell(amount.isFound ? "found" : "given", share, text);
const note = (text, isFound) => make("p", isFound ? "found" : "", text);

function parts({ whole, parts: both }) {
  return [bar(block(whole, 1)), bar(...both.map((part) => block(part, part.value / whole.value)))];
}

function groups({ whole, count, size, rest }) {
  const fits = (text) => count.value <= MOST_GROUPS && (count.value + (rest ? 1 : 0)) * (text.length + 1) <= ROW_CHARACTERS;
  const isLong = count.value > 3 && !fits(size.number);
  const drawn = isLong ? 3 + GAP_GROUPS : count.value;
  const restShare = rest ? rest.value / size.value : 0;
  const share = 1 / (drawn + restShare);
  const one = () => block(size, share, fits(labelOf(size)) ? labelOf(size) : size.number);
  const cells = isLong ? [one(), one(), cell("gap", GAP_GROUPS * share, "…"), one()] : Array.from({ length: drawn }, one);
  if (rest) cells.push(cell(rest.isFound ? "found" : "rest", restShare * share, rest.number));
  const values = { count: count.number, size: labelOf(size), rest: rest && labelOf(rest) };
  const caption = fill(rest ? words().bars.groupsAndRest : words().bars.groups, values);
  return [bar(block(whole, 1)), bar(...cells), note(caption, count.isFound)];
}

function share({ whole, share: fraction, part }) {
  const below = bar(block(part, fraction.value), cell("rest", 1 - fraction.value));
  const rows = [bar(block(whole, 1)), below];
  const [numerator, denominator] = fraction.number.split("/").map(Number);
  if (denominator <= MOST_TICKS) {
    const tick = (_, index) => cell(index < numerator ? "taken" : "rest", 1 / denominator);
    rows.push(make("div", "bar ticks", ...Array.from({ length: denominator }, tick)));
  }
  return [...rows, note(fill(words().bars.share, { share: fraction.number, whole: labelOf(whole) }), false)];
}

function comparison({ sides }) {
  const longest = Math.max(...sides.map(({ value }) => value));
  return sides.map((side) => bar(block(side, side.value / longest), side.value < longest && cell("space", 1 - side.value / longest)));
}

const DRAWERS = { parts, groups, share, comparison };

/**
 * @param {import("./bar-model.js").BarModel} model
 * @returns {HTMLElement}
 */
export function drawBars(model) {
  const figure = make("figure", "bars", ...DRAWERS[model.kind](model));
  // The step's sentence says the same in an order that can be read aloud.
  figure.setAttribute("aria-hidden", "true");
  return figure;
}
