//! Works out each proposal, mends its units, and pools those that give the same answer.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::Signed;
use regex::Regex;

use super::answer::matching_option;
use super::roots::admissible;
use super::{DroppedRoot, clock, shares};
use crate::engine::template::Retrieved;
use crate::engine::{Proposal, Reason, Support};
use crate::language::phrases;
use crate::math::{Expression, Operator, Outcome, integer};
use crate::text::{Asked, Problem, Role};
use crate::units::{Fit, Unit, Units};

/// What is left of a decoded proposal's probability when a teacher would frown at it.
const NEGATIVE_PRIOR: f64 = 0.05;
const NO_OPTION_PRIOR: f64 = 0.1;
/// A later question seldom has an earlier one's answer, and a decoder is apt to answer the earlier one again.
const REPEATED_PRIOR: f64 = 0.05;
/// The same for one that is ruled out, whose probability the others then share.
const RULED_OUT_PRIOR: f64 = 0.02;

static SIGNED: LazyLock<Regex> = phrases!("answers.signed");

/// One answer, and the support that each engine gives it.
#[derive(Debug, Clone)]
pub struct Candidate {
    /// The first that proposed it.
    pub engine: &'static str,
    pub expression: Expression,
    /// Of its roots, only those that the story admits.
    pub outcome: Outcome,
    pub dropped: Vec<DroppedRoot>,
    /// Where every share of a ratio is asked for and it is the first, the others.
    pub other_shares: Vec<(Expression, Outcome)>,
    pub fit: Fit,
    /// The summed probability of the decoded expressions that give it.
    pub decoded: Option<f64>,
    pub retrieved: Option<Retrieved>,
}

impl Candidate {
    pub fn mass(&self) -> f64 {
        self.decoded.unwrap_or(0.0)
    }

    /// A system and the shares of a ratio may give the same amounts.
    fn is_same(&self, other: &Self) -> bool {
        let (Outcome::Number(_) | Outcome::Solutions(_), Outcome::Number(_) | Outcome::Solutions(_)) =
            (&self.outcome, &other.outcome)
        else {
            return self.outcome == other.outcome;
        };
        let values = |one: &Self| {
            let others = one.other_shares.iter().map(|(_, outcome)| outcome);
            [&one.outcome].into_iter().chain(others).flat_map(Outcome::values).collect_vec()
        };
        let (a, b) = (values(self), values(other));
        a.len() == b.len() && a.iter().all(|value| b.contains(value)) && b.iter().all(|value| a.contains(value))
    }
}

/// The expression with the conversions and the midnight that it lacks.
pub fn mended(expression: Expression, problem: &Problem, units: &Units) -> (Expression, Fit) {
    let expression = match clock::across_midnight(expression, problem) {
        // What is left over goes into the smaller unit.
        Expression::Binary(Operator::Quotient, over, under) if problem.question.smaller_unit.is_some() => {
            Expression::Binary(Operator::Divide, over, under)
        }
        other => other,
    };
    match units.fit(&expression) {
        Fit::Mended(mended) => (mended.clone(), Fit::Mended(mended)),
        fit => (expression, fit),
    }
}

/// A story does not convert between hours, minutes and seconds when it names only one of them.
fn converts_needlessly(expression: &Expression, units: &Units) -> bool {
    let stated = || units.of_quantities.iter().flat_map(Unit::factors).map(|(measure, _)| measure);
    let is_named = |id: &&&str| units.named.iter().chain(stated()).any(|measure| measure.id == **id);
    ["day", "hour", "minute", "second"].iter().filter(is_named).count() == 1
        && expression.nodes().any(|node| [60, 3600].map(|factor| Expression::Constant(integer(factor))).contains(node))
}

pub fn uses(expression: &Expression, role: Role, problem: &Problem) -> bool {
    expression.quantities().into_iter().any(|index| problem.quantities.get(index).is_some_and(|one| one.role == role))
}

fn is_ruled_out(candidate: &Candidate, problem: &Problem, units: &Units) -> bool {
    let is_other_kind = match problem.question.asked {
        Asked::YesOrNo => !matches!(candidate.outcome, Outcome::Truth(_)),
        Asked::Time => !clock::is_time_of_day(&candidate.expression, problem),
        Asked::Name => !matches!(candidate.expression.operator(), Some(Operator::Min | Operator::Max)),
        _ => matches!(candidate.outcome, Outcome::Truth(_)),
    };
    is_other_kind
        || uses(&candidate.expression, Role::Label, problem)
        || candidate.fit == Fit::Mismatched
        || converts_needlessly(&candidate.expression, units)
}

fn prior(candidate: &Candidate, problem: &Problem) -> f64 {
    let values = candidate.outcome.values();
    let is_negative = values.iter().any(|value| value.to_f64() < 0.0)
        && !SIGNED.is_match(&problem.masked)
        && !problem.quantities.iter().any(|one| one.value.is_negative());
    let misses_options = !problem.question.options.is_empty()
        && !values.iter().any(|value| matching_option(value, None, &problem.question).is_some());
    let mut earlier = problem.earlier_answers().map(|index| &problem.quantities[index]);
    let is_repeated =
        matches!(&candidate.outcome, Outcome::Number(value) if earlier.any(|one| value.exact() == Some(&one.value)));
    let frowns = [(is_negative, NEGATIVE_PRIOR), (misses_options, NO_OPTION_PRIOR), (is_repeated, REPEATED_PRIOR)];
    frowns.into_iter().filter_map(|(applies, prior)| applies.then_some(prior)).product()
}

/// Candidates with different answers, the decoder's likeliest first; or else why the first proposal has no value.
pub fn pooled(proposals: Vec<(&'static str, Proposal)>, problem: &Problem) -> Result<Vec<Candidate>, Option<Reason>> {
    let (units, mut pool, mut failure, mut remaining) = (problem.units(), Vec::<Candidate>::new(), None, 1.0);
    let terms = shares::asked_for(problem);
    for (engine, Proposal { expression, support }) in proposals {
        let (expression, fit) = mended(expression, problem, &units);
        let mut shares =
            terms.as_ref().and_then(|terms| shares::all(&expression, terms, problem)).into_iter().flatten();
        let expression = shares.next().map_or(expression, |(first, _)| first);
        let other_shares = shares.collect();
        let (outcome, dropped) = match expression.outcome(&units.values) {
            Ok(outcome) => admissible(outcome, &expression, problem),
            Err(cause) => {
                failure = failure.or(Some(cause.into()));
                continue;
            }
        };
        let mut new =
            Candidate { engine, expression, outcome, dropped, other_shares, fit, decoded: None, retrieved: None };
        match support {
            Support::Decoded(probability) => {
                let kept =
                    if is_ruled_out(&new, problem, &units) { probability * RULED_OUT_PRIOR } else { probability };
                remaining -= probability - kept;
                new.decoded = Some(kept * prior(&new, problem));
            }
            Support::Retrieved(retrieved) if !is_ruled_out(&new, problem, &units) => new.retrieved = Some(retrieved),
            _ => continue,
        }
        match pool.iter_mut().find(|known| known.is_same(&new)) {
            Some(known) => {
                // Only the shares are sure to come in the ratio's order.
                if known.other_shares.len() < new.other_shares.len() {
                    std::mem::swap(known, &mut new);
                }
                known.decoded = known.decoded.into_iter().chain(new.decoded).reduce(|a, b| a + b);
                known.retrieved = known.retrieved.take().or(new.retrieved);
            }
            None => pool.push(new),
        }
    }
    pool.iter_mut().filter_map(|candidate| candidate.decoded.as_mut()).for_each(|mass| *mass /= remaining);
    pool.sort_by(|a, b| b.mass().total_cmp(&a.mass()));
    if pool.is_empty() { Err(failure) } else { Ok(pool) }
}
