//! Whether sound working that has not reached the key is heading for it, by any method.
//!
//! No search covers every method, so working is taken to be on its way unless there is a sign that it is not.

use itertools::{Itertools, iproduct};

use super::diagnose::Search;
use super::sums::{OPERATORS, Sum, Tree, apply, has, is_close};
use crate::math::Operator::{Add, Subtract};
use crate::tutor::{Finding, Mistake};

/// With more numbers left than this, almost any value can be made of them, and trying takes too long.
const MAX_LEFT: usize = 4;
/// Numbers that working brings in by itself: for halving, for percentages, and from the calendar and the clock.
#[expect(clippy::approx_constant, reason = "pupils write 3.14")]
const COMMON: [f64; 11] = [2.0, 3.14, 7.0, 10.0, 12.0, 24.0, 30.0, 52.0, 60.0, 365.0, 1000.0];

/// Whether the four operations make one of `goals` from all of `values`.
fn can_make(values: &[f64], goals: &[f64]) -> bool {
    if let [only] = values {
        return has(goals, *only);
    }
    let mut rest = Vec::with_capacity(values.len());
    for (first, second) in (0..values.len()).flat_map(|first| (0..first).map(move |second| (first, second))) {
        let (a, b) = (values[first], values[second]);
        rest.clear();
        rest.extend(values.iter().enumerate().filter(|(at, _)| *at != first && *at != second).map(|(_, value)| *value));
        for made in [a + b, a - b, b - a, a * b, a / b, b / a] {
            rest.push(made);
            if can_make(&rest, goals) {
                return true;
            }
            rest.pop();
        }
    }
    false
}

impl Search<'_> {
    /// The results that no later sum uses, and the problem's numbers that no sum uses.
    fn left_over(&self, sums: &[Sum]) -> (Vec<f64>, Vec<f64>) {
        let (mut open, mut unused) = (Vec::new(), self.stated.clone());
        for sum in sums {
            for number in sum.tree.numbers() {
                let take =
                    |list: &mut Vec<f64>| list.iter().rposition(|own| is_close(*own, number)).map(|at| list.remove(at));
                take(&mut open).or_else(|| take(&mut unused));
            }
            open.push(sum.result);
        }
        (open, unused)
    }

    /// Whether the open results make the key with some of the unused numbers. `None` where too many are left to tell.
    fn can_finish(&self) -> Option<bool> {
        let (open, unused) = self.left_over(&self.sums);
        let finishes = |chosen: Vec<&f64>| can_make(&open.iter().chain(chosen).copied().collect_vec(), &self.goals);
        (open.len() + unused.len() <= MAX_LEFT).then(|| unused.iter().powerset().any(finishes))
    }

    /// Whether a sum adds or subtracts two of the problem's numbers of which one is money and the other is not.
    fn adds_unlike(&self, sum: &Sum) -> bool {
        let Tree::Binary(Add | Subtract, left, right) = &sum.tree else { return false };
        let is_money = |tree: &Tree| {
            let Tree::Number(number) = tree else { return None };
            let own = self.problem.quantities.iter().zip(&self.stated).filter(|(_, value)| is_close(**value, *number));
            let (quantity, _) = own.exactly_one().ok().filter(|(quantity, _)| quantity.unit.is_some())?;
            Some(quantity.measure.dimensions().contains_key(&crate::units::Dimension::Money))
        };
        is_money(left).zip(is_money(right)).is_some_and(|(first, second)| first != second)
    }

    /// The line of unfinished working that leads nowhere, where one change to it would use up every number to make the key.
    fn stray_line(&self) -> Option<Finding> {
        let all_left = |sums: &[Sum]| {
            let (open, unused) = self.left_over(sums);
            [open, unused].concat()
        };
        let finishes = |sums: &Vec<Sum>| {
            Some(all_left(sums)).is_some_and(|left| left.len() <= MAX_LEFT && can_make(&left, &self.goals))
        };
        let kinds = [
            Mistake::MissedUnitConversion,
            Mistake::SwappedOperands,
            Mistake::WrongOperation,
            Mistake::MiscopiedNumber,
        ];
        let (mistake, at) = iproduct!(kinds, 0..self.sums.len()).find(|(mistake, at)| {
            // "14 + 14" may be the start of 14 × 3, and "20 × 5" with nothing to convert yet may be converted later.
            let sum = &self.sums[*at];
            let repeats = sum.tree.numbers().windows(2).any(|pair| pair[0] == pair[1]);
            let may_convert_later =
                *mistake == Mistake::MissedUnitConversion && !matches!(sum.tree, Tree::Binary(Add | Subtract, ..));
            let is_common = *mistake == Mistake::MiscopiedNumber
                && sum.tree.numbers().iter().any(|own| {
                    *own < 10.0 && !has(&self.known_before(*at), *own)
                        || has(&COMMON, *own) && !has(&self.known_before(*at), *own)
                });
            !repeats && !may_convert_later && !is_common && self.repairs(*at, *mistake).iter().any(finishes)
        })?;
        // Another method may use a number twice, or bring one in.
        let left = all_left(&self.sums);
        let has_share = self.stated.iter().any(|value| *value < 1.0);
        let mut extras = self
            .known_before(self.sums.len())
            .into_iter()
            .take(2 * MAX_LEFT)
            .chain([2.0])
            .chain(has_share.then_some(1.0));
        let has_other_way = extras.any(|extra| can_make(&[&left[..], &[extra]].concat(), &self.goals));
        let is_plain = matches!(mistake, Mistake::MiscopiedNumber | Mistake::MissedUnitConversion)
            || self.adds_unlike(&self.sums[at]);
        (is_plain || !has_other_way).then_some(Finding::Mistaken(mistake, Some(self.sums[at].line)))
    }

    /// For working that is said to be unfinished.
    pub fn judge_unfinished(&self) -> Finding {
        let numbers = self.sums.iter().flat_map(|sum| sum.tree.numbers()).collect_vec();
        let is_related =
            numbers.iter().any(|own| has(&self.stated, *own) || has(&self.stated, own / 100.0) || has(&COMMON, *own));
        match self.can_finish() {
            Some(true) => Finding::OnTrack,
            Some(false) if is_related => self.stray_line().unwrap_or(Finding::OnTrack),
            _ if is_related || self.stated.is_empty() => Finding::OnTrack,
            _ => Finding::UnclearCourse,
        }
    }

    /// For working that stops short of a right answer. The last step may be done in the head.
    pub fn judge_below_right_answer(&self) -> Finding {
        let (last, (open, unused)) = (self.last_result(), self.left_over(&self.sums));
        let rounds = last.fract() != 0.0 && (has(&self.goals, last.ceil()) || has(&self.goals, last.floor()));
        let converts = iproduct!([7.0, 10.0, 12.0, 24.0, 60.0, 100.0, 1000.0], &OPERATORS[2..])
            .any(|(factor, operator)| has(&self.goals, apply(last, *operator, factor)));
        if rounds
            || converts
            || has(&self.goals, last)
            || self.is_one_step_short(&[&open[..open.len() - 1], &unused].concat())
        {
            return Finding::Correct;
        }
        let is_used_up = unused.is_empty()
            && !self.is_one_step_short(&[&self.known_before(self.sums.len())[..], &[1.0, 2.0]].concat());
        match self.mistaken_line() {
            Some(mistaken)
                if self.can_finish() != Some(true)
                    || matches!(mistaken, Finding::Mistaken(Mistake::MiscopiedNumber, _)) =>
            {
                mistaken
            }
            _ if is_used_up => Finding::UnconnectedWorking,
            _ => Finding::Correct,
        }
    }
}
