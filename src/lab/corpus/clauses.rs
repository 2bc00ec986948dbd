//! Cuts a problem's text into clauses, from which other problems are made.

use itertools::Itertools;

use crate::text::is_question;

const CLAUSE_ENDS: [char; 7] = ['，', '。', '．', '？', '；', '?', ';'];

/// Chinese clauses and English sentences. Joined, they are the text again.
pub fn clauses(text: &str) -> Vec<&str> {
    let marks = text.char_indices().filter(|&(at, mark)| {
        let next = text[at + mark.len_utf8()..].chars().next();
        CLAUSE_ENDS.contains(&mark)
            || mark == '.' && next == Some(' ')
            || mark == ',' && next.is_some_and(|c| !c.is_ascii())
    });
    let ends = marks.map(|(at, mark)| at + mark.len_utf8());
    [0].into_iter()
        .chain(ends)
        .chain([text.len()])
        .dedup()
        .tuple_windows()
        .map(|(start, end)| &text[start..end])
        .collect()
}

/// The story and its question, where only the last clause asks.
pub fn story_and_question(text: &str) -> Option<(String, &str)> {
    let clauses = clauses(text);
    let (question, story) = clauses.split_last()?;
    let (story, asks) = (story.concat(), |text: &str| is_question(&text.to_lowercase()));
    (asks(question) && !asks(&story) && story.chars().count() > 10).then_some((story, question))
}
