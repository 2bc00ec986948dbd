//! Each operation of a working as a step: what it finds, why, and its arithmetic.

use itertools::Itertools;

use super::amount::{Amount, Nature};
use super::naming::Naming;
use super::story::Story;
use super::sums::Sum;
use super::{capitalised, ending, phrases};
use crate::formula::Formula;
use crate::language::say;
use crate::math::{Expression, Operator, integer};
use crate::text::Kind;

#[derive(Debug)]
pub struct Step {
    /// Its operator's place in the working's prefix.
    pub node: usize,
    pub operator: Operator,
    /// Each is an exact number, or else an expression in the unknowns.
    pub operands: [String; 2],
    pub result: String,
    pub unit: Option<String>,
    pub formula: &'static Formula,
    /// The formula as it applies to this step.
    pub formula_text: String,
    /// The formula or the conversion that its text names.
    pub rule: Option<String>,
    /// What it finds.
    pub label: String,
    pub text: String,
    /// The text with a question mark for its result.
    pub set_up: String,
    /// A reader loses nothing without it: it was found before, or other steps cover it.
    pub is_aside: bool,
}

fn field(amount: &Amount) -> String {
    match &amount.value {
        Some(value) => value.exact().map_or_else(|| value.to_f64().to_string(), ToString::to_string),
        None => amount.number.clone(),
    }
}

/// "minutes ÷ 60 = hours", and the name of that step.
fn conversion(story: &Story, sum: &Sum, node: usize) -> Option<(String, String)> {
    let language = story.language;
    let (from, to) =
        (sum.result.converted_from.as_ref()?.name(language, true)?, sum.result.measure.name(language, true)?);
    let is_factor_last = story.is_constant(story.operands(node)?[1]);
    let (amount, factor) = if is_factor_last { (sum.left, sum.right) } else { (sum.right, sum.left) };
    let rule = format!("{from} {} {} = {to}", sum.operator.sign(), factor.number);
    Some((rule, say!(language, "name-conversion", amount = amount.text(language), unit = to)))
}

/// Minutes that an expression turns into hours, to add them to a time. A pupil counts them as they are.
fn minutes_on_clock(story: &Story, sum: &Sum) -> Option<(String, bool)> {
    let is_it = sum.result.nature == Nature::Duration && sum.operator == Operator::Divide && sum.right.is(60);
    let minutes = sum.left.exact().filter(|_| is_it)?;
    let (is_short, told) = (*minutes < integer(60), sum.result.text(story.language));
    let key = if is_short { "step-few-minutes" } else { "step-many-minutes" };
    Some((say!(story.language, key, minutes = sum.left.number, duration = told), is_short))
}

/// Whether a step only makes one number of "7 o'clock and 20 minutes", or turns minutes into minutes.
fn is_bookkeeping(story: &Story, sum: &Sum, [left, right]: [usize; 2]) -> bool {
    let stated = |at: usize| story.nodes[at].quantities().first().map(|index| &story.problem.quantities[*index]);
    let runs_on =
        stated(left).zip(stated(right)).is_some_and(|(hours, minutes)| hours.measure_span.end == minutes.span.start);
    let is_short = sum.left.nature == Nature::Duration && sum.left.exact().is_some_and(|hours| *hours < integer(1));
    sum.result.nature == Nature::Clock && runs_on || is_short && sum.operator == Operator::Multiply && sum.right.is(60)
}

fn is_repeated(story: &Story, node: usize, done: &[usize]) -> bool {
    let own = story.nodes[node];
    done.iter().any(|before| story.nodes[*before] == own)
        || node > 0 && story.earlier.iter().any(|earlier| earlier.expression.nodes().contains(own))
}

/// A time of day that the text gives on the 12-hour clock.
fn afternoon(story: &Story, at: usize) -> Option<String> {
    let quantity = &story.problem.quantities[story.quantity(at)?];
    let time = Some(story.amounts[at].text(story.language)).filter(|_| quantity.clock.is_some())?;
    let is_restated = quantity.value >= integer(13) && !quantity.text.starts_with(&time[..2]);
    is_restated.then(|| say!(story.language, "note-afternoon", stated = quantity.text, time = time))
}

/// A mixed number of the text, which the sum writes as an improper fraction.
fn improper(story: &Story, at: usize) -> Option<String> {
    let (quantity, fraction) = (&story.problem.quantities[story.quantity(at)?], &story.amounts[at].number);
    let is_mixed = quantity.value > integer(1) && fraction.contains('/') && !quantity.text.contains(fraction.as_str());
    (is_mixed && quantity.kind == Kind::Fraction)
        .then(|| say!(story.language, "note-improper", stated = quantity.text, fraction = fraction))
}

/// What a step finds, and the reasons that stand in brackets behind that.
struct Heading {
    label: String,
    notes: Vec<String>,
    /// The formula that is written before the arithmetic.
    formula: Option<String>,
}

impl Heading {
    fn before(&self, arithmetic: &str, story: &Story) -> String {
        let language = story.language;
        let sum = self.formula.iter().map(String::as_str).chain([arithmetic]).join(" = ");
        if self.formula.as_ref().is_some_and(|formula| formula.starts_with(&format!("{} =", self.label))) {
            return capitalised(&sum);
        }
        let (label, notes) = (capitalised(&self.label), self.notes.join(&say!(language, "list-semicolon")));
        match (label.ends_with(['?', '？']), notes.is_empty()) {
            (true, true) => say!(language, "step-asked", label = label, sum = capitalised(&sum)),
            (true, false) => say!(language, "step-asked-noted", label = label, notes = capitalised(&notes), sum = sum),
            (false, true) => say!(language, "step-named", label = label, sum = sum),
            (false, false) => say!(language, "step-named-noted", label = label, notes = notes, sum = sum),
        }
    }
}

/// `asked` is the question's own name for the result, where this step gives the answer.
fn heading(story: &Story, naming: &Naming, sum: &Sum, step: (usize, &Formula), asked: Option<String>) -> Heading {
    let ((node, formula), language) = (step, story.language);
    let restated = |at| afternoon(story, at).or_else(|| improper(story, at));
    let mut notes = story.operands(node).into_iter().flatten().filter_map(restated).collect_vec();
    let key = if sum.left.is(1) { "note-one-whole" } else { "note-denominator" };
    notes.extend(sum.common_denominator().map(|common| say!(language, key, common = common)));
    if let Some((rule, name)) = conversion(story, sum, node) {
        return Heading { label: asked.unwrap_or(name), notes: vec![rule], formula: None };
    }
    let (own, by_units) = (asked.or_else(|| naming.in_story()), naming.by_units());
    let is_covered = naming.is_general() && own.is_none() && by_units.is_some();
    let is_shown = naming.trusts_formula() && !is_covered;
    let role = formula.shape.as_ref().filter(|_| is_shown).map(|shape| shape.result.name(language).to_owned());
    if own.is_some() && role.is_none() {
        let needs_words = sum.operator.is_function() && !matches!(sum.operator, Operator::Min | Operator::Max);
        notes.splice(0..0, by_units.clone().or_else(|| needs_words.then(|| naming.plain())));
    }
    let label = own.or(role).or(by_units).unwrap_or_else(|| naming.plain());
    Heading { label, notes, formula: is_shown.then(|| formula.text(language)) }
}

/// Which equation a node belongs to, counted from 1.
fn equation_of(story: &Story, node: usize) -> usize {
    let states = |one: &&&Expression| one.operator().is_some_and(|own| own == Operator::Equals || own.is_comparison());
    story.nodes[..node].iter().filter(states).count().max(1)
}

/// `is_asked` is unset where it is not clear which of the problem's questions the working answers.
pub fn steps(story: &Story, is_asked: bool) -> Vec<Step> {
    let (working, language) = (story.working, story.language);
    let (mut steps, mut names, mut done) = (Vec::new(), vec![None; story.nodes.len()], Vec::new());
    for (operation, formula) in working.expression.operations().into_iter().zip(&working.formulas) {
        let (node, operator) = (operation.node, operation.operator);
        let (Some(naming), Some(places)) = (Naming::new(story, node, formula, &names), story.operands(node)) else {
            continue;
        };
        let ([left, right], result) = (places.map(|at| &story.amounts[at]), &story.amounts[node]);
        let sum = Sum { left, operator, right, result, language };
        let answer = working.answers.first().filter(|_| node == 0);
        let is_named = answer.is_some() && is_asked && story.may_quote() && !operator.is_comparison();
        let asked = phrases::result(story.problem, &story.question.clause).filter(|_| is_named);
        let is_repeated = result.value.is_some() && is_repeated(story, node, &done);
        let heading = match result.value {
            None => {
                let label =
                    say!(language, "name-in-equation", number = equation_of(story, node), name = naming.plain());
                Heading { label, notes: Vec::new(), formula: None }
            }
            _ if is_repeated => Heading { label: say!(language, "name-repeated"), notes: Vec::new(), formula: None },
            _ => heading(story, &naming, &sum, (node, formula), asked),
        };
        let (worked, after) =
            answer.map_or_else(|| (sum.worked(false), Vec::new()), |answer| ending::last_sum(story, &sum, answer));
        let (text, after_is_empty) = (heading.before(&worked, story), after.is_empty());
        let text = match after.join(language.pick("", " ")) {
            after if after.is_empty() => text,
            after => say!(language, "step-ended", step = text, ending = after),
        };
        let (text, is_minor) =
            minutes_on_clock(story, &sum).unwrap_or((text, after_is_empty && is_bookkeeping(story, &sum, places)));
        let rule = conversion(story, &sum, node).filter(|_| formula.is_conversion()).map(|(rule, _)| rule);
        let is_choice = operator.is_comparison() || matches!(operator, Operator::Min | Operator::Max);
        let set_up = match is_choice {
            true => capitalised(&naming.plain()),
            false => heading.before(&format!("{} = ?", sum.set_up()), story),
        };
        names[node] = naming.in_story();
        done.push(node);
        steps.push(Step {
            node,
            operator,
            operands: [field(left), field(right)],
            result: field(result),
            unit: answer.map_or_else(|| result.unit.clone(), |answer| answer.unit.clone()),
            formula,
            formula_text: rule.clone().unwrap_or_else(|| formula.text(language)),
            rule: rule.or(heading.formula),
            label: heading.label,
            text,
            set_up,
            is_aside: is_minor || is_repeated || working.expression.unknowns() > 0 || !working.moves.is_empty(),
        });
    }
    steps
}
