//! Walks the phrases of working, and notes each value that it comes to, up to its first slip.

use std::sync::LazyLock;

use regex::Regex;

use super::Working;
use super::equations::{self, System};
use crate::language::phrases;
use crate::math::Expression;
use crate::tutor::notation::{Amount, Link, Phrase};

static NEW_UNKNOWN: LazyLock<Regex> = phrases!("tutor.new_unknown");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// It stands behind an equals sign.
    Result,
    /// A calculation has this value, and is left undone.
    Undone,
    /// It stands in a sentence, or alone.
    Mentioned,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub line: usize,
    pub origin: Origin,
    pub amount: Amount,
    /// The calculation that gave it.
    pub calculation: Option<Phrase>,
}

#[derive(Default)]
pub struct Walk {
    pub steps: Vec<Step>,
    /// Each with its line.
    pub equations: Vec<(usize, Expression)>,
    pub system: System,
    /// The line of the first slip. The walk ends there.
    pub slip: Option<usize>,
}

/// "48/2" is a calculation where a result follows it.
fn is_calculation(phrase: &Phrase) -> bool {
    phrase.is_calculation() || phrase.number().is_some_and(|number| number.as_division().is_some())
}

impl Working<'_> {
    /// Whether both sides of the sign before the phrase at `at` are wholly understood, and one has an unknown.
    fn is_equation(&self, at: usize) -> bool {
        let (left, right, next) = (&self.phrases[at - 1], &self.phrases[at], self.phrases.get(at + 1));
        let is_whole = |side: &Phrase| !side.is_unsure && side.expression.is_some();
        // In "day 2 = 3x" and "shop b = 12", the left side is a name.
        let is_name = (left.number().is_some() || left.lone_letter().is_some()) && !left.trail.is_empty()
            || left.number().is_some() && !left.lead.is_empty();
        let stands_alone = matches!(left.link, Link::Break | Link::Equals | Link::Is)
            && next.is_none_or(|next| !matches!(next.link, Link::Colon | Link::Remainder));
        right.follows_equals()
            && is_whole(left)
            && is_whole(right)
            && stands_alone
            && !is_name
            && !equations::letters_of(left, right).is_empty()
    }

    /// What the phrase at `at` comes to, where it follows an equals sign.
    fn result(&self, at: usize, walk: &Walk) -> Option<Step> {
        let (left, right) = (&self.phrases[at - 1], &self.phrases[at]);
        let is_unsolved =
            left.lone_letter().is_none() && !left.letters().is_empty() && !walk.system.has_found(&left.letters());
        let calculation = is_calculation(left).then(|| left.clone());
        let amount = match right.number() {
            Some(number) if !is_unsolved || left.is_unsure || !left.trail.is_empty() => number,
            // "3 + 4 = 7 × 2" runs on from its result.
            None if calculation.is_some() && left.value != right.value => right.amounts().next()?.clone(),
            _ => return None,
        };
        Some(Step { line: left.line, origin: Origin::Result, amount, calculation })
    }

    fn note_steps(&self, at: usize, walk: &mut Walk) {
        let (phrase, next) = (&self.phrases[at], self.phrases.get(at + 1));
        let before = at.checked_sub(1).map(|before| &self.phrases[before]);
        let is_result =
            |left: &Phrase, right: &Phrase| right.follows_equals() || right.link == Link::Is && left.is_calculation();
        let is_right_side = before.is_some_and(|before| is_result(before, phrase));
        let is_left_side = next.is_some_and(|next| is_result(phrase, next));
        if let Some(mut step) = is_right_side.then(|| self.result(at, walk)).flatten() {
            // In "3 × 14 - 5 = 42 - 5 = 37", the calculation is the first side.
            let is_same =
                |side: &&Phrase| side.is_calculation() && before.is_some_and(|before| before.value == side.value);
            let chain = (1..at)
                .rev()
                .take_while(|side| self.phrases[*side].follows_equals())
                .map(|side| &self.phrases[side - 1]);
            if let Some(first) = chain.take_while(is_same).last() {
                step.calculation = Some(first.clone());
            }
            step.line = phrase.line;
            walk.steps.push(step);
        }
        let step = |origin, amount, calculation| Step { line: phrase.line, origin, amount, calculation };
        let is_named_behind = next.is_some_and(|next| next.follows_equals() && next.lone_letter().is_some());
        match (phrase.number(), phrase.amount()) {
            (Some(number), _) if is_named_behind || phrase.link == Link::Remainder => {
                walk.steps.push(step(Origin::Result, number, None))
            }
            (Some(number), _) if !is_right_side && !is_left_side => {
                walk.steps.push(step(Origin::Mentioned, number, None))
            }
            (None, Some(value)) if !is_left_side => {
                // "37 = 42 - 5" is done, only backwards.
                let is_done =
                    is_right_side && before.and_then(Phrase::number).is_some_and(|number| number.value == value.value);
                walk.steps.push(step(
                    if is_done { Origin::Result } else { Origin::Undone },
                    value,
                    Some(phrase.clone()),
                ));
            }
            // A sentence that is no sum may still start with a number: "37 pears/boxes - done".
            (None, None) if phrase.letters().is_empty() && !is_left_side => {
                let origin = if is_right_side { Origin::Result } else { Origin::Mentioned };
                walk.steps.extend(phrase.amounts().next().map(|first| step(origin, first.clone(), None)));
            }
            _ => {}
        }
    }

    /// `false` if the sign before the phrase at `at` makes an equation that contradicts those above.
    fn note_equation(&self, at: usize, walk: &mut Walk) -> bool {
        let (left, right) = (&self.phrases[at - 1], &self.phrases[at]);
        if self.is_equation(at) {
            let letters = equations::letters_of(left, right);
            let states_value =
                [left, right].iter().all(|side| side.lone_letter().is_some() || side.letters().is_empty())
                    && letters.len() == 1;
            if !walk.system.follows(left, right) {
                return false;
            }
            walk.equations.extend(
                equations::equation(left, right, &letters).filter(|_| !states_value).map(|own| (right.line, own)),
            );
            let mut rest = self.phrases[at + 1..].iter().take_while(|next| next.follows_equals());
            if states_value && [left, right].into_iter().chain(&mut rest).any(|side| side.number().is_some()) {
                walk.system.note_found(letters[0]);
            }
        }
        true
    }

    pub(super) fn walk(&self) -> Walk {
        let mut walk = Walk::default();
        for (at, phrase) in self.phrases.iter().enumerate() {
            let starts_line = at == 0 || self.phrases[at - 1].line != phrase.line;
            if starts_line && NEW_UNKNOWN.is_match(&self.lines[phrase.line]) && walk.system.solutions().next().is_some()
            {
                walk.system = System::default();
            }
            if at > 0 && (self.is_slip(at) || !self.note_equation(at, &mut walk)) {
                walk.slip = Some(phrase.line);
                break;
            }
            self.note_steps(at, &mut walk);
        }
        walk
    }
}

/// Whether a line says what an unknown stands for.
pub fn names_unknown(lines: &[String]) -> bool {
    lines.iter().any(|line| NEW_UNKNOWN.is_match(line))
}
