//! What the template engine sees of a problem: its words, and each quantity's type, unit and owner (the paper's 3.3 and 3.4).
//!
//! The paper takes owners and question keywords from a dependency parse. The stand-in is the nearest content word.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::{Key, key, named, sequence};
use crate::math::Value;
use crate::text::{Kind, Problem, Quantity, Word, stem};

static UNIT_TYPE: LazyLock<FxHashMap<String, Key>> = LazyLock::new(|| {
    let types: FxHashMap<String, String> =
        toml::from_str(include_str!("unit_types.toml")).expect("the tests load the unit types");
    types.iter().flat_map(|(name, units)| units.split(' ').map(|unit| (stem(unit).to_owned(), key(name)))).collect()
});
const KEYWORDS: usize = 4;
/// Words on each side that may name what a quantity belongs to.
const NEARBY: usize = 5;
pub const EDGE: Key = key("<edge>");

/// Which of the paper's groups of features are in use. Only the ablations leave one out.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Without {
    #[default]
    Nothing,
    Textual,
    Quantity,
    Question,
    Solution,
}

pub struct Mention {
    /// Its place among the words.
    pub at: usize,
    pub value: f64,
    pub kind: Kind,
    pub unit: Option<Key>,
    pub unit_type: Key,
    pub per: Option<Key>,
    pub owner: Key,
    /// The content words close by in its clause.
    pub nearby: Vec<Key>,
    pub clause: usize,
    pub sentence: usize,
    pub asks: bool,
    /// An earlier quantity has the same value.
    pub repeats: bool,
}

pub struct Reading {
    /// Stems. A quantity is one word, the same for all but percentages.
    pub words: Vec<Key>,
    pub mentions: Vec<Mention>,
    /// The words of the clauses that ask.
    pub question: Vec<Key>,
    pub keywords: Vec<Key>,
}

fn mention(problem: &Problem, words: &[Word], at: usize, index: usize) -> Mention {
    let (quantity, word): (&Quantity, _) = (&problem.quantities[index], &words[at]);
    let names = |other: &&Word| other.clause == word.clause && other.is_content();
    let before = words[..at].iter().rev().take(NEARBY).filter(names);
    let nearby =
        before.chain(words[at..].iter().take(NEARBY + 1).filter(names)).map(|word| key(word.stem())).collect_vec();
    let unit = quantity.unit.as_deref().map(stem);
    Mention {
        at,
        value: Value::Exact(quantity.value.clone()).to_f64(),
        kind: quantity.kind,
        unit: unit.map(key),
        unit_type: match unit {
            _ if quantity.kind == Kind::Percent => key("percent"),
            _ if quantity.multiplies => key("times"),
            Some(unit) => UNIT_TYPE.get(unit).copied().unwrap_or(key("things")),
            None => key(if quantity.kind == Kind::Fraction { "fraction" } else { "bare" }),
        },
        per: quantity.per.as_deref().map(stem).map(key),
        owner: nearby.iter().copied().find(|word| Some(*word) != unit.map(key)).unwrap_or(EDGE),
        nearby,
        clause: word.clause,
        sentence: word.sentence,
        asks: word.asks,
        repeats: problem.quantities[..index].iter().any(|earlier| earlier.value == quantity.value),
    }
}

/// The paper's unit sequence, and its normalised form, which only says which units are the same.
pub fn unit_sequences<'a>(mentions: impl Iterator<Item = &'a Mention> + Clone) -> [Key; 2] {
    let first_like = |own: &Mention| {
        mentions.clone().take_while(|m| (m.unit, m.unit_type) != (own.unit, own.unit_type)).count() as Key
    };
    [
        sequence(key("units"), mentions.clone().map(|mention| mention.unit_type)),
        sequence(key("normalised units"), mentions.clone().map(first_like)),
    ]
}

impl Reading {
    pub fn new(problem: &Problem) -> Self {
        let words = problem.words();
        let word_key = |word: &Word| match word.quantity {
            Some(index) => named!("number", problem.quantities[index].kind == Kind::Percent),
            None => key(word.stem()),
        };
        let places = words.iter().enumerate().filter_map(|(at, word)| Some((at, word.quantity?)));
        let asking = words.iter().filter(|word| word.asks);
        Self {
            words: words.iter().map(word_key).collect(),
            mentions: places.map(|(at, index)| mention(problem, &words, at, index)).collect(),
            question: asking.clone().map(word_key).collect(),
            keywords: asking.filter(|word| word.is_content()).map(word_key).unique().take(KEYWORDS).collect(),
        }
    }

    /// The word `offset` places from `at`.
    pub fn word(&self, at: usize, offset: isize) -> Key {
        at.checked_add_signed(offset).and_then(|place| self.words.get(place)).copied().unwrap_or(EDGE)
    }

    /// How many different values the quantities have.
    pub fn distinct(&self) -> usize {
        self.mentions.iter().filter(|mention| !mention.repeats).count()
    }

    /// The unit sequence, the normalised one, the owners, and the number of quantities.
    pub fn slot_types(&self) -> [Key; 4] {
        let [units, normalised] = unit_sequences(self.mentions.iter());
        [units, normalised, sequence(key("owners"), self.mentions.iter().map(|m| m.owner)), self.distinct() as Key]
    }

    /// What two problems' word overlap is measured on. Sorted, each once.
    pub fn terms(&self, without: Without) -> Vec<Key> {
        let mut terms = Vec::new();
        if without != Without::Textual {
            terms.extend(&self.words);
            terms.extend(self.words.iter().tuple_windows().map(|(a, b)| named!("pair", *a, *b)));
            let around = |m: &Mention| named!("around", self.word(m.at, -1), self.word(m.at, 1));
            terms.extend(self.mentions.iter().map(around));
        }
        if without != Without::Question {
            terms.extend(self.question.iter().map(|word| named!("asks", *word)));
        }
        if without != Without::Quantity {
            let [units, normalised, _, distinct] = self.slot_types();
            terms.extend([units, normalised, named!("count", distinct)]);
            terms.extend(
                self.mentions.iter().tuple_windows().map(|(a, b)| {
                    named!("neighbours", a.unit_type, b.unit_type, a.value < b.value, a.clause == b.clause)
                }),
            );
        }
        terms.sort_unstable();
        terms.dedup();
        terms
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Trained files hold the hashes of these words, so the expectations never change.
    #[test]
    fn units_and_stems_are_those_of_format_version_1() {
        let cases = [
            ("It costs 7 dollars a week", "dollar", "money", Some("week")),
            ("It takes 7 minutes", "minut", "minutes", None),
            ("It runs 7 miles per day", "mil", "length", Some("day")),
            ("It is 7 centimetres", "centimetr", "things", None),
            ("Each box holds 7 ripe cherries", "ripe cherr", "things", Some("box")),
            ("It is 7 cents a yard", "cent", "coins", None),
            ("每小时行7km", "千米", "length", Some("小时")),
            ("做了7个小时", "个小时", "things", None),
            ("面积是7平方分米", "平方分米", "things", None),
            ("每瓶7块钱", "块", "things", Some("瓶")),
            ("重量是7千克", "千克", "amount", None),
            ("今年7周岁", "周岁", "things", None),
        ];
        for (text, unit, unit_type, per) in cases {
            let found = Reading::new(&Problem::read(text).unwrap()).mentions.remove(0);
            assert_eq!(
                (found.unit, found.unit_type, found.per),
                (Some(key(unit)), key(unit_type), per.map(key)),
                "{text}"
            );
        }
        for text in ["屏幕是7英寸", "重量是7磅", "面积是7平方公尺"] {
            assert_eq!(Reading::new(&Problem::read(text).unwrap()).mentions[0].unit, None, "{text}");
        }
    }
}
