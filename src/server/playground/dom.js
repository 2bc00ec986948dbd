// Builds elements. Text from a user or the server only ever enters the page through here, as text nodes.

/** @type {(id: string) => HTMLElement} */
export const $ = (id) => document.getElementById(id);

/**
 * @param {string} tag
 * @param {string} className
 * @param {...?(Node | string | false)} children Empty ones are left out.
 * @returns {HTMLElement}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

/**
 * @param {"plain" | "good" | "wary" | "bad"} tone
 * @param {string} title
 * @param {...?string} sentences Empty ones are left out.
 * @returns {HTMLElement}
 */
export function notice(tone, title, ...sentences) {
  const paragraphs = sentences.filter(Boolean).map((sentence) => make("p", "", sentence));
  return make("div", `notice ${tone}`, title && make("strong", "", title), ...paragraphs);
}

/**
 * @param {string} text
 * @param {() => void} action
 * @returns {HTMLElement}
 */
export function button(text, action) {
  const element = Object.assign(make("button", "", text), { type: "button" });
  element.addEventListener("click", () => action());
  return element;
}

/**
 * @param {HTMLElement} group
 * @param {?string} value That of the one button to show as pressed.
 */
export function press(group, value) {
  for (const one of group.querySelectorAll("button")) one.setAttribute("aria-pressed", String(one.value === value));
}

/** @param {...string} ids */
export function empty(...ids) {
  for (const id of ids) $(id).replaceChildren();
}
