//! What a step finds, in the problem's own words and units. Where the text does not say, neither does the sentence.

use std::sync::LazyLock;

use regex::Regex;

use super::answers::{listed, spell};
use crate::language::Language;
use crate::math::{Expression, Operator, integer};
use crate::solver::{self, Decision, Status};
use crate::text::{Kind, Problem};
use crate::units::with_unit;

static ASKED_PART: LazyLock<Regex> = crate::pattern!(r"百分之(?:几|多少)|几分之几|多少钱|多少|几|多[远高宽深]");

/// What is known of a value besides its size.
#[derive(Debug, Clone, Default)]
pub struct Meaning {
    /// The number as it is shown.
    number: String,
    pub unit: Option<String>,
    /// What it is counted for; empty for a bare "each".
    per: Option<String>,
    is_share: bool,
    is_multiple: bool,
    is_one: bool,
}

fn stem(word: &str) -> &str {
    let word = word.strip_prefix('个').filter(|rest| !rest.is_empty()).unwrap_or(word);
    word.trim_end_matches('钟').trim_end_matches('s').trim_end_matches('e')
}

fn same(a: Option<&String>, b: Option<&String>) -> bool {
    a.zip(b).is_some_and(|(a, b)| stem(a) == stem(b))
}

impl Meaning {
    pub fn of(expression: &Expression, problem: &Problem) -> Self {
        let value = expression.evaluate(&problem.values()).ok();
        let number = value
            .as_ref()
            .map(|value| spell(value, solver::form(problem, &Default::default())).text())
            .unwrap_or_default();
        match expression {
            Expression::Quantity(index) => {
                let quantity = &problem.quantities[*index];
                let is_multiple = quantity.unit.as_deref() == Some("倍") || quantity.multiplies;
                Self {
                    number: quantity.spelled().text(),
                    unit: quantity.unit.clone().filter(|_| !is_multiple),
                    per: quantity.per.clone(),
                    is_share: !is_multiple
                        && quantity.unit.is_none()
                        && (quantity.kind != Kind::Whole && quantity.value < integer(1)
                            || quantity.kind == Kind::Percent),
                    is_multiple,
                    is_one: false,
                }
            }
            Expression::Binary(operator, left, right) => {
                Self { number, ..Self::of(left, problem).combined(*operator, Self::of(right, problem)) }
            }
            other => Self { number, is_one: *other == Expression::Constant(integer(1)), ..Self::default() },
        }
    }

    fn scales(&self) -> bool {
        self.is_share || self.is_multiple
    }

    /// Whether this is an amount for each of the things that `count` counts.
    fn is_rate_for(&self, count: &Self) -> bool {
        let counts_things = count.unit.is_some() && count.per.is_none();
        self.unit.is_some()
            && (same(self.per.as_ref(), count.unit.as_ref())
                || self.per.as_deref() == Some("") && counts_things && self.is_money())
    }

    fn is_money(&self) -> bool {
        self.unit.as_deref().is_some_and(|unit| ["$", "£", "€", "dollars", "cents", "元"].contains(&unit))
    }

    fn combined(self, operator: Operator, right: Self) -> Self {
        let share = Self { is_share: true, ..Self::default() };
        match operator {
            Operator::Add | Operator::Subtract if same(self.unit.as_ref(), right.unit.as_ref()) => {
                let unit = self.unit.clone().into_iter().chain(right.unit).max_by_key(String::len);
                Self { unit, per: self.per.clone().filter(|_| self.per == right.per), ..Self::default() }
            }
            Operator::Add | Operator::Subtract if (self.is_share || self.is_one) && right.is_share => share,
            Operator::Multiply | Operator::Divide if right.scales() && !self.is_one => self,
            Operator::Multiply if self.scales() && !right.is_one => right,
            Operator::Multiply if self.is_rate_for(&right) => Self { per: right.per, ..self },
            Operator::Multiply if right.is_rate_for(&self) => Self { per: self.per, ..right },
            _ => Self::default(),
        }
    }

    /// The same number without its words, for an explanation in the other language.
    pub fn bare(self) -> Self {
        Self { unit: None, per: None, ..self }
    }

    fn text(&self) -> String {
        with_unit(self.number.clone(), self.unit.as_deref())
    }
}

/// What a common-sense step does. Both operands must have values.
pub fn purpose(left: &Meaning, operator: Operator, right: &Meaning, language: Language) -> String {
    let swap = operator == Operator::Multiply && (left.scales() && !right.scales() || right.is_rate_for(left));
    let (left, right) = if swap { (right, left) } else { (left, right) };
    let (a, b) = (left.text(), right.text());
    let (zh, en) = match operator {
        Operator::Add if left.is_one && right.is_share => {
            (format!("比单位“1”多{b}"), format!("the whole and {b} more"))
        }
        Operator::Add => (format!("{a}和{b}合起来"), format!("{a} and {b} together")),
        Operator::Subtract if left.is_one && right.is_share => {
            (format!("从单位“1”里去掉{b}"), format!("the whole less {b}"))
        }
        Operator::Subtract if same(left.unit.as_ref(), right.unit.as_ref()) => {
            (format!("{a}与{b}的差"), format!("the difference between {a} and {b}"))
        }
        Operator::Subtract => (format!("{a}减去{b}"), format!("{a} less {b}")),
        Operator::Multiply if right.is_share => (format!("{a}的{b}"), format!("{b} of {a}")),
        Operator::Multiply if right.is_multiple => (format!("{a}的{b}倍"), format!("{b} times as much as {a}")),
        Operator::Multiply if left.is_rate_for(right) => {
            (format!("{b}，每{}{a}", right.unit.as_deref().unwrap_or_default()), format!("{b} with {a} for each"))
        }
        Operator::Multiply => (format!("{a}乘{b}"), format!("{a} multiplied by {b}")),
        Operator::Divide if right.is_share && left.unit.is_some() => {
            (format!("一个量的{b}是{a}，求这个量"), format!("the amount of which {a} is {b}"))
        }
        Operator::Divide if right.is_multiple => {
            (format!("一个量的{b}倍是{a}，求这个量"), format!("the amount that makes {a} when taken {b} times"))
        }
        Operator::Divide if same(left.unit.as_ref(), right.unit.as_ref()) => {
            (format!("{a}是{b}的几倍或几分之几"), format!("how many times {b} goes into {a}"))
        }
        Operator::Divide => (format!("{a}除以{b}"), format!("{a} divided by {b}")),
        _ => (format!("{a}的{b}次方"), format!("{a} to the power {b}")),
    };
    language.pick(zh, en)
}

/// The closing sentence. In Chinese it is the question with the answer in place of 多少.
pub fn conclusion(decision: &Decision, language: Language) -> String {
    let (problem, answers) = (&decision.problem, Vec::from_iter(decision.answers()));
    let listed = listed(decision.workings(), language);
    if decision.status() != Status::Solved {
        return language.pick(
            format!("答案可能是{listed}，但没有把握。"),
            format!("The answer may be {listed}, but that is not certain."),
        );
    }
    let clause = &problem.question.clause;
    let restated = ASKED_PART
        .find(clause)
        .filter(|_| answers.len() == 1 && ASKED_PART.find_iter(clause).count() == 1)
        .map(|asked| {
            let (before, after) = (&clause[..asked.start()], &clause[asked.end()..]);
            let before = ["请问", "那么", "问", "求", "则"]
                .iter()
                .fold(before, |text, opener| text.strip_prefix(opener).unwrap_or(text));
            let after = answers[0]
                .unit
                .as_deref()
                .and_then(|unit| after.strip_prefix(unit))
                .unwrap_or(after.trim_start_matches('%'));
            format!("{}{listed}{}", before.replace('=', "是"), after.trim_end_matches(['呢', '吗', '啊']))
        });
    language.pick(format!("答：{}。", restated.as_ref().unwrap_or(&listed)), format!("The answer is {listed}."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Token;

    #[test]
    fn a_step_is_told_in_the_problems_words() {
        let cases = [
            ("There are 3 boxes. Each box holds 14 pears.", "* N0 N1", "3 boxes with 14 pears for each", Some("pears")),
            ("Bo has 9 figs and eats 1 fig.", "- N0 N1", "the difference between 9 figs and 1 fig", Some("figs")),
            ("She buys 4 pens at $3 each.", "* N0 N1", "4 pens with $3 for each", Some("$")),
            ("It is 4 m long and 3 m wide.", "* N0 N1", "4 m multiplied by 3 m", None),
            ("Bo has 9 video games and sells 2 old ones.", "- N0 N1", "9 video games less 2", None),
            ("这块地的2/9种大蒜。", "- 1 N0", "从单位“1”里去掉2/9", None),
            ("有3箱梨，每箱14个。", "* N0 N1", "3箱，每箱14个", Some("个")),
            ("一本书240页，看了3/4。", "* N0 - 1 N1", "240页的1/4", Some("页")),
            ("有12只鸡，是鸭的3倍。", "/ N0 N1", "一个量的3倍是12只，求这个量", Some("只")),
        ];
        for (text, prefix, expected, unit) in cases {
            let problem = Problem::read(text).unwrap();
            let tokens: Vec<Token> = prefix.split(' ').map(|token| token.parse().unwrap()).collect();
            let expression = Expression::from_prefix(&tokens).unwrap();
            let root = expression.operations().pop().unwrap();
            let [left, right] = [root.left, root.right].map(|operand| Meaning::of(operand, &problem));
            assert_eq!(purpose(&left, root.operator, &right, problem.language.unwrap()), expected);
            assert_eq!(Meaning::of(&expression, &problem).unit.as_deref(), unit, "{text}");
        }
    }
}
