//! From the last result to the answer: rounding, a change of form, or a choice, each with its reason.

use super::amount::{Amount, Nature, written};
use super::answers::{canonical, display};
use super::story::Story;
use super::sums::Sum;
use crate::language::say;
use crate::math::{Operator, Value};
use crate::solver::{Answer, AnswerKind};
use crate::text::Form;

/// The answer's number, with its unit where that can be said in the story's language.
fn shown(story: &Story, answer: &Answer) -> String {
    let number = written(&answer.value, answer.form);
    Amount { number, ..story.answered(story.working).unwrap_or_default() }.text(story.language)
}

/// Why the answer is not the value that was found. `remainder` is that of a division of whole numbers.
fn rounding(story: &Story, answer: &Answer, remainder: Option<String>) -> Option<String> {
    let is_up = answer.value.compare(answer.unrounded.as_ref()?).is_gt();
    let is_range = story.working.expression.operator().is_some_and(Operator::is_comparison);
    let way = if is_up { "up" } else { "down" };
    let key = match &remainder {
        _ if story.question.places.is_some() && !is_range => "ending-rounded".to_owned(),
        _ if is_range => format!("ending-edge-{way}"),
        Some(_) => format!("ending-remainder-{way}"),
        None => format!("ending-whole-{way}"),
    };
    Some(say!(story.language, key, answer = shown(story, answer), remainder = remainder.unwrap_or_default()))
}

fn choice(story: &Story, answer: &Answer) -> Option<String> {
    let (language, told) = (story.language, display(answer, story.working, story.language));
    match &answer.kind {
        AnswerKind::Letter(letter) => Some(say!(language, "ending-option", letter = letter)),
        AnswerKind::YesOrNo(_) | AnswerKind::Name(_) => Some(say!(language, "ending-choice", answer = told)),
        _ => None,
    }
}

/// What follows the value of an unknown.
pub fn after_value(story: &Story, answer: &Answer) -> Vec<String> {
    rounding(story, answer, None).into_iter().chain(choice(story, answer)).collect()
}

/// The last sum of plain arithmetic, and the sentences that lead from it to the answer.
pub fn last_sum(story: &Story, sum: &Sum, answer: &Answer) -> (String, Vec<String>) {
    let (language, result) = (story.language, sum.result);
    let is_rounded = answer.unrounded.is_some();
    let is_counted = is_rounded && story.question.places.is_none() && sum.operator == Operator::Divide;
    let divided = sum.divided().filter(|_| is_counted && sum.left.is_whole() && sum.right.is_whole());
    let remainder = divided.map(|[_, remainder]| remainder.to_string());
    let unitless = Amount { number: result.number.clone(), value: result.value.clone(), ..Amount::default() };
    let worked = match (&answer.kind, &result.value) {
        _ if remainder.is_some() => sum.with_remainder().unwrap_or_default(),
        (AnswerKind::Ratio, _) if sum.operator == Operator::Divide => {
            let lowest = canonical(answer, story.working).unwrap_or_default().replace(':', " : ");
            format!("{} : {} = {lowest}", sum.left.number, sum.right.number)
        }
        (_, Some(value)) if answer.form == Form::Percent && !result.number.ends_with('%') && !result.is_endless() => {
            format!("{} = {}", sum.worked(true), written(value, Form::Percent))
        }
        (_, Some(value)) if is_rounded && result.is_endless() => {
            let near = written(&Value::Irrational(value.to_f64()), Form::Decimal);
            format!("{} ≈ {near}", sum.set_up())
        }
        _ if is_rounded => Sum { result: &unitless, ..*sum }.worked(false),
        _ => sum.worked(answer.form == Form::Decimal && result.unit.is_some() || result.exact().is_none()),
    };
    let mut sentences = Vec::new();
    let time = canonical(answer, story.working).filter(|_| answer.kind == AnswerKind::Time);
    if let Some(time) = time.filter(|time| !time.ends_with(&result.text(language))) {
        sentences.push(say!(language, "ending-next-day", time = time));
    }
    let is_in_hours = result.nature == Nature::Duration && !result.is_whole() && story.question.measure.is_some();
    if is_in_hours || answer.form == Form::Percent && result.is_endless() && !is_rounded {
        let told = display(answer, story.working, language);
        let key = if told.starts_with('≈') { "ending-about" } else { "ending-that-is" };
        sentences.push(say!(language, key, answer = told.trim_start_matches('≈')));
    }
    sentences.extend(rounding(story, answer, remainder));
    sentences.extend(choice(story, answer));
    (worked, sentences)
}
