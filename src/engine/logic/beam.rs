//! Beam search, with one decoder call per step for the whole beam.

use itertools::Itertools;

use super::Hypothesis;
use crate::math::{Operator, Token};
use crate::runtime::{Encoded, Goals, Network, NetworkError};

/// A hypothesis this far below the best, in log-probability, cannot move a confidence, and is not worth growing.
const HOPELESS: f32 = 9.0;
/// While the best holds nearly all of the probability, the beam keeps only those this close to it.
const NARROW: f32 = 6.5;
const NEARLY_ALL: f32 = -0.05;
/// Once the best is finished, longer ones cost a decoder call a token, and go on only if they are this close to it.
const TRAILING: f32 = 3.5;

/// `must_compare` keeps to trees that answer yes or no.
pub fn search(
    network: &mut Network,
    encoded: &Encoded,
    quantities: usize,
    width: usize,
    must_compare: bool,
) -> Result<Vec<Hypothesis>, NetworkError> {
    let symbols = network.model().symbols.iter().cloned();
    // A text without quantities was encoded with one that is padding.
    let slots = quantities.max(1);
    let vocabulary = symbols.chain((0..slots).map(|at| (at < quantities).then_some(Token::Quantity(at)))).collect_vec();
    let mut beam = vec![Hypothesis::default()];
    while !beam.iter().all(Hypothesis::is_complete) {
        let (finished, growing): (Vec<_>, Vec<_>) = beam.into_iter().partition(Hypothesis::is_complete);
        let mut goals = Goals::default();
        growing.iter().for_each(|hypothesis| hypothesis.describe(&encoded.root, slots, &mut goals));
        let (goals, scores) = network.step(encoded, goals)?;

        let rows = growing.iter().zip(goals.chunks(encoded.root.len())).zip(scores.chunks(vocabulary.len()));
        let options = rows.flat_map(|((hypothesis, goal), scores)| {
            vocabulary.iter().zip(scores).enumerate().filter_map(move |(index, (token, score))| {
                let token =
                    token.as_ref().filter(|token| score.is_finite() && hypothesis.allows(token, must_compare))?;
                let vector = if matches!(token, Token::Operator(_)) { goal } else { encoded.leaf(index) };
                Some((hypothesis.log_probability + score, hypothesis, token, vector))
            })
        });
        let grown = options.k_largest_by(width, |a, b| a.0.total_cmp(&b.0));
        let grown = grown
            .map(|(log_probability, hypothesis, token, vector)| hypothesis.extended(token, log_probability, vector));
        beam = finished
            .into_iter()
            .chain(grown)
            .sorted_by(|a, b| b.log_probability.total_cmp(&a.log_probability))
            .take(width)
            .collect();
        let (best, is_settled) = beam.first().map_or((0.0, false), |best| (best.log_probability, best.is_complete()));
        let margin = |other: &Hypothesis| match other.is_complete() {
            false if is_settled => TRAILING,
            false if best > NEARLY_ALL => NARROW,
            _ => HOPELESS,
        };
        beam.retain(|hypothesis| hypothesis.log_probability > best - margin(hypothesis));
        // A complete tree's last merges serve only to name its formulas, which few trees need.
        let mut growing = beam.iter_mut().filter(|hypothesis| !hypothesis.is_complete()).collect_vec();
        merge_subtrees(network, &mut growing, encoded.root.len())?;
    }
    Ok(beam)
}

/// Makes the merges that [`search`] left out.
pub fn finish(
    network: &mut Network,
    encoded: &Encoded,
    mut hypothesis: Hypothesis,
) -> Result<Hypothesis, NetworkError> {
    merge_subtrees(network, &mut [&mut hypothesis], encoded.root.len())?;
    Ok(hypothesis)
}

/// The nearest of its own operators, for a network that was trained before it had all of them.
fn stand_in(operator: Operator) -> Operator {
    if matches!(operator, Operator::Quotient | Operator::Remainder) { Operator::Divide } else { Operator::Subtract }
}

/// Teacher forcing. A constant outside the vocabulary enters as the learned "other constant" leaf.
pub fn follow(
    network: &mut Network,
    encoded: &Encoded,
    quantities: usize,
    prefix: &[Token],
) -> Result<Hypothesis, NetworkError> {
    let mut hypothesis = Hypothesis::default();
    for token in prefix {
        let symbols = &network.model().symbols;
        let known = |token: Option<&Token>| symbols.iter().position(|symbol| symbol.as_ref() == token);
        let token = &match token {
            Token::Operator(operator) if known(Some(token)).is_none() => Token::Operator(stand_in(*operator)),
            other => other.clone(),
        };
        let vector = match token {
            Token::Operator(_) => {
                let mut goals = Goals::default();
                hypothesis.describe(&encoded.root, quantities, &mut goals);
                network.step(encoded, goals)?.0
            }
            Token::Quantity(index) => encoded.leaf(symbols.len() + index).to_vec(),
            _ => encoded.leaf(known(Some(token)).or(known(None)).unwrap_or(0)).to_vec(),
        };
        hypothesis = finish(network, encoded, hypothesis.extended(token, 0.0, &vector))?;
    }
    Ok(hypothesis)
}

/// One leaf can finish several operators, each of which needs the one below it.
fn merge_subtrees(network: &mut Network, beam: &mut [&mut Hypothesis], width: usize) -> Result<(), NetworkError> {
    loop {
        let (mut waiting, mut operators, mut lefts, mut rights) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for hypothesis in beam.iter_mut() {
            if let Some((operator, left, right)) = hypothesis.close() {
                waiting.push(hypothesis);
                operators.push(operator as i64);
                lefts.extend(left.iter());
                rights.extend(right.iter());
            }
        }
        if waiting.is_empty() {
            return Ok(());
        }
        let subtrees = network.merge(operators, lefts, rights)?;
        waiting.into_iter().zip(subtrees.chunks(width)).for_each(|(hypothesis, subtree)| hypothesis.attach(subtree));
    }
}
