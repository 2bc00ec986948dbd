//! For tests: solvers on the frozen bundle, with a device that fails on demand.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::{Launched, Service};
use crate::engine::{Additions, Engines};
use crate::runtime::{Backend, Bundle, Device, Graph, Library, Network, Opener, Precision, Runtime};
use crate::solver::Solver;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    assert!(std::env::var_os("ORT_DISABLE_TELEMETRY").is_some(), "run the tests through Cargo, which sets it");
    let path = std::env::var_os("SHOWWORK_ONNXRUNTIME").map(Into::into);
    Library { path, may_install: true }.start().unwrap()
});

/// They run on the CPU, whatever `device` says. `fails` is asked before each run of a graph.
pub fn launched(device: Device, threads: usize, fails: impl Fn(Graph) -> bool + Send + Sync + 'static) -> Launched {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/bundle-v1");
    let bundle = Bundle::open(Some(&folder), None).unwrap();
    let (engines, fails) = (Arc::new(Engines::open(bundle, &Additions::default()).unwrap()), Arc::new(fails));
    let model = &engines.bundle.models[0];
    let solver = |_| {
        let sessions = Opener::new(&RUNTIME, model, Device::Cpu, Precision::Int8).open().unwrap();
        let network = Network::new(Arc::clone(model), Backend::Faulty(sessions, fails.clone()));
        Solver::new(vec![network], Arc::clone(&engines), 2)
    };
    Launched { solvers: (0..threads).map(solver).collect(), engines: Arc::clone(&engines), device }
}

impl Service {
    pub fn serve(&self, launched: Launched) {
        self.replace(Some(launched));
    }
}
