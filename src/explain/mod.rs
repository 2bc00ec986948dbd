//! From a [`Decision`] to words: the steps, the solving of equations, and the answers as they are shown.

mod amount;
mod answers;
mod conclusion;
mod ending;
mod equations;
mod naming;
mod phrases;
mod solving;
mod steps;
mod story;
mod sums;
mod trust;

pub use answers::{canonical, display, label};
pub use conclusion::conclusion;
pub use equations::{SolvingStep, Stage};
pub use phrases::things;
pub use steps::Step;

use itertools::Itertools;

use crate::language::Language;
use crate::math::Notation;
use crate::solver::{Decision, Part, Working};
use crate::text::{Quantity, Question};
use story::Story;

/// One working in words.
#[derive(Debug)]
pub struct Explanation {
    pub infix: String,
    pub latex: String,
    /// One for each operation, in evaluation order.
    pub steps: Vec<Step>,
    /// Empty for plain arithmetic that the steps explain.
    pub solving: Vec<SolvingStep>,
}

impl Explanation {
    /// What a pupil reads, in order.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let steps = self.steps.iter().filter(|step| !step.is_aside).map(|step| step.text.as_str());
        steps.chain(self.solving.iter().map(|step| step.text.as_str()))
    }
}

fn capitalised(text: &str) -> String {
    let is_word = text.chars().take_while(char::is_ascii_alphabetic).count() > 1 && !text.starts_with("gcd(");
    let (first, rest) = text.split_at(usize::from(is_word));
    first.to_ascii_uppercase() + rest
}

/// Whether each part is known to answer the question that it holds.
fn answers_each_question(decision: &Decision) -> bool {
    decision.parts.len() == decision.problem.questions.len().max(1)
}

/// `working` answers `question`, which is one of the decision's.
pub fn explain(decision: &Decision, question: &Question, working: &Working, language: Language) -> Explanation {
    let spelled = decision.problem.quantities.iter().map(Quantity::spelled).collect_vec();
    let before = decision.parts.iter().take_while(|part| !std::ptr::eq(&part.question, question));
    let story = Story::new(&decision.problem, question, working, before.filter_map(Part::best).collect(), language);
    let is_asked = answers_each_question(decision);
    Explanation {
        infix: Notation::Infix.write(&working.expression, &spelled),
        latex: Notation::Latex.write(&working.expression, &spelled),
        steps: steps::steps(&story, is_asked),
        solving: equations::solving(&story, is_asked),
    }
}
