//! Metrics and reports over the data sets.

mod judge;

use std::fmt;

use crate::corpus::Record;
use crate::logic::EngineError;
use crate::runtime::NetworkError;
use crate::solver::{Options, Pool, Solution, Status, Trace};
pub use judge::Verdict;

/// What became of one problem. A text past a limit has no solution, and counts as wrong.
pub struct Outcome<'a> {
    pub record: &'a Record,
    pub solution: Option<Solution>,
    pub trace: Trace,
    pub verdict: Verdict,
}

pub fn run<'a>(pool: &Pool, records: &[&'a Record]) -> Result<Vec<Outcome<'a>>, NetworkError> {
    let bar = indicatif::ProgressBar::new(records.len() as u64);
    let submit = |record: &&Record| {
        let text = record.text.clone();
        pool.submit(move |solver| solver.trace(&text, Options::default()))
    };
    let replies: Vec<_> = bar.wrap_iter(records.iter()).map(submit).collect();
    let outcomes = records.iter().zip(replies).map(|(record, reply)| {
        let (solution, trace) = match reply.blocking_recv() {
            Ok(Ok((solution, trace))) => (Some(solution), trace),
            Ok(Err(EngineError::Text(_))) => (None, Trace::default()),
            Ok(Err(EngineError::Network(error))) => return Err(error),
            Err(_) => {
                return Err(NetworkError::Interface(format!("the solver failed on {} {}", record.source, record.id)));
            }
        };
        Ok(Outcome { record, verdict: judge::judge(record, solution.as_ref()), solution, trace })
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
            outcome.solution.as_ref().is_some_and(|solution| solution.status == Status::Solved)
        }
        let marked = sum(|outcome| solved(outcome).into());
        write!(f, "problems {}  answer {:.1}", self.0.len(), percent(sum(|outcome| outcome.verdict.answer.into())))?;
        let precision = 100.0 * share(sum(|outcome| (solved(outcome) && outcome.verdict.answer).into()), marked);
        write!(f, "  coverage {:.1}  precision {precision:.1}", percent(marked))?;
        if self.0.iter().any(|outcome| !outcome.record.gold_trees.is_empty()) {
            let (formula, logic) =
                (sum(|outcome| outcome.verdict.formula.into()), sum(|outcome| outcome.verdict.logic.into()));
            let recall = share(sum(|outcome| outcome.verdict.retrieved), sum(|outcome| outcome.verdict.to_retrieve));
            write!(f, "  formula {:.1}  logic {:.1}  recall@3 {recall:.3}", percent(formula), percent(logic))?;
        }
        Ok(())
    }
}
