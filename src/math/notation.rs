//! Expressions as infix text and LaTeX.

use num_traits::Signed;

use super::{Expression, Operator, PI, Rational, UNKNOWNS, decimal, integer};

/// A number with the form in which it is shown.
#[derive(Debug, Clone)]
pub enum Spelled {
    /// A decimal where it has one that ends, and otherwise a fraction.
    Decimal(Rational),
    Fraction(Rational),
    Percent(Rational),
}

impl Spelled {
    pub fn text(&self) -> String {
        match self {
            Self::Decimal(value) => decimal(value).unwrap_or_else(|| value.to_string()),
            Self::Fraction(value) => value.to_string(),
            Self::Percent(value) => {
                decimal(&(value * integer(100))).map_or_else(|| value.to_string(), |text| text + "%")
            }
        }
    }

    /// Bracketed where it could be misread next to an operator.
    pub fn operand(&self) -> String {
        let text = self.text();
        if text.contains(['/', '-']) { format!("({text})") } else { text }
    }

    fn latex(&self) -> String {
        let (Self::Decimal(value) | Self::Fraction(value) | Self::Percent(value)) = self;
        let text = self.text();
        let size = match text.trim_start_matches('-').split_once('/') {
            Some((over, under)) => format!("\\frac{{{over}}}{{{under}}}"),
            None => text.trim_start_matches('-').replace('%', "\\%"),
        };
        if value.is_negative() { format!("(-{size})") } else { size }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Notation {
    Infix,
    Latex,
}

impl Notation {
    /// Writes every bracket that is needed for the text to parse back to the same tree.
    pub fn write(self, expression: &Expression, quantities: &[Spelled]) -> String {
        let number = |spelled: &Spelled| if self == Self::Infix { spelled.operand() } else { spelled.latex() };
        let (operator, left, right) = match expression {
            Expression::Quantity(index) => return quantities.get(*index).map_or_else(|| format!("N{index}"), number),
            Expression::Constant(value) if *value == *PI => {
                return if self == Self::Infix { "π" } else { "\\pi" }.to_owned();
            }
            Expression::Constant(value) => return number(&Spelled::Decimal(value.clone())),
            Expression::Unknown(index) => return UNKNOWNS[*index].to_owned(),
            Expression::Binary(operator, left, right) => (*operator, left, right),
        };
        if operator.is_function() {
            let (name, left, right) = (operator.symbol(), self.write(left, quantities), self.write(right, quantities));
            return match self {
                Self::Infix => format!("{name}({left}, {right})"),
                Self::Latex => format!("\\operatorname{{{name}}}({left}, {right})"),
            };
        }
        let side = |child: &Expression, groups_here: bool| {
            let text = self.write(child, quantities);
            let bracketed = match child {
                Expression::Binary(inner, ..) => {
                    operator.is_arithmetic() && inner.precedence() + u8::from(groups_here) <= operator.precedence()
                }
                _ => operator == Operator::Power && text.starts_with("\\frac"),
            };
            if bracketed { format!("({text})") } else { text }
        };
        let power = operator == Operator::Power;
        let first = side(left, !power);
        match (self, operator) {
            (Self::Latex, Operator::Power) if **right == Expression::Constant(integer(2).recip()) => {
                format!("\\sqrt{{{}}}", self.write(left, quantities))
            }
            (Self::Latex, Operator::AtMost) => format!("{first} \\le {}", side(right, false)),
            (Self::Latex, Operator::AtLeast) => format!("{first} \\ge {}", side(right, false)),
            (Self::Latex, Operator::Power) => format!("{first}^{{{}}}", self.write(right, quantities)),
            (Self::Latex, Operator::Multiply) => format!("{first} \\times {}", side(right, false)),
            (Self::Latex, Operator::Divide) => format!("{first} \\div {}", side(right, false)),
            (Self::Latex, Operator::And) => format!("{first},\\quad {}", side(right, false)),
            (Self::Infix, Operator::And) => format!("{first}; {}", side(right, false)),
            _ => format!("{first} {} {}", operator.sign(), side(right, power)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Token, parse_number};

    #[test]
    fn expressions_are_written_both_ways() {
        let number = |text| parse_number(text).unwrap();
        let quantities =
            [Spelled::Fraction(number("3/4")), Spelled::Percent(number("15%")), Spelled::Decimal(number("-2"))];
        let cases = [
            ("* 8 - 1 N1", "8 × (1 - 15%)", r"8 \times (1 - 15\%)"),
            ("/ 6 / N0 N2", "6 ÷ ((3/4) ÷ (-2))", r"6 \div (\frac{3}{4} \div (-2))"),
            ("^ N0 + 1 1", "(3/4) ^ (1 + 1)", r"(\frac{3}{4})^{1 + 1}"),
            ("<= ^ + 9 7 0.5 mod 9 5", "(9 + 7) ^ 0.5 ≤ mod(9, 5)", r"\sqrt{9 + 7} \le \operatorname{mod}(9, 5)"),
            ("; = + x y 5 = x 1", "x + y = 5; x = 1", r"x + y = 5,\quad x = 1"),
        ];
        for (prefix, infix, latex) in cases {
            let tokens: Vec<Token> = prefix.split(' ').map(|token| token.parse().unwrap()).collect();
            let expression = Expression::from_prefix(&tokens).unwrap();
            assert_eq!(Notation::Infix.write(&expression, &quantities), infix);
            assert_eq!(Notation::Latex.write(&expression, &quantities), latex);
        }
    }
}
