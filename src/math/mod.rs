//! Exact numbers, expression trees and linear systems. No I/O.

mod expression;
mod linear;
mod notation;
mod number;
mod parse;
mod polynomial;

pub use expression::{Expression, Operator, Token, UNKNOWNS};
pub use linear::{Move, eliminate, sides, solve_system};
pub use notation::{Notation, Spelled};
pub use number::{Failure, Rational, Value, decimal, integer, parse_decimal, ratio, rounded};
pub use parse::{parse_infix, parse_number, parse_with_names};
