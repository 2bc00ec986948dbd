//! From the engine's candidates to a [`Solution`]: ranking, confidence, refusal and the answer's form.

mod answer;
mod confidence;
mod explain;
mod given;
mod pool;
mod ranking;
mod solution;
mod wording;

use std::sync::Arc;

use itertools::Itertools;

pub use answer::with_unit;
pub use confidence::{Evidence, fit};
pub use given::ExplainError;
pub use pool::{Pool, QueueFull};
pub use solution::{Answer, Reason, Solution, Status};

use crate::logic::{Attempt, EngineError};
use crate::math::Token;
use crate::runtime::{Bundle, Network};
use crate::text::{Language, Problem};
use ranking::Candidate;
use solution::Alternative;

pub const MAX_ALTERNATIVES: usize = 5;
pub const ENGINE: &str = "logic";
/// The refusal head makes a problem uncertain below the first probability that it is answerable, and declines it below the second.
const SUSPECT: f64 = 0.5;
const UNANSWERABLE: f64 = 0.1;
/// What is left of the confidence in an answer to a text that may have been misread.
const DOUBTED: f64 = 0.5;

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Of the explanation. `None` is the problem's own.
    pub language: Option<Language>,
    pub min_confidence: Option<f64>,
    pub alternatives: usize,
}

/// What evaluation and calibration need beside the solution.
#[derive(Debug, Default)]
pub struct Trace {
    /// The decoder's first choice, before any ranking.
    pub likeliest: Vec<Token>,
    pub evidence: Option<Evidence>,
}

pub struct Solver {
    network: Network,
    beam_width: usize,
}

/// The confidence from which a bundle's answers are marked solved.
pub fn threshold(bundle: &Bundle) -> f64 {
    bundle.manifest.calibration.as_ref().map_or(confidence::THRESHOLD, |calibration| calibration.threshold)
}

impl Solver {
    pub fn new(network: Network, beam_width: usize) -> Self {
        Self { network, beam_width }
    }

    pub fn solve(&mut self, text: &str, options: Options) -> Result<Solution, EngineError> {
        Ok(self.trace(text, options)?.0)
    }

    pub fn trace(&mut self, text: &str, options: Options) -> Result<(Solution, Trace), EngineError> {
        let (problem, bundle) = (Problem::read(text)?, Arc::clone(self.network.bundle()));
        let language = options.language.or(problem.language).unwrap_or(Language::En);
        let declined = |reason| Solution::declined(&problem, language, &bundle.manifest.id, reason);
        if problem.language.is_none() {
            return Ok((declined(Reason::UnsupportedLanguage), Trace::default()));
        }
        let mut attempt = Attempt::begin(&mut self.network, &problem)?;
        let (answerable, refusal) = refusal(&attempt);
        let hypotheses = attempt.search(self.beam_width.max(options.alternatives + 1))?;
        let likeliest = hypotheses.first().map(|hypothesis| hypothesis.tokens.clone()).unwrap_or_default();
        let candidates = match ranking::rank(hypotheses, &problem) {
            Ok(candidates) if answerable >= UNANSWERABLE => candidates,
            Err(Some(reason)) if answerable >= SUSPECT => {
                return Ok((declined(reason), Trace { likeliest, evidence: None }));
            }
            _ => return Ok((declined(refusal), Trace { likeliest, evidence: None })),
        };

        let (rounding, rounding_probability) = answer::likeliest_rounding(&attempt.roundings());
        let doubted = !problem.doubts.is_empty() || answerable < SUSPECT;
        let mut consider = |candidate: &Candidate| -> Result<_, EngineError> {
            let formulas = attempt.formulas(&candidate.hypothesis, &candidate.expression)?;
            let evidence = Evidence::gather(candidate, &problem, answerable, rounding_probability, attempt.tokens);
            // Which of several unknowns the question asks for is not known.
            let trust = if doubted || candidate.values.len() > 1 { DOUBTED } else { 1.0 };
            let confidence = solution::brief(trust * evidence.confidence(bundle.manifest.calibration.as_ref()));
            let working = explain::working(&problem, candidate, &formulas, rounding, language);
            Ok((Alternative { confidence, working }, evidence))
        };
        let (best, evidence) = consider(&candidates.best)?;
        let others = candidates
            .others
            .iter()
            .take(options.alternatives)
            .map(consider)
            .map_ok(|(alternative, _)| alternative)
            .try_collect()?;

        let is_solved = best.confidence >= options.min_confidence.unwrap_or(threshold(&bundle));
        let reason = (!is_solved).then_some(if answerable < SUSPECT { refusal } else { Reason::LowConfidence });
        let solution =
            declined(refusal).answered(&problem, best.working, best.confidence, reason, &attempt.retrieved());
        let solution = Solution { alternatives: others, ..solution };
        Ok((solution, Trace { likeliest, evidence: Some(evidence) }))
    }
}

/// The probability that the problem can be answered, and the likeliest reason why not.
fn refusal(attempt: &Attempt) -> (f64, Reason) {
    let classes = attempt.refusals();
    let reasons = classes.iter().skip(1).filter_map(|(name, probability)| Some((Reason::named(name)?, probability)));
    let reason = reasons.max_by(|a, b| a.1.total_cmp(b.1)).map_or(Reason::MissingInformation, |(reason, _)| reason);
    (classes.first().map_or(1.0, |(_, probability)| *probability), reason)
}
