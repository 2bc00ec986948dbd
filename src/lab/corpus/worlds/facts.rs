//! One instance of a world: its numbers, which of them the story tells, and how the others follow.

use fastrand::Rng;
use itertools::Itertools;

use super::wording::{Fact, Voice};
use super::world::{Relation, World};
use crate::formula::Formula;
use crate::math::{Expression, Rational, integer};

/// The bounds of a story's `any` numbers, of which it takes one.
const SIZES: [i64; 9] = [12, 16, 20, 30, 50, 70, 99, 99, 600];
const MAX_STEPS: usize = 3;

/// How a quantity follows from those that are told.
#[derive(Clone)]
pub struct Working {
    pub expression: Expression,
    pub formulas: Vec<Option<&'static Formula>>,
}

pub struct Facts<'a> {
    pub world: &'a World,
    pub voice: &'a Voice<'a>,
    /// `None` for an optional quantity that this instance lacks.
    values: Vec<Option<i64>>,
    relations: Vec<Relation>,
    pub told: Vec<usize>,
}

impl<'a> Facts<'a> {
    pub fn draw(world: &'a World, voice: &'a Voice, rng: &mut Rng) -> Option<Self> {
        let mut facts = Self { world, voice, values: Vec::new(), relations: Vec::new(), told: Vec::new() };
        let free = facts.draw_numbers(rng)?;
        facts.choose_told(&free, rng);
        // With as many facts as free numbers, none follows from the others, so a withheld one is truly missing.
        let is_complete = facts.told.len() == free.len() && facts.workings().iter().flatten().count() == facts.len();
        (is_complete && facts.told.iter().map(|told| facts.values[*told]).all_unique()).then_some(facts)
    }

    fn len(&self) -> usize {
        self.values.iter().flatten().count()
    }

    /// Returns the quantities that were drawn, and not calculated.
    fn draw_numbers(&mut self, rng: &mut Rng) -> Option<Vec<usize>> {
        let (size, mut free) = (rng.choice(SIZES)?, Vec::new());
        for (index, quantity) in self.world.quantities.iter().enumerate() {
            let definitions = self.world.definitions(index);
            let is_unsaid = self.voice.fact(quantity.fact()).is_none();
            let value = match definitions.first() {
                Some(relation) => self.calculate(*relation, index),
                None if quantity.optional && (is_unsaid || rng.u8(..5) < 3) => None,
                None if quantity.is == "few" => Some(rng.i64(2..=(size / 4).clamp(6, 15))),
                None => Some(rng.i64(2..=size)),
            };
            // A 1 would need the singular.
            let value = value.filter(|value| *value > 1);
            match value {
                Some(_) if definitions.is_empty() => free.push(index),
                Some(_) => self.relations.extend(definitions),
                None if quantity.optional => {}
                None => return None,
            }
            self.values.push(value);
        }
        Some(free)
    }

    fn calculate(&self, relation: Relation, index: usize) -> Option<i64> {
        let second = self.values[relation.second]?;
        Some(match (relation.whole == index, relation.is_product) {
            (true, true) => self.values[relation.first]? * second,
            (true, false) => self.values[relation.first]? + second,
            (false, _) => self.values[relation.whole]? - second,
        })
    }

    /// Some stories tell a result or a comparison, and leave out a number that it came from.
    fn choose_told(&mut self, free: &[usize], rng: &mut Rng) {
        let can_tell = |index: &usize| self.fact(*index).is_some_and(|fact| !fact.tell.is_empty());
        let (mut drawn, mut results): (Vec<_>, Vec<_>) =
            (0..self.values.len()).filter(can_tell).partition(|index| free.contains(index));
        rng.shuffle(&mut drawn);
        rng.shuffle(&mut results);
        results.truncate([0, 0, 0, 1, 1, 1, 1, 2][rng.usize(..8)]);
        for index in results.into_iter().chain(drawn) {
            if self.workings()[index].is_none() {
                self.told.push(index);
            }
        }
    }

    /// The shortest working for each quantity that follows from those told.
    fn workings(&self) -> Vec<Option<Working>> {
        let mut known: Vec<Option<Working>> = vec![None; self.values.len()];
        for &told in &self.told {
            known[told] = Some(Working { expression: Expression::Quantity(told), formulas: Vec::new() });
        }
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for relation in &self.relations {
                for (form, (result, operator, left, right)) in relation.forms().into_iter().enumerate() {
                    let (Some(left), Some(right)) = (&known[left], &known[right]) else { continue };
                    let steps = left.formulas.len() + right.formulas.len() + 1;
                    if known[result].as_ref().is_some_and(|working| working.formulas.len() <= steps) {
                        continue;
                    }
                    let named = self.voice.formulas().get(form).filter(|_| relation.is_product);
                    let formula = Formula::by_id(named.map_or("common_sense", String::as_str));
                    known[result] = Some(Working {
                        expression: Expression::binary(operator, left.expression.clone(), right.expression.clone()),
                        formulas: [&left.formulas[..], &right.formulas[..], &[formula]].concat(),
                    });
                    has_improved = true;
                }
            }
        }
        known
    }

    /// Every quantity that can be asked for, with its working.
    pub fn questions(&self) -> Vec<(usize, Working)> {
        let mut questions = Vec::new();
        for (index, working) in self.workings().into_iter().enumerate() {
            let (Some(working), Some(fact)) = (working, self.fact(index)) else { continue };
            if !fact.ask.is_empty() && (1..=MAX_STEPS).contains(&working.formulas.len()) && self.is_direct(&working) {
                questions.push((index, working));
            }
        }
        questions
    }

    /// False for a working such as `a + b - a`, in which a number cancels.
    fn is_direct(&self, working: &Working) -> bool {
        let result_changing = |changed: Option<usize>| {
            let number = |(index, value): (usize, &Option<i64>)| value.unwrap_or(0) + i64::from(changed == Some(index));
            let values = self.values.iter().enumerate().map(number).map(integer).collect_vec();
            working.expression.evaluate(&values).ok().and_then(|value| value.exact().cloned())
        };
        working.expression.quantities().into_iter().all(|used| result_changing(Some(used)) != result_changing(None))
    }

    /// `None` for a quantity that is absent, or that this voice has no words for.
    pub fn fact(&self, index: usize) -> Option<&'a Fact> {
        self.values[index].and(self.voice.fact(self.world.quantities[index].fact()))
    }

    pub fn largest(&self) -> i64 {
        self.values.iter().flatten().copied().max().unwrap_or(0)
    }

    pub fn can_be_vague(&self, index: usize) -> bool {
        self.fact(index).is_some_and(|fact| !fact.some.is_empty())
    }

    pub fn value(&self, index: usize) -> Option<Rational> {
        self.values[index].map(integer)
    }

    pub fn over_numbers(&self, working: &Working) -> Expression {
        working.expression.clone().rewrite(&mut |node| match node {
            Expression::Quantity(index) => self.value(index).map_or(node, Expression::Constant),
            other => other,
        })
    }
}
