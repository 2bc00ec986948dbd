//! The pure decision on one question: from the engines' proposals to ranked workings. It needs no model.

use std::cell::OnceCell;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::answer::{answers, likeliest_rounding, with_true_pi};
use super::candidates::{Candidate, pooled, uses};
use super::confidence::{Sources, brief, confidence};
use super::evidence::{Case, Evidence};
use super::unknowns::{self, Unknowns};
use super::{Answer, AnswerKind, Unknown, Working, impossible, shares};
use crate::engine::{Opinion, Proposal, Reason, Support};
use crate::language::phrases;
use crate::math::{Expression, Outcome};
use crate::runtime::Calibration;
use crate::text::{Asked, Doubt, Problem, Role, Word};
use crate::units::Fit;

/// The refusal head makes a problem uncertain below the first probability that it is answerable, and declines it below the second.
const SUSPECT: f64 = 0.8;
const UNANSWERABLE: f64 = 0.05;
/// Below this, an answer that is uncertain anyway is given the refusal head's reason.
const WORTH_NAMING: f64 = 0.4;
/// From this share of the decoder's probability on, the template engine does not change the answer.
const SETTLED: f64 = 0.99;
/// What is left of the confidence in an answer to a text that may have been misread.
const DOUBTED: f64 = 0.5;

static BEYOND_ARITHMETIC: LazyLock<Regex> = phrases!("doubts.beyond_arithmetic");

/// A working, without its formulas, and what was held for and against it.
#[derive(Debug, Clone)]
pub struct Ranked {
    pub working: Working,
    /// Where every share of a ratio is asked for, those behind the first.
    pub other_shares: Vec<Working>,
    pub evidence: Evidence,
    pub doubts: Vec<Doubt>,
    /// It keeps the working from being solved at any confidence.
    pub bar: Option<Reason>,
}

#[derive(Debug)]
pub struct Ranking {
    /// The best first. Empty where the question is declined.
    pub ranked: Vec<Ranked>,
    /// The reason to give if the best is not sure enough, or there is none.
    pub objection: Reason,
}

pub fn describe(expression: &Expression, outcome: &Outcome, problem: &Problem, words: &[Word]) -> Unknowns {
    match outcome {
        Outcome::Solutions(solutions) => unknowns::describe(problem, words, expression, &solutions[0]),
        Outcome::Truth(_) => Unknowns { labels: Vec::new(), asked: Some(vec![0]), share_unit: false },
        _ => unknowns::describe(problem, words, expression, &outcome.values()),
    }
}

pub fn solved_for(outcome: &Outcome, labels: &[Option<String>]) -> Vec<Unknown> {
    let values = match outcome {
        Outcome::Solutions(solutions) => solutions[0].clone(),
        Outcome::Range(..) => outcome.values(),
        _ => Vec::new(),
    };
    values
        .into_iter()
        .enumerate()
        .map(|(at, value)| Unknown { label: labels.get(at).cloned().flatten(), value })
        .collect()
}

pub fn misses_options(answers: &[Answer], problem: &Problem) -> bool {
    !problem.question.options.is_empty() && !matches!(answers, [Answer { kind: AnswerKind::Letter(_), .. }])
}

/// `read` has the doubts about the text, which are the same for every candidate.
fn doubts(case: &Case, read: &[Doubt], unknowns: &Unknowns, answers: &[Answer]) -> Vec<Doubt> {
    let Case { candidate, problem, .. } = *case;
    let is_other_kind = match (problem.question.asked, &answers[0].kind) {
        (Asked::Time | Asked::YesOrNo | Asked::Name | Asked::Range, AnswerKind::Number) => true,
        (asked, AnswerKind::YesOrNo(_)) => asked != Asked::YesOrNo,
        _ => false,
    };
    let answers_several =
        !candidate.other_shares.is_empty() || unknowns.asked.as_ref().is_some_and(|asked| asked.len() > 1);
    let read = read.iter().copied().filter(|doubt| *doubt != Doubt::SeveralQuestions || !answers_several);
    let is_inexact = [Role::Label, Role::Vague].into_iter().any(|role| uses(&candidate.expression, role, problem));
    let unclear = (unknowns.asked.is_none() || is_other_kind).then_some(Doubt::UnclearQuestion);
    read.chain(is_inexact.then_some(Doubt::AmbiguousNumber)).chain(unclear).unique().collect()
}

fn ranked(
    case: &Case,
    read: &[Doubt],
    unknowns: &Unknowns,
    calibration: Option<&Calibration>,
    sources: Sources,
) -> Ranked {
    let (Candidate { engine, decoded, retrieved, .. }, problem) = (case.candidate, case.problem);
    let expression = with_true_pi(case.candidate.expression.clone(), problem);
    let with_pi =
        (expression != case.candidate.expression).then(|| expression.outcome(&problem.values()).ok()).flatten();
    let outcome = with_pi.as_ref().unwrap_or(&case.candidate.outcome);
    let evidence = case.evidence();
    let working = |expression: &Expression, outcome: &Outcome| Working {
        engine,
        confidence: confidence(case.candidate, &evidence, calibration, sources),
        formulas: Vec::new(),
        unknowns: solved_for(outcome, &unknowns.labels),
        dropped: case.candidate.dropped.clone(),
        moves: Vec::new(),
        templates: retrieved.as_ref().filter(|_| decoded.is_none()).map(|retrieved| retrieved.shown.clone()),
        answers: answers(expression, outcome, unknowns, problem, Some(case.rounding.0)),
        expression: expression.clone(),
    };
    let other_shares = case.candidate.other_shares.iter().map(|(share, outcome)| working(share, outcome)).collect();
    let working = working(&expression, outcome);
    let bars = [
        (case.candidate.fit == Fit::Mismatched, Reason::UnitMismatch),
        (misses_options(&working.answers, problem), Reason::NoMatchingOption),
        (impossible::is_in(&working, problem), Reason::NoSolution),
    ];
    Ranked {
        doubts: doubts(case, read, unknowns, &working.answers),
        bar: bars.into_iter().find_map(|(applies, reason)| applies.then_some(reason)),
        working,
        other_shares,
        evidence,
    }
}

/// Whether no second opinion would change the decision: the question is declined, or the decoder has one answer.
pub fn is_settled(problem: &Problem, proposals: &[(&'static str, Proposal)], opinion: &Opinion) -> bool {
    opinion.answerable < UNANSWERABLE || pooled(proposals.to_vec(), problem).is_ok_and(|all| all[0].mass() >= SETTLED)
}

/// Each proposal comes with its engine's name.
pub fn rank(
    problem: &Problem,
    proposals: Vec<(&'static str, Proposal)>,
    opinion: &Opinion,
    calibration: Option<&Calibration>,
    sources: Sources,
) -> Ranking {
    let declined = |objection| Ranking { ranked: Vec::new(), objection };
    // The refusal head has never seen the kinds of problem that a user taught.
    let is_taught =
        proposals.iter().any(|(_, one)| matches!(&one.support, Support::Retrieved(retrieved) if retrieved.is_taught));
    if opinion.answerable < UNANSWERABLE && !is_taught {
        return declined(opinion.refusal);
    }
    let all = match pooled(proposals, problem) {
        Ok(all) => all,
        Err(_) if problem.quantities.is_empty() || opinion.answerable < WORTH_NAMING => {
            return declined(opinion.refusal);
        }
        Err(None) if problem.question.asked == Asked::YesOrNo => return declined(Reason::UnsupportedTask),
        Err(failure) => return declined(failure.unwrap_or(Reason::NoSolution)),
    };
    let (words, rounding) = (problem.words(), likeliest_rounding(&problem.question, &opinion.roundings));
    let in_question = words.iter().filter(|word| word.asks).filter_map(|word| word.quantity).collect_vec();
    let every_share = shares::asked_for(problem).map(|_| Doubt::SeveralQuestions);
    let read = problem.doubts.iter().copied().chain(every_share).collect_vec();
    let (mut found, for_numbers) = (Vec::new(), OnceCell::new());
    for candidate in &all {
        let describe = || describe(&candidate.expression, &candidate.outcome, problem, &words);
        // It is the same for all plain arithmetic.
        let unknowns = match candidate.outcome {
            _ if !candidate.other_shares.is_empty() => Unknowns { asked: Some(vec![0]), ..describe() },
            Outcome::Number(_) => for_numbers.get_or_init(describe).clone(),
            _ => describe(),
        };
        let case = Case {
            candidate,
            all: &all,
            problem,
            opinion,
            rounding,
            in_question: &in_question,
            is_clear: unknowns.asked.is_some(),
        };
        found.push(ranked(&case, &read, &unknowns, calibration, sources));
    }
    found.sort_by(|a, b| b.working.confidence.total_cmp(&a.working.confidence));
    let unsupported = (!is_taught && BEYOND_ARITHMETIC.is_match(&problem.masked)).then_some(Reason::UnsupportedTask);
    let mut ceiling = 1.0;
    for Ranked { working, other_shares, doubts, bar, .. } in &mut found {
        *bar = unsupported.or(*bar);
        let trust = if doubts.is_empty() && bar.is_none() && opinion.answerable >= SUSPECT { 1.0 } else { DOUBTED };
        working.confidence = brief(trust * working.confidence).min(ceiling);
        ceiling = working.confidence;
        other_shares.iter_mut().for_each(|share| share.confidence = ceiling);
    }
    let doubt = if opinion.answerable < WORTH_NAMING { opinion.refusal } else { Reason::LowConfidence };
    Ranking { objection: found[0].bar.unwrap_or(doubt), ranked: found }
}
