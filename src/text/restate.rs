//! A problem told again as the engines work on it: one question at a time, and each compound amount as one number.
//!
//! The text is rewritten and read again, so serving and training see the same form. The original's quantities keep
//! their numbering, since each new quantity stands for an expression over them.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::clock::Clock;
use super::{Kind, Problem, Quantity, ReadError};
use crate::language::Language;
use crate::language::{self, phrases, say};
use crate::math::Operator::{Add, Divide, Multiply};
use crate::math::{Expression, Rational, Spelled, integer};
use crate::units::Unit;

static JOINER: LazyLock<Regex> = phrases!("clocks.joiner");
static TWELVE: LazyLock<Regex> = phrases!("clocks.twelve");
static MIDNIGHT: LazyLock<Regex> = phrases!("clocks.midnight");
static STATEMENTS: LazyLock<[Vec<(Regex, &str)>; 2]> =
    LazyLock::new(|| Language::ALL.map(|language| language::rules(language, "questions.statements")));

#[derive(Debug, Clone)]
pub struct Restated {
    pub problem: Problem,
    /// What each of its quantities is, over the original's.
    pub operands: Vec<Expression>,
}

/// The answer to an earlier question, as a later one may use it.
#[derive(Debug, Clone)]
pub struct Earlier {
    /// Over the original's quantities.
    pub expression: Expression,
    pub number: Spelled,
    pub unit: Option<String>,
    pub is_clock: bool,
}

impl Restated {
    /// The same expression over the original's quantities.
    pub fn lift(&self, expression: &Expression) -> Expression {
        expression.clone().rewrite(&mut |node| match node {
            Expression::Quantity(index) => self.operands[index].clone(),
            other => other,
        })
    }

    /// With its compound amounts as single ones.
    pub fn simplified(self) -> Self {
        let Restated { problem, operands } = self.problem.simplified();
        Self { operands: operands.iter().map(|operand| self.lift(operand)).collect(), problem }
    }
}

/// A number of the new text.
struct Anchor {
    span: Range<usize>,
    expression: Expression,
    is_clock: bool,
    is_earlier_answer: bool,
    is_made: bool,
}

struct Draft<'a> {
    original: &'a Problem,
    text: Vec<char>,
    anchors: Vec<Anchor>,
}

impl<'a> Draft<'a> {
    fn new(original: &'a Problem) -> Self {
        Self { original, text: Vec::new(), anchors: Vec::new() }
    }

    fn copy(&mut self, span: Range<usize>) {
        let shift = |at: usize| self.text.len() + at - span.start;
        for (index, quantity) in
            self.original.quantities.iter().enumerate().filter(|(_, one)| span.contains(&one.span.start))
        {
            self.anchors.push(Anchor {
                span: shift(quantity.span.start)..shift(quantity.span.end),
                expression: Expression::Quantity(index),
                is_clock: quantity.clock.is_some(),
                is_earlier_answer: quantity.is_earlier_answer,
                is_made: false,
            });
        }
        self.text.extend(self.original.sent.chars().skip(span.start).take(span.len()));
    }

    fn write(&mut self, words: &str) {
        self.text.extend(words.chars());
    }

    fn number(&mut self, written: &str, expression: Expression, is_clock: bool, is_earlier_answer: bool) {
        // Spaces keep it from running into a number beside it.
        self.write(" ");
        let span = self.text.len()..self.text.len() + written.chars().count();
        self.anchors.push(Anchor { span, expression, is_clock, is_earlier_answer, is_made: true });
        self.write(written);
        self.write(" ");
    }

    fn language(&self) -> Language {
        self.original.language.unwrap_or(Language::En)
    }

    fn time(&self, hours: &Rational) -> String {
        say!(self.language(), "clock-time", hours = Spelled::Decimal(hours.clone()).text())
    }

    /// Writes a question with its answer in place of the asking words.
    fn statement(&mut self, pieces: [Range<usize>; 3], answer: Option<&Earlier>) {
        let start = self.text.len();
        pieces.into_iter().for_each(|piece| self.copy(piece));
        self.text[start..]
            .iter_mut()
            .filter(|mark| ['?', '？'].contains(mark))
            .for_each(|mark| *mark = self.original.language.map_or('.', |language| language.pick('。', '.')));
        let question = String::from_iter(&self.text[start..]);
        let rule = STATEMENTS[self.language() as usize]
            .iter()
            .find_map(|(asks, told)| Some((asks.find_iter(&question).last()?, told)));
        if let Some((answer, (asking, template))) = answer.zip(rule) {
            let [from, to] = [asking.start(), asking.end()].map(|byte| start + question[..byte].chars().count());
            let (rest, known) = (self.text.split_off(to), self.anchors.len());
            self.text.truncate(from);
            let (before, after) = template.split_once('#').unwrap_or_default();
            let unit = answer.unit.as_deref().filter(|_| after.starts_with('@')).unwrap_or_default();
            let written = match (&answer.number, unit) {
                (Spelled::Decimal(hours), _) if answer.is_clock => self.time(hours),
                (number, "$" | "£" | "€" | "₹") => format!("{unit}{}", number.text()),
                (number, _) => format!("{} {unit}", number.text()),
            };
            self.write(before);
            self.number(&written, answer.expression.clone(), answer.is_clock, true);
            self.write(after.trim_start_matches('@'));
            let end = self.text.len();
            for anchor in self.anchors[..known].iter_mut().filter(|anchor| anchor.span.start >= to) {
                anchor.span = anchor.span.start + end - to..anchor.span.end + end - to;
            }
            self.text.extend(rest);
        }
        self.write(self.language().pick("。", ". "));
    }

    fn finish(self) -> Result<Restated, ReadError> {
        let (mut problem, values) = (Problem::read(&String::from_iter(&self.text))?, self.original.values());
        problem.language = self.original.language;
        let operand = |quantity: &mut Quantity| {
            let is_it = |anchor: &&Anchor| {
                let overlaps = anchor.span.start < quantity.span.end && quantity.span.start < anchor.span.end;
                overlaps
                    && anchor.expression.evaluate(&values).is_ok_and(|value| value.exact() == Some(&quantity.value))
            };
            let Some(anchor) = self.anchors.iter().find(is_it) else {
                return Expression::Constant(quantity.value.clone());
            };
            quantity.is_earlier_answer = anchor.is_earlier_answer;
            if anchor.is_clock && anchor.is_made {
                quantity.clock = Some(Clock::default());
            }
            if anchor.is_made && !anchor.is_earlier_answer && quantity.kind == Kind::Fraction {
                quantity.kind = Kind::Decimal;
            }
            anchor.expression.clone()
        };
        Ok(Restated { operands: problem.quantities.iter_mut().map(operand).collect(), problem })
    }
}

/// A stretch of the text that becomes one number.
struct Amount {
    span: Range<usize>,
    expression: Expression,
    unit: Unit,
    is_clock: bool,
}

impl Problem {
    pub fn unchanged(&self) -> Restated {
        Restated { problem: self.clone(), operands: (0..self.quantities.len()).map(Expression::Quantity).collect() }
    }

    /// The question that follows those with the `earlier` answers, as a problem of its own.
    pub fn next_part(&self, earlier: &[Option<Earlier>]) -> Result<Restated, ReadError> {
        let mut draft = Draft::new(self);
        let end = self.questions.last().map_or(0, |last| last.span.end.max(last.ending.end));
        for (asking, answer) in self.questions.iter().zip(earlier.iter().map(Some).chain([None])) {
            draft.copy(asking.facts.clone());
            draft.write(" ");
            // A shared ending may hold facts, so it is told once: with the last question that has it.
            let is_told_later = self
                .questions
                .iter()
                .take(earlier.len() + 1)
                .any(|later| later.span.start > asking.span.start && later.ending == asking.ending);
            let pieces =
                [asking.lead.clone(), asking.span.clone(), if is_told_later { 0..0 } else { asking.ending.clone() }];
            match answer {
                Some(answer) => draft.statement(pieces, answer.as_ref()),
                None => pieces.into_iter().for_each(|piece| draft.copy(piece)),
            }
        }
        if draft.text.iter().rfind(|last| !last.is_whitespace()).is_some_and(|last| !"?？.。".contains(*last)) {
            draft.write("?");
        }
        draft.write(" ");
        draft.copy(end..self.sent.chars().count());
        draft.finish()
    }

    /// Whether the quantity after `index` carries it on in a smaller unit, as in 1 hour 35 minutes.
    fn runs_on(&self, index: usize) -> bool {
        let Some([head, tail]) = self.quantities.get(index..index + 2) else { return false };
        let factor = head
            .measure
            .over()
            .factor_to(&self.tail_unit(head, tail))
            .filter(|_| head.measure.over().simple().is_some_and(|measure| !measure.coin));
        let between =
            super::clean_text(&self.excerpt(head.measure_span.end..tail.measure_span.start.max(head.measure_span.end)));
        factor.is_some_and(|factor| factor.is_integer() && tail.value < factor && factor > integer(1))
            && head.kind == Kind::Whole
            && tail.clock.is_none()
            && JOINER.is_match(&between)
    }

    /// Behind an hour of the day, a small number is minutes, whatever else its word may mean.
    fn tail_unit(&self, head: &Quantity, tail: &Quantity) -> Unit {
        if head.clock.is_some() && tail.measure.is_none() && self.language == Some(Language::Zh) {
            Unit::by_id("minute")
        } else {
            tail.measure.over()
        }
    }

    /// The quantities of `run` as one amount: in its smallest unit where the story counts in that, or else its largest.
    fn amount(&self, run: Range<usize>) -> Option<Amount> {
        let (head, last) = (&self.quantities[run.start], &self.quantities[run.end - 1]);
        let unit_of = |index: usize| {
            if index == run.start { head.measure.over() } else { self.tail_unit(head, &self.quantities[index]) }
        };
        let (largest, smallest) = (unit_of(run.start), unit_of(run.end - 1));
        let others = self.quantities.iter().enumerate().filter(|(index, _)| !run.contains(index));
        let is_counted_in = |unit: &Unit| {
            others.clone().any(|(_, other)| other.measure.over() == *unit || other.measure.under() == *unit)
        };
        let unit = match self.question.measure.as_ref().map(Unit::over) {
            _ if head.clock.is_some() => largest,
            Some(asked) if asked == largest || asked == smallest => asked,
            _ if is_counted_in(&smallest) && !is_counted_in(&largest) => smallest,
            _ => largest,
        };
        let term = |index: usize| {
            let factor = unit_of(index).factor_to(&unit)?;
            let with = |operator, factor| {
                Expression::binary(operator, Expression::Quantity(index), Expression::Constant(factor))
            };
            Some(match factor.cmp(&integer(1)) {
                std::cmp::Ordering::Equal => Expression::Quantity(index),
                std::cmp::Ordering::Greater => with(Multiply, factor),
                std::cmp::Ordering::Less => with(Divide, factor.recip()),
            })
        };
        let mut terms: Vec<Expression> = run.clone().map(term).collect::<Option<_>>()?;
        let later = head
            .clock
            .iter()
            .flat_map(|clock| [(clock.is_afternoon, integer(12)), (clock.is_half_past, integer(2).recip())]);
        terms.extend(later.filter(|(applies, _)| *applies).map(|(_, hours)| Expression::Constant(hours)));
        let expression = terms.into_iter().reduce(|sum, term| Expression::binary(Add, sum, term))?;
        let span = head.measure_span.start..last.measure_span.end;
        let unit = unit.times(
            &last.measure.under(),
            if last.measure_span.end > last.span.end && self.language == Some(Language::En) { -1 } else { 0 },
        );
        expression.operator().map(|_| Amount { span, expression, unit, is_clock: head.clock.is_some() })
    }

    /// Noon and midnight, in a story that has other times of day.
    fn twelves(&self) -> impl Iterator<Item = Amount> {
        let has_clock = self.quantities.iter().any(|quantity| quantity.clock.is_some());
        TWELVE.captures_iter(&self.sent).filter_map(|found| found.get(1)).filter(move |_| has_clock).map(|word| {
            let start = self.sent[..word.start()].chars().count();
            let hours = integer(if MIDNIGHT.is_match(word.as_str()) { 24 } else { 12 });
            Amount {
                span: start..start + word.len(),
                expression: Expression::Constant(hours),
                unit: Unit::default(),
                is_clock: true,
            }
        })
    }

    /// With each compound amount, and each time of day, as one number.
    pub fn simplified(&self) -> Restated {
        let starts = (0..=self.quantities.len()).filter(|index| *index == 0 || !self.runs_on(index - 1));
        let amounts = starts.tuple_windows().filter_map(|(start, end)| self.amount(start..end)).chain(self.twelves());
        let (mut draft, mut copied, values) = (Draft::new(self), 0, self.values());
        for Amount { span, expression, unit, is_clock } in amounts.sorted_by_key(|amount| amount.span.start) {
            let Some(value) = expression.evaluate(&values).ok().filter(|_| span.start >= copied) else { continue };
            let written = match unit.name(draft.language(), true).filter(|_| !is_clock) {
                Some(name) => format!("{} {name}", Spelled::Decimal(value.nearest()).text()),
                None => draft.time(&value.nearest()),
            };
            draft.copy(copied..span.start);
            draft.number(&written, expression, is_clock, false);
            copied = span.end;
        }
        if copied == 0 {
            return self.unchanged();
        }
        draft.copy(copied..self.sent.chars().count());
        // Where the amount is all there is, its parts are what the problem is about.
        draft.finish().ok().filter(|restated| restated.operands.len() > 1).unwrap_or_else(|| self.unchanged())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn operands(restated: &Restated) -> String {
        restated.operands.iter().map(|operand| operand.prefix().iter().join(" ")).join(", ")
    }

    #[test]
    fn a_shared_ending_is_told_once() {
        let problem = Problem::read("Find the area and perimeter of a rug 8 m by 5 m. How long is it?").unwrap();
        for earlier in 0..3 {
            assert_eq!(operands(&problem.next_part(&vec![None; earlier]).unwrap()), "N0, N1");
        }
    }

    #[test]
    fn a_dotted_time_stays_one_beside_a_restated_time() {
        let problem = Problem::read("It is open from 9.30 to 5 pm. For how long?").unwrap();
        assert_eq!(operands(&problem.simplified()), "N0, + N1 12");
    }

    #[test]
    fn a_compound_amount_is_one_operand() {
        let cases = [
            ("A walk takes 1 hour 35 minutes. How many minutes do 4 walks take?", "+ * N0 60 N1, N2"),
            ("A bun is 3 dollars and 25 cents. How many dollars are 6 buns?", "+ N0 / N1 100, N2"),
            ("一支笔三块五毛，买4支要多少元？", "+ N0 / N1 10, N2"),
            ("A plank is 5 ft 3 in long. How many inches are 2 planks?", "+ * N0 12 N1, N2"),
            ("商店上午9时30分开门，下午5时关门，营业几小时？", "+ N0 / N1 60, + N2 12"),
            ("A hike starts at 9:15 am and ends at noon. How many minutes is it?", "N0, 12"),
            ("She ran 2 km and 3 kg was her load. How far did she run?", "N0, N1"),
        ];
        for (text, expected) in cases {
            assert_eq!(operands(&Problem::read(text).unwrap().simplified()), expected, "{text}");
        }
    }

    #[test]
    fn a_later_question_has_the_earlier_answer_as_a_quantity() {
        let product = Expression::binary(Multiply, Expression::Quantity(0), Expression::Quantity(1));
        let earlier =
            [Some(Earlier { expression: product, number: Spelled::Decimal(integer(40)), unit: None, is_clock: false })];
        let cases = [
            (
                "Bo bakes 5 trays of 8 buns. (a) How many buns is that? (b) He sells 27. How many remain?",
                "bo bakes # trays of # buns. # buns is that. he sells #. how many remain",
            ),
            ("有5盘梨，每盘8个。一共有多少个？吃了27个，还剩几个？", "有#盘梨,每盘#个.一共有#个.吃了#个,还剩几个"),
        ];
        for (text, masked) in cases {
            let problem = Problem::read(text).unwrap();
            assert_eq!(operands(&problem.next_part(&[]).unwrap()), "N0, N1");
            let second = problem.next_part(&earlier).unwrap();
            assert_eq!(
                (operands(&second).as_str(), second.problem.masked.replace('\u{fffc}', "#").as_str()),
                ("N0, N1, * N0 N1, N2", masked)
            );
        }
    }
}
