//! Follows a pupil's working line by line. Any method whose arithmetic holds and that reaches the key is right.

mod course;
mod diagnose;
mod ending;
mod equations;
mod lines;
mod slip;
mod steps;
mod sums;

use itertools::Itertools;

use super::notation::{Amount, Phrase, Reader, is_filler};
use super::{Finding, Key, Mistake, Verdict};
use crate::math::{Expression, Rational};
use crate::text::Problem;
use diagnose::Search;
use steps::{Origin, Walk};

pub const MAX_LINES: usize = 40;

/// Where a pupil's unfinished working stands.
#[derive(Debug, Clone, Default)]
pub struct Standing {
    /// The first wrong line, counted from 0, and what is wrong with it.
    pub wrong: Option<(usize, Mistake)>,
    /// The results that the lines above that one reach, in order. An unknown's value counts once it is written out.
    pub values: Vec<Rational>,
    /// The equations with unknowns in those lines. Each numbers its own unknowns from 0.
    pub equations: Vec<Expression>,
    /// The working ends in the right answer.
    pub is_finished: bool,
}

struct Working<'a> {
    key: &'a Key,
    reader: Reader<'a>,
    /// Respelled, and without list marks.
    lines: Vec<String>,
    phrases: Vec<Phrase>,
}

impl<'a> Working<'a> {
    /// Lines are taken as a numbered list only if they have a slip as they are.
    fn read(problem: &'a Problem, texts: &[String], key: &'a Key) -> (Self, Walk) {
        let walked = |lines: Vec<String>| {
            let reader = key.reader(problem, &lines.join("\n"));
            let working = Self { key, phrases: lines::read(&lines, &reader), reader, lines };
            let walk = working.walk();
            (working, walk)
        };
        let mut readings = lines::readings(texts, problem).into_iter();
        let first = walked(readings.next().unwrap_or_default());
        readings.next().filter(|_| first.1.slip.is_some()).map_or(first, walked)
    }

    /// What each part of the key that is a number makes of a result.
    fn findings(&self, result: &Amount) -> Vec<Finding> {
        let judged = self
            .key
            .numbers()
            .filter_map(|part| Some(part.number()?.judge_result(result, &part.question, &self.reader)));
        judged.collect()
    }

    fn is_answer(&self, result: &Amount) -> bool {
        self.findings(result).contains(&Finding::Correct)
    }

    fn search(&self, walk: &Walk) -> Option<Search<'a>> {
        Search::new(self.reader.problem, &walk.steps, self.key)
    }

    /// `answer` is the finding on an answer that came with the working.
    fn judge_finished(&self, walk: &Walk, answer: Option<Finding>) -> Finding {
        match answer.unwrap_or_else(|| self.ending(&walk.steps)) {
            Finding::Wrong => self.search(walk).and_then(|search| search.diagnose()).unwrap_or(Finding::Wrong),
            Finding::Correct if !self.works_out_answer(&walk.steps) => {
                self.search(walk).map_or(Finding::Correct, |search| search.judge_below_right_answer())
            }
            finding => finding,
        }
    }

    /// Whether the equations have a solution from which no further step leads to the key.
    fn solves_to_other(&self, walk: &Walk) -> bool {
        let solutions = walk.system.solutions().map(|value| value.to_f64()).collect_vec();
        let goals =
            self.key.numbers().filter_map(|part| part.number()).map(|number| number.amount.to_f64()).collect_vec();
        let is_odd = |value: &f64| value.fract() != 0.0 || *value < 0.0;
        let is_whole_story = self.reader.problem.values().iter().all(Rational::is_integer) && !goals.iter().any(is_odd);
        let is_asked_for = self.key.parts.len() > 1 && solutions.len() == self.key.parts.len();
        let gives_answer = walk.system.solutions().any(|value| self.is_answer(&Amount::of(value)));
        !walk.equations.is_empty()
            && !solutions.is_empty()
            && !gives_answer
            && (is_asked_for || is_whole_story && solutions.iter().all(is_odd))
    }

    fn judge_unfinished(&self, walk: &Walk) -> Finding {
        let ending = self.ending(&walk.steps);
        let has_words_of_story =
            || self.phrases.iter().flat_map(Phrase::words).any(|word| !is_filler(word) && self.reader.story_has(word));
        let is_calculated = walk.steps.iter().any(|step| step.calculation.is_some());
        if ending == Finding::Correct
            && (self.works_out_answer(&walk.steps) || !is_calculated && self.key.numbers().next().is_none())
        {
            Finding::Correct
        } else if self.solves_to_other(walk) {
            Finding::UnclearCourse
        } else if let Some(search) =
            self.search(walk).filter(|_| walk.system.solutions().next().is_none() && walk.equations.is_empty())
        {
            search.judge_unfinished()
        } else if self.phrases.iter().any(|phrase| !phrase.maths.is_empty())
            || has_words_of_story()
            || steps::names_unknown(&self.lines)
        {
            Finding::OnTrack
        } else {
            Finding::Unreadable
        }
    }

    fn judge(&self, walk: &Walk, answer: Option<Finding>, is_partial: bool) -> Finding {
        match walk.slip {
            Some(line) => Finding::Mistaken(Mistake::ArithmeticSlip, Some(line)),
            None if is_partial && answer.is_none() => self.judge_unfinished(walk),
            None => self.judge_finished(walk, answer),
        }
    }
}

/// `answer` is the finding on an answer that came with the working.
pub fn check(problem: &Problem, texts: &[String], key: &Key, answer: Option<Finding>, is_partial: bool) -> Finding {
    let (working, walk) = Working::read(problem, texts, key);
    working.judge(&walk, answer, is_partial)
}

/// Whether an answer such as "19 + 19 = 37" has a slip in it.
pub fn has_slip(problem: &Problem, answer: &str, key: &Key) -> bool {
    answer.contains(['=', '\u{ff1d}']) && {
        let (working, _) = Working::read(problem, &[answer.to_owned()], key);
        (1..working.phrases.len()).any(|at| working.is_slip(at))
    }
}

pub fn standing(problem: &Problem, lines: &[String], key: &Key) -> Standing {
    let (working, walk) = Working::read(problem, lines, key);
    let finding = working.judge(&walk, None, true);
    let wrong = if let Finding::Mistaken(mistake, Some(line)) = finding { Some((line, mistake)) } else { None };
    let is_sound = |line: usize| wrong.is_none_or(|(wrong_line, _)| line < wrong_line);
    let results = walk.steps.iter().filter(|step| step.origin == Origin::Result && is_sound(step.line));
    Standing {
        wrong,
        values: results.map(|step| step.amount.value.clone()).collect(),
        equations: walk
            .equations
            .into_iter()
            .filter(|(line, _)| is_sound(*line))
            .map(|(_, equation)| equation)
            .collect(),
        is_finished: finding.verdict() == Verdict::Correct,
    }
}
