//! Batching across requests. One thread owns the sessions, and runs together the calls that came while it was busy.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread::{self, JoinHandle};

use itertools::Itertools;
use ndarray::{ArrayD, ArrayViewD, Slice};
use ort::value::{DynValue, PrimitiveTensorElementType, Tensor, TensorElementType};

use super::NetworkError;
use super::interface::{Axis, Graph, Port};
use super::sessions::{Sessions, Tensors};

/// Told the size of each batch that runs.
pub type BatchObserver = Arc<dyn Fn(Graph, usize) + Send + Sync>;

struct Call {
    graph: Graph,
    inputs: Tensors,
    reply: SyncSender<Result<Tensors, NetworkError>>,
}

impl Call {
    /// Its length along the first input that has this kind of axis.
    fn length(&self, kind: Axis) -> usize {
        let along = |((.., axes), value): (&Port, &Arc<DynValue>)| {
            Some(value.shape()[1 + axes.iter().position(|axis| *axis == kind)?])
        };
        self.graph.inputs().iter().zip(&self.inputs).find_map(along).unwrap_or(0) as usize
    }

    fn tokens(&self) -> usize {
        [Axis::Tokens, Axis::Memory, Axis::Nodes].map(|kind| self.length(kind)).into_iter().max().unwrap_or(0)
    }
}

fn view<T: PrimitiveTensorElementType>(value: &DynValue) -> Result<ArrayViewD<'_, T>, NetworkError> {
    let (shape, values) = value.try_extract_tensor::<T>()?;
    let shape = shape.iter().map(|length| *length as usize).collect_vec();
    ArrayViewD::from_shape(shape, values).map_err(|error| NetworkError::Interface(error.to_string()))
}

fn tensor<T: PrimitiveTensorElementType + Clone + Debug + 'static>(
    array: ArrayViewD<T>,
) -> Result<Arc<DynValue>, NetworkError> {
    let values = array.as_slice().map_or_else(|| array.iter().cloned().collect(), <[T]>::to_vec);
    Ok(Arc::new(Tensor::from_array((array.shape().to_vec(), values))?.into_dyn()))
}

/// Batches of one as a single batch. Zero is the padding of every input.
fn stack<T>(parts: &[&DynValue]) -> Result<Arc<DynValue>, NetworkError>
where
    T: PrimitiveTensorElementType + Clone + Debug + Default + 'static,
{
    let parts: Vec<ArrayViewD<T>> = parts.iter().map(|part| view(part)).try_collect()?;
    let longest = |axis| parts.iter().map(|part| part.shape()[axis]).max().unwrap_or(0);
    let mut whole = ArrayD::<T>::default([vec![parts.len()], (1..parts[0].ndim()).map(longest).collect()].concat());
    for (row, part) in parts.iter().enumerate() {
        let place = |axis: usize| if axis == 0 { row..row + 1 } else { 0..part.shape()[axis] };
        whole.slice_each_axis_mut(|axis| Slice::from(place(axis.axis.0))).assign(part);
    }
    tensor(whole.view())
}

/// Each call's outputs, without the nodes and quantities that were padding. Memory keeps its padding, under its mask.
fn run_together(sessions: &mut Sessions, calls: &[Call]) -> Result<Vec<Tensors>, NetworkError> {
    let graph = calls[0].graph;
    let stacked = |port: usize| {
        let parts = calls.iter().map(|call| &*call.inputs[port]).collect_vec();
        if graph.inputs()[port].1 == TensorElementType::Int64 { stack::<i64>(&parts) } else { stack::<f32>(&parts) }
    };
    let outputs = sessions.run_for(graph, &calls.iter().map(|call| &call.inputs).collect_vec(), stacked)?;
    let longest = |kind| calls.iter().map(|call| call.length(kind)).max().unwrap_or(0);
    let split = |(row, call): (usize, &Call)| {
        let own = |((name, _, axes), output): (&Port, &Arc<DynValue>)| {
            let whole = view::<f32>(output)?;
            if whole.ndim() != 1 + axes.len() || whole.shape()[0] != calls.len() {
                return Err(NetworkError::Interface(format!(
                    "the output {name:?} has the shape {:?} in a batch of {}",
                    whole.shape(),
                    calls.len()
                )));
            }
            tensor(whole.slice_each_axis(|axis| match axis.axis.0.checked_sub(1).map(|at| axes[at]) {
                None => Slice::from(row..row + 1),
                Some(kind @ (Axis::Nodes | Axis::Quantities)) => {
                    Slice::from(..axis.len.saturating_sub(longest(kind) - call.length(kind)))
                }
                Some(_) => Slice::from(..),
            }))
        };
        graph.outputs().iter().zip(&outputs).map(own).collect()
    };
    calls.iter().enumerate().map(split).collect()
}

/// The oldest call, and those of its graph that fit the budget with it once all are padded to the longest.
fn next_batch<T>(waiting: &mut VecDeque<T>, budget: usize, describe: impl Fn(&T) -> (Graph, usize)) -> Vec<T> {
    let (mut batch, mut longest, graph) = (Vec::new(), 0, waiting.front().map(|oldest| describe(oldest).0));
    for call in std::mem::take(waiting) {
        let (own, tokens) = describe(&call);
        if batch.is_empty() || Some(own) == graph && tokens.max(longest) * (batch.len() + 1) <= budget {
            longest = tokens.max(longest);
            batch.push(call);
        } else {
            waiting.push_back(call);
        }
    }
    batch
}

fn serve(mut sessions: Sessions, calls: Receiver<Call>, budget: usize, observe: BatchObserver) {
    let mut waiting = VecDeque::new();
    while !waiting.is_empty() || calls.recv().map(|call| waiting.push_back(call)).is_ok() {
        waiting.extend(calls.try_iter());
        let batch = next_batch(&mut waiting, budget, |call| (call.graph, call.tokens()));
        let failed = |error: &NetworkError| tracing::warn!("a batch of {} failed: {error}", batch.len());
        let together =
            if batch.len() > 1 { run_together(&mut sessions, &batch).inspect_err(failed).ok() } else { None };
        observe(batch[0].graph, together.as_ref().map_or(1, Vec::len));
        let mut together = together.into_iter().flatten();
        for call in batch {
            // A batch that failed is run call by call, so that one request cannot fail the others.
            let _ = call.reply.send(together.next().map_or_else(|| sessions.run(call.graph, &call.inputs), Ok));
        }
    }
}

pub struct Batcher {
    calls: Option<Sender<Call>>,
    thread: Option<JoinHandle<()>>,
}

impl Batcher {
    /// `budget` is the most tokens, padding included, that one batch may hold.
    pub fn start(sessions: Sessions, budget: usize, observe: BatchObserver) -> Self {
        let (calls, received) = channel();
        Self { calls: Some(calls), thread: Some(thread::spawn(move || serve(sessions, received, budget, observe))) }
    }

    pub(super) fn run(&self, graph: Graph, inputs: Tensors) -> Result<Tensors, NetworkError> {
        let (reply, outputs) = sync_channel(1);
        let _ = self.calls.as_ref().map(|calls| calls.send(Call { graph, inputs, reply }));
        outputs.recv().map_err(|_| NetworkError::Interface("the batching thread has stopped".into()))?
    }
}

impl Drop for Batcher {
    /// Sessions must be gone before the process unloads ONNX Runtime.
    fn drop(&mut self) {
        self.calls = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Graph::{Encoder, Step};

    #[test]
    fn a_batch_keeps_to_one_graph_and_to_the_budget() {
        let mut waiting =
            VecDeque::from([(Encoder, 30), (Step, 10), (Encoder, 60), (Encoder, 20), (Encoder, 33), (Step, 500)]);
        let batches =
            std::iter::from_fn(|| Some(next_batch(&mut waiting, 100, |call| *call)).filter(|batch| !batch.is_empty()));
        assert_eq!(
            batches.collect_vec(),
            [
                vec![(Encoder, 30), (Encoder, 20), (Encoder, 33)],
                vec![(Step, 10)],
                vec![(Encoder, 60)],
                vec![(Step, 500)]
            ]
        );
    }
}
