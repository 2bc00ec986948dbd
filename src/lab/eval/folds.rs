//! The template paper's Tables 3 to 7, by cross-validation on one set's folds.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;

use itertools::Itertools;

use super::judge::finds;
use crate::engine::template::Lesson;
use crate::engine::template::study::{ALIGNMENT_ABLATIONS, DEPTHS, RETRIEVAL_ABLATIONS, Trial, study};
use crate::lab::corpus::{Record, key};
use crate::text::Problem;

const SIZES: [usize; 10] = [100, 50, 20, 10, 6, 5, 4, 3, 2, 1];
const LARGEST: usize = 8;

type Row<'a> = (&'a Record, Trial);

pub struct Tables<'a>(Vec<Row<'a>>);

/// Each fold is tested on a model of the other folds, less any problem that shares a key with it.
pub fn cross_validate<'a>(records: &[&'a Record]) -> Tables<'a> {
    let read = records.iter().map(|record| {
        let problem = Problem::read(&record.text).ok();
        let lesson = problem.as_ref().zip(record.equation.as_ref());
        (*record, lesson.and_then(|(problem, equation)| Lesson::new(problem, equation, &record.answers).ok()), problem)
    });
    let (read, mut rows) = (read.collect_vec(), Vec::new());
    for fold in records.iter().filter_map(|record| record.fold).unique() {
        let (held_out, rest): (Vec<_>, Vec<_>) = read.iter().partition(|(record, ..)| record.fold == Some(fold));
        let keys: HashSet<String> = held_out.iter().map(|(record, ..)| key(&record.text)).collect();
        let training = rest.iter().filter(|(record, ..)| !keys.contains(&key(&record.text)));
        let training = training.filter_map(|(_, lesson, _)| lesson.as_ref()).collect_vec();
        let cases = held_out.iter().filter_map(|(_, lesson, problem)| Some((problem.as_ref()?, lesson.as_ref())));
        let mut trials = study(&training, &cases.collect_vec()).into_iter();
        for (record, _, problem) in held_out {
            let trial = problem.as_ref().and_then(|_| trials.next());
            rows.push((*record, trial.unwrap_or(Trial { template_size: 1, ..Trial::default() })));
        }
    }
    Tables(rows)
}

fn percent(rows: &[&Row], test: impl Fn(&Row) -> bool) -> String {
    format!("{:.1}", 100.0 * rows.iter().filter(|row| test(row)).count() as f64 / rows.len().max(1) as f64)
}

fn accuracy(rows: &[&Row], solution: impl Fn(&Trial) -> Option<&Vec<f64>>) -> String {
    percent(rows, |(record, trial)| solution(trial).is_some_and(|values| finds(record, values)))
}

fn hits(rows: &[&Row], variant: usize, depth: usize) -> String {
    percent(rows, |(_, trial)| trial.ranks.get(variant).copied().flatten().is_some_and(|rank| rank < depth))
}

fn table(f: &mut fmt::Formatter, title: &str, header: &str, rows: impl Iterator<Item = Vec<String>>) -> fmt::Result {
    writeln!(f, "{title}\n\n| {header} |\n|{}", "---|".repeat(header.split('|').count()))?;
    rows.into_iter().try_for_each(|cells| writeln!(f, "| {} |", cells.join(" | ")))?;
    writeln!(f)
}

impl fmt::Display for Tables<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.0.iter().collect_vec();
        let compared = |name: String, rows: &[&Row]| {
            vec![
                name,
                rows.len().to_string(),
                accuracy(rows, |trial| Some(&trial.similar)),
                accuracy(rows, |trial| Some(&trial.solution)),
            ]
        };
        let sized = |size: usize| all.iter().copied().filter(|(_, trial)| trial.template_size >= size).collect_vec();
        let by_size = SIZES.into_iter().map(|size| compared(format!("≥ {size}"), &sized(size)));
        table(f, "Table 3: accuracy by template size", "Size | Problems | SIM | Two stages", by_size)?;

        let groups = all.iter().filter_map(|row| Some((row.1.template.clone()?, *row))).into_group_map();
        let largest =
            groups.into_iter().sorted_by_key(|(template, rows)| (Reverse(rows.len()), template.clone())).take(LARGEST);
        let largest = largest
            .map(|(template, rows)| [compared(format!("`{template}`"), &rows), vec![hits(&rows, 0, 3)]].concat());
        table(f, "Table 4: the largest templates", "Template | Problems | SIM | Two stages | Hit@3", largest)?;

        let depths = DEPTHS.map(|depth| if depth == usize::MAX { "All".into() } else { depth.to_string() }).join(" | ");
        let retrieved = ["Hit@N".into()].into_iter().chain(DEPTHS.map(|depth| hits(&all, 0, depth)));
        let solved = ["Accuracy".into()]
            .into_iter()
            .chain((0..DEPTHS.len()).map(|at| accuracy(&all, |trial| trial.by_depth.get(at))));
        table(
            f,
            "Table 5: templates retrieved",
            &format!("N | {depths}"),
            [retrieved.collect(), solved.collect()].into_iter(),
        )?;

        let retrieval = RETRIEVAL_ABLATIONS.iter().enumerate().map(|(variant, without)| {
            [format!("{without:?}")].into_iter().chain([1, 3, 10].map(|depth| hits(&all, variant, depth))).collect()
        });
        table(f, "Table 6: ablations of retrieval", "Without | Hit@1 | Hit@3 | Hit@10", retrieval)?;
        let alignment = ALIGNMENT_ABLATIONS.iter().enumerate().map(|(variant, without)| {
            let given = |at: usize| accuracy(&all, |trial| trial.aligned.get(variant).map(|solutions| &solutions[at]));
            [format!("{without:?}")].into_iter().chain([0, 1, 2].map(given)).collect()
        });
        table(f, "Table 7: ablations of alignment", "Without | Right template | N = 1 | As served", alignment)
    }
}
