// Shows the latest request as a command for a terminal.

import { $ } from "./dom.js";
import { words } from "./words.js";

/**
 * Nothing is special inside a POSIX shell's single quotes, except the quote itself.
 * @param {string} text
 * @returns {string}
 */
function shellQuote(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {URL} url
 * @param {string} key Empty if there is none.
 * @param {string} body
 */
export function showCurl(url, key, body) {
  const lines = [`curl ${shellQuote(url.href)}`, "-H 'content-type: application/json'"];
  if (key) lines.push(`-H ${shellQuote(`authorization: Bearer ${key}`)}`);
  lines.push(`-d ${shellQuote(body)}`);
  $("curl").textContent = lines.join(" \\\n  ");
  $("copy").textContent = words().copy;
  $("terminal").hidden = false;
}

export async function copyCurl() {
  try {
    await navigator.clipboard.writeText($("curl").textContent);
    $("copy").textContent = words().copied;
  } catch {
    // Plain HTTP has no clipboard, except on localhost: select it for the user to copy.
    getSelection().selectAllChildren($("curl"));
  }
}
