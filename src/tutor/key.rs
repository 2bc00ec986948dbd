//! The right answers: from the solver's decision, or read from a teacher's text.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::ToPrimitive;
use regex::Regex;

use super::answer::{self, Given, Number};
use super::notation::{Amount, Clock, Reader, as_one_number, respell, words_of};
use crate::language::phrases;
use crate::math::{Operator, Rational, UNKNOWNS, integer};
use crate::solver::{Answer, AnswerKind, Decision, Status, Working};
use crate::text::{Asked, Problem, Question, clean_text};

static TIME_IN_WORDS: LazyLock<Regex> = phrases!("tutor.time_of_day");
static HALF_DAY: LazyLock<Regex> = phrases!("tutor.half_day");
static RATIO: LazyLock<Regex> = phrases!("tutor.ratio");
static OR: LazyLock<Regex> = phrases!("tutor.or");
static TIME_IN_DIGITS: LazyLock<Regex> = crate::pattern!(r"(?:^|[^0-9:])(?:[01]?[0-9]|2[0-4]):[0-5][0-9](?:[^0-9:]|$)");

#[derive(Debug, Clone)]
pub enum Target {
    Number(Box<Number>),
    Time(Clock),
    Ratio(Vec<Rational>),
    /// One bound or two, each with the comparison in which the unknown stands to it.
    Range(Vec<(Operator, Rational)>),
    YesOrNo(bool),
    /// As clean text.
    Name(String),
    /// An option whose text is not known, or cannot be read.
    Letter,
}

/// One right answer.
#[derive(Debug, Clone)]
pub struct Expected {
    pub target: Target,
    /// Its letter among the options of a multiple-choice question.
    pub option: Option<char>,
    /// The words and letters that say what it is of.
    pub label: Vec<String>,
    pub question: Question,
}

/// The right answers, in the order asked.
#[derive(Debug, Clone, Default)]
pub struct Key {
    pub(super) parts: Vec<Expected>,
    /// The two parts are a quotient and its remainder.
    pub(super) is_division: bool,
    /// The parts are the roots of one equation.
    pub(super) is_unordered: bool,
    /// A teacher's text, or the solver's units. It settles what a word such as "pounds" means.
    pub(super) wording: String,
}

impl Expected {
    pub(super) fn number(&self) -> Option<&Number> {
        if let Target::Number(number) = &self.target { Some(number) } else { None }
    }

    fn of(answer: &Answer, working: &Working, question: &Question, problem: &Problem) -> Self {
        let value = answer.value.nearest();
        let time = || {
            let knows_half = HALF_DAY.is_match(&clean_text(&problem.sent));
            Target::Time(Clock { minutes: value.to_i32().unwrap_or(0), knows_half })
        };
        let ratio = || Target::Ratio(vec![integer(value.numer().clone()), integer(value.denom().clone())]);
        let target = match (&answer.kind, question.asked) {
            (AnswerKind::Time, _) | (AnswerKind::Letter(_), Asked::Time) => time(),
            (AnswerKind::Ratio, _) | (AnswerKind::Letter(_), Asked::Ratio) => ratio(),
            (AnswerKind::Letter(_), Asked::Name) => Target::Letter,
            (AnswerKind::Number | AnswerKind::Letter(_), _) => {
                Target::Number(Number::of(answer, question, problem).into())
            }
            (AnswerKind::Range(operator), _) => Target::Range(vec![(*operator, value.clone())]),
            (AnswerKind::YesOrNo(holds), _) => Target::YesOrNo(*holds),
            (AnswerKind::Name(name), _) => Target::Name(clean_text(name)),
        };
        let name =
            |at: usize| working.unknowns.get(at).and_then(|unknown| unknown.label.as_deref()).unwrap_or(UNKNOWNS[at]);
        let label = answer.unknown.map(name).into_iter().chain(answer.unit.as_deref()).join(" ");
        let option = if let AnswerKind::Letter(letter) = answer.kind { Some(letter) } else { None };
        Self { target, option, label: words_of(&clean_text(&label)), question: question.clone() }
    }
}

fn tells_time(text: &str, question: &Question, story: &str) -> bool {
    let is_ratio = question.asked == Asked::Ratio || RATIO.is_match(story);
    let is_asked = question.asked == Asked::Time && TIME_IN_DIGITS.is_match(&Clock::respell(text));
    is_asked || TIME_IN_WORDS.is_match(text) || TIME_IN_DIGITS.is_match(text) && !is_ratio
}

/// The question that each of `count` answers belongs to.
fn questions(problem: &Problem, count: usize) -> Vec<Question> {
    match &problem.questions[..] {
        _ if count == 1 => vec![problem.question.clone()],
        several if several.len() == count => {
            let read = |span| Problem::read(&problem.excerpt(span)).map(|alone| alone.question).unwrap_or_default();
            several.iter().map(|asking| read(asking.span.clone())).collect()
        }
        [_, _, ..] => vec![Question::default(); count],
        // One question may ask for a length and an area, so its unit is not taken for all.
        _ => vec![Question { measure: None, unit: None, ..problem.question.clone() }; count],
    }
}

impl Key {
    /// Only a decision that is `solved` may be a key.
    pub fn of(decision: &Decision) -> Option<Self> {
        let mut key = Self::default();
        for part in &decision.parts {
            let working = part.best().filter(|_| part.status() == Status::Solved)?;
            let expected = |answer| Expected::of(answer, working, &part.question, &decision.problem);
            key.parts.extend(working.answers.iter().map(expected));
            key.is_unordered |= !working.answers.iter().filter_map(|answer| answer.unknown).all_unique();
        }
        let leaves_remainder =
            |working: &Working| working.expression.nodes().any(|node| node.operator() == Some(Operator::Remainder));
        key.is_division =
            key.numbers().count() == 2 && key.parts.len() == 2 && decision.workings().any(leaves_remainder);
        key.wording = decision.answers().filter_map(|answer| answer.unit.as_deref()).join(" ");
        (!key.parts.is_empty()).then_some(key)
    }

    /// Each text is one answer, except that a lone text may list several. `None` if one cannot be read.
    pub fn read(texts: &[String], problem: &Problem) -> Option<Self> {
        let may_be_list = texts.len() < problem.questions.len();
        let texts = texts.iter().map(|text| respell(text));
        let texts = texts.map(|text| if may_be_list { text } else { as_one_number(&text) }).collect_vec();
        let mut key = Self { wording: texts.join(" ; "), ..Self::default() };
        for (text, question) in texts.iter().zip(questions(problem, texts.len())) {
            let before = key.parts.len();
            key.add(text, &question, problem)?;
            if texts.len() > 1 && key.parts.len() > before + 1 && !key.is_division {
                return None;
            }
        }
        key.is_division &= key.parts.len() == 2;
        key.is_unordered = OR.is_match(&key.wording);
        (1..=UNKNOWNS.len()).contains(&key.parts.len()).then_some(key)
    }

    fn add(&mut self, text: &str, question: &Question, problem: &Problem) -> Option<()> {
        let story = clean_text(&problem.sent);
        let reader = Reader::new(problem, text, "", tells_time(text, question, &story));
        let plain = |target| Expected { target, option: None, label: Vec::new(), question: question.clone() };
        if let Some(letter) = answer::key_option(text, question) {
            let option = question.options.iter().find(|option| option.letter == letter);
            let without_options = Question { options: Vec::new(), ..question.clone() };
            let mut own = Self::default();
            let read = option.and_then(|option| own.add(&respell(&option.text), &without_options, problem));
            let target = own.parts.pop().filter(|_| read.is_some() && own.parts.is_empty()).map(|part| part.target);
            self.parts.push(Expected { option: Some(letter), ..plain(target.unwrap_or(Target::Letter)) });
            return Some(());
        }
        if let Some(target) = answer::key_in_words(text, question, &reader) {
            self.parts.push(plain(target));
            return Some(());
        }
        let mut items = answer::items(&reader, text, 1).filter(|items| !items.is_empty())?;
        if items.len() > 1 {
            items = answer::items(&reader, text, items.len())?;
        }
        let own_questions = if items.len() > 1 { questions(problem, items.len()) } else { vec![question.clone()] };
        for (item, question) in items.into_iter().zip(own_questions) {
            let number =
                |amount: Amount, question: &Question| Target::Number(Number::new(amount, question, &reader).into());
            let target = match item.given {
                Given::Number(amount) | Given::Calculation(amount) => number(amount, &question),
                Given::Time(clock) => Target::Time(clock),
                Given::Ratio(terms) => Target::Ratio(terms),
                Given::Range(bounds) => Target::Range(bounds),
                Given::Equation(_) => return None,
                Given::Remainder(pair) => {
                    let question = Question { clause: question.clause, ..Question::default() };
                    let part = |amount| Expected { question: question.clone(), ..plain(number(amount, &question)) };
                    self.parts.extend(pair.map(part));
                    self.is_division = true;
                    continue;
                }
            };
            self.parts.push(Expected { target, option: None, label: item.words, question });
        }
        Some(())
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = &Expected> {
        self.parts.iter().filter(|part| part.number().is_some())
    }

    /// For a pupil's respelled text.
    pub(super) fn reader<'a>(&self, problem: &'a Problem, written: &str) -> Reader<'a> {
        let wants_time = self.parts.iter().any(|part| matches!(part.target, Target::Time(_)));
        Reader::new(problem, written, &self.wording, wants_time)
    }
}
