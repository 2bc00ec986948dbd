//! What a problem says about its answer: the unit, the form and the rounding.

use std::sync::LazyLock;

use regex::Regex;

use super::reading::magnitude;
use super::{Choice, Form, asking, measures, units};
use crate::language::{pattern_of, phrases};
use crate::math::{Rational, Rounding, integer};
use crate::units::{Unit, Vocabulary};

static ASKING: LazyLock<Regex> = phrases!("forms.asking");
static CLAUSE_END: LazyLock<Regex> = crate::pattern!(r"[，。;?!]|:(?-u:\B)|[.,](?: |$)|,(?-u:\B)|(?-u:\B),");
static PERCENT_ASKED: LazyLock<Regex> = phrases!("forms.percent_asked");
static FRACTION_ASKED: LazyLock<Regex> = phrases!("forms.fraction_asked");
static MAGNITUDE_ASKED: LazyLock<Regex> = phrases!("forms.magnitude_asked");

/// The kind of answer that the wording calls for. Models know each by its number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Asked {
    #[default]
    Number,
    Time,
    Ratio,
    YesOrNo,
    /// Who, or which.
    Name,
    Range,
}

static ASKING_WORD: LazyLock<Regex> = phrases!("questions.asking_word");
static COUNTED: LazyLock<Regex> = phrases!("questions.counted");
static WHOLE_AT_EDGE: LazyLock<Regex> = phrases!("answers.whole_at_edge");
static KINDS: LazyLock<[(Regex, Asked); 5]> = LazyLock::new(|| {
    let kinds = [
        ("time", Asked::Time),
        ("ratio", Asked::Ratio),
        ("range", Asked::Range),
        ("name", Asked::Name),
        ("yes_or_no", Asked::YesOrNo),
    ];
    kinds.map(|(key, kind)| (pattern_of(&format!("questions.{key}")), kind))
});

impl Asked {
    fn read(sentence: &str) -> Self {
        let fits = |kind| match kind {
            Self::YesOrNo => !ASKING_WORD.is_match(sentence.rsplit(" when ").last().unwrap_or_default()),
            Self::Name => !COUNTED.is_match(sentence),
            Self::Range => !WHOLE_AT_EDGE.is_match(sentence),
            _ => true,
        };
        KINDS
            .iter()
            .find(|(pattern, kind)| pattern.is_match(sentence) && fits(*kind))
            .map_or(Self::Number, |(_, kind)| *kind)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Question {
    pub asked: Asked,
    /// Empty unless it is a multiple-choice question.
    pub options: Vec<Choice>,
    /// The word for what the answer counts or measures.
    pub unit: Option<String>,
    /// The answer's unit in the table. It is `None` where the question does not say, and no unit for a count.
    pub measure: Option<Unit>,
    /// The minutes of "in hours and minutes".
    pub smaller_unit: Option<Unit>,
    /// A word such as "million" that the question keeps as part of its unit.
    pub magnitude: Option<String>,
    pub form: Option<Form>,
    /// Decimal places to round to; negative for tens and hundreds.
    pub places: Option<i32>,
    /// Significant figures to round to.
    pub figures: Option<i32>,
    /// Which way to round to those, where it is not to the nearest.
    pub direction: Rounding,
    pub wants_lowest_terms: bool,
    /// The last clause that asks something, as clean text.
    pub clause: String,
}

/// Takes clean text.
pub fn is_question(text: &str) -> bool {
    ASKING.is_match(text)
}

impl Question {
    /// What one of the asked unit counts for: 1000 where it is "thousand dollars".
    pub fn scale(&self) -> Rational {
        self.magnitude.as_deref().and_then(magnitude).unwrap_or_else(|| integer(1))
    }

    /// The asked unit without its magnitude: "dollars" where it is "thousand dollars".
    pub fn plain_unit(&self) -> Option<&str> {
        let unit = self.unit.as_deref()?.trim_start_matches(self.magnitude.as_deref().unwrap_or_default());
        Some(unit).filter(|unit| !["", "s"].contains(unit))
    }

    pub(super) fn read(text: &str, requested: Self, vocabulary: &Vocabulary) -> Self {
        let clause = CLAUSE_END.split(text).filter(|clause| is_question(clause)).last().unwrap_or_default().trim();
        let asking = text.rfind(clause).filter(|_| !clause.is_empty()).map_or(text, |start| &text[start..]);
        let asked = [(&PERCENT_ASKED, Form::Percent), (&FRACTION_ASKED, Form::Fraction)];
        let form = requested.form.or(asked.iter().find(|(pattern, _)| pattern.is_match(asking)).map(|(_, form)| *form));
        let magnitude = MAGNITUDE_ASKED.captures(text).and_then(|found| found.get(1).or(found.get(2)));
        let sentence = asking::last_question(text);
        let question = Self {
            asked: Asked::read(sentence),
            unit: units::asked(text, vocabulary).filter(|_| form != Some(Form::Percent)),
            magnitude: magnitude.map(|word| word.as_str().to_owned()),
            form,
            clause: clause.to_owned(),
            ..requested
        };
        Self { measure: measures::asked(asking, &question, vocabulary), ..question }
    }
}
