//! One thing that a text asks for, from its term to its proposal.

use num_traits::{Signed, Zero};

use super::request::{Precision, Request};
use super::steps::{line, rewriting, saying, sum_moves};
use super::term::{Style, Term};
use super::writing::{PLACES, result};
use crate::engine::{Certain, Proposal, Reason, Support};
use crate::math::{Failure, Outcome, Rational, Value, decimal, digit, integer, rounded};
use crate::text::{Form, Problem, Question};

#[derive(Debug, Clone)]
pub struct Finding {
    /// A sum, or relations joined by `;`.
    pub term: Term,
    /// One for each unknown.
    pub letters: Vec<char>,
    pub question: Question,
    pub certain: Certain,
}

/// The decimal places that leave so many significant figures.
fn places_for(figures: i32, value: &Rational) -> i32 {
    let (mut size, mut places) = (value.abs(), figures - 1);
    while size >= integer(10) {
        (size, places) = (size / integer(10), places - 1);
    }
    while size < integer(1) && !size.is_zero() {
        (size, places) = (size * integer(10), places + 1);
    }
    places
}

/// With the zeros that show how exact it is.
fn padded(value: &Rational, places: i32) -> String {
    let text = decimal(value).unwrap_or_default();
    let (whole, rest) = text.split_once('.').unwrap_or((&text, ""));
    match usize::try_from(places) {
        Ok(width @ 1..) => format!("{whole}.{rest:0<width$}"),
        _ => text,
    }
}

impl Finding {
    /// Decimals give a decimal, and fractions a fraction.
    pub fn new(term: Term) -> Self {
        let form = if term.is_in_fractions() { Form::Fraction } else { Form::Decimal };
        let question = Question { form: Some(form), measure: Some(Default::default()), ..Question::default() };
        Self { term, letters: Vec::new(), question, certain: Certain::default() }
    }

    pub fn sum(term: Term) -> Self {
        let moves = sum_moves(&term);
        Self::new(term).after(moves)
    }

    pub fn refused(reason: Reason) -> Self {
        let mut finding = Self::new(Term::supplied(Rational::zero()));
        finding.certain.refusal = Some(reason);
        finding
    }

    /// With these moves before its own.
    pub fn after(mut self, moves: impl IntoIterator<Item = crate::engine::Move>) -> Self {
        self.certain.moves.splice(0..0, moves);
        self
    }

    pub fn outcome(&self) -> Result<Outcome, Failure> {
        self.term.expression(&self.letters, &[]).outcome(&[])
    }

    /// What is asked for, before any rounding.
    pub fn values(&self) -> Vec<Value> {
        match (self.outcome(), &self.certain.asked) {
            (Ok(Outcome::Solutions(solutions)), Some(asked)) => {
                itertools::iproduct!(solutions, asked).map(|(values, at)| values[*at].clone()).collect()
            }
            (outcome, _) => outcome.map(|outcome| outcome.values()).unwrap_or_default(),
        }
    }

    /// A percentage is rounded as it is shown.
    fn scale(&self) -> Rational {
        integer(if self.question.form == Some(Form::Percent) { 100 } else { 1 })
    }

    pub fn rounded(&self, value: &Value) -> Value {
        let round = |places| Value::Exact(rounded(&(value.nearest() * self.scale()), places) / self.scale());
        self.question.places.map_or_else(|| value.clone(), round)
    }

    fn write_as(&mut self, style: &Style) {
        let own = match &self.term {
            Term::Number(_, own @ (Style::Mixed | Style::Percent | Style::Decimal)) => own.clone(),
            _ if self.question.form == Some(Form::Fraction) => Style::Fraction,
            _ => Style::Decimal,
        };
        self.certain.moves.extend(self.term.exact().and_then(|value| rewriting(&value, &own, style)));
        self.question.form = Some(match style {
            Style::Percent => Form::Percent,
            Style::Decimal => Form::Decimal,
            Style::Mixed => Form::Mixed,
            _ => Form::Fraction,
        });
    }

    /// `None` where the answers would need different places.
    fn round_to(&mut self, precision: Precision) -> Option<()> {
        let (values, scale) = (self.values(), self.scale());
        let places_of = |value: &Value| match precision {
            Precision::Places(places) => places,
            Precision::Figures(figures) => places_for(figures, &(value.nearest() * &scale)),
        };
        let Some(places) = values.first().map(places_of) else { return Some(()) };
        let is_percent = self.question.form == Some(Form::Percent);
        let (style, sign) = if is_percent { (Style::Percent, "%") } else { (Style::Decimal, "") };
        for value in &values {
            let shown = value.nearest() * &scale;
            let digit = digit(&shown, -places - 1);
            let message = saying(if digit < integer(5) { "round-down" } else { "round-up" });
            let message = message.with("step", Term::decimal(integer(10).pow(-places))).with("digit", digit);
            let before = result(value, &style);
            let after = padded(&rounded(&shown, places), places);
            self.certain
                .moves
                .push(line(message, format!("{} ≈ {after}{sign}", before.trim_start_matches(['=', '≈', ' ']))));
        }
        self.question.places = Some(places);
        self.question.form = Some(if is_percent { Form::Percent } else { Form::Decimal });
        values.iter().all(|value| places_of(value) == places).then_some(())
    }

    /// In the form and to the precision that the text asks for.
    pub fn in_requested_form(mut self, request: &Request) -> Option<Self> {
        if let Some(style) = &request.style {
            self.write_as(style);
        }
        let is_endless = |value: &Value| value.exact().is_some_and(|exact| decimal(exact).is_none());
        let needs_places = request.style == Some(Style::Decimal) && self.values().iter().any(is_endless);
        if let Some(precision) = request.precision.or(needs_places.then_some(Precision::Places(PLACES))) {
            self.round_to(precision)?;
        }
        Some(self)
    }

    pub fn proposal(self, problem: &Problem) -> Proposal {
        let question = Question { wants_lowest_terms: problem.question.wants_lowest_terms, ..self.question };
        let certain = Certain { question: Some(question), ..self.certain };
        Proposal {
            expression: self.term.expression(&self.letters, &problem.values()),
            support: Support::Certain(certain.into()),
        }
    }
}
