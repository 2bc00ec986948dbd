// The course of a lesson: solving its problem, offering only what will work for it, and moving on to another.

import { $, empty, notice, press } from "./dom.js";
import { showProblem } from "./problem.js";
import { cancelAll, post } from "./requests.js";
import { save, state } from "./state.js";
import { reveal } from "./steps.js";
import { words } from "./words.js";

function showSolution() {
  const { status } = state.solution;
  const isSolved = status === "solved";
  const canCheck = isSolved || Boolean(state.lesson.key);
  $("solution").dataset.status = status;
  $("solution").hidden = false;
  showProblem();
  $("attempt").hidden = !canCheck;
  $("no-lesson").hidden = canCheck;
  $("hint-levels").hidden = $("practice").hidden = !isSolved;
  $("explanation").hidden = state.solution.answers.length === 0;
  $("steps-heading").textContent = isSolved ? words().steps : words().guessedSteps;
  reveal();
}

/** Solves the current problem, in the current language. */
export async function solve() {
  cancelAll();
  press($("hint-levels"), null);
  $("announcement").textContent = $("welcome").textContent = words().solving;
  // The old solution stays, dimmed and out of reach, so that the page does not jump.
  $("solution").inert = true;
  $("welcome").hidden = !$("solution").hidden;

  const { problem, expression } = state.lesson;
  const { reply, isStale } = await post(expression ? "explain" : "solve", { problem, expression }, $("solve-error"), solve);
  if (isStale) return;
  state.solution = reply;
  $("solution").inert = false;
  $("solution").hidden = $("welcome").hidden = true;
  empty("announcement", "steps", "answer", "trees");
  if (reply) showSolution();
}

/**
 * Starts afresh.
 * @param {import("./state.js").Lesson} lesson
 */
export async function begin(lesson) {
  Object.assign(state, { lesson, stepsShown: 0, answerShown: false });
  $("problem").value = lesson.problem;
  $("expression").value = (!lesson.origin && lesson.expression) || "";
  $("right-answer").value = lesson.key ?? "";
  // The teacher's boxes give the answer away.
  $("teacher").open = false;
  $("check-form").reset();
  save();
  await solve();
  const { top } = $("outcome").getBoundingClientRect();
  const isEditing = $("teacher").open || document.activeElement === $("api-key");
  if (!isEditing && (top < 0 || top > innerHeight / 2)) $("outcome").scrollIntoView();
}

export function beginFromBoxes() {
  const problem = $("problem").value;
  const [expression, key] = ["expression", "right-answer"].map((id) => $(id).value.trim() || undefined);
  const isSamePractice = state.lesson?.origin && state.lesson.problem === problem && !expression && !key;
  begin(isSamePractice ? state.lesson : { problem, expression, key });
}

/** A teacher's solution is taken as right, so it must not outlive the problem that it was given for. */
export function dropTeachersSolution() {
  if ($("expression").value.trim() === state.lesson?.expression) $("expression").value = "";
  if ($("right-answer").value.trim() === state.lesson?.key) $("right-answer").value = "";
}

/** Moves on to the same story with other numbers. */
export async function practise() {
  // Always from the first problem, so that the numbers do not drift in size.
  const origin = state.lesson.origin ?? state.lesson;
  const seed = Math.floor(Math.random() * 1e6);
  const fields = { problem: origin.problem, expression: origin.expression, count: 2, seed };
  const { reply } = await post("practice", fields, $("practice-note"), practise);
  if (!reply) return;
  const next = reply.problems.find(({ problem }) => problem !== state.lesson.problem);
  if (!next) {
    $("practice-note").append(notice("plain", "", words().noPractice));
    return;
  }
  // The model may be unsure of the new numbers, so their solution goes with them. A bare sum is its own solution.
  await begin({ problem: next.problem, expression: state.solution.engine === "direct" ? undefined : next.infix, origin });
  $("working").focus({ preventScroll: true });
}
