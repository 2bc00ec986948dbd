//! What makes a story's numbers sensible, learned from the numbers that it came with.

use itertools::Itertools;
use num_traits::{Signed, Zero};

use crate::math::{Expression, Outcome, Rational, Value, decimal, integer};
use crate::solver::Decision;
use crate::text::Kind;

/// How many times larger or smaller a result may become.
const SPREAD: f64 = 4.0;
/// Sums and products are looked for among this many quantities at most.
const MAX_RELATED: usize = 10;

pub struct Sense<'a> {
    decision: &'a Decision,
    values: Vec<Rational>,
    results: Vec<Value>,
    /// Pairs of like quantities, which keep their order.
    alike: Vec<(usize, usize)>,
    /// Where a spare number is the sum or the product of two others, or a part of such a sum or product.
    relations: Vec<[usize; 3]>,
}

/// Every step's value, and every unknown's.
fn results(decision: &Decision, values: &[Rational]) -> Option<Vec<Value>> {
    let mut results = Vec::new();
    for working in decision.workings() {
        let outcome = working.expression.outcome(values).ok()?;
        results.extend(if matches!(outcome, Outcome::Truth(_)) { Vec::new() } else { outcome.values() });
        let steps = working
            .expression
            .nodes()
            .filter(|node| node.operator().is_some_and(|own| own.is_arithmetic()) && node.unknowns() == 0);
        results.extend(steps.map(|step: &Expression| step.evaluate(values).ok()).collect::<Option<Vec<_>>>()?);
    }
    Some(results)
}

/// Whole where it was whole, with an end to its decimals where it had one, of the same sign and of like size.
fn is_like(old: &Value, new: &Value) -> bool {
    let places = |value: &Rational| decimal(value).map(|text| text.split_once('.').map_or(0, |(_, rest)| rest.len()));
    let (Some(old), Some(new)) = (old.exact(), new.exact()) else { return old.exact().is_none() };
    let size = if old.is_zero() { 1.0 } else { Value::Exact(new / old).to_f64() };
    old.is_integer() == new.is_integer()
        && places(old).is_none_or(|most| places(new).is_some_and(|own| own <= most.max(2)))
        && old.signum() == new.signum()
        && (1.0 / SPREAD..=SPREAD).contains(&size)
}

fn is_related(values: &[Rational], [a, b, whole]: [usize; 3]) -> bool {
    &values[a] + &values[b] == values[whole] || &values[a] * &values[b] == values[whole]
}

impl<'a> Sense<'a> {
    pub fn of(decision: &'a Decision) -> Self {
        let (quantities, values) = (&decision.problem.quantities, decision.problem.values());
        let used = decision.workings().flat_map(|working| working.expression.quantities()).collect_vec();
        let pairs = itertools::iproduct!(0..values.len(), 0..values.len()).filter(|(a, b)| a < b);
        let is_alike = |(a, b): &(usize, usize)| {
            quantities[*a].unit == quantities[*b].unit || quantities[*a].unit.is_none() || quantities[*b].unit.is_none()
        };
        let triples = (0..values.len().min(MAX_RELATED)).permutations(3).map(|three| [three[0], three[1], three[2]]);
        let relations =
            triples.filter(|three| is_related(&values, *three) && three.iter().any(|index| !used.contains(index)));
        Self {
            results: results(decision, &values).unwrap_or_default(),
            alike: pairs.filter(is_alike).collect(),
            relations: relations.collect(),
            decision,
            values,
        }
    }

    fn suits_text(&self, values: &[Rational]) -> bool {
        let quantities = &self.decision.problem.quantities;
        quantities.iter().zip(values).enumerate().filter(|(_, (quantity, value))| quantity.value != **value).all(
            |(index, (quantity, value))| {
                // The tail of 1 hour 35 minutes stays under an hour, and a share of something under the whole.
                let head =
                    index.checked_sub(1).and_then(|before| quantities[before].measure.factor_to(&quantity.measure));
                let limits =
                    head.into_iter().chain(matches!(quantity.kind, Kind::Percent | Kind::Fraction).then(|| integer(1)));
                let stays_under = limits.filter(|limit| quantity.value < *limit).all(|limit| *value < limit);
                // "1 apples" would not be English.
                let is_fit = quantity.clock.is_some()
                    || is_like(&Value::Exact(quantity.value.clone()), &Value::Exact(value.clone()))
                    || quantity.kind == Kind::Fraction;
                is_fit && stays_under && *value != integer(1)
            },
        )
    }

    pub fn holds_for(&self, values: &[Rational]) -> bool {
        let are_like = |new: Vec<Value>| {
            new.len() == self.results.len() && self.results.iter().zip(&new).all(|(old, new)| is_like(old, new))
        };
        self.suits_text(values)
            && self.alike.iter().all(|(a, b)| self.values[*a].cmp(&self.values[*b]) == values[*a].cmp(&values[*b]))
            && self.relations.iter().all(|three| is_related(values, *three))
            && results(self.decision, values).is_some_and(are_like)
    }
}
