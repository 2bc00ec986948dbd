//! GSM8K, whose worked steps are joined into one expression.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::{Imported, read_rows};
use crate::corpus::{Record, Split, overlap};
use crate::math::{Expression, Rational, parse_infix, parse_number};
use crate::text::Problem;

static STEP: LazyLock<Regex> = crate::pattern!(r"<<([^<>=]+)=[^<>]*>>");
/// Reusing a step copies it, so a tree can grow far faster than its working.
const MAX_NODES: usize = 200;

#[derive(Deserialize)]
struct Row {
    question: String,
    answer: String,
}

/// A number in a step is the result of an earlier step that is still unused, else one from the text, else any earlier result.
fn join_steps(working: &str, stated: &[Rational]) -> Option<Expression> {
    let mut results: Vec<(Rational, Expression, bool)> = Vec::new();
    for step in STEP.captures_iter(working) {
        let expression = parse_infix(&step[1]).ok()?.rewrite(&mut |node| {
            let Expression::Constant(value) = &node else { return node };
            let usable =
                results.iter_mut().filter(|(result, _, used)| result == value && !(*used && stated.contains(value)));
            let Some((_, earlier, used)) = usable.max_by_key(|(.., used)| !*used) else { return node };
            *used = true;
            earlier.clone()
        });
        if expression.prefix().len() > MAX_NODES {
            return None;
        }
        results.push((expression.evaluate(&[]).ok()?.exact()?.clone(), expression, false));
    }
    let (_, last, _) = results.pop()?;
    // A step left unused was carried on in prose, so the tree would miss it.
    results.iter().all(|(.., used)| *used).then_some(last)
}

pub fn import(folder: &Path) -> Imported {
    let mut records = Vec::new();
    for name in ["train", "test"] {
        for (index, row) in read_rows::<Row>(&folder.join(format!("{name}.jsonl")))?.into_iter().enumerate() {
            let split = if name == "test" { Split::Test } else { overlap::tenth_as_dev(&row.question) };
            let stated = Problem::read(&row.question).map(|problem| problem.values()).unwrap_or_default();
            let answer = row.answer.rsplit_once("####").and_then(|(_, answer)| parse_number(&answer.replace(',', "")));
            let equation = join_steps(&row.answer, &stated);
            records.push(Record::new(
                format!("{name}-{index}"),
                split,
                &row.question,
                equation,
                Vec::from_iter(answer),
            ));
        }
    }
    Ok(records)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::integer;

    #[test]
    fn steps_become_one_tree() {
        let joined = join_steps("<<2*3=6>>6 and <<6+6=12>>12", &[integer(2), integer(3), integer(6)]);
        assert_eq!(joined, parse_infix("2 * 3 + 6").ok());
        assert_eq!(join_steps("<<2*3=6>>6 so 7, and <<7+1=8>>8", &[]), None);
    }
}
