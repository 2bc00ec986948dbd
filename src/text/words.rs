//! A text as words, for the parts of showwork that have no neural tokenizer. A Chinese character counts as a word.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{Problem, QUANTITY_MARK, is_question};
use crate::language::{Words, words};

static FUNCTION_WORDS: LazyLock<Words> = words!("words.function_words");
static WORD: LazyLock<Regex> = crate::pattern!(r"[A-Za-z]+(?:'[a-z]+)?|[0-9]+|\S");

#[derive(Debug, Clone)]
pub struct Word<'a> {
    pub text: &'a str,
    /// The quantity that it stands for.
    pub quantity: Option<usize>,
    pub clause: usize,
    pub sentence: usize,
    /// Its clause asks something.
    pub asks: bool,
}

/// Enough to make "boxes" and "box", or "Mary's" and "Mary", one word.
pub fn stem(word: &str) -> &str {
    let word = word.split('\'').next().filter(|head| !head.is_empty()).unwrap_or(word);
    let bare = ["ies", "es", "s", "e", "y"].iter().find_map(|ending| word.strip_suffix(ending));
    bare.filter(|bare| bare.len() > 2 && !word.ends_with("ss")).unwrap_or(word)
}

impl Word<'_> {
    pub fn stem(&self) -> &str {
        stem(self.text)
    }

    pub fn is_content(&self) -> bool {
        self.text.starts_with(char::is_alphabetic) && !FUNCTION_WORDS.has(self.text)
    }
}

impl Problem {
    /// Of the masked text, each with its closing mark.
    pub(super) fn clauses(&self) -> impl Iterator<Item = &str> {
        self.masked.split_inclusive([',', '.', ';', '?'])
    }

    pub fn words(&self) -> Vec<Word<'_>> {
        let (mut words, mut quantities, mut sentence) = (Vec::new(), 0.., 0);
        for (clause, text) in self.clauses().enumerate() {
            let asks = is_question(text.trim_end_matches('?'));
            words.extend(WORD.find_iter(text).map(|word| Word {
                text: word.as_str(),
                quantity: word.as_str().starts_with(QUANTITY_MARK).then(|| quantities.next()).flatten(),
                clause,
                sentence,
                asks,
            }));
            sentence += usize::from(!text.ends_with(','));
        }
        if !words.iter().any(|word| word.asks) {
            let last = words.last().map(|word| word.clause);
            words.iter_mut().for_each(|word| word.asks = Some(word.clause) == last);
        }
        words
    }

    /// A span of the text as it was sent, with some more words on each side.
    pub fn widened(&self, span: Range<usize>, before: usize, after: usize) -> Range<usize> {
        let byte = |place| self.sent.char_indices().nth(place).map_or(self.sent.len(), |(at, _)| at);
        let (start, end) = (byte(span.start), byte(span.end));
        let earlier: Vec<usize> = WORD.find_iter(&self.sent[..start]).map(|word| word.start()).collect();
        let start = earlier.get(earlier.len().saturating_sub(before)).copied().unwrap_or(start);
        let end = end + WORD.find_iter(&self.sent[end..]).take(after).last().map_or(0, |word| word.end());
        self.sent[..start].chars().count()..self.sent[..end].chars().count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_know_their_quantity_and_whether_they_ask() {
        let problem = Problem::read("Bo's 2 boxes hold 14 cherries. How many are in a box?").unwrap();
        let words = problem.words();
        let stems = |asks| Vec::from_iter(words.iter().filter(|w| w.asks == asks && w.is_content()).map(Word::stem));
        assert_eq!((stems(false), stems(true)), (vec!["bo", "box", "hold", "cherr"], vec!["box"]));
        assert_eq!((words[1].quantity, words[4].quantity), (Some(0), Some(1)));
    }

    #[test]
    fn a_span_widens_by_words_and_stops_at_the_ends() {
        let problem = Problem::read("甲比乙多12个").unwrap();
        assert_eq!((problem.widened(4..6, 3, 0), problem.widened(4..6, 9, 9)), (1..6, 0..7));
    }
}
