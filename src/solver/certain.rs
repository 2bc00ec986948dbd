//! The decision on an expression that is taken as right: a certain engine's, or a teacher's.

use itertools::Itertools;

use super::answer::{answers, likeliest_rounding, with_true_pi};
use super::ranking::{describe, misses_options, solved_for};
use super::roots::admissible;
use super::unknowns::Unknowns;
use super::{AnswerKind, Decision, Part, Working, parts};
use crate::engine::{Attempt, Certain, Chosen, EngineError, Proposal, Reason, Support};
use crate::formula::Formula;
use crate::language::Language;
use crate::math::{Expression, Rounding};
use crate::text::{Earlier, Problem};

/// The result is rounded for the story only when the model is this sure of it.
const SURE_OF_ROUNDING: f64 = 0.9;

/// The answers to several questions are arithmetic joined by `;`.
pub fn per_question(expression: &Expression) -> Vec<&Expression> {
    if expression.unknowns() == 0 { expression.equations() } else { vec![expression] }
}

/// `problem` has the quantities of the whole text, and the question that is being answered.
fn working(
    engine: &'static str,
    expression: &Expression,
    certain: &Certain,
    problem: &Problem,
    attempt: &mut Attempt,
) -> Result<Result<Working, Reason>, EngineError> {
    let expression = with_true_pi(expression.clone(), problem);
    let outcome = match certain.refusal.map_or_else(|| expression.outcome(&problem.values()).map_err(Reason::from), Err)
    {
        Ok(outcome) => outcome,
        Err(reason) => return Ok(Err(reason)),
    };
    let (mut formulas, mut rounding) = (vec![Formula::common_sense(); expression.operations().len()], certain.rounding);
    let labels = certain.letters.iter().cloned().map(Some).collect();
    let (mut outcome, mut dropped, mut unknowns) =
        (outcome, Vec::new(), Unknowns { labels, asked: certain.asked.clone(), share_unit: true });
    if certain.is_story {
        let (way, probability) = likeliest_rounding(&problem.question, &attempt.opinion()?.roundings);
        rounding = rounding.or(Some(if probability > SURE_OF_ROUNDING { way } else { Rounding::None }));
        formulas = attempt.formulas(&expression)?;
        (outcome, dropped) = admissible(outcome, &expression, problem);
        unknowns = describe(&expression, &outcome, problem, &problem.words());
    }
    let mut working = Working {
        engine,
        confidence: 1.0,
        answers: answers(&expression, &outcome, &unknowns, problem, rounding),
        unknowns: solved_for(&outcome, &unknowns.labels),
        moves: certain.moves.clone(),
        templates: None,
        expression,
        formulas,
        dropped,
    };
    if let Some(chosen) = &certain.chosen {
        working.answers.truncate(1);
        working.answers.iter_mut().for_each(|answer| match chosen.clone() {
            Chosen::Option(letter, value) => (answer.kind, answer.value) = (AnswerKind::Letter(letter), value),
            Chosen::Name(name) => answer.kind = AnswerKind::Name(name),
        });
    }
    parts::name_plain_steps(&mut working, &problem.units());
    Ok(Ok(working))
}

pub fn decide(
    engine: &'static str,
    expression: &Expression,
    certain: &Certain,
    attempt: &mut Attempt,
) -> Result<Decision, EngineError> {
    let (whole, expressions) = (attempt.problem, per_question(expression));
    let (mut parts, mut earlier) = (Vec::new(), Vec::<Option<Earlier>>::new());
    let is_matched = expressions.len() > 1 && expressions.len() == whole.questions.len();
    let is_pair = expressions.len() == 2 && !is_matched;
    for (index, expression) in expressions.into_iter().enumerate() {
        let (mut problem, span) = match is_matched {
            true => (
                Problem { question: whole.next_part(&earlier)?.problem.question, ..whole.clone() },
                whole.questions[index].span.clone(),
            ),
            false => (whole.clone(), whole.asking_span()),
        };
        problem.question = certain.question.clone().unwrap_or(problem.question);
        // A teacher may answer "hours and minutes" in minutes, or with an expression for each unit.
        if let Some(smaller) = problem.question.in_smaller_unit(whole.language.unwrap_or(Language::En))
            && (is_pair && index == 1 || problem.units().nodes(expression)[0].unit == smaller.measure && !is_pair)
        {
            problem.question = smaller;
        }
        let found = working(engine, expression, certain, &problem, attempt)?;
        let is_barred = found.as_ref().is_ok_and(|working| misses_options(&working.answers, &problem));
        earlier.push(found.as_ref().ok().and_then(|working| parts::as_earlier(expression, &working.answers, whole)));
        let objection = found.as_ref().err().copied().unwrap_or(Reason::NoMatchingOption);
        let workings = found.into_iter().collect_vec();
        parts.push(Part {
            span,
            question: problem.question,
            workings,
            threshold: 1.0,
            objection,
            is_barred,
            doubts: Vec::new(),
        });
    }
    let retrieved = if certain.is_story { attempt.opinion()?.retrieved } else { Vec::new() };
    Ok(Decision { problem: whole.clone(), parts, retrieved })
}

/// Several proposals answer the things asked, in order.
pub fn decide_all(
    engine: &'static str,
    proposals: &[Proposal],
    attempt: &mut Attempt,
) -> Result<Option<Decision>, EngineError> {
    let mut whole = None::<Decision>;
    for Proposal { expression, support } in proposals {
        let Support::Certain(certain) = support else { continue };
        let mut decision = decide(engine, expression, certain, attempt)?;
        decision.parts.splice(0..0, whole.into_iter().flat_map(|earlier| earlier.parts));
        whole = Some(decision);
    }
    if let Some(Decision { problem, parts, .. }) = &mut whole
        && parts.len() > 1
        && parts.len() == problem.questions.len()
    {
        parts.iter_mut().zip(&problem.questions).for_each(|(part, asking)| part.span = asking.span.clone());
    }
    Ok(whole)
}
