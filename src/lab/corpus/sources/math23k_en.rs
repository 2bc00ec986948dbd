//! Math23K in English, by machine. A translation has a key of its own, so the overlap guard cannot see what it is:
//! it is imported only after its original has been kept for training.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::super::report::Dropped;
use super::{CorpusError, Record, Split, overlap, read_rows, untokenised};
use crate::language::{Language, phrases, rules};
use crate::math::parse_decimal;
use crate::text::Problem;

pub const SOURCE: &str = "math23k_en";

static REPAIRS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| rules(Language::En, "corpus.translation_repairs"));
static NUMBER: LazyLock<Regex> = crate::pattern!(r"[0-9]+(?:\.[0-9]+)?");
static ASKS: LazyLock<Regex> = phrases!("corpus.asks");
static GARBLED: LazyLock<Regex> = phrases!("corpus.garbled");

fn as_typed(tokenised: &str) -> String {
    let repair = |text: String, (pattern, template): &(Regex, &str)| pattern.replace_all(&text, *template).into_owned();
    untokenised(&REPAIRS.iter().fold(tokenised.to_owned(), repair))
}

/// Math23K writes even "a" and "both" in digits, so a translation may do without a 1 or a 2.
fn lost_a_number(original: &str, text: &str) -> bool {
    let written = NUMBER.find_iter(text).filter_map(|number| parse_decimal(number.as_str())).collect_vec();
    let needed = NUMBER.find_iter(original).map(|number| number.as_str()).filter(|number| !["1", "2"].contains(number));
    let mut missing = needed.filter_map(parse_decimal).filter(|value| !written.contains(value));
    missing.any(|value| !Problem::read(text).is_ok_and(|problem| problem.values().contains(&value)))
}

fn stutters(text: &str) -> bool {
    let words = text.split_whitespace().collect_vec();
    (2..=6).any(|length| words.windows(2 * length).any(|run| run[..length] == run[length..]))
}

fn translate(texts: &[String], records: &[Record], kept: &[&Record]) -> Vec<Result<Record, Dropped>> {
    let trained = |source| kept.iter().filter(move |record| record.source == source && record.split == Split::Train);
    let by_id: HashMap<_, _> = trained("math23k").map(|record| (&record.id, *record)).collect();
    // Of a problem that both sets have, InterMWP's copy is the one with formulas.
    let labelled: HashMap<_, _> =
        trained("intermwp").map(|record| ((overlap::key(&record.text), &record.answers), *record)).collect();
    let mut translations = Vec::new();
    for original in records.iter().filter(|record| record.source == "math23k") {
        let index = original.id.parse::<usize>().ok().and_then(|id| id.checked_sub(1));
        let Some(text) = index.and_then(|index| texts.get(index)).map(|text| as_typed(text)) else { continue };
        let twin = labelled.get(&(overlap::key(&original.text), &original.answers));
        translations.push(match twin.or(by_id.get(&original.id)).filter(|_| original.split == Split::Train) {
            None => Err(Dropped::WithItsOriginal),
            Some(_) if !ASKS.is_match(&text) || GARBLED.is_match(&text) || stutters(&text) => Err(Dropped::Garbled),
            Some(_) if lost_a_number(&original.text, &text) => Err(Dropped::Garbled),
            Some(solved) => Ok(Record {
                source: SOURCE,
                formulas: solved.formulas.clone(),
                ..Record::new(&original.id, Split::Train, &text, solved.equation.clone(), solved.answers.clone())
            }),
        });
    }
    translations
}

/// A translation for each Math23K problem of `records`, or why it is left out. `kept` are those that the corpus took.
pub fn import(data: &Path, records: &[Record], kept: &[&Record]) -> Result<Vec<Result<Record, Dropped>>, CorpusError> {
    let folder = data.join(SOURCE);
    let texts = if folder.is_dir() { read_rows(&folder.join("mwp.json"))? } else { Vec::new() };
    Ok(translate(&texts, records, kept))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::Formula;
    use crate::math::{integer, parse_infix};

    fn record(source: &'static str, id: usize, split: Split, text: &str) -> Record {
        Record { source, ..Record::new(id, split, text, parse_infix("6 * 7").ok(), vec![integer(42)]) }
    }

    /// The outcome for each Math23K record, where the corpus keeps what the overlap guard allows.
    fn outcomes(records: &[Record], text: &str) -> Vec<Result<Record, Dropped>> {
        let guard = overlap::Guard::new(records);
        let kept = records.iter().filter(|record| guard.clash(&record.text, record.split).is_none()).collect_vec();
        translate(&vec![text.to_owned(); records.len()], records, &kept)
    }

    #[test]
    fn tokenising_is_undone() {
        assert_eq!(
            as_typed("Bo ' s 200 - meter rope ( new ) lost 2 ( 1 / 6 ) m , or 5 % . The rest = how many meters ?"),
            "Bo's 200-meter rope (new) lost 2 1/6 m, or 5%. The rest is how many meters?"
        );
    }

    #[test]
    fn a_translation_is_dropped_with_its_original() {
        let records = [
            record("math23k", 1, Split::Train, "每盒6个梨，7盒有几个？"),
            record("math23k", 2, Split::Test, "每袋6个桃，7袋有几个？"),
            record("math23k", 3, Split::Dev, "每筐6个瓜，7筐有几个？"),
            record("math23k", 4, Split::Train, "每盘6个枣，7盘有几个？"),
            record("intermwp", 9, Split::Test, "每盘8个枣，9盘有几个？"),
        ];
        let reasons = outcomes(&records, "How many are 7 lots of 6 ?").into_iter().map(Result::err).collect_vec();
        let dropped = Some(Dropped::WithItsOriginal);
        assert_eq!(reasons, [None, dropped, dropped, dropped]);
    }

    #[test]
    fn a_sound_translation_takes_intermwps_labels() {
        let (text, formulas) = ("每盒6个梨，7盒有几个？", Some(vec![Formula::by_id("equal_groups.total")]));
        let records = [
            Record { formulas, ..record("intermwp", 9, Split::Train, text) },
            record("math23k", 1, Split::Train, text),
        ];
        assert!(outcomes(&records, "How many are seven lots of 6 ?")[0].as_ref().unwrap().formulas.is_some());
        for garbled in ["How many are lots of 6 ?", "There are 7 lots of 6 .", "How many are 7 lots of lots of 6 ?"] {
            assert_eq!(outcomes(&records, garbled)[0].as_ref().err(), Some(&Dropped::Garbled), "{garbled}");
        }
    }
}
