//! LogicSolver's Table 8: accuracy on the problems that need each of the commonest formulas.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;

use super::{Outcome, Verdict};
use crate::formula::Formula;
use crate::language::Language;

const COMMONEST: usize = 10;

/// A problem counts for every formula in any of its accepted trees. Sets without formula labels print nothing.
pub struct ByFormula<'a>(pub &'a [Outcome<'a>]);

impl fmt::Display for ByFormula<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.iter().flat_map(|outcome| {
            let labels = outcome.record.gold_trees.iter().flatten().filter_map(|(_, label)| *label);
            labels.filter(|label| *label > 0).unique().map(|label| (label, &outcome.verdict))
        });
        let groups = pairs.into_group_map().into_iter().sorted_by_key(|(label, all)| (Reverse(all.len()), *label));
        for (label, verdicts) in groups.take(COMMONEST) {
            let formula = Formula::all().iter().find(|formula| formula.intermwp_id == Some(label));
            let percent = |test: fn(&Verdict) -> bool| {
                100.0 * verdicts.iter().filter(|verdict| test(verdict)).count() as f64 / verdicts.len() as f64
            };
            writeln!(
                f,
                "  problems {:3}  formula {:5.1}  logic {:5.1}  {}",
                verdicts.len(),
                percent(|verdict| verdict.formula),
                percent(|verdict| verdict.logic),
                formula.map_or(label.to_string(), |formula| formula.text(Language::En).to_string())
            )?;
        }
        Ok(())
    }
}
