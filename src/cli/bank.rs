//! Reads the item bank of `--bank`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::Failure;
use super::files::parts_of;
use crate::engine::bank::{Item, Source};
use crate::engine::target::check_answers;
use crate::math::{Rounding, parse_number};
use crate::runtime::BundleError;
use crate::solver::{bind, per_question};
use crate::text::{Problem, clean_text};
use crate::worksheet::{self, Column, Event, Need, Request, Row, WorksheetError};

static QUANTITY_ID: LazyLock<Regex> = crate::pattern!(r"\b[Nn][0-9]+\b");

fn item(row: Row) -> Result<Item, Failure> {
    let (problem, written) = (Problem::read(&row.problem?)?, parts_of(&row.others[0]).join(";"));
    if written.is_empty() {
        return Err("the row has no expression".into());
    }
    let unusable = |failure| format!("the expression cannot be used: {failure}");
    let expression = bind(&written, &problem).map_err(unusable)?;
    let outcomes = per_question(&expression).into_iter().map(|part| part.outcome(&problem.values()));
    let outcomes = outcomes.collect::<Result<Vec<_>, _>>().map_err(unusable)?;
    // An answer is a check on the expression where it is plain numbers, and shows which way the story rounds.
    let stated: Option<Vec<_>> =
        parts_of(&row.others[1]).iter().map(|answer| parse_number(&clean_text(answer))).collect();
    let rounding: Option<Rounding> = match (&outcomes[..], stated) {
        ([outcome], Some(stated)) if !stated.is_empty() => check_answers(outcome, &stated, true)?,
        _ => None,
    };
    Ok(Item::new(&problem, expression, rounding, QUANTITY_ID.is_match(&written)))
}

/// One bad row refuses the file, since a correction that is left out would bring back a wrong answer.
fn read(path: &Path) -> Result<Vec<Item>, WorksheetError> {
    let others = vec![
        Column::new("worksheet.equation_column", Need::Required, "a column named expression", None),
        Column::new("worksheet.answer_column", Need::IfClear, "a column named answer", None),
    ];
    let mut items = Vec::new();
    worksheet::read(File::open(path)?, path, &Request { others, ..Request::default() }, &mut |event| {
        match event {
            Event::Header(_) => {}
            Event::Note(note) => tracing::warn!("{}: {note}", path.display()),
            Event::Row(row) => {
                let line = row.line;
                let item = item(row).map_err(|cause| WorksheetError::Refused(format!("line {line}: {cause}")))?;
                if !item.is_general() {
                    let advice = "write N0, N1… for its quantities so that it holds for any";
                    tracing::warn!(
                        "{}: line {line} holds for only some of its story's numbers; {advice}",
                        path.display()
                    );
                }
                items.push(item);
            }
        }
        Ok(())
    })?;
    Ok(items)
}

pub fn source(path: PathBuf) -> Source {
    Arc::new(move || read(&path).map_err(|cause| BundleError::new(&path, cause)))
}
