//! Importers, generators, evaluation and calibration. Nothing that serves imports it.

pub mod calibration;
pub mod corpus;
pub mod eval;
