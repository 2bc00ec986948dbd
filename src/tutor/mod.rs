//! Checking a pupil's answer or working, and hints.

mod compare;
mod diagnose;
mod feedback;
mod hint;
mod measure;
mod practice;
mod progress;
mod response;
mod spelling;
mod standing;
mod statement;
#[cfg(test)]
mod tests;
mod working;

use serde::Serialize;

pub use compare::Key;
pub use hint::{Hint, LEVELS, hint};
pub use practice::{MAX_PRACTICE, practice};
pub use standing::{Standing, standing};
pub use working::MAX_LINES;

use crate::language::Language;
use crate::text::Problem;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Correct,
    Incorrect,
    WrongForm,
    WrongUnit,
    Unreadable,
    CannotJudge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mistake {
    ArithmeticSlip,
    SwappedOperands,
    WrongOperation,
    MissedLastStep,
    MissedUnitConversion,
    UnneededNumber,
}

/// What was found in a pupil's work. Each has one verdict and one piece of feedback.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Finding {
    Correct,
    Wrong,
    /// A likely mistake, and the line that holds it.
    Mistaken(Mistake, Option<usize>),
    MissingAnswers,
    WrongUnit,
    NeedsPercent,
    NeedsFraction,
    NeedsDecimal,
    NeedsLowestTerms,
    NeedsRounding,
    NeedsRemainder,
    NeedsWorkingOut,
    NeedsOrder,
    Unreadable,
    UnclearLabels,
    NoKey,
}

#[derive(Debug, Serialize)]
pub struct Judgement {
    pub verdict: Verdict,
    pub feedback: String,
    pub first_wrong_line: Option<usize>,
    pub mistake: Option<Mistake>,
    pub language: Language,
}

/// What the pupil handed in. At least one of the two is there.
pub struct Work {
    pub answer: Option<String>,
    pub working: Vec<String>,
}

/// Without a key, nothing is judged.
pub fn check(problem: &Problem, work: &Work, key: Option<&Key>, language: Language) -> Judgement {
    let finding = key.map_or(Finding::NoKey, |key| {
        let answer =
            work.answer.as_deref().map(|answer| compare::compare(problem, &spelling::respell(answer, problem), key));
        if work.working.is_empty() {
            answer.unwrap_or(Finding::Unreadable)
        } else {
            working::check(problem, &work.working, key, answer)
        }
    });
    let (mistake, first_wrong_line) = match finding {
        Finding::Mistaken(mistake, line) => (Some(mistake), line),
        _ => (None, None),
    };
    Judgement { verdict: finding.verdict(), feedback: finding.feedback(language), first_wrong_line, mistake, language }
}
