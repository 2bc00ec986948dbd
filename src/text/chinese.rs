//! Numbers written in Chinese, and the Chinese words that change a number: 万, 分之, 折, 成 and 半.

use std::sync::LazyLock;

use chinese_number::{ChineseCountMethod, ChineseToNumber};
use regex::Regex;

use super::reading::{DISCOUNT, Place, Reading, ends_with_any, magnitude, starts_with_any};
use super::units::chinese_unit;
use super::{Kind, digits};
use crate::math::{Rational, integer, parse_decimal, ratio};

const DIGITS: &str = "零一二三四五六七八九";
/// After these, a numeral is part of a name or a position.
const NAMING_BEFORE: &str = "第 星期 礼拜 几";
const NAMING_AFTER: &str =
    "年级 角形 角板 角尺 角洲 边形 位小数 班 队 月 季度 车间 号 等奖 期间 假期 黄金周 国庆 长假 字路 分之几";
/// 千 that belongs to a unit.
const KILO_UNITS: &str = "千米 千克 千瓦 千卡 千帕 千焦 千赫 千伏 千纸鹤 百分";
const NOT_TENTHS: &str = "成本 成人 成品 成绩 成员 成年 成活 成功 成为 成立 成正 成反 成比";

static NUMERAL: LazyLock<Regex> = crate::pattern!(r"^[一二两三四五六七八九十零][零〇一二两三四五六七八九十百千万亿]*");
static PLACES: LazyLock<Regex> = crate::pattern!(r"^点([零一二三四五六七八九]+)");
static MAGNITUDE: LazyLock<Regex> = crate::pattern!(r"^(?:万亿|千万|百万|[百千万亿])");
static PER: LazyLock<Regex> = crate::pattern!(r"^([百千万])分之");
static SPOKEN_DISCOUNT: LazyLock<Regex> = crate::pattern!(r"^([一二三四五六七八九])([一二三四五六七八九])折");
static SPOKEN_DECIMAL: LazyLock<Regex> = crate::pattern!(
    r"^([块元米])([0-9]{1,2}|[一二三四五六七八九]{1,2})(?:$|[，,。?;的高长]|\.(?:[^0-9]|$)|一[个支本斤]|每)"
);
static ARITHMETIC_AFTER: LazyLock<Regex> = crate::pattern!(r"^(?:$|[，,。.?;、]|加|减|乘|除|的|与|和|比|是|等于)");
static ARITHMETIC_BEFORE: LazyLock<Regex> =
    crate::pattern!(r"(?:^|[，,。.?;、:=负]|加上?|减去?|乘以?|除以?|[与和比是为于得多少大小])$");

fn digit(character: char) -> Option<Rational> {
    DIGITS.chars().position(|known| known == character).map(integer)
}

/// 三百零五, 一万五 or 三点五, whatever surrounds it.
fn numeral(place: Place) -> Option<Reading> {
    let mut written = NUMERAL.find(place.rest())?.as_str();
    // In 三千米 the 千 is the unit's; in 一万三千米 it is the number's. 零 also starts 零件 and 零花钱.
    let last = written.len() - '千'.len_utf8();
    let is_kilo = starts_with_any(&place.rest()[last..], KILO_UNITS) && written.chars().rev().nth(2) != Some('万');
    if last > 0 && (is_kilo || written.ends_with('零')) {
        written = &written[..last];
    }
    let whole: u64 = written.replace('两', "二").to_number(ChineseCountMethod::TenThousand).ok()?;
    let end = place.skip(written.len());
    let mut reading = Reading { has_magnitude: written.contains(['万', '亿']), ..Reading::new(end, integer(whole)) };
    if let Some(places) =
        PLACES.captures(end.rest()).filter(|found| !end.rest()[found[0].len()..].starts_with(['十', '刻']))
    {
        let digits: String = places[1].chars().filter_map(digit).map(|value| value.to_string()).collect();
        reading = Reading::new(end.skip(places[0].len()), parse_decimal(&format!("{whole}.{digits}"))?);
    }
    Some(reading)
}

fn cardinal(place: Place) -> Option<Reading> {
    numeral(place).or_else(|| digits::read(place))
}

/// 四分之三, 百分之十五 or 百分之15.
fn fraction(place: Place) -> Option<Reading> {
    let (under, start) = match PER.captures(place.rest()) {
        Some(found) => (magnitude(&found[1])?, place.skip(found[0].len())),
        None => {
            let under = cardinal(place)?;
            let rest = Place { at: under.end, ..place };
            (under.value, rest.rest().starts_with("分之").then(|| rest.skip("分之".len()))?)
        }
    };
    let over = cardinal(start)
        .or_else(|| start.rest().starts_with('百').then(|| Reading::new(start.skip(3), integer(100))))?;
    let (end, value) = (Place { at: over.end, ..place }, ratio(&over.value, &under)?);
    Some(if place.rest().starts_with('百') { Reading::percent(end, value) } else { Reading::fraction(end, value) })
}

fn half(place: Place) -> Option<Reading> {
    let (before, rest) = (place.before(), place.rest());
    let one_half = integer(1) / integer(2);
    if rest.starts_with("对折") && before.ends_with('打') || rest.starts_with("半价") {
        return Some(Reading::new(place.skip("对折".len()), one_half).with_suffix(DISCOUNT));
    }
    if let Some(word) = ["一半", "半数"].into_iter().find(|word| rest.starts_with(word)) {
        let is_rest = ends_with_any(before, "另 另外") || rest.starts_with("一半径");
        return (!is_rest).then(|| Reading::fraction(place.skip(word.len()), one_half));
    }
    let measured = chinese_unit(rest.strip_prefix('半')?).is_some() && !ends_with_any(before, "上 下 前 后 大 多 个");
    // Half a year is six months to nearly every problem, so it stays a word.
    (measured && !starts_with_any(rest, "半年 半部 半场 半个月"))
        .then(|| Reading::new(place.skip('半'.len_utf8()), one_half))
}

/// Whether a bare numeral counts something here, unlike those of 一共, 三角形 and 五年级.
fn counts(place: Place, reading: &Reading) -> bool {
    let (before, written, after) = (place.before(), &place.text[place.at..reading.end], &place.text[reading.end..]);
    let is_weekday = before.ends_with('周') && !ends_with_any(before, "每周 一周") && written.chars().count() == 1;
    if is_weekday
        || ends_with_any(before, NAMING_BEFORE)
        || starts_with_any(after, NAMING_AFTER)
        || after.starts_with("位数") && !after.starts_with("位数学")
        || after.starts_with('几')
    {
        return false;
    }
    if written.chars().count() > 1 {
        return true;
    }
    let Some(unit) = chinese_unit(after) else {
        return ARITHMETIC_AFTER.is_match(after) && ARITHMETIC_BEFORE.is_match(before);
    };
    match written {
        // 一 is mostly the article. It counts where it ends a clause (吃了一个) or is a difference (多一个).
        "一" => {
            let ends_clause = after[unit.len()..].chars().next().is_none_or(|next| "，,。.;?".contains(next));
            let is_price = ends_with_any(before, "元 钱 角 每 这 那 同 另 成");
            unit == "倍"
                || !"样次".contains(unit)
                    && (ends_clause && !is_price
                        || ends_with_any(before, "多 剩 剩下")
                        || before.ends_with('少') && !before.ends_with("多少"))
        }
        "零" => false,
        "十" => unit != "分" || !after[unit.len()..].starts_with(char::is_alphabetic),
        _ => true,
    }
}

/// A number that starts with a Chinese character, or a fraction such as 4分之3.
pub fn read(place: Place) -> Option<Reading> {
    if let Some(found) = SPOKEN_DISCOUNT.captures(place.rest()) {
        let value = digit(found[1].chars().next()?)? * integer(10) + digit(found[2].chars().next()?)?;
        return Some(Reading::new(place.skip(found[0].len()), value / integer(100)).with_suffix(DISCOUNT));
    }
    if let Some(reading) = fraction(place).or_else(|| half(place)) {
        return Some(reading);
    }
    let bare = numeral(place)?;
    let extended = extend(place, bare.clone());
    (extended.end > bare.end && !ends_with_any(place.before(), NAMING_BEFORE) || counts(place, &bare))
        .then_some(extended)
}

/// The length in bytes of a run of numerals that is no quantity, so that no part of it is read as one.
pub fn skipped(place: Place) -> usize {
    let run = NUMERAL.find(place.rest()).map_or("", |run| run.as_str());
    // In 第一两天 or 星期三五个人, what follows the name may be a number of its own.
    if run.contains(['十', '百', '千', '万', '亿']) || !ends_with_any(place.before(), NAMING_BEFORE) {
        run.len()
    } else {
        0
    }
}

/// 1.5万, 2万3千, 2万3000 and the spoken 2万3.
fn magnified(place: Place, first: &Reading) -> Option<Reading> {
    let (mut total, mut pending, mut end) = (integer(0), Some(first.value.clone()), Place { at: first.end, ..place });
    let mut last: Option<Rational> = None;
    while let Some(word) = MAGNITUDE.find(end.rest()).filter(|_| !starts_with_any(end.rest(), KILO_UNITS)) {
        let scale = magnitude(word.as_str())?;
        let Some(count) = pending.take_if(|_| last.as_ref().is_none_or(|last| scale < *last)) else { break };
        total += count * &scale;
        end = end.skip(word.len());
        let start = end.skip(if end.rest().starts_with('零') { '零'.len_utf8() } else { 0 });
        if let Some(next) = digits::read(start).filter(|next| next.kind == Kind::Whole && next.value < scale) {
            let spoken = start.at == end.at && next.end == start.at + 1 && !MAGNITUDE.is_match(&place.text[next.end..]);
            pending = Some(if spoken { next.value * &scale / integer(10) } else { next.value });
            end = Place { at: next.end, ..place };
        }
        last = Some(scale);
    }
    last?;
    let has_magnitude = place.text[place.at..end.at].contains(['万', '亿']);
    Some(Reading {
        has_magnitude,
        ambiguous: first.ambiguous,
        ..Reading::new(end, total + pending.unwrap_or_default())
    })
}

/// 三块五, 3块5 and 1米45: what follows the unit, and has none of its own, is tenths and hundredths.
fn spoken_decimal(end: Place, whole: &Reading) -> Option<Reading> {
    let found = SPOKEN_DECIMAL.captures(end.rest()).filter(|_| whole.kind == Kind::Whole)?;
    let digits: String = found[2].chars().map(|c| digit(c).map_or(c.to_string(), |value| value.to_string())).collect();
    let value = parse_decimal(&format!("{}.{digits}", whole.value))?;
    Some(Reading::new(end.skip(found.get(2)?.end()), value).with_suffix(if &found[1] == "米" { "米" } else { "元" }))
}

/// Takes in the Chinese words after a number that belong to it.
pub fn extend(place: Place, number: Reading) -> Reading {
    let end = Place { at: number.end, ..place };
    let (rest, value) = (end.rest(), &number.value);
    if rest.starts_with('又')
        && let Some(part) = fraction(end.skip('又'.len_utf8())).or_else(|| digits::mixed_part(end))
    {
        return Reading { value: value + &part.value, ..part };
    }
    if rest.starts_with('折') && !starts_with_any(rest, "折叠 折成 折合 折算") && *value < integer(100) {
        let scale = [1, 10, 100].into_iter().map(integer).find(|scale| value < scale).unwrap_or(integer(100));
        return Reading::new(end.skip('折'.len_utf8()), value / scale).with_suffix(DISCOUNT);
    }
    if rest.starts_with('成') && !starts_with_any(rest, NOT_TENTHS) && *value <= integer(10) {
        let end = end.skip('成'.len_utf8());
        let extra = end.rest().chars().next().and_then(|next| {
            let after = end.skip(next.len_utf8());
            let extra = if next == '半' { Some(integer(5)) } else { digit(next).or(next.to_digit(10).map(integer)) };
            let is_own_number = chinese_unit(after.rest()).is_some()
                || after.rest().starts_with(|c: char| c.is_ascii_digit() || c == '共');
            extra.filter(|_| !is_own_number).map(|extra| (after, extra))
        });
        let (end, extra) = extra.unwrap_or((end, integer(0)));
        return Reading::percent(end, value / integer(10) + extra / integer(100));
    }
    if let Some(unit) =
        chinese_unit(rest).filter(|unit| rest[unit.len()..].starts_with('半') && number.kind == Kind::Whole)
    {
        let after = end.skip(unit.len() + '半'.len_utf8());
        if !starts_with_any(after.rest(), "径 圆 成品 价 球")
            && (unit == "个" || chinese_unit(after.rest()).is_none_or(|next| next == "行"))
        {
            let kept = if unit == "个" && chinese_unit(after.rest()).is_some() { "" } else { unit };
            return Reading {
                kind: Kind::Decimal,
                ..Reading::new(after, value + integer(1) / integer(2)).with_suffix(kept)
            };
        }
    }
    spoken_decimal(end, &number).or_else(|| magnified(place, &number)).unwrap_or(number)
}
