//! One spelling for each mathematical sign. It keeps what the reader's clean text may drop, such as LaTeX's grouping.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use crate::text::clean_text;

type Rules = Vec<(Regex, &'static str)>;

/// How deeply braces may be nested.
const MAX_NESTING: usize = 8;

fn compiled(rules: &[(&str, &'static str)]) -> Rules {
    rules.iter().map(|(pattern, template)| (crate::compile(pattern), *template)).collect()
}

static SIGNS: LazyLock<Rules> = LazyLock::new(|| {
    compiled(&[
        (r"(?i)<sup>([^<]*[^<0-9][^<]*)</sup>", "^(${1})"),
        // Clean text would take these for the top of a fraction.
        (r"([a-zA-Z)])²/", "${1}^2/"),
        (r"([a-zA-Z)])³/", "${1}^3/"),
        (r"^\s*[•·]", ""),
        (r"[·•]{3,}|[…⋯]+|\\[lc]?dots", "…"),
        (r"[·⋅∙•∗✕]", "×"),
        (r"[■◻◽⬜]", "□"),
        (r"▲", "△"),
        (r"[●◯]", "○"),
        (r"★", "☆"),
        (r"[①-⑳]|\\\\", ";"),
        (
            r"\\(?:begin|end)\{(?:cases|aligned|array)\}(?:\{[lcr]+\})?|\\left\\\{\s*\\begin\{array\}\{[lcr]+\}|\\right\.",
            " ",
        ),
        (r"&\s*=", "="),
        (r"\\le(?:q|qslant)?\b|[⩽≦]", "≤"),
        (r"\\ge(?:q|qslant)?\b|[⩾≧]", "≥"),
        (r"\\lt\b", "<"),
        (r"\\gt\b", ">"),
        (r"\\[lr]?vert\b", "|"),
        (r"\\([{}])", "${1}"),
        (r"\{,\}", ","),
        (r"\^\{\\circ\}", "°"),
        (r"([0-9])\s*\\[dt]?frac\s*\{([0-9]+)\}\s*\{([0-9]+)\}", "${1} ${2}/${3}"),
        (r"([0-9])\s*\\[dt]?frac\s*([0-9])([0-9])", "${1} ${2}/${3}"),
        // A line that starts anew is another sum or equation.
        (r"([0-9)）=＝?？_□²]|\b[a-zA-Z])[ \t]*\r?\n\s*([-−0-9(（√|□]|[a-zA-Z]\b)", "${1};${2}"),
    ])
});
static COMMANDS: LazyLock<Rules> = LazyLock::new(|| {
    compiled(&[
        (r"\\(?:text|mathrm|mathbf|mbox|hspace)\s*\{([^{}]*)\}", "${1}"),
        (r"\\[dtc]?frac\s*\{\s*([0-9]+)\s*\}\s*\{\s*([0-9]+)\s*\}", "(${1}/${2})"),
        (r"\\[dtc]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", "((${1})/(${2}))"),
        (r"\\sqrt\s*\[3\]\s*\{([^{}]*)\}", "∛(${1})"),
        (r"\\sqrt\s*\{([^{}]*)\}", "√(${1})"),
        (r"\^\s*\{([^{}]*)\}", "^(${1})"),
    ])
});
static BRACES: LazyLock<Rules> = LazyLock::new(|| compiled(&[(r"\{([^{}=]*)\}", "(${1})")]));
static RAISED: LazyLock<Regex> = crate::pattern!(r"[⁰¹²³⁴-⁹]*[⁺⁻⁽⁾\p{Lm}][⁰¹²³⁴-⁹⁺⁻⁽⁾\p{Lm}]*");
static MIXED: LazyLock<Regex> = crate::pattern!(r"([0-9]) ?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+)");
/// Clean text would lose these: a subscript, struck-out digits, a picture between numbers, and a root of higher degree.
static UNREADABLE: LazyLock<Regex> = crate::pattern!(
    r"(?s)[^₀-₉⁄/][₀-₉]|[0-9]<sub>|<(?:s|del|msup|msqrt|mroot)>|[0-9].*[\p{Extended_Pictographic}◆--[➕➖✖➗❓❔]].*[0-9]|\\sqrt\s*\[|[⁰¹²³⁴-⁹]√"
);
static CLEANED: LazyLock<Rules> = LazyLock::new(|| {
    compiled(&[
        (r"\*\*", "^"),
        (r"\*", "×"),
        (r"<=", "≤"),
        (r">=", "≥"),
        (r"\.{3,}", "…"),
        (r"[\[(] ?[0-9]{1,2} ?marks?[\])]", ""),
        (r"\[", "("),
        (r"\]", ")"),
        (r"\( ?(?:_*|\?) ?\)|_+(?: _+)*", "□"),
        (r"([-=+×÷/:(…] ?|[0-9] x |[0-9?□] ?r ?|^)\?", "${1}□"),
        (r"\?( ?[-=+×÷/:%…]| x | ?r ?[0-9□?])", "□${1}"),
        (r"(□ ?r ?)\?", "${1}□"),
        (r"([0-9□][,，、] ?)\?", "${1}□"),
        (r"([a-z]{2}|\p{Han}) ?[:!]|[?。]|\.(?: |$)", "${1};"),
        (r"\.(\p{Han}|;)", ";${1}"),
        (r"(^|[^a-z])sqrt ?", "${1}√"),
        (r"(^|[^a-z])cbrt ?", "${1}∛"),
        (r"(^|[^a-z])abs ?\(", "${1}‖("),
        (r"(^|[^a-z])pi\b", "${1}π"),
    ])
});

fn rewritten(mut text: String, rules: &Rules) -> String {
    for (pattern, template) in rules {
        text = pattern.replace_all(&text, *template).into_owned();
    }
    text
}

/// From the innermost braces outwards.
fn unnested(mut text: String, rules: &Rules) -> String {
    for _ in 0..MAX_NESTING {
        if text.contains('{') {
            text = rewritten(text, rules);
        }
    }
    text
}

/// Clean text in which each blank is a □ and each sentence ends with a semicolon.
pub fn normalised(sent: &str) -> Option<String> {
    let text = unnested(unnested(rewritten(sent.to_owned(), &SIGNS), &COMMANDS), &BRACES);
    if UNREADABLE.is_match(&text) {
        return None;
    }
    let plain = |raised: &str| raised.nfkc().collect::<String>();
    let text = MIXED.replace_all(&text, |found: &Captures| format!("{} {}", &found[1], plain(&found[2])));
    let text = RAISED.replace_all(&text, |found: &Captures| format!("^({})", plain(&found[0])));
    Some(rewritten(clean_text(&text), &CLEANED))
}
