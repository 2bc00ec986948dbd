//! Textual expressions: the phrases around numbers that signal a fragment, such as "[NUM] % off" for `1 - n` (the paper's 3.2).
//!
//! The paper replaces noun phrases by [VAR]. The stand-in is any run of words that are rare in the training problems.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::form::Template;
use super::induce::Gold;
use super::key::{Key, key, named, sequence};
use super::reading::{EDGE, Reading};

/// Words of a phrase before its first number and after its last.
const MARGIN: usize = 4;
const MAX_INNER_WORDS: usize = 14;
/// A word is common if one problem in this many has it.
const COMMON: usize = 150;
const MIN_TF_IDF: f32 = 8.0;
/// Weaker expressions would only slow down matching.
const MIN_PRECISION: f32 = 0.05;
const VARIABLE: Key = key("[VAR]");

/// A fragment that an expression signals.
#[derive(Clone, Serialize, Deserialize)]
struct Sense {
    fragment: Key,
    /// Per slot of the fragment, which of the expression's numbers fills it.
    numbers: Vec<usize>,
    /// Times that it meant this, and times that it occurred.
    meant: u32,
    seen: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Phrases {
    common: FxHashSet<Key>,
    senses: FxHashMap<Key, Vec<Sense>>,
}

/// An expression found in a problem.
pub struct Match {
    pub fragment: Key,
    /// Per slot of the fragment.
    pub quantities: Vec<usize>,
    /// The share of its occurrences in training that meant this fragment.
    pub strength: f32,
    /// Its words before the first quantity and after the last.
    pub margins: (usize, usize),
}

/// The words from one quantity to another or the same, with their margins, nearest word first.
struct Phrase {
    first: usize,
    last: usize,
    inner: Key,
    before: [Key; MARGIN],
    after: [Key; MARGIN],
}

impl Phrase {
    fn substring(&self, (before, after): (usize, usize)) -> Key {
        let start = named!("expression", self.inner, before);
        sequence(start, self.before[..before].iter().chain(&self.after[..after]).copied())
    }

    /// The margins of the longest substring that both have around their numbers.
    fn shared(&self, other: &Self) -> (usize, usize) {
        let common = |a: &[Key], b: &[Key]| a.iter().zip(b).take_while(|(a, b)| a == b && **a != EDGE).count();
        (common(&self.before, &other.before), common(&self.after, &other.after))
    }

    fn substrings(&self) -> impl Iterator<Item = (Key, (usize, usize))> {
        let (before, after) = self.shared(self);
        itertools::iproduct!(0..=before, 0..=after).map(|margins| (self.substring(margins), margins))
    }
}

/// Each fragment of a lesson's template, with the quantities in its slots.
pub fn anchored(template: &Template, alignment: &[usize]) -> Vec<(Key, Vec<usize>)> {
    let quantities = |slots: &[usize]| slots.iter().map(|slot| alignment[*slot]).collect();
    template.fragments.iter().map(|fragment| (fragment.key, quantities(&fragment.slots))).collect()
}

impl Phrases {
    fn phrases(&self, reading: &Reading) -> Vec<Phrase> {
        let general = |word: Key| if word == EDGE || self.common.contains(&word) { word } else { VARIABLE };
        let margin = |at, way: isize| std::array::from_fn(|step| general(reading.word(at, way * (step as isize + 1))));
        let mentions = &reading.mentions;
        let spans = (0..mentions.len()).flat_map(|first| {
            let near = move |last: &usize| mentions[*last].at - mentions[first].at <= MAX_INNER_WORDS;
            (first..mentions.len()).take_while(near).map(move |last| (first, last))
        });
        let phrase = |(first, last): (usize, usize)| {
            let (start, end) = (mentions[first].at, mentions[last].at);
            let words = reading.words[start..=end].iter().map(|word| general(*word));
            let inner = sequence((last - first) as Key, words.dedup_by(|a, b| (*a, *b) == (VARIABLE, VARIABLE)));
            Phrase { first, last, inner, before: margin(start, -1), after: margin(end, 1) }
        };
        spans.map(phrase).collect()
    }

    pub fn mine(lessons: &[(&Reading, &Gold)], templates: &[Template]) -> Self {
        let counts = lessons.iter().flat_map(|(reading, _)| reading.words.iter().copied().unique()).counts();
        let common = counts.into_iter().filter(|(_, count)| *count > 1 && count * COMMON >= lessons.len());
        let mut mined = Self { common: common.map(|(word, _)| word).collect(), ..Self::default() };
        let phrases = lessons.iter().map(|(reading, _)| mined.phrases(reading)).collect_vec();

        let mut clusters: FxHashMap<(Key, Vec<usize>, Key), Vec<&Phrase>> = FxHashMap::default();
        for ((_, gold), phrases) in lessons.iter().zip(&phrases) {
            for (fragment, quantities) in anchored(&templates[gold.template], &gold.alignment).into_iter().unique() {
                let span = quantities.iter().copied().minmax().into_option();
                if let Some(phrase) = phrases.iter().find(|phrase| Some((phrase.first, phrase.last)) == span) {
                    let numbers = quantities.iter().map(|quantity| quantity - phrase.first).collect();
                    clusters.entry((fragment, numbers, phrase.inner)).or_default().push(phrase);
                }
            }
        }
        let seen = phrases.iter().flatten().flat_map(Phrase::substrings).map(|(substring, _)| substring).counts();
        let fragments = clusters.keys().map(|(fragment, ..)| fragment).unique().count();
        for ((fragment, numbers, _), members) in clusters {
            let longest = members.iter().array_combinations().map(|[a, b]| (a, a.shared(b)));
            // A number alone says nothing.
            let worded = longest.filter(|(phrase, margins)| *margins != (0, 0) || phrase.first != phrase.last);
            let candidates: FxHashSet<Key> = worded.map(|(phrase, margins)| phrase.substring(margins)).collect();
            let held = members.iter().flat_map(|phrase| phrase.substrings()).map(|(substring, _)| substring);
            for (substring, meant) in held.filter(|substring| candidates.contains(substring)).counts() {
                let sense =
                    Sense { fragment, numbers: numbers.clone(), meant: meant as u32, seen: seen[&substring] as u32 };
                mined.senses.entry(substring).or_default().push(sense);
            }
        }
        mined.senses.retain(|_, senses| {
            let idf = (1.0 + fragments as f32 / senses.iter().unique_by(|sense| sense.fragment).count() as f32).ln();
            senses.retain(|s| s.meant as f32 * idf >= MIN_TF_IDF && s.meant as f32 >= MIN_PRECISION * s.seen as f32);
            senses.sort_by(|a, b| (a.fragment, &a.numbers).cmp(&(b.fragment, &b.numbers)));
            !senses.is_empty()
        });
        mined
    }

    /// The strongest match for each fragment and choice of quantities. `own` is a training problem's
    /// [`anchored`] fragments, whose part in the counts is taken out so that it looks like a new problem.
    pub fn matches(&self, reading: &Reading, own: Option<&[(Key, Vec<usize>)]>) -> Vec<Match> {
        let mut found = Vec::new();
        for phrase in self.phrases(reading) {
            for (substring, margins) in phrase.substrings() {
                for sense in self.senses.get(&substring).into_iter().flatten() {
                    let quantities =
                        sense.numbers.iter().map(|number| phrase.first.saturating_add(*number)).collect_vec();
                    let is_own =
                        own.into_iter().flatten().any(|(key, own)| *key == sense.fragment && *own == quantities);
                    let meant = sense.meant.saturating_sub(is_own.into());
                    let strength = meant as f32 / (sense.seen as f32 + f32::from(own.is_none()));
                    found.extend((meant > 1).then_some(Match {
                        fragment: sense.fragment,
                        quantities,
                        strength,
                        margins,
                    }));
                }
            }
        }
        found.sort_by(|a, b| {
            (a.fragment, &a.quantities).cmp(&(b.fragment, &b.quantities)).then(b.strength.total_cmp(&a.strength))
        });
        found.dedup_by(|a, b| (a.fragment, &a.quantities) == (b.fragment, &b.quantities));
        found
    }
}

/// Takes what [`Phrases::matches`] gives.
pub fn find<'a>(matches: &'a [Match], fragment: Key, quantities: &[usize]) -> Option<&'a Match> {
    let at = matches.binary_search_by(|found| (found.fragment, &found.quantities[..]).cmp(&(fragment, quantities)));
    at.ok().map(|at| &matches[at])
}
