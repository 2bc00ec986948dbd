//! Generates problems from the model-written story frames of `data/stories`, whose README gives the format.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use fastrand::Rng;
use num_traits::Signed;
use regex::{Captures, Regex};
use serde::Deserialize;

use super::{Record, Split, overlap};
use crate::formula::Formula;
use crate::language::{Language, entry};
use crate::math::{Rational, Rounding, Spelled, integer, parse_number, parse_with_names};

const FILES: &[&str] = &[
    include_str!("../../../data/stories/adding.toml"),
    include_str!("../../../data/stories/changes.toml"),
    include_str!("../../../data/stories/comparing.toml"),
    include_str!("../../../data/stories/everyday.toml"),
    include_str!("../../../data/stories/fractions.toml"),
    include_str!("../../../data/stories/geometry.toml"),
    include_str!("../../../data/stories/groups.toml"),
    include_str!("../../../data/stories/lower-grades.toml"),
    include_str!("../../../data/stories/money.toml"),
    include_str!("../../../data/stories/motion.toml"),
    include_str!("../../../data/stories/parts.toml"),
    include_str!("../../../data/stories/rounding.toml"),
    include_str!("../../../data/stories/sharing.toml"),
    include_str!("../../../data/stories/systems.toml"),
    include_str!("../../../data/stories/units.toml"),
    include_str!("../../../data/stories/upper-grades.toml"),
];
const ATTEMPTS: usize = 200;
/// The source of problems from stories that ask several questions about one opening.
pub const QUESTIONS: &str = "questions";

static OPTIONAL: LazyLock<Regex> = crate::pattern!(r"\[([^\[\]]*)\]");
static CHOICE: LazyLock<Regex> = crate::pattern!(r"<([^<>]*)>");
static SLOT: LazyLock<Regex> = crate::pattern!(r"\{(\w+)(?::(.))?\}");

type Numbers = HashMap<String, Rational>;

#[derive(Deserialize)]
struct File {
    story: Vec<Story>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Story {
    id: String,
    numbers: Vec<String>,
    #[serde(default)]
    words: BTreeMap<String, Vec<String>>,
    opening: Option<Opening>,
    ask: Vec<Ask>,
}

/// The facts that all of a story's questions share.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Opening {
    en: Option<String>,
    zh: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ask {
    en: Option<String>,
    zh: Option<String>,
    expression: String,
    formulas: Option<Vec<String>>,
    round: Option<Rounding>,
}

fn draw_number(rule: &str, earlier: &Numbers, rng: &mut Rng) -> Option<Rational> {
    if let Some((low, high)) = rule.split_once("..") {
        return rng.choice(low.trim().parse::<i32>().ok()?..high.trim().parse::<i32>().ok()? + 1).map(integer);
    }
    if rule.contains('|') {
        return parse_number(rng.choice(rule.split('|').collect::<Vec<_>>())?);
    }
    parse_with_names(rule, |name| earlier.get(name).cloned()).ok()?.evaluate(&[]).ok()?.exact().cloned()
}

impl Story {
    fn frame(&self, ask: &Ask, language: Language) -> Option<String> {
        let question = language.pick(&ask.zh, &ask.en).as_ref()?;
        let opening = self.opening.as_ref().and_then(|opening| language.pick(&opening.zh, &opening.en).as_ref());
        Some(opening.map_or(question.clone(), |facts| [facts.as_str(), language.pick("", " "), question].concat()))
    }

    fn draw_numbers(&self, rng: &mut Rng) -> Option<Numbers> {
        self.numbers.iter().try_fold(Numbers::new(), |mut numbers, line| {
            let (name, rule) = line.split_once('=')?;
            numbers.insert(name.trim().to_owned(), draw_number(rule, &numbers, rng)?);
            Some(numbers)
        })
    }

    fn write(&self, frame: &str, numbers: &Numbers, language: Language, rng: &mut Rng) -> String {
        let mut names: Vec<&str> = entry(language, "corpus.names").split_whitespace().collect();
        rng.shuffle(&mut names);
        let mut words: HashMap<&str, &str> = ["A", "B", "C"].into_iter().zip(names).collect();
        for (slot, pairs) in &self.words {
            words.extend(
                rng.choice(pairs)
                    .and_then(|pair| pair.split_once('/'))
                    .map(|(en, zh)| (slot.as_str(), language.pick(zh, en))),
            );
        }
        let text = OPTIONAL
            .replace_all(frame, |found: &Captures| if rng.bool() { found[1].to_owned() } else { String::new() });
        let text = CHOICE.replace_all(&text, |found: &Captures| {
            rng.choice(found[1].split('|').collect::<Vec<_>>()).unwrap_or("").to_owned()
        });
        let fill = |found: &Captures| match (numbers.get(&found[1]).cloned(), found.get(2).map(|form| form.as_str())) {
            (Some(value), Some("%")) => Spelled::Percent(value).text(),
            (Some(value), Some("/")) => Spelled::Fraction(value).text(),
            (Some(value), Some(sign)) if sign == entry(Language::Zh, "numbers.discount_word") => {
                Spelled::Decimal(value * integer(10)).text() + sign
            }
            (Some(value), _) => Spelled::Decimal(value).text(),
            (None, _) => words.get(&found[1]).copied().unwrap_or(&found[0]).to_owned(),
        };
        SLOT.replace_all(&text, fill).into_owned()
    }

    /// `None` for a draw that makes no sound problem. Early attempts also shun equal numbers, which would blur the target.
    fn draw(&self, ask: &Ask, frame: &str, language: Language, distinct: bool, rng: &mut Rng) -> Option<Record> {
        let numbers = self.draw_numbers(rng)?;
        let shown: Vec<_> = numbers
            .iter()
            .filter(|(name, _)| SLOT.captures_iter(frame).any(|slot| slot[1] == ***name))
            .map(|(_, value)| value)
            .collect();
        if shown.iter().any(|value| !value.is_positive())
            || distinct && !itertools::Itertools::all_unique(&mut shown.iter())
        {
            return None;
        }
        let equation = parse_with_names(&ask.expression, |name| numbers.get(name).cloned()).ok()?;
        let answers = equation.solve(&[]).ok()?.into_iter().map(|value| {
            let value = value.exact()?;
            let answer = match ask.round {
                Some(Rounding::Up) => value.ceil(),
                Some(Rounding::Down) => value.floor(),
                _ => value.clone(),
            };
            answer.is_positive().then_some(answer)
        });
        let (answers, text) = (answers.collect::<Option<_>>()?, self.write(frame, &numbers, language, rng));
        // Whole stories are held out, so that confidence is also fitted on near-twin questions that are new to a model.
        let (source, split) = if self.opening.is_some() {
            (QUESTIONS, overlap::tenth_as_dev(&self.id))
        } else {
            ("generated", Split::Train)
        };
        Some(Record {
            source,
            formulas: ask.formulas.as_ref().map(|ids| ids.iter().map(|id| Formula::by_id(id)).collect()),
            ..Record::new(&self.id, split, &text, Some(equation), answers)
        })
    }
}

/// `draws` problems for each question of each story, in each language.
pub fn generate(draws: usize, rng: &mut Rng) -> Result<Vec<Record>, String> {
    let mut records = Vec::new();
    for file in FILES {
        for story in toml::from_str::<File>(file).map_err(|error| error.to_string())?.story {
            for (ask, language, _) in itertools::iproduct!(&story.ask, [Language::Zh, Language::En], 0..draws) {
                let Some(frame) = story.frame(ask, language) else { continue };
                let record =
                    (0..ATTEMPTS).find_map(|attempt| story.draw(ask, &frame, language, 2 * attempt < ATTEMPTS, rng));
                records
                    .push(record.ok_or_else(|| {
                        format!("story {} gives no sound problem for `{}`", story.id, ask.expression)
                    })?);
            }
        }
    }
    Ok(records)
}

/// One problem for each question of each story, the same on every call.
pub fn one_of_each() -> Vec<Record> {
    generate(1, &mut Rng::with_seed(0)).expect("the tests generate every story")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::lab::corpus::lessons::rows;

    #[test]
    fn every_story_reads_back_and_together_they_cover_intermwp() {
        let (mut faults, mut covered) = (Vec::new(), HashSet::new());
        for record in generate(1, &mut Rng::with_seed(7)).unwrap() {
            let labelled = record.formulas.as_ref().map(|formulas| formulas.iter().all(Option::is_some));
            match rows(&record).map(|mut rows| rows.remove(0)) {
                Ok(row)
                    if labelled == row.formulas.as_ref().map(|_| true) && !record.text.contains(['{', '<', '[']) =>
                {
                    covered.extend(row.formulas.into_iter().flatten().flatten());
                }
                other => faults.push(format!("{}: {} ({:?})", record.id, record.text, other.err())),
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        let missed = Formula::all()
            .iter()
            .filter(|formula| formula.intermwp_id.is_some() && !covered.contains(formula.id.as_str()));
        assert_eq!(missed.map(|formula| formula.id.as_str()).collect::<Vec<_>>(), [""; 0]);
    }
}
