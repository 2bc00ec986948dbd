//! Metrics and reports over the data sets.

mod by_formula;
mod folds;
mod judge;

use std::fmt;

use crate::engine::EngineError;
use crate::lab::corpus::{self, Record, Split};
use crate::runtime::NetworkError;
use crate::service::Pool;
use crate::solver::{Decision, Options, Status, Trace};
pub use by_formula::ByFormula;
pub use folds::cross_validate;
pub use judge::{Verdict, is_right};

/// What became of one problem. A text past a limit has no decision, and counts as wrong.
pub struct Outcome<'a> {
    pub record: &'a Record,
    pub decision: Option<Decision>,
    pub trace: Trace,
    pub verdict: Verdict,
}

/// The problems of a split that have answers. Dev includes the project's held-out stories.
pub fn records(mut records: Vec<Record>, split: Split) -> Vec<Record> {
    if split == Split::Dev {
        records.extend(corpus::one_of_each());
    }
    corpus::remove_overlap(records, split).into_iter().filter(|record| !record.answers.is_empty()).collect()
}

pub fn run<'a>(pool: &Pool, records: &[&'a Record], options: Options) -> Result<Vec<Outcome<'a>>, NetworkError> {
    let bar = indicatif::ProgressBar::new(records.len() as u64);
    let submit = |record: &&Record| {
        let text = record.text.clone();
        pool.submit(move |solver| {
            let mut trace = Trace::default();
            solver.solve(&text, options, &mut trace).map(|decision| (decision, trace))
        })
    };
    let replies: Vec<_> = bar.wrap_iter(records.iter()).map(submit).collect();
    let outcomes = records.iter().zip(replies).map(|(record, reply)| {
        let (decision, trace) = match reply.blocking_recv() {
            Ok(Ok((decision, trace))) => (Some(decision), trace),
            Ok(Err(EngineError::Text(_))) => (None, Trace::default()),
            Ok(Err(EngineError::Network(error))) => return Err(error),
            Err(_) => {
                return Err(NetworkError::Interface(format!("the solver failed on {} {}", record.source, record.id)));
            }
        };
        Ok(Outcome {
            record,
            verdict: decision.as_ref().map(|decision| judge::judge(record, decision)).unwrap_or_default(),
            decision,
            trace,
        })
    });
    let outcomes = outcomes.collect();
    bar.finish_and_clear();
    outcomes
}

/// One set's figures as a line. All but the count and the recall are percentages.
pub struct Figures<'a>(pub &'a [Outcome<'a>]);

impl fmt::Display for Figures<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = |part: fn(&Outcome) -> usize| self.0.iter().map(part).sum::<usize>();
        let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        let percent = |part| 100.0 * share(part, self.0.len());
        fn solved(outcome: &Outcome) -> bool {
            outcome.decision.as_ref().is_some_and(|decision| decision.status() == Status::Solved)
        }
        let marked = sum(|outcome| solved(outcome).into());
        write!(f, "problems {}  answer {:.1}", self.0.len(), percent(sum(|outcome| outcome.verdict.answer.into())))?;
        let precision = 100.0 * share(sum(|outcome| (solved(outcome) && outcome.verdict.answer).into()), marked);
        write!(f, "  coverage {:.1}  precision {precision:.1}", percent(marked))?;
        if self.0.iter().any(|outcome| outcome.record.answers.len() > 1) {
            write!(f, "  unknowns {:.1}", percent(sum(|outcome| outcome.verdict.unknowns.into())))?;
        }
        if self.0.iter().any(|outcome| !outcome.record.gold_trees.is_empty()) {
            let (formula, logic) =
                (sum(|outcome| outcome.verdict.formula.into()), sum(|outcome| outcome.verdict.logic.into()));
            let recall = share(sum(|outcome| outcome.verdict.retrieved), sum(|outcome| outcome.verdict.to_retrieve));
            write!(f, "  formula {:.1}  logic {:.1}  recall@3 {recall:.3}", percent(formula), percent(logic))?;
        }
        let passes = self
            .0
            .iter()
            .filter_map(|outcome| judge::around_unit_pass(outcome.record, outcome.trace.likeliest.as_ref()?));
        let counts = itertools::Itertools::counts(passes);
        let [mended, broken] = [[false, true], [true, false]].map(|change| counts.get(&change).unwrap_or(&0));
        write!(f, "  units mended {mended} broken {broken}")
    }
}
