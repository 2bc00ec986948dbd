//! Parses a whole answer into the things that it gives. What is not understood makes it unreadable.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::Signed;
use regex::Regex;

use crate::language::{Words, phrases, words};
use crate::math::{Expression, Operator, Rational};
use crate::text::Kind;
use crate::tutor::notation::{Amount, Clock, Link, Phrase, Reader, Token, is_filler, join_measures, phrases};

static REJECTS: LazyLock<Regex> = phrases!("tutor.rejects");
static OR: LazyLock<Regex> = phrases!("tutor.or");
static CHANGES_VALUE: LazyLock<Regex> = phrases!("tutor.changes_value");
static AND: LazyLock<Words> = words!("tutor.and");
/// "24 eggs (4 × 6)" ends in a remark, where "2(3 + 4)" multiplies and "2(1/2)" is a mixed number.
static REMARK: LazyLock<Regex> = crate::pattern!(r"^(.*[\p{L}0-9%°][ .]?)\(([^()]*[0-9][^()]*)\)\W*$");
static FRACTION: LazyLock<Regex> = crate::pattern!(r"^-?[0-9]+/[0-9]+$");
static PART_MARK: LazyLock<Regex> = crate::pattern!(r"(?:^| |\()[a-f]\)|\([1-6]\)|(?:^| )[1-6]\) ");
static NEXT_LABEL: LazyLock<Regex> = crate::pattern!(r"(= ?-?[0-9./]+) ?(\p{L}+ ?=)");

#[derive(Debug, Clone)]
pub enum Given {
    Number(Amount),
    /// It is left undone, and this is its value.
    Calculation(Amount),
    /// It is left unsolved, and these are its solutions.
    Equation(Vec<Amount>),
    Time(Clock),
    Ratio(Vec<Rational>),
    Range(Vec<(Operator, Rational)>),
    Remainder(Box<[Amount; 2]>),
}

#[derive(Debug, Clone)]
pub struct Item {
    pub given: Given,
    /// The exact form that it was rounded from: the 25π of "25π ≈ 78.5".
    pub exact: Option<Amount>,
    /// The words and the letter around it.
    pub words: Vec<String>,
    /// The numbers that it was worked out from.
    pub operands: Vec<Rational>,
}

impl Item {
    pub fn amount(&self) -> Option<&Amount> {
        if let Given::Number(amount) | Given::Calculation(amount) = &self.given { Some(amount) } else { None }
    }
}

/// The words, with `#` for each number.
fn prose(tokens: &[Token]) -> String {
    let mut prose = String::new();
    for token in tokens {
        let piece = match token {
            Token::Word(word) => word,
            Token::Link(_) => ",",
            Token::Sign(_) => continue,
            _ => "#",
        };
        let is_spaced = piece.is_ascii() && prose.ends_with(|last: char| last.is_ascii());
        prose.extend([if is_spaced { " " } else { "" }, piece]);
    }
    prose
}

/// Whether no word changes what the numbers mean. `count` is how many answers are wanted.
pub fn is_plain(reader: &Reader, text: &str, count: usize) -> bool {
    let tokens = reader.tokens(text);
    let prose = prose(&tokens);
    let changes = CHANGES_VALUE.find_iter(&prose).any(|words| !reader.story.contains(words.as_str()));
    if changes || REJECTS.is_match(&prose) || count == 1 && OR.is_match(&prose) {
        return false;
    }
    // A strange word may name what is counted, or stand in a sentence. Alone before a number, it may be a part of it.
    let is_known = |word: &&String| is_filler(word) || reader.story_has(word);
    let read = phrases(0, tokens);
    let is_sentence = read.iter().flat_map(Phrase::words).filter(is_known).take(2).count() == 2;
    count > 1
        || is_sentence
        || read.iter().flat_map(Phrase::amounts).any(|amount| amount.per.is_some())
        || read.iter().all(|phrase| phrase.maths.is_empty() || phrase.lead.last().is_none_or(|word| is_known(&word)))
}

fn range(chain: &[Phrase]) -> Option<Given> {
    let mut bounds = Vec::new();
    for (left, right) in chain.iter().tuple_windows() {
        let Link::Compare(operator) = right.link else { return None };
        let is_subject = |side: &Phrase| side.maths.is_empty() || side.lone_letter().is_some();
        bounds.push(match (left.number(), right.number()) {
            (None, Some(bound)) if is_subject(left) => (operator, bound.value),
            (Some(bound), None) if is_subject(right) => (operator.mirrored(), bound.value),
            _ => return None,
        });
    }
    Some(Given::Range(bounds))
}

fn unsolved(left: &Phrase, right: &Phrase) -> Option<Given> {
    [left, right].into_iter().flat_map(Phrase::letters).all_equal_value().ok()?;
    let equation = Expression::binary(Operator::Equals, left.expression.clone()?, right.expression.clone()?);
    Some(Given::Equation(equation.outcome(&[]).ok()?.values().iter().map(Amount::of).collect()))
}

/// What one side of an equals sign gives.
fn given(side: &[Phrase]) -> Option<Given> {
    match side {
        [only] => match only.maths[..] {
            [Token::Time(clock)] => Some(Given::Time(clock)),
            _ => only.number().map(Given::Number).or_else(|| only.amount().map(Given::Calculation)),
        },
        [quotient, rest] if rest.link == Link::Remainder => {
            Some(Given::Remainder([quotient.number()?, rest.number()?].into()))
        }
        [_, rest @ ..] if rest.iter().all(|term| term.link == Link::Colon) => {
            side.iter().map(|term| Some(term.number()?.value)).collect::<Option<_>>().map(Given::Ratio)
        }
        _ => range(side),
    }
}

/// `chain` is phrases that signs join, such as "x = 3 × 4 = 12".
fn item(chain: &[Phrase]) -> Option<Item> {
    let is_label = |side: &&[Phrase]| matches!(side, [only] if only.maths.is_empty() || only.lone_letter().is_some());
    let sides = chain.chunk_by(|_, next| !next.follows_equals() && next.link != Link::Is).collect_vec();
    let is_named = sides.first().is_some_and(|side| side[0].lone_letter().is_some());
    let sides = sides.into_iter().filter(|side| !is_label(side)).collect_vec();
    let mut item = Item {
        given: match sides[..] {
            [[left], [right]] if !is_named && [left, right].iter().any(|side| !side.letters().is_empty()) => {
                unsolved(left, right)?
            }
            _ => given(sides.last()?)?,
        },
        exact: None,
        words: chain.iter().filter_map(Phrase::lone_letter).map(String::from).collect(),
        operands: sides
            .iter()
            .rev()
            .skip(1)
            .flat_map(|side| side[0].amounts())
            .map(|amount| amount.value.clone())
            .collect(),
    };
    if let ([.., [before], _], Given::Number(last)) = (&sides[..], &item.given)
        && let Some(first) = before.number()
    {
        let is_near = (&first.value - &last.value).abs() < last.step();
        let is_bare = first.kind == Kind::Whole && first.unit.is_none() && before.words().next().is_none();
        if !is_near && (is_bare || first.unit_is_letter && last.unit.is_none()) {
            return None;
        }
        item.exact = is_near.then_some(first);
    }
    Some(item)
}

/// Gives each item of a clause its words: "hens 23 cows 12" names each before its number, and "23 hens 12 cows" behind.
fn clause_items(clause: &[Phrase], label: &mut Vec<String>) -> Option<Vec<Item>> {
    let is_joined = |before: &Phrase, next: &Phrase| match next.link {
        Link::Beside => false,
        Link::Is => before.is_calculation() || before.lone_letter().is_some(),
        _ => true,
    };
    let names_first = clause[0].lead.iter().any(|word| !is_filler(word));
    let mut items: Vec<Item> = Vec::new();
    for chain in clause.chunk_by(is_joined) {
        let Some((last, before)) = chain.split_last() else { continue };
        label.extend(before.iter().flat_map(Phrase::words).chain(&last.lead).cloned());
        if chain.iter().all(|phrase| phrase.maths.is_empty() || phrase.lone_letter().is_some()) {
            label.extend(chain.iter().filter_map(Phrase::lone_letter).map(String::from).chain(last.trail.clone()));
            continue;
        }
        let mut item = item(chain)?;
        item.words.append(label);
        (if names_first { &mut *label } else { &mut item.words }).extend(last.trail.clone());
        items.push(item);
    }
    if let Some(last) = items.last_mut() {
        last.words.append(label);
    }
    Some(items)
}

fn parse(tokens: Vec<Token>, count: usize) -> Option<Vec<Item>> {
    let parted = tokens.into_iter().map(|token| match token {
        Token::Word(word) if count > 1 && AND.has(&word) => Token::Link(Link::Break),
        other => other,
    });
    let read = phrases(0, parted.collect());
    // "It is -5" is unsure only as a side of a sum.
    if read.iter().any(|phrase| phrase.is_unsure && phrase.number().is_none_or(|number| !number.value.is_negative())) {
        return None;
    }
    let (mut items, mut label) = (Vec::new(), Vec::new());
    for clause in read.chunk_by(|_, next| next.link != Link::Break) {
        items.extend(clause_items(clause, &mut label)?);
    }
    Some(items)
}

/// Takes respelled text. `count` is how many answers are wanted, which settles whether "120,180" or "2 h 30 min" is two.
pub fn items(reader: &Reader, text: &str, count: usize) -> Option<Vec<Item>> {
    let mut text = text.to_owned();
    if count > 1 {
        text = NEXT_LABEL.replace_all(&PART_MARK.replace_all(&text, "; "), "${1}; ${2}").into_owned();
    }
    if let Some(found) = REMARK.captures(&text)
        && found[1].contains(|c: char| c.is_numeric())
        && !(FRACTION.is_match(&found[2]) && found[1].ends_with(|c: char| c.is_ascii_digit() || !c.is_ascii()))
        && !found[1].trim_end().ends_with(['x', 'π'])
    {
        text = format!("{}; {}", &found[1], &found[2]);
    }
    let tokens = reader.tokens(&text);
    let joined = parse(join_measures(&tokens), count)?;
    if joined.len() >= count {
        return Some(joined);
    }
    let apart = [tokens, reader.tokens(&text.replace(',', ", "))].into_iter().filter_map(|tokens| parse(tokens, count));
    Some(apart.into_iter().find(|items| items.len() == count).unwrap_or(joined))
}
