//! A working beside its problem: an [`Amount`] for each node, with a unit only where the text makes that clear.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::amount::{Amount, Nature, same_things, written};
use super::phrases;
use crate::language::{Language, phrases};
use crate::math::{Expression, Notation, Operator, Value, integer};
use crate::solver::{self, AnswerKind, Working};
use crate::text::{Form, Kind, Problem, Quantity, Question, clean_text};
use crate::units::{Dimension, Unit};

static PLAIN_FRACTION: LazyLock<Regex> = crate::pattern!(r"^[0-9]+/[0-9]+$");
static TIMES: LazyLock<Regex> = phrases!("explain.times");

pub struct Story<'a> {
    pub problem: &'a Problem,
    pub question: &'a Question,
    pub working: &'a Working,
    /// The workings of the questions before this one.
    pub earlier: Vec<&'a Working>,
    pub language: Language,
    /// In prefix order, as the amounts are.
    pub nodes: Vec<&'a Expression>,
    pub amounts: Vec<Amount>,
}

impl<'a> Story<'a> {
    pub fn new(
        problem: &'a Problem,
        question: &'a Question,
        working: &'a Working,
        earlier: Vec<&'a Working>,
        language: Language,
    ) -> Self {
        let nodes = working.expression.nodes().collect_vec();
        let amounts = vec![Amount::default(); nodes.len()];
        let mut story = Self { problem, question, working, earlier, language, nodes, amounts };
        story.work_out();
        story.pass_down();
        story.write_numbers();
        story
    }

    /// The problem's words can be quoted only in its own language.
    pub fn may_quote(&self) -> bool {
        self.problem.language == Some(self.language)
    }

    /// The places of an operator's two operands.
    pub fn operands(&self, node: usize) -> Option<[usize; 2]> {
        let Expression::Binary(_, left, _) = self.nodes[node] else { return None };
        Some([node + 1, node + 1 + left.nodes().count()])
    }

    pub fn quantity(&self, node: usize) -> Option<usize> {
        if let Expression::Quantity(index) = self.nodes[node] { Some(*index) } else { None }
    }

    pub fn is_constant(&self, node: usize) -> bool {
        matches!(self.nodes[node], Expression::Constant(_))
    }

    pub fn unit_word(&self, unit: &Unit) -> Option<String> {
        let sign = || unit.simple()?.sign.clone().filter(|_| self.language == Language::En);
        let own = self.may_quote().then(|| solver::spelling(unit, self.problem)).flatten();
        own.or_else(sign).or_else(|| unit.name(self.language, true))
    }

    fn measured(&self, measure: Unit) -> Amount {
        // In a story about 万元 or millions, a number may count either.
        let is_scaled = self.question.magnitude.is_some() && measure.dimensions().contains_key(&Dimension::Money);
        let unit = self.unit_word(&measure.over()).filter(|_| !is_scaled);
        let rate = self.unit_word(&measure).filter(|_| !measure.under().is_none() && !is_scaled);
        Amount { unit, rate, per: measure.under().name(self.language, false), measure, ..Amount::default() }
    }

    fn stated(&self, index: usize) -> Amount {
        let quantity = &self.problem.quantities[index];
        let is_part = quantity.kind == Kind::Percent || quantity.kind != Kind::Whole && quantity.value < integer(1);
        let (things, per) = (phrases::things(self.problem, index), phrases::per(self.problem, index));
        let of = |nature| Amount { nature, ..Amount::default() };
        if quantity.clock.is_some() {
            of(Nature::Clock)
        } else if quantity.multiplies || quantity.unit.as_deref().is_some_and(|unit| TIMES.is_match(unit)) {
            of(Nature::Multiple)
        } else if !quantity.measure.over().is_none() && self.question.magnitude.is_none() {
            let amount = self.measured(quantity.measure.clone());
            Amount { per: amount.per.clone().or(per), ..amount }
        } else if is_part && things.is_none() {
            of(Nature::Share)
        } else {
            let unit = things.filter(|_| self.may_quote());
            Amount { unit, per, measure: quantity.measure.clone(), ..Amount::default() }
        }
    }

    /// The unit that a working's one answer is given in.
    pub fn answered(&self, working: &Working) -> Option<Amount> {
        let [answer] = &working.answers[..] else { return None };
        match (&answer.kind, answer.measure.clone()) {
            (AnswerKind::Time, _) => Some(Amount { nature: Nature::Clock, ..Amount::default() }),
            (AnswerKind::Number | AnswerKind::Letter(_), measure) => {
                let amount = self.measured(measure.unwrap_or_default());
                let is_own = self.may_quote() && (amount.rate.is_none() || self.question.magnitude.is_some());
                let unit = answer.unit.clone().filter(|_| is_own).or(amount.unit.clone());
                unit.is_some().then_some(Amount { unit, ..amount })
            }
            _ => None,
        }
    }

    /// The unit of the earlier answer that a node repeats.
    fn earlier_answer(&self, node: usize) -> Option<Amount> {
        self.answered(self.earlier.iter().find(|earlier| earlier.expression == *self.nodes[node])?)
    }

    fn sum(&self, operator: Operator, [at_left, at_right]: [usize; 2]) -> Amount {
        let (left, right) = (&self.amounts[at_left], &self.amounts[at_right]);
        let of = |nature| Amount { nature, ..Amount::default() };
        // "She had 24 apples and ate 9" does not name the apples again.
        let is_elided = |at: usize| {
            let is_bare = |index| phrases::is_bare(self.problem, index);
            self.amounts[at].unit.is_none() && !self.amounts[at].scales() && self.quantity(at).is_some_and(is_bare)
        };
        match (left.nature, right.nature) {
            (Nature::Clock, Nature::Clock) if operator == Operator::Subtract => of(Nature::Duration),
            (Nature::Clock, _) | (_, Nature::Clock) => of(Nature::Clock),
            (Nature::Duration, _) | (_, Nature::Duration) => of(Nature::Duration),
            (_, Nature::Share) if left.nature == Nature::Share || left.is(1) && left.unit.is_none() => {
                of(Nature::Share)
            }
            _ if left.is_like(right) => {
                let plural = [left, right].into_iter().find(|one| !one.is(1)).unwrap_or(left);
                let shared = plural.unit.as_deref().and_then(|words| words.rsplit(' ').next());
                let unit = if left.unit == right.unit || left.is_measured() { plural.unit.as_deref() } else { shared };
                Amount { unit: unit.map(String::from), ..left.alike() }
            }
            _ if is_elided(at_right) && !left.scales() => left.alike(),
            _ if is_elided(at_left) && !right.scales() => right.alike(),
            _ => Amount::default(),
        }
    }

    /// `inferred` is what the unit pass makes of it, which counts only where the whole working bears it out.
    fn combined(&self, operator: Operator, places: [usize; 2], inferred: Option<&Unit>) -> Amount {
        let [left, right] = places.map(|at| &self.amounts[at]);
        let total = |rate: &Amount, count: &Amount| {
            let measure = rate.measure.over().times(&count.measure.under(), -1);
            let rate_words = self.measured(measure.clone()).rate;
            Amount { unit: rate.unit.clone(), rate: rate_words, per: count.per.clone(), measure, ..Amount::default() }
        };
        let are_lengths = left.measures(Dimension::Length) && right.measures(Dimension::Length);
        let own = match operator {
            Operator::Add | Operator::Subtract => self.sum(operator, places),
            Operator::Min | Operator::Max if left.is_like(right) => left.alike(),
            Operator::Gcd | Operator::Lcm if left.is_like(right) && left.is_measured() => left.alike(),
            Operator::Power if right.exact() == Some(&integer(2).recip()) => match left.measure.factors() {
                [(side, 2)] => self.measured(Unit::from(*side)),
                _ => Amount::default(),
            },
            Operator::Remainder if !left.is_on_clock() => left.alike(),
            Operator::Multiply | Operator::Divide if left.is_on_clock() || right.is_on_clock() => Amount::default(),
            Operator::Multiply if right.scales() && !left.is(1) => left.alike(),
            Operator::Multiply if left.scales() && !right.is(1) => right.alike(),
            Operator::Multiply if left.is_rate_for(right) => total(left, right),
            Operator::Multiply if right.is_rate_for(left) => total(right, left),
            Operator::Multiply if are_lengths && left.per.is_none() && right.per.is_none() => {
                self.measured(left.measure.times(&right.measure, 1))
            }
            Operator::Divide if right.nature == Nature::Multiple => left.alike(),
            Operator::Divide if self.is_sharing(places) && right.is_measured() && left.is_measured() => {
                self.measured(left.measure.times(&right.measure, -1))
            }
            Operator::Divide if self.is_sharing(places) => Amount { per: right.unit.clone(), ..left.alike() },
            _ => Amount::default(),
        };
        match inferred.filter(|unit| !unit.over().is_none()) {
            Some(unit) if own.unit.is_none() && own.nature == Nature::Plain => self.measured(unit.clone()),
            _ => own,
        }
    }

    /// Whether a division finds the amount for each of the things that its divisor counts.
    pub fn is_sharing(&self, places: [usize; 2]) -> bool {
        let [whole, count] = places.map(|at| &self.amounts[at]);
        let is_same_kind = [Dimension::Length, Dimension::Money, Dimension::Mass, Dimension::Time]
            .into_iter()
            .any(|dimension| whole.measures(dimension) && count.measures(dimension));
        whole.unit.is_some()
            && count.unit.is_some()
            && count.per.is_none()
            && whole.rate.is_none()
            && !whole.is_like(count)
            && !is_same_kind
            && !count.measures(Dimension::Money)
            && !same_things(whole.per.as_deref(), count.unit.as_deref())
    }

    /// From the leaves up.
    fn work_out(&mut self) {
        let inferred = solver::units(self.problem, self.question).nodes(&self.working.expression);
        let asked = self.question.measure.as_ref().filter(|asked| !asked.over().is_none());
        let is_borne_out = asked.is_some() && inferred[0].unit.as_ref() == asked;
        let (values, noons) = (self.problem.values(), self.noons());
        for node in (0..self.nodes.len()).rev() {
            let (amount, value) = match (self.nodes[node], self.operands(node)) {
                (Expression::Binary(operator, ..), Some(places)) => {
                    let [left, right] = places.map(|at| self.amounts[at].value.as_ref());
                    let value = left.zip(right).and_then(|(left, right)| left.apply(*operator, right).ok());
                    let (unit, from) = (inferred[node].unit.as_ref(), &inferred[node].converted_from);
                    let amount = match unit.filter(|_| from.is_some()) {
                        Some(unit) => Amount { converted_from: from.clone(), ..self.measured(unit.clone()) },
                        None => self.combined(*operator, places, unit.filter(|_| is_borne_out)),
                    };
                    (amount, value)
                }
                (leaf, _) => {
                    let nature = if noons.contains(leaf) { Nature::Clock } else { Nature::Plain };
                    let stated = self.quantity(node).map(|index| self.stated(index));
                    (stated.unwrap_or(Amount { nature, ..Amount::default() }), leaf.evaluate(&values).ok())
                }
            };
            let answered = if node == 0 { self.answered(self.working) } else { self.earlier_answer(node) };
            let amount = match answered.filter(|_| !amount.is_on_clock() && value.is_some()) {
                Some(answered) => Amount { converted_from: amount.converted_from, ..answered },
                None => amount,
            };
            self.amounts[node] = Amount { value, ..amount };
        }
    }

    /// The constants that stand for noon or midnight.
    fn noons(&self) -> Vec<Expression> {
        if self.problem.quantities.iter().all(|quantity| quantity.clock.is_none()) {
            return Vec::new();
        }
        self.problem.simplified().operands.into_iter().filter(|one| matches!(one, Expression::Constant(_))).collect()
    }

    /// What a sum says about its terms: what is added to a time is a duration, and a term has its sum's measure.
    fn pass_down(&mut self) {
        for node in 0..self.nodes.len() {
            let operator = self.nodes[node].operator();
            let Some(places) = self.operands(node) else { continue };
            if !matches!(operator, Some(Operator::Add | Operator::Subtract)) {
                continue;
            }
            let sum = self.amounts[node].clone();
            let starts_at_clock = self.amounts[places[0]].nature == Nature::Clock;
            for at in places {
                let is_derived = self.operands(at).is_some();
                let term = &mut self.amounts[at];
                let is_shift = at == places[1] && starts_at_clock && operator == Some(Operator::Add);
                if sum.is_on_clock() && (term.nature != Nature::Clock || is_shift) {
                    term.nature = Nature::Duration;
                } else if sum.is_measured() && sum.rate.is_none() && is_derived && term.unit.is_none() {
                    (term.unit, term.measure) = (sum.unit.clone(), sum.measure.clone());
                }
            }
        }
    }

    /// A working that meets a fraction with no decimal stays in fractions.
    fn form(&self) -> Form {
        let is_endless = |amount: &Amount| amount.exact().is_some() && amount.is_endless() && !amount.is_on_clock();
        let has_decimals = self.problem.quantities.iter().any(|quantity| quantity.kind == Kind::Decimal);
        if !has_decimals && self.amounts.iter().skip(1).any(is_endless) {
            return Form::Fraction;
        }
        solver::form(self.problem, &Question::default())
    }

    fn write_numbers(&mut self) {
        let (form, spelled) = (self.form(), self.problem.quantities.iter().map(Quantity::spelled).collect_vec());
        for node in (0..self.nodes.len()).rev() {
            let amount = &self.amounts[node];
            let in_percent = |at: &usize| self.amounts[*at].number.ends_with('%');
            let form = match self.working.answers.first().filter(|_| node == 0) {
                Some(answer) if answer.form != Form::Percent && !amount.measures(Dimension::Money) => answer.form,
                _ if amount.nature == Nature::Share && self.operands(node).iter().flatten().any(in_percent) => {
                    Form::Percent
                }
                _ if amount.measures(Dimension::Money) || self.is_constant(node) => Form::Decimal,
                _ => form,
            };
            self.amounts[node].number = match (self.quantity(node), &amount.value) {
                // 2/8 is not 1/4 in a sum of eighths.
                (Some(index), value) => Some(clean_text(&self.problem.quantities[index].text))
                    .filter(|text| PLAIN_FRACTION.is_match(text))
                    .filter(|text| text.parse().ok().map(Value::Exact) == *value)
                    .unwrap_or_else(|| spelled[index].text()),
                (None, Some(value)) => written(value, form),
                (None, None) => Notation::Infix.write(self.nodes[node], &spelled),
            };
        }
    }
}
