//! Keeps test problems out of dev, and both out of training.

use std::collections::HashMap;

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::{Record, Split};
use crate::text::Problem;

/// The text in NFKC and lower case, without digits, spaces or punctuation.
pub fn key(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).filter(|c| c.is_alphabetic()).collect()
}

/// The second key sees through numbers written as words, and through markup.
fn keys(text: &str) -> Vec<String> {
    std::iter::once(key(text)).chain(Problem::read(text).map(|problem| key(&problem.masked))).collect()
}

/// Dev for a tenth of all texts. It goes by key, so that copies in two sets fall on the same side.
pub fn tenth_as_dev(text: &str) -> Split {
    let digest = Sha256::digest(key(text));
    if u16::from_be_bytes([digest[0], digest[1]]) % 10 == 0 { Split::Dev } else { Split::Train }
}

/// The most protected split that holds each key.
pub struct Guard(HashMap<String, Split>);

impl Guard {
    pub fn new<'a>(records: impl IntoIterator<Item = &'a Record>) -> Self {
        let mut held = HashMap::new();
        for record in records.into_iter().filter(|record| record.split != Split::Train) {
            for key in keys(&record.text) {
                let split = held.entry(key).or_insert(record.split);
                *split = record.split.max(*split);
            }
        }
        Self(held)
    }

    /// The split that rules this text out of `split`, if any.
    pub fn clash(&self, text: &str, split: Split) -> Option<Split> {
        keys(text).iter().filter_map(|key| self.0.get(key).copied()).max().filter(|held| *held > split)
    }
}

/// The records of `split`, less those that a more protected split holds.
pub fn remove_overlap(records: Vec<Record>, split: Split) -> Vec<Record> {
    let guard = Guard::new(records.iter().filter(|record| record.split > split));
    let is_free = |record: &Record| split == Split::Test || guard.clash(&record.text, split).is_none();
    records.into_iter().filter(|record| record.split == split && is_free(record)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_with_other_numbers_or_spelling_clashes() {
        let record = |split, text| Record::new("", split, text, None, vec![]);
        let guard =
            Guard::new(&[record(Split::Test, "Bo has 5 figs. How many?"), record(Split::Dev, "有5个梨，还剩几个？")]);
        assert_eq!(guard.clash("BO HAS 7.5 FIGS how many", Split::Train), Some(Split::Test));
        assert_eq!(guard.clash("Bo has nine figs. How many?", Split::Dev), Some(Split::Test));
        assert_eq!(guard.clash("有 ８ 个梨,还剩几个.", Split::Train), Some(Split::Dev));
        assert_eq!(guard.clash("有5个梨，还剩几个？", Split::Dev), None);
        assert_eq!(guard.clash("Bo has 5 plums. How many?", Split::Train), None);
    }
}
