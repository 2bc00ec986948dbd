//! What each unknown of a system stands for, and which of them the question asks for.

mod lexicon;
mod names;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::language::{Words, words};
use crate::math::{Expression, Value, integer};
use crate::text::{Problem, Word};
use lexicon::{ALL, ASKING, CONDITIONS, DERIVED, EVERY, LARGEST, NAMELESS, SMALLEST, has, is};
use names::{Name, Text};

static WIDTH: LazyLock<Words> = words!("unknowns.width");
static LENGTH: LazyLock<Words> = words!("unknowns.length");
static PARTS_OF_A_NUMBER: LazyLock<Words> = words!("unknowns.parts_of_a_number");
static CONSECUTIVE: LazyLock<Words> = words!("unknowns.consecutive");
static HOW_MANY: LazyLock<Words> = words!("unknowns.how_many");

#[derive(Debug, Clone, Default)]
pub struct Unknowns {
    /// Per unknown, in the problem's words.
    pub labels: Vec<Option<String>>,
    /// In the order asked. `None` where the text does not make it clear.
    pub asked: Option<Vec<usize>>,
    /// The question's unit is that of every answer.
    pub share_unit: bool,
}

/// The questions, each from its asking word to its end or to the conditions that follow it.
fn questions(text: &Text) -> Vec<Range<usize>> {
    let words = text.words;
    // A question may trail another without an asking word: "How much at 5%? At 8%?"
    let last = words.last().filter(|_| text.problem.sent.trim_end().ends_with(['?', '？']));
    let marked = words.iter().filter(|word| word.text == "?").chain(last).map(|word| word.sentence).collect_vec();
    let trails = |word: &Word| {
        marked.contains(&word.sentence) && !words.iter().any(|other| other.sentence == word.sentence && other.asks)
    };
    let sentences =
        (0..words.len()).filter(|at| words[*at].asks || trails(&words[*at])).chunk_by(|at| words[*at].sentence);
    let question = |sentence: usize, asking: Vec<usize>| {
        let start = asking.iter().find(|at| is(&ASKING, &words[**at])).or(asking.first()).copied()?;
        let end = (start..words.len()).find(|at| words[*at].sentence != sentence || is(&CONDITIONS, &words[*at]));
        Some(start..end.unwrap_or(words.len()))
    };
    sentences.into_iter().filter_map(|(sentence, asking)| question(sentence, asking.collect())).collect()
}

/// The unknown that one part of a question names, and the words with which it does so if they are new.
fn named_in(
    text: &Text,
    part: &Range<usize>,
    names: &[Option<Name>],
    values: &[f64],
) -> Option<(usize, Option<Range<usize>>)> {
    let (words, quantities) = (&text.words[part.clone()], &text.problem.quantities);
    let score = |unknown: &usize| {
        let Some(name) = &names[*unknown] else { return 0 };
        let others =
            || names.iter().enumerate().filter(|(other, _)| other != unknown).filter_map(|(_, name)| name.as_ref());
        let telling = text.words[name.words.clone()]
            .iter()
            .filter(|word| !others().any(|other| text.mentions(&other.words, word)));
        let is_rate =
            |quantity: usize| name.rate.is_some_and(|rate| quantities[rate].value == quantities[quantity].value);
        telling.filter(|word| text.mentions(part, word)).count()
            + 2 * words.iter().filter_map(|word| word.quantity).filter(|q| is_rate(*q)).count()
    };
    if let [only] = (0..values.len()).filter(|unknown| score(unknown) > 0).max_set_by_key(score)[..] {
        return Some((only, None));
    }
    let by_size = |list: &Words, order: fn(&f64, &f64) -> std::cmp::Ordering| {
        let found = lexicon::locate(list, words)?;
        let run = text.runs(part.clone()).into_iter().find(|run| run.contains(&(part.start + found.start)));
        Some((values.iter().position_max_by(|a, b| order(a, b))?, run))
    };
    // In Chinese, "long" is the length only beside a width.
    let largest = if has(&WIDTH, text.words) && !has(&WIDTH, words) { &LENGTH } else { &LARGEST };
    by_size(largest, f64::total_cmp).xor(by_size(&SMALLEST, |a, b| b.total_cmp(a)))
}

/// Whether the question wants something made from the unknowns, such as their difference or what they cost.
fn asks_for_more(text: &Text, questions: &[Range<usize>], names: &[Option<Name>]) -> bool {
    let (problem, mut words) = (text.problem, questions.iter().flat_map(|question| &text.words[question.clone()]));
    let rates = names.iter().flatten().filter_map(|name| Some(&problem.quantities[name.rate?])).collect_vec();
    let is_new = |quantity: usize| {
        let value = &problem.quantities[quantity].value;
        let counts = [1, names.len()].map(integer).contains(value);
        !counts && !rates.iter().any(|rate| rate.value == *value)
    };
    let in_rates_unit =
        rates.iter().any(|rate| rate.per.is_some() && rate.unit.is_some() && rate.unit == problem.question.unit);
    in_rates_unit
        || has(&PARTS_OF_A_NUMBER, text.words)
        || questions.iter().any(|question| has(&DERIVED, &text.words[question.clone()]))
        || words.any(|word| word.quantity.is_some_and(is_new))
}

/// One value answers the question, unless that wants several numbers, or one of several that share an unknown.
fn single(text: &Text, questions: &[Range<usize>], expression: &Expression) -> Unknowns {
    let asks = |list: &Words| questions.iter().any(|question| has(list, &text.words[question.clone()]));
    let picks = asks(&LARGEST) || asks(&SMALLEST);
    let is_unclear = !asks(&DERIVED)
        && if picks { expression.is_system() && has(&CONSECUTIVE, text.words) } else { asks(&NAMELESS) };
    let label =
        questions.last().and_then(|question| text.runs(question.clone()).into_iter().find(|run| run.len() <= 6));
    Unknowns {
        labels: vec![label.map(|run| text.label(&run))],
        asked: (!is_unclear).then(|| vec![0]),
        share_unit: true,
    }
}

pub fn describe(problem: &Problem, words: &[Word], expression: &Expression, values: &[Value]) -> Unknowns {
    let text = Text { problem, words };
    let (questions, values) = (questions(&text), values.iter().map(Value::to_f64).collect_vec());
    if values.len() < 2 {
        return single(&text, &questions, expression);
    }
    let mut names = text.names(expression, &values);
    let parts = questions.iter().flat_map(|question| text.segments(question.clone()));
    // "What is its price, in dollars?" is one part.
    let parts = parts.filter(|part| words[part.start].text != "in" || part.len() > 3).collect_vec();
    let named = parts.iter().map(|part| named_in(&text, part, &names, &values)).collect_vec();
    let mut asked = named.iter().flatten().map(|(unknown, _)| *unknown).collect_vec();
    let unnamed = (0..parts.len()).filter(|part| named[*part].is_none()).collect_vec();
    for (unknown, words) in named.into_iter().flatten() {
        names[unknown] = words.map(|words| Name { words, rate: None }).or(names[unknown].take());
    }
    let asks = |list: &Words| questions.iter().any(|question| has(list, &text.words[question.clone()]));
    let is_telling = |word| names.iter().flatten().filter(|name| text.mentions(&name.words, word)).count() == 1;
    let mut pairs = questions.iter().flat_map(|question| words[question.clone()].windows(2));
    let wants_all = asks(&ALL) || asks(&NAMELESS) || pairs.any(|pair| pair[0].text == "each" && !is_telling(&pair[1]));
    // A word that happens to be one unknown's name does not narrow "each" or "the numbers" to it.
    if asked.len() == 1 && parts.len() == 1 && wants_all && !asks(&LARGEST) && !asks(&SMALLEST) {
        asked.clear();
    }
    let left_over = (0..values.len()).filter(|unknown| !asked.contains(unknown)).collect_vec();
    let is_clear = match (&asked[..], &unnamed[..], &left_over[..]) {
        _ if !asked.iter().all_unique() => false,
        ([], ..) if asks(&EVERY) && names.iter().all(Option::is_some) => {
            asked = left_over
                .iter()
                .copied()
                .sorted_by_key(|unknown| names[*unknown].as_ref().map(|name| first_mention(&text, name, &names)))
                .collect();
            true
        }
        ([], ..) => {
            asked = left_over;
            asks(&NAMELESS) || asks(&EVERY) && has(&NAMELESS, text.words)
        }
        (_, [], _) => true,
        // The one part that names nothing known asks for the one unknown that is left.
        (_, &[part], &[unknown]) if !text.runs(parts[part].clone()).is_empty() => {
            asked.insert(part, unknown);
            names[unknown] =
                names[unknown].take().or(text.runs(parts[part].clone()).pop().map(|words| Name { words, rate: None }));
            true
        }
        (_, _, left_over) => left_over.is_empty(),
    };
    let unit = problem.question.unit.as_deref().unwrap_or_default();
    let holds_unit = |part: &&Range<usize>| {
        text.words[(*part).clone()].iter().map(|word| word.text).join("").contains(&unit.replace(' ', ""))
    };
    let counting = parts.iter().filter(|part| has(&HOW_MANY, &text.words[(*part).clone()])).collect_vec();
    Unknowns {
        labels: names.iter().map(|name| Some(text.label(&name.as_ref()?.words))).collect(),
        share_unit: asked.len() == 1
            || counting.iter().all(holds_unit) && (counting.len() > 1 || parts.len() == 1 || !unit.is_ascii()),
        asked: (is_clear && !asks_for_more(&text, &questions, &names)).then_some(asked),
    }
}

/// Where the text first has a word that belongs to this name alone.
fn first_mention(text: &Text, name: &Name, names: &[Option<Name>]) -> usize {
    let is_own = |word| {
        text.mentions(&name.words, word)
            && names.iter().flatten().filter(|other| text.mentions(&other.words, word)).count() == 1
    };
    text.words.iter().position(is_own).unwrap_or(name.words.start)
}
