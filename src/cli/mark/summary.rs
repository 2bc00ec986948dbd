//! A class's marks, by problem, by pupil and by kind of mistake.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::Entry;
use super::judge::Marked;
use crate::cli::batch::code;
use crate::language::{Language, say};
use crate::tutor::Verdict;

const NAME_CHARACTERS: usize = 70;

#[derive(Default)]
struct Tally {
    /// How many were seen before it.
    order: usize,
    correct: usize,
    /// Rows that showwork could not judge or read, which are not counted against the pupil.
    open: usize,
    rows: usize,
}

#[derive(Default)]
struct Tallies(HashMap<String, Tally>);

impl Tallies {
    fn add(&mut self, name: &str, verdict: Option<Verdict>) {
        let order = self.0.len();
        let tally = self.0.entry(name.to_owned()).or_insert(Tally { order, ..Tally::default() });
        tally.rows += 1;
        tally.correct += usize::from(verdict == Some(Verdict::Correct));
        tally.open += usize::from(matches!(verdict, Some(Verdict::CannotJudge | Verdict::Unreadable)));
    }

    fn lines(&self, language: Language) -> Vec<String> {
        let line = |(name, tally): (&String, &Tally)| {
            let score = format!("{}/{}", tally.correct, tally.rows - tally.open);
            let mut name = name.split_whitespace().join(" ");
            if let Some((end, _)) = name.char_indices().nth(NAME_CHARACTERS) {
                name.replace_range(end.., "…");
            }
            let open = if tally.open > 0 { say!(language, "mark-open", count = tally.open) } else { String::new() };
            format!("{score:>7}  {name}  {open}").trim_end().to_owned()
        };
        self.0.iter().sorted_by_key(|(_, tally)| tally.order).map(line).collect()
    }
}

#[derive(Default)]
pub struct Summary {
    problems: Tallies,
    pupils: Tallies,
    /// A mistake's code, or the verdict where no mistake is known.
    mistakes: BTreeMap<String, usize>,
    /// Of the first row that was judged.
    language: Option<Language>,
}

impl Summary {
    pub fn add(&mut self, entry: &Entry, marked: &Marked) {
        let judgement = marked.judgement.as_ref();
        let verdict = judgement.map(|it| it.verdict);
        self.language = self.language.or(judgement.map(|it| it.language));
        self.problems.add(&entry.problem, verdict);
        if !entry.pupil.is_empty() {
            self.pupils.add(&entry.pupil, verdict);
        }
        if !matches!(verdict, Some(Verdict::Correct | Verdict::CannotJudge | Verdict::Unreadable)) {
            let kind = judgement.and_then(|it| it.mistake).map_or_else(|| marked.verdict(), code);
            *self.mistakes.entry(kind).or_default() += 1;
        }
    }

    pub fn text(&self, language: Option<Language>) -> String {
        let language = language.or(self.language).unwrap_or(Language::En);
        let commonest = self.mistakes.iter().sorted_by_key(|(_, count)| Reverse(**count));
        let sections = [
            ("mark-by-problem", self.problems.lines(language)),
            ("mark-by-pupil", self.pupils.lines(language)),
            ("mark-by-mistake", commonest.map(|(kind, count)| format!("{count:>7}  {kind}")).collect()),
        ];
        let filled = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
        filled.map(|(title, lines)| format!("\n{}\n{}\n", say!(language, title), lines.join("\n"))).join("")
    }
}
