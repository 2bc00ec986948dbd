//! The trained engine for one language.

use itertools::Itertools;

use super::alignment::{self, Aligned, Aligner};
use super::features::Features;
use super::form::Template;
use super::induce::{Gold, Induced, Lesson};
use super::phrases::{Match, Phrases, anchored};
use super::reading::{Reading, Without};
use super::retrieval::{self, Query, Retrieved, Retriever, Traits};
use super::sketch::{Example, Sketches, aligned_types, all_positive, all_whole};

/// The paper's N: how many templates go on to alignment. It chose 3; here 5 does better.
pub const RETRIEVED: usize = 5;

pub struct Model {
    pub templates: Vec<Template>,
    pub traits: Traits,
    pub phrases: Phrases,
    pub sketches: Sketches,
    pub retrieval: retrieval::Weights,
    pub alignment: Vec<f32>,
    /// What retrieval and alignment each do without.
    pub without: [Without; 2],
}

/// The lessons of a model in training, each seen as if it were not among them.
pub struct Course<'a> {
    lessons: Vec<(&'a Reading, &'a Gold)>,
    matches: Vec<Vec<Match>>,
}

impl Course<'_> {
    fn queries(&self) -> Vec<Query<'_>> {
        let numbered = self.lessons.iter().zip(&self.matches).enumerate();
        numbered.map(|(own, ((reading, _), matches))| Query { reading, matches, own: Some(own) }).collect()
    }
}

impl Model {
    pub fn train(lessons: &[&Lesson]) -> Self {
        let Induced { templates, gold } = super::induce::induce(lessons);
        let (mut model, course) = Self::untrained(templates, lessons, &gold);
        model.train_retrieval(&course, Without::Nothing);
        model.train_alignment(&course, Without::Nothing);
        model
    }

    /// With its textual expressions, and nothing else learned.
    pub fn untrained<'a>(
        templates: Vec<Template>,
        lessons: &[&'a Lesson],
        gold: &'a [Option<Gold>],
    ) -> (Self, Course<'a>) {
        let lessons =
            lessons.iter().zip(gold).filter_map(|(lesson, gold)| Some((&lesson.reading, gold.as_ref()?))).collect_vec();
        let phrases = Phrases::mine(&lessons, &templates);
        let matches = lessons.iter().map(|(reading, gold)| {
            phrases.matches(reading, Some(&anchored(&templates[gold.template], &gold.alignment)))
        });
        let course = Course { matches: matches.collect(), lessons };
        let model = Self {
            traits: Traits::new(&templates),
            templates,
            phrases,
            sketches: Sketches::new(Vec::new(), &[], Without::Nothing),
            retrieval: retrieval::Weights::default(),
            alignment: Vec::new(),
            without: Default::default(),
        };
        (model, course)
    }

    pub fn train_retrieval(&mut self, course: &Course, without: Without) {
        let examples = course.lessons.iter().map(|(reading, gold)| {
            let slots = gold.alignment.iter().map(|quantity| reading.mentions[*quantity].value).collect_vec();
            let values = self.templates[gold.template].numeric.solve(&slots).unwrap_or_default();
            Example {
                template: gold.template,
                alignment: gold.alignment.clone(),
                slot_types: reading.slot_types(),
                aligned_types: aligned_types(reading, &gold.alignment),
                whole: all_whole(&values),
                positive: all_positive(&values),
            }
        });
        let readings = course.lessons.iter().map(|(reading, _)| *reading).collect_vec();
        (self.sketches, self.without[0]) = (Sketches::new(examples.collect(), &readings, without), without);
        self.retrieval = self.retriever().train(&course.queries());
    }

    pub fn train_alignment(&mut self, course: &Course, without: Without) {
        self.without[1] = without;
        let (queries, gold) = (course.queries(), course.lessons.iter().map(|(_, gold)| *gold).collect_vec());
        let retrieve = |(query, gold): (&Query, &&Gold)| self.retrieve(query, RETRIEVED, Some(gold.template));
        let found = queries.iter().zip(&gold).map(retrieve).collect_vec();
        self.alignment = alignment::train(&gold, RETRIEVED, |lesson| self.aligner(&queries[lesson], &found[lesson]));
    }

    fn retriever(&self) -> Retriever<'_> {
        Retriever {
            templates: &self.templates,
            traits: &self.traits,
            sketches: &self.sketches,
            without: self.without[0],
        }
    }

    pub fn retrieve(&self, query: &Query, count: usize, also: Option<usize>) -> Vec<Retrieved> {
        self.retriever().retrieve(&self.retrieval, query, count, also)
    }

    fn aligner<'a>(&'a self, query: &Query<'a>, retrieved: &'a [Retrieved]) -> Aligner<'a> {
        let features = Features::new(query.reading, query.matches, &self.sketches, self.without[1]);
        Aligner { templates: &self.templates, retrieved, features }
    }

    /// Best first.
    pub fn align(&self, query: &Query, retrieved: &[Retrieved]) -> Vec<Aligned> {
        self.aligner(query, retrieved).rank(0..retrieved.len(), &self.alignment)
    }
}
