//! How far a pupil's sound lines have come along the working of one question.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::Standing;
use crate::explain::{self, Explanation, SolvingStep, Stage, Step};
use crate::language::Language;
use crate::math::{Expression, Value};
use crate::solver::{Decision, Part, Working};

/// An unknown alone on one side, and a number on the other.
static VALUE_GIVEN: LazyLock<Regex> =
    crate::pattern!(r"(?:^|[,;] |or )[a-zA-Z][₁₂]? [=<>≤≥] [^a-zA-Z]+(?:$|or )|^[^a-zA-Z]+ [=<>≤≥] [a-zA-Z]$");

pub struct Progress<'a> {
    pub working: &'a Working,
    pub explanation: Explanation,
    /// The pupil has found every answer to this question.
    pub is_answered: bool,
    /// The pupil has written as many equations as there are unknowns.
    pub has_equations: bool,
    /// For each node, whether the pupil has its value, or that of a node above it.
    is_reached: Vec<bool>,
    /// The last of the explanation's solving steps that the pupil has written.
    last_move: Option<usize>,
}

fn compact(line: &str) -> String {
    line.replace([' ', '×', '*'], "")
}

impl<'a> Progress<'a> {
    pub fn new(
        decision: &Decision,
        part: &'a Part,
        standing: &Standing,
        lines: &[String],
        language: Language,
    ) -> Option<Self> {
        let working = part.best()?;
        let explanation = explain::explain(decision, &part.question, working, language);
        let nodes = working.expression.nodes().collect_vec();
        let (results, mut is_reached) =
            (standing.values.iter().map(ToString::to_string).collect_vec(), vec![false; nodes.len()]);
        // One line accounts for one step, though two steps may have the same result.
        for result in results {
            let is_it = |step: &&Step| step.result == result && !is_reached[step.node];
            if let Some(step) = explanation.steps.iter().find(is_it) {
                is_reached[step.node..step.node + nodes[step.node].nodes().count()].fill(true);
            }
        }
        let is_found = |value: &Value| value.exact().is_some_and(|exact| standing.values.contains(exact));
        let lines = lines.iter().map(|line| compact(line)).collect_vec();
        let is_written = |step: &SolvingStep| step.equations.last().is_some_and(|own| lines.contains(&compact(own)));
        Some(Self {
            is_answered: decision.parts.len() > 1 && working.answers.iter().all(|answer| is_found(&answer.value)),
            has_equations: (1..=standing.equations.len()).contains(&working.unknowns.len()),
            last_move: explanation.solving.iter().rposition(is_written),
            working,
            explanation,
            is_reached,
        })
    }

    /// Whether the problem is a sum or an equation, with no story.
    pub fn is_bare(&self) -> bool {
        !self.working.moves.is_empty()
    }

    pub fn has_begun(&self) -> bool {
        self.is_reached.contains(&true) || self.last_move.is_some()
    }

    /// The steps that are still to do.
    pub fn steps(&self) -> Vec<&Step> {
        let is_left = |step: &&Step| !self.is_reached[step.node] && (!step.is_aside || self.is_bare());
        self.explanation.steps.iter().filter(is_left).collect()
    }

    /// The quantities that are still to use, in the text's order.
    pub fn quantities(&self) -> Vec<usize> {
        let left = self.working.expression.nodes().zip(&self.is_reached).filter(|(_, is_reached)| !**is_reached);
        let indices =
            left.filter_map(|(node, _)| if let Expression::Quantity(index) = node { Some(*index) } else { None });
        indices.sorted().dedup().collect()
    }

    /// The setting up of the equations, or else the next move in solving them. Never one that gives an unknown's value.
    pub fn next_moves(&self) -> Vec<&str> {
        let rest = &self.explanation.solving[self.last_move.map_or(0, |last| last + 1)..];
        let setting_up = rest.iter().take_while(|step| step.stage != Stage::Solving).count();
        let keeps_answer_back = |step: &&SolvingStep| {
            let gives_value = step.equations.iter().any(|equation| VALUE_GIVEN.is_match(equation));
            let has_unknown = step.equations.iter().any(|equation| equation.contains(char::is_alphabetic));
            step.stage == Stage::Naming || has_unknown && !gives_value
        };
        rest.iter().take(setting_up.max(1)).filter(keeps_answer_back).map(|step| step.text.as_str()).collect()
    }
}
