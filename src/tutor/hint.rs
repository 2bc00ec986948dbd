//! Hints, from the quantities that matter to the whole solution.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use crate::formula::COMMON_SENSE;
use crate::solver::{Reason, Solution, Status, with_unit};
use crate::text::Language;

pub const LEVELS: RangeInclusive<u8> = 1..=4;

#[derive(Debug, Serialize)]
pub struct Hint {
    pub status: Status,
    pub reason: Option<Reason>,
    pub level: u8,
    pub text: String,
    pub language: Language,
}

fn quantities(solution: &Solution) -> String {
    let language = solution.language;
    let used = solution.quantities.iter().filter(|quantity| quantity.used).map(|quantity| {
        let unit =
            quantity.unit.as_deref().filter(|unit| !quantity.text.contains(unit.chars().next().unwrap_or_default()));
        with_unit(quantity.text.clone(), unit)
    });
    let listed = used.collect_vec().join(language.pick("、", ", "));
    let rest = if solution.quantities.iter().all(|quantity| quantity.used) {
        ""
    } else {
        language.pick("其余的数不用列进算式。", " The other numbers do not go into the working.")
    };
    language.pick(format!("要用到的数：{listed}。{rest}"), format!("The numbers that matter: {listed}.{rest}"))
}

fn formulas(solution: &Solution) -> String {
    let (language, working) = (solution.language, &solution.working);
    if !working.unknowns.is_empty() {
        return language
            .pick(
                "设要求的数为x，找出相等的两个量，列方程。",
                "Call the number that you want x, find two amounts that are equal, and write an equation.",
            )
            .into();
    }
    let plan = working.steps.iter().map(|step| match (step.formula.id, step.operator) {
        (COMMON_SENSE, "+") => language.pick("用加法", "add").to_owned(),
        (COMMON_SENSE, "-") => language.pick("用减法", "subtract").to_owned(),
        (COMMON_SENSE, "*") => language.pick("用乘法", "multiply").to_owned(),
        (COMMON_SENSE, "/") => language.pick("用除法", "divide").to_owned(),
        (COMMON_SENSE, _) => language.pick("用乘方", "raise to a power").to_owned(),
        _ => language.pick(format!("用“{}”", step.formula.text), format!("use “{}”", step.formula.text)),
    });
    let plan = plan.collect_vec().join(language.pick("，再", ", then "));
    language.pick(format!("思路：{plan}。"), format!("The plan: {plan}."))
}

fn first_step(solution: &Solution) -> String {
    let (language, working) = (solution.language, &solution.working);
    let start = match working.steps.first().filter(|_| working.unknowns.is_empty()) {
        Some(step) => format!("{} = ?", step.set_up),
        None => working.infix.clone().unwrap_or_default(),
    };
    language.pick(format!("先从这里开始：{start}"), format!("Start here: {start}"))
}

fn whole(solution: &Solution) -> String {
    let working = &solution.working;
    let equations = working.infix.iter().filter(|_| !working.unknowns.is_empty());
    let solving = working.solving.iter().map(|step| &step.text);
    working
        .steps
        .iter()
        .map(|step| &step.text)
        .chain(equations)
        .chain(solving)
        .chain(&solution.answer_sentence)
        .join("\n")
}

/// A solution that is not `solved` gives no hint, only the reason.
pub fn hint(solution: &Solution, level: u8) -> Hint {
    let language = solution.language;
    let text = match (solution.reason.map(|reason| reason.text(language)), level) {
        (Some(why), _) => {
            language.pick(format!("这道题给不了提示：{why}。"), format!("There is no hint for this problem: {why}."))
        }
        (None, 1) => quantities(solution),
        (None, 2) => formulas(solution),
        (None, 3) => first_step(solution),
        (None, _) => whole(solution),
    };
    Hint { status: solution.status, reason: solution.reason, level, text, language }
}
