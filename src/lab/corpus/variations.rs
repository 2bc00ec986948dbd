//! More English problems from the few that there are: the same problem with a number that is not needed, or reordered.

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;

use super::clauses::{clauses, story_and_question};
use super::{Record, Split};
use crate::language::{Words, words};
use crate::text::{Problem, stem};

static TIES: LazyLock<Words> = words!("corpus.ties");
static CONNECTIVES: LazyLock<Words> = words!("corpus.connectives");

const SOURCES: [&str; 2] = ["fomas", "mawps"];

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Adds the opening sentence of another problem, if that is about other things and other numbers.
fn with_distractor(record: &Record, other: &Record, rng: &mut Rng) -> Option<String> {
    let (story, question) = story_and_question(&record.text)?;
    let sentence = *clauses(&other.text).first().filter(|sentence| sentence.ends_with('.'))?;
    let (own, added) = (Problem::read(&record.text).ok()?, Problem::read(sentence).ok()?);
    let [quantity] = &added.quantities[..] else { return None };
    let thing = quantity.unit.as_deref().filter(|unit| unit.len() > 3 && *unit != "dollars")?;
    if own.masked.contains(stem(thing))
        || own.values().contains(&quantity.value)
        || words(sentence).iter().any(|word| TIES.has(word))
    {
        return None;
    }
    let mut sentences = clauses(&story);
    sentences.insert(rng.usize(..=sentences.len()), sentence);
    Some(sentences.iter().chain([&question]).map(|sentence| sentence.trim()).join(" "))
}

/// "A. B. How many?" becomes "A. How many if B?", so that the question is not always last.
fn question_earlier(record: &Record) -> Option<String> {
    let (story, question) = story_and_question(&record.text)?;
    let sentences = clauses(&story);
    let (last, opening) = sentences.split_last()?;
    let plain = |text: &str| !words(text).iter().any(|word| CONNECTIVES.has(word));
    (plain(question) && plain(last) && last.contains(char::is_numeric)).then(|| {
        format!(
            "{}{} if {}?",
            opening.concat(),
            question.trim_end_matches(['?', '.']),
            last.trim().trim_end_matches('.')
        )
    })
}

/// `records` must be training problems that have passed the overlap guard, since a variation gets a new key.
pub fn vary(records: &[&Record], rng: &mut Rng) -> Vec<Record> {
    let plain =
        records.iter().filter(|record| record.split == Split::Train && SOURCES.contains(&record.source)).collect_vec();
    let mut made = Vec::new();
    for record in &plain {
        let distracted = (0..5).find_map(|_| with_distractor(record, rng.choice(&plain)?, rng));
        let texts = distracted.into_iter().chain(question_earlier(record));
        made.extend(texts.map(|text| Record { source: "variations", text, ..Record::clone(record) }));
    }
    made
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(text: &str) -> Record {
        Record::new(0, Split::Train, text, None, Vec::new())
    }

    #[test]
    fn a_distractor_is_about_something_else() {
        let (figs, rng) = (record("Bo has 13 figs. He eats 4. How many are left?"), &mut Rng::with_seed(0));
        let varied = with_distractor(&figs, &record("Al owns 9 kites. How many?"), rng).unwrap();
        assert_eq!(varied.replace("Al owns 9 kites. ", ""), figs.text);
        assert_eq!(with_distractor(&figs, &record("Al owns 9 figs. How many?"), rng), None);
        assert_eq!(with_distractor(&figs, &record("Al owns 4 kites. How many?"), rng), None);
    }

    #[test]
    fn the_question_moves_before_the_last_fact() {
        let moved = question_earlier(&record("Bo has 13 figs. He eats 4. How many are left?"));
        assert_eq!(moved.as_deref(), Some("Bo has 13 figs. How many are left if He eats 4?"));
    }
}
