//! From a [`Decision`] to words: the steps, the solving of equations, and the answers as they are shown.

mod answers;
mod elimination;
mod steps;
mod wording;

pub use answers::{canonical, display, label};
pub use elimination::SolvingStep;
pub use steps::Step;
pub use wording::conclusion;

use itertools::Itertools;

use crate::language::Language;
use crate::math::Notation;
use crate::solver::{Decision, Working};
use crate::text::{Quantity, Question};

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

/// `working` answers `question`, which is one of the decision's.
pub fn explain(decision: &Decision, question: &Question, working: &Working, language: Language) -> Explanation {
    let problem = &decision.problem;
    let spelled = problem.quantities.iter().map(Quantity::spelled).collect_vec();
    let moves = working
        .moves
        .iter()
        .map(|one| SolvingStep { text: one.message.text(language), equations: one.equations.clone() });
    Explanation {
        infix: Notation::Infix.write(&working.expression, &spelled),
        latex: Notation::Latex.write(&working.expression, &spelled),
        steps: steps::steps(problem, question, working, language),
        solving: if working.moves.is_empty() {
            elimination::solving(&working.expression, problem, language)
        } else {
            moves.collect()
        },
    }
}
