//! What `prepare` kept from each source, and why it dropped the rest.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use super::row::Row;
use super::{Record, Split};
use crate::engine::target::Unusable;

/// For each reason.
const MAX_NAMED: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Dropped {
    #[error("in a test set")]
    InTest,
    #[error("in a dev set")]
    InDev,
    #[error("original not trained on")]
    WithItsOriginal,
    #[error("garbled in translation")]
    Garbled,
    #[error("duplicate")]
    Duplicate,
    #[error("text refused by the reader")]
    Unreadable,
    #[error("no usable equation")]
    NoEquation,
    #[error("its questions were not told apart")]
    QuestionsNotFound,
    #[error(transparent)]
    Unusable(#[from] Unusable),
}

#[derive(Debug, Default)]
struct Tally {
    kept: BTreeMap<Split, usize>,
    labelled: usize,
    dropped: BTreeMap<Dropped, usize>,
    /// Of problems that their writer can mend.
    ids: BTreeMap<Dropped, Vec<String>>,
}

#[derive(Debug, Default)]
pub struct Report(BTreeMap<&'static str, Tally>);

impl Report {
    pub(super) fn count(&mut self, source: &'static str, split: Split, outcome: Result<&Row, &Dropped>) {
        let tally = self.0.entry(source).or_default();
        match outcome {
            Ok(row) => {
                *tally.kept.entry(split).or_default() += 1;
                tally.labelled += usize::from(row.formulas.is_some());
            }
            Err(reason) => *tally.dropped.entry(*reason).or_default() += 1,
        }
    }

    pub(super) fn name(&mut self, record: &Record, reason: Dropped) {
        self.0.entry(record.source).or_default().ids.entry(reason).or_default().push(record.id.clone());
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (source, tally) in &self.0 {
            let [train, dev] = [Split::Train, Split::Dev].map(|split| tally.kept.get(&split).copied().unwrap_or(0));
            let inexpressible = tally.dropped.get(&Unusable::NumberNotInText.into()).copied().unwrap_or(0);
            let share = 100.0 * (train + dev) as f64 / (train + dev + inexpressible).max(1) as f64;
            writeln!(
                f,
                "{source}: kept {train} train and {dev} dev, {} with formulas; {share:.1}% expressible",
                tally.labelled
            )?;
            for (reason, count) in tally.dropped.iter().sorted_by_key(|(_, count)| std::cmp::Reverse(**count)) {
                writeln!(f, "  dropped {count:>5}  {reason}")?;
                for id in tally.ids.get(reason).into_iter().flatten().take(MAX_NAMED) {
                    writeln!(f, "                   {id}")?;
                }
            }
        }
        Ok(())
    }
}
