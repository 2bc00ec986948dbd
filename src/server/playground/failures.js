// Says why a request failed, in the page's language, and offers the way on.

import { $, button, make, notice } from "./dom.js";
import { fill, words } from "./words.js";

/**
 * @typedef {object} Failure
 * @property {number} [status] Missing if no reply came.
 * @property {?{code?: string, detail?: string}} error The reply's body. A proxy's errors have none.
 * @property {boolean} hasTimedOut
 * @property {boolean} hasKey
 */

const BY_STATUS = { 413: "tooLong", 429: "busy", 500: "internal", 502: "unreachable", 503: "notReady", 504: "tooSlow" };
const BY_CODE = { empty_problem: "emptyProblem", over_limit: "tooLong" };
const BY_FIELD = { expression: "badExpression", key: "badRightAnswer" };

/** The box in which each cause is mended. */
const REMEDIES = { needsKey: "api-key", wrongKey: "api-key", badExpression: "expression", badRightAnswer: "right-answer" };
const MAY_PASS = ["busy", "internal", "unreachable", "notReady", "tooSlow", "silent", "badReply"];
/** The causes about which the server's own sentence says more. */
const DETAILED = ["tooLong", "badExpression", "badRightAnswer", "badRequest"];

/**
 * @param {Failure} failure
 * @returns {string} A key of the words' `failures`.
 */
function causeOf({ status, error, hasTimedOut, hasKey }) {
  if (hasTimedOut) return "silent";
  if (!status) return "unreachable";
  if (status === 401) return hasKey ? "wrongKey" : "needsKey";
  if (error?.code === "invalid_field") return BY_FIELD[error.detail.split(":")[0]] ?? "badRequest";
  return BY_CODE[error?.code] ?? BY_STATUS[status] ?? "badReply";
}

/** @param {string} id A box that may be folded away. */
export function bringUp(id) {
  $(id).closest("details").open = true;
  $(id).focus();
}

/**
 * @param {Failure} what
 * @param {() => void} retry
 * @returns {HTMLElement}
 */
export function failure(what, retry) {
  const cause = causeOf(what);
  const box = notice("bad", words().error, fill(words().failures[cause], { status: what.status }));
  if (MAY_PASS.includes(cause)) box.append(button(words().tryAgain, retry));
  if (DETAILED.includes(cause) && what.error?.detail) {
    // The server words it in English only.
    const detail = Object.assign(make("p", "", what.error.detail), { lang: "en" });
    box.append(make("details", "", make("summary", "", words().detail), detail));
  }
  if (cause in REMEDIES) bringUp(REMEDIES[cause]);
  return box;
}
