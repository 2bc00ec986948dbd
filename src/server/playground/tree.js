// Draws a solution's expression as an SVG tree, with the formula under each operator.

/**
 * @typedef {{id: string, text: string, start: number, end: number, unit: ?string, used: boolean}} Quantity
 * @typedef {{node: number, result: string, unit?: ?string, formula: {id: string, text: string}, text: string}} Step
 * @typedef {{prefix: string[], quantities: Quantity[], steps: Step[]}} Expression
 * @typedef {object} Box A node of the tree.
 * @property {string} kind Its CSS class.
 * @property {string} title
 * @property {string[]} lines The formula, wrapped.
 * @property {Box[]} children None or two.
 * @property {number} width
 * @property {number} height
 * @property {number} span The width of its whole subtree.
 * @property {number} centre Its middle, from the left of that span.
 */

const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷", "^": "^", "=": "=", ";": "&" };
// The tree is never scaled down, so that it stays readable: these are CSS pixels.
const TITLE = { size: 16, weight: 600, height: 32 };
const LINE = { size: 13, weight: 400, height: 18, width: 140 };
const PADDING = 11;
const GAP = { across: 12, down: 34 };
const RADIUS = 13;

const ruler = document.createElement("canvas").getContext("2d");

/**
 * Uses a canvas, because SVG text has no size until it is on show.
 * @param {string} text
 * @param {{size: number, weight: number}} font
 * @returns {number}
 */
function measure(text, font) {
  ruler.font = `${font.weight} ${font.size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

/**
 * Breaks a formula before its operators where it can, so that each name stays whole.
 * @param {string} formula
 * @returns {string[]}
 */
function wrap(formula) {
  const fits = (text) => measure(text, LINE) <= LINE.width;
  const pieces = formula.split(/ (?=[=+\-−×÷] )/).flatMap((term) => (fits(term) ? [term] : term.split(" ")));
  const lines = [];
  for (const piece of pieces) {
    const longer = `${lines.at(-1)} ${piece}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}

/**
 * @param {string} number
 * @param {?string} [unit]
 * @returns {string}
 */
function withUnit(number, unit) {
  if (!unit || number.includes(unit)) return number;
  if (/^\p{Sc}$/u.test(unit)) return unit + number;
  return /^[a-z]/i.test(unit) ? `${number} ${unit}` : number + unit;
}

/**
 * `result` is exact ("5/2"), but the tree should agree with the step's sentence ("2.5").
 * @param {Step} step
 * @returns {string}
 */
function resultOf({ result, text, unit }) {
  const [numerator, denominator = 1] = result.split("/").map(Number);
  const value = numerator / denominator;
  if (text.includes(result) || !Number.isFinite(value)) return withUnit(result, unit);
  const brief = Number(value.toFixed(4));
  if (brief === value) return withUnit(String(value), unit);
  return withUnit(result.includes("/") ? result : `≈ ${brief}`, unit);
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {string[]} [lines]
 * @param {Box[]} [children]
 * @returns {Box}
 */
function box(kind, title, lines = [], children = []) {
  const width = Math.max(measure(title, TITLE), ...lines.map((line) => measure(line, LINE)), 12) + 2 * PADDING;
  const height = TITLE.height + lines.length * LINE.height + (lines.length > 0 ? RADIUS + 2 : 0);
  if (children.length === 0) return { kind, title, lines, children, width, height, span: width, centre: width / 2 };
  const [left, right] = children;
  const middle = (left.centre + left.span + GAP.across + right.centre) / 2;
  const centre = Math.max(middle, width / 2);
  const span = centre + Math.max(width / 2, left.span + GAP.across + right.span - middle);
  return { kind, title, lines, children, width, height, span, centre };
}

/**
 * @param {Expression} expression
 * @returns {Box & {sign?: string}}
 */
function parse({ prefix, quantities, steps }) {
  let next = 0;
  const read = () => {
    const node = next++;
    const token = prefix[node];
    if (!(token in SIGNS)) {
      const quantity = quantities.find(({ id }) => id === token);
      return quantity ? box("quantity", withUnit(quantity.text, quantity.unit)) : box("constant", token);
    }
    const children = [read(), read()];
    const step = steps.find((candidate) => candidate.node === node);
    // "=" and ";" are not steps.
    if (!step) return box("constant", SIGNS[token], [], children);
    const kind = step.formula.id === "common_sense" ? "operator common-sense" : "operator";
    return { ...box(kind, resultOf(step), wrap(step.formula.text), children), sign: SIGNS[token] };
  };
  return read();
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 * @returns {SVGElement}
 */
function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.textContent = text;
  return element;
}

/**
 * Draws a subtree whose root has the middle of its top edge at (x, y).
 * @param {SVGElement} svg
 * @param {Box & {sign?: string}} node
 * @param {number} x
 * @param {number} y
 * @returns {number} The lowest point drawn.
 */
function draw(svg, node, x, y) {
  const { width, height, children } = node;
  const foot = y + height;
  let bottom = foot;
  if (children.length > 0) {
    const [left, right] = children;
    const reach = (left.span - left.centre + GAP.across + right.centre) / 2;
    const top = foot + GAP.down;
    for (const [child, to] of [[left, x - reach], [right, x + reach]]) {
      svg.append(shape("path", { d: `M${x} ${foot}C${x} ${top - 8} ${to} ${foot + 8} ${to} ${top}` }));
      bottom = Math.max(bottom, draw(svg, child, to, top));
    }
  }
  const label = (text, middle, font, kind) =>
    shape("text", { x, y: middle, "font-size": font.size, "font-weight": font.weight, class: kind }, text);
  const group = shape("g", { class: node.kind });
  group.append(
    shape("rect", { x: x - width / 2, y, width, height, rx: 9 }),
    label(node.title, y + TITLE.height / 2, TITLE, "value"),
    ...node.lines.map((line, index) => label(line, y + TITLE.height + index * LINE.height + 5, LINE, "formula")),
  );
  if (node.sign) group.append(shape("circle", { cx: x, cy: foot, r: RADIUS }), label(node.sign, foot, TITLE, "sign"));
  svg.append(group);
  return bottom;
}

/**
 * @param {Expression} expression
 * @returns {SVGElement}
 */
export function drawTree(expression) {
  const root = parse(expression);
  // The caption and the steps say the same in an order that can be read aloud.
  const svg = shape("svg", { width: Math.ceil(root.span) + 2, "aria-hidden": "true" });
  svg.setAttribute("height", String(draw(svg, root, root.centre + 1, 1) + 1));
  return svg;
}
