//! A school's own items. A problem whose text is an item's, numbers aside, is solved by that item's expression.

mod pinned;

use std::collections::HashMap;
use std::sync::Arc;

pub use pinned::pinned;

use super::{Additions, Attempt, Certain, Engine, EngineError, Proposal, Support};
use crate::math::{Expression, Rational, Rounding};
use crate::runtime::{Bundle, BundleError};
use crate::text::{Kind, Problem};

pub const NAME: &str = "bank";

/// Reads the items anew, at start-up and on each reload.
pub type Source = Arc<dyn Fn() -> Result<Vec<Item>, BundleError> + Send + Sync>;

/// The text without its numbers, and which of those are shares: "20% more" and "20 more" are two stories.
type Story = (String, Vec<bool>);

pub struct Item {
    story: Story,
    expression: Expression,
    /// `None` leaves it to the story.
    rounding: Option<Rounding>,
    /// The quantities that must have these values for the expression to hold.
    pinned: Vec<(usize, Rational)>,
}

fn story(problem: &Problem) -> Story {
    let shares = problem
        .quantities
        .iter()
        .map(|one| one.kind == Kind::Percent || one.kind == Kind::Fraction && one.measure.is_none());
    (problem.masked.clone(), shares.collect())
}

impl Item {
    /// `is_by_id` is set where the expression named its quantities as `N0`, `N1`…, which leaves no doubt about them.
    pub fn new(problem: &Problem, expression: Expression, rounding: Option<Rounding>, is_by_id: bool) -> Self {
        let pinned = if is_by_id { Vec::new() } else { pinned(problem, &expression) };
        let pinned = pinned.into_iter().map(|index| (index, problem.quantities[index].value.clone())).collect();
        Self { story: story(problem), expression, rounding, pinned }
    }

    /// Whether it holds for the same story with any numbers.
    pub fn is_general(&self) -> bool {
        self.pinned.is_empty()
    }
}

struct Bank(HashMap<Story, Vec<Item>>);

pub fn open(_: &mut Bundle, additions: &Additions) -> Result<Option<Box<dyn Engine>>, BundleError> {
    let Some(source) = &additions.bank else { return Ok(None) };
    let mut bank = Bank(HashMap::new());
    for item in source()? {
        bank.0.entry(item.story.clone()).or_default().push(item);
    }
    Ok(Some(Box::new(bank)))
}

impl Engine for Bank {
    fn is_certain(&self) -> bool {
        true
    }

    /// A later item corrects an earlier one. A number that may have been misread matches nothing.
    fn propose(&self, attempt: &mut Attempt) -> Result<Vec<Proposal>, EngineError> {
        let problem = attempt.problem;
        let is_misread = problem.doubts.contains(&crate::text::Doubt::AmbiguousNumber);
        let holds = |item: &&Item| item.pinned.iter().all(|(index, value)| problem.quantities[*index].value == *value);
        let item = self.0.get(&story(problem)).filter(|_| !is_misread).and_then(|items| items.iter().rfind(holds));
        let proposal = item.map(|item| Proposal {
            expression: item.expression.clone(),
            support: Support::Certain(Certain { is_story: true, rounding: item.rounding, ..Certain::default() }.into()),
        });
        Ok(proposal.into_iter().collect())
    }
}
