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
    judged(problem, key, &Work { answer: Some(answer.into()), ..Work::default() }).verdict
}

/// A case of `workings.txt`.
fn work_of(case: &str) -> Work {
    let (lines, answer) = case.split_once(" => ").map_or((case, None), |(lines, answer)| (lines, Some(answer.into())));
    let working = lines.trim_end_matches(" ...").split(" // ").map(String::from).collect();
    Work { answer, working, is_partial: lines.ends_with(" ...") }
}

/// Runs the cases of one kind in a table. `judge` takes a problem, a key and a case.
fn check_kind(table: &str, wanted: &str, judge: impl Fn(&str, &str, &str) -> String) {
    let (mut kind, mut problem, mut key, mut count, mut faults) = ("", "", "", 0, Vec::new());
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(": ").unwrap() {
            ("kind", text) => kind = text,
            ("problem", text) => problem = text,
            ("key", text) => key = text,
            (expected, cases) if kind == wanted => {
                for case in cases.split(" | ") {
                    let found = judge(problem, key, case);
                    count += 1;
                    faults.extend((found != expected).then(|| format!("{case} for {key}: {found}, not {expected}")));
                }
            }
            _ => {}
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

fn told_of_answer(problem: &str, key: &str, answer: &str) -> String {
    json!(answered(problem, key, answer)).as_str().unwrap().to_owned()
}

fn told_of_working(problem: &str, key: &str, case: &str) -> String {
    let found = judged(problem, key, &work_of(case));
    let fields = [json!(found.verdict), json!(found.first_wrong_line), json!(found.mistake)];
    fields.iter().filter(|field| !field.is_null()).join(" ").replace('"', "")
}

/// A test for each kind of a table.
macro_rules! kinds {
    ($table:literal, $judge:ident: $($kind:ident)+) => {
        $(#[test]
        fn $kind() {
            check_kind(include_str!($table), stringify!($kind), $judge);
        })+
    };
}

kinds! { "answers.txt", told_of_answer:
    plain_answers answer_then_bracketed_working clock_time_answer common_units fraction_words
    keys_that_are_not_numbers labels_of_unknowns negative_answers number_words operator_beside_answer
    unsolved_equation pi_and_surds rates remainder_in_words scientific_notation significant_figures unit_of_result
    two_units shares_as_a_ratio rounding_one_way
}
kinds! { "workings.txt", told_of_working:
    plain_working slips_in_words miscopied_number right_answer_wrong_working unfinished equations minus_before_power
    units_in_working working_to_a_time
}

#[test]
fn the_standing_holds_what_is_reached_above_the_first_wrong_line() {
    let problem = Problem::read("Twice a number plus 6 lots of 3 is 40. What is it?").unwrap();
    let key = Key::read(&["11".into()], &problem).unwrap();
    let found = standing(&problem, &work_of("6 × 3 = 18 // 2x + 18 = 40 // 2x = 58 // x = 29").working, &key);
    assert_eq!((found.wrong, found.is_finished), (Some((2, Mistake::ArithmeticSlip)), false));
    assert_eq!((found.values, found.equations.len()), (vec![crate::math::integer(18)], 1));
    assert!(standing(&problem, &work_of("40 - 18 = 22 // 22 ÷ 2 = 11").working, &key).is_finished);
}

#[test]
fn nothing_is_judged_without_a_key() {
    let work = Work { answer: Some("7".into()), working: vec!["1 + 1 = 3".into()], is_partial: false };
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
    fn each_leading_part_of_a_right_working_is_on_track(
        numbers in prop::collection::vec(2..60i64, 3..7),
        moves in prop::collection::vec((0..4usize, 0..6usize, 0..6usize), 5),
    ) {
        let problem = format!("The cards show {}. What is the score?", numbers.iter().join(" and "));
        let (mut open, mut lines) = (numbers.into_iter().map(crate::math::integer).collect_vec(), Vec::new());
        for (operator, first, second) in moves.into_iter().take(open.len() - 1) {
            let (left, right) = (open.remove(first % open.len()), open.remove(second % open.len()));
            let (sign, result) = match operator {
                0 if left > right => ('-', &left - &right),
                1 => ('×', &left * &right),
                2 => ('÷', &left / &right),
                _ => ('+', &left + &right),
            };
            lines.push(format!("({left}) {sign} ({right}) = {result}"));
            open.push(result);
        }
        for end in 1..=lines.len() {
            let work = Work { answer: None, working: lines[..end].to_vec(), is_partial: true };
            // A line may come to the key's value by chance.
            let has_key = lines[..end].iter().any(|line| line.ends_with(&format!("= {}", open[0])));
            let verdict = judged(&problem, &open[0].to_string(), &work).verdict;
            prop_assert!(verdict == Verdict::Correct && has_key || verdict == Verdict::OnTrack && end < lines.len(), "{:?} {:?}", verdict, work.working);
        }
    }

    #[test]
    fn no_work_causes_a_panic(
        lines in prop::collection::vec("[0-9xy =+*/():<$√π%.,r^≈余半点-]{0,14}", 1..4),
        key in prop::sample::select(vec!["7.4", "0", "7 r 2", "0:3", "4:05 pm", "x > 0", "yes & 2", "B"]),
        is_partial: bool,
    ) {
        for answer in [lines.first().cloned(), None] {
            let work = Work { answer, working: lines.clone(), is_partial };
            prop_assert!(!judged("Share 0 or 37 figs among 5.", key, &work).feedback.is_empty());
        }
    }
}
