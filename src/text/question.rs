//! What a problem says about its answer: the unit, the form and the rounding.

use std::sync::LazyLock;

use regex::Regex;

use super::reading::{looked_up, magnitude};
use super::{Choice, asking, measures, units};
use crate::language::{pattern_of, phrases};
use crate::math::{Rational, integer};
use crate::units::{Unit, Vocabulary};

static ASKING: LazyLock<Regex> = crate::pattern!(
    r"\?|多少|几|多[长远高重大久宽深]|求|什么|计算|=[.。]?$|\b(?:how|what|find|calculate|determine|compute|work out|which|when will|solve for)\b"
);
static CLAUSE_END: LazyLock<Regex> = crate::pattern!(r"[，。;?!]|:(?-u:\B)|[.,](?: |$)|,(?-u:\B)|(?-u:\B),");
static PERCENT_ASKED: LazyLock<Regex> = crate::pattern!(
    r"百分之(?:几|多少)|多少%|(?:[^效频速功周汇]率|浓度|百分[比数])(?:约|大约)?[是为=]?(?:多少|\?|[.。]?$)|\bwhat ?%|\b(?:what|which|find|calculate|as) (?:is |was |are |will be )?(?:the |a |his |her |its |their )?percent(?:age)?\b|\bhow many percent|\bin percent|\bwhat (?:is|was) the (?:annual )?(?:interest|tax|discount) rate"
);
static FRACTION_ASKED: LazyLock<Regex> = crate::pattern!(r"几分之几|\bwhat (?:fraction|part)\b");
static MAGNITUDE_ASKED: LazyLock<Regex> = crate::pattern!(
    r"(?:多少|几)(万亿|千万|百万|万|亿)|\b(?:how many|per|each|in) (dozen|thousand|million|billion)s?\b"
);

/// A request about the answer's form. It is read here and kept from the model, to which its numbers are no quantities.
pub static FORM_REQUEST: LazyLock<Regex> = crate::pattern!(
    r"(?x) [(，,]? \x20? (?:
        (?:(?:得数|结果|答案|计算结果|百分号前面?的?数?)请?)? (?:四舍五入)? (?:保留|精确到) (?:到|至)?
            (?:小数点后)? (?<zh>[一二两三四1-4]位(?:小数)?|整[数十百]|[个十百]位|[十百千]分位|0\.0*1%?) 数?
      | (?:round(?:ed)?\x20(?:off\x20)?(?:(?:your|the)\x20(?:final\x20)?(?:answer|result)\x20)?|(?:give|write|express)\x20(?:your|the)\x20answer\x20|correct\x20)?
        to\x20(?: the\x20nearest\x20(?<nearest>whole|integer|ten|hundred|thousand|tenth|hundredth|thousandth|cent|penny|dollar|percent|10{0,3}|0\.0{0,2}1|degree|second|minute|hour|day|year|mile|foot|inch|pound|gram|[a-z]*(?:met|lit)(?:er|re)|[kcm]?m|kg)s?\b
                    (?:\x20(?:number|place|percent|dollar|of\x20an?\x20[a-z]+))?
                | (?<places>[1-4]|one|two|three|four)\x20(?:decimal\x20places?|d\.?p\b) )
      | (?<dp>[1-4])\x20?d\.?p\b
      | (?:give|write|express)\x20(?:your|the)\x20answer\x20as\x20an?\x20(?:simplified\x20)?(?<as>fraction|decimal|percent)(?:age)?
      | (?:(?:得数|结果|答案)请?)?用(?<用>分数|小数|百分数)表示(?:结果|答案)?
    ) [.。]? \)? (?:[.。]$)?"
);

const PLACES: &[(&str, i32)] = &[
    ("整百 百位 hundred 100", -2),
    ("整十 十位 ten 10", -1),
    ("thousand 1000", -3),
    ("1 one 一 tenth 十分位 0.1 0.1%", 1),
    ("2 two 二 两 hundredth cent penny 百分位 0.01 0.01%", 2),
    ("3 three 三 thousandth 千分位 0.001", 3),
    ("4 four 四 0.0001", 4),
];
const FORMS: &[(&str, Form)] =
    &[("fraction 分数", Form::Fraction), ("decimal 小数", Form::Decimal), ("percent 百分数", Form::Percent)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Decimal,
    Fraction,
    Percent,
}

/// The kind of answer that the wording calls for. Models know each by its number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Asked {
    #[default]
    Number,
    Time,
    Ratio,
    YesOrNo,
    /// Who, or which.
    Name,
    Range,
}

static ASKING_WORD: LazyLock<Regex> = phrases!("questions.asking_word");
static COUNTED: LazyLock<Regex> = phrases!("questions.counted");
static KINDS: LazyLock<[(Regex, Asked); 5]> = LazyLock::new(|| {
    let kinds = [
        ("time", Asked::Time),
        ("ratio", Asked::Ratio),
        ("range", Asked::Range),
        ("name", Asked::Name),
        ("yes_or_no", Asked::YesOrNo),
    ];
    kinds.map(|(key, kind)| (pattern_of(&format!("questions.{key}")), kind))
});

impl Asked {
    fn read(sentence: &str) -> Self {
        let fits = |kind| match kind {
            Self::YesOrNo => !ASKING_WORD.is_match(sentence.rsplit(" when ").last().unwrap_or_default()),
            Self::Name => !COUNTED.is_match(sentence),
            _ => true,
        };
        KINDS
            .iter()
            .find(|(pattern, kind)| pattern.is_match(sentence) && fits(*kind))
            .map_or(Self::Number, |(_, kind)| *kind)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Question {
    pub asked: Asked,
    /// Empty unless it is a multiple-choice question.
    pub options: Vec<Choice>,
    /// The word for what the answer counts or measures.
    pub unit: Option<String>,
    /// The answer's unit in the table. It is `None` where the question does not say, and no unit for a count.
    pub measure: Option<Unit>,
    /// A word such as 万 or "million" that the question keeps as part of its unit.
    pub magnitude: Option<String>,
    pub form: Option<Form>,
    /// Decimal places to round to; negative for tens and hundreds.
    pub places: Option<i32>,
    pub wants_lowest_terms: bool,
    /// The last clause that asks something, as clean text.
    pub clause: String,
}

/// Takes clean text.
pub fn is_question(text: &str) -> bool {
    ASKING.is_match(text)
}

pub(super) fn requested_form(text: &str) -> Question {
    let wants_lowest_terms =
        ["simplest", "lowest terms", "simplified", "最简"].iter().any(|words| text.contains(words));
    let mut question = Question { wants_lowest_terms, ..Question::default() };
    for request in FORM_REQUEST.captures_iter(text) {
        let group = |names: &[&str]| names.iter().find_map(|name| request.name(name)).map(|found| found.as_str());
        if let Some(precision) = group(&["zh", "nearest", "places", "dp"]) {
            let count = precision.trim_end_matches("小数").trim_end_matches('位');
            // "The nearest dollar", "the nearest whole" and 整数 all mean no places.
            let is_unit = request.name("nearest").is_some() && precision == "1";
            question.places =
                looked_up(PLACES, precision).or(looked_up(PLACES, count)).filter(|_| !is_unit).or(Some(0));
        }
        question.form = group(&["as", "用"]).and_then(|form| looked_up(FORMS, form)).or(question.form);
    }
    question
}

impl Question {
    /// What one of the asked unit counts for: 10000 where it is 万元.
    pub fn scale(&self) -> Rational {
        self.magnitude.as_deref().and_then(magnitude).unwrap_or_else(|| integer(1))
    }

    /// The asked unit without its magnitude: 元 where it is 万元.
    pub fn plain_unit(&self) -> Option<&str> {
        let unit = self.unit.as_deref()?.trim_start_matches(self.magnitude.as_deref().unwrap_or_default());
        Some(unit).filter(|unit| !["", "s"].contains(unit))
    }

    pub(super) fn read(text: &str, requested: Self, vocabulary: &Vocabulary) -> Self {
        let clause = CLAUSE_END.split(text).filter(|clause| is_question(clause)).last().unwrap_or_default().trim();
        let asking = text.rfind(clause).filter(|_| !clause.is_empty()).map_or(text, |start| &text[start..]);
        let asked = [(&PERCENT_ASKED, Form::Percent), (&FRACTION_ASKED, Form::Fraction)];
        let form = requested.form.or(asked.iter().find(|(pattern, _)| pattern.is_match(asking)).map(|(_, form)| *form));
        let magnitude = MAGNITUDE_ASKED.captures(text).and_then(|found| found.get(1).or(found.get(2)));
        let sentence = asking::last_question(text);
        let question = Self {
            asked: Asked::read(sentence),
            unit: units::asked(text).filter(|_| form != Some(Form::Percent)),
            magnitude: magnitude.map(|word| word.as_str().to_owned()),
            form,
            clause: clause.to_owned(),
            ..requested
        };
        Self { measure: measures::asked(asking, &question, vocabulary), ..question }
    }
}
