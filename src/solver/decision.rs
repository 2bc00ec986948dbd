//! What the solver concludes about a problem. It holds values, and no wording.

use std::ops::Range;

use serde::Serialize;

use crate::engine::template::Shown;
use crate::engine::{Move, Reason};
use crate::formula::Formula;
use crate::math::{Expression, Operator, Value};
use crate::text::{Doubt, Form, Problem, Question};
use crate::units::Unit;

/// `solved`: the confidence reaches the threshold. `uncertain`: a best guess, not to be shown to a child as the answer.
/// `declined`: no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Solved,
    Uncertain,
    Declined,
}

#[derive(Debug, Clone)]
pub struct Decision {
    pub problem: Problem,
    /// One for each question, and at least one.
    pub parts: Vec<Part>,
    /// The formulas that the network expects, each with its probability.
    pub retrieved: Vec<(&'static Formula, f64)>,
}

/// The decision on one question.
#[derive(Debug, Clone)]
pub struct Part {
    /// In Unicode scalar values of the text as it was sent.
    pub span: Range<usize>,
    pub question: Question,
    /// The best first, then the alternatives. Empty where the question is declined.
    pub workings: Vec<Working>,
    /// The confidence from which it is solved.
    pub threshold: f64,
    /// The reason to give if it is not.
    pub objection: Reason,
    /// The objection stands at any confidence.
    pub is_barred: bool,
    pub doubts: Vec<Doubt>,
}

/// One way to answer a question.
#[derive(Debug, Clone)]
pub struct Working {
    pub engine: &'static str,
    pub confidence: f64,
    /// Over the whole problem's quantities. It repeats the expression of an earlier answer that it builds on.
    pub expression: Expression,
    /// One for each of [`Expression::operations`].
    pub formulas: Vec<&'static Formula>,
    /// In the order asked.
    pub answers: Vec<Answer>,
    pub unknowns: Vec<Unknown>,
    pub dropped: Vec<DroppedRoot>,
    /// The engine's own working, if it has one.
    pub moves: Vec<Move>,
    /// Where only the template engine found it.
    pub templates: Option<Vec<Shown>>,
}

#[derive(Debug, Clone)]
pub struct Unknown {
    /// In the problem's words, or its letter in the text.
    pub label: Option<String>,
    /// In the first solution that the story admits.
    pub value: Value,
}

/// A solution of the equations that the story rules out.
#[derive(Debug, Clone, PartialEq)]
pub struct DroppedRoot {
    pub values: Vec<Value>,
    pub cause: Inadmissible,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Inadmissible {
    NotPositive,
    NotWhole,
    /// It makes a length or an amount in the equation negative.
    TooLarge,
}

#[derive(Debug, Clone)]
pub struct Answer {
    pub kind: AnswerKind,
    /// For a time, minutes after midnight. For yes and no, 1 and 0.
    pub value: Value,
    /// Before the story or the question rounded it.
    pub unrounded: Option<Value>,
    /// Which unknown it is the value of.
    pub unknown: Option<usize>,
    /// How to write the number.
    pub form: Form,
    /// The word or sign for what it counts or measures.
    pub unit: Option<String>,
    /// Its unit in the table, where that is known.
    pub measure: Option<Unit>,
    /// What its fraction is shown in: the minutes of "2 hours 15 minutes".
    pub smaller_unit: Option<Unit>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum AnswerKind {
    Number,
    Time,
    /// The value is its first term over its second.
    Ratio,
    /// The unknown stands in this comparison to the value.
    Range(Operator),
    /// An option's letter.
    Letter(char),
    YesOrNo(bool),
    /// As it stands in the problem.
    Name(String),
}

impl Status {
    pub fn name(self) -> &'static str {
        ["solved", "uncertain", "declined"][self as usize]
    }
}

impl Part {
    pub fn best(&self) -> Option<&Working> {
        self.workings.first()
    }

    pub fn confidence(&self) -> f64 {
        self.best().map_or(0.0, |best| best.confidence)
    }

    pub fn status(&self) -> Status {
        match self.best() {
            None => Status::Declined,
            Some(best) if best.confidence >= self.threshold && !self.is_barred => Status::Solved,
            Some(_) => Status::Uncertain,
        }
    }
}

impl Decision {
    /// Solved only if every part is, and declined only if every part is.
    pub fn status(&self) -> Status {
        itertools::Itertools::all_equal_value(&mut self.parts.iter().map(Part::status)).unwrap_or(Status::Uncertain)
    }

    /// Why its worst part is not solved.
    pub fn reason(&self) -> Option<Reason> {
        let unsolved = self.parts.iter().rev().filter(|part| part.status() != Status::Solved);
        unsolved.max_by_key(|part| part.status()).map(|part| part.objection)
    }

    /// That of its least sure part.
    pub fn confidence(&self) -> f64 {
        self.parts.iter().map(Part::confidence).fold(1.0, f64::min)
    }

    /// The best working of each part that has one.
    pub fn workings(&self) -> impl Iterator<Item = &Working> {
        self.parts.iter().filter_map(Part::best)
    }

    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.workings().flat_map(|working| &working.answers)
    }

    /// The same decision, solved from a caller's own confidence on.
    pub fn with_threshold(mut self, threshold: Option<f64>) -> Self {
        self.parts.iter_mut().for_each(|part| part.threshold = threshold.unwrap_or(part.threshold));
        self
    }
}
