//! A world's quantities and how they depend on each other, in no language.

use itertools::Itertools;
use serde::Deserialize;

use crate::math::Operator;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct World {
    pub id: String,
    pub weight: usize,
    pub voices: String,
    pub quantities: Vec<Quantity>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quantity {
    name: String,
    /// `any`, `few`, or operations on earlier quantities with ` = ` between them.
    pub is: String,
    /// A fact of the wording, then its arguments.
    #[serde(default)]
    pub says: String,
    /// Its place in the story's time.
    pub at: Option<u8>,
    #[serde(default)]
    pub optional: bool,
    /// The story must mention it even where it gives no number.
    #[serde(default)]
    pub essential: bool,
}

/// `whole = first + second`, or `whole = first × second`, by the quantities' places in their world.
#[derive(Clone, Copy)]
pub struct Relation {
    pub is_product: bool,
    pub whole: usize,
    pub first: usize,
    pub second: usize,
}

impl Relation {
    /// Its three forms as result, operator and operands, in the order of a voice's formulas.
    pub fn forms(self) -> [(usize, Operator, usize, usize); 3] {
        let Self { whole, first, second, .. } = self;
        let (join, undo) =
            if self.is_product { (Operator::Multiply, Operator::Divide) } else { (Operator::Add, Operator::Subtract) };
        [(whole, join, first, second), (first, undo, whole, second), (second, undo, whole, first)]
    }
}

impl Quantity {
    pub fn fact(&self) -> &str {
        self.says.split(' ').next().unwrap_or_default()
    }

    /// Which holder, thing or verb the wording's `%letter` stands for.
    pub fn argument(&self, letter: char) -> &str {
        let given = self.says.split(' ').skip(1).find_map(|argument| argument.strip_prefix(letter));
        given.unwrap_or(if matches!(letter, 'k' | 'u') { "2" } else { "1" })
    }
}

impl World {
    /// The relations that define a quantity. A quantity that is drawn has none.
    pub fn definitions(&self, index: usize) -> Vec<Relation> {
        let place = |name| {
            let earlier = self.quantities[..index].iter().position(|quantity| quantity.name == name);
            earlier.expect("the tests tell every world")
        };
        let mut relations = Vec::new();
        for (left, sign, right) in self.quantities[index].is.split(" = ").filter_map(|is| is.split(' ').collect_tuple())
        {
            let (left, right) = (place(left), place(right));
            let (whole, first, second) = if sign == "-" { (left, index, right) } else { (index, left, right) };
            relations.push(Relation { is_product: sign == "*", whole, first, second });
        }
        relations
    }
}

pub fn all() -> Vec<World> {
    #[derive(Deserialize)]
    struct File {
        world: Vec<World>,
    }
    super::load::<File>("worlds.toml").world
}
