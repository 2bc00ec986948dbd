//! Seeded property tests of the reader.

use chinese_number::{ChineseCase, ChineseCountMethod, ChineseVariant, NumberToChinese};
use proptest::prelude::*;

use super::*;
use crate::math::integer;

/// Pieces that the reader gives a meaning to, so that random texts reach its corners.
const PIECES: &[&str] = &[
    "0", "1", "25", "000", "１", ".", ",", "，", "/", ":", "-", " ", "\n", "(", ")", "%", "$", "¥", "½", "²", "<b>",
    "&amp;", "&#0;", "\\frac", "{", "}", "__", "一", "两", "十", "百", "千", "万", "亿", "零", "分之", "又", "点",
    "半", "折", "成", "个", "米", "第", "多少", "月", "a", "one", "half", "and", "hundred", "dozen", "thirds", "point",
    "km", "\u{200b}", "\u{fffc}", "ﬃ", "İ", "㍿", "😀", "?",
];
const ONES: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

fn english(number: u32) -> String {
    let word = |list: &str, index: u32| list.split(' ').nth(index as usize).unwrap().to_owned();
    let (head, rest, joiner) = match number {
        0..20 => return word(ONES, number),
        20..100 => (word(TENS, number / 10 - 2), number % 10, "-"),
        100..1000 => (english(number / 100) + " hundred", number % 100, " and "),
        _ => (english(number / 1000) + " thousand", number % 1000, " "),
    };
    if rest == 0 { head } else { format!("{head}{joiner}{}", english(rest)) }
}

fn chinese(number: u32) -> String {
    number.to_chinese(ChineseVariant::Simple, ChineseCase::Lower, ChineseCountMethod::TenThousand).unwrap()
}

fn full_width(text: &str) -> String {
    text.chars().map(|c| char::from_u32(c as u32 + 0xfee0).unwrap()).collect()
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_text_gives_valid_spans(text in prop_oneof![".{0,80}", prop::collection::vec(prop::sample::select(PIECES), 0..24).prop_map(|pieces| pieces.concat())]) {
        let Ok(problem) = Problem::read(&text) else { return Ok(()) };
        let (sent, mut end) = (text.chars().collect::<Vec<_>>(), 0);
        for quantity in &problem.quantities {
            prop_assert!(end <= quantity.span.start && quantity.span.start < quantity.span.end, "{:?}", problem.quantities);
            prop_assert_eq!(&quantity.text, &String::from_iter(&sent[quantity.span.clone()]));
            end = quantity.span.end;
        }
        prop_assert_eq!(problem.masked.matches(QUANTITY_MARK).count(), problem.quantities.len());
    }

    #[test]
    fn every_form_reads_back_as_itself(n in 2..999_999u32, small in 2..99u32, over in 1..9u32, extra in 1..9u32) {
        let under = over + extra;
        let (whole, part) = (integer(n), integer(over) / integer(under));
        let (mixed, percent) = (integer(small) + &part, integer(small) / integer(100));
        let grouped = format!("{small},{:03}", n % 1000);
        let either = [
            (n.to_string(), whole.clone()),
            (full_width(&n.to_string()), whole.clone()),
            (full_width(&grouped), integer(small * 1000 + n % 1000)),
            (grouped, integer(small * 1000 + n % 1000)),
            (format!("{n}.{over}"), &whole + integer(over) / integer(10)),
            (format!(".{over}"), integer(over) / integer(10)),
            (format!("-{n}"), -whole.clone()),
            (format!("{over}/{under}"), part.clone()),
            (format!("({over}/{under})"), part.clone()),
            (format!("\\frac{{{over}}}{{{under}}}"), part.clone()),
            (format!("{small} {over}/{under}"), mixed.clone()),
            (format!("{small}({over}/{under})"), mixed.clone()),
            (format!("{small}%"), percent.clone()),
        ];
        let in_chinese = [
            (chinese(n), whole.clone()),
            (format!("{}分之{}", chinese(under), chinese(over)), part),
            (format!("{small}又{over}/{under}"), mixed),
            (format!("百分之{}", chinese(small)), percent.clone()),
            (format!("{}折", chinese(over)), integer(over) / integer(10)),
            (format!("{}{}折", chinese(over), chinese(extra)), integer(10 * over + extra) / integer(100)),
            (format!("{over}.{extra}折"), integer(10 * over + extra) / integer(100)),
            (format!("{}成", chinese(over)), integer(over) / integer(10)),
            (format!("{small}.{over}万"), integer(small * 10_000 + over * 1000)),
            (format!("{small}万{over}千"), integer(small * 10_000 + over * 1000)),
        ];
        let in_english = [
            (english(n), whole),
            (format!("{} percent", english(small)), percent),
            (format!("{small} million"), integer(small * 1_000_000)),
            (format!("{} dozen", english(small)), integer(small * 12)),
        ];
        for (frame, forms) in [("这批货物的总量是#。", in_chinese.as_slice()), ("The total amount is # in all.", &in_english)] {
            for (written, value) in forms.iter().chain(&either) {
                let found = Problem::read(&frame.replace('#', written)).unwrap().quantities;
                prop_assert_eq!(found.iter().map(|q| (&q.text, &q.value)).collect::<Vec<_>>(), [(written, value)]);
            }
        }
    }
}
