//! One spelling for each character: half-width, lower case, simplified, with no markup and nothing invisible.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::markup;
use super::tracked::{Rules, Tracked};

/// What NFKC would make ambiguous.
static BEFORE_NFKC: LazyLock<Rules> = LazyLock::new(|| {
    Rules::new(&[
        // A terminal's colour codes hold digits.
        (r"\x1b\[[0-9;]*[A-Za-z]", ""),
        (r"[\p{Cf}\p{Co}\p{Variation_Selector}\u{20e3}\u{fffc}\u{2581}]", ""),
        (r"[０-９](?<it>，)[０-９]{3}", ","),
        (r",[０-９]{3}(?<it>，)[０-９]{3}", ","),
        (r"[0-9](?<it>[\u{2009}\u{202f}])[0-9]{3}", ","),
        (r",[0-9]{3}(?<it>[\u{2009}\u{202f}])[0-9]{3}", ","),
        (r"[^0-9０-９\s＄￥$](?<it>．)", "。"),
        (r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+", "(${0})"),
        (r"(?<it>⁻?[⁰¹²³⁴-⁹]+)(?:[^⁰¹²³⁴-⁹⁄/]|$)", "^${it}"),
        (r"^(?<it>\s*[0-9]{1,3}\t)[^\t]{12}", ""),
        (r"[0-9](?<it>\t)[0-9]", ", "),
        (r"[①-⒛❶-➓]", " "),
        (r"[a-z](?<it>-\r?\n)[a-z]", "\u{2010}"),
    ])
});
/// A letter is taken with its accents, so that they compose. The full-width comma stays: it never groups thousands.
static CHANGEABLE: LazyLock<Regex> = crate::pattern!(r"[A-Za-z][\u{300}-\u{36f}]+|[A-Z]|[^\x00-\x7f，]");
static AFTER_NFKC: LazyLock<Rules> = LazyLock::new(|| {
    Rules::new(&[
        (r"[⁄∕]", "/"),
        (r"[\p{Pd}−➖]", "-"),
        (r"➕", "+"),
        (r"✖", "×"),
        (r"➗", "÷"),
        (r"∶", ":"),
        (r"[❓❔]", "?"),
        (r"[‘’]", "'"),
        (r"[“”「」『』]", "\""),
        (r"[【〔]", "("),
        (r"[】〕]", ")"),
        (r"[□▢☐]", "__"),
        (r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\p{Cc}•·●◆■]", " "),
    ])
});
static SPACES: LazyLock<Regex> = crate::pattern!(r"\s+");

pub fn clean(raw: &str) -> Tracked {
    let mut text = Tracked::new(raw);
    markup::strip_html(&mut text);
    BEFORE_NFKC.apply(&mut text);
    text.rewrite(&CHANGEABLE, |found| {
        Some(fast2s::convert(&found.groups[0].nfkc().collect::<String>().to_lowercase()))
    });
    markup::strip_latex(&mut text);
    AFTER_NFKC.apply(&mut text);
    tidy_spaces(&mut text);
    text
}

/// The clean spelling alone, for text whose spans do not matter.
pub fn clean_text(raw: &str) -> String {
    clean(raw).as_str().to_owned()
}

pub fn is_chinese(character: char) -> bool {
    matches!(character, '\u{3001}'..='\u{3007}' | '\u{3400}'..='\u{9fff}' | '，')
}

/// One space between words, and none beside a Chinese character or at either end.
pub fn tidy_spaces(text: &mut Tracked) {
    text.rewrite(&SPACES, |found| {
        let needed = [found.before.chars().next_back(), found.after.chars().next()];
        Some(if needed.iter().all(|side| side.is_some_and(|c| !is_chinese(c))) { " " } else { "" }.to_owned())
    });
}
