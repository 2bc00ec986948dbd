//! Model-written problems, each with its equations and the answers in the order asked.

use itertools::Itertools;

use super::describe;
use crate::solver::given::bind;
use crate::text::Problem;

fn check(cases: &[(&str, &str, &str)]) {
    let faults = cases.iter().filter_map(|(text, equations, expected)| {
        let problem = Problem::read(text).unwrap();
        let system = bind(equations, &problem).unwrap();
        let values = system.solve(&problem.values()).unwrap();
        let unknowns = describe(&problem, &problem.words(), &system, &values);
        let told = |at: &usize| format!("{} {}", unknowns.labels[*at].as_deref().unwrap_or("?"), values[*at].to_f64());
        let found = unknowns.asked.as_ref().map_or("unclear".into(), |asked| asked.iter().map(told).join(", "));
        (found != *expected).then(|| format!("{text}\n  {found}, not {expected}; {:?}", unknowns.labels))
    });
    let faults = faults.collect_vec();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn rates_name_the_unknowns() {
    let seats = "9 * x + 5 * y = 140; x + y = 20";
    let uneven = "9 * x + 5 * y = 128; x + y = 20";
    check(&[
        (
            "Adult tickets cost $9 and child tickets cost $5. 20 tickets made $128. How many child tickets were sold?",
            uneven,
            "child tickets 13",
        ),
        (
            "A fair charges $9 for an adult and $5 for a child. 20 people paid $128. How many children and how many adults came?",
            uneven,
            "child 13, adult 7",
        ),
        (
            "Roses are $9 each and lilies are $5 each. Jo buys 20 flowers for $128. How many of each does she buy?",
            uneven,
            "Roses 7, lilies 13",
        ),
        ("Some seats cost $9 and some cost $5. 20 seats cost $140. How many $5 seats are there?", seats, "$5 10"),
        (
            "3 pens and 5 pads cost $21. 6 pens and 4 pads cost $24. Find the price of a pad and of a pen.",
            "3x + 5y = 21; 6x + 4y = 24",
            "pads 3, pens 2",
        ),
        (
            "成人票每张9元，儿童票每张5元，买20张票共用128元。儿童票和成人票各买了多少张？",
            uneven,
            "儿童票 13, 成人票 7",
        ),
        ("3支钢笔和5支铅笔共21元，6支钢笔和4支铅笔共24元。每支铅笔多少元？", "3x + 5y = 21; 6x + 4y = 24", "铅笔 3"),
    ]);
}

#[test]
fn common_knowledge_names_the_unknowns() {
    let legs = "x + y = 35; 2x + 4y = 94";
    check(&[
        (
            "A farm has rabbits and hens, with 35 heads and 94 legs. How many of each are there?",
            legs,
            "rabbits 12, hens 23",
        ),
        ("笼子里有鸡和兔，共35个头，94只脚。兔和鸡各有多少只？", legs, "兔 12, 鸡 23"),
        (
            "A jar has 30 nickels and dimes worth $2.10. How many dimes are there?",
            "x + y = 30; 0.05x + 0.1y = 2.1",
            "dimes 12",
        ),
    ]);
}

#[test]
fn comparisons_name_the_unknowns() {
    check(&[
        (
            "A desk and a lamp cost $90. The desk costs 4 times as much as the lamp. What does the lamp cost?",
            "x + y = 90; x = 4y",
            "lamp 18",
        ),
        (
            "Ann is 6 years younger than James. Their ages add up to 40. How old is each?",
            "x + y = 40; x - y = 6",
            "Ann 17, James 23",
        ),
        (
            "A club of 41 has 7 more girls than boys. How many boys and how many girls are in it?",
            "x + y = 41; x - y = 7",
            "boys 17, girls 24",
        ),
        (
            "The length of a yard is 3 m less than twice its width. Its perimeter is 54 m. Find the width and length.",
            "2 * (x + y) = 54; x = 2y - 3",
            "width 10, length 17",
        ),
        ("果园里桃树和梨树共90棵，桃树是梨树的4倍。梨树和桃树各有多少棵？", "x + y = 90; x = 4y", "梨树 18, 桃树 72"),
        ("甲、乙共有40本书，甲比乙少6本。乙有多少本？", "x + y = 40; y - x = 6", "乙 23"),
    ]);
}

#[test]
fn size_picks_among_nameless_unknowns() {
    let pair = "x + y = 40; x - y = 6";
    check(&[
        (
            "The sum of two numbers is 40 and their difference is 6. What is the smaller number?",
            pair,
            "smaller number 17",
        ),
        ("The sum of two numbers is 40 and their difference is 6. Find the numbers.", pair, "? 23, ? 17"),
        ("A boat makes 40 km/h downstream and 6 km/h upstream. Find the speed of the current.", pair, "current 17"),
    ]);
}

#[test]
fn no_part_of_a_question_is_dropped_or_made_up() {
    check(&[
        (
            "Jo invests $900, some at 5% and some at 8%, and earns $63. How much is at 8%? At 5%?",
            "x + y = 900; 0.05x + 0.08y = 63",
            "8% 600, 5% 300",
        ),
        (
            "A hat and a scarf cost $50. The hat costs $8 less than the scarf. What is the price of the hat, in dollars?",
            "x + y = 50; y - x = 8",
            "hat 21",
        ),
        (
            "Two numbers add up to 40. The first number is 6 more than the second. Find the numbers.",
            "x + y = 40; x - y = 6",
            "first number 23, second 17",
        ),
        (
            "Ann is 6 years older than her sister Bea. Their ages add up to 40. How old are both sisters?",
            "x + y = 40; x - y = 6",
            "Ann 23, sister Bea 17",
        ),
        (
            "The first player hit 6 more runs than the second player. They hit 40 in all. How many did each player hit?",
            "x + y = 40; x - y = 6",
            "first player hit 23, second player 17",
        ),
    ]);
}

#[test]
fn a_question_about_something_else_is_not_answered_by_the_unknowns() {
    check(&[
        (
            "The sum of two numbers is 40 and their difference is 6. What is their product?",
            "x + y = 40; x - y = 6",
            "unclear",
        ),
        (
            "Ann is 6 years older than Bo. Their ages add up to 40. How old will Bo be in 9 years?",
            "x + y = 40; x - y = 6",
            "unclear",
        ),
        (
            "Roses are $9 each and lilies are $5 each. 20 flowers cost $128. How much did the roses cost?",
            "9x + 5y = 128; x + y = 20",
            "unclear",
        ),
        ("The sum of three consecutive integers is 48. Find the integers.", "x + x + 1 + x + 2 = 48", "unclear"),
        (
            "Two tanks hold 40 litres, and differ by 6. How much is in the blue tank?",
            "x + y = 40; x - y = 6",
            "unclear",
        ),
    ]);
}
