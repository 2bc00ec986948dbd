//! Ridge logistic regression by Newton's method.

use nalgebra::{DMatrix, DVector};

use crate::runtime::Weights;
use crate::solver::{Evidence, brief};

const NEWTON_STEPS: usize = 10;
const RIDGE: f64 = 1.0;

/// One candidate of a dev problem.
pub struct Observation<'a> {
    pub evidence: &'a Evidence,
    pub is_right: bool,
    pub weight: f64,
}

pub fn fit(observations: &[Observation]) -> Weights {
    let count = Evidence::names().count();
    let mut weights = DVector::<f64>::zeros(count);
    for _ in 0..NEWTON_STEPS {
        let (mut slope, mut curvature) = (RIDGE * &weights, DMatrix::from_diagonal_element(count, count, RIDGE));
        for Observation { evidence, is_right, weight } in observations {
            let evidence = DVector::from_column_slice(&evidence.0);
            let expected = 1.0 / (1.0 + (-evidence.dot(&weights)).exp());
            slope.axpy(weight * (expected - f64::from(*is_right)), &evidence, 1.0);
            curvature.syger(weight * expected * (1.0 - expected), &evidence, &evidence, 1.0);
        }
        // The ridge keeps the curvature positive definite.
        let Some(factors) = curvature.cholesky() else { break };
        weights -= factors.solve(&slope);
    }
    let named = Evidence::names().zip(&weights).map(|(name, weight)| (name.to_owned(), brief(*weight)));
    named.filter(|(_, weight)| *weight != 0.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_gives_back_the_weighted_rates() {
        let evidence = |odds| {
            Evidence([1.0, odds].into_iter().chain(std::iter::repeat(0.0)).take(Evidence::names().count()).collect())
        };
        let (likely, unlikely) = (evidence(4.0), evidence(-1.0));
        let counts =
            [(&likely, true, 900.0), (&likely, false, 100.0), (&unlikely, true, 200.0), (&unlikely, false, 800.0)];
        let weights = fit(&counts.map(|(evidence, is_right, weight)| Observation { evidence, is_right, weight }));
        assert!((likely.weighed(&weights) - 0.9).abs() < 0.005);
        assert!((unlikely.weighed(&weights) - 0.2).abs() < 0.005);
    }
}
