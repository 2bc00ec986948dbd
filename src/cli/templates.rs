//! `showwork templates train`

use std::fs::File;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::files::{FileFlags, parts_of};
use super::{Failure, Outcome, tell};
use crate::engine::template::{Lesson, Templates};
use crate::lab::corpus::{self, Record, Split};
use crate::math::{Failure as Unsolvable, parse_number};
use crate::runtime::{self, Bundle, TEMPLATES};
use crate::solver::parse_equations;
use crate::text::{Problem, clean_text};
use crate::worksheet::{self, Column, Event, Need, Row, WorksheetError};

/// The public sets that are about equations.
const SETS: [&str; 7] = ["alg514", "draw", "mawps", "dolphin1878", "dolphin18k", "hmwp", "cm17k"];

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn templates from problems and their equations
    Train(Train),
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub struct Train {
    /// CSV, TSV, JSON Lines, xlsx, xls or ods files, or the folder of the public data sets
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The file to write, which `serve` and `solve` load with --templates
    #[arg(long, short, value_name = "FILE", group = "target")]
    output: Option<PathBuf>,
    /// Write into this bundle, in place of its templates
    #[arg(long, value_name = "DIR", group = "target")]
    bundle: Option<PathBuf>,
    #[command(flatten)]
    reading: FileFlags,
    /// The column that holds the equations [default: one with a usual name, such as equation]
    #[arg(long, value_name = "NAME")]
    equation_column: Option<String>,
    /// The column of answers that check the equations [default: answer, if there is one]
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,
}

fn lesson(row: Row) -> Result<Lesson, Failure> {
    let problem = Problem::read(&row.problem?)?;
    let (equations, answers) = (&row.others[0], &row.others[1]);
    let written = Some(parts_of(equations)).filter(|parts| !parts.is_empty()).ok_or("the row has no equation")?;
    let unusable = |failure: Unsolvable| format!("the equation cannot be used: {failure}");
    let equation = parse_equations(&written.join(";"), &problem).map_err(unusable)?;
    equation.solve(&[]).map_err(unusable)?;
    // An answer is a check on the equation, where it is plain numbers.
    let stated = parts_of(answers);
    let stated: Option<Vec<_>> = stated.iter().map(|answer| parse_number(&clean_text(answer))).collect();
    Ok(Lesson::new(&problem, &equation, &stated.unwrap_or_default())?)
}

/// The training splits, through the overlap guard, and the project's own stories that need equations.
fn public_lessons(folder: &Path) -> Result<Vec<Lesson>, Failure> {
    let is_wanted = |record: &Record| record.split != Split::Train || SETS.contains(&record.source);
    let stories = corpus::one_of_each()
        .into_iter()
        .filter(|story| story.equation.as_ref().is_some_and(|equation| equation.is_system()));
    let records = corpus::remove_overlap(
        corpus::import(folder)?.into_iter().filter(is_wanted).chain(stories).collect(),
        Split::Train,
    );
    let lesson = |record: &Record| {
        Lesson::new(&Problem::read(&record.text).ok()?, record.equation.as_ref()?, &record.answers).ok()
    };
    let learned =
        records.iter().filter(|record| !record.answers.is_empty()).filter_map(|record| Some((record, lesson(record)?)));
    Ok(learned
        .unique_by(|(record, _)| (corpus::key(&record.text), &record.answers))
        .map(|(_, lesson)| lesson)
        .collect())
}

impl Train {
    /// Returns how many rows were left out, each of which has been reported.
    fn read(&self, path: &Path, lessons: &mut Vec<Lesson>) -> Result<usize, WorksheetError> {
        let note = |message: String| tell(&format!("{}: {message}", path.display()));
        let request = self.reading.request(vec![
            Column::new(
                "worksheet.equation_column",
                Need::Required,
                "--equation-column",
                self.equation_column.as_deref(),
            ),
            Column::new("worksheet.answer_column", Need::IfClear, "--answer-column", self.answer_column.as_deref()),
        ]);
        let mut left_out = 0;
        worksheet::read(File::open(path)?, path, &request, &mut |event| {
            match event {
                Event::Note(message) => note(message),
                Event::Header(_) => {}
                Event::Row(row) => {
                    let line = row.line;
                    match lesson(row) {
                        Ok(lesson) => lessons.push(lesson),
                        Err(cause) => {
                            left_out += 1;
                            note(format!("line {line}: {cause}"));
                        }
                    }
                }
            }
            Ok(())
        })?;
        Ok(left_out)
    }

    pub fn run(self) -> Outcome {
        let output = self.output.as_ref().and_then(|output| output.canonicalize().ok());
        if output.is_some() && self.inputs.iter().any(|input| input.canonicalize().ok() == output) {
            return Err("--output would replace an input file; choose another name".into());
        }
        self.bundle.as_deref().map(|folder| Bundle::open(Some(folder), None)).transpose()?;
        let (mut lessons, mut left_out) = (Vec::new(), 0);
        for input in &self.inputs {
            if input.is_dir() {
                lessons.extend(public_lessons(input)?);
            } else {
                left_out += self.read(input, &mut lessons).map_err(|error| format!("{}: {error}", input.display()))?;
            }
        }
        if lessons.is_empty() {
            return Err("there is no problem with a usable equation to learn from".into());
        }
        let templates = Templates::train(&lessons);
        let (count, bytes) = (templates.count(), templates.into_bytes()?);
        if let Some(folder) = &self.bundle {
            runtime::store_file(folder, TEMPLATES, &bytes)?;
        }
        if let Some(file) = &self.output {
            runtime::write_whole(file, &bytes).map_err(|error| format!("cannot write {}: {error}", file.display()))?;
        }
        writeln!(stdout(), "Learned {count} templates from {} problems.", lessons.len())?;
        if left_out > 0 {
            Err(format!("{left_out} of {} rows were left out", left_out + lessons.len()).into())
        } else {
            Ok(())
        }
    }
}
