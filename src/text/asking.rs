//! Finds a problem's questions: marked (a), (b), or in sentences of their own, or two in one sentence.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::tracked::Tracked;
use crate::language::phrases;

/// A worksheet has few more on one story, and each costs a solve.
pub const MAX_QUESTIONS: usize = 12;

static ASKING_WORD: LazyLock<Regex> = phrases!("questions.asking_word");
static COMMAND: LazyLock<Regex> = phrases!("questions.command");
static OPENING: LazyLock<Regex> = phrases!("questions.opening");
static TASK: LazyLock<Regex> = phrases!("questions.task");
static ASIDE: LazyLock<Regex> = phrases!("questions.aside");
static NEXT_QUESTION: LazyLock<Regex> = phrases!("questions.next_question");
static PAIR: LazyLock<Regex> = phrases!("questions.pair");
static LISTED: LazyLock<Regex> = phrases!("questions.listed");
static LIST_JOINER: LazyLock<Regex> = phrases!("questions.list_joiner");
static PART_MARK: LazyLock<Regex> = phrases!("questions.part_mark");
static SENTENCE_END: LazyLock<Regex> =
    crate::pattern!(r"\b(?:[ap]\.m|mr|mrs|ms|dr|no|rs|sq)\.|([?!。]+|\.(?: |$)|\.(?-u:\B))");

/// One question. Its ranges count Unicode scalar values of the text as it was sent.
#[derive(Debug, Clone, PartialEq)]
pub struct Asking {
    /// What is told between the question before and this one.
    pub facts: Range<usize>,
    /// Words that it shares with its neighbours: the "Find" of "Find (a) the area, (b) the perimeter".
    pub lead: Range<usize>,
    pub span: Range<usize>,
    /// Shared words behind it: the "of the field" of "Find the area and perimeter of the field".
    pub ending: Range<usize>,
    pub is_marked: bool,
}

/// Each with its closing punctuation.
fn sentences(text: &str) -> Vec<Range<usize>> {
    let ends = SENTENCE_END.captures_iter(text).filter_map(|found| Some(found.get(1)?.end()));
    [0].into_iter().chain(ends).chain([text.len()]).dedup().tuple_windows().map(|(start, end)| start..end).collect()
}

fn bare(sentence: &str) -> &str {
    sentence.trim_matches([' ', '?', '!', '.', '。'])
}

fn asks(sentence: &str) -> bool {
    let words = bare(sentence);
    (sentence.contains('?') || COMMAND.is_match(words) || OPENING.is_match(words))
        && words.contains(char::is_alphabetic)
        && !ASIDE.is_match(words)
}

/// The last sentence that asks, or else the last of all, without its closing punctuation. Takes clean text.
pub fn last_question(text: &str) -> &str {
    let all = sentences(text).into_iter().map(|sentence| &text[sentence]).collect_vec();
    all.iter().rfind(|sentence| asks(sentence)).or(all.last()).map_or("", |sentence| bare(sentence))
}

/// The marks that count up from (a), (1) or (i).
fn marks(text: &str) -> Vec<Range<usize>> {
    let found = PART_MARK.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next()).collect_vec();
    let counting = |labels: &str| {
        let mut rest = found.iter();
        let next = |label| {
            rest.find(|mark| mark.as_str().trim_start_matches("part").trim_matches(['(', ')', '.', ':', ' ']) == label)
        };
        labels.split(' ').map_while(next).map(regex::Match::range).collect_vec()
    };
    ["a b c d e f", "1 2 3 4 5 6", "i ii iii iv"]
        .map(counting)
        .into_iter()
        .find(|run| run.len() > 1)
        .unwrap_or_default()
}

/// In bytes of the clean text.
fn marked(text: &str) -> Option<Vec<Asking>> {
    let marks = marks(text);
    let opening = marks.first()?.start;
    let last_sentence = sentences(&text[..opening]).pop().unwrap_or_default();
    let ends = marks.iter().skip(1).map(|mark| mark.start).chain([text.len()]);
    let spans = marks.iter().zip(ends).map(|(mark, end)| mark.end..end).collect_vec();
    let has_question =
        |span: &Range<usize>| sentences(&text[span.clone()]).into_iter().any(|own| asks(&text[span.clone()][own]));
    let is_task =
        |span: &Range<usize>| TASK.find(text[span.clone()].trim_start()).is_some_and(|verb| verb.start() == 0);
    let lead = match spans.iter().all(|span| has_question(span) || is_task(span)) {
        true => opening..opening,
        // Marks may also number a problem's conditions or its equations.
        false if !spans.iter().any(has_question) && COMMAND.is_match(bare(&text[last_sentence.clone()])) => {
            last_sentence
        }
        false => return None,
    };
    let asking = |(index, span)| Asking {
        facts: 0..if index == 0 { lead.start } else { 0 },
        lead: lead.clone(),
        span,
        ending: 0..0,
        is_marked: true,
    };
    Some(spans.into_iter().enumerate().map(asking).collect())
}

/// The lead, the span and the ending of each question of one sentence.
fn in_sentence(text: &str, sentence: Range<usize>) -> Vec<[Range<usize>; 3]> {
    let (start, words) = (sentence.start, &text[sentence.clone()]);
    let shifted = |group: regex::Match| start + group.start()..start + group.end();
    let groups = |pattern: &Regex| pattern.captures(words)?.iter().skip(1).flatten().map(shifted).collect_array();
    if let Some([lead, list, ending]) = groups(&LISTED) {
        let joiners = LIST_JOINER.find_iter(&text[list.clone()]).flat_map(|joiner| [joiner.start(), joiner.end()]);
        let edges = [0].into_iter().chain(joiners).chain([list.len()]).map(|edge| list.start + edge);
        let items = edges.tuples().map(|(from, to)| [lead.clone(), from..to, ending.clone()]).collect_vec();
        // In Chinese, the word for "and" at the end of a list asks for its sum.
        if items.iter().all(|[_, item, _]| !item.is_empty()) {
            return items;
        }
    }
    if let Some([lead, first, second]) = groups(&PAIR) {
        return vec![[lead.clone(), first, 0..0], [lead, second, 0..0]];
    }
    let mut cuts = vec![(start, start)];
    for found in NEXT_QUESTION.captures_iter(words) {
        let (joiner, next) = (shifted(found.get_match()), found.iter().skip(1).flatten().next().map(shifted));
        if let (Some(next), Some((_, from))) = (next, cuts.last())
            && ASKING_WORD.is_match(&text[*from..joiner.start])
        {
            cuts.push((joiner.start, next.start));
        }
    }
    cuts.push((sentence.end, sentence.end));
    cuts.into_iter().tuple_windows().map(|((_, from), (to, _))| [from..from, from..to, 0..0]).collect()
}

fn unmarked(text: &str) -> Vec<Asking> {
    let (mut found, mut told) = (Vec::new(), 0);
    for sentence in sentences(text).into_iter().filter(|sentence| asks(&text[sentence.clone()])) {
        let (words, rest) = (&text[sentence.clone()], &text[sentence.end..]);
        if OPENING.is_match(words) && !words.contains('?') && rest.contains('?') {
            continue;
        }
        for [lead, span, ending] in in_sentence(text, sentence.clone()) {
            found.push(Asking { facts: told..lead.start.max(told), lead, span, ending, is_marked: false });
            told = sentence.end;
        }
    }
    found
}

pub fn questions(text: &Tracked) -> Vec<Asking> {
    let sent = |bytes: Range<usize>| if bytes.is_empty() { 0..0 } else { text.origin(bytes) };
    let found = marked(text.as_str()).unwrap_or_else(|| unmarked(text.as_str()));
    let in_sent = |Asking { facts, lead, span, ending, is_marked }| Asking {
        facts: sent(facts),
        lead: sent(lead),
        span: sent(span),
        ending: sent(ending),
        is_marked,
    };
    found.into_iter().map(in_sent).collect()
}

#[cfg(test)]
mod tests {
    use crate::text::{Asked, Problem};

    #[test]
    fn a_time_is_asked_however_the_question_starts() {
        for text in [
            "Raking takes 40 minutes. She began at 1:30 p.m. When was she done?",
            "比赛9:10开始，进行了50分钟，何时结束？",
        ] {
            let problem = Problem::read(text).unwrap();
            assert_eq!((problem.question.asked, problem.quantities.len()), (Asked::Time, 2), "{text}");
        }
    }

    #[test]
    fn each_question_is_found() {
        let cases = [
            (
                "Bo has 9 figs. (a) Double that. What is it? (b) How many are half?",
                vec!["Double that. What is it?", "How many are half?"],
            ),
            ("A square has sides of 13 m. Find (a) its perimeter (b) its area.", vec!["its perimeter", "its area."]),
            ("A square has sides of 13 m. Find its perimeter and its area.", vec!["perimeter", "area"]),
            ("What are the area and perimeter of a rug 3 m by 2 m?", vec!["area", "perimeter"]),
            ("Marks were 3, 9 and 6. Determine the mean, median and range.", vec!["mean", "median", "range"]),
            ("Find the total of the length and width.", vec!["Find the total of the length and width."]),
            ("How many legs and how many ears do 9 cats have?", vec!["How many legs", "how many ears"]),
            ("A box is 9 by 5 by 4 cm. Find its volume in cm³, then in litres.", vec!["in cm³", "in litres"]),
            ("半径是5米，求它的周长和面积。", vec!["周长", "面积"]),
            ("有9个梨，桃多2个，杏少3个。桃和杏各有几个？", vec!["桃", "杏"]),
            ("What is the total length and width?", vec!["What is the total length and width?"]),
            ("Find the area and the cost of tiles at $3.", vec!["the area", "the cost of tiles at $3."]),
            ("How far is it in 2 hours and then in 3?", vec!["How far is it in 2 hours and then in 3?"]),
            ("书和笔各买4件要多少元？", vec!["书和笔各买4件要多少元？"]),
            ("求周长和面积和。", vec!["求周长和面积和。"]),
            ("计算器每个20元。买3个要多少元？", vec!["买3个要多少元？"]),
            ("边长是5米，周长和面积的比是多少？", vec!["边长是5米，周长和面积的比是多少？"]),
            (
                "Bo has 9 figs. How many pairs is that, and how many are over?",
                vec!["How many pairs is that", "how many are over?"],
            ),
            ("He leaves at 9 a.m. with 4 figs. How many are left? How do you know?", vec!["How many are left?"]),
            (
                "What he wants is 9 figs. When he has 4, how many more are needed?",
                vec!["When he has 4, how many more are needed?"],
            ),
            (
                "A mast is 36 feet tall. (a) Convert this to yards. (b) How tall is half?",
                vec!["Convert this to yards.", "How tall is half?"],
            ),
            ("Find the sum of the numbers 4 and 9.", vec!["Find the sum of the numbers 4 and 9."]),
            ("有29个梨，每盒3个。能装几盒，还剩几个？", vec!["能装几盒", "还剩几个？"]),
            ("三（1）班有9人，三（2）班有8人，一共有几人？", vec!["三（1）班有9人，三（2）班有8人，一共有几人？"]),
            ("半径是5米。（1）周长是多少？（2）求面积。", vec!["周长是多少？", "求面积。"]),
        ];
        for (text, expected) in cases {
            let problem = Problem::read(text).unwrap();
            let found: Vec<String> =
                problem.questions.iter().map(|one| problem.excerpt(one.span.clone()).trim().to_owned()).collect();
            assert_eq!(found, expected);
        }
    }
}
