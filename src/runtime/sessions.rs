//! One ONNX Runtime session per graph, owned by one thread.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use ort::ep::{CPU, CUDA, ExecutionProvider};
use ort::session::{Session, SessionInputValue, SessionOutputs};
use ort::value::DynValue;

use super::bindings::{Bindings, FIRST_CONTEXT};
use super::interface::Graph;
use super::second_core::Crowd;
use super::sharing::SharedMatrices;
use super::{BundleError, Device, Model, NetworkError, Precision, Runtime};

/// In the order of the graph's interface.
pub type Tensors = Vec<Arc<DynValue>>;

pub struct Sessions {
    /// Int8 runs on the CPU alone, where nothing is copied.
    bindings: Option<Bindings>,
    by_graph: Vec<Session>,
    second_core: Option<(Arc<Crowd>, Arc<Mutex<Session>>)>,
}

/// Opens the sessions of one network, for any number of threads.
pub struct Opener<'a> {
    runtime: &'a Runtime,
    model: &'a Model,
    device: Device,
    precision: Precision,
    shared: Option<SharedMatrices>,
    second_core: Option<(Arc<Crowd>, Arc<Mutex<Session>>)>,
}

/// The precise kernels give the same numbers as VNNI's, more slowly, and from a copy of the weights for each session.
fn needs_precise_kernels(model: &Model) -> bool {
    #[cfg(target_arch = "x86_64")]
    let has_vnni = is_x86_feature_detected!("avx512vnni") || is_x86_feature_detected!("avxvnni");
    #[cfg(not(target_arch = "x86_64"))]
    let has_vnni = false;
    !has_vnni && !model.manifest.int8_pairs_fit
}

impl Runtime {
    /// Whether the library was built with CUDA. A driver and a GPU are only looked for when a session opens.
    pub fn check_cuda(&self) -> Result<(), &'static str> {
        let missing =
            "this ONNX Runtime has no CUDAExecutionProvider; --onnxruntime can name the library of onnxruntime-gpu";
        CUDA::is_available().unwrap_or(false).then_some(()).ok_or(missing)
    }
}

impl<'a> Opener<'a> {
    pub fn new(runtime: &'a Runtime, model: &'a Model, device: Device, precision: Precision) -> Self {
        Self { runtime, model, device, precision, shared: None, second_core: None }
    }

    /// For several solvers on the CPU. With a `crowd` to watch, a lone request is encoded on two cores.
    pub fn shared(mut self, crowd: Option<&Arc<Crowd>>) -> Result<Self, BundleError> {
        if self.device == Device::Cpu && self.precision == Precision::Int8 && !needs_precise_kernels(self.model) {
            let matrices = SharedMatrices::of(self.model);
            self.shared = Some(matrices.map_err(|error| self.model.fault(&self.file(Graph::Encoder), error))?);
            if let Some(crowd) = crowd {
                self.second_core = Some((Arc::clone(crowd), Arc::new(self.checked(Graph::Encoder, 2)?.into())));
            }
        }
        Ok(self)
    }

    fn file(&self, graph: Graph) -> String {
        format!("{}.{}.onnx", graph.name(), self.precision.name())
    }

    fn session(&self, graph: &[u8], threads: usize) -> ort::Result<Session> {
        let mut builder = Session::builder(&self.runtime.0)?
            .with_intra_threads(threads)?
            .with_inter_threads(1)?
            // A second thread spins while a graph runs, and sleeps between runs.
            .with_config_entry("session.force_spinning_stop", "1")?
            .with_config_entry("session.use_external_initializer_file_buffers_directly", "1")?
            // Each new text length would add a pattern that is never freed.
            .with_memory_pattern(false)?;
        if needs_precise_kernels(self.model) {
            builder = builder.with_precise_qmm()?;
        }
        builder = builder.with_execution_providers([match self.device {
            // An arena for each session would keep all that its longest text ever needed.
            Device::Cpu => CPU::default().with_arena_allocator(false).build(),
            Device::Cuda(number) => {
                CUDA::default().with_device_id(number.into()).with_tf32(false).build().error_on_failure()
            }
        }])?;
        if let Some(shared) = &self.shared {
            builder = shared.lend(builder)?;
        }
        for (name, bytes) in self.model.weight_files() {
            builder = builder.with_external_initializer_file_in_memory(name, Arc::clone(bytes))?;
        }
        builder.commit_from_memory(graph)
    }

    fn checked(&self, graph: Graph, threads: usize) -> Result<Session, BundleError> {
        let (file, provider) = (self.file(graph), self.device.execution_provider());
        let session = self.session(self.model.file(&file)?, threads);
        let session = session.map_err(|error| self.model.fault(&file, format!("{provider} cannot run it: {error}")))?;
        graph.check(&session).map_err(|cause| self.model.fault(&file, cause))?;
        Ok(session)
    }

    pub fn open(&self) -> Result<Sessions, BundleError> {
        Ok(Sessions {
            bindings: (self.precision == Precision::Float).then(Bindings::default),
            by_graph: Graph::ALL.into_iter().map(|graph| self.checked(graph, 1)).try_collect()?,
            second_core: self.second_core.clone(),
        })
    }
}

pub(super) fn outputs_of(graph: Graph, mut outputs: SessionOutputs) -> Result<Tensors, NetworkError> {
    let take = |(name, ..): &(&str, _, _)| {
        let missing = || NetworkError::Interface(format!("there is no output {name:?}"));
        outputs.remove(*name).map(Arc::new).ok_or_else(missing)
    };
    graph.outputs().iter().map(take).collect()
}

impl Sessions {
    pub(super) fn run(&mut self, graph: Graph, inputs: &Tensors) -> Result<Tensors, NetworkError> {
        self.run_for(graph, &[inputs], |port| Ok(Arc::clone(&inputs[port])))
    }

    /// One run for all `calls`. `input` makes one tensor of what they have at a port.
    pub(super) fn run_for(
        &mut self,
        graph: Graph,
        calls: &[&Tensors],
        input: impl Fn(usize) -> Result<Arc<DynValue>, NetworkError>,
    ) -> Result<Tensors, NetworkError> {
        let own = &mut self.by_graph[graph as usize];
        if let (Graph::Step, Some(bindings)) = (graph, &mut self.bindings) {
            return bindings.step(own, &calls.iter().map(|call| &call[FIRST_CONTEXT]).collect_vec(), input);
        }
        let inputs: Tensors = (0..graph.inputs().len()).map(input).try_collect()?;
        let named = graph.inputs().iter().zip(&inputs);
        let named = named.map(|((name, ..), value)| (*name, SessionInputValue::from(&**value))).collect_vec();
        let run = |session: &mut Session| outputs_of(graph, session.run(named)?);
        match (graph, &self.second_core) {
            (Graph::Encoder, Some((crowd, wide))) => crowd.encode(wide, own, run),
            _ => run(own),
        }
    }
}
