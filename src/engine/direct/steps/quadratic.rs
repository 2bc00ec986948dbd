//! Quadratics: by square roots, by factorising, or by the formula.

use itertools::Itertools;
use num_traits::{One, Zero};

use super::linear::Balance;
use super::pieces::{Pen, Piece, content, power_of_unknown, primitive};
use super::{Board, saying};
use crate::engine::direct::term::{Relation, Term};
use crate::engine::direct::writing::result;
use crate::math::Operator::{Add, Equals, Multiply, Power, Subtract};
use crate::math::{Polynomial, Value, coefficients, integer};

impl Board {
    fn write_square_roots(&mut self, base: &Term, square: &Term) -> Option<()> {
        let root = Term::Root(2, Box::new(square.clone()));
        let both = [root.clone().negated().value().ok()?, root.value().ok()?];
        let lines =
            both.iter().dedup().map(|value| format!("{base} {}", result(value, &self.answer_style))).collect_vec();
        self.write(saying("square-root"), lines);
        Some(())
    }

    fn write_zero_factors(&mut self, factors: &[Polynomial], pen: &Pen) {
        self.write(
            saying("zero-product"),
            factors.iter().dedup().map(|factor| format!("{} = 0", pen.polynomial(factor))),
        );
    }

    /// `(x + 1)² = 4` and `(x - 2)(x + 3) = 0` need no expanding.
    pub(super) fn split_at_once(&mut self, relation: &Relation, sides: &[Vec<Piece>; 2], pen: &Pen) -> Option<()> {
        let ([product], Equals) = (&sides[0][..], relation.operator) else { return None };
        match &relation.left {
            _ if product.under.degree() > 0 || product.expanded()?.degree() != 2 => None,
            Term::Binary(Power, base, exponent) if exponent.exact()? == integer(2) && relation.right.is_known() => {
                self.write_square_roots(base, &relation.right)
            }
            _ => (product.factors.len() == 2 && sides[1].is_empty())
                .then(|| self.write_zero_factors(&product.factors, pen)),
        }
    }

    fn write_formula(&mut self, balance: &Balance) -> Option<()> {
        let (pen, [c, b, a]) = (&balance.pen, coefficients(&balance.left).into_iter().collect_array()?);
        let discriminant = pen.number(&b * &b - integer(4) * &a * &c);
        let root = |sign| {
            let over = pen.number(-&b).with(sign, Term::Root(2, Box::new(discriminant.clone())));
            format!("{} = ({over})/{}", pen.letters[0], &a * integer(2))
        };
        let message = saying("formula").with("a", &a).with("b", &b).with("c", &c).with("discriminant", &discriminant);
        self.write(message, [root(Subtract), root(Add)]);
        Some(())
    }

    pub(super) fn solve_quadratic(&mut self, balance: &mut Balance, roots: &[Value]) -> Option<()> {
        if !balance.difference().0.contains_key(&power_of_unknown(1)) {
            self.isolate(balance, 2)?;
            return self.write_square_roots(&Term::Letter(balance.pen.letters[0]), &balance.relation().right);
        }
        let name = if balance.right.0.is_empty() { "order-terms" } else { "zero-on-right" };
        (balance.left, balance.right) = (balance.difference(), Polynomial::default());
        self.write(saying(name), [balance.relation()]);
        let common = content(&balance.left);
        if !common.is_one() {
            let message = balance.divide(&common);
            self.write(message, [balance.relation()]);
        }
        let factor = |root: &Value| {
            Some(primitive(&Polynomial::constant(-root.exact()?.clone()).plus([(power_of_unknown(1), integer(1))])))
        };
        let Some(factors) = roots.iter().map(factor).collect::<Option<Vec<_>>>() else {
            return self.write_formula(balance);
        };
        let written =
            factors.iter().sorted_by_key(|factor| factor.0.len()).map(|factor| balance.pen.polynomial(factor));
        let product = match &written.collect_vec()[..] {
            [twice] => twice.clone().with(Power, Term::decimal(integer(2))),
            both => Term::joined(Multiply, both.to_vec())?,
        };
        self.write(saying("factorise"), [Relation::equation(product, Term::decimal(Zero::zero()))]);
        self.write_zero_factors(&factors, &balance.pen);
        Some(())
    }
}
