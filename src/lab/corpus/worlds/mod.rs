//! Small worlds, each told in many ways and asked several questions, so that a network must read the question.
//! `data/worlds/README.md` gives the format of the worlds and their wordings.

mod facts;
mod telling;
mod template;
mod wording;
mod world;

use fastrand::Rng;
use itertools::Itertools;

use super::{Record, Split};
use facts::Facts;
use telling::Telling;
use wording::Wording;
use world::World;

const SOURCE: &str = "worlds";
/// Each language's wording, with its problems per draw.
const WORDINGS: [(&str, usize); 2] = [("en", 2340), ("zh", 500)];
/// A world with many questions would otherwise crowd out the rest.
const QUESTIONS_PER_TELLING: usize = 3;
/// At most one problem in so many cannot be answered.
const PROBLEMS_PER_REFUSAL: usize = 14;

static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/data/worlds");

/// A problem, and the reason to refuse it if it has no answer.
type Made = (Record, Option<&'static str>);

fn load<T: serde::de::DeserializeOwned>(path: &str) -> T {
    let text = FILES.get_file(path).and_then(|file| file.contents_utf8()).expect("the tests load every file");
    toml::from_str(text).expect("the tests load every file")
}

/// One telling of a world, with its questions. Nothing where the numbers or the scene do not fit.
fn problems(world: &World, wording: &Wording, may_refuse: bool, rng: &mut Rng) -> Option<Vec<Made>> {
    let voice = wording.voice(rng.choice(world.voices.split_whitespace().collect_vec())?)?;
    let facts = Facts::draw(world, &voice, rng)?;
    let mut questions = facts.questions();
    rng.shuffle(&mut questions);
    let seed = rng.u64(..);
    let record = |text: &str, equation, answers| Record {
        source: SOURCE,
        ..Record::new(&world.id, Split::Train, text, equation, answers)
    };
    let mut made = Vec::new();
    for (asked, working) in questions.iter().take(QUESTIONS_PER_TELLING) {
        let text = Telling::new(&facts, seed)?.ask(*asked, None, rng)?;
        let problem = record(&text, Some(facts.over_numbers(working)), vec![facts.value(*asked)?]);
        made.push((Record { formulas: Some(working.formulas.clone()), ..problem }, None));
    }
    let (asked, working) = questions.first()?;
    let vague = working.expression.quantities().into_iter().filter(|told| facts.can_be_vague(*told));
    if let Some(withheld) = rng.choice(vague.collect_vec()).filter(|_| may_refuse) {
        let text = Telling::new(&facts, seed)?.ask(*asked, Some(withheld), rng)?;
        made.push((record(&text, None, Vec::new()), Some("missing_information")));
    }
    Some(made)
}

fn in_language(worlds: &[World], wording: &Wording, count: usize, rng: &mut Rng) -> Vec<Made> {
    let weighted = worlds.iter().flat_map(|world| std::iter::repeat_n(world, world.weight)).collect_vec();
    let (mut made, mut refusals) = (Vec::new(), 0);
    while made.len() < count {
        let world = weighted[rng.usize(..weighted.len())];
        let may_refuse = (refusals + 1) * PROBLEMS_PER_REFUSAL <= made.len();
        // Trying the same world again keeps its weight, however seldom its numbers fit.
        let told = (0..200).find_map(|_| problems(world, wording, may_refuse, rng)).unwrap_or_default();
        refusals += told.iter().filter(|(_, refusal)| refusal.is_some()).count();
        made.extend(told);
    }
    made
}

pub fn generate(draws: usize, rng: &mut Rng) -> Vec<Made> {
    let worlds = world::all();
    let in_each = |(language, count)| in_language(&worlds, &Wording::load(language), count * draws, rng);
    WORDINGS.into_iter().flat_map(in_each).collect()
}

#[cfg(test)]
mod tests {
    use super::super::lessons::rows;
    use super::*;

    fn sample(language: &str, count: usize) -> Vec<Made> {
        in_language(&world::all(), &Wording::load(language), count, &mut Rng::with_seed(3))
    }

    #[test]
    fn every_world_can_be_told_in_each_of_its_voices() {
        let (english, rng) = (Wording::load("en"), &mut Rng::with_seed(1));
        for mut world in world::all() {
            for voice in world.voices.clone().split_whitespace().unique() {
                world.voices = voice.to_owned();
                assert!((0..2000).any(|_| problems(&world, &english, false, rng).is_some()), "{}: {voice}", world.id);
            }
        }
    }

    #[test]
    fn problems_read_back_with_their_answers_and_formulas() {
        for (record, _) in [sample("en", 400), sample("zh", 200)].concat().iter().filter(|made| made.1.is_none()) {
            assert!(!record.text.contains(['{', '}', '<', '>', '|', '@', '#', '%', '^', '/']), "{}", record.text);
            let row = rows(record).unwrap_or_else(|reason| panic!("{}: {reason}", record.text)).remove(0);
            assert!(row.formulas.is_some(), "{}", record.text);
            assert!(record.formulas.iter().flatten().all(Option::is_some), "{}", record.text);
        }
    }

    #[test]
    fn a_seed_fixes_the_problems_and_few_are_refused() {
        let [first, again] = [(); 2].map(|()| sample("en", 240));
        assert!(first.iter().map(|made| &made.0.text).eq(again.iter().map(|made| &made.0.text)));
        let refused = first.iter().filter(|(_, refusal)| refusal.is_some()).count();
        assert!((1..=first.len() / 12).contains(&refused), "{refused}");
    }

    #[test]
    fn a_story_of_money_has_no_second_kind_of_thing() {
        let wording = Wording::load("en");
        for voice in ["owning", "people", "occasions"].map(|name| wording.voice(name).unwrap()) {
            let money = voice.scenes.iter().find(|scene| scene["thing"] == "dollars").unwrap();
            let (words, rng) = (template::Vocabulary { tables: voice.words(money), seed: 0 }, &mut Rng::with_seed(0));
            for phrase in ["@n", "@some", "@n_more", "@n_fewer", "@many"] {
                let [first, second] =
                    ["1", "2"].map(|thing| words.fill(&words.choose(phrase, rng).replace("%t", thing), rng));
                assert!(first.is_some() && second.is_none(), "{phrase}");
            }
        }
    }

    #[test]
    fn dump() {
        let all = [sample("en", 1500), sample("zh", 400)].concat();
        let lines = all
            .iter()
            .map(|(r, f)| {
                format!(
                    "{}\t{}\t{}",
                    r.id,
                    r.text,
                    r.equation.as_ref().map_or(format!("{f:?}"), |e| e.prefix().iter().join(" "))
                )
            })
            .join("\n");
        std::fs::write("/tmp/worlds.txt", lines).unwrap();
    }
}
