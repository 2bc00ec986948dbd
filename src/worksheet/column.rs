//! A column that a command wants, and where a header has it.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Request;
use crate::language::{Language, entry};

/// No name is longer, which saves folding every problem.
const MAX_NAME_BYTES: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Required,
    Optional,
    /// Optional, and ignored where several columns could be meant.
    IfClear,
}

pub struct Column {
    /// Folded.
    names: Vec<String>,
    /// The names for a message.
    wanted: String,
    flag: &'static str,
    need: Need,
    /// From 0, where the user chose the column by its number.
    pub(super) index: Option<usize>,
    pub(super) is_chosen: bool,
}

/// Without case, spaces, punctuation or traditional characters.
pub fn folded(name: &str) -> String {
    let letters: String = name.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    if letters.is_empty() { name.trim().to_owned() } else { fast2s::convert(&letters) }
}

impl Column {
    /// The column that has one of the names in the word list `key`. A column that the user has `chosen` with `flag`,
    /// by name or by number from 1, takes its place and is required.
    pub fn new(key: &str, need: Need, flag: &'static str, chosen: Option<&str>) -> Self {
        if let Some(chosen) = chosen {
            let index = chosen.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let names = if index.is_some() { Vec::new() } else { vec![folded(chosen)] };
            return Self { names, wanted: format!("{chosen:?}"), flag, need: Need::Required, index, is_chosen: true };
        }
        let usual = [Language::En, Language::Zh].map(|language| entry(language, key).split_whitespace());
        let wanted = usual.iter().filter_map(|names| names.clone().next()).join(" or ");
        let names = usual.into_iter().flatten().map(String::from).collect();
        Self { names, wanted, flag, need, index: None, is_chosen: false }
    }

    pub fn problems(chosen: Option<&str>) -> Self {
        Self::new("worksheet.problem_column", Need::Required, "--column", chosen)
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        name.len() <= MAX_NAME_BYTES && self.names.contains(&folded(name))
    }

    /// `seen` tells what the file has instead.
    pub(super) fn missing(&self, seen: &str) -> String {
        format!("no column is named {}{seen}; choose one with {}, by name or by number", self.wanted, self.flag)
    }

    fn candidates(&self, names: &[String]) -> Vec<usize> {
        names.iter().enumerate().positions(|(at, name)| self.index == Some(at) || self.is_named(name)).collect()
    }

    pub(super) fn position(&self, names: &[String]) -> Result<usize, String> {
        match self.candidates(names)[..] {
            [only] => Ok(only),
            [] => Err(self.missing("")),
            ref several => {
                let several = several.iter().map(|at| format!("{:?}", names[*at])).join(" and ");
                Err(format!("{several} could each be meant; choose one with {}, by name or by number", self.flag))
            }
        }
    }

    fn place(&self, names: &[String]) -> Result<Option<usize>, String> {
        match self.need {
            Need::IfClear => Ok(self.position(names).ok()),
            Need::Optional if self.candidates(names).is_empty() => Ok(None),
            _ => self.position(names).map(Some),
        }
    }
}

impl Request {
    /// A column that the user has chosen for one purpose is not also taken for another by its name.
    pub(super) fn places_of_others(&self, names: &[String]) -> Result<Vec<Option<usize>>, String> {
        let mut free = names.to_vec();
        for chosen in self.others.iter().chain([&self.problems]).filter(|column| column.is_chosen) {
            for place in chosen.candidates(names) {
                free[place].clear();
            }
        }
        self.others.iter().map(|column| column.place(if column.is_chosen { names } else { &free })).collect()
    }
}
