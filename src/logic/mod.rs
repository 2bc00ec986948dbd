//! LogicSolver: formula retrieval, beam search over expression trees, and a formula per operator.

mod beam;
mod hypothesis;

use itertools::Itertools;

pub use hypothesis::Hypothesis;

use crate::formula::Formula;
use crate::math::{Expression, Rational};
use crate::runtime::{Encoded, Network, NetworkError};
use crate::text::{Problem, ReadError};

const RETRIEVED: usize = 3;
/// Below this probability a plain true sentence is better than a formula that may be wrong.
const SURE_ENOUGH: f64 = 0.5;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Text(#[from] ReadError),
    #[error(transparent)]
    Network(#[from] NetworkError),
}

/// The engine at work on one problem.
pub struct Attempt<'a> {
    network: &'a mut Network,
    encoded: Encoded,
    values: Vec<Rational>,
    pub tokens: usize,
}

fn softmax(scores: &[f32]) -> Vec<f64> {
    let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let weights = scores.iter().map(|score| f64::from(score - top).exp()).collect_vec();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

impl<'a> Attempt<'a> {
    pub fn begin(network: &'a mut Network, problem: &Problem) -> Result<Self, EngineError> {
        let bundle = network.bundle();
        let tokens = bundle
            .tokenizer
            .encode_fast(problem.masked.as_str(), true)
            .map_err(|error| NetworkError::Interface(error.to_string()))?;
        let tokens = tokens.get_ids();
        ReadError::check_limit("tokens", tokens.len(), bundle.manifest.max_tokens)?;
        let positions = tokens.iter().positions(|token| *token == bundle.manifest.quantity_token).collect_vec();
        if positions.len() != problem.quantities.len() {
            return Err(
                NetworkError::Interface("the tokenizer does not give one quantity token per quantity".into()).into()
            );
        }
        let encoded = network.encode(tokens, &positions, &problem.features())?;
        Ok(Self { network, encoded, values: problem.values(), tokens: tokens.len() })
    }

    /// The formulas that prompt the encoder, best first, each with its probability.
    pub fn retrieved(&self) -> Vec<(&'static Formula, f64)> {
        let scored = self
            .network
            .bundle()
            .formulas
            .iter()
            .zip(&self.encoded.retrieval)
            .filter(|(formula, _)| formula.shape.is_some());
        let best = scored.sorted_by(|a, b| b.1.total_cmp(a.1)).take(RETRIEVED);
        best.map(|(formula, score)| (*formula, 1.0 / (1.0 + f64::from(-score).exp()))).collect()
    }

    /// The probability of each of the bundle's refusal classes.
    pub fn refusals(&self) -> Vec<(String, f64)> {
        self.network.bundle().manifest.refusals.iter().cloned().zip(softmax(&self.encoded.refusal)).collect()
    }

    /// The probabilities that the story leaves its result alone, rounds it up, or rounds it down.
    pub fn roundings(&self) -> Vec<f64> {
        softmax(&self.encoded.rounding)
    }

    /// Finished expressions, likeliest first.
    pub fn search(&mut self, width: usize) -> Result<Vec<Hypothesis>, NetworkError> {
        if self.values.is_empty() {
            return Ok(Vec::new());
        }
        beam::search(self.network, &self.encoded, self.values.len(), width)
    }

    /// [`Self::formulas`] for an expression that was not decoded, by running the decoder along it.
    pub fn formulas_of(&mut self, expression: &Expression) -> Result<Vec<&'static Formula>, NetworkError> {
        let hypothesis = beam::follow(self.network, &self.encoded, self.values.len().max(1), &expression.prefix())?;
        self.formulas(&hypothesis, expression)
    }

    /// A formula for each arithmetic operator, in evaluation order. Only those that fit a step compete for it.
    pub fn formulas(
        &mut self,
        hypothesis: &Hypothesis,
        expression: &Expression,
    ) -> Result<Vec<&'static Formula>, NetworkError> {
        let operations = expression.operations();
        if operations.is_empty() {
            return Ok(Vec::new());
        }
        let [goal, left, right] = hypothesis.vectors(operations.iter().map(|operation| operation.node));
        let scores = self.network.score(&self.encoded, goal, left, right)?;
        let known = &self.network.bundle().formulas;
        let choices = operations.iter().zip(scores.chunks(known.len())).map(|(operation, scores)| {
            let [left, right] =
                [operation.left, operation.right].map(|operand| operand.evaluate(&self.values).ok()?.exact().cloned());
            let (fitting, scores): (Vec<&Formula>, Vec<f32>) = (known.iter().copied().zip(scores.iter().copied()))
                .filter(|(formula, _)| formula.fits(operation.operator, left.as_ref(), right.as_ref()))
                .unzip();
            let sure = fitting.into_iter().zip(softmax(&scores)).find(|(_, probability)| *probability > SURE_ENOUGH);
            sure.map_or(Formula::common_sense(), |(formula, _)| formula)
        });
        Ok(choices.collect())
    }
}
