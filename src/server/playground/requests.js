// Sends requests to the API: one at a time for each box of the page, with the key, and never waiting for ever.

import { showCurl } from "./curl.js";
import { $, notice } from "./dom.js";
import { failure } from "./failures.js";
import { state } from "./state.js";
import { words } from "./words.js";

const SLOW_MS = 4_000;
// Well past the server's default deadline, so that its own 504 comes first.
const PATIENCE_MS = 30_000;

/** @type {Map<HTMLElement, AbortController>} The latest request of each box. */
const latest = new Map();

/** @param {HTMLElement} box */
export function cancel(box) {
  latest.get(box)?.abort();
  box.replaceChildren();
}

export function cancelAll() {
  for (const box of latest.keys()) cancel(box);
}

/**
 * A header is a string of bytes, so a key goes as UTF-8, as it does from a terminal.
 * @param {string} text
 * @returns {string}
 */
function asBytes(text) {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
}

/**
 * Drops the box's previous request, and shows any delay or failure of this one there.
 * @param {string} route
 * @param {object} fields
 * @param {HTMLElement} box
 * @param {() => void} retry What "Try again" does.
 * @returns {Promise<{reply?: object, isStale?: boolean}>} There is no reply if the request failed or is stale.
 */
export async function post(route, fields, box, retry) {
  cancel(box);
  const request = new AbortController();
  latest.set(box, request);

  // Not location.href, which may hold a user name and password that fetch refuses.
  const url = new URL(`v1/${route}`, location.origin + location.pathname);
  const body = JSON.stringify({ ...fields, language: state.language });
  const key = $("api-key").value.trim();
  showCurl(url, key, body);
  const headers = { "content-type": "application/json" };
  if (key) headers.authorization = `Bearer ${asBytes(key)}`;

  let hasTimedOut = false;
  const warning = setTimeout(() => box.replaceChildren(notice("plain", "", words().slow)), SLOW_MS);
  const limit = setTimeout(() => {
    hasTimedOut = true;
    request.abort();
  }, PATIENCE_MS);
  const response = await fetch(url, { method: "POST", headers, body, signal: request.signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  clearTimeout(warning);
  clearTimeout(limit);

  if (request.signal.aborted && !hasTimedOut) return { isStale: true };
  box.replaceChildren();
  if (response?.ok && reply) return { reply };
  box.append(failure({ status: response?.status, error: reply, hasTimedOut, hasKey: Boolean(key) }, retry));
  return {};
}
