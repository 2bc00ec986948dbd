//! Answers as they are shown.

use itertools::Itertools;

use super::amount::in_two_units;
use crate::language::{Language, say};
use crate::math::{Spelled, UNKNOWNS, Value, integer, mixed, rounded};
use crate::solver::{Answer, AnswerKind, Working};
use crate::text::Form;
use crate::units::with_unit;

/// Decimal places shown of a number that has no end.
const PLACES: i32 = 4;

pub fn spell(value: &Value, form: Form) -> Spelled {
    match (value.exact(), form) {
        (Some(exact), Form::Fraction | Form::Mixed) => Spelled::Fraction(exact.clone()),
        (Some(exact), _) => Spelled::Decimal(exact.clone()),
        (None, _) => Spelled::Decimal(rounded(&value.nearest(), PLACES)),
    }
}

fn number(answer: &Answer) -> String {
    let text = match (&answer.value, answer.form) {
        (Value::Closed(form), _) => format!("{form} ≈ {}", spell(&answer.value, Form::Decimal).text()),
        (Value::Exact(exact), Form::Percent) => match Spelled::Percent(exact.clone()).text() {
            text if text.ends_with('%') => text,
            _ => format!("≈{}", Spelled::Percent(rounded(exact, 3)).text()),
        },
        (Value::Exact(exact), Form::Mixed) => mixed(exact),
        (Value::Exact(_), form) => spell(&answer.value, form).text(),
        (Value::Irrational(_), form) => format!("≈{}", spell(&answer.value, form).text()),
    };
    with_unit(text, answer.unit.as_deref())
}

fn split(answer: &Answer, language: Language) -> Option<String> {
    in_two_units(answer.value.exact()?, answer.measure.as_ref()?, answer.smaller_unit.as_ref()?, language)
}

/// The one spelling of an answer that is not a number, whatever the language.
pub fn canonical(answer: &Answer, working: &Working) -> Option<String> {
    let value = answer.value.nearest();
    Some(match &answer.kind {
        AnswerKind::Number => return None,
        AnswerKind::Time => {
            format!("{:0>2}:{:0>2}", (&value / integer(60)).floor().to_string(), (value % integer(60)).to_string())
        }
        AnswerKind::Ratio => format!("{}:{}", value.numer(), value.denom()),
        AnswerKind::Range(operator) => {
            let letter =
                working.unknowns.first().and_then(|unknown| unknown.label.as_deref()).filter(|label| label.len() == 1);
            format!(
                "{} {} {}",
                letter.unwrap_or(UNKNOWNS[0]),
                operator.symbol(),
                spell(&answer.value, answer.form).text()
            )
        }
        AnswerKind::Letter(letter) => letter.to_string(),
        AnswerKind::YesOrNo(holds) => if *holds { "yes" } else { "no" }.to_owned(),
        AnswerKind::Name(name) => name.clone(),
    })
}

pub fn display(answer: &Answer, working: &Working, language: Language) -> String {
    match (&answer.kind, canonical(answer, working)) {
        (AnswerKind::YesOrNo(holds), _) => say!(language, if *holds { "answer-yes" } else { "answer-no" }),
        (AnswerKind::Letter(letter), _) => format!("{letter} ({})", number(answer)),
        (AnswerKind::Range(operator), Some(text)) => text.replace(operator.symbol(), operator.sign()),
        (AnswerKind::Number, _) => split(answer, language).unwrap_or_else(|| number(answer)),
        (_, text) => text.unwrap_or_else(|| number(answer)),
    }
}

/// What the answer is of: its unknown, or the result of the last formula.
pub fn label(answer: &Answer, working: &Working, language: Language) -> String {
    let last =
        working.formulas.iter().rfind(|formula| !formula.is_conversion()).and_then(|formula| formula.shape.as_ref());
    match (answer.unknown, last) {
        (Some(at), _) => {
            working.unknowns.get(at).and_then(|unknown| unknown.label.clone()).unwrap_or(UNKNOWNS[at].into())
        }
        (None, Some(shape)) => shape.result.name(language).to_owned(),
        (None, None) => say!(language, "answer-label"),
    }
}

/// For a sentence: each working's one answer as it is, or its several by their labels.
pub fn listed<'a>(workings: impl IntoIterator<Item = &'a Working>, language: Language) -> String {
    let told = |working: &Working| match &working.answers[..] {
        [only] => display(only, working, language),
        several => several
            .iter()
            .map(|one| format!("{} = {}", label(one, working, language), display(one, working, language)))
            .join(", "),
    };
    workings.into_iter().map(told).join("; ")
}
