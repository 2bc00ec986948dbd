//! Fits a network's confidence on dev problems, and checks it on each source with that source left out.

mod regression;

use std::fmt::Write;

use itertools::Itertools;

use super::corpus::Record;
use super::eval::{Outcome, is_right};
use crate::runtime::Weights;
use crate::solver::{Evidence, Sources};
use regression::Observation;

/// The sources that are most like a child's homework. Each problem of the others counts for less.
const EVERYDAY: [&str; 7] = ["written", "ew10k", "ccf", "mawps", "fomas", "questions", "math23k"];
const OTHER_WEIGHT: f64 = 0.5;
/// The weighted share of solved dev problems that must be right, each scored by a fit that never saw its source.
const PRECISION: f64 = 0.97;
/// Enough of their stated answers are wrong that no threshold reaches [`PRECISION`] on them.
const NOISY: [&str; 2] = ["ccf", "ape210k"];
/// In hundredths.
const THRESHOLDS: std::ops::RangeInclusive<u8> = 75..=95;

/// Every candidate of one problem, and whether it is right.
pub struct Judged {
    source: &'static str,
    /// Which of the calibration's weights score it.
    pub support: Sources,
    candidates: Vec<(Evidence, bool)>,
    /// Something besides its confidence keeps its best candidate from being solved.
    is_held_back: bool,
}

impl Judged {
    /// The problem's one question, or the last of those whose answers are stated one by one. `None` if it was not weighed.
    pub fn of(outcome: &Outcome) -> Option<Self> {
        let (record, parts) = (outcome.record, outcome.record.parts.len());
        let (ranked, record) = match &outcome.trace.considered[..] {
            [ranked] => (ranked, record.clone()),
            all @ [.., last] if parts > 1 && all.len() >= parts && record.answers.len() == parts => {
                (last, Record { answers: record.answers[parts - 1..].to_vec(), ..record.clone() })
            }
            _ => return None,
        };
        let is_held_back = ranked.first().map(|best| !best.doubts.is_empty() || best.bar.is_some())?;
        let candidates = ranked.iter().map(|one| (one.evidence.clone(), is_right(&record, &[&one.working])));
        Some(Self {
            source: record.source,
            support: outcome.trace.sources?,
            candidates: candidates.collect(),
            is_held_back,
        })
    }

    fn weight(&self) -> f64 {
        if EVERYDAY.contains(&self.source) { 1.0 } else { OTHER_WEIGHT }
    }

    /// The winner's confidence, and whether it is right.
    fn winner(&self, weights: &Weights) -> (f64, bool) {
        let scored = self.candidates.iter().map(|(evidence, is_right)| (evidence.weighed(weights), *is_right));
        let (confidence, is_right) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        (if self.is_held_back { 0.0 } else { confidence }, is_right)
    }
}

pub fn fit<'a>(problems: impl IntoIterator<Item = &'a Judged>) -> Weights {
    let observations = problems.into_iter().flat_map(|problem| {
        problem.candidates.iter().map(|(evidence, is_right)| Observation {
            evidence,
            is_right: *is_right,
            weight: problem.weight(),
        })
    });
    regression::fit(&observations.collect_vec())
}

/// The lowest threshold that keeps [`PRECISION`] on the problems as they are `served`, and a table of how each source
/// fares at it. The decoder's own weights are fitted on `decoded`.
pub fn leave_each_source_out(served: &[Judged], decoded: &[Judged]) -> (f64, String) {
    let mut winners = Vec::new();
    for source in served.iter().map(|problem| problem.source).unique() {
        let is_only = served.iter().all(|problem| problem.source == source);
        let is_other = |problem: &&Judged| is_only || problem.source != source;
        let both = fit(served.iter().filter(is_other).filter(|problem| problem.support == Sources::Both));
        let alone = fit(decoded.iter().filter(is_other));
        for problem in served.iter().filter(|problem| problem.source == source) {
            winners.push((problem, problem.winner(if problem.support == Sources::Both { &both } else { &alone })));
        }
    }
    let precision = |threshold: f64| {
        let trusted = || winners.iter().filter(|(problem, _)| !NOISY.contains(&problem.source));
        let solved = || trusted().filter(|(_, (confidence, _))| *confidence >= threshold);
        let right: f64 = solved().filter(|(_, (_, is_right))| *is_right).map(|(problem, _)| problem.weight()).sum();
        right / solved().map(|(problem, _)| problem.weight()).sum::<f64>()
    };
    let mut thresholds = THRESHOLDS.map(|hundredths| f64::from(hundredths) / 100.0);
    let threshold =
        thresholds.find(|threshold| precision(*threshold) >= PRECISION).unwrap_or(f64::from(*THRESHOLDS.end()) / 100.0);

    let mut table = format!("Solved from {threshold}.\nleft out      problems  answer  coverage  precision\n");
    for (source, own) in &winners.iter().chunk_by(|(problem, _)| problem.source) {
        let own = own.map(|(_, winner)| *winner).collect_vec();
        let solved = own.iter().copied().filter(|(confidence, _)| *confidence >= threshold).collect_vec();
        let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
        let right =
            |winners: &[(f64, bool)]| percent(winners.iter().filter(|(_, is_right)| *is_right).count(), winners.len());
        let _ = writeln!(
            table,
            "{source:12} {:>9} {:>7.1} {:>9.1} {:>10.1}",
            own.len(),
            right(&own),
            percent(solved.len(), own.len()),
            right(&solved)
        );
    }
    (threshold, table)
}
