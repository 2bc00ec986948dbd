//! Pairs the things that an answer gives with the things that were asked, by the words around them.

use itertools::Itertools;

use super::Item;
use crate::text::stem;
use crate::tutor::key::Expected;
use crate::tutor::notation::{Reader, is_filler, words_of};

/// For each part of the key, the item that answers it.
pub struct Pairing {
    pub order: Vec<usize>,
    /// The key or the question names them. Otherwise the order is only that in which the story mentions them.
    pub is_certain: bool,
}

/// "Child" and "children" are one word.
fn is_same(first: &str, second: &str) -> bool {
    let (first, second) = (stem(first), stem(second));
    first == second || first.len().min(second.len()) > 3 && (first.starts_with(second) || second.starts_with(first))
}

/// Of each list, the words that no other list has.
fn telling<'a>(lists: &[&'a [String]]) -> Vec<Vec<&'a str>> {
    let is_own = |word: &&str| {
        let holders = lists.iter().filter(|list| list.iter().any(|other| is_same(word, other)));
        (word.len() == 1 || !is_filler(word)) && holders.count() == 1
    };
    lists.iter().map(|list| list.iter().map(String::as_str).unique().take(20).filter(is_own).collect()).collect()
}

fn by_labels(said: &[Vec<&str>], parts: &[&Expected]) -> Option<Vec<usize>> {
    let labels = telling(&parts.iter().map(|part| &part.label[..]).collect_vec());
    let shares =
        |label: &Vec<&str>, words: &Vec<&str>| label.iter().cartesian_product(words).any(|(a, b)| is_same(a, b));
    let found = labels.iter().map(|label| said.iter().positions(|words| shares(label, words)).at_most_one().ok());
    let found: Vec<Option<usize>> = found.collect::<Option<_>>()?;
    // The one part that is not named goes with the one item that is left.
    let left = (0..said.len()).filter(|item| !found.contains(&Some(*item))).at_most_one().ok()?;
    let order: Vec<usize> = found.iter().map(|item| item.or(left)).collect::<Option<_>>()?;
    order.iter().all_unique().then_some(order)
}

/// The order in which `text` first has a word of each item.
fn by_mention(said: &[Vec<&str>], text: &str) -> Option<Vec<usize>> {
    let words = words_of(text);
    let place =
        |own: &Vec<&str>| words.iter().position(|word| own.iter().any(|said| *said != "a" && is_same(said, word)));
    let places: Vec<usize> = said.iter().map(place).collect::<Option<_>>()?;
    Some((0..said.len()).sorted_by_key(|item| places[*item]).collect())
}

/// x comes before y.
fn by_letters(said: &[Vec<&str>]) -> Option<Vec<usize>> {
    let letters: Vec<&&str> =
        said.iter().map(|own| own.iter().find(|word| ["x", "y", "z"].contains(word))).collect::<Option<_>>()?;
    Some((0..said.len()).sorted_by_key(|item| letters[*item]).collect())
}

/// `None` where the items have no labels that can be placed.
pub fn pair(items: &[Item], parts: &[&Expected], reader: &Reader) -> Option<Pairing> {
    let said = telling(&items.iter().map(|item| &item.words[..]).collect_vec());
    let asking = crate::text::clean_text(&reader.problem.excerpt(reader.problem.asking_span()));
    let certain = by_labels(&said, parts)
        .or_else(|| by_letters(&said))
        .or_else(|| by_mention(&said, &reader.problem.question.clause))
        .or_else(|| by_mention(&said, &asking));
    match certain {
        Some(order) => Some(Pairing { order, is_certain: true }),
        None => by_mention(&said, &reader.story).map(|order| Pairing { order, is_certain: false }),
    }
}

/// Whether the items are told apart by any word.
pub fn has_labels(items: &[Item]) -> bool {
    telling(&items.iter().map(|item| &item.words[..]).collect_vec()).iter().any(|own| !own.is_empty())
}
