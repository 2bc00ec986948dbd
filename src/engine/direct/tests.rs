//! Texts and what comes of them, without a model.

use itertools::Itertools;

use super::*;
use crate::engine::{Certain, Chosen, Support};
use crate::language::Language;
use crate::math::{Expression, Outcome, Spelled, Token, Value, integer, parse_infix, rounded};
use crate::text::{Asked, Form};

fn number(value: &Value, certain: &Certain) -> String {
    let question = certain.question.as_ref().unwrap();
    let exact = match (value, question.places) {
        (_, Some(places)) => rounded(&value.nearest(), places),
        (Value::Closed(form), _) => return form.to_string(),
        _ => value.nearest(),
    };
    let text = match question.form.unwrap_or(Form::Decimal) {
        _ if question.asked == Asked::Ratio => format!("{}:{}", exact.numer(), exact.denom()),
        Form::Decimal => Spelled::Decimal(exact).text(),
        Form::Fraction => Spelled::Fraction(exact).text(),
        Form::Mixed => crate::math::mixed(&exact),
        Form::Percent => Spelled::Percent(exact).text(),
    };
    [text].iter().chain(&question.unit).join(" ")
}

fn told(proposal: &Proposal, problem: &Problem) -> String {
    let Support::Certain(certain) = &proposal.support else { panic!("a guess") };
    // The prefix must be one that a client can read back.
    let prefix =
        proposal.expression.prefix().iter().map(|token| token.to_string().parse::<Token>().unwrap()).collect_vec();
    let outcome = Expression::from_prefix(&prefix).unwrap().outcome(&problem.values());
    for (one, language) in itertools::iproduct!(&certain.moves, Language::ALL) {
        assert!(!one.message.text(language).starts_with("direct-"));
    }
    match (certain.refusal.map_or_else(|| outcome.map_err(Reason::from), Err), &certain.chosen) {
        (Err(reason), _) => serde_json::json!(reason).as_str().unwrap().to_owned(),
        (_, Some(Chosen::Name(name))) => name.clone(),
        (_, Some(Chosen::Option(letter, _))) => letter.to_string(),
        _ if !problem.question.options.is_empty() => "no option".to_owned(),
        (Ok(Outcome::Truth(holds)), _) => if holds { "yes" } else { "no" }.to_owned(),
        (Ok(Outcome::Range(..)), _) if certain.rounding.is_some() => {
            certain.moves.last().unwrap().equations[0][4..].to_owned()
        }
        (Ok(Outcome::Range(operator, bound)), _) => format!("{} {} {bound}", certain.letters[0], operator.symbol()),
        (Ok(outcome), _) => {
            let count = certain.letters.len().max(1);
            let is_asked = |at: usize| certain.asked.as_ref().is_none_or(|asked| asked.contains(&(at % count)));
            outcome
                .values()
                .iter()
                .enumerate()
                .filter(|(at, _)| is_asked(*at))
                .map(|(_, value)| number(value, certain))
                .join(", ")
        }
    }
}

pub fn answer(text: &str) -> String {
    let problem = Problem::read(text).unwrap();
    proposals(&problem).map_or("nothing".to_owned(), |all| all.iter().map(|one| told(one, &problem)).join("; "))
}

pub fn moves(text: &str) -> Vec<crate::engine::Move> {
    let Support::Certain(certain) = proposals(&Problem::read(text).unwrap()).expect(text).remove(0).support else {
        panic!()
    };
    certain.moves
}

#[test]
fn texts_get_their_answers() {
    let cases = include_str!("cases.txt").lines().filter_map(|line| line.rsplit_once(" => "));
    let faults = cases.filter_map(|(text, expected)| {
        let found = answer(&text.replace(r"\n", "\n"));
        (found != expected).then(|| format!("{text}: {found}, not {expected}"))
    });
    let faults = faults.collect_vec();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_working_is_a_teachers() {
    let cases = [
        ("20 - 2 × (3 + 4)", "20 - 2 × 7 | 20 - 14 | 6"),
        ("1/2 + 1/6", "3/6 + 1/6 | 4/6 | 2/3"),
        ("3/4 ÷ 1 1/2", "3/4 ÷ 3/2 | 3/4 × 2/3 | 6/12 | 1/2"),
        ("9 + __ = 16", "□ = 16 - 9 | 7"),
        ("3(x + 2) - x = 4x - 2", "3x + 6 - x = 4x - 2 | 2x + 6 = 4x - 2 | -2x + 6 = -2 | -2x = -8 | x = 4"),
        ("(x + 3)/2 = x/3", "3(x + 3) = 2x | 3x + 9 = 2x | x + 9 = 0 | x = -9"),
        ("4 - 3x < 10", "-3x < 6 | x > -2"),
        ("x² = x + 6", "x² - x - 6 = 0 | (x + 2)(x - 3) = 0 | x + 2 = 0, x - 3 = 0 | x = -2, x = 3"),
        ("x² - 2x - 1 = 0", "x = (2 - √8)/2, x = (2 + √8)/2 | x = 1 - √2, x = 1 + √2"),
        ("x²/(x - 2) = 4/(x - 2)", "x² = 4 | x = -2, x = 2 | x = -2"),
        (
            "x + y = 5, x - y = 1",
            "y = -x + 5 | x - (-x + 5) = 1 | x + x - 5 = 1 | 2x - 5 = 1 | 2x = 6 | x = 3 | y = -3 + 5 = 2 | x = 3, y = 2",
        ),
        (
            "2x + 3y = 8, 3x - 2y = -1",
            "4x + 6y = 16, 9x - 6y = -3 | 13x = 13 | x = 1 | y = -2 × 1 ÷ 3 + 8/3 = 2 | x = 1, y = 2",
        ),
    ];
    let found = cases.map(|(text, _)| (text, moves(text).iter().map(|one| one.equations.join(", ")).join(" | ")));
    let faults = found.iter().zip(cases).filter(|(found, (_, expected))| found.1 != *expected).map(|(found, _)| found);
    assert_eq!(faults.collect_vec(), Vec::<&(&str, String)>::new());
}

#[test]
fn a_storys_equation_is_worked_in_its_own_numbers() {
    let expression = parse_infix("2 * x + 1 = 9").unwrap();
    let moves = equation_moves(&expression, &[], &["n".to_owned()]);
    assert_eq!(
        moves.iter().map(|one| one.message.text(Language::En)).collect_vec(),
        ["Subtract 1 from both sides", "Divide both sides by 2"]
    );
    assert_eq!(moves[1].equations, ["n = 4"]);
    assert!(equation_moves(&Expression::Constant(integer(3)), &[], &[]).is_empty());
}

#[test]
fn the_prefix_is_over_the_problems_quantities() {
    for (text, prefix) in
        [("What is 15% of 80?", "* N0 N1"), ("2 h 15 min = __ min", "+ * N0 60 N1"), ("5 + 5 - 2", "- + N0 N1 N2")]
    {
        assert_eq!(proposals(&Problem::read(text).unwrap()).unwrap()[0].expression.prefix().iter().join(" "), prefix);
    }
}

#[test]
fn deep_and_long_texts_are_left_alone() {
    for text in [
        "(".repeat(1900) + "1" + &")".repeat(1900),
        "-".repeat(3000) + "1",
        "x+".repeat(1900) + "x=1",
        "half of ".repeat(40) + "8",
    ] {
        assert_eq!(answer(&text), "nothing");
    }
}
