#!/usr/bin/env node
// Solves a problem, checks a pupil's answer and asks for a hint. Needs Node 18 or later.

const url = (process.env.SHOWWORK_URL ?? "http://127.0.0.1:8080").replace(/\/$/, "");
const problem = "A van drives 55 km an hour for 4 hours. How far does it go?";

/**
 * Returns the reply, or throws with the cause of the error.
 * @param {string} route
 * @param {object} fields
 * @returns {Promise<any>}
 */
async function post(route, fields) {
  const response = await fetch(`${url}/v1/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(fields),
  });
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${await response.text()}`);
  return response.json();
}

const solution = await post("solve", { problem });
// "uncertain" and "declined" are HTTP 200 too, so look at the status before you trust an answer.
if (solution.status !== "solved") {
  console.error(`Not solved: ${solution.status} (${solution.reason})`);
  process.exit(1);
}
for (const step of solution.steps) console.log("Step:", step.text);
for (const answer of solution.answers) console.log("Answer:", answer.display);

const check = await post("check", { problem, answer: "220 km" });
console.log(`Check: ${check.verdict} (${check.feedback})`);

const hint = await post("hint", { problem, level: 2 });
console.log("Hint:", hint.text);
