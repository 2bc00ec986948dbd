//! The schemas of strings whose values come from a list in the core, so that each list exists once.

use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ObjectBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::runtime::Device;
use crate::{engine, math};

fn one_of(description: &str, values: impl IntoIterator<Item = &'static str>) -> RefOr<Schema> {
    ObjectBuilder::new().schema_type(Type::String).description(Some(description)).enum_values(Some(values)).into()
}

macro_rules! listed {
    ($name:ty, $description:literal, $values:expr) => {
        impl ToSchema for $name {}

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                one_of($description, $values)
            }
        }
    };
}

pub enum Engine {}
pub enum Operator {}
pub enum ExecutionProvider {}
pub enum UnknownName {}

listed!(Engine, "The method that found an expression.", engine::LIST.iter().map(|listed| listed.name));
listed!(
    engine::EngineChoice,
    "`auto`, the default, ranks the candidates of all engines together. An engine that `/v1/info` does not list gets \
     `invalid_field`.",
    engine::EngineChoice::names()
);
listed!(
    Operator,
    "`div` is the whole quotient, and `mod` the remainder. A root is `^` with 0.5.",
    math::Operator::all().filter(|one| one.is_arithmetic() || one.is_comparison()).map(math::Operator::symbol)
);
listed!(
    ExecutionProvider,
    "ONNX Runtime's provider that is in use, whatever was asked for.",
    [Device::Cpu, Device::Cuda(0)].map(Device::execution_provider)
);
listed!(UnknownName, "The unknown's letter in `prefix`.", math::UNKNOWNS);
