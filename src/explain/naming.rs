//! What a step finds, in the problem's words. Where the text does not make that clear, in plain words that are true.

use itertools::Itertools;

use super::amount::{Amount, Nature};
use super::phrases;
use super::story::Story;
use crate::formula::Formula;
use crate::language::say;
use crate::math::{Expression, Operator};
use crate::text::{Asked, Problem};
use crate::units::Dimension;

/// A longer sum is told by its last two terms.
const MAX_LISTED: usize = 4;

/// One operator of a story.
pub struct Naming<'a> {
    pub story: &'a Story<'a>,
    pub node: usize,
    operator: Operator,
    pub places: [usize; 2],
    pub formula: &'static Formula,
    /// The names of the steps so far, by node.
    names: &'a [Option<String>],
}

impl<'a> Naming<'a> {
    pub fn new(
        story: &'a Story<'a>,
        node: usize,
        formula: &'static Formula,
        names: &'a [Option<String>],
    ) -> Option<Self> {
        Some(Self {
            story,
            node,
            operator: story.nodes[node].operator()?,
            places: story.operands(node)?,
            formula,
            names,
        })
    }

    pub fn operands(&self) -> [&'a Amount; 2] {
        self.places.map(|at| &self.story.amounts[at])
    }

    fn text(&self, at: usize) -> String {
        let amount = &self.story.amounts[at];
        let text = amount.text(self.story.language);
        if amount.value.is_none() && text.contains(' ') { format!("({text})") } else { text }
    }

    /// A message about the two operands, as `a` and `b`.
    fn said(&self, key: &str, [a, b]: [usize; 2]) -> String {
        say!(self.story.language, key, a = self.text(a), b = self.text(b))
    }

    fn swapped(&self) -> [usize; 2] {
        [self.places[1], self.places[0]]
    }

    /// The word for the things that the result counts.
    fn things(&self) -> Option<&str> {
        let result = &self.story.amounts[self.node];
        result.unit.as_deref().filter(|_| !result.is_measured())
    }

    /// "Hope has 5 fewer than Ruby" names the result, where the other operand is plainly Ruby's, or Hope's.
    fn compared(&self, [other, gap]: [usize; 2]) -> Option<String> {
        let (story, index) = (self.story, self.story.quantity(gap)?);
        let [subject, symbol, object] = phrases::comparison(story.problem, index)?;
        let forward = Operator::named(&symbol)?;
        let backward = match forward {
            Operator::Add => Operator::Subtract,
            Operator::Subtract => Operator::Add,
            _ => Operator::Divide,
        };
        if story.amounts[gap].nature == Nature::Share && forward != Operator::Multiply {
            return None;
        }
        let source = story.quantity(other).map(|index| phrases::clause(story.problem, index));
        let source = source.or_else(|| self.names[other].clone())?;
        let who = match (source.contains(&subject), source.contains(&object)) {
            (false, true) if self.operator == forward => subject,
            (true, false) if self.operator == backward => object,
            _ => return None,
        };
        Some(match self.things() {
            Some(things) => say!(story.language, "name-owned-things", who = who, things = things),
            None => say!(story.language, "name-owned", who = who),
        })
    }

    /// "Apples left after eating 9 at lunch"
    fn after_event(&self) -> Option<String> {
        let (story, [left, right]) = (self.story, self.operands());
        let (event, key): (fn(&Problem, usize) -> Option<String>, _) = match self.operator {
            Operator::Subtract => (phrases::loss, "name-left-after"),
            Operator::Add => (phrases::gain, "name-after"),
            _ => return None,
        };
        let (index, start) = (story.quantity(self.places[1])?, *story.nodes[self.places[0]].quantities().first()?);
        let is_stock = start < index && phrases::loss(story.problem, start).is_none() && left.per.is_none();
        let has_unit = story.amounts[self.node].unit.is_some();
        if !is_stock || !has_unit || right.per.is_some() || right.scales() {
            return None;
        }
        let things = self.things().filter(|things| things.is_ascii());
        let amount = if things == right.unit.as_deref() { right.number.clone() } else { self.text(self.places[1]) };
        let event = event(story.problem, index)?.replace('#', &amount);
        let things = things.map_or_else(|| say!(story.language, "name-amount"), String::from);
        Some(say!(story.language, key, things = things, event = event))
    }

    /// A name that the story gives to the result.
    pub fn in_story(&self) -> Option<String> {
        if !self.story.may_quote() || self.story.amounts[self.node].is_on_clock() {
            return None;
        }
        let commutes = matches!(self.operator, Operator::Add | Operator::Multiply);
        let compared = self.compared(self.places).or_else(|| self.compared(self.swapped()).filter(|_| commutes));
        compared.or_else(|| self.after_event())
    }

    fn total(&self, [rate, count]: [usize; 2]) -> Option<String> {
        let (each, counted) = (&self.story.amounts[rate], &self.story.amounts[count]);
        let key = match &each.rate {
            _ if !each.is_rate_for(counted) => return None,
            Some(_) => "name-total-at-rate",
            None if counted.is_measured() => "name-total-for-each",
            None if each.measures(Dimension::Money) => "name-total-money",
            None => "name-total",
        };
        let language = self.story.language;
        let per = counted.measure.over().name(language, false).or(counted.unit.clone())?;
        let (count, rate) = (counted.text_for_one(), self.text(rate));
        Some(say!(language, key, count = count, rate = rate, each = each.text_for_one(), per = per))
    }

    fn product(&self) -> Option<String> {
        let scaled = |places: [usize; 2]| match self.story.amounts[places[1]].nature {
            Nature::Share => Some(self.said("name-share-of", places)),
            Nature::Multiple => Some(self.said("name-multiple-of", places)),
            _ => None,
        };
        let both = [self.places, self.swapped()];
        both.into_iter().find_map(scaled).or_else(|| both.into_iter().find_map(|places| self.total(places)))
    }

    /// Whether a division counts how often its divisor fits. A Chinese measure word alone does not show that.
    pub fn is_grouping(&self) -> bool {
        let [whole, group] = self.operands();
        let is_sure = group.is_measured() || group.per.is_some() || group.unit.as_deref().is_some_and(str::is_ascii);
        whole.is_like(group) && is_sure
    }

    fn quotient(&self) -> Option<String> {
        let [left, right] = self.operands();
        let is_sure_share = right.number.ends_with('%') || self.story.quantity(self.places[1]).is_none();
        let key = match right.nature {
            _ if self.node == 0 && self.story.question.asked == Asked::Ratio => "name-ratio",
            Nature::Share if left.unit.is_some() && is_sure_share => "name-whole-of-share",
            Nature::Multiple => "name-whole-of-multiple",
            _ if self.story.is_constant(self.places[0]) && left.is(1) && right.measures(Dimension::Time) => {
                let unit = right.measure.name(self.story.language, false)?;
                return Some(say!(self.story.language, "name-share-in-one", unit = unit));
            }
            _ if self.is_grouping() && left.exact() >= right.exact() && right.rate.is_none() => {
                let is_counted =
                    self.story.amounts[self.node].is_whole() || self.story.working.answers[0].unrounded.is_some();
                if is_counted { "name-fits" } else { "name-times-as-much" }
            }
            _ if self.is_grouping() && right.per.is_none() => "name-as-share",
            _ if self.story.is_sharing(self.places) && self.formula.id != "equal_groups.groups" => {
                let per = right.measure.name(self.story.language, false).or(right.unit.clone())?;
                let key = if right.is_measured() { "name-for-one" } else { "name-for-each" };
                let [a, b] = self.places.map(|at| self.text(at));
                return Some(say!(self.story.language, key, a = a, b = b, per = per));
            }
            _ => return None,
        };
        Some(self.said(key, self.places))
    }

    fn is_afternoon(&self) -> bool {
        let mut stated = self.story.nodes[self.places[0]].quantities().into_iter();
        stated.any(|index| self.story.problem.quantities[index].clock.is_some_and(|clock| clock.is_afternoon))
    }

    fn on_clock(&self) -> String {
        let [left, right] = self.operands();
        let is_shift = self.story.is_constant(self.places[1]) && self.operator == Operator::Add;
        match (left.nature, self.operator, right.nature) {
            (Nature::Clock, ..) if is_shift && right.is(12) && self.is_afternoon() => {
                self.said("name-24-hour", self.places)
            }
            (Nature::Clock, ..) if is_shift && right.is(12) => self.said("name-afternoon", self.places),
            (Nature::Clock, ..) if is_shift && right.is(24) => self.said("name-next-day", self.places),
            (Nature::Clock, _, Nature::Clock) => self.said("name-time-between", self.places),
            (Nature::Clock, Operator::Add, _) => self.said("name-time-after", self.places),
            (Nature::Clock, ..) => self.said("name-time-before", self.places),
            (_, Operator::Add, Nature::Clock) => self.said("name-time-after", self.swapped()),
            _ => self.plain(),
        }
    }

    /// What the operands' units show the result to be.
    pub fn by_units(&self) -> Option<String> {
        let [left, right] = self.operands();
        let is_one = |at: usize| self.story.is_constant(at) && self.story.amounts[at].is(1);
        let is_whole = is_one(self.places[0]) && right.nature == Nature::Share;
        let is_parts =
            |[multiple, one]: [usize; 2]| self.story.amounts[multiple].nature == Nature::Multiple && is_one(one);
        match self.operator {
            Operator::Add | Operator::Subtract if left.is_on_clock() => Some(self.on_clock()),
            Operator::Add if is_whole => Some(self.said("name-whole-and", self.places)),
            Operator::Subtract if is_whole => Some(self.said("name-whole-less", self.places)),
            Operator::Add if is_parts(self.places) || is_parts(self.swapped()) => {
                Some(self.said("name-parts-in-all", self.places))
            }
            Operator::Subtract if is_parts(self.places) => Some(self.said("name-parts-apart", self.places)),
            Operator::Multiply => self.product(),
            Operator::Divide | Operator::Quotient => self.quotient(),
            _ => None,
        }
    }

    fn terms(&self, node: usize) -> Vec<usize> {
        match self.story.operands(node) {
            Some([left, right]) if self.story.nodes[node].operator() == Some(Operator::Add) => {
                [self.terms(left), vec![right]].concat()
            }
            _ => vec![node],
        }
    }

    fn together(&self) -> String {
        let language = self.story.language;
        let mut terms = self.terms(self.places[0]);
        if terms.len() >= MAX_LISTED || self.operands()[0].unit.is_some() || self.operands()[0].value.is_none() {
            terms = vec![self.places[0]];
        }
        // "18 and 12 jazz songs" would make all of them jazz.
        let is_bare = |at: &usize| self.story.amounts[*at].unit.is_none() && self.story.amounts[*at].value.is_some();
        let has_bare = terms.iter().any(is_bare) && self.operands()[1].value.is_some();
        let text = |at: usize| if has_bare { self.story.amounts[at].figure(language) } else { self.text(at) };
        let a = terms.iter().map(|at| text(*at)).join(&say!(language, "list-comma"));
        say!(language, "name-sum", a = a, b = text(self.places[1]))
    }

    /// True of any operands.
    pub fn plain(&self) -> String {
        let [left, right] = self.operands();
        let is_square = self.story.nodes[self.places[0]] == self.story.nodes[self.places[1]];
        let is_by_two =
            right.is(2) && self.story.is_constant(self.places[1]) && (left.is_measured() || left.unit.is_none());
        let half = Expression::Constant(crate::math::integer(2).recip());
        let key = match self.operator {
            Operator::Add => return self.together(),
            Operator::Subtract if left.is_like(right) && left.exact() >= right.exact() => "name-difference",
            Operator::Subtract => "name-less",
            Operator::Multiply if is_square => "name-square",
            Operator::Multiply if is_by_two => "name-double",
            Operator::Multiply => "name-product",
            Operator::Divide if is_by_two => "name-half",
            Operator::Divide => "name-quotient",
            Operator::Power if right.is(2) => "name-square",
            Operator::Power if *self.story.nodes[self.places[1]] == half => "name-root",
            Operator::Power => "name-power",
            Operator::Quotient => "name-whole-quotient",
            Operator::Remainder => "name-remainder",
            Operator::Gcd => "name-gcd",
            Operator::Lcm => "name-lcm",
            Operator::Min => "name-min",
            Operator::Max => "name-max",
            _ => "name-compare",
        };
        // "4 people multiplied by 23 tables" means nothing.
        let scales_a_measure = left.is_measured() && right.unit.is_none() || is_square;
        let keeps_units = match self.operator {
            Operator::Multiply | Operator::Divide => scales_a_measure,
            Operator::Quotient | Operator::Remainder | Operator::Gcd | Operator::Lcm => false,
            _ => true,
        };
        if !keeps_units && left.value.is_some() && right.value.is_some() {
            let [a, b] = [left, right].map(|amount| amount.figure(self.story.language));
            return say!(self.story.language, key, a = a, b = b);
        }
        self.said(key, self.places)
    }
}
