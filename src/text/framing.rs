//! Removes what a worksheet puts around a problem: its number, its marks, blanks and closing instructions.

use std::sync::LazyLock;

use regex::Regex;

use super::reading::listed;
use super::tracked::{Rules, Tracked};
use super::{clean, is_question, question};
use crate::language::Language;

const BLANK: &str = r"(?:\( ?_* ?\)|\[ ?\]|_+(?: _+)*)";

static NUMBERING: LazyLock<Rules> = LazyLock::new(|| {
    let count = "(?:[0-9]{1,3}|[一二三四五六七八九十]{1,3})";
    let label = r"(?:word problem|question|problem|exercise|example|task|item|ex|no|q)\.? ?#?|#";
    Rules::new(&[
        (r"[(\[](?:本题|共|满分)?[0-9]{1,2} ?(?:分|marks?|points?|pts?)\.?[)\]] ?", ""),
        (r"^(?:[>*#-]+ )+", ""),
        (r"^(?:(?:hi|hello|hey)[,!.]* )?(?:(?:can|could) (?:you|someone|anyone) (?:please )?help[a-z ]*[?:.!] )?", ""),
        (r"^[一二三四五六七八九十]、(?:解决问题|应用题|填空题?|解答题)[.。:]?", ""),
        (
            r"\(total for [^()]*marks?\)|\((?:19|20)[0-9]{2}[^()0-9]{0,12}(?:期末|期中|模拟|月考|真题)\)|\(?用[0-9]种方法[^()]{0,4}\)?$",
            "",
        ),
        (r"\?(?<it> ?[(\[][0-9][)\]]| how do you know\?)$", ""),
        (
            &format!(
                r"^\(?(?:(?:第{count}小?题|例题?{count})\)?[.。、:，,]?|(?:习题|练习题?|题目?|问题){count}[.。、:)]) ?"
            ),
            "",
        ),
        (&format!(r"^(?<it>(?:{label})[0-9]{{1,3}}(?:\.[0-9]{{1,2}})?[a-z]?(?: ?[.:)-] ?| ))"), ""),
        (r"^(?:应用题|解决问题|填空题?|题目|问题|question|problem|solve|q)[:.。] ?", ""),
        (&format!(r"^(?<it>{count}(?:[.。):] |\)|。)|[0-9]{{0,2}}[a-h][.)] )"), ""),
        (r"^(?<it>[0-9]{1,3}(?:[.、:]| - ))[^0-9]", ""),
        (r"^(?<it>[0-9]{1,3}、)[0-9.]+[^0-9.、和与两三的月年班]", ""),
        (r"^(?<it>[一二三四五六七八九十]{1,3}[.、])[^一二三四五六七八九十]", ""),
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
static SENTENCE_WITH_BLANK: LazyLock<Regex> = LazyLock::new(|| {
    crate::compile(&format!(
        r"(?:[^.,;?!_ ](?:[^.,;?!_]|[.,][0-9])*?)(?<blank> ?(?<money>[$£€] ?)?{BLANK}(?<thing> (?:more |fewer )?[a-z]{{2,}})?)[^_]*$"
    ))
});

static IN_UNIT: LazyLock<Regex> = crate::pattern!(r"\bin ([a-z]+)|单位[:是为]|[为作]单位");
const NOT_UNITS: &str = "a an the your its words full complete simplest lowest detail order pencil advance";
static REASONING: LazyLock<Regex> = crate::pattern!(r"^[ (]*(?:please )?(?:show|explain|justify|tell)\b");
static LAST_SENTENCE: LazyLock<Regex> =
    crate::pattern!(r"(?:[?.。!](?<it>[^?.。!()0-9]+[.。!]*)|\([^()0-9]+\)[.。]?)$");
static INSTRUCTION: LazyLock<Regex> = crate::pattern!(
    r"\b(?:show|explain|justify|answers?|working|steps?|units|please|pls|thanks?|help|check|sentence|calculator|equation|diagram|model)\b|列式|算式|过程|步骤|解答|作答|答语|答案|验算|检验|方程|方法|理由|单位|线段图|算一算|谢谢|帮"
);
/// Instructions that are known even where no punctuation sets them apart.
static STOCK_INSTRUCTION: LazyLock<Regex> = crate::pattern!(
    r"[ ，,]?(?:(?:please )?show (?:all )?(?:of )?(?:your|the) (?:work(?:ing)?s?|steps)|explain your (?:answer|reasoning|thinking)|\(?请?列式(?:计算|解答)\)?|请?写出(?:计算|解题|解答)?过程)[.。!]*$"
);

/// "Give your answer in metres" changes the answer, so it stays.
fn names_unit(sentence: &str) -> bool {
    IN_UNIT.captures_iter(sentence).any(|found| found.get(1).is_none_or(|word| !listed(NOT_UNITS, word.as_str())))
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
    NUMBERING.apply(text);
    text.replace(&question::FORM_REQUEST, "");
    clean::tidy_spaces(text);
    text.rewrite(&ANSWER_LINE, |found| {
        let asked = found.groups[0].starts_with('?');
        (asked || is_question(found.before)).then(|| if asked { "?" } else { "" }.to_owned())
    });
    text.replace(&BLANK_FRACTION, language.pick("几分之几", " what fraction "));
    text.replace(&BLANK_PERCENT, language.pick("百分之几", " what percent "));
    if language == Language::En {
        ask_for_blank(text);
    }
    text.replace(&ANY_BLANK, language.pick("多少", " how many "));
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
