// The pupil's own attempt: checking it, whole or so far, and hints that start from it.

import { $, make, notice, press } from "./dom.js";
import { cancel, post } from "./requests.js";
import { state } from "./state.js";
import { fill, words } from "./words.js";

const TONES = { correct: "good", on_track: "good", incorrect: "bad", cannot_judge: "plain" };

/**
 * Blank lines above and between are sent too, so that the server counts lines as the pupil sees them.
 * @returns {string[] | undefined}
 */
function workingLines() {
  const text = $("working").value.trimEnd();
  return text ? text.split("\n") : undefined;
}

/**
 * @param {string[] | undefined} working
 * @param {?number} index
 * @returns {?HTMLElement}
 */
function wrongLine(working, index) {
  const line = working?.[index];
  return line ? make("p", "wrong-line", fill(words().wrongLine, { number: index + 1, line })) : null;
}

/** @param {boolean} isPartial Whether the pupil has not finished yet. */
export async function check(isPartial) {
  cancel($("verdict"));
  const { problem, expression, key } = state.lesson;
  const working = workingLines();
  const answer = (!isPartial && $("pupil-answer").value.trim()) || undefined;
  if (!answer && !working) {
    $("verdict").replaceChildren(notice("plain", isPartial ? words().noWorking : words().nothingToCheck));
    return;
  }
  const fields = { problem, expression, key, answer, working, partial: isPartial || undefined };
  const { reply } = await post("check", fields, $("verdict"), () => check(isPartial));
  if (!reply) return;
  const { verdict, feedback, first_wrong_line: wrong } = reply;
  const result = notice(TONES[verdict] ?? "wary", words().verdicts[verdict] ?? verdict, feedback);
  result.append(wrongLine(working, wrong) ?? "");
  result.dataset.verdict = verdict;
  $("verdict").append(result);
}

/** @param {string} level */
export async function hint(level) {
  press($("hint-levels"), level);
  const { problem, expression } = state.lesson;
  const working = workingLines();
  const { reply } = await post("hint", { problem, expression, working, level: Number(level) }, $("hint"), () => hint(level));
  if (!reply) return;
  const result = notice(reply.status === "solved" ? "plain" : "wary", "", reply.text);
  result.append(wrongLine(working, reply.first_wrong_line) ?? "");
  $("hint").append(result);
}
