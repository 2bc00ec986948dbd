//! The unit of a quantity, and of the answer.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use rustc_hash::FxHashMap;

use super::clean::is_chinese;
use super::reading::Reading;
use super::tracked::Tracked;
use super::{Kind, Quantity};
use crate::language::{Language, Words, entry, pattern_of, phrases, words};
use crate::math::integer;
use crate::units::{Dimension, Measure, Vocabulary};

static PASSED_OVER: LazyLock<Words> = words!("counting.passed_over");
static CLASSIFIERS: LazyLock<Words> = words!("counting.classifiers");
static UNIT_WORD: LazyLock<Regex> = phrases!("counting.unit_word");
static POWERED_SYMBOL: LazyLock<Regex> = phrases!("counting.powered_symbol");
static SYMBOL: LazyLock<Regex> = phrases!("counting.symbol");
static SPELLED_OUT: LazyLock<Words> = words!("counting.spelled_out");
static BEFORE_SHARE: LazyLock<Words> = words!("counting.before_share");
static ASKED_IN: LazyLock<Regex> = phrases!("counting.asked_in");
static FRACTION_FOLLOWS: LazyLock<Words> = words!("counting.fraction_follows");
static NOT_UNITS: LazyLock<Words> = words!("counting.not_units");
static QUALIFIERS: LazyLock<Words> = words!("counting.qualifiers");

/// The table's names, their squares and cubes, and the classifiers, by their first character and longest first.
static CHINESE_UNITS: LazyLock<FxHashMap<char, Vec<String>>> = LazyLock::new(|| {
    let is_known = |name: &String| !name.starts_with(|first: char| !is_chinese(first)) && !PASSED_OVER.has(name);
    let mut names: Vec<String> = CLASSIFIERS.iter().map(String::from).collect();
    for measure in Measure::all() {
        let is_length = measure.dimension == Dimension::Length && measure.power == 1;
        for name in measure.names().filter(is_known) {
            let powers = ["2", "3"].map(|digit| format!("{}{name}", power(Some(digit), Language::Zh)));
            names.extend(powers.into_iter().filter(|name| is_length && is_known(name)));
            names.push(name);
        }
    }
    let longest_first = names.into_iter().sorted_by_key(|name| Reverse(name.len()));
    longest_first.into_group_map_by(|name| name.chars().next().unwrap_or_default()).into_iter().collect()
});
static YUAN_SIGN: LazyLock<Regex> = crate::pattern!(r"(?<it>(?:¥|rmb) ?)[0-9.]");
static YUAN_AMOUNT: LazyLock<Regex> = phrases!("counting.yuan_amount");
static COUNTED: LazyLock<Regex> = phrases!("counting.counted");
static ASKED: LazyLock<Regex> = phrases!("counting.asked");

/// Questions that ask for a dimension without naming a unit.
static IMPLIED: LazyLock<[(Regex, Dimension); 4]> = LazyLock::new(|| {
    let kinds = [
        ("counting.asks_length", Dimension::Length),
        ("counting.asks_mass", Dimension::Mass),
        ("counting.asks_age", Dimension::Calendar),
        ("counting.asks_money", Dimension::Money),
    ];
    kinds.map(|(key, dimension)| (pattern_of(key), dimension))
});

/// The word that makes a unit of length square or cubic.
fn power(digit: Option<&str>, language: Language) -> &'static str {
    match digit {
        Some("2") => entry(language, "counting.square_word"),
        Some(_) => entry(language, "counting.cubic_word"),
        None => "",
    }
}

/// The table's unit that has exactly this name.
fn measure(name: &str, vocabulary: &Vocabulary) -> Option<&'static Measure> {
    vocabulary.unit_at(name).filter(|(_, length)| *length == name.len())?.0.simple()
}

/// Whether an answer can be given in this word: "miles" or "km", but not "mile" or "dimes".
fn suits_answer(word: &str, measure: &Measure) -> bool {
    let is_singular =
        word.len() > 3 && word.is_ascii() && !word.ends_with('s') && word != measure.name(Language::En, true);
    !measure.coin && !is_singular && !NOT_UNITS.has(word)
}

/// The unit that a Chinese text starts with.
pub fn chinese_unit(text: &str) -> Option<&str> {
    let names = CHINESE_UNITS.get(&text.chars().next()?)?;
    names.iter().find_map(|name| text.starts_with(name).then(|| &text[..name.len()]))
}

fn counted(text: &str) -> Option<&str> {
    let words = COUNTED.captures(text)?.get(1)?.as_str();
    words.split(' ').all(|word| word == "per" || !NOT_UNITS.has(word)).then_some(words)
}

/// The word for what the number before `text` counts.
pub fn unit_at(text: &str) -> Option<&str> {
    let Some(found) = UNIT_WORD.captures(text) else { return chinese_unit(text) };
    let word = found.get(1)?;
    if QUALIFIERS.has(word.as_str()) {
        return unit_at(&text[word.end()..]);
    }
    Some(word.as_str()).filter(|word| !NOT_UNITS.has(word))
}

/// Writes `5cm2` as "5 square cm", and in Chinese every symbol as its name: the words that the training sets use.
pub fn spell_out(text: &mut Tracked, language: Language) {
    let power = |digit: Option<regex::Match>| power(digit.map(|digit| digit.as_str()), language);
    let measure = |symbol: &str| measure(symbol, &Vocabulary::default());
    if language == Language::En {
        text.rewrite(&POWERED_SYMBOL, |found| Some(format!("{}{}", power(found.groups.get(3)), &found.groups[2])));
        return super::clean::tidy_spaces(text);
    }
    // Twice, because the two symbols of km/h share the slash.
    for _ in 0..2 {
        text.rewrite(&SYMBOL, |found| {
            let symbol = Some(&found.groups[2]).filter(|symbol| SPELLED_OUT.has(symbol))?;
            Some(format!("{}{}", power(found.groups.get(3)), measure(symbol)?.name(language, false)))
        });
    }
    if let Some(yuan) = Measure::by_id("yuan") {
        text.replace(&YUAN_AMOUNT, &format!("{}${{it}}", yuan.name(language, false)));
    }
    text.replace(&YUAN_SIGN, "");
}

pub fn of_quantity(text: &str, bytes: Range<usize>, reading: &Reading) -> Option<String> {
    // In Chinese, what follows a share of something is a verb.
    let is_share =
        reading.kind == Kind::Percent || reading.kind == Kind::Fraction && BEFORE_SHARE.ends(&text[..bytes.start]);
    if is_share || reading.is_unitless() {
        return None;
    }
    let (word, things) = (unit_at(&text[bytes.end..]), counted(&text[bytes.end..]));
    let things = things.filter(|things| word.is_some_and(|word| things.starts_with(word)) && !things.contains(" per "));
    let sign = text[..bytes.start].trim_end().chars().next_back().filter(|sign| "$£€¥₹".contains(*sign));
    let unit = sign.map(String::from).or_else(|| {
        word.map(|word| things.filter(|_| word.len() > 3 && reading.value > integer(1)).unwrap_or(word).to_owned())
    });
    let unit = format!("{} {}", reading.suffix, unit.unwrap_or_default());
    Some(if unit.is_ascii() { unit.trim().to_owned() } else { unit.replace(' ', "") }).filter(|unit| !unit.is_empty())
}

/// Where a question such as "how far" names no unit, the one unit of that kind among the quantities.
pub fn implied(text: &str, quantities: &[Quantity], vocabulary: &Vocabulary) -> Option<String> {
    let (_, dimension) = IMPLIED.iter().find(|(asks, _)| asks.is_match(text))?;
    let fits = |word: &&str| {
        measure(word, vocabulary)
            .is_some_and(|own| own.dimension == *dimension && own.power == 1 && suits_answer(word, own))
    };
    let words = quantities.iter().filter_map(|quantity| quantity.unit.as_deref()?.split('/').next());
    words.filter(fits).all_equal_value().ok().map(String::from)
}

/// The unit that the last question names.
pub fn asked(text: &str, vocabulary: &Vocabulary) -> Option<String> {
    if let Some(found) = ASKED_IN.captures(text)
        && measure(&found[2], vocabulary).is_some_and(|measure| suits_answer(&found[2], measure))
    {
        return Some(found[1].to_owned());
    }
    let found = ASKED.captures_iter(text).last()?;
    let rest = &text[found.get_match().end()..];
    let unit = counted(rest).or(chinese_unit(rest).filter(|_| !FRACTION_FOLLOWS.starts(rest)));
    match (found.get(1), unit) {
        (Some(magnitude), unit) => Some(format!("{}{}", magnitude.as_str(), unit.unwrap_or_default())),
        (None, unit) => unit.map(String::from),
    }
}
