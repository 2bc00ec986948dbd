//! One ONNX Runtime session per graph, owned by one thread.

use std::sync::Arc;

use itertools::Itertools;
use ort::ep::{CUDA, ExecutionProvider};
use ort::session::{Session, SessionInputValue};
use ort::value::DynValue;

use super::interface::Graph;
use super::{BundleError, Device, Model, NetworkError, Precision, Runtime};

/// In the order of the graph's interface.
pub type Tensors = Vec<Arc<DynValue>>;

pub struct Sessions(Vec<Session>);

/// The precise kernels give the same numbers as VNNI's, at about half the speed.
fn quick_int8_saturates() -> bool {
    #[cfg(target_arch = "x86_64")]
    return !is_x86_feature_detected!("avx512vnni") && !is_x86_feature_detected!("avxvnni");
    #[cfg(not(target_arch = "x86_64"))]
    true
}

fn session(runtime: &Runtime, model: &Model, graph: &[u8], device: Device) -> ort::Result<Session> {
    let mut builder = Session::builder(&runtime.0)?
        .with_intra_threads(1)?
        .with_inter_threads(1)?
        .with_intra_op_spinning(false)?
        // Each new text length would add a pattern that is never freed.
        .with_memory_pattern(false)?;
    if quick_int8_saturates() {
        builder = builder.with_precise_qmm()?;
    }
    if let Device::Cuda(number) = device {
        let cuda = CUDA::default().with_device_id(number.into()).with_tf32(false);
        builder = builder.with_execution_providers([cuda.build().error_on_failure()])?;
    }
    for (name, bytes) in model.weight_files() {
        builder = builder.with_external_initializer_file_in_memory(name, Arc::clone(bytes))?;
    }
    builder.commit_from_memory(graph)
}

impl Runtime {
    /// Whether the library was built with CUDA. A driver and a GPU are only looked for when a session opens.
    pub fn check_cuda(&self) -> Result<(), &'static str> {
        let missing =
            "this ONNX Runtime has no CUDAExecutionProvider; --onnxruntime can name the library of onnxruntime-gpu";
        CUDA::is_available().unwrap_or(false).then_some(()).ok_or(missing)
    }
}

impl Sessions {
    pub fn open(runtime: &Runtime, model: &Model, device: Device, precision: Precision) -> Result<Self, BundleError> {
        let open = |graph: Graph| {
            let file = format!("{}.{}.onnx", graph.name(), precision.name());
            let cannot_run =
                |cause: String| model.fault(&file, format!("{} cannot run it: {cause}", device.execution_provider()));
            let session =
                session(runtime, model, model.file(&file)?, device).map_err(|error| cannot_run(error.to_string()))?;
            graph.check(&session).map_err(|cause| model.fault(&file, cause))?;
            Ok(session)
        };
        Ok(Self(Graph::ALL.into_iter().map(open).try_collect()?))
    }

    pub(super) fn run(&mut self, graph: Graph, inputs: &Tensors) -> Result<Tensors, NetworkError> {
        let named =
            graph.inputs().iter().zip(inputs).map(|((name, ..), value)| (*name, SessionInputValue::from(&**value)));
        let mut outputs = self.0[graph as usize].run(named.collect_vec())?;
        let take = |(name, ..): &(&str, _, _)| {
            outputs
                .remove(*name)
                .map(Arc::new)
                .ok_or_else(|| NetworkError::Interface(format!("there is no output {name:?}")))
        };
        graph.outputs().iter().map(take).collect()
    }
}
