//! What can be found in a pupil's work, and what the pupil is told of it. No feedback gives the answer away.

use super::{Mistake, Verdict};
use crate::language::{Language, say};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    Correct,
    OnTrack,
    Wrong,
    /// A likely mistake, and the line that holds it.
    Mistaken(Mistake, Option<usize>),
    MissingAnswers,
    WrongUnit,
    NeedsPercent,
    NeedsFraction,
    NeedsMixed,
    NeedsDecimal,
    NeedsRatio,
    NeedsScientific,
    NeedsExactForm,
    NeedsLowestTerms,
    NeedsRounding,
    NeedsRemainder,
    NeedsWorkingOut,
    NeedsSolving,
    NeedsOrder,
    Unreadable,
    UnclearLabels,
    /// Unfinished working is sound, but does not seem to be about the problem.
    UnclearCourse,
    /// The answer is right, but the working ends somewhere else.
    UnconnectedWorking,
    NoKey,
}

impl Mistake {
    pub fn advice(self, language: Language) -> String {
        let key = match self {
            Self::ArithmeticSlip => "check-slip",
            Self::SwappedOperands => "check-swapped",
            Self::WrongOperation => "check-operation",
            Self::MissedLastStep => "check-last-step",
            Self::MissedUnitConversion => "check-conversion",
            Self::UnneededNumber => "check-unneeded",
            Self::MiscopiedNumber => "check-miscopied",
        };
        say!(language, key)
    }
}

impl Finding {
    /// Its verdict, and the key of its message.
    fn entry(self) -> (Verdict, &'static str) {
        use Verdict::{CannotJudge, Incorrect, WrongForm};
        match self {
            Self::Correct => (Verdict::Correct, "check-correct"),
            Self::OnTrack => (Verdict::OnTrack, "check-on-track"),
            Self::Wrong => (Incorrect, "check-wrong"),
            Self::Mistaken(..) => (Incorrect, "check-line"),
            Self::MissingAnswers => (Incorrect, "check-missing"),
            Self::WrongUnit => (Verdict::WrongUnit, "check-unit"),
            Self::NeedsPercent => (WrongForm, "check-percent"),
            Self::NeedsFraction => (WrongForm, "check-fraction"),
            Self::NeedsMixed => (WrongForm, "check-mixed"),
            Self::NeedsDecimal => (WrongForm, "check-decimal"),
            Self::NeedsRatio => (WrongForm, "check-ratio"),
            Self::NeedsScientific => (WrongForm, "check-scientific"),
            Self::NeedsExactForm => (WrongForm, "check-exact"),
            Self::NeedsLowestTerms => (WrongForm, "check-lowest-terms"),
            Self::NeedsRounding => (WrongForm, "check-rounding"),
            Self::NeedsRemainder => (WrongForm, "check-remainder"),
            Self::NeedsWorkingOut => (WrongForm, "check-work-out"),
            Self::NeedsSolving => (WrongForm, "check-solve"),
            Self::NeedsOrder => (WrongForm, "check-order"),
            Self::Unreadable => (Verdict::Unreadable, "check-unreadable"),
            Self::UnclearLabels => (CannotJudge, "check-labels"),
            Self::UnclearCourse => (CannotJudge, "check-course"),
            Self::UnconnectedWorking => (CannotJudge, "check-unconnected"),
            Self::NoKey => (CannotJudge, "check-no-key"),
        }
    }

    pub fn verdict(self) -> Verdict {
        self.entry().0
    }

    pub fn feedback(self, language: Language) -> String {
        match self {
            Self::Mistaken(mistake, None) => mistake.advice(language),
            Self::Mistaken(mistake, Some(line)) => {
                say!(language, self.entry().1, line = line + 1, advice = mistake.advice(language))
            }
            _ => say!(language, self.entry().1),
        }
    }
}
