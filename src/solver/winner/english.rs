//! The names of the things compared, in English.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{Passage, distinct};
use crate::language::{Words, phrases, words};
use crate::text::stem;

static NEVER_NAMES: LazyLock<Words> = words!("winner.never_names");
static PROPER_NAME: LazyLock<Regex> = phrases!("winner.proper_name");
static AFTER_NUMBERED_NAME: LazyLock<Regex> = phrases!("winner.after_numbered_name");
static OFFER: LazyLock<Regex> = phrases!("winner.offer");
static OFFER_JOINER: LazyLock<Regex> = phrases!("winner.offer_joiner");
static ARTICLE_ENDS: LazyLock<Regex> = phrases!("winner.article_ends");
static ASKS_WHO: LazyLock<Regex> = phrases!("winner.asks_who");
static DAYS: LazyLock<Words> = words!("winner.days");
static ASKS_WHERE: LazyLock<Regex> = phrases!("winner.asks_where");
static THING_OPENS: LazyLock<Regex> = phrases!("winner.thing_opens");
static PERSON_OPENS: LazyLock<Regex> = phrases!("winner.person_opens");
static KIND_ASKED: LazyLock<Regex> = phrases!("winner.kind_asked");
static ASKS_PERSON: LazyLock<Regex> = phrases!("winner.asks_person");
static SIZED: LazyLock<Regex> = phrases!("winner.sized");
static WORD: LazyLock<Regex> = crate::pattern!(r"[\p{L}0-9]+(?:['’]s)?");

fn words(text: &str) -> impl Iterator<Item = regex::Match<'_>> {
    WORD.find_iter(text)
}

fn is_plain(word: &str) -> bool {
    let word = word.to_lowercase();
    NEVER_NAMES.has(&word)
}

fn has_word(text: &str, wanted: &str) -> bool {
    words(text).any(|word| stem(&word.as_str().to_lowercase()) == stem(&wanted.to_lowercase()))
}

/// Runs of words with capitals: "Base Camp", "Patel's", "Store A". `story` shows which words are common nouns.
fn proper_names<'a>(text: &'a str, story: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for run in PROPER_NAME.find_iter(text) {
        let Some(first) = words(run.as_str()).find(|word| !is_plain(word.as_str())) else { continue };
        let name = &run.as_str()[first.start()..];
        // A number behind a name is its own only where a verb follows.
        let is_numbered = AFTER_NUMBERED_NAME.is_match(&text[run.end()..]);
        let name = if is_numbered { name } else { name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ') };
        let opens_sentence = text[..run.start() + first.start()].trim().is_empty();
        let is_common = opens_sentence
            && !name.contains(' ')
            && words(story).any(|word| stem(word.as_str()) == stem(&name.to_lowercase()) && !is_plain(word.as_str()));
        let is_unit =
            text[..run.start()].trim_end().ends_with(|c: char| c.is_ascii_digit() || c == '°') && name.len() < 3;
        let is_currency = text[run.end()..].chars().next().is_none_or(|next| next.is_ascii_digit())
            && name.len() < 4
            && name == name.to_uppercase()
            && !name.contains(' ');
        if !is_common && !is_unit && !is_currency {
            names.push(name);
        }
    }
    names
}

/// What the question offers: the two of "the tube or the bag?", each found in one passage alone.
fn offered<'a>(passages: &[Passage<'a>], question: &str) -> Option<Vec<&'a str>> {
    let list = OFFER.captures(question)?.get(1)?.as_str();
    let choices = OFFER_JOINER.split(list).collect_vec();
    let find = |passage: &Passage<'a>, choice: &str| {
        let wanted =
            words(choice).map(|word| word.as_str()).filter(|word| !is_plain(word) || word.len() == 1).collect_vec();
        let wanted = wanted.strip_prefix(&["a"]).unwrap_or(&wanted);
        [passage.before, passage.after].into_iter().find_map(|text| {
            let found = words(text).collect_vec();
            let is_same = |run: &&[regex::Match]| {
                !wanted.is_empty() && run.iter().zip(wanted).all(|(own, word)| has_word(own.as_str(), word))
            };
            let run = found.windows(wanted.len().max(1)).find(is_same)?;
            Some(&text[run.first()?.start()..run.last()?.end()])
        })
    };
    distinct(
        passages.iter().map(|passage| choices.iter().filter_map(|choice| find(passage, choice)).exactly_one().ok()),
    )
}

/// For "which team", each passage's "red team", "Team Agila" or "12-pack".
fn of_kind<'a>(passages: &[Passage<'a>], kind: &str, story: &'a str) -> Option<Vec<&'a str>> {
    let named = |text: &'a str| {
        let proper = proper_names(text, story).into_iter().find(|name| name.contains(' ') && has_word(name, kind));
        proper.or_else(|| {
            let pairs = words(text)
                .tuple_windows()
                .filter(|(own, noun)| noun.start() == own.end() + 1 && has_word(noun.as_str(), kind));
            let (own, noun) = pairs.last()?;
            let is_article = ARTICLE_ENDS.is_match(&text[..own.start()]);
            (!is_plain(own.as_str()) && is_article).then(|| &text[own.start()..noun.end()])
        })
    };
    distinct(passages.iter().map(|passage| named(passage.before).or_else(|| named(passage.after))))
}

fn by_capitals<'a>(passages: &[Passage<'a>], question: &str, story: &str) -> Option<Vec<&'a str>> {
    let asks_who = ASKS_WHO.is_match(question);
    let own_names = |side: fn(&Passage<'a>) -> &'a str| {
        let own = |(index, passage): (usize, &Passage<'a>)| {
            let others = || passages.iter().enumerate().filter(move |(other, _)| *other != index);
            let is_shared = |name: &str| others().any(|(_, other)| proper_names(side(other), story).contains(&name));
            let is_day = |name: &str| asks_who && DAYS.has(name);
            proper_names(side(passage), story)
                .into_iter()
                .filter(|name| !is_shared(name) && !is_day(name))
                .unique()
                .collect_vec()
        };
        passages.iter().enumerate().map(own).collect_vec()
    };
    let [before, after, lead] = [own_names(|own| own.before), own_names(|own| own.after), own_names(|own| own.lead)];
    let only = |names: &[Vec<&'a str>]| distinct(names.iter().map(|own| own.iter().copied().exactly_one().ok()));
    // Behind the words that open the story, the first passage runs like the others, so names are counted from its end.
    let count = before.last()?.len();
    let is_parallel = (count == 1 || asks_who && count > 1) && before[1..].iter().all(|own| own.len() == count);
    let subjects =
        distinct(before.iter().map(|own| own.len().checked_sub(count).filter(|_| is_parallel).map(|at| own[at])));
    let either = before.iter().zip(&after).map(|(before, after)| [before.as_slice(), after].concat()).collect_vec();
    match (subjects, only(&after)) {
        (Some(_), Some(places)) if ASKS_WHERE.is_match(question) => Some(places),
        (Some(_), Some(_)) if !asks_who => None,
        (subjects, places) => subjects.or(places).or_else(|| only(&either)).or_else(|| only(&lead)),
    }
}

/// Passages that open alike, with no capitals to go by: "A square has…", "at the corner shop…", or "sam has…".
fn by_openings<'a>(passages: &[Passage<'a>], question: &str, story: &str) -> Option<Vec<&'a str>> {
    let opening = |passage: &Passage<'a>| {
        let clause = passage.before.rsplit([',', ':']).find(|clause| !clause.trim().is_empty())?;
        let pattern = if !ASKS_WHO.is_match(question) {
            &THING_OPENS
        } else if story == story.to_lowercase() || story == story.to_uppercase() {
            &PERSON_OPENS
        } else {
            return None;
        };
        Some(pattern.captures(clause)?.get(1)?.as_str()).filter(|name| !name.split(' ').any(is_plain))
    };
    distinct(passages.iter().map(opening))
}

/// A thing that only its size sets apart: "the 12-pack" or "a 16-ounce jar".
fn by_size<'a>(passage: &Passage<'a>) -> Option<&'a str> {
    SIZED.captures_iter(passage.whole).exactly_one().ok()?.get(1).map(|name| name.as_str())
}

/// One name per passage. `question` is in lower case.
pub fn names<'a>(passages: &[Passage<'a>], question: &str, story: &'a str) -> Option<Vec<&'a str>> {
    let kind = KIND_ASKED.captures(question).and_then(|found| found.get(1));
    let kind = kind.map(|kind| kind.as_str()).filter(|kind| !is_plain(kind));
    let has_case = story != story.to_uppercase();
    let names = offered(passages, question)
        .or_else(|| of_kind(passages, kind?, story))
        .or_else(|| by_capitals(passages, question, story).filter(|_| has_case))
        .or_else(|| by_openings(passages, question, story))
        .or_else(|| distinct(passages.iter().map(by_size)))?;
    // "Whose" is answered with "Levi's", and "who" with "Levi".
    let is_bare = ASKS_PERSON.is_match(question);
    let bare = |name: &'a str| name.strip_suffix("'s").or(name.strip_suffix("’s")).filter(|_| is_bare).unwrap_or(name);
    Some(names.into_iter().map(bare).collect())
}
