//! Stage one: ranks templates by how well a problem fits their sketches (the paper's 4.1 and Table 1).
//!
//! Beside Table 1's features, each term is weighted for each template and fragment. Those weights are kept in the SVM's
//! dual form, a few numbers per training problem, and are applied through the word overlaps that Table 1 needs anyway.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::form::Template;
use super::key::{Key, named};
use super::phrases::Match;
use super::reading::{Reading, Without};
use super::sketch::Sketches;
use super::svm;

const FEATURES: usize = 18;
/// Of Table 1's features, and of the weights that templates share, against a template's own.
const SCALE: f32 = 0.2;
const SHARED_WEIGHT: f32 = 2.0;
/// Training starts from trust in the most similar problem, which is all that a handful of lessons can go by.
const BEST_OVERLAP: (usize, f32) = (3, 3.0);
const NEW_RIVALS_PER_PASS: usize = 8;

type Features = [f32; FEATURES];

#[derive(Default, Serialize, Deserialize)]
pub struct Weights {
    features: Features,
    /// Per training problem, the templates that were ranked too near its own, each with its dual variable.
    rivals: Vec<Vec<(usize, f32)>>,
}

impl Weights {
    pub fn is_sound(&self, examples: usize, templates: usize) -> bool {
        self.rivals.len() == examples && self.rivals.iter().flatten().all(|(template, _)| *template < templates)
    }
}

/// A problem put to the retriever.
pub struct Query<'a> {
    pub reading: &'a Reading,
    pub matches: &'a [Match],
    /// The example that it is, which is then left out of every sketch.
    pub own: Option<usize>,
}

#[derive(Clone)]
pub struct Retrieved {
    pub template: usize,
    pub score: f32,
    /// The template's other examples, each with its word overlap.
    pub examples: Vec<(usize, f32)>,
}

/// What templates have in common, numbered.
pub struct Traits {
    of_template: Vec<Vec<usize>>,
    numbers: FxHashMap<Key, usize>,
}

impl Traits {
    pub fn new(templates: &[Template]) -> Self {
        let mut numbers = FxHashMap::default();
        let mut number = |key| {
            let next = numbers.len();
            *numbers.entry(key).or_insert(next)
        };
        let of_template = templates.iter().map(|template| {
            let general = [named!("unknowns", template.expression.unknowns().max(1)), named!("slots", template.slots)];
            template.fragments.iter().map(|fragment| fragment.key).chain(general).unique().map(&mut number).collect()
        });
        Self { of_template: of_template.collect(), numbers }
    }

    fn scale(&self, template: usize) -> f32 {
        (SHARED_WEIGHT / self.of_template[template].len() as f32).sqrt()
    }

    /// How far what is learned for one template carries over to the other.
    fn kinship(&self, a: usize, b: usize) -> f32 {
        let shared = self.of_template[a].iter().filter(|own| self.of_template[b].contains(own)).count();
        f32::from(a == b) + shared as f32 * self.scale(a) * self.scale(b)
    }
}

pub struct Retriever<'a> {
    pub templates: &'a [Template],
    pub traits: &'a Traits,
    pub sketches: &'a Sketches,
    pub without: Without,
}

fn dot(a: &Features, b: &Features) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[derive(Clone, Default)]
struct Tally {
    examples: f32,
    overlap: f32,
    best_overlap: f32,
    slot_types: [f32; 4],
    keywords: u8,
}

impl Retriever<'_> {
    /// Table 1, per template. `None` where the problem has too few quantities, or the sketch is empty.
    fn features(&self, query: &Query, overlaps: &[f32]) -> Vec<Option<Features>> {
        let (reading, examples) = (query.reading, &self.sketches.examples);
        let (mut tallies, slot_types) = (vec![Tally::default(); self.templates.len()], reading.slot_types());
        for (_, (example, overlap)) in
            examples.iter().zip(overlaps).enumerate().filter(|(at, _)| Some(*at) != query.own)
        {
            let tally = &mut tallies[example.template];
            tally.examples += 1.0;
            tally.overlap += overlap;
            tally.best_overlap = overlap.max(tally.best_overlap);
            (0..4).for_each(|kind| tally.slot_types[kind] += f32::from(example.slot_types[kind] == slot_types[kind]));
        }
        for (bit, keyword) in reading.keywords.iter().enumerate() {
            for number in self.sketches.keywords.holders(*keyword).filter(|number| Some(*number) != query.own) {
                tallies[examples[number].template].keywords |= 1 << bit;
            }
        }
        let mut strengths = vec![0f32; self.traits.numbers.len()];
        for (found, number) in query.matches.iter().filter_map(|m| Some((m, *self.traits.numbers.get(&m.fragment)?))) {
            strengths[number] = strengths[number].max(found.strength);
        }
        let distinct = reading.distinct() as isize;
        let describe = |(template, traits, tally): (&Template, &Vec<usize>, Tally)| {
            let found = traits.iter().map(|number| strengths[*number]);
            let (fragments, spare) = (template.fragments.len() as f32, distinct - template.slots as isize);
            let [units, normalised, owners, count] = tally.slot_types;
            let mut features = [
                found.clone().filter(|strength| *strength > 0.0).count() as f32 / fragments,
                found.sum::<f32>() / fragments,
                3.0 * tally.overlap / tally.examples,
                3.0 * tally.best_overlap,
                3.0 * tally.best_overlap.powi(2),
                units.min(1.0),
                units / tally.examples,
                normalised.min(1.0),
                normalised / tally.examples,
                owners.min(1.0),
                count / tally.examples,
                f32::from(spare < 0),
                f32::from(spare == 0),
                f32::from(spare == 1),
                (spare as f32).clamp(0.0, 6.0) / 3.0,
                tally.keywords.count_ones() as f32 / reading.keywords.len().max(1) as f32,
                tally.examples.ln() / 3.0,
                f32::from(tally.examples < 2.0),
            ];
            match self.without {
                Without::Textual => features[..5].fill(0.0),
                Without::Quantity => features[5..15].fill(0.0),
                Without::Question => features[15] = 0.0,
                _ => {}
            }
            features.map(|feature| SCALE * feature)
        };
        let fits = |(template, _, tally): &(&Template, _, Tally)| {
            tally.examples > 0.0 && template.slots <= reading.mentions.len()
        };
        itertools::izip!(self.templates, &self.traits.of_template, tallies)
            .map(|row| fits(&row).then(|| describe(row)))
            .collect()
    }

    fn scores(&self, weights: &Weights, features: &[Option<Features>], overlaps: &[f32]) -> Vec<Option<f32>> {
        let (mut own, mut shared) = (vec![0.0; self.templates.len()], vec![0.0; self.traits.numbers.len()]);
        for (example, rivals, overlap) in itertools::izip!(&self.sketches.examples, &weights.rivals, overlaps) {
            let mut total = 0.0;
            for (rival, alpha) in rivals {
                own[*rival] -= alpha * overlap;
                total += alpha;
            }
            own[example.template] += total * overlap;
        }
        for (template, traits) in self.traits.of_template.iter().enumerate() {
            let score = own[template] * self.traits.scale(template);
            traits.iter().for_each(|number| shared[*number] += score);
        }
        let score = |(template, features): (usize, &Option<Features>)| {
            let listed = dot(features.as_ref()?, &weights.features);
            let inherited: f32 = self.traits.of_template[template].iter().map(|number| shared[*number]).sum();
            Some(listed + own[template] + inherited * self.traits.scale(template))
        };
        features.iter().enumerate().map(score).collect()
    }

    /// The best `count` templates, best first, and then the template `also` if it is not among them.
    pub fn retrieve(&self, weights: &Weights, query: &Query, count: usize, also: Option<usize>) -> Vec<Retrieved> {
        let mut overlaps = self.sketches.overlaps(&query.reading.terms(self.without));
        query.own.into_iter().for_each(|own| overlaps[own] = 0.0);
        let scores = self.scores(weights, &self.features(query, &overlaps), &overlaps);
        let best = best(&scores, count.min(scores.len())).into_iter().chain(also).unique();
        let retrieved = best.map(|template| {
            let members = self.sketches.examples.iter().positions(|example| example.template == template);
            let examples = members.filter(|at| Some(*at) != query.own).map(|at| (at, overlaps[at])).collect();
            Retrieved { template, score: scores[template].unwrap_or_default(), examples }
        });
        retrieved.collect()
    }

    /// `queries` are the sketches' examples, in order.
    pub fn train(&self, queries: &[Query]) -> Weights {
        let mut weights = Weights { rivals: vec![Vec::new(); queries.len()], ..Weights::default() };
        weights.features[BEST_OVERLAP.0] = BEST_OVERLAP.1;
        for number in svm::passes(queries.len(), svm::PASSES) {
            let (query, gold) = (&queries[number], self.sketches.examples[number].template);
            let overlaps = self.sketches.overlaps(&query.reading.terms(self.without));
            let features = self.features(query, &overlaps);
            // A template's only example has no sketch to be found by.
            let Some(right) = features[gold] else { continue };
            let scores = self.scores(&weights, &features, &overlaps);
            let rivals = &mut weights.rivals[number];
            for rival in best(&scores, NEW_RIVALS_PER_PASS) {
                if rival != gold && rivals.iter().all(|(known, _)| *known != rival) {
                    rivals.push((rival, 0.0));
                }
            }
            let score = |template: usize| scores[template].unwrap_or_default();
            let mut margins = rivals.iter().map(|(rival, _)| score(gold) - score(*rival)).collect_vec();
            let difference =
                |rival: usize| features[rival].map_or(right, |wrong| std::array::from_fn(|at| right[at] - wrong[at]));
            let pairs = rivals.iter().map(|(rival, _)| (*rival, difference(*rival))).collect_vec();
            let kin = |a, b| self.traits.kinship(a, b);
            for (at, (a, change)) in pairs.iter().enumerate() {
                let product = |(b, other): &(usize, Features)| {
                    dot(change, other) + kin(gold, gold) - kin(gold, *a) - kin(gold, *b) + kin(*a, *b)
                };
                let step = svm::descend(&mut rivals[at].1, margins[at], product(&pairs[at]), svm::COST);
                if step != 0.0 {
                    weights.features.iter_mut().zip(change).for_each(|(weight, change)| *weight += step * change);
                    margins.iter_mut().zip(&pairs).for_each(|(margin, pair)| *margin += step * product(pair));
                }
            }
            rivals.retain(|(_, alpha)| *alpha > 0.0);
        }
        weights
    }
}

fn best(scores: &[Option<f32>], count: usize) -> Vec<usize> {
    let scored = scores.iter().enumerate().filter_map(|(template, score)| Some((template, (*score)?)));
    scored.k_largest_by(count, |a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0))).map(|(template, _)| template).collect()
}
