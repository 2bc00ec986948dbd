//! What the words of a text ask for. The language files mark each request as `«name»` or `«name number»`.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::term::Style;
use crate::language::Numbers;
use crate::math::{integer, parse_decimal};

/// More places than a number may have digits are no school exercise.
pub const MAX_PLACES: i32 = 30;

static PLACES: LazyLock<Numbers> = LazyLock::new(|| Numbers::of("direct.places"));

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Mean,
    Median,
    Mode,
    Range,
    Gcd,
    Lcm,
    Greatest,
    Least,
    /// Which of `<`, `=` and `>` goes between two numbers.
    Compare,
    Quotient,
    Remainder,
    Ratio,
    /// Whether a comparison is true.
    Check,
    /// The whole number at the edge of an inequality's range.
    LargestInteger,
    SmallestInteger,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Precision {
    /// Negative for tens and hundreds.
    Places(i32),
    Figures(i32),
}

/// A request that only one reader can meet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Focus {
    /// What this digit is worth.
    Digit(i32),
    /// The digit at this power of ten.
    Place(i32),
    /// So many further numbers of a pattern.
    Next(usize),
    /// The number in this position of a pattern, counted from one.
    Term(usize),
    /// The tasks are about a story's list, which the story may say has so many numbers.
    ListOf(Option<usize>),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Request {
    pub focus: Option<Focus>,
    /// In the order asked.
    pub tasks: Vec<Task>,
    pub precision: Option<Precision>,
    /// How the answer is to be written.
    pub style: Option<Style>,
    /// The text speaks of rounding, so it must also say to what.
    pub rounds: bool,
    /// The answer must be above zero.
    pub is_positive: bool,
}

/// `None` where two requests contradict each other.
fn set<T: PartialEq>(slot: &mut Option<T>, value: T) -> Option<()> {
    slot.as_ref().is_none_or(|earlier| *earlier == value).then(|| *slot = Some(value))
}

impl Request {
    /// Takes what stands between « and ».
    pub fn note(&mut self, mark: &str) -> Option<()> {
        let (name, number) = mark.split_once(' ').unwrap_or((mark, ""));
        let count = || number.parse().ok().filter(|count| (0..=MAX_PLACES).contains(count));
        match name {
            "places" => set(&mut self.precision, Precision::Places(count()?))?,
            "figures" => set(&mut self.precision, Precision::Figures(count().filter(|count| *count > 0)?))?,
            "nearest" => {
                let step = parse_decimal(&number.replace(',', ""))?;
                let places = (-MAX_PLACES..=MAX_PLACES).find(|places| integer(10).pow(-places) == step)?;
                set(&mut self.precision, Precision::Places(places))?;
            }
            "decimal" => set(&mut self.style, Style::Decimal)?,
            "fraction" => set(&mut self.style, Style::Fraction)?,
            "percent" => set(&mut self.style, Style::Percent)?,
            "mixed" => set(&mut self.style, Style::Mixed)?,
            "digit" => set(&mut self.focus, Focus::Digit(count()?))?,
            "place" => set(&mut self.focus, Focus::Place(PLACES.get(&number.replace(' ', "-"))?.try_into().ok()?))?,
            "next" => set(&mut self.focus, Focus::Next(count()?.try_into().ok()?))?,
            "term" => set(&mut self.focus, Focus::Term(number.parse().ok()?))?,
            "list_of" => set(&mut self.focus, Focus::ListOf(number.parse().ok()))?,
            "rounds" => self.rounds = true,
            "positive" => self.is_positive = true,
            task => self.tasks.push(Task::deserialize(StrDeserializer::<Error>::new(task)).ok()?),
        }
        Some(())
    }
}
