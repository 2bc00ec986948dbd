//! What the words around a quantity, or of a question, say. The patterns are in each language's `explain.toml`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::language::{self, Language, Words, phrases, words};
use crate::math::integer;
use crate::text::{Problem, stem};

/// A longer question makes a poor name for a step.
const LONGEST_QUESTION: usize = 120;

type Rules = LazyLock<[Vec<(Regex, &'static str)>; 2]>;

macro_rules! rules {
    ($key:literal) => {
        LazyLock::new(|| Language::ALL.map(|language| language::rules(language, $key)))
    };
}

static LOSSES: Rules = rules!("explain.losses");
static GAINS: Rules = rules!("explain.gains");
static COMPARISONS: Rules = rules!("explain.comparisons");
static RESULTS: Rules = rules!("explain.results");
static UNKNOWNS: Rules = rules!("explain.unknowns");
static LABELS: Rules = rules!("explain.labels");
static LINK: LazyLock<Regex> = phrases!("explain.link");
static OPENER: LazyLock<Regex> = phrases!("explain.opener");
static OCCASION: LazyLock<Regex> = phrases!("explain.occasion");
static PLURAL: LazyLock<Regex> = phrases!("explain.plural");
static GROUP_SIZE: LazyLock<Regex> = phrases!("explain.group_size");
static EACH_OF: LazyLock<Regex> = phrases!("explain.each_of");
static NO_NOUNS: LazyLock<Words> = words!("explain.no_nouns");
static PRONOUNS: LazyLock<Words> = words!("explain.pronouns");
static CLAUSE_END: LazyLock<Regex> = crate::pattern!(r"[，。；？！：;?!\n]|[.,:](?:\s|$)|,\p{Han}");
static SENTENCE_END: LazyLock<Regex> = phrases!("explain.sentence_end");

/// The template of the first rule that fits, filled in.
fn applied(rules: &Rules, problem: &Problem, text: &str) -> Option<String> {
    let filled = rules[problem.language? as usize].iter().find_map(|(pattern, template)| {
        let mut filled = String::new();
        pattern.captures(text)?.expand(template, &mut filled);
        Some(filled)
    })?;
    // An empty template rules the text out.
    Some(filled).filter(|filled| !filled.is_empty())
}

/// The words of its clause on each side of a quantity. An `@` stands where another quantity cuts them short.
fn sides(problem: &Problem, index: usize) -> (String, String) {
    let (quantity, next) = (&problem.quantities[index], problem.quantities.get(index + 1));
    let previous = index.checked_sub(1).map(|previous| &problem.quantities[previous]);
    let before = problem.excerpt(previous.map_or(0, |one| one.span.end)..quantity.measure_span.start);
    let after = problem.excerpt(quantity.span.end..next.map_or(usize::MAX, |one| one.measure_span.start));
    let (before, after) = (previous.map_or("", |_| "@").to_owned() + &before, after + next.map_or("", |_| "@"));
    let before = CLAUSE_END.split(&before).last().unwrap_or_default().trim_start();
    (before.to_owned(), CLAUSE_END.split(&after).next().unwrap_or_default().to_owned())
}

/// What its clause says in front of it, without a closing "is" or "of".
pub fn words_before(problem: &Problem, index: usize) -> String {
    LINK.replace(&sides(problem, index).0, "").into_owned()
}

/// The quantity's clause, with `#` in its place.
pub fn clause(problem: &Problem, index: usize) -> String {
    let (before, after) = sides(problem, index);
    format!("{}#{after}", OPENER.replace(&before, ""))
}

fn is_no_noun(word: &str) -> bool {
    NO_NOUNS.has(word) || word.strip_suffix('s').is_some_and(|bare| NO_NOUNS.has(bare))
}

/// What a quantity counts. The word behind an English number may be a verb, as in "9 fly away", so it must be plural.
pub fn things(problem: &Problem, index: usize) -> Option<String> {
    let quantity = &problem.quantities[index];
    let words = quantity.unit.as_deref()?;
    if !words.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return Some(words.to_owned());
    }
    if words.split(' ').any(is_no_noun) {
        return None;
    }
    if quantity.value == integer(1) {
        let mut plurals = problem.quantities.iter().filter(|other| other.value > integer(1));
        return plurals.find_map(|other| {
            other.unit.clone().filter(|plural| PLURAL.is_match(plural) && stem(plural) == stem(words))
        });
    }
    PLURAL.is_match(words).then(|| words.to_owned())
}

/// Whether no noun follows it, so that it counts what the story has just counted.
pub fn is_bare(problem: &Problem, index: usize) -> bool {
    let quantity = &problem.quantities[index];
    let first_word = quantity.unit.as_deref().and_then(|words| words.split(' ').next());
    problem.language == Some(Language::En) && quantity.measure.is_none() && first_word.is_none_or(is_no_noun)
}

/// What a quantity is counted for. In "5 children each hold 2 balloons" only the balloons are a rate.
pub fn per(problem: &Problem, index: usize) -> Option<String> {
    let (own, (before, after)) = (&problem.quantities[index].per, sides(problem, index));
    let is_shared = after.ends_with('@') && problem.quantities.get(index + 1).is_some_and(|next| next.per == *own);
    if EACH_OF.is_match(&before) || is_shared && after.contains(" each ") {
        return None;
    }
    own.clone().or_else(|| GROUP_SIZE.is_match(&before).then(String::new))
}

/// What happens to a quantity, with `#` in its place: "selling # on Monday".
fn event(rules: &Rules, problem: &Problem, index: usize) -> Option<String> {
    let clause = clause(problem, index);
    let occasion = OCCASION.captures(&clause).and_then(|found| found.name("occasion"));
    Some(applied(rules, problem, &clause)? + occasion.map_or("", |words| words.as_str()))
}

pub fn loss(problem: &Problem, index: usize) -> Option<String> {
    event(&LOSSES, problem, index)
}

pub fn gain(problem: &Problem, index: usize) -> Option<String> {
    event(&GAINS, problem, index)
}

/// "Hope has 5 fewer than Ruby", as the subject, the operator that finds it from the object, and the object.
pub fn comparison(problem: &Problem, index: usize) -> Option<[String; 3]> {
    let told = applied(&COMPARISONS, problem, &clause(problem, index))?;
    let parts: [&str; 3] = itertools::Itertools::collect_array(told.split('|'))?;
    (!parts.iter().any(|part| PRONOUNS.has(part))).then(|| parts.map(String::from))
}

/// The clause that asks, as it was sent where it can be found there.
fn asking(problem: &Problem, clause: &str) -> Option<String> {
    let start = problem.sent.to_ascii_lowercase().rfind(clause);
    let words = start.map_or(clause, |start| &problem.sent[start..start + clause.len()]);
    (words.chars().count() <= LONGEST_QUESTION).then(|| OPENER.replace(words, "").into_owned())
}

/// A name for what a question asks: "the cost of the ruler", or else the question itself.
pub fn result(problem: &Problem, clause: &str) -> Option<String> {
    applied(&RESULTS, problem, &asking(problem, clause)?)
}

/// The sentence that makes x the answer to a question.
pub fn unknown(problem: &Problem, clause: &str) -> Option<String> {
    let last = problem.questions.last().map(|last| problem.excerpt(last.span.clone())).unwrap_or_default();
    let words = asking(problem, clause).filter(|words| !words.is_empty());
    applied(&UNKNOWNS, problem, words.as_deref().unwrap_or(last.trim().trim_end_matches('.')))
}

/// An unknown's label, as a sentence can hold it.
pub fn label(problem: &Problem, label: &str) -> String {
    applied(&LABELS, problem, label).unwrap_or_else(|| label.to_owned())
}

/// A span of the text as it was sent, widened to whole sentences; in Chinese, whose sentences run on, to clauses.
pub fn sentences(problem: &Problem, span: Range<usize>) -> Range<usize> {
    let place = |byte: usize| problem.sent[..byte].chars().count();
    let (mut start, mut end) = (0, problem.sent.chars().count());
    for mark in SENTENCE_END.captures_iter(&problem.sent).filter_map(|found| found.iter().skip(1).flatten().next()) {
        if place(mark.end()) <= span.start {
            start = place(mark.end());
        } else if place(mark.start()) >= span.end {
            end = place(mark.start());
            break;
        }
    }
    start..end
}
