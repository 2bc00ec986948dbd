//! Several unknowns: substitution where one is easily made the subject, and otherwise elimination.

use itertools::Itertools;
use num_traits::{One, Signed};

use super::pieces::{Pen, least_common_multiple, primitive, scaled, terms};
use super::{Board, saying};
use crate::engine::direct::term::{Relation, Term};
use crate::engine::direct::writing::result;
use crate::math::{Polynomial, Quotient, Rational, Value, integer, isolated};

/// One side less the other, with the smallest whole coefficients.
fn row(relation: &Relation, letters: &[char]) -> Option<Polynomial> {
    let [left, right] = [&relation.left, &relation.right].map(|side| side.expression(letters, &[]));
    Some(primitive(&Quotient::difference(&left, &right, &[]).ok()?.over))
}

/// With the unknowns on the left and the number on the right.
fn written(row: &Polynomial, pen: &Pen) -> Relation {
    let (number, unknowns): (Vec<_>, Vec<_>) = terms(row).into_iter().partition(|(own, _)| own.iter().sum::<u8>() == 0);
    Relation::equation(pen.sum(unknowns), pen.sum(number.into_iter().map(|(own, number)| (own, -number))))
}

fn coefficient(row: &Polynomial, unknown: usize) -> Option<&Rational> {
    row.0.iter().find(|(monomial, _)| monomial[unknown] > 0).map(|(_, coefficient)| coefficient)
}

fn unknowns_in(rows: &[Polynomial], count: usize) -> Vec<usize> {
    (0..count).filter(|unknown| rows.iter().any(|row| coefficient(row, *unknown).is_some())).collect()
}

impl Board {
    /// Returns `other` without the unknown.
    fn eliminate(&mut self, pivot: &Polynomial, other: &Polynomial, unknown: usize, pen: &Pen) -> Option<Relation> {
        let (own, theirs) = (coefficient(pivot, unknown)?, coefficient(other, unknown)?);
        let common = integer(least_common_multiple([own.to_integer(), theirs.to_integer()])).abs();
        let (first, second) = (&common / own.abs(), &common / theirs.abs());
        let pair = [scaled(pivot, &first), scaled(other, &second)];
        let letter = pen.letters[unknown];
        let name = if first.is_one() && second.is_one() { "pair" } else { "match-coefficients" };
        let message = saying(name).with("letter", letter).with("first", first).with("second", second);
        self.write(message, pair.iter().map(|row| written(row, pen)));
        let adds = own.is_negative() != theirs.is_negative();
        let rest = written(&scaled(&pair[1], &integer(if adds { 1 } else { -1 })).plus(pair[0].0.clone()), pen);
        self.write(saying(if adds { "add-equations" } else { "subtract-equations" }).with("letter", letter), [&rest]);
        Some(rest)
    }

    /// Takes one unknown out of the rows. Returns it, what it equals, and the equations that are left.
    fn reduce(&mut self, mut rows: Vec<Polynomial>, pen: &Pen) -> Option<(usize, Term, Vec<Relation>)> {
        let count = pen.letters.len();
        let choices = itertools::iproduct!(0..rows.len(), (0..count).rev()).filter_map(|(at, unknown)| {
            let equal = isolated(&rows[at], unknown)?;
            let is_easy = equal.degree() == 0 || coefficient(&rows[at], unknown)?.abs().is_one();
            Some((at, unknown, equal, is_easy))
        });
        let (at, unknown, equal, is_easy) = choices.min_by_key(|(_, _, equal, is_easy)| (equal.degree(), !is_easy))?;
        let substitutes = is_easy || rows.iter().any(|row| row.degree() > 1);
        let (pivot, letter, equal) = (rows.remove(at), pen.letters[unknown], pen.polynomial(&equal));
        if !substitutes {
            let without = |other: &Polynomial| match coefficient(other, unknown) {
                Some(_) => self.eliminate(&pivot, other, unknown, pen),
                None => Some(written(other, pen)),
            };
            return Some((unknown, equal, rows.iter().map(without).collect::<Option<_>>()?));
        }
        let subject = Relation::equation(Term::Letter(letter), equal.clone());
        self.write(saying("subject").with("letter", letter).with("equation", written(&pivot, pen)), [&subject]);
        let rest = rows.iter().map(|other| written(other, pen).substituted(letter, &equal)).collect_vec();
        self.write(saying("substitute").with("values", subject), &rest);
        Some((unknown, equal, rest))
    }

    fn substitute_back(&mut self, unknown: usize, equal: &Term, letters: &[char], values: &[Value]) -> Option<()> {
        let mut known = equal.clone();
        for (letter, value) in letters.iter().zip(values) {
            known = known.substituted(*letter, &Term::Number(value.exact()?.clone(), self.answer_style.clone()));
        }
        let line = format!("{} = {known} {}", letters[unknown], result(&values[unknown], &self.answer_style));
        self.write(saying("substitute-back").with("equation", format!("{} = {equal}", letters[unknown])), [line]);
        Some(())
    }

    pub(super) fn solve_system(
        &mut self,
        relations: &[Relation],
        letters: &[char],
        solutions: &[Vec<Value>],
    ) -> Option<()> {
        let pen = Pen { letters, style: self.style.clone() };
        let (mut relations, mut removed) = (relations.to_vec(), Vec::new());
        loop {
            let mut rows: Vec<Polynomial> = relations.iter().map(|one| row(one, letters)).collect::<Option<_>>()?;
            if let [last] = unknowns_in(&rows, letters.len())[..] {
                let at = rows.iter().position(|row| row.degree() > 0)?;
                self.solve(&relations[at], letters[last])?;
                let values = solutions.iter().map(|values| vec![values[last].clone()]).dedup().collect_vec();
                self.write_solutions(&letters[last..=last], &values);
                break;
            }
            rows.retain(|row| row.degree() > 0);
            self.write(saying("arrange"), rows.iter().map(|row| written(row, &pen)));
            let (unknown, equal, rest) = self.reduce(rows, &pen)?;
            removed.extend((!equal.is_known()).then_some((unknown, equal)));
            relations = rest;
        }
        for (values, (unknown, equal)) in itertools::iproduct!(solutions, removed.iter().rev()) {
            self.substitute_back(*unknown, equal, letters, values)?;
        }
        Some(())
    }
}
