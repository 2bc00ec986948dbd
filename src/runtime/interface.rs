//! The inputs and outputs of a bundle's four graphs, as `docs/bundle.md` gives them.

use ort::session::Session;
use ort::value::{Outlet, TensorElementType};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Graph {
    Encoder,
    Step,
    Merge,
    Scorer,
}

/// An axis after the batch. Axes of one kind are padded together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Axis {
    Tokens,
    Memory,
    Nodes,
    /// It ends with one entry per quantity.
    Quantities,
    Fixed,
}

use Axis::{Fixed, Memory, Nodes, Quantities, Tokens};
use TensorElementType::{Float32, Int64};

pub type Port = (&'static str, TensorElementType, &'static [Axis]);

const MEMORY: Port = ("memory", Float32, &[Memory, Fixed]);
const MEMORY_MASK: Port = ("memory_mask", Float32, &[Memory]);
const LEAVES: Port = ("leaves", Float32, &[Quantities, Fixed]);
const QUANTITY_MASK: Port = ("quantity_mask", Float32, &[Quantities]);
const OPERATOR: Port = ("operator", Int64, &[Nodes]);
const GOAL: Port = ("goal", Float32, &[Nodes, Fixed]);
const LEFT: Port = ("left", Float32, &[Nodes, Fixed]);
const RIGHT: Port = ("right", Float32, &[Nodes, Fixed]);

impl Graph {
    pub const ALL: [Self; 4] = [Self::Encoder, Self::Step, Self::Merge, Self::Scorer];

    pub fn name(self) -> &'static str {
        ["encoder", "step", "merge", "scorer"][self as usize]
    }

    pub(super) fn inputs(self) -> &'static [Port] {
        match self {
            Self::Encoder => &[
                ("tokens", Int64, &[Tokens]),
                ("mask", Float32, &[Tokens]),
                ("positions", Int64, &[Quantities]),
                ("features", Int64, &[Quantities, Fixed]),
            ],
            Self::Step => &[
                ("parent", Float32, &[Nodes, Fixed]),
                OPERATOR,
                ("side", Int64, &[Nodes]),
                ("sibling", Float32, &[Nodes, Fixed]),
                ("used", Float32, &[Nodes, Quantities]),
                MEMORY,
                MEMORY_MASK,
                LEAVES,
                QUANTITY_MASK,
            ],
            Self::Merge => &[OPERATOR, LEFT, RIGHT],
            Self::Scorer => &[GOAL, LEFT, RIGHT, MEMORY, MEMORY_MASK],
        }
    }

    pub(super) fn outputs(self) -> &'static [Port] {
        match self {
            Self::Encoder => &[
                MEMORY,
                MEMORY_MASK,
                LEAVES,
                QUANTITY_MASK,
                ("root", Float32, &[Fixed, Fixed]),
                ("retrieval", Float32, &[Fixed]),
                ("refusal", Float32, &[Fixed]),
                ("rounding", Float32, &[Fixed]),
            ],
            Self::Step => &[GOAL, ("log_probabilities", Float32, &[Nodes, Quantities])],
            Self::Merge => &[("subtree", Float32, &[Nodes, Fixed])],
            Self::Scorer => &[("scores", Float32, &[Nodes, Fixed])],
        }
    }

    /// How a session departs from the interface, if it does.
    pub(super) fn check(self, session: &Session) -> Result<(), String> {
        let side = |side: &str, ports: &[Port], outlets: &[Outlet]| {
            ports.iter().try_for_each(|(name, element, _)| {
                let found =
                    outlets.iter().find(|outlet| outlet.name() == *name).ok_or(format!("it has no {side} {name:?}"))?;
                let fits = found.dtype().tensor_type() == Some(*element);
                if fits {
                    Ok(())
                } else {
                    Err(format!("its {side} {name:?} is {}, not a tensor of {element}", found.dtype()))
                }
            })
        };
        side("input", self.inputs(), session.inputs())?;
        side("output", self.outputs(), session.outputs())
    }
}
