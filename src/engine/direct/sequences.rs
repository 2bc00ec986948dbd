//! Number patterns that go on by one step or one factor.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::Signed;
use regex::Regex;

use super::finding::Finding;
use super::request::Focus;
use super::steps::{line, saying};
use super::term::{BLANK, Style, Term};
use super::wording::{Worded, trimmed};
use super::{lists, parse};
use crate::math::Operator::{self, Add, Divide, Multiply, Power, Subtract};
use crate::math::integer;
use crate::text::{Form, MAX_QUESTIONS};

/// Fewer numbers fit other rules too: 1, 2, 4 may go on with 7 or with 8.
const FEWEST_FOR_A_STEP: usize = 3;
const FEWEST_FOR_A_FACTOR: usize = 4;

static OPEN_END: LazyLock<Regex> = crate::pattern!(r"[,，、 ]*…□?$");

/// A number, and its place in the pattern.
type Known = (usize, Term);

struct Rule {
    forward: Operator,
    backward: Operator,
    step: Term,
}

impl Rule {
    fn between(forward: Operator, backward: Operator, first: &Term, second: &Term) -> Option<Self> {
        let step = match forward {
            Add | Multiply => second.clone().with(backward, first.clone()),
            _ => first.clone().with(forward, second.clone()),
        };
        let size = step.exact()?;
        let is_natural = if matches!(forward, Add | Subtract) { size.is_positive() } else { size.abs() > integer(1) };
        is_natural.then_some(Self { forward, backward, step })
    }

    fn adds(&self) -> bool {
        matches!(self.forward, Add | Subtract)
    }

    fn term_at(&self, place: usize, (start, term): &Known) -> Term {
        let change = match place.abs_diff(*start) {
            1 => self.step.clone(),
            steps => self.step.clone().with(if self.adds() { Multiply } else { Power }, Term::supplied(integer(steps))),
        };
        term.clone().with(if place > *start { self.forward } else { self.backward }, change)
    }

    fn fits(&self, known: &[Known]) -> bool {
        known.len() >= if self.adds() { FEWEST_FOR_A_STEP } else { FEWEST_FOR_A_FACTOR }
            && known.iter().tuple_windows().all(|(before, (at, own))| self.term_at(*at, before).exact() == own.exact())
    }

    fn finding(&self, term: Term) -> Option<Finding> {
        let change = format!("{} {}", self.forward.sign(), Term::decimal(self.step.exact()?));
        let told = line(saying("pattern").with("change", change), &term);
        Some(Finding::sum(term).after([told]))
    }
}

fn rule(known: &[Known]) -> Option<Rule> {
    let ((_, first), (_, second)) = known.iter().tuple_windows().find(|(one, next)| one.0 + 1 == next.0)?;
    let ways = [(Add, Subtract), (Subtract, Add), (Multiply, Divide), (Divide, Multiply)];
    let mut rules = ways.into_iter().filter_map(|(forward, backward)| Rule::between(forward, backward, first, second));
    rules.find(|rule| rule.fits(known))
}

/// A pattern of percentages or of mixed numbers goes on as one.
fn form(known: &[Known]) -> Option<Form> {
    known.iter().find_map(|(_, term)| match term {
        Term::Number(_, Style::Percent) => Some(Form::Percent),
        Term::Number(_, Style::Mixed) => Some(Form::Mixed),
        _ => None,
    })
}

pub fn read(worded: &Worded) -> Option<Vec<Finding>> {
    let text = OPEN_END.replace(trimmed(&worded.text), "");
    let items = lists::items(&text).filter(|_| worded.request.tasks.is_empty())?;
    let (blanks, given): (Vec<_>, Vec<_>) = (0..items.len()).partition(|at| items[*at].trim().chars().eq([BLANK]));
    let number = |at: usize| Some((at, parse::known(items[at]).filter(|term| matches!(term, Term::Number(..)))?));
    let known: Vec<Known> = given.into_iter().map(number).collect::<Option<_>>()?;
    let (rule, count) = (rule(&known)?, known.len());
    let wanted = match worded.request.focus {
        None => blanks,
        Some(_) if known[count - 1].0 >= count => return None,
        Some(Focus::Next(more)) => (count..count + more.max(blanks.len())).collect(),
        Some(Focus::Term(place)) if blanks.is_empty() => vec![place.checked_sub(1)?],
        Some(_) => return None,
    };
    let finding = |place: &usize| {
        let nearest = known.iter().rfind(|(at, _)| at <= place).unwrap_or(&known[0]);
        let term = if nearest.0 == *place { nearest.1.clone() } else { rule.term_at(*place, nearest) };
        let mut finding = rule.finding(term)?;
        finding.question.form = form(&known).or(finding.question.form);
        Some(finding)
    };
    (1..=MAX_QUESTIONS).contains(&wanted.len()).then(|| wanted.iter().map(finding).collect())?
}
