//! Whether a step's text names the formula that the network chose. A plain sentence is better than a wrong formula.

use super::amount::Nature;
use super::naming::Naming;
use super::phrases;
use crate::formula::Shape;
use crate::math::Operator;

const EQUAL_GROUPS: &str = "equal_groups";
/// These say no more than the operands' own words do.
const GENERAL: [&str; 3] = [EQUAL_GROUPS, "shopping", "work"];

impl Naming<'_> {
    /// Whether the text calls a number by another role's name: "its width" where the formula finds the length.
    fn has_swapped_roles(&self, shape: &Shape) -> bool {
        let (story, problem) = (self.story, self.story.problem);
        let Some(language) = problem.language else { return false };
        let roles = [&shape.left, &shape.right, &shape.result].map(|role| role.name(language));
        let [left, right] = self.places.map(|at| story.quantity(at).map(|index| phrases::words_before(problem, index)));
        let asked = (self.node == 0).then(|| story.question.clause.clone());
        [left, right, asked].into_iter().zip(roles).any(|(words, own)| {
            let is_rival = |role: &&str| !own.contains(role) && role.contains(char::is_alphabetic);
            words.is_some_and(|words| {
                !words.contains(own) && roles.into_iter().filter(is_rival).any(|role| words.ends_with(role))
            })
        })
    }

    pub fn trusts_formula(&self) -> bool {
        let ([left, right], language) = (self.operands(), self.story.language);
        let Some(shape) = self.formula.shape.as_ref().filter(|_| self.formula.is_learned) else { return false };
        let is_square = self.story.nodes[self.places[0]] == self.story.nodes[self.places[1]];
        let has_two_roles = shape.left.name(language) != shape.right.name(language);
        // The 1 of "1 + 2%" is the whole, and no amount that a role could name.
        let is_whole = self.story.is_constant(self.places[0]) && left.is(1) && right.nature == Nature::Share;
        let is_about_shares =
            is_whole && !self.formula.has_fixed_number() && self.formula.operator() == Some(Operator::Add);
        if left.is_on_clock() || is_about_shares || is_square && has_two_roles || self.has_swapped_roles(shape) {
            return false;
        }
        // A network often mistakes the size of a group for their number.
        match self.formula.id.strip_prefix(EQUAL_GROUPS) {
            None => true,
            Some(".total") => left.is_rate_for(right),
            Some(".total.swapped") => right.is_rate_for(left),
            Some(".groups") => self.is_grouping(),
            Some(_) => self.story.is_sharing(self.places),
        }
    }

    pub fn is_general(&self) -> bool {
        GENERAL.contains(&self.formula.relation.as_str())
    }
}
