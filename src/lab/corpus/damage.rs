//! Texts that must be refused: real problems with something taken away, and model-written ones.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;

use super::clauses::{clauses, story_and_question};
use super::row::{REFUSALS, Row};
use super::stories::QUESTIONS;
use super::{Record, Split, overlap};
use crate::language::{Language, Words, entry, words};
use crate::text::{Kind, Problem, stem};
use crate::units::Vocabulary;

static IN_ANY_QUESTION: LazyLock<Words> = words!("corpus.in_any_question");
static BEFORE_PERSON: LazyLock<Words> = words!("corpus.before_person");
static GENERAL_THINGS: LazyLock<Words> = words!("corpus.general_things");

const WRITTEN: &str = include_str!("../../../data/refusals.toml");
/// Sets whose problems state one plain question last, so that damage leaves no way to solve them.
const PLAIN_SOURCES: [(&str, f32); 9] = [
    ("intermwp", 0.25),
    ("math23k", 0.25),
    ("fomas", 0.8),
    ("mawps", 0.8),
    ("gsm8k", 0.1),
    ("ccf", 0.1),
    (super::WRITTEN, 0.3),
    ("generated", 0.25),
    (QUESTIONS, 0.35),
];

/// The text without one of the quantities that its solution needs: its clause is gone, or it says "some".
fn without_a_quantity(row: &Row, problem: &Problem, rng: &mut Rng) -> Option<String> {
    let needed = row.prefix.iter().filter_map(|token| token.strip_prefix('N')?.parse::<usize>().ok()).collect_vec();
    let quantity = problem.quantities.get(rng.choice(needed)?)?;
    let characters = row.text.chars().collect_vec();
    let (before, after) =
        (String::from_iter(&characters[..quantity.span.start]), String::from_iter(&characters[quantity.span.end..]));
    let parts = clauses(&row.text);
    let holder = parts
        .iter()
        .scan(0, |end, part| Some(*end + part.len()).inspect(|next| *end = *next))
        .position(|end| end > before.len())?;
    if rng.bool() && parts.len() > 2 && holder + 1 < parts.len() {
        return Some([&parts[..holder], &parts[holder + 1..]].concat().concat());
    }
    let unit = quantity.unit.as_deref().filter(|_| quantity.kind == Kind::Whole)?;
    Some(match problem.language? {
        Language::Zh if rng.bool() => format!("{before}{}{after}", entry(Language::Zh, "corpus.some_units")),
        Language::Zh => format!("{before}{}{}", entry(Language::Zh, "corpus.some_amount"), after.strip_prefix(unit)?),
        Language::En if unit == "$" => {
            format!("{}{}{after}", before.trim_end_matches('$'), entry(Language::En, "corpus.some_amount"))
        }
        Language::En => {
            format!("{before}{}{after}", rng.choice(entry(Language::En, "corpus.some_units").split(',').collect_vec())?)
        }
    })
}

/// The story with another problem's question, which shares none of its longer words or characters.
fn with_a_foreign_question(row: &Row, other: &Row) -> Option<String> {
    let ((story, _), (_, question)) = (story_and_question(&row.text)?, story_and_question(&other.text)?);
    let things = match (story.is_ascii(), question.is_ascii()) {
        (true, true) => vec![Problem::read(question).ok()?.question.unit?],
        (false, false) => question
            .chars()
            .filter(|c| c.is_alphabetic() && !IN_ANY_QUESTION.has(&c.to_string()))
            .map(String::from)
            .collect(),
        _ => return None,
    };
    let foreign = things.iter().filter(|thing| !story.to_lowercase().contains(stem(thing))).count();
    (foreign >= if story.is_ascii() { 1 } else { 4 }).then(|| story + question)
}

/// The question is about someone whom the story does not mention.
fn about_a_stranger(row: &Row, rng: &mut Rng) -> Option<String> {
    let (story, question) = story_and_question(&row.text)?;
    let names = entry(if story.is_ascii() { Language::En } else { Language::Zh }, "corpus.names");
    let stranger = rng.choice(names.split_whitespace().filter(|name| !row.text.contains(name)).collect_vec())?;
    let mut words = question.split(|c: char| !c.is_alphabetic());
    let asked = match story.is_ascii() {
        true => words.tuple_windows().find_map(|(verb, name)| {
            (BEFORE_PERSON.has(verb) && name.len() > 2 && name.starts_with(char::is_uppercase)).then_some(name)
        }),
        false => words.find_map(|clause| names.split_whitespace().find(|name| clause.contains(name))),
    };
    asked.filter(|name| story.contains(name)).map(|name| format!("{story}{}", question.replace(name, stranger)))
}

/// The question counts another problem's things in place of the story's own.
fn about_other_things(row: &Row, other: &Row) -> Option<String> {
    let thing = |row: &Row| {
        let problem = Problem::read(&row.text).ok()?;
        let counted = |unit: &String| problem.quantities.iter().any(|quantity| quantity.unit.as_ref() == Some(unit));
        problem.question.unit.clone().filter(|unit| unit.len() > 3 && counted(unit) && !is_general(unit))
    };
    let (story, question) = story_and_question(&row.text).filter(|(story, _)| story.is_ascii())?;
    let (own, foreign) = (thing(row)?, thing(other).filter(|thing| thing.is_ascii())?);
    (question.contains(&own) && !row.text.to_lowercase().contains(stem(&foreign)))
        .then(|| format!("{story}{}", question.replace(&own, &foreign)))
}

/// A measure, or a word that may well stand for a story's own things.
fn is_general(word: &str) -> bool {
    let is_measure =
        Vocabulary::default().unit_at(word).is_some_and(|(unit, _)| unit.simple().is_some_and(|measure| !measure.coin));
    is_measure || GENERAL_THINGS.has(word)
}

pub fn unanswerable(rows: &[(Split, Row)], rng: &mut Rng) -> Vec<(Record, &'static str)> {
    let record = |source, split, text: &str, index: usize| Record {
        source,
        ..Record::new(index, split, text, None, Vec::new())
    };
    let mut made = Vec::new();
    for (index, (split, row)) in rows.iter().enumerate() {
        if !PLAIN_SOURCES.iter().any(|(source, share)| *source == row.source && rng.f32() < *share) {
            continue;
        }
        let (text, reason) = match rng.u8(..10) {
            0 | 1 => (story_and_question(&row.text).map(|(story, _)| story), "no_question"),
            2..=5 => (
                Problem::read(&row.text).ok().and_then(|problem| without_a_quantity(row, &problem, rng)),
                "missing_information",
            ),
            6 => (about_a_stranger(row, rng), "missing_information"),
            way => {
                let damage = if way == 7 { about_other_things } else { with_a_foreign_question };
                let neighbours = rows[index..].iter().skip(rng.usize(60..200)).filter(|(other, _)| other == split);
                (neighbours.take(5).find_map(|(_, other)| damage(row, other)), "missing_information")
            }
        };
        made.extend(text.map(|text| (record("damaged", *split, &text, made.len()), reason)));
    }
    let written: BTreeMap<String, Vec<String>> = toml::from_str(WRITTEN).expect("the tests load the refusals");
    for reason in REFUSALS {
        for text in written.get(reason).into_iter().flatten() {
            made.push((record("refusals", overlap::tenth_as_dev(text), text, made.len()), reason));
        }
    }
    made
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{integer, parse_infix};

    #[test]
    fn damage_takes_away_the_question_or_a_needed_quantity() {
        let text = "Bo has 13 figs. Al has 17 figs. How many figs are there?";
        let record = Record {
            source: "mawps",
            ..Record::new(0, Split::Train, text, parse_infix("13 + 17").ok(), vec![integer(30)])
        };
        let rows = (0..60)
            .map(|_| (Split::Train, crate::lab::corpus::lessons::rows(&record).unwrap().remove(0)))
            .collect_vec();
        let made = unanswerable(&rows, &mut Rng::with_seed(1));
        for (record, reason) in made.iter().filter(|(record, _)| record.source == "damaged") {
            let intact = (record.text.contains("13") && record.text.contains("17"), record.text.ends_with('?'));
            assert_eq!(intact, if *reason == "no_question" { (true, false) } else { (false, true) }, "{}", record.text);
        }
        assert_eq!(made.iter().map(|(_, reason)| reason).unique().count(), REFUSALS.len() - 1);
    }

    #[test]
    fn a_question_can_turn_to_what_was_never_mentioned() {
        let row = |text| Row::refused(&Record::new(0, Split::Train, text, None, Vec::new()), "").unwrap();
        let figs = row("Bruno has 13 figs and eats 4. How many figs does Bruno have?");
        let asked = about_a_stranger(&figs, &mut Rng::with_seed(1)).unwrap();
        assert_eq!(asked.matches("Bruno").collect_vec().len(), 1, "{asked}");
        assert_eq!(
            about_other_things(&figs, &row("Al owns 9 kites and sells 2. How many kites are left?")).as_deref(),
            Some("Bruno has 13 figs and eats 4. How many kites does Bruno have?")
        );
        assert_eq!(about_other_things(&figs, &row("Al owns 9 items and sells 2. How many items are left?")), None);
    }
}
