//! Reads phrases such as "the sum of 3 and 4" in every way that the rules allow, and keeps a meaning that all share.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::parse::{self, Chain};
use super::term::Term;
use crate::language::{self, Language};
use crate::math::{Value, integer};

/// Longer phrases are stories, and trying every split of one takes time.
const MAX_CHARACTERS: usize = 160;
const MAX_READINGS: usize = 8;

static WORD: LazyLock<Regex> = crate::pattern!(r"[a-z]{2}|\p{Han}|，|,(?:[^0-9]|$)");
static PART: LazyLock<Regex> = crate::pattern!(r"^\(?(?:[0-9. ]+%|[0-9 ]+/[0-9]+|0?\.[0-9]+|□|□/[0-9]+)\)?$");
static AMOUNT: LazyLock<Regex> = crate::pattern!(r"^(?:[0-9][0-9.,]*|[a-z□▲])$");

/// What may fill a gap of a rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Gap {
    /// `!`: any phrase, a loose one included.
    Anything,
    /// `#`: operands with signs between them.
    Sum,
    /// `@`: one operand.
    Operand,
    /// `~`: a fraction or a percentage.
    Part,
    /// `&`: a number that is no fraction or percentage.
    Amount,
}

const GAPS: [(char, Gap); 5] =
    [('!', Gap::Anything), ('#', Gap::Sum), ('@', Gap::Operand), ('~', Gap::Part), ('&', Gap::Amount)];

struct Rule {
    opening: Regex,
    /// Each with the words that follow it.
    gaps: Vec<(Gap, Regex)>,
    /// In symbols, with A, B and C for what fills the gaps.
    meaning: &'static str,
}

struct Rules {
    /// Their phrases can be operands.
    tight: Vec<Rule>,
    loose: Vec<Rule>,
}

static RULES: [LazyLock<Rules>; 2] = [LazyLock::new(|| load(Language::Zh)), LazyLock::new(|| load(Language::En))];

fn rules(language: Language, key: &str) -> Vec<Rule> {
    let gap = |sign: char| GAPS.iter().find(|(own, _)| *own == sign).map(|(_, gap)| *gap);
    let rule = |(pattern, meaning): &'static (String, String)| {
        let words = pattern.split(|sign| gap(sign).is_some()).collect_vec();
        let closing = |index: usize| if index + 1 == words.len() { "$" } else { "" };
        let following =
            (1..words.len()).map(|index| crate::compile(&format!("(?:{}){}", words[index], closing(index))));
        let gaps = pattern.chars().filter_map(gap).zip(following).collect();
        Rule { opening: crate::compile(&format!("^(?:{})", words[0])), gaps, meaning }
    };
    language::pairs(language, key).iter().map(rule).collect()
}

fn load(language: Language) -> Rules {
    Rules { tight: rules(language, "direct.tight_phrases"), loose: rules(language, "direct.loose_phrases") }
}

/// The signs outside brackets that stand between two operands. `None` where the brackets do not match.
fn signs(text: &str) -> Option<Vec<(usize, &str)>> {
    let (mut found, mut depth) = (Vec::new(), 0_usize);
    for (at, sign) in text.match_indices(['(', ')', '+', '-', '×', '÷', '/', ':']) {
        match sign {
            "(" => depth += 1,
            ")" => depth = depth.checked_sub(1)?,
            "/" if !text[..at].ends_with(' ') => {}
            _ if depth == 0 && at > 0 => found.push((at, sign)),
            _ => {}
        }
    }
    (depth == 0).then_some(found)
}

struct Reader<'a> {
    rules: &'static Rules,
    known: HashMap<(Gap, &'a str), Vec<String>>,
    has_too_many: bool,
}

impl<'a> Reader<'a> {
    /// Every way to fill `gaps` from all of `text`.
    fn fillings(&mut self, text: &'a str, gaps: &[(Gap, Regex)]) -> Vec<Vec<String>> {
        let Some(((gap, words), later)) = gaps.split_first() else { return vec![Vec::new()] };
        let mut found = Vec::new();
        for next in words.find_iter(text) {
            let rests = self.fillings(&text[next.end()..], later);
            let firsts = if rests.is_empty() { Vec::new() } else { self.readings(*gap, &text[..next.start()]) };
            found.extend(itertools::iproduct!(firsts, rests).map(|(first, rest)| [vec![first], rest].concat()));
        }
        found
    }

    fn by_rules(&mut self, text: &'a str, rules: &[Rule]) -> Vec<String> {
        let mut found = Vec::new();
        for rule in rules {
            let Some(opening) = rule.opening.find(text) else { continue };
            for filling in self.fillings(&text[opening.end()..], &rule.gaps) {
                let fill = |meaning: String, (name, own)| meaning.replace(name, &format!("({own})"));
                found.push(('A'..).zip(filling).fold(rule.meaning.to_owned(), fill));
            }
        }
        found
    }

    /// The signs keep their usual order of operations, since no brackets are put around them.
    fn sums(&mut self, text: &'a str) -> Vec<String> {
        let mut found = self.readings(Gap::Operand, text);
        for (at, sign) in signs(text).unwrap_or_default() {
            let firsts = self.readings(Gap::Operand, &text[..at]);
            let rests = if firsts.is_empty() { Vec::new() } else { self.readings(Gap::Sum, &text[at + sign.len()..]) };
            found.extend(itertools::iproduct!(firsts, rests).map(|(first, rest)| format!("{first} {sign} {rest}")));
        }
        found
    }

    fn readings(&mut self, gap: Gap, text: &'a str) -> Vec<String> {
        let (text, rules) = (text.trim(), self.rules);
        if let Some(known) = self.known.get(&(gap, text)) {
            return known.clone();
        }
        let itself = |fits: bool| Vec::from_iter((fits && !text.is_empty()).then(|| text.to_owned()));
        let mut found = match (gap, WORD.is_match(text)) {
            (Gap::Part, _) => itself(PART.is_match(text)),
            (Gap::Amount, _) => itself(AMOUNT.is_match(text)),
            (Gap::Operand, false) => itself(signs(text).is_some_and(|signs| signs.is_empty())),
            (_, false) => itself(signs(text).is_some()),
            (Gap::Operand, true) => self.by_rules(text, &rules.tight).iter().map(|own| format!("({own})")).collect(),
            (Gap::Sum, true) => self.sums(text),
            (Gap::Anything, true) => [self.readings(Gap::Sum, text), self.by_rules(text, &rules.loose)].concat(),
        };
        self.has_too_many |= found.len() > MAX_READINGS;
        found.truncate(MAX_READINGS);
        self.known.insert((gap, text), found.clone());
        found
    }
}

/// Tells readings apart by what their sides come to, with an arbitrary number for each letter.
fn meaning(chain: &Chain) -> Vec<Option<Value>> {
    let value = |term: &Term| {
        let number = |letter: char| Term::decimal(integer(u32::from(letter)) / integer(7));
        term.letters().fold(term.clone(), |term, letter| term.substituted(letter, &number(letter))).value().ok()
    };
    chain.terms.iter().map(value).collect()
}

/// `None` where the text has no reading, or two that differ.
pub fn chain(text: &str, language: Language) -> Option<Chain> {
    if !WORD.is_match(text) {
        return parse::chain(text);
    }
    if text.chars().count() > MAX_CHARACTERS {
        return None;
    }
    let mut reader = Reader { rules: &RULES[language as usize], known: HashMap::new(), has_too_many: false };
    let mut readings = vec![String::new()];
    let is_relation = |c: char| "=<>≤≥".contains(c);
    for piece in text.split_inclusive(is_relation) {
        let side = piece.trim_end_matches(is_relation);
        let longer = itertools::iproduct!(&readings, reader.readings(Gap::Anything, side));
        readings = longer.map(|(before, own)| format!("{before}{own}{}", &piece[side.len()..])).collect();
        if reader.has_too_many || readings.len() > MAX_READINGS {
            return None;
        }
    }
    let chains: Vec<Chain> = readings.iter().map(|reading| parse::chain(reading)).collect::<Option<_>>()?;
    chains.iter().map(meaning).all_equal().then(|| chains.into_iter().next())?
}
