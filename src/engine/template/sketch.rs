//! Sketches: what the training problems of each template have in common (the paper's section 3). They hold hashes, and no text.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::key::{Key, key, sequence};
use super::numeric::is_close;
use super::reading::{Reading, Without, unit_sequences};

/// One training problem.
#[derive(Serialize, Deserialize)]
pub struct Example {
    pub template: usize,
    pub alignment: Vec<usize>,
    /// See [`Reading::slot_types`].
    pub slot_types: [Key; 4],
    /// See [`aligned_types`].
    pub aligned_types: [Key; 3],
    pub whole: bool,
    pub positive: bool,
}

/// The unit sequence and the normalised one in the order of the slots, and that order itself.
pub fn aligned_types(reading: &Reading, alignment: &[usize]) -> [Key; 3] {
    let [units, normalised] = unit_sequences(alignment.iter().map(|quantity| &reading.mentions[*quantity]));
    let ranks = alignment.iter().map(|own| alignment.iter().filter(|other| *other < own).count() as Key);
    [units, normalised, sequence(key("order"), ranks)]
}

pub fn all_whole(values: &[f64]) -> bool {
    values.iter().all(|value| (value - value.round()).abs() < 1e-6)
}

pub fn all_positive(values: &[f64]) -> bool {
    values.iter().all(|value| *value > 0.0 && !is_close(*value, 0.0))
}

/// The examples that have each term, as gaps between their numbers, which store small.
#[derive(Default, Serialize, Deserialize)]
pub struct Index(FxHashMap<Key, Vec<u32>>);

impl Index {
    fn new(documents: impl Iterator<Item = Vec<Key>>) -> Self {
        let mut index = Self::default();
        for (terms, number) in documents.zip(0..) {
            terms.into_iter().for_each(|term| index.0.entry(term).or_default().push(number));
        }
        for numbers in index.0.values_mut() {
            (1..numbers.len()).rev().for_each(|at| numbers[at] -= numbers[at - 1]);
        }
        index
    }

    pub fn holders(&self, term: Key) -> impl Iterator<Item = usize> {
        self.0.get(&term).into_iter().flatten().scan(0, |number: &mut usize, gap| {
            *number += *gap as usize;
            Some(*number)
        })
    }

    fn fits(&self, examples: usize) -> bool {
        self.0.keys().all(|term| self.holders(*term).all(|number| number < examples))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Sketches {
    pub examples: Vec<Example>,
    terms: Index,
    pub keywords: Index,
    /// The length of each example's tf-idf vector.
    lengths: Vec<f32>,
}

impl Sketches {
    pub fn new(examples: Vec<Example>, readings: &[&Reading], without: Without) -> Self {
        let mut sketches = Self {
            examples,
            terms: Index::new(readings.iter().map(|reading| reading.terms(without))),
            keywords: Index::new(readings.iter().map(|reading| reading.keywords.clone())),
            lengths: Vec::new(),
        };
        sketches.lengths = readings.iter().map(|reading| sketches.length(&reading.terms(without))).collect();
        sketches
    }

    pub fn is_sound(&self, templates: usize) -> bool {
        let count = self.examples.len();
        self.examples.iter().all(|example| example.template < templates)
            && self.lengths.len() == count
            && self.lengths.iter().all(|length| *length > 0.0)
            && self.terms.fits(count)
            && self.keywords.fits(count)
    }

    /// A term's squared weight.
    fn rarity(&self, term: Key) -> f32 {
        let holders = self.terms.0.get(&term).map_or(0, Vec::len).max(1);
        (1.0 + self.examples.len() as f32 / holders as f32).ln().powf(1.5)
    }

    fn length(&self, terms: &[Key]) -> f32 {
        terms.iter().map(|term| self.rarity(*term)).sum::<f32>().sqrt().max(f32::EPSILON)
    }

    /// The word overlap with every example: the cosine of their tf-idf vectors.
    pub fn overlaps(&self, terms: &[Key]) -> Vec<f32> {
        let (mut sums, length) = (vec![0.0; self.examples.len()], self.length(terms));
        for term in terms {
            let rarity = self.rarity(*term);
            self.terms.holders(*term).for_each(|number| sums[number] += rarity);
        }
        sums.iter().zip(&self.lengths).map(|(sum, other)| sum / (length * other)).collect_vec()
    }
}
