//! TinyGSM: model-written problems, each with an unchecked Python solution that is parsed and never run.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::Signed;
use regex::Regex;
use serde::Deserialize;

use super::{CorpusError, Imported, Record, overlap, read_rows};
use crate::language::{pattern_of, phrases};
use crate::math::{Expression, Operator, Rational, parse_infix};

static HEADING: LazyLock<Regex> = phrases!("corpus.heading");
static SECOND_QUESTION: LazyLock<Regex> = LazyLock::new(|| pattern_of("corpus.second_question"));
static BODY: LazyLock<Regex> = crate::pattern!(r"(?s)\bdef \w+\(\)[^\n]*\n(.*?\n\s*return [^\n]*)");
static COMMENT: LazyLock<Regex> = crate::pattern!(r#"(?s)""".*?"""|'''.*?'''|#[^\n]*"#);
static ASSIGNMENT: LazyLock<Regex> = crate::pattern!(r"^(\w+) *([-+*/])?= *([^=<>%\[{]+)$");
static CALL: LazyLock<Regex> = crate::pattern!(r"^(?:math\.)?(float|int|floor|ceil|round)\((.*?)(, *2)?\)$");
static NAME: LazyLock<Regex> = crate::pattern!(r"[A-Za-z_]\w*");
/// Using a variable copies its working, which can double with every line.
const MAX_WORKING: usize = 600;

#[derive(Deserialize)]
struct Row {
    user: String,
    assistant: String,
}

/// A variable, written out down to its numbers.
#[derive(Clone)]
struct Variable {
    working: String,
    /// Differs from the working's value where the program rounded it.
    value: Rational,
    is_rounded: bool,
}

fn exact(expression: &Expression) -> Option<Rational> {
    expression.evaluate(&[]).ok()?.exact().cloned()
}

fn rounded(variable: Variable, value: Rational) -> Variable {
    Variable { is_rounded: variable.is_rounded || value != variable.value, value, ..variable }
}

/// An expression can round only its final result, so nothing may be calculated from a rounded variable.
fn evaluate(code: &str, variables: &HashMap<String, Variable>) -> Option<Variable> {
    if let Some(variable) = variables.get(code) {
        return Some(variable.clone());
    }
    if let Some(call) = CALL.captures(code) {
        let inner = evaluate(&call[2], variables)?;
        let value = match (&call[1], call.get(3)) {
            ("int" | "floor", _) => inner.value.floor(),
            ("ceil", _) => inner.value.ceil(),
            ("round", None) if !inner.value.is_integer() => return None,
            _ => inner.value.clone(),
        };
        return Some(rounded(inner, value));
    }
    let mut working = String::new();
    let mut copied = 0;
    for name in NAME.find_iter(code) {
        let variable = variables.get(name.as_str()).filter(|variable| !variable.is_rounded)?;
        working += &format!("{}({})", &code[copied..name.start()], variable.working);
        copied = name.end();
    }
    working = (working + &code[copied..]).replace("//", "/");
    let expression = parse_infix(&working).ok().filter(|_| working.len() <= MAX_WORKING)?;
    let variable = Variable { working, value: exact(&expression)?, is_rounded: false };
    if !code.contains("//") {
        return Some(variable);
    }
    let uneven = expression
        .operations()
        .into_iter()
        .filter(|step| step.operator == Operator::Divide && exact(step.whole).is_some_and(|value| !value.is_integer()));
    match uneven.map(|step| step.node).collect_vec()[..] {
        [] => Some(variable),
        [0] => Some(rounded(variable.clone(), variable.value.floor())),
        _ => None,
    }
}

/// What a program of plain assignments returns. `None` for one with a branch, a loop or anything else.
fn returned(reply: &str) -> Option<Variable> {
    let code = COMMENT.replace_all(reply, "");
    let body = BODY.captures(&code)?;
    let mut variables = HashMap::new();
    for line in body[1].lines().map(str::trim).filter(|line| !line.is_empty() && *line != "import math") {
        if let Some(result) = line.strip_prefix("return ") {
            return evaluate(result.trim(), &variables);
        }
        let parts = ASSIGNMENT.captures(line)?;
        let code = match parts.get(2) {
            Some(operator) => format!("{} {} ({})", &parts[1], operator.as_str(), &parts[3]),
            None => parts[3].to_owned(),
        };
        variables.insert(parts[1].to_owned(), evaluate(&code, &variables)?);
    }
    None
}

/// Nobody checked the programs, so those that show signs of a senseless problem are left out.
fn solution(text: &str, reply: &str) -> Option<(Expression, Rational)> {
    let result = returned(reply)?;
    let expression = parse_infix(&result.working).ok()?;
    let stays_positive = expression.operations().iter().all(|step| exact(step.whole).is_some_and(|v| v.is_positive()));
    let is_broken_count = text.to_lowercase().contains("how many") && !result.value.is_integer();
    (stays_positive && !is_broken_count && !SECOND_QUESTION.is_match(text)).then_some((expression, result.value))
}

pub fn import(folder: &Path) -> Imported {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
    let paths: Vec<_> = entries.map_err(|error| CorpusError::new(folder, error))?;
    let mut records = Vec::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "json")).sorted() {
        for row in read_rows::<Row>(path)? {
            let text = HEADING.replace(&row.user, "");
            let (equation, answer) = solution(&text, &row.assistant).unzip();
            // A problem without a sound solution has no answer to be scored against.
            let split = if answer.is_some() { overlap::tenth_as_dev(&text) } else { super::Split::Train };
            records.push(Record::new(records.len(), split, &text, equation, Vec::from_iter(answer)));
        }
    }
    Ok(records)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, lines: &str, expected: Option<(&str, &str)>) {
        let reply =
            format!("def solve() -> float:\n    \"\"\"\n    a = 99\n    \"\"\"\n{}\n", lines.replace("; ", "\n"));
        let found = solution(text, &reply).map(|(expression, answer)| (expression, answer.to_string()));
        assert_eq!(found, expected.map(|(infix, answer)| (parse_infix(infix).unwrap(), answer.into())), "{lines}");
    }

    #[test]
    fn assignments_become_one_expression() {
        check("How much?", "a = 7  # figs; b = a + 2; b *= 3; return float(b)", Some(("(7 + 2) * 3", "27")));
        check("How many?", "a = 7; b = a // 2; result = b; return result", Some(("7 / 2", "3")));
        check("How many?", "import math; return math.ceil(7 / 2)", Some(("7 / 2", "4")));
    }

    #[test]
    fn doubtful_solutions_are_left_out() {
        check("How many?", "a = 7 // 2; return a + 1", None);
        check("How many?", "a = 7; return a / 2", None);
        check("How much?", "a = 7; return a - 9", None);
        check("How much?", "a = 7; if a > 2:; a = 3; return a + 1", None);
        check("How much?", "a = 7; for i in range(3):; a += 3; return a", None);
        check("How much is one? How much are two?", "a = 7; return a * 2", None);
    }

    #[test]
    fn prefixes_go_and_ratios_stay() {
        assert_eq!(HEADING.replace("Student: Q3: Bo has 2 figs.", ""), "Bo has 2 figs.");
        assert_eq!(HEADING.replace("The ratio is 2:3.", ""), "The ratio is 2:3.");
    }
}
