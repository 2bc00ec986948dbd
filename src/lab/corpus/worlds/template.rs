//! Turns a wording into text: first its phrases and choices, then its slots.

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;
use regex::Regex;

use super::wording::Words;

static PHRASE: LazyLock<Regex> = crate::pattern!(r"@([A-Za-z_]+)");
static CHOICE: LazyLock<Regex> = crate::pattern!(r"<([^<>]*)>");
static SLOT: LazyLock<Regex> = crate::pattern!(r"\{([a-z_]+)([0-9]?)(?:\.([0-9]))?(?::([^{}]*))?\}");

/// The words of one scene.
pub struct Vocabulary<'a> {
    pub tables: Vec<&'a Words>,
    /// Fixes which entry of its list each slot takes.
    pub seed: u64,
}

impl Vocabulary<'_> {
    fn get(&self, name: &str) -> &str {
        let found = self.tables.iter().find_map(|table| table.get(name));
        found.unwrap_or_else(|| panic!("data/worlds has no `{name}`"))
    }

    /// Writes out each `@phrase`, and makes each `<choice|choice>`.
    pub fn choose(&self, wording: &str, rng: &mut Rng) -> String {
        let mut text = wording.to_owned();
        while let Some(phrase) = PHRASE.captures(&text) {
            text = text.replacen(&phrase[0], self.get(&phrase[1]), 1);
        }
        while let Some(choice) = CHOICE.captures(&text) {
            text = text.replacen(&choice[0], rng.choice(choice[1].split('|').collect_vec()).unwrap_or_default(), 1);
        }
        text
    }

    /// The slots of one list take different entries. `None` where the list is too short for that.
    fn entry(&self, list: &str, number: usize) -> Option<String> {
        let rng = &mut Rng::with_seed(list.bytes().fold(self.seed, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)));
        let entries = self.choose(self.get(list), rng);
        let mut entries = entries.split(',').map(str::trim).collect_vec();
        rng.shuffle(&mut entries);
        entries.get(number - 1).map(|entry| (*entry).to_owned())
    }

    /// Fills each `{slot}`. Its short form, such as a pronoun, is used only where nothing else could be meant.
    pub fn fill(&self, wording: &str, rng: &mut Rng) -> Option<String> {
        let mut text = wording.to_owned();
        let mut mentioned: Vec<(String, usize)> = Vec::new();
        while let Some(slot) = SLOT.captures(&text) {
            let (list, number) = (slot[1].to_owned(), slot[2].parse().unwrap_or(1));
            let entry = self.entry(&list, number)?;
            let form = |index: &str| entry.split('/').nth(index.parse().unwrap_or(0)).unwrap_or_default();
            let earlier = mentioned.iter().filter(|(other, _)| *other == list).map(|(_, number)| *number);
            let is_plain = earlier.dedup().eq([number]);
            let word = match slot.get(4).filter(|_| is_plain && rng.u8(..4) > 0) {
                Some(short) => short.as_str().strip_prefix('.').map_or(short.as_str(), form),
                None => form(slot.get(3).map_or("", |index| index.as_str())),
            };
            text = text.replacen(&slot[0], word, 1);
            mentioned.push((list, number));
        }
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pronoun_needs_one_person_before_it() {
        let words = Words::from([("who".to_owned(), "Ann/she, Eve/she".to_owned())]);
        let vocabulary = Vocabulary { tables: vec![&words], seed: 0 };
        let has_pronoun =
            |wording| (0..20).any(|seed| vocabulary.fill(wording, &mut Rng::with_seed(seed)).unwrap().contains("she"));
        assert_eq!(["{who1:.1}", "{who1} {who1:.1}", "{who1} {who2} {who1:.1}"].map(has_pronoun), [false, true, false]);
        assert_eq!(vocabulary.fill("{who3}", &mut Rng::with_seed(0)), None);
    }
}
