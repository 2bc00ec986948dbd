//! From the engines' candidates to a [`Solution`]: ranking, confidence, refusal and the answer's form.

mod answer;
mod confidence;
mod engines;
mod evidence;
mod explain;
mod given;
mod launch;
mod pool;
mod ranking;
mod solution;
mod solving;
mod trace;
mod unknowns;
mod wording;

use std::cell::OnceCell;
use std::sync::Arc;

use itertools::Itertools;

pub use answer::with_unit;
pub use confidence::{THRESHOLD, fit};
pub use engines::{Engine, EngineChoice, Engines};
pub use evidence::Evidence;
pub use given::{ExplainError, parse_equations};
pub use launch::{Launch, LaunchError, Launched, WARM_UP};
pub use pool::Pool;
pub use solution::{Answer, Reason, Solution, Status};
pub use trace::{Considered, Stage, Trace};

use crate::corpus::Rounding;
use crate::logic::{Attempt, EngineError};
use crate::runtime::{Calibration, Network};
use crate::text::{Doubt, Language, Problem};
use evidence::Setting;
use ranking::{Candidate, Field};
use solution::{Alternative, RetrievedTemplate};
use unknowns::Unknowns;

pub const MAX_ALTERNATIVES: usize = 5;
/// The refusal head makes a problem uncertain below the first probability that it is answerable, and declines it below the second.
const SUSPECT: f64 = 0.5;
const UNANSWERABLE: f64 = 0.05;
/// Below this, an answer that is uncertain anyway is given the refusal head's reason.
const WORTH_NAMING: f64 = 0.85;
/// What is left of the confidence in an answer to a text that may have been misread.
const DOUBTED: f64 = 0.5;
/// The template engine's solutions that compete.
const PROPOSALS: usize = 3;

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub engine: EngineChoice,
    /// Of the explanation. `None` is the problem's own.
    pub language: Option<Language>,
    pub min_confidence: Option<f64>,
    pub alternatives: usize,
    /// Keep every candidate's evidence and answers in the trace.
    pub consider_all: bool,
}

pub struct Solver {
    network: Network,
    engines: Arc<Engines>,
    beam_width: usize,
}

struct Ranked<'a> {
    candidate: &'a Candidate,
    unknowns: Unknowns,
    evidence: Evidence,
    confidence: f64,
}

impl Ranked<'_> {
    /// Whether something besides the evidence keeps it from being marked solved.
    fn is_doubted(&self, problem: &Problem) -> bool {
        let Some(asked) = &self.unknowns.asked else { return true };
        problem.doubts.iter().any(|doubt| *doubt != Doubt::SeveralQuestions || asked.len() == 1)
    }
}

impl Solver {
    pub fn new(network: Network, engines: Arc<Engines>, beam_width: usize) -> Self {
        Self { network, engines, beam_width }
    }

    pub fn solve(&mut self, text: &str, options: Options) -> Result<Solution, EngineError> {
        self.trace(text, options, &mut Trace::default())
    }

    pub fn trace(&mut self, text: &str, options: Options, trace: &mut Trace) -> Result<Solution, EngineError> {
        let problem = trace.time(Stage::Read, || Problem::read(text))?;
        self.solve_read(&problem, options, trace)
    }

    pub fn solve_read(
        &mut self,
        problem: &Problem,
        options: Options,
        trace: &mut Trace,
    ) -> Result<Solution, EngineError> {
        let engines = &*self.engines;
        let language = options.language.or(problem.language).unwrap_or(Language::En);
        let blank = Solution::blank(problem, language, &engines.bundle.manifest.id);
        if problem.language.is_none() {
            return Ok(blank.declined(Reason::UnsupportedLanguage));
        }
        let mut attempt = trace.time(Stage::Encode, || Attempt::begin(&mut self.network, problem))?;
        let (answerable, refusal) = refusal(&attempt);
        trace.answerable = answerable;
        if answerable < UNANSWERABLE && !engines.was_taught(problem) {
            return Ok(blank.declined(refusal));
        }

        let mut field = Field::default();
        if options.engine != EngineChoice::Template {
            let width = self.beam_width.max(options.alternatives + 1);
            let hypotheses = trace.time(Stage::Search, || attempt.search(width))?;
            trace.likeliest = hypotheses.first().map(|hypothesis| hypothesis.tokens.clone()).unwrap_or_default();
            field.add_decoded(hypotheses, problem);
        }
        let templates = (options.engine != EngineChoice::Logic)
            .then(|| trace.time(Stage::Template, || engines.template_attempt(problem)))
            .flatten();
        let in_use = match &templates {
            Some(templates) => {
                field.add_proposed(templates.proposals(PROPOSALS.max(options.alternatives + 1)), problem);
                options.engine
            }
            None => EngineChoice::Logic,
        };

        let explaining = std::time::Instant::now();
        let (rounding, rounding_probability) = answer::likeliest_rounding(problem, &attempt.roundings());
        let words = problem.words();
        let setting = Setting {
            problem,
            candidates: &field.candidates,
            answerable,
            rounding: (rounding_probability, rounding != Rounding::None),
            tokens: attempt.tokens,
            in_question: words.iter().filter(|word| word.asks).filter_map(|word| word.quantity).collect(),
        };
        let plain = OnceCell::new();
        let ranked = field.candidates.iter().map(|candidate| {
            let Candidate { expression, values, .. } = candidate;
            let describe = || unknowns::describe(problem, &words, expression, values);
            // It is the same for all plain arithmetic.
            let unknowns = if expression.is_system() { describe() } else { plain.get_or_init(describe).clone() };
            let evidence = Evidence::gather(candidate, unknowns.asked.is_some(), &setting);
            let confidence = evidence.confidence(engines.bundle.manifest.calibration.as_ref(), in_use);
            Ranked { candidate, unknowns, evidence, confidence }
        });
        let mut ranked = ranked.sorted_by(|a, b| b.confidence.total_cmp(&a.confidence)).collect_vec();
        if let (EngineChoice::Auto, Some(calibration)) = (in_use, &engines.bundle.manifest.calibration) {
            temper(&mut ranked, calibration);
        }
        for Ranked { candidate, unknowns, evidence, .. } in ranked.iter().filter(|_| options.consider_all) {
            let answers = explain::answers(problem, candidate, unknowns, None, rounding, language);
            let values = candidate.values.iter().map(|value| value.to_f64()).collect();
            trace.considered.push(Considered { evidence: evidence.clone(), answers, values });
        }

        let write_out = |ranked: &Ranked| -> Result<_, EngineError> {
            let Candidate { expression, decoded, .. } = ranked.candidate;
            let formulas = match decoded {
                Some((hypothesis, _)) => attempt.formulas(hypothesis, expression)?,
                None => attempt.formulas_of(expression)?,
            };
            let trust = if ranked.is_doubted(problem) || answerable < SUSPECT { DOUBTED } else { 1.0 };
            let mut working =
                explain::working(problem, ranked.candidate, &ranked.unknowns, &formulas, rounding, language);
            let shown = templates.as_ref().zip(ranked.candidate.proposal.as_ref()).filter(|_| decoded.is_none());
            working.templates =
                shown.map(|(all, own)| all.shown(own, problem).into_iter().map(RetrievedTemplate::from).collect());
            Ok(Alternative { confidence: solution::brief(trust * ranked.confidence), working })
        };
        let mut written: Vec<Alternative> =
            ranked.iter().take(1 + options.alternatives).map(write_out).try_collect()?;
        if written.is_empty() {
            let has_numbers = !problem.quantities.is_empty() && answerable >= SUSPECT;
            return Ok(blank.declined(if has_numbers { field.failure.unwrap_or(Reason::NoSolution) } else { refusal }));
        }
        let best = written.remove(0);
        let is_solved = best.confidence >= options.min_confidence.unwrap_or(engines.threshold());
        let reason = (!is_solved).then_some(if answerable < WORTH_NAMING { refusal } else { Reason::LowConfidence });
        let mut solution = blank.answered(problem, best.working, best.confidence, reason, &attempt.retrieved());
        solution.alternatives = written;
        match &ranked[0].unknowns.asked {
            None => solution.doubts.push(Doubt::UnclearQuestion),
            Some(asked) => solution.doubts.retain(|doubt| *doubt != Doubt::SeveralQuestions || asked.len() == 1),
        }
        trace.stages.push((Stage::Explain, explaining.elapsed()));
        Ok(solution)
    }
}

/// Gives a winner in plain arithmetic its own confidence, and no runner-up a higher one.
fn temper(ranked: &mut [Ranked], calibration: &Calibration) {
    let Some((best, rest)) = ranked.split_first_mut() else { return };
    if calibration.auto_weights.is_some() && !best.candidate.expression.is_system() {
        let rivals = rest.iter().map(|rival| &rival.evidence).collect_vec();
        best.confidence = confidence::of_arithmetic(&best.evidence, best.confidence, &rivals, calibration);
        rest.iter_mut().for_each(|rival| rival.confidence = rival.confidence.min(best.confidence));
    }
}

/// The probability that the problem can be answered, and the likeliest reason why not.
fn refusal(attempt: &Attempt) -> (f64, Reason) {
    let classes = attempt.refusals();
    let reasons = classes.iter().skip(1).filter_map(|(name, probability)| Some((Reason::named(name)?, probability)));
    let reason = reasons.max_by(|a, b| a.1.total_cmp(b.1)).map_or(Reason::MissingInformation, |(reason, _)| reason);
    (classes.first().map_or(1.0, |(_, probability)| *probability), reason)
}
