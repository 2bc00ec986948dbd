//! Exact numbers, expression trees, equations and their roots. No I/O.

mod closed_form;
mod expression;
mod linear;
mod notation;
mod number;
mod operator;
mod parse;
mod polynomial;
mod roots;
mod value;

pub use expression::{Expression, Operation, Token, UNKNOWNS};
pub use linear::{sides, solve_system};
pub use notation::{Notation, Spelled};
pub use number::{Failure, Rational, Rounding, decimal, digit, integer, mixed, parse_decimal, ratio, rounded};
pub use operator::Operator;
pub use parse::{parse_infix, parse_number, parse_with_leaves, parse_with_names};
pub use polynomial::{Monomial, Polynomial, Quotient};
pub use roots::{Outcome, coefficients, divide, isolated};
pub use value::{PI, SCHOOL_PI, Value};
