//! A finished working, done again with other numbers.

use itertools::Itertools;

use super::answer::answers;
use super::ranking::solved_for;
use super::roots::admissible;
use super::unknowns::Unknowns;
use super::{AnswerKind, Part, Working};
use crate::math::Rounding;
use crate::text::Problem;

impl Part {
    /// The best working on `problem`, which is the same story. `None` where it has no value, or other kinds of answer.
    pub fn reworked(&self, problem: &Problem) -> Option<Working> {
        let (best, problem) = (self.best()?, Problem { question: self.question.clone(), ..problem.clone() });
        let first = best.answers.first()?;
        let (mut outcome, mut dropped) = (best.expression.outcome(&problem.values()).ok()?, Vec::new());
        if !best.dropped.is_empty() {
            (outcome, dropped) = admissible(outcome, &best.expression, &problem);
        }
        let rounding = match &first.unrounded {
            Some(unrounded) if unrounded.compare(&first.value).is_lt() => Rounding::Up,
            Some(_) => Rounding::Down,
            None => Rounding::None,
        };
        let labels = best.unknowns.iter().map(|unknown| unknown.label.clone()).collect_vec();
        let asked = best.answers.iter().map(|answer| answer.unknown.unwrap_or(0)).unique().collect();
        let unknowns = Unknowns { labels, asked: Some(asked), share_unit: first.unit.is_some() };
        let for_story = (!matches!(first.kind, AnswerKind::Range(_))).then_some(rounding);
        let answers = answers(&best.expression, &outcome, &unknowns, &problem, for_story);
        let kinds =
            |answers: &[super::Answer]| answers.iter().map(|answer| std::mem::discriminant(&answer.kind)).collect_vec();
        (kinds(&answers) == kinds(&best.answers)).then(|| Working {
            answers,
            unknowns: solved_for(&outcome, &unknowns.labels),
            dropped,
            moves: Vec::new(),
            ..best.clone()
        })
    }
}
