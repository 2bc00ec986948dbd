//! Hints, from the quantities that matter to the whole solution, starting where the pupil's working stands.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use super::progress::Progress;
use super::{Key, Mistake, Standing, standing};
use crate::engine::Reason;
use crate::explain::{self, Step};
use crate::language::{Language, say};
use crate::math::{Failure, Operator};
use crate::solver::{Decision, Status};
use crate::text::Problem;
use crate::units::with_unit;

pub const LEVELS: RangeInclusive<u8> = 1..=4;

#[derive(Debug, Serialize)]
pub struct Hint {
    pub status: Status,
    pub reason: Option<Reason>,
    pub level: u8,
    pub text: String,
    /// The line of the pupil's working that the hint is about.
    pub first_wrong_line: Option<usize>,
    pub language: Language,
}

fn quantities(progress: &Progress, problem: &Problem, language: Language) -> String {
    let needed = progress.quantities();
    if progress.is_bare() || progress.has_equations {
        return say!(language, if progress.working.unknowns.is_empty() { "hint-order" } else { "hint-aim" });
    }
    if needed.is_empty() {
        return say!(language, if progress.has_begun() { "hint-results" } else { "hint-reread" });
    }
    let mut listed = needed.iter().map(|index| {
        let stated = &problem.quantities[*index];
        let unit = explain::things(problem, *index).or(stated.unit.clone().filter(|_| !stated.measure.is_none()));
        let is_missing = |unit: &String| !stated.text.contains(unit.chars().next().unwrap_or_default());
        with_unit(stated.text.clone(), unit.filter(is_missing).as_deref())
    });
    let key = match needed.len() < problem.quantities.len() {
        _ if progress.has_begun() => "hint-numbers-left",
        true => "hint-some-numbers",
        false => "hint-numbers",
    };
    say!(language, key, numbers = listed.join(&say!(language, "list-comma")))
}

fn action(step: &Step, language: Language) -> String {
    let name = match step.operator {
        Operator::Add => "add",
        Operator::Subtract => "subtract",
        Operator::Multiply => "multiply",
        Operator::Divide => "divide",
        Operator::Power if step.operands[1] == "1/2" => "root",
        Operator::Power => "power",
        function @ (Operator::Quotient | Operator::Remainder | Operator::Gcd | Operator::Lcm) => function.symbol(),
        _ => "compare",
    };
    match &step.rule {
        Some(rule) => say!(language, "hint-use", formula = rule),
        None => say!(language, format!("hint-{name}")),
    }
}

fn plan(progress: &Progress, problem: &Problem, language: Language) -> String {
    let (expression, unknowns) = (&progress.working.expression, progress.working.unknowns.len());
    let is_stated = progress.is_bare() || progress.has_equations;
    let is_inequality = expression.operator().is_some_and(Operator::is_comparison);
    let key = match unknowns {
        0 => {
            let mut actions = progress.steps().into_iter().map(|step| action(step, language)).collect_vec();
            let is_rounded = progress.working.answers.iter().any(|answer| answer.unrounded.is_some());
            actions.extend(is_rounded.then(|| say!(language, "hint-round")));
            let key = if actions.is_empty() { "hint-reread" } else { "hint-plan" };
            return say!(language, key, actions = actions.join(&say!(language, "hint-then")));
        }
        _ if is_inequality && is_stated => "hint-solve-inequality",
        _ if is_inequality => "hint-write-inequality",
        1 if !is_stated => "hint-write-equation",
        _ if !is_stated => "hint-write-equations",
        1 if expression.solve(&problem.values()) == Err(Failure::NotLinear) => "hint-solve-quadratic",
        1 => "hint-solve-equation",
        _ => "hint-solve-equations",
    };
    say!(language, key)
}

fn next_step(progress: &Progress, problem: &Problem, language: Language) -> String {
    let next = match progress.steps().first().filter(|_| progress.working.unknowns.is_empty()) {
        Some(step) => Some(step.set_up.clone()),
        None => Some(progress.next_moves().join("\n")).filter(|moves| !moves.is_empty()),
    };
    let key = if progress.has_begun() { "hint-next" } else { "hint-start" };
    next.map_or_else(|| plan(progress, problem, language), |step| say!(language, key, step = step))
}

fn about_line(line: usize, mistake: Mistake, level: u8, language: Language) -> String {
    let key = match mistake {
        _ if level == 1 => "hint-line",
        Mistake::ArithmeticSlip => "hint-line-arithmetic",
        Mistake::MissedUnitConversion => "hint-line-units",
        _ => "hint-line-method",
    };
    say!(language, key, line = line + 1)
}

fn lines(decision: &Decision, level: u8, standing: &Standing, written: &[String], language: Language) -> Vec<String> {
    let problem = &decision.problem;
    let mut lines = Vec::from_iter(standing.wrong.map(|(line, mistake)| about_line(line, mistake, level, language)));
    if standing.wrong.is_some() && level < 3 {
        return lines;
    }
    if standing.is_finished && level < 4 {
        return vec![say!(language, "hint-finished")];
    }
    let sound = &written[..standing.wrong.map_or(written.len(), |(line, _)| line)];
    let parts = decision.parts.iter().filter_map(|part| Progress::new(decision, part, standing, sound, language));
    let mut parts = parts.zip(1..).filter(|(progress, _)| level == 4 || !progress.is_answered).collect_vec();
    // A later question's first step may hold an earlier one's answer.
    parts.truncate(if level == 3 { 1 } else { parts.len() });
    for (progress, number) in parts {
        let text = match level {
            1 => quantities(&progress, problem, language),
            2 => plan(&progress, problem, language),
            3 => next_step(&progress, problem, language),
            _ => progress.explanation.lines().join("\n"),
        };
        let key = if decision.parts.len() > 1 { "hint-of-part" } else { "hint-of-whole" };
        lines.push(say!(language, key, number = number, hint = text));
    }
    lines.extend((level == 4).then(|| explain::conclusion(decision, language)));
    lines.extend(lines.is_empty().then(|| say!(language, "hint-reread")));
    lines
}

/// `working` is the pupil's so far. A decision that is not `solved` gives no hint, only the reason.
pub fn hint(decision: &Decision, level: u8, working: &[String], language: Language) -> Hint {
    let key = Key::of(decision).filter(|_| !working.is_empty());
    let standing = key.map(|key| standing(&decision.problem, working, &key)).unwrap_or_default();
    let text = match decision.reason() {
        Some(reason) => say!(language, "hint-none", reason = reason.text(language)),
        None => lines(decision, level, &standing, working, language).join("\n"),
    };
    let first_wrong_line = standing.wrong.map(|(line, _)| line);
    Hint { status: decision.status(), reason: decision.reason(), level, text, first_wrong_line, language }
}
