//! A bundle's `manifest.json`. Fields that serving does not need are left alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::language::Language;

pub const FORMAT_VERSION: u64 = 2;
pub const TEMPLATES: &str = "templates.bin";

/// SHA-256 by file name.
pub type Checksums = BTreeMap<String, String>;

#[derive(Debug, Deserialize)]
pub struct Manifest {
    pub id: String,
    /// Those that belong to no network.
    pub files: Checksums,
    pub networks: Vec<NetworkManifest>,
}

#[derive(Debug, Deserialize)]
pub struct NetworkManifest {
    pub languages: Vec<Language>,
    pub folder: String,
    pub reader_version: u32,
    pub files: Checksums,
    pub quantity_token: u32,
    pub max_tokens: usize,
    pub features: Vec<String>,
    pub symbols: Vec<String>,
    pub refusals: Vec<String>,
    pub formulas: Vec<String>,
    /// No two neighbouring int8 weights overflow the quick kernels of a processor without VNNI.
    #[serde(default)]
    pub int8_pairs_fit: bool,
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

/// Format 1 is one network for both languages, whose fields and files lie at the top.
fn from_format_1(mut network: Value) -> Value {
    let templates = network["files"].as_object_mut().and_then(|files| files.remove(TEMPLATES));
    let files: BTreeMap<_, _> = templates.map(|checksum| (TEMPLATES, checksum)).into_iter().collect();
    network["languages"] = json!(Language::ALL);
    network["folder"] = json!("");
    network["features"] = json!(["kind", "rank", "size"]);
    json!({"id": network["id"], "files": files, "networks": [network]})
}

impl Manifest {
    /// The version is checked first, since a newer format may differ in any other field.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let json: Value = serde_json::from_slice(bytes).map_err(|error| format!("not valid JSON: {error}"))?;
        match json["format_version"].as_u64() {
            Some(1) => serde_json::from_value(from_format_1(json)).map_err(|error| error.to_string()),
            Some(FORMAT_VERSION) => serde_json::from_value(json).map_err(|error| error.to_string()),
            Some(0) | None => Err("format_version is missing or not a version number".into()),
            Some(newer) => Err(format!(
                "format version {newer} is newer than this release reads ({FORMAT_VERSION}); upgrade showwork"
            )),
        }
    }
}
