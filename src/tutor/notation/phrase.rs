//! Groups tokens into phrases: each is one side of an equals sign, or one number in a sentence.

use std::sync::LazyLock;

use itertools::Itertools;

use super::{Amount, Link, Token};
use crate::language::{Words, words};
use crate::math::{Expression, Operator, Rational, Value, integer, parse_with_names};
use crate::text::Kind;

static DETERMINERS: LazyLock<Words> = words!("tutor.determiners");

#[derive(Debug, Clone)]
pub struct Phrase {
    pub line: usize,
    pub link: Link,
    /// Its numbers, letters and signs.
    pub maths: Vec<Token>,
    /// The words before those, and the words among and behind them.
    pub lead: Vec<String>,
    pub trail: Vec<String>,
    /// A word or a stray sign may be a part of its arithmetic, as in "day 1 + day 2".
    pub is_unsure: bool,
    /// Its unknowns are numbered as [`Self::letters`] lists them.
    pub expression: Option<Expression>,
    pub value: Option<Value>,
}

/// `value_of` says what each number counts for.
fn parse(maths: &[Token], value_of: impl Fn(&Amount) -> Rational) -> Option<Expression> {
    let (mut infix, mut values) = (String::new(), Vec::new());
    for token in maths {
        match token {
            Token::Number(amount) => {
                infix += &format!("n{} ", values.len());
                values.push(value_of(amount));
            }
            Token::Letter(symbol) | Token::Sign(symbol) => infix.extend([*symbol, ' ']),
            _ => return None,
        }
    }
    parse_with_names(&infix, |name| values.get(name.strip_prefix('n')?.parse::<usize>().ok()?).cloned()).ok()
}

impl Phrase {
    fn new(line: usize, link: Link) -> Self {
        let (maths, lead, trail) = (Vec::new(), Vec::new(), Vec::new());
        Self { line, link, maths, lead, trail, is_unsure: false, expression: None, value: None }
    }

    /// The same phrase with other numbers and signs.
    pub fn with_maths(&self, maths: Vec<Token>) -> Self {
        Self { maths, ..self.clone() }.finished()
    }

    /// Drops the brackets that belong to the sentence around it, and works it out.
    fn finished(mut self) -> Self {
        let count = |maths: &[Token], bracket| {
            maths.iter().filter(|token| matches!(token, Token::Sign(own) if *own == bracket)).count()
        };
        while self.maths.pop_if(|last| matches!(last, Token::Sign('('))).is_some() {}
        let (open, close) = (count(&self.maths, '('), count(&self.maths, ')'));
        let leading = self.maths.iter().take_while(|token| matches!(token, Token::Sign('('))).count();
        self.maths.drain(..open.saturating_sub(close).min(leading));
        for _ in open..close {
            self.maths.pop_if(|last| matches!(last, Token::Sign(')')));
        }
        if self.maths.iter().all(|token| matches!(token, Token::Sign('(' | ')'))) {
            self.maths.clear();
        }
        self.expression = parse(&self.maths, |amount| amount.value.clone());
        self.value = self.expression.as_ref().and_then(|expression| expression.evaluate(&[]).ok());
        self
    }

    pub fn value_with(&self, value_of: impl Fn(&Amount) -> Rational) -> Option<Rational> {
        Some(parse(&self.maths, value_of)?.evaluate(&[]).ok()?.nearest())
    }

    pub fn amounts(&self) -> impl DoubleEndedIterator<Item = &Amount> + Clone {
        self.maths.iter().filter_map(|token| if let Token::Number(amount) = token { Some(amount) } else { None })
    }

    /// In the order in which they first appear.
    pub fn letters(&self) -> Vec<char> {
        let letters =
            self.maths.iter().filter_map(|token| if let Token::Letter(own) = token { Some(*own) } else { None });
        letters.unique().collect()
    }

    pub fn lone_letter(&self) -> Option<char> {
        if let [Token::Letter(letter)] = self.maths[..] { Some(letter) } else { None }
    }

    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.lead.iter().chain(&self.trail)
    }

    pub fn has_sign(&self, sign: char) -> bool {
        self.maths.iter().any(|token| matches!(token, Token::Sign(own) if *own == sign))
    }

    pub fn follows_equals(&self) -> bool {
        matches!(self.link, Link::Equals | Link::Roughly)
    }

    /// Its value, in the unit of its last number that has one.
    pub fn amount(&self) -> Option<Amount> {
        let unit = self.amounts().rev().find_map(|amount| amount.unit.clone());
        Some(Amount { unit, ..Amount::of(self.value.as_ref()?) })
    }

    /// The number, if there is nothing left to work out: `-3/4`, `4.5 × 10^4`, `8π` or `1 + √2`.
    pub fn number(&self) -> Option<Amount> {
        let (expression, value) = (self.expression.as_ref()?, self.value.as_ref()?);
        let ten = Expression::Constant(integer(10));
        match (expression, &self.amounts().collect_vec()[..]) {
            (Expression::Constant(signed), [only]) => Some(Amount { value: signed.clone(), ..(*only).clone() }),
            (Expression::Binary(Operator::Multiply, _, power), [first, _, exponent])
                if matches!(&**power, Expression::Binary(Operator::Power, base, _) if **base == ten)
                    && exponent.kind == Kind::Whole =>
            {
                Some(Amount { mantissa: Some(first.value.clone()), kind: first.kind, ..self.amount()? })
            }
            _ => self.amount().filter(|_| value.exact().is_none() && !self.has_sign('^') && self.amounts().count() < 5),
        }
    }

    /// It has a value, which is still to be worked out.
    pub fn is_calculation(&self) -> bool {
        self.value.is_some() && self.number().is_none()
    }
}

/// The first phrase is linked by [`Link::Break`]. A phrase may hold no maths, as the first of "cows = 8" does.
pub fn phrases(line: usize, tokens: Vec<Token>) -> Vec<Phrase> {
    let (mut done, mut phrase, mut last_word) = (Vec::new(), Phrase::new(line, Link::Break), None::<String>);
    for token in tokens {
        match token {
            Token::Link(link) => {
                done.push(std::mem::replace(&mut phrase, Phrase::new(line, link)).finished());
                last_word = None;
            }
            Token::Word(word) => {
                (if phrase.maths.is_empty() { &mut phrase.lead } else { &mut phrase.trail }).push(word.clone());
                last_word = Some(word);
            }
            Token::Stray => phrase.is_unsure = true,
            token => {
                let (word, last) = (last_word.take(), phrase.maths.last());
                let is_number = matches!(token, Token::Number(_) | Token::Time(_));
                match last {
                    Some(Token::Sign(')' | 'π')) if is_number && word.is_none() => phrase.maths.push(Token::Sign('*')),
                    Some(last) if last.ends_operand() && token.starts_operand() && (is_number || word.is_some()) => {
                        done.push(std::mem::replace(&mut phrase, Phrase::new(line, Link::Beside)).finished());
                    }
                    Some(last) if !last.ends_operand() => {
                        let opens = phrase.maths.iter().all(|token| matches!(token, Token::Sign('(')));
                        phrase.is_unsure |= !opens && word.is_some_and(|word| !DETERMINERS.has(&word));
                    }
                    None => phrase.is_unsure |= word.is_some() && !token.starts_operand(),
                    Some(_) => {}
                }
                phrase.maths.push(token);
            }
        }
    }
    done.push(phrase.finished());
    done
}
