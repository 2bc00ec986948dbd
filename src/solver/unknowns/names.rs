//! Finds the words of the text that name each unknown, from the part that the unknown plays in the equations.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;

use super::lexicon::{self, JOINERS, KNOWN_RATES, LESS, MORE, VERBS, has, is};
use crate::language::{Words, words};
use crate::math::{Expression, Operator, Value};
use crate::text::{Kind, Problem, Word};
use crate::units::with_unit;

static AFTER_LETTER: LazyLock<Words> = words!("unknowns.after_letter");
static COMPARES: LazyLock<Words> = words!("unknowns.compares");
static BEFORE_OBJECT: LazyLock<Words> = words!("unknowns.before_object");
static COPULAS: LazyLock<Words> = words!("unknowns.copulas");
static BEFORE_LAST_OBJECT: LazyLock<Words> = words!("unknowns.before_last_object");
static IRREGULAR_PLURALS: LazyLock<Words> = words!("unknowns.irregular_plurals");
static BEFORE_COUNTED: LazyLock<Words> = words!("unknowns.before_counted");

const MAX_NAME_BYTES: usize = 24;
const MAX_CHINESE_NAME: usize = 5;

/// A run of words, and the quantity that is its rate, such as its price.
#[derive(Debug, Clone)]
pub struct Name {
    pub words: Range<usize>,
    pub rate: Option<usize>,
}

pub struct Text<'a> {
    pub problem: &'a Problem,
    pub words: &'a [Word<'a>],
}

fn factors(expression: &Expression) -> Vec<&Expression> {
    match expression {
        Expression::Binary(Operator::Multiply, left, right) => [factors(left), factors(right)].concat(),
        other => vec![other],
    }
}

/// Per unknown, the leaves that multiply it and no other unknown.
fn coefficients(equation: &Expression, unknowns: usize) -> Vec<Vec<&Expression>> {
    let products = equation.operations().into_iter().map(|operation| factors(operation.whole)).collect_vec();
    let of = |unknown| {
        let own = products.iter().filter(|product| product.contains(&&Expression::Unknown(unknown)));
        own.flatten()
            .copied()
            .filter(|leaf| matches!(leaf, Expression::Quantity(_) | Expression::Constant(_)))
            .collect_vec()
    };
    let all = (0..unknowns).map(of).collect_vec();
    let is_exclusive = |leaf: &&Expression| all.iter().filter(|leaves| leaves.contains(leaf)).count() == 1;
    all.iter().map(|leaves| leaves.iter().copied().filter(is_exclusive).collect()).collect()
}

impl Text<'_> {
    /// The stretches between punctuation and words such as "and".
    pub fn segments(&self, within: Range<usize>) -> Vec<Range<usize>> {
        let ends = |word: &Word| is(&JOINERS, word) || [",", ".", ";", "?", ":"].contains(&word.text);
        let cuts = within.clone().filter(|at| ends(&self.words[*at])).chain([within.end]);
        cuts.scan(within.start, |start, end| Some(std::mem::replace(start, end + 1)..end))
            .filter(|part| !part.is_empty())
            .collect()
    }

    /// The stand-in for noun phrases: runs of content words that are not verbs or comparatives.
    pub fn runs(&self, within: Range<usize>) -> Vec<Range<usize>> {
        let is_noun = |at: &usize| {
            let word = &self.words[*at];
            let compares =
                (is(&MORE, word) || is(&LESS, word)) && self.words.get(at + 1).is_some_and(|next| next.text == "than");
            // The A of "style A" is no article.
            let is_letter = word.text == "a"
                && self.words.get(at + 1).is_none_or(|next| is(&VERBS, next) || is(&AFTER_LETTER, next));
            is_letter || word.is_content() && !is(&VERBS, word) && !compares
        };
        let groups = within.chunk_by(is_noun);
        let runs = groups.into_iter().filter(|(is_noun, _)| *is_noun).filter_map(|(_, run)| run.minmax().into_option());
        runs.map(|(first, last)| first..last + 1).collect()
    }

    pub fn mentions(&self, within: &Range<usize>, word: &Word) -> bool {
        self.words[within.clone()].iter().any(|other| other.stem() == word.stem())
    }

    fn place_of(&self, quantity: usize) -> Option<usize> {
        self.words.iter().position(|word| word.quantity == Some(quantity))
    }

    /// The run nearest to the end, or to the start, of `within` that has a word which no rival has.
    fn telling_run(&self, within: Range<usize>, from_end: bool, rivals: &[Range<usize>]) -> Option<Range<usize>> {
        let tells = |run: &Range<usize>| {
            run.clone().any(|at| !rivals.iter().any(|rival| self.mentions(rival, &self.words[at])))
        };
        let mut runs = self.runs(within).into_iter().filter(tells);
        let mut run = if from_end { runs.next_back() } else { runs.next() }?;
        let bytes = |run: &Range<usize>| self.words[run.clone()].iter().map(|word| word.text.len()).sum::<usize>();
        while run.len() > 1 && (bytes(&run) > MAX_NAME_BYTES || run.len() > MAX_CHINESE_NAME) {
            if from_end {
                run.next()
            } else {
                run.next_back()
            };
        }
        Some(run)
    }

    /// "Adults pay $8 and children $5": the words beside each rate that set it apart from the others.
    fn by_rates(&self, equation: &Expression, unknowns: usize) -> Option<Vec<Name>> {
        let rate = |leaves: &Vec<&Expression>| {
            let mut rates = leaves.iter().flat_map(|leaf| leaf.quantities());
            rates.find(|quantity| !self.problem.quantities[*quantity].multiplies)
        };
        let rates: Vec<usize> = coefficients(equation, unknowns).iter().map(rate).collect::<Option<_>>()?;
        let segments = self.segments(0..self.words.len());
        let beside = |rate: &usize| {
            let at = self.place_of(*rate)?;
            let segment = segments.iter().find(|segment| segment.contains(&at))?;
            let is_rival =
                |other: &usize| self.words[*other].quantity.is_some_and(|quantity| rates.contains(&quantity));
            let start = (segment.start..at).rfind(is_rival).map_or(segment.start, |other| other + 1);
            let end = (at + 1..segment.end).find(|other| self.words[*other].quantity.is_some()).unwrap_or(segment.end);
            Some([at + 1..end, start..at])
        };
        let sides: Vec<_> = rates.iter().map(beside).collect::<Option<_>>()?;
        let on = |side: usize| -> Option<Vec<_>> {
            let rivals =
                |own| (0..unknowns).filter(|other| *other != own).flat_map(|other| sides[other].clone()).collect_vec();
            (0..unknowns).map(|own| self.telling_run(sides[own][side].clone(), side == 1, &rivals(own))).collect()
        };
        // Chinese puts a name before its price. Without words of their own, things go by their rates: "the 5% solution".
        let first = self.problem.language.map_or(0, |language| language.pick(1, 0));
        let named = on(first)
            .or_else(|| on(1 - first))
            .unwrap_or_else(|| sides.iter().map(|[after, _]| after.start - 1..after.start).collect());
        Some(named.into_iter().zip(rates).map(|(words, rate)| Name { words, rate: Some(rate) }).collect())
    }

    /// Hens have two legs, and a dime is worth ten cents.
    fn by_common_knowledge(&self, equation: &Expression, unknowns: usize) -> Vec<Option<Name>> {
        let name = |leaves: Vec<&Expression>| {
            let values =
                leaves.iter().filter_map(|leaf| leaf.evaluate(&[]).ok()).map(|value| value.to_f64()).collect_vec();
            let fitting = KNOWN_RATES.iter().filter(|(_, rates)| rates.iter().any(|rate| values.contains(rate)));
            let words = fitting.filter_map(|(things, _)| lexicon::locate(things, self.words)).exactly_one().ok()?;
            Some(Name { words, rate: None })
        };
        coefficients(equation, unknowns).into_iter().map(name).collect()
    }

    /// "Ann has 3 more than twice as many as Bo" names the two unknowns whose values bear it out.
    fn by_comparison(&self, segment: Range<usize>, values: &[f64]) -> Option<[(usize, Name); 2]> {
        let words = &self.words[segment.clone()];
        let places = segment.clone().filter(|at| self.words[*at].quantity.is_some()).collect_vec();
        let stated = words.iter().filter_map(|word| Some(&self.problem.quantities[word.quantity?])).collect_vec();
        let first = *places.first()?;
        let sign =
            if has(&LESS, &self.words[first.saturating_sub(2).max(segment.start)..segment.end]) { -1.0 } else { 1.0 };
        let size = |quantity: &&crate::text::Quantity| Value::Exact(quantity.value.clone()).to_f64();
        let sizes = stated.iter().map(size).collect_vec();
        let compares = has(&COMPARES, words);
        let holds = |subject: f64, object: f64| {
            let readings = match (&sizes[..], compares) {
                (&[times], _) if !compares || stated[0].multiplies => vec![times * object],
                (&[share], _) if stated[0].kind == Kind::Percent => vec![(1.0 + sign * share) * object],
                (&[gap], _) => vec![object + sign * gap],
                (&[a, b], true) => vec![a * object + sign * b, b * object + sign * a],
                _ => Vec::new(),
            };
            readings.iter().any(|reading| (reading - subject).abs() < 1e-9 * subject.abs().max(1.0))
        };
        let pairs = (0..values.len()).permutations(2).filter(|pair| holds(values[pair[0]], values[pair[1]]));
        let pair = pairs.exactly_one().ok()?;

        let marker = |list: &Words| segment.clone().rfind(|at| is(list, &self.words[*at]));
        let (subject, object) = match marker(&BEFORE_OBJECT)
            .or_else(|| (segment.start..first).rfind(|at| is(&COPULAS, &self.words[*at])))
        {
            Some(marker) if marker < first => (segment.start..marker, marker + 1..first),
            _ => {
                let last = marker(&BEFORE_LAST_OBJECT).max(places.last().copied())?;
                // "5 more boys than girls" compares the things counted, and not who has them.
                let is_plural = self.runs(last..segment.end).first().is_some_and(|run| {
                    let head = self.words[run.end - 1].text;
                    head.ends_with('s') && !head.contains('\'') && !self.is_proper(head)
                        || is(&IRREGULAR_PLURALS, &self.words[run.end - 1])
                });
                let counted = (first..last).find(|at| is(&BEFORE_COUNTED, &self.words[*at])).map(|at| at + 1..last);
                (
                    counted
                        .filter(|words| is_plural && !self.runs(words.clone()).is_empty())
                        .unwrap_or(segment.start..first),
                    last + 1..segment.end,
                )
            }
        };
        let is_chinese = object.end == first;
        let subject_name = self.telling_run(subject.clone(), !is_chinese, std::slice::from_ref(&object))?;
        let object_name = self.telling_run(object, false, &[subject])?;
        Some(
            [(pair[0], subject_name), (pair[1], object_name)]
                .map(|(unknown, words)| (unknown, Name { words, rate: None })),
        )
    }

    fn is_proper(&self, word: &str) -> bool {
        !self.problem.sent.contains(word)
    }

    pub fn names(&self, system: &Expression, values: &[f64]) -> Vec<Option<Name>> {
        let equations = system.equations();
        if let Some(names) = equations.iter().find_map(|equation| self.by_rates(equation, values.len())) {
            return names.into_iter().map(Some).collect();
        }
        let mut names = vec![None; values.len()];
        let known = equations
            .iter()
            .flat_map(|equation| self.by_common_knowledge(equation, values.len()).into_iter().enumerate());
        let known = known.filter_map(|(unknown, name)| Some((unknown, name?)));
        // A segment may open with a number that is no part of its comparison: "a club of 41 has 7 more girls".
        let compared = self.segments(0..self.words.len()).into_iter().filter_map(|segment| {
            let first = segment.clone().find(|at| self.words[*at].quantity.is_some())?;
            self.by_comparison(segment.clone(), values).or_else(|| self.by_comparison(first + 1..segment.end, values))
        });
        for (unknown, name) in known.chain(compared.flatten()) {
            names[unknown].get_or_insert(name);
        }
        names
    }

    /// A run as the text spells it.
    pub fn label(&self, run: &Range<usize>) -> String {
        let spelled = self.words[run.clone()].iter().map(|word| {
            match word.quantity.map(|index| &self.problem.quantities[index]) {
                Some(quantity) => with_unit(
                    quantity.spelled().text(),
                    quantity.unit.as_deref().filter(|_| quantity.kind != Kind::Percent),
                ),
                None if word.text == "a" || self.is_proper(word.text) => {
                    word.text.chars().take(1).flat_map(char::to_uppercase).chain(word.text.chars().skip(1)).collect()
                }
                None => word.text.to_owned(),
            }
        });
        let label = spelled.collect_vec().join(self.problem.language.map_or(" ", |language| language.pick("", " ")));
        label.trim_end_matches("'s").to_owned()
    }
}
