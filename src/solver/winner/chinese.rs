//! The names of the things compared, in Chinese, where a name opens its clause and nothing marks its end.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{Passage, distinct};
use crate::language::{Words, phrases, words};

static TWO_CHOICES: LazyLock<Regex> = phrases!("winner.two_choices");
static LETTER_THEN_VERB: LazyLock<Regex> = phrases!("winner.letter_then_verb");
static NAME_STOPS: LazyLock<Regex> = phrases!("winner.name_stops");
static NUMBERED_NAME: LazyLock<Regex> = phrases!("winner.numbered_name");
static NAME_ENDINGS: LazyLock<Regex> = phrases!("winner.name_endings");
static BEFORE_NAME: LazyLock<Words> = words!("winner.before_name");
static ONE_LETTER_NAME: LazyLock<Regex> = phrases!("winner.one_letter_name");
static NO_NAME: LazyLock<Regex> = phrases!("winner.no_name");

const SHORTEST: usize = 2;
/// In characters. A name with an ending such as "shop" may be twice as long.
const LONGEST: usize = 4;

fn clauses(text: &str) -> Vec<&str> {
    let mut clauses =
        text.split(['，', ',', '：', ':', '、']).map(|clause| clause.trim_matches([' ', '“', '"'])).collect_vec();
    let first = clauses.iter().position(|clause| !clause.is_empty()).unwrap_or(0);
    clauses.split_off(first)
}

/// What the question offers, each found in one passage alone.
fn offered<'a>(passages: &[Passage<'a>], question: &str) -> Option<Vec<&'a str>> {
    let found = TWO_CHOICES.captures(question)?;
    let find = |text: &'a str, choice: &str| text.find(choice).map(|at| &text[at..at + choice.len()]);
    let own = |passage: &Passage<'a>| {
        let named = [&found[1], &found[2]]
            .into_iter()
            .filter_map(|choice| find(passage.before, choice).or(find(passage.after, choice)));
        named.exactly_one().ok()
    };
    distinct(passages.iter().map(own))
}

/// A clause up to its first verb or number.
fn head(clause: &str) -> &str {
    if let Some(letter) = LETTER_THEN_VERB.captures(clause).and_then(|found| found.get(1)) {
        return letter.as_str();
    }
    let start = clause.char_indices().nth(SHORTEST).map_or(clause.len(), |(at, _)| at);
    let end = NAME_STOPS.find_at(clause, start).map_or(clause.len(), |stop| stop.start());
    let name = &clause[..end];
    // Only a label such as "No. 1" may hold a digit.
    if NUMBERED_NAME.is_match(name) {
        name
    } else {
        name.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default()
    }
}

/// The start of `head` up to a word such as "shop" or "team".
fn up_to_ending(head: &str) -> Option<&str> {
    let second = head.char_indices().nth(1)?.0;
    let ending = NAME_ENDINGS.find_at(head, second)?;
    Some(&head[..ending.end()])
}

/// What all the names end in is their verb, or their goods.
fn without_common_end(mut names: Vec<&str>) -> Vec<&str> {
    while names.iter().all(|name| name.chars().count() > SHORTEST)
        && let Ok(Some(last)) = names.iter().map(|name| name.chars().next_back()).all_equal_value()
    {
        names.iter_mut().for_each(|name| *name = &name[..name.len() - last.len_utf8()]);
    }
    names
}

fn by_openings<'a>(passages: &[Passage<'a>]) -> Option<Vec<&'a str>> {
    // The first passage has the story's opening too, so its name is as many clauses from its number as the second's is.
    let second = clauses(passages.get(1)?.before);
    let first = *clauses(passages[0].before).iter().rev().nth(second.len() - 1)?;
    let mut openings = vec![first];
    openings.extend(passages[1..].iter().map(|passage| clauses(passage.before)[0]));
    if let Some(verb) = BEFORE_NAME.at_start_of(second[0]) {
        for opening in &mut openings {
            *opening = opening.split_once(verb).map_or(opening, |(_, rest)| rest);
        }
    }
    let heads = openings.into_iter().map(head).collect_vec();
    let ended: Option<Vec<&str>> = heads.iter().map(|head| up_to_ending(head)).collect();
    let (names, longest) = match ended.filter(|names| names.iter().all_unique()) {
        Some(names) => (names, 2 * LONGEST),
        None => (without_common_end(heads), LONGEST),
    };
    let is_name = |name: &&str| {
        let is_letter = ONE_LETTER_NAME.is_match(name);
        (is_letter || (SHORTEST..=longest).contains(&name.chars().count())) && !NO_NAME.is_match(name)
    };
    distinct(names.into_iter().map(|name| Some(name).filter(is_name)))
}

/// One name per passage.
pub fn names<'a>(passages: &[Passage<'a>], question: &str) -> Option<Vec<&'a str>> {
    offered(passages, question).or_else(|| by_openings(passages))
}
