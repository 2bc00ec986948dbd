//! The answer's form: its kind, its rounding and its unit.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::unknowns::Unknowns;
use super::{Answer, AnswerKind, clock, winner};
use crate::language::{Language, Words, pattern_of, phrases, words};
use crate::math::{Expression, Operator, Outcome, PI, Rational, Rounding, SCHOOL_PI, Value, integer, ratio, rounded};
use crate::text::{Asked, Choice, Form, Kind, Problem, Question};
use crate::units::{Dimension, Unit};

const MINUTES_A_DAY: i32 = 24 * 60;

static DIVISIBLE: LazyLock<Words> = words!("answers.divisible");
static WHOLE_AT_EDGE: LazyLock<Regex> = phrases!("answers.whole_at_edge");
static EXTREME: LazyLock<Regex> = phrases!("answers.extreme");
static HOW_MANY: LazyLock<Regex> = phrases!("answers.how_many");
static NEEDS: LazyLock<Regex> = phrases!("answers.needs");
static RANGE_WANTED: LazyLock<Regex> = phrases!("answers.range_wanted");
static ENOUGH: LazyLock<Regex> = phrases!("answers.enough");
static SHAPE: LazyLock<Regex> = phrases!("answers.shape");
static DIRECTIONS: LazyLock<[(Regex, Rounding); 2]> =
    LazyLock::new(|| [(pattern_of("answers.fewest"), Rounding::Up), (pattern_of("answers.most"), Rounding::Down)]);

/// Whether the question asks how many of something that does not come in parts.
pub fn counts_things(question: &Question) -> bool {
    question.form.is_none()
        && question.magnitude.is_none()
        && question.measure.as_ref().is_some_and(|unit| unit.over().is_none())
        && question.unit.as_deref().is_some_and(|unit| !DIVISIBLE.has(unit))
}

/// A story may want whole days or whole litres, but never whole dollars, metres or kilograms.
fn is_never_rounded(question: &Question) -> bool {
    let dimension = question.measure.as_ref().and_then(|unit| unit.over().dimensions().into_iter().next());
    question.form.is_some()
        || question.asked != Asked::Number
        || question.smaller_unit.is_some()
        || matches!(dimension, Some((Dimension::Money | Dimension::Mass, _) | (Dimension::Length, 1 | 2)))
}

/// Takes the rounding head's probabilities. A question that asks for the fewest or the most settles the direction,
/// and where it counts things, that they are whole. One that asks how many are enough settles only the direction.
pub fn likeliest_rounding(question: &Question, probabilities: &[f64]) -> (Rounding, f64) {
    let cue = DIRECTIONS.iter().filter(|(words, _)| words.is_match(&question.clause)).exactly_one().ok();
    let meant = |way| match cue {
        Some((_, direction)) if way != Rounding::None || counts_things(question) => *direction,
        None if way == Rounding::Down && ENOUGH.is_match(&question.clause) => Rounding::Up,
        _ => way,
    };
    let total =
        |way| Rounding::ALL.iter().zip(probabilities).filter(|(own, _)| meant(**own) == way).map(|(_, p)| p).sum();
    let totals = Rounding::ALL.map(|way| (way, total(way)));
    totals.into_iter().rev().max_by(|a: &(_, f64), b| a.1.total_cmp(&b.1)).unwrap_or((Rounding::None, 1.0))
}

/// Chinese schools take π as 3.14. An English problem that gives no value means π itself.
pub fn with_true_pi(expression: Expression, problem: &Problem) -> Expression {
    let stated = [SCHOOL_PI.clone(), integer(22) / integer(7)];
    let means_pi =
        problem.language == Some(Language::En) && SHAPE.is_match(&problem.masked) && expression.unknowns() == 0;
    if !means_pi || problem.quantities.iter().any(|quantity| stated.contains(&quantity.value)) {
        return expression;
    }
    expression.rewrite(&mut |node| {
        if node == Expression::Constant(SCHOOL_PI.clone()) { Expression::Constant(PI.clone()) } else { node }
    })
}

/// Fractions where the problem deals in fractions, unless the question asks for another form.
pub fn form(problem: &Problem, question: &Question) -> Form {
    let has = |kinds: &[Kind]| problem.quantities.iter().any(|quantity| kinds.contains(&quantity.kind));
    let in_fractions = has(&[Kind::Fraction]) && !has(&[Kind::Decimal, Kind::Percent]) && !question.requests_rounding();
    question.form.unwrap_or(if in_fractions { Form::Fraction } else { Form::Decimal })
}

/// The one option that has this value. Only where none has it exactly may an option be a rounding of it.
pub fn matching_option<'a>(value: &Value, unit: Option<&Unit>, question: &'a Question) -> Option<&'a Choice> {
    let amount = |option: &Choice| match &option.amounts[..] {
        [(amount, own)] => {
            Some(unit.and_then(|unit| own.factor_to(unit)).map_or_else(|| amount.clone(), |factor| amount * factor))
        }
        [(over, _), (under, _)] if question.asked == Asked::Ratio => ratio(over, under),
        [(hours, _), (minutes, _)] if question.asked == Asked::Time => Some(hours + minutes / integer(60)),
        _ => None,
    };
    let value = value.nearest();
    let is_exact = |option: &&Choice| {
        let gap = amount(option).map(|amount| amount - &value);
        gap.is_some_and(|gap| {
            if question.asked == Asked::Time { (gap / integer(12)).is_integer() } else { gap == integer(0) }
        })
    };
    let is_near = |option: &&Choice| {
        let places =
            option.text.split_once('.').map_or(0, |(_, rest)| rest.chars().take_while(char::is_ascii_digit).count());
        places > 0 && amount(option) == Some(rounded(&value, places as i32))
    };
    let options = question.options.iter();
    let exact = options.clone().filter(is_exact).collect_vec();
    (if exact.is_empty() { options.filter(is_near).collect() } else { exact }).into_iter().exactly_one().ok()
}

/// The unit as the problem spells it: its sign, its word, or that word with a ² or ³.
pub fn spelling(unit: &Unit, problem: &Problem) -> Option<String> {
    let language = problem.language?;
    let word = |unit: &Unit| {
        let stated =
            problem.quantities.iter().filter(|quantity| quantity.measure.over() == *unit && quantity.clock.is_none());
        let words = stated.filter_map(|quantity| quantity.unit.as_deref()?.split('/').next());
        words
            .filter(|word| {
                problem.vocabulary.unit_at(word).is_some_and(|(own, length)| own == *unit && length == word.len())
            })
            .max_by_key(|word| word.len())
    };
    let symbol = |unit: &Unit| word(unit).filter(|word| word.len() < 3 && word.is_ascii());
    let spelled = match unit.factors() {
        [(measure, 1)] => word(unit)
            .filter(|word| word.len() < 3 || !word.is_ascii() || word.ends_with('s'))
            .or(measure.sign.as_deref())
            .map(String::from),
        [(measure, power @ (2 | 3))] => {
            symbol(&Unit::from(*measure)).map(|word| format!("{word}{}", if *power == 2 { '²' } else { '³' }))
        }
        [(measure, 1), (_, -1)] if measure.sign.is_some() => measure.sign.clone(),
        _ => None,
    };
    spelled.or_else(|| unit.name(language, true))
}

/// The unit that the question names, or else the one that the working comes out in.
fn unit(expression: &Expression, problem: &Problem) -> (Option<String>, Option<Unit>) {
    let question = &problem.question;
    let inferred = || {
        problem
            .units()
            .nodes(expression)
            .swap_remove(0)
            .unit
            .filter(|unit| !unit.over().is_none() && question.form.is_none())
    };
    let measure = question.measure.clone().or_else(|| inferred().filter(|_| expression.unknowns() == 0));
    let sign = measure.as_ref().and_then(|unit| unit.over().simple()?.sign.clone()).filter(|sign| sign == "£");
    let word = sign.or(question.unit.clone()).or_else(|| spelling(measure.as_ref()?, problem));
    (word, measure)
}

fn number(value: &Value, problem: &Problem, rounding: Rounding) -> Answer {
    let question = &problem.question;
    // Of two units, a request to round is about the smaller.
    let scale = question.smaller_per_larger().unwrap_or_else(|| integer(1));
    let scaled = value.nearest() * &scale;
    let result = match question.places_for(&scaled) {
        Some(places) => Value::Exact(question.rounded(&scaled, places) / scale),
        None if rounding == Rounding::None || is_never_rounded(question) => value.clone(),
        None => Value::Exact(rounding.apply(&value.nearest())),
    };
    let unrounded = (result != *value).then(|| value.clone());
    Answer {
        kind: AnswerKind::Number,
        value: result,
        unrounded,
        unknown: None,
        form: form(problem, question),
        unit: None,
        measure: None,
        smaller_unit: question.smaller_unit.clone(),
    }
}

/// A range is never the wrong answer, so its edge is given only where the wording asks for one number.
fn asks_for_edge(operator: Operator, problem: &Problem) -> bool {
    let (question, has_edge) = (&problem.question, matches!(operator, Operator::AtLeast | Operator::AtMost));
    // A question may have no asking word: "Fewest boxes for all of them?"
    let wordings = [&question.clause, problem.masked.rsplit(['.', '?']).next().unwrap_or_default()];
    let says = |words: &Regex| wordings.iter().any(|wording| words.is_match(wording));
    let wants_one = (says(&HOW_MANY) || has_edge && says(&NEEDS)) && !RANGE_WANTED.is_match(&problem.masked);
    question.asked != Asked::Range && (wants_one || says(&EXTREME))
}

/// The range itself, or the number at its edge where a story asks for the fewest or the most.
fn of_range(operator: Operator, bound: &Rational, problem: &Problem, rounding: Rounding, is_story: bool) -> Answer {
    let (question, answer) = (&problem.question, number(&Value::Exact(bound.clone()), problem, Rounding::None));
    if !is_story || !asks_for_edge(operator, problem) {
        return Answer { kind: AnswerKind::Range(operator), ..answer };
    }
    let is_whole = counts_things(question) || rounding != Rounding::None || WHOLE_AT_EDGE.is_match(&question.clause);
    let edge = match operator {
        Operator::Greater => bound.floor() + integer(1),
        Operator::Less => bound.ceil() - integer(1),
        _ if !is_whole => return answer,
        Operator::AtLeast => bound.ceil(),
        _ => bound.floor(),
    };
    Answer { unrounded: (edge != *bound).then(|| Value::Exact(bound.clone())), value: Value::Exact(edge), ..answer }
}

fn of_number(value: &Value, expression: &Expression, problem: &Problem, rounding: Rounding) -> Answer {
    let answer = number(value, problem, rounding);
    let kind = match problem.question.asked {
        Asked::Time if clock::is_time_of_day(expression, problem) => AnswerKind::Time,
        Asked::Ratio if value.exact().is_some() => AnswerKind::Ratio,
        Asked::Name => winner::name(expression, problem).map_or(AnswerKind::Number, AnswerKind::Name),
        _ => AnswerKind::Number,
    };
    let is_duration = problem.question.measure.is_none() && clock::is_duration(expression, problem);
    let smaller_unit = answer.smaller_unit.or_else(|| is_duration.then(|| Unit::by_id("minute")));
    Answer { kind, smaller_unit, ..answer }
}

/// A time counts minutes after midnight, and a multiple-choice question is answered with its letter.
fn finished(mut answer: Answer, question: &Question) -> Answer {
    let letter = match &answer.kind {
        AnswerKind::Name(name) => {
            question.options.iter().filter(|option| option.text.contains(name)).exactly_one().ok()
        }
        AnswerKind::Range(_) | AnswerKind::YesOrNo(_) => None,
        _ => matching_option(&answer.value, answer.measure.as_ref(), question),
    };
    if answer.kind == AnswerKind::Time {
        let minutes = (answer.value.nearest() * integer(60)).round();
        let days = (&minutes / integer(MINUTES_A_DAY)).floor();
        answer.value = Value::Exact(minutes - days * integer(MINUTES_A_DAY));
    }
    if matches!(answer.kind, AnswerKind::Time | AnswerKind::Ratio | AnswerKind::YesOrNo(_) | AnswerKind::Name(_)) {
        (answer.unit, answer.measure) = (None, None);
    }
    Answer { kind: letter.map_or(answer.kind, |option| AnswerKind::Letter(option.letter)), ..answer }
}

/// What was asked, in the order asked; or every value, where that is not clear. `rounding` is `None` for a text that is no story.
pub fn answers(
    expression: &Expression,
    outcome: &Outcome,
    unknowns: &Unknowns,
    problem: &Problem,
    rounding: Option<Rounding>,
) -> Vec<Answer> {
    let (is_story, rounding) = (rounding.is_some(), rounding.unwrap_or_default());
    let found = match outcome {
        Outcome::Number(value) => vec![of_number(value, expression, problem, rounding)],
        Outcome::Truth(holds) => {
            vec![Answer { kind: AnswerKind::YesOrNo(*holds), ..number(&outcome.values()[0], problem, Rounding::None) }]
        }
        Outcome::Range(operator, bound) => {
            vec![Answer { unknown: Some(0), ..of_range(*operator, bound, problem, rounding, is_story) }]
        }
        Outcome::Solutions(solutions) => {
            let asked = unknowns.asked.clone().unwrap_or_else(|| (0..expression.unknowns()).collect());
            let rounding = if expression.unknowns() > 1 { Rounding::None } else { rounding };
            let answer = |(values, at): (&Vec<Value>, &usize)| Answer {
                unknown: Some(*at),
                ..number(&values[*at], problem, rounding)
            };
            itertools::iproduct!(solutions, &asked).map(answer).collect()
        }
    };
    let (word, measure) = if unknowns.share_unit { unit(expression, problem) } else { (None, None) };
    found
        .into_iter()
        .map(|answer| finished(Answer { unit: word.clone(), measure: measure.clone(), ..answer }, &problem.question))
        .collect()
}
