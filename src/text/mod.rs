//! Raw text to a [`Problem`]: clean text, its language, and quantities with spans and units. No I/O.

mod asking;
mod chinese;
mod clean;
mod clock;
mod digits;
mod doubt;
mod english;
#[cfg(test)]
mod faults;
mod features;
mod form;
mod framing;
mod language;
mod markup;
mod mask;
mod measures;
mod options;
#[cfg(test)]
mod properties;
mod question;
mod rate;
mod reading;
mod restate;
mod role;
mod scan;
mod terms;
#[cfg(test)]
mod tests;
mod tracked;
mod two_units;
mod units;
mod words;

use std::ops::Range;
use std::sync::LazyLock;

pub use asking::{Asking, MAX_QUESTIONS};
pub use clean::clean_text;
pub use doubt::Doubt;
pub use features::{FEATURES, Feature};
pub use form::Form;
pub use options::Choice;
pub use question::{Asked, Question, is_question};
pub use restate::{Earlier, Restated};
pub use role::Role;
pub use words::{Word, stem};

use regex::Regex;

use crate::language::{Language, phrases};
use crate::math::{Rational, Spelled};
use crate::units::{Unit, Vocabulary};
use clock::Clock;
use tracked::Tracked;

static IMPLIES_NUMBERS: LazyLock<Regex> = phrases!("numbers.implies_numbers");
static MULTIPLIES: LazyLock<Regex> = phrases!("numbers.multiplies");

/// Rises whenever a text would be masked in a way that a model trained before has not seen.
pub const READER_VERSION: u32 = 2;
/// Stands for each quantity in the text that the model reads.
pub const QUANTITY_MARK: char = '\u{fffc}';

pub const MAX_CHARACTERS: usize = 4000;
pub const MAX_QUANTITIES: usize = 48;
pub const MAX_DIGITS: usize = 30;

/// Why a text is not taken.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the problem is empty")]
    Empty,
    #[error("the problem has {found} {what}; the limit is {limit}")]
    OverLimit { what: &'static str, found: usize, limit: usize },
}

impl ReadError {
    pub fn check_limit(what: &'static str, found: usize, limit: usize) -> Result<(), Self> {
        if found > limit { Err(Self::OverLimit { what, found, limit }) } else { Ok(()) }
    }
}

/// How a quantity was written. Models know each kind by its number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Whole = 0,
    Decimal = 1,
    Fraction = 2,
    Percent = 3,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Quantity {
    /// As it was sent.
    pub text: String,
    /// In Unicode scalar values of the text as it was sent.
    pub span: Range<usize>,
    pub value: Rational,
    pub kind: Kind,
    pub role: Role,
    /// The word for what it counts or measures.
    pub unit: Option<String>,
    /// Its unit in the table, a rate's included.
    pub measure: Unit,
    /// Its span with the sign and the name of that unit.
    pub measure_span: Range<usize>,
    pub clock: Option<Clock>,
    /// In one part of a problem with several questions.
    pub is_earlier_answer: bool,
    /// What it is counted for, such as the hour of "55 km an hour"; empty for a bare "each".
    pub per: Option<String>,
    /// It says how many times as much something is.
    pub multiplies: bool,
    /// It is written with a word such as "million".
    pub has_magnitude: bool,
}

impl Quantity {
    pub fn spelled(&self) -> Spelled {
        match self.kind {
            Kind::Whole | Kind::Decimal => Spelled::Decimal(self.value.clone()),
            Kind::Fraction => Spelled::Fraction(self.value.clone()),
            Kind::Percent => Spelled::Percent(self.value.clone()),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Problem {
    /// The text as it was sent.
    pub sent: String,
    /// What the model reads: clean text with a [`QUANTITY_MARK`] for each quantity.
    pub masked: String,
    /// `None` for a language other than Chinese and English.
    pub language: Option<Language>,
    pub quantities: Vec<Quantity>,
    /// In the order asked, each with the facts that lead up to it.
    pub questions: Vec<Asking>,
    /// What the last question says about its answer.
    pub question: Question,
    pub vocabulary: Vocabulary,
    /// Reasons to think that the text may have been misread.
    pub doubts: Vec<Doubt>,
}

fn cleaned(raw: &str) -> Result<Tracked, ReadError> {
    ReadError::check_limit("characters", raw.chars().count(), MAX_CHARACTERS)?;
    Some(clean::clean(raw)).filter(|text| !text.as_str().is_empty()).ok_or(ReadError::Empty)
}

impl Problem {
    pub fn read(raw: &str) -> Result<Self, ReadError> {
        let mut text = cleaned(raw)?;
        let language = language::detect(text.as_str());
        let grammar = language.unwrap_or(Language::En);
        let options = options::take(&mut text, raw, language);
        let questions = asking::questions(&text);
        ReadError::check_limit("questions", questions.len(), MAX_QUESTIONS)?;
        let requested = Question { options, ..form::requested(text.as_str()) };
        framing::strip(&mut text, grammar);
        scan::respell(&mut text);
        units::spell_out(&mut text, grammar);
        let vocabulary = Vocabulary::of(text.as_str());
        let smaller_unit = two_units::take(&mut text, grammar, &vocabulary);
        let question = Question::read(text.as_str(), Question { smaller_unit, ..requested }, &vocabulary);
        let problem = Self::from_clean(raw, &text, language, question, vocabulary)?;
        Ok(Self { questions, doubts: doubt::in_problem(&problem), ..problem })
    }

    /// Reads a pupil's answer or a piece of working, in which "3." is a number and not an exercise's.
    pub fn read_fragment(raw: &str, problem_language: Option<Language>) -> Result<Self, ReadError> {
        let mut text = cleaned(raw)?;
        let language = if text.as_str().contains(clean::is_chinese) { Some(Language::Zh) } else { problem_language };
        scan::respell(&mut text);
        units::spell_out(&mut text, language.unwrap_or(Language::En));
        Self::from_clean(raw, &text, language, Question::default(), Vocabulary::of(text.as_str()))
    }

    fn from_clean(
        raw: &str,
        text: &Tracked,
        language: Option<Language>,
        mut question: Question,
        vocabulary: Vocabulary,
    ) -> Result<Self, ReadError> {
        let (sent, grammar) = (raw.chars().collect::<Vec<_>>(), language.unwrap_or(Language::En));
        let (mut readings, mut doubts) = scan::scan(text.as_str(), grammar, &question)?;
        // One sign can unfold into two numbers, as \frac{3}{0} does, and only the first can have its span.
        let found = readings.len();
        readings.dedup_by(|(next, _), (kept, _)| text.origin(next.clone()).start < text.origin(kept.clone()).end);
        doubts.extend((readings.len() < found).then_some(Doubt::UnreadNumber));
        ReadError::check_limit("quantities", readings.len(), MAX_QUANTITIES)?;

        let masked = mask::mask(text.as_str(), &readings, grammar);
        doubts.extend(doubt::in_text(text.as_str(), &masked));
        let doubts = itertools::Itertools::unique(doubts.into_iter()).collect();
        let roles = role::roles(text.as_str(), &readings, &question);
        let quantities = readings.into_iter().zip(roles).map(|((bytes, reading), role)| {
            let span = text.origin(bytes.clone());
            let (before, after) = (&text.as_str()[..bytes.start], &text.as_str()[bytes.end..]);
            let per = rate::per(before, after);
            let measured =
                measures::of_quantity(text.as_str(), bytes.clone(), &reading, per.as_deref(), (&vocabulary, &question));
            Quantity {
                measure: measured.unit,
                measure_span: text.origin(measured.bytes),
                clock: measured.clock,
                is_earlier_answer: false,
                text: sent[span.clone()].iter().collect(),
                span,
                unit: units::of_quantity(text.as_str(), bytes, &reading),
                per,
                multiplies: reading.suffix == reading::times_word() || MULTIPLIES.is_match(after),
                has_magnitude: reading.has_magnitude,
                value: reading.value,
                kind: reading.kind,
                role,
            }
        });
        let mut quantities: Vec<Quantity> = quantities.collect();
        clock::share_afternoon(&mut quantities);
        if question.unit.is_none() && question.form.is_none() {
            question.unit = units::implied(&question.clause, &quantities, &vocabulary);
        }
        if question.asked == Asked::Time && !quantities.iter().any(|quantity| quantity.clock.is_some()) {
            (question.asked, question.measure) = (Asked::Number, None);
        }
        Ok(Self {
            sent: raw.to_owned(),
            quantities,
            masked,
            language,
            questions: Vec::new(),
            question,
            vocabulary,
            doubts,
        })
    }

    pub fn earlier_answers(&self) -> impl Iterator<Item = usize> {
        itertools::Itertools::positions(self.quantities.iter(), |quantity| quantity.is_earlier_answer)
    }

    pub fn values(&self) -> Vec<Rational> {
        self.quantities.iter().map(|quantity| quantity.value.clone()).collect()
    }

    /// From its first question to its last, or all of it where none was found.
    pub fn asking_span(&self) -> Range<usize> {
        let ends = self.questions.first().zip(self.questions.last());
        ends.map_or(0..self.sent.chars().count(), |(first, last)| first.span.start..last.span.end)
    }

    /// Whether it is about a die, a hexagon or the like, whose numbers need not be stated.
    pub fn implies_numbers(&self) -> bool {
        IMPLIES_NUMBERS.is_match(&self.masked)
    }

    /// A span of the text as it was sent.
    pub fn excerpt(&self, span: Range<usize>) -> String {
        self.sent.chars().skip(span.start).take(span.len()).collect()
    }
}
