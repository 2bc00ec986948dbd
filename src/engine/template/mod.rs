//! The template engine (Huang et al. 2017): sketches, template retrieval, alignment ranking, and their training.

mod alignment;
mod engine;
mod features;
mod file;
mod form;
mod fragment;
mod induce;
mod key;
mod model;
mod numeric;
mod phrases;
mod reading;
mod retrieval;
mod sketch;
pub mod study;
mod svm;

use std::ops::Range;

use itertools::Itertools;

pub use engine::{NAME, open};
pub use induce::Lesson;

use super::{Proposal, Support};
use crate::language::Language;
use crate::math::Expression;
use crate::text::Problem;
use alignment::Aligned;
use model::Model;
use numeric::covers;
use reading::Reading;
use retrieval::Query;

/// Turns margins into the paper's softmax probabilities: a margin of one is odds of about 55 to 1.
const SHARPNESS: f64 = 4.0;
/// How many of the retrieved templates a reply names.
const SHOWN: usize = 3;

/// A trained file: a model for Chinese and one for English, if it had lessons in them.
pub struct Templates([Option<Model>; 2]);

/// The support for one solution, from the best of the alignments that give it.
#[derive(Debug, Clone)]
pub struct Retrieved {
    /// Of all the alignments that give it.
    pub probability: f64,
    /// How far retrieval put its template ahead of the best other one.
    pub lead: f64,
    /// The word overlap with its template's most similar training problem.
    pub overlap: f64,
    /// How many training problems its template has.
    pub template_size: usize,
    /// The user's own files hold a problem much like this one.
    pub is_taught: bool,
    pub shown: Vec<Shown>,
}

impl Retrieved {
    /// Its probability, as far as its template has seen a similar problem.
    pub fn strength(&self) -> f64 {
        self.overlap * self.probability
    }
}

/// A retrieved template, and the phrases that matched its fragments.
#[derive(Debug, Clone)]
pub struct Shown {
    pub template: String,
    pub probability: f64,
    /// Spans count Unicode scalar values in the text as it was sent.
    pub matches: Vec<(String, Range<usize>)>,
}

/// The engine's work on one problem.
struct Search<'a> {
    model: &'a Model,
    matches: Vec<phrases::Match>,
    retrieved: Vec<retrieval::Retrieved>,
    aligned: Vec<Aligned>,
}

fn softmax(scores: impl Iterator<Item = f32> + Clone) -> Vec<f64> {
    let top = scores.clone().fold(f32::NEG_INFINITY, f32::max);
    let weights = scores.map(|score| (SHARPNESS * f64::from(score - top)).exp()).collect_vec();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

impl Templates {
    pub fn train(lessons: &[Lesson]) -> Self {
        let train = |language| {
            let own = lessons.iter().filter(|lesson| lesson.language == language).collect_vec();
            (!own.is_empty()).then(|| Model::train(&own))
        };
        std::thread::scope(|scope| {
            let (chinese, english) = (scope.spawn(|| train(Language::Zh)), train(Language::En));
            Self([chinese.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), english])
        })
    }

    pub fn count(&self) -> usize {
        self.0.iter().flatten().map(|model| model.templates.len()).sum()
    }

    /// `None` if there is no model for the problem's language.
    fn search(&self, problem: &Problem) -> Option<Search<'_>> {
        let (model, reading) = (self.0[problem.language?.pick(0, 1)].as_ref()?, Reading::new(problem));
        let matches = model.phrases.matches(&reading, None);
        let query = Query { reading: &reading, matches: &matches, own: None };
        let retrieved = model.retrieve(&query, model::RETRIEVED, None);
        let aligned = model.align(&query, &retrieved);
        Some(Search { model, matches, retrieved, aligned })
    }
}

impl Search<'_> {
    fn overlap_at(&self, rank: usize) -> f64 {
        self.retrieved[rank].examples.iter().map(|(_, overlap)| f64::from(*overlap)).fold(0.0, f64::max)
    }

    /// How like the problem the most similar training problem of any retrieved template is.
    fn overlap(&self) -> f64 {
        (0..self.retrieved.len()).map(|rank| self.overlap_at(rank)).fold(0.0, f64::max)
    }

    /// Up to `count` different solutions, likeliest first.
    fn proposals(&self, count: usize, problem: &Problem, is_taught: bool) -> Vec<Proposal> {
        let mut pooled: Vec<(&Aligned, f64)> = Vec::new();
        for (aligned, probability) in self.aligned.iter().zip(softmax(self.aligned.iter().map(|aligned| aligned.score)))
        {
            let same =
                |other: &Aligned| covers(&other.values, &aligned.values) && covers(&aligned.values, &other.values);
            match pooled.iter_mut().find(|(other, _)| same(other)) {
                Some((_, total)) => *total += probability,
                None => pooled.push((aligned, probability)),
            }
        }
        let propose = |(aligned, probability): (&Aligned, f64)| {
            let retrieved = &self.retrieved[aligned.rank];
            let expression = self.model.templates[retrieved.template].filled(&aligned.alignment);
            let support = Retrieved {
                probability,
                lead: self
                    .retrieved
                    .get(usize::from(aligned.rank == 0))
                    .map_or(0.0, |other| retrieved.score - other.score)
                    .into(),
                overlap: self.overlap_at(aligned.rank),
                template_size: retrieved.examples.len(),
                is_taught,
                shown: self.shown(aligned.rank, &expression, problem),
            };
            Proposal { expression, support: Support::Retrieved(support) }
        };
        pooled.into_iter().sorted_by(|a, b| b.1.total_cmp(&a.1)).take(count).map(propose).collect()
    }

    /// The template at `own` that gave `expression`, and then the best of the others. Each shows the matches of its best alignment.
    fn shown(&self, own: usize, expression: &Expression, problem: &Problem) -> Vec<Shown> {
        let probabilities = softmax(self.retrieved.iter().map(|retrieved| retrieved.score));
        let show = |rank: usize| {
            let template = &self.model.templates[self.retrieved[rank].template];
            let is_shown = |aligned: &&Aligned| {
                aligned.rank == rank && (rank != own || template.filled(&aligned.alignment) == *expression)
            };
            let anchored = self.aligned.iter().find(is_shown).map(|best| phrases::anchored(template, &best.alignment));
            let matches = template.fragments.iter().zip(anchored.unwrap_or_default()).filter_map(
                |(fragment, (key, quantities))| {
                    let (before, after) = phrases::find(&self.matches, key, &quantities)?.margins;
                    let (first, last) = quantities.iter().minmax().into_option()?;
                    let span = problem.quantities[*first].span.start..problem.quantities[*last].span.end;
                    Some((form::written(&fragment.expression), problem.widened(span, before, after)))
                },
            );
            Shown {
                template: form::written(&template.expression),
                probability: probabilities[rank],
                matches: matches.collect(),
            }
        };
        [own].into_iter().chain(0..self.retrieved.len()).unique().take(SHOWN).map(show).collect()
    }
}
