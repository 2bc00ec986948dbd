//! An answer that is asked for in two units. The engines work in the larger one: "in hours and minutes" is read as "in hours".

use std::sync::LazyLock;

use regex::Regex;

use super::tracked::Tracked;
use super::{Question, is_question};
use crate::language::{Language, entry};
use crate::math::{Rational, integer};
use crate::units::{Unit, Vocabulary};

static ASKED: LazyLock<[Regex; 2]> =
    LazyLock::new(|| Language::ALL.map(|language| crate::compile(entry(language, "forms.two_units"))));

/// Takes the smaller unit out of the last question.
pub fn take(text: &mut Tracked, language: Language, vocabulary: &Vocabulary) -> Option<Unit> {
    let found = ASKED[language as usize].captures_iter(text.as_str()).last()?;
    let unit = |name| Some(vocabulary.unit_at(found.name(name)?.as_str())?.0);
    let (larger, smaller, words) = (unit("larger")?, unit("smaller")?, found.name("it")?.range());
    let factor = larger.factor_to(&smaller)?;
    // "$5.60" is already in dollars and cents, and coins are things to count.
    let is_plain = larger.simple().is_some_and(|measure| measure.sign.is_none() && !measure.coin);
    let is_last = !is_question(&text.as_str()[words.end..].replace('?', ""));
    (is_plain && is_last && factor.is_integer() && factor > integer(1)).then(|| {
        text.splice(words, "");
        smaller
    })
}

impl Question {
    /// How many of the smaller unit make the larger, where it asks for two.
    pub fn smaller_per_larger(&self) -> Option<Rational> {
        self.measure.as_ref()?.factor_to(self.smaller_unit.as_ref()?)
    }

    /// The same question, asking for the smaller of its two units alone.
    pub fn in_smaller_unit(&self, language: Language) -> Option<Self> {
        let unit = self.smaller_unit.as_ref()?.name(language, true);
        Some(Self { unit, measure: self.smaller_unit.clone(), smaller_unit: None, ..self.clone() })
    }
}

#[cfg(test)]
mod tests {
    use crate::text::Problem;

    #[test]
    fn the_question_is_left_with_the_larger_unit() {
        let cases = [
            (
                "Al plays 45 minutes a day for 5 days. How long is that? Give your answer in hours and minutes.",
                "hour minute",
            ),
            ("It runs from 9:15 am to 11:50 am. How many hours and minutes does it take?", "hour minute"),
            ("Ann is 58 inches tall and grows 5 inches. How tall is she in feet and inches?", "foot inch"),
            ("A bag holds 750 g. What do 5 bags weigh in kg and g?", "kg g"),
            ("一场球赛用了135分钟，合几小时几分？", "hour minute"),
            ("一支笔8角，买7支要几元几角？", "yuan jiao"),
            ("假期有58天，是多少个星期零多少天？", "week day"),
            ("A pen is 80 cents. What are 7 in dollars and cents?", "dollar"),
            ("A rod of 70 inches is marked in feet and inches. How many inches are 2 rods?", "inch"),
            ("8:20上课，上40分钟，几时几分下课？", "hour"),
        ];
        for (text, expected) in cases {
            let problem = Problem::read(text).unwrap();
            let units = [&problem.question.measure, &problem.question.smaller_unit];
            let ids: Vec<&str> = units.into_iter().flatten().map(|unit| unit.simple().unwrap().id.as_str()).collect();
            assert_eq!((ids.join(" ").as_str(), &problem.doubts[..]), (expected, &[][..]), "{text}");
        }
    }
}
