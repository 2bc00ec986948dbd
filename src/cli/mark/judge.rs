//! Marks one row, against the sheet's key or else showwork's own answer.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Entry;
use crate::api::Solution;
use crate::cli::Failure;
use crate::cli::batch::code;
use crate::cli::files::lines_of;
use crate::language::Language;
use crate::solver::{Options, Solver, Trace};
use crate::text::{MAX_CHARACTERS, Problem, ReadError};
use crate::tutor::{self, Judgement, Key, MAX_LINES, Work};

pub struct Marked {
    /// `None` where the pupil wrote nothing.
    pub judgement: Option<Judgement>,
    /// The right answer that was used, in words.
    pub key: Option<String>,
}

impl Marked {
    pub fn verdict(&self) -> String {
        self.judgement.as_ref().map_or_else(|| "unanswered".into(), |judgement| code(judgement.verdict))
    }
}

impl Serialize for Marked {
    /// The reply of `/v1/check`, and the key.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = self.judgement.as_ref().map_or_else(|| json!({"verdict": self.verdict()}), |it| json!(it));
        fields["key"] = json!(self.key);
        fields.serialize(serializer)
    }
}

/// `None` unless showwork is sure of its answer.
type OwnKey = Result<Option<(Key, String)>, String>;

#[derive(Default, Clone)]
struct Known {
    /// The sheet's latest key for the problem, so that a teacher need write it only once.
    written: String,
    /// The first row that needs it solves the problem, and the others wait for it.
    own: Arc<OnceLock<OwnKey>>,
}

/// By each problem's text.
#[derive(Default)]
pub struct Keys(HashMap<String, Known>);

fn own_key(solver: &mut Solver, problem: &str) -> OwnKey {
    let decision = solver.solve(problem, Options::default(), &mut Trace::default()).map_err(|it| it.to_string())?;
    Ok(Key::of(&decision).map(|key| (key, Solution::new(&decision, None, "").working.listed_answers())))
}

fn mark(solver: &mut Solver, entry: &Entry, known: &Known, language: Option<Language>) -> Result<Marked, Failure> {
    let problem = Problem::read(&entry.problem)?;
    let answer = Some(lines_of(&entry.answer).join("; ")).filter(|answer| !answer.is_empty());
    let work = Work { answer, working: lines_of(&entry.working), is_partial: false };
    let written = [&entry.answer, &entry.working, &known.written].map(|text| text.chars().count()).iter().sum();
    ReadError::check_limit("characters in its answer, working and key", written, MAX_CHARACTERS)?;
    ReadError::check_limit("lines of working", work.working.len(), MAX_LINES)?;
    if work.answer.is_none() && work.working.is_empty() {
        return Ok(Marked { judgement: None, key: None });
    }
    let (key, shown) = if known.written.is_empty() {
        known.own.get_or_init(|| own_key(solver, &entry.problem)).clone()?.unzip()
    } else {
        let key = Key::read(&[lines_of(&known.written).join("; ")], &problem);
        let key = key.ok_or_else(|| format!("the key {:?} cannot be read", known.written))?;
        (Some(key), Some(known.written.clone()))
    };
    let language = language.or(problem.language).unwrap_or(Language::En);
    Ok(Marked { judgement: Some(tutor::check(&problem, &work, key.as_ref(), language)), key: shown })
}

impl Keys {
    pub fn task(
        &mut self,
        entry: Entry,
        language: Option<Language>,
    ) -> impl FnOnce(&mut Solver) -> Result<Marked, Failure> + Send + use<> {
        let known = self.0.entry(entry.problem.clone()).or_default();
        if !entry.key.is_empty() {
            known.written.clone_from(&entry.key);
        }
        let known = known.clone();
        move |solver| mark(solver, &entry, &known, language)
    }
}
