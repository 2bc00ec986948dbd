//! Texts that must be refused: real problems with something taken away, and model-written ones.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

use super::clauses::{clauses, story_and_question};
use super::row::{REFUSALS, Row};
use super::{Record, Split, overlap};
use crate::text::{Kind, Language, Problem};

const WRITTEN: &str = include_str!("../../data/refusals.toml");
/// Sets whose problems state one plain question last, so that damage leaves no way to solve them.
const PLAIN_SOURCES: [(&str, f32); 6] =
    [("intermwp", 0.2), ("math23k", 0.2), ("fomas", 0.7), ("mawps", 0.7), ("gsm8k", 0.1), ("generated", 0.25)];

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
        Language::Zh if rng.bool() => format!("{before}若干{after}"),
        Language::Zh => format!("{before}一些{}", after.strip_prefix(unit)?),
        Language::En if unit == "$" => format!("{}some money{after}", before.trim_end_matches('$')),
        Language::En => format!("{before}{}{after}", rng.choice(["some", "some", "several", "a few"])?),
    })
}

/// The story with another problem's question, which shares none of its longer words or characters.
fn with_a_foreign_question(row: &Row, other: &Row) -> Option<String> {
    let ((story, _), (_, question)) = (story_and_question(&row.text)?, story_and_question(&other.text)?);
    let things = match (story.is_ascii(), question.is_ascii()) {
        (true, true) => vec![Problem::read(question).ok()?.question.unit?],
        (false, false) => question
            .chars()
            .filter(|c| c.is_alphabetic() && !"多少几一共有还剩的是这个了每".contains(*c))
            .map(String::from)
            .collect(),
        _ => return None,
    };
    let foreign = things.iter().filter(|thing| !story.to_lowercase().contains(thing.trim_end_matches('s'))).count();
    (foreign >= if story.is_ascii() { 1 } else { 4 }).then(|| story + question)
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
        let (text, reason) = match rng.u8(..8) {
            0 | 1 => (story_and_question(&row.text).map(|(story, _)| story), "no_question"),
            2..=5 => (
                Problem::read(&row.text).ok().and_then(|problem| without_a_quantity(row, &problem, rng)),
                "missing_information",
            ),
            _ => {
                let neighbours = rows[index..].iter().skip(rng.usize(60..200)).filter(|(other, _)| other == split);
                (neighbours.take(5).find_map(|(_, other)| with_a_foreign_question(row, other)), "missing_information")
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
        let rows = (0..60).map(|_| (Split::Train, Row::solved(&record).unwrap())).collect_vec();
        let made = unanswerable(&rows, &mut Rng::with_seed(1));
        for (record, reason) in made.iter().filter(|(record, _)| record.source == "damaged") {
            let intact = (record.text.contains("13") && record.text.contains("17"), record.text.ends_with('?'));
            assert_eq!(intact, if *reason == "no_question" { (true, false) } else { (false, true) }, "{}", record.text);
        }
        assert_eq!(made.iter().map(|(_, reason)| reason).unique().count(), REFUSALS.len() - 1);
    }
}
