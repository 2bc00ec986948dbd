//! The arithmetic of one step, as it is written in an exercise book.

use std::cmp::Ordering;

use num_traits::Signed;

use super::amount::{Amount, Nature, duration, written};
use crate::language::{Language, say};
use crate::math::{Operator, Rational, Value, integer, parse_decimal, ratio};
use crate::text::Form;
use crate::units::Unit;

pub struct Sum<'a> {
    pub left: &'a Amount,
    pub operator: Operator,
    pub right: &'a Amount,
    pub result: &'a Amount,
    pub language: Language,
}

/// The two terms of a fraction as it is written. A whole number is over 1.
fn terms(amount: &Amount) -> Option<(Rational, Rational)> {
    let (over, under) = amount.number.split_once('/').unwrap_or((&amount.number, "1"));
    let whole = |text| parse_decimal(text).filter(|term| term.is_integer() && !amount.is_on_clock());
    whole(over).zip(whole(under))
}

impl Sum<'_> {
    fn operand(&self, amount: &Amount) -> String {
        let text = amount.figure(self.language);
        let binds_tightly = !matches!(self.operator, Operator::Add | Operator::Subtract | Operator::Multiply);
        let is_compound = amount.number.contains(' ') && !amount.is_on_clock();
        let is_open =
            is_compound || text.contains('-') || binds_tightly && text.contains(['/', '√', 'π']) && text != "π";
        if is_open { format!("({text})") } else { text }
    }

    /// Without its result.
    pub fn set_up(&self) -> String {
        let (a, b) = (self.operand(self.left), self.operand(self.right));
        match self.operator {
            Operator::Power if self.right.is(2) => format!("{a}²"),
            Operator::Power if self.right.is(3) => format!("{a}³"),
            Operator::Power if self.right.exact() == Some(&integer(2).recip()) => format!("√{a}"),
            Operator::Quotient | Operator::Remainder => format!("{a} ÷ {b}"),
            Operator::Multiply if self.left.nature == Nature::Duration => format!("{} × {b}", self.in_hours()),
            operator if operator.is_function() => format!("{}({a}, {b})", operator.sign()),
            operator => format!("{a} {} {b}", operator.sign()),
        }
    }

    fn in_hours(&self) -> String {
        self.left.value.as_ref().map(|hours| written(hours, Form::Fraction)).unwrap_or_default()
    }

    /// 4 hours 45 minutes in minutes is 4 × 60 + 45.
    fn in_minutes(&self) -> Option<String> {
        let is_it = self.operator == Operator::Multiply && self.left.nature == Nature::Duration && self.right.is(60);
        let (hours, minutes) = (self.left.exact().filter(|_| is_it)?.floor(), self.result.exact()? % integer(60));
        (hours.is_positive() && minutes.is_positive()).then(|| format!("{hours} × 60 + {minutes}"))
    }

    /// The denominator that two unlike fractions are brought to.
    pub fn common_denominator(&self) -> Option<Rational> {
        let ((_, first), (_, second)) = (terms(self.left)?, terms(self.right)?);
        if !matches!(self.operator, Operator::Add | Operator::Subtract) || first == second {
            return None;
        }
        Value::Exact(first).apply(Operator::Lcm, &Value::Exact(second)).ok()?.exact().cloned()
    }

    /// The forms that a sum of fractions goes through before its result.
    fn by_fractions(&self) -> Option<Vec<String>> {
        let ((a, a_under), (b, b_under), sign) = (terms(self.left)?, terms(self.right)?, self.operator.sign());
        match self.operator {
            Operator::Add | Operator::Subtract => {
                let common = self.common_denominator();
                let under = common.clone().or(Some(a_under.clone())).filter(|under| *under > integer(1))?;
                let (a, b) = (a * ratio(&under, &a_under)?, b * ratio(&under, &b_under)?);
                let over = if self.operator == Operator::Add { &a + &b } else { &a - &b };
                let alike = common.map(|_| format!("{a}/{under} {sign} {b}/{under}"));
                Some(alike.into_iter().chain([format!("{over}/{under}")]).collect())
            }
            Operator::Divide if b_under > integer(1) => {
                Some(vec![format!("{} × {}", self.left.figure(self.language), ratio(&b_under, &b)?)])
            }
            _ => None,
        }
    }

    /// `= 6√2 ≈ 8.49 cm`. A fraction with no decimal gets one only if `is_final`.
    fn ending(&self, is_final: bool) -> String {
        let (result, language) = (self.result, self.language);
        let with_unit = |number: String| result.as_result(number, language);
        let hours = result.exact().filter(|hours| result.measure == Unit::by_id("hour") && !hours.is_integer());
        match (&result.value, hours.and_then(|hours| duration(hours, language))) {
            _ if result.is_on_clock() => format!("= {}", result.text(language)),
            (_, Some(told)) if is_final => format!("= {} = {told}", with_unit(result.number.clone())),
            (Some(Value::Irrational(_)), _) => format!("≈ {}", with_unit(result.number.clone())),
            _ if result.is_endless() && is_final => {
                format!("= {} ≈ {}", result.number, with_unit(result.approximately()))
            }
            _ => format!("= {}", with_unit(result.number.clone())),
        }
    }

    /// The whole quotient and what is left over.
    pub fn divided(&self) -> Option<[Rational; 2]> {
        let (a, b) = (self.left.exact()?, self.right.exact()?);
        let quotient = ratio(a, b)?.floor();
        Some([quotient.clone(), a - b * quotient])
    }

    /// `77 ÷ 6 = 12 remainder 5`
    pub fn with_remainder(&self) -> Option<String> {
        let [quotient, remainder] = self.divided()?.map(|part| written(&Value::Exact(part), Form::Decimal));
        Some(say!(self.language, "sum-remainder", sum = self.set_up(), quotient = quotient, remainder = remainder))
    }

    /// `28 < 30`, whichever way the question compares them.
    fn ordered(&self) -> Option<String> {
        let sign = match self.left.value.as_ref()?.compare(self.right.value.as_ref()?) {
            Ordering::Less => '<',
            Ordering::Equal => '=',
            Ordering::Greater => '>',
        };
        let side = |amount: &Amount| match amount.figure(self.language) {
            figure if amount.is_endless() && !amount.is_on_clock() => {
                format!("{figure} (≈ {})", amount.approximately())
            }
            figure => figure,
        };
        Some(format!("{} {sign} {}", side(self.left), side(self.right)))
    }

    /// The sums that show a common factor or multiple to be one.
    fn common(&self) -> Option<String> {
        let (a, b, found) = (self.left.exact()?, self.right.exact()?, self.result.exact()?);
        let times = |of: &Rational| if self.operator == Operator::Gcd { ratio(of, found) } else { ratio(found, of) };
        let key = if self.operator == Operator::Gcd { "sum-gcd" } else { "sum-lcm" };
        let (first, second, result) = (times(a)?, times(b)?, self.result.text(self.language));
        let (a, b, number) = (&self.left.number, &self.right.number, &self.result.number);
        Some(say!(self.language, key, a = a, b = b, first = first, second = second, number = number, result = result))
    }

    /// The sums that are not of the form `a + b = c`.
    fn reasoned(&self) -> Option<String> {
        let so = |key, sum: String| say!(self.language, key, sum = sum, result = self.result.text(self.language));
        match self.operator {
            Operator::Quotient => Some(so("sum-whole-quotient", self.with_remainder()?)),
            Operator::Remainder => Some(so("sum-left-over", self.with_remainder()?)),
            Operator::Gcd | Operator::Lcm => self.common(),
            Operator::Min => Some(so("sum-min", self.ordered()?)),
            Operator::Max => Some(so("sum-max", self.ordered()?)),
            operator if operator.is_comparison() => self.ordered(),
            _ => None,
        }
    }

    pub fn worked(&self, is_final: bool) -> String {
        if self.result.value.is_none() {
            return self.set_up();
        }
        self.reasoned().unwrap_or_else(|| {
            let mut forms = vec![self.in_minutes().unwrap_or_else(|| self.set_up())];
            forms.extend(self.by_fractions().into_iter().flatten().filter(|form| *form != self.result.number));
            format!("{} {}", forms.join(" = "), self.ending(is_final))
        })
    }
}
