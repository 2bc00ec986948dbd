//! Units that convert into each other.

use crate::math::{Rational, parse_decimal};
use crate::text::Problem;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Dimension {
    Length(i32),
    Mass,
    Time,
    /// Months and years, which are no fixed number of days.
    Calendar,
    Speed,
    Money,
}
use Dimension::{Calendar, Length, Mass, Money, Speed, Time};

/// Names in the singular, and the size in metres, grams, seconds, months, km/h or the currency's main unit.
/// A name may occur twice: 分 is money or time, and a pound is money or mass.
const UNITS: &[(&str, Dimension, &str)] = &[
    ("mm millimetre millimeter 毫米", Length(1), "0.001"),
    ("cm centimetre centimeter 厘米 公分", Length(1), "0.01"),
    ("dm decimetre decimeter 分米", Length(1), "0.1"),
    ("m metre meter 米 公尺", Length(1), "1"),
    ("km kilometre kilometer 千米 公里", Length(1), "1000"),
    ("inch", Length(1), "0.0254"),
    ("ft foot feet", Length(1), "0.3048"),
    ("yd yard", Length(1), "0.9144"),
    ("mi mile", Length(1), "1609.344"),
    ("ha hectare 公顷", Length(2), "10000"),
    ("ml millilitre milliliter 毫升", Length(3), "0.000001"),
    ("l litre liter 升 公升", Length(3), "0.001"),
    ("cup", Length(3), "0.0002365882365"),
    ("pint", Length(3), "0.000473176473"),
    ("quart", Length(3), "0.000946352946"),
    ("gal gallon", Length(3), "0.003785411784"),
    ("mg milligram 毫克", Mass, "0.001"),
    ("g gram 克", Mass, "1"),
    ("斤", Mass, "500"),
    ("kg kilo kilogram 千克 公斤", Mass, "1000"),
    ("t tonne ton 吨", Mass, "1000000"),
    ("oz ounce", Mass, "28.349523125"),
    ("lb pound", Mass, "453.59237"),
    ("s sec second 秒 秒钟", Time, "1"),
    ("min minute 分 分钟", Time, "60"),
    ("h hr hour 时 小时 个小时", Time, "3600"),
    ("day 天 日", Time, "86400"),
    ("week 周 星期 个星期", Time, "604800"),
    ("month 个月", Calendar, "1"),
    ("yr year 年 岁 周岁", Calendar, "12"),
    ("km/h km/hr kph kmh", Speed, "1"),
    ("m/s", Speed, "3.6"),
    ("mph", Speed, "1.609344"),
    ("$ £ € ¥ ₹ dollar euro pound yuan 元 块 美元 欧元 英镑", Money, "1"),
    ("角 毛", Money, "0.1"),
    ("cent ¢ c p pence 分", Money, "0.01"),
];

fn meanings(unit: &str) -> Vec<(Dimension, Rational)> {
    let powers = [("square ", 2), ("平方", 2), ("cubic ", 3), ("立方", 3), ("", 1)];
    let (name, power) =
        powers.into_iter().find_map(|(word, power)| Some((unit.strip_prefix(word)?, power))).unwrap_or((unit, 1));
    let spellings = [Some(name), name.strip_suffix('s').filter(|_| name != "ms"), name.strip_suffix("es")];
    let known = UNITS.iter().filter(|(names, ..)| names.split(' ').any(|known| spellings.contains(&Some(known))));
    let raised = known.filter_map(|(_, dimension, size)| match (dimension, power) {
        (_, 1) => Some((*dimension, parse_decimal(size)?)),
        (Length(1), _) => Some((Length(power), parse_decimal(size)?.pow(power))),
        _ => None,
    });
    raised.collect()
}

/// Every unit that a problem names.
pub fn units_of(problem: &Problem) -> impl Iterator<Item = &str> {
    let stated = problem.quantities.iter().flat_map(|quantity| [&quantity.unit, &quantity.per]).flatten();
    stated.map(String::as_str).chain(problem.question.plain_unit())
}

pub fn is_measure(unit: &str) -> bool {
    !meanings(unit).is_empty()
}

/// How many of `to` make one `from`, where both measure the same kind of thing.
pub fn factor(from: &str, to: &str) -> Option<Rational> {
    itertools::iproduct!(meanings(from), meanings(to)).find(|(a, b)| a.0 == b.0).map(|(a, b)| a.1 / b.1)
}
