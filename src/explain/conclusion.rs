//! The closing sentence. In Chinese it is the question with the answer in place of its asking words.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::amount::duration;
use super::answers::listed;
use crate::language::{Language, phrases, say};
use crate::math::decimal;
use crate::solver::{AnswerKind, Decision, Part, Status, Working};
use crate::units::Unit;

static ASKING_WORDS: LazyLock<Regex> = phrases!("explain.asking_words");
static COMMAND: LazyLock<Regex> = phrases!("explain.command");
static AROUND_QUESTION: LazyLock<Regex> = phrases!("explain.around_question");

/// Hours that have no decimal are told in hours and minutes.
fn told(working: &Working, language: Language) -> String {
    let hours = match &working.answers[..] {
        [only] if only.smaller_unit.is_some() => None,
        [only] if only.kind == AnswerKind::Number && only.measure == Some(Unit::by_id("hour")) => only.value.exact(),
        _ => None,
    };
    let listed = listed([working], language);
    match hours.filter(|hours| decimal(hours).is_none()).and_then(|hours| duration(hours, language)) {
        Some(duration) => say!(language, "conclusion-duration", answer = listed, duration = duration),
        None => listed,
    }
}

fn restated(part: &Part, working: &Working, language: Language) -> Option<String> {
    let [answer] = &working.answers[..] else { return None };
    let clause = AROUND_QUESTION.replace_all(&part.question.clause, "");
    if !ASKING_WORDS.is_match(&clause) && COMMAND.is_match(&part.question.clause) && answer.kind == AnswerKind::Number {
        return Some(format!("{clause}{}{}", say!(language, "conclusion-is"), told(working, language)));
    }
    let asking = ASKING_WORDS.find_iter(&clause).exactly_one().ok()?;
    let (before, after) = (&clause[..asking.start()], &clause[asking.end()..]);
    let unit = answer.unit.as_deref().or(part.question.unit.as_deref());
    let after = unit.and_then(|unit| after.strip_prefix(unit)).unwrap_or(after.trim_start_matches('%'));
    let fits = matches!(answer.kind, AnswerKind::Number | AnswerKind::Time | AnswerKind::Ratio);
    fits.then(|| format!("{}{}{after}", before.replace('=', &say!(language, "conclusion-is")), told(working, language)))
}

pub fn conclusion(decision: &Decision, language: Language) -> String {
    if decision.status() != Status::Solved {
        return say!(language, "conclusion-unsure", answer = listed(decision.workings(), language));
    }
    let may_restate = language == Language::Zh && super::answers_each_question(decision);
    let mut answers = decision.parts.iter().filter_map(|part| {
        let working = part.best()?;
        Some(restated(part, working, language).filter(|_| may_restate).unwrap_or_else(|| told(working, language)))
    });
    let key = if decision.parts.len() > 1 { "conclusion-several" } else { "conclusion" };
    say!(language, key, answer = answers.join(&say!(language, "list-semicolon")))
}
