//! Removes what a worksheet puts around a problem: its number, its marks, blanks and closing instructions.

use std::sync::LazyLock;

use regex::Regex;

use super::tracked::{Rules, Tracked};
use super::{clean, form, is_question};
use crate::language::{Language, Words, entry, pattern_of, phrases, words};

static MARKS: LazyLock<Rules> = LazyLock::new(|| Rules::of("framing.marks"));
static HEADINGS: LazyLock<Rules> = LazyLock::new(|| Rules::of("framing.headings"));
static TITLE: LazyLock<Regex> = phrases!("framing.title");
static NUMBERING: LazyLock<Rules> = LazyLock::new(|| Rules::of("framing.numbering"));
static INSTRUCTION: LazyLock<Regex> = phrases!("framing.instruction");
static STOCK_INSTRUCTION: LazyLock<Regex> = phrases!("framing.stock_instruction");

const BLANK: &str = r"(?:\( ?_* ?\)|\[ ?\]|_+(?: _+)*)";

static ANSWER_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let answer = pattern_of("framing.answer_word");
    crate::compile(&format!(
        r"(?:\? ?(?:{answer}|a)?:?[^0-9?]{{0,20}}?|(?:{answer}):[^0-9?]{{0,20}}?){BLANK}[^0-9?]{{0,20}}$"
    ))
});
static BLANK_FRACTION: LazyLock<Regex> =
    LazyLock::new(|| crate::compile(&format!(r"\(\({BLANK}\)/\({BLANK}\)\)|{BLANK}/{BLANK}")));
static BLANK_PERCENT: LazyLock<Regex> = LazyLock::new(|| crate::compile(&format!("{BLANK} ?%")));
static NAME_BLANKS: LazyLock<Rules> = LazyLock::new(|| Rules::of("framing.name_blanks"));
static ANY_BLANK: LazyLock<Regex> = LazyLock::new(|| crate::compile(BLANK));
static SENTENCE_WITH_BLANK: LazyLock<Regex> = LazyLock::new(|| {
    crate::compile(&format!(
        r"(?:[^.,;?!_ ](?:[^.,;?!_]|[.,][0-9])*?)(?<blank> ?(?<money>[$£€] ?)?{BLANK}(?<thing> (?:more |fewer )?[a-z]{{2,}})?)[^_]*$"
    ))
});

static IN_UNIT: LazyLock<Regex> = phrases!("framing.in_unit");
static NOT_UNITS: LazyLock<Words> = words!("framing.not_units");
static REASONING: LazyLock<Regex> = phrases!("framing.reasoning");
static LAST_SENTENCE: LazyLock<Regex> =
    crate::pattern!(r"(?:[?.。!](?<it>[^?.。!()0-9]+[.。!]*)|\([^()0-9]+\)[.。]?)$");

/// "Give your answer in metres" changes the answer, so it stays.
fn names_unit(sentence: &str) -> bool {
    IN_UNIT.captures_iter(sentence).any(|found| found.get(1).is_none_or(|word| !NOT_UNITS.has(word.as_str())))
}

/// "He has ___ figs left" becomes "how many figs he has left", since the training sets put the asking first.
fn ask_for_blank(text: &mut Tracked) {
    let Some(found) = SENTENCE_WITH_BLANK.captures(text.as_str()) else { return };
    let opening = match (found.name("money"), found.name("thing")) {
        (Some(_), _) => "how much ".to_owned(),
        (None, Some(thing)) => format!("how many{} ", thing.as_str()),
        (None, None) => "what ".to_owned(),
    };
    let (start, blank) = (found.get_match().start(), found.name("blank").map_or(0..0, |blank| blank.range()));
    text.splice(blank, "");
    text.splice(start..start, &opening);
}

pub fn strip(text: &mut Tracked, language: Language) {
    MARKS.apply(text);
    HEADINGS.apply(text);
    text.replace(&TITLE, "");
    NUMBERING.apply(text);
    form::strip(text);
    clean::tidy_spaces(text);
    text.rewrite(&ANSWER_LINE, |found| {
        let asked = found.groups[0].starts_with('?');
        (asked || is_question(found.before)).then(|| if asked { "?" } else { "" }.to_owned())
    });
    text.replace(&BLANK_FRACTION, entry(language, "framing.fraction_blank"));
    text.replace(&BLANK_PERCENT, entry(language, "framing.percent_blank"));
    if language == Language::En {
        ask_for_blank(text);
    }
    text.replace(&ANY_BLANK, entry(language, "framing.blank"));
    NAME_BLANKS.apply(text);
    for _ in 0..3 {
        clean::tidy_spaces(text);
        text.rewrite(&LAST_SENTENCE, |found| {
            let sentence = found.groups.name("it").unwrap_or(found.groups.get_match()).as_str();
            let instructs = REASONING.is_match(sentence) || INSTRUCTION.is_match(sentence) && !is_question(sentence);
            (instructs && !names_unit(sentence) && is_question(found.before)).then(String::new)
        });
    }
    text.replace(&STOCK_INSTRUCTION, "");
    clean::tidy_spaces(text);
}
