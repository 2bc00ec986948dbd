//! Templates from training equations. Two are one when they give the same values for some order of their slots.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;
use num_traits::{One, Zero};

use super::form::{Form, MAX_SLOTS, Template};
use super::numeric::{GENERIC, Numeric};
use super::reading::Reading;
use crate::engine::target::{Constants, Target, Unusable, align};
use crate::language::Language;
use crate::math::Expression::{Binary, Constant};
use crate::math::{Expression, Operator, Rational, Token, Value, decimal, integer};
use crate::text::Problem;

/// Above this, trying every order of the slots costs too much, and only the order written is tried.
const MAX_PERMUTED: usize = 7;

/// The sorted solution at generic slot values, to single precision.
type Fingerprint = (usize, Vec<u32>);

/// A training problem.
pub struct Lesson {
    pub language: Language,
    pub reading: Reading,
    /// The equation over the problem's quantities, in each way that its numbers may be meant.
    bindings: Vec<Expression>,
}

/// A lesson's template, and the quantity in each of its slots.
#[derive(Clone)]
pub struct Gold {
    pub template: usize,
    pub alignment: Vec<usize>,
}

/// Drops factors of one and terms of zero, and writes as a division a constant that has no decimal.
fn tidied(expression: Expression) -> Expression {
    let is = |node: &Expression, test: fn(&Rational) -> bool| matches!(node, Constant(value) if test(value));
    expression.rewrite(&mut |node| match node {
        Binary(Operator::Multiply, left, right) if is(&left, One::is_one) => *right,
        Binary(Operator::Multiply | Operator::Divide, left, right) if is(&right, One::is_one) => *left,
        Binary(Operator::Add | Operator::Subtract, left, right) if is(&right, Zero::is_zero) => *left,
        Constant(value) if decimal(&value).is_none() => {
            let [over, under] = [value.numer(), value.denom()].map(|part| Constant(integer(part.clone())));
            Expression::binary(Operator::Divide, over, under)
        }
        other => other,
    })
}

/// A value that the text has twice, or that is also a constant, can be bound in several ways.
fn bindings(target: &Target) -> Vec<Expression> {
    let quantity = |options: &[Token]| options.iter().find(|option| matches!(option, Token::Quantity(_))).cloned();
    let (written, options) = (target.expression.prefix(), &target.accepted);
    let with = |pick: &dyn Fn(usize) -> Option<Token>| {
        (0..written.len()).map(|node| pick(node).unwrap_or_else(|| written[node].clone())).collect_vec()
    };
    let ones =
        (0..written.len()).filter(|node| matches!(written[*node], Token::Constant(_)) && options[*node].len() > 1);
    let one_stated = ones.take(4).map(|one| with(&|node| quantity(&options[node]).filter(|_| node == one)));
    let ways = [with(&|_| None), with(&|node| options[node].first().cloned())].into_iter().chain(one_stated);
    ways.filter_map(|tokens| Expression::from_prefix(&tokens).ok().map(tidied)).unique().collect()
}

impl Lesson {
    /// Without `answers`, the equation is trusted.
    pub fn new(problem: &Problem, equation: &Expression, answers: &[Rational]) -> Result<Self, Unusable> {
        let solved = equation.solve(&[])?.iter().filter_map(Value::exact).cloned().collect_vec();
        let target = align(problem, equation, if answers.is_empty() { &solved } else { answers }, Constants::Any)?;
        let mut bindings = bindings(&target);
        bindings.retain(|bound| matches!(bound, Binary(..)) && (1..=MAX_SLOTS).contains(&bound.quantities().len()));
        if bindings.is_empty() {
            return Err(if target.expression.quantities().len() > MAX_SLOTS {
                Unusable::TooLong
            } else {
                Unusable::NoWorking
            });
        }
        // More equations than unknowns agree only for the problem's own numbers.
        bindings.retain(|bound| Numeric::new(&with_slots(bound)).and_then(|numeric| numeric.solve(&GENERIC)).is_some());
        if bindings.is_empty() {
            return Err(Unusable::NoSingleSolution);
        }
        Ok(Self {
            language: problem.language.ok_or(Unusable::OtherLanguage)?,
            reading: Reading::new(problem),
            bindings,
        })
    }
}

fn with_slots(bound: &Expression) -> Expression {
    let used = bound.quantities();
    bound.renumbered(|quantity| used.iter().take_while(|other| **other != quantity).count())
}

struct Canonical {
    fingerprint: Fingerprint,
    /// Each order of the slots that gives the fingerprint: slot `s` becomes `order[s]`.
    orders: Vec<Vec<usize>>,
}

fn canonical(slotted: &Expression) -> Option<Canonical> {
    let (numeric, slots) = (Numeric::new(slotted)?, slotted.quantities().len());
    let orders = (0..slots).permutations(slots).take(if slots > MAX_PERMUTED { 1 } else { usize::MAX });
    let tried = orders.filter_map(|order| {
        let values = numeric.solve(&order.iter().map(|slot| GENERIC[*slot]).collect_vec())?;
        Some((values.iter().map(|value| (*value as f32).to_bits()).sorted().collect_vec(), order))
    });
    let least = tried.min_set_by(|a, b| a.0.cmp(&b.0));
    Some(Canonical {
        fingerprint: (slots, least.first()?.0.clone()),
        orders: least.into_iter().map(|(_, order)| order).collect(),
    })
}

/// One way to read a lesson's equation.
struct Bound {
    canonical: Rc<Canonical>,
    /// Over the canonical slots.
    expression: Expression,
    alignment: Vec<usize>,
}

fn bound(binding: &Expression, known: &mut HashMap<Expression, Option<Rc<Canonical>>>) -> Option<Bound> {
    let (slotted, used) = (with_slots(binding), binding.quantities());
    let found = known.entry(slotted.clone()).or_insert_with(|| canonical(&slotted).map(Rc::new)).clone()?;
    let aligned = |order: &Vec<usize>| order.iter().zip(&used).sorted().map(|(_, quantity)| *quantity).collect_vec();
    Some(Bound {
        expression: slotted.renumbered(|slot| found.orders[0][slot]),
        alignment: found.orders.iter().map(aligned).min()?,
        canonical: found,
    })
}

/// Of the ways in which a template was written, the shortest and then the commonest stands for it.
fn representative(members: &[&Bound]) -> Option<Template> {
    let counts = members.iter().map(|member| member.expression.prefix()).counts();
    let ranked = counts.into_iter().map(|(tokens, count)| (tokens.len(), Reverse(count), tokens.iter().join(" ")));
    let (.., prefix) = ranked.min()?;
    let orders = &members[0].canonical.orders;
    let first_moved =
        |order: &Vec<usize>| orders[0].iter().zip(order).map(|(a, b)| (*a, *b)).filter(|(a, b)| a != b).min();
    Template::new(Form { prefix, symmetries: orders.iter().filter_map(first_moved).unique().collect() })
}

pub struct Induced {
    pub templates: Vec<Template>,
    /// Per lesson.
    pub gold: Vec<Option<Gold>>,
}

pub fn induce(lessons: &[&Lesson]) -> Induced {
    let mut known = HashMap::new();
    let ways =
        lessons.iter().map(|lesson| lesson.bindings.iter().filter_map(|way| bound(way, &mut known)).collect_vec());
    let ways = ways.collect_vec();
    // Each lesson takes the reading that the most other lessons allow.
    let votes = ways.iter().flat_map(|ways| ways.iter().map(|way| &way.canonical.fingerprint).unique()).counts();
    let chosen =
        ways.iter().map(|ways| ways.iter().min_by_key(|way| Reverse(votes[&way.canonical.fingerprint]))).collect_vec();

    let (mut templates, mut numbers) = (Vec::new(), HashMap::new());
    let groups = chosen.iter().flatten().copied().into_group_map_by(|way| &way.canonical.fingerprint);
    for (fingerprint, members) in
        groups.into_iter().sorted_by_key(|(fingerprint, members)| (Reverse(members.len()), *fingerprint))
    {
        if let Some(template) = representative(&members) {
            numbers.insert(fingerprint, templates.len());
            templates.push(template);
        }
    }
    let gold = |way: &Bound| {
        Some(Gold { template: *numbers.get(&way.canonical.fingerprint)?, alignment: way.alignment.clone() })
    };
    Induced { gold: chosen.iter().map(|way| gold((*way)?)).collect(), templates }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::parse_infix;

    #[test]
    fn equivalent_equations_share_a_template() {
        let cases = [
            ("35 heads and 94 legs, 6 or 7 each", "x + y = 35; 6x + 7y = 94", 0),
            ("$9 and $5 seats, 20 sold for $140", "140 - 5b = 9a; a = 20 - b", 0),
            ("the sum is 20 and the gap is 6", "x + y = 20; x - y = 6", 1),
            ("1 apart, and the sum is 41", "x - y = 1; 1 * x + y = 41", 1),
            ("25% off $60", "x = (1 - 0.25) * 60", 2),
            ("$80 less 15%", "80 - 80 * 0.15", 2),
            ("$80 after 15% off", "x * (1 - 0.15) = 80", 3),
        ];
        let problems = cases.map(|(text, ..)| Problem::read(text).unwrap());
        let equations = cases.map(|(_, equation, _)| parse_infix(equation).unwrap());
        let lessons =
            problems.iter().zip(&equations).map(|(p, equation)| Lesson::new(p, equation, &[]).unwrap()).collect_vec();
        let Induced { templates, gold } = induce(&lessons.iter().collect_vec());
        let gold = gold.into_iter().flatten().collect_vec();
        for [a, b] in (0..cases.len()).array_combinations() {
            assert_eq!(gold[a].template == gold[b].template, cases[a].2 == cases[b].2, "{:?} {:?}", cases[a], cases[b]);
        }
        for (gold, problem, equation) in itertools::izip!(&gold, &problems, &equations) {
            let template = &templates[gold.template];
            let sorted = |values: Vec<Value>| values.iter().map(|value| value.exact().cloned()).sorted().collect_vec();
            let values = template.filled(&gold.alignment).solve(&problem.values()).unwrap();
            assert_eq!(sorted(values), sorted(equation.solve(&[]).unwrap()));
            assert!(template.form.symmetries.iter().all(|(a, b)| gold.alignment[*a] < gold.alignment[*b]));
        }
    }
}
