//! Hints, from the quantities that matter to the whole solution.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use crate::engine::Reason;
use crate::explain::{self, Explanation};
use crate::formula::COMMON_SENSE;
use crate::language::Language;
use crate::solver::{Decision, Status, Working};
use crate::units::with_unit;

pub const LEVELS: RangeInclusive<u8> = 1..=4;

#[derive(Debug, Serialize)]
pub struct Hint {
    pub status: Status,
    pub reason: Option<Reason>,
    pub level: u8,
    pub text: String,
    pub language: Language,
}

fn quantities(decision: &Decision, working: &Working, language: Language) -> String {
    let (all, needed) = (&decision.problem.quantities, working.expression.quantities());
    let used = needed.iter().sorted().map(|index| &all[*index]).map(|quantity| {
        let unit =
            quantity.unit.as_deref().filter(|unit| !quantity.text.contains(unit.chars().next().unwrap_or_default()));
        with_unit(quantity.text.clone(), unit)
    });
    let listed = used.collect_vec().join(language.pick("、", ", "));
    let rest = if needed.len() == all.len() {
        ""
    } else {
        language.pick("其余的数不用列进算式。", " The other numbers do not go into the working.")
    };
    language.pick(format!("要用到的数：{listed}。{rest}"), format!("The numbers that matter: {listed}.{rest}"))
}

fn formulas(working: &Working, explanation: &Explanation, language: Language) -> String {
    if !working.unknowns.is_empty() {
        return language
            .pick(
                "设要求的数为x，找出相等的两个量，列方程。",
                "Call the number that you want x, find two amounts that are equal, and write an equation.",
            )
            .into();
    }
    let plan = explanation.steps.iter().map(|step| match (step.formula.id.as_str(), step.operator.symbol()) {
        (COMMON_SENSE, "+") => language.pick("用加法", "add").to_owned(),
        (COMMON_SENSE, "-") => language.pick("用减法", "subtract").to_owned(),
        (COMMON_SENSE, "*") => language.pick("用乘法", "multiply").to_owned(),
        (COMMON_SENSE, "/") => language.pick("用除法", "divide").to_owned(),
        (COMMON_SENSE, _) => language.pick("用乘方", "raise to a power").to_owned(),
        _ => language.pick(format!("用“{}”", step.formula_text), format!("use “{}”", step.formula_text)),
    });
    let plan = plan.collect_vec().join(language.pick("，再", ", then "));
    language.pick(format!("思路：{plan}。"), format!("The plan: {plan}."))
}

fn first_step(working: &Working, explanation: &Explanation, language: Language) -> String {
    let start = match explanation.steps.first().filter(|_| working.unknowns.is_empty()) {
        Some(step) => format!("{} = ?", step.set_up),
        None => explanation.infix.clone(),
    };
    language.pick(format!("先从这里开始：{start}"), format!("Start here: {start}"))
}

fn whole(working: &Working, explanation: &Explanation) -> String {
    let equations = [&explanation.infix].into_iter().filter(|_| !working.unknowns.is_empty());
    let solving = explanation.solving.iter().map(|step| &step.text);
    explanation.steps.iter().map(|step| &step.text).chain(equations).chain(solving).join("\n")
}

/// A decision that is not `solved` gives no hint, only the reason.
pub fn hint(decision: &Decision, level: u8, language: Language) -> Hint {
    let hints = decision.parts.iter().filter_map(|part| Some((part, part.best()?))).map(|(part, working)| {
        let explanation = explain::explain(decision, &part.question, working, language);
        match level {
            1 => quantities(decision, working, language),
            2 => formulas(working, &explanation, language),
            3 => first_step(working, &explanation, language),
            _ => whole(working, &explanation),
        }
    });
    let text = match decision.reason().map(|reason| reason.text(language)) {
        Some(why) => {
            language.pick(format!("这道题给不了提示：{why}。"), format!("There is no hint for this problem: {why}."))
        }
        None => hints.chain((level == 4).then(|| explain::conclusion(decision, language))).join("\n"),
    };
    Hint { status: decision.status(), reason: decision.reason(), level, text, language }
}
