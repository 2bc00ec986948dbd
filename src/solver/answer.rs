//! The answer's form: rounding, percentages, fractions and the unit.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::solution::Answer;
use crate::corpus::{ROUNDINGS, Rounding};
use crate::math::{Rational, Spelled, Value, rounded};
use crate::text::{Form, Kind, Problem};

/// No story needs a whole number of these.
const DIVISIBLE: [&str; 16] =
    ["$", "£", "€", "dollars", "元", "km", "m", "cm", "kg", "miles", "千米", "米", "厘米", "千克", "吨", "平方米"];

/// Parts of the names of measures, of which a story may want a whole number or not.
const MEASURES: &str = "hour minute second day week year met lit gram inch feet yard pound ounce gallon cup cent \
    时 分 秒 天 年 米 升 克 斤 里 元 公顷 倍 度";

static DIRECTIONS: LazyLock<[(Regex, Rounding); 2]> = LazyLock::new(|| {
    [
        (r"至少|最少|\b(?:fewest|minimum|(?:least|smallest) number|at least how)\b", Rounding::Up),
        (
            r"至多|最多|\b(?:maximum|(?:greatest|largest) number|at most how|many (?:full|complete|whole))\b",
            Rounding::Down,
        ),
    ]
    .map(|(words, direction)| (crate::compile(words), direction))
});

/// Whether the question asks how many of something that does not come in parts.
pub fn counts_things(problem: &Problem) -> bool {
    let is_thing =
        |unit: &str| !DIVISIBLE.contains(&unit) && !MEASURES.split_whitespace().any(|measure| unit.contains(measure));
    problem.question.form.is_none() && problem.question.unit.as_deref().is_some_and(is_thing)
}

/// Takes the rounding head's probabilities. A question that asks for the fewest or the most settles the direction,
/// and where it counts things, that they are whole.
pub fn likeliest_rounding(problem: &Problem, probabilities: &[f64]) -> (Rounding, f64) {
    let cue = DIRECTIONS.iter().filter(|(words, _)| words.is_match(&problem.question.clause)).exactly_one().ok();
    let meant = |way| match cue {
        Some((_, direction)) if way != Rounding::None || counts_things(problem) => *direction,
        _ => way,
    };
    let total = |way| ROUNDINGS.iter().zip(probabilities).filter(|(own, _)| meant(**own) == way).map(|(_, p)| p).sum();
    let totals = ROUNDINGS.map(|way| (way, total(way)));
    totals.into_iter().max_by(|a: &(_, f64), b| a.1.total_cmp(&b.1)).unwrap_or((Rounding::None, 1.0))
}

/// A value as a pupil would write it in this problem: as a fraction where the problem deals in fractions.
pub fn spell(value: &Value, problem: &Problem) -> Spelled {
    let has = |kinds: &[Kind]| problem.quantities.iter().any(|quantity| kinds.contains(&quantity.kind));
    match value {
        Value::Exact(exact) if has(&[Kind::Fraction]) && !has(&[Kind::Decimal, Kind::Percent]) => {
            Spelled::Fraction(exact.clone())
        }
        Value::Exact(exact) => Spelled::Decimal(exact.clone()),
        Value::Irrational(approximate) => {
            Spelled::Decimal(rounded(&Rational::from_float(*approximate).unwrap_or_default(), 4))
        }
    }
}

/// Takes a word that ends in s.
fn singular(plural: &str) -> &str {
    let doubled = ["xes", "ches", "shes", "sses", "buses"].iter().any(|ending| plural.ends_with(ending));
    // Words such as "cherries" and "glass" are left as they are.
    if plural.ends_with("ies") || plural.ends_with("ss") {
        plural
    } else {
        &plural[..plural.len() - 1 - usize::from(doubled)]
    }
}

pub fn with_unit(number: String, unit: Option<&str>) -> String {
    match unit {
        None => number,
        Some(sign @ ("$" | "£" | "€" | "¥" | "₹")) => match number.split_once('.') {
            Some((_, cents)) if cents.len() == 1 => format!("{sign}{number}0"),
            _ => format!("{sign}{number}"),
        },
        Some(unit) if number == "1" && unit.ends_with('s') && unit.len() > 3 => format!("1 {}", singular(unit)),
        Some(unit) if unit.starts_with(|c: char| c.is_ascii_alphabetic()) => format!("{number} {unit}"),
        Some(unit) => format!("{number}{unit}"),
    }
}

pub fn answer(label: String, value: &Value, unit: Option<&str>, problem: &Problem, rounding: Rounding) -> Answer {
    let question = &problem.question;
    let is_percent = question.form == Some(Form::Percent);
    let close = value.exact().cloned().or_else(|| Rational::from_float(value.to_f64())).unwrap_or_default();
    let is_divisible =
        question.form.is_some() || question.unit.as_deref().is_some_and(|unit| DIVISIBLE.contains(&unit));
    let result = match (question.places, rounding) {
        (Some(places), _) => Value::Exact(rounded(&close, if is_percent { places + 2 } else { places })),
        (None, Rounding::Up) if !is_divisible => Value::Exact(close.ceil()),
        (None, Rounding::Down) if !is_divisible => Value::Exact(close.floor()),
        _ => value.clone(),
    };
    let number = match (result.exact(), question.form) {
        (None, _) => format!("≈{}", spell(&result, problem).text()),
        (Some(exact), Some(Form::Percent)) => match Spelled::Percent(exact.clone()).text() {
            text if text.ends_with('%') => text,
            _ => format!("≈{}", Spelled::Percent(rounded(exact, 3)).text()),
        },
        (Some(exact), Some(Form::Fraction)) => exact.to_string(),
        (Some(exact), form) if form.is_some() || question.places.is_some() => Spelled::Decimal(exact.clone()).text(),
        _ => spell(&result, problem).text(),
    };
    Answer {
        label,
        exact: result.exact().map(ToString::to_string),
        value: result.to_f64(),
        unrounded: value.exact().filter(|_| result != *value).map(ToString::to_string),
        unit: unit.map(String::from),
        display: with_unit(number, unit),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::parse_infix;

    #[test]
    fn an_answer_takes_the_form_that_is_asked_for() {
        let cases = [
            ("What percent of 5 is 2?", "2/5", Rounding::Up, ("2/5", None, "40%")),
            ("What percent of 3 is 1?", "1/3", Rounding::None, ("1/3", None, "≈33.3%")),
            ("2米是8米的几分之几？", "2/8", Rounding::None, ("1/4", None, "1/4")),
            ("50 ride, 12 a bus. How many buses?", "50/12", Rounding::Up, ("5", Some("25/6"), "5 buses")),
            ("50米布，每套12米，能做几套？", "50/12", Rounding::Down, ("4", Some("25/6"), "4套")),
            ("What is 7 over 3? Round to the nearest tenth.", "7/3", Rounding::None, ("23/10", Some("7/3"), "2.3")),
            ("9 ride, 12 a bus. How many buses?", "9/12", Rounding::Up, ("1", Some("3/4"), "1 bus")),
            ("有9元，两人分，每人多少元？", "9/2", Rounding::Down, ("9/2", None, "4.5元")),
            ("2 share $5. How much does each get?", "5/2", Rounding::None, ("5/2", None, "$2.50")),
            ("It goes 55 km an hour for 4 hours. How far does it go?", "220", Rounding::None, ("220", None, "220 km")),
            ("有8万元，用了5万元，还剩多少万元？", "3", Rounding::None, ("3", None, "3万元")),
        ];
        for (text, value, rounding, (exact, unrounded, display)) in cases {
            let value = parse_infix(value).unwrap().evaluate(&[]).unwrap();
            let problem = Problem::read(text).unwrap();
            let found = answer(String::new(), &value, problem.question.unit.as_deref(), &problem, rounding);
            assert_eq!(
                (found.exact.as_deref(), found.unrounded.as_deref(), &*found.display),
                (Some(exact), unrounded, display)
            );
        }
    }

    #[test]
    fn the_question_settles_which_way_to_round() {
        let (unsure, says_down) = ([0.6, 0.2, 0.2], [0.1, 0.1, 0.8]);
        let cases = [
            ("50人，每条船最多坐8人，至少需要几条船？", says_down, Rounding::Up),
            ("20米布，每件3米，最多能做几件？", unsure, Rounding::Down),
            ("50 eggs, 12 a box. How many full boxes are there?", unsure, Rounding::Down),
            ("走50千米，每小时8千米，至少需要几小时？", unsure, Rounding::None),
            ("走50千米，每天8千米，至少需要几天？", says_down, Rounding::Up),
            ("50 eggs, 12 a box. How many boxes?", says_down, Rounding::Down),
        ];
        for (text, probabilities, expected) in cases {
            assert_eq!(likeliest_rounding(&Problem::read(text).unwrap(), &probabilities).0, expected, "{text}");
        }
    }

    #[test]
    fn an_irrational_answer_has_no_exact_value() {
        let found =
            answer(String::new(), &Value::Irrational(2f64.sqrt()), None, &Problem::read("2").unwrap(), Rounding::None);
        assert_eq!((found.exact, found.display.as_str()), (None, "≈1.4142"));
    }
}
