//! What any expression comes to: a number, a truth, the solutions of equations, or the range of an inequality.

use itertools::Itertools;
use num_traits::{One, Signed, Zero};

use super::polynomial::{Monomial, Polynomial, Quotient};
use super::{Expression, Failure, Operator, Rational, Value, integer, sides, solve_system};

#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Number(Value),
    Truth(bool),
    /// One or two, each with a value per unknown.
    Solutions(Vec<Vec<Value>>),
    /// The unknown stands in this comparison to the bound.
    Range(Operator, Rational),
}

impl Outcome {
    /// Every number in it. A truth is 1 or 0.
    pub fn values(&self) -> Vec<Value> {
        match self {
            Self::Number(value) => vec![value.clone()],
            Self::Truth(holds) => vec![Value::Exact(integer(u8::from(*holds)))],
            Self::Solutions(solutions) => solutions.concat(),
            Self::Range(_, bound) => vec![Value::Exact(bound.clone())],
        }
    }
}

impl Expression {
    pub fn outcome(&self, quantities: &[Rational]) -> Result<Outcome, Failure> {
        let unsupported = |failure| if failure == Failure::NotLinear { Failure::Unsupported } else { failure };
        match self {
            _ if self.is_system() => match solve_system(self, quantities) {
                Err(Failure::NotLinear) => non_linear(self, quantities).map(Outcome::Solutions).map_err(unsupported),
                linear => Ok(Outcome::Solutions(vec![linear?.into_iter().map(Value::Exact).collect()])),
            },
            Self::Binary(operator, left, right) if operator.is_comparison() => match self.unknowns() {
                0 => Ok(Outcome::Truth(self.evaluate(quantities)?.exact().is_some_and(One::is_one))),
                1 => range(Quotient::difference(left, right, quantities).map_err(unsupported)?, *operator),
                _ => Err(Failure::ManySolutions),
            },
            _ => self.evaluate(quantities).map(Outcome::Number),
        }
    }
}

/// Solves `difference operator 0`.
fn range(difference: Quotient, operator: Operator) -> Result<Outcome, Failure> {
    let under = difference.under.as_constant().ok_or(Failure::Unsupported)?;
    match &coefficients(&difference.over)[..] {
        [constant, slope] => {
            let operator = if (slope / under).is_negative() { operator.mirrored() } else { operator };
            Ok(Outcome::Range(operator, -constant / slope))
        }
        [] | [_] => Err(Failure::ManySolutions),
        _ => Err(Failure::Unsupported),
    }
}

/// Of a polynomial in one unknown, lowest power first.
pub fn coefficients(polynomial: &Polynomial) -> Vec<Rational> {
    let mut all = vec![Rational::zero(); usize::from(polynomial.degree()) + 1];
    for (monomial, coefficient) in &polynomial.0 {
        all[usize::from(monomial.iter().sum::<u8>())] = coefficient.clone();
    }
    trimmed(all)
}

fn trimmed(mut coefficients: Vec<Rational>) -> Vec<Rational> {
    while coefficients.pop_if(|highest| highest.is_zero()).is_some() {}
    coefficients
}

/// Long division by a polynomial that is not zero: the quotient and the remainder.
pub fn divide(mut rest: Vec<Rational>, by: &[Rational]) -> (Vec<Rational>, Vec<Rational>) {
    let mut quotient = vec![Rational::zero(); (rest.len() + 1).saturating_sub(by.len())];
    for shift in (0..quotient.len()).rev() {
        quotient[shift] = &rest[shift + by.len() - 1] / &by[by.len() - 1];
        rest[shift..].iter_mut().zip(by).for_each(|(own, other)| *own -= other * &quotient[shift]);
    }
    (quotient, trimmed(rest))
}

/// The numerator of a quotient in one unknown, without the factors that the denominator shares.
fn cancelled(quotient: &Quotient) -> Vec<Rational> {
    let over = coefficients(&quotient.over);
    let (mut common, mut rest) = (coefficients(&quotient.under), over.clone());
    while !rest.is_empty() {
        let remainder = divide(common, &rest).1;
        (common, rest) = (rest, remainder);
    }
    divide(over, &common).0
}

/// Smallest first.
fn roots(coefficients: &[Rational]) -> Result<Vec<Value>, Failure> {
    match coefficients {
        [] => Err(Failure::ManySolutions),
        [_] => Err(Failure::NoSolution),
        [constant, slope] => Ok(vec![Value::Exact(-constant / slope)]),
        [c, b, a] => {
            let middle = -b / (a * integer(2));
            let (square, middle) = (&middle * &middle - c / a, Value::Exact(middle));
            if square.is_negative() {
                return Err(Failure::NoSolution);
            }
            let offset = Value::Exact(square).apply(Operator::Power, &Value::Exact(integer(2).recip()))?;
            let both = [middle.apply(Operator::Subtract, &offset)?, middle.apply(Operator::Add, &offset)?];
            Ok(both.into_iter().dedup().collect())
        }
        _ => Err(Failure::Unsupported),
    }
}

/// Subtracts equations from each other, so that each term of degree two is left in at most one of them.
fn cancel_products(equations: &mut [Polynomial]) -> Result<(), Failure> {
    for pivot in 0..equations.len() {
        let source = equations[pivot].clone();
        let Some((monomial, own)) = source.0.iter().find(|(monomial, _)| monomial.iter().sum::<u8>() > 1) else {
            continue;
        };
        for (_, other) in equations.iter_mut().enumerate().filter(|(row, _)| *row != pivot) {
            if let Some(theirs) = other.0.get(monomial) {
                *other = source.times(&Polynomial::constant(-theirs / own))?.plus(other.0.clone());
            }
        }
    }
    Ok(())
}

/// What `unknown` equals, if the equation has it only as a term of its own.
pub fn isolated(equation: &Polynomial, unknown: usize) -> Option<Polynomial> {
    let (monomial, own) = equation.0.iter().filter(|(monomial, _)| monomial[unknown] > 0).exactly_one().ok()?;
    let rest = equation.0.iter().filter(|(other, _)| *other != monomial).map(|(other, theirs)| (*other, -theirs / own));
    (monomial.iter().sum::<u8>() == 1).then(|| Polynomial::default().plus(rest))
}

fn substituted(equation: &Polynomial, unknown: usize, by: &Polynomial) -> Result<Polynomial, Failure> {
    equation.0.iter().try_fold(Polynomial::default(), |sum, (monomial, coefficient)| {
        let others: Monomial = std::array::from_fn(|index| if index == unknown { 0 } else { monomial[index] });
        Ok(sum.plus(Polynomial::term(others, coefficient.clone()).times(&by.power(monomial[unknown])?)?.0))
    })
}

fn value_at(polynomial: &Polynomial, unknowns: &[Value]) -> Result<Value, Failure> {
    polynomial.0.iter().try_fold(Value::Exact(Rational::zero()), |sum, (monomial, coefficient)| {
        let mut factors =
            unknowns.iter().zip(monomial).flat_map(|(value, times)| std::iter::repeat_n(value, (*times).into()));
        let term =
            factors.try_fold(Value::Exact(coefficient.clone()), |term, factor| term.apply(Operator::Multiply, factor));
        sum.apply(Operator::Add, &term?)
    })
}

/// Solves for the `open` unknowns by substitution, down to one equation in one of them.
fn by_substitution(mut equations: Vec<Polynomial>, open: &[usize], count: usize) -> Result<Vec<Vec<Value>>, Failure> {
    cancel_products(&mut equations)?;
    equations.retain(|equation| !equation.0.is_empty());
    equations.sort_by_key(Polynomial::degree);
    if equations.len() < open.len() {
        return Err(Failure::ManySolutions);
    }
    if let [_] = open {
        return Ok(roots(&coefficients(&equations[0]))?.into_iter().map(|root| vec![root; count]).collect());
    }
    let mut choices = itertools::iproduct!(0..equations.len(), open.iter().rev());
    let choice = choices.find_map(|(row, unknown)| Some((row, *unknown, isolated(&equations[row], *unknown)?)));
    let (row, unknown, equal) = choice.ok_or(Failure::Unsupported)?;
    equations.remove(row);
    let rest = equations.iter().map(|equation| substituted(equation, unknown, &equal)).try_collect()?;
    let mut solutions =
        by_substitution(rest, &open.iter().copied().filter(|other| *other != unknown).collect_vec(), count)?;
    for solution in &mut solutions {
        solution[unknown] = value_at(&equal, solution)?;
    }
    Ok(solutions)
}

fn non_linear(system: &Expression, quantities: &[Rational]) -> Result<Vec<Vec<Value>>, Failure> {
    let (sides, count) = (sides(system)?, system.unknowns());
    let differences: Vec<_> = sides.iter().map(|(a, b)| Quotient::difference(a, b, quantities)).try_collect()?;
    let mut solutions = match &differences[..] {
        [only] if count == 1 => roots(&cancelled(only))?.into_iter().map(|root| vec![root]).collect(),
        _ => by_substitution(differences.into_iter().map(|one| one.over).collect(), &(0..count).collect_vec(), count)?,
    };
    // Clearing denominators can let in a value that makes one of them zero.
    solutions.retain(|solution| {
        sides.iter().all(|(left, right)| {
            let values = left.evaluate_at(quantities, solution).ok().zip(right.evaluate_at(quantities, solution).ok());
            values.is_some_and(|(a, b)| (a.to_f64() - b.to_f64()).abs() <= 1e-9 * a.to_f64().abs().max(1.0))
        })
    });
    if solutions.is_empty() { Err(Failure::NoSolution) } else { Ok(solutions) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::parse_infix;

    fn told(outcome: Outcome) -> String {
        let number = |value: &Value| match value {
            Value::Closed(form) => form.to_string(),
            other => other.nearest().to_string(),
        };
        match outcome {
            Outcome::Solutions(all) => all.iter().map(|values| values.iter().map(number).join(" ")).join(" or "),
            Outcome::Range(operator, bound) => format!("{} {bound}", operator.symbol()),
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn equations_and_inequalities_are_solved_or_fail_by_name() {
        let cases = [
            ("x(x + 5) = 84", Ok("-12 or 7")),
            ("x^2 - 6x + 9 = 0", Ok("3")),
            ("x^2 - 2x = 1", Ok("1 - √2 or 1 + √2")),
            ("x + y = 7; x * y = 12", Ok("3 4 or 4 3")),
            ("x * y = 600; (x + 5)(y - 4) = 600", Ok("-30 -20 or 25 24")),
            ("1/(x - 1) + 2/(x^2 - 1) = 1/3", Ok("-2 or 5")),
            ("x^2 / (x - 2) = 4 / (x - 2)", Ok("-2")),
            ("47 - 3.25x >= 10", Ok("<= 148/13")),
            ("4 * 8 <= 30", Ok("Truth(false)")),
            ("x^2 = -4", Err(Failure::NoSolution)),
            ("x * y = 4", Err(Failure::ManySolutions)),
            ("x^3 + x = 2", Err(Failure::Unsupported)),
            ("2^x = 8", Err(Failure::Unsupported)),
            ("1 / x < 2", Err(Failure::Unsupported)),
        ];
        for (text, expected) in cases {
            assert_eq!(parse_infix(text).unwrap().outcome(&[]).map(told), expected.map(String::from), "{text}");
        }
    }
}
