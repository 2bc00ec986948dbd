//! From the engines' proposals to a [`Decision`]: evidence, confidence, refusal and the answer's form.

mod answer;
mod candidates;
mod certain;
mod clock;
mod concerns;
mod confidence;
mod decision;
mod evidence;
mod given;
mod impossible;
mod parts;
mod ranking;
mod rework;
mod roots;
mod shares;
#[cfg(test)]
mod tests;
mod trace;
mod unknowns;
mod winner;

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

pub use answer::{form, spelling};
pub use candidates::mended;
pub use certain::per_question;
pub use concerns::{Concern, concerns};
pub use confidence::{Sources, brief, check_calibration, threshold};
pub use decision::{Answer, AnswerKind, Decision, DroppedRoot, Inadmissible, Part, Status, Unknown, Working};
pub use evidence::Evidence;
pub use given::{ExplainError, bind, parse_equations};
pub use parts::{earlier_answer, units};
pub use trace::{Trace, stages};

use crate::engine::{Attempt, EngineChoice, EngineError, Engines, Reason, Support, logic};
use crate::language::Language;
use crate::runtime::Network;
use crate::text::{Problem, Restated};

pub const MAX_ALTERNATIVES: usize = 5;
/// Two questions in a row may ask for the unknowns of one system. That reading is taken from this confidence on.
const ONE_SYSTEM: f64 = 0.2;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub engine: EngineChoice,
    pub alternatives: usize,
}

pub struct Solver {
    /// One for each of the bundle's models.
    networks: Vec<Network>,
    engines: Arc<Engines>,
    beam_width: usize,
}

fn network<'a>(networks: &'a mut [Network], problem: &Problem) -> Option<&'a mut Network> {
    let language = problem.language.unwrap_or(Language::En);
    networks.iter_mut().find(|network| network.model().manifest.languages.contains(&language))
}

fn declined(problem: &Problem, objection: Reason) -> Decision {
    let (span, question, doubts) = (problem.asking_span(), problem.question.clone(), problem.doubts.clone());
    let part = Part { span, question, workings: Vec::new(), threshold: 1.0, objection, is_barred: true, doubts };
    Decision { problem: problem.clone(), parts: vec![part], retrieved: Vec::new() }
}

impl Solver {
    pub fn new(networks: Vec<Network>, engines: Arc<Engines>, beam_width: usize) -> Self {
        Self { networks, engines, beam_width }
    }

    /// Once `cancellation` is cancelled, work fails at its next stage, part or decoder step. Returns the one before it.
    pub fn stop_on(&mut self, cancellation: Option<CancellationToken>) -> Option<CancellationToken> {
        let mut before = None;
        for network in &mut self.networks {
            before = std::mem::replace(&mut network.cancellation, cancellation.clone());
        }
        before
    }

    pub fn solve(&mut self, text: &str, options: Options, trace: &mut Trace) -> Result<Decision, EngineError> {
        let problem = trace.time(trace::READ, || Problem::read(text))?;
        // Symbols need no language.
        if let Some(decision) = self.for_certain(&problem, options, trace)? {
            return Ok(decision);
        }
        if problem.language.is_none() {
            return Ok(declined(&problem, Reason::UnsupportedLanguage));
        }
        if problem.questions.len() < 2 || !problem.questions[0].is_marked {
            let whole = self.by_evidence(&problem, problem.simplified(), &[], options, trace)?;
            let is_one_system = whole
                .workings()
                .any(|best| best.answers.len() >= problem.questions.len() && best.confidence >= ONE_SYSTEM);
            if problem.questions.len() < 2 || is_one_system {
                return Ok(whole);
            }
        }
        self.in_parts(problem, Options { alternatives: 0, ..options }, trace)
    }

    /// Each question is a problem of its own, with the answers before it as further quantities.
    fn in_parts(&mut self, problem: Problem, options: Options, trace: &mut Trace) -> Result<Decision, EngineError> {
        let (mut parts, mut earlier, mut retrieved) = (Vec::<Part>::new(), Vec::new(), None);
        for asking in &problem.questions {
            // The earlier answers must not take a problem past the limit on quantities.
            let without_answers = |_| problem.next_part(&vec![None; earlier.len()]);
            let restated = trace.time(trace::READ, || problem.next_part(&earlier).or_else(without_answers))?;
            let mut decision = match self.for_certain(&restated.problem, options, trace)? {
                Some(mut certain) => {
                    let workings = certain.parts.iter_mut().flat_map(|part| &mut part.workings);
                    workings.for_each(|working| *working = parts::lift(working.clone(), &restated, &parts));
                    certain
                }
                None => self.by_evidence(&problem, restated.simplified(), &parts, options, trace)?,
            };
            decision.parts.iter_mut().for_each(|part| part.span = asking.span.clone());
            earlier.push(
                decision
                    .workings()
                    .last()
                    .and_then(|best| parts::as_earlier(&best.expression, &best.answers, &problem)),
            );
            retrieved.get_or_insert(decision.retrieved);
            parts.extend(decision.parts);
        }
        Ok(Decision { problem, parts, retrieved: retrieved.unwrap_or_default() })
    }

    /// `None` unless an engine that does not guess knows the problem.
    fn for_certain(
        &mut self,
        problem: &Problem,
        options: Options,
        trace: &mut Trace,
    ) -> Result<Option<Decision>, EngineError> {
        let Some(network) = network(&mut self.networks, problem) else { return Ok(None) };
        let mut attempt = Attempt::new(problem, network, self.beam_width);
        for (listed, engine) in self.engines.chosen(options.engine).filter(|(_, engine)| engine.is_certain()) {
            let proposals = trace.time(listed.stage, || engine.propose(&mut attempt))?;
            if !proposals.is_empty() {
                return trace.time(trace::EXPLAIN, || certain::decide_all(listed.name, &proposals, &mut attempt));
            }
        }
        Ok(None)
    }

    /// Decides the one question of `restated`, which follows the `earlier` parts of `whole`.
    fn by_evidence(
        &mut self,
        whole: &Problem,
        restated: Restated,
        earlier: &[Part],
        options: Options,
        trace: &mut Trace,
    ) -> Result<Decision, EngineError> {
        let problem = &restated.problem;
        let Some(network) = network(&mut self.networks, problem) else {
            return Ok(declined(whole, Reason::UnsupportedLanguage));
        };
        let model = Arc::clone(network.model());
        let mut attempt = Attempt::new(problem, network, self.beam_width);
        let opinion = trace.time(trace::ENCODE, || attempt.opinion())?;
        let mut proposals = Vec::new();
        for (listed, engine) in self.engines.chosen(options.engine).filter(|(_, engine)| !engine.is_certain()) {
            if engine.is_second_opinion() && ranking::is_settled(problem, &proposals, &opinion) {
                continue;
            }
            proposals.extend(
                trace
                    .time(listed.stage, || engine.propose(&mut attempt))?
                    .into_iter()
                    .map(|proposal| (listed.name, proposal)),
            );
            attempt.check_cancellation()?;
        }
        let sources = match options.engine {
            _ if !proposals.iter().any(|(_, proposal)| matches!(proposal.support, Support::Retrieved(_))) => {
                Sources::Decoded
            }
            choice if choice.includes(logic::NAME) => Sources::Both,
            _ => Sources::Retrieved,
        };
        trace.note(&opinion, &proposals, sources);

        let deciding = std::time::Instant::now();
        let ranking::Ranking { ranked, objection } =
            ranking::rank(problem, proposals, &opinion, model.manifest.calibration.as_ref(), sources);
        let units = parts::units(whole, &problem.question);
        let mut finish = |working: &Working| {
            let mut working = Working { formulas: attempt.formulas(&working.expression)?, ..working.clone() };
            // The matched phrases are spans of the text that the engine read.
            working
                .templates
                .iter_mut()
                .flatten()
                .filter(|_| problem.sent != whole.sent)
                .for_each(|shown| shown.matches.clear());
            let mut working = parts::lift(working, &restated, earlier);
            parts::name_plain_steps(&mut working, &units);
            Ok::<_, EngineError>(working)
        };
        // Each share of a ratio is a part, and a reply in parts has no alternatives.
        let per_part = match ranked.first().filter(|best| !best.other_shares.is_empty()) {
            Some(best) => [&best.working].into_iter().chain(&best.other_shares).map(|share| vec![share]).collect(),
            None => {
                let shown = ranked.iter().filter(|one| one.other_shares.is_empty()).take(1 + options.alternatives);
                vec![shown.map(|one| &one.working).collect::<Vec<_>>()]
            }
        };
        let part = |workings: Vec<&Working>| {
            Ok(Part {
                span: whole.asking_span(),
                question: problem.question.clone(),
                threshold: threshold(&model),
                is_barred: ranked.first().is_none_or(|best| best.bar.is_some()),
                doubts: ranked.first().map_or(&problem.doubts, |best| &best.doubts).clone(),
                workings: workings.into_iter().map(&mut finish).collect::<Result<_, _>>()?,
                objection,
            })
        };
        let parts = per_part.into_iter().map(part).collect::<Result<_, EngineError>>()?;
        trace.considered.push(ranked);
        trace.stages.push((trace::EXPLAIN, deciding.elapsed()));
        Ok(Decision { problem: whole.clone(), parts, retrieved: opinion.retrieved })
    }
}
