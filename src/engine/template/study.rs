//! The paper's experiments on one fold: what each variant of the engine makes of each held-out problem.

use itertools::Itertools;

use super::form::written;
use super::induce::{Induced, Lesson, induce};
use super::model::{Model, RETRIEVED};
use super::reading::{Reading, Without};
use super::retrieval::Query;
use crate::text::Problem;

/// The N of Table 5.
pub const DEPTHS: [usize; 9] = [1, 2, 3, 4, 5, 10, 20, 50, usize::MAX];
pub const RETRIEVAL_ABLATIONS: [Without; 4] =
    [Without::Nothing, Without::Textual, Without::Quantity, Without::Question];
pub const ALIGNMENT_ABLATIONS: [Without; 4] =
    [Without::Nothing, Without::Textual, Without::Quantity, Without::Solution];

/// A held-out problem, with its lesson if its equation gives a template.
pub type Case<'a> = (&'a Problem, Option<&'a Lesson>);

/// Solutions are lists of values, and empty where there is none.
#[derive(Default)]
pub struct Trial {
    pub template: Option<String>,
    /// The problems of all folds that have its template.
    pub template_size: usize,
    pub solution: Vec<f64>,
    /// From the template and alignment of the most similar training problem: the SIM baseline.
    pub similar: Vec<f64>,
    /// Per depth of [`DEPTHS`].
    pub by_depth: Vec<Vec<f64>>,
    /// Per retrieval ablation, where the right template was ranked.
    pub ranks: Vec<Option<usize>>,
    /// Per alignment ablation: given the right template, the first retrieved, and as many as are served.
    pub aligned: Vec<[Vec<f64>; 3]>,
}

fn similar(model: &Model, reading: &Reading) -> Option<Vec<f64>> {
    let overlaps = model.sketches.overlaps(&reading.terms(Without::Quantity));
    let fitting = model
        .sketches
        .examples
        .iter()
        .zip(overlaps)
        .filter(|(example, _)| example.alignment.iter().all(|at| *at < reading.mentions.len()));
    let (nearest, _) = fitting.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let slots = nearest.alignment.iter().map(|at| reading.mentions[*at].value).collect_vec();
    model.templates[nearest.template].numeric.solve(&slots)
}

pub fn study(training: &[&Lesson], cases: &[Case]) -> Vec<Trial> {
    // Held-out equations only name their templates, by way of the training problems that share them.
    let all = induce(&training.iter().copied().chain(cases.iter().filter_map(|(_, lesson)| *lesson)).collect_vec());
    let Induced { templates, gold } = induce(training);
    let pairs =
        all.gold.iter().zip(&gold).filter_map(|(wide, own)| Some((wide.as_ref()?.template, own.as_ref()?.template)));
    let (in_training, sizes) = (pairs.into_group_map(), all.gold.iter().flatten().counts_by(|gold| gold.template));
    let mut held_out = all.gold[training.len()..].iter();
    let named =
        cases.iter().map(|(_, lesson)| Some(lesson.and_then(|_| held_out.next())?.as_ref()?.template)).collect_vec();

    let (mut model, course) = Model::untrained(templates, training, &gold);
    let readings = cases.iter().map(|(problem, _)| Reading::new(problem)).collect_vec();
    let matches = readings.iter().map(|reading| model.phrases.matches(reading, None)).collect_vec();
    let queries =
        readings.iter().zip(&matches).map(|(reading, matches)| Query { reading, matches, own: None }).collect_vec();
    let right = named.iter().map(|template| Some(in_training.get(template.as_ref()?)?[0])).collect_vec();
    let trial = |template: &Option<usize>| Trial {
        template: template.map(|template| written(&all.templates[template].expression)),
        template_size: template.map_or(1, |template| sizes[&template]),
        ..Trial::default()
    };
    let mut trials = named.iter().map(trial).collect_vec();

    // The full retriever is trained last, since every variant of alignment builds on it.
    for without in RETRIEVAL_ABLATIONS.into_iter().rev() {
        model.train_retrieval(&course, without);
        for (trial, query, right) in itertools::izip!(&mut trials, &queries, &right) {
            let ranked = model.retrieve(query, usize::MAX, None);
            trial.ranks.insert(0, ranked.iter().position(|found| Some(found.template) == *right));
        }
    }
    for without in ALIGNMENT_ABLATIONS {
        model.train_alignment(&course, without);
        for (trial, query, right) in itertools::izip!(&mut trials, &queries, &right) {
            let depth = if without != Without::Nothing { RETRIEVED } else { usize::MAX };
            let found = model.retrieve(query, depth, *right);
            let ranked = model.align(query, &found);
            let best = |fits: &dyn Fn(usize) -> bool| {
                ranked.iter().find(|aligned| fits(aligned.rank)).map(|best| best.values.clone()).unwrap_or_default()
            };
            let within = |count: usize| best(&|rank| rank < count.min(depth));
            trial.aligned.push([best(&|rank| Some(found[rank].template) == *right), within(1), within(RETRIEVED)]);
            if without == Without::Nothing {
                (trial.solution, trial.by_depth) = (within(RETRIEVED), DEPTHS.map(within).into());
                trial.similar = similar(&model, query.reading).unwrap_or_default();
            }
        }
    }
    trials
}
