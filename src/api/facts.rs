//! The replies that describe the service.

use serde::Serialize;
use utoipa::ToSchema;

use super::names;
use crate::formula;
use crate::language::Language;
use crate::math::Operator;

#[derive(Serialize, ToSchema)]
pub struct Catalogue {
    formulas: Vec<Formula>,
}

#[derive(Serialize, ToSchema)]
struct Formula {
    /// It never changes. `common_sense` is a step that needs no formula.
    id: &'static str,
    /// The formula's number in InterMWP. It is 0 for `common_sense`, and null outside that inventory.
    #[schema(required)]
    intermwp_id: Option<u16>,
    /// Null for `common_sense`, which fits any.
    #[schema(required, value_type = Option<names::Operator>)]
    operator: Option<&'static str>,
    text: Bilingual,
}

#[derive(Serialize, ToSchema)]
struct Bilingual {
    zh: String,
    en: String,
}

#[derive(Serialize, ToSchema)]
pub struct Info {
    /// The release of showwork.
    pub version: &'static str,
    /// The bundle's id.
    pub model: String,
    #[schema(value_type = names::ExecutionProvider, inline)]
    pub execution_provider: &'static str,
    #[schema(value_type = Vec<names::Engine>)]
    pub engines: Vec<&'static str>,
    /// The default `min_confidence`. Where the languages have their own, it is the highest.
    #[schema(minimum = 0, maximum = 1)]
    pub threshold: f64,
    pub limits: Limits,
}

#[derive(Serialize, ToSchema)]
pub struct Limits {
    /// In a problem, an expression, or a check's answer, working and key.
    pub characters: usize,
    /// In a problem, as the bundle's tokenizer counts them.
    pub tokens: usize,
    /// Numbers in a problem.
    pub quantities: usize,
    /// Questions in a problem.
    pub questions: usize,
    /// In one number.
    pub digits: usize,
    /// Runners-up that may be asked for.
    pub alternatives: usize,
    /// Lines of a pupil's working.
    pub working_lines: usize,
    /// In a request's body.
    pub body_bytes: usize,
    /// Problems in a batch.
    pub batch_problems: usize,
    /// Requests that may wait for a solver.
    pub queue_length: usize,
    /// Time to read a request's body and answer it.
    pub deadline_ms: u64,
    /// Problems solved at once.
    pub threads: usize,
}

#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always `ok`.
    status: &'static str,
}

impl Health {
    pub const OK: Self = Self { status: "ok" };
}

impl Catalogue {
    pub fn whole() -> Self {
        let describe = |formula: &'static formula::Formula| Formula {
            id: &formula.id,
            intermwp_id: formula.intermwp_id,
            operator: formula.operator().map(Operator::symbol),
            text: Bilingual { zh: formula.text(Language::Zh), en: formula.text(Language::En) },
        };
        Self { formulas: formula::Formula::all().iter().map(describe).collect() }
    }
}
