//! The four graphs of a bundle as functions of one problem.

use std::sync::Arc;

use ort::value::{DynValue, PrimitiveTensorElementType, Tensor};
use tokio_util::sync::CancellationToken;

use super::Model;
use super::batcher::{BatchObserver, Batcher};
use super::interface::Graph;
use super::sessions::{Sessions, Tensors};
use crate::math::Rounding;

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("ONNX Runtime failed: {0}")]
    Runtime(#[from] ort::Error),
    #[error("the model does not follow the graph interface: {0}")]
    Interface(String),
    #[error("the work was stopped, since nobody waits for it")]
    Cancelled,
}

pub struct Encoded {
    /// What the other graphs read: the memory, its mask, the leaves and their mask. It stays in ONNX Runtime's hands.
    context: Tensors,
    pub root: Vec<f32>,
    /// Of the text, in tokens.
    pub length: usize,
    /// Symbols and quantities, which each have a leaf vector.
    tokens: usize,
    pub retrieval: Vec<f32>,
    pub refusal: Vec<f32>,
    pub rounding: Vec<f32>,
}

impl Encoded {
    pub fn leaf(&self, token: usize) -> &[f32] {
        let Ok((_, leaves)) = self.context[2].try_extract_tensor() else { return &self.root };
        let row = leaves.chunks(leaves.len() / self.tokens).nth(token);
        row.map_or(&self.root, |row| &row[..self.root.len()])
    }
}

/// What the decoder needs for the next goal of each hypothesis, row after row.
#[derive(Default)]
pub struct Goals {
    pub parent: Vec<f32>,
    pub operator: Vec<i64>,
    pub side: Vec<i64>,
    pub sibling: Vec<f32>,
    pub used: Vec<f32>,
}

pub enum Backend {
    /// Each call runs alone on the calling thread, so a problem gets the same reply in any crowd.
    Own(Sessions, BatchObserver),
    Shared(Arc<Batcher>),
    /// A device that fails each call for which the function says so.
    #[cfg(test)]
    Faulty(Sessions, Arc<dyn Fn(Graph) -> bool + Send + Sync>),
}

pub struct Network {
    model: Arc<Model>,
    backend: Backend,
    /// Once it is cancelled, no graph is run.
    pub cancellation: Option<CancellationToken>,
}

/// A tensor for a batch of one.
fn input<T: PrimitiveTensorElementType + Clone + std::fmt::Debug + 'static>(
    shape: &[usize],
    values: Vec<T>,
) -> Result<Arc<DynValue>, NetworkError> {
    Ok(Arc::new(Tensor::from_array(([&[1], shape].concat(), values))?.into_dyn()))
}

fn rows(count: usize, values: Vec<f32>) -> Result<Arc<DynValue>, NetworkError> {
    input(&[count, values.len() / count], values)
}

/// `length` is how many numbers the output must hold, where that is known.
fn output(graph: Graph, outputs: &Tensors, port: usize, length: Option<usize>) -> Result<&[f32], NetworkError> {
    let (_, values) = outputs[port].try_extract_tensor::<f32>()?;
    if values.is_empty() || length.is_some_and(|length| length != values.len()) {
        let (name, found, wanted) = (graph.outputs()[port].0, values.len(), length.unwrap_or(1));
        return Err(NetworkError::Interface(format!(
            "the {}'s output {name:?} has {found} numbers, not {wanted}",
            graph.name()
        )));
    }
    Ok(values)
}

impl Network {
    pub fn new(model: Arc<Model>, backend: Backend) -> Self {
        Self { model, backend, cancellation: None }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    pub fn check_cancellation(&self) -> Result<(), NetworkError> {
        let is_cancelled = self.cancellation.as_ref().is_some_and(CancellationToken::is_cancelled);
        if is_cancelled { Err(NetworkError::Cancelled) } else { Ok(()) }
    }

    fn run(&mut self, graph: Graph, inputs: Tensors) -> Result<Tensors, NetworkError> {
        self.check_cancellation()?;
        match &mut self.backend {
            Backend::Own(sessions, observe) => sessions.run(graph, &inputs).inspect(|_| observe(graph, 1)),
            Backend::Shared(batcher) => batcher.run(graph, inputs),
            #[cfg(test)]
            Backend::Faulty(_, fails) if fails(graph) => Err(ort::Error::new("the device failed").into()),
            #[cfg(test)]
            Backend::Faulty(sessions, _) => sessions.run(graph, &inputs),
        }
    }

    /// `positions` has an entry per quantity, and `features` a row.
    pub fn encode(&mut self, tokens: &[u32], positions: &[usize], features: &[usize]) -> Result<Encoded, NetworkError> {
        // Position 0 is padding, which lets a text without quantities through to the refusal head.
        let count = positions.len().max(1);
        let padded = |values: &[usize], length| {
            values.iter().map(|value| *value as i64).chain(std::iter::repeat(0)).take(length).collect()
        };
        let inputs = vec![
            input(&[tokens.len()], tokens.iter().map(|token| i64::from(*token)).collect())?,
            input(&[tokens.len()], vec![1f32; tokens.len()])?,
            input(&[count], padded(positions, count))?,
            input(&[count, self.model.features.len()], padded(features, self.model.features.len() * count))?,
        ];
        let outputs = self.run(Graph::Encoder, inputs)?;
        let read = |port, length| output(Graph::Encoder, &outputs, port, length);
        let length = tokens.len();
        let (root, tokens) = (read(4, None)?, self.model.symbols.len() + count);
        // A leaf's vector may be followed by what the decoder wants to know of it at every step.
        read(2, Some(tokens * root.len().max(read(2, None)?.len() / tokens)))?;
        Ok(Encoded {
            context: outputs[..4].to_vec(),
            root: root.into(),
            length,
            tokens,
            retrieval: read(5, Some(self.model.formulas.len()))?.into(),
            refusal: read(6, Some(self.model.manifest.refusals.len()))?.into(),
            rounding: read(7, Some(Rounding::ALL.len()))?.into(),
        })
    }

    /// Per row, the new goal and the log-probability of every symbol and quantity.
    pub fn step(&mut self, encoded: &Encoded, goals: Goals) -> Result<(Vec<f32>, Vec<f32>), NetworkError> {
        let count = goals.side.len();
        let own = [
            rows(count, goals.parent)?,
            input(&[count], goals.operator)?,
            input(&[count], goals.side)?,
            rows(count, goals.sibling)?,
            rows(count, goals.used)?,
        ];
        let outputs = self.run(Graph::Step, [&own[..], &encoded.context].concat())?;
        let read = |port, width| output(Graph::Step, &outputs, port, Some(count * width)).map(Vec::from);
        Ok((read(0, encoded.root.len())?, read(1, encoded.tokens)?))
    }

    /// Per row, the vector of the subtree that an operator makes of two others.
    pub fn merge(&mut self, operators: Vec<i64>, left: Vec<f32>, right: Vec<f32>) -> Result<Vec<f32>, NetworkError> {
        let (count, length) = (operators.len(), left.len());
        let outputs =
            self.run(Graph::Merge, vec![input(&[count], operators)?, rows(count, left)?, rows(count, right)?])?;
        output(Graph::Merge, &outputs, 0, Some(length)).map(Vec::from)
    }

    /// Per operator, a score for every formula.
    pub fn score(
        &mut self,
        encoded: &Encoded,
        goal: Vec<f32>,
        left: Vec<f32>,
        right: Vec<f32>,
    ) -> Result<Vec<f32>, NetworkError> {
        let count = goal.len() / encoded.root.len();
        let own = [rows(count, goal)?, rows(count, left)?, rows(count, right)?];
        let outputs = self.run(Graph::Scorer, [&own[..], &encoded.context[..2]].concat())?;
        output(Graph::Scorer, &outputs, 0, Some(count * self.model.formulas.len())).map(Vec::from)
    }
}
