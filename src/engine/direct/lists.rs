//! What is asked of a list of numbers: its averages and its range, common factors and multiples, and its extremes.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::{Signed, ToPrimitive};
use regex::Regex;

use super::finding::Finding;
use super::request::Task;
use super::steps::{line, saying, sum_moves};
use super::term::Term;
use super::wording::{Worded, trimmed};
use super::writing::result;
use super::{parse, phrases, term::Style};
use crate::engine::{Chosen, Move, Reason};
use crate::language::phrases;
use crate::math::Operator::{Add, Divide, Gcd, Lcm, Max, Min, Subtract};
use crate::math::{Rational, Value, integer};
use crate::text::MAX_QUANTITIES;

/// Larger numbers take too long to split into primes.
const LARGEST_FACTORISED: u64 = 100_000_000;

static SEPARATOR: LazyLock<Regex> = phrases!("direct.separator");
static BRACKETED: LazyLock<Regex> = crate::pattern!(r"^\(([^()]*)\)$|=□?$");
static THOUSANDS: LazyLock<Regex> = crate::pattern!(r"[0-9],[1-9][0-9]{2}\b");
static SPACED: LazyLock<Regex> = crate::pattern!(r"^[0-9.□]+(?: [0-9.□]+)+$");

/// `100,200` is two numbers in a list that has only such commas, and one where the list has other commas too.
pub fn items(text: &str) -> Option<Vec<&str>> {
    let items = SEPARATOR.split(text).collect_vec();
    if let [only] = items[..] {
        return Some(only.split(if SPACED.is_match(only) { ' ' } else { ',' }).collect());
    }
    let has_other_commas = text.contains(", ") || text.contains(['，', '、']);
    match (has_other_commas, THOUSANDS.is_match(text)) {
        (false, true) if items.iter().all(|item| item.contains(',')) => Some(items),
        (false, true) => None,
        (false, false) if !text.contains(",0") => Some(items.iter().flat_map(|item| item.split(',')).collect()),
        _ => Some(items),
    }
}

fn listed(terms: &[Term]) -> String {
    terms.iter().join(", ")
}

fn mean(terms: &[Term]) -> Option<Finding> {
    let (total, count) = (Term::joined(Add, terms.to_vec())?, Term::supplied(integer(terms.len())));
    let finding = Finding::new(total.clone().with(Divide, count.clone()));
    let style = if total.is_in_fractions() { Style::Fraction } else { Style::Decimal };
    let sum = Term::Number(total.exact()?, style.clone());
    let division =
        format!("{} {}", sum.clone().with(Divide, count.clone()), result(&finding.term.value().ok()?, &style));
    Some(finding.after([
        line(saying("total"), format!("{total} = {sum}")),
        line(saying("mean").with("count", count), division),
    ]))
}

fn median(sorted: &[Term]) -> Finding {
    let (low, high) = (sorted[(sorted.len() - 1) / 2].clone(), sorted[sorted.len() / 2].clone());
    if sorted.len() % 2 == 1 {
        return Finding::new(low.clone()).after([line(saying("middle"), low)]);
    }
    let halfway = low.with(Add, high).with(Divide, Term::supplied(integer(2)));
    Finding::sum(halfway.clone()).after([line(saying("two-middles"), halfway)])
}

/// Where no number is more frequent than another, there is no mode.
fn modes(sorted: &[Term]) -> Vec<Finding> {
    let counts = sorted.iter().dedup_by_with_count(|a, b| a.exact() == b.exact()).collect_vec();
    let most = counts.iter().max_set_by_key(|(count, _)| *count);
    if most.len() == counts.len() && counts.len() > 1 {
        return vec![Finding::refused(Reason::NoSolution)];
    }
    let mode = |(count, term): &(usize, &Term)| {
        Finding::new((*term).clone()).after([line(saying("mode").with("count", count), term)])
    };
    most.into_iter().map(mode).collect()
}

fn primes(number: &Rational) -> Option<String> {
    let mut rest = number.to_u64().filter(|number| *number <= LARGEST_FACTORISED)?;
    let (mut found, mut factor) = (Vec::new(), 2);
    while factor * factor <= rest {
        if rest % factor == 0 {
            found.push(factor);
            rest /= factor;
        } else {
            factor += 1;
        }
    }
    found.push(rest);
    Some(if found.len() > 1 { format!("{number} = {}", found.iter().join(" × ")) } else { number.to_string() })
}

fn common(terms: &[Term], task: Task) -> Option<Finding> {
    let whole = |term: &Term| term.exact().filter(|value| value.is_integer() && value.is_positive());
    let numbers: Vec<Rational> = terms.iter().map(whole).collect::<Option<_>>()?;
    let (operator, name) = if task == Task::Gcd { (Gcd, "gcd") } else { (Lcm, "lcm") };
    let finding = Finding::new(Term::joined(operator, terms.to_vec())?);
    let working = || {
        let split = Move { message: saying("primes"), equations: numbers.iter().map(primes).collect::<Option<_>>()? };
        Some([split, line(saying(name), primes(&finding.term.exact()?)?)])
    };
    let moves = working().into_iter().flatten();
    Some(finding.after(moves))
}

/// Works out each term, writes them alike, and puts them in order.
pub fn comparing(terms: &[Term]) -> Vec<Move> {
    let is_sum = |term: &&Term| !term.children().is_empty();
    let mut moves = terms.iter().filter(is_sum).flat_map(sum_moves).collect_vec();
    let valued = terms.iter().filter_map(|term| Some((term, term.value().ok()?)));
    let valued = valued.sorted_by(|a, b| a.1.compare(&b.1)).collect_vec();
    let denominators =
        valued.iter().filter_map(|(_, value)| Some(Term::decimal(integer(value.exact()?.denom().clone()))));
    let common = Term::joined(Lcm, denominators).and_then(|common| common.exact());
    if let Some(common) = common
        .filter(|_| terms.iter().any(|term| term.is_fraction() || matches!(term, Term::Number(_, Style::Percent))))
    {
        let alike =
            |(term, value): &(&Term, Value)| format!("{term} {}", result(value, &Style::Over(common.to_integer())));
        let equations = valued.iter().map(alike).collect();
        moves.push(Move { message: saying("common-denominator").with("denominator", &common), equations });
    }
    let mut order = valued.first().map(|(term, _)| term.to_string()).unwrap_or_default();
    for ((_, before), (term, value)) in valued.iter().tuple_windows() {
        order += &format!(" {} {term}", if before.compare(value).is_eq() { '=' } else { '<' });
    }
    moves.push(line(saying("order"), order));
    moves
}

/// The answer is the winner as it is written, or the sign that goes between two numbers.
pub fn extreme(terms: &[Term], task: Task) -> Option<Finding> {
    let value = |term: &Term| term.value().ok().filter(|value| !matches!(value, Value::Irrational(_)));
    let values: Vec<Value> = terms.iter().map(value).collect::<Option<_>>()?;
    let mut finding = Finding::new(Term::joined(if task == Task::Least { Min } else { Max }, terms.to_vec())?);
    let best = finding.term.value().ok()?;
    let winner = values.iter().positions(|value| *value == best).exactly_one().ok();
    let name = match (task, winner) {
        (Task::Compare, _) if terms.len() != 2 => return None,
        (Task::Compare, Some(at)) => [">", "<"][at].to_owned(),
        (_, Some(at)) => terms[at].to_string(),
        (_, None) if terms.len() == 2 => "=".to_owned(),
        (_, None) => return Some(Finding::refused(Reason::ManySolutions)),
    };
    finding.certain.chosen = Some(Chosen::Name(name));
    Some(finding.after(comparing(terms)))
}

fn of_list(terms: &[Term], task: Task) -> Option<Vec<Finding>> {
    let sorted = terms.iter().cloned().sorted_by_cached_key(Term::exact).collect_vec();
    let ordering = [line(saying("order"), listed(&sorted))];
    Some(vec![match task {
        Task::Greatest | Task::Least | Task::Compare => extreme(terms, task)?,
        _ if sorted[0].exact().is_none() => return None,
        Task::Mean => mean(terms)?,
        Task::Median => median(&sorted).after(ordering),
        Task::Mode => return Some(modes(&sorted)),
        Task::Range => {
            let range = sorted.last()?.clone().with(Subtract, sorted[0].clone());
            Finding::sum(range.clone()).after([line(saying("range"), range)]).after(ordering)
        }
        Task::Gcd | Task::Lcm => common(terms, task)?,
        _ => return None,
    }])
}

pub fn read(worded: &Worded) -> Option<Vec<Finding>> {
    let tasks = &worded.request.tasks;
    let text = BRACKETED.replace(trimmed(&worded.text), "${1}");
    let text = BRACKETED.replace(&text, "${1}");
    let items = items(&text).filter(|items| (2..=MAX_QUANTITIES).contains(&items.len()) && !tasks.is_empty())?;
    let term = |item: &str| {
        parse::known(item).or_else(|| phrases::chain(item, worded.language)?.only_term().filter(Term::is_known))
    };
    let terms: Vec<Term> = items.into_iter().map(term).collect::<Option<_>>()?;
    let found =
        tasks.iter().dedup().take(MAX_QUANTITIES).map(|task| of_list(&terms, *task)).collect::<Option<Vec<_>>>()?;
    Some(found.concat())
}

/// The answers keep the story's unit.
pub fn in_story(worded: &Worded, length: Option<usize>) -> Option<Vec<Finding>> {
    let count = items(trimmed(&worded.text))?.len();
    let mut found = read(worded).filter(|_| length.is_none_or(|length| length == count))?;
    found.iter_mut().for_each(|finding| finding.question.measure = None);
    Some(found)
}
