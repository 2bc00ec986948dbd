//! The unit of a quantity, and of the answer.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::reading::{Reading, listed, looked_up};
use super::tracked::Tracked;
use super::{Kind, Quantity};
use crate::language::Language;
use crate::math::integer;

/// Longer ones first, since the first that fits is taken.
const CHINESE_UNITS: &str = "(?:平方|立方)(?:千米|公里|分米|厘米|毫米|米)|千瓦时|摄氏度|千米|公里|分米|厘米|毫米|公分|公尺|千克|公斤|毫克|毫升|公升|公顷|\
    千瓦|千卡|个?小时|分钟|秒钟?|个?星期|个月|美元|欧元|英镑|港元|日元|周岁|\
    [米克吨斤升亩里尺元角毛分天日周年岁度倍个只本人名位棵株支枝张台辆件套箱袋盒筐桶瓶杯碗盘包捆筒罐篮页条块朵根段次圈层楼排行列组份头匹道题节盆双对把枚册户颗粒篇\
    字步幅盏批顶片束间栋幢副所尾场部集架艘座面封首串堆种样项班队家笔卷扇趟遍轮站级顿门章局滴篓锅碟板捧扎担口丸格垄]";

/// Symbols as a Chinese problem's words.
const SYMBOLS: &[(&str, &str)] = &[
    ("km", "千米"),
    ("m", "米"),
    ("dm", "分米"),
    ("cm", "厘米"),
    ("mm", "毫米"),
    ("t", "吨"),
    ("kg", "千克"),
    ("g", "克"),
    ("mg", "毫克"),
    ("l", "升"),
    ("ml", "毫升"),
    ("h hr", "小时"),
    ("min", "分钟"),
    ("s", "秒"),
    ("ha", "公顷"),
    ("rmb", "元"),
];

/// Words after a number that are not what it counts.
const NOT_UNITS: &str = "a an the and or of to in on at by for from with as is are was were be been than then that this these \
    those he she it they we you i his her its their each every per if but so how what when which who do does did can could will \
    would should has have had left off out plus minus times th st nd rd now after before while into there altogether remain remains ones";
/// Words between a number and its unit.
const QUALIFIERS: &str = "more fewer less extra additional other total new equal whole full red blue green yellow white black brown pink purple big small large little different old";

static CHINESE_UNIT: LazyLock<Regex> = LazyLock::new(|| crate::compile(&format!("^(?:{CHINESE_UNITS})")));
static ENGLISH_UNIT: LazyLock<Regex> = crate::pattern!(r"^[ -]?((?:square |cubic )?[a-z]+(?:/[a-z]+)?|°[cf]?)");
static SYMBOL: LazyLock<Regex> =
    crate::pattern!(r"(?:[0-9)]|多少|几|每|/)(?<it> ?([a-z]+)(?:\^?([23]))?)(?:[^a-z0-9]|$)");
static ENGLISH_POWER: LazyLock<Regex> = crate::pattern!(r"[0-9 ](?<it>([cdkm]?m|ft|in|yd)\^?([23]))\b");
static YUAN_SIGN: LazyLock<Regex> = crate::pattern!(r"(?<it>(?:¥|rmb) ?)[0-9.]");
static YUAN_AMOUNT: LazyLock<Regex> = crate::pattern!(r"¥[0-9,.]*[0-9][万亿]?(?<it>[^0-9元万亿,.]|[,.][^0-9])");
static ASKED_IN: LazyLock<Regex> = crate::pattern!(
    r"\b(?:how|what|find)\b[^?.]*(?:\? [^?.]*)?\bin ((?:square |cubic )?(?:(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))s|[kcm]?m|kg|ml|miles|yards|feet|inches|pounds|ounces|seconds|minutes|hours|days|cents|pence|dollars)(?: per [a-z]+)?)[?.]?$"
);
/// The words after a number or "how many", up to the first plural, which is the thing counted: "toy cars".
static COUNTED: LazyLock<Regex> = crate::pattern!(
    r"^ (?:more |fewer |less )?((?:[a-z]+ ){0,2}?(?:[a-z]+s|people|children|feet|men|women|fish|sheep|[kcm]?m|kg|ml|g)\b(?: per (?:hour|minute|second))?)"
);
static ASKED: LazyLock<Regex> = crate::pattern!(r"(?:多少|几)(万亿|千万|百万|万|亿)?|\bhow many");

static IMPLIED: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
    [
        (r"\bhow (?:far|tall|high|wide|deep)\b|多[远高宽深]", "km m cm mm kilometres kilometers metres meters centimetres centimeters miles yards feet inches 千米 公里 米 分米 厘米 毫米"),
        (r"\bhow (?:heavy|much [a-z ]*\bweigh)\b|多重", "kg g kilograms grams pounds ounces tons 吨 千克 公斤 克"),
        (r"\bhow old\b", "years"),
        (r"\bhow much (?:money|change|more money|is left|[a-z0-9 ]*\b(?:cost|pay|paid|spend|spent|earn|save|get|owe)\b)|\bwhat is [a-z ]*\b(?:cost|price|profit|change|interest)\b|多少钱|(?:利息|利润|价)是?多少", "$ £ € ¥ ₹ dollars euros cents p pence 元 角 毛"),
    ]
    .map(|(asks, units)| (crate::compile(asks), units))
});

/// The unit that a Chinese text starts with.
pub fn chinese_unit(text: &str) -> Option<&str> {
    CHINESE_UNIT.find(text).map(|unit| unit.as_str())
}

fn counted(text: &str) -> Option<&str> {
    let words = COUNTED.captures(text)?.get(1)?.as_str();
    words.split(' ').all(|word| word == "per" || !listed(NOT_UNITS, word)).then_some(words)
}

fn unit_at(text: &str) -> Option<&str> {
    let Some(found) = ENGLISH_UNIT.captures(text) else { return chinese_unit(text) };
    let word = found.get(1)?;
    if listed(QUALIFIERS, word.as_str()) {
        return unit_at(&text[word.end()..]);
    }
    Some(word.as_str()).filter(|word| !listed(NOT_UNITS, word))
}

/// Writes `5cm2` as 5平方厘米 or "5 square cm", and ¥5 as 5元: the words that the training sets use.
pub fn spell_out(text: &mut Tracked, language: Language) {
    let power = |digit: Option<regex::Match>| match digit.map(|digit| digit.as_str()) {
        Some("2") => language.pick("平方", " square "),
        Some(_) => language.pick("立方", " cubic "),
        None => "",
    };
    if language == Language::En {
        text.rewrite(&ENGLISH_POWER, |found| Some(format!("{}{}", power(found.groups.get(3)), &found.groups[2])));
        return super::clean::tidy_spaces(text);
    }
    // Twice, because the two symbols of km/h share the slash.
    for _ in 0..2 {
        text.rewrite(&SYMBOL, |found| {
            Some(format!("{}{}", power(found.groups.get(3)), looked_up(SYMBOLS, &found.groups[2])?))
        });
    }
    text.replace(&YUAN_AMOUNT, "元${it}");
    text.replace(&YUAN_SIGN, "");
}

pub fn of_quantity(text: &str, bytes: Range<usize>, reading: &Reading) -> Option<String> {
    // In 它的2/9种大蒜, what follows a share is a verb.
    let is_share =
        reading.kind == Kind::Percent || reading.kind == Kind::Fraction && text[..bytes.start].ends_with('的');
    if is_share || reading.is_unitless() {
        return None;
    }
    let (word, things) = (unit_at(&text[bytes.end..]), counted(&text[bytes.end..]));
    let things = things.filter(|things| word.is_some_and(|word| things.starts_with(word)) && !things.contains(" per "));
    let sign = text[..bytes.start].trim_end().chars().next_back().filter(|sign| "$£€¥₹".contains(*sign));
    let unit = sign.map(String::from).or_else(|| {
        word.map(|word| things.filter(|_| word.len() > 3 && reading.value > integer(1)).unwrap_or(word).to_owned())
    });
    let unit = format!("{} {}", reading.suffix, unit.unwrap_or_default());
    Some(if unit.is_ascii() { unit.trim().to_owned() } else { unit.replace(' ', "") }).filter(|unit| !unit.is_empty())
}

/// Where a question such as "how far" names no unit, the one unit of that kind among the quantities.
pub fn implied(text: &str, quantities: &[Quantity]) -> Option<String> {
    let (_, kind) = IMPLIED.iter().find(|(asks, _)| asks.is_match(text))?;
    let units = quantities.iter().filter_map(|quantity| quantity.unit.as_deref()?.split('/').next());
    units.filter(|unit| listed(kind, unit)).all_equal_value().ok().map(String::from)
}

/// The unit that the last question names.
pub fn asked(text: &str) -> Option<String> {
    if let Some(found) = ASKED_IN.captures(text) {
        return Some(found[1].to_owned());
    }
    let found = ASKED.captures_iter(text).last()?;
    let rest = &text[found.get_match().end()..];
    let unit = counted(rest).or(chinese_unit(rest).filter(|_| !rest.starts_with("分之")));
    match (found.get(1), unit) {
        (Some(magnitude), unit) => Some(format!("{}{}", magnitude.as_str(), unit.unwrap_or_default())),
        (None, unit) => unit.map(String::from),
    }
}
