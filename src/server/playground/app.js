// The playground's behaviour. Text from a user or the server only ever enters the page as text nodes.

import { drawTree } from "./tree.js";
import { EXAMPLES, WORDS, fill } from "./words.js";

/**
 * @typedef {import("./words.js").Language} Language
 * @typedef {import("./tree.js").Quantity} Quantity
 * @typedef {"solve" | "check" | "hint"} Route
 */

const TAGS = { en: "en", zh: "zh-Hans" };
const TONES = { solved: "good", declined: "bad", correct: "good", incorrect: "bad", cannot_judge: "plain" };

const state = {
  /** @type {Language} */
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  /** The text as it was sent: the box may have been edited since. */
  problem: "",
  /** The reply of /v1/solve. */
  solution: null,
  stepsShown: 0,
  answerShown: false,
};

/** @type {Map<Route, AbortController>} The latest request on each route. */
const requests = new Map();

/** @type {(id: string) => HTMLElement} */
const $ = (id) => document.getElementById(id);
/** @type {() => typeof WORDS.en} */
const words = () => WORDS[state.language];

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tone
 * @param {string} title
 * @param {...?string} sentences Empty ones are left out.
 * @returns {HTMLElement}
 */
function notice(tone, title, ...sentences) {
  const paragraphs = sentences.filter(Boolean).map((sentence) => make("p", "", sentence));
  return make("div", `notice ${tone}`, make("strong", "", title), ...paragraphs);
}

// Requests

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
 * @param {string} body
 */
function showCurl(url, body) {
  const lines = [`curl ${shellQuote(url.href)}`, "-H 'content-type: application/json'", `-d ${shellQuote(body)}`];
  $("curl").textContent = lines.join(" \\\n  ");
  $("copy").textContent = words().copy;
  $("terminal").hidden = false;
}

/**
 * Asks about the current problem, and drops the previous request on the same route.
 * @param {Route} route
 * @param {object} fields
 * @param {HTMLElement} errorBox Where a failure is shown.
 * @returns {Promise<?object>} The reply; null if it failed or is stale.
 */
async function post(route, fields, errorBox) {
  requests.get(route)?.abort();
  const request = new AbortController();
  requests.set(route, request);
  // Not location.href, which may hold a user name and password that fetch refuses.
  const url = new URL(`v1/${route}`, location.origin + location.pathname);
  const body = JSON.stringify({ problem: state.problem, ...fields, language: state.language });
  showCurl(url, body);

  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body, signal: request.signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (request.signal.aborted) return null;
  if (response?.ok && reply) return reply;
  const fallback = response ? fill(words().badReply, { status: response.status }) : words().unreachable;
  errorBox.replaceChildren(notice("bad", words().error, reply?.detail ?? fallback));
  return null;
}

// The solution

/**
 * @param {string} problem
 * @param {Quantity[]} quantities
 * @returns {(Node | string)[]}
 */
function markQuantities(problem, quantities) {
  // Offsets count Unicode scalar values, as this array does; a string's own indices do not.
  const characters = [...problem];
  const slice = (start, end) => characters.slice(start, end).join("");
  const parts = [];
  let done = 0;
  for (const { start, end, used } of [...quantities].sort((a, b) => a.start - b.start)) {
    if (start < done || start === end) continue;
    const mark = make("mark", used ? "" : "unused", slice(start, end));
    mark.title = used ? words().used : words().unused;
    parts.push(slice(done, start), mark);
    done = end;
  }
  return [...parts, slice(done)];
}

function showStatus() {
  const { status, reason, confidence, doubts = [] } = state.solution;
  // The API may add codes, and a bare code is better than silence.
  const title = words().statuses[status] ?? status;
  const causes = [words().reasons[reason] ?? reason, ...doubts.map((doubt) => words().doubts[doubt] ?? doubt)];
  const banner = notice(TONES[status] ?? "wary", title, ...causes);
  // Rounded down, so that it never claims certainty.
  const percent = Math.min(99, Math.floor(confidence * 100));
  if (status !== "declined") banner.firstChild.after(" ", make("small", "", fill(words().confidence, { percent })));
  $("status").replaceChildren(banner);
  $("announcement").textContent = [title, ...causes].filter(Boolean).join(" — ");
}

/**
 * @param {{text: string, formula?: {text: string}, equations?: string[]}} step
 * @returns {HTMLElement}
 */
function stepItem({ text, formula, equations = [] }) {
  const at = formula ? text.indexOf(formula.text) : -1;
  const sentence =
    at < 0 ? [text] : [text.slice(0, at), make("em", "", formula.text), text.slice(at + formula.text.length)];
  return make("li", "", make("div", "", ...sentence, ...equations.map((equation) => make("p", "", equation))));
}

function showConclusion() {
  const { status, answers, answer_sentence: sentence, infix } = state.solution;
  const named = ({ label, display }) => (answers.length > 1 ? `${label} = ${display}` : display);
  $("answer").replaceChildren(
    make("small", "", status === "solved" ? words().answer : words().guess),
    ...answers.map((answer) => make("strong", "", named(answer))),
    make("p", "", sentence ?? ""),
  );
  $("tree-caption").textContent = fill(words().tree, { infix });
  $("tree").replaceChildren(drawTree(state.solution));
  $("tree").scrollLeft = ($("tree").scrollWidth - $("tree").clientWidth) / 2;
}

/** Shows as much as has been asked for. The rest is not in the page at all. */
function reveal() {
  const steps = [...state.solution.steps, ...(state.solution.solving ?? [])];
  const shown = state.answerShown ? steps.length : state.stepsShown;
  // Only new steps are added, so that a screen reader does not repeat the old ones.
  $("steps").append(...steps.slice($("steps").children.length, shown).map(stepItem));
  $("next-step").textContent = fill(words().nextStep, { number: shown + 1, count: steps.length });
  $("next-step").hidden = shown >= steps.length;
  $("reveal").hidden = state.answerShown;
  $("conclusion").hidden = !state.answerShown;
  if (state.answerShown) showConclusion();
}

function showSolution() {
  const { status, quantities, problem_language: language } = state.solution;
  $("solution").dataset.status = status;
  $("solution").hidden = false;
  showStatus();
  $("marked").lang = TAGS[language] ?? "";
  $("marked").replaceChildren(...markQuantities(state.problem, quantities));
  $("legend").hidden = quantities.every(({ used }) => used);
  $("practice").hidden = $("explanation").hidden = status === "declined";
  $("steps-heading").textContent = status === "solved" ? words().steps : words().guessedSteps;
  if (status !== "declined") reveal();
}

// Actions

/** Solves the current problem, in the current language. */
async function solve() {
  for (const request of requests.values()) request.abort();
  for (const id of ["solve-error", "verdict", "hint"]) $(id).replaceChildren();
  press($("hint-levels"), null);
  $("announcement").textContent = $("welcome").textContent = words().solving;
  // The old solution stays, dimmed and out of reach, so that the page does not jump.
  $("solution").inert = true;
  $("welcome").hidden = !$("solution").hidden;

  const pending = post("solve", {}, $("solve-error"));
  const { signal } = requests.get("solve");
  const solution = await pending;
  if (signal.aborted) return;
  state.solution = solution;
  $("solution").inert = false;
  $("solution").hidden = $("welcome").hidden = true;
  for (const id of ["announcement", "steps", "answer", "tree", "tree-caption"]) $(id).replaceChildren();
  if (solution) showSolution();
}

/** Starts afresh on the text in the box. */
async function begin() {
  Object.assign(state, { problem: $("problem").value, stepsShown: 0, answerShown: false });
  $("check-form").reset();
  await solve();
  // On a phone the outcome is below the fold.
  if ($("outcome").getBoundingClientRect().top > innerHeight / 2) $("outcome").scrollIntoView();
}

function forgetVerdict() {
  requests.get("check")?.abort();
  $("verdict").replaceChildren();
}

async function check() {
  forgetVerdict();
  const answer = $("pupil-answer").value.trim();
  const lines = $("working-box").open ? $("working").value.split("\n") : [];
  const working = lines.filter((line) => line.trim());
  if (!answer && working.length === 0) {
    $("verdict").append(notice("plain", words().nothingToCheck));
    return;
  }
  const fields = { answer: answer || undefined, working: working.length > 0 ? working : undefined };
  const reply = await post("check", fields, $("verdict"));
  if (!reply) return;
  const { verdict, feedback, first_wrong_line: wrong } = reply;
  const pointer = working[wrong] && fill(words().wrongLine, { number: wrong + 1, line: working[wrong] });
  const result = notice(TONES[verdict] ?? "wary", words().verdicts[verdict] ?? verdict, feedback, pointer);
  result.dataset.verdict = verdict;
  $("verdict").replaceChildren(result);
}

/** @param {string} level */
async function hint(level) {
  press($("hint-levels"), level);
  const reply = await post("hint", { level: Number(level) }, $("hint"));
  if (reply) $("hint").replaceChildren(make("p", `notice ${reply.status === "solved" ? "plain" : "wary"}`, reply.text));
}

async function copyCurl() {
  try {
    await navigator.clipboard.writeText($("curl").textContent);
    $("copy").textContent = words().copied;
  } catch {
    // Plain HTTP has no clipboard, except on localhost: select it for the user to copy.
    getSelection().selectAllChildren($("curl"));
  }
}

/**
 * @param {HTMLElement} group
 * @param {?string} value That of the one button to show as pressed.
 */
function press(group, value) {
  for (const button of group.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === value));
  }
}

/** @param {Language} language */
function setLanguage(language) {
  state.language = language;
  document.documentElement.lang = TAGS[language];
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = words()[element.dataset.word];
  $("problem").placeholder = words().placeholder;
  press($("languages"), language);
  if (state.problem) solve();
}

// Wiring

for (const { language, title, problem } of EXAMPLES) {
  const button = Object.assign(make("button", "", title), { type: "button", lang: TAGS[language], title: problem });
  button.addEventListener("click", () => {
    $("problem").value = problem;
    begin();
  });
  $("examples").append(button);
}

for (const [form, action] of [[$("solve-form"), begin], [$("check-form"), check]]) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  form.querySelector("textarea").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) form.requestSubmit();
  });
}

for (const [group, action] of [[$("languages"), setLanguage], [$("hint-levels"), hint]]) {
  for (const button of group.querySelectorAll("button")) button.addEventListener("click", () => action(button.value));
}

// A verdict is about what was typed when it was asked for.
$("check-form").addEventListener("input", forgetVerdict);
$("copy").addEventListener("click", copyCurl);

// These two buttons go away once used up, so each hands the keyboard's focus on.
$("next-step").addEventListener("click", () => {
  state.stepsShown += 1;
  reveal();
  if ($("next-step").hidden) $("show-answer").focus();
});
$("show-answer").addEventListener("click", () => {
  state.answerShown = true;
  reveal();
  $("conclusion").focus();
});

setLanguage(state.language);
