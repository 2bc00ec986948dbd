//! The unit table, conversions, and the unit of every node of an expression. No I/O.

mod amount;
mod inference;
mod names;
mod reconcile;
mod table;
mod unit;

pub use amount::with_unit;
pub use inference::Units;
pub use names::Vocabulary;
pub use reconcile::Fit;
pub use table::{Dimension, Measure};
pub use unit::Unit;
