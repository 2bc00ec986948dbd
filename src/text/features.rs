//! What a network is told of each quantity besides its place. `docs/bundle.md` lists the values.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;

use super::terms::{Term, terms};
use super::{Asked, Form, Problem, Quantity, stem};
use crate::language::{Words, words};
use crate::math::integer;
use crate::units::{Dimension, Unit};

static LIST_JOINERS: LazyLock<Words> = words!("words.list_joiners");

/// In words, with its quantity and its comma.
const LONGEST_ITEM: usize = 8;

/// Bundles name the features that they take, so a name never changes its meaning.
#[derive(Debug)]
pub struct Feature {
    pub name: &'static str,
    /// Its values are below this.
    pub count: usize,
    of: fn(&Problem) -> Vec<usize>,
}

/// A format 1 network takes the first three.
pub const FEATURES: [Feature; 12] = [
    Feature { name: "kind", count: 4, of: |problem| each(problem, |quantity| quantity.kind as usize) },
    Feature { name: "rank", count: 16, of: ranks },
    Feature { name: "size", count: 6, of: |problem| each(problem, size) },
    Feature { name: "dimension", count: 12, of: |problem| each(problem, dimension) },
    Feature { name: "per", count: 12, of: |problem| each(problem, per) },
    Feature { name: "scale", count: 4, of: |problem| each(problem, |quantity| scale(quantity, problem)) },
    Feature { name: "to_asked", count: 7, of: |problem| each(problem, |quantity| to_asked(quantity, problem)) },
    Feature { name: "asked", count: 20, of: |problem| each(problem, |_| asked(problem)) },
    Feature { name: "relevance", count: 5, of: relevance },
    Feature { name: "earlier", count: 2, of: |problem| each(problem, |quantity| quantity.is_earlier_answer.into()) },
    Feature { name: "term", count: 5, of: term },
    Feature { name: "listed", count: 13, of: listed },
];

impl Feature {
    pub fn named(name: &str) -> Option<&'static Self> {
        FEATURES.iter().find(|feature| feature.name == name)
    }

    /// One value per quantity.
    pub fn values(&self, problem: &Problem) -> Vec<usize> {
        (self.of)(problem).into_iter().map(|value| value.min(self.count - 1)).collect()
    }
}

fn each(problem: &Problem, value: impl Fn(&Quantity) -> usize) -> Vec<usize> {
    problem.quantities.iter().map(value).collect()
}

fn ranks(problem: &Problem) -> Vec<usize> {
    let distinct: BTreeSet<_> = problem.quantities.iter().map(|quantity| &quantity.value).collect();
    each(problem, |quantity| distinct.iter().take_while(|other| ***other < quantity.value).count())
}

fn size(quantity: &Quantity) -> usize {
    let above = [1, 10, 100, 1000].into_iter().filter(|bound| quantity.value > integer(*bound)).count();
    above + usize::from(quantity.value >= integer(1))
}

/// 0 is nothing, 1 a counted thing, and 2 to 9 a measure.
fn class(unit: &Unit, is_named: bool) -> usize {
    match unit.dimensions().into_iter().next() {
        None => is_named.into(),
        Some((Dimension::Length, power)) => 1 + power.clamp(1, 3) as usize,
        Some((dimension, _)) => 4 + dimension as usize,
    }
}

fn dimension(quantity: &Quantity) -> usize {
    match quantity {
        _ if quantity.clock.is_some() => 10,
        _ if quantity.multiplies => 11,
        _ => class(&quantity.measure.over(), quantity.unit.is_some()),
    }
}

fn per(quantity: &Quantity) -> usize {
    class(&quantity.measure.under(), quantity.per.is_some())
}

/// Whether the problem has a smaller unit of the same kind (1), a larger one (2), or both.
fn scale(quantity: &Quantity, problem: &Problem) -> usize {
    let units = problem.quantities.iter().map(|other| &other.measure).chain(&problem.question.measure);
    let parts = itertools::iproduct!(
        [quantity.measure.over(), quantity.measure.under()],
        units.flat_map(|unit| [unit.over(), unit.under()]).collect_vec()
    );
    let factors = parts.filter_map(|(own, other)| own.factor_to(&other)).collect_vec();
    usize::from(factors.iter().any(|factor| *factor > integer(1)))
        + 2 * usize::from(factors.iter().any(|factor| *factor < integer(1)))
}

fn to_asked(quantity: &Quantity, problem: &Problem) -> usize {
    let (question, one) = (&problem.question, integer(1));
    let asked = question.measure.as_ref().map(Unit::over).filter(|asked| !asked.is_none());
    let factor = |unit: Unit| unit.factor_to(asked.as_ref()?);
    let is_asked =
        |word: &Option<String>| word.as_deref().zip(question.unit.as_deref()).is_some_and(|(a, b)| stem(a) == stem(b));
    match (factor(quantity.measure.over()), factor(quantity.measure.under())) {
        (Some(factor), _) if factor > one => 2,
        (Some(factor), _) if factor < one => 3,
        (own, _) if own.is_some() || is_asked(&quantity.unit) => 1,
        (_, Some(factor)) if factor != one => 5,
        (_, per) if per.is_some() || is_asked(&quantity.per) => 4,
        _ if quantity.unit.is_some() && (asked.is_some() || question.unit.is_some()) => 6,
        _ => 0,
    }
}

fn asked(problem: &Problem) -> usize {
    let (question, unit) = (&problem.question, problem.question.measure.clone().unwrap_or_default());
    match (question.asked, question.form) {
        (Asked::Number, Some(Form::Percent)) => 10,
        (Asked::Number, Some(Form::Fraction | Form::Mixed)) => 11,
        (Asked::Number, _) if !unit.under().is_none() => 12,
        (Asked::Number, _) => class(&unit, question.unit.is_some()),
        (other, _) => 12 + other as usize,
    }
}

/// How many quantities its list has. A mean divides by that number, which a network cannot count.
fn listed(problem: &Problem) -> Vec<usize> {
    let words = problem.words();
    let places = words.iter().positions(|word| word.quantity.is_some()).collect_vec();
    let goes_on = |a: &usize, b: &usize| {
        b - a <= LONGEST_ITEM
            && words[*a].sentence == words[*b].sentence
            && words[*a..*b].iter().any(|word| LIST_JOINERS.has(word.text))
    };
    places.chunk_by(goes_on).flat_map(|list| std::iter::repeat_n(list.len(), list.len())).collect()
}

fn term(problem: &Problem) -> Vec<usize> {
    let grade = |term: Term| 1 + usize::from(term.is_asked) + 2 * usize::from(term.is_told);
    terms(problem).into_iter().map(|term| term.map_or(0, grade)).collect()
}

/// How the words around a quantity compare with the question's: none shared, fewer than another quantity's, as many as
/// all others', the most, or it stands in the question.
fn relevance(problem: &Problem) -> Vec<usize> {
    let words = problem.words();
    let asked: BTreeSet<&str> =
        words.iter().filter(|word| word.asks && word.is_content()).map(|word| word.stem()).collect();
    let places = words.iter().positions(|word| word.quantity.is_some()).collect_vec();
    let shared = |(order, at): (usize, &usize)| {
        // A clause's first quantity has the words before it, and each has those up to the next.
        let is_first = order == 0 || words[places[order - 1]].clause != words[*at].clause;
        let own = words.iter().enumerate().take(places.get(order + 1).copied().unwrap_or(words.len()));
        let own = own.filter(|(place, word)| word.clause == words[*at].clause && (is_first || place > at));
        (!words[*at].asks)
            .then(|| own.map(|(_, word)| word.stem()).filter(|stem| asked.contains(stem)).unique().count())
    };
    let counts = places.iter().enumerate().map(shared).collect_vec();
    let (fewest, most) = counts.iter().flatten().copied().minmax().into_option().unwrap_or_default();
    let grade = |count: &Option<usize>| match *count {
        None => 4,
        Some(0) => 0,
        Some(count) if count < most => 1,
        Some(_) => 2 + usize::from(fewest < most),
    };
    counts.iter().map(grade).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_quantity_knows_the_length_of_its_list() {
        let listed = |text| listed(&Problem::read(text).unwrap());
        assert_eq!(listed("In 4 games Al scored 7, 9, 12 and 8 points. He wants 50."), [1, 4, 4, 4, 4, 1]);
        assert_eq!(listed("周一看12页，周二看15页，周三看9页。全书80页。"), [3, 3, 3, 1]);
    }
}
