//! Puts a world's facts in an order, joins them into sentences, and adds a question.

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;
use regex::{Captures, Regex};

use super::facts::Facts;
use super::template::Vocabulary;

static SENTENCE_START: LazyLock<Regex> = crate::pattern!(r"(?:^|[.?] )[a-z]");
static LOOSE_SPACE: LazyLock<Regex> = crate::pattern!(r" +([ .,?])");

struct Sentence {
    /// The quantity that it opens with.
    quantity: usize,
    lead: String,
    text: String,
    /// While it is a single fact with a number: its wording, with `#` for the number.
    open: Option<String>,
}

/// Tellings with the same seed tell the same story, whatever they go on to ask.
pub struct Telling<'a> {
    facts: &'a Facts<'a>,
    vocabulary: Vocabulary<'a>,
    rng: Rng,
}

impl<'a> Telling<'a> {
    pub fn new(facts: &'a Facts<'a>, seed: u64) -> Option<Self> {
        let mut rng = Rng::with_seed(seed);
        let scene = rng.choice(facts.voice.scenes)?;
        let most = scene.get("most").and_then(|most| most.parse().ok()).unwrap_or(i64::MAX);
        let vocabulary = Vocabulary { tables: facts.voice.words(scene), seed: rng.u64(..) };
        (facts.largest() <= most).then_some(Self { facts, vocabulary, rng })
    }

    /// The story and a question about `asked`. The story gives no number for `withheld`.
    pub fn ask(mut self, asked: usize, withheld: Option<usize>, rng: &mut Rng) -> Option<String> {
        let mut sentences = self.sentences(withheld)?;
        let question = self.word(&self.facts.fact(asked)?.ask, asked, rng)?;
        let is_plain = sentences.last()?.open.as_ref().is_some_and(|wording| !wording.contains(','));
        let can_be_condition = sentences.len() > 1 && is_plain && rng.u8(..4) == 0;
        let ending = match sentences.pop_if(|_| can_be_condition) {
            Some(last) => self.vocabulary.choose("@conditional", rng).replace('^', &last.text),
            None => self.vocabulary.choose("@question", rng),
        };
        let mut text = String::new();
        for (place, sentence) in sentences.iter().enumerate() {
            let lead = if place > 0 { sentence.lead.as_str() } else { "" };
            let [lead, stop] = [lead, "@stop"].map(|phrase| self.vocabulary.choose(phrase, &mut self.rng));
            text += &format!("{lead}{}{stop}", sentence.text);
        }
        let text = self.vocabulary.fill(&(text + &ending.replace('#', &question)), &mut self.rng)?;
        let text = LOOSE_SPACE.replace_all(&text, "${1}");
        Some(SENTENCE_START.replace_all(&text, |start: &Captures| start[0].to_uppercase()).into_owned())
    }

    /// One of `wordings`, about the holders and things of `quantity`.
    fn word(&self, wordings: &[String], quantity: usize, rng: &mut Rng) -> Option<String> {
        let mut text = self.vocabulary.choose(rng.choice(wordings)?, rng);
        for letter in ['h', 'k', 't', 'u', 'v'] {
            text = text.replace(&format!("%{letter}"), self.facts.world.quantities[quantity].argument(letter));
        }
        Some(text)
    }

    /// The quantities that the story mentions, in its order.
    fn order(&mut self) -> Vec<usize> {
        let mut mentioned = Vec::new();
        for (index, quantity) in self.facts.world.quantities.iter().enumerate() {
            let is_hinted = self.facts.can_be_vague(index) && (quantity.essential || self.rng.u8(..3) == 0);
            if self.facts.told.contains(&index) || is_hinted {
                mentioned.push((quantity.at.unwrap_or_else(|| self.rng.u8(..4)), self.rng.u32(..), index));
            }
        }
        mentioned.into_iter().sorted().map(|(.., index)| index).collect()
    }

    fn sentences(&mut self, withheld: Option<usize>) -> Option<Vec<Sentence>> {
        let mut sentences: Vec<Sentence> = Vec::new();
        // Writers often word like facts alike, which one seed for all of them does.
        let shared_seed = self.rng.bool().then_some(self.rng.u64(..));
        for quantity in self.order() {
            let (fact, seed) = (self.facts.fact(quantity)?, self.rng.u64(..));
            let has_number = self.facts.told.contains(&quantity) && withheld != Some(quantity);
            let wordings = if has_number { &fact.tell } else { &fact.some };
            let wording = self.word(wordings, quantity, &mut Rng::with_seed(shared_seed.unwrap_or(seed)))?;
            let number = self.facts.value(quantity)?.to_string();
            let mut rng = self.rng.fork();
            let joined =
                sentences.last().filter(|_| has_number).and_then(|last| self.join(last, quantity, &wording, &mut rng));
            match (joined, sentences.last_mut()) {
                (Some(joined), Some(last)) => {
                    *last = Sentence { lead: String::new(), text: joined.replace('#', &number), open: None, ..*last };
                }
                _ => sentences.push(Sentence {
                    quantity,
                    lead: fact.lead.clone(),
                    text: wording.replace('#', &number),
                    open: has_number.then_some(wording),
                }),
            }
        }
        Some(sentences)
    }

    /// The last sentence with the next fact added, where the two go together and chance will have it.
    fn join(&self, last: &Sentence, quantity: usize, wording: &str, rng: &mut Rng) -> Option<String> {
        let open = last.open.as_ref().filter(|_| rng.u8(..5) < 2)?;
        let [before, next] = [last.quantity, quantity].map(|index| &self.facts.world.quantities[index]);
        let is_same_matter = ['h', 't'].into_iter().all(|letter| before.argument(letter) == next.argument(letter));
        if let Some(wordings) = self.facts.fact(quantity)?.after.get(before.fact()).filter(|_| is_same_matter) {
            return Some(self.word(wordings, quantity, rng)?.replace('^', &last.text));
        }
        // "Bo has 5 figs and 3 pears", or "Bo had 5 figs and ate 3", or else both clauses in full.
        let opening = open.split(['#', '$']).next().filter(|_| before.fact() == next.fact());
        let subject = open.split_inclusive('}').next().filter(|subject| subject.starts_with("{holder"));
        let shared = [opening, subject.filter(|subject| subject.ends_with(":.1}"))];
        let rest = match shared.into_iter().flatten().find_map(|shared| wording.strip_prefix(shared)) {
            Some(rest) => rest,
            None if before.fact() == next.fact() => wording,
            None => return None,
        };
        Some(format!("{}{}{}", last.text, self.vocabulary.choose("@and", rng), rest.trim_start()))
    }
}
