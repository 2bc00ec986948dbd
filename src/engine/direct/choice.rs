//! Multiple choice. The options are parsed like the question, so that `√3` is not taken for 3.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::finding::Finding;
use super::request::{Request, Task};
use super::term::{Style, Term};
use super::{equations, lists, parse, typed};
use crate::engine::Chosen;
use crate::language::phrases;
use crate::math::{Operator, Outcome, Value};
use crate::text::{Choice, Problem};

static FIRST_MARK: LazyLock<Regex> = crate::pattern!(r"[(（]?[AaＡａ][.．。)）、:：]?\s*$");
static SEPARATOR: LazyLock<Regex> = phrases!("direct.separator");
static PLUS_OR_MINUS: LazyLock<Regex> = crate::pattern!(r"^([a-z] ?= ?)?± ?(.+)$");
static PAIR: LazyLock<Regex> = crate::pattern!(r"^\(([^(),]+), ?([^(),]+)\)$");

/// The text as it was sent, up to its options.
pub fn stem(problem: &Problem) -> Option<&str> {
    let mut stem = problem.sent.as_str();
    for option in problem.question.options.iter().skip(1).rev() {
        stem = &stem[..stem.rfind(&option.text)?];
    }
    let Some(first) = problem.question.options.first() else { return Some(stem) };
    stem.rmatch_indices(&first.text).find_map(|(at, _)| FIRST_MARK.find(&stem[..at])).map(|mark| &stem[..mark.start()])
}

/// The numbers of `4`, `x = 2 or x = 3`, `±5` or `(1, 2)`. They must be named in the order of `letters`, if at all.
fn terms(option: &Choice, letters: &[char]) -> Option<Vec<Term>> {
    let text = typed::normalised(&option.text)?;
    let text = PLUS_OR_MINUS.replace(&text, "-(${2}), ${2}");
    let term = |(index, item): (usize, &str)| {
        let chain = parse::chain(item)?;
        match (&chain.terms[..], &chain.operators[..]) {
            ([Term::Letter(letter), term], [Operator::Equals])
                if letters.get(index).or(letters.last()) == Some(letter) =>
            {
                Some(term.clone())
            }
            _ => chain.only_term(),
        }
    };
    SEPARATOR.split(&PAIR.replace(&text, "${1}, ${2}")).enumerate().map(term).collect()
}

fn values(option: &Choice, letters: &[char]) -> Option<Vec<Value>> {
    terms(option, letters)?.iter().map(|term| term.value().ok()).collect()
}

/// The options that state the whole answer. Of several, only those in the form asked for, and in lowest terms, count.
fn equal<'a>(answers: &[Value], finding: &Finding, options: &'a [Choice], request: &Request) -> Vec<&'a Choice> {
    let is_equal = |option: &&Choice| {
        let mut values = values(option, &finding.letters).unwrap_or_default();
        if finding.letters.len() == 1 {
            values.sort_by(Value::compare);
        }
        values == answers
    };
    let mut found = options.iter().filter(is_equal).collect_vec();
    if found.len() > 1 {
        let style = request.style.clone().unwrap_or(Style::Fraction);
        let is_styled = |term: &Term| matches!(term, Term::Number(_, own) if *own == style);
        found.retain(|option| terms(option, &finding.letters).is_some_and(|terms| terms.iter().all(is_styled)));
    }
    found
}

/// The one option that is a solution, where each is a single number.
fn satisfying(finding: &Finding, options: &[Choice]) -> Option<Chosen> {
    let [letter] = finding.letters[..] else { return None };
    let mut found = Vec::new();
    for option in options {
        let term = terms(option, &[letter])?.into_iter().exactly_one().ok()?;
        let value = term.value().ok()?;
        let holds = match finding.outcome().ok()? {
            Outcome::Range(..) => finding.term.substituted(letter, &term).exact()? == crate::math::integer(1),
            outcome => outcome.values().contains(&value),
        };
        found.extend(holds.then_some(Chosen::Option(option.letter, value)));
    }
    found.into_iter().exactly_one().ok()
}

fn chosen(finding: &Finding, options: &[Choice], request: &Request) -> Option<Chosen> {
    let (outcome, edge) = (finding.outcome().ok()?, equations::edge(finding, request));
    let answers = match &edge {
        Some(edge) => vec![Value::Exact(edge.clone())],
        None => finding.values().iter().map(|value| finding.rounded(value)).collect(),
    };
    let is_same_range = |option: &&Choice| {
        let relation =
            typed::normalised(&option.text).and_then(|text| parse::chain(&text)?.relations().exactly_one().ok());
        let own = relation.map(|relation| relation.term().expression(&finding.letters, &[]));
        own.is_some_and(|own| own.outcome(&[]).as_ref() == Ok(&outcome))
    };
    let found = match (&outcome, &finding.certain.chosen) {
        (Outcome::Truth(_), _) => return None,
        (_, Some(Chosen::Name(sign))) if request.tasks == [Task::Compare] => {
            options.iter().filter(|option| typed::normalised(&option.text).as_ref() == Some(sign)).collect()
        }
        (Outcome::Range(..), _) if edge.is_none() => options.iter().filter(is_same_range).collect(),
        _ => equal(&answers, finding, options, request),
    };
    match found[..] {
        [only] => Some(Chosen::Option(only.letter, answers.first()?.clone())),
        [] if edge.is_none() && finding.question.places.is_none() => satisfying(finding, options),
        _ => None,
    }
}

/// "Which is the greatest?" has its list in its options.
pub fn extreme(options: &[Choice], request: &Request) -> Option<Vec<Finding>> {
    let [task @ (Task::Greatest | Task::Least)] = request.tasks[..] else { return None };
    let only = |option| terms(option, &[])?.into_iter().exactly_one().ok();
    Some(vec![lists::extreme(&options.iter().map(only).collect::<Option<Vec<_>>>()?, task)?])
}

pub fn answer(finding: &mut Finding, options: &[Choice], request: &Request) {
    finding.certain.chosen = chosen(finding, options, request);
    // The solver matches amounts with units. Any other option that it matched would have been misread.
    let has_unit = finding.question.unit.is_some();
    let amounts = |option: &Choice| if has_unit { option.amounts.clone() } else { Vec::new() };
    finding.question.options =
        options.iter().map(|option| Choice { amounts: amounts(option), ..option.clone() }).collect();
}
