//! The grammar of symbols. Where schools disagree on a reading, as in `6 ÷ 2(1 + 2)`, there is none.

use super::term::{BLANK, Relation, Term};
use super::tokens::{self, Token};
use crate::math::{Operator, integer};

const MAX_DEPTH: usize = 40;

/// Terms with `=` or a comparison between each two. One term alone is a chain too.
#[derive(Debug, Clone, PartialEq)]
pub struct Chain {
    pub terms: Vec<Term>,
    pub operators: Vec<Operator>,
}

impl Chain {
    pub fn relations(&self) -> impl Iterator<Item = Relation> {
        let pairs = self.terms.windows(2).zip(&self.operators);
        pairs.map(|(pair, operator)| Relation { left: pair[0].clone(), operator: *operator, right: pair[1].clone() })
    }

    pub fn only_term(mut self) -> Option<Term> {
        self.terms.pop().filter(|_| self.terms.is_empty())
    }
}

struct Parser {
    /// The last is the next.
    tokens: Vec<Token>,
    depth: usize,
    is_between_bars: bool,
}

/// A term, and whether it has these signs outside brackets.
struct Parsed {
    term: Term,
    adds: bool,
    multiplies: bool,
}

impl Parser {
    fn take(&mut self, signs: &str) -> Option<char> {
        match self.tokens.pop_if(|next| matches!(next, Token::Sign(sign) if signs.contains(*sign)))? {
            Token::Sign(sign) => Some(sign),
            Token::Leaf(_) => None,
        }
    }

    fn deeper(&mut self, parse: impl FnOnce(&mut Self) -> Option<Term>) -> Option<Term> {
        self.depth += 1;
        let term = (self.depth <= MAX_DEPTH).then(|| parse(self))?;
        self.depth -= 1;
        term
    }

    /// A ratio, or a difference that a sentence asks for: `⊖` either way round, and `⊝` only where it is not negative.
    fn side(&mut self) -> Option<Term> {
        let first = self.sum()?;
        let Some(sign) = self.take(":⊖⊝") else { return Some(first.term) };
        let second = self.sum()?;
        if sign == ':' {
            // As a division, the colon would bind more tightly than as a ratio.
            let is_clear = !first.adds && !second.adds && !second.multiplies;
            return is_clear.then(|| first.term.with(Operator::Divide, second.term));
        }
        match (first.term.value(), second.term.value(), sign) {
            (Ok(a), Ok(b), '⊖') if a.compare(&b).is_lt() => Some(second.term.with(Operator::Subtract, first.term)),
            (Ok(a), Ok(b), _) if a.compare(&b).is_lt() => None,
            (Err(_), _, '⊖') | (_, Err(_), '⊖') => None,
            _ => Some(first.term.with(Operator::Subtract, second.term)),
        }
    }

    fn sum(&mut self) -> Option<Parsed> {
        let mut sum = self.product()?;
        while let Some(sign) = self.take("+-") {
            let operator = if sign == '+' { Operator::Add } else { Operator::Subtract };
            sum = Parsed { term: sum.term.with(operator, self.product()?.term), adds: true, multiplies: false };
        }
        Some(sum)
    }

    /// Whether a factor follows with no sign before it.
    fn runs_on(&self) -> bool {
        match self.tokens.last() {
            Some(Token::Leaf(Term::Letter(letter))) => letter.is_alphabetic(),
            Some(Token::Leaf(Term::Pi) | Token::Sign('(' | '√' | '∛' | '‖')) => true,
            Some(Token::Sign('|')) => !self.is_between_bars,
            _ => false,
        }
    }

    fn product(&mut self) -> Option<Parsed> {
        let (mut term, mut multiplies) = (self.signed()?, false);
        let (mut last, mut is_divisor) = (term.clone(), false);
        loop {
            let sign = self.take("×÷/");
            if sign.is_none() && !self.runs_on() {
                return Some(Parsed { term, adds: false, multiplies });
            }
            let is_bracketed = self.tokens.last() == Some(&Token::Sign('('));
            let factor = self.signed()?;
            if sign.is_none() && (is_divisor || !is_product(&last, &factor, is_bracketed)) {
                return None;
            }
            (is_divisor, multiplies) = (matches!(sign, Some('÷' | '/')), multiplies || sign.is_some());
            last = factor.clone();
            term = term.with(if is_divisor { Operator::Divide } else { Operator::Multiply }, factor);
        }
    }

    fn signed(&mut self) -> Option<Term> {
        match self.take("+-") {
            Some('-') => self.deeper(Self::signed).map(Term::negated),
            Some(_) => self.deeper(Self::signed),
            None => self.power(),
        }
    }

    fn power(&mut self) -> Option<Term> {
        let base = self.operand()?;
        if self.take("^").is_none() {
            return Some(base);
        }
        let exponent = self.deeper(Self::signed)?;
        // The x of 2^3x may belong to the exponent.
        let is_unclear = base.is_known() && matches!(self.tokens.last(), Some(Token::Leaf(Term::Letter(_))));
        (!is_unclear).then(|| base.with(Operator::Power, exponent))
    }

    fn enclosed(&mut self, closing: &str) -> Option<Term> {
        let outside = std::mem::replace(&mut self.is_between_bars, closing == "|");
        let inner = self.deeper(Self::side)?;
        self.is_between_bars = outside;
        self.take(closing).map(|_| inner)
    }

    fn operand(&mut self) -> Option<Term> {
        match self.tokens.pop()? {
            Token::Leaf(leaf) => Some(leaf),
            Token::Sign('(') => self.enclosed(")"),
            Token::Sign('|') => Some(Term::Absolute(Box::new(self.enclosed("|")?))),
            Token::Sign('‖') => Some(Term::Absolute(Box::new(self.deeper(Self::operand)?))),
            Token::Sign(sign @ ('√' | '∛')) => {
                let is_bare = matches!(self.tokens.last(), Some(Token::Leaf(_)));
                let inner = if self.take("-").is_some() {
                    self.deeper(Self::operand)?.negated()
                } else {
                    self.deeper(Self::operand)?
                };
                // The x of √2x may be under the root.
                let is_unclear = is_bare && matches!(self.tokens.last(), Some(Token::Leaf(_)));
                (!is_unclear).then(|| Term::Root(if sign == '√' { 2 } else { 3 }, Box::new(inner)))
            }
            Token::Sign(_) => None,
        }
    }
}

/// Whether two factors side by side are surely multiplied. `f(x)`, `□(3)` and `6/2(1 + 2)` may mean something else.
fn is_product(first: &Term, second: &Term, is_bracketed: bool) -> bool {
    match first {
        Term::Letter(letter) if !letter.is_alphabetic() => false,
        Term::Letter(letter) if is_bracketed => !"fgh".contains(*letter) && !second.children().is_empty(),
        _ if *second == Term::Letter(BLANK) => false,
        Term::Number(value, _) if first.is_fraction() && second.is_known() => *value < integer(1),
        _ => true,
    }
}

pub fn chain(text: &str) -> Option<Chain> {
    let mut tokens = tokens::split(text)?;
    tokens.reverse();
    let mut parser = Parser { tokens, depth: 0, is_between_bars: false };
    let mut chain = Chain { terms: vec![parser.side()?], operators: Vec::new() };
    while let Some(sign) = parser.take("=<>≤≥") {
        chain.operators.push(Operator::named(&sign.to_string())?);
        chain.terms.push(parser.side()?);
    }
    parser.tokens.is_empty().then_some(chain)
}

/// A term without letters.
pub fn known(text: &str) -> Option<Term> {
    chain(text)?.only_term().filter(Term::is_known)
}
