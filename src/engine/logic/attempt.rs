//! The network at work on one problem. The text is encoded once, and only if something needs it.

use itertools::Itertools;

use super::{Hypothesis, beam};
use crate::engine::{EngineError, Reason};
use crate::formula::{Formula, foreign_relations};
use crate::language::Language;
use crate::math::{Expression, Operator, PI, SCHOOL_PI};
use crate::runtime::{Encoded, Network, NetworkError};
use crate::text::{Asked, Problem, ReadError};
use crate::units::Unit;

const RETRIEVED: usize = 3;
/// Below this probability a plain true sentence is better than a formula that may be wrong.
const SURE_ENOUGH: f64 = 0.5;
/// No network has learnt to name the steps of a longer expression, and following it costs two calls a step.
const MAX_NAMED_STEPS: usize = 32;

pub struct Attempt<'a> {
    pub problem: &'a Problem,
    network: &'a mut Network,
    beam_width: usize,
    encoded: Option<Encoded>,
    decoded: Vec<Hypothesis>,
}

/// What the network makes of the problem as a whole.
#[derive(Debug, Clone)]
pub struct Opinion {
    /// The probability that it can be answered.
    pub answerable: f64,
    /// The likeliest reason why not.
    pub refusal: Reason,
    /// The probability of each [`crate::math::Rounding`].
    pub roundings: Vec<f64>,
    /// The formulas that prompt the encoder, best first, each with its probability.
    pub retrieved: Vec<(&'static Formula, f64)>,
    pub tokens: usize,
}

fn softmax(scores: &[f32]) -> Vec<f64> {
    let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let weights = scores.iter().map(|score| f64::from(score - top).exp()).collect_vec();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

fn encode(network: &mut Network, problem: &Problem) -> Result<Encoded, EngineError> {
    let model = network.model();
    let tokens = model.tokenizer.encode_fast(problem.masked.as_str(), true);
    let tokens = tokens.map_err(|error| NetworkError::Interface(error.to_string()))?;
    let tokens = tokens.get_ids();
    ReadError::check_limit("tokens", tokens.len(), model.manifest.max_tokens)?;
    let positions = tokens.iter().positions(|token| *token == model.manifest.quantity_token).collect_vec();
    if positions.len() != problem.quantities.len() {
        return Err(
            NetworkError::Interface("the tokenizer does not give one quantity token per quantity".into()).into()
        );
    }
    let columns = model.features.iter().map(|feature| feature.values(problem)).collect_vec();
    let rows = (0..positions.len()).flat_map(|row| columns.iter().map(move |column| column[row])).collect_vec();
    Ok(network.encode(tokens, &positions, &rows)?)
}

/// The unit of a quantity, or of a sum of quantities in one unit. That of a product is too often misread to count.
fn stated_unit(operand: &Expression, problem: &Problem) -> Unit {
    match operand {
        Expression::Quantity(index) => problem.quantities[*index].measure.clone(),
        Expression::Binary(Operator::Add | Operator::Subtract, left, right) => {
            Some(stated_unit(left, problem)).filter(|unit| *unit == stated_unit(right, problem)).unwrap_or_default()
        }
        _ => Unit::default(),
    }
}

impl<'a> Attempt<'a> {
    pub fn new(problem: &'a Problem, network: &'a mut Network, beam_width: usize) -> Self {
        Self { problem, network, beam_width, encoded: None, decoded: Vec::new() }
    }

    /// Fails once nobody waits for the result. Long work that runs no graph asks now and then.
    pub fn check_cancellation(&self) -> Result<(), EngineError> {
        Ok(self.network.check_cancellation()?)
    }

    fn encoded(&mut self) -> Result<(&mut Network, &Encoded), EngineError> {
        let encoded = self.encoded.take().map_or_else(|| encode(self.network, self.problem), Ok)?;
        Ok((self.network, self.encoded.insert(encoded)))
    }

    pub fn opinion(&mut self) -> Result<Opinion, EngineError> {
        let (network, encoded) = self.encoded()?;
        let (model, refusals) = (network.model(), softmax(&encoded.refusal));
        let reasons = model
            .manifest
            .refusals
            .iter()
            .zip(&refusals)
            .filter_map(|(name, share)| Some((Reason::named(name)?, share)));
        let named = model.formulas.iter().zip(&encoded.retrieval).filter(|(formula, _)| formula.shape.is_some());
        let best = named.k_largest_by(RETRIEVED, |a, b| a.1.total_cmp(b.1));
        Ok(Opinion {
            answerable: refusals[0],
            refusal: reasons.max_by(|a, b| a.1.total_cmp(b.1)).map_or(Reason::MissingInformation, |(reason, _)| reason),
            roundings: softmax(&encoded.rounding),
            retrieved: best.map(|(formula, score)| (*formula, 1.0 / (1.0 + f64::from(-score).exp()))).collect(),
            tokens: encoded.length,
        })
    }

    /// Finished expressions, likeliest first.
    pub(super) fn search(&mut self) -> Result<&[Hypothesis], EngineError> {
        let (quantities, width) = (self.problem.quantities.len(), self.beam_width);
        if quantities > 0 || self.problem.implies_numbers() {
            let must_compare = self.problem.question.asked == Asked::YesOrNo;
            let (network, encoded) = self.encoded()?;
            self.decoded = beam::search(network, encoded, quantities, width, must_compare)?;
        }
        Ok(&self.decoded)
    }

    /// A formula for each step, in evaluation order. Only those that fit a step compete for it.
    pub fn formulas(&mut self, expression: &Expression) -> Result<Vec<&'static Formula>, EngineError> {
        // Networks and the catalogue know π as 3.14.
        let expression = expression.clone().rewrite(&mut |node| match node {
            Expression::Constant(value) if value == *PI => Expression::Constant(SCHOOL_PI.clone()),
            other => other,
        });
        let (operations, prefix, values) = (expression.operations(), expression.prefix(), self.problem.values());
        if !(1..=MAX_NAMED_STEPS).contains(&operations.len()) {
            return Ok(vec![Formula::common_sense(); operations.len()]);
        }
        let problem = self.problem;
        let foreign = foreign_relations(&problem.sent, problem.language.unwrap_or(Language::En));
        let decoded = self.decoded.iter().find(|hypothesis| hypothesis.tokens == prefix).cloned();
        let (network, encoded) = self.encoded()?;
        let hypothesis = match decoded {
            Some(hypothesis) => beam::finish(network, encoded, hypothesis)?,
            None => beam::follow(network, encoded, values.len().max(1), &prefix)?,
        };
        let [goal, left, right] = hypothesis.vectors(operations.iter().map(|operation| operation.node));
        let scores = network.score(encoded, goal, left, right)?;
        let known = &network.model().formulas;
        let choices = operations.iter().zip(scores.chunks(known.len())).map(|(operation, scores)| {
            let [left, right] =
                [operation.left, operation.right].map(|operand| operand.evaluate(&values).ok()?.exact().cloned());
            let result = problem.question.measure.clone().filter(|_| operation.node == 0).unwrap_or_default();
            let units = [result, stated_unit(operation.left, problem), stated_unit(operation.right, problem)];
            let (fitting, scores): (Vec<&Formula>, Vec<f32>) = (known.iter().copied().zip(scores.iter().copied()))
                .filter(|(formula, _)| formula.fits(operation.operator, left.as_ref(), right.as_ref()))
                .filter(|(formula, _)| formula.fits_units(&units) && !foreign.contains(&formula.relation.as_str()))
                .unzip();
            let sure = fitting.into_iter().zip(softmax(&scores)).find(|(_, probability)| *probability > SURE_ENOUGH);
            sure.map_or(Formula::common_sense(), |(formula, _)| formula)
        });
        Ok(choices.collect())
    }
}
