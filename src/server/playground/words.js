// Finds what the page itself says, in its language. Steps, feedback and hints come from the server.

import { en } from "./en.js";
import { state } from "./state.js";
import { zh } from "./zh.js";

export const TAGS = { en: "en", zh: "zh-Hans" };

/** @type {() => typeof en} */
export const words = () => ({ en, zh })[state.language];

/**
 * Puts values in a sentence's {slots}.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
export function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
