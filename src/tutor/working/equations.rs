//! Follows equations line by line. One is wrong if no solution of those above it fits.

use itertools::Itertools;

use crate::math::{Expression, Failure, Operator, Outcome, UNKNOWNS, Value};
use crate::tutor::notation::{Amount, Phrase};

/// Equations that add nothing are not kept beyond this many.
const MAX_EQUATIONS: usize = 8;

/// The equations so far.
#[derive(Default)]
pub struct System {
    letters: Vec<char>,
    equations: Vec<Expression>,
    /// Empty while the equations leave an unknown open.
    solutions: Vec<Vec<Value>>,
    /// The letters whose value the pupil has written out.
    found: Vec<char>,
}

/// With its unknowns numbered as `letters` lists them.
pub fn equation(left: &Phrase, right: &Phrase, letters: &[char]) -> Option<Expression> {
    let side = |phrase: &Phrase| {
        let places: Vec<usize> = phrase
            .letters()
            .iter()
            .map(|own| letters.iter().position(|letter| letter == own))
            .collect::<Option<_>>()?;
        let renumbered =
            &mut |node| if let Expression::Unknown(own) = node { Expression::Unknown(places[own]) } else { node };
        Some(phrase.expression.clone()?.rewrite(renumbered))
    };
    (letters.len() <= UNKNOWNS.len()).then_some(Expression::binary(Operator::Equals, side(left)?, side(right)?))
}

pub fn letters_of(left: &Phrase, right: &Phrase) -> Vec<char> {
    left.letters().into_iter().chain(right.letters()).unique().collect()
}

impl System {
    pub fn solutions(&self) -> impl Iterator<Item = &Value> {
        self.solutions.iter().flatten()
    }

    /// Whether the pupil has written out the value of each of these.
    pub fn has_found(&self, letters: &[char]) -> bool {
        letters.iter().all(|letter| self.found.contains(letter))
    }

    pub fn note_found(&mut self, letter: char) {
        self.found.push(letter);
    }

    /// `result` is the right side, if that is a number, which may be rounded.
    fn fits(&self, equation: &Expression, result: Option<&Amount>) -> bool {
        let Expression::Binary(_, left, right) = equation else { return true };
        self.solutions.iter().any(|solution| {
            let (Ok(left), Ok(right)) = (left.evaluate_at(&[], solution), right.evaluate_at(&[], solution)) else {
                return true;
            };
            let is_whole = left.exact().is_some_and(|exact| exact.is_integer());
            let rounding = result
                .filter(|result| !is_whole && result.terms.is_none())
                .map_or(0.0, |result| 10f64.powi(-result.places));
            (left.to_f64() - right.to_f64()).abs() < rounding.max(1e-9 * left.to_f64().abs().max(1.0))
        })
    }

    /// Takes in an equation, unless it contradicts those before.
    fn admits(&mut self, left: &Phrase, right: &Phrase) -> bool {
        let letters = self.letters.iter().copied().chain(letters_of(left, right)).unique().collect_vec();
        let Some(new) = equation(left, right, &letters) else { return true };
        let (adds_letter, result) = (letters.len() > self.letters.len(), right.number());
        if !adds_letter && !self.solutions.is_empty() {
            return self.fits(&new, result.as_ref());
        }
        let all =
            self.equations.iter().cloned().fold(new.clone(), |rest, one| Expression::binary(Operator::And, one, rest));
        self.solutions = match all.outcome(&[]) {
            Ok(Outcome::Solutions(solutions)) => solutions,
            Err(Failure::ManySolutions) if self.equations.len() < MAX_EQUATIONS => Vec::new(),
            Err(Failure::NoSolution) => {
                let alone = equation(left, right, &letters_of(left, right)).map(|alone| alone.outcome(&[]));
                return alone == Some(Err(Failure::NoSolution)) || result.is_some_and(|result| result.places > 0);
            }
            _ => return true,
        };
        self.equations.push(new);
        self.letters = letters;
        true
    }

    /// Whether the equation may follow those before. Once its letters have their values, they may be used afresh.
    pub fn follows(&mut self, left: &Phrase, right: &Phrase) -> bool {
        if self.admits(left, right) {
            return true;
        }
        let starts_afresh = self.has_found(&letters_of(left, right));
        *self = Self::default();
        self.admits(left, right);
        starts_afresh
    }
}
