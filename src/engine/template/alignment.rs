//! Stage two: ranks the ways to put a problem's quantities into the retrieved templates' slots (the paper's 4.2).

use itertools::Itertools;

use super::features::{Features, STARTING_WEIGHTS, WEIGHTS};
use super::form::Template;
use super::induce::Gold;
use super::numeric::covers;
use super::retrieval::Retrieved;
use super::svm;

/// Partial alignments kept after each slot. Work grows with slots × quantities, and not with their arrangements.
const BEAM: usize = 16;
const NEW_PAIRS_PER_PASS: usize = 4;

#[derive(Clone)]
pub struct Aligned {
    /// Its template's place among those retrieved.
    pub rank: usize,
    /// The quantity in each slot.
    pub alignment: Vec<usize>,
    pub values: Vec<f64>,
    pub score: f32,
}

pub struct Aligner<'a> {
    pub templates: &'a [Template],
    pub retrieved: &'a [Retrieved],
    pub features: Features<'a>,
}

impl Aligner<'_> {
    fn template(&self, rank: usize) -> &Template {
        &self.templates[self.retrieved[rank].template]
    }

    fn beam(&self, template: &Template, weights: &[f32]) -> Vec<(Vec<usize>, f32)> {
        let count = self.features.reading.mentions.len();
        let mut beam = vec![(Vec::new(), 0.0)];
        for slot in 0..template.slots {
            let mut pair_scores: Vec<Option<f32>> = vec![None; slot * count * count];
            let mut grown = Vec::new();
            for quantity in 0..count {
                let mut own = 0.0;
                self.features.slot(template, slot, quantity, &mut |place, value| own += weights[place] * value);
                for (parent, (alignment, score)) in beam.iter().enumerate() {
                    let mirrored = |(a, b): &(usize, usize)| *b == slot && alignment[*a] > quantity;
                    if alignment.contains(&quantity) || template.form.symmetries.iter().any(mirrored) {
                        continue;
                    }
                    let pairs = alignment.iter().enumerate().map(|(earlier, other)| {
                        *pair_scores[(earlier * count + other) * count + quantity].get_or_insert_with(|| {
                            let mut sum = 0.0;
                            let mut add = |place: usize, value| sum += weights[place] * value;
                            self.features.pair(template, [earlier, slot], [*other, quantity], &mut add);
                            sum
                        })
                    });
                    grown.push((parent, quantity, score + own + pairs.sum::<f32>()));
                }
            }
            let best = grown.into_iter().sorted_by(|a, b| b.2.total_cmp(&a.2)).take(BEAM);
            beam = best.map(|(parent, quantity, score)| ([&beam[parent].0[..], &[quantity]].concat(), score)).collect();
        }
        beam
    }

    fn solved(&self, rank: usize, alignment: Vec<usize>) -> Option<Aligned> {
        let slots = alignment.iter().map(|quantity| self.features.reading.mentions[*quantity].value).collect_vec();
        Some(Aligned { rank, values: self.template(rank).numeric.solve(&slots)?, alignment, score: 0.0 })
    }

    /// The alignments that have a solution, best first, for the retrieved templates of these ranks.
    pub fn rank(&self, ranks: impl Iterator<Item = usize>, weights: &[f32]) -> Vec<Aligned> {
        let beams =
            ranks.flat_map(|rank| self.beam(self.template(rank), weights).into_iter().map(move |kept| (rank, kept)));
        let finished = beams.filter_map(|(rank, (alignment, mut score))| {
            let aligned = self.solved(rank, alignment)?;
            let mut add = |place: usize, value| score += weights[place] * value;
            self.features.whole(
                self.template(rank),
                &self.retrieved[rank],
                &aligned.alignment,
                &aligned.values,
                &mut add,
            );
            Some(Aligned { score, ..aligned })
        });
        finished.sorted_by(|a, b| b.score.total_cmp(&a.score)).collect()
    }

    fn vector(&self, aligned: &Aligned, sign: f32, vector: &mut Vec<(usize, f32)>) {
        let (template, alignment) = (self.template(aligned.rank), &aligned.alignment);
        let mut add = |place, value| vector.push((place, sign * value));
        for (slot, quantity) in alignment.iter().enumerate() {
            self.features.slot(template, slot, *quantity, &mut add);
            (0..slot).for_each(|earlier| {
                self.features.pair(template, [earlier, slot], [alignment[earlier], *quantity], &mut add)
            });
        }
        self.features.whole(template, &self.retrieved[aligned.rank], alignment, &aligned.values, &mut add);
    }
}

/// A right alignment that must outscore a wrong one.
struct Pair {
    right: Aligned,
    wrong: Aligned,
    alpha: f32,
}

/// Any alignment with the right solution counts as right, since the data does not say which of two equal numbers is meant.
/// A template that retrieval missed is compared with itself alone, so that it cannot teach distrust of retrieval.
fn worst_pairs(aligner: &Aligner, gold: &Gold, retrieved: usize, weights: &[f32]) -> Option<Vec<Pair>> {
    let rank = aligner.retrieved.iter().position(|found| found.template == gold.template)?;
    let mut stated = aligner.solved(rank, gold.alignment.clone())?;
    let mut vector = Vec::new();
    aligner.vector(&stated, 1.0, &mut vector);
    stated.score = vector.iter().map(|(place, value)| weights[*place] * value).sum();

    let is_found = rank < retrieved && !aligner.retrieved[rank].examples.is_empty();
    let ranked =
        aligner.rank(if is_found { 0..retrieved.min(aligner.retrieved.len()) } else { rank..rank + 1 }, weights);
    let is_right =
        |aligned: &&Aligned| covers(&aligned.values, &stated.values) && covers(&stated.values, &aligned.values);
    let right = ranked.iter().find(is_right).filter(|best| best.score > stated.score).unwrap_or(&stated);
    let wrong = ranked.iter().filter(|other| !covers(&other.values, &stated.values) && other.score > right.score - 1.0);
    Some(
        wrong
            .take(NEW_PAIRS_PER_PASS)
            .map(|wrong| Pair { right: right.clone(), wrong: wrong.clone(), alpha: 0.0 })
            .collect(),
    )
}

/// `aligner` gives a lesson's first `retrieved` templates, and then its own if that was missed.
pub fn train<'a>(gold: &[&Gold], retrieved: usize, aligner: impl Fn(usize) -> Aligner<'a>) -> Vec<f32> {
    let (mut weights, mut scratch) = (vec![0.0; WEIGHTS], vec![0f32; WEIGHTS]);
    STARTING_WEIGHTS.into_iter().for_each(|(place, weight)| weights[place] = weight);
    let mut working_sets: Vec<Vec<Pair>> = gold.iter().map(|_| Vec::new()).collect();
    for lesson in svm::passes(gold.len(), svm::PASSES) {
        let (aligner, pairs) = (aligner(lesson), &mut working_sets[lesson]);
        let same = |a: &Aligned, b: &Aligned| (a.rank, &a.alignment) == (b.rank, &b.alignment);
        for new in worst_pairs(&aligner, gold[lesson], retrieved, &weights).unwrap_or_default() {
            if !pairs.iter().any(|known| same(&known.wrong, &new.wrong)) {
                pairs.push(new);
            }
        }
        for pair in pairs.iter_mut() {
            let mut difference = Vec::new();
            aligner.vector(&pair.right, 1.0, &mut difference);
            aligner.vector(&pair.wrong, -1.0, &mut difference);
            // Features that both have cancel.
            difference.iter().for_each(|(place, value)| scratch[*place] += value);
            difference.iter_mut().for_each(|(place, value)| *value = std::mem::take(&mut scratch[*place]));
            let margin = difference.iter().map(|(place, value)| weights[*place] * value).sum();
            let squared_norm = difference.iter().map(|(_, value)| value * value).sum();
            let step = svm::descend(&mut pair.alpha, margin, squared_norm, svm::COST);
            difference.iter().for_each(|(place, value)| weights[*place] += step * value);
        }
        pairs.retain(|pair| pair.alpha > 0.0);
    }
    weights
}
