//! Checking a pupil's answer or working, and hints.

mod answer;
mod finding;
mod hint;
mod key;
mod notation;
mod practice;
mod progress;
#[cfg(test)]
mod tests;
mod working;

use serde::Serialize;

pub use hint::{Hint, LEVELS, hint};
pub use key::Key;
pub use practice::{MAX_PRACTICE, practice};
pub use working::MAX_LINES;
pub use working::{Standing, standing};

use crate::language::Language;
use crate::text::Problem;
use finding::Finding;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Correct,
    Incorrect,
    WrongForm,
    WrongUnit,
    Unreadable,
    CannotJudge,
    OnTrack,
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
    MiscopiedNumber,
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
#[derive(Default)]
pub struct Work {
    pub answer: Option<String>,
    pub working: Vec<String>,
    /// The working is not finished yet.
    pub is_partial: bool,
}

fn judge_answer(problem: &Problem, answer: &str, key: &Key) -> Finding {
    if working::has_slip(problem, answer, key) {
        return Finding::Mistaken(Mistake::ArithmeticSlip, None);
    }
    let text = notation::respell_answer(answer, problem);
    let text = if key.parts.len() == 1 { notation::as_one_number(&text) } else { text };
    answer::judge(&text, key, &key.reader(problem, &text))
}

/// Without a key, nothing is judged.
pub fn check(problem: &Problem, work: &Work, key: Option<&Key>, language: Language) -> Judgement {
    let finding = key.map_or(Finding::NoKey, |key| {
        let answer = work.answer.as_deref().map(|answer| judge_answer(problem, answer, key));
        if work.working.is_empty() {
            answer.unwrap_or(Finding::Unreadable)
        } else {
            working::check(problem, &work.working, key, answer, work.is_partial)
        }
    });
    let (mistake, first_wrong_line) = match finding {
        Finding::Mistaken(mistake, line) => (Some(mistake), line),
        _ => (None, None),
    };
    Judgement { verdict: finding.verdict(), feedback: finding.feedback(language), first_wrong_line, mistake, language }
}
