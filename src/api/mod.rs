//! The wire types, with the field names of the API. Their doc comments become the descriptions in `openapi.yaml`.

mod error;
mod facts;
mod names;
mod options;
mod practice;
mod solution;
mod solving;
mod tutoring;

pub use error::{Code, ErrorDetails};
pub use facts::{Catalogue, Health, Info, Limits};
pub use practice::{Practice, PracticeRequest};
pub use solution::Solution;
pub use solving::{BatchFailure, BatchRequest, BatchResult, BatchResults, SolveRequest};
pub use tutoring::{CheckRequest, ExplainRequest, Hint, HintRequest, Judgement, Texts};
