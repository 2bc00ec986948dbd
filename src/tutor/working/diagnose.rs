//! Names the likely mistake in working whose arithmetic holds: the one small change that would have reached the key.

use itertools::{Itertools, iproduct};

use super::steps::Step;
use super::sums::{OPERATORS, Sum, Tree, apply, carried_through, float, has, is_close, sums};
use crate::text::{Form, Problem};
use crate::tutor::{Finding, Key, Mistake};
use crate::units::Unit;

/// Bounds the search, which grows with the square of the working's size.
const MAX_NUMBERS: usize = 60;

/// The calculations of a working, and where they should lead.
pub struct Search<'a> {
    pub problem: &'a Problem,
    pub stated: Vec<f64>,
    pub sums: Vec<Sum>,
    /// The key, in each of the ways in which a calculation may come to it.
    pub goals: Vec<f64>,
}

/// Whether one digit is changed, added or lost, or two are exchanged.
fn looks_like(first: f64, second: f64) -> bool {
    let [first, second] = [first, second].map(|number| number.to_string().into_bytes());
    let head = first.iter().zip(&second).take_while(|(a, b)| a == b).count();
    let tail = first[head..].iter().rev().zip(second[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    match (&first[head..first.len() - tail], &second[head..second.len() - tail]) {
        ([a, b], [c, d]) => (a, b) == (d, c),
        (own, other) => own.len() <= 1 && other.len() <= 1,
    }
}

impl<'a> Search<'a> {
    /// `None` unless the key is one number, and the working has calculations and is of a pupil's size.
    pub fn new(problem: &'a Problem, steps: &[Step], key: &Key) -> Option<Self> {
        let [expected] = &key.parts[..] else { return None };
        let (number, stated) = (expected.number()?, problem.values().iter().map(float).collect_vec());
        let values = [Some(&number.amount.value), number.unrounded.as_ref()].into_iter().flatten();
        let mut goals = values.flat_map(|value| [float(value), float(&(value / &number.scale))]).collect_vec();
        goals.extend((expected.question.form == Some(Form::Percent)).then(|| goals[0] * 100.0));
        let sums = sums(steps, &stated);
        let size: usize = sums.iter().map(|sum| sum.tree.numbers().len()).sum();
        (1..=MAX_NUMBERS).contains(&size).then_some(Self { problem, stated, sums, goals })
    }

    pub fn last_result(&self) -> f64 {
        self.sums.last().map_or(f64::NAN, |sum| sum.result)
    }

    /// The problem's numbers, and the results before the sum at `at`.
    pub fn known_before(&self, at: usize) -> Vec<f64> {
        self.stated.iter().copied().chain(self.sums[..at].iter().map(|sum| sum.result)).collect()
    }

    /// What a stated number would be in each other unit that the problem names.
    pub fn conversions(&self, number: f64) -> Vec<f64> {
        let named = self.problem.vocabulary.measures().iter().map(|measure| Unit::from(*measure));
        let units = named.chain(self.problem.question.measure.clone()).collect_vec();
        let own = self.problem.quantities.iter().zip(&self.stated).filter(|(_, value)| is_close(**value, number));
        let own = own.map(|(quantity, _)| &quantity.measure).filter(|unit| !unit.is_none()).take(2);
        iproduct!(own, &units)
            .filter_map(|(from, to)| from.factor_to(to))
            .map(|factor| number * float(&factor))
            .filter(|new| *new != number)
            .collect()
    }

    /// Every way to have written the sum at `at` that differs from it by one mistake of this kind.
    pub fn repairs(&self, at: usize, mistake: Mistake) -> Vec<Vec<Sum>> {
        let known = self.known_before(at);
        let is_stated = |tree: &Tree| matches!(tree, Tree::Number(own) if has(&self.stated, *own));
        let change = |node: &Tree| match (mistake, node) {
            (Mistake::MissedUnitConversion, Tree::Number(own)) => {
                self.conversions(*own).into_iter().map(Tree::Number).collect()
            }
            (Mistake::MiscopiedNumber, Tree::Number(own)) if !has(&known, *own) => {
                known.iter().filter(|other| looks_like(*own, **other)).map(|other| Tree::Number(*other)).collect()
            }
            (Mistake::SwappedOperands, Tree::Binary(operator, left, right)) => {
                vec![Tree::binary(*operator, right, left)]
            }
            (Mistake::WrongOperation, Tree::Binary(operator, left, right)) => OPERATORS
                .iter()
                .filter(|other| *other != operator)
                .map(|other| Tree::binary(*other, left, right))
                .collect(),
            (Mistake::UnneededNumber, Tree::Binary(_, left, right)) => [(left, right), (right, left)]
                .into_iter()
                .filter(|(_, dropped)| is_stated(dropped))
                .map(|(kept, _)| (**kept).clone())
                .collect(),
            _ => Vec::new(),
        };
        self.sums[at].tree.variants(&change).into_iter().map(|tree| carried_through(&self.sums, at, tree)).collect()
    }

    /// Whether one more calculation, with the last result and one of `others`, gives the key.
    pub fn is_one_step_short(&self, others: &[f64]) -> bool {
        let last = self.last_result();
        iproduct!(others, OPERATORS).any(|(other, operator)| {
            has(&self.goals, apply(last, operator, *other)) || has(&self.goals, apply(*other, operator, last))
        })
    }

    /// The first line that one change would mend.
    pub fn mistaken_line(&self) -> Option<Finding> {
        use Mistake::{MiscopiedNumber, MissedUnitConversion, SwappedOperands, UnneededNumber, WrongOperation};
        let ends_right = |sums: &Vec<Sum>| sums.last().is_some_and(|last| has(&self.goals, last.result));
        let kinds = [MissedUnitConversion, SwappedOperands, WrongOperation, UnneededNumber, MiscopiedNumber];
        let (mistake, at) = iproduct!(kinds, 0..self.sums.len())
            .find(|(mistake, at)| self.repairs(*at, *mistake).iter().any(ends_right))?;
        Some(Finding::Mistaken(mistake, Some(self.sums[at].line)))
    }

    pub fn diagnose(&self) -> Option<Finding> {
        // The calculations are right, so the fault is in what was made of them.
        if has(&self.goals, self.last_result()) {
            return None;
        }
        let is_short = || self.is_one_step_short(&self.known_before(self.sums.len()));
        self.mistaken_line().or_else(|| is_short().then_some(Finding::Mistaken(Mistake::MissedLastStep, None)))
    }
}
