//! The working of a story's equations: what the unknowns stand for, where each equation comes from, and which
//! solutions the story admits.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::amount::written;
use super::story::Story;
use super::{ending, phrases, solving};
use crate::engine::Move;
use crate::language::{Language, say};
use crate::math::{Expression, Notation, UNKNOWNS, Value};
use crate::solver::{DroppedRoot, Inadmissible};
use crate::text::{Form, Quantity};

/// A longer passage is pointed to, and not quoted.
const LONGEST_QUOTE: usize = 160;

/// A text that has an x of its own has said what it is.
static OWN_LETTER: LazyLock<Regex> = crate::pattern!(r"(?:^|[^A-Za-z0-9 ]|[^0-9] |[0-9])x(?:$|[^A-Za-z0-9])");

#[derive(Debug)]
pub struct SolvingStep {
    pub text: String,
    /// As they stand after it.
    pub equations: Vec<String>,
    /// The passage of the problem that an equation states.
    pub span: Option<Range<usize>>,
    pub stage: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage {
    Naming,
    Stating,
    Solving,
}

impl SolvingStep {
    fn remark(text: String, stage: Stage) -> Self {
        Self { text, equations: Vec::new(), span: None, stage }
    }

    pub(super) fn of_move(one: &Move, language: Language) -> Self {
        let (action, equations) = (one.message.text(language), one.equations.join(&say!(language, "list-semicolon")));
        let text = match action.contains([':', '：']) {
            _ if equations.is_empty() || action.ends_with(&equations) => action,
            true => say!(language, "move-leading", action = action, equations = equations),
            false => say!(language, "move", action = action, equations = equations),
        };
        Self { equations: one.equations.clone(), ..Self::remark(text, Stage::Solving) }
    }
}

fn meanings(story: &Story, is_asked: bool) -> String {
    let (working, language) = (story.working, story.language);
    let labels: Option<Vec<&String>> = working.unknowns.iter().map(|unknown| unknown.label.as_ref()).collect();
    let letters = &UNKNOWNS[..working.expression.unknowns()];
    if let [_] = letters {
        let asked = phrases::unknown(story.problem, &story.question.clause).filter(|_| is_asked && story.may_quote());
        return asked.unwrap_or_else(|| say!(language, "let-one"));
    }
    match labels.filter(|labels| labels.len() == letters.len() && labels.iter().all_unique()) {
        Some(labels) => {
            let mut each = letters.iter().zip(labels).map(|(letter, label)| {
                say!(language, "let-each", letter = letter, label = phrases::label(story.problem, label))
            });
            say!(language, "let-labelled", meanings = each.join(&say!(language, "list-pause")))
        }
        None => say!(language, "let-several", letters = letters.join(&say!(language, "list-comma"))),
    }
}

fn stated(story: &Story, equation: &Expression, number: usize) -> SolvingStep {
    let (problem, language) = (story.problem, story.language);
    let spelled = problem.quantities.iter().map(Quantity::spelled).collect_vec();
    let ends = equation.quantities().into_iter().minmax().into_option();
    let span = ends.map(|(first, last)| problem.quantities[first].span.start..problem.quantities[last].span.end);
    let span = span.map(|span| phrases::sentences(problem, span));
    let quote = span.clone().filter(|span| span.len() <= LONGEST_QUOTE).map(|span| problem.excerpt(span));
    let key = if quote.is_some() { "equation-quoted" } else { "equation-stated" };
    let (written, quote) = (Notation::Infix.write(equation, &spelled), quote.unwrap_or_default());
    let text = say!(language, key, number = number, quote = quote.split_whitespace().join(" "), equation = written);
    SolvingStep { text, equations: vec![written], span, stage: Stage::Stating }
}

fn ruled_out(root: &DroppedRoot, language: Language) -> String {
    let value = |(letter, value): (&&str, &Value)| format!("{letter} = {}", written(value, Form::Decimal));
    let key = match root.cause {
        Inadmissible::NotPositive => "root-not-positive",
        Inadmissible::NotWhole => "root-not-whole",
        Inadmissible::TooLarge => "root-too-large",
    };
    say!(language, key, root = UNKNOWNS.iter().zip(&root.values).map(value).join(", "))
}

/// Empty for plain arithmetic.
pub fn solving(story: &Story, is_asked: bool) -> Vec<SolvingStep> {
    let (working, language) = (story.working, story.language);
    let remark = |text| SolvingStep::remark(text, Stage::Solving);
    let endings = working.answers.iter().flat_map(|answer| ending::after_value(story, answer));
    if !working.moves.is_empty() {
        let moves = working.moves.iter().map(|one| SolvingStep::of_move(one, language));
        return moves.chain(endings.map(remark)).collect();
    }
    if working.expression.unknowns() == 0 {
        return Vec::new();
    }
    let naming = (!OWN_LETTER.is_match(&story.problem.sent)).then(|| meanings(story, is_asked));
    let mut steps = Vec::from_iter(naming.map(|text| SolvingStep::remark(text, Stage::Naming)));
    let equations = working.expression.equations().into_iter().zip(1..);
    steps.extend(equations.map(|(equation, number)| stated(story, equation, number)));
    let spelled = story.problem.quantities.iter().map(Quantity::spelled).collect_vec();
    let solution = working.unknowns.iter().map(|unknown| unknown.value.clone()).collect_vec();
    steps.extend(solving::solving(&working.expression, &spelled, &solution, language));
    steps.extend(working.dropped.iter().map(|root| remark(ruled_out(root, language))));
    steps.extend(endings.map(remark));
    steps
}
