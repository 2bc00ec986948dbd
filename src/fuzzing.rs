//! What `fuzz/run` feeds its inputs to. No input may panic, and the reader's spans must hold.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::engine::direct;
use crate::language::Language;
use crate::solver;
use crate::text::{Problem, QUANTITY_MARK, Quantity};
use crate::tutor::{self, Key, Work};

/// A problem for each kind of key.
const LESSONS: [(&str, &str); 8] = [
    ("A van drives 55 km an hour for 4 hours. How far does it go?", "220 km"),
    ("Pens are $1.25 each. Ivy takes 6 and pays with $20. What change is due?", "$12.50"),
    ("Two numbers add to 31 and differ by 7. Find both.", "x = 19, y = 12"),
    ("A cake goes in at 2:35 pm and bakes for 50 minutes. When is it done?", "15:25"),
    ("There are 6 cats and 9 dogs. What is the ratio of cats to dogs?", "2:3"),
    ("Divide 47 by 6. Give the quotient and the remainder.", "7 r 5"),
    ("A circle has a radius of 5 cm. Find its area. (A) 25π (B) 10π", "A"),
    ("Ann runs 100 m in 15 seconds and Raj in 14 seconds. Who is faster?", "Raj"),
];

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("SHOWWORK_FUZZ").unwrap_or_default());
static READ: LazyLock<[(Problem, Option<Key>); 8]> = LazyLock::new(|| {
    LESSONS.map(|(text, key)| {
        let problem = Problem::read(text).expect("a lesson is within the limits");
        let key = Key::read(&[key.to_owned()], &problem);
        (problem, key)
    })
});

fn reader(text: &str) {
    let sent = text.chars().collect_vec();
    for problem in [Problem::read(text), Problem::read_fragment(text, None)].into_iter().flatten() {
        assert_eq!(problem.masked.matches(QUANTITY_MARK).count(), problem.quantities.len());
        assert!(problem.quantities.is_sorted_by(|first, second| first.span.end <= second.span.start));
        for quantity in &problem.quantities {
            assert!(!quantity.span.is_empty());
            assert_eq!(quantity.text, String::from_iter(&sent[quantity.span.clone()]));
        }
    }
}

/// As a teacher's expression, and as a problem that is already maths.
fn expression(text: &str, problem: &Problem) {
    if let Ok(expression) = solver::bind(text, problem)
        && expression.outcome(&problem.values()).is_ok()
    {
        direct::equation_moves(&expression, &problem.quantities.iter().map(Quantity::spelled).collect_vec(), &[]);
    }
    if let Ok(bare) = Problem::read(text) {
        direct::proposals(&bare);
    }
}

/// Gives `text` to the parser that `SHOWWORK_FUZZ` names.
pub fn fuzz(text: &str) {
    let (problem, key) = &READ[text.len() % LESSONS.len()];
    let check = |work| drop(tutor::check(problem, &work, key.as_ref(), Language::En));
    match TARGET.as_str() {
        "reader" => reader(text),
        "expression" => expression(text, problem),
        "answer" => {
            Key::read(&[text.to_owned()], problem);
            check(Work { answer: Some(text.to_owned()), ..Work::default() });
        }
        "working" => {
            let working = text.lines().take(tutor::MAX_LINES).map(String::from).collect();
            check(Work { answer: None, working, is_partial: text.ends_with('\n') });
        }
        other => panic!("there is no fuzz target {other:?}"),
    }
}
