//! Removes what a worksheet puts around a problem: its number, its marks, blanks and closing instructions.

use std::sync::LazyLock;

use regex::Regex;

use super::tracked::{Rules, Tracked};
use super::{Language, clean, is_question, question};

const BLANK: &str = r"(?:\( ?_* ?\)|\[ ?\]|_+(?: _+)*)";

static NUMBERING: LazyLock<Rules> = LazyLock::new(|| {
    let count = "(?:[0-9]{1,3}|[一二三四五六七八九十]{1,3})";
    let label = r"(?:word problem|question|problem|exercise|example|task|item|ex|no|q)\.? ?#?|#";
    Rules::new(&[
        (r"[(\[](?:本题|共|满分)?[0-9]{1,2} ?(?:分|marks?|points?|pts?)\.?[)\]] ?", ""),
        (r"^(?:[>*#-]+ )+", ""),
        (&format!(r"^\(?(?:第{count}小?题|(?:例题?|习题|练习|题目?|问题){count})\)?[.。、:，,]? ?"), ""),
        (&format!(r"^(?<it>(?:{label})[0-9]{{1,3}}(?:\.[0-9]{{1,2}})?[a-z]?(?: ?[.:)-] ?| ))"), ""),
        (r"^(?:应用题|解决问题|填空题?|题目|问题|question|problem|solve|q)[:.。] ?", ""),
        (&format!(r"^(?<it>{count}(?:[.。)] |\)|。)|[a-h][.)] )"), ""),
        (&format!(r"^(?<it>{count}[.、])[^0-9一二三四五六七八九十]"), ""),
        (&format!(r"^(?<it>[(\[](?:{count}|[a-h])[)\]][.、]? ?)[^-+*/×÷=]"), ""),
        // The numbers of sub-questions.
        (r"[.。?:;，](?<it> ?\([1-9a-d]\))[^-+*/×÷=]", " "),
    ])
});

static ANSWER_LINE: LazyLock<Regex> = LazyLock::new(|| {
    crate::compile(&format!(
        r"(?:\? ?(?:答案?|answer|ans|a)?:?[^0-9?]{{0,20}}?|(?:答案?|answer|ans):[^0-9?]{{0,20}}?){BLANK}[^0-9?]{{0,20}}$"
    ))
});
static BLANK_FRACTION: LazyLock<Regex> =
    LazyLock::new(|| crate::compile(&format!(r"\(\({BLANK}\)/\({BLANK}\)\)|{BLANK}/{BLANK}")));
static BLANK_PERCENT: LazyLock<Regex> = LazyLock::new(|| crate::compile(&format!("{BLANK} ?%")));
static ANY_BLANK: LazyLock<Regex> = LazyLock::new(|| crate::compile(BLANK));

static LAST_SENTENCE: LazyLock<Regex> =
    crate::pattern!(r"(?:[?.。!](?<it>[^?.。!()0-9]+[.。!]*)|\([^()0-9]+\)[.。]?)$");
static INSTRUCTION: LazyLock<Regex> = crate::pattern!(
    r"\b(?:show|explain|justify|answers?|working|steps?|units|please|pls|thanks?|help|check|sentence|calculator|equation|diagram|model)\b|列式|算式|过程|步骤|解答|作答|答语|答案|验算|检验|方程|方法|理由|单位|线段图|算一算|谢谢|帮"
);
/// Instructions that are known even where no punctuation sets them apart.
static STOCK_INSTRUCTION: LazyLock<Regex> = crate::pattern!(
    r"[ ，,]?(?:(?:please )?show (?:all )?(?:of )?(?:your|the) (?:work(?:ing)?s?|steps)|explain your (?:answer|reasoning|thinking)|\(?请?列式(?:计算|解答)\)?|请?写出(?:计算|解题|解答)?过程)[.。!]*$"
);

pub fn strip(text: &mut Tracked, language: Language) {
    NUMBERING.apply(text);
    text.replace(&question::FORM_REQUEST, "");
    clean::tidy_spaces(text);
    text.rewrite(&ANSWER_LINE, |found| {
        let asked = found.groups[0].starts_with('?');
        (asked || is_question(found.before)).then(|| if asked { "?" } else { "" }.to_owned())
    });
    text.replace(&BLANK_FRACTION, language.pick("几分之几", " what fraction "));
    text.replace(&BLANK_PERCENT, language.pick("百分之几", " what percent "));
    text.replace(&ANY_BLANK, language.pick("多少", " how many "));
    for _ in 0..3 {
        clean::tidy_spaces(text);
        text.rewrite(&LAST_SENTENCE, |found| {
            let sentence = found.groups.name("it").unwrap_or(found.groups.get_match()).as_str();
            (INSTRUCTION.is_match(sentence) && !is_question(sentence) && is_question(found.before)).then(String::new)
        });
    }
    text.replace(&STOCK_INSTRUCTION, "");
    clean::tidy_spaces(text);
}
