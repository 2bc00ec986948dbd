//! A bundle's `manifest.json`. Fields that serving does not need are left alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub const FORMAT_VERSION: u64 = 1;

#[derive(Debug, Deserialize)]
pub struct Manifest {
    pub id: String,
    pub reader_version: u32,
    /// SHA-256 by file name.
    pub files: BTreeMap<String, String>,
    pub quantity_token: u32,
    pub max_tokens: usize,
    pub symbols: Vec<String>,
    pub refusals: Vec<String>,
    pub formulas: Vec<String>,
    pub calibration: Option<Calibration>,
}

/// By the name of each piece of evidence. One that is absent counts for nothing.
pub type Weights = BTreeMap<String, f64>;

/// Logistic models of whether an answer is right: from the logic engine, from the template engine, and from both.
#[derive(Debug, Clone, Deserialize, Serialize)]
pub struct Calibration {
    pub weights: Weights,
    pub template_weights: Option<Weights>,
    pub auto_weights: Option<Weights>,
    pub threshold: f64,
}

impl Manifest {
    /// The version is checked first, since a newer format may differ in any other field.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let json: serde_json::Value =
            serde_json::from_slice(bytes).map_err(|error| format!("not valid JSON: {error}"))?;
        match json["format_version"].as_u64() {
            Some(1..=FORMAT_VERSION) => serde_json::from_value(json).map_err(|error| error.to_string()),
            Some(0) | None => Err("format_version is missing or not a version number".into()),
            Some(newer) => Err(format!(
                "format version {newer} is newer than this release reads ({FORMAT_VERSION}); upgrade showwork"
            )),
        }
    }
}
