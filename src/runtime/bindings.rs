//! Binds the encoder's output to the decoder once, so that a GPU is not sent it again at every step.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use ort::memory::MemoryInfo;
use ort::session::{IoBinding, Session};
use ort::value::DynValue;

use super::NetworkError;
use super::interface::Graph;
use super::sessions::{Tensors, outputs_of};

/// The step's inputs from this one on come from the encoder.
pub const FIRST_CONTEXT: usize = 5;
/// Each may hold a whole batch's memory on the device.
const KEPT: usize = 4;

/// The latest first. Each is known by the `memory` of the problems that it serves.
#[derive(Default)]
pub struct Bindings(VecDeque<(Vec<Weak<DynValue>>, IoBinding)>);

impl Bindings {
    /// `input` makes the tensor for a port. It is asked for the context only if these `memories` are not bound yet.
    pub fn step(
        &mut self,
        session: &mut Session,
        memories: &[&Arc<DynValue>],
        input: impl Fn(usize) -> Result<Arc<DynValue>, NetworkError>,
    ) -> Result<Tensors, NetworkError> {
        self.0.retain(|(known, _)| known.iter().all(|memory| memory.strong_count() > 0));
        let addresses = || memories.iter().map(|memory| Arc::as_ptr(memory));
        let known = self.0.iter().position(|(known, _)| known.iter().map(Weak::as_ptr).eq(addresses()));
        let ports = Graph::Step.inputs();
        let (mut binding, unbound) = match known.and_then(|at| self.0.remove(at)) {
            Some((_, binding)) => (binding, &ports[..FIRST_CONTEXT]),
            None => (session.create_binding()?, ports),
        };
        for (port, (name, ..)) in unbound.iter().enumerate() {
            binding.bind_input(*name, &*input(port)?)?;
        }
        // The beam's width changes from step to step, so outputs are allocated anew.
        for (name, ..) in Graph::Step.outputs() {
            binding.bind_output_to_device(*name, &MemoryInfo::default())?;
        }
        let outputs = outputs_of(Graph::Step, session.run_binding(&binding)?);
        self.0.push_front((memories.iter().map(|memory| Arc::downgrade(memory)).collect(), binding));
        self.0.truncate(KEPT);
        outputs
    }
}
