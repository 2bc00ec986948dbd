//! The operators of an expression. All are binary.

/// Models and templates files know each by its number, so new ones go at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Equals,
    /// Joins two equations, or the answers to two questions.
    And,
    /// The whole quotient.
    Quotient,
    Remainder,
    Gcd,
    Lcm,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

use Operator::*;

/// Each operator, its symbol in a prefix, and its sign in a schoolbook.
const TABLE: [(Operator, &str, &str); 17] = [
    (Add, "+", "+"),
    (Subtract, "-", "-"),
    (Multiply, "*", "×"),
    (Divide, "/", "÷"),
    (Power, "^", "^"),
    (Equals, "=", "="),
    (And, ";", ";"),
    (Quotient, "div", "div"),
    (Remainder, "mod", "mod"),
    (Gcd, "gcd", "gcd"),
    (Lcm, "lcm", "lcm"),
    (Min, "min", "min"),
    (Max, "max", "max"),
    (Less, "<", "<"),
    (AtMost, "<=", "≤"),
    (Greater, ">", ">"),
    (AtLeast, ">=", "≥"),
];

impl Operator {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|(operator, ..)| *operator)
    }

    /// By its symbol or its sign.
    pub fn named(text: &str) -> Option<Self> {
        Self::all().find(|operator| operator.symbol() == text || operator.sign() == text)
    }

    pub fn symbol(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn sign(self) -> &'static str {
        TABLE[self as usize].2
    }

    /// It makes a number of two numbers.
    pub fn is_arithmetic(self) -> bool {
        !matches!(self, Equals | And) && !self.is_comparison()
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Less | AtMost | Greater | AtLeast)
    }

    /// It is written before its operands: `gcd(12, 18)`.
    pub fn is_function(self) -> bool {
        matches!(self, Quotient | Remainder | Gcd | Lcm | Min | Max)
    }

    /// The comparison that says the same with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Less => Greater,
            AtMost => AtLeast,
            Greater => Less,
            AtLeast => AtMost,
            other => other,
        }
    }

    pub(super) fn precedence(self) -> u8 {
        match self {
            And => 0,
            Equals | Less | AtMost | Greater | AtLeast => 1,
            Add | Subtract => 2,
            Multiply | Divide => 3,
            Power => 4,
            Quotient | Remainder | Gcd | Lcm | Min | Max => 5,
        }
    }
}
