//! What sound working ends in.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::Working;
use super::steps::{Origin, Step};
use crate::language::phrases;
use crate::math::Rational;
use crate::tutor::answer;
use crate::tutor::notation::Amount;
use crate::tutor::{Finding, Verdict};

static CONCLUDES: LazyLock<Regex> = phrases!("tutor.concludes");

impl Working<'_> {
    /// Whether each part of the key is one of `amounts`.
    fn has_every_answer<'s>(&self, amounts: impl Iterator<Item = &'s Amount>) -> bool {
        let mut met = vec![false; self.key.numbers().count()];
        for amount in amounts {
            met.iter_mut()
                .zip(self.findings(amount))
                .for_each(|(is_met, finding)| *is_met |= finding == Finding::Correct);
        }
        !met.is_empty() && met.iter().all(|is_met| *is_met)
    }

    /// Whether the answer is a result, or the missing number of a sum such as "5 + 7 = 12", and not only asserted.
    pub(super) fn works_out_answer(&self, steps: &[Step]) -> bool {
        let mut worked = Vec::new();
        for (at, step) in steps.iter().enumerate().filter(|(_, step)| step.origin == Origin::Result) {
            let is_filled_in = self.key.parts.len() > 1 || self.is_known(&step.amount.value, &steps[..at]);
            worked.push(&step.amount);
            worked.extend(
                step.calculation.iter().flat_map(|own| own.amounts()).filter(|own| {
                    is_filled_in && (self.key.parts.len() > 1 || !self.is_known(&own.value, &steps[..at]))
                }),
            );
        }
        self.has_every_answer(worked.into_iter())
    }

    fn is_known(&self, value: &Rational, earlier: &[Step]) -> bool {
        self.reader.problem.quantities.iter().any(|quantity| quantity.value == *value)
            || earlier.iter().any(|step| step.amount.value == *value)
    }

    /// The last line read as an answer, or else its last sentence.
    fn as_answer(&self, line: &str) -> Finding {
        let conclusion = CONCLUDES.find_iter(line).last().map(|words| &line[words.end()..]);
        let readings = [Some(line), conclusion]
            .into_iter()
            .flatten()
            .map(|text| answer::judge(text.trim(), self.key, &self.reader));
        readings.into_iter().find(|finding| *finding != Finding::Unreadable).unwrap_or(Finding::Unreadable)
    }

    /// For a last line that has no results, only a sentence. `None` if it adds nothing to the lines above.
    fn ending_in_words(&self, earlier: &[Step], last: &[Step]) -> Option<Finding> {
        let line = &self.lines[last[0].line];
        let finding = self.as_answer(line);
        let is_restated = |step: &Step| self.is_known(&step.amount.value, &[]);
        let is_worked_out = self.works_out_answer(earlier);
        let is_claim = |step: &&Step| step.origin == Origin::Mentioned && (is_worked_out || !is_restated(step));
        let names_answer = last.iter().filter(is_claim).any(|step| self.is_answer(&step.amount));
        let gives_all = self.key.parts.len() == 1 || last.len() < self.key.parts.len();
        match finding.verdict() {
            Verdict::WrongForm
                if matches!(finding, Finding::NeedsWorkingOut | Finding::NeedsRounding | Finding::NeedsOrder)
                    && !is_worked_out =>
            {
                Some(finding)
            }
            Verdict::Correct | Verdict::WrongForm => Some(Finding::Correct),
            _ if names_answer
                && gives_all
                && (is_worked_out || answer::is_plain(&self.reader, line, 1))
                && self.has_every_answer(earlier.iter().chain(last).map(|step| &step.amount)) =>
            {
                Some(Finding::Correct)
            }
            _ if earlier.is_empty()
                || CONCLUDES.find(line).is_some_and(|words| words.start() == 0) && finding != Finding::Unreadable =>
            {
                Some(finding)
            }
            _ if last.iter().all(|step| is_restated(step) || step.origin == Origin::Undone && is_worked_out) => None,
            _ if finding == Finding::Unreadable
                && is_worked_out
                && last.iter().all(|step| self.is_known(&step.amount.value, earlier)) =>
            {
                None
            }
            _ => Some(finding),
        }
    }

    /// `None` if the line only checks an answer that is there already.
    fn ending_in_result(&self, steps: &[Step], last: &[Step], result: &Step) -> Option<Finding> {
        let (earlier, findings) = (&steps[..steps.len() - last.len()], self.findings(&result.amount));
        let is_claim = |step: &Step| {
            step.origin == Origin::Mentioned && !self.is_known(&step.amount.value, &[]) && self.is_answer(&step.amount)
        };
        if findings.contains(&Finding::Correct) || last.iter().any(is_claim) {
            let operands = steps.iter().filter_map(|step| step.calculation.as_ref()).flat_map(|own| own.amounts());
            if !self.has_every_answer(steps.iter().map(|step| &step.amount).chain(operands)) {
                let is_missing =
                    steps.iter().filter(|step| step.origin == Origin::Result).count() < self.key.parts.len();
                return Some(if is_missing { Finding::MissingAnswers } else { Finding::Wrong });
            }
            // "Cows = 12, hens = 8" has the right numbers, and may have them the wrong way round.
            let is_labelled = self.key.parts.len() > 1
                && last.len() == self.key.parts.len()
                && last.iter().all(|step| step.calculation.is_none() && step.origin == Origin::Result);
            let has_letters =
                self.phrases.iter().any(|phrase| phrase.line == result.line && phrase.lone_letter().is_some());
            let is_mislabelled =
                is_labelled && !has_letters && self.as_answer(&self.lines[result.line]) == Finding::Wrong;
            return Some(if is_mislabelled { Finding::Wrong } else { Finding::Correct });
        }
        let before = &steps[..steps.iter().rposition(|step| step.origin == Origin::Result).unwrap_or(0)];
        let is_check = self.is_known(&result.amount.value, before) && self.works_out_answer(steps);
        // Equations may be solved for an unknown that was not asked for, after the one that was.
        let is_other_unknown =
            self.phrases.iter().any(|phrase| phrase.line == result.line && phrase.lone_letter().is_some())
                && self.works_out_answer(before)
                && self.phrases.iter().flat_map(|phrase| phrase.letters()).unique().count() > 1;
        match findings[..] {
            _ if is_other_unknown || is_check && !self.works_out_answer(earlier) => Some(Finding::Correct),
            _ if is_check => None,
            [Finding::WrongUnit] if !self.is_answer(&Amount { unit: None, ..result.amount.clone() }) => {
                Some(Finding::Wrong)
            }
            [only] => Some(only),
            _ => Some(Finding::Wrong),
        }
    }

    pub(super) fn ending(&self, mut steps: &[Step]) -> Finding {
        let last_line = self.lines.iter().rfind(|line| !line.is_empty()).map_or("", String::as_str);
        if self.key.numbers().count() < self.key.parts.len() || steps.is_empty() {
            return self.as_answer(last_line);
        }
        if self.key.parts[0].option.is_some()
            && self.key.parts.len() == 1
            && !last_line.contains(|c: char| c.is_ascii_digit())
        {
            let finding = self.as_answer(last_line);
            if finding != Finding::Unreadable {
                return finding;
            }
        }
        while let Some(last) = steps.chunk_by(|first, second| first.line == second.line).next_back() {
            let earlier = &steps[..steps.len() - last.len()];
            let finding = match last.iter().rfind(|step| step.origin == Origin::Result) {
                Some(result) => self.ending_in_result(steps, last, result),
                None => self.ending_in_words(earlier, last),
            };
            if let Some(finding) = finding {
                return finding;
            }
            steps = earlier;
        }
        Finding::Unreadable
    }
}
