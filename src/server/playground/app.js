// Joins the page's controls to what they do.

import { check, hint } from "./attempt.js";
import { copyCurl } from "./curl.js";
import { $, button, press } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { bringUp } from "./failures.js";
import { begin, beginFromBoxes, dropTeachersSolution, solve } from "./lesson.js";
import { practise } from "./practice.js";
import { cancel } from "./requests.js";
import { restore, save, state } from "./state.js";
import { reveal } from "./steps.js";
import { TAGS, words } from "./words.js";

/** @param {"en" | "zh"} language */
function setLanguage(language) {
  state.language = language;
  document.documentElement.lang = TAGS[language];
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = words()[element.dataset.word];
  for (const [id, text] of Object.entries(words().placeholders)) $(id).placeholder = text;
  press($("languages"), language);
  const offer = ({ title, problem }) => Object.assign(button(title, () => begin({ problem })), { title: problem });
  $("examples").replaceChildren(...EXAMPLES[language].map(offer));
  if (state.lesson) solve();
}

function useKey() {
  $("key-box").open = false;
  $("key-box").querySelector("summary").focus();
  if (state.lesson) solve();
}

for (const [id, action] of [["solve-form", beginFromBoxes], ["check-form", () => check(false)], ["key-form", useKey]]) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

for (const [id, action] of [["problem", beginFromBoxes], ["working", () => check(true)]]) {
  $(id).addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) action();
  });
}

for (const [id, action] of [["languages", setLanguage], ["hint-levels", hint]]) {
  for (const one of $(id).querySelectorAll("button")) one.addEventListener("click", () => action(one.value));
}

$("problem").addEventListener("input", dropTeachersSolution);
// A verdict is about what was typed when it was asked for.
$("check-form").addEventListener("input", () => cancel($("verdict")));
$("check-steps").addEventListener("click", () => check(true));
$("ask-teacher").addEventListener("click", () => bringUp("expression"));
$("another").addEventListener("click", practise);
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

// These reach the document after the controls have acted on them.
for (const type of ["input", "click"]) document.addEventListener(type, save);

restore();
setLanguage(state.language);
