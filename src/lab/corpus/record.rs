//! A problem as a data set gives it.

use crate::formula::Formula;
use crate::math::{Expression, Rational};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Split {
    Train,
    Dev,
    Test,
}

/// The solution of one question.
#[derive(Debug, Clone)]
pub struct Solved {
    /// Over the numbers themselves.
    pub equation: Expression,
    pub answers: Vec<Rational>,
    pub formulas: Option<Vec<Option<&'static Formula>>>,
}

/// An accepted InterMWP tree in prefix order: each node's token, and an operator's label.
pub type GoldTree = Vec<(String, Option<u16>)>;

#[derive(Debug, Clone)]
pub struct Record {
    pub source: &'static str,
    pub id: String,
    pub split: Split,
    /// In a set that is cut into five folds.
    pub fold: Option<usize>,
    pub text: String,
    /// Over the numbers themselves. `None` where it could not be parsed.
    pub equation: Option<Expression>,
    pub answers: Vec<Rational>,
    /// One per arithmetic operator, in evaluation order; `None` for a step with no label.
    pub formulas: Option<Vec<Option<&'static Formula>>>,
    /// InterMWP's numbers as the text spells them; its trees' `N0`, `N1`… refer to these.
    pub spelled_numbers: Vec<String>,
    pub gold_trees: Vec<GoldTree>,
    /// A model-written problem has one for each question, in place of `equation`.
    pub parts: Vec<Solved>,
    /// The name or the option's letter that answers it.
    pub winner: Option<String>,
}

impl Record {
    pub fn new(
        id: impl ToString,
        split: Split,
        text: &str,
        equation: Option<Expression>,
        answers: Vec<Rational>,
    ) -> Self {
        Self {
            source: "",
            id: id.to_string(),
            split,
            fold: None,
            text: text.trim().to_owned(),
            equation,
            answers,
            formulas: None,
            spelled_numbers: Vec::new(),
            gold_trees: Vec::new(),
            parts: Vec::new(),
            winner: None,
        }
    }
}
