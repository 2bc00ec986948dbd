//! One unknown: clear the denominators, expand, collect, and do the same to both sides.

use itertools::Itertools;
use num_traits::{One, Signed};

use super::pieces::{Pen, Piece, common_denominator, least_common_multiple, pieces, power_of_unknown, scaled, terms};
use super::{Board, saying, solutions};
use crate::engine::direct::term::{Relation, Style};
use crate::language::Message;
use crate::math::{Monomial, Operator, Polynomial, Rational, integer};

/// An equation or an inequality with its like terms collected.
pub struct Balance<'a> {
    pub pen: Pen<'a>,
    pub left: Polynomial,
    pub operator: Operator,
    pub right: Polynomial,
}

impl Balance<'_> {
    pub fn relation(&self) -> Relation {
        Relation {
            left: self.pen.polynomial(&self.left),
            operator: self.operator,
            right: self.pen.polynomial(&self.right),
        }
    }

    pub fn difference(&self) -> Polynomial {
        scaled(&self.right, &integer(-1)).plus(self.left.0.clone())
    }

    fn take_away(&mut self, monomial: Monomial, coefficient: Rational) -> Message {
        for side in [&mut self.left, &mut self.right] {
            *side = side.clone().plus([(monomial, -&coefficient)]);
        }
        let name = if coefficient.is_negative() { "add-to-both" } else { "subtract-from-both" };
        saying(name).with("term", self.pen.sum([(monomial, coefficient.abs())]))
    }

    pub fn divide(&mut self, by: &Rational) -> Message {
        (self.left, self.right) = (scaled(&self.left, &by.recip()), scaled(&self.right, &by.recip()));
        let multiplies = !by.is_integer() && self.pen.style == Style::Fraction;
        let (name, number) = if multiplies { ("multiply-both", by.recip()) } else { ("divide-both", by.clone()) };
        let flips = by.is_negative() && self.operator.is_comparison();
        if flips {
            self.operator = self.operator.mirrored();
        }
        saying(&format!("{name}{}", if flips { "-and-flip" } else { "" })).with("term", self.pen.number(number))
    }
}

impl Board {
    /// Returns the sides without denominators that hold the unknown.
    fn clear_denominators(
        &mut self,
        mut sides: [Vec<Piece>; 2],
        operator: Operator,
        pen: &Pen,
    ) -> Option<[Vec<Piece>; 2]> {
        let common = common_denominator(sides.iter().flatten())?;
        sides.iter_mut().flatten().for_each(|piece| piece.clear(&common));
        let fractions = sides.iter().flatten().filter(|piece| !piece.coefficient.is_integer()).collect_vec();
        let is_in_the_way = |piece: &&Piece| piece.has_brackets() || !piece.factors.is_empty() && fractions.len() > 1;
        let has_unknown = common.degree() > 0;
        let number = match self.style == Style::Fraction && (has_unknown || fractions.iter().any(is_in_the_way)) {
            true => integer(least_common_multiple(fractions.iter().map(|piece| piece.coefficient.denom().clone()))),
            false => Rational::one(),
        };
        if has_unknown || !number.is_one() {
            sides.iter_mut().flatten().for_each(|piece| piece.coefficient *= &number);
            let name = if has_unknown { "clear-unknown-denominators" } else { "clear-denominators" };
            let cleared = Relation { left: pen.pieces(&sides[0]), operator, right: pen.pieces(&sides[1]) };
            self.write(saying(name).with("term", pen.polynomial(&scaled(&common, &number))), [cleared]);
        }
        Some(sides)
    }

    fn expand_and_collect<'a>(
        &mut self,
        sides: &[Vec<Piece>; 2],
        operator: Operator,
        pen: Pen<'a>,
    ) -> Option<Balance<'a>> {
        let expanded = |side: &[Piece]| {
            side.iter()
                .map(|piece| piece.expanded().map(|own| terms(&own)))
                .collect::<Option<Vec<_>>>()
                .map(|all| all.concat())
        };
        let (left, right) = (expanded(&sides[0])?, expanded(&sides[1])?);
        let has_brackets =
            self.last.iter().any(|line| line.contains('(')) && sides.iter().flatten().any(Piece::has_brackets);
        let written = Relation { left: pen.sum(left.clone()), operator, right: pen.sum(right.clone()) };
        self.write(saying(if has_brackets { "expand" } else { "simplify-terms" }), [written]);
        let count = left.len() + right.len();
        let [left, right] = [left, right].map(|side| Polynomial::default().plus(side));
        let balance = Balance { pen, left, operator, right };
        if balance.left.0.len() + balance.right.0.len() < count {
            self.write(saying("collect"), [balance.relation()]);
        }
        Some(balance)
    }

    /// Leaves one power of the unknown alone on the left.
    pub(super) fn isolate(&mut self, balance: &mut Balance, power: u8) -> Option<()> {
        let wanted = power_of_unknown(power);
        if !balance.left.0.contains_key(&wanted) {
            std::mem::swap(&mut balance.left, &mut balance.right);
            balance.operator = balance.operator.mirrored();
            self.write(saying("swap"), [balance.relation()]);
        }
        let unknowns = terms(&balance.right).into_iter().filter(|(monomial, _)| monomial[0] > 0);
        let number = terms(&balance.left).into_iter().filter(|(monomial, _)| monomial[0] == 0);
        for (monomial, coefficient) in unknowns.chain(number) {
            let message = balance.take_away(monomial, coefficient);
            self.write(message, [balance.relation()]);
        }
        let coefficient = balance.left.0.get(&wanted)?.clone();
        if !coefficient.is_one() {
            let message = balance.divide(&coefficient);
            balance.pen.style = self.answer_style.clone();
            self.write(message, [balance.relation()]);
        }
        Some(())
    }

    pub(super) fn solve(&mut self, relation: &Relation, letter: char) -> Option<()> {
        let letters = [letter];
        let pen = Pen { letters: &letters, style: self.style.clone() };
        let sides = [pieces(&relation.left, letter)?, pieces(&relation.right, letter)?];
        if self.split_at_once(relation, &sides, &pen).is_some() {
            return Some(());
        }
        let sides = self.clear_denominators(sides, relation.operator, &pen)?;
        let mut balance = self.expand_and_collect(&sides, relation.operator, pen)?;
        let roots = solutions(&balance.relation(), letter);
        match balance.difference().degree() {
            1 => self.isolate(&mut balance, 1)?,
            2 => self.solve_quadratic(&mut balance, &roots)?,
            _ => return None,
        }
        let kept = solutions(relation, letter);
        if let Some(dropped) = roots.iter().find(|root| root.exact().is_some() && !kept.contains(root)) {
            self.write_solutions(&letters, &roots.iter().map(|root| vec![root.clone()]).collect_vec());
            let message =
                saying("drop-root").with("root", self.equalities(&letters, std::slice::from_ref(dropped)).concat());
            self.write(message, self.equalities(&letters, &kept));
        }
        Some(())
    }
}
