//! The model-written problems of `data/problems`, whose README gives the format.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::record::Solved;
use super::row::REFUSALS;
use super::{CorpusError, Record, Split};
use crate::formula::Formula;
use crate::language::Language;
use crate::math::{
    Expression, Operator, Outcome, Rational, Rounding, Value, integer, parse_number, parse_with_names, ratio,
};

pub const WRITTEN: &str = "written";
const TWINS: &str = "twins";

static ONE_QUANTITY: LazyLock<Regex> = crate::pattern!(r"\[([^\]]+)\]|([0-9]+):([0-9]{2})");
static MIXED: LazyLock<Regex> = crate::pattern!(r"([0-9]) ([0-9]+/[0-9]+)");

fn number(text: &str) -> Option<Rational> {
    parse_number(&MIXED.replace(text.trim().trim_start_matches('~'), "${1}(${2})"))
}

fn expression(text: &str) -> Option<(Expression, Rounding)> {
    let (text, mut values) = (text.trim(), Vec::new());
    let ways = [("ceil", Rounding::Up), ("floor", Rounding::Down), ("", Rounding::None)];
    let (text, rounding) = ways.into_iter().find_map(|(name, way)| Some((text.strip_prefix(name)?, way)))?;
    let named = ONE_QUANTITY.replace_all(text, |found: &Captures| {
        let time = || Some(number(&found[2])? + number(&found[3])? / integer(60));
        values.push(found.get(1).map_or_else(time, |fraction| number(fraction.as_str())));
        format!("q{}", values.len() - 1)
    });
    let parsed = parse_with_names(&named, |name| values.get(name.strip_prefix('q')?.parse::<usize>().ok()?)?.clone());
    Some((parsed.ok()?, rounding))
}

/// What the field states, as the solver's answers count it. `value` tells a time from a ratio.
fn stated(answer: &str, value: &Rational) -> Option<Vec<Rational>> {
    let amount = answer.rsplit(['=', '<', '>']).next()?.trim();
    match (amount, amount.split_once(':')) {
        ("yes" | "no", _) => Some(vec![integer(u8::from(amount == "yes"))]),
        (_, Some((first, second))) => {
            let (first, second) = (number(first)?, number(second)?);
            Some(vec![ratio(&first, &second).filter(|ratio| ratio == value).unwrap_or(first * integer(60) + second)])
        }
        _ => amount.split(" or ").flat_map(|root| root.split(',')).map(number).collect(),
    }
}

/// One question's solution and its stated answers, if the first gives the second.
fn part(written: &str, formulas: &str, answer: &str) -> Option<(Solved, Vec<Rational>)> {
    let (equation, rounding) = expression(written)?;
    let outcome = equation.outcome(&[]).ok()?;
    let values = outcome.values().iter().map(|value| rounding.apply(&value.nearest())).collect_vec();
    let stated = stated(answer, &values[0])?;
    let tolerance = if answer.contains('~') || matches!(outcome, Outcome::Range(..)) { 1.0 } else { 1e-6 };
    let gives = |wanted: &Rational, value: &Rational| {
        let gap = |value: Rational| Value::Exact(value - wanted).to_f64().abs();
        gap(value.clone()) <= tolerance
            || answer.contains(':') && gap((value + integer(24)) % integer(24) * integer(60)) < 1e-6
    };
    if !stated.iter().all(|wanted| values.iter().any(|value| gives(wanted, value))) {
        return None;
    }
    let named = formulas
        .split_whitespace()
        .map(|id| if id == "-" { Some(Formula::common_sense()) } else { Formula::by_id(id) });
    let formulas =
        named.chain(equation.operator().filter(|root| Operator::is_comparison(*root)).map(|_| None)).collect();
    let answers = if matches!(outcome, Outcome::Range(..)) { stated.clone() } else { values };
    Some((Solved { formulas: (equation.unknowns() == 0).then_some(formulas), equation, answers }, stated))
}

/// A line whose expression does not give its answer has no parts, and `prepare` reports it as dropped.
fn record(line: &str, id: String, split: Split) -> Option<Record> {
    let [topic, _grade, text, expressions, formulas, answers] = line.split('|').collect_array()?;
    let formulas = formulas.split("&&").chain(std::iter::repeat(""));
    let parts = itertools::izip!(expressions.split("&&"), formulas, answers.split("&&"))
        .map(|(written, formulas, answer)| part(written, formulas, answer));
    let (parts, stated): (Vec<_>, Vec<_>) = parts.collect::<Option<Vec<_>>>().unwrap_or_default().into_iter().unzip();
    let winner =
        answers.split_once('=').map(|(name, _)| name.trim().to_owned()).filter(|name| !name.contains(['<', '>', '&']));
    Some(Record {
        source: WRITTEN,
        parts,
        winner,
        ..Record::new(format!("{id}:{topic}"), split, text, None, stated.concat())
    })
}

/// A line of a batch that is no comment.
struct Line {
    file: PathBuf,
    number: usize,
    id: String,
    split: Split,
    text: String,
}

/// Reads the batches in `folder`'s subfolder for each language.
fn lines(folder: &Path) -> Result<Vec<Line>, CorpusError> {
    let mut lines = Vec::new();
    for own in Language::ALL.map(|language| folder.join(language.code())).into_iter().filter(|own| own.is_dir()) {
        let entries = std::fs::read_dir(&own)
            .and_then(|entries| entries.map_ok(|entry| entry.path()).try_collect::<_, Vec<_>, _>());
        for file in entries.map_err(|error| CorpusError::new(&own, error))?.into_iter().sorted() {
            let Some(batch) = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".txt")) else { continue };
            let split = if batch.ends_with('0') { Split::Dev } else { Split::Train };
            let text = super::sources::read_text(&file)?;
            for (line, number) in
                text.lines().zip(1..).filter(|(line, _)| !line.starts_with('#') && !line.trim().is_empty())
            {
                let id = format!("{batch}:{number}");
                lines.push(Line { file: file.clone(), number, id, split, text: line.to_owned() });
            }
        }
    }
    Ok(lines)
}

pub fn import(folder: &Path) -> Result<Vec<Record>, CorpusError> {
    let read = |Line { file, number, id, split, text }| {
        record(&text, id, split)
            .ok_or_else(|| CorpusError::new(file, format!("line {number} does not have six fields")))
    };
    lines(folder)?.into_iter().map(read).collect()
}

/// The twins of sound problems that cannot be answered, each with the reason to give.
pub fn twins(folder: &Path) -> Result<Vec<(Record, &'static str)>, CorpusError> {
    let read = |Line { file, number, id, split, text }| {
        let fault = || CorpusError::new(&file, format!("line {number} does not start with a reason and a |"));
        let (name, text) = text.split_once('|').ok_or_else(fault)?;
        let reason = REFUSALS.into_iter().find(|reason| *reason == name).ok_or_else(fault)?;
        Ok((Record { source: TWINS, ..Record::new(id, split, text, None, Vec::new()) }, reason))
    };
    lines(&folder.join(TWINS))?.into_iter().map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_twin_names_its_reason() {
        let folder = tempfile::tempdir().unwrap();
        let batches = folder.path().join("twins/en");
        std::fs::create_dir_all(&batches).unwrap();
        std::fs::write(batches.join("cut-10.txt"), "# A voice\nno_question|Al has 3 figs. How\n").unwrap();
        let [(record, reason)] = &twins(folder.path()).unwrap()[..] else { panic!("one line is one twin") };
        assert_eq!((record.text.as_str(), record.split, *reason), ("Al has 3 figs. How", Split::Dev, "no_question"));

        std::fs::write(batches.join("cut-11.txt"), "unfair|Al has 3 figs.\n").unwrap();
        let error = twins(folder.path()).unwrap_err().to_string();
        assert!(error.ends_with("cut-11.txt: line 1 does not start with a reason and a |"), "{error}");
    }

    #[test]
    fn a_problem_is_kept_only_if_its_expression_gives_its_answer() {
        let cases = [
            ("ceil(50/9)|equal_groups.groups|6", "6"),
            ("14:35+50/60|- -|15:25", "925"),
            ("6/9|-|2:3", "2/3"),
            ("8*5 && 40-27|- && -|40 && 13", "40 13"),
            ("x*(x+3)=40||5", "5"),
            ("7*4<=30|-|yes", "1"),
            ("8*5|-|45", ""),
            ("7*4<=30|-|no", ""),
        ];
        for (fields, expected) in cases {
            let record = record(&format!("topic|3|text|{fields}"), String::new(), Split::Train).unwrap();
            assert_eq!(
                (record.answers.iter().join(" ").as_str(), record.parts.is_empty()),
                (expected, expected.is_empty()),
                "{fields}"
            );
        }
    }
}
