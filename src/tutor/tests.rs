use itertools::Itertools;
use proptest::prelude::*;
use serde_json::json;

use super::*;

fn judged(problem: &str, key: &str, work: &Work) -> Judgement {
    let problem = Problem::read(problem).unwrap();
    let key =
        Key::read(&key.split(" & ").map(String::from).collect_vec(), &problem).unwrap_or_else(|| panic!("key {key}"));
    check(&problem, work, Some(&key), Language::En)
}

fn answered(problem: &str, key: &str, answer: &str) -> Verdict {
    judged(problem, key, &Work { answer: Some(answer.into()), working: Vec::new() }).verdict
}

#[test]
fn the_table_of_answers() {
    let (mut problem, mut key, mut count, mut faults) = ("", "", 0, Vec::new());
    for line in include_str!("answers.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(": ").unwrap() {
            ("problem", text) => problem = text,
            ("key", text) => key = text,
            (verdict, answers) => {
                for answer in answers.split(" | ") {
                    let found = json!(answered(problem, key, answer));
                    count += 1;
                    faults.extend((found != verdict).then(|| format!("{answer} for {key}: {found}, not {verdict}")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count >= 200, "{count}");
}

#[test]
fn working_is_followed_line_by_line() {
    let pears = ("Bo, who is 9, has 3 boxes of 14 pears and eats 5. How many pears are left?", "37");
    let walk = ("She walks 2 km and then 300 m. How many metres is that?", "2300");
    let buses = ("50人乘车，每辆坐12人，至少要几辆？", "5");
    let share = ("把37本书分给5个班，每班几本，还剩几本？", "7 r 2");
    let number = ("Twice a number plus 3 is 11. What is it?", "4");
    let shirt = ("A shirt costs $80. It is 25% off. What is the sale price?", "$60");
    let cases: &[((&str, &str), &[&str], &str)] = &[
        (pears, &["14 × 3 = 42", "42 - 5 = 37"], "correct null null"),
        (
            pears,
            &["14 + 14 + 14 = 42 pears", "", "42 − 5 = 37", "Check: 37 + 5 = 42", "42 ÷ 3 = 14"],
            "correct null null",
        ),
        (pears, &["Step 1: 3 boxes x 14 pears = 42", "2) 42-5", "So he has 37 pears left."], "correct null null"),
        (pears, &["3*14 = 42 - 5 = 37"], "correct null null"),
        (pears, &["3 × 14 - 5", "= 42 - 5", "= 37"], "correct null null"),
        (pears, &["14 - 5 = 9", "2 × 14 = 28", "28 + 9 = 37"], "correct null null"),
        (pears, &["14×3=42", "42-5=37", "验算：37+5=42"], "correct null null"),
        (pears, &["1.14×3=42（个）", "2.42-5=37（个）"], "correct null null"),
        (pears, &["- 14 x 3 = 42", "- 42 take away 5 = 37"], "correct null null"),
        (pears, &["14 x 3 = 42", "- 5 = 37"], "correct null null"),
        (pears, &["14 x 3 = 42 -> 42 - 5 = 37"], "correct null null"),
        (pears, &["14×3=42（个）", "42-5=37（个）", "答：还剩3个。"], "incorrect null null"),
        (pears, &["（1）14×3=32", "（2）32-5=37"], "incorrect 0 arithmetic_slip"),
        (pears, &["14×3=32（个），32-5=37（个）"], "incorrect 0 arithmetic_slip"),
        (pears, &["p = 14 x 3 - 5", "p = 36"], "incorrect 1 arithmetic_slip"),
        (pears, &["42 - 5 = 37 kg"], "wrong_unit null null"),
        (("Sam has 12 figs and eats 5. How many are left?", "7"), &["5 + 7 = 12"], "correct null null"),
        (("去年20万元，今年增加10%，今年多少万元？", "22"), &["20×1.1=22万元"], "correct null null"),
        (shirt, &["10% = 8", "5% = 4", "25% = 20", "80 - 20 = 60"], "correct null null"),
        (("Of £5, £2.25 is spent. How much is left?", "£2.75"), &["500 - 225 = 275"], "correct null null"),
        (("12 of 30 walk. What percent?", "40%"), &["12 out of 30 = 2/5 = 40%"], "correct null null"),
        (number, &["Try 3: 2 x 3 + 3 = 9 no", "Try 4: 2 x 4 + 3 = 11 yes", "It is 4"], "correct null null"),
        (pears, &["42 - 5 = 37", "So the 3 boxes have 73 pears."], "incorrect null null"),
        (shirt, &["80 - 25% = 60"], "correct null null"),
        (shirt, &["25% of 80 = 25", "80 - 25 = 55"], "incorrect 0 arithmetic_slip"),
        (walk, &["300 m = 0.3 km", "2 + 0.3 = 2.3(km) = 2300(m)"], "correct null null"),
        (buses, &["50 ÷ 12 = 4.16", "所以5辆"], "correct null null"),
        (share, &["5 x 7 = 35", "37 - 35 = 2"], "correct null null"),
        (number, &["2a + 3 = 11", "2a = 8", "a = 4"], "correct null null"),
        (pears, &["14 × 3 = 32", "32 - 5 = 27"], "incorrect 0 arithmetic_slip"),
        (pears, &["14 × 3 = 42", "42 - 5 = 38"], "incorrect 1 arithmetic_slip"),
        (pears, &["3 × 14 - 5", "= 41 - 5", "= 36"], "incorrect 1 arithmetic_slip"),
        (pears, &["14 × 3 = 42", "5 - 42 = -37"], "incorrect 1 swapped_operands"),
        (pears, &["14 + 3 = 17", "17 - 5 = 12"], "incorrect 0 wrong_operation"),
        (pears, &["14 × 3 = 42"], "incorrect null missed_last_step"),
        (pears, &["14 × 3 = 42", "42 - 5 + 9 = 46"], "incorrect 1 unneeded_number"),
        (pears, &["100 + 1 = 101"], "incorrect null null"),
        (pears, &["I do not know"], "unreadable null null"),
        (walk, &["2 km = 2000 m", "2000 + 300 = 2300"], "correct null null"),
        (walk, &["2 km + 300 m = 2300 m"], "correct null null"),
        (walk, &["2 km = 200 m", "200 + 300 = 500"], "incorrect 0 arithmetic_slip"),
        (walk, &["2 + 300 = 302"], "incorrect 0 missed_unit_conversion"),
        (buses, &["50÷12=4（辆）……2（人）", "4+1=5（辆）"], "correct null null"),
        (buses, &["50÷12≈5（辆）", "答：至少要5辆。"], "correct null null"),
        (share, &["37÷5=7……2"], "correct null null"),
        (share, &["37÷5=7……3"], "incorrect 0 arithmetic_slip"),
        (number, &["2x + 3 = 11", "2x = 8", "x = 4"], "correct null null"),
        (number, &["2x + 3 = 11", "2x = 14", "x = 7"], "incorrect 1 arithmetic_slip"),
    ];
    let faults = cases.iter().filter_map(|((problem, key), lines, expected)| {
        let found =
            judged(problem, key, &Work { answer: None, working: lines.iter().map(ToString::to_string).collect() });
        let found = [json!(found.verdict), json!(found.first_wrong_line), json!(found.mistake)]
            .iter()
            .join(" ")
            .replace('"', "");
        (found != *expected).then(|| format!("{lines:?}: {found}, not {expected}"))
    });
    assert_eq!(faults.collect_vec(), [""; 0]);
}

#[test]
fn nothing_is_judged_without_a_key() {
    let work = Work { answer: Some("7".into()), working: vec!["1 + 1 = 3".into()] };
    assert_eq!(
        check(&Problem::read("What is 3 and 4?").unwrap(), &work, None, Language::En).verdict,
        Verdict::CannotJudge
    );
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn any_rendering_of_the_key_is_correct_and_no_other_whole_number_is(key in 1..2_000_000u64, gap in prop_oneof![1..3u64, 1..5000u64]) {
        let renderings = |n: u64| {
            let wide: String = n.to_string().chars().map(|c| char::from_u32(c as u32 + 0xfee0).unwrap()).collect();
            [
                format!("{n}"), format!("{n}.00"), format!("x = {n}"), format!("{n} m"), format!("答：{n}米。"), wide,
                format!("{}/3", 3 * n), format!("{n}00 cm"), format!("{}.{:03} km", n / 1000, n % 1000), format!("{n}00%"),
            ]
        };
        let problem = "How many metres is the road?";
        for (right, wrong) in renderings(key).iter().zip(renderings(key + gap)) {
            prop_assert_eq!(answered(problem, &key.to_string(), right), Verdict::Correct, "{}", right);
            prop_assert_ne!(answered(problem, &key.to_string(), &wrong), Verdict::Correct, "{}", wrong);
        }
    }

    #[test]
    fn no_work_causes_a_panic(lines in prop::collection::vec("[0-9x =+*/()%.,r^≈余半-]{0,14}", 1..4)) {
        let work = Work { answer: lines.first().cloned(), working: lines };
        prop_assert!(!judged("Share 0 or 37 figs among 5.", "7.4", &work).feedback.is_empty());
    }
}
