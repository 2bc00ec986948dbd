//! Bundles and ONNX Runtime. The only module that names `ort`.

mod batcher;
mod bindings;
mod bundle;
mod device;
mod install;
mod interface;
mod library;
mod manifest;
mod model;
mod network;
mod second_core;
mod sessions;
mod sharing;

pub use batcher::{BatchObserver, Batcher};
pub use bundle::{Bundle, BundleError, store_calibration, store_file, write_whole};
pub use device::{Device, DeviceChoice, Precision, cuda_fault};
pub use interface::Graph;
pub use library::{Library, Runtime, switch_off_telemetry};
pub use manifest::{Calibration, TEMPLATES, Weights};
pub use model::Model;
pub use network::{Backend, Encoded, Goals, Network, NetworkError};
pub use second_core::Crowd;
pub use sessions::Opener;
