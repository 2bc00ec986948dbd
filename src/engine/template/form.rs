//! A template: an equation system or piece of arithmetic with slots in place of its numbers.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::fragment::{Fragment, commutes, fragments, outline};
use super::key::{Key, key, named};
use super::numeric::{GENERIC, Numeric};
use crate::math::{Expression, Notation, Operator, Token};

pub const MAX_SLOTS: usize = GENERIC.len();
const MAX_NODES: usize = 200;
/// A slot shares weights with the same place in this many of the smallest fragments around it.
const SHARED_FRAGMENTS: usize = 3;

/// A template as a trained file holds it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Form {
    /// `N0`, `N1`… are the slots.
    pub prefix: String,
    /// Pairs of slots that symmetry lets change places. The first takes the earlier quantity.
    pub symmetries: Vec<(usize, usize)>,
}

pub struct Template {
    pub form: Form,
    pub key: Key,
    pub expression: Expression,
    pub slots: usize,
    pub numeric: Numeric,
    pub fragments: Vec<Fragment>,
    /// Per slot, the names under which its features are weighted: its own, and those it shares with other templates.
    pub roles: Vec<Vec<Key>>,
    /// The same for each slot and each earlier one.
    pub relations: Vec<Vec<[Key; 3]>>,
}

/// Each operator from the root down to a slot's first use, with the side taken and the other operand.
fn path(expression: &Expression, slot: usize) -> Option<Vec<(Operator, bool, &Expression)>> {
    let Expression::Binary(operator, left, right) = expression else {
        return (*expression == Expression::Quantity(slot)).then(Vec::new);
    };
    [(false, left, right), (true, right, left)]
        .into_iter()
        .find_map(|(side, own, other)| Some([vec![(*operator, side, &**other)], path(own, slot)?].concat()))
}

/// What a step on a path does, in terms that many templates have in common.
fn step_key(&(operator, side, other): &(Operator, bool, &Expression)) -> Key {
    let other = if matches!(other, Expression::Binary(..)) { Key::from(other.unknowns() > 0) } else { outline(other) };
    named!("step", operator, side && !commutes(operator), other)
}

impl Template {
    pub fn new(form: Form) -> Option<Self> {
        let tokens: Vec<Token> = form.prefix.split(' ').map(|token| token.parse().ok()).collect::<Option<_>>()?;
        let expression = Expression::from_prefix(&tokens).ok().filter(|_| (3..=MAX_NODES).contains(&tokens.len()))?;
        let (own, slots, fragments) = (key(&form.prefix), expression.quantities().len(), fragments(&expression));
        let paths: Vec<_> = (0..slots).map(|slot| path(&expression, slot)).collect::<Option<_>>()?;
        if !(1..=MAX_SLOTS).contains(&slots) || form.symmetries.iter().any(|(a, b)| a >= b || *b >= slots) {
            return None;
        }
        let place = |fragment: &Fragment, slot| fragment.slots.iter().position(|other| *other == slot);
        let local = |slot: usize| paths[slot].last().map_or(0, step_key);
        let roles = (0..slots).map(|slot| {
            let shared = fragments.iter().filter_map(|part| Some(named!("in", part.key, place(part, slot)?)));
            let general = [key("used"), local(slot), named!("slot", own, slot)];
            general.into_iter().chain(shared.unique().take(SHARED_FRAGMENTS)).collect()
        });
        let relation = |a: usize, b: usize| {
            let shared = paths[a].iter().zip(&paths[b]).take_while(|(a, b)| a.1 == b.1).count();
            let (fork, side, _) = paths[a][shared];
            let smallest =
                fragments.iter().find_map(|part| Some(named!("both in", part.key, place(part, a)?, place(part, b)?)));
            let across = named!("across", fork, side && !commutes(fork), local(a), local(b));
            [named!("slots", own, a, b), across, smallest.unwrap_or(named!("apart", local(a), local(b), slots))]
        };
        Some(Self {
            key: own,
            slots,
            numeric: Numeric::new(&expression)?,
            roles: roles.collect(),
            relations: (0..slots).map(|b| (0..b).map(|a| relation(a, b)).collect()).collect(),
            fragments,
            expression,
            form,
        })
    }

    /// The template with the problem's quantities in its slots.
    pub fn filled(&self, alignment: &[usize]) -> Expression {
        self.expression.renumbered(|slot| alignment[slot])
    }
}

/// As the paper writes a template: `(1 - n1) × n2`.
pub fn written(expression: &Expression) -> String {
    let infix = Notation::Infix.write(expression, &[]);
    (0..MAX_SLOTS).fold(infix, |text, slot| text.replace(&format!("N{slot}"), &format!("n{}", slot + 1)))
}
