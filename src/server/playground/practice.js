// Moves on to the same story with other numbers.

import { $, notice } from "./dom.js";
import { begin } from "./lesson.js";
import { post } from "./requests.js";
import { state } from "./state.js";
import { words } from "./words.js";

const CANDIDATES = 3;

const ask = (route, fields) => post(route, fields, $("practice-note"), practise);
const displays = ({ answers }) => answers.map(({ display }) => display).join(";");

export async function practise() {
  // Always from the first problem, so that the numbers do not drift in size.
  const origin = state.lesson.origin ?? state.lesson;
  const seed = Math.floor(Math.random() * 1e6);
  const { reply } = await ask("practice", { problem: origin.problem, expression: origin.expression, count: CANDIDATES, seed });
  if (!reply) return;

  for (const made of reply.problems.filter(({ problem }) => problem !== state.lesson.problem)) {
    // The model may be unsure of the new numbers, so their solution goes with them. A bare sum is its own solution.
    const { problem } = made;
    const expression = state.solution.engine === "direct" ? undefined : made.infix;
    // An expression does not say how its result is rounded, so it is tried first.
    const { reply: solution } = await ask(expression ? "explain" : "solve", { problem, expression });
    if (!solution) return;
    if (solution.status !== "solved" || displays(solution) !== displays(made)) continue;
    await begin({ problem, expression, origin });
    $("working").focus({ preventScroll: true });
    return;
  }
  $("practice-note").append(notice("plain", "", words().noPractice));
}
