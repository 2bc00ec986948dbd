//! The wire types, with the field names of the API.

mod solution;

pub use solution::Solution;
