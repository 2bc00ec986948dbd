//! Kinds of number that are easily misread.

use super::tests::check;
use super::{Doubt, Problem, Role};
use crate::math::parse_number;

/// Each case is a pupil's answer and its one value.
fn check_answers(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let read = Problem::read_fragment(text, None).unwrap();
        assert_eq!((read.values(), read.doubts), (vec![parse_number(expected).unwrap()], vec![]), "{text}");
    }
}

/// Each case is a text, and its quantities that have the role.
fn check_role(role: Role, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let quantities = Problem::read(text).unwrap().quantities;
        let found: Vec<String> = quantities.into_iter().filter(|one| one.role == role).map(|one| one.text).collect();
        assert_eq!(found.join(" "), *expected, "{text}");
    }
}

#[test]
fn denominators_in_words() {
    check_answers(&[
        ("seven twenty-fifths", "7/25"),
        ("eleven sixty fourths", "11/64"),
        ("five thirty-seconds", "5/32"),
        ("one thirty-first", "1/31"),
        ("nine one-hundredths", "9/100"),
        ("forty-one hundredths", "41/100"),
        ("two thirteenths", "2/13"),
        ("7 eighths", "7/8"),
        ("1 sixth", "1/6"),
        ("4 and 2 ninths", "38/9"),
    ]);
    check(&[
        ("Cut it into 6 sixths, or 2 halves, for 3 fifth graders", "6=6 | 2=2 | 3=3"),
        ("It shows four thirty-second adverts", "four=4 | thirty=30"),
    ]);
}

#[test]
fn a_large_number_is_one_quantity() {
    check_answers(&[
        ("six thousand, two hundred and nine", "6209"),
        ("four million, seventy thousand, one hundred", "4070100"),
        ("three thousand, forty", "3040"),
        ("7 million 250 thousand", "7250000"),
        ("8 thousand and 15", "8015"),
        ("nine thousand 400", "9400"),
        ("40万六千", "406000"),
        ("七万500", "70500"),
        ("两亿3000万", "230000000"),
        ("6万零八十", "60080"),
        ("1亿4千5百万", "145000000"),
        ("8万五", "85000"),
        ("4个亿", "400000000"),
    ]);
    check(&[
        ("Of six thousand, forty are red", "six thousand=6000 | forty=40"),
        ("Find the sum of 7 thousand and 300", "7 thousand=7000 | 300=300"),
        ("It has 6 hundreds 2 tens", "6 hundreds=600 | 2=2"),
        ("租金4万一年付，路长2万6千米", "4万=40000 | 2万6千=26000"),
    ]);
}

#[test]
fn times_of_day_without_a_colon() {
    check(&[
        ("A play starts at 7.45 p.m. and lasts 2.25 hours. When does it end?", "7.45 p.m=79/4 | 2.25=9/4"),
        ("It is open from 9.30 to 11.15 am. For how long?", "9.30=19/2 | 11.15 am=45/4"),
        ("She left at half past six. When is she back?", "half past six=13/2"),
        ("It is twenty-five past 2 now. When does it end?", "twenty-five past 2=29/12"),
        ("He came at a quarter to one. When did he leave?", "a quarter to one=51/4"),
        ("She gives a quarter to 3 friends", "a quarter=1/4 | 3=3"),
    ]);
}

#[test]
fn a_third_is_a_share_unless_things_are_counted_off() {
    check(&[
        ("Of 90 guests, a third chose fish", "90=90 | a third=1/3"),
        ("The oak is a fifth taller than 20 m", "a fifth=1/5 | 20=20"),
        ("Of 35 guests, a fifth can't come", "35=35 | a fifth=1/5"),
        ("He got 21 and lost a third, then ate 4", "21=21 | a third=1/3 | 4=4"),
        ("He got a third, smaller box of 4", "4=4"),
        ("She had R7,000 and spent R4.50 and R5 on bus B2.", "7,000=7000 | 4.50=9/2 | 5=5"),
        ("Of 9 shops, a third sold 15", "9=9 | 15=15"),
        ("He found a quarter in a bag of 4", "4=4"),
        ("The first boy took 4, another 6, a third took 8", "4=4 | 6=6 | 8=8"),
    ]);
}

#[test]
fn rupees_grouped_in_twos() {
    check(&[("It costs ₹4,75,000, or Rs. 1,20,50,000", "4,75,000=475000 | 1,20,50,000=12050000")]);
}

#[test]
fn half_of_a_magnitude() {
    check_answers(&[
        ("three million and a half", "3500000"),
        ("6 thousand and a quarter", "6250"),
        ("a dozen and a half", "18"),
        ("two and a half billion", "2500000000"),
        ("a quarter million", "250000"),
        ("三个半亿", "350000000"),
        ("两万半", "25000"),
    ]);
}

#[test]
fn no_number_word_is_dropped() {
    check_answers(&[
        ("thousand and nine", "1009"),
        ("hundred", "100"),
        ("ninty-two", "92"),
        ("sixtyseven", "67"),
        ("fourtyone", "41"),
        ("twohundredandtwelve", "212"),
        ("five hundered and one", "501"),
    ]);
    check(&[("It is 4 per hundred, and someone is often there", "4=4")]);
    for text in ["He has sevvnty-two pens", "She has a few hundred pens"] {
        assert_eq!(Problem::read(text).unwrap().doubts, [Doubt::UnreadNumber], "{text}");
    }
}

#[test]
fn spoken_decimals() {
    check_answers(&[
        ("point seven five", "0.75"),
        ("naught point oh four", "0.04"),
        ("six point thirty-two", "6.32"),
        ("six point twelve", "6.12"),
        ("9 point 08", "9.08"),
        ("3 point two million", "3200000"),
        ("7点2千克", "7.2"),
        ("四点三十五米", "4.35"),
    ]);
    check(&[("From a point 8 m away, at the water point 40 goats drink", "8=8 | 40=40")]);
}

#[test]
fn a_ten_with_no_digit_before_it() {
    check_answers(&[("三千零十五", "3015"), ("七万零十", "70010"), ("二百十八", "218"), ("一亿零十三万", "100130000")]);
}

#[test]
fn scientific_notation() {
    check_answers(&[
        ("6.2 x 10^3", "6200"),
        ("7×10⁻²", "0.07"),
        (r"1.5 \times 10^{-3}", "0.0015"),
        ("2.5E+6", "2500000"),
        ("8 times 10 to the power of 5", "800000"),
        ("3.1乘10的4次方", "31000"),
        ("-4*10^2", "-400"),
        ("10^5 cells", "100000"),
    ]);
    check(&[("What is 8 ÷ 2 × 10^3?", "8=8 | 2=2 | 10=10 | 3=3")]);
}

#[test]
fn spellings_of_a_negative_number() {
    check_answers(&[
        (r"\frac{-2}{9}", "-2/9"),
        (r"\dfrac{5}{-6}", "-5/6"),
        ("(-2)/9", "-2/9"),
        ("– 12", "-12"),
        ("-£4", "-4"),
        ("minus point five", "-0.5"),
        ("it is - 3", "-3"),
        ("6 below zero", "-6"),
    ]);
    check(&[("What is 9 - 4?", "9=9 | 4=4")]);
    let values = |text| Problem::read(text).unwrap().values().iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(values("股价周一涨了-2元，成绩记作-5分，比-4小的数"), ["-2", "-5", "-4"]);
    assert_eq!(values("3米-45厘米，某数的6倍-1"), ["3", "45", "6", "1"]);
}

#[test]
fn a_whole_number_may_be_asked_for() {
    let problem = Problem::read("What is 62% of 340 people? Round to a whole number.").unwrap();
    assert_eq!(problem.question.places, Some(0));
}

#[test]
fn significant_figures() {
    let cases = [
        ("What is 9 over 7? Give your answer correct to 2 significant figures.", "1234", -2),
        ("What is 9 over 7 (3 s.f.)?", "0.04567", 4),
        ("What is 9 over 7, to four sig figs?", "-10", 2),
        ("9除以7是多少？（结果保留3个有效数字）", "99.96", 1),
    ];
    for (text, value, places) in cases {
        let problem = Problem::read(text).unwrap();
        assert_eq!(problem.question.places_for(&parse_number(value).unwrap()), Some(places), "{text}");
        assert_eq!(problem.quantities.len(), 2, "{text}");
    }
}

#[test]
fn a_label_is_no_amount() {
    let cases = [
        ("Bus 12 carries 40 people and Bus 9 has 6 fewer. How many are on Bus 9?", "12 9 9"),
        ("3年级有52人，2号仓库有8吨米。", "3 2"),
        ("Last year 300 came. He gave each team 4 and each class 5 balls.", ""),
    ];
    check_role(Role::Label, &cases);
}

#[test]
fn ranges_and_bounds_are_vague() {
    let cases = [
        ("A hen lays 4-6 eggs a week. How many in 3 weeks?", "4 6"),
        ("A ticket costs $8 to $12. What do 3 cost?", "8 12"),
        ("Al has between 50 and 60 cards and loses 7. How many are left?", "50 60"),
        ("Al has more than 50 cards and loses 7. How many are left?", "50"),
        ("A crate held fewer than 40 limes, and 9 were sold. How many remain?", "40"),
        ("Bo rows 18 km in under 3 hours. What is his speed?", "3"),
        ("Di jogs at least 4 km each day. How far does she jog in 5 days?", "4"),
        ("Cy fills 7 or 8 jars a day. How many does he fill in 3 days?", "7 8"),
        ("Al has 3 figs and more than 12 plums. How many has he?", "12"),
        ("Al is four years more than 3 times as old as Bo, who is 6. How old is Al?", ""),
        ("In May Al sold more than 30 buns, and in June 20. How many did he sell?", "30"),
        ("Bo has 4 toy cars more than twice as many as Al, who has 6. How many has Bo?", ""),
        ("A $900 bike is financed over 12 months. What is paid each month?", ""),
        ("A tub has 20 litres, and Di fills it up to 75 litres. How much did she add?", ""),
        ("Each tray has up to 12 eggs. How many trays are needed for 100 eggs?", ""),
        ("A van holds up to 9 people. How many vans do 40 people fill?", ""),
        ("Two prices add up to $30 and Al handed over $50. What is his change?", ""),
        ("Jo eats 2 figs a day. How many does she eat over 6 days?", ""),
        ("每箱有20到25个梨，6箱有多少个？", "20 25"),
        ("果园有二百多棵树，砍了9棵，还剩几棵？", "二百"),
        ("书架上有将近80本书，借走9本，还剩几本？", "80"),
        ("Al has about 50 cards, 4 more than 2 friends. How many have they?", ""),
        ("It rose from 20 to 35 pupils between 8:00 and 9:00. By how many?", ""),
        ("She gave 3 to 5 friends and read pages 10-15 twice. How many?", ""),
        ("每箱有20到25个梨，6箱至少有多少个？", ""),
        ("甲比80多5个，超过3千米的部分每千米2元，甲是多少？", ""),
    ];
    check_role(Role::Vague, &cases);
}
