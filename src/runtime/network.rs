//! The four graphs of a bundle as functions. `docs/bundle.md` gives their interface.

use std::borrow::Cow;
use std::sync::Arc;

use ort::ep::CUDA;
use ort::session::{Session, SessionInputValue, SessionOutputs};
use ort::value::{DynValue, PrimitiveTensorElementType, Tensor};

use super::{Bundle, BundleError, Runtime};

/// What an encoder gives for the other graphs to read. It stays in ONNX Runtime's hands and is never copied.
const CONTEXT: [&str; 4] = ["memory", "memory_mask", "leaves", "quantity_mask"];

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Device {
    Cpu,
    Cuda,
}

impl Device {
    pub fn execution_provider(self) -> &'static str {
        match self {
            Self::Cpu => "CPUExecutionProvider",
            Self::Cuda => "CUDAExecutionProvider",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Precision {
    Int8,
    Float,
}

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("ONNX Runtime failed: {0}")]
    Runtime(#[from] ort::Error),
    #[error("the model does not follow the graph interface: {0}")]
    Interface(String),
}

type Inputs<'a> = Vec<(Cow<'static, str>, SessionInputValue<'a>)>;

pub struct Encoded {
    context: Vec<DynValue>,
    pub root: Vec<f32>,
    /// A vector for each symbol, then for each quantity.
    leaves: Vec<f32>,
    pub retrieval: Vec<f32>,
    pub refusal: Vec<f32>,
    pub rounding: Vec<f32>,
}

impl Encoded {
    pub fn leaf(&self, token: usize) -> &[f32] {
        &self.leaves[token * self.root.len()..][..self.root.len()]
    }

    fn context(&self, count: usize) -> impl Iterator<Item = (Cow<'static, str>, SessionInputValue<'_>)> {
        CONTEXT.into_iter().zip(&self.context).take(count).map(|(name, value)| (name.into(), value.into()))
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

/// One thread's sessions. Each runs on the calling thread alone, so a problem gets the same reply in any crowd.
pub struct Network {
    bundle: Arc<Bundle>,
    encoder: Session,
    step: Session,
    merge: Session,
    scorer: Session,
}

/// A tensor for a batch of one.
fn input<T: PrimitiveTensorElementType + Clone + std::fmt::Debug + 'static>(
    name: &'static str,
    shape: &[usize],
    values: Vec<T>,
) -> Result<(Cow<'static, str>, SessionInputValue<'static>), NetworkError> {
    Ok((name.into(), Tensor::from_array(([&[1], shape].concat(), values))?.into()))
}

fn rows(
    name: &'static str,
    count: usize,
    values: Vec<f32>,
) -> Result<(Cow<'static, str>, SessionInputValue<'static>), NetworkError> {
    input(name, &[count, values.len() / count], values)
}

/// `length` is how many numbers the output must hold, where that is known.
fn output(outputs: &SessionOutputs, name: &str, length: Option<usize>) -> Result<Vec<f32>, NetworkError> {
    let value = outputs.get(name).ok_or_else(|| NetworkError::Interface(format!("there is no output {name:?}")))?;
    let (_, values) = value.try_extract_tensor::<f32>()?;
    if values.is_empty() || length.is_some_and(|length| length != values.len()) {
        return Err(NetworkError::Interface(format!(
            "the output {name:?} has {} numbers, not {}",
            values.len(),
            length.unwrap_or(1)
        )));
    }
    Ok(values.to_vec())
}

fn session(runtime: &Runtime, bundle: &Bundle, graph: &[u8], device: Device) -> ort::Result<Session> {
    let mut builder = Session::builder(&runtime.0)?
        .with_intra_threads(1)?
        .with_inter_threads(1)?
        .with_intra_op_spinning(false)?
        // Each new text length would add a pattern that is never freed.
        .with_memory_pattern(false)?
        // Without VNNI, the quicker int8 kernels saturate.
        .with_precise_qmm()?;
    if device == Device::Cuda {
        builder = builder.with_execution_providers([CUDA::default().with_tf32(false).build().error_on_failure()])?;
    }
    for (name, bytes) in bundle.weight_files() {
        builder = builder.with_external_initializer_file_in_memory(name, Arc::clone(bytes))?;
    }
    builder.commit_from_memory(graph)
}

impl Network {
    pub fn new(
        runtime: &Runtime,
        bundle: Arc<Bundle>,
        device: Device,
        precision: Precision,
    ) -> Result<Self, BundleError> {
        let open = |graph: &str| {
            let file = format!("{graph}.{}.onnx", if precision == Precision::Int8 { "int8" } else { "float" });
            session(runtime, &bundle, bundle.file(&file)?, device)
                .map_err(|error| bundle.fault(&file, format!("{} cannot run it: {error}", device.execution_provider())))
        };
        Ok(Self {
            encoder: open("encoder")?,
            step: open("step")?,
            merge: open("merge")?,
            scorer: open("scorer")?,
            bundle,
        })
    }

    pub fn bundle(&self) -> &Arc<Bundle> {
        &self.bundle
    }

    /// `positions` and `features` have an entry per quantity.
    pub fn encode(
        &mut self,
        tokens: &[u32],
        positions: &[usize],
        features: &[[usize; 3]],
    ) -> Result<Encoded, NetworkError> {
        // Position 0 is padding, which lets a text without quantities through to the refusal head.
        let count = positions.len().max(1);
        let padded = |values: &[usize], length| {
            values.iter().map(|value| *value as i64).chain(std::iter::repeat(0)).take(length).collect()
        };
        let inputs: Inputs = vec![
            input("tokens", &[tokens.len()], tokens.iter().map(|token| i64::from(*token)).collect())?,
            input("mask", &[tokens.len()], vec![1f32; tokens.len()])?,
            input("positions", &[count], padded(positions, count))?,
            input("features", &[count, 3], padded(features.as_flattened(), 3 * count))?,
        ];
        let mut outputs = self.encoder.run(inputs)?;
        let root = output(&outputs, "root", None)?;
        Ok(Encoded {
            leaves: output(&outputs, "leaves", Some((self.bundle.symbols.len() + count) * root.len()))?,
            retrieval: output(&outputs, "retrieval", Some(self.bundle.formulas.len()))?,
            refusal: output(&outputs, "refusal", Some(self.bundle.manifest.refusals.len()))?,
            rounding: output(&outputs, "rounding", None)?,
            context: (CONTEXT.into_iter())
                .map(|name| {
                    outputs.remove(name).ok_or_else(|| NetworkError::Interface(format!("there is no output {name:?}")))
                })
                .collect::<Result<_, _>>()?,
            root,
        })
    }

    /// Per row, the new goal and the log-probability of every symbol and quantity.
    pub fn step(&mut self, encoded: &Encoded, goals: Goals) -> Result<(Vec<f32>, Vec<f32>), NetworkError> {
        let (count, width) = (goals.side.len(), encoded.root.len());
        let mut inputs: Inputs = vec![
            rows("parent", count, goals.parent)?,
            input("operator", &[count], goals.operator)?,
            input("side", &[count], goals.side)?,
            rows("sibling", count, goals.sibling)?,
            rows("used", count, goals.used)?,
        ];
        inputs.extend(encoded.context(4));
        let outputs = self.step.run(inputs)?;
        let tokens = encoded.leaves.len() / width;
        Ok((
            output(&outputs, "goal", Some(count * width))?,
            output(&outputs, "log_probabilities", Some(count * tokens))?,
        ))
    }

    /// Per row, the vector of the subtree that an operator makes of two others.
    pub fn merge(&mut self, operators: Vec<i64>, left: Vec<f32>, right: Vec<f32>) -> Result<Vec<f32>, NetworkError> {
        let (count, length) = (operators.len(), left.len());
        let inputs: Inputs =
            vec![input("operator", &[count], operators)?, rows("left", count, left)?, rows("right", count, right)?];
        output(&self.merge.run(inputs)?, "subtree", Some(length))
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
        let mut inputs: Inputs =
            vec![rows("goal", count, goal)?, rows("left", count, left)?, rows("right", count, right)?];
        inputs.extend(encoded.context(2));
        output(&self.scorer.run(inputs)?, "scores", Some(count * self.bundle.formulas.len()))
    }
}
