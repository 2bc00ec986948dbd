//! Random sums and equations.

use itertools::Itertools;
use num_traits::Zero;
use proptest::prelude::*;

use super::parse;
use super::term::Relation;
use super::tests::{answer, moves};
use crate::math::{Outcome, Rational, integer, parse_number};

#[derive(Debug, Clone)]
enum Sum {
    Whole(i32),
    Tenths(i32),
    Fraction(i32, i32),
    Mixed(i32, i32),
    Square(Box<Sum>),
    Binary(usize, Box<Sum>, Box<Sum>),
}

/// The four signs in each way of writing.
const SIGNS: [[&str; 4]; 6] = [
    ["+", "-", "*", " / "],
    [" + ", " − ", " x ", " ÷ "],
    ["＋", "－", "×", "÷"],
    ["+", "-", r"\cdot ", r"\div "],
    [" plus ", " minus ", " times ", " divided by "],
    ["加", "减", "乘", "除以"],
];
const FRAMES: [&str; 6] = ["#", "Work out #.", "计算：#＝（　）", "$#$", "What is #?", "#等于多少？"];
const LATEX: usize = 3;

impl Sum {
    fn value(&self) -> Option<Rational> {
        Some(match self {
            Self::Whole(whole) => integer(*whole),
            Self::Tenths(tenths) => integer(*tenths) / integer(10),
            Self::Fraction(over, under) => integer(*over) / integer(*under),
            Self::Mixed(whole, under) => integer(*whole) + integer(*under).recip(),
            Self::Square(base) => base.value()?.pow(2),
            Self::Binary(sign, left, right) => match (sign, left.value()?, right.value()?) {
                (0, a, b) => a + b,
                (1, a, b) => a - b,
                (2, a, b) => a * b,
                (_, a, b) => (!b.is_zero()).then(|| a / b)?,
            },
        })
    }

    /// With brackets only where it binds less tightly than `level`.
    fn written(&self, way: usize, level: usize) -> String {
        let (text, own) = match self {
            Self::Whole(whole) => (whole.to_string(), if *whole < 0 { 0 } else { 3 }),
            Self::Tenths(tenths) => (format!("{}.{}", tenths / 10, tenths % 10), 3),
            Self::Fraction(over, under) if way == LATEX => (format!(r"\frac{{{over}}}{{{under}}}"), 2),
            Self::Fraction(over, under) => (format!("{over}/{under}"), 2),
            Self::Mixed(whole, under) if way == LATEX => (format!(r"{whole}\frac{{1}}{{{under}}}"), 2),
            Self::Mixed(whole, under) => (format!("{whole}{}1/{under}", if way % 3 == 2 { "又" } else { " " }), 2),
            Self::Square(base) => (base.written(way, 3) + ["^2", "²", "²", "^{2}", " squared", "²"][way], 2),
            Self::Binary(sign, left, right) => {
                (left.written(way, sign / 2) + SIGNS[way][*sign] + &right.written(way, sign / 2 + 1), sign / 2)
            }
        };
        if own < level { format!("({text})") } else { text }
    }
}

fn sums() -> impl Strategy<Value = Sum> {
    let leaf = prop_oneof![
        (-20..99).prop_map(Sum::Whole),
        (1..999).prop_map(Sum::Tenths),
        (1..12, 2..12).prop_map(|(over, under)| Sum::Fraction(over, under)),
        (1..9, 2..9).prop_map(|(whole, under)| Sum::Mixed(whole, under)),
    ];
    let binary = |(sign, left, right)| Sum::Binary(sign, Box::new(left), Box::new(right));
    let operand = leaf.prop_recursive(2, 6, 2, move |inner| {
        prop_oneof![1 => inner.clone().prop_map(|base| Sum::Square(Box::new(base))), 4 => (0..4usize, inner.clone(), inner).prop_map(binary)]
    });
    (0..4usize, operand.clone(), operand).prop_map(binary)
}

/// Each is true at x = r. A capital is a number, and K the number that makes it so.
const EQUATIONS: [&str; 12] = [
    "Ax + B = K",
    "A(x + B) - Cx = K",
    "K - Ax = Bx - C(2 - x)",
    "(x + A)/B - x/C = K",
    "0.5x + A = K - (x - B)",
    "A/(x + 20) + B = K",
    "Ax² + Bx = K",
    "(x + A)(Bx - C) = K",
    "(x - A)^2 = K",
    "x + A/(x + 20) = K",
    "K = Ax^2",
    "A(B - x) < Cx/2 + K",
];

fn outcomes(lines: &[String]) -> Vec<String> {
    let outcome = |line: &String| {
        let relation = parse::chain(line).unwrap_or_else(|| panic!("{line}")).relations().next().unwrap();
        match relation.term().expression(&['x'], &[]).outcome(&[]).unwrap() {
            Outcome::Solutions(solutions) => solutions.concat().iter().map(|value| format!("{value:?}")).collect(),
            range => vec![format!("{range:?}")],
        }
    };
    lines.iter().flat_map(outcome).sorted().dedup().collect()
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_sum_gives_its_exact_value_however_it_is_written(sum in sums(), way in 0..6usize) {
        let text = FRAMES[way].replace('#', &sum.written(way, 0));
        let Some(value) = sum.value() else { return Ok(()) };
        prop_assert_eq!(parse_number(&answer(&text)), Some(value.clone()), "{}", text);
        for line in moves(&text).iter().flat_map(|one| &one.equations) {
            prop_assert_eq!(parse::known(&line.replace('²', "^2")).and_then(|term| term.exact()), Some(value.clone()), "{} in {}", line, text);
        }
    }

    #[test]
    fn each_step_of_an_equation_keeps_its_solutions(shape in 0..12usize, numbers in prop::array::uniform3(2..9), root in -9..9i32) {
        let text = ('A'..).zip(numbers).fold(EQUATIONS[shape].to_owned(), |text, (name, number): (char, i32)| text.replace(name, &number.to_string()));
        let sides = parse::chain(&text.replace('K', "k").replace('²', "^2")).unwrap().relations().next().unwrap();
        let at_root = sides.substituted('x', &super::term::Term::decimal(integer(root)));
        let constant = Relation::equation(at_root.left, at_root.right).term().expression(&['k'], &[]).outcome(&[]).unwrap().values().remove(0).nearest();
        // "(2) - x" may be exercise 2.
        let is_plain = constant.is_integer() && constant >= integer(0);
        let text = text.replace('K', &if is_plain { constant.to_string() } else { format!("({constant})") });
        let found = answer(&text);
        prop_assume!(found != "many_solutions");
        prop_assert!(found.split([',', ' ']).any(|own| own == root.to_string()), "{}: {}", text, found);
        let expected = outcomes(&[text.replace('²', "^2")]);
        for step in moves(&text) {
            let lines = step.equations.iter().map(|line| line.replace('²', "^2")).collect_vec();
            prop_assert_eq!(&outcomes(&lines), &expected, "{:?} in {}", lines, text);
        }
    }

    #[test]
    fn no_text_makes_it_panic(pieces in prop::collection::vec(prop::sample::select(PIECES.split('~').collect_vec()), 1..9)) {
        let text = pieces.concat();
        prop_assume!(crate::text::Problem::read(&text).is_ok());
        prop_assert!(!answer(&text).is_empty());
    }
}

const PIECES: &str = "0~1~2/3~1.5~x~y~□~+~-~×~÷~/~^~=~=~<~(~)~|~√~%~:~, ~ of ~ km~的~mean of ~ to 2 dp";
