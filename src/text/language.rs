//! Which language a problem is in.

use std::sync::LazyLock;

use crate::language::{Language, Words, words};

static TELLING: LazyLock<Words> = words!("words.telling");

/// Takes clean text. `None` is any other language.
pub fn detect(text: &str) -> Option<Language> {
    let is_han = |c: char| super::clean::is_chinese(c) && c.is_alphabetic();
    let is_latin = |c: char| c.is_alphabetic() && c < '\u{250}';
    let han = text.chars().filter(|c| is_han(*c)).count();
    let other = text.chars().filter(|&c| c.is_alphabetic() && !is_han(c) && !is_latin(c) && c != 'π').count();
    let words: Vec<&str> = text.split(|c| !is_latin(c)).filter(|word| word.len() > 1).collect();
    if 4 * other > han + 2 * words.len() {
        return None;
    }
    let english = words.iter().filter(|word| TELLING.has(word)).count();
    // The names of points and lines in geometry are no English words.
    if han > words.len() || han > 1 && english == 0 {
        return Some(Language::Zh);
    }
    // Statistical detection is unreliable on one or two sentences, so it only confirms.
    let foreign =
        words.len() >= 5 && 8 * english < words.len() && whatlang::detect_lang(text) != Some(whatlang::Lang::Eng);
    (!foreign).then_some(Language::En)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_do_not_change_a_texts_language() {
        assert_eq!(detect("在rt△abc中，ab=17，bc=8，求ac的长"), Some(Language::Zh));
        assert_eq!(detect("小明 has 5 pens and buys 3. how many are there?"), Some(Language::En));
        assert_eq!(
            detect("ines walks 9 km in 2 hours. omar walks 12 km in 3 hours. who is faster?"),
            Some(Language::En)
        );
        assert_eq!(detect("ana tiene 5 manzanas y compra otras 3. ¿cuántas manzanas tiene ahora?"), None);
    }
}
