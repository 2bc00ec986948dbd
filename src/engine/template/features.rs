//! The features of an alignment (the paper's Table 2), as places in one table of weights.

use std::cell::OnceCell;

use itertools::Itertools;

use super::form::Template;
use super::key::{Key, join, named, sequence};
use super::numeric::is_close;
use super::phrases::{self, Match};
use super::reading::{Mention, Reading, Without};
use super::retrieval::Retrieved;
use super::sketch::{Sketches, aligned_types, all_positive, all_whole};

/// The table starts with the features that have a size. The rest are hashed into the places after them.
const SIZED: usize = 32;
pub const WEIGHTS: usize = SIZED + (1 << 21);
/// Training starts from trust in retrieval, in the order of the most similar problem, in using every quantity and in
/// positive solutions, which is all that a handful of lessons can go by.
pub const STARTING_WEIGHTS: [(usize, f32); 4] = [(0, 2.0), (3, 1.5), (14, -1.0), (18, 1.0)];
/// What each kind of feature counts for. The more there are of a kind, the less.
const SIZED_VALUE: f32 = 0.18;
const WHOLE_VALUE: f32 = 0.08;
const PAIR_VALUE: f32 = 0.08;
const SLOT_VALUE: f32 = 0.055;
const MAX_WORDS_BETWEEN: usize = 7;

fn place(role: Key, feature: Key) -> usize {
    SIZED + ((role ^ feature).wrapping_mul(0x9e37_79b1) >> 11) as usize
}

/// Takes each feature's place and value.
pub trait Sink: FnMut(usize, f32) {}
impl<F: FnMut(usize, f32)> Sink for F {}

pub struct Features<'a> {
    pub reading: &'a Reading,
    matches: &'a [Match],
    sketches: &'a Sketches,
    without: Without,
    of_quantity: Vec<Vec<Key>>,
    of_pair: Vec<OnceCell<Vec<Key>>>,
}

fn of_quantity(reading: &Reading, index: usize, without: Without) -> Vec<Key> {
    let (all, own) = (&reading.mentions, &reading.mentions[index]);
    let word = |offset| reading.word(own.at, offset);
    let mut keys =
        vec![named!("quantity"), named!("place", index.min(5)), named!("from the end", (all.len() - index).min(4))];
    if without != Without::Textual {
        keys.extend([-3, -2, -1, 1, 2, 3].map(|offset| named!("word", offset, word(offset))));
        keys.extend([(-2, -1), (-1, 1), (1, 2), (2, 3)].map(|(a, b)| named!("words", a, word(a), word(b))));
        keys.extend(own.nearby.iter().map(|word| named!("nearby", *word)));
    }
    if without != Without::Quantity {
        let others = |test: fn(&Mention, &Mention) -> bool| all.iter().filter(|other| test(own, other)).count();
        let same_unit = others(|own, other| own.unit_type == other.unit_type);
        let larger_alike = others(|own, other| own.unit_type == other.unit_type && other.value > own.value);
        let small = [1.0, 2.0].iter().position(|value| *value == own.value).map_or(0, |at| at + 1);
        let asked = |word: &Key| reading.question.contains(word);
        keys.extend([
            named!("type", own.unit_type, own.per.is_some()),
            named!("unit", own.unit.unwrap_or(0)),
            named!("owner", own.owner),
            named!("kind", own.kind),
            named!("size", own.value.abs().log10().floor().clamp(-1.0, 4.0) + 1.0, own.value < 0.0),
            named!("larger", others(|own, other| other.value > own.value).min(3)),
            named!("smaller", others(|own, other| other.value < own.value).min(3)),
            named!("alike", same_unit.min(4), larger_alike.min(3)),
            named!("one or two", small),
            named!("one or two before", small, if small > 0 { word(1) } else { 0 }),
            named!("repeats", own.repeats, others(|own, other| other.value == own.value).min(3)),
            named!("in the question", own.asks),
            named!("asked about", own.unit.as_ref().is_some_and(asked), asked(&own.owner), own.asks),
        ]);
    }
    keys
}

fn of_pair(reading: &Reading, first: usize, second: usize, without: Without) -> Vec<Key> {
    let (a, b) = (&reading.mentions[first], &reading.mentions[second]);
    let (forward, together) =
        (first < second, usize::from(a.sentence == b.sentence) + usize::from(a.clause == b.clause));
    let mut keys = vec![
        named!("forward", forward),
        named!("gap", (second as isize - first as isize).clamp(-3, 3)),
        named!("together", together),
        named!("together in order", together, forward, first.abs_diff(second) == 1),
    ];
    if without != Without::Textual {
        let between = &reading.words[a.at.min(b.at) + 1..a.at.max(b.at)];
        if between.len() <= MAX_WORDS_BETWEEN {
            keys.push(sequence(named!("between", forward), between.iter().copied()));
            keys.extend(between.iter().map(|word| named!("one between", forward, *word)));
        }
        let same = |offset| reading.word(a.at, offset) == reading.word(b.at, offset);
        keys.push(named!("same setting", same(-1), same(1), same(-2) || same(2)));
    }
    if without != Without::Quantity {
        let is_rate = |rate: &Mention, count: &Mention| rate.per.is_some() && rate.per == count.unit;
        let divides = |over: f64, under: f64| under != 1.0 && all_whole(&[over / under]);
        let larger = a.value.total_cmp(&b.value);
        // The stand-in for the paper's relationship with a noun phrase.
        let shared = a.nearby.iter().filter(|word| b.nearby.contains(word));
        let only_theirs =
            |word: &&Key| reading.mentions.iter().filter(|other| other.nearby.contains(word)).count() == 2;
        keys.extend([
            named!("same unit", a.unit.is_some() && a.unit == b.unit, a.unit_type == b.unit_type),
            named!("types", a.unit_type, b.unit_type),
            named!("rate", is_rate(a, b), is_rate(b, a), a.per.is_some(), b.per.is_some()),
            named!("larger", larger),
            named!("larger alike", larger, a.unit_type == b.unit_type, forward),
            named!("divides", divides(a.value, b.value), divides(b.value, a.value)),
            named!("shared nouns", shared.clone().count().min(3), a.clause == b.clause),
            named!(
                "their own noun",
                shared.filter(only_theirs).count().min(2),
                a.owner == b.owner,
                a.clause == b.clause
            ),
        ]);
    }
    keys
}

impl<'a> Features<'a> {
    pub fn new(reading: &'a Reading, matches: &'a [Match], sketches: &'a Sketches, without: Without) -> Self {
        let count = reading.mentions.len();
        let of_quantity = (0..count).map(|index| of_quantity(reading, index, without)).collect();
        Self { reading, matches, sketches, without, of_quantity, of_pair: vec![OnceCell::new(); count * count] }
    }

    /// Of one quantity in one slot.
    pub fn slot(&self, template: &Template, slot: usize, quantity: usize, sink: &mut impl Sink) {
        for role in &template.roles[slot] {
            self.of_quantity[quantity].iter().for_each(|feature| sink(place(*role, *feature), SLOT_VALUE));
        }
    }

    /// Of two quantities, the first in the earlier slot.
    pub fn pair(&self, template: &Template, slots: [usize; 2], [a, b]: [usize; 2], sink: &mut impl Sink) {
        let features =
            self.of_pair[a * self.of_quantity.len() + b].get_or_init(|| of_pair(self.reading, a, b, self.without));
        let value = PAIR_VALUE / (template.slots as f32 - 1.0).sqrt();
        for role in template.relations[slots[1]][slots[0]] {
            features.iter().for_each(|feature| sink(place(role, *feature), value));
        }
    }

    /// Of a finished alignment, whose solution is `values`.
    pub fn whole(
        &self,
        template: &Template,
        retrieved: &Retrieved,
        alignment: &[usize],
        values: &[f64],
        sink: &mut impl Sink,
    ) {
        let (reading, types) = (self.reading, aligned_types(self.reading, alignment));
        let (mut seen, mut nearest, mut whole, mut positive) = ([0f32; 3], [0f32; 3], 0.5, 0.9);
        for (number, overlap) in &retrieved.examples {
            let example = &self.sketches.examples[*number];
            for kind in (0..3).filter(|kind| example.aligned_types[*kind] == types[*kind]) {
                (seen[kind], nearest[kind]) = (seen[kind] + 1.0, nearest[kind].max(*overlap));
            }
            (whole, positive) = (whole + f32::from(example.whole), positive + f32::from(example.positive));
        }
        let size = retrieved.examples.len() as f32 + 1.0;
        let found = phrases::anchored(template, alignment);
        let found =
            found.iter().filter_map(|(key, quantities)| phrases::find(self.matches, *key, quantities)).collect_vec();
        let strength: f32 = found.iter().map(|found| found.strength).sum();
        let is_used = |mention: &Mention| alignment.iter().any(|used| reading.mentions[*used].value == mention.value);
        let unused = reading.mentions.iter().filter(|mention| !mention.repeats && !is_used(mention));
        let (small, large): (Vec<_>, Vec<_>) = unused.partition(|mention| [1.0, 2.0].contains(&mention.value));
        let (is_whole, is_positive) = (all_whole(values), all_positive(values));
        let is_short = all_whole(&values.iter().map(|value| 100.0 * value).collect_vec());
        let is_given =
            values.iter().any(|value| reading.mentions.iter().any(|mention| is_close(mention.value, *value)));
        let groups: [(Without, &[f32]); 4] = [
            (Without::Nothing, &[2.0 * retrieved.score, size.ln() / 3.0, seen[2] / size, 2.0 * nearest[2]]),
            (
                Without::Textual,
                &[
                    found.len() as f32 / template.fragments.len() as f32,
                    strength / template.fragments.len() as f32,
                    strength / 2.0,
                ],
            ),
            (
                Without::Quantity,
                &[
                    seen[0].min(1.0),
                    seen[0] / size,
                    2.0 * nearest[0],
                    seen[1].min(1.0),
                    seen[1] / size,
                    2.0 * nearest[1],
                    (small.len() as f32).min(2.0),
                    (large.len() as f32).min(4.0),
                    f32::from(large.is_empty()),
                ],
            ),
            (
                Without::Solution,
                &[
                    f32::from(is_whole),
                    if is_whole { whole / size } else { 1.0 - whole / size },
                    f32::from(is_positive),
                    if is_positive { positive / size } else { 1.0 - positive / size },
                    f32::from(is_short),
                    f32::from(is_given),
                    f32::from(values.iter().any(|value| is_close(*value, 0.0))),
                ],
            ),
        ];
        let sized = groups.iter().flat_map(|(group, sizes)| sizes.iter().map(move |size| (*group, *size))).enumerate();
        for (place, (group, size)) in sized {
            if group != self.without || group == Without::Nothing {
                sink(place, SIZED_VALUE * size);
            }
        }
        if self.without != Without::Textual {
            found
                .iter()
                .for_each(|found| sink(place(found.fragment, named!("matched")), 2.0 * WHOLE_VALUE * found.strength));
        }
        if self.without != Without::Solution {
            let rank =
                reading.mentions.iter().filter(|mention| values.iter().any(|value| *value > mention.value)).count();
            let magnitude = if rank == reading.mentions.len() { 2 } else { rank.min(1) };
            let outcomes = [
                named!("solution", is_whole, is_short, is_positive),
                named!("magnitude", magnitude),
                named!("values", values.len()),
            ];
            let words = reading.question.iter().unique().take(12).map(|word| join(0, *word));
            for (role, outcome) in itertools::iproduct!(words.chain([template.key]), outcomes) {
                sink(place(role, outcome), WHOLE_VALUE);
            }
        }
    }
}
