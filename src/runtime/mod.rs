//! Bundles and ONNX Runtime. The only module that names `ort`.

mod bundle;
mod install;
mod library;
mod manifest;
mod network;

pub use bundle::{Bundle, BundleError, store_calibration};
pub use library::{Library, Runtime};
pub use manifest::Calibration;
pub use network::{Device, Encoded, Goals, Network, NetworkError, Precision};
