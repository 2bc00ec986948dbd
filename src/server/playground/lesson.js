// The course of a lesson: solving its problem, and offering only what will work for it.

import { $, empty, press } from "./dom.js";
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

/**
 * A solution that the teacher's right answer contradicts is only a guess, however sure the server is.
 * @returns {ReturnType<typeof post>}
 */
async function findSolution() {
  const { problem, expression, key } = state.lesson;
  const found = await post(expression ? "explain" : "solve", { problem, expression }, $("solve-error"), solve);
  if (!key || found.reply?.status !== "solved") return found;
  const answer = found.reply.answers.map(({ display }) => display);
  const judged = await post("check", { problem, answer, key }, $("solve-error"), solve);
  if (!judged.reply) return judged;
  const agrees = ["correct", "wrong_form"].includes(judged.reply.verdict);
  return agrees ? found : { reply: { ...found.reply, status: "uncertain", reason: "differs_from_key" } };
}

/** Solves the current problem, in the current language. */
export async function solve() {
  cancelAll();
  press($("hint-levels"), null);
  $("announcement").textContent = $("welcome").textContent = words().solving;
  // The old solution stays, dimmed and out of reach, so that the page does not jump.
  $("solution").inert = true;
  $("welcome").hidden = !$("solution").hidden;

  const { reply, isStale } = await findSolution();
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
