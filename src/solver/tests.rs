//! The decision from proposals, without a model.

use itertools::Itertools;
use proptest::prelude::*;

use super::ranking::{Ranking, rank};
use super::*;
use crate::engine::{Opinion, Proposal};
use crate::math::{Expression, Token, Value, integer};

/// Takes the decoder's beam over the simplified problem: each expression's prefix, and its probability.
fn decide(text: &str, beam: &[(&str, f64)], roundings: [f64; 3]) -> Ranking {
    decide_on(&Problem::read(text).unwrap().simplified().problem, beam, roundings)
}

fn decide_on(problem: &Problem, beam: &[(&str, f64)], roundings: [f64; 3]) -> Ranking {
    let proposals = beam.iter().map(|(prefix, probability)| {
        let tokens: Vec<Token> = prefix.split(' ').map(|token| token.parse().unwrap()).collect();
        (
            logic::NAME,
            Proposal { expression: Expression::from_prefix(&tokens).unwrap(), support: Support::Decoded(*probability) },
        )
    });
    let opinion = Opinion {
        answerable: 1.0,
        refusal: Reason::NotMath,
        roundings: roundings.into(),
        retrieved: Vec::new(),
        tokens: 20,
    };
    rank(problem, proposals.collect(), &opinion, None, Sources::Decoded)
}

fn told(answer: &Answer) -> String {
    let number =
        if let Value::Closed(form) = &answer.value { form.to_string() } else { answer.value.nearest().to_string() };
    let kind = Some(&answer.kind).filter(|kind| **kind != AnswerKind::Number).map(|kind| format!("{kind:?}"));
    [Some(number), answer.unit.clone(), kind].into_iter().flatten().join(" ")
}

/// Each case is a problem, the one proposal, and the answers that come of it.
fn check(cases: &[(&str, &str, &str)]) {
    let faults = cases.iter().filter_map(|(text, prefix, expected)| {
        let found =
            decide(text, &[(prefix, 0.9)], [1.0, 0.0, 0.0]).ranked[0].working.answers.iter().map(told).join(", ");
        (found != *expected).then(|| format!("{text}: {found}, not {expected}"))
    });
    assert_eq!(faults.collect_vec(), [""; 0]);
}

fn best(text: &str, beam: &[(&str, f64)]) -> Result<String, Reason> {
    let ranking = decide(text, beam, [1.0, 0.0, 0.0]);
    let best = ranking.ranked.first().filter(|best| best.bar.is_none()).ok_or(ranking.objection)?;
    Ok(best.working.expression.prefix().iter().join(" "))
}

#[test]
fn equal_answers_pool_their_probability() {
    assert_eq!(best("4 and 9", &[("+ N0 N1", 0.4), ("* N0 N1", 0.3), ("* N1 N0", 0.2)]), Ok("* N0 N1".into()));
}

#[test]
fn failures_and_negative_answers_give_way() {
    let beam = [("/ N0 0", 0.5), ("^ N1 ^ N1 N1", 0.2), ("- N0 N1", 0.2), ("- N1 N0", 0.1)];
    assert_eq!(best("4 and 9", &beam), Ok("- N1 N0".into()));
    assert_eq!(best("4 and 9", &[("= + x y N0", 0.6), ("/ N0 0", 0.4)]), Err(Reason::ManySolutions));
    assert_eq!(best("4 and 9", &[("= * x * x x + x N0", 0.6)]), Err(Reason::UnsupportedEquation));
    assert_eq!(best("4 and 9", &[]), Err(Reason::NoSolution));
}

#[test]
fn a_question_that_no_expression_answers_is_never_solved() {
    let beam = [("+ N0 N1", 0.99)];
    for text in [
        "Bo got 4, 9 and 2, and then 5. What is his median mark?",
        "What is the place value of 7 in 472?",
        "List the first 5 multiples of 6.",
        "Put 5, 4 and 9 in order from least to greatest.",
        "把0.5、0.45、0.405按从小到大排列。",
        "今天是3号，再过10天是星期几？",
    ] {
        assert_eq!(best(text, &beam), Err(Reason::UnsupportedTask), "{text}");
    }
    for text in [
        "The median is 4 and the top is 9 more. What is the top?",
        "Bo put 5 boxes in order from smallest to largest. Each holds 6 pens. How many pens is that?",
        "两数的平方差是多少，如果它们是4和9？",
        "图中的1格表示5人，6格表示多少人？",
    ] {
        assert!(best(text, &beam).is_ok(), "{text}");
    }
}

#[test]
fn a_later_question_is_not_given_the_earlier_answer_again() {
    let mut problem = Problem::read("Of 12 figs, 5 go. So 7 are left. How many were there twice over?").unwrap();
    let winner = |problem: &Problem| {
        let ranking = decide_on(problem, &[("- N0 N1", 0.7), ("+ N0 N0", 0.2)], [1.0, 0.0, 0.0]);
        told(&ranking.ranked[0].working.answers[0])
    };
    assert!(winner(&problem).starts_with('7'));
    problem.quantities[2].is_earlier_answer = true;
    assert!(winner(&problem).starts_with("24"));
}

#[test]
fn a_conversion_of_time_needs_two_units() {
    let beam = [("* N0 * N1 60", 0.6), ("* N0 N1", 0.3)];
    assert_eq!(best("9 pages an hour for 4 hours", &beam), Ok("* N0 N1".into()));
    assert_eq!(best("每分钟9页，读4小时", &beam), Ok("* N0 * N1 60".into()));
}

#[test]
fn unlike_measures_and_missed_options_are_never_solved() {
    assert_eq!(
        best("A rod is 4 m long and weighs 9 kg. How much is that?", &[("+ N0 N1", 0.99)]),
        Err(Reason::UnitMismatch)
    );
    assert_eq!(best("Add 4 and 9. A. 5 B. 12 C. 36", &[("+ N0 N1", 0.99)]), Err(Reason::NoMatchingOption));
}

#[test]
fn conversions_are_put_in_once() {
    check(&[
        ("A can holds 330 ml. How many litres are in 20 cans?", "* N0 N1", "33/5 litres"),
        ("A can holds 330 ml. How many litres are in 20 cans?", "/ * N0 N1 1000", "33/5 litres"),
        ("A can holds 330 ml. How many litres are in 20 cans?", "* * N0 N1 100", "33/5 litres"),
        ("A stamp costs 85p. How much do 4 stamps cost in pounds?", "* N0 N1", "17/5 £"),
        ("火车每小时行90千米，40分钟行多少千米？", "* N0 N1", "60 千米"),
        ("A 3 m strip is cut into 25 cm pieces. How many pieces are there?", "/ N0 N1", "12 pieces"),
        ("Kai has 3 quarters and 4 dimes. How many cents is that?", "+ N0 N1", "115 cents"),
        ("Kai has 3 quarters and 4 dimes. How many coins is that?", "+ N0 N1", "7 coins"),
        ("A pier is 2 miles long. How many yards is that?", "* N0 5280", "3520 yards"),
        ("A foot has 12 inches. How many inches are in 5 feet?", "* N0 N1", "60 inches"),
        ("She works 7 hours a day for 5 days. How many hours is that?", "* N0 N1", "35 hours"),
        ("He jogs 4 days a week, 900 metres each time. How many metres is that?", "* N0 N1", "3600 metres"),
        ("一袋糖1千克200克，5袋重多少千克？", "* N0 N1", "6 千克"),
    ]);
}

#[test]
fn an_answer_carries_the_unit_of_its_working() {
    check(&[
        ("A yard is 7 m by 4 m. What is its area?", "* N0 N1", "28 m²"),
        ("A card is 7 cm by 4 cm. What is its perimeter?", "* + N0 N1 2", "22 cm"),
        ("A wheel has a radius of 3 cm. Find its area.", "* 3.14 * N0 N0", "9π cm²"),
        ("圆的半径是3米，求面积。", "* 3.14 * N0 N0", "1413/50 平方米"),
    ]);
}

#[test]
fn a_monthly_rate_meets_years_in_months() {
    check(&[("一份杂志每月8元，订3年要多少元？", "* N0 N1", "288 元")]);
}

#[test]
fn answers_that_are_not_a_number() {
    check(&[
        ("A show starts at 11:40 pm and lasts 35 minutes. When does it end?", "+ N0 N1", "15 Time"),
        ("A watch runs from 9:30 pm to 5:00 am. How many hours is that?", "- N1 N0", "15/2 hours"),
        ("冰场20:00关门，次日7:00开门，关了几小时？", "- N0 N1", "11 小时"),
        ("上午11时20分开始，过了1小时15分，结束时是几时几分？", "+ N0 N1", "755 Time"),
        ("There are 6 cats and 9 dogs. What is the ratio of cats to dogs?", "/ N0 N1", "2/3 Ratio"),
        ("Al has $20. Can he buy 3 hats at $7 each?", "<= * N1 N2 N0", "0 YesOrNo(false)"),
        (
            "Ines walks 9 km in 2 hours. Omar walks 12 km in 3 hours. Who is faster?",
            "max / N0 N1 / N2 N3",
            "9/2 Name(\"Ines\")",
        ),
        ("Each sale pays $35. What is the minimum number of sales to earn $450?", ">= * N0 x N1", "13"),
        ("What is 6 times 9? (A) 15 (B) 54 (C) 69", "* N0 N1", "54 Letter('B')"),
        ("Al has $50 and hats cost $7. At most how many hats can he buy?", "<= * N1 x N0", "7 hats"),
    ]);
}

#[test]
fn only_the_hours_between_two_times_are_a_duration() {
    let is_duration = |question: &str, prefix| {
        let text = format!("Al parks from 9:45 to 13:10 at $2 an hour. {question}");
        decide(&text, &[(prefix, 0.9)], [1.0, 0.0, 0.0]).ranked[0].working.answers[0].smaller_unit.is_some()
    };
    assert!(is_duration("How long is that?", "- N1 N0"));
    assert!(!is_duration("How many hours is that?", "- N1 N0"));
    assert!(!is_duration("How much does he pay?", "* - N1 N0 N2"));
    assert!(!is_duration("How much is that with a tip?", "+ * - N1 N0 N2 N2"));
}

#[test]
fn the_edge_of_a_range_is_given_only_when_asked_for() {
    check(&[
        ("Twice a number exceeds 18. What can the number be?", "> * N0 x N1", "9 Range(Greater)"),
        ("Twice a number is at least 18. Solve for the number.", ">= * N0 x N1", "9 Range(AtLeast)"),
        ("Twice a whole number exceeds 18. What is its smallest value?", "> * N0 x N1", "10"),
        ("Moss grows 2 cm a year. After how many years is it over 18 cm?", "> * N0 x N1", "10 years"),
        (
            "Moss grows 2 cm a year. After how many years is it over 18 cm? Give the range.",
            "> * N0 x N1",
            "9 years Range(Greater)",
        ),
        ("A jam sells for $4 and we want over $30. Fewest jams?", "> * N0 x N1", "8"),
        ("Bo has $28 and spends $4 a day. For how many days does it last?", "<= * N1 x N0", "7 days"),
        ("Bo has 61 marks and wants 150. What mark does he need?", ">= + N0 x N1", "89"),
        ("A van takes 8 people. Use an inequality to find the minimum number of vans for 30.", ">= * N0 x N1", "4"),
        ("A jam sells for $4. What is the fewest jams that bring in more than $30?", "> * N0 x N1", "8"),
        ("某数的3倍小于24，这个数应满足什么条件？", "< * N0 x N1", "8 Range(Less)"),
        ("每本3元，花的钱要少于24元，最多买几本？", "< * N0 x N1", "7 本"),
    ]);
}

#[test]
fn a_blank_or_a_command_may_ask_for_a_name() {
    check(&[
        ("小林4分钟跳360下，小周3分钟跳240下，（ ）跳得快。", "max / N1 N0 / N3 N2", "90 Name(\"小林\")"),
        ("红队得了48分，蓝队得了52分。哪队获胜？", "max N0 N1", "52 Name(\"蓝队\")"),
        (
            "Decide who is faster. Ines runs 9 km in 2 hours. Omar runs 12 km in 3 hours.",
            "max / N0 N1 / N2 N3",
            "9/2 Name(\"Ines\")",
        ),
    ]);
}

#[test]
fn the_question_picks_one_of_two_sides() {
    let sides = "= * x - N0 x N1";
    check(&[
        ("A rug's length and width add up to 11, and its area is 28. Find the length of the shorter side.", sides, "4"),
        ("A rug's length and width add up to 11, and its area is 28. What is its length?", sides, "7"),
        ("A rug's length and width add up to 11, and its area is 28. Find the length of each side.", sides, "4, 7"),
        ("长方形长与宽的和是11米，面积是28平方米，较长的边是多少米？", sides, "7 米"),
        ("长与宽的和是11，面积是28，求长方形的边长。", sides, "4, 7"),
        ("A number times 3 more than itself is 40. Find the smaller number.", "= * x + x N0 N1", "-8, 5"),
    ]);
}

#[test]
fn the_story_keeps_the_roots_that_it_admits() {
    check(&[
        (
            "A mat is 3 m longer than it is wide, with area 40 square m. How many metres wide is it?",
            "= * x + x N0 N1",
            "5 metres",
        ),
        ("A number times 3 more than itself is 40. Find the number.", "= * x + x N0 N1", "-8, 5"),
        ("原价100元，两次降价后是81元，平均每次降价百分之几？", "= * * N0 - 1 x - 1 x N2", "1/10"),
    ]);
}

#[test]
fn the_question_settles_which_way_to_round() {
    let (unsure, says_down) = ([0.6, 0.2, 0.2], [0.1, 0.1, 0.8]);
    let cases = [
        ("50人，每条船最多坐8人，至少需要几条船？", says_down, "7 条"),
        ("20米布，每件3米，最多能做几件？", unsure, "6 件"),
        ("50 eggs, 12 a box. How many full boxes are there?", unsure, "4 full boxes"),
        ("走50千米，每小时8千米，至少需要几小时？", unsure, "25/4 小时"),
        ("走50千米，每天8千米，至少需要几天？", says_down, "7 天"),
        ("有50个蛋，每盒装8个，需要几个盒子？", says_down, "7 个"),
        ("A kite is $50. Al saves $8 a week. After how many weeks can he buy it?", says_down, "7 weeks"),
        ("50 pies go to 8 stalls. How many pies each? Give your answer as a mixed number.", says_down, "25/4 pies"),
        ("有9元，两人分，每人多少元？", says_down, "9/2 元"),
        ("What is 7 over 3? Round to the nearest tenth.", unsure, "23/10"),
    ];
    for (text, roundings, expected) in cases {
        assert_eq!(
            told(&decide(text, &[("/ N0 N1", 0.9)], roundings).ranked[0].working.answers[0]),
            expected,
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn restating_a_quantity_in_another_unit_leaves_the_answer(a in 2..90i64, b in 2..90i64, ways in prop::array::uniform2(0..3usize)) {
        let length = |metres: i64, way: usize| [format!("{metres} m"), format!("{} cm", metres * 100), format!("{} mm", metres * 1000)][way].clone();
        let (first, second) = (length(a, ways[0]), length(b, ways[1]));
        for (question, prefix, expected) in [("How many metres round", "* + N0 N1 2", 2 * (a + b)), ("How many square metres", "* N0 N1", a * b)] {
            let ranking = decide(&format!("A plot is {first} by {second}. {question} is it?"), &[(prefix, 0.9)], [1.0, 0.0, 0.0]);
            prop_assert_eq!(&ranking.ranked[0].working.answers[0].value, &Value::Exact(integer(expected)));
        }
    }
}

#[test]
fn every_share_of_a_ratio_follows_from_one() {
    let shares = |text: &str, beam: &[(&str, f64)]| {
        let best = decide(text, beam, [1.0, 0.0, 0.0]).ranked.swap_remove(0);
        let answers = [&best.working].into_iter().chain(&best.other_shares).flat_map(|working| &working.answers);
        answers.map(told).chain(best.doubts.iter().map(|doubt| format!("{doubt:?}"))).join(", ")
    };
    let cases = [
        ("Share £60 in the ratio 2:3.", "* / N0 + N1 N2 N2", "24 £, 36 £"),
        ("A triangle's angles are in the ratio 2:3:4. Find the angles.", "* 180 / N1 + + N0 N1 N2", "40, 60, 80"),
        ("Numbers in the ratio 7:4 differ by 27. What are the numbers?", "* / N2 - N0 N1 N1", "63, 36"),
        ("把120本书按3:5分给五年级和六年级，两个年级各分得多少本？", "* N0 / N2 + N1 N2", "45 本, 75 本"),
        ("Al and Bo share 84 figs in the ratio 3:4. How many does each get?", "/ N0 + N1 N2", "12, SeveralQuestions"),
        ("Al and Bo share 84 figs in the ratio 3:4. How many does Bo get?", "* / N0 + N1 N2 N2", "48"),
        ("A rectangle's sides are 3:2 and its perimeter is 40. Find the sides.", "* / / N2 2 + N0 N1 N0", "12, 8"),
        ("一个长方形周长40米，两条边的比是3:2，两条边各是多少？", "* / N0 + N2 N3 N2", "24 米, SeveralQuestions"),
        ("Blue and red are mixed 2:3 in cans of 10. How much blue does each can get?", "* / N2 + N0 N1 N0", "4"),
    ];
    for (text, prefix, expected) in cases {
        assert_eq!(shares(text, &[(prefix, 0.9)]), expected, "{text}");
    }
    let swapped_system = [("; = + x y N0 = * N1 x * N2 y", 0.6), ("* / N0 + N1 N2 N2", 0.3)];
    assert_eq!(shares("Al and Bo share 84 figs in the ratio 3:4. How many does each get?", &swapped_system), "36, 48");
}

#[test]
fn an_answer_in_two_units_keeps_what_is_left_over() {
    let shown = |text: &str, prefix| {
        let best = decide(text, &[(prefix, 0.9)], [0.0, 0.5, 0.5]).ranked.swap_remove(0).working;
        crate::explain::display(&best.answers[0], &best, Problem::read(text).unwrap().language.unwrap())
    };
    let cases = [
        ("Ann is 58 inches tall and grows 5 inches. How tall is she in feet and inches?", "+ N0 N1", "5 feet 3 inches"),
        ("每天练琴45分钟，5天一共练了几小时几分钟？", "/ * N0 N1 60", "3小时45分钟"),
        ("假期有58天，是几个星期零几天？", "div N0 7", "8周2天"),
        (
            "How long do 100 km take at 70 km an hour, in hours and minutes? Round to the nearest minute.",
            "/ N0 N1",
            "1 hour 26 minutes",
        ),
    ];
    for (text, prefix, expected) in cases {
        assert_eq!(shown(text, prefix), expected);
    }
}

#[test]
fn a_request_may_say_which_way_to_round() {
    check(&[
        ("每个用铁皮6.1平方米，4个要用多少平方米？（得数保留整数，用进一法）", "* N0 N1", "25 平方米"),
        (
            "A 20 m rope is cut in 3. How many metres is a piece? Round down to the nearest tenth.",
            "/ N0 N1",
            "33/5 metres",
        ),
        ("把15克糖放进120克水中，糖与水的质量比是多少？", "/ N0 N1", "1/8 Ratio"),
    ]);
}

#[test]
fn a_temperature_may_fall_below_zero() {
    let beam = [("- N0 N1", 0.7), ("- N1 N0", 0.2)];
    assert_eq!(best("The temperature is 5 degrees and falls by 12. What is it then?", &beam), Ok("- N0 N1".into()));
    assert_eq!(best("Al has 5 figs and wants 12. How many does he lack?", &beam), Ok("- N1 N0".into()));
}

#[test]
fn a_story_that_cannot_have_happened_is_never_solved() {
    for text in [
        "Al puts -6 plums in each of 4 bags. How many plums is that?",
        "A mat is 9 feet long and -2 feet wide. What is its area?",
        "Each of 4 tents has 1.5 children in it. How many children are there?",
        "Of 40 eggs, 110% of them hatch. How many hatch?",
        "Of 30 pupils, 1/4 walk. How many pupils walk?",
        "种了200棵树，成活率是110%，成活了多少棵？",
        "每盒有-6支笔，4盒一共有多少支？",
        "有6个小组，每组2.5人，一共有多少人？",
    ] {
        assert_eq!(best(text, &[("* N0 N1", 0.99)]), Err(Reason::NoSolution), "{text}");
    }
    for text in [
        "A diver's depth changes by -6 metres in each of 4 minutes. What is the change in all?",
        "A stock moves -3 dollars on each of 5 days. How far does it move in all?",
        "There are 4 homes, with an average of 2.4 people. How many people is that?",
        "Al had 40 hens. Now he has 110% of that number. How many has he?",
        "去年种了200棵树，今年种的是去年的110%，今年种了多少棵？",
    ] {
        assert!(best(text, &[("* N0 N1", 0.99)]).is_ok(), "{text}");
    }
}
