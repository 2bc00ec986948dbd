//! Removes HTML, LaTeX and Markdown, and keeps what they say.

use std::sync::LazyLock;

use regex::Regex;

use super::tracked::{Rules, Tracked};

static HTML: LazyLock<Rules> = LazyLock::new(|| {
    // Tags go by name, so that "a<b and c>d" is left alone.
    let attributes = r#"(?:\s+[a-z:-]+\s*=[^<>]*)?\s*/?>"#;
    let inline =
        "a|b|i|u|s|em|strong|span|font|mark|small|big|code|sub|sup|ins|label|nobr|o:p|math|mn|mi|mo|mrow|mtext";
    let block = "p|br|hr|div|li|ul|ol|h[1-6]|table|thead|tbody|tr|td|th|html|body|pre|center|blockquote|section|article|script|input|header|footer|main|figure|caption|dl|dt|dd";
    Rules::new(&[
        (r"(?is)<!--.*?-->|<style\b.*?</style>", ""),
        (r"(?i)<sup>\s*([0-9]+)\s*</sup>\s*(?:/|⁄|&frasl;)\s*<sub>\s*([0-9]+)\s*</sub>", "(${1}/${2})"),
        (r"(?i)<mfrac>\s*<mn>([0-9]+)</mn>\s*<mn>([0-9]+)</mn>\s*</mfrac>", "(${1}/${2})"),
        (r"(?i)<sup>", "^"),
        (r"(?i)<img\b[^<>]*>", " (figure) "),
        (&format!("(?i)</?(?:{block}){attributes}"), " "),
        (&format!("(?i)</?(?:{inline}){attributes}"), ""),
    ])
});
static ENTITY: LazyLock<Regex> = crate::pattern!(r"&(?:amp;)?(#?[0-9A-Za-z]{1,10};)");

static DOLLAR_OR_ESCAPE: LazyLock<Regex> = crate::pattern!(r"\\\$|\$\$?");
static MATHS_UP_TO_DOLLAR: LazyLock<Regex> = crate::pattern!(r"^((?:\\\$|[^$]){1,120})\$\$?(?:[^0-9$]|$|\$)");
static COMMAND: LazyLock<Regex> = crate::pattern!(r"\\[a-z]+(?:\{[^{}]*\})?");
static PROSE: LazyLock<Regex> = crate::pattern!(r"[a-z]{3}|\p{Han}");

static LATEX: LazyLock<Rules> = LazyLock::new(|| {
    Rules::new(&[
        (r"\{,\}", ","),
        (r"[0-9](?<it>\\,)[0-9]{3}", ","),
        (r"\\underline\{(?:\s|\\[ ,;]|\\q?quad|\\hspace\{[^{}]*\}|~)*\}|(?:\\_)+|\\square|\\(?:box)\b", "__"),
        (r"\\[dtc]?frac\s*\{\s*([0-9]+)\s*\}\s*\{\s*([0-9]+)\s*\}", "(${1}/${2})"),
        (r"\\[dtc]?frac\s*\{\s*[-−]\s*([0-9]+)\s*\}\s*\{\s*([0-9]+)\s*\}", "(-${1}/${2})"),
        (r"\\[dtc]?frac\s*\{\s*([0-9]+)\s*\}\s*\{\s*[-−]\s*([0-9]+)\s*\}", "(-${1}/${2})"),
        (r"\\[dtc]?frac\s*([0-9])\s*([0-9])", "(${1}/${2})"),
        (r"(?<it>\\[dtc]?frac\s*\{)[^{}]*\}\s*\{[^{}]*\}", "(({"),
        (r"\(\(\{[^{}]*(?<it>\}\s*\{)", ")/("),
        (r"\(\(\{[^{}]*(?<it>\})", "))"),
        (r"\\(?:times|cdot)", "×"),
        (r"\\div", "÷"),
        (r"\\pi", "π"),
        (r"\\sqrt", "√"),
        (r"\^\s*\{?\\circ|\\degree", "°"),
        (r"\\([%$])", "${1}"),
        (r"\\[ ,;:!]|\\q?quad|\\\\", " "),
        (r"[0-9](?<it>~)\\", " "),
        (
            r"\\[()\[\]]|\\(?:text(?:bf|it|rm)?|math(?:rm|bf|it)|mbox|boxed|underline|displaystyle|left|right|rm)\b|[{}]",
            "",
        ),
        (r"(?:^|[^0-9)])(?<it>\*\*+|`+)", ""),
        (r"(?<it>\*\*+|`+)(?:[^0-9(]|$)", ""),
    ])
});

pub fn strip_html(text: &mut Tracked) {
    HTML.apply(text);
    text.rewrite(&ENTITY, |found| {
        Some(html_escape::decode_html_entities(&format!("&{}", &found.groups[1])).into_owned())
    });
    // Text that was escaped twice shows its tags only now.
    HTML.apply(text);
}

/// Takes lower-case text.
pub fn strip_latex(text: &mut Tracked) {
    let mut inside = false;
    text.rewrite(&DOLLAR_OR_ESCAPE, |found| {
        if found.groups[0].starts_with('\\') {
            return None;
        }
        let delimiter = inside || opens_maths(found.before, found.after);
        inside = delimiter && !inside;
        delimiter.then(String::new)
    });
    LATEX.apply(text);
}

/// Tells `$3 \times 4$` from the currency signs of "$3 and $4" or "3$ and 4$".
fn opens_maths(before: &str, after: &str) -> bool {
    let Some(inner) = MATHS_UP_TO_DOLLAR.captures(after).and_then(|groups| groups.get(1)) else { return false };
    let inner = inner.as_str();
    let padded_alike = inner.starts_with(' ') == inner.ends_with(' ');
    !before.ends_with(|c: char| c.is_ascii_digit())
        && (inner.contains('\\') && !inner.ends_with('\\')
            || padded_alike && !PROSE.is_match(&COMMAND.replace_all(inner, "")))
}
