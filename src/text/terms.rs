//! Ties each term of a ratio to what it stands for: in "cats and dogs are as 3 : 5", the 5 is the dogs'.
//!
//! A network cannot learn this pairing by order from the few ratios that it sees.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{Problem, Word};
use crate::language::{Words, pattern_of, phrases, words};

static BETWEEN: LazyLock<Words> = words!("terms.between");
static RATIO: LazyLock<Regex> = phrases!("terms.ratio");
static JOINERS: LazyLock<Words> = words!("terms.joiners");
static LETTERS: LazyLock<Words> = words!("terms.letters");
static NAME_STOPS: LazyLock<Words> = words!("terms.name_stops");
static BY_SIZE: LazyLock<[Regex; 3]> =
    LazyLock::new(|| ["terms.smallest", "terms.middle", "terms.largest"].map(pattern_of));
static BY_ORDER: LazyLock<[Regex; 3]> =
    LazyLock::new(|| ["terms.first", "terms.second", "terms.third"].map(pattern_of));

/// In words.
const LONGEST_NAME: usize = 6;
/// How far behind its amount a name may stand in a question: "for 12 ml of syrup".
const AMOUNT_REACH: usize = 3;

/// Where else the text speaks of what a term stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Term {
    pub is_asked: bool,
    /// Beside an amount.
    pub is_told: bool,
}

/// The places of each ratio's terms among the words.
fn ratios(problem: &Problem, words: &[Word]) -> Vec<Vec<usize>> {
    let has_ratio = RATIO.is_match(&problem.masked);
    let links = |word: &Word| word.text == ":" || has_ratio && BETWEEN.has(word.text);
    let places = words.iter().positions(|word| word.quantity.is_some()).collect_vec();
    let runs = places.chunk_by(|a, b| b - a == 2 && links(&words[a + 1]));
    runs.filter(|run| run.len() > 1).map(<[usize]>::to_vec).collect()
}

/// What may stand between two names of a list of `count`.
fn gaps(words: &[Word], count: usize) -> Vec<Range<usize>> {
    let gap = |(at, (before, word, after)): (usize, (&Word, &Word, &Word))| match word.text {
        _ if LETTERS.has(before.text) && LETTERS.has(word.text) => Some(at + 1..at + 1),
        _ if after.quantity.is_some() => None,
        "," => (count > 2 && !JOINERS.has(after.text)).then_some(at + 1..at + 2),
        text => JOINERS.has(text).then_some(at + usize::from(before.text != ",")..at + 2),
    };
    words.iter().tuple_windows().enumerate().filter_map(gap).collect()
}

/// The words from a gap outwards that may belong to one name.
fn reach(words: &[Word], places: impl Iterator<Item = usize>) -> Vec<usize> {
    let goes_on = |word: &Word| word.text.starts_with(char::is_alphanumeric) && !NAME_STOPS.has(word.text);
    places.take(LONGEST_NAME).take_while(|at| goes_on(&words[*at])).collect()
}

/// Per term, the place of the word that sets its name apart from the others in the nearest list.
fn names(words: &[Word], terms: &[usize]) -> Option<Vec<Option<usize>>> {
    let (gaps, ratio) = (gaps(words, terms.len()), &words[terms[0]]);
    let is_list = |list: &&[Range<usize>]| list.iter().tuple_windows().all(|(a, b)| b.start <= a.end + LONGEST_NAME);
    let distance = |list: &&[Range<usize>]| {
        let at = list[list.len() - 1].end;
        (words[at].sentence != ratio.sentence, words[at].clause != ratio.clause, at > terms[0], at.abs_diff(terms[0]))
    };
    let is_near = |list: &&[Range<usize>]| words[list[0].end].sentence <= ratio.sentence;
    let list = gaps.windows(terms.len() - 1).filter(is_list).filter(is_near).min_by_key(distance)?;

    let ends = list.iter().skip(1).map(|gap| gap.start).chain([words.len()]);
    let mut items = vec![reach(words, (0..list[0].start).rev())];
    items.extend(list.iter().zip(ends).map(|(gap, end)| reach(words, gap.end..end)));
    let is_telling = |at: &usize| {
        let has_it = |item: &&Vec<usize>| item.iter().any(|other| words[*other].stem() == words[*at].stem());
        (words[*at].is_content() || !words[*at].text.is_ascii()) && items.iter().filter(has_it).count() == 1
    };
    Some(items.iter().map(|item| item.iter().copied().find(is_telling)).collect())
}

/// The terms that a clause picks as "the larger" or "the second".
fn picked(clause: &str, terms: &[usize], problem: &Problem, words: &[Word]) -> Vec<usize> {
    let value = |term: &usize| words[terms[*term]].quantity.map(|index| &problem.quantities[index].value);
    let rising = (0..terms.len()).sorted_by_key(value).collect_vec();
    let sizes = BY_SIZE.iter().zip([0, terms.len() / 2, terms.len() - 1]);
    let by_size = sizes.filter(|(words, _)| words.is_match(clause)).map(|(_, rank)| rising[rank]).collect_vec();
    let by_order = || BY_ORDER.iter().take(terms.len()).positions(|words| words.is_match(clause)).collect();
    if by_size.is_empty() { by_order() } else { by_size }
}

fn describe(problem: &Problem, words: &[Word], terms: &[usize]) -> Vec<Term> {
    let amounts = words.iter().positions(|word| word.quantity.is_some()).filter(|at| !terms.contains(at)).collect_vec();
    let has_amount = |clause| amounts.iter().any(|at| words[*at].clause == clause);
    let mut found = vec![Term::default(); terms.len()];
    let mut note = |term: usize, word: &Word, follows_amount: bool| {
        found[term].is_asked |= word.asks && !follows_amount;
        found[term].is_told |= if word.asks { follows_amount } else { has_amount(word.clause) };
    };

    let names = names(words, terms).unwrap_or_default();
    let (first, last) = names.iter().flatten().copied().minmax().into_option().unwrap_or_default();
    let mut naming = Vec::new();
    for (at, word) in words.iter().enumerate().filter(|(at, _)| at + 1 < first || *at > last + 1) {
        if let Some(term) = names.iter().position(|name| name.is_some_and(|name| words[name].stem() == word.stem())) {
            let before = amounts.iter().rfind(|amount| **amount < at && words[**amount].clause == word.clause);
            note(term, word, before.is_some_and(|amount| at - amount <= AMOUNT_REACH));
            naming.push(word.clause);
        }
    }
    let clauses = problem.clauses().collect_vec();
    for word in words.iter().dedup_by(|a, b| a.clause == b.clause).filter(|word| !naming.contains(&word.clause)) {
        picked(clauses[word.clause], terms, problem, words).into_iter().for_each(|term| note(term, word, false));
    }
    found
}

/// One per quantity: `None` for one that is no term of a ratio.
pub fn terms(problem: &Problem) -> Vec<Option<Term>> {
    let (words, mut found) = (problem.words(), vec![None; problem.quantities.len()]);
    for terms in ratios(problem, &words) {
        let quantities = terms.iter().filter_map(|at| words[*at].quantity);
        quantities.zip(describe(problem, &words, &terms)).for_each(|(index, term)| found[index] = Some(term));
    }
    found
}

impl Problem {
    /// The quantities that are the terms of its ratio, if it has exactly one.
    pub fn only_ratio(&self) -> Option<Vec<(usize, Term)>> {
        let words = self.words();
        let terms = ratios(self, &words).into_iter().exactly_one().ok()?;
        Some(terms.iter().filter_map(|at| words[*at].quantity).zip(describe(self, &words, &terms)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_term_knows_whether_it_is_asked_or_told() {
        // Per quantity: - no term, . a term, and then asked, told or both.
        let cases = [
            ("A farm has hens and geese in the ratio 3:5. There are 12 hens. How many geese are on the farm?", "ta-"),
            ("The ratio of red pens to blue pens is 2 to 7. Of 45 pens, how many are red pens?", "a.-"),
            ("How much does Bo get if Al, Bo, and Cy share $60 in the ratio 1:2:3?", "-.a."),
            ("Share 40 figs in the ratio 3:5 between Ann and Tom. How many does Tom get?", "-.a"),
            ("Oil and water are mixed in the ratio 2:9. How much oil goes with 18 litres of water?", "at-"),
            ("Split 63 in the ratio 7:2. Find the smaller part.", "-.a"),
            ("Shares are in the ratio 2:3:4. The second is 12. Find the third.", ".ta-"),
            ("A town grew from 400 to 500. How many came?", "--"),
            ("男生人数与女生人数的比是4:5，男生有20人，女生有多少人？", "ta-"),
            ("按2:3:5把60本书分给一班、二班、三班，二班分到多少本？", ".a.-"),
            ("甲乙的钱数比是4:5，共有90元，乙有多少元？", ".a-"),
            ("糖和水按1:9配成，用30克糖要加水多少克？", "ta-"),
            ("把72米绳子按7:2剪开，较短的长多少米？", "-.a"),
        ];
        let letter = |term: Option<Term>| match term.map(|term| (term.is_asked, term.is_told)) {
            None => '-',
            Some((false, false)) => '.',
            Some((true, false)) => 'a',
            Some((false, true)) => 't',
            Some((true, true)) => 'b',
        };
        let found = |text| terms(&Problem::read(text).unwrap()).into_iter().map(letter).collect::<String>();
        let faults = cases.map(|(text, expected)| (text, found(text), expected));
        assert_eq!(faults.iter().filter(|(_, found, expected)| found != expected).collect_vec(), [&faults[0]; 0]);
    }
}
