//! One language's words for the worlds, as `data/worlds` holds them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::load;

/// Phrases and word lists, by name.
pub type Words = BTreeMap<String, String>;

/// The ways to speak of one quantity.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Fact {
    pub tell: Vec<String>,
    /// Mentions it without a number.
    pub some: Vec<String>,
    pub ask: Vec<String>,
    /// May open its sentence, as "then" does.
    pub lead: String,
    /// Tells it in one sentence with the named fact, which stands at the `^`.
    pub after: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Sentences {
    /// The voice whose facts stand in for those that this one lacks.
    like: String,
    /// For a product, its first factor and its second.
    formulas: Vec<String>,
    words: Words,
    facts: BTreeMap<String, Fact>,
}

pub struct Wording {
    words: Words,
    sentences: BTreeMap<String, Sentences>,
    scenes: BTreeMap<String, Vec<Words>>,
}

/// One kind of story, such as things that someone owns or creatures that come and go.
pub struct Voice<'a> {
    common: &'a Words,
    /// Its own, then those of the voice that it is like.
    sentences: Vec<&'a Sentences>,
    pub scenes: &'a [Words],
}

impl Wording {
    pub fn load(language: &str) -> Self {
        Self {
            words: load(&format!("{language}/words.toml")),
            sentences: load(&format!("{language}/sentences.toml")),
            scenes: load(&format!("{language}/scenes.toml")),
        }
    }

    /// `None` for a voice that this language lacks.
    pub fn voice(&self, name: &str) -> Option<Voice<'_>> {
        let own = self.sentences.get(name)?;
        let sentences = std::iter::once(own).chain(self.sentences.get(&own.like)).collect();
        Some(Voice { common: &self.words, sentences, scenes: self.scenes.get(name)? })
    }
}

impl<'a> Voice<'a> {
    pub fn fact(&self, name: &str) -> Option<&'a Fact> {
        self.sentences.iter().find_map(|sentences| sentences.facts.get(name))
    }

    pub fn formulas(&self) -> &[String] {
        &self.sentences[0].formulas
    }

    /// The tables in which to look a word up, the most particular first.
    pub fn words(&self, scene: &'a Words) -> Vec<&'a Words> {
        let own = self.sentences.iter().map(|sentences| &sentences.words);
        std::iter::once(scene).chain(own).chain([self.common]).collect()
    }
}
