//! One copy of a network's int8 matrices for all of its sessions.

use std::sync::Arc;

use ort::session::builder::{PrepackedWeights, SessionBuilder};
use ort::value::{DynValue, Tensor};
use safetensors::{Dtype, SafeTensors};

use super::Model;

/// Tables are read in place, and need no packing.
const MATRIX: &str = ".matrix";

pub struct SharedMatrices {
    matrices: Vec<(String, Arc<DynValue>)>,
    /// ONNX Runtime shares the packed form of a matrix only if it was handed the matrix itself.
    packed: PrepackedWeights,
}

impl SharedMatrices {
    /// Weights in another format than safetensors are packed by each session for itself.
    pub fn of(model: &Model) -> ort::Result<Self> {
        let files = model.weight_files().filter_map(|(_, bytes)| SafeTensors::deserialize(bytes).ok());
        let mut matrices = Vec::new();
        for (name, view) in files.flat_map(|file| file.tensors()) {
            if view.dtype() == Dtype::I8 && name.ends_with(MATRIX) {
                let values: Vec<i8> = view.data().iter().map(|byte| byte.cast_signed()).collect();
                matrices.push((name, Arc::new(Tensor::from_array((view.shape().to_vec(), values))?.into_dyn())));
            }
        }
        Ok(Self { matrices, packed: PrepackedWeights::new() })
    }

    pub fn lend(&self, mut builder: SessionBuilder) -> ort::Result<SessionBuilder> {
        for (name, matrix) in &self.matrices {
            builder = builder.with_initializer(name, Arc::clone(matrix))?;
        }
        Ok(builder.with_prepacked_weights(&self.packed)?)
    }
}
